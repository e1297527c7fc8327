"""The sandbox's palette, worked through its widgets."""

from typing import get_args

import pytest

from rules_kit import Scenario, sandbox, solve
from rules_kit.games import GAMES, find_game, find_play, find_ui, position_of
from rules_kit.games.monsterpocalypse.cards import known_cards
from tests.driving import Driver

MP, GAMMA = "monsterpocalypse", "gammarauders"


def empty(game, size=(10, 8), **keys):
    rules = find_game(game)
    board = {"grid": rules.grids[0], "size": list(size)}
    return Driver(sandbox(Scenario(game=game, question=next(iter(rules.questions)), board=board, **keys)))


def position(box):
    return box.session.state.solved.position


def where(box):
    return {piece.name: piece.at for piece in position(box).pieces}


def take(box, tool):
    return box.set("tools", tool.partition(":")[0]).set("tool", tool)


def members(box, family):
    return [tool for tool, _ in box.set("tools", family).controls["tool"].options]


def undoes(box, edit):
    """Make an edit, and check that one Undo takes it back. It gives the position that the edit made."""
    before = position(box).scenario
    edit()
    after = position(box)
    assert (box.notice, after.scenario == before) == ("", False)
    assert position(box.press("undo")).scenario == before
    return after


def words_of(annotation):
    return {annotation} if isinstance(annotation, str) else set().union(*map(words_of, get_args(annotation)))


@pytest.mark.parametrize("game", GAMES)
def test_the_palette_has_every_kind_of_piece_and_terrain_in_the_schema(game):
    rules, box = find_game(game), empty(game)
    added = [undoes(box, lambda: box.click("C3")).pieces[0] for one in members(box, "add") if take(box, one)]
    if field := rules.piece.model_fields.get("kind"):
        assert {piece.kind for piece in added} == words_of(field.annotation)
    *paints, eraser = members(box, "paint")
    painted = {undoes(box, lambda: box.click("C3")).grid.terrain("C3") for one in paints if take(box, one)}
    take(take(box, paints[0]).click("C3"), eraser).click("C3")
    assert {*painted, position(box).grid.terrain("C3")} == {kind.letter for kind in rules.terrain}
    assert bool(find_ui(game).tiles) == ("areas" in rules.grids)


def test_every_known_model_is_added_by_name_for_the_chosen_player():
    box = empty(MP)
    assert {keys["model"] for keys in find_ui(MP).models().values()} == set(known_cards())
    take(box, "model:G-Tank (unit)").click("A1").set("player", "blue").click("B1").press("reserve")
    assert [(one.name, one.model, one.side, one.at) for one in position(box).pieces] == [
        ("G-Tank", "G-Tank", "red", "A1"),
        ("G-Tank 2", "G-Tank", "blue", "B1"),
        ("G-Tank 3", "G-Tank", "blue", None),
    ]


def test_a_foundation_is_painted_and_erased_whole_and_a_building_settles_on_it():
    box = take(empty(MP, (4, 3)), "paint:G").click("D3")
    assert ["".join(row) for row in position(box).grid.rows] == ["....", "..GG", "..GG"]
    assert where(take(box, "add:Building").click("D2")) == {"Tower": "C2"}
    assert ["".join(row) for row in position(take(box, "paint:Y").click("D3")).grid.rows][2] == "..YY"
    assert set().union(*position(take(box, "paint:.").click("C3")).grid.rows) == {"."}


def half_a_city():
    box = take(empty(MP), "paint:G").click("B2")
    for tool, space in {
        "add:Building": "C3", "add:Red monster": "F1", "add:Red spawn point": "A1", "add:Hazard": "E4",
        "add:Blue unit": "A8",
    }.items():  # fmt: skip
        take(box, tool).click(space)
    return take(box, "mirror:top")


