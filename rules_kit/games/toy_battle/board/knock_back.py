"""Knock-back on the board, space by space."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Moved, TerrainChanged
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, SpaceName
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed

from ..common.ask import PieceAsk, check_one_of
from ..common.combatant import occupants, piece_on_board, water_step
from ..common.directions import COMPASS, Direction, check_facing
from ..common.inches import MOVE_INCHES, RANGE_INCHES, in_inches, move_spaces, range_spaces
from .entering import EntryEffects, ObjectRolls
from .occupancy import ONE_PER_SPACE
from .pieces import BUILDING, OBJECT, OPEN, RUBBLE, WATER, WATER_PRONE, BoardPosition, building_with, sections

_LINE = "tbs.board.knock-back.line"
_COLLISION = "tbs.board.knock-back.collision"
_BREAK_THROUGH = "tbs.board.knock-back.break-through"
_ASSUMED = "tbs.assume.knock-back"


class KnockBackAsk(PieceAsk):
    direction: Direction = Field(title="Direction")
    spaces: Count | None = Field(None, title="Spaces of knock-back")
    inches: Count | None = Field(None, title="Inches of knock-back")
    destroys: Annotated[
        tuple[SpaceName, ...], Field(max_length=limits.FIGURE, title="Buildings that fall when struck")
    ] = ()
    sections: Count | None = Field(None, title="Sections that each collision destroys")
    rolls: ObjectRolls = ()


@dataclass(frozen=True)
class Progress:
    """How far a knock-back has got. A ruling's `workings` hold one for the end of each stage."""

    path: tuple[str, ...]
    collisions: tuple[str, ...]
    spaces_left: int


class _KnockBack:
    """One knock-back as it unfolds, with a stage for each space."""

    def __init__(self, position: BoardPosition, ask: KnockBackAsk, length: int) -> None:
        self.position, self.ask = position, ask
        self.grid, self.piece = position.grid, piece_on_board(position, ask.piece)
        self.others = occupants(position, but=self.piece)
        self.spaces_left = length
        self.path = [self.piece.spaces[0]]
        self.collisions: list[str] = []
        self.fallen: list[str] = []
        self.damaged: dict[str, int] = {}
        self.effects = EntryEffects(self.grid, self.piece, ask.rolls)
        self.steps: list[Step] = []
        self.progress: dict[str, Progress] = {}

    def add_stage(self, stage: str, steps: Iterable[Step]) -> None:
        self.steps += [replace(step, stage=stage) for step in steps]
        self.progress[stage] = Progress(tuple(self.path), tuple(self.collisions), self.spaces_left)

    def _strike(self, there: str) -> list[Step]:
        self.collisions.append(there)
        name, had = self.piece.name, sections(self.grid, there)
        left = 0 if there in self.ask.destroys else max(0, had - (self.ask.sections or 0))
        text = f"{name} hits the building at {there}. Both take the collision's damage and effects."
        hit = Step(_COLLISION, text)
        change = TerrainChanged(there, building_with(left), "a collision")
        if not left:
            self.fallen.append(there)
            whole = "Every section falls" if had > 1 else "The building falls"
            return [hit, Step("tbs.board.building.rubble", f"{whole}, leaving rubble.").causing(change)]
        stops = f"so {name} stops on {self.path[-1]}"
        if left == had:
            return [hit, Step(_COLLISION, f"The building still stands, {stops}.")]
        self.damaged[there] = left
        text = f"The building still stands, with {left} of its {had} sections, {stops}."
        return [hit, Step(_COLLISION, text).causing(change)]

    def _enter(self, there: str) -> list[Step]:
        name = self.piece.name
        moved = Moved(name, (self.path[-1], there), "a knock-back")
        self.path.append(there)
        self.spaces_left -= 1
        to_go = f"with {counted(self.spaces_left, 'space')} to go" if self.spaces_left else "the last space"
        terrain = RUBBLE if there in self.fallen else self.grid.terrain(there)
        if there in self.fallen:
            step = Step(_BREAK_THROUGH, f"{name} crashes through into {there}, {to_go}.")
        elif terrain == OPEN:
            step = Step(_LINE, f"{name} flies into {there}, {to_go}.")
        else:
            step = Step(_ASSUMED, f"Terrain does not slow a knock-back: {name} flies into {there}, {to_go}.")
        steps = [step.causing(moved)]
        if terrain in (RUBBLE, OBJECT) and self.position.readings["tbs-knocked-entering"] == "yes":
            steps += self.effects.enter(there, terrain)
        return steps

    def _try_next_space(self) -> list[Step]:
        here, name = self.path[-1], self.piece.name
        there = self.grid.step(here, self.ask.direction)
        if there is None:
            return [Step(_ASSUMED, f"The edge of the board stops {name} on {here}.")]
        if other := self.others.get(there):
            full = Step(ONE_PER_SPACE, f"{other.name} is on {there}, so there is no room.")
            return [full, Step(_ASSUMED, f"{name} stops on {here}.")]
        if self.grid.terrain(there) != BUILDING:
            return self._enter(there)
        steps = self._strike(there)
        if there in self.fallen:
            steps += self._enter(there)
        return steps

    def travel(self) -> None:
        """Go on until the knock-back runs out or something stops it."""
        while self.spaces_left:
            here = self.path[-1]
            stage = f"Space {len(self.path)}"
            self.add_stage(stage, self._try_next_space())
            if self.path[-1] == here:
                return

    def closing_steps(self) -> list[Step]:
        """What is left to say once the combatant has stopped."""
        steps = self.effects.spare_rolls()
        if self.grid.terrain(self.path[-1]) == WATER:
            steps.append(water_step(WATER_PRONE, self.piece, "in the water"))
        if missed := [space for space in dict.fromkeys(self.ask.destroys) if space not in self.collisions]:
            text = f"{self.piece.name} never hits {listed(missed)}, so nothing falls there."
            steps.append(Step(_COLLISION, text))
        return steps

    def answer(self) -> dict[str, Any]:
        return {
            "ends": self.path[-1],
            "collisions": self.collisions,
            "rubble": self.fallen,
            "path": self.path,
            "sections": self.damaged,
            **self.effects.answer(),
        }


