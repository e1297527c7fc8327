"""The ledger's buttons, and the ledger in a sandbox."""

from random import Random

import pytest

from rules_kit import Scenario, sandbox
from tests.driving import Driver
from tests.games.gammarauders.scenes import ANA, BEN, do, scene, skip
from tests.playing import buttons, figure, press
from tests.support import rule_on


def test_the_deal_uses_all_six_cards():
    start = scene("round", players=[{"name": "Ana"}, {"name": "Ben"}])
    deals = [
        [one["order"] for one in press(start, "deal", seed=seed).get("ask.players")] for seed in range(30)
    ]
    assert {card for deal in deals for card in deal} == set(range(1, 7))
    assert all(first != second for first, second in deals)


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(4))
def test_any_buttons_lead_to_the_end_of_a_sound_round(seed):
    rng, scenario = Random(seed), scene("round", players=[ANA, BEN])
    while "next-round" not in (offered := buttons(scenario)):
        assert len(offered) <= 9
        scenario = press(scenario, rng.choice(list(offered)), seed=rng.random())
    answer = rule_on(scenario).answer
    made = [one["do"] for n, one in enumerate(scenario.get("ask.choices"), 1) if n not in answer["refused"]]
    pods = answer["loose_pods"] + sum(player["pods"] for player in answer["players"].values())
    assert pods == 2 + 2 - made.count("burn") - made.count("mine") - made.count("rebuild")
    assert all(player["cards"] <= 5 for player in answer["players"].values())
    if answer["game_winner"]:
        return
    fresh = figure(press(scenario, "next-round"), "ledger")
    held = [[answer["players"][name][key] for name in fresh.header[1:]] for key in ("cards", "pods")]
    assert [list(map(int, row[1:])) for row in fresh.rows[1:3]] == held


def test_the_battle_button_rolls_the_dice_and_draws_the_card():
    start = scene("round", players=[ANA | {"popcorn": {"soldier": 1}}, BEN | {"popcorn": {"veteran": 3}}])
    fought = press(start.change({"ask.choices": skip(2, 3, 4, 5)}), "attack-Ben")
    assert set(fought.get("ask.choices")[-1]) == {
        "player",
        "do",
        "target",
        "rolled",
        "target_rolled",
        "drawn",
    }
    assert rule_on(fought).answer["players"]["Ben"]["cards"] == 2  # At best Ana ties, 7 to 7.


def test_an_early_attack_is_refused_with_no_dice_rolled():
    tried = press(scene("round", players=[ANA, BEN], choices=skip(2, 3)), "early-attack")
    assert tried.get("ask.choices")[-1] == do("battle", target="Ben")
    assert rule_on(tried).answer["refused"] == [5]


def test_a_battle_that_a_file_left_unrolled_can_be_finished():
    start = scene("round", players=[ANA, BEN], choices=[*skip(2, 3, 4, 5), do("battle", target="Ben")])
    assert list(buttons(start)) == ["roll"]
    assert rule_on(press(start, "roll")).needs.kind == "decision"


@pytest.mark.parametrize("other", ["move", "battle", "gammasaurus"])
def test_a_sandbox_comes_back_to_the_same_round_from_another_question(other):
    box = Driver(sandbox(scene("round", players=[BEN, ANA], loose_pods=2)))
    for name in ("burn", "take-veteran"):
        before = box.press(f"action.{name}").live.ruling
        box.set("question", other).set("question", "round")
        assert (box.live.ruling.answer, box.live.ruling.steps) == (before.answer, before.steps)
    assert box.live.ruling.answer["players"]["Ana"]["picks"] == 3
    assert rule_on(Scenario.from_toml(box.live.scenario.to_toml())).answer == before.answer


@pytest.mark.parametrize("players", [[{"name": "Ana"}, {"name": "Ana"}], [{"pods": 1}], "Ana"])
def test_players_that_make_no_sense_go_with_their_question(players):
    box = Driver(sandbox(scene("round", players=players))).set("question", "priority")
    assert (box.live.scenario.get("question"), box.live.scenario.get("state")) == ("priority", None)
