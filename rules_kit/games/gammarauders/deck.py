"""The practice deck, which is ours. It keeps no order: whatever nobody holds may be drawn."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from rules_kit.core.dice import plain_die
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import match
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Changes

from .hands import KnownCard, card_name
from .pieces import GammaPosition
from .players import ORDER_CARDS, Card
from .supply import BASE_KINDS
from .units import ARMY_CARDS, FACE_DOWN, Weapon

DECK = "gamma.assume.deck"
_WEAPONS = (
    {"weapon_name": "Pea Shooter", "weapon": 3, "weapon_range": 2},
    {"weapon_name": "Mirror", "weapon": 4, "cancels": "Sun Gun"},
    {"weapon_name": "Slingshot", "weapon": 4, "weapon_range": 2},
    {"weapon_name": "Magnet", "weapon": 5, "cancels": "Wrecking Ball"},
    {"weapon_name": "Harpoon", "weapon": 5, "weapon_range": 1},
    {"weapon_name": "Buzz Saw", "weapon": 6},
    {"weapon_name": "Goo Hose", "weapon": 6, "weapon_range": 1},
    {"weapon_name": "Pile Driver", "weapon": 7},
    {"weapon_name": "Rocket", "weapon": 8, "weapon_range": 2, "one_shot": True},
    {"weapon_name": "Wrecking Ball", "weapon": 8},
    {"weapon_name": "Sun Gun", "weapon": 9},
    {"weapon_name": "Big Bomb", "weapon": 10, "one_shot": True},
)
_COPIES_OF_A_REINFORCEMENT = 4


@cache
def whole_deck(players: int = ORDER_CARDS) -> tuple[KnownCard, ...]:
    """The reinforcement and Army cards are those of the 1987 rulebook. The weapons are made up.

    Six players need a fourth copy of each weapon, if all are to be dealt ten cards.
    """
    copies = 4 if players == ORDER_CARDS else 3
    reinforcements = [Card.model_validate({"kind": kind}) for kind in (*BASE_KINDS, "any")]
    weapons = [Weapon.model_validate(keys) for keys in _WEAPONS]
    return (*reinforcements * _COPIES_OF_A_REINFORCEMENT, *ARMY_CARDS, *weapons * copies)


def _by_name() -> Mapping[str, KnownCard]:
    return {card_name(card): card for card in whole_deck()}


def cards_left(position: GammaPosition) -> list[str]:
    """The name of each card that is neither in a hand nor on a piece."""
    held: list[KnownCard] = []
    for player in position.state.players.values():
        held += [*player.reinforcements, *player.army_cards, *player.weapons]
    for piece in position.pieces:
        held += [*piece.weapons, *piece.army_cards]
    deck = whole_deck(len(position.state.players))
    return sorted((Counter(map(card_name, deck)) - Counter(map(card_name, held))).elements())


def deck_size(position: GammaPosition) -> int:
    """How many cards may still be drawn. Everyone can count them, so a hidden card is one fewer too."""
    mounted = [weapon.described for piece in position.pieces for weapon in piece.weapons]
    unnamed = sum(player.cards for player in position.state.players.values())
    return max(0, len(cards_left(position)) - mounted.count(FACE_DOWN.described) - unnamed)


def draw(position: GammaPosition, number: int, prompt: str, path: str) -> Chance:
    """So many cards, whose names go to `path`. Each die picks from the cards that are left."""

    def enter(faces: Sequence[int]) -> Changes:
        left = cards_left(position)
        return {path: [left.pop(face - 1) for face in faces]}

    size = len(cards_left(position))
    return Chance(prompt, tuple(plain_die(size - drawn) for drawn in range(number)), enter)


def drawn_cards(position: GammaPosition, names: Sequence[str], number: int) -> list[KnownCard]:
    """The cards of a draw, which must be this many and still in the deck."""
    cards = _by_name()
    names = [match("card", name, cards) for name in names]
    if len(names) != number or not Counter(names) <= Counter(cards_left(position)):
        raise ScenarioError(f"ask, drawn: name {number} of the cards that are left in the deck.")
    return [cards[name] for name in names]
