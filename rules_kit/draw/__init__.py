"""Boards as SVG, charts with matplotlib, and rulings as HTML. Nothing here knows a game."""
