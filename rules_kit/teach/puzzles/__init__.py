"""Puts a question about any position to a learner, with the engine's answer."""
