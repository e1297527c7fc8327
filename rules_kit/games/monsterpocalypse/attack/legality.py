"""Whether an attack may be made: every check that passes or fails, with its rule."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import Battlefield, HeldEffect, stat_of, within
from ..conditions import at_work
from ..geometry import adjacent, aligned, distance
from ..pieces import BlastStats, Model
from ..pools import dice_text
from ..state import SUPPLY
from .collisions import flight, landing_faults, landings, power_needed
from .declared import DeclaredAttack


class Check(NamedTuple):
    """One requirement, and whether it is met."""

    passed: bool
    rule: str
    text: str


def _fault(rule: str, text: str) -> Check:
    return Check(False, f"monpoc.{rule}", text)


def _noted(steps: Iterable[Step]) -> Iterator[Check]:
    return (Check(True, step.rule, step.text) for step in steps)


def lacks_attack(model: Model, stat: str) -> bool:
    """Whether it has no such attack. A known model whose figures were not found may still have it."""
    if model.stats(stat):
        return False
    model.note_use(stat)
    return model.card is None or stat in model.card.lacks(hyper=model.is_hyper)


def _attackers(attack: DeclaredAttack) -> Iterator[Check]:
    ask, team = attack.ask, attack.attackers
    for model in team:
        if not model.is_fighter:
            yield _fault("base.targets", f"{model.name} cannot attack: only monsters and units can.")
        elif not model.at:
            yield _fault("base.targets", f"{model.name} is not on the map.")
        elif ask.stat == "power" and model.kind != "monster":
            yield _fault("base.power-attack", f"{model.name} is a unit. Only monsters make power attacks.")
        elif lacks_attack(model, ask.stat):
            yield _fault("base.attack-dice", f"{model.name} has no {ask.stat} attack.")
    if team[1:] and not all(model.kind == "unit" and model.is_ally(attack.leader) for model in team):
        yield _fault("base.combined", "Only units of one side can combine their attacks.")
    for model in team if team[1:] else ():
        for held in attack.working(model, "attacks-alone"):
            yield Check(False, held.rule, f"{held.special.name}: {model.name} only ever attacks alone.")


def most_action(attack: DeclaredAttack) -> int:
    """The most Action Dice that the attackers' cards allow."""
    stat = attack.ask.stat
    tables = ((model, model.stats(stat)) for model in attack.attackers)
    return sum(model.need(f"{stat}, action", stats.action if stats else None) for model, stats in tables)


def power_range(attack: DeclaredAttack) -> range:
    """The numbers of Power Dice that the attack may roll."""
    may_roll = attack.leader.kind == "monster" or attack.working(attack.leader, "may-roll-power-dice")
    pool = SUPPLY if attack.ask.power_pool is None else attack.ask.power_pool
    least = 1 if attack.ask.stat == "power" and not (attack.combo and attack.field.errata) else 0
    return range(least, pool + 1 if may_roll else 1)


def legal_spends(attack: DeclaredAttack, *, kept_back: int = 0) -> tuple[range, range]:
    """The Action Dice and Power Dice that it could roll, with `kept_back` Action Dice left in the pool."""
    ask, power = attack.ask, power_range(attack)
    if ask.type == "throw" and attack.target:
        needed = power_needed(attack, attack.target, ask.to) if ask.to else 0
        least = 0 if attack.extra_range(attack.leader, "throw")[0] else 1
        power = range(max(power.start, least, needed), power.stop)
    return range(len(ask.attacker), min(most_action(attack), ask.action_pool - kept_back) + 1), power


