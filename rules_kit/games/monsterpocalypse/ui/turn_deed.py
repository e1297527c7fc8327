"""A deed within a turn. Its own question's controls and taps serve, aimed at its table in the turn's ask."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fields_of
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi

from ..attack import solve as attack
from ..battlefield import battlefield
from ..pieces import Piece, models_of
from ..turn import solve
from ..turn.ask import DEEDS, TurnAsk
from ..turn.legality import players, ready
from ..turn.solve import SETTLED, inner, nested
from . import deeds, moves
from .action import ACTION
from .attack import ATTACK
from .attack_defaults import sensible
from .attack_drafts import ask_of, edited, run_of
from .attack_limits import legal_types
from .attack_taps import targets
from .forms import one_of_each

NO_DEED: Mapping[str, Any] = {f"ask.{key}": None for key in (*DEEDS, "skip_to")}
OWN_DEED = {phases[0]: deed for deed, phases in DEEDS.items() if not phases[1:]}
"""What each phase is for."""
_UI: Mapping[str, QuestionUi[Piece, Any]] = {
    "spawn": deeds.SPAWN,
    "advance": moves.ADVANCE,
    "attack": ATTACK,
    "step": moves.STEP,
    "action": ACTION,
    "power-up": deeds.POWER_UP,
}
_AFTER_THE_ROLL = ("choices", "order")
"""All that the players still decide about an attack once its dice have fallen."""


def turn_of(position: Position[Piece]) -> TurnAsk | None:
    """The ask, if it is complete and the position has a board and two sides."""
    try:
        turn = read_ask(solve.TURN, position)
        players(position, turn)
    except ScenarioError:
        return None
    return turn if position.board else None


def skipping_to(turn: TurnAsk, deed: str) -> str | None:
    """The later phase that a deed belongs in, if this one will not do. Nobody would skip powering up."""
    if turn.phase in (*DEEDS[deed], "power"):
        return None
    return next((phase for phase in turn.later_phases if phase in DEEDS[deed]), None)


def is_still_open(turn: TurnAsk, deed: str) -> bool:
    """Whether a deed belongs in this phase, or in one that can be skipped to."""
    return turn.phase in DEEDS[deed] or skipping_to(turn, deed) is not None


def asking_for(turn: TurnAsk, deed: str, keys: Mapping[str, Any]) -> Changes:
    """Changes that put this deed in hand, and no other."""
    return {**NO_DEED, "ask.push": None, "ask.skip_to": skipping_to(turn, deed), f"ask.{deed}": keys}


def _parts(path: Any) -> Sequence[Any]:
    return path.split(".") if isinstance(path, str) else tuple(path)


def _key(path: Any) -> str:
    """The key of an ask that a path leads into."""
    return str(_parts(path)[1])


@dataclass(frozen=True)
class Deed:
    """A deed as the turn's ask gives it, or as `draft` does."""

    position: Position[Piece]
    turn: TurnAsk
    name: str
    draft: Mapping[str, Any] | None = None

    @property
    def ui(self) -> QuestionUi[Piece, Any]:
        return _UI[self.name]

    @cached_property
    def _inner(self) -> tuple[Any, Position[Piece]]:
        return inner(self.position, self.turn, self.name, self.draft)

    @property
    def asking(self) -> Position[Piece]:
        """The position that asks the deed's own question."""
        return self._inner[1]

    @property
    def is_rolled(self) -> bool:
        return self.name == "attack" and bool(self.asking.asked("strikes"))

    def ruled(self, ruling: Ruling) -> tuple[Position[Piece], Any, Ruling]:
        """What the deed's own hooks take."""
        return self.asking, read_ask(*self._inner), ruling

    def completed(
        self, changes: Changes, advice: Callable[[Position[Piece]], Changes] | None = None
    ) -> Changes:
        """Changes that put this deed in hand: changed so, its gaps filled, then as `advice` has it."""
        asking = edited(self.asking, changes)
        suggested = dict(self.ui.suggest(asking) or {})
        if self.name == "action":  # An Action is paid for once it has a target, so a player must choose that.
            suggested.pop("ask.target", None)
        asking = edited(asking, suggested)
        try:
            ask = read_ask(self._inner[0], edited(asking, advice(asking) if advice else {})).as_data()
        except ScenarioError:
            return NO_DEED
        # A step's table cannot do without its dice, though the turn has the last word on them.
        keys = {key: ask[key] for key in ask if key not in SETTLED.get(self.name, ()) or key == "dice"}
        return asking_for(self.turn, self.name, keys)

    @cached_property
    def _rolled_for(self) -> set[str]:
        """The keys of the choices that came before the last dice to fall."""
        run = run_of(self.asking, ask_of(self.asking))
        fallen = [throw.stage for throw in run.throws if throw.strikes is not None] if run else []
        if run is None or not fallen[1:]:
            return set()
        stages = list(run.frames)
        earlier = stages[: stages.index(fallen[-1]) + 1]
        return {choice.key for stage in earlier for choice in run.frames[stage].choices}

    def allows(self, path: Any) -> bool:
        """Whether a player may change this now. Dice that have fallen stay fallen, as does their aim."""
        if self.is_rolled:
            return _key(path) in _AFTER_THE_ROLL and _parts(path)[-1] not in self._rolled_for
        return _key(path) not in (*SETTLED.get(self.name, ()), "errata", "strikes")

    def changes(self, own: Changes | None) -> Changes | None:
        """The deed's own changes as the turn's, if they are allowed."""
        if not own or (self.is_rolled and not all(map(self.allows, own))):
            return None
        return nested(self.name, own)

    def input(self, own: Input) -> Input:
        write = own.write
        return replace(
            own,
            path=own.path.replace("ask.", f"ask.{self.name}.", 1),
            label=own.label or fields_of(self._inner[0].ask)[_key(own.path)][0].title or "",
            write=None if write is None else lambda value: nested(self.name, write(value)),
        )

    def buttons(self, own: Sequence[Button]) -> list[Button]:
        """Those of the deed's buttons that go on with it: they roll, or make a choice."""
        return [
            replace(button, draft=nested(self.name, button.draft))
            for button in own
            if not (button.carries_out or button.takes_back)
            if not callable(button.draft) and all(map(self.allows, button.draft))
        ]


