"""Popcorn battles on the ledger."""

import pytest

from rules_kit.core.errors import MissingInputError
from tests.games.gammarauders.scenes import ANA, BEN, HAND, ask, do, scene, skip
from tests.support import cited, rule_on

TO_BATTLES = skip(2, 3, 4, 5)


def battle(*later, **keys):
    """Ana's 2 Soldiers score 2, and Ben's Soldier and 2 Veterans score 5."""
    return scene(
        "round", players=[ANA, BEN], choices=[*TO_BATTLES, do("battle", target="Ben", **keys), *later]
    )


def cards_and_popcorn(ruling):
    return [(player["cards"], player["popcorn"]) for player in ruling.answer["players"].values()]


@pytest.mark.parametrize(
    ("rolls", "ana", "ben"),
    [
        ((6, 1), (6, {"soldier": 2}), (0, {"veteran": 1})),  # 8 to 6.
        ((5, 1), (6, {"soldier": 2}), (0, {"veteran": 2})),  # 7 to 6.
        ((4, 1), (4, {"soldier": 2}), (2, BEN["popcorn"])),  # A tie at 6.
        ((3, 1), (4, {"soldier": 1}), (2, BEN["popcorn"])),  # 5 to 6.
        ((1, 6), (4, {}), (2, BEN["popcorn"])),  # 3 to 11.
    ],
)
def test_a_battle_counts_veterans_double_and_costs_the_loser_a_card_and_the_gap(rolls, ana, ben):
    ruling = rule_on(battle(rolled=rolls[0], target_rolled=rolls[1], drawn=1))
    assert cards_and_popcorn(ruling) == [ana, ben]
    assert cited(ruling)[0] == "gamma.faq.popcorn-battle"


def test_a_battle_waits_for_its_dice_and_then_for_the_card():
    unrolled = rule_on(battle())
    assert "1d6 + 2 against 1d6 + 5" in unrolled.verdict
    assert [die.name for die in unrolled.needs.dice] == ["d6", "d6"]
    rolled = battle().change(unrolled.needs.enter([3, 1]))
    assert rolled == battle(rolled=3, target_rolled=1)
    undrawn = rule_on(rolled)
    assert cards_and_popcorn(undrawn) == cards_and_popcorn(unrolled)
    assert [die.name for die in undrawn.needs.dice] == ["d5"]
    assert rolled.change(undrawn.needs.enter([4])) == battle(rolled=3, target_rolled=1, drawn=4)


def test_no_card_is_drawn_from_a_hand_of_like_cards():
    needs = rule_on(battle(rolled=6, target_rolled=1)).needs
    assert (needs.kind, needs.player) == ("decision", "Ana")


@pytest.mark.parametrize(("drawn", "won"), [(1, HAND[:1]), (3, HAND[2:]), (4, None), (5, None)])
def test_the_winner_gets_the_very_card_that_was_drawn(drawn, won):
    after = rule_on(battle(*skip(6), rolled=3, target_rolled=1, drawn=drawn)).after
    assert after.get("ask.players.1.reinforcements") == won
    assert after.get("ask.players.1.cards") == (1 if won else 2)


def test_only_the_last_choice_may_wait_for_dice():
    with pytest.raises(MissingInputError, match="ask, choices, number 9: battle needs its rolled"):
        rule_on(battle(do("done")))


@pytest.mark.parametrize(("defenders", "refused"), [([], []), (["Cy"], [13])])
def test_an_ally_fights_on_one_side_only(defenders, refused):
    players = [{"name": name, "order": order} for order, name in enumerate(("Ana", "Ben", "Cy"), 1)]
    choices = [
        do("harvest", player["name"], roll=7) if step == 3 else do("done", player["name"])
        for step in (2, 3, 4, 5)
        for player in players
    ]
    choices.append(do("attack", target="Ben", margin=1, allies=["Cy"], target_allies=defenders))
    assert ask("round", players=players, choices=choices).answer["refused"] == refused
