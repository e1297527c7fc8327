import pytest

from tests.games.monsterpocalypse.scenes import ask, known, monster, piece, press, scene, then, unit
from tests.support import cited, rule_on


def test_rulebook_page_15_terra_khan_advances_six_and_steps_two():
    advance = scene("advance", [12, 2], [known("Terra Khan", "A1")], piece="Terra Khan", to="G1")
    assert not rule_on(advance.change({"ask.to": "H1"})).answer["legal"]
    steps = then(advance, "step", piece="Terra Khan", dice=3, to="I1")
    assert rule_on(steps).answer["cost"] == 2
    assert press(steps).get("ask.dice") == 1


def test_every_step_may_be_diagonal_and_none_crosses_a_model():
    assert ask("step", [5, 5], [monster("Titan", "A1")], piece="Titan", dice=3).answer["reach"]["D4"] == 3
    pieces = [monster("Titan", "A1", rules=["High Mobility"]), unit("Ally", "C1")]
    assert ask("step", [6, 2], pieces, piece="Titan", dice=9).answer["reach"] == {"A1": 0}


def test_units_cannot_step():
    ruling = ask("step", [3, 3], [unit("Tank", "A1")], piece="Tank", dice=1)
    assert (ruling.answer["legal"], cited(ruling)) == (False, ["monpoc.base.step"])


@pytest.mark.parametrize("keys", [("step", {"dice": 1}), ("place", {"spaces": 1})])
@pytest.mark.parametrize(("errata", "damage"), [(True, 1), (False, 0)])
def test_since_the_errata_high_mobility_protects_only_an_advance(keys, errata, damage):
    pieces = [monster("Titan", "A1", rules=["High Mobility"]), piece("hazard", "Fire", "C1")]
    ruling = ask(keys[0], [5, 2], pieces, piece="Titan", to="B1", errata=errata, **keys[1])
    assert ruling.answer["damage"] == damage
    assert "monpoc.errata.high-mobility" in cited(ruling)


def test_a_placement_skips_a_fire_and_is_no_advance():
    pieces = [unit("Tank", "A1"), piece("hazard", "Fire", "B1")]
    placing = scene("place", [4, 2], pieces, piece="Tank", spaces=3, to="D1")
    assert rule_on(placing).answer["damage"] == 0
    assert "monpoc.errata.placing" in cited(rule_on(placing))
    assert (press(placing).get("Tank.placed"), press(placing).get("Tank.advanced")) == (True, None)
    assert rule_on(placing.change({"ask.to": "C1"})).answer["destroyed"]


@pytest.mark.parametrize(("spaces", "legal"), [(2, False), (3, True)])
def test_a_placement_counts_one_diagonal(spaces, legal):
    ruling = ask("place", [4, 4], [monster("Titan", "A1")], piece="Titan", spaces=spaces, to="C3")
    assert ruling.answer["legal"] is legal
    assert {"monpoc.errata.placing-diagonal", "monpoc.assume.distance"} <= set(cited(ruling))


@pytest.mark.parametrize(("rules", "legal"), [([], False), (["High Mobility"], False), (["Flight"], True)])
def test_only_a_flying_unit_is_placed_on_water(rules, legal):
    ruling = ask("place", ".W", [unit("Tank", "A1", rules=rules)], piece="Tank", spaces=1, to="B1")
    assert ruling.answer["legal"] is legal


def test_two_assets_never_share_a_space():
    pieces = [piece("asset", "Crate", "A1"), piece("asset", "Box", "B1")]
    ruling = ask("place", [3, 1], pieces, piece="Crate", spaces=2, to="B1")
    assert (ruling.answer["legal"], ruling.answer["reach"]) == (False, {"A1": 0, "C1": 2})
    assert "monpoc.errata.asset-one-per-space" in cited(ruling)


def test_a_monster_that_goes_hyper_on_one_step_takes_the_next_in_hyper_form():
    moth = monster("Moth", "A1", health=6, hyper_at=5, hyper={"rules": ["Flight"]})
    fires = [piece("hazard", f"Fire {at}", at) for at in ("C1", "E1")]
    ruling = ask("step", [8, 2], [moth, *fires], piece="Moth", dice=4, to="D1")
    assert [ruling.answer[key] for key in ("path", "cost", "damage")] == [["A1", "B1", "C1", "D1"], 3, 1]
    assert (ruling.after.get("Moth.health"), ruling.after.get("ask.dice")) == (5, 1)


@pytest.mark.parametrize(("second", "legal"), [(None, True), ("A1", True), ("L1", False), ("I1", False)])
def test_bifurcate_is_measured_from_the_step_that_sets_it_off(second, legal):
    """It goes hyper on D1, 2 spaces from a base on A1 and 7 from L1. A second model on I1 is in its way."""
    pieces = [known("Globbicus", "C1", health=5), piece("hazard", "Fire", "E1")]
    choices = {"Bifurcate": second} if second else {}
    ruling = ask("step", [13, 2], pieces, piece="Globbicus", dice=8, to="I1", choices=choices)
    assert ruling.answer["legal"] is legal
