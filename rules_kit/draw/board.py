"""A whole board: marks, trails and pieces over the ground, and its legend."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Callout, Figure, Overlay, Token, Tone

from .areas import name_tag
from .art import backdrop, svg
from .callouts import draw_callouts
from .dark import dark_style
from .figures import ghost
from .ground import (
    bare_spaces,
    cleared_ground,
    describe,
    ground,
    has_heights,
    heights,
    kind_of,
    map_numbers,
    pictured_spaces,
    terrain_sign,
    words_by_spelling,
)
from .isometric import isometric
from .layout import SPACE, Layout, layout_of
from .legend import callout_entries, holding_entries, piece_entries, terrain_entries, tone_entries
from .looks import Look, looks, with_newcomers
from .marks import draw_labels, draw_numbers, draw_regions, label_place, regions_of
from .pieces import draw_pieces, lot
from .seating import Seat, seats
from .shading import Shading, draw_shading
from .shapes import PAPER, Bounds, Point, group
from .tags import Box, Clearing
from .targets import targets
from .terrain import ART
from .trails import as_far_as, draw_refusal, draw_trail

_WIDE_MAP = 800
"""A phone shows a wider map so small that the stylesheet enlarges the names of its areas."""


@dataclass(frozen=True)
class _Upper:
    """What lies over the ground, and what found no room there."""

    plain: str
    numbered: Callable[[], str]
    """The same with the costs and distances."""
    has_numbers: bool
    unexplained: list[Token]
    unplaced: list[Callout]


@lru_cache(maxsize=16)
def _lower_layer(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    plan = targets(grid, words_by_spelling(grid, terrain))
    return svg(ground(grid, terrain) + plan, layout_of(grid).bounds)


def _clearing(layout: Layout, seated: list[Seat]) -> Clearing:
    """The picture, less its coordinates and its pieces."""
    left, top, across, down = layout.bounds
    clearing = Clearing(Box(left + layout.margin, top + layout.margin, left + across, top + down))
    for place, _ in layout.labels if layout.kind == "hex" else ():
        clearing.take(Box.at(place, layout.margin, layout.margin))
    for seat in seated:
        # The corners of a base are empty or nearly so, and on hexes the next row's names need them.
        left, top, right, bottom = seat.box
        slack = 0 if layout.kind == "square" else seat.size * 0.12
        clearing.take(Box(left + slack, top, right - slack, bottom))
    return clearing


def _area_names(grid: Grid, terrain: tuple[Terrain, ...], signed: list[str], clearing: Clearing) -> str:
    """These lie over the marks, whose outlines would cross them. An area of one part has its sign there."""
    layout, drawn = layout_of(grid), ""
    is_wide, names = layout.bounds[2] > _WIDE_MAP, Clearing(Box(0, 0, 0, 0))
    for area in grid.spaces:
        has_sign = area in signed and len(layout.parts(area)) == 1
        sign = ART[kind_of(grid, terrain, area).art].drawing if has_sign else ""
        tag, wanted = name_tag(layout, area, sign)
        place = x, y = clearing.inside(tag, wanted)
        if names.is_free(tag.box(place)):
            clearing.take(tag.box(place))
        else:  # Each name is placed by its own area's shape, so two long ones may meet at a border.
            steps = ((tag.down, 0), (-tag.down, 0), (0, -tag.down), (0, tag.down))
            others = [clearing.inside(tag, (x + across, y + down)) for across, down in steps]
            place = clearing.best_place(
                tag, [one for one in others if names.is_free(tag.box(one))] or [place]
            )
        names.take(tag.box(place))
        drawn += group(tag.draw(place), "rk-small-name") if is_wide else tag.draw(place)
    return drawn


def keys_to(entries: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """The drawings of a legend as whole pictures, each with its label."""
    return [(svg(dark_style(body) + body, (-20, -20, 40, 40), "rk-stored"), label) for body, label in entries]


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
    shading: Shading | None = None
    """The danger on each space."""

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
        movers = (token for token in (*self.overlay.ghosts, *self.tokens) if token.name == self.overlay.mover)
        return regions_of(
            self.grid, self.overlay.marks, [space for token in movers for space in token.spaces]
        )

    def _aside(self, layout: Layout) -> dict[str, Point]:
        """How far off centre the label goes on each space that holds a piece or a drawing."""
        corner = 15 - layout.lettering / 3
        # Names lie across the top and the bottom of a hex.
        beside: Point = (-15, 0) if layout.kind == "hex" else (-corner, -corner)
        aside = dict.fromkeys(pictured_spaces(self.grid, self.terrain), beside)
        floors = {token.spaces for token in self.tokens if token.is_floor}
        for token in sorted(self.tokens, key=lambda token: not token.is_floor):
            for space in token.spaces:
                (x, y), (middle_x, middle_y) = layout.centres[space], layout.middle(token.spaces)
                out = 12 if token.is_floor and len(token.spaces) > 1 else 16
                # Scenery looks out from the top left of a figure that stands on it.
                right = x > middle_x or (not token.is_floor and (space,) in floors)
                lower = out if token.is_floor or len(token.spaces) == 2 else -5  # A name may lie below.
                aside[space] = out if right else -out, lower if y > middle_y else -out
        return aside

    def _ghosts(self, layout: Layout, clearing: Clearing) -> str:
        """One ghost stands for all that left a place, and none where a figure stands now."""
        taken, drawn = {token.spaces for token in self.tokens if not token.is_floor}, ""
        for token in self.overlay.ghosts:
            if token.spaces and token.spaces not in taken:
                taken.add(token.spaces)
                (seat,) = seats([token], layout)
                clearing.take(seat.box)
                drawn += ghost(self._looks[token.name, token.figure], seat.at, seat.size, seat.feet)
        return drawn

    @cached_property
    def _upper(self) -> _Upper:
        """Whatever is placed first has the pick of the room."""
        layout, overlay, bare = layout_of(self.grid), self.overlay, bare_spaces(self.grid)
        pictured = pictured_spaces(self.grid, self.terrain)
        # A sign stands in for the drawing that a figure of one space would hide.
        lone = {one.spaces[0] for one in self.tokens if len(one.spaces) == 1 and not one.is_floor}
        signed = [] if has_heights(self.terrain) else sorted(lone & pictured)
        seated, aside = seats(self.tokens, layout, signed), self._aside(layout)
        figures = [seat for seat in seated if not seat.token.is_floor]
        occupied = {space for seat in figures for space in seat.token.spaces}
        clearing = _clearing(layout, seated)
        busy = occupied.union(*(trail.spaces for trail in overlay.trails))
        of_the_map = heights(self.grid, self.terrain, busy, clearing) + map_numbers(self.grid, self.terrain)
        if layout.kind == "areas":
            of_the_map += _area_names(self.grid, self.terrain, signed, clearing)
        else:
            of_the_map += "".join(terrain_sign(self.grid, self.terrain, space, clearing) for space in signed)
        trails = [
            draw_trail(trail, layout, figures, clearing, bare=bare, pictured=pictured)
            for trail in (as_far_as(trail, overlay.refused_step) for trail in overlay.trails)
        ]
        if overlay.refused_step:
            trails.append(draw_refusal(overlay.refused_step, layout, clearing))
        labels, labelled = draw_labels(layout, overlay.marks, aside, clearing)

        def counted() -> Iterator[str]:
            return (space for space, mark in overlay.marks.items() if mark.label and space not in labelled)

        for space in set(counted()) - occupied if self.numbers else ():
            clearing.take(Box.at(label_place(layout, space, aside), layout.lettering, layout.lettering))
        pieces = draw_pieces(seated, self._looks, layout, clearing, held=self.held, targets=overlay.targets)
        ghosts = self._ghosts(layout, clearing)
        for space in (space for space, mark in overlay.marks.items() if mark.keep_clear):
            clearing.take(Box.at(layout.centres[space], SPACE * 0.8, SPACE * 0.8))
        chips = draw_callouts(overlay.callouts, layout, clearing, pictured)

        def numbers(*, on_figures: bool) -> str:
            spaces = [space for space in counted() if (space in occupied) == on_figures]
            return draw_numbers(layout, overlay.marks, spaces, aside)

        under = "".join(cleared_ground(self.grid, self.terrain, space) for space in signed)
        under += "".join(lot(token, layout) for token in self.tokens)
        # Two tints would muddy each other, so over danger a region is little more than its outline.
        under += draw_shading(layout, self.shading) if self.shading else ""
        under += draw_regions(layout, self._regions, () if self.shading else bare)
        under += "".join(trail.outline for trail in trails) + of_the_map
        under += "".join(piece.markup for piece in pieces if piece.lies_low) + ghosts
        over = "".join(trail.line for trail in trails)
        over += "".join(piece.markup for piece in pieces if not piece.lies_low)
        top = "".join(trail.stops for trail in trails) + labels + "".join(chips.values())
        explained = {piece.token for piece in pieces if piece.explained}
        return _Upper(
            plain=under + over + top,
            numbered=lambda: under + numbers(on_figures=False) + over + numbers(on_figures=True) + top,
            has_numbers=any(counted()),
            unexplained=[token for token in self.tokens if token not in explained],
            unplaced=[callout for index, callout in enumerate(overlay.callouts) if index not in chips],
        )

    def picture(self, *, themed: bool = False, numbers: bool = True) -> str:
        """The board as one SVG picture: on its own paper, or `themed` by the stylesheet of a page.

        Without `numbers` it leaves out the costs and distances, even if the scene shows them.
        """
        upper = self._upper.numbered() if numbers and self.numbers else self._upper.plain
        body = ground(self.grid, self.terrain) + upper
        if themed:
            return svg(body, self.bounds)
        return svg(backdrop(self.bounds, PAPER) + body, self.bounds, "rk-stored")

    @property
    def has_numbers(self) -> bool:
        """Whether it has any costs or distances to show on demand."""
        return self._upper.has_numbers

    def layers(self, *, numbers: bool = False) -> tuple[str, str]:
        """The two pictures that a live board stacks, so that a click redraws only the upper."""
        upper = self._upper.numbered() if numbers else self._upper.plain
        return _lower_layer(self.grid, self.terrain), svg(upper, self.bounds)

    def isometric(self, *, themed: bool = False) -> str | None:
        """The board with its real heights, if its game has any."""
        if self.grid.kind != "square" or not has_heights(self.terrain):
            return None
        figures = [(token, self._looks[token.name, token.figure]) for token in self.tokens if token.spaces]
        return isometric(self.grid, self.terrain, figures, self.overlay, self._regions, themed=themed)

    def notes(self) -> dict[str, str]:
        """What each marked space means, in words."""
        legend = self.overlay.legend
        notes = {
            space: mark.note or f"{legend.get(mark.tone, '')} {mark.label}".strip()
            for space, mark in self.overlay.marks.items()
        }
        if shading := self.shading:
            for space, grade in shading.spaces.items():
                notes[space] = ". ".join(filter(None, (notes.get(space), shading.grades[grade])))
        return notes

    def legend(self) -> list[tuple[str, str]]:
        """A small picture and a label for each thing that the board does not explain by itself."""
        # Scenery that has gone needs no key, since its rubble is on the board.
        tokens = [
            one for one in self._upper.unexplained if one.spaces or not one.is_floor or one.name == self.held
        ]
        entries = [*piece_entries(tokens, self._looks), *callout_entries(self._upper.unplaced)]
        entries += holding_entries(self.tokens)
        entries += terrain_entries(self.grid, self.terrain)
        entries += tone_entries(self.overlay)
        return keys_to(entries)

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
