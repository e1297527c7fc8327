"""The attack question, and how a reader plays with it: controls, clicks, buttons and tables."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import sentence

from ..attack.ask import SUPPLY, Attack
from ..attack.collisions import flight, landing_faults
from ..attack.legality import can_target
from ..attack.odds import ODDS, DicePool, odds_chart, spends_sheet
from ..attack.solve import scene_of, work_out
from ..attack.state import Run
from ..attack.timing import STEPS
from ..battlefield import battlefield
from ..geometry import adjacent, aligned, distance
from ..movement.effects import COMPASS
from ..outcome import record
from ..pieces import Model, Piece

_USUAL_SPEND = 5


def _ask(position: Position[Piece]) -> Attack | None:
    try:
        return read_ask(ATTACK, position)
    except ScenarioError:
        return None


def _run(position: Position[Piece], ask: Attack | None) -> Run | None:
    """The run behind a scenario, or else behind its bare attack, so that a bad choice can be mended."""
    if ask is None:
        return None
    simpler: tuple[dict[str, Any], ...] = ({}, {"strikes": ()}, {"strikes": (), "choices": {}})
    for changes in simpler:
        try:
            return work_out(position, ask.model_copy(update=changes)).run
        except ScenarioError:
            continue
    return None


def _rolls(position: Position[Piece], run: Run | None) -> Iterator[Input]:
    given = position.scenario.get("ask.strikes", [])
    rolls = len(given) if isinstance(given, list) else 1
    rolls += not rolls or bool(run and run.waiting and not run.preview)
    most = 2 * sum(run.rounds[0].handful) if run else 2 * SUPPLY
    for index in range(rolls):
        label = f"Strikes of roll {index + 1}" if index else "Strikes rolled"
        yield Input(f"ask.strikes.{index}", label, span=(0, most))


def _form(position: Position[Piece]) -> list[Input]:
    models = battlefield(position).in_play if position.board else ()
    ask, kind = _ask(position), fold(str(position.scenario.get("ask.type")))
    run = _run(position, ask)
    named = position.scenario.get("ask.attacker", [])
    leader = _named(models, named)
    fighters = {one.name: one.name for one in models if one.is_fighter}
    inputs = [Input("ask.attacker.0", "Attacker", fighters)]
    if leader and isinstance(named, list) and (leader.kind == "unit" or named[1:]):
        free = [one.name for one in models if one.kind == "unit" and one.is_ally(leader)]
        team = {name: name for name in (*named, *free)}
        inputs += [Input("ask.attacker", "Units that join in", team)] if len(team) > 1 else []
    inputs.append(Input("ask.type"))
    if kind not in ("stomp", "rampage"):
        targets = (one for one in models if not one.is_tile and not one.is_objective)
        names = {one.name: one.name for one in targets}
        inputs.append(Input("ask.target", options=names, default=position.scenario.get("ask.target")))
    elif kind == "rampage":
        inputs.append(Input("ask.direction", options=COMPASS, default=position.scenario.get("ask.direction")))
    inputs += [Input("ask.action", span=(1, SUPPLY)), Input("ask.power", span=(0, SUPPLY))]
    inputs += _rolls(position, run)
    for choice in run.choices if run else ():
        inputs.append(Input(f"ask.choices.{choice.key}", choice.label, choice.options, choice.usual))
    rules = leader.printed("power") + leader.printed("brawl") if leader else ()
    switches = {"Crunch": "ask.super_strike", "Combo Strike": "ask.combo_strike"}
    return inputs + [Input(path) for rule, path in switches.items() if rule in rules]


def _named(models: tuple[Model, ...], typed: Any) -> Model | None:
    first = typed[0] if isinstance(typed, list) and typed else typed
    return next((one for one in models if fold(one.name) == fold(str(first))), None)


def _suggest(position: Position[Piece]) -> Changes:
    """The first monster attacks the nearest enemy, with a middling handful of dice."""
    given = position.scenario.get("ask", {})
    models = battlefield(position).in_play if position.board else ()
    fighters = sorted((one for one in models if one.is_fighter), key=lambda one: one.kind != "monster")
    leader = _named(models, given.get("attacker")) or next(iter(fighters), None)
    if leader is None:
        return {}
    kind = fold(str(given.get("type", "")))
    wanted = {"ram": "building", "swat": "unit"}.get(kind, "monster")
    offered = sorted(
        (one for one in models if can_target(leader, one) and (kind or one.is_fighter)),
        key=lambda one: (one.kind != wanted, not one.is_fighter, distance(leader.spaces, one.spaces)),
    )
    target = _named(models, given.get("target")) or next(iter(offered), None)
    found: dict[str, Any] = {"attacker": [leader.name]}
    if kind == "rampage":
        found["direction"] = "E"
    elif target and kind != "stomp":
        found |= {
            "target": target.name,
            "type": "brawl" if adjacent(leader.spaces, target.spaces) else "blast",
        }
    if kind := kind or found.get("type", ""):
        stats = leader.stats(kind if kind in ("brawl", "blast") else "power")
        found["action"] = min(_USUAL_SPEND, (stats and stats.action) or 1)
        if kind not in ("brawl", "blast"):
            found["power"] = _USUAL_SPEND if kind == "throw" else 1
    return {f"ask.{key}": value for key, value in found.items() if key not in given or given[key] == []}


def _click(position: Position[Piece], space: str) -> Changes | None:
    """Land the thrown monster here, with the Power Dice that takes, or send a moving model here."""
    ask = _ask(position)
    if ask is None:
        return None
    scene = scene_of(position, ask)
    leader, target = scene.leader, scene.target
    if ask.has_landing and target and leader.at and target.at and aligned(leader.spaces, target.spaces):
        if not any(landing_faults(scene, target, space, SUPPLY)):
            needed = flight(target, space) if ask.type == "throw" else 1
            return {"ask.to": space, "ask.power": max(ask.power, needed)}
        return None if scene.field.under([space]) else {"ask.to": space}
    run = _run(position, ask)
    open_here = [one for one in (run.choices if run else ()) if one.on_board and space in one.options]
    # A marked space may lie under a model. Once the choice is made, a tap there picks the model up again.
    waiting = [one for one in open_here if one.key not in ask.choices]
    taken = any(not one.is_tile and not one.is_objective for one in scene.field.under([space]))
    choices = waiting or ([] if taken else open_here[-1:])
    return {("ask", "choices", choices[0].key): space} if choices else None


def _roll(position: Position[Piece], ask: Attack, first: DicePool, keep: bool, random: Random) -> Changes:
    """Roll every handful that the attack needs, after the rolls that are kept."""
    strikes = list(ask.strikes) if keep else []
    lucky, handful = keep and ask.super_strike, first
    crunches = "Crunch" in scene_of(position, ask).leader.printed(ask.stat)
    while True:
        faces = handful.roll(random)
        if not strikes or ask.type == "swat":
            lucky = crunches and 2 in faces[: handful.action]
        strikes.append(sum(faces))
        run = _run(position, ask.model_copy(update={"strikes": tuple(strikes), "super_strike": lucky}))
        if run is None or run.preview or run.waiting is None:
            return {"ask.strikes": strikes, "ask.super_strike": lucky or None}
        handful = run.waiting


def _fixed(changes: Changes, _: Random) -> Changes:
    return changes


def _actions(position: Position[Piece], ask: Attack, ruling: Ruling) -> list[Button]:
    actions, run = [], _run(position, ask)
    if "dice" in ruling.answer and (ask.to or not ask.has_landing):
        waiting = run.waiting if run and not run.preview else None
        label = "Roll the next dice" if waiting else "Roll again" if ask.strikes else "Roll the dice"
        first = waiting or DicePool(**ruling.answer["dice"])
        actions.append(Button("roll", label, partial(_roll, position, ask, first, bool(waiting))))
    for name in dict.fromkeys(name for _, names in (run.orders if run else ()) for name in names[1:]):
        order = {"ask.order": [name, *(other for other in ask.order if other != name)]}
        actions.append(Button(f"first-{fold(name)}", f"Resolve {name} first", partial(_fixed, order)))
    if (after := ruling.steps[-1].position) and not ruling.answer["rolls_needed"]:
        spent = ("target", "to", "strikes", "super_strike", "combo_strike", "choices", "order")
        gone = ruling.answer["destroyed"] + ruling.answer["returned"]
        changes = {"piece": after.get("piece")} | {
            f"ask.{key}": None for key in spent[ask.target not in gone :]
        }
        actions.append(Button("carry-on", "Carry on from here", partial(_fixed, changes)))
    if not ruling.answer["legal"] and any(piece.attacked for piece in position.pieces):
        flags = record(battlefield(position).models[0])
        fresh = {("piece", index, flag): None for index in range(len(position.pieces)) for flag in flags}
        actions.append(Button("new-turn", "Start a new turn", partial(_fixed, fresh)))
    return actions


def _damage_sheet(_: Position[Piece], ask: Attack, ruling: Ruling) -> Sheet | None:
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


def _timing_sheet(_: Position[Piece], ask: Attack, ruling: Ruling) -> Sheet | None:
    """The special rules that resolved, step by step."""
    rows = tuple(
        (str(one["step"]), STEPS[one["step"]].title, one["rule"], one["piece"])
        for one in ruling.answer.get("resolved", ())
    )
    return Sheet("Triggers, in order", ("Step", "When", "Rule", "Whose"), rows) if rows else None


ATTACK: Question[Piece, Attack] = Question(
    "What does this attack do?",
    Attack,
    lambda position, ask: work_out(position, ask).ruling,
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="Drag a piece, or tap it and then a space.",
    actions=_actions,
    figures={"odds": odds_chart, "spends": spends_sheet, "damage": _damage_sheet, "triggers": _timing_sheet},
    trace=True,
)
QUESTIONS: dict[str, Question[Piece, Any]] = {"attack": ATTACK, "odds": ODDS}
