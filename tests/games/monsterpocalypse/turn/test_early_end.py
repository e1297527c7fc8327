"""A game that must stop early (rulebook, p. 29)."""

import pytest

from rules_kit import ScenarioError
from tests.games.monsterpocalypse.scenes import ask, known, monster, scene
from tests.support import cited, rule_on


def stop(*pieces):
    return ask("early-end", [12, 4], list(pieces))


def test_more_monsters_in_play_beats_less_damage():
    reds = known("Gorghadra", "A1", health=1), known("Rogzor", "C1", health=1)
    ruling = stop(*reds, known("Defender X", "E1", "blue"), known("Armodax", side="blue"))
    assert ruling.answer == {"winner": "red", "monsters": {"red": 2, "blue": 1}}
    assert cited(ruling) == ["monpoc.base.early-end"]


@pytest.mark.parametrize(("health", "winner"), [(7, "blue"), (6, "draw"), (5, "red")])
def test_then_less_damage_wins_counting_destroyed_monsters(health, winner):
    """Red has lost 7 of Gorghadra's 11 and all of Rogzor's 10. Armodax had 12, and Defender X 11."""
    reds = known("Gorghadra", "A1", health=4), known("Rogzor")
    answer = stop(
        *reds, known("Defender X", "E1", "blue", health=health), known("Armodax", side="blue")
    ).answer
    assert (answer["winner"], answer["damage"]) == (winner, {"red": 17, "blue": 23 - health})


def test_a_game_that_is_over_keeps_its_winner():
    assert stop(known("Gorghadra", "A1", health=1), known("Armodax", side="blue")).answer == {"winner": "red"}


def test_the_second_globbicus_brings_no_damage_with_it():
    pieces = [
        known("Defender X", "A1", "blue", health=9),
        known("Armodax", "K1", "blue"),
        known("Globbicus", "C1", health=5),
    ]
    brawl = {"attacker": "Defender X", "type": "brawl", "target": "Globbicus", "action": 5, "strikes": 9}
    split = rule_on(scene("attack", [12, 4], pieces, **brawl)).after
    ruling = rule_on(split.change({"question": "early-end", "ask": {}}))
    assert ruling.answer["damage"] == {"blue": 2, "red": 4}
    assert "monpoc.assume.early-end" in cited(ruling)


def test_full_health_is_asked_for_when_damage_decides():
    with pytest.raises(ScenarioError, match="How much health did Rex start with"):
        stop(monster("Rex", "A1", health=3), known("Armodax", "E1", "blue"))
