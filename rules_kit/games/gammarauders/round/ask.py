"""The players of a round, and the choices that they make in it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input.schema import Count, Name, Schema, fold
from rules_kit.core.words import counted

from ..units import POPCORN, Popcorn, PopcornKind

ORDER_CARDS = 6
Order = Annotated[int, Field(ge=1, le=ORDER_CARDS)]
Few = Annotated[int, Field(ge=0, le=limits.DICE)]
CardNumber = Annotated[int, Field(ge=1, le=limits.DICE)]


class Seat(Schema):
    """A player, and the turn order card that they hold."""

    name: Name
    order: Order | None = Field(None, title="Turn order card")


class Card(Schema):
    """A reinforcement card, as it is printed."""

    kind: Literal[PopcornKind, "any"] = Field(title="Kind of Popcorn")
    number: Annotated[int, Field(ge=1, le=limits.DICE)] = Field(title="Units")

    def __str__(self) -> str:
        return f"Any {self.number}" if self.kind == "any" else counted(self.number, POPCORN[self.kind].label)


class Player(Seat):
    """What a player has as the round begins."""

    cards: Few = Field(0, title="Other cards in hand")
    reinforcements: Annotated[tuple[Card, ...], Field(max_length=limits.DICE)] = ()
    pods: Count = Field(0, title="Pods on Fortress and Bioborg")
    popcorn: Popcorn = Field(default_factory=lambda: Popcorn.model_validate({}), title="Popcorn")
    mines: Count = Field(0, title="Mines")
    trashed: bool = Field(False, title="Fortress trashed")


Deed = Literal[
    "play", "burn", "mine", "pass", "take", "trade", "discard", "harvest",
    "move", "collect", "claim", "rebuild", "refit", "attack", "done",
]  # fmt: skip


class Choice(Schema):
    """One thing that a player tries to do."""

    player: Name
    do: Deed
    kind: Literal[PopcornKind, "card"] | None = None
    cards: Annotated[tuple[CardNumber, ...], Field(max_length=limits.DICE)] = ()
    give: Annotated[tuple[PopcornKind, ...], Field(max_length=2)] = ()
    roll: Annotated[int, Field(ge=2, le=12)] | None = None
    target: Name | None = None
    margin: Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)] | None = None
    pods: Few = 0
    target_pods: Few = 0
    committed: Count | None = None


NEEDED: Mapping[str, tuple[str, ...]] = {
    "play": ("cards",),
    "take": ("kind",),
    "trade": ("give", "kind"),
    "harvest": ("roll",),
    "attack": ("target", "margin"),
}
OPTIONAL: Mapping[str, tuple[str, ...]] = {
    "play": ("kind",),
    "discard": ("cards",),
    "attack": ("pods", "target_pods", "committed", "cards"),
}


class RoundAsk(Schema):
    """One round, as far as it has been played."""

    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=ORDER_CARDS)]
    loose_pods: Count = Field(0, title="Pods lying on the map")
    choices: Annotated[tuple[Choice, ...], Field(max_length=limits.FIGURE)] = ()


def check_seats(seats: Sequence[Seat]) -> None:
    """Refuse two players with one name or one turn order card."""
    for seat in seats:
        if sum(fold(other.name) == fold(seat.name) for other in seats) > 1:
            raise ScenarioError(f"ask, players: two are named {quoted(seat.name)}. Give each their own name.")
    for order, number in Counter(seat.order for seat in seats if seat.order).items():
        if number > 1:
            raise ScenarioError(f"ask, players: {number} hold turn order card {order}. There is one of each.")


def dealt(seats: Sequence[Seat], rng: Random) -> list[dict[str, object]]:
    """The players with fresh turn order cards, dealt from all six."""
    cards = rng.sample(range(1, ORDER_CARDS + 1), len(seats))
    return [seat.as_data() | {"order": card} for seat, card in zip(seats, cards, strict=True)]
