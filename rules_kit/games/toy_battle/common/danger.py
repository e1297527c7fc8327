"""The question `danger`: at each place that a piece can reach, the best attack that one rival could make."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Generic

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.options import Danger, Option, Threat
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted, listed

from .combatant import C, piece_on_board
from .conversion import Conversion
from .hit_tables import AttackKind
from .options import ExploreAsk, Judge, worth
from .state import in_game, next_round_of

_RULE = "tbs.assume.danger"
_GRADES = ("Attacked at 0 or more", "Attacked at -1", "Attacked at -2")
_TAG_GRADES = ("A rival scores 0", "A rival scores 1", "A rival scores 2")
_LEAVES_OUT = (
    "This counts one rival's move and one attack. It leaves out crushed objects, and all that your Deluxe "
    "book adds, such as damage and being prone."
)


def _grade(option: Option) -> int:
    if "points" in option.figures:
        return int(option.figures["points"])
    return max(0, -int(option.figures["modifier"]))


class _Rival(Generic[C]):
    """Finds one rival's best move and attack on a piece, wherever that stands."""

    def __init__(self, judge: Judge[C], position: Position[C], rival: C, target: C) -> None:
        self._judge, self._conversion, self._position = judge, judge.conversion, position
        self._rival, self._target = rival, target
        alone = replace(position, pieces=tuple(one for one in position.pieces if one is not target))
        self.reach = self._conversion.reach(alone, rival.name, judge.ask.pace)
        """Where it could go if the target were not on the board."""
        self._legs = {place: place.split("+") for place in self.reach}
        self._cost_to: dict[str, int] = {}
        for place, legs in self._legs.items():
            for leg in legs:
                self._cost_to[leg] = min(self.reach[place], self._cost_to.get(leg, self.reach[place]))
        self._ranges: dict[str, dict[str, int]] = {}
        self._blocked: dict[tuple[str, str], bool] = {}

    def _ranges_to(self, space: str) -> Mapping[str, int]:
        if space not in self._ranges:
            apart = partial(self._conversion.apart, self._position, space)
            self._ranges[space] = {leg: apart(leg) for leg in self._cost_to}
        return self._ranges[space]

    def _is_blocked(self, start: str, end: str) -> bool:
        if (start, end) not in self._blocked:
            blocks = self._conversion.blocks
            self._blocked[start, end] = blocks(self._position, self._rival, start, self._target, end)
        return self._blocked[start, end]

    def _candidates(
        self, reach: Mapping[str, int], ends: list[str], kind: AttackKind
    ) -> list[tuple[int, int, int, str]]:
        """The modifier, cost and range of each place to attack from, the most promising first."""
        table = self._conversion.table(kind, self._position.readings)
        one, other = self._ranges_to(ends[0]), self._ranges_to(ends[-1])
        ranges = {leg: min(distance, other[leg]) for leg, distance in one.items()}
        modifiers = {distance: table.modifier(distance) for distance in set(ranges.values()) if distance}
        found = []
        for place, cost in reach.items():
            legs = self._legs[place]
            distance = min(ranges[legs[0]], ranges[legs[-1]])
            if (modifier := modifiers.get(distance)) is not None:
                found.append((modifier, cost, distance, place))
        return sorted(found)

    def _best_within(self, reach: Mapping[str, int], there: Position[C], ends: list[str]) -> Threat | None:
        """Of equal attacks, it is the one after the shortest move."""
        judge, name, best = self._judge, self._rival.name, None
        for kind in judge.kinds:
            too_far = None
            for modifier, _, distance, place in self._candidates(reach, ends, kind):
                if best and best.option.rank >= judge.rank(modifier):
                    break
                if too_far is not None and distance >= too_far:
                    continue
                if all(self._is_blocked(leg, end) for leg in self._legs[place] for end in ends):
                    continue
                option = judge.option(
                    self._conversion.placed(there, name, place), name, self._target.name, kind
                )
                if option is None:
                    too_far = distance
                elif best is None or option.rank > best.option.rank:
                    best = Threat(name, place, option, _grade(option))
        return best

    def at_best(self, place: str) -> tuple[int, ...]:
        """A rank that its threat cannot beat, found without trying any attack."""
        found = (self._candidates(self.reach, place.split("+"), kind) for kind in self._judge.kinds)
        return max((self._judge.rank(candidates[0][0]) for candidates in found if candidates), default=())

    def threat(self, place: str) -> Threat | None:
        """The rival's reach is searched again only if the target may stand in the way of its best move."""
        ends = place.split("+")
        there = self._conversion.placed(self._position, self._target.name, place)
        best = self._best_within(self.reach, there, ends)
        in_the_way = [self._cost_to[end] for end in ends if end in self._cost_to]
        if best and in_the_way and min(in_the_way) < self.reach[best.place]:
            reach = self._conversion.reach(there, self._rival.name, self._judge.ask.pace)
            return self._best_within(reach, there, ends)
        return best


