"""Where a piece can move."""
