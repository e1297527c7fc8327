"""A piece's options, and the danger that it is in."""
