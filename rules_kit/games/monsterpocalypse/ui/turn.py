"""How two players take turns on one board: the controls, buttons and pools of the question `turn`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Meter, Overlay
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, ShownRoll, Stop, carry_out
from rules_kit.core.words import sentence

from ..pieces import Piece, models_of, sides_of
from ..state import SUPPLY
from ..turn.ask import DEEDS, PHASES, TurnAsk
from ..turn.legality import players, ready
from ..turn.solve import RULE
from . import deeds, turn_taps
from .forms import CARRY_ON
from .lines import one_line, refusal_line, sentences
from .overlay import health_meter, paid_down, pool_meters
from .turn_deed import NO_DEED, Deed, able, begin, begin_next, eager, in_hand, turn_of

_IDLE = {
    "spawn": "No unit can spawn, so go on.",
    "advancement": "Every model has advanced.",
    "attack": "No attack is in reach.",
}
"""What is said in a phase whose own deed no model is able to do."""


def _own_deed(phase: str | None) -> str | None:
    return next((deed for deed in DEEDS if DEEDS[deed] == (phase,)), None)


def _begin_phase(position: Position[Piece]) -> Changes:
    turn = turn_of(position)
    deed = _own_deed(turn.phase) if turn else None
    return begin_next(deed, None, position) if deed else {}


def _is_over(ruling: Ruling) -> bool:
    return "winner" in ruling.answer and "legal" not in ruling.answer


def _activations(turn: TurnAsk) -> list[Button]:
    """The one that a tap has asked for comes first."""
    fresh = {**NO_DEED, "ask.phase": None, "ask.push": None, "ask.next_phase": None}
    return [
        Button(
            kind, f"Activate {kind}s", {**fresh, "ask.activation": kind}, carries_out=True, then=_begin_phase
        )
        for kind in sorted(PHASES, key=lambda kind: kind != turn.activation)
        if turn.pool(kind)
    ]


def _deed_buttons(deed: Deed, ruling: Ruling) -> list[Button]:
    """Once a deed is done, the next model is chosen for the same one. A monster that steps stays chosen."""
    last = deed.turn.step.piece if deed.turn.step else None
    then = None if deed.name == "action" else partial(begin_next, deed.name, last)
    return [*carry_out(ruling, "do", CARRY_ON, then), *deed.buttons(deed.ui.buttons(*deed.ruled(ruling)))]


def _buttons(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> list[Button]:
    if position.board is None or _is_over(ruling):
        return []
    if turn.phase is None or turn.activation is None or turn.phase not in PHASES[turn.activation]:
        return _activations(turn)
    if turn.phase == "push":
        end = Button("end", "End the turn", {"ask.push": turn.push}, carries_out=True)
        buttons = [end] if ruling.answer["legal"] else []
        if turn.push < turn.active_pool:
            buttons.append(Button("push", "Push a die across", {"ask.push": turn.push + 1}))
        return buttons
    deed = in_hand(position, turn, ruling)
    buttons = _deed_buttons(deed, ruling) if deed else []
    if deed and deed.is_rolled and buttons:
        return buttons
    if "gained" in ruling.answer:
        return carry_out(ruling, "do", "Power up", _begin_phase)
    onward = {**NO_DEED, "ask.push": None, "ask.next_phase": True}
    label = f"On to the {str(turn.following_phase).title()} Phase"
    buttons.append(Button("next", label, onward, carries_out=True, then=_begin_phase, leads=not turn.deed))
    for other in DEEDS:
        if other != turn.deed and turn.phase in DEEDS[other] and (names := ready(position, turn, other)):
            label = "Use an Action" if other == "action" else other.title()
            name = next(iter(able(position, turn, other)), names[0])
            buttons.append(Button(other, label, begin(position, turn, other, name)))
    return buttons


def _deed_inputs(deed: Deed) -> Iterator[Input]:
    position, turn = deed.position, deed.turn
    pools = {"ask.action": turn.active_pool, "ask.power": turn.power_pool} if turn.attack else {}
    for one in deed.ui.form(deed.asking) if deed.ui.form else ():
        if one.path in ("ask.piece", "ask.attacker.0") and one.options:
            names = (*ready(position, turn, deed.name), deed.asking.scenario.get(one.path))
            one = replace(one, options={name: name for name in one.options if name in names})
        if one.path in pools and one.span:
            one = replace(one, span=(one.span[0], max(one.span[0], min(one.span[1], pools[one.path]))))
        if deed.allows(one.path):
            yield deed.input(one)


def _form(position: Position[Piece]) -> list[Input]:
    turn = turn_of(position)
    if turn is None:
        return [deeds.side_input(position)]
    if turn.deed:
        return list(_deed_inputs(Deed(position, turn, turn.deed)))
    can_push = turn.phase == "push" and turn.active_pool
    return [Input("ask.push", span=(0, turn.active_pool))] if can_push else []


def _mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    was, now = turn_of(before), turn_of(after)
    if was is None or now is None or now.deed is None or was.deed != now.deed:
        return {}
    deed = Deed(after, now, now.deed)
    outdated = deed.ui.mend(Deed(before, was, now.deed).asking, deed.asking)
    return deed.completed(outdated) if outdated else {}


def _deed_headline(deed: Deed, ruling: Ruling) -> str:
    """In a game, a move that is allowed is made at once."""
    line = deed.ui.headline(*deed.ruled(ruling)) if deed.ui.headline else ruling.verdict
    if "path" in ruling.answer and deed.name != "action":
        return line.replace(f" can {deed.name} to ", f" {deed.name}s to ", 1)
    return line


def _refusal(side: str, turn: TurnAsk, ruling: Ruling) -> str:
    """What the turn does not allow. If the model is the wrong one, that matters more than the phase."""
    reasons = [step for step in ruling.steps if step.rule == RULE] or ruling.steps
    opening = "That cannot be done now."
    if turn.deed:
        name = turn.attack.attacker[0] if turn.attack else getattr(turn, turn.deed).piece
        opening = f"{name} cannot {'act' if turn.action else turn.deed} now."
    elif turn.activation and turn.phase is None:
        opening = f"{side} cannot activate its {turn.activation}s."
    return refusal_line(opening, reasons[-1].text)


def _headline(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> str:
    """What is done, or why it is not allowed, or else the phase and what there is to do in it."""
    side = sentence(players(position, turn)[0])
    heading = f"{side}'s {str(turn.phase).title()} Phase. "
    verdict, own = ruling.verdict.removeprefix(heading), _own_deed(turn.phase)
    if _is_over(ruling):
        return verdict
    if deed := in_hand(position, turn, ruling):
        verdict = _deed_headline(deed, replace(ruling, verdict=verdict))
    elif not ruling.answer.get("legal", True):
        return _refusal(side, turn, ruling)
    elif turn.phase is None:
        return f"{side} activates its {turn.activation}s." if turn.activation else verdict
    elif turn.phase == "push" and ruling.after and not turn.push:
        return f"{side} ends the turn with no dice pushed."
    elif own and not ruling.after and not able(position, turn, own):
        verdict = _IDLE[turn.phase]
    elif own and not ruling.after and not eager(position, turn, own):
        verdict = "No rival is in reach. Tap a building to attack it, or go on."
    is_settled = not ruling.answer.get("legal", True) or (ruling.after and turn.phase != "power")
    return verdict if is_settled else one_line(heading.strip(), *sentences(verdict))


def _rolls(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Sequence[ShownRoll]:
    deed = in_hand(position, turn, ruling)
    if deed is None:
        return ()
    own = deed.ui.rolls(*deed.ruled(ruling))
    return [replace(roll, entry=roll.entry and deed.input(roll.entry)) for roll in own]


def _stops(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Sequence[Stop]:
    """Only an attack has a trace."""
    deed = in_hand(position, turn, ruling)
    if deed is None or deed.ui.stops is None:
        return ()
    return [
        replace(
            stop,
            buttons=tuple(deed.buttons(stop.buttons)),
            inputs=tuple(deed.input(one) for one in stop.inputs if deed.allows(one.path)),
        )
        for stop in deed.ui.stops(*deed.ruled(ruling))
    ]


def _frame(position: Position[Piece], turn: TurnAsk, ruling: Ruling, stage: str) -> Overlay:
    deed = in_hand(position, turn, ruling)
    if deed is None or deed.ui.frame is None:
        return _overlay(position, turn, ruling)
    return deed.ui.frame(*deed.ruled(ruling), stage)


def _meters(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Iterator[Meter]:
    """Each player's monsters and pools, with the deed in hand paid for if it is complete."""
    done = ruling if ruling.after else replace(ruling, steps=())
    side, other = players(position, turn)
    pools = {side: (turn.unit_pool, turn.power_pool), other: (turn.enemy_unit_pool, turn.enemy_power_pool)}
    for player in sides_of(position):
        monsters = (one for one in models_of(position) if one.side == player and one.health and one.at)
        yield from (health_meter(one, done) for one in monsters)
        power = paid_down(done, player, "power_pool", pools[player][1])
        yield Meter(f"{sentence(player)} Power Pool", power, SUPPLY, "power", player)
        yield from pool_meters(
            paid_down(done, player, "unit_pool", pools[player][0]), sentence(player), player
        )


def _overlay(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Overlay:
    if _is_over(ruling):
        return Overlay()
    overlay = Overlay()
    if ruling.workings is not None:
        deed = Deed(position, turn, turn.deed or "power-up")
        overlay = deed.ui.overlay(*deed.ruled(ruling))
    targets = turn_taps.marked_targets(position, turn) if position.board else ()
    return replace(overlay, meters=tuple(_meters(position, turn, ruling)), targets=targets)


TURN = QuestionUi(
    form=_form,
    suggest=deeds.suggest_side,
    mend=_mend,
    piece_paths=("ask.attack.attacker", *(f"ask.{deed}.piece" for deed in DEEDS if deed != "attack")),
    pick=turn_taps.pick,
    places=turn_taps.places,
    click=turn_taps.click,
    hint=turn_taps.hint,
    buttons=_buttons,
    rolls=_rolls,
    headline=_headline,
    overlay=_overlay,
    frame=_frame,
    stops=_stops,
)
NEW_TURN: QuestionUi[Piece, Any] = QuestionUi(
    buttons=lambda position, ask, ruling: carry_out(ruling, "do", "Start it")
)
