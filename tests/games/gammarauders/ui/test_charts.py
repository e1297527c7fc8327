"""The tables and charts of a battle."""

from fractions import Fraction

import icepool
import pytest

from tests.games.gammarauders.scenes import (
    scene,
)
from tests.playing import figure

ARMED = {"weapon": 4}
TROOPS = {"kind": "popcorn", "popcorn": {"soldier": 2}}


def test_the_figures():
    even = scene(
        "battle", attacker={"mounts": 4, "popcorn": {"soldier": 1}}, defender=TROOPS | {"modifier": 3}
    )
    assert figure(even, "totals").rows[-1] == ("Total", "1d6 + 5", "1d6 + 5")
    attacks, defends = (sum(filter(None, series.values)) for series in figure(even, "margin").series)
    assert (defends, attacks) == pytest.approx((21 / 36, 15 / 36))
    losses = figure(even, "losses")
    assert losses.labels == ("1", "0", "1", "2")
    assert losses.series[0].values[2:] == pytest.approx((5 / 36, 10 / 36))
    assert figure(even, "one-more-pod").rows[1][1] == "83.8%"  # 181 of 216.
    assert figure(even, "pods").series[1].values[1:3] == (pytest.approx(181 / 216), None)
    assert figure(even, "moves").rows[4] == ("Throw", "1", "83.3%", "0%")
    worth = figure(even, "worth")
    gains = {series.name: series.values[worth.labels.index("0")] for series in worth.series}
    assert gains["Roundhouse"] == pytest.approx(Fraction(6, 36))
    assert gains["Popcorn Feeding Frenzy"] == pytest.approx(Fraction(20, 36))
    ram = figure(scene("battle", attacker=ARMED | {"ram": 1}, defender=ARMED), "ram")
    assert [series.values[3] for series in ram.series] == pytest.approx([5 / 6, 5 / 72, 1 / 36])


def test_a_die_beats_every_move_but_the_frenzy_when_behind():
    """The chapter on unarmed attacks makes these claims."""
    worth = figure(scene("battle", attacker={"mounts": 4}, defender=ARMED), "worth")
    lines = {series.name: dict(zip(worth.labels, series.values, strict=True)) for series in worth.series}
    for lead in range(-8, 5):
        die, throw = ((icepool.d6 + extra + lead > icepool.d6).probability(True) for extra in (icepool.d6, 3))
        label = f"{lead:+}" if lead else "0"
        assert lines["A die"][label] - lines["Throw"][label] == pytest.approx(float(die - throw))
        assert (die > throw) == (lead <= 0)
        assert (icepool.d6 + 5 + lead > icepool.d6).probability(True) > die
