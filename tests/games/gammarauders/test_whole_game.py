"""The deeds that only a game with the practice deck has."""

from collections import Counter

import pytest

from rules_kit import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.games.gammarauders.deck import cards_left
from rules_kit.matches.state import State
from tests.support import rule_on

from .games import GUN, HARPOON, SAW, game_at, new_game
from .scenes import piece, scene

SOLDIERS, ANY = {"kind": "soldier"}, {"kind": "any"}


def asked(game, question, **ask):
    return rule_on(Move(question, ask).asked_of(game.scenario))


def rules(ruling):
    return [step.rule for step in ruling.steps]


def test_an_opening_hand_is_mounted_and_cut_down_to_five():
    drawn = ["Sun Gun 9", "Buzz Saw 6", *["2 Soldiers"] * 4, *["Any 2"] * 4]
    waiting = asked(new_game(), "turn", drawn=drawn)
    assert (waiting.needs.player, waiting.needs.path) == ("Ana", "ask.discards.0")
    ruling = asked(new_game(), "turn", drawn=drawn, discards=[1, 1, 1])
    assert (ruling.after.get("Ana borg.weapon"), ruling.after.get("Ana fort.weapon")) == (9, 6)
    assert len(ruling.after.get("state.players.Ana.reinforcements")) == 5
    assert {"gamma.assume.deck", "gamma.setup.hand-limit"} <= set(rules(ruling))
    assert "Sun Gun" not in str(ruling)


def test_the_last_of_six_players_is_dealt_ten_cards_too():
    game = new_game(6)
    game = State(game.scenario.change({f"{side} borg.mounts": 4 for side in game.position.state.players}), {})
    for _ in range(6):
        hand = cards_left(game.position)[-10:]
        assert len(asked(game, "turn").needs.dice) == 10
        game = State(asked(game, "turn", drawn=hand, discards=[1] * 5).after, {})


def test_an_opening_hand_with_no_weapon_is_dealt_again():
    ruling = asked(new_game(), "turn", drawn=[*["2 Soldiers"] * 4, *["Any 2"] * 4, *["2 Gamma Jets"] * 2])
    assert len(ruling.needs.dice) == 10


def test_a_set_of_two_cards_brings_five_units_to_the_fortress():
    game = game_at(2, ana={"reinforcements": [SOLDIERS, ANY]})
    after = asked(game, "reinforce", do="play", cards=[1, 2]).after
    assert Counter((one["kind"], one["at"]) for one in after.get("piece"))["soldier", "A1"] == 5
    assert len(cards_left(State(after, {}).position)) == len(cards_left(game.position)) + 2


def test_a_pod_buys_five_picks_once_a_round():
    game = game_at(2, piece("Ana fort", "fortress", side="Ana", pods=2))
    burned = State(asked(game, "reinforce", do="burn").after, {})
    assert (burned.scenario.get("state.picks"), burned.scenario.get("Ana fort.pods")) == (5, 1)
    assert rules(asked(burned, "reinforce", do="burn")) == ["gamma.reinforce.burn-pod"]
    assert len(asked(burned, "reinforce", do="take", kind="card", number=5).needs.dice) == 5
    assert not asked(burned, "reinforce", do="take", kind="veteran", number=3).answer["legal"]


@pytest.mark.parametrize(("others", "is_legal"), [(149, True), (150, False)])
def test_the_map_has_room_for_150_units_of_popcorn(others, is_legal):
    rex = piece("Rex", "bioborg", "D1", side="Ben", mounts=2, escort=["veteran"] * others)
    assert asked(game_at(2, rex, picks=1), "reinforce", do="take", kind="soldier").answer["legal"] is is_legal


def test_a_pod_grows_where_the_roll_says_and_a_carrier_there_takes_it():
    patches = ["B2"] * 5 + ["A1"] + ["B2"] * 5
    game = game_at(3, patches=patches)
    assert asked(game, "turn", roll=7).after.get("Elvin.pods") == 1
    assert asked(game, "turn", roll=8).after.get("Pod 1.at") == "B2"


def test_no_unit_moves_twice_by_joining_an_escort():
    units = [piece("Fresh", "soldier", side="Ana"), piece("Tired", "soldier", side="Ana", move_over=True)]
    game = game_at(4, *units)
    assert asked(game, "escort", piece="Elvin", join=["Fresh"]).after.get("Elvin.escort") == ["soldier"]
    refused = asked(game, "escort", piece="Elvin", join=["Tired"])
    assert (refused.answer["legal"], rules(refused)) == (False, ["gamma.assume.mustering"])


