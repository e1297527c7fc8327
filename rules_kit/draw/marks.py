"""Marks as outlined regions, with their labels and the numbers that show on demand."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import filterfalse

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.pictures import Mark, Tone

from .layout import Layout
from .regions import cover, cover_and_edge, hatching, is_vast, most_central, patches
from .shapes import PAPER, Point, circle, group
from .stamps import CENTRE, lettering, stamps
from .tags import Box, Clearing, Tag, Word
from .tones import STYLES, edge, hatch, toned, wash

_SMALL_PATCH = 3
"""A patch of no more spaces than this has its label on each."""
_LARGEST_ASIDE = 10
"""The largest lettering for a label in the corner of a piece's space."""
_BANDS = {tone for tone in STYLES if tone.startswith("band")}


def _covered(grid: Grid, space: str, base: int) -> list[str]:
    column, row = cell(space)
    return [
        under
        for down in range(base)
        for across in range(base)
        if (under := grid.at(column + across, row + down))
    ]


def _is_landing(mark: Mark) -> bool:
    """Whether its label is to be tapped, to put the top left of a wide base there."""
    return mark.always and mark.base > 1


def regions_of(grid: Grid, marks: Mapping[str, Mark], start: Collection[str]) -> dict[Tone, list[str]]:
    """The spaces of each tone. One that a wide base can cover in several ways takes the best of them."""
    covered: dict[Tone, list[str]] = {tone: [] for tone in STYLES}
    for space, mark in marks.items():
        if mark.base == 1 or _is_landing(mark):
            covered[mark.tone].append(space)
        else:
            covered[mark.tone] += _covered(grid, space, mark.base)
    if covered["good"]:
        covered["good"] += [space for space in start if space not in marks]
    regions, taken = {}, set[str]()
    for tone, spaces in covered.items():
        if own := list(filterfalse(taken.__contains__, dict.fromkeys(spaces))):
            regions[tone] = own
            taken.update(own)
    return regions


def draw_regions(layout: Layout, regions: Mapping[Tone, list[str]], bare: Collection[str]) -> str:
    """The wash and the outline of each region.

    Only `bare` ground takes the whole of a wash, so that water stays blue. A vast region is pale all over.
    """
    washes = edges = ""
    for tone, spaces in regions.items():
        data, line = cover_and_edge(layout, spaces, inset=1.5, radius=5)
        plain = [] if is_vast(spaces) else [space for space in spaces if space in bare]
        if len(plain) == len(spaces):
            tint = wash(data, tone)
        else:
            tint = wash(data, tone, 0.3) + (wash(cover(layout, plain), tone, 0.7) if plain else "")
        if tone == "bad":
            tint += hatch(hatching(layout, spaces))
        washes += toned(tint, tone, "rk-region")
        edges += toned(edge(line, tone, max(1, layout.lettering / 10)), tone)
    return washes + edges


def _standing(
    layout: Layout, marks: Mapping[str, Mark], busy: Collection[str], clearing: Clearing
) -> list[str]:
    """The spaces whose labels always show. A band's keeps off a trail, whose modifier it would seem to be."""
    spaces, worded = [], {}
    for space, mark in marks.items():
        if mark.always and mark.label:
            spaces.append(space)
        # Digits alone are a mere cost or distance, but a band's 0 is a modifier.
        elif (mark.tone in _BANDS or not mark.label.isdigit()) and mark.label:
            worded[space] = mark.tone, mark.label
    for (tone, _), patch in patches(layout, worded):
        clear = [space for space in patch if clearing.is_free(Box.at(layout.centres[space], 20, 14))] or patch
        if len(patch) <= _SMALL_PATCH:
            spaces += clear if tone in _BANDS else patch
        else:
            spaces.append(most_central(layout, [space for space in clear if space not in busy] or clear))
    return spaces


def label_place(layout: Layout, space: str, aside: Mapping[str, Point]) -> Point:
    (x, y), (across, down) = layout.centres[space], aside.get(space, CENTRE)
    return x + across, y + down


def draw_labels(
    layout: Layout, marks: Mapping[str, Mark], aside: Mapping[str, Point], clearing: Clearing
) -> tuple[str, Collection[str]]:
    """The labels that always show, and their spaces. Any other shows on demand.

    `aside` says how far off centre the label goes, on each space whose centre holds something to be seen.
    """
    standing = dict.fromkeys(_standing(layout, marks, aside, clearing))
    labels = ""
    for space in standing:
        mark = marks[space]
        pen = STYLES[mark.tone].pen
        small = space in aside and not _is_landing(mark)
        size = min(layout.lettering, _LARGEST_ASIDE) if small else layout.lettering + 2
        tag = Tag((Word(mark.label, pen),), size, tallness=1.4, rim=pen)
        place = clearing.inside(tag, label_place(layout, space, aside))
        clearing.take(tag.box(place))
        labels += toned(tag.draw(place), mark.tone)
    return group(labels, "rk-labels"), standing


def draw_numbers(
    layout: Layout, marks: Mapping[str, Mark], spaces: Iterable[str], aside: Mapping[str, Point]
) -> str:
    """The labels of these spaces, which show on demand."""
    alike: dict[tuple[Tone, Point, int], dict[str, str]] = defaultdict(dict)
    for space in spaces:
        mark = marks[space]
        alike[mark.tone, aside.get(space, CENTRE), len(mark.label)][space] = mark.label
    numbers, disc = [], circle(0, 0, layout.lettering * 0.72, PAPER)
    for (tone, offset, length), labels in alike.items():
        size = layout.lettering * min(1, 2 / length)
        discs = stamps(layout, disc, labels, offset, ' class="rk-backing"')
        words = lettering(layout, labels, size, STYLES[tone].pen, "rk-lettering", offset)
        numbers.append(toned(discs + words, tone))
    return group("".join(numbers), "rk-numbers")
