"""Pieces are told apart, and nothing hides one."""

from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import Scenario, exhibit
from rules_kit.core.pictures import Callout, Figure, Mark, Overlay, Token, Trail
from rules_kit.draw.art import drawings
from rules_kit.draw.looks import looks
from rules_kit.games import find_ui, position_of
from rules_kit.games.monsterpocalypse.cards import known_cards
from tests.draw.reading import (
    blank,
    drawings_in,
    of_class,
    parsed,
    pieces,
    scene,
    share_hidden,
    tags_in,
    words,
)
from tests.driving import Driver
from tests.scenes import ODD_NAMES, named

SPACES = [f"{column}{row}" for column in "ABCD" for row in (1, 2, 3)]
CROWDS = st.lists(
    st.builds(
        Token,
        name=st.sampled_from(["Bo", "Squawk", "Heavy Hovertank", "The Thing from the Long Lagoon"]),
        figure=st.sampled_from(["monster", "soldier", "fortress"]),
        spaces=st.tuples(st.sampled_from(SPACES)),
        side=st.sampled_from(["Red", "Blue"]),
        badge=st.sampled_from(["", "11"]),
        state=st.sampled_from(["", "stunned"]),
        pods=st.integers(0, 3),
        escort=st.sampled_from([(), ("tank", "tank", "jet")]),
    ),
    max_size=10,
).map(lambda tokens: [replace(token, name=f"{token.name} {at}") for at, token in enumerate(tokens)])


def figures_of(picture):
    """The box of each piece's own drawing, which comes before those in its tags."""
    return {name: drawings_in(group)[0] for name, group in pieces(picture).items()}


def look_of(board, name):
    """All that is drawn for a piece."""
    return [one.attrib for one in pieces(parsed(board.picture()))[name].iter()]


@pytest.mark.parametrize("kind", ["square", "hex"])
@pytest.mark.parametrize("space", ["A1", "C2", "E3"])
def test_a_stack_shows_who_is_in_it_and_the_pods_that_each_holds(kind, space):
    stack = [
        Token("Squawk", "monster", (space,), "Red", pods=2),
        Token("Hoag", "monster", (space,), "Blue", pods=7),
        Token("Tank", "tank", (space,), "Blue"),
    ]
    picture = parsed(scene("gammarauders", blank(5, 3), *stack, kind=kind).picture())
    written = {name: words(group) for name, group in pieces(picture).items()}
    assert written == {"Squawk": ["Squawk", "2"], "Hoag": ["Hoag", "7"], "Tank": ["Tank"]}
    for one, other in combinations(figures_of(picture).values(), 2):
        assert share_hidden(one, other) == 0


@settings(derandomize=True)
@given(CROWDS, st.sampled_from(["square", "hex"]))
def test_in_a_crowd_no_tag_hides_a_piece_and_what_finds_no_room_is_in_the_legend(crowd, kind):
    board = scene("gammarauders", blank(4, 3), *crowd, kind=kind)
    picture, legend = parsed(board.picture()), [label for _, label in board.legend()]
    for name, (left, top, right, bottom) in figures_of(picture).items():
        rim = (right - left) * 0.15  # A tag may touch the empty corners of a drawing.
        middle = left + rim, top + rim, right - rim, bottom - rim
        assert sum(share_hidden(middle, tag) for tag in tags_in(picture)) < 0.01, name
    for token in crowd:
        written = words(pieces(picture)[token.name])
        wanted = [token.name, token.badge, token.state, str(token.pods or "")]
        if any(word and word not in written for word in wanted):
            (entry,) = (label for label in legend if label.startswith(f"{token.name} ("))
            assert all(word in entry for word in wanted)


