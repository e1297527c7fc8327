"""How two players take turns on one board: the controls, clicks and buttons of the question `turn`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Paid
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fields_of
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Meter, Overlay
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out
from rules_kit.core.words import sentence

from ..pieces import Piece, sides_of
from ..state import SUPPLY
from ..turn import solve
from ..turn.ask import DEEDS, PHASES, TurnAsk
from ..turn.legality import players, ready
from ..turn.solve import SETTLED, inner, nested
from . import deeds
from .action import ACTION
from .attack import ATTACK, draft_buttons
from .forms import standing_on
from .overlay import pool_meters

_UI: Mapping[str, QuestionUi[Piece, Any]] = {
    "spawn": deeds.SPAWN,
    "advance": deeds.ADVANCE,
    "attack": ATTACK,
    "step": deeds.STEP,
    "action": ACTION,
    "power-up": deeds.POWER_UP,
}
_DONE = {"spawn": "Spawn it", "attack": "Apply this attack", "action": "Do it"}
_NO_DEED: dict[str, Any] = {f"ask.{deed}": None for deed in DEEDS}


def _turn(position: Position[Piece]) -> TurnAsk | None:
    try:
        turn = read_ask(solve.TURN, position)
        players(position, turn)
    except ScenarioError:
        return None
    return turn if position.board else None


def _begin(position: Position[Piece], turn: TurnAsk, deed: str, names: Sequence[str]) -> Changes:
    """Changes that start this deed with the first of these models, filling in the rest of its ask."""
    if not names:
        return _NO_DEED
    who: dict[str, Any] = {"attacker": [names[0]]} if deed == "attack" else {"piece": names[0]}
    question, asking = inner(position, turn, deed, who)
    asking = replace(asking, scenario=asking.scenario.change(_UI[deed].suggest(asking)))
    try:
        ask = read_ask(question, asking).as_data()
    except ScenarioError:
        return _NO_DEED
    # A step's table cannot do without its dice, though the turn has the last word on them.
    keys = {key: ask[key] for key in ask if key not in SETTLED.get(deed, ()) or key == "dice"}
    if deed == "attack":
        keys["action"] = min(keys["action"], turn.active_pool)
    return {**_NO_DEED, f"ask.{deed}": keys}


def _begin_phase(position: Position[Piece]) -> Changes:
    """Start the usual deed of a phase that has just begun."""
    turn = _turn(position)
    deed = next((deed for deed in DEEDS if turn and DEEDS[deed] == (turn.phase,)), None)
    return _begin(position, turn, deed, ready(position, turn, deed)) if turn and deed else {}


def _next_model(deed: str, last: str, position: Position[Piece]) -> Changes:
    turn = _turn(position)
    if turn is None:
        return {}
    return _begin(position, turn, deed, [name for name in ready(position, turn, deed) if name != last])


def _deed_buttons(position: Position[Piece], turn: TurnAsk, deed: str, ruling: Ruling) -> Iterator[Button]:
    if turn.attack and ruling.answer["legal"]:
        question, asking = inner(position, turn, deed)
        for button in draft_buttons(asking, read_ask(question, asking), ruling):
            # In a game, dice that have fallen stay fallen.
            if not callable(button.draft) and (button.id != "roll" or ruling.needs):
                yield replace(button, draft=nested(deed, button.draft))
    goes_on = deed in ("spawn", "advance", "step")
    then = partial(_next_model, deed, getattr(turn, deed).piece) if goes_on else None
    yield from carry_out(ruling, "do", _DONE.get(deed, "Make this move"), then)


def _buttons(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> list[Button]:
    if position.board is None or ("winner" in ruling.answer and "legal" not in ruling.answer):
        return []
    if turn.phase is None or turn.activation is None or turn.phase not in PHASES[turn.activation]:
        fresh = {**_NO_DEED, "ask.phase": None, "ask.push": None, "ask.next_phase": None}
        return [
            Button(
                kind,
                f"Activate {kind}s",
                {**fresh, "ask.activation": kind},
                carries_out=True,
                then=_begin_phase,
            )
            for kind in PHASES
            if turn.pool(kind)
        ]
    if turn.phase == "push":
        end = Button("end", "End the turn", {"ask.push": turn.push}, carries_out=True)
        return [end] if ruling.answer["legal"] else []
    buttons = list(_deed_buttons(position, turn, turn.deed, ruling)) if turn.deed else []
    if turn.attack and turn.attack.strikes and buttons:
        return buttons
    if "gained" in ruling.answer:
        return carry_out(ruling, "do", "Power up", _begin_phase)
    for deed in DEEDS:
        if deed != turn.deed and turn.phase in DEEDS[deed] and (names := ready(position, turn, deed)):
            label = "Use an Action" if deed == "action" else deed.title()
            buttons.append(Button(deed, label, _begin(position, turn, deed, names)))
    onward = {**_NO_DEED, "ask.push": None, "ask.next_phase": True}
    label = f"On to the {str(turn.following_phase).title()} Phase"
    return [*buttons, Button("next", label, onward, carries_out=True, then=_begin_phase)]


def _form(position: Position[Piece]) -> list[Input]:
    turn = _turn(position)
    if turn is None:
        return [deeds.side_input(position)]
    if turn.deed is None:
        can_push = turn.phase == "push" and turn.active_pool
        return [Input("ask.push", span=(0, turn.active_pool))] if can_push else []
    question, asking = inner(position, turn, turn.deed)
    inputs, form = [], _UI[turn.deed].form
    assert form is not None
    for one in form(asking):
        key = one.path.removeprefix("ask.")
        if turn.attack and turn.attack.strikes and not key.startswith("choices"):
            continue
        if key in ("piece", "attacker.0") and one.options:
            names = (*ready(position, turn, turn.deed), asking.scenario.get(one.path))
            one = replace(one, options={name: name for name in one.options if name in names})
        if key not in (*SETTLED.get(turn.deed, ()), "errata") and not key.startswith("strikes"):
            label = one.label or fields_of(question.ask)[key.split(".")[0]][0].title or ""
            inputs.append(replace(one, path=f"ask.{turn.deed}.{key}", label=label))
    return inputs


def _click(position: Position[Piece], space: str) -> Changes | None:
    """A click on one of your own models chooses it, and on anything else goes to the deed in hand."""
    turn = _turn(position)
    if turn is None or turn.deed is None:
        return None
    if changes := _UI[turn.deed].click(inner(position, turn, turn.deed)[1], space):
        return nested(turn.deed, changes)
    if turn.attack and turn.attack.strikes:
        return None
    there = [one.name for one in standing_on(position, space)]
    if chosen := [name for name in there if name in ready(position, turn, turn.deed)]:
        return _begin(position, turn, turn.deed, chosen)
    return {"ask.attack.target": there[0]} if there and turn.attack and turn.attack.has_target else None


def _overlay(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Overlay:
    """The deed in hand, and both players' pools."""
    if "winner" in ruling.answer and "legal" not in ruling.answer:
        return Overlay()
    overlay, deed = Overlay(), turn.deed or "power-up"
    if ruling.workings is not None:
        question, asking = inner(position, turn, deed)
        overlay = _UI[deed].overlay(asking, read_ask(question, asking), ruling)
    side, other = players(position, turn)
    pushed = sum(event.amount for event in ruling.events if isinstance(event, Paid)) if turn.push else 0
    pools = {
        side: (turn.unit_pool + pushed, turn.power_pool),
        other: (turn.enemy_unit_pool, turn.enemy_power_pool),
    }
    columns = (
        (
            *pool_meters(pools[name][0], sentence(name)),
            Meter(f"{sentence(name)} Power Pool", pools[name][1], SUPPLY),
        )
        for name in sides_of(position)
    )
    return replace(overlay, meters=tuple(meter for row in zip(*columns, strict=True) for meter in row))


TURN = QuestionUi(
    form=_form,
    suggest=deeds.suggest_side,
    click=_click,
    hint="Click one of your models to choose it, then click where it goes or what it attacks.",
    buttons=_buttons,
    overlay=_overlay,
)
NEW_TURN: QuestionUi[Piece, Any] = QuestionUi(
    buttons=lambda position, ask, ruling: carry_out(ruling, "do", "Start it")
)
