"""Reach and range on the brickfield, from a count of pips or between two places."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from pydantic import Field

from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, PlaceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed, signed

from ..common.combatant import occupants, piece_at, spaces_of
from ..common.hit_tables import RANGE_WORDS, AttackKind, Target, brick_modifier, brick_table
from ..common.inches import range_pips
from ..common.lines import between, crossed
from .pieces import FOREST, USUAL_HEIGHT, Brickman, BrickPosition, level

_LINE = "tbs.assume.brick-line"
BLOCKS = "tbs.brick.building"


class RangeAsk(Schema):
    attack: AttackKind = Field(title="Attack")
    pips: Count | None = Field(None, title="Pips to the target")
    attacker: PlaceName | None = Field(None, alias="from", title="Attacker")
    to: PlaceName | None = Field(None, title="Target")
    inches: Count | None = Field(None, title="Reach or range in inches")

    def carries(self, pips: int) -> bool:
        return self.inches is None or pips <= self.inches


def _head(position: BrickPosition, pip: str, piece: Brickman | None) -> int:
    """The height of the top of a brickman. An empty pip stands for one of the usual height."""
    return level(position.grid, pip) + (piece.height if piece else USUAL_HEIGHT)


def _walls_on(position: BrickPosition, line: list[str], higher_head: int) -> list[str]:
    return [pip for pip in line if level(position.grid, pip) >= higher_head]


def blocks(position: BrickPosition, attacker: Brickman, start: str, target: Brickman, end: str) -> bool:
    """Whether a wall stands on the line from a leg of one brickman to a leg of another."""
    higher_head = max(_head(position, start, attacker), _head(position, end, target))
    return bool(_walls_on(position, between(position.grid, start, end), higher_head))


class Shot:
    """The lines from the attacker's legs to the target's. It is the ruling's `workings`."""

    def __init__(self, position: BrickPosition, ask: RangeAsk, attacker: str, target: str) -> None:
        grid = position.grid
        self._position, self._ask = position, ask
        self._starts, ends = spaces_of(position, attacker), spaces_of(position, target)
        self._attacker_head = _head(position, self._starts[0], piece_at(position, attacker))
        self.higher_head = max(self._attacker_head, _head(position, ends[0], piece_at(position, target)))
        pairs = sorted(product(self._starts, ends), key=lambda pair: grid.distance(*pair))
        self.pips = grid.distance(*pairs[0])
        clear_pairs = (
            pair for pair in pairs if not _walls_on(position, between(grid, *pair), self.higher_head)
        )
        self.start, self.end = next(clear_pairs, pairs[0])
        self.line = between(grid, self.start, self.end)
        """The pips crossed by the shortest clear line, or by the shortest of all if none is clear."""
        self.walls = _walls_on(position, self.line, self.higher_head)
        self.is_uphill = level(grid, self.end) > level(grid, self.start)
        """Whether the target stands higher than the attacker. Only our own exercise, Tag, cares."""

    def line_steps(self) -> Iterator[Step]:
        """What is in the way, if anything is."""
        grid = self._position.grid
        floor = max(level(grid, self.start), level(grid, self.end))
        if self.walls:
            yield Step(_LINE, f"The blocks at {listed(self.walls)} reach the top of both figures' heads.")
            yield Step(BLOCKS, "A wall is blocking terrain, so the attack cannot go through.")
        elif any(level(grid, pip) > floor or grid.terrain(pip) == FOREST for pip in self.line):
            text = "Something lower is in the way. It does not block; your Deluxe book rules on cover."
            yield Step(_LINE, text)

    def targets(self) -> Iterator[Target]:
        """Every pip in range, as if the attack were aimed there."""
        position, grid, pieces = self._position, self._position.grid, occupants(self._position)
        table = brick_table(self._ask.attack, position.readings)
        modifiers = [table.modifier(pips) for pips in range(max(grid.width, grid.height))]
        legs = [cell(pip) for pip in self._starts]
        # Only a stack as high as the attacker's head can block, and most fields have few or none.
        tall = {cell(pip): high for pip in grid.spaces if (high := level(grid, pip)) >= self._attacker_head}

        def blocked(pip: str) -> bool:
            head = _head(position, pip, pieces.get(pip))
            for leg in legs:
                if not any(tall.get(stack, 0) >= head for stack in crossed("square", leg, cell(pip))):
                    return False
            return True

        for pip in grid.spaces:
            column, row = cell(pip)
            pips = min(max(abs(column - x), abs(row - y)) for x, y in legs)
            modifier = modifiers[pips]
            if pips and modifier is not None and self._ask.carries(pips):
                yield Target(pip, pips, modifier, bool(tall) and blocked(pip))


def _shot(position: BrickPosition, ask: RangeAsk) -> Shot | None:
    """The shot between two places, or None if the ask only counts pips."""
    if ask.pips is not None:
        if ask.attacker or ask.to:
            raise ScenarioError("ask: give pips, or else from and to, but not both.")
        return None
    if not ask.attacker or not ask.to:
        raise MissingInputError("ask: give pips, or else from and to.")
    return Shot(position, ask, ask.attacker, ask.to)


def _modifier(position: BrickPosition, ask: RangeAsk, pips: int) -> tuple[int | None, list[Step]]:
    """The modifier at so many pips, or None if the attack does not carry so far."""
    steps = []
    if ask.inches is not None:
        steps.append(range_pips(ask.inches))
        if not ask.carries(pips):
            text = f"The target is {counted(pips - ask.inches, 'pip')} beyond that."
            return None, [*steps, Step("tbs.brick.range", text)]
    modifier, step = brick_modifier(ask.attack, pips, position.readings)
    return modifier, [*steps, step]


def _outcome(ask: RangeAsk, pips: int, modifier: int | None, *, blocked: bool) -> str:
    if modifier is None and not pips:
        return "the table gives no modifier"
    if modifier is not None and not blocked:
        return f"the modifier is {signed(modifier)}"
    faults = []
    if modifier is None:
        faults.append(f"out of {RANGE_WORDS[ask.attack]}")
    if blocked:
        faults.append("blocked")
    return f"the attack is {listed(faults)}"


def solve(position: BrickPosition, ask: RangeAsk) -> Ruling:
    shot = _shot(position, ask)
    pips = shot.pips if shot else ask.pips or 0
    modifier, steps = _modifier(position, ask, pips)
    answer: dict[str, Any] = {"pips": pips, "modifier": modifier, "in_range": modifier is not None}
    if shot:
        text = f"From {ask.attacker} to {ask.to} is {counted(pips, 'pip')}, at their nearest."
        steps = [Step(_LINE, text), *steps, *shot.line_steps()]
        answer |= {"blocked": bool(shot.walls), "blocked_by": shot.walls}
    outcome = _outcome(ask, pips, modifier, blocked=answer.get("blocked", False))
    return Ruling(f"At {counted(pips, 'pip')}, {outcome}.", answer, tuple(steps), workings=shot)


RANGE = Question("Can it attack, and at what modifier?", RangeAsk, solve)
