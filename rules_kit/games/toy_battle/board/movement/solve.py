"""The ruling on a move on the board."""

from pydantic import Field

from rules_kit.core.events import Changed
from rules_kit.core.game import Question
from rules_kit.core.input.schema import SpaceName
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted
from rules_kit.games.toy_battle.common.ask import PaceAsk
from rules_kit.games.toy_battle.common.combatant import piece_on_board
from rules_kit.games.toy_battle.common.inches import inches_moved, move_spaces
from rules_kit.games.toy_battle.common.search import Waypoint

from ..entering import EntryEffects, ObjectRolls
from ..pieces import WATER, BoardCombatant, BoardPosition, prone_in
from .explain import no_room, out_of_reach, reach_steps, route_steps
from .search import SpaceSearch


class MoveAsk(PaceAsk):
    to: SpaceName | None = Field(None, title="Move to")
    rolls: ObjectRolls = ()


def _standing_up(piece: BoardCombatant, *, move_is_made: bool) -> Step:
    text = f"{piece.name} was knocked down. Your Deluxe book rules on standing up, and we take it as done."
    step = Step("tbs.assume.standing-up", text)
    if move_is_made:
        return step.causing(Changed(piece.name, "knocked_down", None, "standing up"))
    return step


def _prone_ends(search: SpaceSearch, ends: dict[str, int]) -> list[str]:
    starts_wet = search.grid.terrain(search.piece.spaces[0]) == WATER
    if not starts_wet and WATER not in search.met_terrain:
        return []
    return [space for space in ends if prone_in(search.grid, search.piece, space)]


def solve(position: BoardPosition, ask: MoveAsk) -> Ruling:
    """The ruling's `workings` are the waypoints of the route, if there is one."""
    piece = piece_on_board(position, ask.piece)
    name = piece.name
    inches, steps = inches_moved(piece, ask)
    allowance, converted = move_spaces(inches)
    search = SpaceSearch(position, piece)
    ends = search.ends(allowance)
    prone = _prone_ends(search, ends)
    answer = {"allowance": allowance, "reach": ends, "prone": prone}

    effects = EntryEffects(position.grid, piece, ask.rolls)
    steps += [converted, *effects.start_turn(piece.spaces[0])]
    if piece.knocked_down:
        steps.append(_standing_up(piece, move_is_made=ask.to in ends))

    needs: Decision | Chance | None = None
    route: list[Waypoint[str]] = []
    if ask.to is None:
        steps += reach_steps(search, ends, allowance)
        others = counted(len(ends) - 1, "other space") if len(ends) > 1 else "no other space"
        verdict = f"{name} has {counted(allowance, 'space')} of movement, and can reach {others}."
        needs = Decision(name, f"Where does {name} move?", "ask.to", tuple(ends))
    else:
        refusal = no_room(search, ask.to)
        route = [] if refusal else search.route(ask.to, allowance)
        cost = route[-1].spent if route else None
        if ask.to in ends:
            steps += route_steps(search, route, allowance, effects)
            verdict = f"{name} can move to {ask.to}, using {cost} of {counted(allowance, 'space')}"
            verdict += ", and is prone there." if ask.to in prone else "."
            needs = effects.rolls_due()
        else:
            steps += [refusal] if refusal else out_of_reach(search, route, allowance)
            verdict = f"{name} cannot end this move on {ask.to}."
        path = [point.place for point in route]
        answer |= {"legal": ask.to in ends, "cost": cost, "path": path, **effects.answer()}
    return Ruling(verdict, answer, (*steps, *effects.spare_rolls()), needs=needs, workings=route)


def _next_ask(position: BoardPosition, ask: MoveAsk, ruling: Ruling) -> Changes:
    return {"ask.to": None, "ask.rolls": None}


MOVE = Question("Where can it move?", MoveAsk, solve, next_ask=_next_ask)
