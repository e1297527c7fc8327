"""The rule of occupancy: what fits in a space."""

from typing import Literal

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import Schema, SpaceName
from rules_kit.core.ruling import Ruling, Step

from ..common.combatant import occupants
from .pieces import BUILDING, OBJECT, OPEN, TERRAIN, BoardPosition

ONE_PER_SPACE = "tbs.board.occupancy.one-per-space"
SHARING = "tbs.board.occupancy.objects"
Addition = Literal["combatant", "object", "building"]
ADDITIONS = {"combatant": "a combatant", "object": "an object", "building": "a building"}
_TERRAIN_NAMES = {kind.letter: kind.name for kind in TERRAIN}


class OccupancyAsk(Schema):
    add: Addition = Field(title="What to put there")
    at: SpaceName = Field(title="Space")


def refusals(position: BoardPosition, addition: Addition, space: str) -> list[Step]:
    """Every reason why something does not fit in a space."""
    terrain, occupant = position.grid.terrain(space), occupants(position).get(space)
    reasons = []
    if occupant and addition != "object":
        text = f"{occupant.name} is there, and only an object may share with a combatant."
        reasons.append(Step(ONE_PER_SPACE, text))
    if terrain == OBJECT and addition == "object":
        reasons.append(Step(SHARING, "There is an object there already, and two never share."))
    elif terrain == BUILDING or (terrain != OPEN and addition != "combatant"):
        reasons.append(Step(ONE_PER_SPACE, f"The {_TERRAIN_NAMES[terrain]} fills that space."))
    return reasons


def _why_it_fits(position: BoardPosition, space: str) -> Step:
    terrain = position.grid.terrain(space)
    if space in occupants(position) or terrain == OBJECT:
        return Step(SHARING, "A combatant and one object may share a space.")
    if terrain != OPEN:
        text = f"The rule for {_TERRAIN_NAMES[terrain]} lets a combatant go in."
        return Step("tbs.assume.standing-in-terrain", text)
    return Step(ONE_PER_SPACE, "The space is empty, so there is room for one thing.")


def solve(position: BoardPosition, ask: OccupancyAsk) -> Ruling:
    what = f"{ADDITIONS[ask.add]} on {ask.at}"
    if reasons := refusals(position, ask.add, ask.at):
        return Ruling(f"There is no room for {what}.", {"legal": False}, tuple(reasons))
    return Ruling(f"There is room for {what}.", {"legal": True}, (_why_it_fits(position, ask.at),))


OCCUPANCY = Question("Is there room in that space?", OccupancyAsk, solve)
