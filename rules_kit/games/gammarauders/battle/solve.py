"""The `battle` question: two totals, the odds and the aftermath, with no board."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from typing import Any

from rules_kit.core.dice import percent
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Question
from rules_kit.core.input.schema import checked
from rules_kit.core.pictures import Chart, Sheet
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import sentence

from ..pieces import GammaPiece, GammaPosition
from ..ui.charts import FIGURES
from ..units import DOUBLES_LABELS, POPCORN, carriers
from .aftermath import aftermath_of
from .ask import OPTION_LABELS, Attacker, Battle, Side
from .legality import faults_of, require_figures
from .odds import Fight

KIND_LABELS = {
    "bioborg": "Bioborg",
    "gammasaurus": "Gammasaurus",
    "fortress": "Fortress",
    "popcorn": "Popcorn",
}


def staged(stage: str, steps: Iterable[Step]) -> list[Step]:
    """The same steps under a heading."""
    return [Step(step.rule, step.text, stage) for step in steps]


def refusal(faults: Iterable[Step]) -> Ruling:
    """The ruling on a battle that cannot be fought."""
    return Ruling("This battle is not allowed.", {"legal": False}, tuple(faults))


def rule_battle(battle: Battle, readings: Readings) -> Ruling:
    """The odds of a battle, and its aftermath once both rolls are given."""
    if faults := faults_of(battle, readings):
        return refusal(faults)
    require_figures(battle)
    fight = Fight(battle, readings)
    answer = {
        "legal": True,
        "attacker": {"dice": fight.attack.dice, "bonus": fight.attack.bonus},
        "defender": {"dice": fight.defence.dice, "bonus": fight.defence.bonus},
        "attacker_wins": fight.wins,
        "attacker_knocked_down": fight.falls(battle.attacker),
        "defender_knocked_down": fight.falls(battle.defender),
    }
    steps = staged("The attack", fight.attack.steps) + staged("The defence", fight.defence.steps)
    if result := aftermath_of(fight):
        return Ruling(result.verdict, answer | result.answer, (*steps, *result.steps))
    steps += staged("The odds", fight.odds_steps()) + staged("The roll", fight.misrolls())
    verdict = (
        f"{sentence(battle.attacker.title)} wins {percent(fight.wins)} of the time, "
        f"with {fight.attack} against {fight.defence}."
    )
    if fight.misrolls():
        verdict += " The roll given does not fit those dice, so roll again."
    elif (battle.attacker.rolled is None) != (battle.defender.rolled is None):
        verdict += " One side has still to roll."
    return Ruling(verdict, answer, tuple(steps))


def roll(rng: Random, dice: int) -> int:
    """The sum of some d6."""
    return sum(rng.randint(1, 6) for _ in range(dice))


def roll_for_doubles(rng: Random) -> str:
    """How 2d6 fall."""
    return "doubles" if roll(rng, 1) == roll(rng, 1) else "no-doubles"


def roll_actions(ruling: Ruling, paths: Mapping[str, str]) -> list[Button]:
    """The buttons that roll a battle's dice. `paths` says where each side's roll is kept."""
    answer, test = ruling.answer, "ask.knock_down_roll"
    if not answer["legal"]:
        return []

    def rolls(rng: Random) -> Changes:
        return {test: None, **{path: roll(rng, answer[role]["dice"]) for role, path in paths.items()}}

    if "winner" not in answer:
        return [Button("roll", "Roll the dice", rolls)]
    actions = [
        Button("roll", "Roll again", rolls),
        Button("clear", "Back to the odds", lambda _: dict.fromkeys([test, *paths.values()])),
    ]
    if answer["knocked_down"] is None:
        actions.insert(
            0, Button("knock-down", "Roll 2d6 to stay up", lambda rng: {test: roll_for_doubles(rng)})
        )
    return actions


def _draft(position: GammaPosition, role: str) -> Side:
    table = Attacker if role == "attacker" else Side
    try:
        return checked(table, position.scenario.get(("ask", role), {}), role)
    except ScenarioError:
        return table.model_validate({})


def _side_form(side: Side, role: str) -> Iterator[Input]:
    def entry(key: str, label: str, span: tuple[int, int] | None = None, **more: Any) -> Input:
        return Input(f"ask.{role}.{key}", f"{sentence(role)}: {label}", span=span, **more)

    yield entry("kind", "kind", options=KIND_LABELS)
    if side.kind == "bioborg":
        yield entry("name", "name")
    if side.kind != "popcorn" and not side.unarmed:
        yield entry("weapon", "weapon value", (0, 12))
    if side.monster:
        yield entry("unarmed", "fights unarmed")
    if side.bare_handed:
        yield entry("mounts", "weapon mounts", (0, 8))
    yield entry("pods", "Pods burned for dice", (0, 8))
    for kind, unit in POPCORN.items():
        if kind in ("soldier", "veteran", "hover-tank") or side.popcorn.units[kind]:
            yield entry(f"popcorn.{kind}", f"{unit.label}s", (0, 12))
    if carriers(side.units) or side.carried_pods:
        yield entry("carried_pods", "Pods that its Popcorn carries", (0, carriers(side.units)))
    yield entry("allies", "allied players", (0, 4))
    if side.helpers:
        yield entry("allied_popcorn.soldier", "allied Soldiers", (0, 12))
        yield entry("allied_popcorn.veteran", "allied Veterans", (0, 12))
    yield entry("modifier", "cards and powers", (-6, 6))
    if side.kind == "bioborg" or side.prone:
        yield entry("prone", "prone")
    if isinstance(side, Attacker) and (side.monster or side.ram):
        yield entry("ram", "spaces moved to ram", (0, 8))
    if isinstance(side, Attacker) and (side.bare_handed or side.option):
        yield entry("option", "unarmed move", options=OPTION_LABELS)
    yield entry("rolled", "its dice add up to")


def _form(position: GammaPosition) -> list[Input]:
    inputs = [one for role in ("attacker", "defender") for one in _side_form(_draft(position, role), role)]
    inputs.append(Input("ask.push_over"))
    if position.scenario.get("ask.attacker.rolled"):
        inputs.append(Input("ask.knock_down_roll", options=DOUBLES_LABELS))
    return inputs


def _suggest(position: GammaPosition) -> Changes:
    changes: dict[str, Any] = {}
    for role in ("attacker", "defender"):
        side = _draft(position, role)
        if side.bare_handed and side.mounts is None:
            changes[f"ask.{role}.{'mounts' if side.unarmed else 'weapon'}"] = 4
        elif side.kind == "popcorn" and not side.units:
            changes[f"ask.{role}.popcorn.soldier"] = 1
    return changes


def _figure(name: str) -> Callable[[GammaPosition, Battle, Ruling], Chart | Sheet | None]:
    return lambda position, ask, ruling: (
        FIGURES[name](ask, position.readings) if ruling.answer["legal"] else None
    )


BATTLE: Question[GammaPiece, Battle] = Question(
    "Who wins this battle?",
    Battle,
    lambda position, ask: rule_battle(ask, position.readings),
    form=_form,
    suggest=_suggest,
    actions=lambda _, __, ruling: roll_actions(
        ruling, {r: f"ask.{r}.rolled" for r in ("attacker", "defender")}
    ),
    figures={name: _figure(name) for name in FIGURES},
)
