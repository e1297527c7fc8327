"""Gammarauders, as the rest of the book sees it."""

from collections.abc import Callable
from typing import Any

from rules_kit.core.game import A, Game, Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes

from . import cities, claim, gammasaurus, layout, priority, rebuild, recover, refit, setup, swap, turns
from .battle import on_board, ranges
from .battle.ask import AttackAsk, BattleAsk
from .battle.solve import solve as solve_battle
from .movement.ask import MoveAsk, ask_to_move
from .movement.solve import solve as solve_move
from .pieces import GammaPiece, GammaPosition, check_pieces
from .players import check_seats
from .round import harvest
from .round.ask import STATE_KEYS, RoundAsk
from .round.ledger import current_standings
from .round.solve import solve as solve_round
from .standings import Standings
from .state import GammaState
from .supply import supply_faults
from .units import TERRAIN

Solve = Callable[[GammaPosition, A], Ruling]


def _check(position: GammaPosition) -> None:
    check_pieces(position)
    check_seats(position.state.player_list(), "state")


def _in_play(solve: Callable[[GammaPosition, A, Standings], Ruling], **no_answer: Any) -> Solve[A]:
    """A question on the board, refused if the position breaks a limit or the game is over.

    `no_answer` gives the keys that its answer has even then.
    """

    def solve_in_play(position: GammaPosition, ask: A) -> Ruling:
        standings, answer = current_standings(position), {**no_answer, "legal": False}
        if faults := supply_faults(position):
            return Ruling("This position breaks a limit of the game.", answer, tuple(faults))
        if standings.winner:
            step = Step("gamma.base.goal", "The game ends as soon as it is won.")
            return Ruling(f"The game is over: {standings.winner} has won.", answer, (step,))
        return solve(standings.with_passes(), ask, standings)

    return solve_in_play


def _on_board(solve: Solve[A], **no_answer: Any) -> Solve[A]:
    """The same for a question that needs nothing of the players."""
    return _in_play(lambda position, ask, _: solve(position, ask), **no_answer)


def _then_move(position: GammaPosition, ask: Any, ruling: Ruling) -> Changes:
    """After a piece's deed, ask where it can go next."""
    return ask_to_move(ask.piece)


GAME = Game(
    id="gammarauders",
    title="Gammarauders",
    grids=("hex", "areas", "square"),
    terrain=TERRAIN,
    piece=GammaPiece,
    questions={
        "move": Question("Where can it move?", MoveAsk, _in_play(solve_move, reach={}), next_ask=_then_move),
        "range": Question(
            "What is in range?", ranges.RangeAsk, _on_board(ranges.solve, in_range={}, targets=[])
        ),
        "attack": Question(
            "What if it attacks?", AttackAsk, _in_play(on_board.solve), next_ask=on_board.next_ask
        ),
        "battle": Question("Who wins this battle?", BattleAsk, solve_battle),
        "trash": Question(
            "Can it trash this city?", cities.TrashAsk, _on_board(cities.solve), next_ask=_then_move
        ),
        "recover": Question(
            "What if its stun ends?", recover.RecoverAsk, _on_board(recover.solve), next_ask=_then_move
        ),
        "refit": Question("May it refit here?", refit.RefitAsk, _on_board(refit.solve)),
        "swap": Question("Can they swap weapons?", swap.SwapAsk, _in_play(swap.solve), next_ask=_then_move),
        "claim": Question(
            "Who gets this new Pod?", claim.ClaimAsk, _in_play(claim.solve), next_ask=claim.next_ask
        ),
        "rebuild": Question(
            "Can it rebuild its Fortress?", rebuild.RebuildAsk, _in_play(rebuild.solve), next_ask=_then_move
        ),
        "new-turn": Question(
            "What if a new turn begins?", turns.NewTurnAsk, _on_board(turns.solve), next_ask=_then_move
        ),
        "layout": Question("Is this a legal start?", layout.LayoutAsk, _on_board(layout.solve)),
        "set-up": Question("What do I keep of my opening hand?", setup.SetUpAsk, setup.solve),
        "round": Question(
            "Play a round on the ledger",
            RoundAsk,
            solve_round,
            next_ask=lambda *_: {},  # Its own events clear the choices and the turn order.
            state_keys=lambda _: STATE_KEYS,
        ),
        "harvest": Question("Where will the Pods grow?", harvest.HarvestAsk, harvest.solve),
        "gammasaurus": Question(
            "What may I do with the Gammasaurus?", gammasaurus.GammasaurusAsk, gammasaurus.solve
        ),
        "priority": Question("Which effect wins?", priority.PriorityAsk, priority.solve),
    },
    check=_check,
    state=GammaState,
)
