import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit.core.errors import MissingInputError, ScenarioError
from tests.games.monsterpocalypse.scenes import ask, guards, known, monster, piece, press, scene, unit
from tests.playing import click, overlay
from tests.support import cited, rule_on

HM = ["High Mobility"]


def go(board, pieces, **keys):
    return ask("advance", board, pieces, piece=pieces[0]["name"], **keys)


def test_a_second_diagonal_is_out_of_reach_and_the_ruling_says_how_far():
    assert go([4, 4], [unit("Tank", "A1", spd=3)], to="C3").answer["cost"] == 3
    ruling = go([4, 4], [unit("Tank", "A1", spd=3)], to="D4")
    assert not ruling.answer["legal"]
    assert "takes 5 spaces, and it has 3" in ruling.steps[-1].text


@pytest.mark.parametrize(
    ("rules", "reach", "rule"),
    [
        ([], {"B1": 2, "C1": 3}, "monpoc.base.terrain"),
        (["All Terrain"], {"B1": 1, "C1": 2}, "monpoc.fan.all-terrain"),
        (HM, {"B1": 1, "C1": 2, "E1": 4}, "monpoc.base.high-mobility"),
        (["Flight"], {"B1": 2, "C1": 3, "D1": 4}, "monpoc.assume.flight-impassable"),
        (["Flight", *HM], {"B1": 1, "C1": 2, "D1": 3, "E1": 4}, "monpoc.assume.flight-impassable"),
    ],
)
def test_terrain_for_each_kind_of_unit(rules, reach, rule):
    ruling = go(".F.W.", [unit("Tank", "A1", spd=4, rules=rules)])
    assert ruling.answer["reach"] == {"A1": 0, **reach}
    assert rule in cited(ruling)


def test_a_monster_ignores_terrain_and_keeps_its_base_on_the_map():
    assert go(".FWW\n.FWW", [monster("Titan", "A1", spd=6)]).answer["reach"] == {"A1": 0, "B1": 1, "C1": 2}


def test_debris_is_rough():
    assert go([4, 2], [unit("Tank", "A1", spd=4), piece("rubble", "Heap", "B1")]).answer["reach"]["C1"] == 4


@pytest.mark.parametrize(
    ("mover", "kind", "side", "passes"),
    [
        (unit, "monster", "red", True),
        (unit, "monster", "blue", False),
        (unit, "building", None, False),
        (monster, "unit", "blue", True),
        (monster, "monster", "red", True),
        (monster, "monster", "blue", False),
        (monster, "building", None, False),
    ],
)
def test_who_passes_through_whom(mover, kind, side, passes):
    other = piece(kind, "Other", "C1", side=side)
    ruling = go([6, 2], [mover("Mover", "A1", spd=4), other])
    assert ("E1" in ruling.answer["reach"]) is passes
    assert "C1" not in ruling.answer["reach"]
    assert "monpoc.base.passing" in cited(ruling)
    assert "E1" in go([6, 2], [mover("Mover", "A1", spd=4, rules=HM), other]).answer["reach"]


def test_a_diagonal_slips_between_two_enemies():
    ruling = go([2, 2], [unit("Tank", "A1", spd=1), *guards("B1", "A2", side="blue")], to="B2")
    assert ruling.answer["legal"]
    assert "monpoc.assume.diagonal" in cited(ruling)


def test_a_model_advances_once():
    after = press(click(scene("advance", [5, 1], [unit("Tank", "A1", spd=2)], piece="Tank"), "C1"))
    assert rule_on(after).answer == {"legal": False, "reach": {"C1": 0}}


def test_buildings_and_reserves_do_not_advance_and_spd_is_never_guessed():
    assert not go([3, 3], [piece("building", "Tower", "A1")]).answer["legal"]
    assert go([3, 3], [unit("Tank", spd=2)]).answer == {"legal": False, "reach": {}}
    with pytest.raises(MissingInputError, match="spd"):
        go([3, 3], [unit("Tank", "A1")])


