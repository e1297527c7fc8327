"""The question `power-up`: the Power Dice that secured buildings and held zones pay (rulebook, p. 26)."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import Field

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import Name, Schema, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import sentence

from ..battlefield import Battlefield, battlefield
from ..caveats import with_caveats
from ..conditions import Case
from ..effects import EFFECTS
from ..pieces import Piece, side_named, sides_of
from ..pools import dice_text
from ..relations import securing
from ..resolution import Resolution
from ..state import SUPPLY, Pool, opponent_of, power_pool_key
from ..triggers import POWERS_UP, Trigger, apply_effects, goes_ahead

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


def _bonuses(run: Resolution) -> Iterator[Trigger]:
    """The rules that powering up sets off, on the side's models and the buildings that it secures.

    Each counts once, however many carry it.
    """
    field = run.field
    mine = (
        one for one in field.in_play if run.side == (one.side if one.is_fighter else field.secured_by(one))
    )
    found: dict[str, Trigger] = {}
    near_misses: dict[str, list[Step]] = {}
    for model in mine:
        for special, carrier in field.rules_on(model):
            if POWERS_UP not in special.on:
                continue
            carrier.note_use(special.name)
            if failure := Case(field, special, model, model).failure(special.when):
                near_misses.setdefault(special.name, failure.steps)
            elif special.name not in found:
                found[special.name] = Trigger(special, model, model, carrier, run.side)
            elif not run.has_said(once := Step("monpoc.base.same-name", f"{special.name} counts only once.")):
                run.tell([once])
    run.tell(step for name, steps in near_misses.items() if name not in found for step in steps)
    yield from found.values()


def _solve(position: Position[Piece], ask: PowerUpAsk) -> Ruling:
    side, field = match("side", ask.side, sides_of(position) or [ask.side.casefold()]), battlefield(position)
    run = Resolution(field, side, {})
    mine, theirs = run.pools_of(side), run.pools_of(run.opponent_of(side))
    mine.power, theirs.power = ask.power_pool, ask.enemy_power_pool
    worth, steps = _holdings(field, side)
    run.tell(steps)
    paying = [name for name in worth if worth[name] == "pays"]
    text = f"Each secured building and held power zone pays 1: {dice_text(len(paying), 'Power')} in all."
    run.earn(side, len(paying), "powering up", Step(RULE, text))
    if drains := list(worth.values()).count("drains"):
        paid = theirs.lose(drains, "negative zones")
        fall = f"They go from {ask.enemy_power_pool} to {theirs.power}."
        run.say(RULE, f"Each negative zone costs your opponent 1. {fall}", *paid)
    for trigger in _bonuses(run):
        if goes_ahead(run, trigger):
            apply_effects(run, trigger, trigger.special.do, EFFECTS)
    if mine.power_owed:
        run.say(RULE, f"A Power Pool holds only {SUPPLY}, so the rest is lost.")
    gained, lost = mine.earned - mine.power_owed, ask.enemy_power_pool - theirs.power
    answer = {
        "secured": [name for name in paying if field[name].kind == "building"],
        "gained": gained,
        "power_pool": mine.power,
        "enemy_power_pool": theirs.power,
    }
    loss = f", and the opponent loses {lost}" if lost else ""
    verdict = f"{sentence(side) or 'This side'} gains {dice_text(gained, 'Power')}{loss}."
    return with_caveats(position, Ruling(verdict, answer, tuple(run.steps), workings=worth))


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
