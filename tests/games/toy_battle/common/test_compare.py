"""The two conversions side by side."""

import pytest

from tests.games.toy_battle.scenes import board, on_board
from tests.playing import figure


@pytest.mark.parametrize(("attack", "differ"), [("ranged", []), ("close", [3, 5, 6])])
def test_where_the_two_conversions_differ(attack, differ):
    same = {
        inches: board("compare", "", move=9, inches=inches, attack=attack).answer["same"]
        for inches in range(1, 31)
    }
    assert [inches for inches in same if not same[inches]] == differ
    chart = figure(on_board("compare", "", move=9, inches=1, attack=attack), "modifiers")
    rows = zip(chart.labels, *(series.values for series in chart.series), strict=True)
    assert [int(inches) for inches, one, other in rows if one != other] == differ
