"""Attacks: whether one is legal, its dice and odds, and its twelve steps."""
