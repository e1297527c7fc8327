"""Pieces on a map of areas."""

from itertools import combinations

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.schema import Area
from rules_kit.core.pictures import Token
from rules_kit.draw.board import Scene
from rules_kit.games import find_game

from .reading import drawings_in, parsed, pieces, share_hidden, tags_in, words

PARTS = {"Town": "centre W NW NE", "Patch": "E SE SW"}
GRID = AreaGrid([Area(name=name, tile="A1", parts=parts.split()) for name, parts in PARTS.items()], "..")
GARRISON = (
    *(Token(f"Soldier {number}", "soldier", ("Town",), "Red") for number in range(1, 8)),
    *(Token(f"Jet {number}", "jet", ("Town",), "Red") for number in (1, 2)),
    Token("Keep", "fortress", ("Town",), "Red"),
    Token("Rumble", "monster", ("Town",), "Red"),
    Token("Botch", "monster", ("Patch",), "Blue"),
)


def town(tokens=GARRISON, **more):
    return Scene(GRID, find_game("gammarauders").terrain, tokens, **more)


def test_like_units_are_counted_and_only_the_chosen_one_is_named():
    assert sorted(words(parsed(town().picture()))) == ["2", "7", "Botch", "Keep", "Patch", "Rumble", "Town"]
    assert town().legend() == []
    chosen = parsed(town(held="Soldier 3").picture())
    assert {"Soldier 3", "7"} <= set(words(chosen))
    assert set(pieces(chosen)) == {token.name for token in GARRISON}


def test_a_unit_that_differs_stands_apart_from_its_pile():
    mule = Token("Soldier 8", "soldier", ("Town",), "Red", pods=1)
    assert {"7", "1"} <= set(words(parsed(town((*GARRISON, mule)).picture())))


def test_no_piece_hides_another_or_a_name_and_the_bioborg_is_the_largest():
    picture = parsed(town().picture())
    groups = pieces(picture)
    boxes = {name: drawings_in(groups[name])[0] for name in ("Rumble", "Botch", "Keep", "Soldier 1", "Jet 1")}
    names = set(tags_in(picture)) - {tag for group in groups.values() for tag in tags_in(group)}
    assert len(names) == 2
    assert not any(share_hidden(*pair) for pair in combinations([*boxes.values(), *names], 2))
    widths = {name: right - left for name, (left, _, right, _) in boxes.items()}
    assert widths["Rumble"] > 1.4 * widths["Soldier 1"]


def test_two_names_that_would_meet_at_a_border_keep_apart():
    areas = [Area(name="Lake", tile="A1", parts=["E"]), Area(name="Pod Dell", tile="B1", parts=["W"])]
    areas += [Area(name=f"Far {tile}", tile=tile, parts=["centre"]) for tile in ("C1", "D1")]
    pod = Token("Pod", "pod", ("Pod Dell",))
    picture = parsed(Scene(AreaGrid(areas, "WP.."), find_game("gammarauders").terrain, (pod,)).picture())
    names = set(tags_in(picture)) - set(tags_in(pieces(picture)["Pod"]))
    assert len(names) == 4
    assert not any(share_hidden(*pair) for pair in combinations(names, 2))
