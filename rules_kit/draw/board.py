"""A whole board: marks, trails and pieces over the ground, and its legend."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Overlay, Token, Tone, Trail

from . import tokens as pieces
from .ground import describe, ground, targets
from .layout import SPACE, Layout, layout_of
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
        points = [point for index, point in enumerate(points) if not index or point != points[index - 1]]
        if len(points) < 2:
            return ""
        (x1, y1), (x2, y2) = points[-2:]
        dx, dy = (x2 - x1) / math.dist(*points[-2:]), (y2 - y1) / math.dist(*points[-2:])
        barbs = [(x2 - dx * 12 - dy * side, y2 - dy * 12 + dx * side) for side in (6, -6)]
        head = polygon([(x2, y2), *barbs], pen, PAPER).stamp()
        data = line([*points[:-1], (x2 - dx * 10, y2 - dy * 10)]).data(0, 0)
    dashes = ' stroke-dasharray="6 6"' if trail.tone == "bad" else ""
    return (
        f'<g class="rk-trail">{path(data, "none", PAPER, 5.5)}{path(data, "none", pen, 3, dashes)}{head}</g>'
    )


@dataclass(frozen=True)
class Scene:
    """Everything in one picture of a board."""

    grid: Grid
    terrain: tuple[Terrain, ...]
    tokens: tuple[Token, ...] = ()
    overlay: Overlay = field(default_factory=Overlay)
    held: str | None = None
    """The piece that the reader has picked up."""

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return layout_of(self.grid).bounds

    @property
    def _dense(self) -> bool:
        """A large board is shown small, so its lettering is drawn larger."""
        return self.grid.width > 16 and self.grid.kind != "areas"

    def _marks(self, layout: Layout) -> tuple[str, str]:
        """The tints, which go under trails and pieces, and the badges."""
        by_tone = defaultdict(list)
        for space, mark in self.overlay.marks.items():
            by_tone[mark.tone].append(space)
        scale = 1.3 if self._dense else 1
        dx, dy = (-7, -7) if self._dense else (-23, -4) if self.grid.kind == "areas" else (-9.5, -9.5)
        tints = badges = ""
        areas = self.grid.kind == "areas"
        for tone, spaces in by_tone.items():
            # Terrain takes only a light tint, so that water stays blue.
            for opacity, plain in ((".42", True), (".14", False)):
                fill = "".join(
                    layout.fills[one] for one in spaces if (self.grid.text(one) == "." and not areas) == plain
                )
                tints += path(fill, _TONES[tone][0], more=f' fill-opacity="{opacity}" class="rk-{tone}"')
            places = [(x + dx, y + dy) for x, y in (layout.centres[space] for space in spaces)]
            badges += _badge(tone, places, scale)
            for space, (x, y) in zip(spaces, places, strict=True):
                label = self.overlay.marks[space].label
                if len(label) > 3:
                    badges += pill(x - dx, y, label, 8 * scale, PAPER, INK)
                elif label:
                    badges += text(x, y, label, (12, 10, 7.5)[len(label) - 1] * scale)
        return tints, badges

    def _pieces(self, layout: Layout) -> tuple[str, str, str]:
        """The scenery, the figures, and the labels of both."""
        bases = pieces.bases(self.tokens)
        crowds = defaultdict(list)
        for token in self.tokens:
            if token.spaces:
                crowds[frozenset(token.spaces), token.is_floor].append(token)
        floor = figures = names = ""
        for (spaces, low), crowd in crowds.items():
            centres = [layout.centres[space] for space in crowd[0].spaces]
            x, y = (sum(axis) / len(centres) for axis in zip(*centres, strict=True))
            size = max(1.15 if len(centres) == 2 else 1, math.sqrt(len(centres)) // 1)
            columns = 1 if low else math.ceil(math.sqrt(len(crowd)))
            rows = 1 if low else math.ceil(len(crowd) / columns)
            scale = size / columns * (1.25 if columns > 1 else 1)
            for index, token in enumerate(crowd):
                row, column = (0, 0) if low else divmod(index, columns)
                pitch = 36 * scale
                at = (x + (column - (columns - 1) / 2) * pitch, y + (row - (rows - 1) / 2) * pitch)
                body = pieces.placed(pieces.figure(token, bases.get(token.side)), at, scale)
                if len(centres) == 2:
                    body = circle(0, 0, 11, INK, PAPER, 2).stamp(centres) + body
                if token.name == self.held:
                    body = circle(0, 0, 23 * scale, "#ffd23f", INK, 1.5).stamp([at]) + body
                covered = safe(json.dumps(token.spaces))
                body = f'<g data-piece="{safe(token.name)}" data-spaces="{covered}">{body}</g>'
                floor, figures = (floor + body, figures) if low else (floor, figures + body)
                if columns == 1 and not (low and (spaces, False) in crowds):
                    names += pieces.labels(token, at, scale, 12 if self._dense else 8.5 if size >= 2 else 7.5)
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

    def legend(self) -> list[tuple[str, str]]:
        """A small picture and a label for each piece, terrain and tone on the board."""
        letters = {text[0] for row in self.grid.rows for text in row}
        bases = pieces.bases(self.tokens)
        tones = {mark.tone for mark in self.overlay.marks.values()}
        entries = []
        for token in self.tokens:
            notes = ", ".join(filter(None, (token.state, "" if token.spaces else "off the board")))
            entries.append(
                (pieces.figure(token, bases.get(token.side)), token.name + (f" ({notes})" if notes else ""))
            )
        for kind in self.terrain:
            if kind.letter in letters and kind.letter != ".":
                art = ART[kind.art]
                entries.append(
                    ("".join(s.stamp() for s in (box(-20, -20, 40, 40, art.ground), *art.shapes)), kind.name)
                )
        numbered = {text[0] for row in self.grid.rows for text in row if text[1:]}
        meanings = (
            "height in plates" if kind.plates else kind.number_means.lower()
            for kind in self.terrain
            if kind.letter in numbered or (kind.plates and kind.letter in letters and kind.numbers[0])
        )
        if meaning := " or ".join(dict.fromkeys(meanings)):
            entries.append((pill(0, 0, "3", 24), meaning))
        for tone, meaning in self.overlay.legend.items():
            tint, pen, _ = _TONES[tone]
            if tone in tones:
                entries.append((box(-20, -20, 40, 40, tint).stamp() + _badge(tone, [(0, 0)], 1.5), meaning))
            elif trail := next((trail for trail in self.overlay.trails if trail.tone == tone), None):
                stroke = (
                    box(-13, -13, 26, 26, "none", pen, 5) if trail.outline else line("-14,0 14,0", pen, 6)
                )
                entries.append((box(-20, -20, 40, 40, PAPER).stamp() + stroke.stamp(), meaning))
        return [(svg(body, (-20, -20, 40, 40)), label) for body, label in entries]

    def summary(self) -> str:
        """The picture in words."""
        grid = self.grid
        size = (
            f"{len(grid.spaces)} areas"
            if grid.kind == "areas"
            else f"{grid.width} by {grid.height} {grid.kind} spaces"
        )
        standing = (token for token in self.tokens if token.spaces)
        where = [f"{token.name} at {describe(grid, self.terrain, token.spaces[0])}" for token in standing]
        return f"A board of {size}. " + "".join(f"{one}. " for one in where).strip()
