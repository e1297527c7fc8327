"""Stepping, rotating and climbing on the brickfield."""
