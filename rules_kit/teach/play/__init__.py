"""The Play page: a whole game, against the book or between people, on the board of an exhibit."""
