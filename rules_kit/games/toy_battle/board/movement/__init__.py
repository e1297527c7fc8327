"""Moving on squares or hexes."""
