"""Checks every word in the special rules' data against what the engine really does."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from string import Formatter
from typing import get_args

from rules_kit.core.catalogue import readings_of, rules_of
from rules_kit.core.errors import quoted, unknown
from rules_kit.games.monsterpocalypse.actions.effects import EFFECTS as ACTION_EFFECTS
from rules_kit.games.monsterpocalypse.attack.ask import AttackType
from rules_kit.games.monsterpocalypse.attack.effects import EFFECTS as ATTACK_EFFECTS
from rules_kit.games.monsterpocalypse.attack.timing import STEPS
from rules_kit.games.monsterpocalypse.battlefield import RELATIONS
from rules_kit.games.monsterpocalypse.conditions import CONDITIONS
from rules_kit.games.monsterpocalypse.effects import EFFECTS as SIMPLE_EFFECTS
from rules_kit.games.monsterpocalypse.movement.effects import EFFECTS as ANY_TIME_EFFECTS
from rules_kit.games.monsterpocalypse.specials import Effect, Special, SpecialRuleError
from rules_kit.games.monsterpocalypse.triggers import ANY_CAUSE, POWERS_UP, EffectLimits

PASSIVE: Mapping[str, tuple[str, ...]] = {
    # Dice and DEF, read by attack/modifiers.py and attack/legality.py.
    "boost": ("amount",),
    "no-boost": (),
    "adds-no-boost": (),
    "may-roll-power-dice": (),
    "earns-nothing": (),
    "reroll-die": (),
    "extra-attack": ("of",),
    "attacks-alone": (),
    "range": ("of", "amount"),
    "cover": (),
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
    "stays-hyper": (),
    # Moving, read by movement/.
    "spd": ("amount",),
    "fly": (),
    "ignore-rough": (),
    "pass-through": (),
    "rough": ("spaces",),
    "douse": (),
    "kindle": (),
    "grapple": (),
    "hurdle": (),
    "speed-bump": (),
    # Other rules.
    "grant": ("named",),
    "cannot": ("named",),
    "repeat-actions": (),
    "discount": ("amount",),
    "any-number": (),
}
"""The effects that are always at work, each with the keys that it takes. The engine looks them up by name."""

_SHIELDS = ("immune", "lessen")
_SIGNED = ("boost", "def", "target-def", "spd", "power-dice")
_PRINTED_ONLY = ("grapple", "hurdle", "speed-bump", "repeat-actions", "any-number")
_UNCONDITIONAL = ("fly", *_PRINTED_ONLY)
_OUTSIDE_ATTACKS = ("extra-attack", "cover", "stays-hyper", "rough", "douse", "kindle", "discount", "spd")
"""Effects that are looked up with no attack in mind, so a limit to some attacks would switch them off."""
_NEEDS = {
    "grant": ("named",),
    "cannot": ("named",),
    "range": ("of",),
    "extra-attack": ("of",),
    "rough": ("spaces",),
}
_IN_ATTACKS = dict.fromkeys(event.split()[1] for step in STEPS.values() for event in step.events)
EVENTS = (*_IN_ATTACKS, "goes-hyper", POWERS_UP)
_ACTION_KEYS = ("target", "cost", "activation", "either_activation")
_AURA_KEYS = ("and_carrier", "faction", "having")
_ATTACKS = (*get_args(AttackType), "power")


def _misspelt(what: str, words: Iterable[str], allowed: Iterable[str]) -> Iterator[str]:
    return (unknown(what, word, allowed) for word in words if word and word not in allowed)


def _kinds_for(special: Special) -> Mapping[str, EffectLimits]:
    """The effects that this kind of rule may have."""
    if special.is_action:
        return ACTION_EFFECTS
    if not special.on:
        limits = {name: EffectLimits(keys=keys, needs=_NEEDS.get(name, ())) for name, keys in PASSIVE.items()}
        return limits | {"extra-attack": replace(limits["extra-attack"], words={"of": ("brawl", "blast")})}
    if POWERS_UP in special.on:
        return {"power-dice": replace(SIMPLE_EFFECTS["power-dice"], selects=("holder", "opponent"))}
    if set(special.on) & set(ANY_CAUSE) and "by-attack" not in special.when:
        return ANY_TIME_EFFECTS
    return {name: replace(kind, keys=(*kind.keys, "later")) for name, kind in ATTACK_EFFECTS.items()}


def _condition_faults(
    conditions: Iterable[str], known: Mapping[str, Special], *, harm: bool
) -> Iterator[str]:
    for written in conditions:
        name, _, named = written.partition(": ")
        yield from _misspelt("condition", [name], CONDITIONS)
        takes = CONDITIONS[name].takes if name in CONDITIONS else None
        if takes == "number" and not named.isdecimal():
            yield f"the condition {name} needs a number after a colon."
        elif takes != "number" and bool(takes) != bool(named):
            yield f"the condition {name} {'takes no' if named else 'needs a'} rule's name after a colon."
        elif takes == "rule":
            yield from _misspelt("special rule", [named], known)
        if name in CONDITIONS and CONDITIONS[name].reads_harm and not harm:
            yield f"the condition {name} is about damage, and there is none to look at here."


def _sees_harm(special: Special, effects: Iterable[Effect]) -> bool:
    if special.on:
        return set(special.on) <= {"destroys", "has-destroyed", "is-destroyed"}
    return all(effect.effect in _SHIELDS for effect in effects)


def _needs_a_subject(effect: Effect) -> bool:
    return effect.select == "subject" or effect.where == "instead" or effect.effect in ("place", "swap")


def _use_faults(special: Special, effect: Effect, kind: EffectLimits) -> Iterator[str]:
    """The ways of using a known effect that the engine would not honour."""
    keys = ("effect", "when", "rule", *kind.keys, *(("says",) if effect.later else ()))
    yield from _misspelt(f"key of {effect.effect}", effect.model_fields_set, keys)
    yield from _misspelt(f"select of {effect.effect}", [effect.select], kind.selects)
    if kind.events:
        yield from _misspelt(f"event for {effect.effect}", special.on or ["action"], kind.events)
    for key, words in (kind.words or {}).items():
        if key in effect.model_fields_set:
            yield from _misspelt(f"word for the key {key} in {effect.effect}", [getattr(effect, key)], words)
    for key in kind.needs:
        if key not in effect.model_fields_set:
            yield f"{effect.effect} needs the key {key}."
    if effect.effect in _OUTSIDE_ATTACKS and special.attacks:
        yield f"{effect.effect} cannot be limited to some attacks."
    if special.is_action and not special.target and _needs_a_subject(effect):
        yield f"{effect.effect} acts on a target here, and the Action has none."
    if not special.is_action and effect.normal:
        yield "only an Action can use up the normal advance."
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
    yield from _misspelt("relation", (*effect.among, *effect.like), RELATIONS)
    yield from _misspelt("special rule", [effect.named, effect.lacking], known)
    yield from _misspelt("rule", [effect.rule], rules_of("monsterpocalypse"))
    yield from _misspelt("reading", [effect.reading], readings_of("monsterpocalypse"))
    named = known.get(effect.named)
    if effect.effect == "cannot" and named and not named.effects("cloak"):
        yield "cannot bars only a rule that cloaks."
    if effect.effect == "grant" and named:
        if named.is_action or named.affects or named.effects("grant"):
            yield "grant gives no Action, and no rule that affects other models or grants one itself."
        if (special.when or effect.when) and any(one.effect in _UNCONDITIONAL for one in named.do):
            yield f"{named.name} cannot be granted on a condition."


def _key_faults(special: Special) -> Iterator[str]:
    """The keys that mean nothing on a rule of this kind."""
    given, idle = special.model_fields_set, []
    if special.is_action:
        idle += ["on", "affects", "attacks", "per", "optional"]
    else:
        idle += _ACTION_KEYS
    if not special.affects:
        idle += _AURA_KEYS
    if not special.affects and not special.target:
        idle.append("within")
    if not special.on and not special.effects("discount"):
        idle += ["per", "optional"]
    if POWERS_UP in special.on:
        idle += ["optional", "attacks"]
    if special.bears_on:
        idle += ["do", "on", "when"]
    yield from (f"the key {key} does nothing on a rule of this kind." for key in idle if key in given)
    if "unit" not in special.target and "grunt" not in special.target and special.effects("place"):
        yield "place moves only a unit, so the target must be one."


def _faults(special: Special, known: Mapping[str, Special]) -> Iterator[str]:
    yield from _misspelt("event", special.on, EVENTS)
    yield from _misspelt("attack", special.attacks, _ATTACKS)
    yield from _misspelt("relation", (*special.affects, *special.target), RELATIONS)
    yield from _misspelt("special rule", [special.having], known)
    yield from _misspelt("per", [special.per], ["attack", "turn", "model", *readings_of("monsterpocalypse")])
    yield from _misspelt("rule", [special.rule, *special.cites.values()], rules_of("monsterpocalypse"))
    yield from _condition_faults(special.when, known, harm=_sees_harm(special, special.do))
    for effect in special.do:
        yield from _effect_faults(special, effect, known)
    yield from _key_faults(special)


def check_specials(known: Mapping[str, Special]) -> None:
    """Refuse data that uses a word which the engine would silently pass over."""
    for special in known.values():
        for wording in (special, special.as_first_printed):
            for fault in _faults(wording, known):
                raise SpecialRuleError(f"special rule {quoted(special.name)}: {fault}")
