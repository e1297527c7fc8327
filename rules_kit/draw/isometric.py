"""The brickfield seen from a corner, with its real heights."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import Cell, cell, column_name, space_name
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.pictures import Overlay, RefusedStep, Token, Tone, Trail

from .art import COATS, backdrop, svg
from .figures import base_of
from .ground import kind_of, level_colours, levels_of
from .looks import Look
from .shapes import INK, SOFT_INK, Point, Shape, between, group, line, mean_point, path, safe, text
from .solids import ACROSS, DOWN, PLATE, TREE, Block, View, brick_man, darker, project, shades
from .tags import Box, Clearing, Tag, Word, shortened
from .terrain import ART
from .tones import STYLES, edge, stroke, wash
from .trails import arrow, as_far_as, stop, way

_BASEPLATE = "#c5dbb0"
_BACKDROP = "#f3efe5"
_IN_THE_DARK = (
    "<style>@media (prefers-color-scheme: dark) {"
    ".rk-isometric .rk-backdrop {fill: #212939} .rk-isometric .rk-edge text {fill: #b5bccb}}</style>"
)
"""For a view that is stored as an image, which takes its page's theme but not its stylesheet."""
_WHOLE_FIELD = 16
"""A field that is wider or longer than this is shown only round its figures and their moves."""
_LEAST_WIDTH = 340
_PIP = (-0.5, 0.5)
_TOP = Block(_PIP, _PIP, (0, 0)).faces()[0]
_RIMS = {
    (0, -1): line([project(-0.5, -0.5), project(0.5, -0.5)]),
    (1, 0): line([project(0.5, -0.5), project(0.5, 0.5)]),
    (0, 1): line([project(0.5, 0.5), project(-0.5, 0.5)]),
    (-1, 0): line([project(-0.5, 0.5), project(-0.5, -0.5)]),
}
"""Each side of a pip's top, by the step to the pip beyond it."""
_STUD_SIDE = Shape((-8, -3), "v3a8 4.7 0 0 0 16 0v-3z")
_STUD_TOP = Shape((-8, -3), "a8 4.7 0 1 0 16 0a8 4.7 0 1 0-16 0z")
_WAVE = Shape((-10, -1), "q3 4 7 0q3 4 7 0q3 4 7 0", "none", "#4c93bd", 1.4)
_SHINE = Shape((-9, 1), "l10-6m-3 9l11-6", "none", "#7b869b", 1.2)
Window = tuple[range, range]
"""The columns and the rows that are shown."""


@dataclass(frozen=True, eq=False)
class _Field:
    """The pips in view. Those of one depth never hide each other, so each depth is drawn in one go."""

    cells: Mapping[str, Cell]
    levels: Mapping[Cell, int]
    ground: str
    """The baseplate, its coordinates, and what lies flat on it."""
    depths: Mapping[int, str]
    extent: Box

    def top(self, space: str) -> Point:
        return project(*self.cells[space], self.levels[self.cells[space]])


@lru_cache(maxsize=8)
def _view_of(grid: Grid, terrain: tuple[Terrain, ...]) -> View:
    """Look from where most risers face, so that a stair is seen from its foot."""
    levels = levels_of(grid, terrain)
    risers: Counter[str] = Counter()
    for space, level in levels.items():
        for direction in "NESW":
            if level and levels.get(grid.step(space, direction) or space, 0) < level:
                risers[direction] += 1
    # Figures mostly start in the west. On flat ground they stand at the back, and before a wall in front.
    east = not risers or risers["E"] > 1.5 * risers["W"]
    return View(east=east, south=risers["N"] <= 1.5 * risers["S"] + 2)


def _flats(tops: Sequence[tuple[Point, str]]) -> str:
    """The studs, waves and shine on the tops of pips, each given by its place and its terrain's art."""
    studs = [at for at, art in tops if art not in ("tile", "water")]
    return (
        path("".join(_STUD_SIDE.data(*at) for at in studs), "#000000", more=' fill-opacity=".13"')
        + path("".join(_STUD_TOP.data(*at) for at in studs), "#ffffff", more=' fill-opacity=".42"')
        + _WAVE.stamp(at for at, art in tops if art == "water")
        + _SHINE.stamp(at for at, art in tops if art == "tile")
    )


