"""What a round waits for, the position after it, and its home in the state."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import (
    ANA,
    BEN,
    HAND,
    ask,
    do,
    skip,
    told,
)
from tests.support import rule_on

WHOLE_ROUND = [
    do("play", cards=[1]),
    do("mine"),
    *skip(2, 3),
    do("collect"),
    *skip(4, 5),
    do("attack", target="Ben", margin=1, pods=1),
    *skip(6),
]
NEXT_ROUND = {
    "Ana": {"cards": 3, "reinforcements": HAND[1:], "pods": 1, "popcorn": {"soldier": 5}, "mines": 1},
    "Ben": {"cards": 0, "popcorn": {"veteran": 2}},
}


def by_name(*players):
    return {player["name"]: {key: player[key] for key in player if key != "name"} for player in players}


def next_choices(*choices, ana=ANA, **keys):
    needs = ask("round", players=[ana, BEN], choices=choices, **keys).needs
    assert all(option[:-1] == list(choices) for option in needs.options)
    return needs.player, [option[-1] for option in needs.options]


def test_the_deal_is_a_chance_that_gives_every_pair_of_cards_once():
    needs = ask("round", players=[{"name": "Ana"}, {"name": "Ben"}]).needs
    first, second = needs.dice
    deals = [needs.enter([one, other])["ask.players"] for one in first.faces for other in second.faces]
    pairs = [(ana["order"], ben["order"]) for ana, ben in deals]
    assert sorted(pairs) == [(one, other) for one in range(1, 7) for other in range(1, 7) if one != other]


def test_the_harvest_is_a_chance_of_two_dice():
    needs = ask("round", players=[ANA, BEN], choices=skip(2)).needs
    assert len(needs.dice) == 2
    assert needs.enter([3, 5]) == {"ask.choices": [*skip(2), do("harvest", roll=8)]}


def test_the_choices_on_offer_are_the_legal_ones():
    ana = ANA | {"reinforcements": [HAND[0], HAND[0]]}
    plays = [do("play", cards=cards, kind="soldier") for cards in ([1], [2], [1, 2])]
    assert next_choices(ana=ana) == ("Ana", [*plays, do("burn"), do("mine"), do("pass"), do("done")])
    assert next_choices(do("done"))[1] == [do("pass", "Ben"), do("done", "Ben")]
    assert next_choices(do("pass"), *skip(2, 3))[1] == [do("claim"), do("done")]
    assert next_choices(*skip(2, 3, 4))[1] == [do("refit"), do("done")]
    assert next_choices(*skip(2, 3, 4, 5))[1] == [do("battle", target="Ben"), do("done")]


def test_one_pick_buys_only_a_card_or_a_light_unit():
    _, choices = next_choices(do("pass"), ana={"name": "Ana", "order": 1})
    takes = [do("take", kind=kind) for kind in ("card", "soldier", "hover-tank", "gamma-jet")]
    assert choices == [*takes, do("done")]


def test_a_trade_is_on_offer_only_under_its_reading_which_the_answer_does_not_lean_on():
    trade = do("trade", give=["soldier", "soldier"], kind="veteran")
    assert trade not in next_choices()[1]
    assert trade in next_choices(readings={"gamma-trade": "map"})[1]
    assert ask("round", players=[ANA, BEN], choices=[do("burn")]).readings == {"gamma-draw-card": "no"}


def test_a_sixth_card_may_be_held_until_the_step_ends():
    """Ben attacks last and loses, so Ana wins a sixth card after her own go."""
    choices = [*skip(2, 3, 4, 5), do("done"), do("attack", "Ben", target="Ana", margin=-1)]
    needs = ask("round", players=[ANA, BEN], choices=choices).needs
    assert (needs.player, {option[-1]["do"] for option in needs.options}) == ("Ana", {"discard"})
    refused = ask("round", players=[ANA, BEN], choices=[*choices, do("done", "Ben")])
    assert (refused.answer["refused"], refused.steps[-1].rule) == ([11], "gamma.base.hand")
    lost = [*skip(2, 3, 4, 5), do("attack", target="Ben", margin=-1), do("done")]
    assert ask("round", players=[ANA, BEN | {"cards": 5}], choices=lost).answer["refused"] == []


def test_a_round_under_way_changes_nothing_yet():
    ruling = ask("round", players=[ANA, BEN], choices=[do("burn")])
    assert (ruling.events, ruling.after) == ((), None)


def test_after_a_round_the_players_wait_for_the_next_deal():
    ruling = ask("round", players=[ANA, BEN], choices=WHOLE_ROUND)
    assert by_name(*ruling.after.get("ask.players")) == NEXT_ROUND
    assert (ruling.after.get("ask.loose_pods"), ruling.after.get("ask.choices")) == (1, None)
    assert ruling.after.get("format") == 1
    assert rule_on(ruling.after).answer["step"] == 1
    assert told(ruling) == [
        ("reinforce.cards", ["changed", "changed"]),
        ("reinforce.mine", ["paid", "paid"]),
        ("turn.harvest", ["rolled", "paid"]),
        ("turn.harvest", ["rolled", "paid"]),
        ("assume.carrying", ["paid", "paid"]),
        ("term.pod-burning", ["paid"]),
        ("battle.winner-card", ["paid", "paid"]),
        ("battle.loser-popcorn", ["changed"]),
        ("turn.order-cards", ["changed", "changed", "changed"]),
    ]


def test_a_round_kept_in_the_state_stays_there():
    after = ask("round", state={"players": by_name(ANA, BEN), "choices": WHOLE_ROUND}).after
    assert after.get("state") == {"players": NEXT_ROUND, "loose_pods": 1}
    assert (after.get("ask"), after.get("format")) == ({}, 2)


def test_a_player_with_nothing_is_still_there_next_round():
    state = {"players": {"Ana": {"order": 1}, "Ben": {"order": 2}}}
    after = ask("round", state=state, choices=skip(2, 3, 4, 5, 6)).after
    assert list(rule_on(after).answer["players"]) == ["Ana", "Ben"]


def test_the_keys_of_the_ask_win_over_the_state():
    state = {"players": by_name(ANA, BEN), "loose_pods": 3, "choices": [do("burn")]}
    answer = ask("round", state=state, choices=[do("mine")], loose_pods=0).answer
    assert (answer["players"]["Ana"]["mines"], answer["players"]["Ana"]["picks"], answer["loose_pods"]) == (
        1,
        0,
        0,
    )


@pytest.mark.parametrize(
    ("players", "message"),
    [
        ({"Ana": {}, "ana": {}}, "state, players: two are named"),
        ({"Ana": {"order": 2}, "Ben": {"order": 2}}, "state, players: 2 hold turn order card 2"),
        ({"Ana": {"pod": 1}}, 'state, players, Ana: there is no key "pod"'),
    ],
)
def test_a_state_that_makes_no_sense_is_refused_under_any_question(players, message):
    with pytest.raises(ScenarioError, match=message):
        ask("priority", state={"players": players})
