"""Who flees from a lost battle on the board, and where they may go."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.spaces import cell
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..changes import PieceChanges
from ..movement.allowance import pod_left_behind, riders_and_walkers
from ..movement.terrain import TerrainEffects
from ..pieces import GammaPiece, GammaPosition, enemies, neighbours
from ..units import MONSTERS, POPCORN
from .ask import AttackAsk


@dataclass(frozen=True)
class Retreat:
    """One player's survivors in one space, who go together."""

    pieces: tuple[GammaPiece, ...]
    spaces: tuple[str, ...]
    """Where they may go."""
    thrown: bool = False
    cornered: bool = False
    """Whether every one of those spaces holds enemies."""
    destination: str | None = None
    closed: Mapping[str, Step] = field(default_factory=dict)
    """Why they may not go to each other neighbouring space."""

    @property
    def leader(self) -> GammaPiece:
        return self.pieces[0]


def _on_the_tile(position: GammaPosition, start: str, spaces: list[str]) -> list[str]:
    """Those of the spaces that the reading of "on map tile" allows."""
    grid = position.grid
    if not isinstance(grid, AreaGrid):
        return spaces
    tiles = {name: cell(area.tile) for name, area in grid.areas.items() if area.tile}
    if start not in tiles:
        return spaces
    same = [space for space in spaces if tiles.get(space) in (tiles[start], None)]
    if same != spaces and position.readings["gamma-retreat-tile"] == "same":
        return same
    return spaces


def throw_of(position: GammaPosition, bioborg: GammaPiece) -> Retreat:
    """A thrown Bioborg lands in any neighbouring space."""
    return Retreat((bioborg,), neighbours(position.grid, bioborg.space), thrown=True)


def retreat_of(position: GammaPosition, pieces: list[GammaPiece]) -> Retreat:
    """Next door, on the tile, open to all who flee, and free of enemies if any such space is."""
    leader, *others = sorted(pieces, key=lambda piece: piece.kind not in MONSTERS)
    kinds: list[str] = [piece.kind for piece in others]
    for piece in pieces:
        _, walkers = riders_and_walkers(piece)
        kinds += walkers
    terrain = TerrainEffects(position, leader, kinds)
    beside = neighbours(position.grid, leader.space)
    closed = {space: ban for space in beside if (ban := terrain.ban(space))}
    enterable = [space for space in beside if space not in closed]
    allowed = _on_the_tile(position, leader.space, enterable)
    held = {enemy.at for enemy in enemies(position, leader) if not enemy.trashed}
    free = [space for space in allowed if space not in held]
    for space in enterable:
        if space not in allowed:
            closed[space] = Step("gamma.battle.loser-retreat", f"{space} is on another tile.")
        elif free and space not in free:
            closed[space] = Step(
                "gamma.assume.retreat", f"{space} holds an enemy, and another space is free."
            )
    return Retreat((leader, *others), tuple(free or allowed), cornered=not free, closed=closed)


def _wanted(retreat: Retreat, ask: AttackAsk) -> str | None:
    """The space that `other_retreats` gives for any of these pieces."""
    names = {fold(piece.name) for piece in retreat.pieces}
    return next((space for name, space in (ask.other_retreats or {}).items() if fold(name) in names), None)


def with_destinations(retreats: list[Retreat], ask: AttackAsk) -> list[Retreat]:
    """The first waits for `retreat` if it has a choice. The rest follow it where they can, unless told."""
    if not retreats:
        return []
    first, *others = retreats
    lead = ask.retreat if ask.retreat in first.spaces else None
    if len(first.spaces) == 1:
        lead = first.spaces[0]
    settled = [replace(first, destination=lead)]
    for retreat in others:
        preferred = (_wanted(retreat, ask), lead, *retreat.spaces)
        destination = next((space for space in preferred if space in retreat.spaces), None)
        settled.append(replace(retreat, destination=destination))
    return settled


def _going(retreat: Retreat, who: str, changes: PieceChanges) -> Iterator[Step]:
    rule, cause = "gamma.battle.loser-retreat", "its retreat"
    if retreat.thrown:
        rule, cause = "gamma.option.throw", "a Throw"
    if not retreat.spaces:
        yield Step("gamma.assume.trapped", f"{who} can enter no neighbouring space, and must stay.")
        return
    if retreat.cornered:
        yield Step(
            "gamma.assume.retreat", f"{who} can reach no space free of enemies, and must flee among them."
        )
    text = f"{who} can go to {listed(retreat.spaces, 'or')}."
    if retreat.destination is None:
        yield Step(rule, text)
        return
    for piece in retreat.pieces:
        if piece.kind in POPCORN and piece.carrying_pod and not piece.is_carrier:
            yield pod_left_behind(piece).causing(*changes.leave_behind(piece))
    if len(retreat.spaces) > 1:
        text += f" The choice is {retreat.destination}."
    moves = [changes.move(piece, retreat.destination, cause) for piece in retreat.pieces]
    yield Step(rule, text).causing(*moves)


def retreat_steps(retreats: list[Retreat], ask: AttackAsk, changes: PieceChanges) -> Iterator[Step]:
    """Each retreat with its moves, and any space that was asked for and is not allowed."""
    for retreat in retreats:
        who, wanted = "The loser", ask.retreat
        if retreat is not retreats[0]:
            who, wanted = listed(piece.name for piece in retreat.pieces), _wanted(retreat, ask)
        yield from _going(retreat, who, changes)
        if wanted and wanted not in retreat.spaces:
            yield Step("gamma.assume.retreat", f"{who} cannot go to {wanted}.")
            if wanted in retreat.closed:
                yield retreat.closed[wanted]