def _check(position: BoardPosition, ask: KnockBackAsk) -> None:
    check_facing(position.grid, "direction", ask.direction)
    for space in ask.destroys:
        if position.grid.terrain(space) != BUILDING:
            raise ScenarioError(f"ask, destroys: {space} has no building. List only spaces marked B.")
    check_one_of(ask, "spaces", "inches")


def _length(position: BoardPosition, ask: KnockBackAsk) -> tuple[int, list[Step]]:
    """The knock-back in spaces, and how any inches were counted."""
    if not ask.inches:
        return ask.spaces or 0, []
    if position.readings["tbs-knock-back-inches"] == "move":
        like = "a move"
        spaces, step = move_spaces(ask.inches)
    else:
        like = "a range"
        spaces, step = range_spaces(ask.inches, position.readings)
    text = f"We count {in_inches(ask.inches)} of knock-back like {like}. {step.text}"
    return spaces, [Step(step.rule, text)]


def inches_for(position: BoardPosition, spaces: int) -> int:
    """The inches of a knock-back that goes exactly so many spaces."""
    like_a_move = position.readings.peek("tbs-knock-back-inches") == "move"
    return spaces * (MOVE_INCHES if like_a_move else RANGE_INCHES)


def solve(position: BoardPosition, ask: KnockBackAsk) -> Ruling:
    _check(position, ask)
    name = ask.piece
    length, counting = _length(position, ask)
    knock_back = _KnockBack(position, ask, length)
    if length:
        text = f"{name} is knocked {counted(length, 'space')} {COMPASS[ask.direction]}, in a straight line."
        knock_back.add_stage("The hit", [*counting, Step(_LINE, text)])
        knock_back.travel()
        knock_back.add_stage("Afterwards", knock_back.closing_steps())
        verdict = f"{name} ends on {knock_back.path[-1]}"
        if knock_back.collisions:
            verdict += f", after hitting {counted(len(knock_back.collisions), 'building')}"
    else:
        steps = [
            *counting,
            Step(_LINE, "A knock-back of 0 spaces moves nobody."),
            *knock_back.closing_steps(),
        ]
        # Programs read the last step's position after any knock-back, even one that has no `after`.
        steps[-1] = replace(steps[-1], position=position.scenario)
        knock_back.add_stage("", steps)
        verdict = f"{name} is on {knock_back.path[-1]}, and is not being knocked back"
    return Ruling(
        f"{verdict}.",
        knock_back.answer(),
        tuple(knock_back.steps),
        needs=knock_back.effects.rolls_due(),
        workings=knock_back.progress,
    )


def _next_ask(position: BoardPosition, ask: KnockBackAsk, ruling: Ruling) -> Changes | None:
    """A knock-back gives way to one of 0, in the same unit, which leaves nothing to do."""
    if not ask.spaces and not ask.inches:
        return None
    length = "ask.spaces" if ask.spaces else "ask.inches"
    return {length: 0, "ask.destroys": None, "ask.rolls": None}


KNOCK_BACK = Question("Where does a knock-back end?", KnockBackAsk, solve, next_ask=_next_ask)
