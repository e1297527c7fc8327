"""Questions about one space: crushing an object, wrecking a building, and what fits there."""

from typing import Literal

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, Schema, SpaceName
from rules_kit.core.input.validate import repaint
from rules_kit.core.pictures import Chart, Mark, Meter, Overlay, Series, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted

from ..common.combatant import holders
from ..common.ui.controls import asked, gaps
from .entering import CRUSH, D10, Roll, crush_chance, crush_step
from .pieces import BUILDING, OBJECT, OPEN, RUBBLE, TERRAIN, Board, Kind, sections

ONE, SHARING = "tbs.board.occupancy.one-per-space", "tbs.board.occupancy.objects"
Thing = Literal["combatant", "object", "building"]


class CrushAsk(Schema):
    toughness: Count = Field(title="The object's toughness")
    kind: Kind = Field("monster", title="Who steps on it")
    roll: Roll | None = Field(None, title="The d10")


def crush(position: Board, ask: CrushAsk) -> Ruling:
    if ask.kind == "character":
        step = Step(CRUSH, "Only monsters crush objects. A character does not roll at all.")
        return Ruling("The object stays.", {"chance": crush_chance(max(D10)), "crushed": False}, (step,))
    chance = crush_chance(ask.toughness)
    steps = [crush_step("A monster", ask.toughness, None)]
    if ask.roll is None:
        return Ruling(f"The chance of crushing it is {chance * 10} in 10.", {"chance": chance}, tuple(steps))
    crushed = ask.roll > ask.toughness
    steps.append(crush_step("It", ask.toughness, ask.roll))
    verdict = "Crunch! The object is removed." if crushed else "The object stays."
    return Ruling(verdict, {"chance": chance, "crushed": crushed}, tuple(steps))


def _crush_chart(position: Board, ask: CrushAsk, ruling: Ruling) -> Chart | None:
    if ask.kind == "character":
        return None
    chances = {toughness: float(crush_chance(toughness)) for toughness in D10}
    series = tuple(
        Series(
            name, tuple(chance if (one == ask.toughness) == this else None for one, chance in chances.items())
        )
        for name, this in (("This object", True), ("Other objects", False))
    )
    return Chart(
        "A monster's chance to crush", "Toughness", "Chance", tuple(map(str, D10)), series, percent=True
    )


def _crush_actions(position: Board, ask: CrushAsk, ruling: Ruling) -> list[Button]:
    roll = Button("roll", "Roll the d10", lambda random: {"ask.roll": random.choice(D10)})
    return [roll] if ask.kind == "monster" else []


class DestroyAsk(Schema):
    at: SpaceName = Field(title="Building")
    sections: Count = Field(title="Sections destroyed")


def destroy(position: Board, ask: DestroyAsk) -> Ruling:
    if position.grid.terrain(ask.at) != BUILDING:
        step = Step(
            "tbs.board.building.rubble", f"Only a building or wall has sections, and {ask.at} has neither."
        )
        return Ruling(f"There is no building on {ask.at}.", {"legal": False}, (step,))
    had = sections(position.grid, ask.at)
    left = max(0, had - ask.sections)
    steps = [Step("tbs.board.building.rubble", f"It had {counted(had, 'section')}, and loses {had - left}.")]
    if left:
        verdict = f"The building on {ask.at} still stands, with {counted(left, 'section')}."
        steps.append(
            Step("tbs.board.building.blocks", "While any section stands, it blocks moves and attacks.")
        )
    else:
        verdict = f"The building on {ask.at} falls, and leaves rubble."
        steps.append(
            Step("tbs.board.building.rubble", "No section is left, so put a rubble marker in its space.")
        )
    overlay = Overlay(trails=(_ring(ask.at, bool(left)),), meters=(Meter("Sections left", left, had),))
    return Ruling(
        verdict, {"legal": True, "sections": left, "rubble": [] if left else [ask.at]}, tuple(steps), overlay
    )


def _ring(space: str, good: bool) -> Trail:
    return Trail((space,), "info" if good else "bad", outline=True)


def _destroy_actions(position: Board, ask: DestroyAsk, ruling: Ruling) -> list[Button]:
    if not ruling.answer["legal"] or not ask.sections:
        return []
    left = ruling.answer["sections"]
    changes = repaint(position, {ask.at: f"{BUILDING}{left}" if left else RUBBLE})
    return [Button("destroy", "Take those sections off", lambda _: changes)]


def _suggest_destroy(position: Board) -> Changes:
    if (grid := position.board) is None:
        return {}
    at = next((space for space in grid.spaces if grid.terrain(space) == BUILDING), grid.spaces[0])
    return gaps(position, {"at": at, "sections": 1})


class RoomAsk(Schema):
    add: Thing = Field(title="What to put there")
    at: SpaceName = Field(title="Space")


def _room(position: Board, thing: Thing, space: str) -> tuple[bool, list[Step]]:
    """Whether a thing fits, with every reason why not."""
    terrain, who = position.grid.terrain(space), holders(position).get(space)
    name = next(kind.name for kind in TERRAIN if kind.letter == terrain)
    against = []
    if who and thing != "object":
        against.append(Step(ONE, f"{who.name} is there, and only an object may share with a combatant."))
    if terrain == OBJECT and thing == "object":
        against.append(Step(SHARING, "There is an object there already, and two never share."))
    elif terrain == BUILDING or (terrain != OPEN and thing != "combatant"):
        against.append(Step(ONE, f"The {name} fills that space."))
    if against:
        return False, against
    if who or terrain == OBJECT:
        return True, [Step(SHARING, "A combatant and one object may share a space.")]
    if terrain != OPEN:
        return True, [Step("tbs.assume.standing-in-terrain", f"The rule for {name} lets a combatant go in.")]
    return True, [Step(ONE, "The space is empty, so there is room for one thing.")]


def room(position: Board, ask: RoomAsk) -> Ruling:
    fits, steps = _room(position, ask.add, ask.at)
    grid, taken = position.grid, holders(position)
    marks = {
        space: Mark("yes", "good", "room")
        if _room(position, ask.add, space)[0]
        else Mark("no", "bad", "no room")
        for space in grid.spaces
        if space in taken or grid.terrain(space) != OPEN
    }
    thing = "an object" if ask.add == "object" else f"a {ask.add}"
    overlay = Overlay(marks, (_ring(ask.at, fits),), {"good": f"Room for {thing}", "bad": "No room"})
    return Ruling(
        f"There is {'' if fits else 'no '}room for {thing} on {ask.at}.",
        {"legal": fits},
        tuple(steps),
        overlay,
    )


def _click_at(position: Board, space: str) -> Changes | None:
    return None if space == asked(position, "at") else {"ask.at": space}


CRUSHING = Question(
    "Is the object crushed?",
    CrushAsk,
    crush,
    form=lambda _: (Input("ask.toughness", span=(1, 10)), Input("ask.kind")),
    suggest=lambda position: gaps(position, {"toughness": 5}),
    actions=_crush_actions,
    figures={"odds": _crush_chart},
)
DESTROY = Question(
    "Does the building fall?",
    DestroyAsk,
    destroy,
    form=lambda _: (Input("ask.sections", span=(1, 6)),),
    suggest=_suggest_destroy,
    click=_click_at,
    hint="Click a building to hit it.",
    actions=_destroy_actions,
)
OCCUPANCY = Question(
    "Is there room in that space?",
    RoomAsk,
    room,
    form=lambda _: (Input("ask.add"),),
    suggest=lambda position: gaps(position, {"add": "combatant", "at": "A1" if position.board else None}),
    click=_click_at,
    hint="Click a space to ask about it.",
)
