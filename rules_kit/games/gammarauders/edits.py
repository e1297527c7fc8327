"""Carries out a ruling on the board, so that play can go on."""

from typing import Any

from rules_kit.core import limits
from rules_kit.core.input.validate import paint
from rules_kit.core.scenario import Changes

from .pieces import GammaPiece, GammaPosition, pod_stores
from .units import TRASHED_CITY


class Edit:
    """The changes that one move or battle makes to the pieces and the map."""

    def __init__(self, position: GammaPosition) -> None:
        self._position = position
        self._pieces = {piece.name: piece.as_data() for piece in position.pieces}
        self._held = {piece.name: int(piece.held) for piece in position.pieces}
        self._board: Changes = {}

    def set(self, piece: GammaPiece, **keys: Any) -> None:
        """Change a piece's keys. A false or empty value takes the key away."""
        table = self._pieces.get(piece.name, {})
        for key, value in keys.items():
            table.pop(key, None)
            if value:
                table[key] = value

    def remove(self, piece: GammaPiece) -> None:
        del self._pieces[piece.name]

    def add_pods(self, piece: GammaPiece, number: int) -> None:
        held = self._held[piece.name] = min(self._held[piece.name] + number, limits.FIGURE)
        self.set(piece, pods=held, carrying_pod=False)
        if piece.kind == "pod" and not held:
            self.remove(piece)

    def burn(self, piece: GammaPiece, number: int) -> None:
        """Burn Pods for a piece: its own first, then its player's others."""
        for store in pod_stores(self._position, piece):
            if burned := min(number, self._held[store.name]):
                self.add_pods(store, -burned)
                number -= burned

    def drop_pods(self, space: str, number: int) -> None:
        """Leave a heap of loose Pods."""
        name = next(name for n in range(1, limits.PIECES + 2) if (name := f"Pod {n}") not in self._pieces)
        self._pieces[name] = {"name": name, "at": space, "kind": "pod", "pods": number}

    def trash_city(self, space: str) -> None:
        self._board = paint(self._position, [space], TRASHED_CITY)

    def then_move(self, piece: GammaPiece) -> Changes:
        """All the changes, ending on the question of where a piece can go next."""
        ask = {"piece": piece.name} if piece.name in self._pieces else {}
        return {**self._board, "piece": list(self._pieces.values()), "question": "move", "ask": ask}
