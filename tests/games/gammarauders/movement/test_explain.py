"""The events of a move, what it waits for, and the position afterwards."""

import pytest

from tests.games.gammarauders.scenes import ask, piece, scene, told
from tests.support import rule_on


def test_a_move_with_no_destination_waits_for_its_player_to_choose_one():
    start = scene("move", "..W.", piece("Scout", "soldier", side="Red"), piece="Scout")
    ruling = rule_on(start)
    assert (ruling.after, ruling.events) == (None, ())
    assert (ruling.needs.player, ruling.needs.options) == ("Red", ("A1", "B1"))
    after = rule_on(start.change(ruling.needs.choose("B1"))).after
    assert after.get("piece") == [piece("Scout", "soldier", "B1", side="Red")]
    assert after.get("ask") == {"piece": "Scout"}


def test_a_move_that_is_out_of_reach_has_no_events():
    ruling = ask("move", "......", piece("Elvin", "bioborg", prone=True), piece="Elvin", to="F1")
    assert (ruling.answer["legal"], ruling.events, ruling.after) == (False, (), None)


def test_each_stretch_of_the_way_is_an_event_of_its_own_step():
    ruling = ask("move", "...MC", piece("Elvin", "bioborg"), piece="Elvin", to="E1")
    assert told(ruling) == [(f"terrain.{name}", ["moved"]) for name in ("plains", "mountain", "city")]
    assert [event.path for event in ruling.events] == [("A1", "B1", "C1"), ("C1", "D1"), ("D1", "E1")]


def test_a_bioborg_stands_then_does_each_errand_as_it_gets_there():
    pieces = (
        piece("Elvin", "bioborg", side="Red", prone=True, pods=1),
        piece("Heap", "pod", "B1", pods=3),
        piece("Hoag", "bioborg", "C1", side="Blue", prone=True),
    )
    errands = {"stand": "pod", "pick_up": "Heap", "help_up": "Hoag", "leave_from": "Hoag"}
    ruling = ask("move", ".....", *pieces, piece="Elvin", to="E1", **errands)
    assert told(ruling) == [
        ("option.stand-pod", ["paid", "changed"]),
        ("terrain.plains", ["moved"]),
        ("assume.carrying", ["removed", "paid"]),
        ("terrain.plains", ["moved"]),
        ("option.stand-help", ["changed"]),
        ("terrain.plains", ["moved"]),
    ]
    assert ruling.after.get("piece") == [
        piece("Elvin", "bioborg", "E1", side="Red", pods=3),
        piece("Hoag", "bioborg", "C1", side="Blue"),
    ]


@pytest.mark.parametrize(("stand", "pods_left"), [("points", 2), ("pod", 1)])
def test_a_bioborg_with_no_pod_stands_on_one_from_its_fortress(stand, pods_left):
    pieces = piece("Elvin", "bioborg", prone=True), piece("Fort", "fortress", "B1", pods=2)
    after = ask("move", "..", *pieces, piece="Elvin", to="A1", stand=stand).after
    assert after.get("piece") == [piece("Elvin", "bioborg"), piece("Fort", "fortress", "B1", pods=pods_left)]


def test_a_soldier_takes_one_pod_from_a_heap():
    pieces = piece("Scout", "soldier"), piece("Heap", "pod", "B1", pods=3)
    after = ask("move", "..", *pieces, piece="Scout", to="B1", pick_up="Heap").after
    assert after.get("piece") == [
        piece("Scout", "soldier", "B1", carrying_pod=True),
        piece("Heap", "pod", "B1", pods=2),
    ]


def test_a_pod_that_a_bioborg_carries_is_counted_with_those_it_picks_up():
    pieces = piece("Elvin", "bioborg", carrying_pod=True, pods=0), piece("Heap", "pod", pods=2)
    after = ask("move", "..", *pieces, piece="Elvin", to="A1", pick_up="Heap").after
    assert after.get("piece") == [piece("Elvin", "bioborg", pods=3)]


def test_a_vehicle_leaves_its_pod_behind_only_if_it_moves():
    pieces = [piece("Truck", "transport", carrying_pod=True), piece("pod 1", "pod", "B1")]
    assert ask("move", "..", *pieces, piece="Truck", to="A1").after.get("piece") == pieces
    assert ask("move", "..", *pieces, piece="Truck", to="B1").after.get("piece") == [
        piece("Truck", "transport", "B1"),
        piece("pod 1", "pod", "B1"),
        piece("Pod 2", "pod", "A1", pods=1),
    ]


def test_a_move_leaves_the_state_as_it_was():
    state = {"players": {"Red": {}, "Blue": {"cards": 2}}, "loose_pods": 1}
    assert (
        ask("move", "..", piece("Elvin", "bioborg"), state=state, piece="Elvin", to="B1").after.get("state")
        == state
    )
