"""How two players take turns on one board: the controls, clicks and buttons of the question `turn`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import fields_of, fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes, locate
from rules_kit.core.ui import Button, Input

from ..actions.solve import actions_of
from ..attack.ask import DECLINE
from ..battlefield import battlefield
from ..outcome import POOL, renewed, scenario_after
from ..pieces import Model, Piece
from ..turn.solve import DEEDS, PHASES, Turn, inner, once_a_turn, players, solve
from .forms import filled, models_of, sides_of

_READY: Mapping[str, Callable[[Model], object]] = {
    "spawn": lambda model: model.kind == "unit" and not model.at,
    "advance": lambda model: model.at and not model.advanced,
    "attack": lambda model: model.at and not model.piece.attacked,
    "step": lambda model: model.at and model.kind == "monster",
    "action": lambda model: model.at and actions_of(model) and not model.piece.acted,
}
_LABELS = {
    "spawn": "Spawn",
    "advance": "Advance",
    "attack": "Attack",
    "step": "Step",
    "action": "Use an Action",
}
_DONE = {"spawn": "Spawn it", "attack": "Apply this attack", "action": "Do it"}
_NO_DEED: dict[str, Any] = {f"ask.{deed}": None for deed in DEEDS}


def _turn(position: Position[Piece]) -> Turn | None:
    try:
        turn = read_ask(TURN, position)
        players(position, turn)
    except ScenarioError:
        return None
    return turn if position.board else None


def _ready(position: Position[Piece], turn: Turn, deed: str) -> list[str]:
    """The models that can still do this."""
    side, field = players(position, turn)[0], battlefield(position)
    mine = (
        model
        for model in field.models
        if (model.side, model.kind) == (side, turn.activation)
        or (deed == "action" and field.secured_by(model) == side)
    )
    return [model.name for model in mine if _READY[deed](model) and (turn.active_pool or deed == "advance")]


def _begin(position: Position[Piece], turn: Turn, deed: str, names: Sequence[str]) -> dict[str, Any]:
    """Changes that start this deed with the first of these models, filling in the rest of its ask."""
    if not names:
        return _NO_DEED
    question, asking = inner(
        position, turn, deed, {"attacker": [names[0]]} if deed == "attack" else {"piece": names[0]}
    )
    asking = replace(asking, scenario=asking.scenario.change(question.suggest(asking)))
    try:
        ask = read_ask(question, asking).as_data()
    except ScenarioError:
        return _NO_DEED
    keys = {key: ask[key] for key in ask if key not in turn.supplies(deed) or key == "dice"}
    if deed == "attack":
        keys["action"] = min(keys["action"], turn.active_pool)
    return {**_NO_DEED, f"ask.{deed}": keys}


def _enter(position: Position[Piece], turn: Turn, index: int) -> dict[str, Any]:
    """Changes that open a phase, with its usual deed begun."""
    phase = PHASES[str(turn.activation)][index]
    turn = turn.model_copy(update={"phase": phase})
    deed = next((deed for deed in DEEDS if DEEDS[deed] == (phase,)), None)
    begun = _begin(position, turn, deed, _ready(position, turn, deed)) if deed else _NO_DEED
    return {"ask.activation": turn.activation, "ask.phase": phase, **begun}


def _nested(position: Position[Piece], deed: str, changes: Changes) -> Changes:
    """A deed's own changes, aimed at its table within the turn."""
    return {("ask", deed, *locate(position.scenario, path)[1:]): value for path, value in changes.items()}


def _done(position: Position[Piece], turn: Turn, deed: str, ruling: Ruling, pieces: Any) -> Changes:
    """The table after a deed: pieces moved, dice paid, and the next model ready."""
    answer = ruling.answer
    changes: dict[str, Any] = {"piece": pieces, **_NO_DEED}
    if turn.attack:
        taken = (name for name in once_a_turn(ruling) if fold(turn.attack.choices.get(name, "")) != DECLINE)
        return changes | {
            "ask.used": [*turn.used, *(name for name in taken if not turn.has_used(name))] or None,
            "ask.unit_pool": answer["pools"]["unit"],
            "ask.power_pool": answer["pools"]["power"],
            "ask.enemy_power_pool": min(turn.enemy_power_pool + answer["enemy_power_dice"], POOL),
            "ask.enemy_unit_pool": min(turn.enemy_unit_pool + answer["dice_sapped"], POOL),
        }
    spent = 0 if deed == "advance" else answer["cost" if deed == "step" else "dice"]
    turn = turn.model_copy(update={"unit_pool": turn.spending(spent)})
    changes["ask.unit_pool"] = turn.unit_pool
    if turn.action:
        theirs = answer.get("enemy_unit_pool", turn.enemy_unit_pool)
        return changes | {"ask.used": [*turn.used, turn.action.action], "ask.enemy_unit_pool": theirs}
    others = [name for name in _ready(position, turn, deed) if name != getattr(turn, deed).piece]
    return changes | _begin(position, turn, deed, others)


