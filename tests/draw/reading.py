"""Makes small boards, and reads their pictures as an eye would."""

import re
from xml.etree import ElementTree

from rules_kit.core.board.grid import Grid
from rules_kit.draw.board import Scene
from rules_kit.games import find_game

SVG = "{http://www.w3.org/2000/svg}"


def scene(game, rows, *tokens, kind="square", **more):
    """A board of a game's terrain. Its rows are written as in a map."""
    grid = Grid(kind, tuple(tuple(row.split()) for row in rows))
    return Scene(grid, find_game(game).terrain, tokens, **more)


def blank(columns, rows):
    return [". " * columns] * rows


def parsed(picture):
    return ElementTree.fromstring(picture)


def of_class(element, name):
    return [one for one in element.iter() if name in one.get("class", "").split()]


def words(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def pieces(picture):
    """The group of each piece, by its name."""
    return {group.get("data-piece"): group for group in picture.iter() if group.get("data-piece")}


def drawings_in(element):
    """The left, top, right and bottom of each drawing, which is 96 units wide before it is placed."""
    boxes = []
    for one in element.iter():
        if found := re.fullmatch(r"matrix\((.*)\)", one.get("transform", "")):
            across, _, _, down, x, y = map(float, found[1].split())
            boxes.append((min(x, x + 96 * across), y, max(x, x + 96 * across), y + 96 * down))
    return boxes


def tags_in(element):
    """The left, top, right and bottom of each label's backing."""
    rects = (rect for rect in element.iter(f"{SVG}rect") if rect.get("class") != "rk-backdrop")
    sizes = ([float(rect.get(key)) for key in ("x", "y", "width", "height")] for rect in rects)
    return [(x, y, x + across, y + down) for x, y, across, down in sizes]


def share_hidden(box, cover):
    """How much of a box lies under another, from 0 to 1."""
    across = min(box[2], cover[2]) - max(box[0], cover[0])
    down = min(box[3], cover[3]) - max(box[1], cover[1])
    return max(across, 0) * max(down, 0) / ((box[2] - box[0]) * (box[3] - box[1]))


def square_at(x, y):
    """A square is 40 wide, and A1 is centred on the origin."""
    return f"{'ABCDEFGHIJ'[round(float(x) / 40)]}{round(float(y) / 40) + 1}"


def squares_inside(data):
    """The squares of a 10 by 10 board whose centres lie inside a path of straight and rounded steps."""
    sides = []
    for loop in data.split("M")[1:]:
        start, *steps = re.split("[lq]", loop.removesuffix("z"))
        corners = [tuple(map(float, start.split()))]
        for step in steps:
            dx, dy = map(float, step.split()[-2:])
            corners.append((corners[-1][0] + dx, corners[-1][1] + dy))
        sides += zip(corners, [*corners[1:], corners[0]], strict=True)
    inside = set()
    for x in range(0, 400, 40):
        for y in range(0, 400, 40):
            crossed = [(one, other) for one, other in sides if (one[1] > y) != (other[1] > y) and one[0] > x]
            if len(crossed) % 2:
                inside.add(square_at(x, y))
    return inside
