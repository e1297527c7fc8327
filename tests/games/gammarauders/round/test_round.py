"""Set-up, the round's ledger and the harvest."""

from fractions import Fraction
from random import Random

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import ask, buttons, figure, press, scene
from tests.support import cited, rule_on

HAND = [{"kind": "soldier", "number": 3}, {"kind": "any", "number": 2}, {"kind": "hover-tank", "number": 1}]
ANA = {"name": "Ana", "order": 3, "cards": 2, "reinforcements": HAND, "pods": 2, "popcorn": {"soldier": 2}}
BEN = {"name": "Ben", "order": 6, "cards": 1, "popcorn": {"soldier": 1, "veteran": 2}}


def do(deed, player="Ana", **keys):
    return {"player": player, "do": deed, **keys}


def skip(*steps):
    def finish(step, name):
        return do("harvest", name, roll=7) if step == 3 else do("done", name)

    return [finish(step, name) for step in steps for name in ("Ana", "Ben")]


def play(*choices, ana=None, **keys):
    return ask("round", players=[BEN, ANA | (ana or {})], choices=choices, **keys)


@pytest.mark.parametrize(
    ("choices", "changes", "rule"),
    [
        ([], {}, "turn.order-cards"),
        ([do("play", cards=[1])], {"cards": 4, "popcorn": {"soldier": 5}}, "reinforce.cards"),
        ([do("play", cards=[1, 2])], {"cards": 3, "popcorn": {"soldier": 7}}, "reinforce.combine"),
        ([do("burn")], {"pods": 1, "picks": 5}, "reinforce.burn-pod"),
        ([do("mine")], {"pods": 1, "mines": 1}, "reinforce.mine"),
        ([do("pass")], {"picks": 3, "passed": True}, "pass.cash-in"),
        (
            [do("burn"), do("take", kind="transport")],
            {"pods": 1, "picks": 3, "popcorn": {"soldier": 2, "transport": 1}},
            "reinforce.upgrade",
        ),
        ([do("burn"), do("take", kind="card"), do("discard")], {"pods": 1, "picks": 4}, "pass.hand-limit"),
        ([do("burn"), do("done")], {"pods": 1}, "turn.sequence"),
        ([*skip(2, 3), do("collect")], {"pods": 3}, "assume.carrying"),
        ([do("pass"), *skip(2, 3), do("claim")], {"pods": 3, "passed": True}, "pass.allowed"),
    ],
)
def test_each_choice_keeps_the_books(choices, changes, rule):
    start = {"cards": 5, "pods": 2, "popcorn": {"soldier": 2}, "mines": 0, "picks": 0}
    ruling = play(*choices)
    assert ruling.answer["players"]["Ana"] == start | {"passed": False, "trashed": False} | changes
    assert (ruling.answer["refused"], cited(ruling)[-1]) == ([], f"gamma.{rule}")


@pytest.mark.parametrize(
    ("choices", "ana", "rule"),
    [
        ([do("burn", "Ben")], {}, "turn.sequence"),
        ([do("move")], {}, "turn.sequence"),
        ([do("burn"), do("burn")], {}, "reinforce.burn-pod"),
        ([do("burn"), do("mine")], {}, "reinforce.burn-pod"),
        ([do("burn")], {"pods": 0}, "term.pod-burning"),
        ([do("play", cards=[1, 3])], {}, "reinforce.combine"),
        ([do("pass"), do("take", kind="veteran"), do("take", kind="veteran")], {}, "reinforce.upgrade"),
        ([do("pass"), do("pass")], {}, "pass.cash-in"),
        ([do("trade", give=["soldier"] * 2, kind="veteran")], {}, "reinforce.upgrade"),
        ([do("burn"), do("take", kind="card"), do("done")], {}, "pass.hand-limit"),
        ([do("play", cards=[1])], {"trashed": True}, "rebuild.trashed-limits"),
        ([do("burn"), do("take", kind="soldier")], {"trashed": True}, "rebuild.trashed-limits"),
        ([do("mine")], {"trashed": True}, "assume.picks"),
        ([*skip(2), do("done")], {}, "turn.harvest"),
        ([do("pass"), *skip(2, 3), do("move")], {}, "pass.forbidden"),
        ([do("pass"), *skip(2, 3), do("collect")], {}, "pass.forbidden"),
        ([*skip(2, 3), *[do("collect")] * 3], {}, "turn.harvest"),
        ([*skip(2, 3, 4), do("refit")], {"trashed": True}, "rebuild.trashed-limits"),
        ([*skip(2, 3, 4), do("rebuild")], {}, "rebuild.cost"),
        ([do("pass"), *skip(2, 3, 4, 5), do("attack", target="Ben", margin=1)], {}, "pass.forbidden"),
        ([*skip(2, 3, 4, 5, 6), do("done")], {}, "turn.sequence"),
    ],
)
def test_an_illegal_choice_is_refused_and_changes_nothing(choices, ana, rule):
    ruling, before = play(*choices, ana=ana), play(*choices[:-1], ana=ana)
    assert ruling.answer == before.answer | {"refused": [len(choices)]}
    assert cited(ruling)[-1] == f"gamma.{rule}"


