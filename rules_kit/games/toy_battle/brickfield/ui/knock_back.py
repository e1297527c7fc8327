"""How a reader aims a knock-back on the brickfield, and follows it from the hit to the landing."""

from rules_kit.core.pictures import Callout, Overlay, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, Place, QuestionUi, Stop, carry_out
from rules_kit.core.words import counted, listed
from rules_kit.games.toy_battle.common.directions import COMPASS, ray
from rules_kit.games.toy_battle.common.ui.forms import facing_input, fill_gaps, first_piece

from ..knock_back import FLIGHT, HIT, LANDING, KnockBackAsk
from ..pieces import BrickPosition, Stance, stance_name, stance_named

_CAPTIONS = {HIT: "Hit", FLIGHT: "Flies", LANDING: "Lands"}


def _form(position: BrickPosition) -> list[Input]:
    return [Input("ask.pips", span=(0, 18)), facing_input(position, "direction"), Input("ask.piece")]


def _suggest(position: BrickPosition) -> Changes:
    return fill_gaps(position, {"piece": first_piece(position), "direction": "E", "pips": 6})


def _places(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling, stage: str) -> list[Place]:
    """One for each pip in a straight line with a leg. The nearer leg counts."""
    grid, start = position.grid, position.piece(ask.piece).spaces
    aims: list[tuple[int, str, Stance]] = []
    for direction in grid.directions:
        rays = (ray(grid, leg, direction, max(grid.width, grid.height)) for leg in start)
        aims += [(pips, direction, stance) for pips, stance in enumerate(zip(*rays, strict=False), 1)]
    places: dict[str, Place] = {}
    for pips, direction, stance in sorted(aims):
        label, changes = f"Aim {pips} {COMPASS[direction]}", {"ask.direction": direction, "ask.pips": pips}
        path = stance_name(start), stance_name(stance)
        for legs in (stance, stance[::-1]):
            if legs[0] not in start:
                places.setdefault(legs[0], Place(legs[0], legs, label, changes, path))
    return list(places.values())


def _stops(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling) -> list[Stop]:
    stages = dict.fromkeys(step.stage for step in ruling.steps if ask.pips)
    headlines = {
        HIT: f"{ask.piece} is knocked {counted(ask.pips, 'pip')} {COMPASS[ask.direction]}.",
        FLIGHT: f"{ask.piece} flies to {listed(stance_named(ruling.answer['ends']))}.",
    }
    return [
        Stop(stage, str(number), stage, _CAPTIONS[stage], headline=headlines.get(stage, ""))
        for number, stage in enumerate(stages, 1)
    ]


def _headline(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling) -> str:
    end, flown = listed(stance_named(ruling.answer["ends"])), len(ruling.answer["path"]) - 1
    if not ask.pips:
        return f"{ask.piece} is at rest on {end}."
    short = f" It goes only {flown} of the {counted(ask.pips, 'pip')}." if flown < ask.pips else ""
    return f"{ask.piece} ends on {end}.{short}"


def _frame(position: BrickPosition, ask: KnockBackAsk, ruling: Ruling, stage: str) -> Overlay:
    if stage == HIT:
        return Overlay()
    path = tuple(stance_named(name)[0] for name in ruling.answer["path"])
    struck = tuple(ruling.answer["collisions"]) if stage == LANDING else ()
    return Overlay(
        trails=(Trail(path, costs=tuple(range(1, len(path)))),) if path[1:] else (),
        callouts=(Callout(struck, "!", "struck"),) if struck else (),
    )


KNOCK_BACK_UI = QuestionUi(
    form=_form,
    suggest=_suggest,
    places=_places,
    hint="Tap along a straight line to aim.",
    buttons=lambda position, ask, ruling: carry_out(ruling, "carry-on", "Carry on from here"),
    overlay=lambda position, ask, ruling: _frame(position, ask, ruling, ruling.steps[-1].stage),
    headline=_headline,
    frame=_frame,
    stops=_stops,
)
