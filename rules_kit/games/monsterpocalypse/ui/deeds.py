"""The forms, clicks and buttons of moving, spawning, powering up and measuring."""

from collections.abc import Sequence
from typing import Any

from rules_kit.core.game import Position, Question
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out

from ..movement import solve
from ..pieces import Piece, asked_model, models_of, sides_of
from ..state import SUPPLY
from ..turn import spawn
from .forms import click_to, filled, in_reserves, model_input, on_map, terms_form, trigger_form
from .overlay import move_overlay, power_up_overlay, relation_overlay, spawn_overlay


def _moving(question: Question[Piece, Any], kinds: tuple[str, ...], **numbers: int) -> QuestionUi[Piece, Any]:
    """A question about one model's move. `numbers` are its other inputs, each with a suggested value."""

    def form(position: Position[Piece]) -> Sequence[Input]:
        return [
            model_input(position, "piece", on_map(*kinds)),
            *(Input(f"ask.{key}", span=(0, SUPPLY)) for key in numbers),
            *terms_form(position, asked_model(position, "piece"), advancing=question is solve.ADVANCE),
            *trigger_form(question, position),
        ]

    return QuestionUi(
        form=form,
        suggest=lambda position: filled(position, piece=on_map(*kinds), **numbers),
        click=lambda position, space: click_to(position, asked_model(position, "piece"), space),
        hint="Click a space to see the way there. For a monster, click where its top left should end.",
        buttons=lambda position, ask, ruling: carry_out(ruling, "do", "Make this move"),
        overlay=move_overlay,
    )


ADVANCE = _moving(solve.ADVANCE, ("unit", "monster"))
STEP = _moving(solve.STEP, ("monster",), dice=2)
PLACE = _moving(solve.PLACE, ("unit", "monster", "asset"), spaces=3)


def _spawn_click(position: Position[Piece], space: str) -> Changes | None:
    """The first click picks a spawn point. If a unit stands there, the next says where it goes."""
    models, to = models_of(position), str(position.asked("to")).upper()
    if any(one.kind == "spawn-point" and one.at == space for one in models):
        return {"ask.to": space, "ask.shove": None}
    blocked = any(one.kind == "unit" and one.at == to for one in models)
    return {"ask.shove": space} if blocked else None


def _next_in_reserves(position: Position[Piece]) -> Changes:
    last = asked_model(position, "piece")
    others = (one for one in models_of(position) if last and one.side == last.side and one is not last)
    waiting = [one.name for one in others if in_reserves(one)]
    return {"ask.piece": waiting[0]} if waiting else {}


def _spawn_buttons(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling) -> Sequence[Button]:
    return carry_out(ruling, "do", "Spawn it", then=_next_in_reserves)


SPAWN = QuestionUi(
    form=lambda position: [
        model_input(position, "piece", in_reserves),
        Input("ask.pool", default=SUPPLY),
        *trigger_form(spawn.SPAWN, position),
    ],
    suggest=lambda position: filled(position, piece=in_reserves),
    click=_spawn_click,
    hint="Click a spawn point. If a unit stands there, click where it should go.",
    buttons=_spawn_buttons,
    overlay=spawn_overlay,
)


def side_input(position: Position[Piece]) -> Input:
    return Input("ask.side", options={side: side.title() for side in sides_of(position)})


def suggest_side(position: Position[Piece]) -> Changes:
    return filled(position, side=position.state.side or next(iter(sides_of(position)), None))


POWER_UP: QuestionUi[Piece, Any] = QuestionUi(
    form=lambda position: [side_input(position), Input("ask.power_pool"), Input("ask.enemy_power_pool")],
    suggest=suggest_side,
    overlay=power_up_overlay,
)


def _suggest_pair(position: Position[Piece]) -> Changes:
    names = [model.name for model in models_of(position) if model.at]
    return filled(position, piece=names[0], other=names[-1]) if names else {}


RELATION = QuestionUi(suggest=_suggest_pair, overlay=relation_overlay)
