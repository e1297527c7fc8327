"""Gammarauders, as the rest of the book sees it."""

from collections.abc import Callable
from typing import Any

from rules_kit.core.game import A, Game, Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes

from . import (
    cities,
    claim,
    escort,
    gammasaurus,
    layout,
    priority,
    rebuild,
    recover,
    refit,
    reinforcing,
    setup,
    swap,
    turns,
    whose_turn,
)
from .battle import on_board, ranges
from .battle.ask import AttackAsk, BattleAsk
from .battle.solve import solve as solve_battle
from .coups import LAST_ROUND
from .explore import danger, options
from .explore.ask import DangerAsk, OptionsAsk
from .goes import PRACTICE
from .movement.ask import MoveAsk, ask_to_move
from .movement.solve import solve as solve_move
from .pieces import GammaPiece, GammaPosition, check_pieces
from .players import check_seats
from .round import harvest
from .round.ask import STATE_KEYS, RoundAsk
from .round.ledger import current_standings
from .round.solve import solve as solve_round
from .sequence import BATTLE, HARVEST, MOVE, REBUILD, check_turn, out_of_turn
from .standings import Standings
from .state import GammaState
from .supply import supply_faults
from .units import TERRAIN

Solve = Callable[[GammaPosition, A], Ruling]
Timing = Callable[[GammaPosition, Any], list[Step]]
"""Why a board that keeps turns does not allow an ask now."""
NextAsk = Callable[[GammaPosition, Any, Ruling], Changes | None]


def _check(position: GammaPosition) -> None:
    check_pieces(position)
    check_seats(position.state.player_list(), "state")
    check_turn(position.state)


def _at_any_time(position: GammaPosition, ask: Any) -> list[Step]:
    return []


def _in_step(step: int) -> Timing:
    """For what a player's piece does in one step of the round."""
    return lambda position, ask: out_of_turn(position, step, position.piece(ask.piece))


def _time_to_attack(position: GammaPosition, ask: AttackAsk) -> list[Step]:
    """A ram's battle is part of the move."""
    faults = out_of_turn(position, MOVE if ask.ram else BATTLE, position.piece(ask.attacker))
    if faults and ask.ram:
        faults.append(Step("gamma.option.ram-declare", "A ram is declared before the Bioborg moves."))
    return faults


def _in_play(
    solve: Callable[[GammaPosition, A, Standings], Ruling], when: Timing = _at_any_time, **no_answer: Any
) -> Solve[A]:
    """A question on the board, refused if it is out of turn, a limit is broken or the game is over.

    `no_answer` gives the keys that its answer has even then.
    """

    def solve_in_play(position: GammaPosition, ask: A) -> Ruling:
        standings, answer = current_standings(position), {**no_answer, "legal": False}
        if faults := supply_faults(position):
            return Ruling("This position breaks a limit of the game.", answer, tuple(faults))
        if standings.winner and not position.state.is_out_of_rounds:
            step = Step("gamma.base.goal", "The game ends as soon as it is won.")
            return Ruling(f"The game is over: {standings.winner} has won.", answer, (step,))
        if position.state.is_out_of_rounds:
            rule = LAST_ROUND if position.state.deck else PRACTICE
            step = Step(rule, f"The game stopped after round {position.state.last_round}.")
            return Ruling("The last round is over.", answer, (step,))
        if faults := when(position, ask):
            return Ruling(faults[0].text, answer, tuple(faults))
        return solve(standings.with_passes(), ask, standings)

    return solve_in_play


def _on_board(solve: Solve[A], when: Timing = _at_any_time, **no_answer: Any) -> Solve[A]:
    """The same for a question that needs nothing of the players."""
    return _in_play(lambda position, ask, _: solve(position, ask), when, **no_answer)


def _then_move(position: GammaPosition, ask: Any, ruling: Ruling) -> Changes | None:
    """After a piece's deed, ask where it can go next."""
    return ask_to_move(ask.piece)


def _after_refit(position: GammaPosition, ask: refit.RefitAsk, ruling: Ruling) -> Changes | None:
    """Most tasks only say what is allowed."""
    return _or_whose_turn(_then_move)(position, ask, ruling) if ruling.events else None


def _or_whose_turn(next_ask: NextAsk) -> NextAsk:
    """On a board that keeps turns, ask instead whose turn it is."""
    return lambda position, ask, ruling: (
        whose_turn.ASK_WHOSE_TURN if position.state.step else next_ask(position, ask, ruling)
    )


GAME = Game(
    id="gammarauders",
    title="Gammarauders",
    grids=("hex", "areas", "square"),
    terrain=TERRAIN,
    piece=GammaPiece,
    questions={
        "move": Question(
            "Where can it move?", MoveAsk, _in_play(solve_move, _in_step(MOVE), reach={}), next_ask=_then_move
        ),
        "range": Question(
            "What is in range?", ranges.RangeAsk, _on_board(ranges.solve, in_range={}, targets=[])
        ),
        "attack": Question(
            "What if it attacks?",
            AttackAsk,
            _in_play(on_board.solve, _time_to_attack),
            next_ask=_or_whose_turn(on_board.next_ask),
        ),
        "options": Question("What are its options?", OptionsAsk, _in_play(options.solve, options=[])),
        "danger": Question("Where is it safe?", DangerAsk, _in_play(danger.solve, danger={})),
        "battle": Question("Who wins this battle?", BattleAsk, solve_battle),
        "trash": Question(
            "Can it trash this city?",
            cities.TrashAsk,
            _in_play(cities.solve, _in_step(MOVE)),
            next_ask=_then_move,
        ),
        "recover": Question(
            "What if its stun ends?", recover.RecoverAsk, _on_board(recover.solve), next_ask=_then_move
        ),
        "refit": Question("May it refit here?", refit.RefitAsk, _in_play(refit.solve), next_ask=_after_refit),
        "swap": Question(
            "Can they swap weapons?", swap.SwapAsk, _in_play(swap.solve), next_ask=_or_whose_turn(_then_move)
        ),
        "claim": Question(
            "Who gets this new Pod?",
            claim.ClaimAsk,
            _in_play(claim.solve, lambda position, _: out_of_turn(position, HARVEST)),
            next_ask=_or_whose_turn(claim.next_ask),
        ),
        "rebuild": Question(
            "Can it rebuild its Fortress?",
            rebuild.RebuildAsk,
            _in_play(rebuild.solve, _in_step(REBUILD)),
            next_ask=_or_whose_turn(_then_move),
        ),
        "new-turn": Question(
            "What if a new turn begins?", turns.NewTurnAsk, _on_board(turns.solve), next_ask=_then_move
        ),
        "turn": Question(
            "Whose turn is it?",
            whose_turn.TurnAsk,
            _in_play(whose_turn.solve, step=None, to_play=None),
            next_ask=whose_turn.next_ask,
        ),
        "reinforce": Question(
            "What do reinforcements bring?",
            reinforcing.ReinforceAsk,
            _in_play(reinforcing.solve),
            next_ask=lambda *_: whose_turn.ASK_WHOSE_TURN,
        ),
        "escort": Question(
            "Who goes with it?",
            escort.EscortAsk,
            _on_board(escort.solve, _in_step(MOVE)),
            next_ask=_then_move,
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
