"""Reads what readers type, forgiving slips and explaining refusals."""
