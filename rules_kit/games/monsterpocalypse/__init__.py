"""Monsterpocalypse, 2018 edition, with its errata and FAQ."""
