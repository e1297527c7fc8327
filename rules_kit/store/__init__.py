"""The only code that touches a reader's files."""
