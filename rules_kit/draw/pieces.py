"""The pieces on a board. Each is one group that holds its figure, its name and what it carries."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from rules_kit.core.pictures import Figure, Token

from .figures import base_of, figure, gold_ring, side_class
from .layout import SPACE, Layout
from .looks import Look
from .seating import Seat, width_of
from .shapes import GOLD, INK, Point, Shape, line, n, path, rounded, safe
from .tags import Box, Clearing, Drawing, Tag, Word, shortened
from .tones import stroke, toned

_LONGEST_NAME = 130
_LARGEST_NAMED_STACK = 9
_LOTS = {"building": "#fbf9f2", "rubble": "#e3dbcd", "hazard": "#ffd9b0"}


@dataclass(frozen=True)
class DrawnPiece:
    token: Token
    markup: str
    explained: bool
    """Whether its whole name, its state and all that it holds found room in the picture."""


def _holdings(token: Token) -> tuple[Word | Drawing, ...]:
    items: list[Word | Drawing] = []
    if token.pods:
        items += [Drawing("pod"), Word(str(token.pods))]
    for unit, count in Counter(token.escort).items():
        items += [Drawing(unit, 1.6), Word(str(count))]
    return tuple(items)


def _name_tag(token: Token, look: Look, size: float, room: float) -> Tag:
    health: tuple[Word | Drawing, ...] = (Drawing("heart", 0.95), Word(token.badge)) if token.badge else ()
    if health:
        room -= Tag(health, size).across
    name = Word(shortened(token.name, size, room - size * 0.6), base_of(look).lettering)
    return Tag((name, *health), size)


def _lot(token: Token, layout: Layout) -> str:
    """The plot that a building or a debris tile takes up."""
    if token.figure not in _LOTS:
        return ""
    left, top, right, bottom = Box.at((0, 0), *[width_of(token, layout)] * 2)
    plot = rounded([(left, top), (right, top), (right, bottom), (left, bottom)], 6)
    more = f' fill-opacity=".62" class="rk-lot rk-lot-{token.figure}"'
    return path(plot.data(*layout.middle(token.spaces)), _LOTS[token.figure], "#b9b3a4", 1, more)


def _feet(token: Token, look: Look, layout: Layout) -> str:
    """The two pips under a figure that has a leg on each."""
    if len(token.spaces) != 2:
        return ""
    stance = line([layout.centres[space] for space in token.spaces]).data(0, 0)
    return path(stance, stroke=base_of(look).shade, width=25) + path(stance, "none", base_of(look).colour, 21)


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
        self.seat, self.look, self.size, self.clearing = seat, look, layout.lettering, clearing
        self.leaders = self.tags = ""
        self.explained = True
        self._taken = seat.box
        self._under = seat.box

    def _write(self, tag: Tag, place: Point, backing: str = "") -> None:
        self.tags += tag.draw(place, backing, "") if backing else tag.draw(place)
        if place[1] > self._under.bottom:
            self._under = tag.box(place)

    def _beside(self, tag: Tag, backing: str = "") -> None:
        """Put a tag against the piece, or else further off at the end of a line."""
        close = [tag.above(self._taken), tag.below(self._under)]
        place = self.clearing.free_place(tag, close)
        if place is None or self.seat.sharers > 1:
            place = place or self.clearing.free_place(tag, tag.around(self._taken, rings=3))
            if place:
                self.leaders += _leader(self.seat, self.look, tag, place)
        if place:
            self._write(tag, place, backing)
        else:
            self.explained = False

    def _inside(self) -> None:
        seat = self.seat
        size = min(self.size, max(7.5, seat.size / 7))
        tag = _name_tag(seat.token, self.look, size, seat.size + SPACE / 8)
        (x, y), strip = seat.at, tag.down - 2.5
        self.seat = replace(seat, at=(x, y - strip / 2 - 1), size=seat.size - strip)
        place = x, seat.box.bottom + 1.5 - tag.down / 2
        self._write(tag, place)
        self._under = self._under._replace(bottom=seat.box.bottom + 1.5)
        self.explained = tag == _name_tag(seat.token, self.look, size, float("inf"))

    def name_alone(self) -> None:
        seat = self.seat
        tag = _name_tag(seat.token, self.look, self.size, _LONGEST_NAME)
        self.explained = tag == _name_tag(seat.token, self.look, self.size, float("inf"))
        if seat.covered:
            self._beside(tag)
        elif seat.token.figure in _LOTS:
            self._inside()
        elif place := self.clearing.free_place(tag, [tag.below(seat.box), tag.above(seat.box)]):
            self._write(tag, place)
        else:
            self._inside()

    def name_in_stack(self) -> None:
        """The name and the holdings share one tag, so that it is plain whose they are."""
        token = self.seat.token
        if self.seat.sharers > _LARGEST_NAMED_STACK:
            self.explained = False
            return
        tag = _name_tag(token, self.look, self.size, _LONGEST_NAME)
        self.explained = tag == _name_tag(token, self.look, self.size, float("inf"))
        state = (Word(f" {token.state}"),) if token.state else ()
        self._beside(replace(tag, items=(*tag.items, *_holdings(token), *state)))

    def extras(self) -> None:
        token = self.seat.token
        if holdings := _holdings(token):
            self._beside(Tag(holdings, self.size, tallness=1.55))
        if token.state and token.state != "destroyed":
            self._beside(Tag((Word(token.state, INK, "rk-on-gold"),), self.size * 0.9), GOLD)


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
    for labeller in sorted(labellers, key=lambda labeller: labeller.seat.token.is_floor):
        if labeller.seat.sharers > 1:
            labeller.name_in_stack()
        else:
            labeller.name_alone()
    drawn = []
    for labeller in labellers:
        seat, look, token = labeller.seat, labeller.look, labeller.seat.token
        if seat.sharers == 1:
            labeller.extras()
        body = _lot(token, layout) + _feet(token, look, layout) + labeller.leaders
        if token.name == held:
            body += gold_ring(look, seat.at, seat.size)
        body += figure(token, look, seat.at, seat.size)
        if token.name in targets:
            body += _sights(seat.box)
        x, y = layout.middle(token.spaces)
        markup = (
            f'<g data-piece="{safe(token.name)}" data-spaces="{safe(json.dumps(token.spaces))}" '
            f'data-centre="{n(x)} {n(y)}" class="{side_class(look)}">{body}{labeller.tags}</g>'
        )
        drawn.append(DrawnPiece(token, markup, labeller.explained))
    return drawn
