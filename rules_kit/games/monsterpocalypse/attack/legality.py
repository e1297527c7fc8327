"""Whether an attack may be made: every check that passes or fails, with its rule."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.words import counted, listed

from ..battlefield import within
from ..cards import find_card
from ..geometry import adjacent, aligned, distance
from ..pieces import BlastStats, Model
from .ask import SUPPLY
from .collisions import flight, landing_faults, landings
from .declared import DeclaredAttack, has_advanced
from .odds import dice


class Check(NamedTuple):
    """One requirement, and whether it is met."""

    passed: bool
    rule: str
    text: str


def _fault(rule: str, text: str) -> Check:
    return Check(False, f"monpoc.{rule}", text)


def _lacks(model: Model, stat: str) -> bool:
    """Whether it has no such attack. A known model whose figures were not found may still have it."""
    if model.stats(stat):
        return False
    return not model.piece.model or stat in find_card(model.piece.model).lacks(hyper=model.is_hyper)


def _attackers(scene: DeclaredAttack) -> Iterator[Check]:
    ask, team = scene.ask, scene.attackers
    for model in team:
        if not model.is_fighter:
            yield _fault("base.targets", f"{model.name} cannot attack: only monsters and units can.")
        elif not model.at:
            yield _fault("base.targets", f"{model.name} is not on the map.")
        elif ask.stat == "power" and model.kind != "monster":
            yield _fault("base.power-attack", f"{model.name} is a unit. Only monsters make power attacks.")
        elif _lacks(model, ask.stat):
            yield _fault("base.attack-dice", f"{model.name} has no {ask.stat} attack.")
    if team[1:] and not all(model.kind == "unit" and model.is_ally(scene.leader) for model in team):
        yield _fault("base.combined", "Only units of one side can combine their attacks.")


def most_action(scene: DeclaredAttack) -> int:
    """The most Action Dice that the attackers' cards allow."""
    stat = scene.ask.stat
    tables = ((model, model.stats(stat)) for model in scene.attackers)
    return sum(model.need(f"{stat}, action", stats.action if stats else None) for model, stats in tables)


def power_range(scene: DeclaredAttack) -> range:
    """The numbers of Power Dice that the attack may roll."""
    may_roll = scene.leader.kind == "monster" or scene.rules(scene.leader, "may-roll-power-dice")
    pool = SUPPLY if scene.ask.power_pool is None else scene.ask.power_pool
    return range(int(scene.ask.stat == "power" and not scene.combo), pool + 1 if may_roll else 1)


def _dice(scene: DeclaredAttack) -> Iterator[Check]:
    ask, team = scene.ask, scene.attackers
    rule = "base.combined" if team[1:] else "base.attack-dice"
    if ask.action < len(team):
        yield _fault(rule, f"It takes at least {dice(len(team), 'Action')}: one for each attacker.")
    if ask.action > (most := most_action(scene)):
        yield _fault(rule, f"{listed(ask.attacker)} can roll {dice(most, 'Action')} at most.")
    if ask.action > ask.action_pool:
        yield _fault("base.pools", f"The active pool holds only {dice(ask.action_pool, 'Action')}.")
    allowed = power_range(scene)
    if ask.power and scene.leader.kind == "unit":
        permits = [special.name for special, _ in scene.rules(scene.leader, "may-roll-power-dice")]
        text = "Units cannot roll Power Dice unless a special rule says so."
        text += f" {permits[0]} does." if permits else ""
        if not scene.field.errata:
            text = "Before the errata, the rulebook said that units never roll Power Dice."
            text += f" {permits[0]} disagrees, and a card beats the rulebook." if permits else ""
        yield Check(bool(permits), "monpoc.errata.unit-power-dice", text)
        if not permits:
            return
    if ask.power < allowed.start:
        yield _fault("base.power-attack", "A power attack must roll at least 1 Power Die.")
    if ask.power >= allowed.stop:
        yield _fault("base.pools", f"The Power Pool holds at most {dice(allowed.stop - 1, 'Power')}.")


def _turn(scene: DeclaredAttack) -> Iterator[Check]:
    for model in scene.attackers:
        if model.piece.attacked and not scene.combo:
            yield _fault("base.one-attack", f"{model.name} has already attacked this turn.")
    if scene.ask.combo_strike and not scene.combo:
        text = "A Combo Strike is a power attack by a model that has that rule."
        yield _fault("model.sergeant-titanica.combo-strike", text)


def _cloak(scene: DeclaredAttack, target: Model) -> Iterator[Check]:
    for cloak, _ in scene.rules(target, "cloak"):
        bans = [held for held in scene.rules(target, "cannot") if held[0].gives == cloak.name]
        if bans:
            ban, carrier = bans[0]
            text = f"{ban.name} from {carrier.name} says {target.name} cannot have Cloak, and “cannot” wins."
            yield Check(True, ban.rule, text)
            return
        for model in scene.attackers if scene.field.errata else [scene.leader]:
            near = within(cloak.spaces, model, target)
            verdict = "is" if near else "is not"
            text = f"{target.name} has Cloak, and {model.name} {verdict} within {cloak.spaces} spaces of it."
            yield Check(near, cloak.rule, text)
            if not near and scene.attackers[1:]:
                yield _fault(
                    "errata.combined-blast", f"{model.name} could not blast it alone, so cannot join in."
                )


