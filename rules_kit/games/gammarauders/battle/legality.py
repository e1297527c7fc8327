"""Every reason that a battle cannot be fought as described."""

from collections.abc import Iterator

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import sentence

from ..pieces import GammaPosition, rivals
from ..supply import counter_faults, too_many_pods
from ..units import MONSTERS, MOST_PODS, POPCORN, STAND_POINTS, carriers
from .ask import UNARMED_MOVES, AttackAsk, Attacker, BattleAsk, Side


def require_figures(battle: BattleAsk) -> None:
    """Raise MissingInputError if a side has nothing to fight with yet."""
    for key, side in (("attacker", battle.attacker), ("defender", battle.defender)):
        if side.bare_handed and side.mounts is None:
            raise MissingInputError(f"ask, {key}: {side.title} needs its number of mounts.")
        if side.kind == "popcorn" and not side.units and side.only_popcorn:
            raise MissingInputError(f"ask, {key}, popcorn: a side of Popcorn needs at least one unit.")


def require_piece_figures(battle: BattleAsk) -> None:
    """The same for a battle on the board, where the missing figure belongs to a piece."""
    for side in (battle.attacker, battle.defender):
        if side.bare_handed and side.mounts is None:
            raise MissingInputError(f"piece {quoted(side.name)} needs its mounts.")


def pairing_faults(position: GammaPosition, ask: AttackAsk) -> list[Step]:
    """Why two pieces on the board do not make two sides at all."""
    attacker, target = position.piece(ask.attacker), position.piece(ask.target)
    faults = []
    for piece in dict.fromkeys((attacker, target)):
        if not piece.fights:
            faults.append(Step("gamma.battle.match-ups", f"A {piece.label} takes no part in battles."))
    if target.fights and attacker.fights and not rivals(attacker, target):
        faults.append(Step("gamma.battle.match-ups", "A battle needs pieces of two different players."))
    if target.trashed:
        text = f"{target.name} is already trashed, and cannot be attacked."
        faults.append(Step("gamma.assume.aftermath", text))
    if not ask.unarmed_attacks and (ask.unarmed or ask.option):
        faults.append(Step("gamma.option.unofficial", "Unarmed attacks are an option that is not in play."))
    for piece in map(position.piece, ask.hold_back):
        if piece.at == target.at and piece.fights and not rivals(piece, target):
            text = f"Every piece of the defender's in the space defends, so {piece.name} cannot stay out."
            faults.append(Step("gamma.assume.committed", text))
        elif piece is attacker or not (piece.kind in POPCORN or piece.escort):
            text = f"Only supporting Popcorn can stay out, so not {piece.name}."
            faults.append(Step("gamma.assume.committed", text))
    return faults


def popcorn_against_fortress(readings: Readings) -> list[Step]:
    """Why Popcorn alone cannot attack a player in their Fortress, unless the table lets it."""
    if readings["gamma-popcorn-fortress"] == "yes":
        return []
    text = "Popcorn cannot attack a Fortress alone. Nor can it attack those inside without a Bioborg."
    return [Step("gamma.battle.match-ups", text)]


def _match_up(battle: BattleAsk, readings: Readings) -> Iterator[Step]:
    attacker, defender = battle.attacker, battle.defender
    who = sentence(attacker.title)
    if attacker.kind == "fortress":
        yield Step("gamma.assume.fixed", "A Fortress only defends.")
    if attacker.only_popcorn and defender.fortified:
        yield from popcorn_against_fortress(readings)
    if attacker.kind == defender.kind == "gammasaurus":
        yield Step("gamma.option.npc-battle", "There is only one Gammasaurus, and it attacks players.")
    if defender.kind == "gammasaurus" and defender.fortified:
        yield Step("gamma.base.fortress", "The Gammasaurus has no Fortress to defend in.")
    if defender.defend_with == "bioborg" and not defender.monster:
        yield Step("gamma.base.fortress", f"{sentence(defender.title)} has no Bioborg to defend with.")
    if attacker.passed:
        yield Step("gamma.pass.forbidden", f"{who} has passed this round, and cannot attack.")
    if attacker.stunned and attacker.monster:
        yield Step("gamma.option.unarmed-stun", f"{who} is stunned, and cannot start an attack.")


def too_many_burned(who: str, pods: int) -> list[Step]:
    """Why one player cannot burn so many Pods in one battle."""
    if pods <= MOST_PODS:
        return []
    return [
        Step(
            "gamma.base.declare-pods", f"{sentence(who)} cannot burn {pods} Pods: 5 is the most in a battle."
        )
    ]


