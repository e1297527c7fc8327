"""The Toy Battle System's brickfield conversion, as the rest of the book sees it."""

from dataclasses import replace
from random import Random

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Game
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import listed

from ..common.combatant import COMBATANT_FORM, one_of
from ..common.compare import COMPARE
from ..common.directions import (
    COMPASS,
    Direction,
    DirectionAsk,
    clockwise,
    direction_question,
    roll_direction,
    rule_direction,
)
from .attack import RANGE
from .knock import KNOCK_BACK, KNOCK_DOWN
from .move import MOVE
from .pieces import TERRAIN, Brickfield, Brickman, check, put, token


class AnyOrderAsk(DirectionAsk):
    """The brickfield does not ask for the numbers to run clockwise."""

    order: tuple[Direction, ...] | None = Field(None, title="The directions, from 1 to 8")


def random_direction(position: Brickfield, ask: AnyOrderAsk) -> Ruling:
    one_of(ask, "first", "order")
    order = clockwise(position.grid, ask.first) if ask.first else ask.order or ()
    if sorted(order) != sorted(COMPASS):
        raise ScenarioError(f"ask, order: list each of {listed(COMPASS)} once.")
    text = f"Give the eight directions the numbers 1 to 8, afresh each time. Here 1 is {COMPASS[order[0]]}."
    return rule_direction(position, ask, order, (Step("tbs.brick.direction", text),))


def _renumber(random: Random) -> Changes:
    return {"ask.order": random.sample(list(COMPASS), len(COMPASS)), "ask.first": None, "ask.roll": None}


def _direction_actions(position: Brickfield, ask: AnyOrderAsk, ruling: Ruling) -> list[Button]:
    return [roll_direction(ruling), Button("renumber", "Number them afresh", _renumber)]


DIRECTION = replace(direction_question(AnyOrderAsk, random_direction, "pip"), actions=_direction_actions)

GAME = Game(
    id="tbs-brickfield",
    title="Toy Battle System: brickfield",
    grids=("square",),
    terrain=TERRAIN,
    piece=Brickman,
    token=token,
    questions={
        "move": MOVE,
        "range": RANGE,
        "knock-back": KNOCK_BACK,
        "knock-down": KNOCK_DOWN,
        "direction": DIRECTION,
        "compare": COMPARE,
    },
    check=check,
    stock={
        "Brickman (practice figures)": {"name": "Brickman", "distance": 3},
        "Giant (practice figures)": {"name": "Giant", "distance": 4, "height": 24},
    },
    size=(30, 30),
    move=put,
    piece_form=lambda position, piece: (*COMBATANT_FORM, Input("height", span=(4, 36))),
)
