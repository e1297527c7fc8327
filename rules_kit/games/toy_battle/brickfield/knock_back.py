"""Knock-back on the brickfield."""

from dataclasses import dataclass, field, replace

from pydantic import Field

from rules_kit.core.events import Moved
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed

from ..common.ask import PieceAsk
from ..common.combatant import occupants, piece_on_board, water_step
from ..common.directions import COMPASS, Direction
from .pieces import (
    LEGS_ATTACHED,
    PLATES_PER_BRICK,
    TILE,
    WATER_PRONE,
    Brickman,
    BrickPosition,
    Stance,
    can_stand,
    in_water,
    level,
    stance_name,
)

_LINE = "tbs.brick.knock-back"
_ASSUMED = "tbs.assume.brick-knock-back"
HIT, FLIGHT, LANDING = "The hit", "The flight", "The landing"
"""The stages of its steps."""


class KnockBackAsk(PieceAsk):
    direction: Direction = Field(title="Direction")
    pips: Count = Field(title="Pips of knock-back")


@dataclass
class _Slide:
    """Each stance that a brickman passes through, the steps that say what stops it, and the pips struck."""

    path: list[Stance]
    steps: list[Step] = field(default_factory=list)
    collisions: list[str] = field(default_factory=list)


def _slide(position: BrickPosition, piece: Brickman, ask: KnockBackAsk) -> _Slide:
    grid, others, path = position.grid, occupants(position, but=piece), [piece.spaces]
    for _ in range(ask.pips):
        feet = max(level(grid, pip) for pip in path[-1])
        ahead = tuple(there for pip in path[-1] if (there := grid.step(pip, ask.direction)))
        if len(ahead) < len(piece.spaces):
            return _Slide(path, [Step(_ASSUMED, f"The edge of the brickfield stops {piece.name}.")])
        if walls := [pip for pip in ahead if level(grid, pip) - feet >= PLATES_PER_BRICK]:
            in_the_way = Step("tbs.brick.building", f"The blocks at {listed(walls)} are in the way.")
            stops = Step(_ASSUMED, f"{piece.name} stops against them. Your Deluxe book gives any damage.")
            return _Slide(path, [in_the_way, stops], walls)
        if struck := next((others[pip] for pip in ahead if pip in others), None):
            return _Slide(path, [Step(_ASSUMED, f"{struck.name} is in the way, and stops {piece.name}.")])
        path.append(ahead)
    return _Slide(path)


def _land(position: BrickPosition, piece: Brickman, slide: _Slide) -> None:
    """Cut the slide back to the last stance that can be stood in, and say what the landing does."""
    grid, path, steps = position.grid, slide.path, slide.steps
    if not can_stand(grid, path[-1]):
        text = f"{piece.name} cannot stand on {listed(path[-1])}: every leg needs a pip."
        steps.append(Step(LEGS_ATTACHED, text))
        steps.append(Step(_ASSUMED, "It ends at the last place on its line where it could stand."))
        while not can_stand(grid, path[-1]):
            path.pop()
    if any(grid.terrain(pip) == TILE for stance in path for pip in stance):
        steps.append(Step(_ASSUMED, f"{piece.name} skids over the tiles."))
    start, end = path[0], path[-1]
    drop = level(grid, start[0]) - level(grid, end[0])
    if drop >= PLATES_PER_BRICK:
        text = f"{piece.name} lands {counted(drop, 'plate')} lower. Your Deluxe book gives any damage."
        steps.append(Step(_ASSUMED, text))
    if in_water(position, end):
        steps.append(water_step(WATER_PRONE, piece, "in the water"))


def solve(position: BrickPosition, ask: KnockBackAsk) -> Ruling:
    piece, name = piece_on_board(position, ask.piece), ask.piece
    slide = _slide(position, piece, ask)
    _land(position, piece, slide)
    path, end = [stance_name(stance) for stance in slide.path], listed(slide.path[-1])
    if ask.pips:
        verdict = f"{name} goes {counted(len(path) - 1, 'pip')}, and ends on {end}."
        text = f"{name} is knocked {counted(ask.pips, 'pip')} {COMPASS[ask.direction]}, in a straight line."
    else:
        verdict = f"{name} is on {end}, and is not being knocked back."
        text = "A knock-back of 0 pips moves nobody."
    steps = [Step(_LINE, text, stage=HIT)]
    if len(path) > 1:
        flies = Step(_LINE, f"{name} flies to {end}.", stage=FLIGHT)
        steps.append(flies.causing(Moved(name, tuple(path), "a knock-back")))
    steps += [replace(step, stage=LANDING) for step in slide.steps]
    answer = {"ends": path[-1], "collisions": slide.collisions, "path": path}
    return Ruling(verdict, answer, tuple(steps))


def _next_ask(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling) -> Changes | None:
    """A knock-back gives way to one of 0, which leaves nothing to do."""
    return {"ask.pips": 0} if ask.pips else None


KNOCK_BACK = Question("Where does a knock-back end?", KnockBackAsk, solve, next_ask=_next_ask)
