"""Finds the rule behind a few words."""
