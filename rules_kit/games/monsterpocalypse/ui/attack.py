"""The form, clicks, buttons and tables of the question `attack`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out
from rules_kit.core.words import sentence

from ..attack import solve
from ..attack.ask import SUPER_STRIKE, AttackAsk
from ..attack.collisions import landing_faults, power_needed
from ..attack.declared import combo_of
from ..attack.effects import COMPASS
from ..attack.legality import attacks_left, can_target
from ..attack.solve import declare, minds_super_strikes
from ..attack.state import AttackRun
from ..attack.timing import STEPS
from ..battlefield import battlefield, stat_of
from ..geometry import adjacent, aligned, distance
from ..pieces import Model, Piece, asked_model, models_of
from ..state import SUPPLY
from .attack_overlay import attack_overlay, frame_overlay
from .forms import choice_inputs, standing_on
from .odds import odds_chart, spends_sheet

_USUAL_SPEND = 5
_POOLS = ("action_pool", "power_pool")


def _ask(position: Position[Piece]) -> AttackAsk | None:
    try:
        return read_ask(solve.ATTACK, position)
    except ScenarioError:
        return None


def _run(position: Position[Piece], ask: AttackAsk | None) -> AttackRun | None:
    """The run behind a scenario, or else behind its bare attack, so that a bad choice can be mended."""
    if ask is None:
        return None
    simpler: tuple[dict[str, Any], ...] = ({}, {"strikes": ()}, {"strikes": (), "choices": {}})
    for changes in simpler:
        try:
            run: AttackRun | None = solve.ATTACK.solve(position, ask.model_copy(update=changes)).workings.run
        except ScenarioError:
            continue
        return run
    return None


def _in_play(position: Position[Piece]) -> list[Model]:
    return [model for model in models_of(position) if model.at]


def _rolls(position: Position[Piece], run: AttackRun | None) -> Iterator[Input]:
    given = position.asked("strikes")
    rolls = len(given) if isinstance(given, list) else 1
    if not rolls or (given is not None and run and run.waiting and not run.preview):
        rolls += 1
    most = SUPER_STRIKE * (sum(run.attacks[0].dice) if run and run.attacks else SUPPLY)
    for index in range(rolls):
        label = f"Strikes of roll {index + 1}" if index else "Strikes rolled"
        yield Input(f"ask.strikes.{index}", label, span=(0, most))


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
    models, ask, kind = _in_play(position), _ask(position), fold(str(position.asked("type")))
    run, named, leader = _run(position, ask), position.asked("attacker"), asked_model(position, "attacker")
    inputs = [Input("ask.attacker.0", "Attacker", {one.name: one.name for one in models if one.is_fighter})]
    if leader and leader.at and isinstance(named, list) and (leader.kind == "unit" or named[1:]):
        free = [one.name for one in models if one.kind == "unit" and one.is_ally(leader)]
        team = {name: name for name in (*named, *free)}
        if len(team) > 1:
            inputs.append(Input("ask.attacker", "Units that join in", team))
    inputs.append(Input("ask.type"))
    if kind not in ("stomp", "rampage"):
        names = {one.name: one.name for one in models if not one.is_tile and not one.is_objective}
        inputs.append(Input("ask.target", options=names, default=position.asked("target")))
    elif kind == "rampage":
        inputs.append(Input("ask.direction", options=COMPASS, default=position.asked("direction")))
    inputs += [Input("ask.action", span=(1, SUPPLY)), Input("ask.power", span=(0, SUPPLY))]
    for pool in _POOLS:
        if position.asked(pool) is not None:
            inputs.append(Input(f"ask.{pool}", span=(0, SUPPLY)))
    inputs += _rolls(position, run)
    inputs += choice_inputs(run.choices if run else ())
    inputs += _super_strikes(position, ask) if ask else ()
    if position.asked("combo_strike") or (
        leader and position.board and combo_of(battlefield(position), leader)
    ):
        inputs.append(Input("ask.combo_strike"))
    return inputs


def _nearest_target(position: Position[Piece], leader: Model, kind: str) -> Model | None:
    wanted = {"ram": "building", "swat": "unit"}.get(kind, "monster")
    offered = (one for one in _in_play(position) if can_target(leader, one) and (kind or one.is_fighter))
    return min(
        offered,
        key=lambda one: (one.kind != wanted, not one.is_fighter, distance(leader.spaces, one.spaces)),
        default=None,
    )


def _on_map(position: Position[Piece], key: str) -> Model | None:
    model = asked_model(position, key)
    return model if model and model.at else None


def _usual_type(position: Position[Piece], leader: Model, target: Model) -> str:
    """A brawl at close quarters and otherwise a blast, unless the model has only some other attack left."""
    left = ["power"] if leader.piece.combo_earned else attacks_left(battlefield(position), leader)
    usual = "brawl" if adjacent(leader.spaces, target.spaces) else "blast"
    if usual in left or not left:
        return usual
    if left[0] != "power":
        return left[0]
    return {"monster": "body-slam", "building": "ram"}.get(target.kind, "swat")


def _suggest(position: Position[Piece]) -> Changes:
    """The first monster attacks the nearest enemy, with a middling handful of dice."""
    fighters = sorted(
        (one for one in _in_play(position) if one.is_fighter), key=lambda one: one.kind != "monster"
    )
    leader = _on_map(position, "attacker") or next(iter(fighters), None)
    if leader is None:
        return {}
    kind = fold(str(position.asked("type") or ""))
    target = _on_map(position, "target") or _nearest_target(position, leader, kind)
    found: dict[str, Any] = {"attacker": [leader.name]}
    if kind == "rampage":
        found["direction"] = "E"
    elif target and kind != "stomp":
        found["target"] = target.name
        found["type"] = _usual_type(position, leader, target)
    if leader.piece.combo_earned and not kind:
        found["combo_strike"] = True
        if not target:
            found["type"] = "stomp"
    if kind := kind or found.get("type", ""):
        stats = leader.stats(stat_of(kind))
        found["action"] = min(_USUAL_SPEND, (stats and stats.action) or 1)
        if stat_of(kind) == "power" and "combo_strike" not in found:
            found["power"] = _USUAL_SPEND if kind == "throw" else 1
    return {f"ask.{key}": value for key, value in found.items() if position.asked(key) in (None, [])}


def _click(position: Position[Piece], space: str) -> Changes | None:
    """Land the thrown monster here, with the Power Dice that takes, or send a moving model here."""
    ask = _ask(position)
    if ask is None:
        return None
    attack = declare(position, ask)
    leader, target = attack.leader, attack.target
    if ask.has_landing and target and leader.at and target.at and aligned(leader.spaces, target.spaces):
        if not any(landing_faults(attack, target, space, SUPPLY)):
            needed = power_needed(attack, target, space) if ask.type == "throw" else 1
            return {"ask.to": space, "ask.power": max(ask.power, needed)}
        return None if attack.field.under([space]) else {"ask.to": space}
    run = _run(position, ask)
    open_here = [one for one in (run.choices if run else ()) if one.on_board and space in one.options]
    # A marked space may lie under a model. Once the choice is made, a tap there picks the model up again.
    waiting = [one for one in open_here if one.key not in ask.choices]
    choices = waiting or ([] if standing_on(position, space) else open_here[-1:])
    return {("ask", "choices", choices[0].key): space} if choices else None


def draft_buttons(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> list[Button]:
    """The buttons that roll the dice and put the triggers in order."""
    buttons, run = [], ruling.workings.run
    if ruling.answer.get("rolls_needed"):
        buttons.append(Button("roll", "Roll the next dice", rolls=limits.TRIGGERS))
    elif "dice" in ruling.answer and (ask.to or not ask.has_landing):
        afresh = {"ask.strikes": None, "ask.super_strike": None}
        buttons.append(
            Button("roll", "Roll again" if ask.strikes else "Roll the dice", afresh, limits.TRIGGERS)
        )
    for name in dict.fromkeys(name for names in (run.orders if run else ()) for name in names[1:]):
        order = [name, *(other for other in ask.order if other != name)]
        buttons.append(Button(f"first-{fold(name)}", f"Resolve {name} first", {"ask.order": order}))
    return buttons


def _next_target(position: Position[Piece]) -> Changes:
    """Aim at something else if the target has left the map."""
    leader, target = _on_map(position, "attacker"), asked_model(position, "target")
    if leader is None or target is None or target.at:
        return {}
    nearest = _nearest_target(position, leader, fold(str(position.asked("type"))))
    return {"ask.target": nearest.name} if nearest else {}


def _buttons(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> list[Button]:
    buttons = draft_buttons(position, ask, ruling)
    buttons += carry_out(ruling, "carry-on", "Carry on from here", then=_next_target)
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
    suggest=_suggest,
    click=_click,
    hint="Drag a piece, or tap it and then a space.",
    buttons=_buttons,
    overlay=attack_overlay,
    frame=frame_overlay,
    figures={"odds": odds_chart, "spends": spends_sheet, "damage": _damage_sheet, "triggers": _timing_sheet},
)
