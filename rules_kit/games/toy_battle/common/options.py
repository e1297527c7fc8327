"""The question `options`: a piece's attacks, ranked by modifier and cover, as there are no to-hit numbers."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Literal

from pydantic import Field

from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count
from rules_kit.core.moves import Move
from rules_kit.core.options import Column, Option, Ranking, ranked
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, signed

from .ask import PieceAsk
from .combatant import C, piece_on_board
from .conversion import Conversion
from .hit_tables import AttackKind, gets_there
from .state import in_game
from .tag import clear_shot_points, shot_points, taking_turns

RANKING_RULE = "tbs.assume.options"
_VERBS: dict[AttackKind, str] = {"ranged": "Shoot", "close": "Strike"}
_MODIFIER = Column("modifier", "Modifier", "modifier")
_UPHILL = Column("uphill", "Target higher", "words")
_POINTS = Column("points", "Points", "words")


class ExploreAsk(PieceAsk):
    """What `options` and `danger` both take. In `danger` the figures are every piece's."""

    pace: Literal["walk", "run"] = Field("run", title="Pace")
    range_inches: Count | None = Field(None, title="Range, inches")
    reach_inches: Count | None = Field(None, title="Reach, inches")


@dataclass(frozen=True)
class Judge(Generic[C]):
    """Puts attacks to a conversion's question of range, and ranks those that get there."""

    conversion: Conversion[C]
    ask: ExploreAsk
    in_tag: bool

    @property
    def kinds(self) -> tuple[AttackKind, ...]:
        return ("ranged",) if self.in_tag else ("ranged", "close")

    @property
    def columns(self) -> tuple[Column, ...]:
        cover = self.conversion.cover
        if self.in_tag:
            return _MODIFIER, cover or _UPHILL, _POINTS
        return (_MODIFIER, cover) if cover else (_MODIFIER,)

    def rank(self, modifier: int, *, has_cover: bool = False, points: int | None = None) -> tuple[int, ...]:
        """Given only a modifier, it is the best rank that an attack at that modifier can have."""
        by_table = (-modifier, 0 if has_cover else 1)
        if not self.in_tag:
            return by_table
        return (clear_shot_points(modifier) if points is None else points, *by_table)

    def option(self, position: Position[C], attacker: str, target: str, kind: AttackKind) -> Option | None:
        """One attack, if it gets there."""
        question, table = self.conversion.attack, self.conversion.table(kind, position.readings)
        inches = self.ask.range_inches if kind == "ranged" else self.ask.reach_inches
        ask: dict[str, Any] = {"from": attacker, "to": target, "attack": kind}
        if inches is not None:
            ask["inches"] = inches
        ruling = question.solve(position, question.ask(**ask))
        if not gets_there(ruling):
            return None
        distance, modifier = ruling.answer[f"{table.unit}s"], ruling.answer["modifier"]
        if kind == "close" and inches is None and not table.bands[0].holds(distance):
            return None
        known = {**ruling.answer, "uphill": ruling.workings.is_uphill, "points": shot_points(ruling)[0]}
        return Option(
            Move("range", ask, _VERBS[kind]),
            target,
            f"{target}, {counted(distance, table.unit)} away",
            {column.key: known[column.key] for column in self.columns},
            self.rank(modifier, has_cover=known.get("half_cover", False), points=known["points"]),
        )

    def options(self, position: Position[C], attacker: str) -> tuple[Option, ...]:
        """Best first."""
        rivals = [piece.name for piece in position.pieces if piece.spaces and piece.name != attacker]
        found = (self.option(position, attacker, rival, kind) for rival in rivals for kind in self.kinds)
        return ranked([option for option in found if option])

    def steps(self) -> list[Step]:
        """What the ranking takes for granted."""
        order = "the lower modifier"
        if self.conversion.cover:
            order += ", and then the target without cover"
        if self.in_tag:
            first = "In Tag the shot that scores most comes first."
            return [Step("tbs.assume.tag-score", first), Step(RANKING_RULE, f"After that comes {order}.")]
        texts = [f"The book has no to-hit numbers, so it puts first {order}."]
        if self.ask.range_inches is None:
            texts.append("No range is given, so a shot carries any distance.")
        if self.ask.reach_inches is None:
            texts.append("No reach is given, so a close attack counts only on the first line of its table.")
        return [Step(RANKING_RULE, text) for text in texts]


def worth(option: Option) -> str:
    """An attack's figures in a few words, such as "-1, with half cover"."""
    words = signed(int(option.figures["modifier"]))
    if option.figures.get("half_cover"):
        words += ", with half cover"
    if "points" in option.figures:
        words += f", for {counted(int(option.figures['points']), 'point')}"
    return words


def _told(ruling: Ruling) -> list[Step]:
    """A move's steps, less their events: asking about a move does not make it."""
    return [replace(step, events=()) for step in ruling.steps]


def _target_step(judge: Judge[C], position: Position[C], attacker: str, target: str) -> Step:
    """How the shot at one rival fares, in the words of its own ruling and under the rule that decides it."""
    question = judge.conversion.attack
    ask = {"from": attacker, "to": target, "attack": "ranged", "inches": judge.ask.range_inches}
    ruling = question.solve(position, question.ask(**ask))
    rule = judge.conversion.table("ranged", position.readings).rule
    if ruling.answer["blocked"]:
        rule = judge.conversion.blocking_rule
    text = ruling.verdict if target in ruling.verdict else f"A shot at {target}: {ruling.verdict}"
    return Step(rule, text)


def _solve(conversion: Conversion[C], position: Position[C], ask: Any) -> Ruling:
    name, first, steps = ask.piece, None, []
    here = place = piece_on_board(position, name).place
    if ask.to:
        asked = {"piece": name, "pace": ask.pace, "to": ask.as_data()["to"]}
        move = taking_turns(conversion.move)
        arrival = move.solve(position, move.ask(**asked))
        steps = _told(arrival)
        if not arrival.answer["legal"]:
            return Ruling(arrival.verdict, {"legal": False, "options": []}, tuple(steps))
        place = arrival.answer["path"][-1]
        if place != here:
            first = Move("move", asked, f"{name} to {place}")
            position = conversion.placed(position, name, place)
    judge = Judge(conversion, ask, in_game(position))
    options = judge.options(position, name)
    rivals = (piece.name for piece in position.pieces if piece.spaces and piece.name != name)
    steps += [*(_target_step(judge, position, name, rival) for rival in rivals), *judge.steps()]
    verdict = f"{name} has no attack from {place}."
    if options:
        verdict = f"{name} has {counted(len(options), 'attack')} from {place}."
        verdict += f" The best is on {options[0].target}, at {worth(options[0])}."
    answer = {"legal": True, "options": [option.as_answer() for option in options]}
    ranking = Ranking(name, place, judge.columns, options, first)
    return Ruling(verdict, answer, tuple(steps), workings=ranking)


def options_question(conversion: Conversion[C], ask: type[ExploreAsk]) -> Question[C, Any]:
    """`ask` adds `to`, spelt as the conversion's move spells it."""
    return Question("What are its best attacks?", ask, partial(_solve, conversion))
