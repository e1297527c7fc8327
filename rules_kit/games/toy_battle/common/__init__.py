"""What the board and the brickfield conversions share."""
