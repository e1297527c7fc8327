"""Quizzes, and lessons made of them: to edit, present and mark."""
