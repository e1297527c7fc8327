"""What each piece looks like among the others: its drawing, its coat and its side's base."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import cycle
from zlib import crc32

from rules_kit.core.pictures import Figure, Token

from .art import COATS
from .shapes import Point, Shape, circle, corners, rounded


@dataclass(frozen=True)
class Base:
    """What a side's pieces stand on. Its outline tells the side as well as its colour does."""

    name: str
    colour: str
    shade: str
    lettering: str
    corners: Sequence[Point] = ()
    """Those of a base that is 2 wide. A disc has none."""

    def outline(self, size: float) -> Shape:
        return _outline(tuple(self.corners), size)


@lru_cache(maxsize=256)
def _outline(points: tuple[Point, ...], size: float) -> Shape:
    radius = size / 2
    if not points:
        return circle(0, 0, radius, "none")
    return rounded([(x * radius, y * radius) for x, y in points], size / 8)


SQUARE = ((-0.97, -0.97), (0.97, -0.97), (0.97, 0.97), (-0.97, 0.97))
_SHIELD = ((-0.97, -0.97), (0.97, -0.97), (0.97, 0.55), (0, 1.1), (-0.97, 0.55))
_TRAPEZIUM = ((-0.68, -0.97), (0.68, -0.97), (1.1, 0.97), (-1.1, 0.97))
_NOTCHED = ((-1, -1), (0, -0.75), (1, -1), (0.8, 0), (1, 1), (0, 0.8), (-1, 1), (-0.8, 0))
_BASES = (
    Base("red", "#d2422f", "#8f2618", "#b23120"),
    Base("blue", "#2b62c8", "#193f88", "#2454b0", SQUARE),
    Base("green", "#23824a", "#14522e", "#1b6b3c", corners(6, 1.1, 0)),
    Base("purple", "#7d4bc4", "#4f2b85", "#6a38b0", _SHIELD),
    Base("orange", "#c9680e", "#854206", "#964a05", _TRAPEZIUM),
    Base("black", "#444c5e", "#1d2433", "#1d2433", _NOTCHED),
)
_CHOICES: Mapping[Figure, Sequence[str]] = {
    "monster": (
        "lizard", "robot", "ape", "tentacled", "winged", "insect", "blob",
        "tripod", "brute", "shelled", "mole", "flame",
    ),
    "hero": ("hero", "knight", "ninja", "giant"),
    "building": ("office", "apartments", "skyscraper", "hall"),
    "hazard": ("fire",),
    "asset": ("crate",),
}  # fmt: skip
"""The drawings for a figure. Any other figure has the drawing of its own name."""
_HINTS: Mapping[Figure, Mapping[str, str]] = {
    "monster": {
        "lizard": r"saur|zilla|jira|rex\b|gorgo|titan\b|^red$",
        "robot": r"bot\b|mech|\bfoe\b|^blue$",
        "ape": r"\bape\b|kong|gorilla",
        "tentacled": "krak|squid|octo",
        "winged": r"dragon|\bbat\b|wing|squaw",
        "insect": r"bug|beetle|moth\b|elvin",
        "blob": "blob|glob|slime",
        "shelled": "turtle|tortoise",
        "mole": r"\bmole\b",
        "ninja": "ninja",
    },
    "tank": {
        "soldier": "soldier|trooper|grunt|guard|scout|sentry|spy",
        "beast": "beast|raptor|hound|runner|leaper",
        "walker": r"walker|bot\b|mech",
        "truck": "truck|transport",
        "cannon": "cannon|gunner",
        "jet": r"\bjet\b",
        "saucer": "saucer",
        "ninja": "ninja",
        "ape": r"\bape\b",
        "mole": r"\bmole\b",
    },
    "building": {
        "office": "office|tower",
        "apartments": "apartment|flats",
        "skyscraper": "skyscraper|highrise|.tower|tower.",
        "shop": "shop|diner|store",
        "depot": "depot|shed|factory",
        "plant": "plant",
        "bunker": r"bunker|\bbase\b",
        "statue": "statue",
        "hall": r"hall\b|\bbank\b|headquarters",
        "volcano": r"\bmount\b|volcano",
        "gate": r"\bgate\b",
        "spire": "spire|triumph",
        "mast": r"\bmast\b|array|media",
    },
    "hazard": {"spill": "spill|toxic|acid|radia|chemical|waste", "sparks": "spark|electri|wire"},
    "asset": {"barricade": "barri"},
}
"""Words in a piece's name that suggest a drawing."""
_INDIVIDUALS = ("monster", "hero", "brickman")
"""The figures of which no two may look alike."""
_WITHOUT_BASE = ("building", "hazard", "rubble", "asset", "pod")


@dataclass(frozen=True)
class Look:
    art: str
    coat: int = 0
    base: Base | None = None


def _has_base(token: Token) -> bool:
    if token.figure == "target":
        return bool(token.side)
    return token.figure not in _WITHOUT_BASE


def _bases(tokens: Sequence[Token]) -> dict[str, Base]:
    """A base for each side. A side named for a colour gets that colour, and "Wild" gets black."""
    sides = dict.fromkeys(token.side.casefold() for token in tokens if _has_base(token))
    named = {base.name: base for base in _BASES} | {"wild": _BASES[-1]}
    spare = cycle([base for base in _BASES if base not in map(named.get, sides)] or _BASES)
    return {side: named.get(side) or next(spare) for side in sides}


def side_base(side: str, tokens: Sequence[Token]) -> Base:
    """What a side's pieces stand on, or would if it had any among those tokens."""
    return _bases([*tokens, Token("", "monster", (), side=side)])[side.casefold()]


def _from(arts: Sequence[str], number: int) -> list[str]:
    """All of them in turn, from the one that a number falls on."""
    first = number % len(arts) if arts else 0
    return [*arts[first:], *arts[:first]]


@cache
def _hints(figure: Figure) -> dict[str, re.Pattern[str]]:
    return {art: re.compile(words) for art, words in _HINTS.get(figure, {}).items()}


def _wishes(token: Token) -> Sequence[str]:
    """The drawings that would suit a piece, best first. They depend on no other piece."""
    if token.art:
        return [token.art]
    name = token.name.casefold()
    hinted = [art for art, words in _hints(token.figure).items() if words.search(name)]
    choices = _CHOICES.get(token.figure, (token.figure,))
    # "Tower 2" and "Tower 3" take drawings that follow each other, and so differ.
    stem = name.rstrip("0123456789")
    number = crc32(stem.encode(errors="replace")) + int(name.removeprefix(stem) or 0)
    return [*_from(hinted, number), *_from(choices, number)]


def with_newcomers(cast: Sequence[Token], tokens: Sequence[Token]) -> tuple[Token, ...]:
    """A cast in its old order, with each piece as it now is, and then the pieces that are new."""
    return tuple({(token.name, token.figure): token for token in (*cast, *tokens)}.values())


def looks(tokens: Sequence[Token]) -> dict[tuple[str, Figure], Look]:
    """The look of each piece, by its name and figure. A piece never changes one that is listed before it."""
    bases = _bases(tokens)
    worn: Counter[str] = Counter()
    found = {}
    for token in tokens:
        if (token.name, token.figure) in found:
            continue
        wishes = _wishes(token)
        art, coat = wishes[0], 0
        if token.figure in _INDIVIDUALS:
            art = min(wishes, key=worn.__getitem__)
            coat = worn[art] % len(COATS)
            worn[art] += 1
        base = bases[token.side.casefold()] if _has_base(token) else None
        found[token.name, token.figure] = Look(art, coat, base)
    return found
