"""The Toy Battle System on a field of building blocks."""