def _next_turn(position: Position[Piece], turn: Turn) -> Changes:
    field = battlefield(position)
    fresh = scenario_after(position, replace(field, models=tuple(map(renewed, field.models))))
    ask = {
        "side": players(position, turn)[1],
        "unit_pool": turn.enemy_unit_pool,
        "power_pool": turn.enemy_power_pool,
        "enemy_unit_pool": turn.spending(turn.push),
        "enemy_power_pool": turn.power_pool,
    }
    return {"piece": fresh.get("piece"), "ask": ask}


def _button(key: str, label: str, changes: Callable[..., Changes], *arguments: Any) -> Button:
    return Button(key, label, lambda _: changes(*arguments))


def _deed_buttons(position: Position[Piece], turn: Turn, deed: str, ruling: Ruling) -> Iterator[Button]:
    if turn.attack and ruling.answer["legal"]:
        question, asking = inner(position, turn, deed)

        def passed_on(action: Button, random: Random) -> Changes:
            return _nested(position, deed, action.draft(random))  # type: ignore[operator]

        rolled = turn.attack.strikes and not ruling.answer.get("rolls_needed")
        for action in question.actions(asking, read_ask(question, asking), ruling):
            if action.id != "carry-on" and not (rolled and action.id == "roll"):
                yield replace(action, draft=partial(passed_on, action))
    if (after := ruling.steps[-1].position) and not ruling.answer.get("rolls_needed"):
        label = _DONE.get(deed, "Make this move")
        yield _button("do", label, _done, position, turn, deed, ruling, after.get("piece"))


def _buttons(position: Position[Piece], turn: Turn, ruling: Ruling) -> list[Button]:
    if position.board is None or ("winner" in ruling.answer and "legal" not in ruling.answer):
        return []
    if turn.phase is None or turn.activation is None:
        starts = (turn.model_copy(update={"activation": kind}) for kind in PHASES)
        return [
            _button(str(one.activation), f"Activate {one.activation}s", _enter, position, one, 0)
            for one in starts
            if one.active_pool
        ]
    phases = PHASES[turn.activation]
    if turn.phase == "push":
        return [_button("end", "End the turn", _next_turn, position, turn)] * ruling.answer["legal"]
    buttons = list(_deed_buttons(position, turn, turn.deed, ruling)) if turn.deed else []
    if turn.attack and turn.attack.strikes and buttons:
        return buttons
    if "gained" in ruling.answer:
        pools = {f"ask.{key}": ruling.answer[key] for key in ("power_pool", "enemy_power_pool")}
        return [_button("do", "Power up", lambda: pools | _enter(position, turn, 1))]
    for deed in DEEDS:
        if deed != turn.deed and turn.phase in DEEDS[deed] and (names := _ready(position, turn, deed)):
            buttons.append(_button(deed, _LABELS[deed], _begin, position, turn, deed, names))
    index = phases.index(turn.phase) + 1 if turn.phase in phases else 0
    return [
        *buttons,
        _button("next", f"On to the {phases[index].title()} Phase", _enter, position, turn, index),
    ]


def _form(position: Position[Piece]) -> list[Input]:
    turn = _turn(position)
    if turn is None:
        return [Input("ask.side", options={side: side.title() for side in sides_of(position)})]
    if turn.deed is None:
        return (
            [Input("ask.push", span=(0, turn.active_pool))]
            if turn.phase == "push" and turn.active_pool
            else []
        )
    question, asking = inner(position, turn, turn.deed)
    inputs = []
    for one in question.form(asking) if question.form else ():
        key = one.path.removeprefix("ask.")
        if turn.attack and turn.attack.strikes and not key.startswith("choices"):
            continue
        if key.startswith("choices.") and turn.has_used(key.removeprefix("choices.")):
            continue
        if key in ("piece", "attacker.0") and one.options:
            names = (*_ready(position, turn, turn.deed), asking.scenario.get(one.path))
            one = replace(one, options={name: name for name in one.options if name in names})
        if key not in turn.supplies(turn.deed) and key != "errata" and not key.startswith("strikes"):
            label = one.label or fields_of(question.ask)[key.split(".")[0]][0].title or ""
            inputs.append(replace(one, path=f"ask.{turn.deed}.{key}", label=label))
    return inputs


def _click(position: Position[Piece], space: str) -> Changes | None:
    """A click on one of your own models chooses it, and on anything else goes to the deed in hand."""
    turn = _turn(position)
    if turn is None or turn.deed is None:
        return None
    there = [
        one.name
        for one in models_of(position)
        if space in one.spaces and not (one.is_tile or one.is_objective)
    ]
    question, asking = inner(position, turn, turn.deed)
    if changes := question.click(asking, space):
        return _nested(position, turn.deed, changes)
    if turn.attack and turn.attack.strikes:
        return None
    if chosen := [name for name in there if name in _ready(position, turn, turn.deed)]:
        return _begin(position, turn, turn.deed, chosen)
    return {"ask.attack.target": there[0]} if there and turn.attack and turn.attack.has_target else None


TURN: Question[Piece, Turn] = Question(
    "Play a turn",
    Turn,
    solve,
    form=_form,
    suggest=lambda position: filled(position, side=next(iter(sides_of(position)), None)),
    click=_click,
    hint="Click one of your models to choose it, then click where it goes or what it attacks.",
    actions=_buttons,
)
