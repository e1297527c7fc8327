"""Everything but attacks: moving, Actions, the turn, and model cards."""
