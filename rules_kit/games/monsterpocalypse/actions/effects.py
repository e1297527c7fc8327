"""The effects that only an Action has, and the keys of the ask that each effect takes."""

from collections.abc import Mapping

from rules_kit.core.errors import MissingInputError
from rules_kit.core.ruling import Step

from ..foundations import foundations
from ..geometry import fits, footprint
from ..movement.effects import EFFECTS as ANY_TIME
from ..movement.moves import Workings
from ..movement.picks import Use, forbid, pick_model, pick_space
from ..movement.walk import enter_play
from ..pieces import Model
from ..resolution import Resolution
from ..specials import Effect, Special, action_name
from ..state import SUPPLY
from ..triggers import EffectKind, Effects
from .ask import INPUTS, ActionAsk

CARDS = "monpoc.assume.action-cards"
ActionUse = Use[ActionAsk]


def _is_spare_building(model: Model) -> bool:
    return model.kind == "building" and not model.at


def _site(run: Resolution, use: ActionUse, building: Model) -> str:
    """Where the player builds, when the card's own limits are not known."""
    field = run.field

    def has_room(at: str) -> bool:
        others = (one for one in field.under(footprint(at, 2)) if not one.is_objective)
        return fits(field.grid, at, 2) and all(one.is_tile and one.at == at for one in others)

    if (building.piece.side or run.side).casefold() != run.side:
        forbid(run, use, [f"You did not bring {building.name} to this game."])
    run.say(use.special.rule, f"You brought {building.name}. It may have been destroyed, or never set up.")
    if lots := foundations(field.grid):
        run.say(CARDS, "Your card says where it may go. We take any unoccupied foundation to do.")
        taken = [Step("monpoc.base.foundations", "A building needs a whole foundation with no model on it.")]
        return pick_space(run, use, building, filter(has_room, lots), taken)
    run.say(CARDS, "Your card says where it may go. This book checks only that there is room.")
    why = [Step(CARDS, "A building needs four free spaces, or a whole debris tile with nothing on it.")]
    return pick_space(run, use, building, filter(has_room, field.grid.spaces), why)


def _build(run: Resolution, use: ActionUse, effect: Effect) -> None:
    """Put a building from off the map in the place of the target tile, or else wherever there is room."""
    tile, name = use.subject, action_name(use.special.name)
    if effect.where == "instead":
        standing = (one for one in run.field.under(tile.spaces) if not (one.is_tile or one.is_objective))
        forbid(run, use, (f"{one.name} is standing on {tile.name}." for one in standing))
    building = pick_model(run, use, "bring", "a building that is off the map", _is_spare_building)
    if building.kind != "building":
        forbid(run, use, [f"{building.name} is not a building."])
    if building.at:
        forbid(run, use, [f"{building.name} is already in play."])
    if effect.where == "instead":
        at = tile.spaces[0]
        run.say(use.special.rule, f"{tile.name} is cleared away, and {building.name} stands there again.")
        run.say(
            CARDS, f"We take it that {building.name} was destroyed. One that was never set up will not do."
        )
    else:
        at = _site(run, use, building)
    for debris in run.field.under(footprint(at, 2)):
        if debris.is_tile:
            run.remove(debris.name, name)
    enter_play(run, building, at, name)
    use.outcome.verdict = f"{building.name} enters play on {at}."


def _swap(run: Resolution, use: ActionUse, effect: Effect) -> None:
    """Two buildings change places: the target, and one that passes the effect's tests."""
    one, name = use.subject, action_name(use.special.name)
    tests = ("building", *effect.among)

    def will_do(model: Model) -> bool:
        return bool(model.at) and run.field.passes(tests, use.holder, model)

    other = pick_model(run, use, "swap_with", INPUTS["swap_with"], will_do)
    if not other.at:
        forbid(run, use, [f"{other.name} is not on the map."])
    forbid(run, use, run.field.faults(tests, use.holder, other))
    run.say(use.special.rule, f"{one.name} and {other.name} change places.")
    run.move(one.name, [other.spaces[0]], name)
    run.move(other.name, [one.spaces[0]], name)
    use.outcome.verdict = f"{one.name} goes to {other.at}, and {other.name} to {one.at}."
    use.outcome.workings = Workings(outline=other.spaces)


def _move_their_die(run: Resolution, use: ActionUse, effect: Effect) -> None:
    place, units = use.ask.die_to, use.ask.enemy_unit_pool
    name = (place or "").replace("-", " ").title()
    if place in ("dice-well", "power-pool"):
        forbid(
            run, use, [f"An Action Die can never be in the {name}, only in the Unit Pool or Monster Pool."]
        )
    if place is None or units is None:
        raise MissingInputError(f"ask: {use.special.name} needs die_to and enemy_unit_pool.")
    after = units + (1 if place == "unit-pool" else -1)
    if not 0 <= after <= SUPPLY:
        forbid(run, use, [f"All their Action Dice are in the {name} already."])
    theirs = run.pools_of(run.opponent_of(run.side))
    theirs.hold("unit", units)
    crossing = theirs.spend("monster" if place == "unit-pool" else "unit", 1, action_name(use.special.name))
    run.say(use.special.rule, f"One of their Action Dice crosses to their {name}.", *crossing)
    run.say("monpoc.base.pools", f"They still have all {SUPPLY}.")
    run.say(CARDS, "Check on your card that it may go this way.")
    use.outcome.verdict = (
        f"They now have {after} in their Unit Pool and {SUPPLY - after} in their Monster Pool."
    )
    use.outcome.answer["enemy_unit_pool"] = after


def _reroll(run: Resolution, use: ActionUse, effect: Effect) -> None:
    """The attack that has missed applies this effect, so by itself it has nothing to work on."""
    forbid(run, use, ["It is used only when an attack has just missed. Choose it in that attack."])


EFFECTS: Effects = {
    **ANY_TIME,
    "build": EffectKind(_build, keys=("where",), words={"where": ("instead",)}),
    "move-their-die": EffectKind(_move_their_die),
    "reroll-miss": EffectKind(_reroll),
    "swap": EffectKind(_swap, keys=("among",)),
}
"""Every effect that an Action can have, and some that only a trigger can."""

_TAKES: Mapping[str, tuple[str, ...]] = {
    "advance": ("to",),
    "place": ("to",),
    "bring-in": ("bring", "to"),
    "build": ("bring", "to"),
    "swap": ("swap_with",),
    "move-their-die": ("die_to", "enemy_unit_pool"),
}


def inputs_of(special: Special) -> tuple[str, ...]:
    """The keys of the ask that an Action takes."""
    inputs = ["target"] if special.target else []
    for effect in special.do:
        takes = _TAKES.get(effect.effect, ())
        inputs += (key for key in takes if key != "to" or effect.where != "instead")
    return tuple(dict.fromkeys(inputs))
