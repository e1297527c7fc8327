"""Cards as they were before the errata."""

import pytest

from tests.games.monsterpocalypse.attack.scenes import attack, foe, known


@pytest.mark.parametrize(("errata", "boost", "needs_no_die"), [(True, 8, True), (False, 5, False)])
def test_combo_strike_gained_its_dice_from_the_errata(errata, boost, needs_no_die):
    def slam(power):
        pieces = [known("Sergeant Titanica", "A3", "red", health=5), foe()]
        return attack(pieces, "body-slam", "Foe", power=power, to="A1", combo_strike=True, errata=errata)

    assert slam(1).answer["dice"]["boost"] == boost
    assert slam(0).answer["legal"] is needs_no_die
