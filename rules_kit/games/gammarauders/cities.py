"""The `trash` question: may this piece trash the city where it stands?"""

from pydantic import Field

from rules_kit.core.events import TerrainChanged
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .changes import PieceChanges
from .movement.search import duty_to_head_home
from .pieces import GammaPiece, GammaPosition, has_passed, of_kind, rivals
from .standings import Standings
from .units import CITY, MONSTERS, TERRAIN_NAMES, TRASHED_CITY


class TrashAsk(Schema):
    """May this piece trash its city?"""

    piece: PieceName = Field(title="Piece")


def _faults(position: GammaPosition, piece: GammaPiece) -> list[Step]:
    faults = []
    letter = position.grid.terrain(piece.space)
    if letter == TRASHED_CITY:
        faults.append(Step("gamma.terrain.trashed-city", f"The city in {piece.space} is already trashed."))
    elif letter != CITY:
        text = f"{piece.name} must stand in a city. The terrain in {piece.space} is {TERRAIN_NAMES[letter]}."
        faults.append(Step("gamma.faq.trash-city", text))
    if piece.kind not in MONSTERS:
        faults.append(
            Step("gamma.faq.popcorn-trash", f"Only a Bioborg can trash a city. A {piece.label} cannot.")
        )
    if has_passed(position, piece):
        faults.append(Step("gamma.pass.cash-in", "Its player passed, and gave up the rest of the round."))
    fortresses = [fortress for fortress in of_kind(position, "fortress") if fortress.at == piece.at]
    if letter == CITY and any(rivals(piece, fortress) for fortress in fortresses):
        faults += [
            Step("gamma.faq.trash-city", "Another player's Fortress stands here. Saying so is not enough."),
            Step(
                "gamma.faq.fortress-city",
                "A Bioborg that attacks the Fortress trashes the city, win or lose.",
            ),
        ]
    elif letter == CITY and fortresses:
        faults.append(Step("gamma.base.trash", "A Bioborg never trashes the city of its own Fortress."))
    return faults


def solve(position: GammaPosition, ask: TrashAsk, standings: Standings) -> Ruling:
    """A Bioborg trashes a city by saying so, unless a Fortress stands there."""
    piece = position.piece(ask.piece)
    if faults := _faults(position, piece) or duty_to_head_home(
        position, piece, standings, "Trashing the city"
    ):
        return Ruling(f"{piece.name} cannot trash a city in {piece.space}.", {"legal": False}, tuple(faults))
    trashing = TerrainChanged(piece.space, TRASHED_CITY, f"trashed by {piece.name}")
    stopping = PieceChanges(position).set(piece, "move_over", True, "trashing a city")
    steps = (
        Step("gamma.faq.trash-city", "Its player just says so. No weapon, Pod or roll is needed."),
        Step("gamma.terrain.trashed-city", f"From then on {piece.space} counts as plains.").causing(trashing),
        Step("gamma.base.trash", f"{piece.name} moves no farther this turn.").causing(*stopping),
    )
    return Ruling(f"{piece.name} can trash the city in {piece.space}.", {"legal": True}, steps)
