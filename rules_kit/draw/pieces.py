"""The pieces on a board. Each is one group that holds its figure, its name and what it carries."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.pictures import Figure, Token

from .figures import base_of, figure, footprint, gold_rim, gold_ring, side_class
from .ground import number_tag
from .layout import SPACE, Layout
from .looks import Look
from .seating import FOOT, LONGEST_PLATE, Seat, likeness, width_of
from .shapes import GOLD, INK, Point, Shape, line, n, path, rounded, safe
from .tags import Box, Clearing, Drawing, Tag, Word, shortened
from .tones import stroke, toned

_LONGEST_NAME = 165
_MOST_NAMED_MARKERS = 4
"""A board with more spawn points and zones than this leaves their names to the legend."""
_SMALLEST_LETTERING = 8.5
_LARGEST_NAMED_STACK = 9
_LOTS = {"building": "#fbf9f2", "rubble": "#e3dbcd", "hazard": "#ffd9b0"}


@dataclass(frozen=True)
class DrawnPiece:
    token: Token
    markup: str
    explained: bool
    """Whether its whole name, its state and all that it holds found room in the picture."""
    lies_low: bool
    """Whether it goes under the trails and the figures."""


def _holdings(token: Token) -> tuple[Word | Drawing, ...]:
    items: list[Word | Drawing] = []
    if token.pods:
        items += [Drawing("pod"), Word(str(token.pods))]
    for unit in dict.fromkeys(token.escort):
        items += [Drawing(unit, 1.6), Word(str(token.escort.count(unit)))]
    return tuple(items)


def _name_tag(token: Token, look: Look, size: float, room: float) -> Tag:
    health: tuple[Word | Drawing, ...] = (Drawing("heart", 0.95), Word(token.badge)) if token.badge else ()
    if health:
        room -= Tag(health, size).across
    name = Word(shortened(token.name, size, room - size * 0.6), base_of(look).lettering)
    return Tag((name, *health), size)


def lot(token: Token, layout: Layout) -> str:
    """The plot that a building or a debris tile takes up. It stays behind when a tower falls."""
    if token.figure not in _LOTS or not token.spaces:
        return ""
    half = width_of(token, layout) / 2
    plot = rounded([(-half, -half), (half, -half), (half, half), (-half, half)], 6)
    classes = f' class="rk-lot rk-lot-{token.figure}"'
    return path(plot.data(*layout.middle(token.spaces)), _LOTS[token.figure], "#b9b3a4", 1, classes)


def _feet(seat: Seat, look: Look) -> str:
    """A bar from one foot to the other."""
    return line(seat.feet, base_of(look).shade, FOOT).stamp() if seat.feet else ""


def _sights(box: Box) -> str:
    """Marks at the corners of a piece that could be attacked."""
    arm = min(11, (box.right - box.left) / 3.5)
    data = "".join(
        Shape((0, down), f"v{n(-down)}h{n(across)}").data(x, y)
        for x, across in ((box.left - 1.5, arm), (box.right + 1.5, -arm))
        for y, down in ((box.top - 1.5, arm), (box.bottom + 1.5, -arm))
    )
    return toned(stroke(data, "bad", 2.6), "bad", "rk-target")


def _leader(seat: Seat, look: Look, tag: Tag, place: Point) -> str:
    """A line from a piece to a tag that could be taken for another's."""
    data = line([seat.at, tag.box(place).nearest(seat.at)]).data(0, 0)
    return path(data, "none", base_of(look).lettering, 1.2, ' class="rk-pen"')


