"""A whole board: marks, trails and pieces over the ground, and its legend."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Overlay, Token, Tone, Trail

from . import tokens as pieces
from .ground import describe, ground, targets
from .layout import SPACE, Layout, layout_of, mean_point
from .shapes import INK, PAPER, Point, Shape, box, circle, corners, line, path, pill, polygon, safe, svg, text
from .terrain import ART

# The tint, the line colour, and the outline of the badge.
_TONES: Mapping[Tone, tuple[str, str, Shape]] = {
    "good": ("#2cc5b0", "#0b5f54", circle(0, 0, 8.5, "none")),
    "warn": ("#ffb020", "#8a4b00", polygon(corners(4, 11))),
    "bad": ("#e5484d", "#a11218", box(-8, -8, 16, 16, "none")),
    "info": ("#4c9aff", "#143f8c", polygon(corners(6, 10, 0))),
    "band1": ("#1fa187", "#0c594a", circle(0, 0, 9, "none")),
    "band2": ("#8fd13f", "#3f6310", polygon(corners(6, 10.5))),
    "band3": ("#ffe14d", "#6e5c00", polygon("-10,8 -7,-8 7,-8 10,8")),
    "band4": ("#ff9440", "#8a3f00", polygon(corners(5, 10.5))),
    "band5": ("#b56be0", "#5b2580", polygon("-10,-8 10,-8 10,4 0,11 -10,4")),
}
_LABEL_SIZES = {1: 12, 2: 10, 3: 7.5}
"""The size of a badge's lettering, by its length. A longer label goes on a pill."""


def _badge(tone: Tone, places: list[Point], scale: float = 1) -> str:
    _, pen, shape = _TONES[tone]
    data = "".join(shape.data(x / scale, y / scale) for x, y in places)
    return path(data, PAPER, pen, 1.3, f' transform="scale({scale})"')


def _trail(trail: Trail, layout: Layout) -> str:
    pen = _TONES[trail.tone][1]
    spaces = [space for space in trail.spaces if space in layout.centres]
    if trail.outline:
        data, head = layout.outline(spaces), ""
    else:
        shift = (trail.base - 1) * SPACE / 2
        points = [(x + shift, y + shift) for x, y in (layout.centres[space] for space in spaces)]
        points = [point for point, _ in groupby(points)]  # A point twice in a row has no direction.
        if len(points) < 2:
            return ""
        (x1, y1), (x2, y2) = points[-2:]
        length = math.dist((x1, y1), (x2, y2))
        dx, dy = (x2 - x1) / length, (y2 - y1) / length
        barbs = [(x2 - dx * 12 - dy * side, y2 - dy * 12 + dx * side) for side in (6, -6)]
        head = polygon([(x2, y2), *barbs], pen, PAPER).stamp()
        data = line([*points[:-1], (x2 - dx * 10, y2 - dy * 10)]).data(0, 0)
    dashes = ' stroke-dasharray="6 6"' if trail.tone == "bad" else ""
    return (
        f'<g class="rk-trail">{path(data, "none", PAPER, 5.5)}{path(data, "none", pen, 3, dashes)}{head}</g>'
    )


