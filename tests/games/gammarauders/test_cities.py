"""Trashing a city."""

import pytest

from tests.games.gammarauders.scenes import AREAS, ask, piece, scene, terrain_at, told
from tests.playing import press
from tests.support import cited, rule_on


@pytest.mark.parametrize(
    ("terrain", "kind", "owner", "rule"),
    [
        ("C", "bioborg", None, None),
        ("C", "bioborg", "Red", "gamma.base.trash"),
        ("C", "gammasaurus", None, None),
        ("C", "bioborg", "Blue", "gamma.faq.fortress-city"),
        ("C", "soldier", None, "gamma.faq.popcorn-trash"),
        ("X", "bioborg", None, "gamma.terrain.trashed-city"),
        (".", "bioborg", None, "gamma.faq.trash-city"),
    ],
)
def test_trashing_a_city(terrain, kind, owner, rule):
    pieces = [piece("It", kind, side=None if kind == "gammasaurus" else "Red")]
    if owner:
        pieces.append(piece("Fort", "fortress", side=owner))
    ruling = ask("trash", terrain, *pieces, piece="It")
    assert (ruling.after is not None) == (rule is None)
    assert ruling.answer["legal"] == (rule is None)
    assert (rule or "gamma.faq.trash-city") in cited(ruling)


def test_trashing_an_area():
    after = press(scene("trash", AREAS, piece("It", "bioborg", "Town"), piece="It"), "trash")
    assert terrain_at(after, "Town") == "X"


def test_after_trashing_the_city_is_plains_and_the_question_is_a_move():
    ruling = ask("trash", "C.", piece("Elvin", "bioborg"), piece="Elvin")
    assert told(ruling) == [("terrain.trashed-city", ["terrain-changed"]), ("base.trash", ["changed"])]
    assert terrain_at(ruling.after, "A1") == "X"
    assert (ruling.after.get("question"), ruling.after.get("ask")) == ("move", {"piece": "Elvin"})


def test_trashing_ends_the_move_until_a_new_turn():
    after = ask("trash", "C.", piece("Elvin", "bioborg"), piece="Elvin").after
    assert rule_on(after).answer["reach"] == {"A1": 0}
    assert rule_on(press(after, "new-turn")).answer["reach"] == {"A1": 0, "B1": 1}


def test_a_player_who_passed_trashes_no_city():
    ruling = ask("trash", "C", piece("Elvin", "bioborg", passed=True), piece="Elvin")
    assert (ruling.answer["legal"], cited(ruling)) == (False, ["gamma.pass.cash-in"])
