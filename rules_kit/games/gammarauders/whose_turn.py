"""The `turn` question: whose turn it is on the board, what they may do, and who follows when they finish."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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

from . import rebuild, refit
from .accounts import Account
from .battle.ranges import is_free_to_attack, targets
from .dealing import opening_hand
from .dice import roll_for_sums
from .gammasaurus import controllers_among
from .growing import grow
from .movement.allowance import reasons_to_stay
from .movement.search import duty_to_head_home
from .pieces import GammaPiece, GammaPosition, of_kind
from .players import HAND_LIMIT, ORDER_CARDS, CardNumber, Order, deal_cards
from .recover import recovery
from .reinforcing import must_draw
from .sequence import (
    BATTLE,
    DEAL,
    HARVEST,
    MOVE,
    REBUILD,
    REINFORCE,
    SEQUENCE,
    belongs_to,
    out_of_turn,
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
"""The steps in which a player acts with their pieces."""
_MOST_NAMED = 3
FREE_TURN = BATTLE + 1
"""The Gammasaurus's, which follows the six steps. The state keeps it as step 6 with `free_turn`."""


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


@dataclass(frozen=True)
class Go:
    """One player's part in one step."""

    step: int
    player: str

    @property
    def heading(self) -> str:
        title = "The Gammasaurus's free turn" if self.step == FREE_TURN else stage(self.step)
        return f"{title}, {self.player} to play."


def _may_act(position: GammaPosition, unit: GammaPiece, go: Go) -> bool:
    step = go.step
    if step == MOVE:
        return not reasons_to_stay(position, unit)
    if step == REBUILD:
        if not rebuild.faults_of(position, unit) or not refit.faults_of(position, unit, "take-weapon"):
            return True
        return unit.kind == "bioborg" and any(refit.mountings(position, unit, go.player, gains=True))
    return step == BATTLE and is_free_to_attack(position, unit) and bool(targets(position, unit))


def ready(position: GammaPosition, go: Go) -> list[GammaPiece]:
    """The player's units that still have something to do in that step."""
    if go.player in _skipping(position.state):
        return []
    if go.step == FREE_TURN:
        return [unit for unit in of_kind(position, "gammasaurus") if not out_of_turn(position, MOVE, unit)]
    units = [unit for unit in of_kind(position, *UNITS) if belongs_to(unit, go.player)]
    return [unit for unit in units if _may_act(position, unit, go)]


def current_go(state: GammaState) -> Go | None:
    player = to_play(state)
    return Go(FREE_TURN if state.free_turn else state.step, player) if state.step and player else None


def what_is_left(position: GammaPosition, go: Go) -> str:
    """What a player may still do, in a sentence."""
    if go.step == FREE_TURN:
        return f"{go.player} may move the Gammasaurus, attack with it or arm it."
    if go.step == REINFORCE and position.state.deck:
        if position.state.picks:
            return f"{go.player} has {counted(position.state.picks, 'pick')} to spend."
        return f"{go.player} may play cards, burn a Pod or pass."
    if go.step not in _VERBS:
        return f"{go.player} plays this step at the table."
    if names := [unit.name for unit in ready(position, go)]:
        if len(names) > _MOST_NAMED:
            names = [names[0], f"{len(names) - 1} others"]
        return f"{go.player} may {_VERBS[go.step]} {listed(names)}."
    return f"{go.player} has nothing left to {_VERBS[go.step]}."


def _skipping(state: GammaState) -> list[str]:
    return [match("player", name, state.players) for name in state.skipping]


def _set(key: str, value: Any, cause: str) -> Changed:
    return Changed("", key, value, cause, of="game")


def _cleared(state: GammaState, *keys: str) -> list[Changed]:
    return [_set(key, None, "the next turn") for key in keys if getattr(state, key)]


def _beginning(position: GammaPosition, go: Go) -> Step:
    cause = "the next turn"
    events = [_set("step", min(go.step, BATTLE), cause), _set("to_play", go.player, cause)]
    events += _cleared(position.state, "picks", "did")
    if go.step != FREE_TURN:
        return Step(SEQUENCE, go.heading).causing(*events)
    for beast in of_kind(position, "gammasaurus"):
        events += [
            Changed(beast.name, key, None, cause) for key in ("move_over", "attacked") if getattr(beast, key)
        ]
    return Step("gamma.option.npc-control", go.heading).causing(*events, _set("free_turn", True, cause))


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
        *_cleared(state, "picks", "did", "free_turn"),
    ]
    for beast in of_kind(position, "gammasaurus") if state.gammasaurus else ():
        yield from recovery(beast, except_for=beast.new_stuns)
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
            return go, [*steps, _beginning(position, go)]
        if reason not in steps:
            steps.append(reason)
        steps += _stuns_ending(position, go)
    return None, [*steps, *_round_ending(position)]


def _goes(position: GammaPosition, order: list[str]) -> list[Go]:
    goes = [Go(step, player) for step in (REINFORCE, HARVEST, MOVE, REBUILD, BATTLE) for player in order]
    if position.state.gammasaurus and of_kind(position, "gammasaurus"):
        goes += [Go(FREE_TURN, player) for player in controllers_among(position, order)]
    return goes


def _answer(go: Go | None, *, legal: bool = True) -> dict[str, Any]:
    return {
        "legal": legal,
        "step": min(go.step, BATTLE) if go else DEAL,
        "to_play": go.player if go else None,
    }


def _after(position: GammaPosition, go: Go) -> tuple[Go | None, list[Step]]:
    goes = _goes(position, turn_order(position.state))
    return _handing_on(position, goes[goes.index(go) + 1 :] if go in goes else ())


def _holding_up(position: GammaPosition, go: Go, standings: Standings) -> list[Account]:
    """Whose hands must shrink before this go ends. In step 2 that is part of a player's own go."""
    if not standings.over_limit:
        return []
    following, _ = _after(position, go)
    if following is None or following.step != go.step:
        return standings.over_limit
    is_own_go = go.step == REINFORCE and bool(position.state.deck)
    return [account for account in standings.over_limit if is_own_go and account.name == go.player]


def _discards(accounts: Sequence[Account], ask: TurnAsk, standings: Standings) -> list[Step] | Ruling:
    """In a whole game each of these players chooses what goes. A ruling waits for the next choice."""
    rule = "gamma.base.hand"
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
    following, onward = _after(position, go)
    steps = (*discards, Step(SEQUENCE, f"{go.player} is done."), *_stuns_ending(position, go), *onward)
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
    discards = _discards([player], ask, standings)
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
    following, onward = _handing_on(position, _goes(position, order))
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