def _dice(attack: DeclaredAttack) -> Iterator[Check]:
    ask, team = attack.ask, attack.attackers
    rule = "base.combined" if team[1:] else "base.attack-dice"
    if ask.action < len(team):
        yield _fault(rule, f"It takes at least {dice_text(len(team), 'Action')}: one for each attacker.")
    if ask.action > (most := most_action(attack)):
        yield _fault(rule, f"{listed(ask.attacker)} can roll {dice_text(most, 'Action')} at most.")
    if ask.action > ask.action_pool:
        yield _fault("base.pools", f"The active pool holds only {dice_text(ask.action_pool, 'Action')}.")
    allowed = power_range(attack)
    if ask.power and attack.leader.kind == "unit":
        permits = [held.special.name for held in attack.working(attack.leader, "may-roll-power-dice")]
        text = "Units cannot roll Power Dice unless a special rule says so."
        text += f" {permits[0]} does." if permits else ""
        if not attack.field.errata:
            text = "Before the errata, the rulebook said that units never roll Power Dice."
            text += f" {permits[0]} disagrees, and a card beats the rulebook." if permits else ""
        yield Check(bool(permits), "monpoc.errata.unit-power-dice", text)
        if not permits:
            return
        for held in attack.working(attack.leader, "earns-nothing"):
            yield Check(
                True, held.rule, f"With {held.special.name}, an attack that rolls Power Dice earns none."
            )
    if ask.power < allowed.start:
        yield _fault("base.power-attack", "A power attack must roll at least 1 Power Die.")
    if ask.power >= allowed.stop:
        yield _fault("base.pools", f"The Power Pool holds at most {dice_text(allowed.stop - 1, 'Power')}.")


def attacks_made(model: Model) -> tuple[str, ...]:
    """The attacks that a model has made this turn. One that is not recorded is taken to be its usual one."""
    return (model.piece.attacks_made or ("other",)) if model.piece.attacked else ()


def extra_attacks_needed(field: Battlefield, model: Model, stat: str) -> list[HeldEffect] | None:
    """The extra attacks that a model must count on to make this one too, or None if it has too few."""
    attacks, needed = [*attacks_made(model), stat], []
    for held in at_work(field, model, "extra-attack"):
        if attacks[1:] and held.effect.of in attacks:
            attacks.remove(held.effect.of)
            needed.append(held)
    return None if attacks[1:] else needed


def attacks_left(field: Battlefield, model: Model) -> list[str]:
    """Which of a brawl, a blast and a power attack a model may still make this turn, if it has them."""
    stats = () if "attack" in model.piece.cannot else ("brawl", "blast", "power")
    return [stat for stat in stats if extra_attacks_needed(field, model, stat) is not None]


def _extra(held: HeldEffect, model: Model, passed: bool) -> Check:
    only = "" if passed else "only "
    text = f"{held.special.name} gives {model.name} {only}one {held.effect.of} on top of its usual attack."
    return Check(passed, held.rule, text)


def _turn(attack: DeclaredAttack) -> Iterator[Check]:
    ask = attack.ask
    for model in attack.attackers:
        if "attack" in model.piece.cannot and model.kind == "monster" and model.piece.attacked:
            yield _fault("base.one-attack", f"{model.name}’s attacks ended when the next monster’s began.")
        elif "attack" in model.piece.cannot:
            text = f"A special rule has said that {model.name} cannot attack for the rest of this turn."
            yield _fault("errata.cannot-wins", text)
        if attack.combo:
            continue
        needed = extra_attacks_needed(attack.field, model, ask.stat)
        if needed is None:
            yield _fault("base.one-attack", f"{model.name} has already attacked this turn.")
            yield from (_extra(held, model, False) for held in at_work(attack.field, model, "extra-attack"))
        yield from (_extra(held, model, True) for held in needed or ())
    if combo := attack.combo:
        yield Check(
            True,
            combo.special.rule,
            f"{combo.special.name} grants this attack, straight after a hit with its brawl.",
        )
    elif ask.combo_strike:
        text = "A hit earns only a power attack, and only if the brawl of this form has the rule for it."
        yield _fault("model.sergeant-titanica.combo-strike", text)


def _cloak(attack: DeclaredAttack, target: Model) -> Iterator[Check]:
    for cloak in attack.working(target, "cloak"):
        name, spaces = cloak.special.name, cloak.effect.spaces
        for ban in attack.working(target, "cannot"):
            if ban.effect.named == name:
                text = f"{ban.special.name} from {ban.carrier.name} says {target.name} cannot have {name}"
                yield Check(True, ban.rule, f"{text}, and “cannot” wins.")
                return
        shooters = attack.attackers if attack.field.errata else [attack.leader]
        all_near = all(within(spaces, model, target) for model in shooters)
        for model in shooters:
            near = within(spaces, model, target)
            verdict = "is" if near else "is not"
            text = f"{target.name} has {name}, and {model.name} {verdict} within {spaces} spaces of it."
            yield Check(near, cloak.rule, text)
            if not near and attack.attackers[1:]:
                yield _fault(
                    "errata.combined-blast", f"{model.name} could not blast it alone, so cannot join in."
                )
        yield from (Check(all_near, step.rule, step.text) for step in attack.lent(target, name))


