"""The ledger by the 1987 rulebook: sets, counters, limits, allies, coups and the win."""

import pytest

from rules_kit import ScenarioError
from tests.games.gammarauders.scenes import ask, do, skip
from tests.support import cited, rule_on

TO_BATTLES = skip(2, 3, 4, 5)


def play(*choices, ana=None, ben=None, others=(), **keys):
    players = [
        {"name": "Ana", "order": 1, **(ana or {})},
        {"name": "Ben", "order": 2, **(ben or {})},
        *others,
    ]
    return ask("round", players=players, choices=choices, **keys)


def cash(kinds, popcorn=None, **keys):
    cards = [{"kind": kind} if isinstance(kind, str) else kind for kind in kinds]
    choice = do("play", cards=list(range(1, len(cards) + 1)), **keys)
    return play(choice, ana={"reinforcements": cards, "popcorn": popcorn or {}})


def ana(ruling, key):
    return ruling.answer["players"]["Ana"][key]


@pytest.mark.parametrize(
    ("cards", "before", "soldiers"),
    [
        (["soldier"], {}, 2),
        (["soldier", {"kind": "soldier", "number": 2}], {}, 5),
        (["soldier", "soldier", "any"], {}, 8),
        (["soldier"] * 4, {"soldier": 4}, 14),
        (["soldier"] * 4, {"soldier": 4, "hover-tank": 6, "gamma-jet": 6, "veteran": 3}, 9),
        (["soldier"] * 3, {"soldier": 10}, 14),
        (["soldier", "any", {"kind": "soldier", "number": 3}], {}, 8),
    ],
)
def test_a_set_brings_two_five_eight_or_all(cards, before, soldiers):
    assert ana(cash(cards, before), "popcorn")["soldier"] == soldiers


def test_a_set_of_any_cards_may_be_split():
    split = {"soldier": 4, "gamma-jet": 1}
    assert ana(cash(["any", "any"], split=split), "popcorn") == split
    assert ana(cash(["any"] * 4, split={"soldier": 14, "gamma-jet": 7}), "popcorn") == {
        "soldier": 14,
        "gamma-jet": 7,
    }


@pytest.mark.parametrize(
    ("cards", "keys"),
    [
        (["any"], {"split": {"soldier": 2, "gamma-jet": 1}}),
        (["any", "soldier"], {"split": {"soldier": 4, "gamma-jet": 1}}),
        (["soldier"] * 4 + ["any"], {}),
    ],
)
def test_a_set_can_be_refused(cards, keys):
    ruling = cash(cards, **keys)
    assert (ruling.answer["refused"], cited(ruling)[-1], ana(ruling, "cards")) == (
        [1],
        "gamma.base.sets",
        len(cards),
    )


def test_four_cards_bring_eight_heavy_units():
    ruling = cash(["any"] * 4, kind="veteran")
    assert (ana(ruling, "popcorn"), "gamma.assume.heavy-sets" in cited(ruling)) == ({"veteran": 8}, True)


@pytest.mark.parametrize(
    ("popcorn", "refused"),
    [({"soldier": 13}, []), ({"soldier": 14}, [2]), ({"gamma-jet": 14, "hover-tank": 7}, [2])],
)
def test_a_pick_needs_a_counter(popcorn, refused):
    assert play(do("pass"), do("take", kind="soldier"), ana={"popcorn": popcorn}).answer["refused"] == refused


@pytest.mark.parametrize(
    ("holdings", "refused"), [({"pods": 9}, []), ({"pods": 10}, [5]), ({"pods": 5, "trashed": True}, [5])]
)
def test_a_pod_needs_room(holdings, refused):
    assert play(*skip(2, 3), do("collect"), ana=holdings).answer["refused"] == refused


@pytest.mark.parametrize(
    ("holdings", "rule"), [({"pods": 11}, "assume.carrying"), ({"popcorn": {"soldier": 15}}, "base.counters")]
)
def test_players_who_break_a_limit_are_told_why(holdings, rule):
    ruling = play(ana=holdings)
    assert (ruling.answer["legal"], cited(ruling)) == (False, [f"gamma.{rule}"])


def test_face_up_cards_count_towards_the_hand():
    holdings = {"cards": 4, "army_cards": ["fast-soldiers", "strong-soldiers"]}
    assert play(do("done"), ana=holdings).answer["refused"] == [1]
    after = play(do("discard", cards=[1]), *skip(2, 3, 4, 5, 6), ana=holdings).after
    assert after.get("ask.players.0.army_cards") == ["strong-soldiers"]


