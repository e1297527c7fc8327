"""Moving by the 1987 rulebook: enemies in the way, flying, handing Pods over and heading home."""

import pytest

from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited, rule_on


def red(kind="bioborg", at="A1", name="Red", **keys):
    return piece(name, kind, at, side="Red", **keys)


def blue(kind, at="B1", name="Blue", **keys):
    return piece(name, kind, at, side="Blue", **keys)


def move(terrain, mover, *others, **keys):
    return ask("move", terrain, mover, *others, piece=mover["name"], **keys)


def farthest(*args, **keys):
    return max(move(*args, **keys).answer["reach"].values())


@pytest.mark.parametrize(
    ("mover", "passes"),
    [
        (red("soldier"), []),
        (red("hover-tank"), []),
        (red(), ["soldier", "gamma-jet"]),
        (red(escort=["soldier"]), []),
        (red(escort=["gamma-jet"]), ["soldier", "gamma-jet"]),
        (red(name="Hoag", escort=["soldier"]), ["soldier", "gamma-jet"]),
        (red("gamma-jet"), ["soldier", "gamma-jet", "bioborg", "fortress"]),
        (red(flying=True), ["soldier", "gamma-jet", "bioborg", "fortress"]),
        (red(flying=True, escort=["hover-tank"]), []),
    ],
)
def test_who_stops_at_which_enemy(mover, passes):
    for kind in ("soldier", "gamma-jet", "bioborg", "fortress"):
        assert farthest("...", mover, blue(kind)) == (2 if kind in passes else 1), kind
    assert farthest("...", mover, blue("fortress", trashed=True), red("soldier", "B1", "Friend")) == 2


def test_the_steps_tell_the_rulebook_from_our_assumptions():
    assert "gamma.assume.enemy-space" in cited(move("...", red("soldier"), blue("soldier"), to="C1"))
    assert "gamma.assume.in-the-way" in cited(move("...", red(escort=["soldier"]), blue("soldier"), to="C1"))
    leaving = move("...", red("soldier"), blue("bioborg", "A1"), to="C1")
    assert (leaving.answer["legal"], cited(leaving)[1]) == (True, "gamma.assume.in-the-way")
    assert farthest("...", red("soldier"), blue("bioborg"), readings={"gamma-enemy-space": "pass"}) == 2


def test_every_player_in_the_way_must_give_leave_and_it_holds_for_that_space():
    others = blue("soldier"), blue("bioborg", name="Hoag"), piece("Green", "soldier", "B1", side="Green")
    last = blue("soldier", "C1", "Rear")
    assert farthest("....", red("soldier"), *others, last, leave_from="Blue") == 1
    ruling = move("....", red("soldier"), *others, last, leave_from=["Blue", "Green"])
    assert (max(ruling.answer["reach"].values()), "gamma.base.leave" in cited(ruling)) == (2, True)
    assert farthest(".C.", red("soldier"), blue("soldier"), leave_from="Blue") == 1


def test_no_terrain_stops_a_flying_bioborg_but_it_moves_only_six():
    ruling = move(".WCSWC..", red(flying=True))
    assert (max(ruling.answer["reach"].values()), "gamma.base.flying" in cited(ruling)) == (6, True)
    assert farthest(".WC.", red(flying=True, escort=["hover-tank"])) == 2


def test_only_the_city_of_your_own_fortress_can_be_clear():
    clear = {"gamma-own-city": "clear"}
    assert farthest(".C.C.", red(), red("fortress", "B1", "Home")) == 1
    ruling = move(".C.C.", red(), red("fortress", "B1", "Home"), readings=clear)
    assert (max(ruling.answer["reach"].values()), "gamma.base.own-city" in cited(ruling)) == (3, True)
    assert move(".C.", red()).readings == {"gamma-slow-terrain": "stop"}


def test_squares_that_touch_at_a_corner_are_not_neighbours():
    board = {"grid": "square", "size": [2, 2]}
    assert move(board, red("soldier")).answer["reach"] == {"A1": 0, "B1": 1, "A2": 1, "B2": 2}
    assert cited(move(board, red("soldier", carrying_pod=True), to="B2"))[-1] == "gamma.base.map"


@pytest.mark.parametrize(
    ("mover", "spaces"),
    [
        (red("soldier"), 4),
        (red("soldier", carrying_pod=True), 2),
        (red("veteran"), 3),
        (red("hover-tank"), 4),
        (red(escort=["soldier"]), 4),
    ],
)
def test_an_army_card_speeds_up_one_kind(mover, spaces):
    assert farthest("." * 8, mover, state={"players": {"Red": {"army_cards": ["fast-soldiers"]}}}) == spaces
    assert farthest("." * 8, mover, red("fortress", name="Home", army_cards="fast-soldiers")) == spaces


def test_a_bioborg_picks_up_only_until_it_holds_five():
    heap = piece("Heap", "pod", "B1", pods=3)
    after = move("...", red(pods=3), heap, pick_up="Heap", to="C1").after
    assert (after.get("Red.pods"), after.get("Heap.pods")) == (5, 1)
    assert cited(move("...", red(pods=5), heap, pick_up="Heap"))[-1] == "gamma.assume.carrying"


@pytest.mark.parametrize(("at", "reach"), [("A1", {"A1": 0}), ("B1", {"B1": 1})])
def test_under_the_1987_reading_a_pod_ends_a_bioborgs_move(at, reach):
    keys = {"pick_up": "Pod", "readings": {"gamma-bioborg-pick-up": "stop"}}
    assert move("...", red(), piece("Pod", "pod", at), **keys).answer["reach"] == reach