@pytest.mark.parametrize(
    ("rules", "to", "damage", "rule"),
    [
        ([], "C1", 1, "monpoc.base.hazard-once"),
        ([], "E1", 1, "monpoc.errata.hazard-damage"),
        (HM, "E1", 0, "monpoc.errata.high-mobility"),
        (HM, "D1", 1, "monpoc.errata.high-mobility"),
        (["Flight"], "D1", 0, "monpoc.base.flight"),
    ],
)
def test_a_monster_and_one_fire(rules, to, damage, rule):
    ruling = go([6, 2], [monster("Titan", "A1", spd=4, rules=rules), piece("hazard", "Fire", "C1")], to=to)
    assert ruling.answer["damage"] == damage
    assert rule in cited(ruling)


def test_a_unit_that_a_fire_destroys_goes_no_further():
    pieces = [unit("Tank", "A1", spd=6), piece("hazard", "Fire", "B1")]
    assert go([4, 2], pieces).answer["reach"] == {"A1": 0, "B1": 2, "A2": 1, "B2": 2}
    ruling = go([4, 2], pieces, to="B1")
    assert ruling.answer["destroyed"]
    assert "monpoc.assume.hurt-on-the-way" in cited(ruling)


def test_reach_is_the_least_cost_but_the_path_is_the_safe_one():
    pieces = [monster("Titan", "A1", spd=8), piece("hazard", "Fire", "C1")]
    ruling = go([6, 4], pieces, to="E1")
    assert (ruling.answer["reach"]["E1"], ruling.answer["cost"], ruling.answer["damage"]) == (4, 7, 0)
    assert overlay(scene("advance", [6, 4], pieces, piece="Titan")).marks["E1"].tone == "warn"


@pytest.mark.parametrize("rules", [[], HM])
def test_a_fire_hurts_again_only_after_leaving_it(rules):
    pieces = [monster("Titan", "C1", spd=6, rules=rules), piece("hazard", "Fire", "C1")]
    assert "monpoc.assume.start-on-hazard" in cited(go([7, 2], pieces))
    assert go([7, 2], pieces, via=["D1"], to="B1").answer["damage"] == 0
    assert go([7, 2], pieces, via=["E1"], to="D1").answer["damage"] == 1


def test_a_fire_can_turn_a_monster_hyper_and_names_what_that_sets_off():
    ruling = go([6, 2], [known("Globbicus", "A1", health=5), piece("hazard", "Fire", "C1")], to="C1")
    assert "monpoc.base.hyper" in cited(ruling)
    assert ruling.after.get("Second Globbicus.health") == 4


def test_waterlogged_puts_out_a_fire_when_advancing_but_not_when_stepping():
    pieces = [known("Krakenoctus", "A1"), piece("hazard", "Fire", "C1")]
    wading = scene("advance", [6, 2], pieces, piece="Krakenoctus", to="E1")
    assert "monpoc.model.krakenoctus.waterlogged" in cited(rule_on(wading))
    assert (press(wading).get("Fire.kind"), rule_on(wading).answer["damage"]) == ("rubble", 0)
    stepping = press(scene("step", [6, 2], pieces, piece="Krakenoctus", dice=1, to="B1"))
    assert (stepping.get("Fire.kind"), stepping.get("Krakenoctus.health")) == ("hazard", 11)


@pytest.mark.parametrize(("flip_first", "damage"), [(True, 0), (False, 1)])
def test_the_active_player_orders_waterlogged_and_grappler(flip_first, damage):
    pieces = [known("Krakenoctus", "A1"), piece("hazard", "Fire", "C1"), known("Deimos-9", "E1", "blue")]
    ruling = go([6, 2], pieces, to="B1", flip_first=flip_first)
    assert ruling.answer["damage"] == damage
    assert "monpoc.errata.timing-outside-attack" in cited(ruling)


