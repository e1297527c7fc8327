"""Hands of cards, and how a card passes from one to another."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules_kit.core import limits
from rules_kit.core.dice import plain_die
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Changed, Event
from rules_kit.core.input.schema import fold
from rules_kit.core.play import Chance
from rules_kit.core.words import counted

from .players import Card, holding_events
from .state import Choice


class Hand:
    """A player's reinforcement cards, and a count of the others. None stands for one of those others."""

    def __init__(self, player: str, reinforcements: Iterable[Card], other_cards: int) -> None:
        self.player = player
        self.reinforcements = list(reinforcements)
        self.other_cards = other_cards

    @property
    def size(self) -> int:
        return len(self.reinforcements) + self.other_cards

    def as_data(self) -> dict[str, Any]:
        """The hand as a player's keys."""
        return {
            "cards": min(self.other_cards, limits.DICE),
            "reinforcements": [card.as_data() for card in self.reinforcements[: limits.DICE]],
        }

    def find(self, numbers: Sequence[int]) -> list[Card]:
        """Reinforcement cards by their place in the hand, counted from 1."""
        held = len(self.reinforcements)
        if len(set(numbers)) < len(numbers) or any(number > held for number in numbers):
            raise ScenarioError(
                f"cards is {list(numbers)}, but {self.player} holds {held} reinforcement cards. "
                "Name each once, counting from 1."
            )
        return [self.reinforcements[number - 1] for number in numbers]

    def place_of(self, numbers: Sequence[int]) -> int:
        """The place of the one reinforcement card named, or with none named, of another card if it can."""
        if len(numbers) > 1:
            raise ScenarioError(f"cards is {list(numbers)}, but only one card leaves the hand. Name one.")
        if numbers:
            self.find(numbers)
            return numbers[0]
        return self.size if self.other_cards else 1

    def add(self, card: Card | None) -> None:
        if card is None:
            self.other_cards += 1
        else:
            self.reinforcements.append(card)

    def remove(self, place: int) -> Card | None:
        """Take out the card in this place."""
        if place > self.size:
            raise ScenarioError(f"drawn is {place}, but {self.player} holds {counted(self.size, 'card')}.")
        if place <= len(self.reinforcements):
            return self.reinforcements.pop(place - 1)
        self.other_cards -= 1
        return None

    def draw(self, path: str) -> Chance | None:
        """The random draw of one card, whose place goes to `path`. None if any card would do as well."""
        kinds = {str(card) for card in self.reinforcements}
        if self.other_cards:
            kinds.add("another card")
        if len(kinds) < 2:
            return None
        return Chance(
            f"Draw a card from {self.player}.", (plain_die(self.size),), lambda faces: {path: faces[0]}
        )


class Hands:
    """The hands that `[state]` holds, for one deed on the board to change.

    A round is replayed from the hands that it began with. So once it has choices, a card that changes
    hands is written down as one more choice, and those first hands are left alone.
    """

    def __init__(self, hands: Iterable[Hand] = (), choices: Iterable[Choice] = ()) -> None:
        self._hands = {fold(hand.player): hand for hand in hands}
        self._choices = [choice.as_data() for choice in choices]

    def of(self, side: str | None) -> Hand | None:
        """The hand of the player whose pieces have this side."""
        return self._hands.get(fold(side)) if side else None

    def win_card(self, winner: Hand, loser: Hand, place: int) -> list[Event]:
        """The winner of a battle takes the card in this place of the loser's hand."""
        before = {loser: loser.as_data(), winner: winner.as_data()}
        winner.add(loser.remove(place))
        choice = {"player": winner.player, "do": "win-card", "target": loser.player, "drawn": place}
        return self._events(before, choice, "the battle")

    def receive(self, hand: Hand) -> list[Event]:
        """A swapped weapon comes into a hand."""
        before = {hand: hand.as_data()}
        hand.add(None)
        return self._events(before, {"player": hand.player, "do": "receive"}, "the swap")

    def _events(self, before: dict[Hand, dict[str, Any]], choice: dict[str, Any], cause: str) -> list[Event]:
        if self._choices:
            self._choices = [*self._choices, choice]
            return [Changed("", "choices", self._choices, cause, of="game")]
        events = []
        for hand, keys in before.items():
            events += holding_events(hand.player, keys, hand.as_data(), cause)
        return events
