"""The `round` question: a ledger that walks one round through its six steps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes

from ..dice import roll_for_sums
from ..pieces import GammaPosition
from ..players import check_seats, deal
from ..sequence import BATTLE, DEAL, HARVEST, OVER, SEQUENCE, stage
from ..steps import with_only_rolls
from ..turns import forgetting
from .ask import RoundAsk
from .ledger import Ledger
from .search import Keys, legal_choices


def _answer(ledger: Ledger) -> dict[str, Any]:
    return {
        "legal": not ledger.faults,
        "step": min(ledger.step, BATTLE),
        "over": ledger.step == OVER,
        "to_play": ledger.current.name if ledger.under_way else None,
        "players": {
            account.name: {
                "cards": account.hand.size,
                "pods": account.pods,
                "popcorn": dict(+account.popcorn),
                "mines": account.mines,
                "picks": account.picks,
                "passed": account.passed,
                "trashed": account.trashed,
            }
            for account in ledger.accounts
        },
        "coups": {account.name: account.coups for account in ledger.accounts},
        "game_winner": ledger.winner.name if ledger.winner else None,
        "loose_pods": ledger.loose_pods,
        "harvest": ledger.harvest,
        "refused": ledger.refused,
    }


def _into_choice(roll: Chance, earlier: list[Keys], choice: Keys) -> Chance:
    """A roll that gives some keys of a choice, made to put that choice after the earlier ones."""

    def enter(faces: Sequence[int]) -> Changes:
        return {"ask.choices": [*earlier, {**choice, **roll.enter(faces)}]}

    return replace(roll, enter=enter)


def _needs(ledger: Ledger, ask: RoundAsk) -> Chance | Decision:
    """What a round that is under way waits for. A player whose cards hold up the step sees to that first."""
    made = [choice.as_data() for choice in ask.choices]
    if ledger.unfinished:
        return _into_choice(ledger.unfinished.roll, made[:-1], made[-1])
    if ledger.step == HARVEST and not ledger.must_discard:
        roll = roll_for_sums(f"Roll 2d6 for the harvest of {ledger.current.name}.", {"roll": 2})
        return _into_choice(roll, made, {"player": ledger.current.name, "do": "harvest"})
    chooser = ledger.must_discard[0] if ledger.must_discard else ledger.current
    # Each option is the whole list, as the earlier choices may be in the state and not in the ask.
    options = tuple([*made, choice] for choice in legal_choices(ledger, chooser))
    return Decision(chooser.name, f"What does {chooser.name} do next?", "ask.choices", options)


def solve(position: GammaPosition, ask: RoundAsk) -> Ruling:
    """Play the choices in order. Until the round is over, only its latest step is told."""
    check_seats(ask.players, "ask")
    try:
        ledger = Ledger(ask.players, ask.loose_pods, ask.choices, position.readings)
    except ScenarioError as error:
        raise type(error)(f"ask, {error}") from None
    answer = _answer(ledger)
    if position.state.winner and not ledger.winner:
        step = Step("gamma.base.goal", f"{position.state.winner} has won the game.")
        answer |= {"legal": False, "game_winner": position.state.winner}
        return Ruling("The game is over.", answer, (step,), workings=ledger)
    if position.state.step:
        step = Step(SEQUENCE, f"The board is at step {position.state.step}, and a round is played only once.")
        return Ruling(
            "This round is played on the board.", answer | {"legal": False}, (step,), workings=ledger
        )
    if ledger.faults:
        verdict = "The game is over." if ledger.winner else "These players break a limit of the game."
        return Ruling(verdict, answer, tuple(ledger.faults), workings=ledger)
    if ledger.step == DEAL:
        step = Step("gamma.turn.order-cards", "Deal from all 6 turn order cards, however few are playing.")
        verdict = f"{stage(DEAL)}. Deal a card to each player."
        return Ruling(verdict, answer, (step,), needs=deal(ask.players), workings=ledger)
    news = [step.text for step in ledger.latest] if ask.choices else []
    if ledger.step == OVER:
        verdict = " ".join(news if ledger.winner else [*news, f"{stage(OVER)}."])
        *earlier, last = ledger.steps
        return Ruling(verdict, answer, (*earlier, last.causing(*forgetting(position))), workings=ledger)
    verdict = " ".join([*news, f"{stage(ledger.step)}, {ledger.current.name} to play."])
    steps = with_only_rolls(step for step in ledger.steps if step.stage == ledger.latest[0].stage)
    return Ruling(verdict, answer, tuple(steps), needs=_needs(ledger, ask), workings=ledger)
