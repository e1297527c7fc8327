"""The `turn` question: whose turn it is on the board, what they may do, and who follows when they finish."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Changed
from rules_kit.core.input.schema import Name, PieceName, Schema, match
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed

from .accounts import Account
from .dealing import opening_hand
from .dice import roll_for_sums
from .goes import Go, current_go, go_after, goes_in_order, handing_on, ready, stuns_ending, what_is_left
from .growing import grow
from .movement.search import duty_to_head_home
from .pieces import GammaPosition
from .players import HAND_LIMIT, ORDER_CARDS, CardNumber, Order, deal_cards
from .reinforcing import must_draw
from .sequence import (
    BATTLE,
    DEAL,
    HARVEST,
    REINFORCE,
    SEQUENCE,
)
from .standings import Standings

ASK_WHOSE_TURN: Changes = {"question": "turn", "ask": None}


class TurnAsk(Schema):
    """Whose turn is it, and who is next?"""

    piece: PieceName | None = Field(None, title="Chosen piece")
    done: bool = Field(False, title="The player is done")
    dealt: Annotated[tuple[Order, ...], Field(max_length=ORDER_CARDS)] = Field((), title="Cards dealt")
    discard: Name | None = Field(None, title="Discards a card")
    card: CardNumber | None = Field(None, title="The card to discard")
    discards: Annotated[tuple[CardNumber, ...], Field(max_length=limits.DICE)] = Field(
        (), title="Cards discarded as the step ends"
    )
    drawn: Annotated[tuple[Name, ...], Field(max_length=limits.DICE)] = Field((), title="The opening hand")
    roll: Annotated[int, Field(ge=2, le=12)] | None = Field(None, title="The harvest roll")
    menu: Name | None = Field(None, title="The choices on show")


def _answer(go: Go | None, *, legal: bool = True) -> dict[str, Any]:
    return {
        "legal": legal,
        "step": min(go.step, BATTLE) if go else DEAL,
        "to_play": go.player if go else None,
    }


def _holding_up(position: GammaPosition, go: Go, standings: Standings) -> list[Account]:
    """Whose hands must shrink before this go ends. In step 2 that is part of a player's own go."""
    if not standings.over_limit:
        return []
    following, _ = go_after(position, go)
    if following is None or following.step != go.step:
        return standings.over_limit
    is_own_go = go.step == REINFORCE and bool(position.state.deck)
    return [account for account in standings.over_limit if is_own_go and account.name == go.player]


def _discards(
    accounts: Sequence[Account], ask: TurnAsk, standings: Standings, rule: str = "gamma.base.hand"
) -> list[Step] | Ruling:
    """In a whole game each of these players chooses what goes. A ruling waits for the next choice."""
    steps: list[Step] = []
    for account in accounts:
        while account.hand.size > HAND_LIMIT:
            if len(steps) == len(ask.discards):
                text = f"{account.name} must discard down to {HAND_LIMIT} cards."
                prompt, path = f"Which card does {account.name} discard?", f"ask.discards.{len(steps)}"
                needs = Decision(account.name, prompt, path, tuple(account.hand.places()))
                answer = _answer(None) | {"to_play": account.name}
                return Ruling(text, answer, (Step(rule, text),), needs=needs, workings=account.hand)
            events = standings.discard(account, ask.discards[len(steps)])
            steps.append(Step(rule, f"{account.name} discards a card.").causing(*events))
    return steps


def reasons_to_play_on(position: GammaPosition, go: Go, standings: Standings) -> list[Step]:
    """Why a player cannot finish yet: a Bioborg that must go home, or a hand that holds up the step."""
    reasons = []
    for unit in ready(position, go):
        reasons += duty_to_head_home(position, unit, standings)
    if position.state.deck and must_draw(position):
        reasons.append(Step("gamma.base.draw", f"{go.player} must first draw a card."))
    for account in () if position.state.deck else _holding_up(position, go, standings):
        text = f"{account.name} must play or discard down to {HAND_LIMIT} cards."
        reasons.append(Step("gamma.base.hand", text))
    return reasons


def _finish(position: GammaPosition, go: Go, ask: TurnAsk, standings: Standings) -> Ruling:
    if reasons := reasons_to_play_on(position, go, standings):
        return Ruling(f"{go.player} cannot finish yet.", _answer(go, legal=False), tuple(reasons))
    discards = _discards(_holding_up(position, go, standings), ask, standings)
    if isinstance(discards, Ruling):
        return replace(discards, answer=_answer(go))
    following, onward = go_after(position, go)
    steps = (*discards, Step(SEQUENCE, f"{go.player} is done."), *stuns_ending(position, go), *onward)
    verdict = f"{go.player} is done with step {min(go.step, BATTLE)}."
    if following is None:
        verdict = f"Round {position.state.round} is over."
        if go.step < BATTLE:
            verdict += " Nobody has an attack to make."
    return Ruling(verdict, _answer(following), steps)


def _harvest(position: GammaPosition, go: Go, ask: TurnAsk, standings: Standings) -> Ruling:
    if ask.roll is None:
        step = Step("gamma.turn.harvest", "Every player rolls 2d6, and a Pod grows on that tile.")
        needs = roll_for_sums(f"Roll 2d6 for the harvest of {go.player}.", {"ask.roll": 2})
        return Ruling(go.heading, _answer(go), (step,), needs=needs)
    grown, steps = grow(position, go.player, ask.roll, standings)
    finish = _finish(grown, go, ask, standings)
    if finish.needs:
        return finish
    return replace(finish, verdict=f"A Pod grows on tile {ask.roll}.", steps=(*steps, *finish.steps))


def _opening(position: GammaPosition, ask: TurnAsk, standings: Standings) -> Ruling:
    player = standings.named(position.state.undealt[0])
    steps = opening_hand(position, ask.drawn, standings)
    if isinstance(steps, Chance):
        step = Step("gamma.setup.no-weapon", "An opening hand is dealt again until it holds a weapon.")
        return Ruling(steps.prompt, _answer(None), (step,), needs=steps)
    discards = _discards([player], ask, standings, "gamma.setup.hand-limit")
    if isinstance(discards, Ruling):
        return discards
    return Ruling(f"{player.name} is dealt an opening hand.", _answer(None), (*steps, *discards))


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
    following, onward = handing_on(position, goes_in_order(position, order))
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
        return _opening(position, ask, standings) if position.state.undealt else _deal(position, ask)
    if go.step == HARVEST and position.state.patches:
        return _harvest(position, go, ask, standings)
    if ask.done:
        return _finish(position, go, ask, standings)
    heading = go.heading
    answer = _answer(go) | {"ready": [unit.name for unit in ready(position, go)]}
    return Ruling(heading, answer, (Step(SEQUENCE, f"{heading} {what_is_left(position, go)}"),))


def next_ask(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> Changes | None:
    """Only a deal, a discard or the end of a player's part changes anything."""
    return ASK_WHOSE_TURN if ruling.events else None
