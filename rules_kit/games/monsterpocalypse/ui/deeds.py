"""The forms, taps and buttons of spawning, powering up and measuring."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, carry_out, changed

from ..pieces import Piece, asked_model, model_of, models_of, sides_of
from ..pools import dice_text
from ..relations import RelationAsk
from ..state import SUPPLY
from ..turn import spawn
from .card import CARD_LINES
from .forms import CARRY_ON, dropped, filled, in_reserves, model_input, trigger_form
from .lines import one_line, refusal_line, sentences
from .moves import going_to, reach_places
from .overlay import power_up_overlay, relation_overlay, spawn_overlay


def _spawning_on(space: str) -> Changes:
    return {"ask.to": space, "ask.shove": None}


def _spawn_places(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling, stage: str) -> list[Place]:
    """The spawn points, or once one is chosen with a unit on it, where that unit can be moved."""
    if reach := ruling.workings.reach:
        label = f"{reach.mover.model.name} goes here"
        return [replace(place, label=label) for place in reach_places(reach, None, "shove")]
    label = f"Spawn {ask.piece}"
    return [Place(at, (at,), label, _spawning_on(at), over_pieces=True) for at in ruling.workings.room]


def _spawn_click(position: Position[Piece], space: str) -> Changes:
    models, to = models_of(position), str(position.asked("to")).upper()
    is_point = any(one.kind == "spawn-point" and one.at == space for one in models)
    is_blocked = any(one.kind == "unit" and one.at == to for one in models)
    return going_to(space, "shove") if is_blocked and not is_point else _spawning_on(space)


def _mend_spawn(before: Position[Piece], after: Position[Piece]) -> Changes:
    was, now = asked_model(before, "piece"), asked_model(after, "piece")
    if was and now and was.side != now.side:
        return dropped(before, after, "to", "shove", "choices")
    return dropped(before, after, "choices") if changed(before, after, "ask.piece") else {}


def _next_in_reserves(position: Position[Piece]) -> Changes:
    last = asked_model(position, "piece")
    others = (one for one in models_of(position) if last and one.side == last.side and one is not last)
    waiting = [one.name for one in others if in_reserves(one)]
    return {"ask.piece": waiting[0]} if waiting else {}


def _spawn_buttons(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling) -> Sequence[Button]:
    return carry_out(ruling, "do", CARRY_ON, then=_next_in_reserves)


def _spawn_headline(position: Position[Piece], ask: spawn.SpawnAsk, ruling: Ruling) -> str:
    """Where it spawns and what that costs, or what stops it."""
    reach, (first, *news) = ruling.workings.reach, sentences(ruling.verdict)
    if reach and reach.faults:
        return refusal_line(f"{reach.mover.model.name} cannot be moved to {ask.shove}.", reach.faults[0].text)
    if not ruling.answer["legal"]:
        reasons = [step for step in ruling.steps if step.rule == spawn.RULE] or ruling.steps
        return refusal_line(first, reasons[-1].text)
    cost = dice_text(ruling.answer["dice"], "Action")
    if reach and ruling.needs:
        return one_line(
            f"{reach.mover.model.name} is in the way.", f"Tap where it goes. Spawning then costs {cost}."
        )
    deed = first.partition(f" for {cost}")[0].removesuffix(",")
    return one_line((f"{deed}.", f"{ask.piece} can spawn."), f"That costs {cost}.", *news)


SPAWN = QuestionUi(
    form=lambda position: [
        model_input(position, "piece", in_reserves),
        Input("ask.pool", default=SUPPLY),
        *trigger_form(spawn.SPAWN, position),
    ],
    suggest=lambda position: filled(position, piece=in_reserves),
    mend=_mend_spawn,
    pick=lambda position, name: None,
    places=_spawn_places,
    click=_spawn_click,
    hint="Tap a spawn point. If a unit stands there, tap where it should go.",
    buttons=_spawn_buttons,
    headline=_spawn_headline,
    overlay=spawn_overlay,
)


def side_input(position: Position[Piece]) -> Input:
    return Input("ask.side", options={side: side.title() for side in sides_of(position)}, chips=True)


def suggest_side(position: Position[Piece]) -> Changes:
    return filled(position, side=position.state.side or next(iter(sides_of(position)), None))


def _power_up_headline(position: Position[Piece], ask: Any, ruling: Ruling) -> str:
    return ruling.verdict.replace(", and the opponent", ". The opponent")


POWER_UP: QuestionUi[Piece, Any] = QuestionUi(
    form=lambda position: [side_input(position), Input("ask.power_pool"), Input("ask.enemy_power_pool")],
    suggest=suggest_side,
    headline=_power_up_headline,
    overlay=power_up_overlay,
    card_lines=CARD_LINES["power-up"],
)


def _suggest_pair(position: Position[Piece]) -> Changes:
    names = [model.name for model in models_of(position) if model.at]
    return filled(position, piece=names[0], other=names[-1]) if names else {}


def _pick_of_pair(position: Position[Piece], name: str) -> Changes | None:
    """A unit or monster is the one that is measured from, and anything else is measured to."""
    if name in (position.asked("piece"), position.asked("other")):
        return None
    return {"ask.piece" if model_of(position.piece(name)).is_fighter else "ask.other": name}


def _relation_headline(position: Position[Piece], ask: RelationAsk, ruling: Ruling) -> str:
    """The closest way in which they touch, then those that it implies, and any Cover."""
    answer, cover = ruling.answer, f"{ask.piece} has Cover." if ruling.answer["cover"] else ""
    if ask.piece == ask.other:
        return ruling.verdict
    if answer["aligned"]:
        closest, more = "aligned", "So they are base-to-base and adjacent too."
    elif answer["base_to_base"]:
        closest, more = "base-to-base", "So they are adjacent too."
    else:
        closest, more = "adjacent" if answer["adjacent"] else "not adjacent", ""
    return one_line((f"{ask.piece} and {ask.other} are {closest}.", f"The two are {closest}."), more, cover)


RELATION = QuestionUi(
    suggest=_suggest_pair,
    pick=_pick_of_pair,
    headline=_relation_headline,
    overlay=relation_overlay,
    card_lines=CARD_LINES["relation"],
)