@pytest.mark.parametrize(("side", "passes"), [("blue", False), ("red", True)])
def test_grapplers_cannot_beats_high_mobilitys_can(side, passes):
    grappler = monster("Squid", "B2", side, rules=["Grappler"])
    ruling = go([3, 3], [unit("Jet", "A1", spd=2, rules=HM), unit("Ally", "B1"), grappler], to="C1")
    assert ruling.answer["legal"] is passes
    assert ({"monpoc.fan.grappler", "monpoc.errata.cannot-wins"} <= set(cited(ruling))) is not passes


def test_an_asset_is_passed_but_not_stopped_on():
    ruling = go([3, 1], [unit("Tank", "A1", spd=2), piece("asset", "Crate", "B1")])
    assert ruling.answer["reach"] == {"A1": 0, "C1": 2}
    assert {"monpoc.errata.asset-movement", "monpoc.assume.end-on-asset"} <= set(cited(ruling))


@pytest.mark.parametrize(("hurdle", "cost"), [(None, 2), ("slowed", 3), ("blocked", None)])
def test_hurdle_for_a_ground_unit_is_the_readers_to_set(hurdle, cost):
    ruling = go([3, 1], [unit("Tank", "A1", spd=3), known("Emergency Barricade", "B1")], hurdle=hurdle)
    assert ruling.answer["reach"].get("C1") == cost
    assert "monpoc.assume.asset-cards" in cited(ruling)


def test_flyers_and_monsters_ignore_hurdle_even_beside_a_grappler():
    others = [known("Emergency Barricade", "C2"), monster("Squid", "C3", "blue", rules=["Grappler"])]
    for mover, to in (
        (unit("Jet", "B2", spd=2, rules=["Flight"]), "D2"),
        (monster("Titan", "A1", spd=3), "D1"),
    ):
        ruling = go(".WWW.\n.....\n.....\n.....", [mover, *others], hurdle="blocked")
        assert to in ruling.answer["reach"]
        assert "monpoc.model.emergency-barricade.hurdle" in cited(ruling)


def test_two_speed_boosters_both_help():
    boosters = [known("Speed Booster", at, name=f"Booster {at}") for at in ("B1", "D1")]
    tank = unit("Tank", "A1", spd=3)
    ruling = go([8, 1], [tank, *boosters], speed_bump=1, to="F1")
    assert max(ruling.answer["reach"]) == "F1"
    assert {"monpoc.faq.speed-boosters", "monpoc.model.speed-booster.speed-bump"} <= set(cited(ruling))
    assert max(go([8, 1], [tank, boosters[0]], speed_bump=1).answer["reach"]) == "E1"
    too_far = go([8, 1], [tank, boosters[0]], speed_bump=1, to="F1")
    assert "No Speed Booster makes up the difference." in str(too_far)
    assert max(go([8, 1], [tank, *boosters]).answer["reach"]) == "C1"


def test_shuttling_on_a_booster_ends():
    ruling = go([26, 1], [unit("Tank", "A1", spd=1), known("Speed Booster", "B1")], speed_bump=3)
    assert max(ruling.answer["reach"].values()) == 1 + 6 * 3


@pytest.mark.parametrize(
    ("side", "faction", "health", "errata", "spd"),
    [
        ("red", "Terrasaurs", 6, True, 5),
        ("red", "Terrasaurs", 5, True, 4),
        ("red", "G.U.A.R.D.", 11, True, 4),
        ("blue", "Terrasaurs", 11, True, 4),
        ("blue", "Terrasaurs", 11, False, 5),
    ],
)
def test_stampede_is_for_alpha_terra_khans_allied_faction_units(side, faction, health, errata, spd):
    pieces = [unit("Raptor", "A1", side, spd=4, faction=faction), known("Terra Khan", "A2", health=health)]
    ruling = go([7, 3], pieces, errata=errata)
    assert ruling.answer["allowance"] == spd
    assert ("monpoc.model.terra-khan.stampede" in cited(ruling)) is (health > 5)