def test_chips_of_damage_and_a_marks_label_leave_the_pieces_in_sight():
    foe, tower = Token("Foe", "monster", ("C2", "D2", "C3", "D3")), Token("Tank", "tank", ("E2",))
    callouts = tuple(Callout(foe.spaces, "−1", cause) for cause in ("hit", "tower", "fire", "tower", "fire"))
    overlay = Overlay(callouts=callouts, marks={"E2": Mark("1", always=True)})
    picture = parsed(scene("monsterpocalypse", blank(8, 5), foe, tower, overlay=overlay).picture())
    assert words(picture).count("−1") == 5
    for one, other in combinations(tags_in(picture), 2):
        assert share_hidden(one, other) < 0.01
    for box in figures_of(picture).values():
        assert sum(share_hidden(box, tag) for tag in tags_in(picture)) < 0.1


@pytest.mark.parametrize("rows", [1, 2, 6])
def test_chips_come_in_the_order_of_their_causes_and_one_with_no_room_goes_to_the_legend(rows):
    causes = ["hit", "North", "its fire", "South", "more fire"]
    foe = Token("Foe", "monster", ("C1",))
    overlay = Overlay(callouts=tuple(Callout(foe.spaces, "−1", cause) for cause in causes))
    board = scene("monsterpocalypse", blank(5, rows), foe, overlay=overlay)
    picture = parsed(board.picture())
    heights = {one.text: float(one.get("y")) for one in picture.iter() if one.text in causes}
    assert [label for _, label in board.legend()] == [
        f"−1 {one} (C1)" for one in causes if one not in heights
    ]
    assert all(share_hidden(figures_of(picture)["Foe"], tag) == 0 for tag in tags_in(picture))
    if rows == 6:
        assert sorted(heights, key=heights.get) == causes


@pytest.mark.parametrize("spaces", [("D1",), ("D1", "E1", "D2", "E2")], ids=["small", "wide"])
def test_a_paths_numbers_stop_short_of_the_figure_at_its_end(spaces):
    trail = Trail(("A1", "B1", "C1", "D1"), base=1 if len(spaces) == 1 else 2, costs=(71, 72, 73))
    board = scene(
        "monsterpocalypse", blank(6, 3), Token("Foe", "monster", spaces), overlay=Overlay(trails=(trail,))
    )
    assert [word for word in words(parsed(board.picture())) if word.startswith("7")] == ["71", "72"]


@pytest.mark.parametrize(
    "under", [Token("It", "target", ("C3",)), Token("It", "tank", ("B2",), state="destroyed")]
)
def test_what_lies_under_a_monster_looks_out_from_behind_it(under):
    foe = Token("Foe", "monster", ("B2", "C2", "B3", "C3"))
    boxes = figures_of(parsed(scene("monsterpocalypse", blank(4, 4), foe, under).picture()))
    assert list(boxes) == ["It", "Foe"]
    assert share_hidden(boxes["It"], boxes["Foe"]) < 0.3


def test_a_place_that_was_left_has_one_ghost_unless_somebody_still_stands_there():
    ghosts = tuple(Token(name, "tank", (space,)) for name, space in (("A", "A1"), ("B", "A1"), ("C", "B1")))
    board = scene("gammarauders", blank(3, 1), Token("D", "tank", ("B1",)), overlay=Overlay(ghosts=ghosts))
    assert len(of_class(parsed(board.picture()), "rk-ghost")) == 1


def test_the_terrain_of_a_hex_can_be_seen_when_a_monster_stands_on_it():
    _, upper = scene("gammarauders", [". C ."], Token("Hoag", "monster", ("B1",)), kind="hex").layers()
    assert drawings()["city"] in upper
    city, monster = drawings_in(parsed(upper))
    assert share_hidden(city, monster) < 0.25


def test_reserves_that_look_alike_share_a_line_of_the_legend():
    reserves = [Token(name, "tank", (), name.split()[0]) for name in ("Red 1", "Red 2", "Blue 1")]
    labels = [label for _, label in scene("monsterpocalypse", blank(2, 2), *reserves).legend()]
    assert labels == ["Red 1, Red 2 (off the board)", "Blue 1 (off the board)"]


def test_no_two_monsters_look_alike_even_of_one_model():
    herd = [Token(f"Beast {number}", "monster", ()) for number in range(12)]
    assert len({look.art for look in looks(herd).values()}) == 12
    twins = [Token(name, "monster", (), art="ape") for name in ("Left", "Right")]
    assert len(set(looks(twins).values())) == 2


