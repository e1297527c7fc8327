"""How a reader plays with a model's move: an advance, steps or a placing."""

from collections.abc import Sequence
from typing import Any

from rules_kit.core.board.spaces import cell, space_name
from rules_kit.core.events import Changed
from rules_kit.core.game import Position, Question
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, carry_out, changed

from ..geometry import footprint
from ..movement import solve
from ..movement.explain import price
from ..movement.moves import Reach
from ..pieces import Model, Piece, asked_model, model_of
from ..state import SUPPLY
from .card import going
from .forms import CARRY_ON, dropped, filled, has_moved, model_input, on_map, terms_form, trigger_form
from .lines import one_line, refusal_line, sentences, verdict_line
from .overlay import move_overlay

_USUAL_STEPS = 2


def going_to(space: str | None, key: str = "to") -> Changes:
    """A new destination. What was chosen on the way to the old one goes."""
    return {f"ask.{key}": space, "ask.choices": None}


def reach_places(reach: Reach, allowance: int | None, key: str = "to") -> list[Place]:
    """Each place where a move may end, by the way that hurts least. `key` takes it in the ask."""
    mover, places = reach.mover, []
    for at, route in reach.ends.safest.items():
        if route.before is None:
            continue
        is_counted = allowance and mover.mode != "step" and route.cost <= allowance
        label = f"{route.cost} of {allowance}" if is_counted else price(mover, route)
        if route.damage:
            label += f", {route.damage} damage"
        path = [leg.at for leg in route.legs]
        places.append(Place(at, footprint(at, mover.model.size), label, going_to(at, key), path))
    return places


def click_to(position: Position[Piece], mover: Model | None, space: str) -> Changes | None:
    """Ask about a space that is not offered. A tap on the space where the move starts takes it back."""
    if mover is None:
        return None
    (column, row), grid = cell(space), position.grid
    to = space_name(max(0, min(column, grid.width - mover.size)), max(0, min(row, grid.height - mover.size)))
    if to != mover.at:
        return going_to(to)
    return going_to(None) if position.asked("to") else None


def _places(position: Position[Piece], ask: Any, ruling: Ruling, stage: str) -> Sequence[Place]:
    reach = ruling.workings.reach
    return reach_places(reach, ruling.answer.get("allowance")) if reach else ()


def move_headline(position: Position[Piece], ask: Any, ruling: Ruling) -> str:
    """Where it can go, and then the price and the damage. A space that is refused has its reason."""
    reach: Reach | None = ruling.workings.reach
    first, *news = sentences(ruling.verdict)
    if reach and reach.faults:
        return refusal_line(first, reach.faults[0].text)
    if reach is None or not ruling.answer["legal"]:
        return verdict_line(ruling)
    if reach.route is None:
        return one_line((first, first.replace(" other ", " ")))
    cost = price(reach.mover, reach.route)
    deed, is_the_move, _ = first.partition(f" ({cost})")
    if not is_the_move:
        return verdict_line(ruling)
    flips = (event for event in ruling.events if isinstance(event, Changed) and event.key == "kind")
    news += [f"{tile.holder} turns to rubble." for tile in flips if tile.value == "rubble"]
    harm = f"It takes {reach.route.damage} damage." if reach.route.damage else ""
    fate = "It is destroyed there." if ruling.answer["destroyed"] else harm
    return one_line(
        f"{deed}.", f"That {'costs' if reach.mover.mode == 'step' else 'counts'} {cost}.", fate, *news
    )


def _mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    is_outdated = changed(before, after, "ask.piece") or has_moved(before, after, "piece")
    return dropped(before, after, "to", "via", "choices") if is_outdated else {}


def _buttons(position: Position[Piece], ask: Any, ruling: Ruling) -> list[Button]:
    buttons, piece = carry_out(ruling, "do", CARRY_ON), position.piece(ask.piece)
    if piece.advanced or "advance" in piece.cannot:
        renew, again = {"question": "new-turn", "ask": None}, _advancing(piece.name)
        buttons.append(Button("new-turn", "Start a new turn", renew, carries_out=True, then=lambda _: again))
    return buttons


def _advancing(name: str) -> Changes:
    return {"question": "advance", "ask": {"piece": name}}


def fresh_move(position: Position[Piece], name: str) -> Changes | None:
    """Where a unit or monster can advance, or where a monster that has advanced can step."""
    model = model_of(position.piece(name))
    if not (model.at and model.is_fighter):
        return None
    if model.kind == "monster" and model.piece.advanced:
        return {"question": "step", "ask": {"piece": name, "dice": _USUAL_STEPS}}
    return _advancing(name)


def _moving(
    question: Question[Piece, Any], verb: str, kinds: tuple[str, ...], **numbers: int
) -> QuestionUi[Piece, Any]:
    """A question about one model's move. `numbers` are its other inputs, each with a suggested value."""
    advancing = question is solve.ADVANCE

    def form(position: Position[Piece]) -> Sequence[Input]:
        return [
            model_input(position, "piece", on_map(*kinds)),
            *(Input(f"ask.{key}", span=(0, SUPPLY)) for key in numbers),
            *terms_form(position, asked_model(position, "piece"), advancing=advancing),
            *trigger_form(question, position),
        ]

    def pick(position: Position[Piece], name: str) -> Changes | None:
        """A model with no SPD is only there to be in the way."""
        model = model_of(position.piece(name))
        can_move = on_map(*kinds)(model) and not (advancing and model.form.spd is None)
        return {"ask.piece": name} if can_move else None

    return QuestionUi(
        form=form,
        suggest=lambda position: filled(position, piece=on_map(*kinds), **numbers),
        mend=_mend,
        pick=pick,
        places=_places,
        click=lambda position, space: click_to(position, asked_model(position, "piece"), space),
        roams=True,
        hint="Tap a space to go there.",
        buttons=_buttons,
        headline=move_headline,
        overlay=move_overlay,
        card_lines=going(verb),
    )


ADVANCE = _moving(solve.ADVANCE, "advances", ("unit", "monster"))
STEP = _moving(solve.STEP, "steps", ("monster",), dice=_USUAL_STEPS)
PLACE = _moving(solve.PLACE, "is placed", ("unit", "monster", "asset"), spaces=3)
