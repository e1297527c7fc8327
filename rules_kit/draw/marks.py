"""Marks as outlined regions, with their labels and the numbers that show on demand."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell
from rules_kit.core.pictures import Mark, Tone

from .layout import Layout
from .regions import cover, hatching, most_central, outline, patches
from .shapes import PAPER, Point, circle, group, text
from .tags import Box, Clearing, Tag, Word
from .tones import STYLES, edge, hatch, toned, wash

_SMALL_PATCH = 3
"""A patch of no more spaces than this has its label on each."""
_LARGEST_ASIDE = 10
"""The largest lettering for a label in the corner of a piece's space."""


def _covered(grid: Grid, space: str, base: int) -> list[str]:
    if base == 1:
        return [space]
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
        covered[mark.tone] += [space] if _is_landing(mark) else _covered(grid, space, mark.base)
    if covered["good"]:
        covered["good"] += [space for space in start if space not in marks]
    regions, taken = {}, set[str]()
    for tone, spaces in covered.items():
        if own := [space for space in dict.fromkeys(spaces) if space not in taken]:
            regions[tone] = own
            taken.update(own)
    return regions


def draw_regions(layout: Layout, regions: Mapping[Tone, list[str]], bare: Collection[str]) -> str:
    """The wash and the outline of each region.

    Only `bare` ground takes the whole of a wash, so that water stays blue.
    """
    washes = edges = ""
    for tone, spaces in regions.items():
        data = outline(layout, spaces, inset=1.5, radius=5)
        plain = [space for space in spaces if space in bare]
        if len(plain) == len(spaces):
            tint = wash(data, tone)
        else:
            tint = wash(data, tone, 0.3) + wash(cover(layout, plain), tone, 0.7)
        if tone == "bad":
            tint += hatch(hatching(layout, spaces))
        washes += toned(tint, tone, "rk-region")
        edges += toned(edge(data, tone, max(1, layout.lettering / 10)), tone)
    return washes + edges


def _is_count(mark: Mark) -> bool:
    """Whether its label is a mere cost or distance. A band's 0 is a modifier."""
    return mark.label.isdigit() and not mark.tone.startswith("band")


def _standing(
    layout: Layout, marks: Mapping[str, Mark], busy: Collection[str], clearing: Clearing
) -> list[str]:
    """The spaces whose labels always show. A band's keeps off a trail, whose modifier it would seem to be."""
    spaces = [space for space, mark in marks.items() if mark.always and mark.label]
    worded = {
        space: (mark.tone, mark.label)
        for space, mark in marks.items()
        if mark.label and not _is_count(mark) and not mark.always
    }
    for (tone, _), patch in patches(layout, worded):
        clear = [space for space in patch if clearing.is_free(Box.at(layout.centres[space], 20, 14))] or patch
        if len(patch) <= _SMALL_PATCH:
            spaces += clear if tone.startswith("band") else patch
        else:
            spaces.append(most_central(layout, [space for space in clear if space not in busy] or clear))
    return spaces


def draw_labels(
    layout: Layout, marks: Mapping[str, Mark], aside: Mapping[str, Point], clearing: Clearing
) -> tuple[str, list[str]]:
    """The labels that always show, and the spaces whose labels show on demand.

    `aside` gives the place for a label on each space whose centre holds something to be seen.
    """
    standing = dict.fromkeys(_standing(layout, marks, aside, clearing))
    labels = ""
    for space in standing:
        mark = marks[space]
        pen = STYLES[mark.tone].pen
        small = space in aside and not _is_landing(mark)
        size = min(layout.lettering, _LARGEST_ASIDE) if small else layout.lettering + 2
        tag = Tag((Word(mark.label, pen),), size, tallness=1.4, rim=pen)
        place = clearing.inside(tag, aside.get(space) or layout.centres[space])
        clearing.take(tag.box(place))
        labels += toned(tag.draw(place), mark.tone)
    return group(labels, "rk-labels"), [
        space for space in marks if marks[space].label and space not in standing
    ]


def draw_numbers(layout: Layout, marks: Mapping[str, Mark], aside: Mapping[str, Point]) -> str:
    """Labels that show on demand."""
    by_tone = defaultdict(list)
    for space, mark in marks.items():
        by_tone[mark.tone].append((aside.get(space) or layout.centres[space], mark.label))
    numbers, size = "", layout.lettering
    for tone, entries in by_tone.items():
        discs = circle(0, 0, size * 0.72, PAPER).stamp([place for place, _ in entries], ' class="rk-backing"')
        pen = STYLES[tone].pen
        words = "".join(text(x, y, label, size * min(1, 2 / len(label)), pen) for (x, y), label in entries)
        numbers += toned(discs + group(words, "rk-lettering"), tone)
    return group(numbers, "rk-numbers")
