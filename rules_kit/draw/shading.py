"""Danger on the board. Each grade has its own hatching and outline, so that none needs colour."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .layout import Layout
from .regions import cover_and_edge, hatching
from .shapes import PAPER, group, path, rounded

_PURPLE = "#7442d6"
_WASHES = (0.15, 0.24, 0.34)
_SWATCH = rounded([(-17, -17), (17, -17), (17, 17), (-17, 17)], 7).data(0, 0)
_RISING = "M-16 2L2-16M-14 14L14-14M-2 16L16-2"
_FALLING = "M-16-2L2 16M-14-14L14 14M-2-16L16 2"


@dataclass(frozen=True)
class Shading:
    """The grade of each shaded space, from 0, and a few words for each grade."""

    spaces: Mapping[str, int]
    grades: Sequence[str]


def shades_of(places: Sequence[tuple[Sequence[str], int | None]]) -> dict[str, int]:
    """The grade of each space, given the spaces and the grade of each place. None is safe.

    Wide bases overlap. A space takes the mildest grade of the places that cover it, so that a base is
    in as much danger as the darkest space under it. A place that this would flatter darkens its first space.
    """
    shades: dict[str, int] = {}
    for spaces, grade in places:
        level = -1 if grade is None else grade
        for space in spaces:
            shades[space] = min(shades.get(space, level), level)
    for spaces, grade in places:
        if grade is not None and all(shades[space] < grade for space in spaces):
            shades[spaces[0]] = grade
    return {space: grade for space, grade in shades.items() if grade >= 0}


def _shade(cover: str, edge: str, grade: int, rising: str, falling: str, scale: float = 1) -> str:
    """The mildest grade is plain within a dashed line, the next is hatched and the worst cross-hatched."""
    body = path(cover, _PURPLE, more=f' fill-opacity="{_WASHES[grade]}" class="rk-solid"')
    if lines := ("", rising, rising + falling)[grade]:
        body += path(lines, "none", _PURPLE, scale, ' stroke-opacity=".4" class="rk-pen"')
    dashes = "" if grade else f' stroke-dasharray="{3 * scale:g} {3 * scale:g}"'
    body += path(edge, "none", _PURPLE, 1.3 * scale, f'{dashes} class="rk-pen"')
    return group(body, "rk-shade")


def draw_shading(layout: Layout, shading: Shading) -> str:
    drawn = ""
    for grade in sorted(set(shading.spaces.values())):
        spaces = [space for space, its in shading.spaces.items() if its == grade]
        rising = hatching(layout, spaces) if grade else ""
        falling = hatching(layout, spaces, falling=True) if grade > 1 else ""
        drawn += _shade(*cover_and_edge(layout, spaces, inset=1, radius=5), grade, rising, falling)
    return drawn


def shading_entries(shading: Shading) -> Iterator[tuple[str, str]]:
    """A key to each grade that is on the board."""
    for grade in sorted(set(shading.spaces.values())):
        backing = path(_SWATCH, PAPER, more=' class="rk-backing"')
        yield backing + _shade(_SWATCH, _SWATCH, grade, _RISING, _FALLING, 2), shading.grades[grade]