class _Labeller:
    """Finds room for one piece's tags. It may make the piece smaller, to write the name in its own space."""

    def __init__(self, seat: Seat, look: Look, layout: Layout, clearing: Clearing) -> None:
        self.seat, self.look = seat, look
        self.leaders = self.tags = ""
        self.strip = 0.0
        """The height that its name takes from the foot of a wide base."""
        self._size, self._clearing, self._box = layout.lettering, clearing, seat.box
        self._lowest = seat.box
        """The piece, or the last tag that was put under it."""
        self._name = _name_tag(seat.token, look, self._size, _LONGEST_NAME)
        self._holdings = _holdings(seat.token)
        self._state = "" if seat.token.state == "destroyed" else seat.token.state
        self._named = False

    @property
    def explained(self) -> bool:
        return self._named and not self._holdings and not self._state

    def _is_whole(self, name: Tag) -> bool:
        first = name.items[0]
        return isinstance(first, Word) and first.words == self.seat.token.name

    def _write(self, tag: Tag, place: Point) -> None:
        self.tags += tag.draw(place)
        if place[1] > self._lowest.centre[1]:
            self._lowest = tag.box(place)

    def _against(self, tag: Tag) -> bool:
        """Put a tag just under or over the piece, if there is room."""
        place = self._clearing.free_place(tag, [tag.below(self._lowest), tag.above(self._box)])
        if place and self.seat.sharers > 1:
            self.leaders += _leader(self.seat, self.look, tag, place)
        if place:
            self._write(tag, place)
        return place is not None

    def _near(self, tag: Tag, rings: int = 3) -> bool:
        """Put a tag against the piece, or else further off at the end of a line."""
        if self._against(tag):
            return True
        place = self._clearing.free_place(tag, tag.around(self._box, rings))
        if place:
            self.leaders += _leader(self.seat, self.look, tag, place)
            self.tags += tag.draw(place)
        return place is not None

    def _inner_name(self) -> Tag:
        """The name to the width of the piece, in smaller lettering if that keeps it whole."""
        room = self._box.right - self._box.left + SPACE / 8
        usual, small = (
            _name_tag(self.seat.token, self.look, min(self._size, size), room)
            for size in (max(_SMALLEST_LETTERING, self.seat.size / 7), _SMALLEST_LETTERING)
        )
        return small if self._is_whole(small) and not self._is_whole(usual) else usual

    def _inside(self, tag: Tag) -> None:
        """Put a tag at the foot of the piece, or at the head of a lot whose foot something crosses."""
        seat, (x, y), box = self.seat, self.seat.at, self._box
        margin = 2 if seat.token.figure in _LOTS else -1.5
        place, strip = (x, box.bottom - margin - tag.down / 2), margin + tag.down - 1
        if seat.token.figure in _LOTS:
            place = self._clearing.best_place(tag, [place, (x, box.top + margin + tag.down / 2)])
        if seat.is_wide_figure:
            self.strip = strip
        elif not seat.feet:
            aside = math.copysign(strip / 2 + 1, y - place[1])
            self.seat = replace(seat, at=(x, y + aside), size=seat.size - strip)
        self._write(tag, place)

    def name_in_an_area(self, *, is_held: bool) -> None:
        """A name lies across the foot of its piece. A numbered unit among others has one only when chosen."""
        seat, token = self.seat, self.seat.token
        self._size *= 0.85
        if seat.plate:
            name = _name_tag(token, self.look, seat.plate, seat.plate * (LONGEST_PLATE + 0.6))
            place = self._clearing.inside(name, (seat.at[0], self._box.bottom + seat.plate * 0.125))
            self._clearing.take(name.box(place))
            self._write(name, place)
            self._named = self._is_whole(name)
        elif is_held or likeness(token) == token:
            self._named = self._near(_name_tag(token, self.look, self._size, _LONGEST_NAME))
        else:
            self._named = True

    def count(self) -> None:
        """Say on the top of a pile how many it holds."""
        seat, box = self.seat, self._box
        tag = number_tag(len(seat.pile), min(self._size, seat.size * 0.42))
        self.tags += tag.draw((box.right - tag.across * 0.35, box.bottom - tag.down * 0.35))

    def lie_under(self) -> None:
        """The top of its pile tells what it holds, and its state."""
        self._holdings, self._state = (), ""

    def name(self) -> None:
        """Place the name, with the holdings if both fit. In a stack that shows whose they are."""
        seat, name = self.seat, self._name
        both = Tag((*name.items, *self._holdings), self._size) if self._holdings else name
        if seat.sharers > _LARGEST_NAMED_STACK:
            return
        if seat.sharers > 1 or seat.covered:
            if self._near(both, rings=1 if seat.covered else 3):
                self._named, self._holdings = self._is_whole(name), ()
            return
        if self._holdings and both.across < _LONGEST_NAME * 0.4 and self._against(both):
            self._holdings = ()
        elif seat.token.figure in _LOTS or not self._against(name):
            inner = self._inner_name()
            if seat.token.figure == "target" and not self._is_whole(inner):
                return  # A marker's drawing says more than a stump of its name, or one far off, would.
            if self._is_whole(inner) or not self._near(name):
                name = inner
                self._inside(name)
        self._named = self._is_whole(name)

    def extras(self) -> None:
        """Place the holdings and the state."""
        if not (self.tags or self._named):
            return
        if self._holdings and self._near(Tag(self._holdings, self._size, tallness=1.5)):
            self._holdings = ()
        state = Tag((Word(self._state, INK, "rk-on-gold"),), self._size * 0.9, backing=GOLD)
        if self._state and self._near(state):
            self._state = ""


def draw_pieces(
    seats: Sequence[Seat],
    looks: Mapping[tuple[str, Figure], Look],
    layout: Layout,
    clearing: Clearing,
    *,
    held: str | None,
    targets: Collection[str],
) -> list[DrawnPiece]:
    """Every piece. All the names find their room before any state or holding does."""
    labellers = [
        _Labeller(seat, looks[seat.token.name, seat.token.figure], layout, clearing) for seat in seats
    ]
    is_crowded = sum(seat.token.figure == "target" for seat in seats) > _MOST_NAMED_MARKERS
    for labeller in sorted(labellers, key=lambda labeller: labeller.seat.token.is_floor):
        if labeller.seat.pile:
            labeller.name_in_an_area(is_held=labeller.seat.token.name == held)
        elif not (is_crowded and labeller.seat.token.figure == "target"):
            labeller.name()
    drawn = []
    # What is covered lies lowest. A ring or sights go behind the neighbours and their names.
    labellers.sort(
        key=lambda one: (one.seat.on_top, not one.seat.covered, one.seat.token.name not in (held, *targets))
    )
    tops = {labeller.seat.pile: labeller for labeller in labellers}
    for labeller in labellers:
        seat, look, token = labeller.seat, labeller.look, labeller.seat.token
        if seat.pile[1:] and tops[seat.pile] is labeller:
            labeller.count()
        elif seat.pile[1:]:
            labeller.lie_under()
        labeller.extras()
        body = _feet(seat, look) + labeller.leaders
        if seat.is_wide_figure:
            body += footprint(look, layout.middle(token.spaces), width_of(token, layout))
        if token.name == held and token.figure in _LOTS:
            body += gold_rim(layout.middle(token.spaces), width_of(token, layout))
        elif token.name == held:
            body += gold_ring(look, seat.at, seat.size)
        body += figure(token, look, seat.at, seat.size, labeller.strip)
        if token.name in targets:
            body += _sights(seat.box)
        x, y = layout.middle(token.spaces)
        markup = (
            f'<g data-piece="{safe(token.name)}" data-spaces="{safe(json.dumps(token.spaces))}" '
            f'data-centre="{n(x)} {n(y)}" class="{side_class(look)}">{body}{labeller.tags}</g>'
        )
        drawn.append(DrawnPiece(token, markup, labeller.explained, token.is_floor and not seat.on_top))
    return drawn