def _arranged(count: int, centres: list[Point], *, on_floor: bool) -> tuple[list[Point], float]:
    """Where to draw each of the pieces that share the spaces with these centres, and at what scale."""
    x, y = mean_point(centres)
    size = 1.15 if len(centres) == 2 else math.isqrt(len(centres))
    if on_floor or count == 1:
        return [(x, y)] * count, size
    columns = math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    scale = size / columns * 1.25
    pitch = 36 * scale
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        places.append((x + (column - (columns - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch))
    return places, scale


def _swatch(fill: str) -> str:
    """The square behind a picture in the legend."""
    return box(-20, -20, 40, 40, fill).stamp()


@dataclass(frozen=True)
class Scene:
    """Everything in one picture of a board."""

    grid: Grid
    terrain: tuple[Terrain, ...]
    tokens: tuple[Token, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
    held: str | None = None
    """The piece that the reader has chosen."""
    numbers: bool = False
    """Whether costs and distances show without being asked for."""
    cast: tuple[Token, ...] = ()
    """The pieces as they were at first. With these, no piece changes its look when another leaves."""

    def isometric(self) -> str | None:
        """The board with its real heights, if it has any."""
        return None

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return layout_of(self.grid).bounds

    @property
    def _dense(self) -> bool:
        """A large board is shown small, so its lettering is drawn larger."""
        return self.grid.width > 16 and self.grid.kind != "areas"

    @property
    def _badge_offset(self) -> Point:
        """Where a badge stands, from the centre of its space."""
        if self._dense:
            return -7, -7
        if self.grid.kind == "areas":
            return -23, -4
        return -9.5, -9.5

    def _tint(self, tone: Tone, spaces: list[str], layout: Layout) -> str:
        """Terrain takes only a light tint, so that water stays blue."""
        bare = terrain = ""
        for space in spaces:
            if self.grid.text(space) == "." and self.grid.kind != "areas":
                bare += layout.fills[space]
            else:
                terrain += layout.fills[space]
        return "".join(
            path(data, _TONES[tone][0], more=f' fill-opacity="{opacity}" class="rk-{tone}"')
            for data, opacity in ((bare, ".42"), (terrain, ".14"))
        )

    def _marks(self, layout: Layout) -> tuple[str, str]:
        """The tints, which go under trails and pieces, and the badges."""
        by_tone = defaultdict(list)
        for space, mark in self.overlay.marks.items():
            by_tone[mark.tone].append(space)
        scale = 1.3 if self._dense else 1
        dx, dy = self._badge_offset
        tints = badges = ""
        for tone, spaces in by_tone.items():
            tints += self._tint(tone, spaces, layout)
            places = [(x + dx, y + dy) for x, y in (layout.centres[space] for space in spaces)]
            badges += _badge(tone, places, scale)
            for space, (x, y) in zip(spaces, places, strict=True):
                label = self.overlay.marks[space].label
                if len(label) in _LABEL_SIZES:
                    badges += text(x, y, label, _LABEL_SIZES[len(label)] * scale)
                elif label:
                    badges += pill(x - dx, y, label, 8 * scale, PAPER, INK)
        return tints, badges

    def _name_size(self, scale: float) -> float:
        if self._dense:
            return 12
        return 8.5 if scale >= 2 else 7.5

    def _pieces(self, layout: Layout) -> tuple[str, str, str]:
        """The scenery, the figures, and the labels of both."""
        bases = pieces.bases(self.tokens)
        crowds = defaultdict(list)
        for token in self.tokens:
            if token.spaces:
                crowds[frozenset(token.spaces), token.is_floor].append(token)
        floor = figures = names = ""
        for (spaces, on_floor), crowd in crowds.items():
            centres = [layout.centres[space] for space in crowd[0].spaces]
            places, scale = _arranged(len(crowd), centres, on_floor=on_floor)
            # Scenery has no room for its name under a figure, nor has a figure in a crowd.
            named = (spaces, False) not in crowds if on_floor else len(crowd) == 1
            for token, at in zip(crowd, places, strict=True):
                body = pieces.placed(pieces.figure(token, bases.get(token.side)), at, scale)
                if len(centres) == 2:
                    body = circle(0, 0, 11, INK, PAPER, 2).stamp(centres) + body
                if token.name == self.held:
                    body = circle(0, 0, 23 * scale, "#ffd23f", INK, 1.5).stamp([at]) + body
                covered = safe(json.dumps(token.spaces))
                body = f'<g data-piece="{safe(token.name)}" data-spaces="{covered}">{body}</g>'
                if on_floor:
                    floor += body
                else:
                    figures += body
                if named:
                    names += pieces.labels(token, at, scale, self._name_size(scale))
        return floor, figures, names

    def upper(self) -> str:
        """Marks, trails and pieces."""
        layout = layout_of(self.grid)
        tints, badges = self._marks(layout)
        floor, figures, names = self._pieces(layout)
        trails = "".join(_trail(trail, layout) for trail in self.overlay.trails)
        if self.grid.kind == "areas":
            names += "".join(pill(x, y - 29, area, 9, PAPER, INK) for area, (x, y) in layout.centres.items())
        return floor + tints + trails + figures + badges + names

    def picture(self) -> str:
        """The board as one SVG picture."""
        return svg(ground(self.grid, self.terrain) + self.upper(), self.bounds)

    def layers(self) -> tuple[str, str]:
        """The two pictures that a live board stacks, so that a click redraws only the upper."""
        lower = ground(self.grid, self.terrain) + targets(self.grid, self.terrain)
        return svg(lower, self.bounds), svg(self.upper(), self.bounds)

    def notes(self) -> dict[str, str]:
        """What each marked space means, in words."""
        legend = self.overlay.legend
        return {
            space: mark.note or f"{legend.get(mark.tone, '')} {mark.label}".strip()
            for space, mark in self.overlay.marks.items()
        }

    def _piece_legend(self) -> Iterator[tuple[str, str]]:
        bases = pieces.bases(self.tokens)
        for token in self.tokens:
            notes = [token.state] if token.state else []
            if not token.spaces:
                notes.append("off the board")
            label = f"{token.name} ({', '.join(notes)})" if notes else token.name
            yield pieces.figure(token, bases.get(token.side)), label

    def _terrain_legend(self) -> Iterator[tuple[str, str]]:
        letters = {text[0] for row in self.grid.rows for text in row}
        numbered = {text[0] for row in self.grid.rows for text in row if len(text) > 1}
        meanings = []
        for kind in self.terrain:
            if kind.letter not in letters:
                continue
            if kind.letter != ".":
                art = ART[kind.art]
                yield _swatch(art.ground) + "".join(shape.stamp() for shape in art.shapes), kind.name
            always_raised = kind.plates and kind.numbers[0] != 0
            if kind.letter in numbered or always_raised:
                meanings.append("height in plates" if kind.plates else kind.number_means.lower())
        if meaning := " or ".join(dict.fromkeys(meanings)):
            yield pill(0, 0, "3", 24), meaning

    def _tone_legend(self) -> Iterator[tuple[str, str]]:
        marked = {mark.tone for mark in self.overlay.marks.values()}
        for tone, meaning in self.overlay.legend.items():
            tint, pen, _ = _TONES[tone]
            trails = [trail for trail in self.overlay.trails if trail.tone == tone]
            if tone in marked:
                yield _swatch(tint) + _badge(tone, [(0, 0)], 1.5), meaning
            elif trails and trails[0].outline:
                yield _swatch(PAPER) + box(-13, -13, 26, 26, "none", pen, 5).stamp(), meaning
            elif trails:
                yield _swatch(PAPER) + line("-14,0 14,0", pen, 6).stamp(), meaning

    def legend(self) -> list[tuple[str, str]]:
        """A small picture and a label for each piece, terrain and tone on the board."""
        entries = [*self._piece_legend(), *self._terrain_legend(), *self._tone_legend()]
        return [(svg(body, (-20, -20, 40, 40)), label) for body, label in entries]

    def summary(self) -> str:
        """The picture in words."""
        grid = self.grid
        if grid.kind == "areas":
            size = f"{len(grid.spaces)} areas"
        else:
            size = f"{grid.width} by {grid.height} {grid.kind} spaces"
        standing = (token for token in self.tokens if token.spaces)
        where = [f"{token.name} at {describe(grid, self.terrain, token.spaces[0])}." for token in standing]
        return f"A board of {size}. " + " ".join(where).strip()
