"""The two tables beside a whole game: the cards of the player who is choosing, and what all can see."""

from typing import Any

from rules_kit.core.pictures import Sheet
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling

from ...hands import Hand, KnownCard, card_name
from ...pieces import GammaPosition
from ...play.secrets import whose_go
from ...players import Card
from ...round.ledger import current_standings
from ...sequence import piece_of, turn_order
from ...units import ARMY_CARDS


def described(card: KnownCard | None) -> str:
    if isinstance(card, Card):
        return f"{card} card"
    return "another card" if card is None else card_name(card)


def _cards(position: GammaPosition, ask: Any, ruling: Ruling) -> Sheet | None:
    """It stays away while anyone discards, since the screen may then be another player's."""
    if not position.state.deck or position.state.undealt or isinstance(ruling.workings, Hand):
        return None
    if isinstance(ruling.needs, Decision) and ruling.needs.player != whose_go(position):
        return None
    player = whose_go(position)
    hand, rows = current_standings(position).named(player).hand, []
    for kind in ("bioborg", "fortress"):
        if piece := piece_of(position, player, kind):
            rows.append((piece.name, "\n".join(weapon.described for weapon in piece.weapons)))
    held = [described(card) for card in hand.known if card not in hand.army_cards]
    held += [described(None)] * hand.other_cards
    rows.append(("In hand", "\n".join(held)))
    if hand.army_cards:
        rows.append(("Face up", "\n".join(ARMY_CARDS[card] for card in hand.army_cards)))
    return Sheet(f"{player}'s cards", ("Where", "What"), tuple(rows), as_cards=True)


def _players(position: GammaPosition, ask: Any, ruling: Ruling) -> Sheet | None:
    if not position.state.deck:
        return None
    standings, order, rows = current_standings(position), turn_order(position.state), []
    for account in map(standings.named, order):
        bioborg = piece_of(position, account.name, "bioborg")
        cards = ", ".join([str(account.hand.size), *(ARMY_CARDS[card] for card in account.hand.army_cards)])
        weapons = str(len(bioborg.weapons)) if bioborg else "0"
        rows.append(
            (account.name, str(account.order or "–"), cards, weapons, ", ".join(account.coups) or "None")
        )
    header = ("Player", "Order", "Cards", "Weapons", "Coups")
    return Sheet("What everyone can see", header, tuple(rows), order.index(whose_go(position)))


TABLES = {"cards": _cards, "players": _players}
