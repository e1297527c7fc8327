"""Endless practice, with each learner's progress."""
