"""The drawing on each kind of terrain. A space is 40 units wide, with (0, 0) at its centre."""

from dataclasses import dataclass

from .shapes import Shape, box, circle, line, polygon


@dataclass(frozen=True)
class Art:
    """A ground colour and a drawing. The drawing alone tells any two apart."""

    ground: str
    shapes: tuple[Shape, ...] = ()
    border: str = "none"
    """The colour of the line round each block, for terrain that comes in blocks."""


def _tree(x: int, y: int) -> tuple[Shape, ...]:
    crown = [(0, -10), (5, -3), (3, -3), (7, 4), (-7, 4), (-3, -3), (-5, -3)]
    return (
        box(x - 1.2, y + 3, 2.4, 5, "#6b4a2b"),
        polygon([(x + across, y + down) for across, down in crown], "#2f7d4b", "#1c5231", 0.8),
    )


def _wave(x: int, y: int, colour: str = "#2a6fb0") -> Shape:
    return Shape((x, y), "q3-4 6 0t6 0t6 0", "none", colour, 1.6)


def _tower(x: int, top: int, across: int, fill: str) -> tuple[Shape, ...]:
    windows = (
        box(x + left, y, 2.4, 2.6, "#ffe9a3")
        for y in range(top + 3, 10, 6)
        for left in range(2, across - 2, 5)
    )
    return box(x, top, across, 14 - top, fill, "#2b303a", 0.9), *windows


def _reeds(x: int, y: int) -> tuple[Shape, ...]:
    stalks = (
        line([(x, y), (x + lean, y - tall)], "#3f5a2a", 1.4) for lean, tall in ((-4, 8), (0, 12), (4, 8))
    )
    return *stalks, line([(x, y - 10), (x, y - 14)], "#6b4a2b", 2.8)


_PIP = circle(0, 0, 10, "none", "#a5a59c", 1.6)
_SKYLINE = (*_tower(-14, -6, 11, "#6d7585"), *_tower(-3, -14, 16, "#515a6b"))
_STONES = (
    polygon("-14,11 -11,2 -3,1 0,11", "#9a9187", "#57504a"),
    polygon("0,12 3,3 11,4 14,12", "#b5aca1", "#57504a"),
    polygon("-5,1 -2,-8 6,-6 7,2", "#857c73", "#57504a"),
    line("7,-1 12,-9", "#57504a", 1.5),
)
_TREES = (*_tree(0, -5), *_tree(-8, 5), *_tree(8, 6))

ART = {
    "open": Art("#efe8cf"),
    "street": Art("#e3e1da"),
    "green-foundation": Art("#cfe6c8", (circle(0, 0, 6, "none", "#1f7a3d", 2),), "#1f7a3d"),
    "yellow-foundation": Art("#f7ecb0", (polygon("0,-7 7,5 -7,5", "none", "#8f6c00", 2),), "#e0ac00"),
    "plains": Art("#e7e6b4"),
    "building": Art("#b9bec8", _SKYLINE),
    "city": Art("#cfd2d9", _SKYLINE),
    "forest": Art("#b4d79b", _TREES),
    "rough": Art("#c3d6a4", (*_tree(-5, -2), polygon("2,12 5,4 12,5 15,12", "#a39b90", "#57504a"))),
    "object": Art(
        "#efe8cf",
        (
            polygon("-14,7 -14,0 -8,-1 -5,-7 5,-7 9,-1 14,1 14,7", "#d9622b", "#6d2c0e"),
            polygon("-5,-1 -3,-5 4,-5 6,-1", "#dff1fb"),
            circle(-7, 7, 3.2, "#2b303a"),
            circle(8, 7, 3.2, "#2b303a"),
        ),
    ),
    "rubble": Art("#d8cfc2", _STONES),
    "trashed-city": Art(
        "#d8cfc2", (polygon("-13,8 -13,-11 -9,-6 -6,-10 -4,8", "#6d7585", "#2b303a"), *_STONES)
    ),
    "water": Art("#a9d6f2", (_wave(-13, -7), _wave(-5, 1), _wave(-13, 9))),
    "plate": Art("#dfe2dc", (_PIP,)),
    "brick": Art("#eaa48f", (box(-18, -18, 36, 36, "none", "#8c3b26", 1.5), _PIP)),
    "tile": Art("#fbfbfd", (line("-13,4 4,-13", "#8d97a8", 2), line("-7,12 12,-7", "#8d97a8", 2))),
    "mountain": Art(
        "#d9c7ab",
        (
            polygon("0,11 8,-5 16,11", "#a08c72", "#54452f"),
            polygon("-16,11 -4,-13 9,11", "#86735a", "#54452f"),
            polygon("-8,-5 -4,-13 0,-5 -3,-3 -5,-6", "#ffffff"),
        ),
    ),
    "pod-patch": Art(
        "#ecd3ec",
        (
            line("-13,10 -6,5 2,9 13,4", "#3f7d3a", 1.8),
            *(circle(x, y, 5, "#b04fc0", "#5c1f68") for x, y in ((-8, 1), (2, -6), (8, 4))),
        ),
    ),
    "crater": Art(
        "#f1e58a",
        (
            circle(0, 0, 13, "#f7d93c", "#4a4214", 1.4),
            *(
                polygon(f"0,0 {blade}", "#2b2810")
                for blade in ("-5,9 0,11 5,9", "-11,0 -9,-6 -5,-9", "11,0 9,-6 5,-9")
            ),
            circle(0, 0, 2.6, "#2b2810", "#f7d93c", 1.2),
        ),
    ),
    "swamp": Art("#b3c4a0", (*_reeds(-7, 3), *_reeds(7, 6), _wave(-10, 11, "#41706b"))),
}