def test_a_weapon_that_is_replaced_goes_into_the_hand():
    game = game_at(5, ana={"weapons": [GUN]})
    after = asked(game, "refit", piece="Elvin", task="mount", card=1, instead_of=1).after
    assert (after.get("Elvin.weapon"), after.get("state.players.Ana.weapons")) == (9, [SAW])


def siege():
    return game_at(
        6,
        piece("Elvin", "bioborg", "D1", side="Ana", mounts=2, pods=1, **SAW, other_weapons=[HARPOON]),
        piece("Rex", "bioborg", "D1", side="Ben", mounts=2, pods=2, **GUN, other_weapons=[HARPOON]),
    )


def test_pods_and_then_weapons_are_declared_before_any_total_is_told():
    scenario = Move("attack", {"attacker": "Elvin", "target": "Rex"}).asked_of(siege().scenario)
    order = []
    while "attacker_wins" not in (ruling := rule_on(scenario)).answer:
        assert not {"Gun", "Saw", "Harpoon"} & set(str(ruling).split())
        order.append((ruling.needs.player, ruling.needs.path.removeprefix("ask.")))
        scenario = scenario.change(ruling.needs.choose(ruling.needs.options[0]))
    assert order == [
        ("Ana", "attacker_pods"),
        ("Ben", "defend_with"),
        ("Ben", "defender_pods"),
        ("Ben", "weapons.Rex"),
        ("Ana", "weapons.Elvin"),
    ]


def test_a_defender_with_one_hidden_weapon_is_still_asked_before_it_is_shown():
    game = game_at(6, *(piece(name, "bioborg", "B1", side=side, mounts=2, **SAW) for name, side in FOES))
    ruling = asked(game, "attack", attacker="Elvin", target="Rex", attacker_pods=0)
    assert (ruling.needs.player, "attacker_wins" in ruling.answer) == ("Ben", False)


FOES = (("Elvin", "Ana"), ("Rex", "Ben"))


def test_the_loser_chooses_which_popcorn_is_lost():
    escort = ["soldier", "soldier", "gamma-jet", "gamma-jet"]
    pair = (piece(name, "bioborg", "B1", side=side, mounts=2, escort=escort, **SAW) for name, side in FOES)
    game = game_at(6, *pair)
    ask = {"attacker": "Elvin", "target": "Rex", "attacker_pods": 0, "defender_pods": 0}
    ask |= {"attacker_rolled": 4, "defender_rolled": 2, "retreat": "C1"}
    needs = asked(game, "attack", **ask).needs
    assert needs.player == "Ben"
    assert sorted(needs.options) == [["gamma-jet"], ["gamma-jet"] * 2, ["soldier"], ["soldier"] * 2]
    after = asked(game, "attack", **ask, losses=["gamma-jet"] * 2).after
    assert after.get("Rex.escort") == ["soldier"] * 2


@pytest.mark.parametrize("is_on", [True, False])
def test_a_ram_needs_its_switch(is_on):
    ruling = asked(game_at(4, ramming=is_on), "attack", attacker="Elvin", target="Rex", ram=True)
    assert ruling.answer["legal"] is is_on


def test_the_lowest_card_has_one_action_with_the_gammasaurus_and_not_against_itself():
    game = game_at(6, piece("Beast", "gammasaurus", "A1", mounts=2), gammasaurus=True, to_play="Ben")
    free = State(asked(game, "turn", done=True).after, {})
    assert free.to_play == "Ana"
    assert rules(asked(free, "attack", attacker="Beast", target="Elvin")) == ["gamma.option.npc-battle"]
    moved = State(asked(free, "move", piece="Beast", to="D1").after, {})
    assert rules(asked(moved, "attack", attacker="Beast", target="Rex")) == ["gamma.option.npc-one-action"]


FORCES = [
    piece(f"{side} {kind}", kind, at, side=side, **keys)
    for side, at in (("Ana", "A1"), ("Ben", "C1"))
    for kind, keys in (("fortress", {}), ("bioborg", {"mounts": 2}))
]


