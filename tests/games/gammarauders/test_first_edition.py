"""Asking for the 1987 rule where version 1.5 has changed it."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited

ELVIN, HOAG = piece("Elvin", "bioborg", side="Red"), piece("Hoag", "bioborg", side="Blue")
CARRIER = piece("Carrier", "soldier", side="Red", carrying_pod=True)
FORT = piece("Fort", "fortress", side="Red")


@pytest.mark.parametrize(("old", "farthest"), [(True, 3), (False, 1)])
def test_a_pod_did_not_slow_a_soldier(old, farthest):
    ruling = ask("move", ". . . . .", CARRIER, piece="Carrier", as_in_1987=old)
    assert max(ruling.answer["reach"].values()) == farthest
    assert ("gamma.base.changed" in cited(ruling)) is old


@pytest.mark.parametrize(("task", "legal"), [("arm-fortress", False), ("mount", True)])
def test_a_fortress_had_no_mount(task, legal):
    assert ask("refit", "C", ELVIN, FORT, piece="Elvin", task=task, as_in_1987=True).answer["legal"] is legal


@pytest.mark.parametrize("old", [True, False])
def test_mounted_weapons_could_not_be_traded(old):
    assert ask("swap", ".", ELVIN, HOAG, piece="Elvin", partner="Hoag", as_in_1987=old).answer["legal"] != old


def test_a_game_under_way_keeps_to_version_1_5():
    state = {"players": {"Red": {"order": 1}, "Blue": {"order": 2}}, "step": 4}
    with pytest.raises(ScenarioError, match="under way"):
        ask("move", ". . . . .", CARRIER, state=state, piece="Carrier", as_in_1987=True)
