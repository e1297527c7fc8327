"""Knock-back on the brickfield, and the knock-down that it does without."""

from collections.abc import Sequence

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count
from rules_kit.core.pictures import Overlay, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted, listed

from ..common.combatant import PieceAsk, holders, placed, standing
from ..common.directions import COMPASS, Direction, facing_input, toward
from ..common.ui.controls import asked, gaps, someone, suggest_piece
from .explain import LEGS, water_step
from .pieces import BRICK, Brickfield, Brickman, can_stand, in_water, level, stance_keys, stance_name

LINE, ASSUMED = "tbs.brick.knock-back", "tbs.assume.brick-knock-back"


class KnockAsk(PieceAsk):
    direction: Direction = Field(title="Direction")
    pips: Count = Field(title="Pips of knock-back")


def _slide(
    position: Brickfield, piece: Brickman, ask: KnockAsk
) -> tuple[list[tuple[str, ...]], list[str], list[Step]]:
    """Each stance that the figure passes through, the pips that it strikes, and what stops it."""
    grid, others, path = position.grid, holders(position, piece), [piece.spaces]
    while len(path) <= ask.pips:
        feet = max(level(grid, pip) for pip in path[-1])
        ahead = tuple(there for pip in path[-1] if (there := grid.step(pip, ask.direction)))
        if len(ahead) < len(piece.spaces):
            return path, [], [Step(ASSUMED, f"The edge of the brickfield stops {piece.name}.")]
        if walls := [pip for pip in ahead if level(grid, pip) - feet >= BRICK]:
            return (
                path,
                walls,
                [
                    Step("tbs.brick.building", f"The blocks at {listed(walls)} are in the way."),
                    Step(ASSUMED, f"{piece.name} stops against them. Your Deluxe book gives any damage."),
                ],
            )
        if struck := next((others[pip] for pip in ahead if pip in others), None):
            return path, [], [Step(ASSUMED, f"{struck.name} is in the way, and stops {piece.name}.")]
        path.append(ahead)
    return path, [], []


def _drops(position: Brickfield, path: Sequence[Sequence[str]]) -> int:
    return level(position.grid, path[0][0]) - level(position.grid, path[-1][0])


def solve(position: Brickfield, ask: KnockAsk) -> Ruling:
    piece, name = standing(position, ask.piece), ask.piece
    path, walls, stopped = _slide(position, piece, ask)
    text = f"{name} is knocked {counted(ask.pips, 'pip')} {COMPASS[ask.direction]}, in a straight line."
    steps = [Step(LINE, text), *stopped]
    if not can_stand(position.grid, path[-1]):
        steps.append(Step(LEGS, f"{name} cannot stand on {listed(path[-1])}: every leg needs a pip."))
        steps.append(Step(ASSUMED, "It ends at the last place on its line where it could stand."))
        while not can_stand(position.grid, path[-1]):
            path.pop()
    end = path[-1]
    if _drops(position, path) >= BRICK:
        drop = counted(_drops(position, path), "plate")
        steps.append(Step(ASSUMED, f"{name} lands {drop} lower. Your Deluxe book gives any damage."))
    if in_water(position, end):
        steps.append(water_step(piece, "in the water"))
    trails = [Trail(end, outline=True)]
    if path[1:]:
        trails.append(Trail(tuple(pips[0] for pips in path)))
    if walls:
        trails.append(Trail(tuple(walls), "bad", outline=True))
    return Ruling(
        f"{name} goes {counted(len(path) - 1, 'pip')}, and ends on {listed(end)}.",
        {"ends": stance_name(end), "collisions": walls, "path": [stance_name(pips) for pips in path]},
        tuple(steps),
        Overlay(
            trails=tuple(trails), legend={"info": "Where it ends", **({"bad": "Struck"} if walls else {})}
        ),
    )


def _actions(position: Brickfield, ask: KnockAsk, ruling: Ruling) -> list[Button]:
    changes = placed(position, position.piece(ask.piece), stance_keys(ruling.answer["ends"].split("+")))
    return [Button("carry-on", "Carry on from here", lambda _: changes)] if ruling.answer["path"][1:] else []


def _click(position: Brickfield, pip: str) -> Changes | None:
    legs = next((piece.spaces for piece in position.pieces if piece.name == asked(position, "piece")), ())
    lines = [line for leg in legs if (line := toward(position.grid, leg, pip))]
    if not lines or pip in holders(position):
        return None
    direction, pips = min(lines, key=lambda line: line[1])
    return {"ask.direction": direction, "ask.pips": pips}


def knock_down(position: Brickfield, ask: PieceAsk) -> Ruling:
    piece = standing(position, ask.piece)
    text = "Knock-down is not used on a brickfield. Ignore the effect; no combatant may buy one."
    return Ruling(
        f"Nothing happens: {piece.name} is not knocked down.",
        {"knocked_down": False, "ends": stance_name(piece.spaces)},
        (Step("tbs.brick.knock-down", text),),
    )


KNOCK_BACK = Question(
    "Where does a knock-back end?",
    KnockAsk,
    solve,
    form=lambda position: (
        Input("ask.piece"),
        facing_input(position, "direction"),
        Input("ask.pips", span=(1, 18)),
    ),
    suggest=lambda position: gaps(position, {"piece": someone(position), "direction": "E", "pips": 6}),
    click=_click,
    hint="Click along a straight line to aim.",
    actions=_actions,
)
KNOCK_DOWN = Question("What does a knock-down do?", PieceAsk, knock_down, suggest=suggest_piece)