@cache
def _wall(side: int, low: int, high: int, course: int) -> tuple[Shape, Shape]:
    """The left (1) or right (2) face of part of a column, and the joints between its plates or bricks."""
    start = project(-0.5, 0.5) if side == 1 else project(0.5, -0.5)
    across = ACROSS if side == 1 else -ACROSS
    first = -(-low // course) * course
    joints = f"l{across} {DOWN}m{-across} {-DOWN - course * PLATE}" * len(range(first, high + 1, course))
    return Block(_PIP, _PIP, (low, high)).faces()[side], Shape((start[0], start[1] - first * PLATE), joints)


def _columns(
    cells: Sequence[Cell],
    levels: Mapping[Cell, int],
    kinds: Mapping[Cell, Terrain],
    colours: Mapping[int, str],
) -> str:
    """The raised pips of one depth. A wall is banded in the colours of the heights that it passes."""
    faces: dict[str, str] = defaultdict(str)
    joints = ""
    for u, v in cells:
        level, kind, foot = levels[u, v], kinds[u, v], project(u, v)
        colour = colours[level] if kind.art in ("plate", "brick") else ART[kind.art].ground
        faces[colour] += _TOP.data(*project(u, v, level))
        for side, beside in ((1, (u, v + 1)), (2, (u + 1, v))):
            low = levels.get(beside, 0)
            if low >= level:
                continue
            joints += _wall(side, low, level, kind.plates)[1].data(*foot)
            bands = [low, *(step for step in colours if low < step <= level)]
            for under, over in pairwise(bands if len(bands) <= 7 else [low, level]):
                faces[shades(colours[over])[side]] += _wall(side, under, over, 1)[0].data(*foot)
        for (du, dv), rim in _RIMS.items():
            if du + dv < 0 and levels.get((u + du, v + dv), 0) < level:
                joints += rim.data(*project(u, v, level))
    drawn = "".join(path(data, colour, colour, 0.5) for colour, data in faces.items())
    drawn += path(joints, "none", INK, 0.7, ' stroke-opacity=".3"')
    return drawn + _flats([(project(*at, levels[at]), kinds[at].art) for at in cells])


def _coordinates(view: View, window: Window) -> str:
    """Letters and numbers along the two nearest edges."""
    columns, rows = window
    near_row = rows[-1] + 1 if view.south else rows[0] - 1
    near_column = columns[-1] + 1 if view.east else columns[0] - 1
    # A large field is shown small, so it names every other pip, in larger letters.
    every, size = (2, 22) if len(columns) + len(rows) > 2 * _WHOLE_FIELD else (1, 11)
    labels = [((column, near_row), column_name(column)) for column in columns[::every]]
    labels += [((near_column, row), str(row + 1)) for row in rows[::every]]
    drawn = "".join(text(*project(*view.turn(at), -size / 14), label, size, SOFT_INK) for at, label in labels)
    return group(drawn, "rk-edge")


@lru_cache(maxsize=8)
def _field(grid: Grid, terrain: tuple[Terrain, ...], window: Window) -> _Field:
    all_levels = levels_of(grid, terrain)
    view, colours = _view_of(grid, terrain), level_colours(all_levels.values())
    cells = {space_name(column, row): view.turn((column, row)) for column in window[0] for row in window[1]}
    levels = {at: all_levels[space] for space, at in cells.items()}
    kinds = {at: kind_of(grid, terrain, space) for space, at in cells.items()}
    (u1, v1), (u2, v2) = min(levels), max(levels)
    slab = Block((u1 - 0.5, u2 + 0.5), (v1 - 0.5, v2 + 0.5), (-1, 0)).faces()
    ground = "".join(path(face.data(0, 0), fill) for face, fill in zip(slab, shades(_BASEPLATE), strict=True))
    flat = [(project(*at), kinds[at].art) for at, level in levels.items() if not level]
    for art, colour in (("forest", darker(_BASEPLATE, 0.12)), ("water", "#a9d3e8"), ("tile", "#eef2f8")):
        ground += path("".join(_TOP.data(*at) for at, kind in flat if kind == art), colour)
    by_depth = defaultdict(list)
    for at in levels:
        by_depth[sum(at)].append(at)
    depths = {}
    for depth, row in by_depth.items():
        trees = [project(*at, levels[at]) for at in row if kinds[at].art == "forest"]
        depths[depth] = _columns([at for at in row if levels[at]], levels, kinds, colours)
        depths[depth] += "".join(shape.stamp(trees) for shape in TREE)
    highest = min(project(*at, level)[1] for at, level in levels.items())
    extent = Box(project(u1, v2)[0] - 34, highest - 38, project(u2, v1)[0] + 34, project(u2, v2)[1] + 42)
    return _Field(cells, levels, ground + _flats(flat) + _coordinates(view, window), depths, extent)


def _window(grid: Grid, wanted: Sequence[str]) -> Window:
    cells = [cell(space) for space in wanted]
    spans = []
    for axis, size in enumerate((grid.width, grid.height)):
        if size <= _WHOLE_FIELD or not cells:
            spans.append(range(size))
            continue
        # It moves four pips at a time, so that a small move leaves the view as it was.
        first, last = min(at[axis] for at in cells) - 2, max(at[axis] for at in cells) + 2
        spans.append(range(max(0, first // 4 * 4), min(size, last // 4 * 4 + 4)))
    return spans[0], spans[1]


def _region(field: _Field, spaces: Sequence[str], tone: Tone) -> Iterator[tuple[int | None, str]]:
    """A region on the tops of its pips, in one part for each depth. The part on the ground has none."""
    inside = dict.fromkeys(field.cells[space] for space in spaces if space in field.cells)
    tops: dict[int | None, str] = defaultdict(str)
    rims: dict[int | None, str] = defaultdict(str)
    for u, v in inside:
        level = field.levels[u, v]
        depth, at = (u + v if level else None), project(u, v, level)
        tops[depth] += _TOP.data(*at)
        for (du, dv), rim in _RIMS.items():
            if (u + du, v + dv) not in inside or field.levels[u + du, v + dv] != level:
                rims[depth] += rim.data(*at)
    for depth, data in tops.items():
        pale = path(data, "#ffffff", more=' fill-opacity=".5"') if tone == "good" else wash(data, tone, 0.6)
        yield depth, pale + edge(rims[depth], tone)


def _over_the_tops(field: _Field, spaces: Sequence[str]) -> list[Point]:
    """A line over the tops of pips, which goes straight up or down each riser."""
    points = [field.top(spaces[0])]
    for here, there in pairwise(spaces):
        start, end = field.cells[here], field.cells[there]
        if field.levels[start] != field.levels[end]:
            riser = between(start, end, 0.5)
            points += [project(*riser, field.levels[start]), project(*riser, field.levels[end])]
        points.append(field.top(there))
    return points


def _is_blocked_shot(trail: Trail) -> bool:
    return trail.tone == "bad" and not trail.costs and len(trail.spaces) == len(set(trail.spaces)) == 2


def _dashes(field: _Field, trail: Trail) -> Iterator[tuple[int, str]]:
    """Each dash of a straight line that is not inside a wall, with its depth, so that walls hide it."""
    start, end = (field.cells[space] for space in trail.spaces)
    tail, tip = map(field.top, trail.spaces)
    count = max(1, round(math.dist(tail, tip) / 11))
    for dash in range(count):
        share = (dash + 0.25) / count
        u, v = map(round, between(start, end, share))
        if field.levels[u, v] <= field.levels[start] + (field.levels[end] - field.levels[start]) * share:
            yield u + v, way([between(tail, tip, part / count) for part in (dash, dash + 0.45)], "bad")


def _head_to_head(field: _Field, spaces: Sequence[str], occupied: Mapping[str, Token]) -> list[Point]:
    """A clear shot between two figures goes over what is lower, and stops short of each face."""
    tail, tip = (
        project(*field.cells[space], field.levels[field.cells[space]] + occupied[space].height * 0.85)
        for space in spaces
    )
    gap = min(0.3, ACROSS / max(1, math.dist(tail, tip)))
    return [between(tail, tip, gap), between(tail, tip, 1 - gap)]


def _trail(field: _Field, trail: Trail, occupied: Mapping[str, Token]) -> str:
    """A path, with no number on a pip where a figure stands."""
    spaces, tone = trail.spaces, trail.tone
    if len(set(spaces)) < 2:
        return ""
    if not trail.costs:
        straight = len(spaces) == 2
        points = [field.top(space) for space in spaces] if straight else _over_the_tops(field, spaces)
        if straight and tone != "bad" and all(space in occupied for space in spaces):
            points = _head_to_head(field, spaces, occupied)
        return group(arrow(points, tone), "rk-trail") if points[-1] != points[-2] else ""
    drawn = way(_over_the_tops(field, spaces), tone)
    for space, cost in zip(spaces[1:], trail.costs, strict=False):
        if space not in occupied:
            drawn += stop(field.top(space), str(cost), tone, 12, last=space == spaces[-1])
    return group(drawn, "rk-trail")


def _refusal(field: _Field, refused: RefusedStep, clearing: Clearing) -> str:
    points = _over_the_tops(field, [refused.start, refused.end])
    drawn = stroke(line(points).data(0, 0), "bad", 3.5, "2 6") + stop(points[-1], "×", "bad", 12, last=True)
    pen, (xs, ys) = STYLES["bad"].pen, zip(*points, strict=True)
    step = Box(min(xs) - 12, min(ys) - 12, max(xs) + 12, max(ys) + 12)
    clearing.take(step)
    tag = Tag((Word(refused.why, pen),), 13, padding=0.5, tallness=1.7, rim=pen)
    place = clearing.best_place(tag, tag.around(step, rings=3))
    return group(drawn, "rk-refused") + tag.draw(place)


def _figure(field: _Field, token: Token, look: Look) -> tuple[str, Box]:
    """A brick man where it stands, and the box that it fills."""
    x, y = mean_point([field.top(space) for space in token.spaces])
    cells, prone = [field.cells[space] for space in token.spaces], "prone" in token.state
    along_u = cells[0][1] == cells[-1][1]
    side, (coat, _) = base_of(look).colour, COATS[look.coat]
    shapes = brick_man(side, coat, token.height, legs=len(cells), along_u=along_u, prone=prone)
    tall = 3 if prone else token.height
    drawn = "".join(shape.stamp([(x, y)]) for shape in shapes)
    return drawn, Box(x - 34, y - tall * PLATE - 10, x + 34, y + 16)


def isometric(
    grid: Grid,
    terrain: tuple[Terrain, ...],
    figures: Sequence[tuple[Token, Look]],
    overlay: Overlay,
    regions: Mapping[Tone, list[str]],
    *,
    themed: bool,
) -> str:
    """One whole picture of the field, its figures, their reach and their paths."""
    refused = overlay.refused_step
    wanted = [space for token, _ in figures for space in token.spaces]
    wanted += [space for trail in overlay.trails for space in trail.spaces]
    wanted += regions.get("good", [])
    field = _field(grid, terrain, _window(grid, wanted))
    layers: dict[int | None, str] = defaultdict(str)
    outlines = [(trail.tone, trail.spaces) for trail in overlay.trails if trail.outline and not refused]
    for tone, spaces in [*regions.items(), *outlines]:
        for depth, part in _region(field, spaces, tone):
            layers[depth] += part
    extent, boxes, faint = field.extent, [], ""
    occupied = {space: token for token, _ in figures for space in token.spaces}
    trails = [as_far_as(trail, refused) for trail in overlay.trails if not trail.outline]
    for shot in filter(_is_blocked_shot, trails):
        faint += _trail(field, shot, occupied)
        for depth, dash in _dashes(field, shot):
            layers[depth] += dash
    for token, look in figures:
        drawn, box = _figure(field, token, look)
        depth = max(sum(field.cells[space]) for space in token.spaces)
        layers[depth] += f'<g data-figure="{safe(token.name)}">{drawn}</g>'
        if any(project(*at, level)[1] < box.bottom and sum(at) > depth for at, level in field.levels.items()):
            faint += drawn  # It shows through whatever stands in front of it.
        extent = extent._replace(top=min(extent.top, box.top - 18))
        boxes.append(box)
    body = field.ground + layers[None] + "".join(field.depths[at] + layers[at] for at in sorted(field.depths))
    body += group(faint, "rk-through", ' opacity=".3"')
    # A narrow picture would be shown far too large.
    across = max(extent.right - extent.left, _LEAST_WIDTH, (extent.bottom - extent.top) * 0.9)
    extent = Box.at(extent.centre, across, extent.bottom - extent.top)
    clearing, size = Clearing(extent), max(12, across / 40)
    for box in boxes:
        clearing.take(box)
    for (token, look), box in zip(figures, boxes, strict=True):
        tag = Tag((Word(shortened(token.name, size, size * 11), base_of(look).lettering),), size)
        place = clearing.best_place(tag, [tag.above(box), *tag.around(box, rings=1)])
        body += tag.draw(place)
    if refused:
        body += _refusal(field, refused, clearing)
    body += "".join(_trail(field, trail, occupied) for trail in trails if not _is_blocked_shot(trail))
    bounds = extent.left, extent.top, across, extent.bottom - extent.top
    style = "" if themed else _IN_THE_DARK
    return svg(style + backdrop(bounds, _BACKDROP) + body, bounds, "rk-isometric")
