"""The card holds what a learner needs, and no more."""

from dataclasses import replace

from rules_kit import Scenario
from rules_kit.store.lessons import Puzzle
from rules_kit.teach.card import card_of
from rules_kit.teach.puzzles.posing import posed
from rules_kit.teach.solved import Solved, standard
from tests.teach.lessons.evening import BATTLE, WALK


def solved(scenario, house=None):
    return Solved.of(standard(scenario), house or {})


def unit(name, at, side="blue", **figures):
    return {"name": name, "kind": "unit", "side": side, "at": at, "spd": 4, "def": 2} | figures


def blast(*others, **ask):
    gun = unit("Gun", "A1", "red", blast={"rng": 5, "action": 2, "boost": 1}, brawl={"action": 1, "boost": 0})
    return Scenario(
        game="monsterpocalypse",
        question="attack",
        board={"size": [12, 12]},
        piece=[gun, unit("Foe", "D1"), *others],
        ask={"attacker": "Gun", "type": "blast", "target": "Foe", "action": 2} | ask,
    )


def test_a_battle_has_a_line_for_each_side_and_no_empty_counts():
    assert card_of(solved(BATTLE)) == [
        ("Attacker", "Elvin · Bioborg · weapon value 4 · Soldiers 2 · its dice add up to 5"),
        ("Defender", "Hoag · Bioborg · weapon value 3 · Soldiers 3 · its dice add up to 3"),
    ]


def test_the_ledger_shows_its_start_and_what_was_tried_but_not_what_came_of_it():
    ask = {
        "players": [{"name": "Ben", "order": 6, "cards": 4, "pods": 1, "popcorn": {"soldier": 4}}],
        "choices": [{"player": "Ben", "do": "burn"}, {"player": "Ben", "do": "take", "kind": "veteran"}],
    }
    assert card_of(solved(Scenario(game="gammarauders", question="round", ask=ask))) == [
        ("Ben starts with", "Turn order 6 · 4 cards · 1 Pod · 4 Soldiers"),
        ("So far", "Ben: burn a Pod, take a Veteran."),
    ]


def test_a_blast_needs_the_blast_figures_and_the_def_and_like_pieces_share_a_line():
    card = dict(
        card_of(solved(blast(unit("Tank 1", "H8", **{"def": 3}), unit("Tank 2", "H9", **{"def": 3}))))
    )
    assert card["Gun"] == "Red · Blast (RNG 5, 2 Action, 1 Boost)"
    assert card["Foe"] == "Blue · DEF 2"
    assert card["Tank 1, 2"] == "Blue · DEF 3"


def test_a_roll_of_nothing_and_a_switch_turned_off_are_told():
    question = dict(card_of(solved(blast(strikes=[0], errata=False))))[""]
    assert question == "Gun blasts Foe · 2 Action Dice · Rolls 0 strikes · With the errata: no"


def test_a_throw_is_one_line_and_keeps_its_landing_place_back_when_that_is_the_answer():
    dice = {"action": 6, "boost": 4}
    giant = {"kind": "monster", "spd": 5, "def": 7, "health": 11, "hyper_at": 5, "brawl": dice, "power": dice}
    titan, gloom = {"name": "Titan", "side": "red", "at": "A1"}, {"name": "Gloom", "side": "blue", "at": "C1"}
    ask = {"attacker": "Titan", "type": "throw", "target": "Gloom", "action": 4, "power": 3, "to": "F1"}
    throw = blast().change({"piece": [titan | giant, gloom | giant], "ask": ask})
    assert card_of(solved(throw)) == [
        ("", "Titan throws Gloom to F1 · 4 Action + 3 Power Dice"),
        ("Titan", "Red · Power (6 Action, 4 Boost)"),
        ("Gloom", "Blue · Health 11 · Hyper at 5 · DEF 7"),
    ]
    assert "F1" not in str(card_of(solved(throw), ["F1"]))
    assert "Health 4" in dict(card_of(solved(throw.change({"Titan.health": 4}))))["Titan"]
    options = dict(card_of(solved(throw.change({"question": "options", "ask": {"piece": "Titan"}}))))
    assert options["Titan"] == "Red · SPD 5 · Brawl and Power (6 Action, 4 Boost)"
    assert options["Gloom"] == "Blue · Health 11 · Hyper at 5 · DEF 7"


def test_a_crowded_board_lists_those_that_are_named_and_then_the_nearest():
    crowd = [unit(f"Row{row}", f"A{row}", **{"def": row}) for row in range(12, 2, -1)]
    names = {name for name, _ in card_of(solved(blast(*crowd)))}
    assert names == {"", "Gun", "Foe", "Row3", "Row4", "Row5", "Row6"}


def test_a_right_space_is_left_off():
    walk = solved(WALK.change({"ask.to": "C1"}))
    assert "C1" in str(card_of(walk))
    assert "C1" not in str(card_of(walk, ["B1", "C1"]))


def test_a_roll_that_only_a_loser_makes_is_told_only_if_the_answer_turns_on_it():
    sides = {"attacker": {"weapon": 4, "rolled": 6}, "defender": {"weapon": 3, "rolled": 1}}
    battle = solved(BATTLE.change({"ask": sides | {"push_over": True, "knock_down_roll": "doubles"}}))

    def card(answer):
        return replace(posed(Puzzle(battle.scenario, "Well?", answer), battle), has_card=True).card.text

    assert "Knock-down roll" not in card("winner")
    assert "Knock-down roll" in card("knocked_down")


def test_a_house_rule_that_the_ruling_leans_on_is_told():
    swamp = Scenario(
        game="gammarauders",
        question="move",
        board={"map": ". S ."},
        piece=[{"name": "Vet", "kind": "veteran", "side": "Red", "at": "A1"}],
        ask={"piece": "Vet"},
    )
    assert "House rule" not in dict(card_of(solved(swamp)))
    assert "swamp? No" in dict(card_of(solved(swamp, {"gamma-veteran-swamp": "barred"})))["House rule"]
