"""What each Action does, once the model is allowed to use it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import MissingInputError
from rules_kit.core.input.schema import Name, PieceName, SpaceName
from rules_kit.core.pictures import Mark, Overlay, Trail
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import Battlefield
from ..geometry import distance, fits, footprint
from ..movement.explain import enter_play, wound
from ..movement.solve import move, speed
from ..movement.spaces import Mover, Terms
from ..outcome import POOL, Outcome, marked, noting, pool_meters, record, refusal, renewed
from ..pieces import Model
from ..specials import Special

Pool = Annotated[int, Field(ge=0, le=POOL)]
Activation = Literal["unit", "monster"]
Phase = Literal["spawn", "power", "advancement", "attack", "push"]
CARDS = "monpoc.assume.action-cards"


class Act(Terms):
    """One use of an Action. A condition that is left out is taken to be met."""

    piece: PieceName = Field(title="Who acts")
    action: Name = Field(title="Action")
    side: Name | None = Field(default=None, title="Whose turn")
    activation: Activation | None = Field(default=None, title="Activation")
    phase: Phase | None = Field(default=None, title="Phase")
    pool: Pool | None = Field(default=None, title="Action Dice in the active pool")
    used: Annotated[int, Field(ge=0, le=2)] = Field(default=0, title="Times already used this activation")
    target: PieceName | None = Field(default=None, title="Used on")
    bring: PieceName | None = Field(default=None, title="Bring into play")
    to: SpaceName | None = Field(default=None, title="To")
    die_to: Literal["unit-pool", "monster-pool", "dice-well", "power-pool"] | None = Field(
        default=None, title="Move their die to the"
    )
    enemy_unit_pool: Pool | None = Field(default=None, title="Action Dice in their Unit Pool")


INPUTS = {
    "target": "a target",
    "bring": "a model from reserves",
    "to": "a space",
    "die_to": "a place for a die",
    "enemy_unit_pool": "the other player's dice",
}
"""The keys that only some Actions take."""


@dataclass(frozen=True)
class Use:
    """An Action under way."""

    field: Battlefield
    actor: Model
    special: Special
    rule: str
    side: str
    ask: Act

    def chosen(self, key: str) -> Model:
        name = getattr(self.ask, key)
        if name is None:
            raise MissingInputError(f"ask, {key}: {self.special.name} needs {INPUTS[key]}.")
        return self.field[name]

    def refuse(self, faults: Iterable[tuple[object, str]]) -> Outcome | None:
        """The refusal, if any of these faults holds."""
        reasons = [Step(self.rule, text) for holds, text in faults if holds]
        return refusal(f"{self.special.name} does not work. {reasons[0].text}", reasons) if reasons else None


def _extra_advance(use: Use, model: Model, spaces: int, opening: list[Step]) -> Outcome:
    """An advance beside the normal one. Tectonic Shift as first printed was the normal one."""
    extra = use.ask.errata or use.special.effect != "tectonic-shift"
    if extra:
        text = (
            "It works even after its normal advance."
            if model.advanced
            else "Its normal advance is still free."
        )
        opening.append(Step("monpoc.faq.extra-advance", text))
    deed = move(Mover(use.field, model, "advance", use.ask), spaces, opening, use.ask.to)
    return noting(deed, model, "extra_advance" if extra else "advanced")


def _sprint(use: Use) -> Outcome:
    spaces, steps = 3, list[Step]()
    if use.field.readings["monpoc-sprint"] == "spd":
        spaces, steps = speed(use.field, use.actor, errata=use.ask.errata)
    text = f"Sprint is an extra advance of up to {counted(spaces, 'space')}."
    return _extra_advance(use, use.actor, spaces, [*steps, Step(use.rule, text)])


def _tectonic_shift(use: Use) -> Outcome:
    monster = use.chosen("target")
    mine = monster.kind == "monster" and monster.side == use.side and monster.at
    old = "Before the errata it gave no extra advance, and this monster has had its own."
    faults = (
        (not mine, "It moves one of your monsters on the map."),
        (monster.advanced and not use.ask.errata, old),
    )
    opening = [Step(use.rule, f"{monster.name} may advance up to {counted(use.special.spaces, 'space')}.")]
    return use.refuse(faults) or _extra_advance(use, monster, use.special.spaces, opening)


def _ignite(use: Use) -> Outcome:
    tile, field = use.chosen("target"), use.field
    near = tile.at and distance(use.actor.spaces, tile.spaces) <= 1
    far = f"{use.actor.name} must be on or adjacent to {tile.name}."
    if refused := use.refuse(((not tile.is_tile, f"{tile.name} is not a debris tile."), (not near, far))):
        return refused
    lit = tile.kind == "rubble"
    steps = [
        Step(use.rule, f"{tile.name} flips to its hazard side." if lit else f"{tile.name} is already alight.")
    ]
    if use.actor.kind == "monster":
        steps.append(Step(CARDS, "We take a monster's Ignite to burn just as a Scorcher's does."))
    damage = {}
    for model in field.under(tile.spaces):
        if model.is_tile or model.is_objective:
            continue
        if model.kind == "monster" and not lit:
            steps.append(Step("monpoc.assume.start-on-hazard", f"This hazard has already hurt {model.name}."))
            continue
        if model.kind == "monster":
            steps.append(
                Step("monpoc.faq.hazard-reflip", "It is a new hazard, even if it burned earlier this turn.")
            )
        steps.append(
            Step("monpoc.errata.hazard-damage", f"{model.name} collides with it and takes 1 damage.")
        )
        if field.has(model, "Flight"):
            steps.append(Step("monpoc.base.flight", "Flight is no help in a collision."))
        hurt, harm = wound(model, 1)
        field, damage[model.name] = field.put(hurt), 1
        steps += harm
    field = field.put(replace(tile, kind="hazard"))
    answer = {"legal": True, "damage": damage, "destroyed": [name for name in damage if not field[name].at]}
    verdict = f"{tile.name} burns, and hurts {listed(damage) or 'nobody'}."
    return Outcome(verdict, answer, steps, Overlay(trails=(Trail(tile.spaces, "bad", outline=True),)), field)


def _arrival(use: Use, model: Model, room: Iterable[str], steps: list[Step], no_room: list[Step]) -> Outcome:
    """A model enters play on the chosen space, or the spaces that it may enter on are shown."""
    spaces, to = sorted(room, key=reading_order), use.ask.to
    marks = {space: Mark("", "good", f"{model.name} may go here") for space in spaces}
    overlay = Overlay(marks, legend={"good": f"{model.name} may go here"})
    answer = {"legal": to in spaces if to else bool(spaces), "spaces": spaces}
    if not answer["legal"]:
        verdict = f"{model.name} cannot be put on {to}." if to else f"There is no room for {model.name}."
        return Outcome(verdict, answer, no_room, overlay)
    if to is None:
        return Outcome(
            f"{model.name} can enter play in {counted(len(spaces), 'place')}.", answer, steps, overlay
        )
    field = use.field
    for tile in field.under(footprint(to, 2)) if model.kind == "building" else ():
        field = field.put(tile.moved(None)) if tile.is_tile else field
    after, story = enter_play(field, model, to)
    overlay = replace(overlay, trails=(Trail(footprint(to, model.size), outline=True),))
    fate = "" if after[model.name].at else ", and is destroyed there"
    return Outcome(f"{model.name} enters play on {to}{fate}.", answer, steps + story, overlay, after)


def _in_reserves(use: Use, unit: Model) -> tuple[bool, str]:
    waiting = unit.kind == "unit" and unit.side == use.side and not unit.at
    return not waiting, f"{unit.name} is not a unit in your reserves."


def _transport(use: Use) -> Outcome:
    unit, carrier = use.chosen("bring"), use.actor
    foreign = not carrier.shares_faction(unit)
    faults = (
        _in_reserves(use, unit),
        ("Cargo" not in unit.printed(), f"{unit.name} does not have Cargo."),
        (foreign and use.ask.errata, f"{unit.name} is not marked as being of {carrier.name}'s Faction."),
    )
    if refused := use.refuse(faults):
        return refused
    mover = Mover(use.field, unit, "place")
    ring = {near for space in carrier.spaces for near in use.field.grid.neighbours(space)}
    steps = [Step(use.rule, f"{unit.name} has Cargo, so it may be placed adjacent to {carrier.name}.")]
    if foreign:
        steps.append(Step(use.rule, "Before the errata, its Faction did not matter."))
    why = mover.spot(use.ask.to).barred if use.ask.to in ring and use.ask.to else []
    why = why or [Step(use.rule, f"It needs a free space adjacent to {carrier.name}.")]
    return _arrival(use, unit, (space for space in ring if not mover.spot(space).barred), steps, why)


def _retrofit(use: Use) -> Outcome:
    building, field = use.chosen("bring"), use.field
    theirs = (building.piece.side or use.side).casefold() != use.side
    faults = (
        (building.kind != "building", f"{building.name} is not a building."),
        (building.at, f"{building.name} is already in play."),
        (theirs, f"You did not bring {building.name} to this game."),
    )
    if refused := use.refuse(faults):
        return refused

    def has_room(at: str) -> bool:
        others = (one for one in field.under(footprint(at, 2)) if not one.is_objective)
        return fits(field.grid, at, 2) and all(one.is_tile and one.at == at for one in others)

    steps = [
        Step(use.rule, f"You brought {building.name}. It may have been destroyed, or never set up."),
        Step(CARDS, "Your card says where it may go. This book checks only that there is room."),
    ]
    why = [Step(CARDS, "A building needs four free spaces, or a whole debris tile with nothing on it.")]
    return _arrival(use, building, filter(has_room, field.grid.spaces), steps, why)


def _empower(use: Use) -> Outcome:
    grunt, elite = use.chosen("target"), use.chosen("bring")
    mine = grunt.kind == "unit" and grunt.side == use.side and grunt.at and not grunt.piece.elite
    faults = (
        (not mine, f"{grunt.name} is not one of your grunts on the map."),
        _in_reserves(use, elite),
        (not elite.piece.elite, f"{elite.name} is not an elite."),
        (grunt.unit_type != elite.unit_type, f"{elite.name} is not of the same type as {grunt.name}."),
    )
    if refused := use.refuse(faults):
        return refused
    done = record(grunt) | ({"acted": True} if grunt.name == use.actor.name else {})
    free = {"advance": not done["advanced"], "act": not done["acted"], "attack": not done["attacked"]}
    may, may_not = ([verb for verb in free if free[verb] is wanted] for wanted in (True, False))
    rights = [f"may still {listed(may)}"] * bool(may) + [f"may not {listed(may_not, 'or')}"] * bool(may_not)
    steps = [
        Step(use.rule, f"{elite.name} takes the place of {grunt.name}, on {grunt.at}."),
        Step(
            "monpoc.errata.replacing-models", f"It counts as having done whatever {grunt.name} did this turn."
        ),
    ]
    after = use.field.put(renewed(grunt).moved(None)).put(marked(elite, **done).moved(grunt.at))
    answer = {"legal": True, **{f"may_{verb}": allowed for verb, allowed in free.items()}}
    overlay = Overlay(trails=(Trail(grunt.spaces, outline=True),))
    return Outcome(f"{elite.name} comes in. It {', but '.join(rights)}.", answer, steps, overlay, after)


def _propaganda(use: Use) -> Outcome:
    place, units = use.ask.die_to, use.ask.enemy_unit_pool
    if place is None or units is None:
        raise MissingInputError("ask: Action: Propaganda needs die_to and enemy_unit_pool.")
    name = place.replace("-", " ").title()
    after = units + {"unit-pool": 1, "monster-pool": -1}.get(place, 0)
    faults = (
        (after == units, f"An Action Die can never be in the {name}, only in the Unit Pool or Monster Pool."),
        (not 0 <= after <= POOL, f"All their Action Dice are in the {name} already."),
    )
    if refused := use.refuse(faults):
        return replace(refused, overlay=Overlay(meters=pool_meters(units, "Their ")))
    steps = [
        Step(use.rule, f"One of their Action Dice crosses to their {name}."),
        Step("monpoc.base.pools", f"They still have all {POOL}."),
        Step(CARDS, "Check on your card that it may go this way."),
    ]
    verdict = f"They now have {after} in their Unit Pool and {POOL - after} in their Monster Pool."
    overlay = Overlay(meters=pool_meters(after, "Their "))
    return Outcome(verdict, {"legal": True, "enemy_unit_pool": after}, steps, overlay, use.field)


def unpublished(use: Use) -> Outcome:
    """An Action whose effect no source gives."""
    steps = [Step(CARDS, "What it does is not applied here, so follow its card.")]
    return Outcome(f"{use.actor.name} may use {use.special.name}.", {"legal": True}, steps, after=use.field)


EFFECTS: Mapping[str, tuple[Callable[[Use], Outcome], tuple[str, ...]]] = {
    "sprint": (_sprint, ("to",)),
    "tectonic-shift": (_tectonic_shift, ("target", "to")),
    "ignite": (_ignite, ("target",)),
    "transport": (_transport, ("bring", "to")),
    "retrofit": (_retrofit, ("bring", "to")),
    "empower": (_empower, ("target", "bring")),
    "propaganda": (_propaganda, ("die_to", "enemy_unit_pool")),
}
"""Each effect, with the inputs that it takes."""
