"""What one player can see of a game: no other hand, and no other player's weapons."""

from typing import Any

from rules_kit.core.input.schema import fold
from rules_kit.core.scenario import Scenario

from ..battle.declaring import chooser_for
from ..pieces import GammaPiece, GammaPosition
from ..players import Holdings
from ..sequence import belongs_to, to_play
from ..units import FACE_DOWN
from ..weapons import weapon_keys


def whose_go(position: GammaPosition) -> str:
    """Who is to play. Before the deal it is whoever waits for a hand, or else the first player."""
    state = position.state
    name = to_play(state) or next(iter(state.undealt or state.players))
    return next(str(player) for player in state.players if fold(player) == fold(name))


def _piece(piece: GammaPiece, side: str) -> dict[str, Any]:
    """Everyone can count a rival's weapons. The Gammasaurus's lie face up."""
    if piece.weapons and piece.kind != "gammasaurus" and not belongs_to(piece, side):
        piece = piece.model_copy(update=weapon_keys([FACE_DOWN] * len(piece.weapons)))
    return piece.model_dump(mode="json", exclude_defaults=True)


def _hand(player: Holdings) -> dict[str, Any]:
    hidden = player.cards + len(player.reinforcements) + len(player.weapons)
    return player.as_data() | {"cards": hidden, "reinforcements": None, "weapons": None}


def _ask(position: GammaPosition, side: str) -> dict[str, Any]:
    """Pods are secret until both sides have declared them, and weapons until the dice are rolled."""
    ask: dict[str, Any] = position.scenario.get("ask", {})
    hidden = [] if side == whose_go(position) else ["drawn", "card", "instead_of"]
    if "attacker" in ask and "attacker_rolled" not in ask:
        picks = ask.get("weapons", {}).items()
        ask["weapons"] = {name: n for name, n in picks if chooser_for(position, position.piece(name)) == side}
        if side != whose_go(position) and "defender_pods" not in ask:
            hidden.append("attacker_pods")
    return {key: value for key, value in ask.items() if key not in hidden}


def seen_by(position: GammaPosition, side: str) -> Scenario:
    """The deck keeps no order, and is whatever nobody holds. So this hides it too."""
    players = position.state.players
    return position.scenario.change(
        {
            "piece": [_piece(piece, side) for piece in position.pieces],
            "state.players": {
                name: player.as_data() if name == side else _hand(player) for name, player in players.items()
            },
            "ask": _ask(position, side),
        }
    )
