"""Every reason that a battle cannot be fought as described."""

from collections.abc import Iterator

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import sentence

from ..pieces import GammaPosition, rivals
from ..units import MONSTERS, POPCORN, STAND_POINTS, carriers
from .ask import UNARMED_MOVES, AttackAsk, Attacker, BattleAsk, Side


def require_figures(battle: BattleAsk) -> None:
    """Raise MissingInputError if a side has nothing to fight with yet."""
    for key, side in (("attacker", battle.attacker), ("defender", battle.defender)):
        if side.bare_handed and side.mounts is None:
            wanted = "its number of mounts" if side.unarmed else "its weapon value, or its mounts if unarmed"
            raise MissingInputError(f"ask, {key}: {side.title} needs {wanted}.")
        if side.kind == "popcorn" and not side.units:
            raise MissingInputError(f"ask, {key}, popcorn: a side of Popcorn needs at least one unit.")


def require_piece_figures(battle: BattleAsk) -> None:
    """The same for a battle on the board, where the missing figure belongs to a piece."""
    for side in (battle.attacker, battle.defender):
        if side.bare_handed and side.mounts is None:
            wanted = "mounts" if side.unarmed else "weapon value, or its mounts if it is unarmed"
            raise MissingInputError(f"piece {quoted(side.name)} needs its {wanted}.")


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
    for name in ask.hold_back:
        if name in (attacker.name, target.name) or position.piece(name).kind not in POPCORN:
            text = f"Only supporting Popcorn can stay out, so not {name}."
            faults.append(Step("gamma.assume.committed", text))
    return faults


def _match_up(battle: BattleAsk) -> Iterator[Step]:
    attacker, defender = battle.attacker, battle.defender
    who = sentence(attacker.title)
    if attacker.kind == "fortress":
        yield Step("gamma.assume.fixed", "A Fortress only defends.")
    if (attacker.kind, defender.kind) == ("popcorn", "fortress"):
        yield Step("gamma.battle.match-ups", "Popcorn cannot attack a Fortress without a Bioborg.")
    if attacker.kind == defender.kind == "gammasaurus":
        yield Step("gamma.option.npc-battle", "There is only one Gammasaurus, and it attacks players.")
    if attacker.passed:
        yield Step("gamma.pass.forbidden", f"{who} has passed this round, and cannot attack.")
    if attacker.stunned and attacker.monster:
        yield Step("gamma.option.unarmed-stun", f"{who} is stunned, and cannot start an attack.")


def _pods(side: Side, enemy: Side, readings: Readings) -> Iterator[Step]:
    who = sentence(side.title)
    if side.carried_pods > carriers(side.units):
        text = f"{who} has too few Soldiers and Veterans to carry so many Pods, at one each."
        yield Step("gamma.move.carry-pod", text)
    if not side.pods:
        return
    if side.kind == enemy.kind == "popcorn":
        yield Step("gamma.faq.popcorn-battle", f"{who} cannot burn Pods when Popcorn fights Popcorn.")
    elif side.kind == "popcorn" and readings["gamma-popcorn-pods"] == "no":
        yield Step("gamma.term.pod-burning", f"{who} has no Bioborg or Fortress in this battle to burn Pods.")
    if side.ram_stunned and side.monster:
        yield Step("gamma.option.ram-stun", f"{who} is stunned by its ram, and cannot use Pods.")
    if side.bare_handed and side.kind == "gammasaurus":
        yield Step("gamma.option.unarmed-gammasaurus", "The Gammasaurus cannot use Pods when it is unarmed.")
    elif side.bare_handed and side.mounts is not None and side.pods > 1:
        yield Step("gamma.option.unarmed-pod-limit", f"{who} is unarmed, so it may burn only 1 Pod for dice.")
    else:
        return
    if not isinstance(side, Attacker):
        yield Step("gamma.assume.total", "We hold an unarmed defender to the same limit as an attacker.")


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
        yield Step("gamma.option.unarmed-special", f"{label} is only for a Bioborg that attacks unarmed.")
    if attacker.kind == "gammasaurus":
        text = f"{label} costs a Pod, and the Gammasaurus cannot use Pods when it is unarmed."
        yield Step("gamma.option.unarmed-gammasaurus", text)
    if attacker.ram_stunned:
        yield Step("gamma.option.ram-stun", f"{label} costs a Pod, which a ram's stun forbids.")
    if option == "feeding-frenzy" and battle.defender.kind != "popcorn":
        yield Step("gamma.option.feeding-frenzy", f"{label} works only against Popcorn.")


def faults_of(battle: BattleAsk, readings: Readings) -> list[Step]:
    """Why this battle is illegal. Empty if it is legal."""
    attacker, defender = battle.attacker, battle.defender
    faults = list(_match_up(battle))
    if attacker.ram:
        faults += _ram(battle)
    if attacker.option:
        faults += _option(battle, attacker.option)
    return [*faults, *_pods(attacker, defender, readings), *_pods(defender, attacker, readings)]