def _blast(attack: DeclaredAttack, target: Model) -> Iterator[Check]:
    rule = "monpoc.errata.combined-blast" if attack.attackers[1:] else "monpoc.base.blast"
    for model in attack.attackers:
        stats = model.stats("blast")
        rng = model.need("blast, rng", stats.rng if isinstance(stats, BlastStats) else None)
        extra, steps = attack.extra_range(model, "blast")
        yield from _noted(steps)
        printed, rng = rng, rng + extra
        far = distance(model.spaces, target.spaces)
        verdict = "within" if far <= rng else "beyond"
        text = f"{target.name} is {counted(far, 'space')} from {model.name}, {verdict} its RNG {rng}."
        yield Check(far <= rng, rule, text)
        if model.piece.model == "Scorcher" and not model.piece.elite and printed == 3:
            yield Check(far <= rng, "monpoc.model.scorcher-grunt.range", "The errata cuts its RNG to 3.")
        for held in attack.effects_on(model, "attack-again"):
            if held.effect.fresh and model.piece.attacked and target.name in model.piece.blasted:
                yield Check(
                    False, held.rule, f"With {held.special.name}, it blasts {target.name} only once a turn."
                )
    yield from _cloak(attack, target)


def _close(attack: DeclaredAttack, target: Model, rule: str) -> Iterator[Check]:
    """Whether each attacker is near enough to brawl or swat."""
    for model in attack.attackers:
        near = adjacent(model.spaces, target.spaces)
        extra, steps = attack.extra_range(model, attack.ask.type)
        if near or not extra:
            yield Check(near, rule, f"{model.name} is {'' if near else 'not '}adjacent to {target.name}.")
            continue
        far, most = distance(model.spaces, target.spaces), 1 + extra
        verdict = "within" if far <= most else "beyond"
        yield from _noted(steps)
        yield Check(
            far <= most, steps[-1].rule, f"{target.name} is {far} spaces from {model.name}, {verdict} {most}."
        )


def _landing(attack: DeclaredAttack, target: Model) -> Iterator[Check]:
    ask = attack.ask
    rule = "monpoc.errata.body-slam" if ask.type == "body-slam" else "monpoc.errata.throw-distance"
    if ask.type == "throw":
        attack.field.readings[
            "monpoc-throw-area"
        ]  # The other landing places, which the board shows, lean on it.
        yield from _noted(attack.extra_range(attack.leader, "throw")[1])
    if ask.to is None:
        if ask.type == "throw" and not ask.power and not landings(attack, target, 0):
            yield Check(False, rule, f"Add a Power Die: {target.name} flies one space for each.")
        elif not landings(attack, target, ask.power):
            yield Check(False, rule, f"There is nowhere for {target.name} to land.")
    elif faults := list(landing_faults(attack, target, ask.to, ask.power)):
        yield from (Check(False, *fault) for fault in faults)
    elif ask.type == "throw":
        far = counted(flight(target, ask.to), "space")
        yield Check(True, rule, f"{ask.to} is {far} away, within reach of {dice_text(ask.power, 'Power')}.")
        if not attack.field.errata:
            text = (
                "The old wording did not say which monster to count from. "
                f"From {attack.leader.name}, it would be {counted(flight(attack.leader, ask.to), 'space')}."
            )
            yield Check(True, rule, text)
    else:
        yield Check(True, rule, f"{ask.to} is aligned with {attack.leader.name} and free of monsters.")


_NEEDS = {
    "body-slam": ("monster", "errata.body-slam"),
    "throw": ("monster", "base.power-attack"),
    "ram": ("building", "base.ram"),
    "swat": ("unit", "base.swat"),
}


