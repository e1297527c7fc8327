"""The form, buttons and figures of `battle`, which has no board."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import checked
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, ShownRoll, Stop, changed
from rules_kit.core.words import sentence

from ..battle.aftermath import aftermath_of
from ..battle.ask import UNARMED_MOVES, Attacker, BattleAsk, Defender, Side
from ..battle.solve import KNOCK_DOWN_PATH, ROLL_PATHS
from ..pieces import GammaPiece, GammaPosition
from ..units import ARMY_CARDS, MOST_PODS, POPCORN, carriers, is_strong
from .battle_headlines import odds_headline, refusal_headline, result_headline
from .battle_rail import battle_stops, popcorn_meters
from .charts import FIGURES
from .dice import battle_rolls, dice_in, roll_buttons
from .forms import POPCORN_LABELS, ruling_on

OPTION_LABELS = {key: f"{move.label} (+{move.bonus})" for key, move in UNARMED_MOVES.items()}
_KIND_LABELS = {
    "bioborg": "Bioborg",
    "gammasaurus": "Gammasaurus",
    "fortress": "Fortress",
    "popcorn": "Popcorn",
}
_KEPT_BY_ANY_KIND = (
    "kind",
    "popcorn",
    "army_cards",
    "allies",
    "allied_popcorn",
    "allied_bioborgs",
    "modifier",
)


def _side_so_far(position: GammaPosition, role: str) -> Side:
    table = Attacker if role == "attacker" else Defender
    try:
        return checked(table, position.scenario.get(("ask", role), {}), role)
    except ScenarioError:
        return table.model_validate({})


def _entry(role: str, key: str, label: str, span: tuple[int, int] | None = None, **more: Any) -> Input:
    return Input(f"ask.{role}.{key}", f"{sentence(role)}: {label}", span=span, **more)


def _special_weapon_form(side: Side, role: str) -> Iterator[Input]:
    if side.shows_weapon:
        yield _entry(role, "one_shot", "one-shot weapon")
        yield _entry(role, "weapon_name", "weapon's name")
        yield _entry(role, "cancels", "its weapon cancels the one named")


def _allies_form(side: Side, role: str) -> Iterator[Input]:
    yield _entry(role, "allies", "allied players", (0, 4))
    if not side.ally_count:
        return
    for kind, unit in POPCORN.items():
        if kind in ("soldier", "veteran", "hover-tank") or side.allied_popcorn.units[kind]:
            yield _entry(role, f"allied_popcorn.{kind}", f"allied {unit.label}s", (0, 12))
    for number in range(min(len(side.allied_bioborgs) + 1, side.ally_count)):
        key, who = f"allied_bioborgs.{number}", f"allied Bioborg {number + 1}"
        yield _entry(role, f"{key}.weapon", f"{who}, weapon value", write=partial(_arm_ally, role, number))
        if number < len(side.allied_bioborgs):
            yield _entry(role, f"{key}.pods", f"{who}, Pods burned", (0, MOST_PODS))


def _arm_ally(role: str, number: int, weapon: int | None) -> Changes:
    """Typing a weapon value brings an ally's Bioborg in, and clearing it takes the Bioborg out."""
    path = f"ask.{role}.allied_bioborgs.{number}"
    return {path: None} if weapon is None else {f"{path}.weapon": weapon}


def _aftermath_form(side: Side, role: str) -> Iterator[Input]:
    """What matters only once the dice have fallen."""
    if side.monster and (side.carried_pods or side.fortified):
        yield _entry(role, "bioborg_pods", "Pods left on its Bioborg")
    if side.fortified:
        yield _entry(role, "fortress_pods", "Pods left in its Fortress", (0, MOST_PODS))
    choices = (
        ("losses", "gives up first", side.popcorn.units),
        ("allied_losses", "allies give up first", side.allied_popcorn.units),
    )
    for key, label, units in choices:
        if units and len(side.units) > 1:
            kinds = {kind: POPCORN_LABELS[kind] for kind in units}
            yield _entry(role, key, label, (0, max(units.values())), options=kinds)


def _side_form(side: Side, role: str) -> Iterator[Input]:
    entry = partial(_entry, role)
    yield entry("kind", "kind", options=_KIND_LABELS)
    if side.kind == "bioborg":
        yield entry("name", "name")
    if side.kind == "bioborg" or side.in_fortress or (isinstance(side, Attacker) and side.kind == "popcorn"):
        yield entry("in_fortress", "in its Fortress")
    if isinstance(side, Defender) and ((side.monster and side.fortified) or side.defend_with):
        yield entry("defend_with", "weapon and Pods from its")
    if side.kind != "popcorn" and not side.unarmed:
        yield entry("weapon", "weapon value", (0, 12))
    yield from _special_weapon_form(side, role)
    if side.monster:
        yield entry("unarmed", "fights unarmed")
    if side.bare_handed or (side.uses_bioborg and side.weapon is None):
        yield entry("mounts", "weapon mounts", (0, 8))
    yield entry("pods", "Pods burned for dice", (0, 6))
    for kind, unit in POPCORN.items():
        if kind in ("soldier", "veteran", "hover-tank") or side.popcorn.units[kind]:
            yield entry(f"popcorn.{kind}", f"{unit.label}s", (0, 12))
    if carriers(side.units) or side.carried_pods:
        yield entry("carried_pods", "Pods that its Popcorn carries", (0, carriers(side.units)))
    doubling = [card for card in ARMY_CARDS if any(is_strong(kind, [card]) for kind in side.popcorn.units)]
    if cards := {card: ARMY_CARDS[card] for card in (*doubling, *side.army_cards)}:
        yield entry("army_cards", "Army card", options=cards)
    yield from _allies_form(side, role)
    yield entry("modifier", "cards and powers", (-6, 6))
    if side.kind == "bioborg" or side.prone:
        yield entry("prone", "prone")
    if isinstance(side, Attacker) and (side.monster or side.ram):
        yield entry("ram", "spaces moved to ram", (0, 8))
    if isinstance(side, Attacker) and (side.bare_handed or side.option):
        yield entry("option", "unarmed move", options=OPTION_LABELS)
    yield entry("rolled", "its dice add up to")
    if side.rolled:
        yield from _aftermath_form(side, role)


