"""Each player's part in each step of a round on the board: what they may do in it, and whose is next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules_kit.core import limits
from rules_kit.core.events import Changed
from rules_kit.core.input.schema import match
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from . import rebuild, refit
from .accounts import Account
from .battle.ranges import is_free_to_attack, targets
from .coups import result_after_the_last_round
from .gammasaurus import controllers_among
from .movement.allowance import reasons_to_stay
from .pieces import GammaPiece, GammaPosition, of_kind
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
    out_of_turn,
    stage,
    to_play,
    turn_order,
)
from .state import GammaState
from .turns import forgetting
from .units import UNITS

PRACTICE = "gamma.assume.practice"
_VERBS = {MOVE: "move", REBUILD: "rebuild or refit with", BATTLE: "attack with"}
"""The steps in which a player acts with their pieces."""
_MOST_NAMED = 3
FREE_TURN = BATTLE + 1
"""The Gammasaurus's, which follows the six steps. The state keeps it as step 6 with `free_turn`."""


@dataclass(frozen=True)
class Go:
    """One player's part in one step."""

    step: int
    player: str

    @property
    def title(self) -> str:
        return "The Gammasaurus's free turn" if self.step == FREE_TURN else stage(self.step)

    @property
    def heading(self) -> str:
        return f"{self.title}, {self.player} to play."


def _may_act(position: GammaPosition, unit: GammaPiece, go: Go) -> bool:
    step = go.step
    if step == MOVE:
        # A stun holds the Bioborg alone, so its escort may leave it and go on.
        may_part = bool(position.state.deck and unit.escort)
        return not reasons_to_stay(position, unit.model_copy(update={"stunned": False}) if may_part else unit)
    if step == REBUILD:
        if not rebuild.faults_of(position, unit) or not refit.faults_of(position, unit, "take-weapon"):
            return True
        if position.state.deck and any(refit.gifts(position, unit)):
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


def stuns_ending(position: GammaPosition, go: Go) -> Iterator[Step]:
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
    if state.round == state.last_round and state.deck:
        yield result_after_the_last_round([Account(player) for player in state.player_list()])
    elif state.round == state.last_round:
        yield Step(PRACTICE, "That was the last round of this game.")


def handing_on(position: GammaPosition, later: Sequence[Go]) -> tuple[Go | None, list[Step]]:
    """The first of these in which there is anything to do, or None at the round's end, and the way there."""
    steps: list[Step] = []
    for go in later:
        reason = _reason_to_skip(position, go)
        if reason is None:
            return go, [*steps, _beginning(position, go)]
        if reason not in steps:
            steps.append(reason)
        steps += stuns_ending(position, go)
    return None, [*steps, *_round_ending(position)]


def goes_in_order(position: GammaPosition, order: list[str]) -> list[Go]:
    goes = [Go(step, player) for step in (REINFORCE, HARVEST, MOVE, REBUILD, BATTLE) for player in order]
    if position.state.gammasaurus and of_kind(position, "gammasaurus"):
        goes += [Go(FREE_TURN, player) for player in controllers_among(position, order)]
    return goes


def go_after(position: GammaPosition, go: Go) -> tuple[Go | None, list[Step]]:
    goes = goes_in_order(position, turn_order(position.state))
    return handing_on(position, goes[goes.index(go) + 1 :] if go in goes else ())
