"""Advancing, stepping and placing."""
