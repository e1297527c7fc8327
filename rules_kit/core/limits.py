"""Sizes well above any real game. Past one, input is refused at once (docs/limits.md)."""

FILE_BYTES = 256_000
RECORD_BYTES = 4_000_000  # A saved game.
LESSON_BYTES = 1_000_000
LESSON_POSITIONS = 50
LESSON_LETTERS = 2000  # A lesson's question, or its notes.
SIMULATED_MOVES = 10_000  # A simulated game stops here, so that its record fits.
BOARD_SIDE = 100
AREAS = 300
PIECES = 200
DICE = 100
FIGURE = 1000  # Any other number on a piece or in a question.
NAME_LETTERS = 80
TRIGGERS = 200  # Special rules resolved for one attack.
PAIRS_OF_PLACES = 2_000_000  # A Toy Battle piece's places times its rivals', for danger.
DANGER_STEPS = 2_000_000  # The enemy steps that Gammarauders' danger weighs.
NESTING = 12  # Tables and lists inside one another.