def test_no_two_sides_or_figures_differ_by_colour_alone():
    sides = looks([Token(side, "monster", (), side) for side in ("Ants", "blue", "Bees", "Red", "Cats")])
    bases = {name: look.base for (name, _), look in sides.items()}
    assert (bases["Red"].name, bases["blue"].name) == ("red", "blue")
    assert len({base.outline(40).rest for base in bases.values()}) == 5
    arts = [look.art for look in looks([Token("x", figure, ()) for figure in get_args(Figure)]).values()]
    assert len({drawings()[art] for art in arts}) == len(get_args(Figure))


def test_each_known_model_has_a_drawing_of_its_own_choosing():
    for name in known_cards():
        placed = {"name": "It", "model": name, "at": "A1", "side": "Red"}
        scenario = Scenario(
            game="monsterpocalypse", question="advance", board={"size": [4, 4]}, piece=[placed]
        )
        position = position_of(scenario, {})
        assert find_ui("monsterpocalypse").token(position, position.pieces[0]).art in drawings(), name


def test_a_piece_keeps_its_look_when_another_leaves_but_takes_a_new_drawing_or_side():
    ants, bees = (
        Token("Ant", "monster", ("A1",), "Ants", art="ape"),
        Token("Bee", "monster", ("E3",), "Bees", art="ape"),
    )
    both, alone = scene("tbs-board", blank(5, 3), ants, bees), scene("tbs-board", blank(5, 3), bees)
    assert look_of(alone, "Bee") != look_of(both, "Bee")
    assert look_of(replace(alone, cast=(ants, bees)), "Bee") == look_of(both, "Bee")
    changed = replace(alone, tokens=(replace(bees, art="robot", side="Blue"),))
    assert look_of(replace(changed, cast=(ants, bees)), "Bee") == look_of(changed, "Bee")


def test_an_exhibit_remembers_who_has_left_so_that_the_others_keep_their_looks():
    tank = {"kind": "unit", "def": 2}
    brawl = Scenario(
        game="monsterpocalypse",
        question="attack",
        board={"size": [6, 4]},
        piece=[
            tank | {"name": "Ant", "at": "A1", "side": "Ants"},
            tank | {"name": "Bee", "at": "B1", "side": "Bees", "brawl": {"action": 2, "boost": 0}},
        ],
        ask={"attacker": "Bee", "target": "Ant", "type": "brawl", "action": 2, "strikes": 2},
    )
    driver = Driver(exhibit(brawl))
    before = pieces(parsed(driver.scene.picture()))["Bee"].get("class")
    (carry_out,) = (button for button in driver.session.state.solved.buttons if button.carries_out)
    after = pieces(parsed(driver.press(f"action.{carry_out.id}").scene.picture()))
    assert {name: group.get("class") for name, group in after.items()} == {"Bee": before}


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_is_drawn_as_typed(name):
    board = Driver(exhibit(named(name))).scene
    assert list(pieces(parsed(board.picture()))) == [name]
    assert list(pieces(parsed(board.layers()[1]))) == [name]
    assert name in words(parsed(board.picture())) or any(name in label for _, label in board.legend())


@pytest.mark.parametrize("name", [*ODD_NAMES, '"/><use href="#rk-art-ape-0" transform=""/>', "\x01]]>"])
def test_no_words_become_markup_anywhere_on_a_board(name):
    def tags(words):
        token = Token(words, "brickman", ("B2", "C2"), words, words, words, height=12)
        overlay = Overlay(
            marks={"A1": Mark(words, note=words)},
            callouts=(Callout(("B2",), words, words),),
            targets=(words,),
        )
        board = scene("tbs-brickfield", blank(9, 5), token, overlay=overlay, held=words)
        pictures = [board.picture(), *board.layers(), board.isometric()]
        return {one.tag for picture in pictures for one in parsed(picture).iter()}

    assert tags(name) == tags("Comet")
