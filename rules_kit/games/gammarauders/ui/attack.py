"""The forms, buttons and marks of `attack` and `range`, which are asked on a board."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Chart, Mark, Overlay, Sheet, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi

from ..battle.ask import AttackAsk
from ..battle.on_board import ROLL_PATHS
from ..battle.participants import Participants
from ..battle.ranges import RangeAsk, targets
from ..game import GAME
from ..movement.ask import ask_to_move
from ..pieces import GammaPiece, GammaPosition, enemies, friends, of_kind, rivals, within
from ..players import MOST_ALLIES
from ..units import LONGEST_RANGE, MONSTERS, MOST_PODS, POPCORN, UNITS
from .battle import OPTION_LABELS, roll_buttons
from .charts import FIGURES
from .forms import (
    DOUBLES_LABELS,
    POPCORN_LABELS,
    asked,
    choice_of,
    fill,
    first_unit,
    leave_form,
    options,
    unit_form,
)


def _overlay(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> Overlay:
    sides: Participants | None = ruling.workings
    if sides is None:
        return Overlay()
    start, end = position.piece(ask.attacker).space, sides.space
    trails = [Trail(sides.charge or (start, end), "warn")] if start != end else []
    trails.append(Trail((end,), "warn", outline=True))
    retreats = ruling.answer.get("retreat_to", [])
    marks = {space: Mark("?", "good", "The loser may go here") for space in retreats}
    if ask.retreat and ask.retreat in retreats:
        marks[ask.retreat] = Mark("✓", "good", "The loser goes here")
    legend: dict[Tone, str] = {"warn": "The battle"}
    if retreats:
        legend["good"] = "The loser may go here"
    return Overlay(marks, tuple(trails), legend)


def _carry_out(ask: AttackAsk, retreats: list[str]) -> Button:
    """It takes the first place to retreat to if none is chosen, and draws the winners' cards if it must."""
    if not retreats:
        return Button("carry-out", "Carry it out", rolls=1 + MOST_ALLIES, carries_out=True)
    end = ask.retreat if ask.retreat in retreats else retreats[0]
    label = f"Carry it out: the loser goes to {end}"
    return Button("carry-out", label, {"ask.retreat": end}, rolls=1 + MOST_ALLIES, carries_out=True)


