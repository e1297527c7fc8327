"""What was written against a release, or stored with it, still works."""

import inspect
import shutil
from pathlib import Path

import pytest
from matplotlib import pyplot

import rules_kit
from rules_kit import Scenario, solve
from rules_kit.book.anchors import anchor_table
from rules_kit.book.cells import run_cell
from rules_kit.chapters import book_folder
from rules_kit.games.monsterpocalypse.cards import find_card
from rules_kit.games.monsterpocalypse.specials import specials, standard_name
from rules_kit.notebook import Live, LiveBoard
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.links import read_link
from rules_kit.teach.view import Context
from tests.book.reading import parsed
from tests.released import today
from tests.released.releases import RELEASES, without
from tests.scenes import WALK_REACH, walk
from tests.support import ROOT

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.number)
CHECKED_APART = ("api", "special rules", "models", "pages")
CHANGED_CHAPTERS = {
    f"{release.number}/{chapter}": sources
    for release in RELEASES
    for chapter, sources in release.cells.items()
    if sources != today.cells().get(chapter)
}
"""A chapter that is still as it was released is left to nbval, which runs it anyway."""
SAMPLES = [
    pytest.param(sample, id="{}/{game}/{question}".format(release.number, **sample["scenario"]))
    for release in RELEASES
    for sample in release.rulings
]


@pytest.mark.parametrize("chapter", CHANGED_CHAPTERS)
def test_the_cells_of_its_chapters_run(chapter):
    pyplot.switch_backend("agg")
    names, shown = {}, []
    for source in CHANGED_CHAPTERS[chapter]:
        shown.append(run_cell(source, names, Context()))
    pyplot.close("all")
    lives = [one for one in shown if isinstance(one, Live)]
    assert lives
    for live in lives:
        assert repr(live)
        assert not isinstance(live, LiveBoard) or live.ruling or not live.scenario.get("piece")


@pytest.mark.parametrize("sample", SAMPLES)
def test_its_scenarios_keep_their_answer_keys_and_buttons(sample):
    scenario = Scenario.from_toml(Scenario(**sample["scenario"]).to_toml())
    ruling = solve(scenario)
    assert scenario.get("format") == sample["scenario"]["format"]
    assert without(sample["answer"], list(today.answer_keys(ruling.answer))) == []
    assert without(["answer", "steps", "readings", "verdict", "house_rules"], ruling.as_json()) == []
    assert without(sample["buttons"], today.buttons(scenario)) == []
    assert ruling.steps[-1].position is not None or not sample["position"]


def test_every_released_question_has_a_sample():
    scenarios = [sample["scenario"] for release in RELEASES for sample in release.rulings]
    for release in RELEASES:
        for game, questions in release.names.get("ask keys", {}).items():
            sampled = [scenario["question"] for scenario in scenarios if scenario["game"] == game]
            assert without(list(questions), sampled) == [], game


def test_its_stored_files_open(reader_folder):
    shutil.copytree(ROOT / "tests" / "formats" / "1", reader_folder)
    stored = ReaderFolder()
    assert stored.house_rules() == {"brick-18-pips": "+1", "gamma-veteran-swamp": "barred"}
    assert stored.progress().current == "Ada"
    assert stored.progress().learners["Ada"]["tbs-board/tbs-board-reach"].right == 2
    assert solve(stored.open_scenario("wading")).answer["reach"] == WALK_REACH
    assert read_link((reader_folder / "link.txt").read_text("ascii").strip()) == (
        walk(),
        {"brick-18-pips": "+1"},
    )
    stored.change_house_rules({"brick-18-pips": None})
    assert "# Agreed on club night" in stored.house_file.read_text("utf-8")
    assert stored.take_notices() == ""


@every_release
def test_its_names_signatures_and_flags_are_still_there(release):
    released = {kind: names for kind, names in release.names.items() if kind not in CHECKED_APART}
    assert without(released, today.names()) == {}


def test_the_first_releases_functions_take_the_same_arguments_in_the_same_order():
    """Later releases have `signatures` in place of `api`."""
    for name, released in RELEASES[0].names["api"].items():
        assert list(inspect.signature(getattr(rules_kit, name)).parameters)[: len(released)] == released


@every_release
def test_its_models_and_special_rules_are_known(release):
    rules, models = (release.names.get(kind, []) for kind in ("special rules", "models"))
    assert without(list(map(standard_name, rules)), specials()) == []
    assert [find_card(name).name for name in models] == models


@every_release
def test_its_addresses_exist_and_their_anchors_are_still_in_that_part_of_the_book(release, site):
    """tests/pages/test_old_links.py follows each one in a browser."""
    table = anchor_table(book_folder())
    chapters = [(f"{chapter}.html", anchors) for chapter, anchors in release.anchors.items()]
    rules = [(f"rule/{rule}.html", []) for rule in release.names.get("rules", [])]
    for page, anchors in [*release.names.get("pages", {}).items(), *chapters, *rules]:
        path = page.removesuffix(".html")
        found = set(parsed(site / page)[0])
        for other in table["chapters"]:
            if Path(other["path"]).parent == Path(path).parent:
                found.update(other["anchors"])
        lost = [anchor for anchor in without(anchors, found) if f"{path}#{anchor}" not in table["renamed"]]
        assert lost == [], f"{page}: name their new homes in rules_kit/book/renamed.toml"
    assert [path for path in release.anchors if not (book_folder() / f"{path}.ipynb").is_file()] == []