def test_the_other_readings_allow_more():
    trade = do("trade", give=["soldier"] * 2, kind="veteran")
    readings = {"gamma-trade": "map", "gamma-mine-pod": "extra"}
    ana = play(do("burn"), do("mine"), trade, readings=readings).answer["players"]["Ana"]
    assert (ana["pods"], ana["mines"], ana["popcorn"]) == (0, 1, {"veteran": 1})


@pytest.mark.parametrize(("reading", "trashed"), [("yes", False), ("no", True)])
def test_rebuilding_after_passing(reading, trashed):
    choices, readings = [do("pass"), *skip(2, 3, 4), do("rebuild")], {"gamma-pass-rebuild": reading}
    assert (
        play(*choices, ana={"trashed": True}, readings=readings).answer["players"]["Ana"]["trashed"]
        is trashed
    )


def test_rebuilding_then_battle():
    attack = do("attack", target="Ben", margin=2, pods=1)
    ruling = play(*skip(2, 3, 4), do("rebuild"), do("refit"), *skip(5), attack, ana={"trashed": True})
    ana, ben = ruling.answer["players"].values()
    assert (ana["trashed"], ana["pods"], ana["cards"]) == (False, 0, 6)
    assert (ben["cards"], ben["popcorn"]) == (0, {"veteran": 1})


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (do("burn", "Cy"), "no player"),
        (do("burn", roll=7), "takes no roll"),
        (do("take"), "needs its kind"),
        (do("play", cards=[4]), "holds 3 reinforcement cards"),
        (do("play", cards=[2]), "needs the kind"),
    ],
)
def test_a_malformed_choice_names_its_place(choice, message):
    with pytest.raises(ScenarioError, match=f"choices, number 1: .*{message}"):
        play(choice)


def test_the_deal_uses_all_six_cards():
    start = scene("round", players=[{"name": "Ana"}, {"name": "Ben"}])
    deals = [
        [one["order"] for one in press(start, "deal", seed=seed).get("ask.players")] for seed in range(30)
    ]
    assert {card for deal in deals for card in deal} == set(range(1, 7))
    assert all(first != second for first, second in deals)


@pytest.mark.parametrize("seed", range(4))
def test_any_buttons_lead_to_the_end_of_a_sound_round(seed):
    rng, scenario = Random(seed), scene("round", players=[ANA, BEN])
    while "next-round" not in (offered := buttons(scenario)):
        assert len(offered) <= 9
        scenario = scenario.change(rng.choice(list(offered.values())).draft(rng))
    answer = rule_on(scenario).answer
    made = [one["do"] for n, one in enumerate(scenario.get("ask.choices"), 1) if n not in answer["refused"]]
    pods = answer["loose_pods"] + sum(player["pods"] for player in answer["players"].values())
    assert pods == 2 + 2 - made.count("burn") - made.count("mine")
    assert all(player["cards"] <= 5 for player in answer["players"].values())
    fresh = figure(press(scenario, "next-round"), "ledger")
    held = [[answer["players"][name][key] for name in fresh.header[1:]] for key in ("cards", "pods")]
    assert [list(map(int, row[1:])) for row in fresh.rows[1:3]] == held


@pytest.mark.parametrize(
    ("keys", "expected", "rule"),
    [
        ({"weapons": 0}, {"redraw": 10}, "no-weapon"),
        ({"weapons": 0, "play_immediately": 2}, {"redraw": 2}, "play-immediately"),
        ({"weapons": 1}, {"bioborg": 1, "fortress": 0, "discards": 4, "hand": 5}, "hand-limit"),
        ({"weapons": 7}, {"bioborg": 4, "fortress": 1, "discards": 0, "hand": 5}, "mount-weapons"),
    ],
)
def test_the_opening_hand(keys, expected, rule):
    ruling = ask("set-up", mounts=4, **keys)
    assert expected.items() <= ruling.answer.items()
    assert f"gamma.setup.{rule}" in cited(ruling)


def test_an_opening_hand_holds_only_ten_cards():
    assert ask("set-up", weapons=7, mounts=4, play_immediately=3).answer == {"redraw": 3}
    with pytest.raises(ScenarioError, match="10 in all"):
        ask("set-up", weapons=8, mounts=4, play_immediately=3)


def test_the_harvest():
    scenario = scene("harvest", tile=7, players=2)
    assert rule_on(scenario).answer == {"one_roll": Fraction(1, 6), "at_least_one": Fraction(11, 36)}
    assert figure(scenario, "harvest").series[1].values[0] == pytest.approx(1 / 36)
