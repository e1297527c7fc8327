"""Puts a resolved attack into words, and names what plays no part in it."""

from collections.abc import Iterator

from rules_kit.core.dice import percent
from rules_kit.core.errors import MissingInputError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..caveats import NOT_APPLIED, caveats
from ..pieces import Piece
from ..pools import dice_text
from ..specials import MADE_UP, specials
from .declared import DeclaredAttack
from .hits import best_sweep
from .odds import DicePool
from .state import AttackRun


def left_out(position: Position[Piece], attack: DeclaredAttack) -> Iterator[Step]:
    """Name everything in the scenario that plays no part in this ruling."""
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
    yield from caveats(position)


def sweep_chances(attack: DeclaredAttack, dice: DicePool) -> Iterator[Step]:
    """The chance against each model that a stomp or rampage could hit."""
    rule = f"monpoc.base.{attack.ask.type}"
    yield Step(
        rule, f"A {attack.ask.noun} has no target. Its one roll is held against each DEF that it meets."
    )
    try:
        names = best_sweep(attack).hit
    except MissingInputError:
        yield Step(NOT_APPLIED, "A DEF or SPD is not given, so we leave out the chances.")
        return
    for model in (attack.field[name] for name in names):
        chance = percent(dice.chance(model.defense))
        yield Step(rule, f"{model.name} has DEF {model.defense}: {chance} to roll that many.")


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
    if sapped := sum(pools.sapped for pools in run.enemy_pools):
        parts.append(f"The defender’s Monster Pool loses {dice_text(sapped, 'Action')}.")
    for player, earned in (("attacker", run.own_pools.earned), ("defender", run.enemy_earned)):
        if earned:
            parts.append(f"The {player} earns {dice_text(earned, 'Power')}.")
    return " ".join(parts)
