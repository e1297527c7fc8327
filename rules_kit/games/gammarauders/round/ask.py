"""What a reader says about a round, and where `[state]` keeps it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import StateKey
from rules_kit.core.input.schema import Count, Schema, checked

from ..players import ORDER_CARDS, Player, check_seats
from ..state import Choice, Choices

_NEEDED: Mapping[str, tuple[str, ...]] = {
    "play": ("cards",),
    "take": ("kind",),
    "trade": ("give", "kind"),
    "harvest": ("roll",),
    "hand-over": ("target",),
    "attack": ("target", "margin"),
    "battle": ("target",),
    "win-card": ("target", "drawn"),
}
_OPTIONAL: Mapping[str, tuple[str, ...]] = {
    "play": ("kind", "split"),
    "discard": ("cards",),
    "hand-over": ("pods",),
    "attack": (
        "pods", "target_pods", "committed", "cards", "fortress", "at_home", "allies", "target_allies",
        "allies_drawn", "losses", "allied_losses", "ally_pods", "dropped",
    ),
    "battle": ("rolled", "target_rolled", "drawn", "losses"),
    "fallen": ("winners",),
}  # fmt: skip


class RoundAsk(Schema):
    """One round, as far as it has been played."""

    players: Annotated[tuple[Player, ...], Field(min_length=1, max_length=ORDER_CARDS)]
    loose_pods: Count = Field(0, title="Pods lying on the map")
    choices: Choices = ()


def check_keys(choice: Choice) -> None:
    """Refuse a choice that lacks a key that its kind needs, or has one that its kind does not take."""
    needed = _NEEDED.get(choice.do, ())
    allowed = ("player", "do", *needed, *_OPTIONAL.get(choice.do, ()))
    for key, value in choice:
        if key in choice.model_fields_set and key not in allowed:
            raise ScenarioError(f"{choice.do} takes no {key}. Allowed: {', '.join(allowed)}.")
        if key in needed and value in (None, ()):
            raise MissingInputError(f"{choice.do} needs its {key}.")


def _as_list(players: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **holdings} for name, holdings in players.items()]


def _by_name(typed: Any, _: object) -> Any:
    """An ask's players as a table by name. If they make no sense they stay as typed, and are refused."""
    try:
        players = checked(RoundAsk, {"players": typed}, "ask").players
        check_seats(players, "ask")
    except ScenarioError:
        return typed
    table = {}
    for player in players:
        holdings = player.as_data()
        del holdings["name"]
        table[player.name] = holdings
    return table


STATE_KEYS = {
    "players": StateKey(("players",), read=_as_list, write=_by_name),
    "loose_pods": StateKey(("loose_pods",)),
    "choices": StateKey(("choices",)),
}
