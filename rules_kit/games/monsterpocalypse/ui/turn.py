"""How two players take turns on one board: the controls, verdicts and pools of the question `turn`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Meter, Overlay, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, ShownRoll, Stop, carry_out
from rules_kit.core.words import listed, sentence

from ..attack.ask import AttackAsk
from ..battlefield import battlefield
from ..pieces import Piece, model_of, models_of, sides_of
from ..pools import dice_text
from ..state import SUPPLY
from ..turn.ask import DEEDS, TurnAsk
from ..turn.legality import players
from ..turn.solve import RULE
from . import deeds, turn_taps
from .attack_defaults import sensible
from .attack_limits import legal_values
from .lines import Wording, one_line, refusal_line, sentences
from .overlay import health_meter, paid_down, pool_meters
from .turn_buttons import buttons, is_over
from .turn_deed import OWN_DEED, Deed, able, eager, in_hand, turn_of

_IDLE = {
    "spawn": "No unit can spawn, so go on.",
    "advancement": "Every model has advanced.",
    "attack": "No attack is in reach.",
}
"""What is said in a phase whose own deed no model is able to do."""


def _narrowed(deed: Deed, one: Input) -> Input | None:
    """An input with only its legal values, or None if that leaves no choice or the board makes it."""
    position, turn, now = deed.position, deed.turn, deed.asking.scenario.get(one.path)
    if one.path in ("ask.attacker.0", "ask.target") and turn.attack:
        return None
    if one.path == "ask.piece":
        if turn.advance or turn.step:
            return None
        names = (*able(position, turn, deed.name), now)
        one = replace(one, options={name: name for name in one.options or () if name in names}, chips=True)
    elif turn.attack:
        one = legal_values(deed.asking, one)
    if one.span and one.span[0] == one.span[1] == (now or 0):
        return None
    is_settled = one.options is not None and all(option == now for option in one.options)
    return None if is_settled and not turn.action else one


def _deed_inputs(deed: Deed) -> Iterator[Input]:
    for own in deed.ui.form(deed.asking) if deed.ui.form else ():
        if deed.allows(own.path) and (one := _narrowed(deed, own)):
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
    if was.attack and now.attack:
        old, new = was.attack, now.attack
        if (old.attacker[0], old.target) != (new.attacker[0], new.target):
            return {}  # A tap has drafted it afresh.
        if old.type != new.type:
            return deed.completed(outdated, partial(sensible, keeps_type=True))
        if old.attacker != new.attacker:
            return deed.completed(outdated, partial(sensible, keeps_team=True))
    return deed.completed(outdated) if outdated else {}


def _deed_headline(deed: Deed, ruling: Ruling) -> str:
    """In a game, a move that is allowed is made at once."""
    line = deed.ui.headline(*deed.ruled(ruling)) if deed.ui.headline else ruling.verdict
    if "path" in ruling.answer and deed.name != "action":
        return line.replace(f" can {deed.name} to ", f" {deed.name}s to ", 1)
    return line


def _declaring(ask: AttackAsk) -> Wording:
    """Who is about to attack what."""
    leader, *others = ask.attacker
    deed = f"will {ask.noun} {ask.target}." if ask.has_target else f"will {ask.noun}."
    team = f"{len(ask.attacker)} units" if others else leader
    return f"{listed(ask.attacker)} {deed}", f"{team} {deed}", f"{team} will {ask.noun}."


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
    heading = f"{side}'s {str(turn.deed_phase).title()} Phase. "
    verdict, own = ruling.verdict.removeprefix(heading), OWN_DEED.get(str(turn.phase))
    if is_over(ruling):
        return verdict
    if deed := in_hand(position, turn, ruling):
        verdict = _deed_headline(deed, replace(ruling, verdict=verdict))
    elif not ruling.answer.get("legal", True):
        return _refusal(side, turn, ruling)
    elif turn.phase is None:
        return f"{side} activates its {turn.activation}s." if turn.activation else verdict
    elif turn.deed_phase == "push" and ruling.after:
        pushed = f"{dice_text(turn.push, 'Action')} to the other pool" if turn.push else "no dice"
        return f"{side} ends the turn. It pushes {pushed}."
    elif own and not ruling.after and not able(position, turn, own):
        verdict = _IDLE[turn.phase]
    elif own and not ruling.after and not eager(position, turn, own):
        verdict = "No rival is in reach. Attack a building, or end the turn."
    if turn.attack and not turn.attack.strikes and ruling.answer["legal"]:
        return one_line(_declaring(turn.attack), *sentences(verdict))
    if turn.attack and ruling.answer["legal"] and not ruling.after:
        return verdict
    is_settled = not ruling.answer.get("legal", True) or ruling.after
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


def _secured(position: Position[Piece], turn: TurnAsk) -> Iterator[Callout]:
    """While units are being moved, the buildings that they have secured."""
    field, side = battlefield(position), players(position, turn)[0]
    if turn.activation == "unit" and not turn.attack:
        buildings = (one for one in field.in_play if one.kind == "building")
        yield from (Callout(one.spaces, "✓", "secured") for one in buildings if field.secured_by(one) == side)


def _overlay(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Overlay:
    if is_over(ruling):
        return Overlay()
    overlay = Overlay()
    if ruling.workings is not None:
        deed = Deed(position, turn, turn.deed or "power-up")
        overlay = deed.ui.overlay(*deed.ruled(ruling))
    overlay = replace(overlay, meters=tuple(_meters(position, turn, ruling)))
    if position.board is None or ruling.events:
        return overlay
    waiting = turn_taps.still_to_act(position, turn)
    rings = (Trail(model_of(position.piece(name)).spaces, "info", outline=True) for name in waiting)
    legend = dict(overlay.legend)
    if waiting:
        legend.setdefault("info", f"can still {OWN_DEED[str(turn.deed_phase)]}")
    return replace(
        overlay,
        trails=(*rings, *overlay.trails),
        callouts=(*overlay.callouts, *_secured(position, turn)),
        legend=legend,
        targets=turn_taps.marked_targets(position, turn),
    )


TURN = QuestionUi(
    form=_form,
    suggest=deeds.suggest_side,
    mend=_mend,
    piece_paths=("ask.attack.attacker", *(f"ask.{deed}.piece" for deed in DEEDS if deed != "attack")),
    pick=turn_taps.pick,
    places=turn_taps.places,
    click=turn_taps.click,
    drag=turn_taps.drag,
    hint=turn_taps.hint,
    buttons=buttons,
    rolls=_rolls,
    headline=_headline,
    overlay=_overlay,
    frame=_frame,
    stops=_stops,
)
NEW_TURN: QuestionUi[Piece, Any] = QuestionUi(
    buttons=lambda position, ask, ruling: carry_out(ruling, "do", "Start it")
)
