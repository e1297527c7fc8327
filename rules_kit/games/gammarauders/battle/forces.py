"""One side of a battle on the board, player by player and unit by unit."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from rules_kit.core import limits

from ..pieces import GammaPiece, GammaPosition, has_passed
from ..standings import Standings
from ..units import MONSTERS, POPCORN, WEAPON_KEYS, is_strong


@dataclass(frozen=True)
class Member:
    """One committed unit of Popcorn."""

    kind: str
    piece: GammaPiece
    """Its own piece, or the Bioborg in whose escort it is."""
    label: str
    """What a reader calls it when choosing losses."""

    @property
    def in_escort(self) -> bool:
        return self.piece.kind in MONSTERS

    @property
    def is_carrier(self) -> bool:
        return self.piece.is_carrier


def members_of(piece: GammaPiece, escort: Counter[str]) -> list[Member]:
    """A piece of Popcorn as one member, or for a Bioborg these units of its escort."""
    if piece.kind in POPCORN:
        return [Member(piece.kind, piece, piece.name)]
    members = []
    for kind, number in escort.items():
        for serial in range(1, number + 1):
            unit = f"{POPCORN[kind].label} {serial}"
            label = f"{unit} with {piece.name}"[: limits.NAME_LETTERS].strip()
            members.append(Member(kind, piece, label))
    return members


@dataclass(frozen=True)
class Contingent:
    """What one player has in the battle."""

    head: GammaPiece
    """The piece that the ask names, which stands for its player."""
    members: tuple[Member, ...]
    bioborgs: tuple[GammaPiece, ...] = ()
    armed: GammaPiece | None = None
    """The Bioborg or Fortress whose weapon and Pods the player uses."""
    pods: int = 0
    """All the Pods that the player burns."""

    @property
    def units(self) -> Counter[str]:
        return Counter(member.kind for member in self.members)

    def weapon(self) -> dict[str, Any]:
        return {key: getattr(self.armed, key) for key in WEAPON_KEYS} if self.armed else {}


@dataclass(frozen=True)
class Force:
    """The attacker or the defender, with their allies in turn order."""

    own: Contingent
    allies: tuple[Contingent, ...]
    fortress: GammaPiece | None = None
    """Its own standing Fortress, if it fights in that space. Only a defender gains anything by it."""

    @property
    def contingents(self) -> tuple[Contingent, ...]:
        return (self.own, *self.allies)

    @property
    def members(self) -> list[Member]:
        return [member for contingent in self.contingents for member in contingent.members]

    @property
    def armed_allies(self) -> list[GammaPiece]:
        """The allies' Bioborgs, in the order of the side's `allied_bioborgs`."""
        return [ally.armed for ally in self.allies if ally.armed]

    def _identity(self) -> dict[str, Any]:
        own = self.own
        if own.bioborgs:
            bioborg = own.armed if own.armed in own.bioborgs else own.bioborgs[0]
            keys = ("kind", "name", "mounts", "prone", "stunned", "ram_stunned")
            return {key: getattr(bioborg, key) for key in keys}
        if own.armed:
            return {"kind": "fortress", "name": own.armed.name}
        name = own.head.name
        if own.head.kind in MONSTERS:
            name = f"the escort of {name}"[: limits.NAME_LETTERS]
        return {"kind": "popcorn", "name": name, "prone": own.head.kind in POPCORN and own.head.prone}

    def as_side(self, position: GammaPosition, standings: Standings) -> dict[str, Any]:
        """The keys of the same side in a battle with no board, but for what only the ask can say."""
        own, account = self.own, standings.of(self.own.head)
        allied: Counter[str] = Counter()
        strong: Counter[str] = Counter()
        bioborgs = []
        for ally in self.allies:
            cards = standings.army_cards(ally.head)
            allied += ally.units
            strong.update({kind: number for kind, number in ally.units.items() if is_strong(kind, cards)})
            if ally.armed:
                bioborgs.append(
                    {"name": ally.armed.name, "pods": ally.pods, "prone": ally.armed.prone, **ally.weapon()}
                )
        return {
            **self._identity(),
            **own.weapon(),
            "popcorn": own.units,
            "army_cards": standings.army_cards(own.head),
            "in_fortress": self.fortress is not None,
            "allies": len(self.allies),
            "allied_popcorn": allied,
            "allied_strong": strong,
            "allied_bioborgs": bioborgs,
            "cards": account.hand.size if account else None,
            "passed": has_passed(position, own.head),
        }
