"""The `turn` question: whose turn it is on the board, what they may do, and who follows when they finish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Changed
from rules_kit.core.input.schema import Name, PieceName, Schema, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed

from . import rebuild, refit
from .battle.ranges import is_free_to_attack, targets
from .movement.allowance import reasons_to_stay
from .movement.search import duty_to_head_home
from .pieces import GammaPiece, GammaPosition, of_kind
from .players import HAND_LIMIT, ORDER_CARDS, CardNumber, Order, deal_cards
from .recover import recovery
from .sequence import (
    BATTLE,
    DEAL,
    HARVEST,
    MOVE,
    REBUILD,
    REINFORCE,
    SEQUENCE,
    belongs_to,
    stage,
    to_play,
    turn_order,
)
from .standings import Standings
from .state import GammaState
from .turns import forgetting
from .units import UNITS

ASK_WHOSE_TURN: Changes = {"question": "turn", "ask": None}
PRACTICE = "gamma.assume.practice"
_VERBS = {MOVE: "move", REBUILD: "rebuild or refit with", BATTLE: "attack with"}
"""The steps that are played on the board. The players see to the others at the table."""


class TurnAsk(Schema):
    """Whose turn is it, and who is next?"""

    piece: PieceName | None = Field(None, title="Chosen piece")
    done: bool = Field(False, title="The player is done")
    dealt: Annotated[tuple[Order, ...], Field(max_length=ORDER_CARDS)] = Field((), title="Cards dealt")
    discard: Name | None = Field(None, title="Discards a card")
    card: CardNumber | None = Field(None, title="The card to discard")


@dataclass(frozen=True)
class Go:
    """One player's part in one step."""

    step: int
    player: str


def _may_act(position: GammaPosition, unit: GammaPiece, step: int) -> bool:
    if step == MOVE:
        return not reasons_to_stay(position, unit)
    if step == REBUILD:
        return not rebuild.faults_of(position, unit) or not refit.faults_of(position, unit, "take-weapon")
    return step == BATTLE and is_free_to_attack(position, unit) and bool(targets(position, unit))


def ready(position: GammaPosition, go: Go) -> list[GammaPiece]:
    """The player's units that still have something to do in that step."""
    if go.player in _skipping(position.state):
        return []
    units = [unit for unit in of_kind(position, *UNITS) if belongs_to(unit, go.player)]
    return [unit for unit in units if _may_act(position, unit, go.step)]


def current_go(state: GammaState) -> Go | None:
    player = to_play(state)
    return Go(state.step, player) if state.step and player else None


def what_is_left(position: GammaPosition, go: Go) -> str:
    """What a player may still do, in a sentence."""
    if go.step not in _VERBS:
        return f"{go.player} plays this step at the table."
    if names := [unit.name for unit in ready(position, go)]:
        return f"{go.player} may {_VERBS[go.step]} {listed(names)}."
    return f"{go.player} has nothing left to {_VERBS[go.step]}."


def _skipping(state: GammaState) -> list[str]:
    return [match("player", name, state.players) for name in state.skipping]


def _set(key: str, value: Any, cause: str) -> Changed:
    return Changed("", key, value, cause, of="game")


def _reason_to_skip(position: GammaPosition, go: Go) -> Step | None:
    if go.step in position.state.left_out:
        return Step(PRACTICE, f"This game leaves out step {go.step}.")
    if go.player in _skipping(position.state):
        return Step("gamma.option.clock-cleaned", f"{go.player} skips the whole of this turn.")
    if go.step in _VERBS and not ready(position, go):
        return Step(SEQUENCE, f"{go.player} has nothing to do in step {go.step}.")
    return None


def _stuns_ending(position: GammaPosition, go: Go) -> Iterator[Step]:
    """A player's turn ends with their part in step 6. So does any stun that dates from an earlier turn."""
    if go.step == BATTLE:
        for unit in of_kind(position, "bioborg"):
            if belongs_to(unit, go.player):
                yield from recovery(unit, except_for=unit.new_stuns)


def _round_ending(position: GammaPosition) -> Iterator[Step]:
    state, cause = position.state, "the end of the round"
    events = [
        *forgetting(position),
        *(Changed(piece.name, "passed", None, cause) for piece in position.pieces if piece.passed),
        *(Changed(name, "order", None, cause, of="player") for name in state.players),
        _set("round", min(state.round + 1, limits.FIGURE), cause),
        _set("step", DEAL, cause),
        _set("to_play", None, cause),
        _set("skipping", list(state.skipping_next) or None, cause),
        _set("skipping_next", None, cause),
    ]
    text = f"Round {state.round} is over, and the turn order cards are handed in."
    yield Step("gamma.turn.order-cards", text).causing(*events)
    if state.round == state.last_round:
        yield Step(PRACTICE, "That was the last round of this game.")


