"""A whole board: marks, trails and pieces over the ground, and its legend."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Figure, Overlay, Token, Tone

from .art import backdrop, svg
from .callouts import draw_callouts
from .figures import figure, ghost
from .ground import bare_spaces, describe, ground, hit_paths, kinds_of
from .isometric import isometric
from .layout import Layout, layout_of
from .legend import holding_entries, piece_words, terrain_entries, tone_entries
from .looks import Look, looks, with_newcomers
from .marks import draw_labels, draw_regions, regions_of
from .pieces import DrawnPiece, draw_pieces, lot
from .seating import Seat, seats, width_of
from .shapes import PAPER, Bounds, Point
from .tags import Box, Clearing, Tag, Word
from .terrain import ART
from .trails import draw_trail


@dataclass(frozen=True)
class _Upper:
    """What lies over the ground. The numbers go between `under` and `over`, if at all."""

    under: str
    numbers: str
    over: str
    pieces: list[DrawnPiece]


@lru_cache(maxsize=16)
def _lower_layer(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    return svg(ground(grid, terrain) + hit_paths(grid, terrain), layout_of(grid).bounds)


def _clearing(layout: Layout, seated: list[Seat]) -> Clearing:
    """The picture, less its coordinates and its pieces."""
    left, top, across, down = layout.bounds
    clearing = Clearing(Box(left + layout.margin, top + layout.margin, left + across, top + down))
    for seat in seated:
        # The corners of a base are empty or nearly so, and on hexes the next row's names need them.
        left, top, right, bottom = seat.box
        slack = 0 if layout.kind == "square" else seat.size * 0.12
        clearing.take(Box(left + slack, top, right - slack, bottom))
    return clearing


def _area_names(layout: Layout, clearing: Clearing) -> str:
    """These lie over the marks, whose outlines would cross them."""
    if layout.kind != "areas":
        return ""
    drawn = ""
    for wanted, name in layout.labels:
        tag = Tag((Word(name),), layout.lettering)
        place = clearing.inside(tag, wanted)
        clearing.take(tag.box(place))
        drawn += tag.draw(place)
    return drawn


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
    """The pieces that have been here so far. With these, no piece changes its look when another leaves."""

    @property
    def bounds(self) -> Bounds:
        return layout_of(self.grid).bounds

    @property
    def everyone(self) -> tuple[Token, ...]:
        """The pieces that are here or have been, in the order in which they get their looks."""
        return with_newcomers(self.cast, self.tokens)

    @cached_property
    def _looks(self) -> dict[tuple[str, Figure], Look]:
        return looks([*self.everyone, *self.overlay.ghosts])

    @cached_property
    def _regions(self) -> dict[Tone, list[str]]:
        start = [space for token in self.tokens if token.name == self.overlay.mover for space in token.spaces]
        return regions_of(self.grid, self.overlay.marks, start)

    def _aside(self, layout: Layout) -> dict[str, Point]:
        """Where the label goes on each marked space that holds a piece or a drawing: in a corner."""
        kinds, corner = kinds_of(self.grid, self.terrain), 15 - layout.lettering / 3
        aside = {}
        for space in self.overlay.marks:
            if ART[kinds[space].art].drawing:
                x, y = layout.centres[space]
                aside[space] = x - corner, y - corner
        for token in self.tokens:
            for space in token.spaces:
                (x, y), (middle_x, middle_y) = layout.centres[space], layout.middle(token.spaces)
                out = 12 if token.is_floor and len(token.spaces) > 1 else 16
                aside[space] = x + (out if x > middle_x else -out), y + (out if y > middle_y else -out)
        return aside

    @cached_property
    def _upper(self) -> _Upper:
        layout, overlay = layout_of(self.grid), self.overlay
        seated = seats(self.tokens, layout)
        clearing = _clearing(layout, seated)
        area_names = _area_names(layout, clearing)
        regions = draw_regions(layout, self._regions, bare_spaces(self.grid))
        occupied = {token.spaces[0] for token in self.tokens if token.spaces and not token.is_floor}
        trails = [draw_trail(trail, layout, occupied, clearing) for trail in overlay.trails]
        labels, numbers = draw_labels(layout, overlay.marks, self._aside(layout), clearing)
        pieces = draw_pieces(seated, self._looks, layout, clearing, held=self.held, targets=overlay.targets)
        ghosts = [
            ghost(self._looks[token.name, token.figure], layout.middle(token.spaces), width_of(token, layout))
            for token in overlay.ghosts
            if token.spaces
        ]
        under = [lot(token, layout) for token in self.tokens]
        under += [regions, *(trail.outline for trail in trails), *ghosts, area_names]
        under += [piece.markup for piece in pieces if piece.token.is_floor]
        over = [trail.line for trail in trails]
        over += [piece.markup for piece in pieces if not piece.token.is_floor]
        over += [trail.stops for trail in trails]
        over += [labels, draw_callouts(overlay.callouts, layout, clearing)]
        return _Upper("".join(under), numbers, "".join(over), pieces)

    def picture(self) -> str:
        """The board as one SVG picture."""
        paper = backdrop(self.bounds, PAPER)
        upper = self._upper
        numbers = upper.numbers if self.numbers else ""
        body = paper + ground(self.grid, self.terrain) + upper.under + numbers + upper.over
        return svg(body, self.bounds, "rk-stored")

    def layers(self) -> tuple[str, str]:
        """The two pictures that a live board stacks, so that a click redraws only the upper."""
        upper = self._upper
        classes = "rk-picture rk-show-numbers" if self.numbers else "rk-picture"
        body = upper.under + upper.numbers + upper.over
        return _lower_layer(self.grid, self.terrain), svg(body, self.bounds, classes)

    def isometric(self) -> str | None:
        """The board with its real heights, if its game has any."""
        if self.grid.kind != "square" or not any(kind.plates for kind in self.terrain):
            return None
        figures = [(token, self._looks[token.name, token.figure]) for token in self.tokens if token.spaces]
        return isometric(self.grid, self.terrain, figures, self.overlay, self._regions)

    def notes(self) -> dict[str, str]:
        """What each marked space means, in words."""
        legend = self.overlay.legend
        return {
            space: mark.note or f"{legend.get(mark.tone, '')} {mark.label}".strip()
            for space, mark in self.overlay.marks.items()
        }

    def legend(self) -> list[tuple[str, str]]:
        """A small picture and a label for each thing that the board does not explain by itself."""
        explained = {piece.token for piece in self._upper.pieces if piece.explained}
        entries = [
            (figure(token, self._looks[token.name, token.figure], (0, 0), 36), piece_words(token))
            for token in self.tokens
            if token not in explained
        ]
        entries += holding_entries(self.tokens)
        entries += terrain_entries(self.grid, self.terrain)
        entries += tone_entries(self.overlay)
        return [(svg(body, (-20, -20, 40, 40), "rk-stored"), label) for body, label in entries]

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
