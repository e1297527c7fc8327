"""A turn: its phases, spawning and powering up."""
