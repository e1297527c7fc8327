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
    square_at,
    squares_inside,
    tags_in,
    words,
)
from tests.driving import Driver
from tests.scenes import ODD_NAMES, named

SPACES = [f"{column}{row}" for column in "ABCD" for row in (1, 2, 3)]
WIDE = ("B2", "C2", "B3", "C3")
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
def test_a_paths_total_shows_beside_the_figure_at_its_end(spaces):
    trail = Trail(("A1", "B1", "C1", "D1"), base=1 if len(spaces) == 1 else 2, costs=(71, 72, 73))
    board = scene(
        "monsterpocalypse", blank(6, 3), Token("Foe", "monster", spaces), overlay=Overlay(trails=(trail,))
    )
    picture = parsed(board.picture())
    assert [word for word in words(picture) if word.startswith("7")] == ["71", "72", "73"]
    left, _, right, _ = figures_of(picture)["Foe"]
    assert not any(left < float(one.get("x")) < right for one in picture.iter() if one.text == "73")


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


def test_the_forest_on_a_square_can_be_seen_when_a_monster_stands_in_it():
    _, upper = scene("tbs-board", [". F ."], Token("Krakka", "monster", ("B1",))).layers()
    assert drawings()["forest"] in upper


def test_a_wild_monster_takes_no_players_colour():
    found = looks([Token(side, "monster", (), side) for side in ("Red", "Wild", "Ants")])
    assert [look.base.name for look in found.values()] == ["red", "black", "blue"]


def test_a_long_name_is_whole_where_there_is_room():
    blob = Token("Second Globbicus", "monster", ("E2", "F2", "E3", "F3"), badge="4")
    assert blob.name in words(parsed(scene("monsterpocalypse", blank(11, 5), blob).picture()))


def test_a_landing_places_number_leaves_a_monsters_name_and_health_in_sight():
    overlay = Overlay({space: Mark("1", base=2, always=True) for space in ("C1", "C2", "C3", "C4")})
    board = scene(
        "monsterpocalypse", blank(4, 4), Token("Gorghadra", "monster", WIDE, badge="11"), overlay=overlay
    )
    for one, other in combinations(tags_in(parsed(board.picture())), 2):
        assert share_hidden(one, other) < 0.05


def test_a_hexs_large_drawing_is_covered_where_its_sign_stands_in_for_it():
    _, upper = scene("gammarauders", ["C C ."], Token("Hoag", "monster", ("A1",)), kind="hex").layers()
    patch, _ = of_class(parsed(upper), "rk-city")
    assert squares_inside(patch.get("d")) == {"A1"}


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_neither_a_crowd_nor_its_names_hide_the_sign_of_its_hex(count):
    crowd = [Token(f"Tank {number}", "tank", ("B2",)) for number in range(count)]
    above = Token("Squawk", "monster", ("C1",))
    rows = [". . . .", ". C . .", ". . . ."]
    upper = parsed(scene("gammarauders", rows, above, *crowd, kind="hex").layers()[1])
    (left, top, right, bottom), *figures = drawings_in(upper)
    city = left + 6, top + 6, right - 6, bottom - 6  # A drawing has an empty margin.
    assert sum(share_hidden(city, cover) for cover in (*figures, *tags_in(upper))) < 1 / 3


@pytest.mark.parametrize(("side", "shown"), [("Red", ["M22 22h76v76h-76z"]), ("Blue", [])])
def test_a_round_wide_base_stands_on_the_square_that_it_covers(side, shown):
    picture = parsed(scene("monsterpocalypse", blank(4, 4), Token("Foe", "monster", WIDE, side)).picture())
    assert [one.get("d") for one in of_class(picture, "rk-footprint")] == shown