@pytest.mark.parametrize(("others", "spd"), [(("B1", "C1"), 4), (("B1", "C1", "D1"), 5)])
def test_rulebook_page_22_a_moving_unit_does_not_secure_the_fuel_depot(others, spd):
    ruling = go([8, 4], [unit("Tank", "A2", spd=4), known("Industrial Complex", "B2"), *guards(*others)])
    assert ruling.answer["allowance"] == spd
    assert "monpoc.base.fuel-depot" in cited(ruling)


def test_a_search_past_its_limit_is_refused_but_a_far_space_is_still_ruled_on(monkeypatch):
    monkeypatch.setattr("rules_kit.games.monsterpocalypse.movement.search.MOST_ROUTES", 30)
    with pytest.raises(ScenarioError, match="too many ways"):
        go([9, 9], [unit("Tank", "A1", spd=20)])
    assert not go([9, 9], [unit("Tank", "A1", spd=1)], to="I9").answer["legal"]


def test_an_unknown_rule_is_named():
    ruling = go([3, 1], [unit("Tank", "A1", spd=1, rules=["Pogo"])])
    assert ruling.steps[-1].rule == "monpoc.assume.not-applied"
    assert "Pogo" in ruling.steps[-1].text


def _every_walk(rows, fire, enemy, size, spd, agile):
    """Least cost and least damage for each end, by trying every sequence of steps."""
    best = {}

    def base(x, y):
        return {(x + i, y + j) for i in range(size) for j in range(size)}

    def visit(x, y, cost, damage, diagonal, burning):
        if enemy not in base(x, y) and (size == 2 or rows[y][x] != "W" or (x, y) in fire or not cost):
            total = damage + bool(agile and base(x, y) & fire)
            old = best.get((x, y), (cost, total))
            best[x, y] = min(old[0], cost), min(old[1], total)
        for dx, dy in ((i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j):
            nx, ny = x + dx, y + dy
            if not (0 <= nx <= 6 - size and 0 <= ny <= 4 - size) or (dx and dy and diagonal):
                continue
            letter = "F" if (nx, ny) in fire else rows[ny][nx]
            slow = size == 1 and not agile
            price = 2 if slow and letter == "F" else 1
            if cost + price > spd or (slow and (damage or letter == "W" or (nx, ny) == enemy)):
                continue
            inside = bool(base(nx, ny) & fire)
            visit(
                nx,
                ny,
                cost + price,
                damage + (inside and not burning and not agile),
                diagonal or bool(dx and dy),
                inside,
            )

    visit(0, 0, 0, 0, False, False)
    return {f"{'ABCDEF'[x]}{y + 1}": found for (x, y), found in best.items()}


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.lists(st.text("..FW", min_size=6, max_size=6), min_size=4, max_size=4),
    st.tuples(st.integers(2, 4), st.integers(0, 2)),
    st.tuples(st.integers(0, 5), st.integers(2, 3)),
    st.sampled_from([1, 2]),
    st.integers(0, 5),
    st.booleans(),
)
def test_reach_and_damage_match_brute_force(rows, tile, enemy, size, spd, agile):
    def name(spot):
        return f"{'ABCDEF'[spot[0]]}{spot[1] + 1}"

    fire = {(tile[0] + i, tile[1] + j) for i in (0, 1) for j in (0, 1)}
    mover = (unit if size == 1 else monster)("Mover", "A1", spd=spd, rules=HM * agile)
    answer = go(
        "\n".join(rows), [mover, piece("hazard", "Fire", name(tile)), unit("Foe", name(enemy), "blue")]
    ).answer
    found = {at: (cost, answer["hurt"].get(at, 0)) for at, cost in answer["reach"].items()}
    assert found == _every_walk(rows, fire, enemy, size, spd, agile)