@pytest.mark.parametrize(
    ("way", "tower", "monster", "spawn"), [("turn", "H6", "D7", "J8"), ("flip", "B6", "F7", "A8")]
)
def test_mirroring_replaces_the_other_half_and_the_city_can_be_played(way, tower, monster, spawn):
    box = half_a_city()
    undoes(box, lambda: box.press(f"mirror.{way}"))
    assert where(box.press(f"mirror.{way}")) == {
        "Tower": "B2", "Red": "F1", "Red spawn": "A1", "Fire": "E4",
        "Tower 2": tower, "Blue": monster, "Blue spawn": spawn,
    }  # fmt: skip
    city = position(box)
    assert (city.grid.terrain(tower), city.piece("Blue spawn").side) == ("G", "blue")
    assert position(box.press(f"mirror.{way}")).scenario == city.scenario
    play = find_play(MP)
    assert list(play.sides(position_of(play.start(city), {}))) == ["red", "blue"]


@pytest.mark.parametrize(("rows", "way"), [(6, "turn"), (5, "flip")])
def test_hexes_are_mirrored_only_in_a_way_that_keeps_distances(rows, way):
    box = take(take(empty(GAMMA, (5, rows)), "add:Soldier").click("A1", "B2", "D1"), "mirror:top")
    assert [name for name in box.controls if name.startswith("mirror.")] == [f"mirror.{way}"]
    spaces, distance = where(box.press(f"mirror.{way}")), position(box).grid.distance
    for one, other in (("", " 2"), (" 2", " 3")):
        red, blue = ([spaces[f"{side} Soldier{n}"] for n in (one, other)] for side in ("Red", "Blue"))
        assert distance(*red) == distance(*blue)


def test_a_brickman_is_mirrored_with_both_legs_and_the_height_under_them():
    box = take(empty("tbs-brickfield", (8, 4)), "paint:B").set("amount", 2).click("A1", "B1")
    take(take(box, "add:Brickman (practice figures)").click("A1"), "mirror:left").press("mirror.flip")
    assert (position(box).pieces[1].spaces, position(box).grid.text("H1")) == (("G1", "H1"), "B2")


def two_tiles():
    return take(empty(GAMMA), "tile:Town").press("tiles.start").set("tool", "tile:Hills").click("+3")


def test_a_tile_is_laid_on_any_side_and_turned_and_lifted():
    box = two_tiles()  # The Hills lie to the west, so their plains meet the Town's city.
    assert position(box).grid.neighbours("City") == ("Plains", "Plains 2")
    assert "Peaks" in undoes(box, lambda: box.click("Peaks")).grid.neighbours("City")
    touching = position(box).grid.neighbours("Plains 2")
    grown = undoes(box, lambda: box.click("+1")).grid  # A new top row renames every tile.
    assert set(grown.neighbours("Plains 2")) >= set(touching)
    lifted = undoes(box, lambda: box.set("tool", "tile:lift").click("City"))
    assert lifted.grid.spaces == ("Peaks", "Plains 2", "Patch 2")


def test_a_tile_with_a_piece_on_it_and_the_last_tile_stay():
    box = take(take(two_tiles(), "add:Soldier").click("City"), "tile:lift")
    assert "Red Soldier" in box.click("Patch").notice
    box.click("Peaks").set("tools", "remove").click("City")
    assert "needs a tile" in take(box, "tile:lift").click("City").notice
    assert "not made of tiles" in take(empty(GAMMA), "tile:Town").click("A1").notice


def test_twelve_tiles_from_the_palette_make_a_legal_map():
    box = take(empty(GAMMA), "tile:Town").press("tiles.start").click("+1")
    for _ in range(10):
        grid = box.scene.grid
        blanks = [space for space in grid.spaces if space.startswith("+")]
        touched = {
            blank: {grid.areas[one].tile for one in grid.neighbours(blank) if one not in blanks}
            for blank in blanks
        }
        box.click(max(blanks, key=lambda blank: len(touched[blank])))
    ruling = solve(position(box).scenario.change({"question": "layout", "ask": None}))
    assert [step.rule for step in ruling.steps] == ["gamma.base.start"]  # Only the Fortresses are missing.
    for player, city in (("Red", "City"), ("Blue", "City 12")):
        take(box, "add:Fortress (practice figures)").set("player", player).click(city)
        take(box, "add:Bioborg (practice figures)").click(city)
    play = find_play(GAMMA)
    assert list(play.sides(position_of(play.start(position(box)), {}))) == ["Red", "Blue"]
