"""The events by which one deed changes the pieces on the board."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from rules_kit.core import limits
from rules_kit.core.events import Changed, Entered, Event, Moved, Paid, Removed
from rules_kit.core.input.schema import fold

from .pieces import GammaPiece, GammaPosition
from .units import POPCORN, Weapon
from .weapons import weapon_keys


class PieceChanges:
    """Keeps track of each piece through one deed, so that each event follows from the last."""

    def __init__(self, position: GammaPosition) -> None:
        self.pieces = {piece.name: piece for piece in position.pieces}
        """Each piece that is still there, as it is now."""
        self._names_in_use = set(map(fold, self.pieces))

    def _update(self, piece: GammaPiece, **keys: Any) -> None:
        self.pieces[piece.name] = self.pieces[piece.name].model_copy(update=keys)

    def _enter(self, label: str, space: str, keys: dict[str, Any], cause: str) -> Entered:
        names = (f"{label} {serial}" for serial in count(1))
        name = next(name for name in names if fold(name) not in self._names_in_use)
        self._names_in_use.add(fold(name))
        self.pieces[name] = GammaPiece.model_validate({"name": name, "at": space, **keys})
        return Entered(name, space, cause, keys)

    def set(self, piece: GammaPiece, key: str, value: Any, cause: str) -> list[Event]:
        """A key of a piece takes a value, unless it has that already. None clears it."""
        kept = GammaPiece.model_fields[key].default if value is None else value
        if isinstance(kept, list):
            kept = tuple(kept)
        if getattr(self.pieces[piece.name], key) == kept:
            return []
        self._update(piece, **{key: kept})
        return [Changed(piece.name, key, value, cause)]

    def move(self, piece: GammaPiece, space: str, cause: str) -> Event:
        """A piece goes to a neighbouring space."""
        start = self.pieces[piece.name].space
        self._update(piece, at=space)
        return Moved(piece.name, (start, space), cause)

    def remove(self, piece: GammaPiece, cause: str) -> Event:
        return Removed(piece.name, self.pieces.pop(piece.name).space, cause)

    def discard_weapon(self, piece: GammaPiece, cause: str, number: int = 1) -> list[Event]:
        """A piece loses a weapon, if it has one: by default, that which it fights with."""
        weapons = self.pieces[piece.name].weapons
        events = self.mount(piece, weapons[: number - 1] + weapons[number:], cause)
        if piece.kind == "bioborg" and len(weapons) == 1:
            events += self.set(piece, "disarmed", True, cause)
        return events

    def mount(self, piece: GammaPiece, weapons: list[Weapon], cause: str) -> list[Event]:
        """A piece now has these weapons, and fights with the first."""
        events: list[Event] = []
        for key, value in weapon_keys(weapons).items():
            if value == getattr(self.pieces[piece.name], key):
                continue
            self._update(piece, **{key: value})
            as_data = self.pieces[piece.name].model_dump(mode="json", exclude_defaults=True)
            events.append(Changed(piece.name, key, as_data.get(key), cause))
        if weapons:
            events += self.set(piece, "disarmed", None, cause)
        return events

    def leave_escort(self, bioborg: GammaPiece, kind: str, cause: str) -> list[Event]:
        """One unit of this kind is no longer in a Bioborg's escort."""
        events = []
        for key in ("escort", "escort_attacked"):
            kinds = list(getattr(self.pieces[bioborg.name], key))
            if kind in kinds:
                kinds.remove(kind)
                events += self.set(bioborg, key, kinds, cause)
        return events

    def detach(self, bioborg: GammaPiece, kind: str, cause: str) -> tuple[GammaPiece, list[Event]]:
        """One unit of an escort becomes a piece of its own, in the same space."""
        bioborg = self.pieces[bioborg.name]
        keys: dict[str, Any] = {"kind": kind}
        if bioborg.side:
            keys["side"] = bioborg.side
        if kind in bioborg.escort_attacked:
            keys["attacked"] = True
        if bioborg.move_over:
            keys["move_over"] = True
        entered = self._enter(POPCORN[kind].label, bioborg.space, keys, cause)
        return self.pieces[entered.piece], [*self.leave_escort(bioborg, kind, cause), entered]

    def add_pods(self, holder: GammaPiece, amount: int, cause: str) -> list[Event]:
        """A piece gains or loses Pods. An empty heap leaves the board."""
        piece = self.pieces[holder.name]
        left = min(piece.held + amount, limits.FIGURE)
        if piece.kind in POPCORN:
            return self.set(piece, "carrying_pod", bool(left) or None, cause)
        if piece.kind == "pod" and not left:
            return [self.remove(piece, cause)]
        self._update(piece, pods=left, carrying_pod=False)
        events: list[Event] = []
        if piece.carrying_pod:  # From now on its `pods` count that one too.
            events.append(Changed(piece.name, "carrying_pod", None, cause))
            events.append(Changed(piece.name, "pods", piece.held, cause))
        if left != piece.held:
            events.append(Paid(piece.name, "pods", left - piece.held, left, cause, of="piece"))
        return events

    def spend(
        self, stores: Iterable[GammaPiece], number: int, cause: str
    ) -> tuple[dict[str, int], list[Event]]:
        """Take Pods off these pieces, in order. It gives how many came from each."""
        spent: dict[str, int] = {}
        events = []
        for store in stores:
            if taken := min(number - sum(spent.values()), self.pieces[store.name].held):
                spent[store.name] = taken
                events += self.add_pods(store, -taken, cause)
        return spent, events

    def load(
        self, units: Iterable[GammaPiece], number: int, cause: str
    ) -> tuple[dict[str, int], list[Event]]:
        """Give Pods to these units in order, while they have room. It gives how many each took.

        A Soldier or Veteran of an escort comes last, and becomes a piece of its own to carry its Pod.
        """
        loaded: dict[str, int] = {}
        events: list[Event] = []
        carriers = [self.pieces[unit.name] for unit in units]

        def fill(carrier: GammaPiece) -> None:
            if taken := min(number - sum(loaded.values()), carrier.room):
                loaded[carrier.name] = taken
                events.extend(self.add_pods(carrier, taken, cause))

        for carrier in carriers:
            fill(carrier)
        for bioborg in carriers:
            for kind in bioborg.escort:
                if POPCORN[kind].carries_pod and sum(loaded.values()) < number:
                    trooper, stepping_out = self.detach(bioborg, kind, cause)
                    events.extend(stepping_out)
                    fill(trooper)
        return loaded, events

    def recruit(self, kind: str, fortress: GammaPiece, cause: str) -> Event:
        """A new unit arrives in its player's Fortress."""
        return self._enter(POPCORN[kind].label, fortress.space, {"kind": kind, "side": fortress.side}, cause)

    def drop(self, space: str, number: int, cause: str) -> Event:
        """A new heap of loose Pods lies in a space."""
        return self._enter("Pod", space, {"kind": "pod", "pods": number}, cause)

    def leave_behind(self, unit: GammaPiece) -> list[Event]:
        """A unit that cannot carry the Pod that it was given leaves it in its space."""
        cause = "it cannot carry a Pod"
        return [*self.add_pods(unit, -1, cause), self.drop(unit.space, 1, cause)]
