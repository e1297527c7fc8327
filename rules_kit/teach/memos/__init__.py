"""Brings each sandbox, game and lesson back as it was left."""
