"""Packs, their keys and reference sheets."""