def _form(position: GammaPosition) -> list[Input]:
    """What each side fights with and burns comes first, and then the rest of one side after the other."""
    sides = {role: _side_so_far(position, role) for role in ROLL_PATHS}
    first = []
    for role, side in sides.items():
        strength = "popcorn.soldier" if side.kind == "popcorn" else "mounts" if side.unarmed else "weapon"
        first += [f"ask.{role}.{strength}", f"ask.{role}.pods"]
    inputs = [Input("ask.push_over")]
    inputs += [one for role, side in sides.items() for one in _side_form(side, role)]
    return sorted(inputs, key=lambda one: one.path not in first)


def _suggest(position: GammaPosition) -> Changes:
    changes: dict[str, Any] = {}
    for role in ("attacker", "defender"):
        side = _side_so_far(position, role)
        if position.asked(role) is None:
            changes[f"ask.{role}.weapon"] = 4
        elif side.bare_handed and side.mounts is None:
            changes[f"ask.{role}.mounts"] = 4
        elif side.only_popcorn and not side.units:
            changes[f"ask.{role}.popcorn.soldier"] = 1
    return changes


def _mend_side(before: GammaPosition, after: GammaPosition, role: str) -> Changes:
    """Another kind keeps only its troops and allies, and a weapon if it can have one."""
    side, path = _side_so_far(after, role), f"ask.{role}"
    if changed(before, after, f"{path}.kind"):
        kept = _KEPT_BY_ANY_KIND if side.kind == "popcorn" else (*_KEPT_BY_ANY_KIND, "weapon")
        return {path: {key: after.scenario.get(f"{path}.{key}") for key in kept}}
    changes: dict[str, Any] = {}
    if changed(before, after, f"{path}.in_fortress") and not side.in_fortress:
        changes |= dict.fromkeys([f"{path}.defend_with", f"{path}.fortress_pods"])
    if changed(before, after, f"{path}.unarmed", f"{path}.weapon") and not side.bare_handed:
        changes[f"{path}.option"] = None
    if side.carried_pods > carriers(side.units) and not changed(before, after, f"{path}.carried_pods"):
        changes[f"{path}.carried_pods"] = carriers(side.units)
    return changes


def _mend(before: GammaPosition, after: GammaPosition) -> Changes:
    changes = {**_mend_side(before, after, "attacker"), **_mend_side(before, after, "defender")}
    if "ask.defender" in changes and after.scenario.get("ask.attacker.option") == "feeding-frenzy":
        changes["ask.attacker.option"] = None
    new_kind = "ask.attacker" in changes or "ask.defender" in changes
    if changed(before, after, *ROLL_PATHS.values()):
        changes[KNOCK_DOWN_PATH] = None
    elif new_kind or dice_in(ruling_on(before, "battle")) != dice_in(ruling_on(after, "battle")):
        changes |= dict.fromkeys([*ROLL_PATHS.values(), KNOCK_DOWN_PATH])
    return changes


def _rolls(position: GammaPosition, ask: BattleAsk, ruling: Ruling) -> list[ShownRoll]:
    return battle_rolls(ruling.workings, ROLL_PATHS) if ruling.answer["legal"] else []


def _headline(position: GammaPosition, ask: BattleAsk, ruling: Ruling) -> str:
    if not ruling.answer["legal"]:
        return refusal_headline(ruling)
    result = aftermath_of(ruling.workings)
    if result is None:
        return odds_headline(ruling.workings)
    flight = "is thrown" if result.thrown else "retreats"
    return result_headline(result, ruling, flight if result.retreats else "")


def _stops(position: GammaPosition, ask: BattleAsk, ruling: Ruling) -> list[Stop]:
    return battle_stops(ruling.workings, ruling) if ruling.answer["legal"] else []


def _frame(position: GammaPosition, ask: BattleAsk, ruling: Ruling, stage: str = "") -> Overlay:
    """With no board, the losses show beside the dice."""
    names = ask.attacker.name or "Attacker", ask.defender.name or "Defender"
    return Overlay(meters=popcorn_meters(ask, ruling, names, stage) if "winner" in ruling.answer else ())


def _figure(name: str) -> Callable[[GammaPosition, BattleAsk, Ruling], Chart | Sheet | None]:
    def draw(position: GammaPosition, ask: BattleAsk, ruling: Ruling) -> Chart | Sheet | None:
        return FIGURES[name](ask, position.readings) if ruling.answer["legal"] else None

    return draw


BATTLE: QuestionUi[GammaPiece, BattleAsk] = QuestionUi(
    form=_form,
    suggest=_suggest,
    mend=_mend,
    aftermath=(
        KNOCK_DOWN_PATH,
        *(f"ask.{role}.{key}" for role in ROLL_PATHS for key in ("losses", "allied_losses")),
    ),
    buttons=lambda _, __, ruling: roll_buttons(ruling, ROLL_PATHS.values()),
    rolls=_rolls,
    headline=_headline,
    overlay=_frame,
    frame=_frame,
    stops=_stops,
    figures={name: _figure(name) for name in FIGURES},
)
