"""The `gammasaurus` question: who runs it after a turn, and what they may do with it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.input.schema import Count, Name, Schema, match
from rules_kit.core.ruling import Ruling, Step

from .pieces import GammaPosition
from .players import ORDER_CARDS, Seat, check_seats


class GammasaurusAsk(Schema):
    """May this player do this with the Gammasaurus?"""

    players: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=ORDER_CARDS)]
    player: Name = Field(title="Who wants to run it")
    actions: tuple[Literal["move", "battle", "mount", "card"], ...] = Field((), title="It will")
    target: Name | None = Field(None, title="Battle against")
    open_mounts: Count | None = Field(None, title="Its open mounts")
    weapon_in_hand: bool | None = Field(None, title="The player holds a weapon card")


def _seat(ask: GammasaurusAsk, key: str, name: str) -> str:
    try:
        return match("player", name, [seat.name for seat in ask.players])
    except ScenarioError as error:
        raise ScenarioError(f"ask, {key}: {error}") from None


def _controllers(position: GammaPosition, ask: GammasaurusAsk) -> list[str]:
    check_seats(ask.players, "ask")
    if not all(seat.order for seat in ask.players):
        raise MissingInputError("ask, players: each needs an order, the number on their turn order card.")
    order = [seat.name for seat in sorted(ask.players, key=lambda seat: seat.order or 0)]
    return controllers_among(position, order)


def controllers_among(position: GammaPosition, order: list[str]) -> list[str]:
    """Who runs it after a round, given the players in turn order."""
    return order[:1] if position.readings["gamma-npc-control"] == "lowest" else order


def _action(ask: GammasaurusAsk, action: str, player: str) -> Iterator[tuple[bool, Step]]:
    """Each step about one action, with whether it is allowed."""
    rule = f"gamma.option.npc-{action}"
    if action == "move":
        yield True, Step(rule, "It may move up to 8 spaces.")
    elif action == "card":
        yield True, Step(rule, f"{player} may play 1 card from hand on its behalf.")
    elif action == "battle":
        if ask.target is None:
            raise MissingInputError("ask, target: a battle needs the player that it attacks.")
        target = _seat(ask, "target", ask.target)
        if target == player:
            yield False, Step(rule, "It cannot attack the player who is running it.")
        else:
            yield True, Step(rule, f"It may attack {target}.")
    elif ask.open_mounts is None or ask.weapon_in_hand is None:
        raise MissingInputError("ask: mounting a weapon needs open_mounts and weapon_in_hand.")
    elif ask.open_mounts and ask.weapon_in_hand:
        yield True, Step(rule, f"{player} may mount 1 weapon from hand on it, with no Fortress needed.")
    else:
        if not ask.open_mounts:
            yield False, Step(rule, "It has no open mount for a weapon.")
        if not ask.weapon_in_hand:
            yield False, Step(rule, f"The weapon must come from the hand of {player}, who holds none.")


def solve(position: GammaPosition, ask: GammasaurusAsk) -> Ruling:
    """The lowest turn order card earns one action with the Gammasaurus."""
    controllers, player = _controllers(position, ask), _seat(ask, "player", ask.player)
    if ask.target:
        _seat(ask, "target", ask.target)
    text = f"{controllers[0]} holds the lowest turn order card, and so runs the Gammasaurus."
    if len(controllers) > 1:
        text = "Every player gets a go with the Gammasaurus, in turn order."
    checks = [(player in controllers, Step("gamma.option.npc-control", text))]
    several = len(ask.actions) > 1
    text = f"It gets just 1 action, not {len(ask.actions)}." if several else "It gets 1 action."
    checks.append((not several, Step("gamma.option.npc-one-action", text)))
    for action in dict.fromkeys(ask.actions):
        checks += _action(ask, action, player)
    faults = [step for allowed, step in checks if not allowed]
    answer = {"legal": not faults, "controllers": controllers}
    if faults:
        return Ruling(f"{player} may not do that.", answer, tuple(faults))
    verdict = f"{player} may do that." if ask.actions else f"{player} may choose 1 action."
    return Ruling(verdict, answer, tuple(step for _, step in checks))
