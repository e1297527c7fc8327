"""The round's ledger: each choice, and each refusal."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import (
    ANA,
    BEN,
    ask,
    do,
    skip,
)
from tests.support import cited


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
def test_each_choice_keeps_the_accounts(choices, changes, rule):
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
        ([do("pass"), *skip(2, 3, 4, 5), do("battle", target="Ben")], {}, "pass.forbidden"),
        ([*skip(2, 3), do("battle", target="Ben")], {}, "turn.sequence"),
        ([*skip(2, 3, 4, 5), do("battle", target="Ana")], {}, "battle.match-ups"),
        ([*skip(2, 3, 4, 5), do("battle", target="Ben")], {"popcorn": {}}, "faq.popcorn-battle"),
        ([do("win-card", target="Ana", drawn=1)], {}, "battle.match-ups"),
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
        (do("win-card", target="Ben", drawn=2), "Ben holds 1 card"),
    ],
)
def test_a_malformed_choice_names_its_place(choice, message):
    with pytest.raises(ScenarioError, match=f"choices, number 1: .*{message}"):
        play(choice)
