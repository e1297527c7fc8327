"""The lower layer of a board: coordinates, terrain and heights. It changes only when the map does."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain, blocks

from .art import art
from .layout import SPACE, Layout, layout_of
from .regions import cover, most_central, outline, outlines_of_each, patches, runs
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
    safe,
    segment,
    text,
)
from .tags import Box, Clearing, Tag, Word
from .terrain import ART, LEVEL_COLOURS, STUDDED


@lru_cache(maxsize=16)
def kinds_of(grid: Grid, terrain: tuple[Terrain, ...]) -> Mapping[str, Terrain]:
    """The terrain of each space."""
    by_letter = {kind.letter: kind for kind in terrain}
    return {space: by_letter[spelling[0]] for space, spelling in grid.texts.items()}


@lru_cache(maxsize=16)
def levels_of(grid: Grid, terrain: tuple[Terrain, ...]) -> Mapping[str, int]:
    """The height of each space in plates."""
    levels = {}
    for space, kind in kinds_of(grid, terrain).items():
        number = grid.number(space)
        levels[space] = kind.plates * (min(kind.numbers, default=0) if number is None else number)
    return levels


@lru_cache(maxsize=16)
def bare_spaces(grid: Grid) -> frozenset[str]:
    """The spaces that have no terrain and no height."""
    return frozenset(space for space, spelling in grid.texts.items() if spelling == ".")


@lru_cache(maxsize=16)
def pictured_spaces(grid: Grid, terrain: tuple[Terrain, ...]) -> frozenset[str]:
    """The spaces whose terrain has a drawing."""
    return frozenset(space for space, kind in kinds_of(grid, terrain).items() if ART[kind.art].drawing)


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


def _blocks(layout: Layout, kinds: Mapping[str, Terrain], levels: Mapping[str, int]) -> str:
    """Each height has its colour, and casts a shadow on what is lower."""
    at_level = defaultdict(list)
    for space, level in levels.items():
        at_level[level].append(space)
    drawn = ""
    for level, colour in level_colours(at_level).items():
        edge = outline(layout, at_level[level])
        drawn += path(edge, "#000000", more=' fill-opacity=".22" transform="translate(2 3)"')
        drawn += path(edge, colour, "#5b4636", 1.2, ' class="rk-raised"')
    return drawn + _studs([layout.centres[space] for space, kind in kinds.items() if kind.art in STUDDED])


def _grid_lines(layout: Layout, plain: str) -> str:
    if layout.kind == "square":
        right, bottom = max(layout.centres.values())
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


def _borders(grid: Grid, kind: Terrain) -> str:
    """A line just inside each block of a terrain, so that two side by side can be told apart."""
    layout, side = layout_of(grid), kind.block * SPACE - 5
    border = box(-side / 2, -side / 2, side, side, "none", ART[kind.art].border, 2)
    return border.stamp(map(layout.middle, blocks(grid, kind)), f' class="rk-{kind.art}-border"')


def _corner(tag: Tag, centre: Point) -> Point:
    """Where a number goes in a space."""
    return centre[0] + 19 - tag.across / 2, centre[1] + 19 - tag.down / 2


@lru_cache(maxsize=16)
def map_numbers(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """The number that the map gives each space, unless it is a height."""
    if grid.kind == "areas" or has_heights(terrain):
        return ""
    layout, places = layout_of(grid), defaultdict(list)
    for space, spelling in grid.texts.items():
        if digits := spelling[1:]:
            places[int(digits)].append(layout.centres[space])
    tags = {number_tag(number, layout.lettering): centres for number, centres in places.items()}
    return "".join(tag.stamp([_corner(tag, centre) for centre in centres]) for tag, centres in tags.items())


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
    layout, name = layout_of(grid), kinds_of(grid, terrain)[space].art
    centre = layout.centres[space]
    part = min(layout.parts(space), key=lambda part: math.dist(mean_point(part), centre))
    patch = polygon([between(corner, centre, 0.03) for corner in part], ART[name].ground)
    return patch.stamp(more=f' class="rk-{name}"')


def terrain_sign(grid: Grid, terrain: tuple[Terrain, ...], space: str, clearing: Clearing) -> str:
    """A small drawing of a space's terrain, at the top right of a figure that hides the large one."""
    (x, y), name = layout_of(grid).centres[space], kinds_of(grid, terrain)[space].art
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
    layout, kinds = layout_of(grid), kinds_of(grid, terrain)
    by_art = defaultdict(list)
    for space, kind in kinds.items():
        by_art[kind.art].append(space)
    # The game's plain ground lies under everything, so that no gap shows at a rounded corner.
    plain, radius = terrain[0].art, 6 if layout.kind == "square" else 0
    fills = {plain: list(grid.spaces)} | {name: spaces for name, spaces in by_art.items() if name != plain}
    drawn = [
        path(cover(layout, spaces, radius=radius), ART[name].ground, more=f' class="rk-{name}"')
        for name, spaces in fills.items()
    ]
    drawn.append(_grid_lines(layout, plain))
    if has_heights(terrain):
        drawn.append(_blocks(layout, kinds, levels_of(grid, terrain)))
    for name, spaces in by_art.items():
        if ART[name].drawing or ART[name].sign:
            drawn.append(ART[name].motifs(layout.middles_of_parts(spaces)))
    drawn += [_borders(grid, kind) for kind in terrain if kind.block > 1]
    drawn.append(path(layout.link_lines(), "none", "#b98510", 2.5, ' stroke-dasharray="2 6"'))
    if layout.kind != "areas":
        drawn.append(_coordinates(layout))
    return "".join(drawn)


def _terrain_words(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    kind, number = kinds_of(grid, terrain)[space], grid.number(space)
    return kind.name if number is None else f"{kind.name} ({kind.number_means.lower()}: {number})"


def describe(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    """A space in words."""
    return f"{space}, {_terrain_words(grid, terrain, space)}"


def hit_paths(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """An unseen outline for each space, which a live board's pointer and keyboard find."""
    layout, samples = layout_of(grid), {spelling: space for space, spelling in grid.texts.items()}
    words = {spelling: safe(_terrain_words(grid, terrain, space)) for spelling, space in samples.items()}
    names = map(safe, grid.spaces) if grid.kind == "areas" else grid.spaces
    spaces = zip(names, layout.centres.values(), grid.texts.values(), outlines_of_each(layout), strict=True)
    return "".join(
        f'<path data-space="{name}" data-at="{n(x)} {n(y)}" '
        f'data-says="{name}, {words[spelling]}" d="{data}" fill="none"/>'
        for name, (x, y), spelling, data in spaces
    )