def _buttons(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[Button]:
    buttons = roll_buttons(ruling, [*ROLL_PATHS.values(), "ask.drawn", "ask.allies_drawn"])
    if "winner" not in ruling.answer:
        return [*buttons, Button("call-off", "Call off the attack", ask_to_move(ask.attacker))]
    if ruling.answer["knocked_down"] is None:
        return buttons
    return [_carry_out(ask, ruling.answer["retreat_to"]), *buttons]


def _fits_in_a_path(name: str) -> bool:
    return "." not in name and not name.isdecimal()


def _has_weaponless_bioborg(position: GammaPosition) -> bool:
    return any(piece.weapon is None and piece.mounts is not None for piece in of_kind(position, *MONSTERS))


def _allies_form(position: GammaPosition, thirds: list[GammaPiece], space: str) -> Iterator[Input]:
    yield from choice_of(position, "attacker_allies", thirds)
    yield from choice_of(position, "defender_allies", [piece for piece in thirds if piece.at == space])
    joined = [*(position.asked("attacker_allies") or ()), *(position.asked("defender_allies") or ())]
    numbers = {str(number): str(number) for number in range(MOST_PODS + 1)}
    for piece in thirds:
        if piece.kind == "bioborg" and piece.name in joined and _fits_in_a_path(piece.name):
            yield Input(
                f"ask.ally_pods.{piece.name}", f"{piece.name}: Pods burned for dice", numbers, default=0
            )


def _participants_form(position: GammaPosition, attacker: GammaPiece, target: GammaPiece) -> Iterator[Input]:
    farthest = max(LONGEST_RANGE, *(piece.weapon_range for piece in position.pieces))
    near = within(position, target.space, farthest)
    units = [piece for piece in of_kind(position, "bioborg", *POPCORN) if piece.at in near]
    support = [piece for piece in units if piece.kind in POPCORN or piece.escort]
    held_back = position.asked("hold_back") or ()
    ours = [piece for piece in support if piece.name in held_back or not rivals(piece, attacker)]
    yield from choice_of(position, "hold_back", [piece for piece in ours if piece is not attacker])
    if attacker.escort or position.asked("escort_only"):
        yield Input("ask.escort_only")
    if attacker.escort:
        kinds: dict[str, str] = {kind: POPCORN_LABELS[kind] for kind in attacker.escort}
        yield Input("ask.hold_back_escort", "Its escort holds back", kinds, span=(0, len(attacker.escort)))
    defenders = [piece for piece in friends(position, target) if piece.at == target.at and not piece.trashed]
    armed = [piece for piece in defenders if piece.kind not in POPCORN]
    yield from choice_of(position, "defend_with", armed if len(armed) > 1 else [])
    thirds = [piece for piece in units if rivals(piece, attacker) and rivals(piece, target)]
    yield from _allies_form(position, thirds, target.space)


def _losers_form(position: GammaPosition) -> Iterator[Input]:
    """The choices that the roll has left to the losing side, besides where its leader goes."""
    question = GAME.questions["attack"]
    ruling = question.solve(position, read_ask(question, position))
    if "winner" not in ruling.answer:
        return
    sides: Participants = ruling.workings
    loser = sides.defence if ruling.answer["winner"] == "attacker" else sides.attack
    if 0 < ruling.answer["popcorn_lost"] < len(loser.members):
        yield Input("ask.losses", options={member.label: member.label for member in loser.members})
    for name, spaces in ruling.answer["other_retreats"].items():
        if len(spaces) > 1 and _fits_in_a_path(name):
            yield Input(f"ask.other_retreats.{name}", f"{name} goes to", {space: space for space in spaces})


def _form(position: GammaPosition) -> list[Input]:
    attacker, given = asked(position, "attacker"), position.scenario.get("ask", {})
    inputs = [
        Input("ask.attacker", options=options(of_kind(position, *UNITS))),
        Input("ask.target", options=options(of_kind(position, *UNITS, "fortress"))),
        Input("ask.attacker_pods", span=(0, 6)),
        Input("ask.defender_pods", span=(0, 6)),
    ]
    monster = attacker is not None and attacker.kind in MONSTERS
    inputs += [Input(f"ask.{key}") for key in ("ram", "unarmed") if monster or given.get(key)]
    if given.get("unarmed") or given.get("option") or (attacker and monster and attacker.weapon is None):
        inputs.append(Input("ask.option", options=OPTION_LABELS))
    if monster and (not given.get("unarmed_attacks", True) or _has_weaponless_bioborg(position)):
        inputs.append(Input("ask.unarmed_attacks"))
    if given.get("ram"):
        inputs += leave_form(position, attacker)
    if attacker and (target := asked(position, "target")) and target.at:
        inputs += _participants_form(position, attacker, target)
    inputs += [Input("ask.push_over"), Input("ask.attacker_rolled"), Input("ask.defender_rolled")]
    if given.get("attacker_rolled") and any(given.get(key) for key in ("push_over", "ram", "option")):
        inputs.append(Input("ask.knock_down_roll", options=DOUBLES_LABELS))
    if "drawn" in given:
        inputs.append(Input("ask.drawn"))
    if given.get("attacker_rolled") and given.get("defender_rolled"):
        with suppress(ScenarioError):  # An ask that cannot be solved has no loser yet.
            inputs += _losers_form(position)
    return inputs


def _suggest(position: GammaPosition) -> Changes:
    attacker = asked(position, "attacker") or next(iter(of_kind(position, *UNITS)), None)
    if attacker is None or attacker.at is None:
        return {}
    candidates = targets(position, attacker) or enemies(position, attacker)
    return fill(position, "attacker", [attacker]) | fill(position, "target", candidates)


def _click(position: GammaPosition, space: str) -> Changes | None:
    rolled = all(position.scenario.get(path) for path in ROLL_PATHS.values())
    return {"ask.retreat": space} if rolled else None


def _figure(name: str) -> Callable[[GammaPosition, AttackAsk, Ruling], Chart | Sheet | None]:
    def draw(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> Chart | Sheet | None:
        return FIGURES[name](ruling.workings.battle, position.readings) if ruling.answer["legal"] else None

    return draw


def _range_overlay(position: GammaPosition, ask: RangeAsk, ruling: Ruling) -> Overlay:
    if not ruling.answer["in_range"]:
        return Overlay()
    occupied = {position.piece(name).at for name in ruling.answer["targets"]}
    marks = {
        space: Mark(str(away), "warn" if space in occupied else "info")
        for space, away in ruling.answer["in_range"].items()
    }
    return Overlay(marks, legend={"info": "In range (spaces away)", "warn": "Holds a target"})


ATTACK: QuestionUi[GammaPiece, AttackAsk] = QuestionUi(
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="After the roll, click a marked space to choose where the loser goes.",
    buttons=_buttons,
    overlay=_overlay,
    figures={name: _figure(name) for name in ("totals", "margin")},
)
RANGE: QuestionUi[GammaPiece, RangeAsk] = QuestionUi(
    form=unit_form, suggest=first_unit, overlay=_range_overlay
)
