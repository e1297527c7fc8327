"""Tag, our own exercise for either conversion: each turn is at most one move and then one shot.

`taking_turns` and `scoring` put its rules round a conversion's questions. Outside a game they change nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.events import Changed, Paid
from rules_kit.core.game import Position, Question
from rules_kit.core.moves import Move
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed, signed

from .ask import PaceAsk
from .combatant import C, piece_at
from .hit_tables import gets_there
from .state import TagState, in_game, scores

_TURN, _SCORE, _END = "tbs.assume.tag-turn", "tbs.assume.tag-score", "tbs.assume.tag-end"
_POINT_BLANK = -2
"""The modifier at which a shot is worth a second point."""
_NO_MOVE = {"allowance": 0, "reach": {}, "prone": [], "cost": None, "path": []}


@dataclass(frozen=True)
class Refused:
    """The `workings` of a deed that the game forbids, whatever lies on the board."""


def leader(points: Mapping[str, int]) -> str | None:
    """Who has the most points, unless they are shared."""
    first, second, *_ = sorted(points, key=points.__getitem__, reverse=True)
    return first if points[first] > points[second] else None


def result(points: Mapping[str, int]) -> str:
    """How a game ends with these scores."""
    best, second = sorted(points.values(), reverse=True)[:2]
    if winner := leader(points):
        return f"{winner} wins by {counted(best, 'point')} to {second}."
    return f"It is a draw, at {counted(best, 'point')}."


def standing(position: Position[C]) -> str:
    """Whose turn it is and what is left of it, or else who has won."""
    state: TagState = position.state
    if state.is_over:
        return f"{result(scores(position))} The game is over."
    to_do = "now shoot" if state.moved else "move, then shoot"
    return f"{state.turn}'s turn: {to_do}. Round {state.round} of {state.rounds}."


def rivals_of(position: Position[C], name: str) -> list[str]:
    """Whom a piece may shoot at now. A blocked shot is allowed, since it is how a turn ends."""
    if position.state.is_over or name != position.state.turn:
        return []
    return [piece.name for piece in position.pieces if piece.name != name]


def run_of(name: str, place: str | None = None) -> Move:
    """A run goes wherever a walk does, and in Tag it costs nothing."""
    ask = {"piece": name, "pace": "run"}
    return Move("move", {**ask, "to": place}, f"{name} to {place}") if place else Move("move", ask)


def shot_at(name: str, target: str) -> Move:
    return Move("range", {"from": name, "to": target, "attack": "ranged"}, f"Shoot {target}")


def _out_of_turn(position: Position[C], name: str) -> Step | None:
    state: TagState = position.state
    if state.is_over:
        return Step(_END, f"The game is over. {result(scores(position))}")
    if name != state.turn:
        return Step(_TURN, f"It is {state.turn}'s turn, not {name}'s.")
    return None


def _refused(reason: Step, answer: Mapping[str, Any]) -> Ruling:
    return Ruling(reason.text, {**answer, "legal": False}, (reason,), workings=Refused())


def _move_refusal(position: Position[C], ask: PaceAsk) -> Step | None:
    if refusal := _out_of_turn(position, ask.piece):
        return refusal
    if position.state.moved:
        return Step(_TURN, f"{ask.piece} has already moved this turn.")
    if ask.inches is not None:
        return Step(_TURN, "In Tag a move is a walk or a run.")
    return None


def _award(position: Position[C], name: str, points: int, cause: str, text: str) -> Step:
    step = Step(_SCORE, text)
    total = scores(position)[name] + points
    return step.causing(Paid(name, "score", points, total, cause)) if points else step


def _after_move(position: Position[C], name: str, crushed: int) -> list[Step]:
    steps = []
    if crushed:
        text = f"{name} scores {counted(crushed, 'point')} for crushing {counted(crushed, 'object')}."
        steps.append(_award(position, name, crushed, "crushing", text))
    moved = Changed("", "moved", True, "its one move", of="game")
    return [*steps, Step(_TURN, f"That is {name}'s one move this turn. Its shot comes next.").causing(moved)]


def taking_turns(move: Question[C, Any]) -> Question[C, Any]:
    """A conversion's question of moving, which in a game allows one move to the piece whose turn it is."""

    def solve(position: Position[C], ask: PaceAsk) -> Ruling:
        if not in_game(position):
            return move.solve(position, ask)
        if refusal := _move_refusal(position, ask):
            return _refused(refusal, _NO_MOVE)
        ruling = move.solve(position, ask)
        if ruling.needs or not ruling.answer["legal"]:
            return ruling
        points = len(ruling.answer.get("crushed", ()))
        steps = (*ruling.steps, *_after_move(position, ask.piece, points))
        return replace(ruling, answer={**ruling.answer, "points": points}, steps=steps)

    return replace(move, solve=solve)


def clear_shot_points(modifier: int) -> int:
    return 2 if modifier == _POINT_BLANK else 1


def shot_points(ruling: Ruling) -> tuple[int, str]:
    """What a shot scores, and why."""
    if not gets_there(ruling):
        return 0, "A shot that does not get there scores nothing."
    points = clear_shot_points(ruling.answer["modifier"])
    why = f"A clear shot at {signed(ruling.answer['modifier'])} is worth {counted(points, 'point')}."
    if ruling.answer.get("half_cover"):
        return points - 1, f"{why} Half cover takes 1 off."
    if ruling.workings.is_uphill:
        return points - 1, f"{why} The target stands higher, which takes 1 off."
    return points, why


def _next_player(position: Position[C]) -> str:
    return position.pieces[(position.index(position.state.turn) + 1) % len(position.pieces)].name


def _end_of_turn(position: Position[C], points: int) -> Step:
    state: TagState = position.state
    following, totals = _next_player(position), scores(position)
    changes: dict[str, Any] = {"turn": following, "moved": None}
    if following == position.pieces[0].name:
        changes["round"] = state.round + 1
    events = (Changed("", key, value, "the end of the turn", of="game") for key, value in changes.items())
    if changes.get("round", state.round) <= state.rounds:
        return Step(_TURN, f"The shot ends {state.turn}'s turn, and {following} is next.").causing(*events)
    totals[str(state.turn)] += points
    played = f"{listed(totals)} have had {counted(state.rounds, 'turn')} each"
    return Step(_END, f"{played}. {result(totals)}").causing(*events)


def _shooter(position: Position[C], ask: Any) -> str | None:
    """Who shoots, in a game, at another piece. Any other question of range only measures."""
    if not in_game(position) or not ask.attacker:
        return None
    shooter, target = piece_at(position, ask.attacker), piece_at(position, ask.to)
    return shooter.name if shooter and target and shooter is not target else None


def scoring(attack: Question[C, Any]) -> Question[C, Any]:
    """A conversion's question of range, which in a game is the shot that scores and ends the turn."""

    def solve(position: Position[C], ask: Any) -> Ruling:
        ruling, name = attack.solve(position, ask), _shooter(position, ask)
        if name is None:
            return ruling
        if refusal := _out_of_turn(position, name):
            return _refused(refusal, ruling.answer)
        points, why = shot_points(ruling)
        steps = (
            *ruling.steps,
            _award(position, name, points, "its shot", why),
            _end_of_turn(position, points),
        )
        return replace(ruling, answer={**ruling.answer, "legal": True, "points": points}, steps=steps)

    def next_ask(position: Position[C], ask: Any, ruling: Ruling) -> Changes | None:
        if "points" not in ruling.answer:
            return None
        return {"question": "move", "ask": {"piece": _next_player(position), "pace": "walk"}}

    return replace(attack, solve=solve, next_ask=next_ask)
