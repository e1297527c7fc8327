"""The form, buttons, headline and tables of the question `attack`."""

from collections.abc import Iterator
from functools import partial

from rules_kit.core.game import Position
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out
from rules_kit.core.words import sentence

from ..attack.ask import AttackAsk
from ..attack.declared import combo_of
from ..attack.effects import COMPASS
from ..attack.legality import can_target
from ..attack.solve import declare, minds_super_strikes
from ..attack.state import AttackRun
from ..attack.timing import STEPS
from ..battlefield import battlefield
from ..pieces import Piece, asked_model
from ..state import SUPPLY
from .attack_dice import roll_buttons, rolls, strikes_input
from .attack_drafts import (
    UNTARGETED,
    ask_of,
    asked_on_map,
    asked_team,
    asked_type,
    best_target,
    in_play,
    mend,
    run_of,
    suggest,
)
from .attack_headlines import headline
from .attack_overlay import attack_overlay, frame_overlay
from .attack_places import open_choice, places
from .attack_rail import choice_buttons, order_buttons, stops
from .attack_taps import click, hint, pick
from .card import CARD_LINES
from .forms import choice_inputs
from .odds import odds_chart, spends_sheet

_POOLS = ("action_pool", "power_pool")


def _strikes(position: Position[Piece], run: AttackRun | None) -> Iterator[Input]:
    """An entry for each roll that is given, and for the next one if another is needed."""
    given = position.asked("strikes")
    dice = [sum(throw.dice) for throw in run.throws] if run and not run.preview else []
    for index in range(max(len(dice), len(given) if isinstance(given, list) else 0, 1)):
        yield strikes_input(index, dice[index] if index < len(dice) else SUPPLY)


def _write_super_strike(ask: AttackAsk, roll: int, shown: bool) -> Changes:
    flags = [ask.shows_super_strike(index, strikes) for index, strikes in enumerate(ask.strikes)]
    flags[roll] = shown
    return {"ask.super_strike": flags if any(flags) else None}


def _super_strikes(position: Position[Piece], ask: AttackAsk) -> Iterator[Input]:
    if position.board is None or not minds_super_strikes(declare(position, ask)):
        return
    if not ask.strikes[1:]:
        yield Input("ask.super_strike")
        return
    for index, strikes in enumerate(ask.strikes):
        label = f"An Action Die of roll {index + 1} shows a super strike"
        shown, write = ask.shows_super_strike(index, strikes), partial(_write_super_strike, ask, index)
        yield Input(f"ask.super_strike.{index}", label, default=shown, write=write)


def _form(position: Position[Piece]) -> list[Input]:
    models, ask, kind = in_play(position), ask_of(position), asked_type(position)
    run, leader = run_of(position, ask), asked_on_map(position, "attacker")
    inputs = [
        Input("ask.type", chips=True),
        Input("ask.action", span=(1, SUPPLY)),
        Input("ask.power", span=(0, SUPPLY)),
    ]
    if kind == "rampage":
        inputs.append(Input("ask.direction", options=COMPASS, chips=True))
    fighters = {one.name: one.name for one in models if one.is_fighter}
    inputs.append(Input("ask.attacker.0", "Attacker", fighters, position.scenario.get("ask.attacker.0")))
    if kind not in UNTARGETED:
        names = {one.name: one.name for one in models if leader and can_target(leader, one)}
        inputs.append(Input("ask.target", options=names, default=position.asked("target")))
    if leader and isinstance(position.asked("attacker"), list):
        free = [one.name for one in models if one.kind == leader.kind == "unit" and one.is_ally(leader)]
        team = {name: name for name in (*asked_team(position), *free)}
        if len(team) > 1:
            inputs.append(Input("ask.attacker", "Units that join in", team))
    inputs += choice_inputs(run.choices if run else ())
    inputs += _strikes(position, run)
    inputs += _super_strikes(position, ask) if ask else ()
    inputs += (Input(f"ask.{pool}", span=(0, SUPPLY)) for pool in _POOLS if position.asked(pool) is not None)
    if position.asked("combo_strike") or (
        leader and position.board and combo_of(battlefield(position), leader)
    ):
        inputs.append(Input("ask.combo_strike"))
    return inputs


def draft_buttons(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> list[Button]:
    """The buttons that roll the dice, put the triggers in order and turn down the one that waits."""
    run: AttackRun | None = ruling.workings.run
    buttons = list(roll_buttons(ask, ruling))
    for names in run.orders.values() if run else ():
        buttons += order_buttons(ask, names)
    if waiting := open_choice(run, ""):
        buttons += choice_buttons(ask, waiting[0])
    return list({button.id: button for button in buttons}.values())


def _next_target(position: Position[Piece]) -> Changes:
    """Aim at something else if the target has left the map."""
    leader, target = asked_on_map(position, "attacker"), asked_model(position, "target")
    if leader is None or target is None or target.at:
        return {}
    nearest = best_target(position, leader, asked_type(position))
    return {"ask.target": nearest.name} if nearest else {}


def _buttons(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> list[Button]:
    buttons = carry_out(ruling, "carry-on", "Carry on from here", then=_next_target)
    buttons += draft_buttons(position, ask, ruling)
    if not ruling.answer["legal"] and any(piece.attacked for piece in position.pieces):
        # The pools move to the state when the question changes, and are read from there afterwards.
        keys = ask.as_data().items()
        again = {"question": "attack", "ask": {key: value for key, value in keys if key not in _POOLS}}
        renew = {"question": "new-turn", "ask": None}
        buttons.append(Button("new-turn", "Start a new turn", renew, carries_out=True, then=lambda _: again))
    return buttons


def _damage_sheet(_: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Sheet | None:
    """Each point of damage to a monster, and its cause."""
    outcome = ruling.answer.get("on_hit", ruling.answer)
    if not outcome.get("points"):
        return None
    rows: list[tuple[str, ...]] = []
    for name, total in outcome["damage"].items():
        rows += [
            (sentence(one["cause"]), str(one["points"])) for one in outcome["points"] if one["piece"] == name
        ]
        rows.append((f"Total for {name}", str(total)))
    return Sheet("Damage, point by point", ("Cause", "Damage"), tuple(rows), len(rows) - 1)


def _timing_sheet(_: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Sheet | None:
    """The special rules that resolved, step by step."""
    rows = tuple(
        (str(one["step"]), STEPS[one["step"]].title, one["rule"], one["piece"])
        for one in ruling.answer.get("resolved", ())
    )
    return Sheet("Triggers, in order", ("Step", "When", "Rule", "Whose"), rows) if rows else None


ATTACK = QuestionUi(
    form=_form,
    suggest=suggest,
    mend=mend,
    piece_paths=("ask.attacker",),
    pick=pick,
    places=places,
    click=click,
    roams=True,
    hint=hint,
    buttons=_buttons,
    rolls=rolls,
    headline=headline,
    aftermath=("ask.choices", "ask.order"),
    card_lines=CARD_LINES["attack"],
    overlay=attack_overlay,
    frame=frame_overlay,
    stops=stops,
    figures={"odds": odds_chart, "spends": spends_sheet, "damage": _damage_sheet, "triggers": _timing_sheet},
)
