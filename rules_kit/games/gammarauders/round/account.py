"""One player's running account of cards, Pods and Popcorn."""

from collections import Counter
from copy import copy
from typing import Any

from rules_kit.core import limits

from ..hands import Hand
from ..players import Player


class Account:
    """What a player has now, and what they have already done this round."""

    def __init__(self, player: Player) -> None:
        self.name = player.name
        self.order = player.order or 0
        self.hand = Hand(player.name, player.reinforcements, player.cards)
        self.pods = player.pods
        self.popcorn: Counter[str] = player.popcorn.units
        self.mines = player.mines
        self.trashed = player.trashed
        self.picks = 0
        """What is left to spend from a burned Pod or a cashed turn order card."""
        self.did: set[str] = set()

    @property
    def passed(self) -> bool:
        return "pass" in self.did

    def copy(self) -> "Account":
        """An account that can be changed without changing this one."""
        other = copy(self)
        other.hand = Hand(self.name, self.hand.reinforcements, self.hand.other_cards)
        other.popcorn = self.popcorn.copy()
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
        }
