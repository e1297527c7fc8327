"""Copies one half of a board onto the other, with its pieces, for the other player."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import cell, reading_order
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import repaint
from rules_kit.core.scenario import Changes
from rules_kit.games import position_of

from ..solved import Solved
from . import edits

HALVES = ("top", "bottom", "left", "right")


def _point(grid: Grid, space: str) -> tuple[int, int]:
    """Across and down. On hexes, across is counted in halves, because every second row is shifted."""
    column, row = cell(space)
    return (2 * column + row % 2 if grid.kind == "hex" else column), row


def images(grid: Grid, half: str, *, turned: bool) -> dict[str, str]:
    """Each space of a half, and its image in the other. It is empty if the board lacks that symmetry."""
    spaces = {_point(grid, space): space for space in grid.spaces}
    right, bottom = map(max, zip(*spaces, strict=True))
    is_sideways, found = half in ("left", "right"), {}
    for (x, y), space in spaces.items():
        image = (right - x if turned or is_sideways else x, bottom - y if turned or not is_sideways else y)
        if image not in spaces:
            return {}
        if {"top": y < image[1], "bottom": y > image[1], "left": x < image[0], "right": x > image[0]}[half]:
            found[space] = spaces[image]
    return found


def _rival(word: str, players: Sequence[str]) -> str:
    """The other of the first two players. Any other word stays as it is."""
    pairs = zip(players[:2], reversed(players[:2]), strict=True)
    return next((other for one, other in pairs if fold(one) == fold(word)), word)


def _name_of_copy(name: str, image_of: Mapping[str, str], players: Sequence[str]) -> str:
    """Red spawn C2 becomes Blue spawn H7. A number at the end is dropped."""

    def swapped(word: str) -> str:
        rival = _rival(word, players)
        return image_of.get(word) or (rival.title() if rival != word and word.istitle() else rival)

    return " ".join(map(swapped, re.sub(r"(?<=\S) \d+$", "", name).split()))


def mirror(solved: Solved, half: str, players: Sequence[str], *, turned: bool) -> Changes:
    """What was in the other half goes. A piece that lies across the middle stays, and is not copied."""
    position, ui = solved.position, solved.game_ui
    image_of = images(position.grid, half, turned=turned)
    painted = repaint(position, {image: position.grid.text(space) for space, image in image_of.items()})
    bare = position.scenario.change({**painted, "piece": None, "state": None})
    grid = position_of(bare, solved.house).grid
    covers = {piece.name: ui.token(position, piece).spaces for piece in position.pieces}
    gone = {name for name, spaces in covers.items() if spaces and set(spaces) <= set(image_of.values())}
    pieces: list[dict[str, Any]] = [piece.as_data() for piece in position.pieces if piece.name not in gone]
    for piece in position.pieces:
        if covers[piece.name] and set(covers[piece.name]) <= set(image_of):
            corner = min((image_of[space] for space in covers[piece.name]), key=reading_order)
            keys = {**piece.as_data(), **ui.put(piece, corner, grid)}
            name = _name_of_copy(piece.name, {piece.at or "": corner}, players)
            keys["name"] = edits.free_name(name, (one["name"] for one in pieces))
            pieces.append({**keys, "side": _rival(keys["side"], players)} if keys.get("side") else keys)
    forgotten = edits.without_mention(solved.game, position.scenario, "piece", gone)
    return {**painted, "piece": pieces or None, **forgotten}
