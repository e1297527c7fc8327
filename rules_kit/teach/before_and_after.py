"""One position under an old rule and under the new one, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Scenario
from rules_kit.draw import prose, tray
from rules_kit.draw.board import Scene
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings, all_rules

from .carrying import unlike
from .moment import Moment
from .solved import Solved, standard
from .still import board_html
from .view import AppState, Block, Context, Prose, UiEvent, say


def _ruling(solved: Solved) -> Ruling:
    if solved.fault:
        raise solved.fault
    assert solved.ruling
    return solved.ruling


def _telling_steps(solved: Solved, other: Solved) -> list[Step]:
    """The steps that only this side has, less its caveats and what its verdict has said."""
    if other.is_refused and not solved.is_refused:
        return []  # A refusal gives only its reasons, so nearly every step would differ.
    shared = {step.text for step in _ruling(other).steps}
    return [
        step
        for step in _ruling(solved).steps
        if step.text not in shared
        and step.text not in solved.headline
        and all_rules()[step.rule].status in ("published", "base")
    ]


def _board_html(scene: Scene, *, stored: bool) -> str:
    """A notebook stores a board as an image. Anywhere else it takes the page's theme."""
    if stored:
        return board_html(scene)
    return f'<div role="img" aria-label="{safe(scene.summary())}">{scene.picture(themed=True)}</div>'


def _side_html(heading: str, solved: Solved, other: Solved, context: Context, *, stored: bool) -> str:
    """The board, the verdict and the steps that differ, with all of the steps folded away."""
    ruling, moment = _ruling(solved), Moment(solved)
    parts = [prose.paragraph(heading, "edition")]
    if moment.scene:
        parts.append(_board_html(replace(moment.scene, numbers=True), stored=stored))
    else:
        parts.append(tray.meters_html(moment.overlay.meters, (), moving=False))
    parts.append(prose.verdict_html(moment.headline))
    if telling := _telling_steps(solved, other):
        parts.append(prose.steps_html(telling, context.link, staged=False))
    parts.append(prose.folded_html("Every step", prose.reasons_html(ruling, context.link)))
    return f"<section>{''.join(parts)}</section>"


def _at_your_table(after: Solved, context: Context) -> Prose:
    """The house rules that overturn the present ruling, and what they give instead."""
    house, readings = context.folder.house_rules(), all_readings()
    ours = [readings[key].saying(readings[key].value_in(house)) for key in unlike(after.leaned_on, house)]
    if not ours:
        return say("whose", "head", "")
    own = Solved.of(after.scenario, house)
    outcome = own.ruling.verdict if own.ruling else own.what_next
    lead = "Both sides are ruled without your house rules. You play:"
    return say("whose", "head", f"{lead} {' '.join(ours)} At your table: {outcome}")


@dataclass(frozen=True)
class BeforeAndAfter:
    """The app behind `before_and_after`. It compares published rules, and adds the reader's ruling."""

    before: Scenario
    after: Scenario
    headings: tuple[str, str]

    @cached_property
    def sides(self) -> tuple[Solved, Solved]:
        return Solved.of(standard(self.before), {}), Solved.of(standard(self.after), {})

    def start(self, context: Context) -> AppState:
        return AppState()

    def update(self, state: AppState, event: UiEvent, context: Context) -> AppState:
        return state

    def _blocks(self, context: Context, *, stored: bool) -> Sequence[Block]:
        before, after = self.sides
        old, new = self.headings
        html = _side_html(old, before, after, context, stored=stored)
        html += _side_html(new, after, before, context, stored=stored)
        text = f"{old}: {before.ruling}\n{new}: {after.ruling}"
        captions = [say(key, "head", self.after.get(key, "")) for key in ("title", "notes")]
        return [
            *captions,
            _at_your_table(after, context),
            Prose("pair", "head", f'<div class="rk-pair">{html}</div>', text),
        ]

    def view(self, state: AppState, context: Context) -> Sequence[Block]:
        return self._blocks(context, stored=False)

    def game_of(self, state: AppState) -> str:
        return str(self.after.get("game"))

    def still(self, state: AppState, context: Context) -> Sequence[Block]:
        return self._blocks(context, stored=not context.site)
