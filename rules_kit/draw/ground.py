"""The lower layer of a board: coordinates, terrain and heights. It changes only when the map does."""

import math
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Mapping
from functools import lru_cache
from itertools import chain

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain, blocks

from .art import art
from .layout import SPACE, Layout, layout_of
from .regions import cover, most_central, outline, patches, runs
from .shapes import (
    INK,
    PAPER,
    SOFT_INK,
    Point,
    between,
    box,
    circle,
    group,
    mean_point,
    n,
    path,
    polygon,
    segment,
    text,
)
from .stamps import CENTRE, lettering, stamps
from .tags import Box, Clearing, Tag, Word
from .terrain import ART, LEVEL_COLOURS, STUDDED, Art


@lru_cache(maxsize=16)
def _spelt(grid: Grid) -> Mapping[str, list[str]]:
    """The spaces of each spelling on the map. A large map has many spaces, but few spellings."""
    spaces = defaultdict(list)
    for space, spelling in zip(grid.spaces, chain(*grid.rows), strict=True):
        spaces[spelling].append(space)
    return dict(spaces)


def kind_of(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> Terrain:
    letter = grid.terrain(space)
    return next(kind for kind in terrain if kind.letter == letter)


@lru_cache(maxsize=16)
def _by_art(grid: Grid, terrain: tuple[Terrain, ...]) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for spaces in _spelt(grid).values():
        found[kind_of(grid, terrain, spaces[0]).art] += spaces
    return dict(found)


@lru_cache(maxsize=16)
def levels_of(grid: Grid, terrain: tuple[Terrain, ...]) -> Mapping[str, int]:
    """The height of each space in plates."""
    levels = {}
    for spelling, spaces in _spelt(grid).items():
        kind, number = kind_of(grid, terrain, spaces[0]), grid.number(spaces[0])
        levels[spelling] = kind.plates * (min(kind.numbers, default=0) if number is None else number)
    return {space: levels[spelling] for space, spelling in grid.texts.items()}


@lru_cache(maxsize=16)
def bare_spaces(grid: Grid) -> frozenset[str]:
    """The spaces that have no terrain and no height."""
    return frozenset(_spelt(grid).get(".", ()))


@lru_cache(maxsize=16)
def pictured_spaces(grid: Grid, terrain: tuple[Terrain, ...]) -> frozenset[str]:
    """The spaces whose terrain has a drawing."""
    return frozenset().union(
        *(spaces for name, spaces in _by_art(grid, terrain).items() if ART[name].drawing)
    )


def level_colours(levels: Iterable[int]) -> dict[int, str]:
    """A colour for each height above the ground, lowest first."""
    raised = sorted(set(levels) - {0})
    return {level: LEVEL_COLOURS[rank % len(LEVEL_COLOURS)] for rank, level in enumerate(raised)}


@lru_cache(maxsize=256)
def number_tag(number: int | str, size: float) -> Tag:
    """A number that is part of the map, such as a height. It is drawn on ink."""
    return Tag((Word(str(number), PAPER, "rk-on-ink"),), size, backing=INK)


def _studs(centres: list[Point]) -> str:
    """A row of studs is one dotted line, which keeps a large field light."""
    rows = "".join(f"M{n(x)} {n(y)}h{width - SPACE + 1}" for x, y, width in runs(centres))
    dots = ' stroke-dasharray="0.01 39.99"'
    shadows = path(rows, "none", "#000000", 20, f'{dots} stroke-opacity=".12" transform="translate(1 1.5)"')
    return shadows + path(rows, "none", "#ffffff", 19, f'{dots} stroke-opacity=".45" class="rk-studs"')


def _blocks(layout: Layout, studded: Container[str], levels: Mapping[str, int]) -> str:
    """Each height has its colour, and casts a shadow on what is lower."""
    at_level = defaultdict(list)
    for space, level in levels.items():
        at_level[level].append(space)
    drawn = ""
    for level, colour in level_colours(at_level).items():
        edge = outline(layout, at_level[level])
        drawn += path(edge, "#000000", more=' fill-opacity=".22" transform="translate(2 3)"')
        drawn += path(edge, colour, "#5b4636", 1.2, ' class="rk-raised"')
    return drawn + _studs([layout.centres[space] for space in levels if space in studded])


def _grid_lines(grid: Grid, plain: str) -> str:
    layout = layout_of(grid)
    if layout.kind == "square":
        right, bottom = layout.centres[grid.spaces[-1]]
        data = "".join(f"M{x} -20v{n(bottom + SPACE)}" for x in range(20, int(right), SPACE))
        data += "".join(f"M-20 {y}h{n(right + SPACE)}" for y in range(20, int(bottom), SPACE))
        return path(data, "none", INK, 0.8, ' stroke-opacity=".13" class="rk-grid"')
    data = "".join(
        segment(start, end)
        for space in layout.centres
        for start, end, beyond in layout.sides(space)
        if beyond and space < beyond
    )
    if plain == "open":  # It is too pale for seams of paper to show.
        return path(data, "none", INK, 0.9, ' stroke-opacity=".22" class="rk-grid"')
    drawn = path(data, "none", PAPER, 2.4 if layout.kind == "areas" else 1.3, ' class="rk-halo"')
    return drawn + path(layout.seams, "none", SOFT_INK, 2, ' class="rk-seam"')


def _motifs(layout: Layout, look: Art, spaces: list[str]) -> str:
    if layout.kind == "areas":
        return look.motifs(layout.middles_of_parts(spaces))
    if look.is_drawn(len(spaces)):
        return look.motifs([layout.centres[space] for space in spaces])
    return stamps(layout, look.sign, spaces) if look.sign else ""


def _borders(grid: Grid, kind: Terrain) -> str:
    """A line just inside each block of a terrain, so that two side by side can be told apart."""
    layout, side = layout_of(grid), kind.block * SPACE - 5
    border = box(-side / 2, -side / 2, side, side, "none", ART[kind.art].border, 2)
    return border.stamp(map(layout.middle, blocks(grid, kind)), f' class="rk-{kind.art}-border"')


def _corner(tag: Tag, centre: Point = CENTRE) -> Point:
    """Where a number goes in a space."""
    return centre[0] + 19 - tag.across / 2, centre[1] + 19 - tag.down / 2


@lru_cache(maxsize=16)
def map_numbers(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """The number that the map gives each space, unless it is a height."""
    if grid.kind == "areas" or has_heights(terrain):
        return ""
    layout, drawn = layout_of(grid), ""
    for spaces in _spelt(grid).values():
        if (number := grid.number(spaces[0])) is not None:
            tag, words = number_tag(number, layout.lettering), dict.fromkeys(spaces, str(number))
            drawn += stamps(layout, tag.plate, spaces, _corner(tag))
            drawn += lettering(layout, words, tag.size, PAPER, "rk-on-ink", _corner(tag))
    return drawn


def has_heights(terrain: tuple[Terrain, ...]) -> bool:
    return any(kind.plates for kind in terrain)


@lru_cache(maxsize=16)
def _plateaus(grid: Grid, terrain: tuple[Terrain, ...]) -> list[tuple[int, list[str], str]]:
    """Each raised patch: its height, its spaces and the most central of them."""
    layout = layout_of(grid)
    raised = {space: level for space, level in levels_of(grid, terrain).items() if level}
    return [(level, patch, most_central(layout, patch)) for level, patch in patches(layout, raised)]


def heights(grid: Grid, terrain: tuple[Terrain, ...], busy: Collection[str], clearing: Clearing) -> str:
    """Each patch of one height shows it once, on a space that is not `busy` if it has one."""
    layout, drawn = layout_of(grid), ""
    for level, patch, central in _plateaus(grid, terrain) if has_heights(terrain) else ():
        free = [space for space in patch if space not in busy] if central in busy else []
        tag = number_tag(level, layout.lettering)
        place = _corner(tag, layout.centres[most_central(layout, free) if free else central])
        clearing.take(tag.box(place))
        drawn += tag.draw(place)
    return drawn


def cleared_ground(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    """A patch over the large drawing of a space's terrain, for when its sign stands in for it."""
    layout, name = layout_of(grid), kind_of(grid, terrain, space).art
    centre = layout.centres[space]
    part = min(layout.parts(space), key=lambda part: math.dist(mean_point(part), centre))
    patch = polygon([between(corner, centre, 0.03) for corner in part], ART[name].ground)
    return patch.stamp(more=f' class="rk-{name}"')


def terrain_sign(grid: Grid, terrain: tuple[Terrain, ...], space: str, clearing: Clearing) -> str:
    """A small drawing of a space's terrain, at the top right of a figure that hides the large one."""
    (x, y), name = layout_of(grid).centres[space], kind_of(grid, terrain, space).art
    at = x + 12, y - 13
    clearing.take(Box.at(at, 17, 17))
    disc = circle(*at, 10.5, ART[name].ground, PAPER, 1).stamp(more=f' class="rk-{name} rk-halo"')
    return disc + art(ART[name].drawing, at, 27)


def _coordinates(layout: Layout) -> str:
    size = layout.lettering * 0.85
    return group("".join(text(x, y, label, size, SOFT_INK) for (x, y), label in layout.labels), "rk-edge")


@lru_cache(maxsize=16)
def ground(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """The board with nothing on it."""
    layout, by_art = layout_of(grid), _by_art(grid, terrain)
    # The game's plain ground lies under everything, so that no gap shows at a rounded corner.
    plain, radius = terrain[0].art, 6 if layout.kind == "square" else 0
    fills = {plain: grid.spaces} | {name: spaces for name, spaces in by_art.items() if name != plain}
    drawn = [
        path(cover(layout, spaces, radius=radius), ART[name].ground, more=f' class="rk-{name}"')
        for name, spaces in fills.items()
    ]
    drawn.append(_grid_lines(grid, plain))
    if has_heights(terrain):
        studded = {space for name in STUDDED for space in by_art.get(name, ())}
        drawn.append(_blocks(layout, studded, levels_of(grid, terrain)))
    drawn += [_motifs(layout, ART[name], spaces) for name, spaces in by_art.items()]
    drawn += [_borders(grid, kind) for kind in terrain if kind.block > 1]
    drawn.append(path(layout.link_lines(), "none", "#b98510", 2.5, ' stroke-dasharray="2 6"'))
    if layout.kind != "areas":
        drawn.append(_coordinates(layout))
    return "".join(drawn)


def _terrain_words(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    kind, number = kind_of(grid, terrain, space), grid.number(space)
    return kind.name if number is None else f"{kind.name} ({kind.number_means.lower()}: {number})"


def describe(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    """A space in words."""
    return f"{space}, {_terrain_words(grid, terrain, space)}"


def words_by_spelling(grid: Grid, terrain: tuple[Terrain, ...]) -> dict[str, str]:
    """The terrain of each spelling on the map, in words."""
    return {spelling: _terrain_words(grid, terrain, spaces[0]) for spelling, spaces in _spelt(grid).items()}
