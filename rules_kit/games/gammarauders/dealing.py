"""A player's opening hand, dealt from the practice deck and mounted."""

from collections.abc import Sequence

from rules_kit.core.events import Changed, Event
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from . import setup
from .changes import PieceChanges
from .deck import DECK, cards_left, deck_size, draw, drawn_cards
from .pieces import GammaPosition
from .sequence import piece_of
from .standings import Standings
from .units import Weapon


def opening_hand(position: GammaPosition, drawn: Sequence[str], standings: Standings) -> list[Step] | Chance:
    """The deal to the first player who waits for one. The second strongest weapon goes on the Fortress."""
    first, *waiting = position.state.undealt
    account, left = standings.named(first), cards_left(position)
    number = min(setup.DEALT, deck_size(position))
    dealing = draw(position, number, f"Deal {counted(number, 'card')} to {account.name}.", "ask.drawn")
    if number and not drawn:
        return dealing
    cards = drawn_cards(position, drawn, number)
    weapons = sorted((card for card in cards if isinstance(card, Weapon)), key=lambda one: -(one.weapon or 0))
    bioborg, fortress = (piece_of(position, account.name, kind) for kind in ("bioborg", "fortress"))
    mounts = max(0, (bioborg.mounts or 0) - len(bioborg.weapons)) if bioborg else 0
    shares = setup.solve(position, setup.SetUpAsk(weapons=len(weapons), mounts=mounts, play_immediately=0))
    if shares.answer["redraw"] and any(
        isinstance(card, Weapon) for card in drawn_cards(position, left, len(left))
    ):
        return dealing
    changes, cause = PieceChanges(position), "the opening hand"
    events: list[Event] = []
    if fortress and not fortress.weapons and shares.answer.get("fortress"):
        events += changes.mount(fortress, [weapons.pop(min(1, len(weapons) - 1))], cause)
    if bioborg:
        events += changes.mount(bioborg, bioborg.weapons + weapons[:mounts], cause)
    for card in (*(card for card in cards if not isinstance(card, Weapon)), *weapons[mounts:]):
        account.hand.add(card)
    events += [*standings.written(cause), Changed("", "undealt", waiting or None, cause, of="game")]
    return [
        Step("gamma.setup.deal", f"{account.name} is dealt {counted(number, 'card')}."),
        Step("gamma.setup.mount-weapons", "Weapons go face down on the Bioborg, and one on the Fortress."),
        Step(DECK, "The book mounts the strongest, and gives the Fortress the second.").causing(*events),
    ]
