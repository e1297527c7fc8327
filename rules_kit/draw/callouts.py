"""The chips that say what happened beside where it happened, such as "−1 tower"."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from rules_kit.core.pictures import Callout

from .layout import SPACE, Layout
from .shapes import GOLD, INK, Point, group, line
from .tags import Box, Clearing, Label, Tag, Word, shortened

_GAP = 2


@dataclass(frozen=True)
class _Column(Label):
    """Chips one under another, in the order of their causes. Each has its place among all the callouts."""

    chips: Sequence[tuple[int, Tag]]

    @property
    def across(self) -> float:
        return max(tag.across for _, tag in self.chips)

    @property
    def down(self) -> float:
        return sum(tag.down + _GAP for _, tag in self.chips) - _GAP

    def draw(self, centre: Point, subject: Box) -> Iterator[tuple[int, str]]:
        """The chips line up on the side that is nearer their subject. A line leads to one that is far off."""
        box = self.box(centre)
        top = box.top
        for index, tag in self.chips:
            x = box.right - tag.across / 2 if box.right <= subject.left else box.left + tag.across / 2
            place, leader = (x, top + tag.down / 2), ""
            end = subject.nearest(place)
            if top == box.top and math.dist(box.nearest(end), subject.nearest(box.nearest(end))) > SPACE / 4:
                leader = line([place, end], INK, 1.2).stamp(more=' class="rk-pen"')
            yield index, group(leader + tag.draw(place), "rk-callout", f' data-index="{index}"')
            top += tag.down + _GAP


def _chip(callout: Callout, layout: Layout) -> Tag:
    size = layout.lettering + 1
    room = layout.bounds[2] - layout.margin - size * 4
    figure = Word(callout.figure, GOLD, "rk-callout-figure")
    words = Word(shortened(callout.words, size, room), "#ffffff", "rk-callout-words")
    items = tuple(item for item in (figure, words) if item.words)
    return Tag(items, size, gap=0.3, padding=0.5, tallness=1.6, backing=INK)


def _placed(
    column: _Column, subject: Box, clearing: Clearing, is_bare: Callable[[Box], bool]
) -> Iterator[tuple[int, str]]:
    """A column that finds no room is cut in two. A lone chip that finds none is left out."""
    chips = column.chips
    near = (clearing.inside(column, place) for place in column.around(subject, rings=2))
    on_bare_ground = (place for place in near if is_bare(column.box(place)))
    anywhere = column.around(subject, rings=3 if chips[1:] else 6)
    if place := clearing.free_place(column, chain(on_bare_ground, anywhere)):
        yield from column.draw(place, subject)
    elif chips[1:]:
        half = math.ceil(len(chips) / 2)
        yield from _placed(_Column(chips[:half]), subject, clearing, is_bare)
        yield from _placed(_Column(chips[half:]), subject, clearing, is_bare)


def draw_callouts(
    callouts: Sequence[Callout], layout: Layout, clearing: Clearing, pictured: Container[str]
) -> dict[int, str]:
    """Each chip that found room where it hides no piece, by its place among the callouts.

    It keeps off the spaces that are `pictured` too, if there is bare ground near by.
    """

    def is_bare(box: Box) -> bool:
        centres = (layout.centres[space] for space in layout.near(*box) if space in pictured)
        return not any(box.overlap(Box.at(centre, SPACE * 0.7, SPACE * 0.7)) for centre in centres)

    columns = defaultdict(list)
    for index, callout in enumerate(callouts):
        if centres := [layout.centres[space] for space in callout.spaces if space in layout.centres]:
            (xs, ys), half = zip(*centres, strict=True), SPACE / 2
            subject = Box(min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half)
            columns[subject].append((index, _chip(callout, layout)))
    drawn: dict[int, str] = {}
    for subject, chips in columns.items():
        drawn.update(_placed(_Column(chips), subject, clearing, is_bare))
    return drawn
