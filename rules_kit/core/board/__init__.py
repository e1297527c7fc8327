"""Boards: their spaces, terrain, neighbours and least-cost search."""