def _supplies(side: Side) -> Iterator[Step]:
    if side.carried_pods > carriers(side.units):
        text = f"{sentence(side.title)} has too few Soldiers and Veterans to carry so many Pods, at one each."
        yield Step("gamma.move.carry-pod", text)
    if side.kind != "gammasaurus":
        yield from counter_faults(side.title, side.popcorn.units)
    yield from counter_faults(f"the alliance of {side.title}", side.allied_popcorn.units, side.ally_count)
    yield from too_many_burned(side.title, side.pods)
    for ally in side.allied_bioborgs:
        yield from too_many_burned(ally.title, ally.pods)
    on_bioborg, in_fortress = side.bioborg_pods or 0, side.fortress_pods
    burned = side.pods if side.pods <= MOST_PODS else 0  # More than that is a fault already.
    if side.uses_bioborg:
        on_bioborg += burned
    elif side.fortified:
        in_fortress += burned
    yield from too_many_pods(f"the Bioborg of {side.title}", on_bioborg)
    yield from too_many_pods(f"the Fortress of {side.title}", in_fortress)


def _pods(side: Side, enemy: Side, readings: Readings) -> Iterator[Step]:
    who = sentence(side.title)
    if not side.pods:
        return
    if side.only_popcorn and enemy.only_popcorn:
        yield Step("gamma.faq.popcorn-battle", f"{who} cannot burn Pods when Popcorn fights Popcorn.")
    elif not side.monster and not side.fortified and readings["gamma-popcorn-pods"] == "no":
        yield Step("gamma.base.declare-pods", f"{who} needs a Bioborg or Fortress here to burn Pods.")
    if side.ram_stunned and side.uses_bioborg:
        yield Step("gamma.option.ram-stun", f"{who} is stunned by its ram, and cannot use Pods.")
    if side.bare_handed and side.kind == "gammasaurus":
        yield Step("gamma.option.unarmed-gammasaurus", "The Gammasaurus cannot use Pods when it is unarmed.")
    elif side.bare_handed and side.mounts is not None and side.pods > 1:
        yield Step("gamma.option.unarmed-pod-limit", f"{who} is unarmed, so it may burn only 1 Pod for dice.")
    else:
        return
    if not isinstance(side, Attacker):
        yield Step("gamma.assume.options", "We hold an unarmed defender to the same limit as an attacker.")


def _ram(battle: BattleAsk) -> Iterator[Step]:
    attacker, rule = battle.attacker, "gamma.option.ram-declare"
    if not attacker.monster:
        yield Step(rule, "Only a Bioborg can ram.")
        return
    speed = MONSTERS[attacker.kind].speed or 0
    if attacker.ram > speed:
        yield Step(
            rule, f"{sentence(attacker.title)} has {speed} moving points, too few for {attacker.ram} spaces."
        )
    if attacker.rises and attacker.ram > speed - STAND_POINTS:
        text = "A prone Bioborg stands before it rams. Unless a Pod gets it up, that leaves only 3 spaces."
        yield Step("gamma.assume.standing", text)


def _option(battle: BattleAsk, option: str) -> Iterator[Step]:
    attacker, label = battle.attacker, UNARMED_MOVES[option].label
    if not attacker.bare_handed:
        yield Step("gamma.option.unarmed-special", f"{label} needs an unarmed Bioborg.")
    if attacker.kind == "gammasaurus":
        text = f"{label} costs a Pod. The Gammasaurus cannot use Pods when it is unarmed."
        yield Step("gamma.option.unarmed-gammasaurus", text)
    if attacker.ram_stunned:
        yield Step("gamma.option.ram-stun", f"{label} costs a Pod, which a ram's stun forbids.")
    if option == "feeding-frenzy" and not battle.defender.only_popcorn:
        yield Step("gamma.option.feeding-frenzy", f"{label} works only against Popcorn.")


def faults_of(battle: BattleAsk, readings: Readings) -> list[Step]:
    """Why this battle is illegal. Empty if it is legal."""
    attacker, defender = battle.attacker, battle.defender
    faults = list(_match_up(battle, readings))
    if attacker.ram:
        faults += _ram(battle)
    if attacker.option:
        faults += _option(battle, attacker.option)
    for side, enemy in ((attacker, defender), (defender, attacker)):
        faults += [*_supplies(side), *_pods(side, enemy, readings)]
    return faults
