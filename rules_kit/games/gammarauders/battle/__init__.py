"""Battles, on a board or without one."""