def test_a_giver_carries_on_and_the_receivers_move_is_over():
    after = move("....", red(pods=3), red("soldier", "B1", "Runner"), give_to="Runner", to="D1").after
    assert (after.get("Red.pods"), after.get("Red.at"), after.get("Runner.carrying_pod")) == (2, "D1", True)
    assert rule_on(after.change({"ask.piece": "Runner"})).answer["reach"] == {"B1": 0}


def test_taking_a_pod_from_a_carrier_ends_the_takers_move():
    ruling = move("....", red(), blue("soldier", carrying_pod=True), take_from="Blue")
    assert ruling.answer["reach"] == {"B1": 1}
    after = rule_on(ruling.workings.position.scenario.change({"ask.to": "B1"})).after
    assert (after.get("Red.pods"), after.get("Blue.carrying_pod")) == (1, None)


@pytest.mark.parametrize(("give", "left", "stored"), [(None, 2, 5), (1, 3, 4)])
def test_a_passing_bioborg_drops_what_its_fortress_has_room_for(give, left, stored):
    after = move(
        "...", red(pods=4), red("fortress", "B1", "Home", pods=3), give_to="Home", give=give, to="C1"
    ).after
    assert (after.get("Red.pods"), after.get("Home.pods")) == (left, stored)


def test_a_bioborg_loads_up_at_its_fortress_and_marches_out():
    after = move("...", red(), red("fortress", name="Home", pods=4), take_from="Home", take=3, to="C1").after
    assert (after.get("Red.pods"), after.get("Home.pods")) == (3, 1)


def test_errands_are_run_in_order():
    """The Pod lies beyond the Fortress, so bringing it home means coming back."""
    pieces = red(pods=1), red("fortress", "B1", "Home"), piece("Pod", "pod", "D1")
    keys = {"pick_up": "Pod", "give_to": "Home"}
    assert move("....", *pieces, **keys).answer["reach"] == {"B1": 5, "A1": 6, "C1": 6}
    after = move("....", *pieces, give_first=True, to="D1", **keys).after
    assert (after.get("Red.pods"), after.get("Home.pods")) == (1, 1)


@pytest.mark.parametrize(("at", "spaces"), [("A1", 3), ("B1", 1)])
def test_a_soldier_has_its_full_move_only_if_it_hands_over_before_it_leaves(at, spaces):
    ruling = move(".....", red("soldier", carrying_pod=True), red(at=at, name="Elvin"), give_to="Elvin")
    assert max(ruling.answer["reach"].values()) == spaces
    assert ("gamma.assume.laden" in cited(ruling)) == (at == "A1")


@pytest.mark.parametrize(
    ("other", "key", "rule"),
    [
        (red("hover-tank", "B1", "It"), "give_to", "base.hand-over"),
        (red("soldier", "B1", "It", carrying_pod=True), "give_to", "assume.carrying"),
        (red("fortress", "B1", "It", trashed=True), "give_to", "faq.fortress-transfer"),
        (blue("soldier", name="It", passed=True), "give_to", "pass.forbidden"),
        (red("soldier", "B1", "It"), "take_from", "base.hand-over"),
        (blue("fortress", name="It", pods=2), "take_from", "faq.fortress-transfer"),
    ],
)
def test_a_hand_over_can_be_refused(other, key, rule):
    ruling = move("..", red(pods=1), other, **{key: "It"})
    assert (ruling.answer["legal"], cited(ruling)[-1]) == (False, f"gamma.{rule}")


@pytest.mark.parametrize(
    ("at", "ends"), [("C1", ["A1"]), ("A1", ["A1"]), ("I1", ["C1", "D1", "E1", "F1", "G1", "H1"])]
)
def test_a_bioborg_with_no_weapons_heads_home(at, ends):
    pieces = red(at=at, disarmed=True), red("fortress", name="Home")
    ruling = move("C" + "." * 10, *pieces)
    assert sorted(ruling.answer["reach"]) == ends
    assert cited(ruling)[1:3] == ["gamma.base.disarmed", "gamma.assume.homeward"]
    assert not move("C" + "." * 10, *pieces, to="K1").answer["legal"]


@pytest.mark.parametrize(
    ("pieces", "rule"),
    [
        ([red(pods=6)], "assume.carrying"),
        ([red(), red("fortress", name="Home", pods=6)], "assume.carrying"),
        ([red(escort=["soldier"] * 14), red("soldier", name="One more")], "base.counters"),
        ([red(escort=["soldier"] * 11 + ["gamma-jet"] * 11)], "base.counters"),
    ],
)
def test_a_position_that_breaks_a_limit_opens_and_is_told_why(pieces, rule):
    ruling = move("..", *pieces)
    assert (ruling.answer["legal"], cited(ruling)) == (False, [f"gamma.{rule}"])


def test_a_position_at_every_limit_is_legal():
    army = red(pods=5, escort=["soldier"] * 14 + ["hover-tank"] * 7 + ["veteran"])
    assert move("..", army, red("fortress", name="Home", pods=5), blue("soldier")).answer["legal"]


def test_the_pod_that_gets_a_bioborg_up_cannot_be_handed_over_too():
    pieces = red(pods=2, prone=True), red("fortress", name="Home")
    after = move("..", *pieces, stand="pod", give_to="Home", to="B1").after
    assert (after.get("Red.pods"), after.get("Home.pods")) == (None, 1)


@pytest.mark.parametrize(("pods", "reach"), [(0, {"A1", "B1", "C1"}), (1, {"A1"})])
def test_a_bioborg_with_no_weapons_may_leave_its_ruins_to_find_a_pod(pods, reach):
    ruins = red("fortress", name="Ruins", trashed=True)
    assert set(move("X..", red(disarmed=True, pods=pods), ruins).answer["reach"]) == reach
