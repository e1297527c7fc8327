"""The special rules that pay more for powering up, or charge less for spawning."""

import pytest

from tests.games.monsterpocalypse.scenes import ask, guards, known, piece, scene, unit
from tests.playing import buttons, form
from tests.support import cited, rule_on

LEFT, RIGHT = guards("A3", "B3", "C3"), guards("E3", "F3", "G3")
"""They secure a building on A1, and one on F1."""
ZONE = piece("power-zone", "Zone", "A5")


def plant(at):
    return known("Power Plant", at, name=f"Plant {at}")


@pytest.mark.parametrize(
    ("pieces", "gained", "rule"),
    [
        (
            [known("Defender X", "D5"), piece("building", "B", "A1"), piece("building", "C", "F1")],
            3,
            "safeguard",
        ),
        ([known("Defender X", "D5"), ZONE, unit("U", "A5")], 1, "safeguard"),
        ([known("Defender X", "D5", "blue"), piece("building", "B", "A1")], 1, None),
        ([known("Defender X"), piece("building", "B", "A1")], 1, None),
        ([plant("A1"), plant("F1")], 3, "power-producer"),
        ([plant("A1"), known("Defender X", "D5")], 3, "power-producer"),
        ([plant("D5")], 0, None),
        ([known("Power Pod", "A6", name="Idle"), known("Power Pod", "A5"), ZONE], 2, "amplify"),
        ([known("Power Pod", "A6"), ZONE, unit("U", "A5")], 1, "amplify"),
    ],
)
def test_each_bonus_to_powering_up_counts_once(pieces, gained, rule):
    ruling = ask("power-up", [8, 6], [*LEFT, *RIGHT, *pieces], side="red")
    assert ruling.answer["gained"] == gained
    assert rule is None or f"monpoc.special.{rule}" in cited(ruling)


def test_a_bonus_stops_at_ten():
    answer = ask("power-up", [8, 6], [*LEFT, plant("A1")], side="red", power_pool=9).answer
    assert (answer["gained"], answer["power_pool"]) == (1, 10)


@pytest.mark.parametrize(("held", "left"), [(3, 1), (1, 0)])
def test_trade_policy_adds_to_a_negative_zone(held, left):
    pieces = [*LEFT, known("Corporate Headquarters", "A1"), piece("negative-zone", "Zone", "A3")]
    ruling = ask("power-up", [8, 6], pieces, side="red", enemy_power_pool=held)
    assert (ruling.answer["enemy_power_pool"], ruling.after.get("ask.enemy_power_pool")) == (left, left)
    assert "monpoc.special.trade-policy" in cited(ruling)


def spawning(*buildings, cost=2, faction="G.U.A.R.D.", **keys):
    gates = [piece("spawn-point", at, at, side="red") for at in ("A6", "B6")]
    reserves = [unit(name, cost=cost, faction=faction) for name in ("One", "Two")]
    standing = [
        known(name, at, name=f"Building {at}") for name, at in zip(buildings, ("A1", "F1"), strict=False)
    ]
    pieces = [*LEFT, *RIGHT, *gates, *reserves, *standing]
    return scene("spawn", [8, 6], pieces, **{"piece": "One", "to": "A6", **keys})


def two_spawns(first):
    ruling = rule_on(first)
    return ruling.answer["dice"], rule_on(ruling.after.change({"ask.piece": "Two", "ask.to": "B6"})).answer[
        "dice"
    ]


BASE = "G.U.A.R.D. Defense Base"


def test_discounts_work_once_a_turn_and_different_ones_add():
    assert two_spawns(spawning("Skyscraper", "Skyscraper")) == (1, 2)
    assert two_spawns(spawning("Skyscraper", BASE)) == (0, 2)
    assert two_spawns(spawning("Skyscraper", BASE, cost=1, pool=0)) == (0, 0)
    assert "monpoc.special.discount" in cited(rule_on(spawning("Skyscraper")))


def test_a_discount_can_be_saved_and_comes_back_with_the_turn():
    assert two_spawns(spawning(BASE, choices={"G.U.A.R.D. Base": "no"})) == (2, 1)
    assert "ask.choices.GUARD Base" in form(spawning(BASE))
    spent = rule_on(spawning(BASE)).after
    assert not rule_on(spent.change({"question": "new-turn", "ask": None})).after.get("state.used")


@pytest.mark.parametrize(
    ("building", "faction", "rule"),
    [
        (BASE, "G.U.A.R.D.", "guard"),
        (BASE, "Guard", "guard"),
        ("Mount Terra", "Terrasaurs", "terrasaurs"),
        ("Sun Industries Building", "Shadow Sun Syndicate", "shadow-sun-syndicate"),
        ("Harbinger Comet Shard", "Planet Eaters", "planet-eaters"),
        ("Void Gate", "Lords of Cthul", "lords-of-cthul"),
        ("Martian Command Post", "Martian Menace", "martian-menace"),
    ],
)
def test_a_base_helps_its_own_faction(building, faction, rule):
    ruling = rule_on(spawning(building, faction=faction))
    assert (ruling.answer["dice"], f"monpoc.special.{rule}-base" in cited(ruling)) == (1, True)
    assert rule_on(spawning(building, faction="Waste")).answer["dice"] == 2


@pytest.mark.parametrize(("shove", "dice"), [("C2", 1 + 1), ("C4", 1 + 2)])
def test_moving_a_guard_off_the_spawn_point_comes_before_the_discount(shove, dice):
    assert (
        rule_on(spawning("Skyscraper", to="C3", shove=shove).change({"A6.at": "C3"})).answer["dice"] == dice
    )


def test_a_turn_offers_a_free_spawn_with_an_empty_pool():
    keys = {"side": "red", "activation": "unit", "phase": "spawn", "unit_pool": 0}
    for buildings, offered in (((BASE,), True), ((), False)):
        now = spawning(*buildings, cost=1)
        turn = now.change(
            {"question": "turn", "ask": keys, "piece": [*now.get("piece"), unit("U", "H6", "blue")]}
        )
        assert ("spawn" in buttons(turn)) is offered
