"""What a piece can attack from where it stands."""

import pytest

from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited


@pytest.mark.parametrize(
    ("kind", "spaces"), [("soldier", 0), ("transport", 0), ("hover-tank", 1), ("thunder-tube", 2)]
)
def test_range(kind, spaces):
    foes = [piece(at, "soldier", at, side="Blue") for at in ("A1", "B1", "C1", "D1")]
    ruling = ask("range", ".MM.", piece("It", kind), *foes, piece="It")
    assert ruling.answer["targets"] == ["A1", "B1", "C1"][: spaces + 1]
    assert cited(ruling)[0] == ("gamma.battle.range" if spaces else "gamma.assume.range")
