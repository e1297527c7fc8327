"""The outlines that the browser makes for a pointer to find."""

import pytest

from rules_kit import Scenario, exhibit
from rules_kit.core.board.spaces import space_name
from rules_kit.web import FOLDER
from tests.draw.reading import blank, scene
from tests.driving import Driver

pytestmark = pytest.mark.full
TARGETS = """([source, lower]) => import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))
    .then(({ Geometry }) => {
      document.body.innerHTML = lower;
      const { spaces, centres } = new Geometry(document.body);
      return Object.fromEntries([...spaces].map(([name, path]) => {
        const { x, y, width, height } = path.getBBox();
        return [name, { says: path.dataset.says, centre: centres.get(name), box: [x, y, width, height] }];
      }));
    })"""


def targets(browser, board):
    page = browser.new_page()
    try:
        source = (FOLDER / "geometry.js").read_text(encoding="utf-8")
        return page.evaluate(TARGETS, [source, board.layers()[0]])
    finally:
        page.close()


def test_each_square_has_its_name_its_terrain_and_its_place(browser):
    found = targets(browser, scene("tbs-board", [*blank(28, 1), ". F " + ". " * 25 + "B3"]))
    assert list(found) == [space_name(column, row) for row in range(2) for column in range(28)]
    assert found["B2"] == {"says": "B2, forest", "centre": [40, 40], "box": [20, 20, 40, 40]}
    assert found["AB2"]["says"].startswith("AB2, building (") and found["AB2"]["says"].endswith(": 3)")


def test_every_second_row_of_hexes_is_indented(browser):
    found = targets(browser, scene("tbs-board", blank(2, 3), kind="hex"))
    assert [found[name]["centre"] for name in ("B1", "B2", "B3")] == [[46, 0], [69, 39], [46, 78]]
    assert found["A2"]["box"] == [0, 13, 46, 52]


def test_an_areas_name_stays_text(browser):
    name = "<b>\"Bog\" & 'fen'</b>"
    board = {"grid": "areas", "area": [{"name": name, "terrain": "S"}, {"name": "Hill"}]}
    pieces = [{"name": "Tank", "kind": "soldier", "at": "Hill"}]
    ranges = Scenario(game="gammarauders", question="range", board=board, piece=pieces, ask={"piece": "Tank"})
    found = targets(browser, Driver(exhibit(ranges)).scene)
    assert (list(found), found[name]["says"]) == ([name, "Hill"], f"{name}, swamp")
