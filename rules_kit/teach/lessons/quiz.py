"""Predict, then reveal: a chapter asks, and the engine says what is right."""

from collections.abc import Mapping, Sequence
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

    def _posed(self, house: Mapping[str, str]) -> Attempt:
        return posed(self.puzzle, solved_for(self.puzzle, house))

    def start(self, context: Context) -> Guess:
        return Guess(attempt=self._posed(context.folder.house_rules()))

    def follow(self, state: Guess, house: Mapping[str, str]) -> Guess:
        if house == state.attempt.solved.house:
            return state
        attempt, notice = state.attempt.set_again(self._posed(house))
        return Guess(attempt=attempt, notice=notice)

    def update(self, state: Guess, event: UiEvent, context: Context) -> Guess:
        if event.id == ADD.id:
            return replace(state, hand_over=adding(state.attempt.solved, (self, state), context, self.puzzle))
        if event.id == "learner":
            learners.enrol(context.folder, [event.value])
        if event.id in ("again", "learner"):
            return Guess(attempt=replace(state.attempt, picks=()))
        if state.attempt.done:
            return state
        attempt = state.attempt.answered(event)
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
