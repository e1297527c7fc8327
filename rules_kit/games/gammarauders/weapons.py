"""A Bioborg's mounted weapons, of which it shows one in a battle."""

from collections.abc import Iterable
from typing import Any

from rules_kit.core.events import Changed, Event
from rules_kit.core.ruling import Step

from .pieces import GammaPiece
from .units import Weapon


def weapon_keys(weapons: list[Weapon]) -> dict[str, Any]:
    """The keys of a Bioborg that has these weapons, and fights with the first."""
    first, *others = weapons or [Weapon.model_validate({})]
    return {**dict(first), "other_weapons": tuple(others)}


def showing(piece: GammaPiece, number: int) -> GammaPiece:
    """The same piece, about to fight with the weapon of this number, counted from 1."""
    weapons = piece.weapons
    return piece.model_copy(update=weapon_keys([weapons.pop(number - 1), *weapons]))


def best_weapon(piece: GammaPiece, distance: int) -> int:
    """The number of its strongest weapon that reaches so far, or else of the one that reaches farthest."""
    ranks = [(min(weapon.weapon_range, distance), weapon.weapon or 0) for weapon in piece.weapons]
    return ranks.index(max(ranks)) + 1


def disarmed_steps(events: Iterable[Event]) -> list[Step]:
    """What follows for each Bioborg that loses its last weapon in these events."""
    changes = [event for event in events if isinstance(event, Changed) and event.key == "disarmed"]
    return [
        Step("gamma.base.disarmed", f"{change.holder} has no weapons left, and must head for its Fortress.")
        for change in changes
        if change.value
    ]
