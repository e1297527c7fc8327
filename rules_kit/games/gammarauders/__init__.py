"""Gammarauders v1.5: moving, battles, the round and the unofficial options."""
