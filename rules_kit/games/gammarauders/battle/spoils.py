"""What the winners of a battle on the board take: Pods, cards and coups."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rules_kit.core.events import Event
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..changes import PieceChanges
from ..coups import has_coup
from ..pieces import GammaPiece, rivals
from ..standings import Standings
from ..units import MONSTERS, UNITS
from .ask import AttackAsk
from .explain import left_lying
from .forces import Contingent, Force

_CAUSE = "the battle"


def _shares(loaded: Mapping[str, int]) -> str:
    return listed(f"{name} takes {counted(pods, 'Pod')}" for name, pods in loaded.items())


def _units_in(space: str, player: Contingent, changes: PieceChanges) -> list[GammaPiece]:
    """A player's units in a space: their Bioborg first, and then the piece that the ask names."""
    head = player.head
    here = [piece for piece in changes.pieces.values() if piece.at == space and piece.kind in UNITS]
    own = [piece for piece in here if not rivals(head, piece)]
    return sorted(own, key=lambda piece: (piece.kind not in MONSTERS, piece.name != head.name))


class DroppedPods:
    """The Pods of lost carriers and of a fallen Fortress: saved by their player, claimed, or left lying."""

    def __init__(self, winner: Force, changes: PieceChanges) -> None:
        self._winner = winner
        self._changes = changes
        self.steps: list[Step] = []
        self.given_up = 0
        """How many the losers could not keep."""
        self.lying = 0
        """How many of those the winners could not pick up."""

    def settle(self, loser: Contingent, dropped: Counter[str]) -> list[str]:
        """Find a place for the Pods that one losing player has dropped, which are counted by space.

        It gives the names of that player's units that saved any.
        """
        savers: list[str] = []
        for space, number in dropped.items():
            saved, events = self._changes.load(_units_in(space, loser, self._changes), number, _CAUSE)
            if saved:
                text = f"The loser keeps what its survivors can carry: {_shares(saved)}."
                self.steps.append(Step("gamma.assume.aftermath", text).causing(*events))
            savers += saved
            self._claim(space, number - sum(saved.values()))
        return savers

    def _claim(self, space: str, number: int) -> None:
        self.given_up += number
        for player in self._winner.contingents:
            claimed, events = self._changes.load(_units_in(space, player, self._changes), number, _CAUSE)
            if claimed:
                text = f"Of the Pods that the loser can no longer carry, {_shares(claimed)}."
                self.steps.append(Step("gamma.battle.winner-pods", text).causing(*events))
                number -= sum(claimed.values())
        if number:
            self.lying += number
            heap = self._changes.drop(space, number, _CAUSE)
            self.steps.append(left_lying(number, f"in {space}").causing(heap))


def _draws(ask: AttackAsk, allies: Iterable[Contingent]) -> Iterator[tuple[str, int | None]]:
    """For each ally, where the ask keeps their draw, and the draw if it is made."""
    for number, _ in enumerate(allies):
        made = ask.allies_drawn[number] if number < len(ask.allies_drawn) else None
        yield f"ask.allies_drawn.{number}", made


def take_cards(
    winner: Force, loser: Force, ask: AttackAsk, standings: Standings
) -> tuple[list[Event], Chance | None]:
    """The winner and then each ally draw from the loser, as far as the state holds their hands.

    It gives the draws so far, and the next if that is still to be made and matters.
    """
    victim = standings.of(loser.own.head)
    events: list[Event] = []
    if victim is None:
        return events, None
    allies = [ally for ally in winner.allies if standings.of(ally.head)]
    draws = [("ask.drawn", ask.drawn), *_draws(ask, allies)]
    for player, (path, place) in zip([winner.own, *allies], draws, strict=True):
        account = standings.of(player.head)
        is_wild = player.head.kind == "gammasaurus" and standings.keeps_turns
        if not (account or is_wild) or not victim.hand.size:
            continue
        if place is None and (draw := victim.hand.draw(path)):
            return events, draw
        if account:
            events += standings.win_card(account, victim, place or 1)
        else:
            events += standings.discard(victim, place or 1, "the battle")
    return events, None


def take_coups(winner: Force, fortress: GammaPiece, standings: Standings) -> tuple[list[Step], int]:
    """The coups for a fallen Fortress and any win that they bring, with how many winners had one already.

    There are no steps unless the state holds the Fortress's player.
    """
    loser = standings.of(fortress)
    if loser is None:
        return [], 0
    accounts = [account for player in winner.contingents if (account := standings.of(player.head))]
    repeats = [account for account in accounts if has_coup(account, loser.name)]
    return [standings.trash_fortress(accounts, loser), *standings.victory(fortress)], len(repeats)
