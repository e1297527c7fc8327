"""Puts a resolved attack into words, and names what plays no part in it."""

from collections.abc import Iterator, Sequence

from rules_kit.core.dice import percent
from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..caveats import NOT_APPLIED, caveats
from ..damage import immunity
from ..pieces import Model, Piece
from ..pools import dice_text
from ..specials import MADE_UP, Special, specials
from ..triggers import AFTER_ATTACKING
from ..unapplied import Parts, rule_doubts
from .declared import DeclaredAttack
from .hits import best_sweep
from .odds import Roll, reroll_steps
from .state import AttackRun

_ATTACKERS_EVENTS = ("hits", "destroys", "has-destroyed", *AFTER_ATTACKING)
_ATTACKERS_EFFECTS = (
    "ignore-cover", "target-def", "reroll-die", "super-damage", "no-debris", "may-roll-power-dice",
)  # fmt: skip
"""The engine looks for these, and for rules with those events, on the leader alone."""


def left_out(
    position: Position[Piece], attack: DeclaredAttack, parts: Parts, said: Sequence[Step]
) -> Iterator[Step]:
    """Name everything that plays no part in a ruling, and the doubts about what it has `said`."""
    ask = attack.ask
    spare = [
        ("target", ask.target and not ask.has_target),
        ("landing place", ask.to and not ask.has_landing),
        ("direction", ask.direction and ask.type != "rampage"),
    ]
    if unused := [word for word, given in spare if given]:
        yield Step(NOT_APPLIED, f"A {ask.noun} has no {listed(unused, 'or')}, so we leave that out.")
    if not ask.errata:
        yield Step("monpoc.assume.before-errata", "This uses the old wording of each rule, where we know it.")
    rules = (rule for model in attack.field.in_play for rule in model.printed(ask.stat))
    for rule in dict.fromkeys(rule for rule in rules if rule.endswith(MADE_UP) and rule in specials()):
        yield Step(specials()[rule].rule, f"{rule} is our own, for practice. It is on no real card.")
    yield from rule_doubts(said)
    yield from caveats(position, parts=parts)


def sweep_chances(attack: DeclaredAttack, roll: Roll, could_pay: bool) -> Iterator[Step]:
    """The chance against each model that a stomp or rampage could hit.

    With `could_pay`, each also has its chance with a reroll that the player has not chosen.
    """
    rule = f"monpoc.base.{attack.ask.type}"
    yield Step(
        rule, f"A {attack.ask.noun} has no target. Its one roll is held against each DEF that it meets."
    )
    try:
        best = best_sweep(attack)
    except MissingInputError:
        yield Step(NOT_APPLIED, "A DEF or SPD is not given, so we leave out the chances.")
        return
    for name in best.unaffected:
        yield from immunity(attack.field, attack.field[name], attack.facts)
    paid = roll.with_rerolls(one_die=roll.rerolls.one_die, after_a_miss=True)
    for model in (attack.field[name] for name in best.hit):
        text = f"{percent(roll.odds.at_least(model.defense))} to roll that many"
        if could_pay:
            text += f", or {percent(paid.odds.at_least(model.defense))} if you will pay for that reroll"
        yield Step(rule, f"{model.name} has DEF {model.defense}: {text}.")
    if best.hit:
        yield from reroll_steps(roll)


def swept_up(attack: DeclaredAttack) -> Parts:
    """The models that a stomp or rampage could hit, before it is rolled."""
    try:
        return [] if attack.target else [("met", attack.field[name]) for name in best_sweep(attack).hit]
    except MissingInputError:
        return []


def leader_only(attack: DeclaredAttack) -> Iterator[Step]:
    """Name the rules that a unit brings to a combined attack in vain, because it does not lead."""
    leader, *followers = attack.attackers

    def attackers_rules(model: Model) -> list[str]:
        rules = attack.field.rules_on(model, attack.ask.type, attacking=True)
        return [special.name for special, _ in rules if _is_for_the_attacker(special)]

    for model in followers:
        if idle := [name for name in attackers_rules(model) if name not in attackers_rules(leader)]:
            text = f"Only {leader.name} counts as the attacker, so leave out {model.name}’s {listed(idle)}."
            yield Step("monpoc.base.combined", text)


def _is_for_the_attacker(special: Special) -> bool:
    triggered = any(event in _ATTACKERS_EVENTS for event in special.on)
    return triggered or any(effect.effect in _ATTACKERS_EFFECTS for effect in special.do)


def if_it_misses(attack: DeclaredAttack) -> Iterator[Step]:
    """The target's rules that a miss would set off."""
    target = attack.target
    for special, _ in attack.field.rules_on(target, attack.ask.type) if target else ():
        if target and "after-being-missed" in special.on:
            target.note_use(special.name)
            yield Step(special.rule, f"If it misses, {target.name} may use {special.name}.")


def summary(run: AttackRun) -> str:
    """Each point of damage, and what else the attack does."""
    return " ".join(results(run, itemised=True))


def results(run: AttackRun, *, itemised: bool) -> list[str]:
    """What an attack does, a sentence for each thing, the weightiest first."""
    parts = []
    for name, total in run.damage.items():
        causes = [f"{one.points} for {one.harm.cause}" for one in run.landed if one.harm.victim == name]
        detail = f" ({', '.join(causes)})" if itemised and causes != ["1 for the hit"] else ""
        parts.append(f"{name} takes {total} damage{detail}.")
    for names, what in ((run.destroyed, "destroyed"), (run.returned, "sent back to reserves")):
        if names:
            parts.append(f"{listed(names)} {'are' if names[1:] else 'is'} {what}.")
    parts += dict.fromkeys(run.news)
    if back := run.own_pools.regained:
        parts.append(f"The Monster Pool gets {dice_text(back, 'Action')} back.")
    if regained := sum(pools.regained for pools in run.enemy_pools):
        parts.append(f"The defender’s Monster Pool gains {dice_text(regained, 'Action')}.")
    if sapped := sum(pools.sapped for pools in run.enemy_pools):
        parts.append(f"The defender’s Monster Pool loses {dice_text(sapped, 'Action')}.")
    for player, earned in (("attacker", run.own_pools.earned), ("defender", run.enemy_earned)):
        if earned:
            parts.append(f"The {player} earns {dice_text(earned, 'Power')}.")
    for player, lost in (("attacker", run.own_pools.drained), ("defender", run.enemy_drained)):
        if lost:
            parts.append(f"The {player} loses {dice_text(lost, 'Power')}.")
    return parts
