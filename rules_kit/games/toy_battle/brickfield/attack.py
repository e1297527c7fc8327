"""Reach and range on the brickfield, from a count of pips or between two places."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from pydantic import Field

from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, PlaceName, Schema
from rules_kit.core.pictures import Chart, Mark, Overlay, Series, Sheet, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input
from rules_kit.core.words import counted, listed, signed

from ..common.combatant import holders, named, spaces_of
from ..common.lines import between, crossed
from ..common.measures import TONES, Attack, brick_modifier, brick_table, range_pips
from ..common.ui.controls import asked, click_target, gaps, kept, reply, suggest_attack
from .pieces import FOREST, USUAL_HEIGHT, Brickfield, Brickman, level

LINE, BUILDING = "tbs.assume.brick-line", "tbs.brick.building"


class RangeAsk(Schema):
    attack: Attack = Field(title="Attack")
    pips: Count | None = Field(None, title="Pips to the target")
    attacker: PlaceName | None = Field(None, alias="from", title="Attacker")
    to: PlaceName | None = Field(None, title="Target")
    inches: Count | None = Field(None, title="Reach or range in inches")


def _head(position: Brickfield, pip: str, piece: Brickman | None) -> int:
    """The height of the top of a figure. An empty pip stands for one of the usual height."""
    return level(position.grid, pip) + (piece.height if piece else USUAL_HEIGHT)


class _Shot:
    """The lines from the attacker's legs to the target's."""

    def __init__(self, position: Brickfield, attacker: str, target: str) -> None:
        grid = position.grid
        self.starts, ends = spaces_of(position, attacker), spaces_of(position, target)
        self.head = _head(position, self.starts[0], named(position, attacker))
        self.top = max(self.head, _head(position, ends[0], named(position, target)))
        pairs = sorted(product(self.starts, ends), key=lambda pair: grid.distance(*pair))
        self.pips = grid.distance(*pairs[0])
        lines = {pair: between(grid, *pair) for pair in pairs}
        walls = {pair: [pip for pip in line if level(grid, pip) >= self.top] for pair, line in lines.items()}
        self.pair = next((pair for pair in pairs if not walls[pair]), pairs[0])
        self.line, self.walls = lines[self.pair], walls[self.pair]
        floor = max(level(grid, pip) for pip in self.pair)
        self.lower = [pip for pip in self.line if level(grid, pip) > floor or grid.terrain(pip) == FOREST]

    def step(self) -> list[Step]:
        if self.walls:
            return [
                Step(LINE, f"The blocks at {listed(self.walls)} reach the top of both figures' heads."),
                Step(BUILDING, "A wall is blocking terrain, so the attack cannot go through."),
            ]
        if self.lower:
            return [
                Step(
                    LINE, "Something lower is in the way. It does not block; your Deluxe book rules on cover."
                )
            ]
        return []


@lru_cache(maxsize=512)
def _mark(pips: int, modifier: int) -> Mark:
    return Mark(
        signed(modifier), TONES[modifier], f"{counted(pips, 'pip')} away, modifier {signed(modifier)}"
    )


def _bands(position: Brickfield, ask: RangeAsk, starts: Sequence[str], head: int) -> dict[str, Mark]:
    grid, table, pieces = position.grid, brick_table(ask.attack, position.readings), holders(position)
    modifiers = [table.modifier(pips) for pips in range(max(grid.width, grid.height))]
    tall = {cell(pip): high for pip in grid.spaces if (high := level(grid, pip)) >= head}
    legs, marks = [cell(pip) for pip in starts], {}
    for pip in grid.spaces:
        column, row = there = cell(pip)
        pips = min(max(abs(column - x), abs(row - y)) for x, y in legs)
        modifier = modifiers[pips]
        if not pips or modifier is None or (ask.inches is not None and pips > ask.inches):
            continue
        marks[pip] = _mark(pips, modifier)
        if tall:
            top = _head(position, pip, pieces.get(pip))
            lines = (crossed("square", leg, there) for leg in legs)
            if all(any(tall.get(one, 0) >= top for one in line) for line in lines):
                marks[pip] = Mark("×", "bad", "blocked by a wall")
    return marks


def _measure(position: Brickfield, ask: RangeAsk) -> _Shot | None:
    if ask.pips is not None:
        if ask.attacker or ask.to:
            raise ScenarioError("ask: give pips, or else from and to, but not both.")
        return None
    if not ask.attacker or not ask.to:
        raise MissingInputError("ask: give pips, or else from and to.")
    return _Shot(position, ask.attacker, ask.to)


def solve(position: Brickfield, ask: RangeAsk) -> Ruling:
    shot, steps = _measure(position, ask), []
    pips = shot.pips if shot else ask.pips or 0
    if shot:
        steps.append(
            Step(LINE, f"From {ask.attacker} to {ask.to} is {counted(pips, 'pip')}, at their nearest.")
        )
    if ask.inches is not None:
        steps.append(range_pips(ask.inches))
    modifier = None
    if ask.inches is not None and pips > ask.inches:
        steps.append(
            Step("tbs.brick.range", f"The target is {counted(pips - ask.inches, 'pip')} beyond that.")
        )
    else:
        modifier, step = brick_modifier(ask.attack, pips, position.readings)
        steps.append(step)
    answer: dict[str, Any] = {"pips": pips, "modifier": modifier, "in_range": modifier is not None}
    faults = [f"out of {'reach' if ask.attack == 'close' else 'range'}"] * (modifier is None)
    overlay = Overlay()
    if shot:
        steps += shot.step()
        answer |= {"blocked": bool(shot.walls), "blocked_by": shot.walls}
        faults += ["blocked"] * bool(shot.walls)
        marks = _bands(position, ask, shot.starts, shot.head)
        tones = {mark.tone for mark in marks.values()}
        words = brick_table(ask.attack, position.readings).legend() | {"bad": "Blocked"}
        trails = (Trail(shot.pair, "bad" if faults else "info"),) if pips else ()
        overlay = Overlay(marks, trails, {tone: words[tone] for tone in words if tone in tones})
    if modifier is None and not pips:
        outcome = "the table gives no modifier"
    else:
        outcome = f"the attack is {listed(faults)}" if faults else f"the modifier is {signed(modifier or 0)}"
    return Ruling(f"At {counted(pips, 'pip')}, {outcome}.", answer, tuple(steps), overlay)


def _table(position: Brickfield, ask: RangeAsk, ruling: Ruling) -> Sheet:
    return brick_table(ask.attack, position.readings).sheet(ruling.answer["pips"])


def _side_view(position: Brickfield, ask: RangeAsk, ruling: Ruling) -> Chart | None:
    shot = _measure(position, ask)
    if shot is None or not shot.pips:
        return None
    pips = (shot.pair[0], *shot.line, shot.pair[1])
    ground = Series("Blocks", tuple(level(position.grid, pip) for pip in pips))
    heads = Series("The higher head", (shot.top,) * len(pips), "limit")
    return Chart("The attack, from the side", "Pips on the line", "Height in plates", pips, (ground, heads))


def _by_pips(position: Brickfield) -> bool:
    return position.board is None or asked(position, "pips") is not None


def _form(position: Brickfield) -> list[Input]:
    where = (
        [Input("ask.pips", span=(0, 30))]
        if _by_pips(position)
        else [kept(position, "from"), kept(position, "to")]
    )
    return [*where, Input("ask.attack"), Input("ask.inches", span=(1, 36))]


def _suggest(position: Brickfield) -> Changes:
    return (
        gaps(position, {"pips": 12, "attack": "ranged"}) if _by_pips(position) else suggest_attack(position)
    )


RANGE = Question(
    "Can it attack, and at what modifier?",
    RangeAsk,
    solve,
    form=_form,
    suggest=_suggest,
    click=lambda position, pip: None if _by_pips(position) else click_target(position, pip),
    hint="Click a pip to aim at it.",
    actions=lambda position, ask, _: reply(position, ask.attacker, ask.to),
    figures={"table": _table, "side-view": _side_view},
)
