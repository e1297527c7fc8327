"""Gammarauders, as the rest of the book sees it."""

from rules_kit.core.game import Game, Question
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes

from . import cities, gammasaurus, priority, recover, refit, setup, swap
from .battle import on_board, ranges
from .battle.ask import AttackAsk, BattleAsk
from .battle.solve import solve as solve_battle
from .movement.ask import MoveAsk, ask_to_move
from .movement.solve import solve as solve_move
from .pieces import GammaPiece, GammaPosition, check_pieces
from .players import check_seats
from .round import harvest
from .round.ask import STATE_KEYS, RoundAsk
from .round.ledger import current_hands
from .round.solve import solve as solve_round
from .state import GammaState
from .units import TERRAIN


def _check(position: GammaPosition) -> None:
    check_pieces(position)
    check_seats(position.state.player_list(), "state")


def _solve_attack(position: GammaPosition, ask: AttackAsk) -> Ruling:
    return on_board.solve(position, ask, current_hands(position))


def _solve_swap(position: GammaPosition, ask: swap.SwapAsk) -> Ruling:
    return swap.solve(position, ask, current_hands(position))


def _then_move(
    position: GammaPosition,
    ask: MoveAsk | cities.TrashAsk | recover.RecoverAsk | swap.SwapAsk,
    ruling: Ruling,
) -> Changes:
    """After a piece's deed, ask where it can go next."""
    return ask_to_move(ask.piece)


GAME = Game(
    id="gammarauders",
    title="Gammarauders",
    grids=("hex", "areas", "square"),
    terrain=TERRAIN,
    piece=GammaPiece,
    questions={
        "move": Question("Where can it move?", MoveAsk, solve_move, next_ask=_then_move),
        "range": Question("What is in range?", ranges.RangeAsk, ranges.solve),
        "attack": Question("What if it attacks?", AttackAsk, _solve_attack, next_ask=on_board.next_ask),
        "battle": Question("Who wins this battle?", BattleAsk, solve_battle),
        "trash": Question("Can it trash this city?", cities.TrashAsk, cities.solve, next_ask=_then_move),
        "recover": Question("What if its stun ends?", recover.RecoverAsk, recover.solve, next_ask=_then_move),
        "refit": Question("May it refit here?", refit.RefitAsk, refit.solve),
        "swap": Question("Can they swap weapons?", swap.SwapAsk, _solve_swap, next_ask=_then_move),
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