def in_hand(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Deed | None:
    """The deed that a ruling is about, unless the turn itself has refused it."""
    return Deed(position, turn, turn.deed) if turn.deed and ruling.workings is not None else None


def begin(
    position: Position[Piece], turn: TurnAsk, deed: str, name: str, target: str | None = None
) -> Changes:
    """Changes that start a deed with this model."""
    if deed != "attack":
        return Deed(position, turn, deed, {"piece": name}).completed({})
    kinds = {model.name: model.kind for model in models_of(position)}
    rank = {"unit": 1, "monster": 1, kinds[name]: 0}  # Its own kind first, and buildings last.
    likeliest = sorted(in_reach(position, name), key=lambda one: rank.get(kinds[one], 2))
    target = target or next(iter(likeliest), None)
    is_sweep = target is None and _can_sweep(position, turn, name)
    aim = {"ask.type": "stomp"} if is_sweep else {"ask.target": target}
    return Deed(position, turn, deed, {"attacker": [name]}).completed(aim, sensible)


def _can_sweep(position: Position[Piece], turn: TurnAsk, name: str) -> bool:
    """Whether a model could stomp, which needs no target. If it cannot, it cannot rampage either."""
    if turn.activation != "monster":
        return False
    asking = Deed(position, turn, "attack", {"attacker": [name], "type": "stomp", "action": 1}).asking
    with suppress(ScenarioError):
        return "stomp" in legal_types(attack.declare(asking, read_ask(attack.ATTACK, asking)))
    return False


def in_reach(position: Position[Piece], name: str) -> Sequence[str]:
    """What a model could attack from where it stands. One tap asks this of each model many times."""
    key = (in_reach, name)
    if key not in position.memo:
        position.memo[key] = targets(position, name)
    names: Sequence[str] = position.memo[key]
    return names


def rivals_in_reach(position: Position[Piece], name: str) -> list[str]:
    field = battlefield(position)
    return [one for one in in_reach(position, name) if field[one].is_fighter]


def _can_spawn(position: Position[Piece], turn: TurnAsk, name: str) -> bool:
    question, asking = inner(position, turn, "spawn", {"piece": name})
    with suppress(ScenarioError):
        return bool(question.solve(asking, read_ask(question, asking)).answer["legal"])
    return True  # Its ruling will ask for the figure that is missing.


def able(position: Position[Piece], turn: TurnAsk, deed: str) -> list[str]:
    """The models that could do this deed now. Of the units in reserves that are alike, one stands for all."""
    names = ready(position, turn, deed)
    if deed == "spawn":
        unlike = one_of_each(model for model in models_of(position) if model.name in names)
        return [unit.name for unit in unlike if _can_spawn(position, turn, unit.name)]
    if deed == "attack":
        return [name for name in names if in_reach(position, name) or _can_sweep(position, turn, name)]
    return names


def eager(position: Position[Piece], turn: TurnAsk, deed: str) -> list[str]:
    """The models for which the book begins this deed unasked. It never picks a fight with a building."""
    names = able(position, turn, deed)
    return [name for name in names if deed != "attack" or rivals_in_reach(position, name)]


def worth_offering(position: Position[Piece], turn: TurnAsk) -> list[str]:
    """The deeds that the book would still begin in this turn. Steps cost dice, so an attack comes before."""
    in_order = ("spawn", "advance", "attack", "step")
    return [deed for deed in in_order if is_still_open(turn, deed) and eager(position, turn, deed)]


def begin_next(deed: str, last: str | None, position: Position[Piece]) -> Changes:
    """Changes that start a deed with the model that acted last, or else the next after it that is able."""
    turn = turn_of(position)
    names = eager(position, turn, deed) if turn else []
    if turn is None or not names:
        return NO_DEED
    order = [model.name for model in models_of(position)]
    onward = order[order.index(last) :] if last in order else ()
    return begin(position, turn, deed, next((name for name in onward if name in names), names[0]))
