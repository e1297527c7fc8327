"""Tag as a whole game, in either conversion. Its rules are in `tag.py`."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from rules_kit.core.game import Position
from rules_kit.core.moves import DRAW, Advice, Move, Play
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted, listed

from .combatant import C
from .conversion import Conversion
from .inches import INCHES_PER_DISTANCE
from .opponent import best_move, best_shot
from .state import TagState, check_players, in_game, scores
from .tag import leader, rivals_of, run_of, shot_at, standing


class TagPlay(Play[C]):
    """Every piece is a side."""

    def __init__(self, conversion: Conversion[C]) -> None:
        self.conversion = conversion

    def crushes(self, position: Position[C], move: Move) -> Fraction:
        """How many objects a move crushes, on average."""
        return Fraction(0)

    def start(self, position: Position[C]) -> Scenario:
        if in_game(position):
            return position.scenario
        check_players(position)
        first = position.pieces[0].name
        return run_of(first).asked_of(position.scenario).change({"state": {"turn": first}})

    def sides(self, position: Position[C]) -> Sequence[str]:
        return [piece.name for piece in position.pieces]

    def to_play(self, position: Position[C]) -> str:
        return str(position.state.turn)

    def turn(self, position: Position[C]) -> object:
        return (position.state.round, position.state.turn) if in_game(position) else None

    def winner(self, position: Position[C]) -> str | None:
        return (leader(scores(position)) or DRAW) if position.state.is_over else None

    def actors(self, position: Position[C]) -> Sequence[str]:
        return [] if position.state.is_over else [position.state.turn]

    def moves(self, position: Position[C], piece: str) -> Iterator[Move]:
        if piece not in self.actors(position):
            return
        for pace in () if position.state.moved else INCHES_PER_DISTANCE:
            for place in self.conversion.reach(position, piece, pace):
                yield Move("move", {"piece": piece, "pace": pace, "to": place}, f"{piece} to {place}")
        yield from (shot_at(piece, rival) for rival in rivals_of(position, piece))

    def forced(self, position: Position[C]) -> Move | None:
        """Even a shot that is all that is left waits for its player, who may want to take the move back."""
        return None

    def objection(self, position: Position[C]) -> str | None:
        question = position.scenario.get("question")
        if question not in ("move", "range"):
            return "a turn of Tag has only a move and a shot."
        is_plain = position.asked("inches") is None and not position.asked("ignore_terrain")
        if question == "range" and not (is_plain and position.asked("attack") == "ranged"):
            return "a shot in Tag is a plain ranged attack, with no range or power of its own."
        return None

    def advise(self, position: Position[C], random: Random) -> Advice:
        if position.state.moved:
            return best_shot(self.conversion, position)
        return best_move(self.conversion, position, self.crushes, random)

    def at_rest(self, position: Position[C], piece: str) -> Move:
        """After its move, a piece is already aiming at its best target."""
        if position.state.moved and not position.state.is_over:
            return best_shot(self.conversion, position).move
        return run_of(position.state.turn)

    def prompt(self, position: Position[C]) -> str:
        """It ends with the score, since a phone has the meters out of sight."""
        if position.state.is_over:
            return standing(position)
        points = scores(position)
        best, second = sorted(points.values(), reverse=True)[:2]
        score = (
            f"{leader(points)} leads by {best} to {second}." if best > second else f"It is level at {best}."
        )
        return f"{standing(position)} {score}"

    def told(self, position: Position[C], ruling: Ruling) -> str:
        name, points = position.state.turn, ruling.answer["points"]
        if position.scenario.get("question") == "range":
            return f"{name} shoots {position.asked('to')}: {counted(points, 'point')}"
        line = f"{name} to {listed(ruling.answer['path'][-1].split('+'))}"
        outcomes = [f"crushes {space}" for space in ruling.answer.get("crushed", ())]
        spared = (
            space for space in ruling.answer.get("objects", ()) if space not in ruling.answer["crushed"]
        )
        outcomes += (f"fails to crush {space}" for space in spared)
        return f"{listed([line, *outcomes])}: {counted(points, 'point')}" if outcomes else line

    def rules_at_hand(self, position: Position[C]) -> Sequence[str]:
        state: TagState = position.state
        if state.moved:
            return ["tbs.assume.tag-turn"]
        if state.round == 1:
            return ["tbs.assume.tag-score"]
        return ["tbs.assume.tag-end" if state.round == state.rounds else "tbs.assume.danger"]
