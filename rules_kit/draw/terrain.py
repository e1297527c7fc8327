"""How each kind of terrain is drawn. A space is 40 units wide, with (0, 0) at its centre."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .art import art
from .shapes import Point, Shape, box, circle, polygon

_MOST_DRAWINGS = 120
"""Where a board has more of one terrain, its sign stands in for its drawing, which keeps the board quick."""


@dataclass(frozen=True)
class Art:
    """A ground colour, and a drawing or a sign that alone tells it from the game's other terrain."""

    ground: str
    sign: Shape | None = None
    drawing: str = ""
    """The id of a drawing in pieces.svg."""
    size: float = 42
    border: str = "none"
    """The colour of the line round each block, for terrain that comes in blocks."""

    def is_drawn(self, times: int) -> bool:
        """Whether a board that has it so many times shows its drawing, rather than its sign."""
        return bool(self.drawing) and times <= _MOST_DRAWINGS

    def motifs(self, places: Sequence[Point]) -> str:
        if self.is_drawn(len(places)):
            return "".join(art(self.drawing, place, self.size) for place in places)
        return self.sign.stamp(places) if self.sign else ""


_TREE = Shape((-2, 13), "v-7h-9l11-19l11 19h-9v7z", "#62a265", "#2f6544", 1.4)
_TOWERS = Shape((-12, 12), "v-14h8v-11h10v16h6v9z", "#a9b2c4", "#39435a", 1.4)
_STONES = polygon("-14,10 -9,-1 -3,3 2,-8 8,2 14,10", "#948a84", "#39435a", 1.4)
_FOREST = Art("#c4dba6", _TREE, "forest")

ART = {
    "open": Art("#f0ece1"),
    "street": Art("#f0ece1"),
    "plains": Art("#dfe9c2"),
    "green-foundation": Art("#d9ead0", circle(0, 0, 4, "none", "#3d9a5c", 1.6), border="#3d9a5c"),
    "yellow-foundation": Art("#f8efc2", polygon("0,-5 5,4 -5,4", "none", "#b98510", 1.6), border="#d9a514"),
    "building": Art("#dcdbd8", _TOWERS, "office", 38),
    "city": Art("#d5d6dc", _TOWERS, "city", 50),
    "forest": _FOREST,
    "rough": replace(_FOREST, ground="#d5e2b8"),
    "object": Art("#f0ece1", box(-11, -5, 22, 11, "#e59a55", "#39435a", 1.4), "car", 44),
    "rubble": Art("#e3dbcd", _STONES, "rubble", 38),
    "trashed-city": Art("#ddd3c6", _STONES, "ruin", 48),
    "water": Art("#b6d9e8", Shape((-12, -1), "q4 5 8 0q4 5 8 0q4 5 8 0", "none", "#4c93bd", 1.6), "water"),
    "mountain": Art("#d5cdc0", polygon("-14,11 0,-13 14,11", "#aaa5ab", "#39435a", 1.4), "mountain", 48),
    "pod-patch": Art(
        "#ecdcec", Shape((0, 12), "q-14-12 0-24q14 12 0 24z", "#8fcf4e", "#2f6544"), "patch", 46
    ),
    "crater": Art("#efdf9a", circle(0, 0, 9, "#8c7652", "#bba684", 5), "crater", 50),
    "swamp": Art("#b3c4a0", Shape((-7, -4), "l3 14m4 0v-21m7 7l-3 14", "none", "#496a3c", 2), "swamp", 48),
    "plate": Art("#e4ead8"),
    "brick": Art("#ddd8cc", box(-16, -16, 32, 32, "none", "#8a7360", 0.9)),
    "tile": Art("#eef2f8", Shape((-12, 4), "l16-16m-9 23l18-18", "none", "#7b869b", 1.8)),
}
LEVEL_COLOURS = ("#f6d267", "#f2ab78", "#8fcbd8", "#c5bae4", "#efb0c0", "#e6dcc6")
"""The colours that the heights of a brickfield take in turn, from the lowest."""
STUDDED = ("plate", "brick")
