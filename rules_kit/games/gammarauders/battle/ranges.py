"""The `range` question: which spaces a piece can attack."""

from pydantic import Field

from rules_kit.core.board.reach import reach
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import GammaPiece, GammaPosition, enemies, has_passed
from ..units import POPCORN, UNITS


class RangeAsk(Schema):
    """What is in range of this piece?"""

    piece: PieceName = Field(title="Attacker")


def range_of(piece: GammaPiece) -> int:
    """How many spaces away a piece can attack. 0 is its own space."""
    if piece.kind in POPCORN:
        return POPCORN[piece.kind].range
    return piece.weapon_range if piece.weapon is not None else 0


def within(position: GammaPosition, space: str, spaces: int) -> dict[str, int]:
    """Every space this near, with its distance. Terrain does not matter."""
    near = position.grid.neighbours
    return reach(space, lambda here: ((there, 1) for there in near(here)), spaces).costs


def targets(position: GammaPosition, piece: GammaPiece) -> list[GammaPiece]:
    """The enemies in range that this piece is allowed to fight."""
    near = within(position, piece.space, range_of(piece))
    found = [enemy for enemy in enemies(position, piece) if enemy.at in near and not enemy.trashed]
    if piece.kind in POPCORN:
        return [enemy for enemy in found if enemy.kind != "fortress"]
    return found


def may_start_battle(position: GammaPosition, piece: GammaPiece) -> bool:
    """Whether a piece is a unit that is free to attack."""
    return piece.kind in UNITS and not piece.stunned and not has_passed(position, piece)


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
    piece = position.piece(ask.piece)
    if piece.kind not in UNITS:
        step = Step("gamma.assume.fixed", f"A {piece.label} never starts a battle.")
        return Ruling(f"{piece.name} cannot attack.", {"in_range": {}, "targets": []}, (step,))
    near, found = within(position, piece.space, range_of(piece)), targets(position, piece)
    steps = [range_step(piece)]
    if range_of(piece):
        steps.append(
            Step("gamma.assume.range", "Count spaces by the shortest way. No terrain blocks a shot.")
        )
    kinds_in_range = {enemy.kind for enemy in enemies(position, piece) if enemy.at in near}
    if piece.kind in POPCORN and "fortress" in kinds_in_range:
        steps.append(Step("gamma.battle.match-ups", "Popcorn cannot attack a Fortress without a Bioborg."))
    names = [target.name for target in found]
    verdict = f"{piece.name} has {listed(names) or 'no target'} in range."
    return Ruling(verdict, {"in_range": near, "targets": names}, tuple(steps))
