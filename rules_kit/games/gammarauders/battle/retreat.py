"""Who flees from a lost battle on the board, and where they may go."""

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.spaces import cell

from ..movement.allowance import riders_and_walkers
from ..movement.terrain import TerrainEffects
from ..pieces import GammaPiece, GammaPosition, enemies
from ..units import MONSTERS
from .aftermath import Aftermath
from .participants import Force


def fleeing_pieces(loser: Force, result: Aftermath) -> list[GammaPiece]:
    """The survivors in the leader's space, with the leader if it is a Bioborg. A Bioborg is thrown alone."""
    if result.thrown:
        return [loser.leader]
    survivors = [member.piece for member in loser.members[result.lost :] if member.piece]
    beside = [piece for piece in survivors if piece.at == loser.space]
    return [loser.leader, *beside] if loser.leader.kind in MONSTERS else beside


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


def retreat_spaces(position: GammaPosition, winner: Force, loser: Force, result: Aftermath) -> list[str]:
    """Where the loser may go: next door, on the same tile, free of enemies and open to all who flee."""
    neighbours = list(position.grid.neighbours(loser.space))
    if result.thrown:
        return neighbours
    fleeing = fleeing_pieces(loser, result)
    if not result.retreats or not fleeing:
        return []
    leader, *others = fleeing
    escort = tuple(member.kind for member in loser.members[result.lost :] if member.piece is None)
    _, walkers = riders_and_walkers(leader.model_copy(update={"escort": escort}))
    terrain = TerrainEffects(position, leader, [*walkers, *(piece.kind for piece in others)])
    # A winner that rammed has left the space that the scenario gives it.
    held = {winner.space if enemy is winner.leader else enemy.at for enemy in enemies(position, leader)}
    open_spaces = [space for space in neighbours if space not in held and not terrain.ban(space)]
    return _on_the_tile(position, loser.space, open_spaces)
