"""The effects that only an Action has. Each is made from the keys of the ask, and gives its own ruling."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import MissingInputError
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..caveats import refusal
from ..conditions import Case, Failure, Harm
from ..damage import assess
from ..foundations import foundations
from ..geometry import distance, fits, footprint
from ..movement.effects import EFFECTS as TRIGGER_EFFECTS
from ..movement.explain import speed
from ..movement.solve import Workings, move
from ..movement.spaces import HAZARD, Mover
from ..movement.walk import enter_play
from ..pieces import RECORD, Model
from ..resolution import Resolution
from ..specials import Effect, Special, action_name
from ..state import SUPPLY
from ..triggers import finish_damage
from .ask import INPUTS, ActionAsk

CARDS = "monpoc.assume.action-cards"


@dataclass(frozen=True)
class Use:
    """An Action under way."""

    run: Resolution
    actor: Model
    special: Special
    rule: str
    ask: ActionAsk
    opponent: str

    def chosen(self, key: str) -> Model:
        name = getattr(self.ask, key)
        if name is None:
            raise MissingInputError(f"ask, {key}: {self.special.name} needs {INPUTS[key]}.")
        return self.run.field[name]

    def failure(self, conditions: Iterable[str]) -> Failure | None:
        """The first condition that does not hold. The subject is the target, or else the actor."""
        field = self.run.field
        subject = field[self.ask.target or self.actor.name]
        return Case(field, self.special, field[self.actor.name], subject).failure(conditions)

    def refuse(self, faults: Iterable[tuple[object, str]]) -> Ruling | None:
        """The refusal, if any of these faults holds."""
        reasons = [Step(self.rule, text) for holds, text in faults if holds]
        return refusal(f"{self.special.name} does not work. {reasons[0].text}", reasons) if reasons else None

    def done(self, verdict: str, outline: tuple[str, ...] = (), **answer: object) -> Ruling:
        steps = tuple(self.run.steps)
        return Ruling(verdict, {"legal": True, **answer}, steps, workings=Workings(outline=outline))


def _advance(use: Use, effect: Effect) -> Ruling:
    """An extra advance beside the normal one, or as Tectonic Shift was first printed, the normal one."""
    run, extra, spaces = use.run, effect.effect == "extra-advance", effect.spaces
    model = use.chosen("target") if effect.select == "subject" else use.actor
    if effect.select == "subject":
        mine = model.side == run.side and model.at and run.field.passes(effect.among, use.actor, model)
        old = f"Before the errata it gave no extra advance, and this {model.kind} has had its own."
        faults = (
            (not mine, f"It moves one of your {listed(effect.among) or 'model'}s on the map."),
            (model.piece.advanced and not extra, old),
        )
        if refused := use.refuse(faults):
            return refused
    if effect.reading and run.field.readings[effect.reading] == "spd":
        spaces, bonuses = speed(run.field, model)
        run.tell(bonuses)
    if effect.select == "subject":
        run.say(use.rule, f"{model.name} may advance up to {counted(spaces, 'space')}.")
    else:
        name = action_name(use.special.name)
        run.say(use.rule, f"{name} is an extra advance of up to {counted(spaces, 'space')}.")
    if extra and model.piece.advanced:
        run.say("monpoc.faq.extra-advance", "It works even after its normal advance.")
    elif extra:
        run.say("monpoc.faq.extra-advance", "Its normal advance is still free.")
    mover = Mover(run.field, run.field[model.name], "advance", use.ask)
    return move(run, mover, spaces, use.ask.to, counts_as="extra_advance" if extra else "advanced")


def _set_alight(use: Use, effect: Effect) -> Ruling:
    run, tile = use.run, use.chosen("target")
    near = tile.at and distance(use.actor.spaces, tile.spaces) <= 1
    far = f"{use.actor.name} must be on or adjacent to {tile.name}."
    if refused := use.refuse(((not tile.is_tile, f"{tile.name} is not a debris tile."), (not near, far))):
        return refused
    newly_lit, name = tile.kind == "rubble", action_name(use.special.name)
    run.say(use.rule, f"{tile.name} {'flips to its hazard side' if newly_lit else 'is already alight'}.")
    run.flip(tile.name, "hazard", name)
    if use.actor.kind == "monster":
        run.say(CARDS, f"We take a monster's {name} to burn just as a Scorcher's does.")
    field, damage = run.field, {}
    for model in field.under(tile.spaces):
        if model.is_tile or model.is_objective:
            continue
        if model.kind == "monster" and not newly_lit:
            run.say("monpoc.assume.start-on-hazard", f"This hazard has already hurt {model.name}.")
            continue
        if model.kind == "monster":
            run.say("monpoc.faq.hazard-reflip", "It is a new hazard, even if it burned earlier this turn.")
        text = f"{model.name} collides with it and takes 1 damage."
        burn = assess(field, model, Harm(model.name, "hazard", HAZARD, text, tile.name, 1, "", False, tile))
        run.hurt(burn)
        if burn.points:
            damage[model.name] = burn.points
    finish_damage(run, TRIGGER_EFFECTS)
    verdict = f"{tile.name} burns, and hurts {listed(damage) or 'nobody'}."
    return use.done(verdict, tile.spaces, damage=damage, destroyed=list(run.destroyed))


def _arrival(use: Use, model: Model, room: Iterable[str], no_room: list[Step]) -> Ruling:
    """A model enters play on the chosen space, or the spaces that it may enter on are shown."""
    run, spaces, to = use.run, sorted(room, key=reading_order), use.ask.to
    workings = Workings(room=tuple(spaces), entering=model)
    if not spaces or (to and to not in spaces):
        verdict = f"{model.name} cannot be put on {to}." if to else f"There is no room for {model.name}."
        return replace(refusal(verdict, no_room, spaces=spaces), workings=workings)
    if to is None:
        ruling = use.done(f"{model.name} can enter play in {counted(len(spaces), 'place')}.", spaces=spaces)
        needs = Decision(run.side or use.actor.name, f"Where does {model.name} go?", "ask.to", tuple(spaces))
        return replace(ruling, needs=needs, workings=workings)
    base, name = footprint(to, model.size), action_name(use.special.name)
    for tile in run.field.under(base):
        if tile.is_tile and model.kind == "building":
            run.remove(tile.name, name)
    enter_play(run, model, to, name)
    finish_damage(run, TRIGGER_EFFECTS)
    fate = "" if run.field[model.name].at else ", and is destroyed there"
    ruling = use.done(f"{model.name} enters play on {to}{fate}.", spaces=spaces)
    return replace(ruling, workings=replace(workings, outline=base))


def _in_reserves(use: Use, unit: Model) -> tuple[bool, str]:
    waiting = unit.kind == "unit" and unit.side == use.run.side and not unit.at
    return not waiting, f"{unit.name} is not a unit in your reserves."


def _bring_in_unit(use: Use, effect: Effect) -> Ruling:
    field, unit, carrier = use.run.field, use.chosen("bring"), use.actor
    stranger = f"{unit.name} is not marked as being of {carrier.name}'s Faction."
    faults = (
        _in_reserves(use, unit),
        (effect.named and effect.named not in unit.printed(), f"{unit.name} does not have {effect.named}."),
        (not field.passes(effect.among, carrier, unit), stranger),
    )
    if refused := use.refuse(faults):
        return refused
    mover = Mover(field, unit, "place")
    ring = {near for space in carrier.spaces for near in field.grid.neighbours(space)}
    reason = f"has {effect.named}, so it " if effect.named else ""
    use.run.say(use.rule, f"{unit.name} {reason}may be placed adjacent to {carrier.name}.")
    if not field.errata and not carrier.shares_faction(unit):
        use.run.say(use.rule, "Before the errata, its Faction did not matter.")
    why = mover.spot(use.ask.to).barred if use.ask.to and use.ask.to in ring else []
    why = why or [Step(use.rule, f"It needs a free space adjacent to {carrier.name}.")]
    return _arrival(use, unit, (space for space in ring if not mover.spot(space).barred), why)


def _bring_in_building(use: Use, effect: Effect) -> Ruling:
    building, field, side = use.chosen("bring"), use.run.field, use.run.side
    faults = (
        (building.kind != "building", f"{building.name} is not a building."),
        (building.at, f"{building.name} is already in play."),
        (
            (building.piece.side or side).casefold() != side,
            f"You did not bring {building.name} to this game.",
        ),
    )
    if refused := use.refuse(faults):
        return refused

    def has_room(at: str) -> bool:
        others = (one for one in field.under(footprint(at, 2)) if not one.is_objective)
        return fits(field.grid, at, 2) and all(one.is_tile and one.at == at for one in others)

    use.run.say(use.rule, f"You brought {building.name}. It may have been destroyed, or never set up.")
    if lots := foundations(field.grid):
        use.run.say(CARDS, "Your card says where it may go. We take any unoccupied foundation to do.")
        taken = [Step("monpoc.base.foundations", "A building needs a whole foundation with no model on it.")]
        return _arrival(use, building, filter(has_room, lots), taken)
    use.run.say(CARDS, "Your card says where it may go. This book checks only that there is room.")
    why = [Step(CARDS, "A building needs four free spaces, or a whole debris tile with nothing on it.")]
    return _arrival(use, building, filter(has_room, field.grid.spaces), why)


def _promote(use: Use, effect: Effect) -> Ruling:
    run, grunt, elite = use.run, use.chosen("target"), use.chosen("bring")
    mine = grunt.kind == "unit" and grunt.side == run.side and grunt.at and not grunt.piece.elite
    faults = (
        (not mine, f"{grunt.name} is not one of your grunts on the map."),
        _in_reserves(use, elite),
        (not elite.piece.elite, f"{elite.name} is not an elite."),
        (grunt.unit_type != elite.unit_type, f"{elite.name} is not of the same type as {grunt.name}."),
    )
    if refused := use.refuse(faults):
        return refused
    done, name = grunt.record, action_name(use.special.name)
    run.say(use.rule, f"{elite.name} takes the place of {grunt.name}, on {grunt.at}.")
    run.remove(grunt.name, name)
    run.mark(grunt.name, name, **dict.fromkeys(RECORD, False))
    run.enter(elite.name, grunt.spaces[0], name)
    run.say(
        "monpoc.errata.replacing-models", f"It counts as having done whatever {grunt.name} did this turn."
    )
    run.mark(elite.name, name, **done)
    free = {"advance": not done["advanced"], "act": not done["acted"], "attack": not done["attacked"]}
    rights = []
    if may := [verb for verb in free if free[verb]]:
        rights.append(f"may still {listed(may)}")
    if may_not := [verb for verb in free if not free[verb]]:
        rights.append(f"may not {listed(may_not, 'or')}")
    answer = {f"may_{verb}": allowed for verb, allowed in free.items()}
    return use.done(f"{elite.name} comes in. It {', but '.join(rights)}.", grunt.spaces, **answer)


def _move_their_die(use: Use, effect: Effect) -> Ruling:
    run, place, units = use.run, use.ask.die_to, use.ask.enemy_unit_pool
    if place is None or units is None:
        raise MissingInputError(f"ask: {use.special.name} needs die_to and enemy_unit_pool.")
    name = place.replace("-", " ").title()
    after = units + {"unit-pool": 1, "monster-pool": -1}.get(place, 0)
    faults = (
        (after == units, f"An Action Die can never be in the {name}, only in the Unit Pool or Monster Pool."),
        (not 0 <= after <= SUPPLY, f"All their Action Dice are in the {name} already."),
    )
    if refused := use.refuse(faults):
        return refused
    theirs = run.pools_of(use.opponent)
    theirs.hold("unit", units)
    crossing = theirs.spend("monster" if place == "unit-pool" else "unit", 1, action_name(use.special.name))
    run.say(use.rule, f"One of their Action Dice crosses to their {name}.", *crossing)
    run.say("monpoc.base.pools", f"They still have all {SUPPLY}.")
    run.say(CARDS, "Check on your card that it may go this way.")
    verdict = f"They now have {after} in their Unit Pool and {SUPPLY - after} in their Monster Pool."
    return use.done(verdict, enemy_unit_pool=after)


@dataclass(frozen=True)
class ActionEffect:
    """The function behind an effect's name, the ask keys that it takes, and the keys that data may give."""

    apply: Callable[[Use, Effect], Ruling]
    inputs: tuple[str, ...]
    keys: tuple[str, ...] = ()


_ADVANCE = ActionEffect(_advance, ("to",), ("select", "among", "spaces", "reading"))
EFFECTS: Mapping[str, ActionEffect] = {
    "extra-advance": _ADVANCE,
    "normal-advance": _ADVANCE,
    "set-alight": ActionEffect(_set_alight, ("target",)),
    "bring-in-unit": ActionEffect(_bring_in_unit, ("bring", "to"), ("named", "among")),
    "bring-in-building": ActionEffect(_bring_in_building, ("bring", "to")),
    "promote": ActionEffect(_promote, ("target", "bring")),
    "move-their-die": ActionEffect(_move_their_die, ("die_to", "enemy_unit_pool")),
}


def inputs_of(special: Special) -> tuple[str, ...]:
    """The keys of the ask that an Action's effects take. Its subject is the ask's target."""
    inputs: list[str] = []
    for effect in special.do:
        if effect.select == "subject":
            inputs.append("target")
        if effect.effect in EFFECTS:
            inputs += EFFECTS[effect.effect].inputs
    return tuple(dict.fromkeys(inputs))
