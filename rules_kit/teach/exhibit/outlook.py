"""What one piece can do and where it is safe, each worked out once for a position and only when wanted."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fields_of
from rules_kit.core.moves import Move
from rules_kit.core.options import Danger, Option, Ranking, Spends, Threat
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Place
from rules_kit.draw.shading import Shading, shades_of
from rules_kit.games import all_readings, find_game, find_play, position_of
from rules_kit.matches.state import State

from ..solved import Solved
from .edits import redrafted

T = TypeVar("T")
_KEPT = 24


class Recent:
    """The last few things that were worked out, by keys that need only be comparable."""

    def __init__(self) -> None:
        self._entries: list[tuple[object, Any]] = []

    def get(self, key: object, make: Callable[[], T]) -> T:
        index = next((index for index, entry in enumerate(self._entries) if entry[0] == key), None)
        entry = (key, make()) if index is None else self._entries.pop(index)
        self._entries = [entry, *self._entries][:_KEPT]
        found: T = entry[1]
        return found


def asking(scenario: Scenario, move: Move) -> Scenario:
    """The scenario with another question, and with the pools that its own ask gave kept in the state."""
    return redrafted(scenario, {"question": move.question, "ask": move.ask})


def asking_next(scenario: Scenario, move: Move) -> Scenario:
    """As `asking`, but it keeps each setting that both questions have under one title, such as the pace."""
    questions, given = find_game(scenario.get("game")).questions, scenario.get("ask", {})
    old, new = (fields_of(questions[name].ask) for name in (scenario.get("question"), move.question))
    shared = (key for key in old if key in new and old[key][0].title == new[key][0].title)
    settings = {
        key: given.get(key, old[key][0].default)
        for key in shared
        if key not in ("piece", "to") and (key in given or key in move.ask)
    }
    return asking(scenario, Move(move.question, {**move.ask, **settings}))


def in_turn(scenario: Scenario, house: Mapping[str, str], move: Move) -> Move:
    """A plain move or attack as it is asked in a game."""
    return find_play(scenario.get("game")).in_turn(position_of(scenario, house), move)


def reach_of(scenario: Scenario, like: Solved, piece: str) -> Solved | None:
    """The question of where a piece can go."""
    changes = like.game_ui.move(position_of(scenario, like.house), piece)
    if not changes:
        return None
    return Solved.of(asking_next(scenario, Move.of(scenario.change(changes))), like.house)


def spaces_at(solved: Solved, piece: str, place: str) -> tuple[str, ...]:
    """The spaces that a piece would cover at a place."""
    position = solved.position
    own = solved.game_ui.token(position, position.piece(piece)).spaces
    if "+" in place or len(own) < 4:
        return tuple(place.split("+"))
    column, row = cell(place)
    return tuple(filter(None, (position.grid.at(column + x, row + y) for y in (0, 1) for x in (0, 1))))


@dataclass(frozen=True)
class Outlook:
    """The answer to the question `options`, with each attack's own ruling as it is wanted."""

    solved: Solved
    keeps_turns: bool = False
    """Whether attacks are made as moves in a game."""
    _attacks: Recent = field(default_factory=Recent, compare=False)
    _spends: dict[int, Spends] = field(default_factory=dict, compare=False)

    @property
    def ranking(self) -> Ranking | None:
        found = self.solved.ruling and self.solved.ruling.workings
        return found if isinstance(found, Ranking) else None

    @cached_property
    def arrival(self) -> Solved | None:
        """The move that comes first, if there is one."""
        if self.ranking is None or self.ranking.first is None:
            return None
        scenario, house, first = self.solved.scenario, self.solved.house, self.ranking.first
        move = in_turn(scenario, house, first) if self.keeps_turns else first
        return Solved.of(asking(scenario, move), house)

    @cached_property
    def there(self) -> Scenario:
        """The position from which the attacks are made."""
        arrival = self.arrival and self.arrival.ruling
        so_far = arrival and arrival.steps[-1].position  # A move may still wait for dice.
        return so_far or self.solved.scenario

    def allows(self, option: Option) -> bool:
        """Whether it can be made now, or straight after the move that comes first."""
        if not self.keeps_turns:
            return True
        with suppress(ScenarioError):
            now = State(self.there, self.solved.house)
            now.rule_on(now.play.in_turn(now.position, option.move))
            return True
        return False

    @cached_property
    def options(self) -> Sequence[Option]:
        """Those that can be made now. After a move, also those that must wait for a later step."""
        options = self.ranking.options if self.ranking else ()
        if self.arrival:
            return () if self.arrival.is_refused else options
        return tuple(filter(self.allows, options))

    def attack(self, option: Option) -> Solved:
        return self._attacks.get(
            option.move, lambda: Solved.of(asking(self.there, option.move), self.solved.house)
        )

    def spends(self, row: int) -> Spends:
        if row not in self._spends:
            self._spends[row] = self.options[row].spends()
        return self._spends[row]


