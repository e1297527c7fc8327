"""The players whom `[state]` holds, as a deed on the board finds them and changes them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.events import Changed, Event
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Step

from .accounts import Account
from .coups import award_coups, find_winner
from .pieces import GammaPiece, GammaPosition, friends, of_kind
from .players import HAND_LIMIT, ORDER_CARDS, holding_events
from .units import Weapon


class Standings:
    """Each player's hand, turn order card and coups, for one deed on the board.

    A round is replayed from what the players began it with. So once it is `under_way`, whatever the board
    does to a player is written down as one more choice, and those first holdings are left alone.
    """

    def __init__(
        self,
        position: GammaPosition,
        accounts: Iterable[Account] = (),
        *,
        under_way: bool = False,
        winner: str | None = None,
    ) -> None:
        self._position = position
        self._accounts = {fold(account.name): account for account in accounts}
        self._under_way = under_way
        self._choices = [choice.as_data() for choice in position.state.choices]
        self._written = {key: account.holdings() for key, account in self._accounts.items()}
        self.winner: str | None = position.state.winner or winner

    def of(self, piece: GammaPiece) -> Account | None:
        """The account of a piece's player."""
        return self._accounts.get(fold(piece.side)) if piece.side else None

    def named(self, name: str) -> Account:
        """The account of the player of this name."""
        return self._accounts[fold(match("player", name, self._position.state.players))]

    @property
    def keeps_turns(self) -> bool:
        return self._position.state.step is not None

    @property
    def over_limit(self) -> list[Account]:
        """The players who hold too many cards."""
        return [account for account in self._accounts.values() if account.hand.size > HAND_LIMIT]

    def order(self, piece: GammaPiece) -> int:
        """The turn order card of a piece's player. One that is not known comes after all the others."""
        account = self.of(piece)
        return account.order if account and account.order else ORDER_CARDS + 1

    def army_cards(self, piece: GammaPiece) -> list[str]:
        """The Army cards of a piece's player, whether the state or a Bioborg or Fortress lists them."""
        cards: list[str] = [card for friend in friends(self._position, piece) for card in friend.army_cards]
        if account := self.of(piece):
            cards += account.hand.army_cards
        return list(dict.fromkeys(cards))

    def with_passes(self) -> GammaPosition:
        """The position, with the pieces of each player who has passed in this round marked as passed."""
        pieces = []
        for piece in self._position.pieces:
            account = self.of(piece)
            pieces.append(piece.model_copy(update={"passed": True}) if account and account.passed else piece)
        return replace(self._position, pieces=tuple(pieces))

    def win_card(self, winner: Account, loser: Account, place: int) -> list[Event]:
        """A winner of a battle takes the card in this place of the loser's hand."""
        winner.hand.add(loser.hand.remove(place))
        choice = {"player": winner.name, "do": "win-card", "target": loser.name, "drawn": place}
        return self._events(choice, "the battle")

    def discard(self, account: Account, place: int, cause: str = "the hand limit") -> list[Event]:
        """The card in this place leaves a hand, on a board that keeps turns and so has no choices."""
        account.hand.remove(place)
        return self.written(cause)

    def receive(self, account: Account, weapon: Weapon | None) -> list[Event]:
        """A swapped weapon comes into a hand. Only a game with a deck keeps track of which it is."""
        account.hand.add(weapon if self._position.state.deck else None)
        return self._events({"player": account.name, "do": "receive"}, "the swap")

    def trash_fortress(self, winners: Sequence[Account], loser: Account) -> Step:
        """The winners of a battle take their coups. There are none if the Gammasaurus won alone."""
        step = award_coups(winners, loser)
        choice = {"player": loser.name, "do": "fallen", "winners": [winner.name for winner in winners]}
        return step.causing(*self._events(choice, "the battle"))

    def rebuild(self, account: Account) -> list[Event]:
        """A player's Fortress stands again."""
        account.trashed = False
        return self._events({"player": account.name, "do": "rebuilt"}, "rebuilding")

    def victory(self, fortress: GammaPiece) -> list[Step]:
        """Whether the game is won, now that this Fortress has fallen or been rebuilt."""
        accounts = {key: account.copy() for key, account in self._accounts.items()}
        for other in of_kind(self._position, "fortress"):
            if other.name != fortress.name and fold(other.side or "") in accounts:
                accounts[fold(other.side or "")].trashed = other.trashed  # The board knows best.
        sides = [piece.side for piece in self._position.pieces if piece.side]
        winner, steps = find_winner(list(accounts.values()), sides)
        if winner:
            self.winner = winner.name
            steps[-1] = steps[-1].causing(Changed("", "winner", winner.name, "its coups", of="game"))
        return steps

    def _events(self, choice: dict[str, Any], cause: str) -> list[Event]:
        if self._under_way:
            self._choices = [*self._choices, choice]
            return [Changed("", "choices", self._choices, cause, of="game")]
        return self.written(cause)

    def written(self, cause: str) -> list[Event]:
        """The events that write each account into the state, on a board that keeps turns."""
        events = []
        for key, account in self._accounts.items():
            events += holding_events(account.name, self._written[key], account.holdings(), cause)
            self._written[key] = account.holdings()
        return events
