"""Checks every word in the special rules' data against what the engine really does."""

from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from rules_kit.core.catalogue import readings_of, rules_of
from rules_kit.core.errors import quoted, unknown

from .actions.effects import EFFECTS as ACTION_EFFECTS
from .attack.ask import AttackType
from .attack.effects import EFFECTS as ATTACK_EFFECTS
from .attack.timing import STEPS
from .battlefield import RELATIONS
from .cards import known_cards
from .conditions import CONDITIONS
from .movement.effects import EFFECTS as ANY_TIME_EFFECTS
from .specials import Effect, Special, SpecialRuleError
from .triggers import ANY_CAUSE

PASSIVE: Mapping[str, tuple[str, ...]] = {
    # Dice and DEF, read by attack/modifiers.py and attack/legality.py.
    "boost": ("amount",),
    "no-boost": (),
    "combo": (),
    "may-roll-power-dice": (),
    "cloak": ("spaces",),
    "def": ("amount",),
    "target-def": ("amount",),
    "ignore-cover": (),
    # Damage and debris, read by damage.py and attack/collisions.py.
    "immune": ("says",),
    "lessen": ("amount", "says"),
    "super-damage": (),
    "collision-damage": ("amount",),
    "leaves-rubble": (),
    "no-debris": (),
    # Moving, read by movement/.
    "spd": ("amount",),
    "fly": (),
    "ignore-rough": (),
    "pass-through": (),
    "douse": (),
    "grapple": (),
    "hurdle": (),
    "speed-bump": (),
    # Other rules.
    "grant": ("named",),
    "cannot": ("named",),
    "repeat-actions": (),
}
"""The effects that are always at work, each with the keys that it takes. The engine looks them up by name."""

EVENTS = (*dict.fromkeys(event.split()[1] for step in STEPS.values() for event in step.events), "goes-hyper")
_ATTACKS = (*get_args(AttackType), "power")


def _misspelt(what: str, words: Iterable[str], allowed: Iterable[str]) -> Iterator[str]:
    return (unknown(what, word, allowed) for word in words if word and word not in allowed)


def _effects_for(special: Special) -> Mapping[str, tuple[str, ...]]:
    """The effects that this kind of rule may have, each with its keys."""
    if special.is_action:
        any_time = {name: kind.keys for name, kind in ANY_TIME_EFFECTS.items()}
        return any_time | {name: kind.keys for name, kind in ACTION_EFFECTS.items()}
    if not special.on:
        return PASSIVE
    needs_no_attack = set(special.on) & set(ANY_CAUSE) and "by-attack" not in special.when
    if needs_no_attack:
        return {name: kind.keys for name, kind in ANY_TIME_EFFECTS.items()}
    return {name: (*kind.keys, "later", "says") for name, kind in ATTACK_EFFECTS.items()}


def _condition_faults(conditions: Iterable[str], known: Mapping[str, Special]) -> Iterator[str]:
    for written in conditions:
        name, _, named = written.partition(": ")
        yield from _misspelt("condition", [name], CONDITIONS)
        yield from _misspelt("special rule", [named], known)


def _effect_faults(special: Special, effect: Effect, known: Mapping[str, Special]) -> Iterator[str]:
    allowed = _effects_for(special)
    yield from _misspelt("effect, for a rule of this kind,", [effect.effect], allowed)
    keys = ("effect", "when", "rule", *allowed.get(effect.effect, ()))
    yield from _misspelt(f"key of {effect.effect}", effect.model_fields_set, keys)
    yield from _condition_faults(effect.when, known)
    yield from _misspelt("relation", effect.among, RELATIONS)
    yield from _misspelt("special rule", [effect.named], known)
    yield from _misspelt("rule", [effect.rule], rules_of("monsterpocalypse"))
    yield from _misspelt("reading", [effect.reading], readings_of("monsterpocalypse"))


def _faults(special: Special, known: Mapping[str, Special]) -> Iterator[str]:
    yield from _misspelt("event", special.on, EVENTS)
    yield from _misspelt("attack", special.attacks, _ATTACKS)
    yield from _misspelt("relation", special.affects, RELATIONS)
    yield from _misspelt("special rule", [special.having], known)
    yield from _misspelt("per", [special.per], ["attack", "turn", "model", *readings_of("monsterpocalypse")])
    yield from _misspelt("rule", [special.rule, *special.cites.values()], rules_of("monsterpocalypse"))
    yield from _misspelt("model", special.cites, known_cards())
    yield from _condition_faults(special.when, known)
    for effect in special.do:
        yield from _effect_faults(special, effect, known)


def check_specials(known: Mapping[str, Special]) -> None:
    """Refuse data that uses a word which the engine would silently pass over."""
    for special in known.values():
        for wording in (special, special.as_first_printed):
            for fault in _faults(wording, known):
                raise SpecialRuleError(f"special rule {quoted(special.name)}: {fault}")
