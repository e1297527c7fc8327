"""Whole games, for every rule set: where one stands, who chooses, and its record."""
