"""How a reader aims a knock-back on the board, and follows it from the hit to the landing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from rules_kit.core.pictures import Callout, Meter, Overlay, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, ShownRoll, Stop, carry_out
from rules_kit.core.words import counted
from rules_kit.games.toy_battle.common.directions import COMPASS, ray
from rules_kit.games.toy_battle.common.ui.forms import (
    facing_input,
    fill_gaps,
    input_or_inches,
    mend_facing,
    mend_roll,
    required_input,
    suggest_piece,
    suggest_unless_inches,
)

from ..crush import ROLL_PROMPT
from ..knock_back import KnockBackAsk, Progress, inches_for
from ..pieces import BUILDING, BoardPosition, sections
from .crush import object_rolls, roll_again

_FLIGHT = "Flies"


def _form(position: BoardPosition) -> list[Input]:
    spaces = replace(required_input(position, "spaces"), span=(0, 12))
    return [
        *input_or_inches(position, spaces, "for spaces"),
        Input("ask.sections", default=0, span=(0, 6)),
        facing_input(position, "direction"),
        Input("ask.piece"),
    ]


def _set_to_fall(position: BoardPosition) -> list[Any]:
    """The ask's `destroys`, where one space may stand for a list of one."""
    given = position.asked("destroys") or []
    return given if isinstance(given, list) else [given]


def _suggest(position: BoardPosition) -> Changes:
    length = suggest_unless_inches(position, "spaces", 3)
    return suggest_piece(position) | length | fill_gaps(position, {"direction": "E"})


def _mend(before: BoardPosition, after: BoardPosition) -> Changes:
    changes = suggest_unless_inches(after, "spaces", 3) | mend_facing(after, "direction")
    if grid := after.board:  # A building that has been painted over can no longer fall.
        falling = (space for space in _set_to_fall(after) if space in grid.spaces)
        changes["ask.destroys"] = [space for space in falling if grid.terrain(space) == BUILDING] or None
    return changes | mend_roll(before, after, "rolls")


def _places(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling, stage: str) -> list[Place]:
    """Every space in a straight line but the buildings. Inches stay as typed, unless they are 0."""
    grid, start, places = position.grid, ruling.answer["path"][0], []
    for direction in grid.directions:
        line = [start, *ray(grid, start, direction, max(grid.width, grid.height))]
        for length, space in enumerate(line[1:], 1):
            changes: dict[str, Any] = {"ask.direction": direction}
            label = f"Aim {length} {COMPASS[direction]}"
            if ask.inches:
                label = f"Aim {COMPASS[direction]}"
            elif ask.inches is None:
                changes["ask.spaces"] = length
            else:
                changes["ask.inches"] = inches_for(position, length)
            if grid.terrain(space) != BUILDING:
                places.append(Place(space, (space,), label, changes, line[: length + 1]))
    return places


def _click(position: BoardPosition, space: str) -> Changes | None:
    """A tap on a building says whether it falls when struck."""
    if position.grid.terrain(space) != BUILDING:
        return None
    falling = _set_to_fall(position)
    others = [other for other in falling if other != space]
    return {"ask.destroys": (others or None) if space in falling else [*others, space]}


def _hint(position: BoardPosition, places: Sequence[Place]) -> str:
    hint, grid = "Tap along a straight line to aim.", position.board
    if grid and any(grid.terrain(space) == BUILDING for space in grid.spaces):
        return f"{hint} A building that you tap falls if struck."
    return hint


def _buttons(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> list[Button]:
    if ruling.needs:
        return [Button("roll", ROLL_PROMPT, rolls=1)]
    return [*carry_out(ruling, "carry-on", "Carry on from here"), *roll_again(ask.rolls)]


def _rolls(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> list[ShownRoll]:
    arrivals = {progress.path[-1]: stage for stage, progress in reversed(ruling.workings.items())}
    rolls = object_rolls(position, ask.rolls, ruling)
    return [replace(roll, stage=arrivals[space]) for space, roll in rolls.items()]


def _happenings(name: str, ruling: Ruling) -> Iterator[tuple[str, str, str, str]]:
    """Each stage after the hit, with a caption, a title and, if no move tells it, a headline."""
    stages: dict[str, Progress] = ruling.workings
    for (_, before), (stage, now) in pairwise(stages.items()):
        here = now.path[-1]
        stops = f"{name} stops on {here}." if now.path == before.path else ""
        if stage == "Afterwards":
            yield stage, "Lands", "The landing", ""
        elif now.collisions != before.collisions:
            outcome = "holds" if stops else "falls"
            title = f"The building on {now.collisions[-1]} {outcome}"
            yield stage, "Crash", title, stops or f"{name} crashes through into {here}."
        elif stops:
            yield stage, "Stops", "No way on", stops
        elif here in ruling.answer["objects"]:
            yield stage, "Object", f"The object on {here}", ""
        else:
            yield stage, _FLIGHT, "Through the air", ""


def _stops(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> list[Stop]:
    """A run of spaces in which nothing is struck shares one stop."""
    if "The hit" not in ruling.workings:
        return []
    length = counted(ruling.workings["The hit"].spaces_left, "space")
    hit = f"{ask.piece} is knocked {length} {COMPASS[ask.direction]}."
    stops, told = (
        [Stop("The hit", "1", "The hit", "Hit", headline=hit)],
        {step.stage for step in ruling.steps},
    )
    for stage, caption, title, headline in _happenings(ask.piece, ruling):
        if stage in told and not caption == stops[-1].caption == _FLIGHT:
            stops.append(Stop(stage, str(len(stops) + 1), title, caption, headline=headline))
    return stops


def _headline(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> str:
    end, struck = ruling.answer["ends"], len(ruling.answer["collisions"])
    if "The hit" not in ruling.workings:
        return f"{ask.piece} is at rest on {end}."
    hits = f" It hits {counted(struck, 'building')}." if struck else ""
    return f"{ask.piece} ends on {end}.{hits}"


def _collision(position: BoardPosition, ruling: Ruling, space: str) -> Callout:
    had = sections(position.grid, space)
    if space in ruling.answer["rubble"]:
        return Callout((space,), "✕", f"{space} falls")
    lost = had - ruling.answer["sections"].get(space, had)
    return Callout((space,), f"−{lost}" if lost else "!", f"{space} holds")


def _frame(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling, stage: str) -> Overlay:
    progress: Progress = ruling.workings[stage]
    flown = len(progress.path) - 1
    trails = [Trail(progress.path, costs=tuple(range(1, flown + 1)))] if flown else []
    doomed = [
        Trail((space,), "warn", outline=True) for space in ask.destroys if space not in progress.collisions
    ]
    length = flown + progress.spaces_left
    return Overlay(
        trails=(*trails, *doomed),
        legend={"warn": "Falls if struck"} if doomed else {},
        meters=(Meter("Knock-back left", progress.spaces_left, length),) if length else (),
        callouts=tuple(_collision(position, ruling, space) for space in progress.collisions),
    )


KNOCK_BACK_UI = QuestionUi(
    form=_form,
    suggest=_suggest,
    mend=_mend,
    places=_places,
    click=_click,
    hint=_hint,
    buttons=_buttons,
    rolls=_rolls,
    headline=_headline,
    overlay=lambda position, ask, ruling: _frame(position, ask, ruling, ruling.steps[-1].stage),
    frame=_frame,
    stops=_stops,
)
