"""The events by which Pods on the board are gained, burned and dropped."""

from itertools import count

from rules_kit.core import limits
from rules_kit.core.events import Changed, Entered, Event, Paid, Removed
from rules_kit.core.input.schema import fold

from .pieces import GammaPiece, GammaPosition, pod_stores


class PodCounts:
    """Keeps count of each piece's Pods through one deed, so that each event follows from the last."""

    def __init__(self, position: GammaPosition) -> None:
        self._position = position
        self._pieces = {piece.name: piece for piece in position.pieces}
        self._names_in_use = set(map(fold, self._pieces))

    def add(self, holder: GammaPiece, amount: int, cause: str) -> list[Event]:
        """A Bioborg, a Fortress or a heap gains or loses Pods. An empty heap leaves the board."""
        piece = self._pieces[holder.name]
        left = min(piece.held + amount, limits.FIGURE)
        self._pieces[piece.name] = piece.model_copy(update={"pods": left, "carrying_pod": False})
        if piece.kind == "pod" and not left:
            return [Removed(piece.name, piece.space, cause)]
        events: list[Event] = []
        if piece.carrying_pod:  # From now on its `pods` count that one too.
            events.append(Changed(piece.name, "carrying_pod", None, cause))
            events.append(Changed(piece.name, "pods", piece.held, cause))
        if left != piece.held:
            events.append(Paid(piece.name, "pods", left - piece.held, left, cause, of="piece"))
        return events

    def sources(self, piece: GammaPiece, number: int) -> list[tuple[GammaPiece, int]]:
        """Where the Pods that a piece burns come from: its own first, and then its player's others."""
        found = []
        for store in pod_stores(self._position, piece):
            if taken := min(number, self._pieces[store.name].held):
                found.append((store, taken))
                number -= taken
        return found

    def burn(self, piece: GammaPiece, number: int, cause: str) -> list[Event]:
        """A piece burns Pods that its player is known to have."""
        events = []
        for store, taken in self.sources(piece, number):
            events += self.add(store, -taken, cause)
        return events

    def drop(self, space: str, number: int, cause: str) -> Event:
        """A new heap of loose Pods lies in a space."""
        names = (f"Pod {serial}" for serial in count(1))
        name = next(name for name in names if fold(name) not in self._names_in_use)
        self._names_in_use.add(fold(name))
        return Entered(name, space, cause, {"kind": "pod", "pods": number})

    def leave_behind(self, unit: GammaPiece) -> list[Event]:
        """A unit that cannot carry the Pod that it was given leaves it in its space."""
        cause = "it cannot carry a Pod"
        return [Changed(unit.name, "carrying_pod", None, cause), self.drop(unit.space, 1, cause)]
