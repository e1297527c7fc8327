"""One player's running account of cards, Pods, Popcorn and coups."""

from collections import Counter
from copy import copy
from typing import Any

from rules_kit.core import limits

from .hands import Hand
from .players import ORDER_CARDS, Player
from .units import MOST_PODS


class Account:
    """What a player has now, and what they have already done this round."""

    def __init__(self, player: Player) -> None:
        self.name = player.name
        self.order = player.order or 0
        self.hand = Hand(player)
        self.pods = player.pods
        self.popcorn: Counter[str] = player.popcorn.units
        self.mines = player.mines
        self.trashed = player.trashed
        self.coups = list(player.coups)
        """The rivals whose Fortresses this player has trashed."""
        self.picks = 0
        """What is left to spend from a burned Pod or a cashed turn order card."""
        self.did: set[str] = set()

    @property
    def passed(self) -> bool:
        return "pass" in self.did

    @property
    def pod_capacity(self) -> int:
        """The Pods that its Bioborg can hold, and its Fortress while that stands."""
        return MOST_PODS if self.trashed else 2 * MOST_PODS

    @property
    def pod_room(self) -> int:
        return max(0, self.pod_capacity - self.pods)

    def copy(self) -> "Account":
        """An account that can be changed without changing this one."""
        other = copy(self)
        other.hand = copy(self.hand)
        other.hand.reinforcements = self.hand.reinforcements.copy()
        other.hand.army_cards = self.hand.army_cards.copy()
        other.hand.weapons = self.hand.weapons.copy()
        other.popcorn = self.popcorn.copy()
        other.coups = self.coups.copy()
        other.did = self.did.copy()
        return other

    def holdings(self) -> dict[str, Any]:
        """What the player would begin the next round with."""
        return {
            **self.hand.as_data(),
            "pods": min(self.pods, limits.FIGURE),
            "popcorn": {kind: min(number, limits.FIGURE) for kind, number in (+self.popcorn).items()},
            "mines": min(self.mines, limits.FIGURE),
            "trashed": self.trashed,
            "coups": self.coups[:ORDER_CARDS],
        }
