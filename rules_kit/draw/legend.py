"""The key to a board, for whatever its picture does not explain by itself."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Callout, Figure, Overlay, Token
from rules_kit.core.words import counted

from .art import art
from .figures import figure
from .ground import number_tag
from .looks import Look
from .shapes import GOLD, INK, PAPER, path, rounded, text
from .terrain import ART
from .tones import STYLES, edge, hatch, stroke, toned, wash
from .trails import arrow

_OBVIOUS = ("building", "city", "forest", "mountain", "rubble", "water")
"""Terrain that needs no key if its game calls it by the name of its drawing."""
_SWATCH = rounded([(-20, -20), (20, -20), (20, 20), (-20, 20)], 7).data(0, 0)
_PATCH = rounded([(-10, -10), (10, -10), (10, 10), (-10, 10)], 4).data(0, 0)
_BLANK = path(_SWATCH, PAPER, more=' class="rk-backing"')
Entry = tuple[str, str]
"""A drawing 40 units wide, and what it means."""


def _piece_words(token: Token) -> str:
    """All that the tags of a piece would say."""
    notes = [token.spaces[0]]
    if token.badge:
        notes.append(f"health {token.badge}")
    if token.state:
        notes.append(token.state)
    if token.pods:
        notes.append(counted(token.pods, "Pod"))
    if token.escort:
        notes.append(f"escort of {len(token.escort)}")
    return f"{token.name} ({', '.join(notes)})"


def piece_entries(tokens: Sequence[Token], looks: Mapping[tuple[str, Figure], Look]) -> Iterator[Entry]:
    """Pieces that the picture does not name. Like markers share an entry, as do like pieces off the board."""
    away, markers = defaultdict(list), defaultdict(list)
    for token in tokens:
        drawing = figure(token, looks[token.name, token.figure], (0, 0), 36)
        if not token.spaces:
            away[drawing].append(token.name)
        elif token.figure == "target":
            markers[drawing, token.name.removesuffix(f" {token.spaces[0]}")].append(token.spaces[0])
        else:
            yield drawing, _piece_words(token)
    for (drawing, name), spaces in markers.items():
        yield drawing, f"{name} ({', '.join(spaces)})"
    for drawing, names in away.items():
        yield drawing, f"{', '.join(names)} (off the board)"


def callout_entries(callouts: Sequence[Callout]) -> Iterator[Entry]:
    """Chips that found no room on the board."""
    for callout in callouts:
        if callout.spaces:
            chip = path(_SWATCH, INK) + text(0, 0, callout.figure[:3], 22, GOLD)
            yield chip, f"{callout.figure} {callout.words} ({callout.spaces[0]})"


def holding_entries(tokens: Sequence[Token]) -> Iterator[Entry]:
    if any(token.pods and token.spaces for token in tokens):
        yield art("pod", (0, 0), 40), "Pods held"
    if escorts := [token.escort for token in tokens if token.escort and token.spaces]:
        yield art(escorts[0][0], (0, 0), 40), "escorting Popcorn"


def terrain_entries(grid: Grid, terrain: tuple[Terrain, ...]) -> Iterator[Entry]:
    spellings = set().union(*grid.rows)
    letters = {spelling[0] for spelling in spellings}
    numbered = {spelling[0] for spelling in spellings if len(spelling) > 1}
    meanings = []
    for kind in terrain:
        if kind.letter not in letters:
            continue
        if kind.letter != "." and not (kind.name == kind.art and kind.art in _OBVIOUS):
            ground = path(_SWATCH, ART[kind.art].ground, more=f' class="rk-{kind.art}"')
            yield ground + ART[kind.art].motifs([(0, 0)]), kind.name
        always_raised = kind.plates and kind.numbers[0] != 0
        if kind.letter in numbered or always_raised:
            meanings.append("height in plates" if kind.plates else kind.number_means.lower())
    if meaning := " or ".join(dict.fromkeys(meanings)):
        ground = path(_SWATCH, ART["open"].ground, more=' class="rk-open"')
        yield ground + number_tag("#", 24).draw((0, 0)), meaning


def tone_entries(overlay: Overlay) -> Iterator[Entry]:
    marked = {mark.tone for mark in overlay.marks.values()}
    for tone, meaning in overlay.legend.items():
        trails = [trail for trail in overlay.trails if trail.tone == tone]
        if tone in marked:
            sample = wash(_PATCH, tone) + edge(_PATCH, tone)
            if tone == "bad":
                sample += hatch("M-9 1l10-10M-8 8l16-16M-1 9l10-10")
        elif trails and trails[0].outline:
            sample = stroke(_PATCH, tone, 2, STYLES[tone].dashes)
        elif trails:
            sample = arrow([(-10, 0), (11, 0)], tone)
        else:
            continue
        yield f'{_BLANK}<g transform="scale(1.45)">{toned(sample, tone)}</g>', meaning