class Rereading(NamedTuple):
    """An option as it would be if one unclear rule were read another way."""

    key: str
    value: str
    option: Option | None
    """None if that reading does not allow it."""


@dataclass(frozen=True)
class Pin:
    """An option that stays on show, with the position that it came from."""

    outlook: Outlook
    ranking: Ranking
    option: Option

    def holds(self, outlook: Outlook, option: Option) -> bool:
        return self.outlook == outlook and self.option == option

    @property
    def readings(self) -> Mapping[str, str]:
        """Those that the attack leans on, or the move before it."""
        asked = (self.outlook.arrival, self.outlook.attack(self.option))
        return {key: own for one in asked if one and one.ruling for key, own in one.ruling.readings.items()}

    def _under(self, key: str, value: str) -> Option | None:
        """The same attack at the same price, or else the best of its kind on the same target."""
        solved, own = self.outlook.solved, self.option
        other = Outlook(Solved.of(solved.scenario.change({("readings", key): value}), solved.house))
        alike = [one for one in other.options if (one.move.label, one.target) == (own.move.label, own.target)]
        prices = chain(alike, (spend for one in alike for spend in one.spends().cheaper))
        return next((one for one in prices if one.move == own.move), alike[0] if alike else None)

    @cached_property
    def rereadings(self) -> Sequence[Rereading]:
        """One for each other way to read those rules."""
        return [
            Rereading(key, choice.value, self._under(key, choice.value))
            for key, own in self.readings.items()
            for choice in all_readings()[key].choices
            if choice.value != own
        ]


@dataclass(frozen=True)
class Forecast:
    """The answer to the question `danger`, with each threat staged as it is wanted."""

    solved: Solved
    _staged: dict[str, Solved] = field(default_factory=dict, compare=False)

    @property
    def danger(self) -> Danger | None:
        found = self.solved.ruling and self.solved.ruling.workings
        return found if isinstance(found, Danger) else None

    def threat_at(self, place: str | None) -> Threat | None:
        return self.danger.threats.get(place) if self.danger and place else None

    @cached_property
    def places(self) -> Mapping[str, Place]:
        """Each place that the piece can reach, labelled with its threat."""
        if (danger := self.danger) is None:
            return {}
        return {
            name: Place(
                name,
                spaces_at(self.solved, danger.piece, name),
                f"{threat.enemy}: {threat.option.move.label}" if threat else "Safe",
                {},
            )
            for name, threat in danger.threats.items()
        }

    @cached_property
    def shading(self) -> Shading | None:
        if (danger := self.danger) is None:
            return None
        graded = [
            (self.places[name].spaces, threat.grade if threat else None)
            for name, threat in danger.threats.items()
        ]
        return Shading(shades_of(graded), danger.grades)

    @property
    def caveats(self) -> str:
        """What the shading leaves out, and how to read it under a base that covers several spaces."""
        is_wide = any(place.spaces[1:] for place in self.places.values())
        reading = " Go by the darkest space under the base." if is_wide else ""
        return self.danger.leaves_out + reading if self.danger else ""

    def labelled(self, place: Place) -> Place:
        """One of a move's places, with its threat after its cost."""
        known = self.places.get(place.name)
        if known is None or place.over_pieces:
            return place
        return replace(place, label=" · ".join(filter(None, (place.label, known.label))))

    def staged(self, place: str | None) -> Solved | None:
        """The attack that is threatened at a place, once both pieces have moved."""
        if self.danger is None or place is None or not self.threat_at(place):
            return None
        if place not in self._staged:
            self._staged[place] = Solved.of(self.danger.staged(place), self.solved.house)
        return self._staged[place]
