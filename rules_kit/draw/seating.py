"""Where each piece stands in the picture, and how large, so that none hides another."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.pictures import Token

from .areas import name_boxes, packed
from .layout import SPACE, Layout
from .shapes import Point, text_width
from .tags import Box

FOOT = 22
"""The width of a foot, on a figure that stands on two spaces."""
LONGEST_PLATE = 7
"""The most room for a name at the foot of a piece in an area, as a multiple of its lettering's size."""
_LARGE_IN_AN_AREA, _SMALL_IN_AN_AREA = 62, 40
_SHRINKING = (1, 0.85, 0.72, 0.6, 0.5, 0.42, 0.34, 0.26, 0.18)


@dataclass(frozen=True)
class Seat:
    token: Token
    at: Point
    size: float
    sharers: int = 1
    """How many stand in its space, itself among them."""
    covered: bool = False
    """Whether something stands on it."""
    feet: tuple[Point, ...] = ()
    """The centres of its two spaces, if it has a leg on each."""
    on_top: bool = False
    """Whether it is a tile shown small over the corner of the wide figure that hides it."""
    pile: tuple[str, ...] = ()
    """In an area, the names of the like units that share this seat, its own among them."""
    plate: float = 0
    """In an area, the size of the name at its foot, if it has one."""

    @property
    def is_wide_figure(self) -> bool:
        return len(self.token.spaces) > 2 and not _is_underfoot(self.token)

    @property
    def box(self) -> Box:
        if not self.feet:
            return Box.at(self.at, self.size, self.size)
        (x1, y1), (x2, y2) = self.feet
        return Box.at(self.at, max(self.size, abs(x2 - x1) + FOOT), max(self.size, abs(y2 - y1) + FOOT))


def width_of(token: Token, layout: Layout) -> float:
    """The width of a piece that has its spaces to itself."""
    if len(token.spaces) > 2:
        return math.isqrt(len(token.spaces)) * SPACE - 4
    if layout.kind != "square" and _is_large(token):
        return 39
    return 35 if layout.kind == "square" else 33


def _is_large(token: Token) -> bool:
    return token.figure in ("monster", "fortress")


def likeness(token: Token) -> Token:
    """What units share that differ only by the number after their name."""
    return token if _is_large(token) else replace(token, name=token.name.rstrip("0123456789"))


def _in_an_area(stack: Sequence[Token], layout: Layout, taken: list[Box]) -> Iterator[Seat]:
    """Like units make one pile. All are as large as fits, and add their room to what is `taken`."""
    alike = defaultdict(list)
    for token in sorted(stack, key=lambda token: (token.figure != "monster", not _is_large(token))):
        alike[likeness(token)].append(token)
    area = stack[0].spaces[0]
    for scale in _SHRINKING:
        lettering = max(8, layout.lettering * 0.8 * max(scale, 0.8))
        sizes, plates, needs = [], [], []
        for like, (token, *_) in alike.items():
            is_named = like.name == token.name or (len(stack) == 1 and token.figure != "pod")
            size = scale * (_LARGE_IN_AN_AREA if _is_large(token) else _SMALL_IN_AN_AREA)
            plate = lettering if is_named and scale >= 0.5 else 0
            name = min(text_width(token.name, plate), plate * LONGEST_PLATE) + plate * 0.6
            sizes.append(size)
            plates.append(plate)
            needs.append((max(size, name) + 2, size + plate * 0.75 + 2))
        if boxes := packed(layout, area, needs, taken):
            break
    taken += boxes or ()
    places = [box.centre for box in boxes] if boxes else [layout.centres[area]] * len(alike)
    for pile, (x, y), size, plate in zip(alike.values(), places, sizes, plates, strict=True):
        names = tuple(token.name for token in pile)
        for token in pile:
            yield Seat(token, (x, y - plate * 0.375), size, len(stack), pile=names, plate=plate)


def _stacked(stack: Sequence[Token], centre: Point, room: float, *, signed: bool) -> Iterator[Seat]:
    """In a `signed` space, the place at the top right is left for the sign of the terrain."""
    x, y = centre
    if len(stack) == 2:
        for token, side in zip(stack, (-1, 1), strict=True):
            yield Seat(token, (x + side * room * 0.19, y + side * room * 0.23), room * 0.55, 2)
        return
    places = len(stack) + 1 if signed else len(stack)
    columns = math.ceil(math.sqrt(places))
    rows, size = math.ceil(places / columns), room / columns
    free = [index for index in range(places) if not (signed and index == columns - 1)]
    for index, token in zip(free, stack, strict=True):
        row, column = divmod(index, columns)
        in_row = min(columns, places - row * columns)
        at = x + (column - (in_row - 1) / 2) * size, y + (row - (rows - 1) / 2) * size
        yield Seat(token, at, size, len(stack))


def _is_underfoot(token: Token) -> bool:
    return token.is_floor or token.state == "destroyed"


def seats(tokens: Sequence[Token], layout: Layout, signed: Collection[str] = ()) -> list[Seat]:
    """A seat for each piece on the board, with the scenery and the destroyed first.

    On a `signed` space, a figure leaves room for the sign of the terrain at its top right.
    """
    scenery = [token for token in tokens if token.spaces and _is_underfoot(token)]
    stacks = defaultdict(list)
    for token in tokens:
        if token.spaces and not _is_underfoot(token):
            stacks[token.spaces].append(token)
    standing_on = {space: spaces for spaces in stacks for space in spaces}
    found = []
    for token in scenery:
        (x, y), size = layout.middle(token.spaces), width_of(token, layout)
        above = {standing_on.get(space) for space in token.spaces}
        if token.is_floor and len(token.spaces) > 2 and token.spaces in stacks:
            found.append(Seat(token, (x - size * 0.36, y - size * 0.36), 27, covered=True, on_top=True))
        elif len(above) == 1 and (spaces := above.pop()):
            # It is wholly covered, so it looks out from behind the nearest corner, or else the top left.
            middle_x, middle_y = layout.middle(spaces)
            out = size * (0.32 if spaces == token.spaces else 0.45)
            at = x + (out if x > middle_x else -out), y + (out if y > middle_y else -out)
            found.append(Seat(token, at, size * 0.48, covered=True))
        else:
            found.append(
                Seat(token, (x, y), size, covered=any(space in standing_on for space in token.spaces))
            )
    floors = {token.spaces for token in scenery}
    taken = list(name_boxes(layout)) if layout.kind == "areas" else []
    for spaces, stack in stacks.items():
        (x, y), size = layout.middle(spaces), width_of(stack[0], layout)
        if layout.kind == "areas":
            found += _in_an_area(stack, layout, taken)
        elif len(stack) > 1:
            room = size + 5 if layout.kind == "square" else 44
            found += _stacked(stack, (x, y), room, signed=spaces[0] in signed)
        elif len(spaces) == 2:
            found.append(Seat(stack[0], (x, y), 40, feet=tuple(layout.centres[space] for space in spaces)))
        elif spaces in floors and len(spaces) == 1:
            found.append(Seat(stack[0], (x + size * 0.12, y + size * 0.12), size * 0.78))
        elif spaces[0] in signed:
            found.append(Seat(stack[0], (x - 4, y + 4), min(size, 31)))
        else:
            found.append(Seat(stack[0], (x, y), size))
    return found
