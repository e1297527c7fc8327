"""A problem put to a learner: they commit to an answer, and then the ruling shows its steps."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rules_kit.core.board.spaces import cell, space_name
from rules_kit.core.drill import Problem
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.pictures import Mark, Overlay, Trail
from rules_kit.core.words import listed
from rules_kit.draw import prose
from rules_kit.draw.board import Scene

from .card import Line, card_block, card_of
from .carrying import for_the_reader, whose_readings
from .moment import Moment
from .solved import Solved
from .view import Block, Context, Control, Group, Picture, Prose, UiEvent, board_blocks, button, say

SET_AGAIN = "Your house rules have changed, so this question is set afresh."
_MOST_LISTED = 8
_HOW = {
    "click": "Tap a space on the board.",
    "number": "Type a number, and press Enter.",
    "order": "Tap them in order, first to last.",
}


def _natural(option: str) -> tuple[float, str]:
    number = re.match(r"[+-]?\d+", option.replace("−", "-"))
    return (float(number[0]) if number else float("inf")), option


def _whole_number(typed: str) -> str:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits := typed.strip().replace("−", "-")):
        raise ScenarioError(f"{quoted(typed)} is not a whole number. Type one in digits, such as 3 or -1.")
    return str(int(digits))


def shuffled_options(problem: Problem, seed: str) -> tuple[str, ...]:
    """The buttons of a problem, in an order that gives nothing away."""
    if problem.mode == "click":
        return ()
    if problem.mode == "choice":
        return tuple(sorted({*problem.right, *problem.wrong}, key=_natural))
    return tuple(Random(seed).sample(sorted(problem.right), len(problem.right)))


@dataclass(frozen=True)
class Attempt:
    """A problem, and the learner's picks so far."""

    problem: Problem
    solved: Solved
    options: tuple[str, ...]
    picks: tuple[str, ...] = ()
    asks_about_a_tap: bool = True
    """Whether a tap is answered with the ruling on that very space."""
    has_card: bool = False
    """Whether its figures are listed beside it, as a teacher's own question may take them for granted."""
    giveaways: tuple[str, ...] = ()
    """Paths in the ask that the card leaves out."""
    warning: str = ""
    about: tuple[str, ...] = ()
    """What it asks: the parts of a key of the ruling's answer, or else a drill's id and its rule."""

    @property
    def mistake(self) -> str | None:
        """The first wrong pick."""
        right = self.problem.right
        if self.problem.mode == "order":
            return next((pick for pick, due in zip(self.picks, right, strict=False) if pick != due), None)
        return next((pick for pick in self.picks if pick not in right), None)

    @property
    def done(self) -> bool:
        needed = len(self.problem.right) if self.problem.mode == "order" else 1
        return self.mistake is not None or len(self.picks) >= needed

    @property
    def answer(self) -> str:
        """The right answer in words."""
        right = self.problem.right
        if self.problem.mode == "order":
            return ", then ".join(right)
        if len(right) > _MOST_LISTED:
            return f"any of the {len(right)} marked spaces"
        return right[0] if len(right) == 1 else "any of " + listed(right, "or")

    @property
    def how(self) -> str:
        """How to answer, unless the buttons say it."""
        return _HOW.get(self.problem.mode, "")

    @cached_property
    def card_lines(self) -> list[Line]:
        if not self.has_card:
            return []
        right_spaces = self.problem.right if self.problem.mode == "click" else ()
        return card_of(self.solved, (*right_spaces, *self.giveaways))

    @property
    def card(self) -> Prose:
        return card_block(self.card_lines)

    def answered(self, event: UiEvent) -> "Attempt":
        """The attempt after a click on an option or on the board, or a typed number."""
        if self.done or (event.id == "number" and not event.value.strip()):
            return self
        if event.id.startswith("option."):
            pick = self.options[int(event.id.removeprefix("option."))]
        elif event.id == "space" and self.problem.mode == "click":
            pick = self.solved.position.grid.find(event.value)
        elif event.id == "number" and self.problem.mode == "number":
            pick = _whole_number(event.value)
        else:
            raise ScenarioError(self.how or "Answer with one of the buttons.")
        return self if pick in self.picks else replace(self, picks=(*self.picks, pick))

    def set_again(self, fresh: "Attempt") -> tuple["Attempt", str]:
        """The same problem under other house rules, and a notice if the learner must look at it afresh."""
        old, new = self.problem, fresh.problem
        looks_alike = (old.prompt, old.scenario, self.options) == (new.prompt, new.scenario, fresh.options)
        if looks_alike and (not self.picks or old.right == new.right):
            return replace(fresh, picks=self.picks), ""
        return fresh, SET_AGAIN

    @cached_property
    def _asked_about(self) -> Solved:
        """For a click, the ruling on the very space that was clicked."""
        solved = self.solved
        if (
            self.problem.mode == "click"
            and self.picks
            and self.asks_about_a_tap
            and (asks := solved.ui.click(solved.position, self.picks[0]))
        ):
            about = Solved.of(solved.scenario.change(asks), solved.house)
            return about if about.ruling else solved
        return solved

    def _covered(self, space: str) -> tuple[str, ...]:
        """A space that the prompt names. If a large base is sent there, all that it would cover."""
        solved = self.solved
        if solved.scenario.get("ask.to") != space:
            return (space,)
        places = solved.places(solved.stops[0].stage if solved.stops else "")
        if not places or len(places[0].spaces) == 1:
            return (space,)
        (column, row), (left, top) = cell(space), cell(places[0].spaces[0])
        return tuple(space_name(column + x - left, row + y - top) for x, y in map(cell, places[0].spaces))

    def scene(self, *, revealed: bool) -> Scene | None:
        """Until it is revealed, the board shows only the pieces and the spaces that it names."""
        solved = self._asked_about if revealed else self.solved
        board = solved.position.board
        scene = Moment(solved).scene if revealed else solved.scene(solved.position, Overlay())
        if scene is None or board is None:
            return None
        overlay = scene.overlay
        if board.kind != "areas":
            words = re.findall(r"\b[A-Z]{1,2}[0-9]+\b", f"{self.problem.prompt} {self.card.text}")
            named = [word for word in words if word in board.spaces and not solved.has_piece(word)]
            outlines = [
                Trail(self._covered(space), outline=True, plain=True) for space in dict.fromkeys(named)
            ]
            overlay = replace(overlay, trails=(*overlay.trails, *outlines))
        if self.problem.mode == "click" and self.picks:
            mark = (
                Mark("✓", "good", "your answer") if self.mistake is None else Mark("✗", "bad", "your answer")
            )
            overlay = replace(overlay, marks={**overlay.marks, self.picks[0]: mark})
        return replace(scene, overlay=overlay, numbers=True)

    def marked_scene(self) -> Scene | None:
        """The board once it is revealed, on which every right space is sure to be marked."""
        scene = self.scene(revealed=True)
        if scene is None or self.problem.mode != "click" or self._asked_about is not self.solved:
            return scene
        right = {space: Mark(tone="good", note="a right answer") for space in self.problem.right}
        return replace(scene, overlay=replace(scene.overlay, marks=right | dict(scene.overlay.marks)))

    def controls(self) -> tuple[Control, ...]:
        """What the learner answers with, unless that is the board."""
        if self.problem.mode == "number":
            return (Control("number", "text", "Your answer", "".join(self.picks), enabled=not self.done),)
        buttons = []
        for index, option in enumerate(self.options):
            tick = "✓ " if option in self.picks else ""
            if option == self.mistake:
                tick = "✗ "
            buttons.append(button(f"option.{index}", tick + option, enabled=not self.done and not tick))
        return tuple(buttons)

    def reasons(self, context: Context, *, is_open: bool = False) -> list[Block]:
        """The ruling that gives the answer."""
        ruling = self._asked_about.ruling
        if ruling is None:
            return []
        why = prose.reasons_html(for_the_reader(ruling, context), context.link)
        steps = prose.folded_html("Why?", why, is_open=is_open)
        return [
            Prose("verdict", "right", prose.verdict_html(ruling.verdict), ruling.verdict),
            Prose("steps", "foot", steps),
        ]

    def blocks(self, context: Context) -> list[Block]:
        """The problem, and once it is done the explanation."""
        solved, scene = self._asked_about, self.marked_scene() if self.done else self.scene(revealed=False)
        picture = Picture(scene) if scene else None
        if picture and self.done:
            picture = replace(picture, film=Moment(solved).film(1, picture.scene, after_dice=False))
        blocks = [
            say("prompt", "head", self.problem.prompt),
            say("notes", "head", self.warning),
            *board_blocks(picture),
            whose_readings(self.solved.leaned_on, context),
            self.card,
            Group("options", "right", self.controls()),
        ]
        if not self.done or solved.ruling is None:
            return [*blocks, say("hint", "right", self.how)]
        if self.mistake is None:
            result = say("correct", "right", "✓ Right!")
        else:
            why = self.problem.wrong.get(self.mistake, "")
            answer = "" if self.problem.mode == "click" else f"The answer: {self.answer.rstrip('.')}."
            result = say("wrong", "right", " ".join(filter(None, ("✗ Not quite.", why, answer))))
        return [*blocks, result, *self.reasons(context, is_open=self.mistake is not None)]

    def still(self, context: Context) -> Sequence[Block]:
        """The problem for a page with no kernel, with its answer folded away."""
        ruling, scene = self.solved.ruling, self.scene(revealed=False)
        options = "".join(f"<li>{prose.words(option)}</li>" for option in self.options)
        wrong = [
            f"Not “{option}”: {why}"
            for option, why in self.problem.wrong.items()
            if self.problem.mode == "choice"
        ]
        key = prose.paragraph(self.answer, "verdict") + "".join(
            prose.paragraph(line, "reading") for line in wrong
        )
        key += prose.reasons_html(ruling, context.link) if ruling else ""
        return [
            say("prompt", "head", self.problem.prompt),
            say("notes", "head", self.warning),
            *(replace(block, slot="left") for block in board_blocks(Picture(scene) if scene else None)),
            whose_readings(self.solved.leaned_on, context),
            Prose("options", "right", f"<ul>{options}</ul>" if options else "", " / ".join(self.options)),
            Prose(
                "key",
                "right",
                prose.folded_html("Show the answer", key),
                f"Answer: {self.answer}\n{ruling}",
            ),
        ]
