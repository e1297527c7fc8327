"""Grids, reach, dice, scenarios and rulings. Nothing here knows a game."""
