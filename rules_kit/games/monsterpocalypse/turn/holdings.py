"""What holding ground gives a player: secured buildings, Power Dice and places to spawn."""

from collections.abc import Iterator

from rules_kit.core.pictures import Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed, sentence

from ..battlefield import Battlefield
from ..movement.explain import enter_play
from ..movement.solve import move
from ..movement.spaces import Mover
from ..outcome import POOL, Outcome, action_dice, power_dice, refusal
from ..pieces import Model

POWER_UP = "monpoc.base.power-up"
SPAWN = "monpoc.base.spawn"


def securing(field: Battlefield, building: Model, side: str) -> tuple[bool, Step]:
    """Whether a side secures a building, and why."""
    near = [one for one in field.beside(building) if one.is_fighter]
    units = counted(sum(one.kind == "unit" and one.side == side for one in near), f"{side} unit".strip())
    enemies = [one.name for one in near if one.side != side]
    secured = field.secured_by(building) == side
    text = f"{building.name} has {units} adjacent"
    if secured:
        text += " and no enemy, so it is secured."
    elif enemies:
        text += f", but also {listed(enemies)}. An enemy adjacent stops you securing it."
    else:
        text += ". Securing takes three, and monsters do not count."
    return secured, Step("monpoc.base.securing", text)


def _holder(field: Battlefield, objective: Model, side: str) -> Model | None:
    """This side's unit or monster on an objective. Only a unit holds it."""
    return next((one for one in field.under(objective.spaces) if one.is_fighter and one.side == side), None)


def power_up(field: Battlefield, side: str, mine: int, theirs: int) -> Outcome:
    """The Power Phase (rulebook, p. 26), given the Power Dice that each player holds."""
    steps, marks, secured, gain, drain = [], {}, [], 0, 0
    for model in field.in_play:
        if model.kind == "building" and any(
            one.is_fighter and one.side == side for one in field.beside(model)
        ):
            held, step = securing(field, model, side)
            steps.append(step)
            secured += [model.name] * held
            marks[model.spaces[0]] = (
                Mark("+1", "good", "secured") if held else Mark("0", "warn", "not secured")
            )
        elif model.kind in ("power-zone", "negative-zone") and (holder := _holder(field, model, side)):
            held, pays = holder.kind == "unit", model.kind == "power-zone"
            gain, drain = gain + (held and pays), drain + (held and not pays)
            text = f"{holder.name} holds the {model.kind.replace('-', ' ')} on {model.at}."
            steps.append(
                Step(POWER_UP, text if held else f"{holder.name} is a monster, and cannot hold {model.at}.")
            )
            marks[model.spaces[0]] = (
                Mark("0", "warn") if not held else Mark("+1") if pays else Mark("−1", "bad")
            )
    gain += len(secured)
    pool, left = min(mine + gain, POOL), max(theirs - drain, 0)
    steps.append(
        Step(POWER_UP, f"Each secured building and held power zone pays 1: {power_dice(gain)} in all.")
    )
    if mine + gain > POOL:
        steps.append(Step(POWER_UP, f"A Power Pool holds only {POOL}, so the rest is lost."))
    if drain:
        steps.append(
            Step(POWER_UP, f"Each negative zone costs your opponent 1. They go from {theirs} to {left}.")
        )
    legend: dict[Tone, str] = {
        "good": "pays a Power Die",
        "warn": "pays nothing",
        "bad": "costs your opponent a die",
    }
    legend = {
        tone: text for tone, text in legend.items() if any(mark.tone == tone for mark in marks.values())
    }
    meters = (Meter("Your Power Pool", pool, POOL), Meter("Their Power Pool", left, POOL))
    answer = {"secured": secured, "gained": pool - mine, "power_pool": pool, "enemy_power_pool": left}
    loss = f", and the opponent loses {theirs - left}" if theirs > left else ""
    verdict = f"{sentence(side) or 'This side'} gains {power_dice(pool - mine)}{loss}."
    return Outcome(verdict, answer, steps, Overlay(marks, (), legend, meters), field)


def spawn_points(field: Battlefield, side: str) -> Iterator[Model]:
    """A side's own spawn points, and the neutral ones whose activators its units hold."""
    for point in field.in_play:
        if point.kind != "spawn-point":
            continue
        holders = (_holder(field, one, side) for one in field.beside(point) if one.kind == "activator")
        if point.side == side or (not point.side and any(one and one.kind == "unit" for one in holders)):
            yield point


def _spawn_faults(unit: Model, points: list[str], to: str | None) -> list[Step]:
    faults = {
        "Only units are spawned.": unit.kind != "unit",
        f"{unit.name} is on the map already, not in reserves.": bool(unit.at),
        "This side has no spawn point that it can use.": not points,
        f"{to} is not a spawn point that this side can use.": bool(points and to and to not in points),
    }
    return [Step(SPAWN, text) for text, holds in faults.items() if holds]


def spawn(field: Battlefield, unit: Model, to: str | None, shove: str | None, pool: int | None) -> Outcome:
    """One unit enters on a spawn point, perhaps after the unit there is moved aside (rulebook, p. 27)."""
    points = [point.spaces[0] for point in spawn_points(field, unit.side)]
    overlay = Overlay(
        {at: Mark("", "good", "spawn point") for at in points}, legend={"good": "your spawn point"}
    )
    no = f"{unit.name} cannot spawn" + (f" on {to}." if to else ".")
    if faults := _spawn_faults(unit, points, to):
        return Outcome(no, {"legal": False}, faults, overlay)
    dice = unit.need("cost", unit.piece.cost)
    steps = [Step(SPAWN, f"{unit.name} has a Cost of {action_dice(dice)}.")]
    blocker = next((one for one in field.under([to] if to else []) if one.kind == "unit"), None)
    aside = None
    if blocker:
        dice += 1
        opening = [Step(SPAWN, f"{blocker.name} is on {to}. For 1 more die, move it to an adjacent space.")]
        aside = move(Mover(field, blocker, "place"), 1, opening, shove)
        steps, overlay, field = [*steps, *aside.steps], aside.overlay, aside.after or field
        if not aside.answer["legal"] or shove == to or len(aside.answer["reach"]) == 1:
            return Outcome(
                no,
                {"legal": False},
                [*steps, Step(SPAWN, f"{blocker.name} has to go somewhere else.")],
                overlay,
            )
    elif shove:
        steps.append(Step(SPAWN, "No unit is in the way, so none is moved aside."))
    if pool is not None and pool < dice:
        return refusal(
            no, [*steps, Step(SPAWN, f"That takes {action_dice(dice)}, and the Unit Pool holds {pool}.")]
        )
    answer = {"legal": True, "dice": dice, "spaces": points}
    if to is None or (aside and not aside.after):
        rest = f"once {blocker.name} is moved aside" if blocker else f"on {listed(points, 'or')}"
        return Outcome(f"{unit.name} can spawn {rest}, for {action_dice(dice)}.", answer, steps, overlay)
    if barred := Mover(field, unit, "place").spot(to).barred:
        return Outcome(no, {"legal": False}, barred, overlay)
    after, story = enter_play(field, unit, to)
    if after[unit.name].at:
        story.append(Step(SPAWN, "It may advance and attack this turn."))
    overlay = Overlay(overlay.marks, (*overlay.trails, Trail((to,), "good", outline=True)), overlay.legend)
    fate = f" {blocker.name} is destroyed." if blocker and not after[blocker.name].at else ""
    return Outcome(
        f"{unit.name} spawns on {to} for {action_dice(dice)}.{fate}", answer, steps + story, overlay, after
    )
