"""Puts a resolved attack into words, and names what plays no part in it."""

from collections.abc import Iterator, Sequence

from rules_kit.core.dice import percent
from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..caveats import NOT_APPLIED, caveats
from ..damage import immunity
from ..pieces import Piece
from ..pools import dice_text
from ..specials import MADE_UP, specials
from ..unapplied import Parts, rule_doubts
from .declared import DeclaredAttack
from .hits import best_sweep
from .odds import Rerolls, Roll
from .state import AttackRun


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


def sweep_chances(attack: DeclaredAttack, roll: Roll) -> Iterator[Step]:
    """The chance against each model that a stomp or rampage could hit."""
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
    for model in (attack.field[name] for name in best.hit):
        # A miss is rolled again only if nothing at all is hit, so that reroll is left out here.
        chance = percent(Roll(roll.dice, model.defense, Rerolls(one_die=roll.rerolls.one_die)).chance)
        yield Step(rule, f"{model.name} has DEF {model.defense}: {chance} to roll that many.")


def if_it_misses(attack: DeclaredAttack) -> Iterator[Step]:
    """The target's rules that a miss would set off."""
    target = attack.target
    for special, _ in attack.field.rules_on(target, attack.ask.type) if target else ():
        if target and "after-being-missed" in special.on:
            yield Step(special.rule, f"If it misses, {target.name} may use {special.name}.")


def summary(run: AttackRun) -> str:
    """Each point of damage, and what else the attack does."""
    parts = []
    for name, total in run.damage.items():
        causes = [f"{one.points} for {one.harm.cause}" for one in run.landed if one.harm.victim == name]
        detail = f" ({', '.join(causes)})" if causes != ["1 for the hit"] else ""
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
    return " ".join(parts)
