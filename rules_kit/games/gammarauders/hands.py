"""A hand of cards, and how a card leaves it."""

from collections.abc import Sequence
from typing import Any

from rules_kit.core import limits
from rules_kit.core.dice import plain_die
from rules_kit.core.errors import ScenarioError
from rules_kit.core.play import Chance
from rules_kit.core.words import counted

from .players import Card, Player
from .units import ARMY_CARDS, Weapon

KnownCard = Card | str | Weapon
"""A reinforcement card, an Army card by its name, or a weapon."""
AnyCard = KnownCard | None
"""None is one of the cards that are only counted."""


def card_name(card: KnownCard) -> str:
    """What players call a card. Two cards of one name are alike."""
    if isinstance(card, Weapon):
        return card.described
    return ARMY_CARDS[card] if isinstance(card, str) else str(card)


class Hand:
    """A player's reinforcement cards, their face-up Army cards, their weapons, and a count of the others."""

    def __init__(self, player: Player) -> None:
        self.player = player.name
        self.reinforcements = list(player.reinforcements)
        self.army_cards: list[str] = list(player.army_cards)
        self.weapons = list(player.weapons)
        self.other_cards = player.cards

    @property
    def known(self) -> list[KnownCard]:
        """The cards that are more than a count, in the order of their places."""
        return [*self.reinforcements, *self.army_cards, *self.weapons]

    @property
    def size(self) -> int:
        return len(self.known) + self.other_cards

    def as_data(self) -> dict[str, Any]:
        """The hand as a player's keys."""
        return {
            "cards": min(self.other_cards, limits.DICE),
            "reinforcements": [card.as_data() for card in self.reinforcements[: limits.DICE]],
            "army_cards": self.army_cards[: len(ARMY_CARDS)],
            "weapons": [card.model_dump(exclude_defaults=True) for card in self.weapons[: limits.DICE]],
        }

    def _check(self, numbers: Sequence[int], held: int, what: str) -> None:
        if len(set(numbers)) < len(numbers) or any(number > held for number in numbers):
            raise ScenarioError(
                f"cards is {list(numbers)}, but {self.player} holds {held} {what}. "
                "Name each once, counting from 1."
            )

    def find(self, numbers: Sequence[int]) -> list[Card]:
        """Reinforcement cards by their place in the hand, counted from 1."""
        self._check(numbers, len(self.reinforcements), "reinforcement cards")
        return [self.reinforcements[number - 1] for number in numbers]

    def place_of(self, numbers: Sequence[int]) -> int:
        """The place of the one known card that is named, or with none named, of another card if it can."""
        if len(numbers) > 1:
            raise ScenarioError(f"cards is {list(numbers)}, but only one card leaves the hand. Name one.")
        if numbers:
            what = "reinforcement and Army cards" if self.army_cards else "reinforcement cards"
            self._check(numbers, len(self.known), what)
            return numbers[0]
        return self.size if self.other_cards else 1

    def add(self, card: AnyCard) -> None:
        if card is None:
            self.other_cards += 1
        elif isinstance(card, Card):
            self.reinforcements.append(card)
        elif isinstance(card, Weapon):
            self.weapons.append(card)
        else:
            self.army_cards.append(card)

    def places(self) -> dict[int, AnyCard]:
        """The first place of each different card."""
        found: dict[str, tuple[int, AnyCard]] = {}
        for place, card in enumerate(self.known, 1):
            found.setdefault(card_name(card), (place, card))
        counted_card: dict[int, AnyCard] = {self.size: None} if self.other_cards else {}
        return dict(found.values()) | counted_card

    def remove(self, place: int) -> AnyCard:
        """Take out the card in this place."""
        if place > self.size:
            raise ScenarioError(f"drawn is {place}, but {self.player} holds {counted(self.size, 'card')}.")
        if place <= len(self.reinforcements):
            return self.reinforcements.pop(place - 1)
        if place <= len(self.reinforcements) + len(self.army_cards):
            return self.army_cards.pop(place - len(self.reinforcements) - 1)
        if place <= len(self.known):
            return self.weapons.pop(place - len(self.reinforcements) - len(self.army_cards) - 1)
        self.other_cards -= 1
        return None

    def draw(self, path: str) -> Chance | None:
        """The random draw of one card, whose place goes to `path`. None if any card would do as well."""
        kinds = set(map(card_name, self.known))
        if self.other_cards:
            kinds.add("another card")
        if len(kinds) < 2:
            return None
        return Chance(
            f"Draw a card from {self.player}.", (plain_die(self.size),), lambda faces: {path: faces[0]}
        )
