"""The buttons of a turn: activating, going on with a deed, changing to another, and ending the turn."""

from dataclasses import replace
from functools import partial

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, carry_out

from ..pieces import Piece
from ..turn.ask import DEEDS, PHASES, TurnAsk
from .turn_deed import NO_DEED, OWN_DEED, Deed, able, begin, begin_next, in_hand, turn_of, worth_offering
from .turn_taps import chosen_in

_ENOUGH_FOR_A_MONSTER = 4
_KEPT_AT_MOST = 5


def usual_push(turn: TurnAsk) -> int:
    """Units hand all their spare dice over. A monster keeps a handful, if that would pay for another turn."""
    left = turn.active_pool
    if turn.activation == "monster" and left >= _ENOUGH_FOR_A_MONSTER:
        return max(0, left - _KEPT_AT_MOST)
    return left


def is_over(ruling: Ruling) -> bool:
    return "winner" in ruling.answer and "legal" not in ruling.answer


def _begin_phase(position: Position[Piece]) -> Changes:
    turn = turn_of(position)
    deed = OWN_DEED.get(str(turn.phase)) if turn else None
    return begin_next(deed, None, position) if deed else {}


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
    then = None if deed.name == "action" else partial(begin_next, deed.name, chosen_in(deed.turn))
    own = deed.buttons(deed.ui.buttons(*deed.ruled(ruling)))
    if (ask := deed.turn.attack) and not deed.is_rolled:
        label = f"Roll to {ask.noun} {ask.target}" if ask.has_target else f"Roll to {ask.noun}"
        own = [replace(button, label=label) if button.rolls else button for button in own]
    action = deed.turn.action
    return [*carry_out(ruling, "do", f"Use {action.action}" if action else "Carry on", then), *own]


def _ending(turn: TurnAsk, dice: int) -> Button:
    skip_to = None if turn.phase == "push" else "push"
    draft = {**NO_DEED, "ask.next_phase": None, "ask.skip_to": skip_to, "ask.push": dice}
    label = f"End the turn, pushing {dice}" if dice else "End the turn"
    return Button("end", label, draft, carries_out=True)


def _push_buttons(turn: TurnAsk, ruling: Ruling) -> list[Button]:
    buttons = [_ending(turn, turn.push)] if ruling.answer["legal"] else []
    if turn.push < turn.active_pool:
        buttons.append(Button("push", "Push a die across", {"ask.push": turn.push + 1}))
    return buttons


def _onward(turn: TurnAsk) -> list[Button]:
    """The next phase, and the end of the turn. The end comes first if only steps or the push are left."""
    skipped = turn.model_copy(update={"phase": turn.deed_phase})
    draft = {**NO_DEED, "ask.skip_to": turn.skip_to, "ask.push": None, "ask.next_phase": True}
    is_last = skipped.following_phase == "push"
    label = "Push more or fewer" if is_last else f"On to the {str(skipped.following_phase).title()} Phase"
    onward = Button("next", label, draft, carries_out=True, then=_begin_phase)
    end = _ending(turn, usual_push(turn))
    if is_last and not turn.active_pool:
        return [end]
    return [end, onward] if is_last or turn.step else [onward, end]


def _other_deeds(position: Position[Piece], turn: TurnAsk) -> list[Button]:
    """A button for each other kind of deed that some model can do, which is the chosen one if it can."""
    buttons = []
    for deed, phases in DEEDS.items():
        is_due = turn.phase in phases or (deed == "attack" and turn.step)
        if deed != turn.deed and is_due and (names := able(position, turn, deed)):
            name = min(names, key=lambda name: name != chosen_in(turn))
            label = "Use an Action" if deed == "action" else deed.title()
            buttons.append(Button(deed, label, begin(position, turn, deed, name)))
    return buttons


def buttons(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> list[Button]:
    if position.board is None or is_over(ruling):
        return []
    if turn.phase is None or turn.activation is None or turn.phase not in PHASES[turn.activation]:
        return _activations(turn)
    if turn.skip_to and turn.skip_to not in turn.later_phases:
        return [Button("stay", f"Stay in the {turn.phase.title()} Phase", {**NO_DEED, "ask.skip_to": None})]
    if turn.deed_phase == "push":
        return _push_buttons(turn, ruling)
    deed = in_hand(position, turn, ruling)
    own = _deed_buttons(deed, ruling) if deed else []
    if deed and deed.is_rolled and own:
        return own
    if "gained" in ruling.answer:
        return carry_out(ruling, "do", "Power up", _begin_phase)
    is_done = not turn.deed or (turn.deed == "step" and worth_offering(position, turn) == ["step"])
    return [*own, *(replace(one, leads=is_done) for one in _onward(turn)), *_other_deeds(position, turn)]
