"""Handouts and reference sheets."""
