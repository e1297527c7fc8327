"""How the book plays Tag: it goes where its own points most exceed those of the best reply."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from rules_kit.core.game import Position
from rules_kit.core.moves import Advice, Move
from rules_kit.core.options import Option, Threat
from rules_kit.core.words import counted

from .combatant import C
from .conversion import Conversion
from .danger import Threats
from .options import ExploreAsk, Judge, worth
from .tag import rivals_of, run_of, shot_at

_MOST_PLACES = 300
"""On a large field, only so many of the best places to shoot from are looked at for danger."""


def _points(option: Option | None) -> int:
    return int(option.figures["points"]) if option else 0


class _Plan(NamedTuple):
    """A place to go, the best shot from there, the objects that it expects to crush, and the best reply."""

    place: str
    shot: Option | None
    crushed: Fraction
    threat: Threat | None = None

    @property
    def gain(self) -> Fraction:
        return _points(self.shot) + self.crushed

    @property
    def value(self) -> tuple[Fraction, Fraction]:
        """Of two plans that gain as much on the rival, it takes the bolder."""
        return self.gain - _points(self.threat.option if self.threat else None), self.gain


def _judge(conversion: Conversion[C], name: str) -> Judge[C]:
    ask = ExploreAsk(piece=name, pace="run", range_inches=None, reach_inches=None)
    return Judge(conversion, ask, in_tag=True)


def best_shot(conversion: Conversion[C], position: Position[C]) -> Advice:
    """The first of the options or, if every shot is blocked, one that only ends the turn."""
    name = position.state.turn
    if options := _judge(conversion, name).options(position, name):
        return Advice(shot_at(name, options[0].target), f"The shot is at {worth(options[0])}.")
    return Advice(shot_at(name, rivals_of(position, name)[0]), "No shot scores, but a shot ends the turn.")


def _why(plan: _Plan, where: str) -> str:
    why = f"From {where} no shot gets through."
    if plan.shot:
        why = f"From {where} the shot at {plan.shot.target} scores {counted(_points(plan.shot), 'point')}."
    if plan.crushed:
        why += f" Crushing on the way is worth {float(plan.crushed):g} more, on average."
    if plan.threat and (points := _points(plan.threat.option)):
        return f"{why} {plan.threat.enemy} could score {points} in reply, but no place does better."
    return f"{why} No shot could score in reply."


def best_move(
    conversion: Conversion[C],
    position: Position[C],
    crushes: Callable[[Position[C], Move], Fraction],
    random: Random,
) -> Advice:
    """The turn's move, or its shot if the piece does best where it stands."""
    name = position.state.turn
    judge, here = _judge(conversion, name), position.piece(name).place

    def plan(place: str) -> _Plan:
        shots = judge.options(conversion.placed(position, name, place), name)
        return _Plan(place, shots[0] if shots else None, crushes(position, run_of(name, place)))

    run = conversion.move.solve(position, conversion.move.ask(**run_of(name).ask)).answer
    plans = [plan(place) for place in run["reach"]]
    random.shuffle(plans)
    plans.sort(key=lambda one: (one.gain, one.place not in run["prone"], one.place == here), reverse=True)
    threats, best = Threats(judge, position, name), None
    for one in plans[:_MOST_PLACES]:
        if best and best.value[0] >= one.gain:
            break
        weighed = one._replace(threat=threats.at(one.place))
        if best is None or weighed.value > best.value:
            best = weighed
    assert best
    if best.place == here:
        shot = best_shot(conversion, position).move
        return Advice(replace(shot, label="Stay put, and shoot"), _why(best, "here"))
    return Advice(run_of(name, best.place), _why(best, "there"))