def _handing_on(position: GammaPosition, later: Sequence[Go]) -> tuple[Go | None, list[Step]]:
    """The first of these in which there is anything to do, or None at the round's end, and the way there."""
    steps: list[Step] = []
    for go in later:
        reason = _reason_to_skip(position, go)
        if reason is None:
            events = _set("step", go.step, "the next turn"), _set("to_play", go.player, "the next turn")
            return go, [*steps, Step(SEQUENCE, f"{stage(go.step)}, {go.player} to play.").causing(*events)]
        if reason not in steps:
            steps.append(reason)
        steps += _stuns_ending(position, go)
    return None, [*steps, *_round_ending(position)]


def _goes(order: Sequence[str]) -> list[Go]:
    return [Go(step, player) for step in (REINFORCE, HARVEST, MOVE, REBUILD, BATTLE) for player in order]


def _answer(go: Go | None, *, legal: bool = True) -> dict[str, Any]:
    return {"legal": legal, "step": go.step if go else DEAL, "to_play": go.player if go else None}


def _after(position: GammaPosition, go: Go) -> tuple[Go | None, list[Step]]:
    goes = _goes(turn_order(position.state))
    return _handing_on(position, goes[goes.index(go) + 1 :])


def reasons_to_play_on(position: GammaPosition, go: Go, standings: Standings) -> list[Step]:
    """Why a player cannot finish yet: a Bioborg that must go home, or a hand that holds up the step."""
    reasons = []
    for unit in ready(position, go):
        reasons += duty_to_head_home(position, unit, standings)
    following, _ = _after(position, go)
    if following is None or following.step != go.step:
        for account in standings.over_limit:
            text = f"{account.name} must play or discard down to {HAND_LIMIT} cards."
            reasons.append(Step("gamma.base.hand", text))
    return reasons


def _finish(position: GammaPosition, go: Go, standings: Standings) -> Ruling:
    if reasons := reasons_to_play_on(position, go, standings):
        return Ruling(f"{go.player} cannot finish yet.", _answer(go, legal=False), tuple(reasons))
    following, onward = _after(position, go)
    steps = (Step(SEQUENCE, f"{go.player} is done."), *_stuns_ending(position, go), *onward)
    verdict = f"{go.player} is done with step {go.step}."
    if following is None:
        verdict = f"Round {position.state.round} is over."
        if go.step != BATTLE:
            verdict += " Nobody has an attack to make."
    return Ruling(verdict, _answer(following), steps)


def _deal(position: GammaPosition, ask: TurnAsk) -> Ruling:
    rule, players = "gamma.turn.order-cards", list(position.state.players)
    if not ask.dealt:
        step = Step(rule, "Deal from all 6 turn order cards, however few are playing.")
        needs = deal_cards(len(players), lambda cards: {"ask.dealt": cards})
        return Ruling("Deal the turn order cards.", _answer(None), (step,), needs=needs)
    if not len(players) == len(ask.dealt) == len(set(ask.dealt)):
        raise ScenarioError(
            f"ask, dealt: give {counted(len(players), 'different card')}, one for each player."
        )
    cards = dict(zip(players, ask.dealt, strict=True))
    order = sorted(players, key=cards.__getitem__)
    dealing = Step(rule, f"The deal gives the order {listed(f'{name} ({cards[name]})' for name in order)}.")
    events = [Changed(name, "order", cards[name], "the deal", of="player") for name in players]
    following, onward = _handing_on(position, _goes(order))
    verdict = f"{order[0]} goes first, with card {cards[order[0]]}."
    return Ruling(verdict, _answer(following), (dealing.causing(*events), *onward))


def _discard(position: GammaPosition, ask: TurnAsk, standings: Standings) -> Ruling:
    rule, go = "gamma.base.hand", current_go(position.state)
    name = match("player", ask.discard or "", position.state.players)
    account = next((account for account in standings.over_limit if account.name == name), None)
    if account is None:
        step = Step(rule, f"{name} is within the limit of {HAND_LIMIT}, and need not discard.")
        return Ruling(f"{name} need not discard.", _answer(go, legal=False), (step,))
    events = standings.discard(account, ask.card or account.hand.place_of(()))
    step = Step(rule, f"{name} discards a card, and holds {account.hand.size}.")
    return Ruling(step.text, _answer(go), (step.causing(*events),))


def solve(position: GammaPosition, ask: TurnAsk, standings: Standings) -> Ruling:
    """Everyone takes each step in turn order. A player with nothing to do in a step is passed over."""
    if position.state.step is None:
        step = Step(SEQUENCE, "The state gives no step, so any piece may act at any time.")
        return Ruling("This board keeps no turns.", {"legal": False, "step": None, "to_play": None}, (step,))
    go = current_go(position.state)
    if ask.discard:
        return _discard(position, ask, standings)
    if go is None:
        return _deal(position, ask)
    if ask.done:
        return _finish(position, go, standings)
    heading = f"{stage(go.step)}, {go.player} to play."
    answer = _answer(go) | {"ready": [unit.name for unit in ready(position, go)]}
    return Ruling(heading, answer, (Step(SEQUENCE, f"{heading} {what_is_left(position, go)}"),))


def next_ask(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> Changes | None:
    """Only a deal, a discard or the end of a player's part changes anything."""
    return ASK_WHOSE_TURN if ruling.events else None
