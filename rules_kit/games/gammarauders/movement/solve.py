"""The `move` question: where a piece can end its move."""

from collections.abc import Sequence
from typing import Any

from rules_kit.core.events import Changed, Event, Moved
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import GammaPiece, GammaPosition, of_kind, rivals
from ..standings import Standings
from ..units import POPCORN
from .ask import MoveAsk
from .explain import overview, walk, why_not
from .search import MoveSearch


def _reach_verdict(search: MoveSearch) -> str:
    ends = [space for space in search.costs if space != search.start]
    if not ends:
        return f"{search.mover.name} must stay where it is."
    where = listed(ends, "or") if len(ends) <= 2 else f"any of {len(ends)} other spaces"
    return f"{search.mover.name} can move to {where}."


def companions(position: GammaPosition, unit: GammaPiece) -> list[GammaPiece]:
    """The Popcorn that differs from this unit only in name, and so could go wherever it goes.

    A carrier has none, since its speed depends on whether it hands its own Pod over.
    """
    if unit.kind not in POPCORN or unit.carrying_pod:
        return []
    others = (one for one in of_kind(position, unit.kind) if one.at == unit.at and one.name != unit.name)
    return [one for one in others if one.model_copy(update={"name": unit.name}) == unit]


def _following(position: GammaPosition, units: Sequence[GammaPiece], path: Sequence[str]) -> Step:
    kind, cause = POPCORN[units[0].kind], "its move"
    events: list[Event] = [Moved(unit.name, tuple(path), cause) for unit in units]
    if position.state.step:
        events += [Changed(unit.name, "move_over", True, cause) for unit in units]
    text = f"The same move is made by {counted(len(units), f'more {kind.label}')}."
    return Step(kind.rule, text).causing(*events)


def solve(position: GammaPosition, ask: MoveAsk, standings: Standings) -> Ruling:
    """Every space where the move can end, and with `to`, the way there or the reasons against."""
    search = MoveSearch(position, ask, standings)
    mover, allowance = search.mover, search.allowance
    answer: dict[str, Any] = {"reach": search.costs, "legal": not search.faults}
    if search.faults:
        steps = (*allowance.steps, *search.faults)
        return Ruling(f"{mover.name} cannot make that move.", answer, steps, workings=search)
    if ask.to is None:
        where = Decision(mover.player, f"Where does {mover.name} go?", "ask.to", tuple(search.costs))
        return Ruling(_reach_verdict(search), answer, tuple(overview(search)), needs=where, workings=search)
    if ask.to not in search.costs:
        steps = (*allowance.steps, *why_not(search, ask.to))
        return Ruling(
            f"{mover.name} cannot reach {ask.to}.", answer | {"legal": False}, steps, workings=search
        )
    path = search.path(ask.to)
    entered = path[1:]
    mines = [mine.name for mine in of_kind(position, "mine") if mine.at in entered and rivals(mover, mine)]
    answer |= {"path": path, "spaces": len(entered), "mines": mines}
    verdict = f"{mover.name} stays put"
    if entered:
        verdict = f"{mover.name} reaches {ask.to} in {counted(len(entered), 'space')}"
    verdict += ", but meets an enemy Mine." if mines else "."
    steps = tuple(walk(search, ask.to))
    spends_points = allowance.helping or (allowance.standing and ask.stand == "points")
    pays_to_pick_up = mover.kind == "gammasaurus" and ask.pick_up
    uses_its_move = entered or search.errands.at_the_end or spends_points or pays_to_pick_up
    if position.state.step and uses_its_move and not mover.move_over:
        over = Step("gamma.turn.sequence", f"That is the move of {mover.name} for this turn.")
        steps += (over.causing(Changed(mover.name, "move_over", True, "its move")),)
    if ask.together and entered and (others := companions(position, mover)):
        steps += (_following(position, others, path),)
    return Ruling(verdict, answer, steps, workings=search)
