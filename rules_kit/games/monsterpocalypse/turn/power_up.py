"""The question `power-up`: the Power Dice that secured buildings and held zones pay (rulebook, p. 26)."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import Name, Schema, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import sentence

from ..battlefield import Battlefield, battlefield
from ..caveats import with_caveats
from ..pieces import Piece, side_named, sides_of
from ..pools import Pools, dice_text
from ..relations import securing
from ..state import SUPPLY, Pool, opponent_of, power_pool_key

RULE = "monpoc.base.power-up"
Worth = Literal["pays", "drains", "nothing"]


class PowerUpAsk(Schema):
    side: Name = Field(title="Who powers up")
    power_pool: Pool = Field(default=0, title="Power Dice that you hold")
    enemy_power_pool: Pool = Field(default=0, title="Power Dice that they hold")


def _holdings(field: Battlefield, side: str) -> tuple[dict[str, Worth], list[Step]]:
    """What each building and zone that this side has a model at is worth to it, and why."""
    worth: dict[str, Worth] = {}
    steps = []
    for model in field.in_play:
        if model.kind == "building":
            if any(one.is_fighter and one.side == side for one in field.beside(model)):
                secured, step = securing(field, model, side)
                worth[model.name] = "pays" if secured else "nothing"
                steps.append(step)
        elif model.kind in ("power-zone", "negative-zone") and (holder := field.holder(model, side)):
            if holder.kind == "unit":
                worth[model.name] = "pays" if model.kind == "power-zone" else "drains"
                text = f"{holder.name} holds the {model.kind.replace('-', ' ')} on {model.at}."
            else:
                worth[model.name] = "nothing"
                text = f"{holder.name} is a monster, and cannot hold {model.at}."
            steps.append(Step(RULE, text))
    return worth, steps


def _solve(position: Position[Piece], ask: PowerUpAsk) -> Ruling:
    side, field = match("side", ask.side, sides_of(position) or [ask.side.casefold()]), battlefield(position)
    worth, steps = _holdings(field, side)
    paying = [name for name in worth if worth[name] == "pays"]
    mine = Pools(side, power=ask.power_pool)
    theirs = Pools(opponent_of(position, side), power=ask.enemy_power_pool)
    text = f"Each secured building and held power zone pays 1: {dice_text(len(paying), 'Power')} in all."
    steps.append(Step(RULE, text).causing(*mine.earn(len(paying), "powering up")))
    if mine.power_owed:
        steps.append(Step(RULE, f"A Power Pool holds only {SUPPLY}, so the rest is lost."))
    drains = list(worth.values()).count("drains")
    lost = min(drains, ask.enemy_power_pool)
    if drains:
        paid = theirs.change_power(-lost, "negative zones")
        fall = f"They go from {ask.enemy_power_pool} to {theirs.power}."
        steps.append(Step(RULE, f"Each negative zone costs your opponent 1. {fall}").causing(*paid))
    gained = len(paying) - mine.power_owed
    answer = {
        "secured": [name for name in paying if field[name].kind == "building"],
        "gained": gained,
        "power_pool": mine.power,
        "enemy_power_pool": theirs.power,
    }
    loss = f", and the opponent loses {lost}" if lost else ""
    verdict = f"{sentence(side) or 'This side'} gains {dice_text(gained, 'Power')}{loss}."
    return with_caveats(position, Ruling(verdict, answer, tuple(steps), workings=worth))


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    typed = position.asked("side")
    if not isinstance(typed, str):
        return {}
    side = side_named(position, typed)
    return {
        "power_pool": power_pool_key(side),
        "enemy_power_pool": power_pool_key(opponent_of(position, side)),
    }


POWER_UP = Question(
    "How many Power Dice for powering up?",
    PowerUpAsk,
    _solve,
    next_ask=lambda position, ask, ruling: {},
    state_keys=_state_keys,
)