def _rivals(position: Position[C], name: str) -> Iterator[C]:
    """Those who could attack a piece after its move. In Tag they must have a turn left."""
    for piece in position.pieces:
        if not piece.spaces or piece.name == name:
            continue
        if not in_game(position) or next_round_of(position, piece.name) <= position.state.rounds:
            yield piece


class Threats(Generic[C]):
    """The worst threat to one piece, place by place."""

    def __init__(self, judge: Judge[C], position: Position[C], name: str) -> None:
        target = position.piece(name)
        self._rivals = [_Rival(judge, position, rival, target) for rival in _rivals(position, name)]
        self.size = sum(len(rival.reach) for rival in self._rivals)
        """How many places there are to attack from."""

    def at(self, place: str) -> Threat | None:
        """Of equal threats, it is the first rival's. One that could not do better is not tried."""
        if len(self._rivals) == 1:
            return self._rivals[0].threat(place)
        hopes = [(rival.at_best(place), -number, rival) for number, rival in enumerate(self._rivals)]
        worst: Threat | None = None
        worst_order = 0
        for at_best, order, rival in sorted(hopes, reverse=True):
            if worst and (at_best, order) < (worst.option.rank, worst_order):
                break
            threat = rival.threat(place)
            if threat and (worst is None or (threat.option.rank, order) > (worst.option.rank, worst_order)):
                worst, worst_order = threat, order
        return worst


def _places(conversion: Conversion[C], position: Position[C], ask: ExploreAsk) -> list[str]:
    """Where the piece can go. In Tag, one that has used its move stays where it is."""
    state, here = position.state, piece_on_board(position, ask.piece).place
    if state.is_over or (state.moved and state.turn == ask.piece):
        return [here]
    return list(conversion.reach(position, ask.piece, ask.pace))


def _staged(
    conversion: Conversion[C], position: Position[C], threats: Mapping[str, Any], name: str, place: str
) -> Scenario:
    threat: Threat = threats[place]
    changes: dict[Any, Any] = {
        ("piece", position.index(who), key): value
        for who, where in ((name, place), (threat.enemy, threat.place))
        for key, value in conversion.standing_on(where).items()
    }
    if in_game(position):
        its_round = next_round_of(position, threat.enemy)
        changes |= {"state.turn": threat.enemy, "state.moved": True, "state.round": its_round}
    return threat.option.move.asked_of(position.scenario.change(changes))


def _worst_step(name: str, threats: Mapping[str, Threat | None]) -> Step:
    found = {place: threat for place, threat in threats.items() if threat}
    if not found:
        return Step(_RULE, f"No rival could attack {name} anywhere that it can reach.")
    mildest = min(threat.option.rank for threat in found.values())
    places = [place for place, threat in found.items() if threat.option.rank == mildest]
    named = places if len(places) <= 5 else [*places[:4], f"{len(places) - 4} more"]
    attack = worth(found[places[0]].option)
    return Step(_RULE, f"Where it can be attacked, the mildest threat is at {attack}: on {listed(named)}.")


def _solve(conversion: Conversion[C], position: Position[C], ask: ExploreAsk) -> Ruling:
    name, judge = ask.piece, Judge(conversion, ask, in_game(position))
    places, search = _places(conversion, position, ask), Threats(judge, position, ask.piece)
    if len(places) * search.size > limits.PAIRS_OF_PLACES:
        raise ScenarioError(
            f"danger would compare {len(places):,} places with {search.size:,}, and the limit is "
            f"{limits.PAIRS_OF_PLACES:,} pairs. Choose a walk, or fewer or slower pieces."
        )
    threats = {place: search.at(place) for place in places}
    danger = Danger(
        name,
        judge.columns,
        threats,
        _TAG_GRADES if judge.in_tag else _GRADES,
        _LEAVES_OUT,
        partial(_staged, conversion, position, threats, name),
    )
    safe, reach = sum(threat is None for threat in threats.values()), counted(len(places), "place")
    steps = (
        Step(_RULE, f"{name} can reach {reach}. For each, every rival tries every {ask.pace} and attack."),
        *judge.steps(),
        _worst_step(name, threats),
    )
    verdict = f"{name} is safe in {safe or 'none'} of {reach}."
    no_threat = dict.fromkeys(column.key for column in judge.columns)
    return Ruling(verdict, {"danger": danger.as_answer(no_threat)}, steps, workings=danger)


def danger_question(conversion: Conversion[C]) -> Question[C, ExploreAsk]:
    return Question("Where is it safe?", ExploreAsk, partial(_solve, conversion))
