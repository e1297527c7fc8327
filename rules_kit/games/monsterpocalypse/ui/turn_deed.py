"""A deed within a turn. Its own question's controls and taps serve, aimed at its table in the turn's ask."""

from collections.abc import Mapping, Sequence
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

from ..pieces import Piece, models_of
from ..turn import solve
from ..turn.ask import DEEDS, TurnAsk
from ..turn.legality import players, ready
from ..turn.solve import SETTLED, inner, nested
from . import deeds, moves
from .action import ACTION
from .attack import ATTACK
from .attack_drafts import ask_of, edited, run_of
from .attack_taps import targets

NO_DEED: Mapping[str, Any] = {f"ask.{deed}": None for deed in DEEDS}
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

    def completed(self, changes: Changes) -> Changes:
        """Changes that put this deed in hand, changed so and with its gaps filled."""
        asking = edited(self.asking, changes)
        suggested = dict(self.ui.suggest(asking) or {})
        if self.name == "action":  # An Action is paid for once it has a target, so a player must choose that.
            suggested.pop("ask.target", None)
        try:
            ask = read_ask(self._inner[0], edited(asking, suggested)).as_data()
        except ScenarioError:
            return NO_DEED
        # A step's table cannot do without its dice, though the turn has the last word on them.
        keys = {key: ask[key] for key in ask if key not in SETTLED.get(self.name, ()) or key == "dice"}
        return {**NO_DEED, f"ask.{self.name}": keys}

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
    in_reach = sorted(targets(position, name), key=lambda one: rank.get(kinds[one], 2))
    aim = {"ask.target": target or next(iter(in_reach), None)}
    return Deed(position, turn, deed, {"attacker": [name]}).completed(aim)


def able(position: Position[Piece], turn: TurnAsk, deed: str) -> list[str]:
    """The models that could do this deed now. To attack, one needs something in reach."""
    return [name for name in ready(position, turn, deed) if deed != "attack" or targets(position, name)]


def eager(position: Position[Piece], turn: TurnAsk, deed: str) -> list[str]:
    """The models for which the book begins this deed unasked. It never picks a fight with a building."""
    fighters = {model.name for model in models_of(position) if model.is_fighter}
    names = able(position, turn, deed)
    return [name for name in names if deed != "attack" or fighters.intersection(targets(position, name))]


def begin_next(deed: str, rather: str | None, position: Position[Piece]) -> Changes:
    """Changes that start a deed with the model named `rather` if it is able, or else the first that is."""
    turn = turn_of(position)
    names = sorted(eager(position, turn, deed), key=lambda name: name != rather) if turn else []
    return begin(position, turn, deed, names[0]) if turn and names else NO_DEED
