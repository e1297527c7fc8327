"""The Toy Battle System on a board of squares or hexes."""
