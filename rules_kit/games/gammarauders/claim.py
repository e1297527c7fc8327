"""The `claim` question: who takes a Pod that has just appeared among carriers?"""

from collections import Counter
from typing import Annotated

from pydantic import Field

from rules_kit.core.errors import MissingInputError
from rules_kit.core.input.schema import Name, PieceName, Schema, fold
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed

from .changes import PieceChanges
from .movement.ask import ask_to_move
from .movement.errands import stops_for_pods
from .pieces import GammaPiece, GammaPosition, enemies, has_passed, of_kind
from .players import ORDER_CARDS
from .standings import Standings
from .units import MONSTERS, POPCORN, carriers


class ClaimAsk(Schema):
    """Who gets this Pod?"""

    pod: PieceName = Field(title="The new Pod")
    turn_order: Annotated[tuple[Name, ...], Field(max_length=ORDER_CARDS)] = Field(
        (), title="Players in turn order"
    )


def _can_carry(unit: GammaPiece) -> bool:
    return bool(unit.room or carriers(Counter(unit.escort)))


def _place(unit: GammaPiece, ask: ClaimAsk, standings: Standings) -> int:
    """Where a unit's player comes in the turn order."""
    names = [fold(name) for name in ask.turn_order]
    if fold(unit.player) in names:
        return names.index(fold(unit.player))
    if names or standings.order(unit) > ORDER_CARDS:
        raise MissingInputError(f"ask, turn_order: list the players in turn order, with {unit.player}.")
    return standings.order(unit)


def solve(
    position: GammaPosition, ask: ClaimAsk, standings: Standings, changes: PieceChanges | None = None
) -> Ruling:
    """Of the players with a carrier in its space, the one with the lowest turn order card takes it."""
    rule, pod = "gamma.base.new-pod", position.piece(ask.pod)
    if pod.kind != "pod":
        return Ruling("Nobody takes it.", {"legal": False}, (Step(rule, f"{pod.name} is not a loose Pod."),))
    units = [unit for unit in of_kind(position, "bioborg", *POPCORN) if unit.at == pod.space]
    steps, claimants = [], []
    for unit in filter(_can_carry, units):
        if has_passed(position, unit) and any(enemy.at == pod.at for enemy in enemies(position, unit)):
            text = f"The player of {unit.name} has passed, and cannot take a contested Pod."
            steps.append(Step("gamma.pass.forbidden", text))
        else:
            claimants.append(unit)
    if not claimants:
        steps.append(Step(rule, f"No carrier in {pod.space} is free to take it, so it lies there."))
        return Ruling("Nobody takes it.", {"legal": False}, tuple(steps))
    players = {fold(unit.player): unit.player for unit in claimants}
    claimants.sort(key=lambda unit: unit.kind not in MONSTERS)
    text = f"Only {claimants[0].player} has a carrier there that can take it."
    if len(players) > 1:
        claimants.sort(key=lambda unit: _place(unit, ask, standings))
        text = f"Of {listed(players.values())}, {claimants[0].player} comes first in turn order."
    player = claimants[0].player
    changes, cause = changes or PieceChanges(position), "a new Pod"
    events = changes.add_pods(pod, -1, cause)
    loaded, loading = changes.load(
        (unit for unit in claimants if fold(unit.player) == fold(player)), 1, cause
    )
    (name,) = loaded
    taker = changes.pieces[name]
    steps.append(Step(rule, f"{text} {name} takes the Pod.").causing(*events, *loading))
    if stop := stops_for_pods(position, taker):
        steps.append(
            Step(stop, f"{name} cannot move this turn.").causing(
                *changes.set(taker, "move_over", True, cause)
            )
        )
    return Ruling(f"{player} gets the Pod.", {"legal": True, "player": player, "piece": name}, tuple(steps))


def next_ask(position: GammaPosition, ask: ClaimAsk, ruling: Ruling) -> Changes:
    """Ask where the piece that took the Pod can go."""
    return ask_to_move(ruling.answer["piece"])
