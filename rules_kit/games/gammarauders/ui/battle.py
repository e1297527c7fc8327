"""The form, buttons and figures of `battle`, which has no board."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import checked
from rules_kit.core.pictures import Chart, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi
from rules_kit.core.words import sentence

from ..battle.ask import UNARMED_MOVES, Attacker, BattleAsk, Side
from ..battle.solve import KNOCK_DOWN_PATH, ROLL_PATHS
from ..pieces import GammaPiece, GammaPosition
from ..units import POPCORN, carriers
from .charts import FIGURES
from .forms import DOUBLES_LABELS

OPTION_LABELS = {key: f"{move.label} (+{move.bonus})" for key, move in UNARMED_MOVES.items()}
_KIND_LABELS = {
    "bioborg": "Bioborg",
    "gammasaurus": "Gammasaurus",
    "fortress": "Fortress",
    "popcorn": "Popcorn",
}


def roll_buttons(ruling: Ruling, paths: Iterable[str]) -> list[Button]:
    """The buttons that roll a battle's dice and take them back. `paths` are where the ask keeps them."""
    if not ruling.answer["legal"]:
        return []
    unrolled = dict.fromkeys([KNOCK_DOWN_PATH, *paths])
    if "winner" not in ruling.answer:
        return [Button("roll", "Roll the dice", unrolled, rolls=1)]
    buttons = []
    if ruling.answer["knocked_down"] is None:
        buttons.append(Button("knock-down", "Roll 2d6 to stay up", rolls=1))
    return [
        *buttons,
        Button("roll", "Roll again", unrolled, rolls=1),
        Button("clear", "Back to the odds", unrolled),
    ]


def _side_so_far(position: GammaPosition, role: str) -> Side:
    table = Attacker if role == "attacker" else Side
    try:
        return checked(table, position.scenario.get(("ask", role), {}), role)
    except ScenarioError:
        return table.model_validate({})


def _side_form(side: Side, role: str) -> Iterator[Input]:
    def entry(key: str, label: str, span: tuple[int, int] | None = None, **more: Any) -> Input:
        return Input(f"ask.{role}.{key}", f"{sentence(role)}: {label}", span=span, **more)

    yield entry("kind", "kind", options=_KIND_LABELS)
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
    if side.ally_count:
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
    inputs = [
        one for role in ("attacker", "defender") for one in _side_form(_side_so_far(position, role), role)
    ]
    inputs.append(Input("ask.push_over"))
    if position.scenario.get("ask.attacker.rolled"):
        inputs.append(Input("ask.knock_down_roll", options=DOUBLES_LABELS))
    return inputs


def _suggest(position: GammaPosition) -> Changes:
    changes: dict[str, Any] = {}
    for role in ("attacker", "defender"):
        side = _side_so_far(position, role)
        if side.bare_handed and side.mounts is None:
            figure = "mounts" if side.unarmed else "weapon"
            changes[f"ask.{role}.{figure}"] = 4
        elif side.kind == "popcorn" and not side.units:
            changes[f"ask.{role}.popcorn.soldier"] = 1
    return changes


def _figure(name: str) -> Callable[[GammaPosition, BattleAsk, Ruling], Chart | Sheet | None]:
    def draw(position: GammaPosition, ask: BattleAsk, ruling: Ruling) -> Chart | Sheet | None:
        return FIGURES[name](ask, position.readings) if ruling.answer["legal"] else None

    return draw


BATTLE: QuestionUi[GammaPiece, BattleAsk] = QuestionUi(
    form=_form,
    suggest=_suggest,
    buttons=lambda _, __, ruling: roll_buttons(ruling, ROLL_PATHS.values()),
    figures={name: _figure(name) for name in FIGURES},
)
