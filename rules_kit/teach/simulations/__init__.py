"""Simulated games on a page: playing a series a little at a time, and charting how it came out."""