def _blast(scene: DeclaredAttack, target: Model) -> Iterator[Check]:
    rule = "monpoc.errata.combined-blast" if scene.attackers[1:] else "monpoc.base.blast"
    for model in scene.attackers:
        stats = model.stats("blast")
        rng = model.need("blast, rng", stats.rng if isinstance(stats, BlastStats) else None)
        far = distance(model.spaces, target.spaces)
        verdict = "within" if far <= rng else "beyond"
        text = f"{target.name} is {counted(far, 'space')} from {model.name}, {verdict} its RNG {rng}."
        yield Check(far <= rng, rule, text)
        if model.piece.model == "Scorcher" and not model.piece.elite and rng == 3:
            yield Check(far <= rng, "monpoc.model.scorcher-grunt.range", "The errata cuts its RNG to 3.")
    yield from _cloak(scene, target)


def _landing(scene: DeclaredAttack, target: Model) -> Iterator[Check]:
    ask = scene.ask
    rule = "monpoc.errata.body-slam" if ask.type == "body-slam" else "monpoc.errata.throw-distance"
    if ask.to is None:
        if not landings(scene, target, ask.power):
            yield Check(False, rule, f"There is nowhere for {target.name} to land.")
    elif faults := list(landing_faults(scene, target, ask.to, ask.power)):
        yield from (Check(False, *fault) for fault in faults)
    elif ask.type == "throw":
        far = counted(flight(target, ask.to), "space")
        yield Check(True, rule, f"{ask.to} is {far} away, within reach of {dice(ask.power, 'Power')}.")
        if not scene.field.errata:
            text = (
                "The old wording did not say which monster to count from. "
                f"From {scene.leader.name}, it would be {counted(flight(scene.leader, ask.to), 'space')}."
            )
            yield Check(True, rule, text)
    else:
        yield Check(True, rule, f"{ask.to} is aligned with {scene.leader.name} and free of monsters.")


_NEEDS = {
    "body-slam": ("monster", "errata.body-slam"),
    "throw": ("monster", "base.power-attack"),
    "ram": ("building", "base.ram"),
    "swat": ("unit", "base.swat"),
}


def can_target(attacker: Model, target: Model) -> bool:
    """Whether it is an enemy model, a building or an asset, and on the map."""
    return bool(target.at) and (attacker.is_enemy(target) or target.kind in ("building", "asset"))


def reach_checks(scene: DeclaredAttack, target: Model) -> Iterator[Check]:
    """Whether this attack can be aimed at this target from where the attackers stand."""
    ask, leader = scene.ask, scene.leader
    if not can_target(leader, target):
        why = "an ally" if leader.is_ally(target) else "no model" if target.at else "not on the map"
        yield _fault("base.targets", f"{target.name} is {why}. Aim at an enemy model or a building.")
        return
    if target.kind == "asset":
        text = f"{target.name} is an asset, which a {ask.noun} treats as a {scene.treats_as(target)}."
        yield Check(True, "monpoc.errata.asset-treated-as", text)
    kind, rule = _NEEDS.get(ask.type, (scene.treats_as(target), "base.brawl"))
    if kind != scene.treats_as(target):
        yield _fault(rule, f"A {ask.noun} must target a {kind}, and {target.name} is not one.")
    elif ask.type == "blast":
        yield from _blast(scene, target)
    elif ask.type in ("brawl", "swat"):
        for model in scene.attackers:
            near = adjacent(model.spaces, target.spaces)
            text = f"{model.name} is {'' if near else 'not '}adjacent to {target.name}."
            yield Check(near, f"monpoc.{rule}", text)
    else:
        square = aligned(leader.spaces, target.spaces)
        text = f"{leader.name} is {'' if square else 'not '}aligned with {target.name}."
        text += "" if square else " Their bases must share one whole edge."
        yield Check(square, "monpoc.base.aligned", text)
        if square and ask.has_landing:
            yield from _landing(scene, target)


def _rampage(scene: DeclaredAttack) -> Iterator[Check]:
    if scene.ask.direction is None:
        raise MissingInputError("ask, direction: a rampage needs one. Choose N, E, S or W.")
    if len(scene.ask.direction) > 1:
        yield _fault("assume.straight-line", "A rampage runs along a row or a column, never diagonally.")
    advanced = has_advanced(scene.leader)
    verdict = "has advanced this turn, so it cannot" if advanced else "has not advanced, so it may"
    yield Check(not advanced, "monpoc.base.rampage", f"{scene.leader.name} {verdict} rampage.")


def checks(scene: DeclaredAttack) -> list[Check]:
    """Every check on a declared attack."""
    ask, leader, target = scene.ask, scene.leader, scene.target
    if ask.has_target and target is None:
        raise MissingInputError(f"ask, target: a {ask.noun} needs one. Choose an enemy model or a building.")
    if target and target.name != leader.name and leader.is_ally(target) and not leader.side:
        raise MissingInputError(f"piece {quoted(leader.name)}, side: this is needed, but not given.")
    found = list(_attackers(scene))
    able = all(
        model.is_fighter and model.at and not _lacks(model, ask.stat) for model in scene.attackers
    ) and (ask.stat != "power" or leader.kind == "monster")
    if ask.attacker[1:] and not found:
        text = f"{listed(ask.attacker)} make one combined attack, led by {leader.name}."
        found.append(Check(True, "monpoc.base.combined", text))
    found += _turn(scene)
    if able:
        found += reach_checks(scene, target) if target else _rampage(scene) if ask.type == "rampage" else ()
        found += _dice(scene)
    return found
