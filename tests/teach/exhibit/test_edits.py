"""Renaming, removing and cropping change only the keys that name what is gone."""

import pytest

from rules_kit import Scenario, sandbox
from tests.driving import Driver

AREAS = [{"name": "Flats", "neighbours": ["Old Town"]}, {"name": "Old Town"}]


def named_like_an_area(asked_about):
    pieces = [
        {"name": "Old Town", "kind": "soldier", "at": "Flats"},
        {"name": "Elvin", "kind": "bioborg", "at": "Flats"},
    ]
    board, ask = {"grid": "areas", "area": AREAS}, {"piece": asked_about, "to": "Old Town"}
    return Driver(sandbox(Scenario(game="gammarauders", question="move", board=board, piece=pieces, ask=ask)))


@pytest.mark.parametrize(("asked_about", "then"), [("Old Town", "Scout"), ("Elvin", "Elvin")])
def test_renaming_a_piece_leaves_the_area_of_the_same_name(asked_about, then):
    driver = (
        named_like_an_area(asked_about).press("edit").set("selected", "Old Town").set("piece.0.name", "Scout")
    )
    assert driver.live.scenario.get("ask") == {"piece": then, "to": "Old Town"}


def test_removing_a_piece_leaves_the_area_of_the_same_name():
    driver = named_like_an_area("Elvin").press("edit").set("selected", "Old Town").press("remove")
    assert driver.live.scenario.get("ask") == {"piece": "Elvin", "to": "Old Town"}


def test_renaming_a_piece_leaves_the_player_of_the_same_name():
    pieces, players = [{"name": "Ana", "kind": "soldier", "at": "A1"}], [{"name": "Ana"}, {"name": "Ben"}]
    start = Scenario(
        game="gammarauders", question="round", board={"size": [2, 2]}, piece=pieces, ask={"players": players}
    )
    driver = Driver(sandbox(start)).press("edit").set("piece.0.name", "Scout")
    assert driver.live.scenario.get("ask.players") == players


def test_cropping_the_board_forgets_a_lost_space_but_not_a_side_that_is_named_like_one():
    pieces = [
        {"name": "Tank", "kind": "unit", "at": "A1", "side": "D1", "spd": 4, "rules": ["Action: Sprint"]}
    ]
    ask = {"piece": "Tank", "action": "Sprint", "side": "D1", "to": "D1"}
    start = Scenario(
        game="monsterpocalypse", question="action", board={"size": [4, 2]}, piece=pieces, ask=ask
    )
    driver = Driver(sandbox(start)).press("edit").press("board-settings").set("board.columns", "3")
    assert driver.live.scenario.get("ask") == {"piece": "Tank", "action": "Sprint", "side": "D1"}
