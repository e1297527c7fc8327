"""The `rebuild` question: a carrier brings a Pod to its trashed Fortress."""

from pydantic import Field

from rules_kit.core.events import TerrainChanged
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .changes import PieceChanges
from .pieces import GammaPiece, GammaPosition, has_passed, own_fortress
from .standings import Standings
from .units import CITY, TRASHED_CITY, UNITS


class RebuildAsk(Schema):
    """Can this piece's Pod rebuild its Fortress?"""

    piece: PieceName = Field(title="Carrier")


def faults_of(position: GammaPosition, carrier: GammaPiece) -> list[Step]:
    """Why this piece cannot rebuild its player's Fortress."""
    rule, fortress = "gamma.base.rebuild", own_fortress(position, carrier)
    if fortress is None:
        return [Step(rule, f"{carrier.name} has no Fortress of its own on the board.")]
    if not fortress.trashed:
        return [Step("gamma.rebuild.cost", f"{fortress.name} is not trashed.")]
    faults = []
    if carrier.kind not in UNITS or not carrier.capacity or not carrier.held:
        faults.append(
            Step(rule, f"A Bioborg, Soldier or Veteran must bring a Pod, and {carrier.name} has not.")
        )
    if carrier.space != fortress.space:
        faults.append(Step(rule, f"{carrier.name} must be in the Fortress's space, {fortress.space}."))
    if carrier.ram_stunned:
        faults.append(
            Step("gamma.option.ram-stun", f"{carrier.name} is stunned by its ram, and cannot use Pods.")
        )
    if has_passed(position, carrier) and position.readings["gamma-pass-rebuild"] == "no":
        faults.append(Step("gamma.pass.cash-in", "Its player passed, and gave up the rest of the round."))
    return faults


def solve(position: GammaPosition, ask: RebuildAsk, standings: Standings) -> Ruling:
    """One Pod, burned in the Fortress's own space, rebuilds it and its city."""
    carrier = position.piece(ask.piece)
    fortress, faults = own_fortress(position, carrier), faults_of(position, carrier)
    if faults or fortress is None:
        return Ruling(f"{carrier.name} cannot rebuild the Fortress.", {"legal": False}, tuple(faults))
    changes, cause = PieceChanges(position), "rebuilding"
    events = changes.add_pods(carrier, -1, cause) + changes.set(fortress, "trashed", None, cause)
    account = standings.of(carrier)
    if account:
        events += standings.rebuild(account)
    steps = [
        Step("gamma.base.rebuild", f"{carrier.name} has brought a Pod to {fortress.space}."),
        Step("gamma.rebuild.cost", f"In step 5 it burns the Pod, and {fortress.name} stands again.").causing(
            *events
        ),
    ]
    if position.grid.terrain(fortress.space) == TRASHED_CITY:
        city = TerrainChanged(fortress.space, CITY, cause)
        steps.append(Step("gamma.faq.fortress-city", "Its city is rebuilt with it.").causing(city))
    if account:
        steps += standings.victory(fortress)
    verdict = f"{carrier.name} rebuilds {fortress.name}."
    if standings.winner:
        verdict += f" {standings.winner} wins the game!"
    return Ruling(verdict, {"legal": True, "game_winner": standings.winner}, tuple(steps))