def test_under_the_1987_reading_everyone_draws_and_has_their_own_go_to_get_back_to_five():
    ruling = play(do("done"), ben={"cards": 5}, readings={"gamma-draw-card": "yes"})
    assert [player["cards"] for player in ruling.answer["players"].values()] == [1, 6]
    assert (ruling.answer["to_play"], ana(play(), "cards")) == ("Ben", 0)
    assert cited(play(readings={"gamma-draw-card": "yes"})) == ["gamma.base.draw"]


def test_popcorn_attacks_once_with_its_army_cards_and_the_loser_chooses():
    """Four doubled Soldiers and a 1 make 9, against 3 + 5."""
    battle = do("battle", target="Ben", rolled=1, target_rolled=5, losses=["veteran"])
    holdings = {"popcorn": {"soldier": 4}, "army_cards": ["strong-soldiers"]}
    ruling = play(*TO_BATTLES, battle, battle, ana=holdings, ben={"popcorn": {"soldier": 1, "veteran": 1}})
    assert (ruling.answer["players"]["Ben"]["popcorn"], ruling.answer["refused"]) == ({"soldier": 1}, [10])


@pytest.mark.parametrize(
    ("keys", "rule"), [({"pods": 6}, "base.declare-pods"), ({"fortress": True}, "assume.aftermath")]
)
def test_an_attack_can_be_refused(keys, rule):
    ruling = play(
        *TO_BATTLES, do("attack", target="Ben", margin=1, **keys), ana={"pods": 8}, ben={"trashed": True}
    )
    assert (ruling.answer["refused"], cited(ruling)[-1]) == ([9], f"gamma.{rule}")


def test_a_siege_with_allies_on_both_sides():
    others = [{"name": "Cy", "order": 3}, {"name": "Di", "order": 4, "popcorn": {"hover-tank": 3}}]
    names = ("Ana", "Ben", "Cy", "Di")
    choices = [do("done", name) for name in names] + [do("harvest", name, roll=7) for name in names]
    choices += [do("done", name) for name in names * 2]
    siege = {
        "fortress": True,
        "allies": ["Cy"],
        "target_allies": ["Di"],
        "allied_losses": {"Di": ["hover-tank"] * 2},
    }
    others[0]["pods"] = 9
    ben = {"cards": 3, "pods": 8, "popcorn": {"soldier": 4}}  # He drops 3: one for Ana, one for Cy, one lies.
    answer = play(
        *choices, do("attack", target="Ben", margin=3, **siege), ana={"pods": 9}, ben=ben, others=others
    ).answer
    assert answer["coups"] == {"Ana": ["Ben"], "Ben": [], "Cy": ["Ben"], "Di": []}
    rows = [(player["cards"], player["pods"], player["popcorn"]) for player in answer["players"].values()]
    assert rows == [(1, 10, {}), (1, 5, {"soldier": 3}), (1, 10, {}), (0, 0, {"hover-tank": 1})]
    assert (answer["loose_pods"], answer["players"]["Ben"]["trashed"], answer["game_winner"]) == (
        5,
        True,
        None,
    )


def test_the_win_ends_the_round_and_the_game():
    ruling = play(*TO_BATTLES, do("attack", target="Ben", margin=1, fortress=True), do("done"))
    assert [ruling.answer[key] for key in ("game_winner", "over", "refused")] == ["Ana", True, [10]]
    assert ruling.after.get("state.winner") == "Ana"
    assert (rule_on(ruling.after).answer["legal"], cited(rule_on(ruling.after))) == (
        False,
        ["gamma.base.goal"],
    )


def test_rebuilding_can_win_the_game():
    holdings = {"coups": ["Ben"], "trashed": True, "pods": 1}
    assert play(*skip(2, 3, 4), ana=holdings).answer["game_winner"] is None
    assert play(*skip(2, 3, 4), do("rebuild"), ana=holdings).answer["game_winner"] == "Ana"


@pytest.mark.parametrize("coups", [["Ana"], ["Ben", "ben"]])
def test_each_coup_names_a_different_rival(coups):
    with pytest.raises(ScenarioError, match="different rival"):
        play(ana={"coups": coups})