@pytest.mark.parametrize(
    ("terrain", "pieces", "lack"),
    [
        (None, [], "a game needs a map"),
        ("C . C", FORCES, "needs a pod patch"),
        ("C P C", FORCES[:2], "2 to 6 players, and this position has 1"),
        ("C P C", FORCES[:3], "Ben needs one Bioborg"),
        ("C P C", [*FORCES, piece("Stray", "soldier")], '"Stray" needs a player'),
        ("C P C", [*FORCES[:3], piece("Rex", "bioborg", "C1", side="Ben")], "number of weapon mounts"),
        ("C P C", [*FORCES[:3], FORCES[3] | {"weapon": 12}], "weapons are worth 3 to 10"),
    ],
)
def test_a_position_that_cannot_be_played_says_what_it_lacks(terrain, pieces, lack):
    with pytest.raises(ScenarioError, match=lack):
        State.starting(scene("layout", terrain, *pieces), {})


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move("range", {"piece": "Elvin"}), "no move in a game"),
        (Move("move", {"piece": "Elvin", "to": "B1", "leave_from": ["Rex"]}), "leave to pass"),
        (Move("move", {"piece": "Elvin", "to": "A1"}), "is in A1 already"),
        (Move("move", {"piece": "Rex", "to": "C1"}), "It is the turn of Ana"),
        (Move("refit", {"piece": "Elvin", "task": "transfer"}), "that is no move"),
    ],
)
def test_a_game_refuses_what_is_no_move_in_it(move, why):
    with pytest.raises(ScenarioError, match=why):
        game_at(4).rule_on(move)


@pytest.mark.parametrize(("escort", "step"), [(["soldier"], 4), ([], 6)])
def test_the_escort_of_a_stunned_bioborg_may_still_move(escort, step):
    elvin = piece("Elvin", "bioborg", "B1", side="Ana", mounts=2, stunned=True, escort=escort, **SAW)
    rex = piece("Rex", "bioborg", "B1", side="Ben", mounts=2, stunned=True, **SAW)
    tank = piece("Tank", "hover-tank", "B2", side="Ben", move_over=True)
    ruling = asked(game_at(3, elvin, rex, tank, to_play="Ben"), "turn", roll=7)
    assert ruling.answer["step"] == step


@pytest.mark.parametrize(("card", "has_a_go"), [(HARPOON, True), ({"weapon": 5}, False)])
def test_a_weaker_weapon_with_more_range_may_be_exchanged_at_home(card, has_a_go):
    elvin = piece("Elvin", "bioborg", side="Ana", mounts=1, **SAW)
    forts = [
        piece(f"{side} fort", "fortress", at, side=side, **GUN) for side, at in (("Ana", "A1"), ("Ben", "D1"))
    ]
    game = game_at(4, elvin, *forts, ana={"weapons": [card]}, to_play="Ben")
    assert (asked(game, "turn", done=True).answer["to_play"] == "Ana") == has_a_go


def test_a_bioborg_at_home_gives_its_bare_fortress_a_weapon():
    elvin = piece("Elvin", "bioborg", side="Ana", mounts=2, **SAW, other_weapons=[GUN])
    game = State(asked(game_at(4, elvin, to_play="Ben"), "turn", done=True).after, {})
    gift = Move("refit", {"piece": "Elvin", "task": "give-weapon", "weapon": 2})
    assert gift in list(game.moves())
    ruling = game.rule_on(gift)
    assert [ruling.after.get(f"{name}.weapon") for name in ("Elvin", "Ana fort")] == [6, 9]
    assert "Sun Gun" not in str(ruling)
    again = asked(State(ruling.after, {}), "refit", piece="Elvin", task="give-weapon")
    assert rules(again) == ["gamma.faq.fortress-weapon"]
    assert not asked(game_at(5, elvin | {"at": "B1"}), "refit", **gift.ask).answer["legal"]


def test_a_player_who_loses_to_the_gammasaurus_gives_up_a_card():
    beast = piece("Beast", "gammasaurus", "B2", mounts=2, **GUN)
    scout = piece("Scout", "soldier", "B2", side="Ben")
    game = game_at(6, beast, scout, ben={"reinforcements": [SOLDIERS, ANY]}, gammasaurus=True, free_turn=True)
    ask = {
        "attacker": "Beast",
        "target": "Scout",
        "attacker_pods": 0,
        "attacker_rolled": 6,
        "defender_rolled": 1,
    }
    assert len(asked(game, "attack", **ask).needs.dice[0].faces) == 2
    players = State(asked(game, "attack", **ask, drawn=1).after, {}).position.state.players
    assert [[card.kind for card in one.reinforcements] for one in players.values()] == [[], ["any"]]


def test_the_choices_that_the_book_makes_for_a_player_are_marked_as_ours():
    fort = piece("Ana fort", "fortress", side="Ana", pods=1)
    elvin = piece("Elvin", "bioborg", "C1", side="Ana", mounts=2, pods=1, **SAW)
    assert "gamma.assume.deck" in rules(asked(game_at(2, fort, elvin), "reinforce", do="burn"))
    assert "gamma.assume.deck" in rules(asked(game_at(3, fort, elvin), "turn", roll=7))
