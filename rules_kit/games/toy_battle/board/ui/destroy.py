"""How a reader hits a building, and what the board shows of it."""

from rules_kit.core.pictures import Callout, Meter, Overlay, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, carry_out
from rules_kit.core.words import counted
from rules_kit.games.toy_battle.common.ui.forms import fill_gaps

from ..destroy import DestroyAsk
from ..pieces import BUILDING, BoardPosition, sections


def _suggest(position: BoardPosition) -> Changes:
    grid = position.board
    if grid is None:
        return {}
    buildings = (space for space in grid.spaces if grid.terrain(space) == BUILDING)
    return fill_gaps(position, {"at": next(buildings, grid.spaces[0]), "sections": 1})


def _click(position: BoardPosition, space: str) -> Changes | None:
    """A tap asks about a space. After a hit of 0, a tap on a building also starts the next hit."""
    if position.asked("sections") == 0 and position.grid.terrain(space) == BUILDING:
        return {"ask.at": space, "ask.sections": 1}
    return {"ask.at": space}


def _overlay(position: BoardPosition, ask: DestroyAsk, ruling: Ruling) -> Overlay:
    if not ruling.answer["legal"]:
        return Overlay()
    had, left = sections(position.grid, ask.at), ruling.answer["sections"]
    outcome = "holds" if left else "falls"
    loss = Callout((ask.at,), f"−{had - left}", f"{ask.at} {outcome}")
    return Overlay(
        trails=(Trail((ask.at,), outline=True),),
        meters=(Meter("Sections left", left, had, was=had),),
        callouts=(loss,) if left < had else (),
    )


def _headline(position: BoardPosition, ask: DestroyAsk, ruling: Ruling) -> str:
    if not ruling.answer["legal"]:
        return ruling.verdict
    left = ruling.answer["sections"]
    if not left:
        return f"The building on {ask.at} falls. It leaves rubble."
    if not ask.sections:
        return f"The building on {ask.at} has {counted(left, 'section')}. Nothing is hitting it."
    return f"The building on {ask.at} still stands. It has {counted(left, 'section')} left."


DESTROY_UI = QuestionUi(
    form=lambda _: (Input("ask.sections", span=(0, 6)),),
    suggest=_suggest,
    click=_click,
    hint="Tap a building to hit it.",
    buttons=lambda position, ask, ruling: carry_out(ruling, "destroy", "Take those sections off"),
    headline=_headline,
    overlay=_overlay,
)