@pytest.mark.parametrize(
    ("keys", "tanks"), [({}, {}), ({"margin": 3}, {"hover-tank": 2}), ({"committed": 4}, {"hover-tank": 1})]
)
def test_losses_that_the_loser_cannot_pay_fall_on_its_allies(keys, tanks):
    """In the worked battle, a gap of 5 costs the defender its two units and all three allied tanks."""
    others = [{"name": "Di", "order": 3, "popcorn": {"hover-tank": 3}}]
    names = ("Ana", "Ben", "Di")
    choices = [do("done", name) for name in names] + [do("harvest", name, roll=7) for name in names]
    choices += [do("done", name) for name in names * 2]
    attack = do("attack", target="Ben", margin=5, target_allies=["Di"]) | keys
    ben = {"popcorn": {"hover-tank": 1, "gamma-jet": 1}}
    players = play(*choices, attack, ben=ben, others=others).answer["players"]
    assert (players["Ben"]["popcorn"], players["Di"]["popcorn"]) == ({}, tanks)


def test_a_card_won_in_battle_may_be_held_until_the_step_ends():
    won = [*TO_BATTLES, do("attack", target="Ben", margin=1), do("done")]
    hands = {"ana": {"cards": 5}, "ben": {"cards": 1}}
    waiting = play(*won, do("done", "Ben"), **hands)
    assert (waiting.answer["refused"], cited(waiting)[-1]) == ([11], "gamma.base.hand")
    won_back = play(*won, do("attack", "Ben", target="Ana", margin=1), do("done", "Ben"), **hands)
    assert (won_back.answer["over"], ana(won_back, "cards")) == (True, 5)


@pytest.mark.parametrize(
    ("reading", "margin", "winner"), [("stands", 0, None), ("trashed", 0, "Ben"), ("trashed", 1, None)]
)
def test_a_failed_attack_at_home_is_a_reading_on_the_ledger_too(reading, margin, winner):
    attack = do("attack", target="Ben", margin=margin, at_home=True)
    ruling = play(*TO_BATTLES, attack, readings={"gamma-attacker-fortress": reading})
    assert (ruling.answer["game_winner"], ana(ruling, "trashed")) == (winner, winner is not None)


def test_a_battle_is_in_the_space_of_one_fortress_at_most():
    attack = do("attack", target="Ben", margin=1, fortress=True, at_home=True)
    assert play(*TO_BATTLES, attack).answer["refused"] == [9]


@pytest.mark.parametrize(("kind", "assumed"), [("veteran", True), ("soldier", False)])
def test_any_cards_bring_heavy_units_only_by_our_assumption(kind, assumed):
    ruling = cash(["any", "any"], kind=kind)
    assert (ana(ruling, "popcorn"), "gamma.assume.heavy-sets" in cited(ruling)) == ({kind: 5}, assumed)


@pytest.mark.parametrize(("burned", "allies", "left"), [(2, ["Cy"], 4), (6, ["Cy"], 6), (2, [], 6)])
def test_an_ally_burns_up_to_five_pods_of_its_own(burned, allies, left):
    names = ("Ana", "Ben", "Cy")
    choices = [do("done", name) for name in names] + [do("harvest", name, roll=7) for name in names]
    choices += [do("done", name) for name in names * 2]
    attack = do("attack", target="Ben", margin=1, allies=allies, ally_pods={"Cy": burned})
    answer = play(*choices, attack, others=[{"name": "Cy", "order": 3, "pods": 6}]).answer
    assert (answer["players"]["Cy"]["pods"], bool(answer["refused"])) == (left, left == 6)


@pytest.mark.parametrize(("pods", "held", "after"), [(2, 8, [1, 10]), (3, 8, [3, 8]), (4, 0, [3, 0])])
def test_pods_are_handed_to_another_player_who_has_room(pods, held, after):
    handing = do("hand-over", target="Ben", pods=pods)
    answer = play(*TO_BATTLES[:4], handing, ana={"pods": 3}, ben={"pods": held}).answer
    assert [player["pods"] for player in answer["players"].values()] == after


@pytest.mark.parametrize(("pods", "legal"), [(5, True), (6, False)])
def test_a_player_whose_fortress_is_trashed_starts_with_five_pods_at_most(pods, legal):
    assert play(ana={"pods": pods, "trashed": True}).answer["legal"] is legal
