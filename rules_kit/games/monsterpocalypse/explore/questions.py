"""The questions `options` and `danger`. Their engine is imported only when one of them is asked."""

from collections.abc import Mapping

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.ruling import Ruling

from ..pieces import Piece, asked_model
from ..state import action_pool_key, power_pool_key
from .ask import DangerAsk, OptionsAsk


def _options(position: Position[Piece], ask: OptionsAsk) -> Ruling:
    from .solve import rank_options

    return rank_options(position, ask)


def _danger(position: Position[Piece], ask: DangerAsk) -> Ruling:
    from .solve import find_danger

    return find_danger(position, ask)


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    model = asked_model(position, "piece")
    if model is None or not model.is_fighter:
        return {}
    return {"action_pool": action_pool_key(model.side, model.kind), "power_pool": power_pool_key(model.side)}


OPTIONS = Question("What are its options?", OptionsAsk, _options, state_keys=_state_keys)
DANGER = Question("Where is it safe?", DangerAsk, _danger)
