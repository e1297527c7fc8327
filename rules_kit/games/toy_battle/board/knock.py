"""Knock-back, space by space, and knock-down."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, SpaceName
from rules_kit.core.input.validate import repaint
from rules_kit.core.pictures import Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted, listed

from ..common.combatant import PieceAsk, holders, in_inches, one_of, placed, standing
from ..common.directions import COMPASS, Direction, check_facing, facing_input, mend_facing, toward
from ..common.measures import move_spaces, range_spaces
from ..common.ui.controls import asked, gaps, or_inches, someone, suggest_piece, unless_inches
from .entering import Rolls, Trample, roll_action, water_step
from .pieces import BUILDING, OBJECT, OPEN, RUBBLE, WATER, Board, sections, token

LINE, ASSUMED = "tbs.board.knock-back.line", "tbs.assume.knock-back"
COLLISION, THROUGH = "tbs.board.knock-back.collision", "tbs.board.knock-back.break-through"


class KnockAsk(PieceAsk):
    direction: Direction = Field(title="Direction")
    spaces: Count | None = Field(None, title="Spaces of knock-back")
    inches: Count | None = Field(None, title="Inches of knock-back")
    destroys: Annotated[
        tuple[SpaceName, ...], Field(max_length=limits.FIGURE, title="Buildings that fall when struck")
    ] = ()
    sections: Count | None = Field(None, title="Sections that each collision destroys")
    rolls: Rolls = ()


class _Flight:
    """One knock-back as it unfolds, with a frame for each space."""

    def __init__(self, position: Board, ask: KnockAsk, spaces: int) -> None:
        self.position, self.ask, self.spaces = position, ask, spaces
        self.grid, self.piece = position.grid, standing(position, ask.piece)
        self.path = [self.piece.spaces[0]]
        self.collisions: list[str] = []
        self.fallen: list[str] = []
        self.damaged: dict[str, int] = {}
        self.trample = Trample(self.grid, self.piece, ask.rolls)
        self.steps: list[Step] = []

    def changes(self) -> Changes:
        """The position so far."""
        terrain = dict.fromkeys(self.fallen, RUBBLE) | dict.fromkeys(self.trample.crushed, OPEN)
        terrain |= {space: f"{BUILDING}{left}" for space, left in self.damaged.items()}
        return {**placed(self.position, self.piece, {"at": self.path[-1]}), **repaint(self.position, terrain)}

    def overlay(self) -> Overlay:
        marks = {space: Mark(str(count), "good", "knocked through") for count, space in enumerate(self.path)}
        del marks[self.path[0]]
        for space in self.collisions:
            fell = space in self.fallen
            marks[space] = Mark("falls", "warn", "falls") if fell else Mark("holds", "bad", "holds")
        words: dict[Tone, str] = {
            "good": "Spaces travelled",
            "warn": "Struck, and falls",
            "bad": "Struck, and holds",
        }
        legend = {mark.tone: words[mark.tone] for mark in marks.values()}
        meter = Meter("Knock-back left", self.spaces + 1 - len(self.path), self.spaces)
        return Overlay(marks, (Trail(tuple(self.path)),) if self.path[1:] else (), legend, (meter,))

    def frame(self, stage: str, steps: list[Step]) -> None:
        now, overlay = self.position.scenario.change(self.changes()), self.overlay()
        self.steps += [Step(step.rule, step.text, stage, now, overlay) for step in steps]

    def _strike(self, there: str) -> tuple[bool, list[Step]]:
        self.collisions.append(there)
        name, had, lost = self.piece.name, sections(self.grid, there), self.ask.sections or 0
        steps = [
            Step(
                COLLISION,
                f"{name} hits the building at {there}. Both take the collision's damage and effects.",
            )
        ]
        if there in self.ask.destroys or lost >= had:
            self.fallen.append(there)
            whole = "Every section falls" if had > 1 else "The building falls"
            return True, [*steps, Step("tbs.board.building.rubble", f"{whole}, leaving rubble.")]
        stands = "The building still stands"
        if lost:
            self.damaged[there] = had - lost
            stands += f", with {had - lost} of its {had} sections"
        return False, [*steps, Step(COLLISION, f"{stands}, so {name} stops on {self.path[-1]}.")]

    def _enter(self, there: str) -> list[Step]:
        self.path.append(there)
        name, left = self.piece.name, self.spaces + 1 - len(self.path)
        to_go = f"with {counted(left, 'space')} to go" if left else "the last space"
        terrain = RUBBLE if there in self.fallen else self.grid.terrain(there)
        if there in self.fallen:
            steps = [Step(THROUGH, f"{name} crashes through into {there}, {to_go}.")]
        elif terrain == OPEN:
            steps = [Step(LINE, f"{name} flies into {there}, {to_go}.")]
        else:
            steps = [
                Step(ASSUMED, f"Terrain does not slow a knock-back: {name} flies into {there}, {to_go}.")
            ]
        if terrain in (RUBBLE, OBJECT) and self.position.readings["tbs-knocked-entering"] == "yes":
            steps += self.trample.enter(there, terrain)
        return steps

    def advance(self) -> bool:
        """Try the next space, and say whether the combatant got there."""
        here, name, stage = self.path[-1], self.piece.name, f"Space {len(self.path)}"
        there = self.grid.step(here, self.ask.direction)
        if there is None:
            self.frame(stage, [Step(ASSUMED, f"The edge of the board stops {name} on {here}.")])
            return False
        if other := holders(self.position).get(there):
            full = Step(
                "tbs.board.occupancy.one-per-space", f"{other.name} is on {there}, so there is no room."
            )
            self.frame(stage, [full, Step(ASSUMED, f"{name} stops on {here}.")])
            return False
        through, steps = self._strike(there) if self.grid.terrain(there) == BUILDING else (True, [])
        self.frame(stage, steps + self._enter(there) if through else steps)
        return through


def _length(position: Board, ask: KnockAsk) -> tuple[int, list[Step]]:
    one_of(ask, "spaces", "inches")
    if ask.inches is None:
        return ask.spaces or 0, []
    as_move = position.readings["tbs-knock-back-inches"] == "move"
    spaces, step = move_spaces(ask.inches) if as_move else range_spaces(ask.inches, position.readings)
    like = f"We count {in_inches(ask.inches)} of knock-back like {'a move' if as_move else 'a range'}."
    return spaces, [Step(step.rule, f"{like} {step.text}")]


def solve(position: Board, ask: KnockAsk) -> Ruling:
    grid, name = position.grid, ask.piece
    check_facing(grid, "direction", ask.direction)
    for space in ask.destroys:
        if grid.terrain(space) != BUILDING:
            raise ScenarioError(f"ask, destroys: {space} has no building. List only spaces marked B.")
    spaces, steps = _length(position, ask)
    flight = _Flight(position, ask, spaces)
    text = f"{name} is knocked {counted(spaces, 'space')} {COMPASS[ask.direction]}, in a straight line."
    flight.frame("The hit", [*steps, Step(LINE, text)])
    while len(flight.path) <= spaces and flight.advance():
        pass
    end, after = flight.path[-1], flight.trample.spare_rolls()
    if grid.terrain(end) == WATER:
        after.append(water_step(flight.piece, "in the water"))
    if missed := [space for space in dict.fromkeys(ask.destroys) if space not in flight.collisions]:
        after.append(Step(COLLISION, f"{name} never hits {listed(missed)}, so nothing falls there."))
    flight.frame("Afterwards", after)
    verdict = f"{name} ends on {end}"
    if flight.collisions:
        verdict += f", after hitting {counted(len(flight.collisions), 'building')}"
    answer = {
        "ends": end,
        "collisions": flight.collisions,
        "rubble": flight.fallen,
        "path": flight.path,
        "sections": flight.damaged,
        **flight.trample.answer(),
    }
    return Ruling(f"{verdict}.", answer, tuple(flight.steps), flight.overlay())


def _actions(position: Board, ask: KnockAsk, ruling: Ruling) -> list[Button]:
    if roll := roll_action(ruling.answer["objects"], ask.rolls):
        return [roll]
    after = ruling.steps[-1].position
    if after is None or not (ruling.answer["path"][1:] or ruling.answer["sections"]):
        return []
    changes = {
        "board": after.get("board"),
        "piece": after.get("piece"),
        "ask.destroys": None,
        "ask.rolls": None,
    }
    return [Button("carry-on", "Carry on from here", lambda _: changes)]


def _doomed(position: Board) -> list[Any]:
    given = asked(position, "destroys") or []
    return given if isinstance(given, list) else [given]


def _click(position: Board, space: str) -> Changes | None:
    """A click on a building says whether it falls. One on another space aims the knock-back there."""
    if position.grid.terrain(space) == BUILDING:
        doomed = _doomed(position)
        doomed = [one for one in doomed if one != space] if space in doomed else [*doomed, space]
        return {"ask.destroys": doomed or None, "ask.rolls": None}
    start = next((piece.at for piece in position.pieces if piece.name == asked(position, "piece")), None)
    line = toward(position.grid, start, space) if start and space not in holders(position) else None
    if line is None:
        return None
    length = {"ask.spaces": line[1]} if asked(position, "inches") is None else {}
    return {"ask.direction": line[0], **length, "ask.rolls": None}


def _suggest(position: Board) -> Changes:
    changes = gaps(position, {"piece": someone(position)}) | unless_inches(position, "spaces", 3)
    if (grid := position.board) and (doomed := _doomed(position)):
        # A building that has been painted over can no longer fall.
        gone = [space for space in doomed if space in grid.spaces and grid.terrain(space) != BUILDING]
        if gone:
            changes["ask.destroys"] = [space for space in doomed if space not in gone] or None
    return changes | mend_facing(position, "direction", "E")


def _form(position: Board) -> list[Input]:
    return [
        Input("ask.piece"),
        facing_input(position, "direction"),
        *or_inches(position, Input("ask.spaces", span=(1, 12)), "for spaces"),
        Input("ask.sections", default=0, span=(0, 6)),
    ]


def knock_down(position: Board, ask: PieceAsk) -> Ruling:
    piece = standing(position, ask.piece)
    tokens = tuple(
        replace(token(position, one), state="prone") if one is piece else token(position, one)
        for one in position.pieces
    )
    return Ruling(
        f"{piece.name} is knocked down, and stays on {piece.at}.",
        {"knocked_down": True, "ends": piece.at},
        (
            Step(
                "tbs.board.knock-down",
                f"A knock-down never changes your space. Lay {piece.name} where it stood.",
            ),
        ),
        Overlay(tokens=tokens),
    )


KNOCK_BACK = Question(
    "Where does a knock-back end?",
    KnockAsk,
    solve,
    form=_form,
    suggest=_suggest,
    click=_click,
    hint="Click along a straight line to aim. Click a building to make it fall when struck.",
    actions=_actions,
    trace=True,
)
KNOCK_DOWN = Question("What does a knock-down do?", PieceAsk, knock_down, suggest=suggest_piece)
