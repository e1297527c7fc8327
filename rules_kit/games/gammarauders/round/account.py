"""One player's running account of cards, Pods and Popcorn."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError

from .ask import Card, Player


class Account:
    """What a player has now, and what they have already done this round."""

    def __init__(self, player: Player) -> None:
        self.name = player.name
        self.order = player.order or 0
        self.other_cards = player.cards
        self.reinforcements = list(player.reinforcements)
        self.pods = player.pods
        self.popcorn: Counter[str] = player.popcorn.units
        self.mines = player.mines
        self.trashed = player.trashed
        self.picks = 0
        """What is left to spend from a burned Pod or a cashed turn order card."""
        self.did: set[str] = set()

    @property
    def hand(self) -> int:
        return self.other_cards + len(self.reinforcements)

    @property
    def passed(self) -> bool:
        return "pass" in self.did

    def find(self, numbers: Sequence[int]) -> list[Card]:
        """Reinforcement cards by their place in the hand, counted from 1."""
        held = len(self.reinforcements)
        if len(set(numbers)) < len(numbers) or any(number > held for number in numbers):
            raise ScenarioError(
                f"cards is {list(numbers)}, but {self.name} holds {held} reinforcement cards. "
                "Name each once, counting from 1."
            )
        return [self.reinforcements[number - 1] for number in numbers]

    def give_up(self, numbers: Sequence[int]) -> Card | None:
        """Lose one card: the reinforcement card named, or else another card. None is another card."""
        if len(numbers) > 1:
            raise ScenarioError(f"cards is {list(numbers)}, but only one card leaves the hand. Name one.")
        if not numbers and self.other_cards:
            self.other_cards -= 1
            return None
        card = self.find(numbers or [1])[0]
        self.reinforcements.remove(card)
        return card

    def as_player(self) -> dict[str, Any]:
        """The player as the next round finds them, before the deal."""
        return {
            "name": self.name,
            "cards": self.other_cards,
            "reinforcements": [card.as_data() for card in self.reinforcements],
            "pods": min(self.pods, limits.FIGURE),
            "popcorn": {kind: min(number, limits.FIGURE) for kind, number in (+self.popcorn).items()},
            "mines": min(self.mines, limits.FIGURE),
            "trashed": self.trashed,
        }
