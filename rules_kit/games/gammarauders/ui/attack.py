"""The forms, buttons and marks of `attack` and `range`, which are asked on a board."""

from collections.abc import Callable

from rules_kit.core.pictures import Chart, Mark, Overlay, Sheet, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi

from ..battle.ask import AttackAsk
from ..battle.on_board import ROLL_PATHS
from ..battle.participants import Participants
from ..battle.ranges import RangeAsk, targets, within
from ..movement.ask import ask_to_move
from ..pieces import GammaPiece, GammaPosition, enemies, of_kind
from ..units import LONGEST_RANGE, MONSTERS, POPCORN, UNITS
from .battle import OPTION_LABELS, roll_buttons
from .charts import FIGURES
from .forms import DOUBLES_LABELS, asked, fill, first_unit, options, unit_form


def _overlay(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> Overlay:
    sides: Participants | None = ruling.workings
    if sides is None:
        return Overlay()
    start, end = sides.attack.leader.space, sides.defence.space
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
    """It takes the first place to retreat to if none is chosen, and draws the winner's card if it must."""
    if not retreats:
        return Button("carry-out", "Carry it out", rolls=1, carries_out=True)
    end = ask.retreat if ask.retreat in retreats else retreats[0]
    label = f"Carry it out: the loser goes to {end}"
    return Button("carry-out", label, {"ask.retreat": end}, rolls=1, carries_out=True)


def _buttons(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[Button]:
    buttons = roll_buttons(ruling, [*ROLL_PATHS.values(), "ask.drawn"])
    if "winner" not in ruling.answer:
        return [*buttons, Button("call-off", "Call off the attack", ask_to_move(ask.attacker))]
    if ruling.answer["knocked_down"] is None:
        return buttons
    return [_carry_out(ask, ruling.answer["retreat_to"]), *buttons]


def _hold_back_form(position: GammaPosition) -> list[Input]:
    attacker, target = asked(position, "attacker"), asked(position, "target")
    if target is None or target.at is None:
        return []
    near = within(position, target.at, LONGEST_RANGE)
    popcorn = [piece for piece in of_kind(position, *POPCORN) if piece.at in near]
    support = [piece for piece in popcorn if piece not in (attacker, target)]
    return [Input("ask.hold_back", "Stays out", options(support))] if support else []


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
    inputs += _hold_back_form(position)
    inputs += [Input("ask.push_over"), Input("ask.attacker_rolled"), Input("ask.defender_rolled")]
    if given.get("attacker_rolled") and any(given.get(key) for key in ("push_over", "ram", "option")):
        inputs.append(Input("ask.knock_down_roll", options=DOUBLES_LABELS))
    if "drawn" in given:
        inputs.append(Input("ask.drawn"))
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