def can_target(attacker: Model, target: Model) -> bool:
    """Whether it is an enemy model, a building or an asset, and on the map."""
    return bool(target.at) and (attacker.is_enemy(target) or target.kind in ("building", "asset"))


def suits(attack: str, model: Model) -> bool:
    """Whether an attack of this type could ever hit a model of its kind, so that a search need not ask."""
    if attack in _NEEDS:
        return model.kind in (_NEEDS[attack][0], "asset")
    return model.kind != "monster" or attack in ("brawl", "blast")


def longest_reach(field: Battlefield, model: Model, attack: str) -> int:
    """A distance beyond which `reach_checks` would refuse any target, so that a search need not ask."""
    stats = model.stats(stat_of(attack))
    usual = model.need("blast, rng", stats.rng) if isinstance(stats, BlastStats) else 1
    longer = field.effects_on(model, "range", attack, attacking=True)
    return usual + sum(held.effect.amount for held in longer if held.effect.of == attack != "throw")


def reach_checks(attack: DeclaredAttack, target: Model) -> Iterator[Check]:
    """Whether this attack can be aimed at this target from where the attackers stand."""
    ask, leader = attack.ask, attack.leader
    if not can_target(leader, target):
        why = "no model" if target.at else "not on the map"
        if leader.is_ally(target):
            why = "an ally"
        yield _fault("base.targets", f"{target.name} is {why}. Aim at an enemy model or a building.")
        return
    if target.kind == "asset":
        text = f"{target.name} is an asset, which a {ask.noun} treats as a {attack.treats_as(target)}."
        yield Check(True, "monpoc.errata.asset-treated-as", text)
    kind, rule = _NEEDS.get(ask.type, (attack.treats_as(target), "base.brawl"))
    if kind != attack.treats_as(target):
        yield _fault(rule, f"A {ask.noun} must target a {kind}, and {target.name} is not one.")
    elif ask.type == "blast":
        yield from _blast(attack, target)
    elif ask.type in ("brawl", "swat"):
        yield from _close(attack, target, f"monpoc.{rule}")
    else:
        square = aligned(leader.spaces, target.spaces)
        text = f"{leader.name} is {'' if square else 'not '}aligned with {target.name}."
        text += "" if square else " Their bases must share one whole edge."
        yield Check(square, "monpoc.base.aligned", text)
        if square and ask.has_landing:
            yield from _landing(attack, target)


def _rampage(attack: DeclaredAttack) -> Iterator[Check]:
    if attack.ask.direction is None:
        raise MissingInputError("ask, direction: a rampage needs one. Choose N, E, S or W.")
    if len(attack.ask.direction) > 1:
        yield _fault("assume.straight-line", "A rampage runs along a row or a column, never diagonally.")
    advanced = attack.leader.has_advanced
    verdict = "has advanced this turn, so it cannot" if advanced else "has not advanced, so it may"
    yield Check(not advanced, "monpoc.base.rampage", f"{attack.leader.name} {verdict} rampage.")


def checks(attack: DeclaredAttack) -> list[Check]:
    """Every check on a declared attack."""
    ask, leader, target = attack.ask, attack.leader, attack.target
    if ask.has_target and target is None:
        raise MissingInputError(f"ask, target: a {ask.noun} needs one. Choose an enemy model or a building.")
    if target and target.name != leader.name and leader.is_ally(target) and not leader.side:
        raise MissingInputError(f"piece {quoted(leader.name)}, side: this is needed, but not given.")
    found = list(_attackers(attack))
    able = all(
        model.is_fighter and model.at and not lacks_attack(model, ask.stat) for model in attack.attackers
    ) and (ask.stat != "power" or all(model.kind == "monster" for model in attack.attackers))
    if ask.attacker[1:] and not found:
        text = f"{listed(ask.attacker)} make one combined attack, led by {leader.name}."
        found.append(Check(True, "monpoc.base.combined", text))
    found += _turn(attack)
    if not able:
        return found
    if target:
        found += reach_checks(attack, target)
    elif ask.type == "rampage":
        found += _rampage(attack)
    return [*found, *_dice(attack)]
