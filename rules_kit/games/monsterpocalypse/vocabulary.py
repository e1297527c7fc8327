"""Checks every word in the special rules' data against what the engine really does."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from string import Formatter
from typing import get_args

from rules_kit.core.catalogue import readings_of, rules_of
from rules_kit.core.errors import quoted, unknown

from .actions.effects import EFFECTS as ACTION_EFFECTS
from .attack.ask import AttackType
from .attack.effects import EFFECTS as ATTACK_EFFECTS
from .attack.timing import STEPS
from .battlefield import RELATIONS
from .conditions import CONDITIONS
from .movement.effects import EFFECTS as ANY_TIME_EFFECTS
from .specials import Effect, Special, SpecialRuleError
from .triggers import ANY_CAUSE, EffectLimits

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

_SHIELDS = ("immune", "lessen")
_SIGNED = ("boost", "def", "target-def", "spd", "power-dice")
_PRINTED_ONLY = ("grapple", "hurdle", "speed-bump", "repeat-actions")
_UNCONDITIONAL = ("grant", "fly", *_PRINTED_ONLY)
EVENTS = (*dict.fromkeys(event.split()[1] for step in STEPS.values() for event in step.events), "goes-hyper")
_ATTACKS = (*get_args(AttackType), "power")


def _misspelt(what: str, words: Iterable[str], allowed: Iterable[str]) -> Iterator[str]:
    return (unknown(what, word, allowed) for word in words if word and word not in allowed)


def _kinds_for(special: Special) -> Mapping[str, EffectLimits]:
    """The effects that this kind of rule may have."""
    if special.is_action:
        any_time = {name: kind for name, kind in ANY_TIME_EFFECTS.items() if not kind.events}
        own = {
            name: EffectLimits(keys=kind.keys, selects=("holder", "subject"))
            for name, kind in ACTION_EFFECTS.items()
        }
        return {**any_time, **own}
    if not special.on:
        return {name: EffectLimits(keys=keys) for name, keys in PASSIVE.items()}
    if set(special.on) & set(ANY_CAUSE) and "by-attack" not in special.when:
        return ANY_TIME_EFFECTS
    return {name: replace(kind, keys=(*kind.keys, "later")) for name, kind in ATTACK_EFFECTS.items()}


def _condition_faults(
    conditions: Iterable[str], known: Mapping[str, Special], *, harm: bool
) -> Iterator[str]:
    for written in conditions:
        name, _, named = written.partition(": ")
        yield from _misspelt("condition", [name], CONDITIONS)
        yield from _misspelt("special rule", [named], known)
        if name in CONDITIONS and CONDITIONS[name].takes_name != bool(named):
            yield f"the condition {name} {'takes no' if named else 'needs a'} rule's name after a colon."
        if name in CONDITIONS and CONDITIONS[name].reads_harm and not harm:
            yield f"the condition {name} is about damage, and there is none to look at here."


def _sees_harm(special: Special, effects: Iterable[Effect]) -> bool:
    if special.on:
        return set(special.on) <= {"destroys", "is-destroyed"}
    return all(effect.effect in _SHIELDS for effect in effects)


def _use_faults(special: Special, effect: Effect, kind: EffectLimits) -> Iterator[str]:
    """The ways of using a known effect that the engine would not honour."""
    keys = ("effect", "when", "rule", *kind.keys, *(("says",) if effect.later else ()))
    yield from _misspelt(f"key of {effect.effect}", effect.model_fields_set, keys)
    yield from _misspelt(f"select of {effect.effect}", [effect.select], kind.selects)
    if kind.events:
        yield from _misspelt(f"event for {effect.effect}", special.on, kind.events)
    if effect.effect in _UNCONDITIONAL and (special.when or effect.when):
        yield f"{effect.effect} takes no condition."
    if effect.effect in _PRINTED_ONLY and special.affects:
        yield f"{effect.effect} works only on the card that prints it."
    if effect.amount < 1 and effect.effect not in _SIGNED:
        yield f"the amount of {effect.effect} must be 1 or more."
    blanks = (name for _, name, _, _ in Formatter().parse(effect.says) if name is not None)
    allowed = ("rule", "victim", "cause", "amount") if effect.effect in _SHIELDS else ("attacker",)
    yield from _misspelt(
        "blank in says", blanks, allowed if effect.later or effect.effect in _SHIELDS else ()
    )


def _effect_faults(special: Special, effect: Effect, known: Mapping[str, Special]) -> Iterator[str]:
    kinds = _kinds_for(special)
    if effect.effect in kinds:
        yield from _use_faults(special, effect, kinds[effect.effect])
    else:
        yield unknown("effect, for a rule of this kind,", effect.effect, kinds)
    yield from _condition_faults(effect.when, known, harm=_sees_harm(special, [effect]))
    yield from _misspelt("relation", effect.among, RELATIONS)
    yield from _misspelt("special rule", [effect.named], known)
    yield from _misspelt("rule", [effect.rule], rules_of("monsterpocalypse"))
    yield from _misspelt("reading", [effect.reading], readings_of("monsterpocalypse"))
    if effect.effect in ("grant", "cannot") and not effect.named:
        yield f"{effect.effect} needs the rule that is named."
    elif effect.effect == "cannot" and effect.named in known and not known[effect.named].effects("cloak"):
        yield "cannot bars only a rule that cloaks."


def _faults(special: Special, known: Mapping[str, Special]) -> Iterator[str]:
    yield from _misspelt("event", special.on, EVENTS)
    yield from _misspelt("attack", special.attacks, _ATTACKS)
    yield from _misspelt("relation", special.affects, RELATIONS)
    yield from _misspelt("special rule", [special.having], known)
    yield from _misspelt("per", [special.per], ["attack", "turn", "model", *readings_of("monsterpocalypse")])
    yield from _misspelt("rule", [special.rule, *special.cites.values()], rules_of("monsterpocalypse"))
    yield from _condition_faults(special.when, known, harm=_sees_harm(special, special.do))
    for effect in special.do:
        yield from _effect_faults(special, effect, known)


def check_specials(known: Mapping[str, Special]) -> None:
    """Refuse data that uses a word which the engine would silently pass over."""
    for special in known.values():
        for wording in (special, special.as_first_printed):
            for fault in _faults(wording, known):
                raise SpecialRuleError(f"special rule {quoted(special.name)}: {fault}")