@pytest.mark.parametrize("tile", [WIDE, ("B3", "C3", "B4", "C4")], ids=["wholly", "half"])
def test_a_monster_on_a_fire_keeps_the_size_and_the_place_of_its_base(tile):
    def base(*others):
        foe = Token("Foe", "monster", WIDE, "Blue")
        picture = parsed(scene("monsterpocalypse", blank(4, 4), foe, tower, *others).picture())
        return of_class(pieces(picture)["Foe"], "rk-base")[0].get("d")

    tower = Token("Mast", "building", ("B1",))
    assert base(Token("Fire", "hazard", tile)) == base()


def test_a_fire_that_a_monster_hides_shows_over_its_corner():
    foe, fire = Token("Foe", "monster", WIDE, "Blue"), Token("Fire", "hazard", WIDE)
    boxes = figures_of(parsed(scene("monsterpocalypse", blank(4, 4), fire, foe).picture()))
    assert list(boxes) == ["Foe", "Fire"]
    assert 0 < share_hidden(boxes["Foe"], boxes["Fire"]) < 0.15


def test_a_ghost_lies_over_the_fire_that_it_fell_in():
    overlay = Overlay(ghosts=(Token("Tank", "tank", ("B2",)),))
    picture = scene("monsterpocalypse", blank(4, 4), Token("Fire", "hazard", WIDE), overlay=overlay).picture()
    assert picture.index("rk-ghost") > picture.index('data-piece="Fire"')


@pytest.mark.parametrize("start", ["A3", "E3"], ids=["next to it", "far off"])
def test_the_head_of_an_arrow_at_a_monster_is_in_sight(start):
    bo, foe = Token("Bo", "tank", (start,)), Token("Foe", "monster", WIDE)
    overlay = Overlay(trails=(Trail((start, "B3" if start == "A3" else "C3"), "bad"),))
    picture = parsed(scene("monsterpocalypse", blank(5, 4), bo, foe, overlay=overlay).picture())
    (head,), order = of_class(picture, "rk-solid"), list(picture.iter())
    tip = float(head.get("d")[1:].split()[0])
    assert tip > 95 or order.index(head) > order.index(pieces(picture)["Foe"])


@pytest.mark.parametrize(("way", "name_in"), [(("A2", "D1"), "3"), (("A3", "E4"), "2")])
def test_a_buildings_name_keeps_out_of_the_way_of_an_arrow(way, name_in):
    overlay = Overlay(trails=(Trail(way),))
    board = scene("monsterpocalypse", blank(5, 4), Token("North", "building", WIDE), overlay=overlay)
    (name,) = (one for one in parsed(board.picture()).iter() if one.text == "North")
    assert square_at(name.get("x"), name.get("y"))[1] == name_in


def test_a_name_hides_no_number_that_is_shown():
    khan, raptor = (
        Token("Terra Khan", "monster", ("A1", "B1", "A2", "B2"), badge="11"),
        Token("Raptor", "tank", ("B3",)),
    )
    overlay = Overlay(marks={f"{column}{row}": Mark("7") for column in "CDEF" for row in (1, 2, 3)})
    picture = parsed(
        scene("monsterpocalypse", blank(6, 3), khan, raptor, overlay=overlay, numbers=True).picture()
    )
    for x, y in ((float(one.get("x")), float(one.get("y"))) for one in picture.iter() if one.text == "7"):
        assert not any(share_hidden((x - 2, y - 6, x + 2, y), tag) for tag in tags_in(picture))


def test_reserves_that_look_alike_share_a_line_of_the_legend():
    reserves = [Token(name, "tank", (), name.split()[0]) for name in ("Red 1", "Red 2", "Blue 1")]
    labels = [label for _, label in scene("monsterpocalypse", blank(2, 2), *reserves).legend()]
    assert labels == ["Red 1, Red 2 (off the board)", "Blue 1 (off the board)"]


def test_a_city_of_markers_names_them_in_the_legend_and_like_ones_together():
    spaces = ("A1", "E1", "I1", "A5", "E5")
    markers = [Token(f"Red spawn {space}", "target", (space,), "red") for space in spaces]
    city = scene("monsterpocalypse", blank(12, 8), *markers)
    assert [label for _, label in city.legend()] == ["Red spawn (A1, E1, I1, A5, E5)"]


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
