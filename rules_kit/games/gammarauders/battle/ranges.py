"""The `range` question: which spaces a piece can attack."""

from collections import Counter

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import GammaPiece, GammaPosition, enemies, has_passed, shelter, within
from ..sequence import BATTLE, out_of_turn
from ..units import MONSTERS, POPCORN, UNITS
from ..weapons import best_weapon, showing
from .legality import popcorn_against_fortress


class RangeAsk(Schema):
    """What is in range of this piece?"""

    piece: PieceName = Field(title="Attacker")


def range_of(piece: GammaPiece) -> int:
    """How many spaces away a piece can attack. 0 is its own space."""
    if piece.kind in POPCORN:
        return POPCORN[piece.kind].range
    return piece.weapon_range if piece.weapon is not None else 0


def fresh_escort(piece: GammaPiece) -> Counter[str]:
    """The units of a Bioborg's escort that have not attacked this turn."""
    escort: Counter[str] = Counter(piece.escort)
    return escort - Counter(piece.escort_attacked)


def escort_range(piece: GammaPiece) -> int:
    """How far the longest-ranged unit of a Bioborg's escort can attack."""
    return max((POPCORN[kind].range for kind in fresh_escort(piece)), default=0)


def _with_longest_range(piece: GammaPiece) -> GammaPiece:
    return (
        showing(piece, best_weapon(piece, limits.FIGURE)) if piece.other_weapons and piece.weapons else piece
    )


def _in_range(position: GammaPosition, piece: GammaPiece, *, escort_only: bool = False) -> dict[str, int]:
    return within(position, piece.space, max(0 if escort_only else range_of(piece), escort_range(piece)))


def _objections(
    position: GammaPosition, piece: GammaPiece, *, escort_only: bool = False
) -> dict[GammaPiece, list[Step]]:
    """Each enemy in range, with any reason that it is no target."""
    near, found = _in_range(position, piece, escort_only=escort_only), {}
    for enemy in enemies(position, piece):
        if enemy.space in near and not enemy.trashed:
            by_bioborg = piece.kind in MONSTERS and not escort_only and near[enemy.space] <= range_of(piece)
            sheltered = not by_bioborg and shelter(position, enemy)
            found[enemy] = popcorn_against_fortress(position.readings) if sheltered else []
    return found


def targets(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The enemies in range that this piece, or else its escort, is allowed to fight."""
    found = _objections(position, _with_longest_range(piece), escort_only=piece.stunned or piece.attacked)
    return [enemy for enemy, objections in found.items() if not objections]


def may_start_battle(position: GammaPosition, piece: GammaPiece) -> bool:
    """Whether a piece is free to attack, and on a board that keeps turns, whether now is the time."""
    return is_free_to_attack(position, piece) and not out_of_turn(position, BATTLE, piece)


def is_free_to_attack(position: GammaPosition, piece: GammaPiece) -> bool:
    """Whether a piece is a unit that is free to attack, or has an escort that is."""
    if piece.kind not in UNITS or has_passed(position, piece):
        return False
    return not (piece.stunned or piece.attacked) or bool(fresh_escort(piece))


def range_step(piece: GammaPiece) -> Step:
    """The rule that sets a piece's range."""
    spaces = range_of(piece)
    if not spaces:
        who = f"A {piece.label}" if piece.kind in POPCORN else f"With no ranged weapon, {piece.name}"
        return Step("gamma.assume.range", f"{who} attacks only in its own space.")
    if piece.kind in POPCORN:
        return Step("gamma.battle.range", f"A {piece.label} attacks up to {counted(spaces, 'space')} away.")
    return Step("gamma.assume.range", f"The weapon of {piece.name} reaches {counted(spaces, 'space')}.")


def solve(position: GammaPosition, ask: RangeAsk) -> Ruling:
    """Hover Tanks attack 1 space away and Thunder Tubes 2."""
    piece = _with_longest_range(position.piece(ask.piece))
    if piece.kind not in UNITS:
        step = Step("gamma.assume.fixed", f"A {piece.label} never starts a battle.")
        return Ruling(f"{piece.name} cannot attack.", {"in_range": {}, "targets": []}, (step,))
    near, objections = _in_range(position, piece), _objections(position, piece)
    steps = [range_step(piece)]
    if escort_range(piece) > range_of(piece):
        text = f"Its escort can attack without it, up to {counted(escort_range(piece), 'space')} away."
        steps.append(Step("gamma.battle.range", text))
    if len(near) > 1:
        steps.append(
            Step("gamma.assume.line-of-fire", "Count spaces by the shortest way. No terrain blocks a shot.")
        )
    steps += dict.fromkeys(step for reasons in objections.values() for step in reasons)
    names = [enemy.name for enemy, reasons in objections.items() if not reasons]
    verdict = f"{piece.name} has {listed(names) or 'no target'} in range."
    return Ruling(verdict, {"in_range": near, "targets": names}, tuple(steps))
