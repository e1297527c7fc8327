"""The lower layer of a board: frame, terrain and heights. It changes only when the map does."""

from collections import defaultdict
from functools import lru_cache

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.terrain import Terrain, blocks

from .layout import SPACE, layout_of, mean_point
from .shapes import INK, PAPER, Point, box, line, n, path, pill, safe, text
from .terrain import ART

FRAME = "#2b3342"


def _heights(grid: Grid, kinds: dict[str, Terrain]) -> str:
    """Higher pips are darker, cast a shadow on lower ones, and show their height in plates."""
    layout = layout_of(grid)
    height = {}
    for space in grid.spaces:
        kind, number = kinds[grid.terrain(space)], grid.number(space)
        if number is None:
            number = min(kind.numbers, default=0)
        height[space] = kind.plates * number
    raised = [space for space in grid.spaces if height[space]]
    shades: dict[int, str] = defaultdict(str)
    cliffs = shadows = ""
    sides = {"N": "-20,-20 20,-20", "E": "20,-20 20,20", "S": "-20,20 20,20", "W": "-20,-20 -20,20"}
    for space in raised:
        x, y = layout.centres[space]
        shades[min(height[space], 18)] += layout.fills[space]
        for direction, side in sides.items():
            if height.get(grid.step(space, direction) or "", 0) < height[space]:
                cliffs += line(side).data(x, y)
                if direction in ("E", "S"):
                    shadows += line(side).data(x + 2.5, y + 2.5)
    drawn = [
        path(data, "#3a1d12", more=f' fill-opacity="{0.05 + level / 55:.2f}"')
        for level, data in shades.items()
    ]
    drawn += [
        path(shadows, stroke="#000000", width=5, more=' stroke-opacity=".3"'),
        path(cliffs, stroke=INK, width=2),
    ]
    for space in raised:
        x, y = layout.centres[space]
        drawn.append(pill(x + 8, y + 10, str(height[space]), 14))
    return "".join(drawn)


def _borders(grid: Grid, kind: Terrain) -> str:
    """A line just inside each block of a terrain, so that two side by side can be told apart."""
    centres, side = layout_of(grid).centres, kind.block * SPACE - 4
    middles = [mean_point([centres[space] for space in block]) for block in blocks(grid, kind)]
    border = box(-side / 2, -side / 2, side, side, "none", ART[kind.art].border, 3)
    return border.stamp(middles, f' class="rk-{kind.art}-border"')


@lru_cache(maxsize=16)
def ground(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """The board with nothing on it."""
    layout, kinds = layout_of(grid), {kind.letter: kind for kind in terrain}
    left, top, across, down = map(n, layout.bounds)
    drawn = [
        f'<rect x="{left}" y="{top}" width="{across}" height="{down}" rx="8" '
        f'fill="{FRAME}" class="rk-frame"/>'
    ]
    by_art = defaultdict(list)
    for space in grid.spaces:
        by_art[kinds[grid.terrain(space)].art].append(space)
    for art, spaces in by_art.items():
        fill = "".join(layout.fills[space] for space in spaces)
        drawn.append(path(fill, ART[art].ground, ART[art].ground, 0.6, f' class="rk-{art}"'))
    for art, spaces in by_art.items():
        centres: list[Point] = [
            spot for space in spaces for spot in layout.spots.get(space, [layout.centres[space]])
        ]
        drawn += [shape.stamp(centres) for shape in ART[art].shapes]
    areas = grid.kind == "areas"
    pen, width = ("#5d5a50", 1.8) if areas else ("#a8a492", 0.8)
    drawn.append(path("".join(layout.edges.values()), stroke=pen, width=width))
    drawn += [_borders(grid, kind) for kind in terrain if kind.block > 1]
    drawn.append(path(layout.seams, stroke=FRAME, width=3.5))
    drawn.append(path(layout.links, stroke="#c9861a", width=2.5, more=' stroke-dasharray="2 5"'))
    drawn += [
        text(x, y, label, 17 if grid.width > 16 else 11, PAPER, ' class="rk-edge"')
        for (x, y), label in layout.labels
    ]
    if any(kind.plates for kind in terrain):
        drawn.append(_heights(grid, kinds))
    elif not areas:
        for space in grid.spaces:
            if (number := grid.number(space)) is not None:
                x, y = layout.centres[space]
                drawn.append(pill(x + 11, y + 12, str(number), 10))
    return "".join(drawn)


def describe(grid: Grid, terrain: tuple[Terrain, ...], space: str) -> str:
    """A space in words."""
    kind = next(kind for kind in terrain if kind.letter == grid.terrain(space))
    number = grid.number(space)
    if number is None:
        return f"{space}, {kind.name}"
    return f"{space}, {kind.name} ({kind.number_means.lower()}: {number})"


@lru_cache(maxsize=16)
def targets(grid: Grid, terrain: tuple[Terrain, ...]) -> str:
    """An unseen outline for each space, which a live board's pointer and keyboard find."""
    layout = layout_of(grid)
    return "".join(
        f'<path data-space="{safe(space)}" data-at="{n(x)} {n(y)}" '
        f'data-says="{safe(describe(grid, terrain, space))}" d="{layout.fills[space]}" fill="none"/>'
        for space, (x, y) in layout.centres.items()
    )
