"""The `move` question: where a piece can end its move."""

from typing import Any

from rules_kit.core.events import Changed
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import GammaPosition, of_kind, rivals
from ..standings import Standings
from .ask import MoveAsk
from .explain import overview, walk, why_not
from .search import MoveSearch


def _reach_verdict(search: MoveSearch) -> str:
    ends = [space for space in search.costs if space != search.start]
    if not ends:
        return f"{search.mover.name} must stay where it is."
    where = listed(ends, "or") if len(ends) <= 2 else f"any of {len(ends)} other spaces"
    return f"{search.mover.name} can move to {where}."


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
    return Ruling(verdict, answer, steps, workings=search)
