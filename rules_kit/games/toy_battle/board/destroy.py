"""Taking sections off a building or wall."""

from pydantic import Field

from rules_kit.core.events import TerrainChanged
from rules_kit.core.game import Question
from rules_kit.core.input.schema import Count, Schema, SpaceName
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted

from .pieces import BUILDING, BoardPosition, building_with, sections

_SECTIONS = "tbs.board.building.rubble"


class DestroyAsk(Schema):
    at: SpaceName = Field(title="Building")
    sections: Count = Field(title="Sections destroyed")


def solve(position: BoardPosition, ask: DestroyAsk) -> Ruling:
    if position.grid.terrain(ask.at) != BUILDING:
        step = Step(_SECTIONS, f"Only a building or wall has sections, and {ask.at} has neither.")
        return Ruling(f"There is no building on {ask.at}.", {"legal": False}, (step,))
    had = sections(position.grid, ask.at)
    left = max(0, had - ask.sections)
    loss = Step(_SECTIONS, f"It had {counted(had, 'section')}, and loses {had - left}.")
    change = TerrainChanged(ask.at, building_with(left), "a hit")
    blocks = Step("tbs.board.building.blocks", "While any section stands, it blocks moves and attacks.")
    if not ask.sections:
        verdict = f"The building on {ask.at} has {counted(had, 'section')}, and nothing is hitting it."
        steps = [blocks]
    elif left:
        verdict = f"The building on {ask.at} still stands, with {counted(left, 'section')}."
        steps = [loss.causing(change), blocks]
    else:
        verdict = f"The building on {ask.at} falls, and leaves rubble."
        falls = Step(_SECTIONS, "No section is left, so put a rubble marker in its space.")
        steps = [loss, falls.causing(change)]
    answer = {"legal": True, "sections": left, "rubble": [] if left else [ask.at]}
    return Ruling(verdict, answer, tuple(steps))


def _next_ask(position: BoardPosition, ask: DestroyAsk, ruling: Ruling) -> Changes | None:
    """A hit gives way to a hit of 0, which leaves nothing to do."""
    return {"ask.sections": 0} if ask.sections else None


DESTROY = Question("Does the building fall?", DestroyAsk, solve, next_ask=_next_ask)
