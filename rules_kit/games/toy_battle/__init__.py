"""The Toy Battle System conversions, and what the board and the brickfield share."""
