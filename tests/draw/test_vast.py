"""A board of over 3,600 squares, whose shapes are not traced."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit.core.board.spaces import space_name
from rules_kit.core.pictures import Mark, Overlay
from tests.draw.reading import blank, of_class, parsed, scene

COLUMNS, ROWS = 70, 60
SQUARES = st.sets(
    st.tuples(st.sampled_from([0, 1, 2, 68, 69]), st.sampled_from([0, 1, 2, 58, 59])), min_size=1
)


def filled(path):
    """The column and row of each square in a path of strips."""
    strips = re.findall(r"M(\S+) (\S+?)H(\S+?)v40H\1z", path.get("d"))
    return sorted(
        ((x + 20) // 40, (int(top) + 20) // 40)
        for left, top, right in strips
        for x in range(int(left), int(right), 40)
    )


@settings(max_examples=25)
@given(SQUARES)
def test_each_terrain_fills_its_own_squares_once(wet):
    rows = [
        " ".join("W" if (column, row) in wet else "." for column in range(COLUMNS)) for row in range(ROWS)
    ]
    lower = parsed(scene("tbs-board", rows).layers()[0])
    assert filled(of_class(lower, "rk-water")[0]) == sorted(wet)


@settings(max_examples=25)
@given(SQUARES)
def test_a_region_is_washed_and_has_a_line_just_inside_each_side_that_faces_out(squares):
    overlay = Overlay({space_name(*square): Mark() for square in squares})
    upper = parsed(scene("tbs-board", blank(COLUMNS, ROWS), overlay=overlay).layers()[1])
    assert filled(of_class(upper, "rk-wash")[0]) == sorted(squares)
    lines = re.findall(r"M(\S+) (\S+?)([hv])40", of_class(upper, "rk-pen")[0].get("d"))
    middles = [(float(x) + 20 * (way == "h"), float(y) + 20 * (way == "v")) for x, y, way in lines]
    assert sorted(middles) == sorted(
        (column * 40 + across * 18.5, row * 40 + down * 18.5)
        for column, row in squares
        for across, down in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if (column + across, row + down) not in squares
    )
