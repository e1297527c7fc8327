"""Actions: who may use one, and what each does."""
