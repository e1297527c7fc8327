"""Step 3 on a board: a Pod grows, and a carrier that stands there takes it."""

from dataclasses import replace

from rules_kit.core.ruling import Step

from . import claim
from .changes import PieceChanges
from .deck import DECK
from .pieces import GammaPosition, of_kind
from .round.harvest import TWO_DICE, growth
from .standings import Standings


def grow(
    position: GammaPosition, player: str, roll: int, standings: Standings
) -> tuple[GammaPosition, list[Step]]:
    """One player's roll, and the position that it leaves."""
    space = position.grid.find(position.state.patches[roll - TWO_DICE.lowest])
    changes, cause = PieceChanges(position), "the harvest"
    heap = next((heap for heap in of_kind(position, "pod") if heap.at == space), None)
    events = changes.add_pods(heap, 1, cause) if heap else [changes.drop(space, 1, cause)]
    steps = [growth(player, roll).causing(*events)]
    position = replace(position, pieces=tuple(changes.pieces.values()))
    ask = claim.ClaimAsk.model_validate({"pod": (heap or position.pieces[-1]).name})
    claiming = claim.solve(position, ask, standings, changes)
    if claiming.answer["legal"]:
        steps += [*claiming.steps, Step(DECK, "A player could leave it lying, but the book never does.")]
    return replace(position, pieces=tuple(changes.pieces.values())), steps
