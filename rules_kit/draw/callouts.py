"""The chips that say what happened beside where it happened, such as "−1 tower"."""

from collections.abc import Sequence

from rules_kit.core.pictures import Callout

from .layout import SPACE, Layout
from .shapes import GOLD, INK, group
from .tags import Box, Clearing, Tag, Word, shortened


def draw_callouts(callouts: Sequence[Callout], layout: Layout, clearing: Clearing) -> str:
    size = layout.lettering + 1.5
    room = layout.bounds[2] - layout.margin - size * 4
    drawn = ""
    for index, callout in enumerate(callouts):
        centres = [layout.centres[space] for space in callout.spaces if space in layout.centres]
        if not centres:
            continue
        xs, ys = zip(*centres, strict=True)
        half = SPACE / 2
        beside = Box(min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half)
        figure = Word(callout.figure, GOLD, "rk-callout-figure")
        words = Word(shortened(callout.words, size, room), "#ffffff", "rk-callout-words")
        tag = Tag(
            tuple(item for item in (figure, words) if item.words),
            size,
            gap=0.3,
            padding=0.5,
            tallness=1.7,
            backing=INK,
        )
        near = list(tag.around(beside, rings=3))
        place = clearing.free_place(tag, near) or clearing.best_place(tag, near)
        drawn += group(tag.draw(place), "rk-callout", f' data-index="{index}"')
    return drawn
