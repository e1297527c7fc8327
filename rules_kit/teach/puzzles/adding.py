"""“Add to lesson”: the form that takes a board's place for a moment, and then gives it back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.words import counted
from rules_kit.store.lessons import Lesson, Puzzle
from rules_kit.store.shelf import Shelf

from ..carrying import unlike, whose_readings
from ..solved import Solved
from ..view import AppState, Block, Context, Control, Group, HandOver, UiEvent, button, say
from . import form
from .posing import posed

ADD = Control("add-to-lesson", "button", "Add to lesson", style="quiet")


@dataclass(frozen=True, kw_only=True)
class Draft(AppState):
    puzzle: Puzzle
    solved: Solved
    lesson: str
    """The name of the saved lesson that it will join, or "" for a new one."""
    title: str = "My lesson"
    """That of the new one."""


@dataclass(frozen=True)
class Adding:
    puzzle: Puzzle
    solved: Solved
    way_back: HandOver

    def start(self, context: Context) -> Draft:
        return Draft(puzzle=self.puzzle, solved=self.solved, lesson=Shelf(context.folder).latest())

    def _back(self, state: Draft, notice: str = "") -> Draft:
        app, before = self.way_back
        return replace(state, hand_over=(app, replace(before, notice=notice)))

    def _added(self, state: Draft, context: Context) -> Draft:
        if not state.puzzle.prompt:
            raise ScenarioError("type your question first.")
        shelf = Shelf(context.folder)
        lesson = shelf.open(state.lesson) if state.lesson else Lesson(state.title)
        house = context.folder.house_rules() if lesson.house is None else lesson.house
        puzzle = _keeping_its_ruling(state.puzzle, state.solved, house)
        posed(puzzle, state.solved)
        lesson = replace(lesson, puzzles=(*lesson.puzzles, puzzle))
        shelf.save(lesson, state.lesson)
        positions = counted(len(lesson.puzzles), "position")
        return self._back(
            state, f"{quoted(lesson.title)} now has {positions}. It is under Teach: Your lessons."
        )

    def update(self, state: Draft, event: UiEvent, context: Context) -> Draft:
        match event.id:
            case "lesson":
                return replace(state, lesson=event.value)
            case "title":
                return replace(state, title=event.value.strip() or state.title)
            case "add":
                with Shelf(context.folder).locked():
                    return self._added(state, context)
            case "cancel":
                return self._back(state)
            case "scenario":  # A reader's own code has set the board.
                app, before = self.way_back
                return replace(state, hand_over=(app, app.update(before, event, context)))
            case "space" | "place":
                raise ScenarioError("the book marks the answer itself. To change the position, press Cancel.")
        return replace(state, puzzle=form.changed(state.puzzle, state.solved, event))

    def view(self, state: Draft, context: Context) -> Sequence[Block]:
        names = Shelf(context.folder).names()
        options = (*zip(names, names, strict=True), ("", "A new lesson"))
        chosen = state.lesson if state.lesson in names else ""
        where = [Control("lesson", "choice", "Add it to", chosen, options)] if names else []
        if not chosen:
            where.append(Control("title", "text", "The new lesson's title", state.title))
        return [
            say("title", "head", "Add this position to a lesson"),
            *form.form_blocks(state.puzzle, state.solved),
            whose_readings(state.solved.leaned_on, context),
            Group("where", "right", tuple(where)),
            Group("drawer", "right", (button("add", "Add it", main=True), button("cancel", "Cancel"))),
        ]

    def game_of(self, state: Draft) -> str:
        return state.solved.game.id

    def still(self, state: Draft, context: Context) -> Sequence[Block]:
        app, before = self.way_back
        return app.still(before, context)


def _keeping_its_ruling(puzzle: Puzzle, solved: Solved, house: Mapping[str, str]) -> Puzzle:
    """A position from a game or a link keeps the readings in which it differs from the lesson."""
    own = {("readings", key): value for key, value in unlike(solved.leaned_on, house).items()}
    return replace(puzzle, scenario=puzzle.scenario.change(own))


def adding(solved: Solved, way_back: HandOver, context: Context, puzzle: Puzzle | None = None) -> HandOver:
    """The form for the position on a board. A quiz brings its own `puzzle`."""
    app = Adding(puzzle or form.first_draft(solved), solved, way_back)
    return app, app.start(context)
