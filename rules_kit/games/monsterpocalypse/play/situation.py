"""A game between two moves, as its state tells it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.moves import Move

from ..battlefield import Battlefield, battlefield
from ..pieces import Model, Piece, sides_of
from ..setup.legality import read_set_up
from ..setup.solve import Placing, next_placing
from ..state import GameState, opponent_of
from ..turn.ask import DEEDS, TurnAsk
from ..turn.legality import ready


def turn_move(label: str, **ask: Any) -> Move:
    return Move("turn", ask, label)


@dataclass(frozen=True)
class Situation:
    """It pays no heed to the position's own question."""

    position: Position[Piece]

    @property
    def state(self) -> GameState:
        state: GameState = self.position.state
        return state

    @cached_property
    def field(self) -> Battlefield:
        return battlefield(self.position)

    @property
    def is_setting_up(self) -> bool:
        return self.state.side is None

    @cached_property
    def placing(self) -> Placing | None:
        """The go at placing that is due in set-up. There is none before the roll."""
        winner = self.state.roll_winner
        return next_placing(read_set_up(self.position, {}), winner) if winner else None

    @cached_property
    def side(self) -> str:
        """Who is to play."""
        if self.placing:
            return self.placing.side
        return self.state.side or self.state.roll_winner or sides_of(self.position)[0]

    @cached_property
    def enemy(self) -> str:
        return opponent_of(self.position, self.side)

    @cached_property
    def turn(self) -> TurnAsk:
        """The turn with no deed in hand."""
        state = self.state
        mine, theirs = state.players[self.side], state.players[self.enemy]
        keys = {"side": self.side, "activation": state.activation, "phase": state.phase, "used": state.used}
        keys |= mine.as_data() | {f"enemy_{key}": dice for key, dice in theirs.as_data().items()}
        return TurnAsk.model_validate(keys)

    @cached_property
    def ready(self) -> Mapping[str, list[str]]:
        """For each deed of this phase, the models that have not used it up."""
        deeds = (deed for deed, phases in DEEDS.items() if self.state.phase in phases)
        return {deed: ready(self.position, self.turn, deed) for deed in deeds}

    def on_map(self, side: str, kind: str) -> list[Model]:
        return [model for model in self.field.in_play if (model.side, model.kind) == (side, kind)]


def situation_of(position: Position[Piece]) -> Situation:
    """One for each position, so that what it has worked out is shared."""
    situation: Situation = position.memo.setdefault(Situation, Situation(position))
    return situation
