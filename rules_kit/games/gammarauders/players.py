"""The players: their turn order cards, and what each has apart from the board."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.dice import plain_die
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.events import Changed, Event, Paid
from rules_kit.core.input.schema import Count, Name, Schema, fold
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted

from .units import POPCORN, ArmyCards, Popcorn, PopcornKind, Weapon

HAND_LIMIT = 5
ORDER_CARDS = 6
MOST_ALLIES = ORDER_CARDS - 2
STANDARD_CARD = 2
"""The units that one of the game's own reinforcement cards brings."""
Order = Annotated[int, Field(ge=1, le=ORDER_CARDS)]
Few = Annotated[int, Field(ge=0, le=limits.DICE)]
CardNumber = Annotated[int, Field(ge=1, le=2 * limits.DICE)]
"""A card's place in a hand, counted from 1. Reinforcement cards come first, then Army cards, then weapons."""


class Card(Schema):
    """A reinforcement card, as it is printed."""

    kind: Literal[PopcornKind, "any"] = Field(title="Kind of Popcorn")
    number: Annotated[int, Field(ge=1, le=limits.DICE)] = Field(STANDARD_CARD, title="Units")

    def __str__(self) -> str:
        return f"Any {self.number}" if self.kind == "any" else counted(self.number, POPCORN[self.kind].label)


class Seat(Schema):
    """A player, and the turn order card that they hold."""

    name: Name
    order: Order | None = Field(None, title="Turn order card")


class Holdings(Schema):
    """What a player has as the round begins."""

    order: Order | None = Field(None, title="Turn order card")
    cards: Few = Field(0, title="Other cards in hand")
    reinforcements: Annotated[tuple[Card, ...], Field(max_length=limits.DICE)] = ()
    army_cards: ArmyCards = Field((), title="Army cards lying face up")
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=limits.DICE)] = Field((), title="Weapon in hand")
    pods: Count = Field(0, title="Pods on Fortress and Bioborg")
    popcorn: Popcorn = Field(default_factory=lambda: Popcorn.model_validate({}), title="Popcorn")
    mines: Count = Field(0, title="Mines")
    trashed: bool = Field(False, title="Fortress trashed")
    coups: Annotated[tuple[Name, ...], Field(max_length=ORDER_CARDS)] = Field((), title="Coups taken from")


class Player(Holdings, Seat):
    """A player's name, with their holdings."""


def check_seats(seats: Sequence[Seat], table: str) -> None:
    """Refuse two players with one name or one turn order card. `table` is where the file lists them."""
    names = Counter(fold(seat.name) for seat in seats)
    for seat in seats:
        if names[fold(seat.name)] > 1:
            raise ScenarioError(
                f"{table}, players: two are named {quoted(seat.name)}. Give each their own name."
            )
        if isinstance(seat, Holdings):
            rivals = [fold(rival) for rival in seat.coups]
            if fold(seat.name) in rivals or len(set(rivals)) < len(rivals):
                raise ScenarioError(
                    f"{table}, players: the coups of {quoted(seat.name)} must each name a different rival."
                )
    for order, number in Counter(seat.order for seat in seats if seat.order).items():
        if number > 1:
            raise ScenarioError(
                f"{table}, players: {number} hold turn order card {order}. There is one of each."
            )


def deal_cards(players: int, record: Callable[[list[int]], Changes]) -> Chance:
    """Fresh turn order cards for so many players, from all six. Each die picks from the cards left."""

    def enter(faces: Sequence[int]) -> Changes:
        cards = list(range(1, ORDER_CARDS + 1))
        dealt = []
        for face in faces:
            cards[face - 1], cards[-1] = cards[-1], cards[face - 1]
            dealt.append(cards.pop())
        return record(dealt)

    dice = tuple(plain_die(ORDER_CARDS - dealt) for dealt in range(players))
    return Chance("Deal the turn order cards.", dice, enter)


def deal(seats: Sequence[Seat]) -> Chance:
    """The same for an ask's players."""

    def record(cards: list[int]) -> Changes:
        dealt = zip(seats, cards, strict=True)
        return {"ask.players": [seat.as_data() | {"order": card} for seat, card in dealt]}

    return deal_cards(len(seats), record)


def holding_events(
    player: str, before: Mapping[str, Any], after: Mapping[str, Any], cause: str
) -> list[Event]:
    """The events that turn some of a player's holdings into others."""
    events: list[Event] = []
    for key, value in after.items():
        if value == before[key]:
            continue
        if key in ("cards", "pods", "mines"):
            events.append(Paid(player, key, value - before[key], value, cause))
        else:
            events.append(Changed(player, key, value, cause, of="player"))
    return events
