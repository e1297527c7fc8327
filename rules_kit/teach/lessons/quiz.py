"""Predict, then reveal: a chapter asks, and the engine says what is right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules_kit.store.lessons import Puzzle

from .. import learners
from ..problems import Attempt
from ..puzzles.adding import ADD, adding
from ..puzzles.posing import posed, solved_for
from ..view import AppState, Block, Context, Group, UiEvent, button


@dataclass(frozen=True, kw_only=True)
class Guess(AppState):
    attempt: Attempt


@dataclass(frozen=True)
class Quiz:
    """The app behind `quiz`."""

    puzzle: Puzzle

    def start(self, context: Context) -> Guess:
        return Guess(attempt=posed(self.puzzle, solved_for(self.puzzle, context.folder.house_rules())))

    def update(self, state: Guess, event: UiEvent, context: Context) -> Guess:
        fresh = self.start(context)  # The house rules may have changed since it was shown.
        if event.id == ADD.id:
            return replace(state, hand_over=adding(fresh.attempt.solved, (self, state), context, self.puzzle))
        if event.id == "learner":
            learners.enrol(context.folder, [event.value])
        if event.id in ("again", "learner") or fresh.attempt.options != state.attempt.options:
            return fresh
        if state.attempt.done:
            return state
        attempt = fresh.attempt.answered(event)
        if not attempt.done:
            return state
        heading = f"Quizzes: {attempt.solved.game.title}"
        notice = learners.keep_answer(context.folder, heading, self.puzzle.prompt, attempt.mistake)
        return Guess(attempt=attempt, notice=notice)

    def view(self, state: Guess, context: Context) -> Sequence[Block]:
        progress = context.folder.progress()
        who = (learners.chooser(progress),) if learners.named(progress) else ()
        after = (button("again", "Try again"), ADD) if state.attempt.done else ()
        return [*state.attempt.blocks(context), Group("after", "right", (*who, *after))]

    def game_of(self, state: Guess) -> str:
        return state.attempt.solved.game.id

    def still(self, state: Guess, context: Context) -> Sequence[Block]:
        return state.attempt.still(context)
