"""What was written against a release, or stored with it, still works.

Each numbered folder here was written by the release of that number, and is never edited:

- `anchors.json` lists each chapter's headings and other anchors, as its reader's view named them.
- `cells.json` holds the code cells of its chapters.
- `names.json` lists the names that a program, a stored file or a bookmark may hold.
- `rulings.jsonl` holds scenarios that between them give every answer key and every button.
"""

import inspect
import json
import shutil
from pathlib import Path

import pytest
from matplotlib import pyplot

import rules_kit
from rules_kit import Scenario, sandbox, solve
from rules_kit.book.anchors import anchor_table
from rules_kit.book.cells import run_cell
from rules_kit.chapters import book_folder
from rules_kit.cli import main
from rules_kit.core.input.schema import fields_of
from rules_kit.games import all_readings, all_rules, drills_of, find_game, find_ui
from rules_kit.games.monsterpocalypse.cards import find_card
from rules_kit.games.monsterpocalypse.specials import specials, standard_name
from rules_kit.notebook import Live, LiveBoard
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.links import read_link
from rules_kit.teach.view import Context
from tests.book.reading import parsed
from tests.driving import Driver
from tests.scenes import WALK_REACH, walk
from tests.support import ROOT

RELEASE = Path(__file__).with_name("1")
ANCHORS = json.loads((RELEASE / "anchors.json").read_text("utf-8"))
CELLS = json.loads((RELEASE / "cells.json").read_text("utf-8"))
NAMES = json.loads((RELEASE / "names.json").read_text("utf-8"))
RULINGS = [json.loads(line) for line in (RELEASE / "rulings.jsonl").read_text("utf-8").splitlines()]


def missing(released, present):
    return sorted(set(released) - set(present))


def keys_of(schema, lead=""):
    """Each key that a table takes, and each word that it allows."""
    for key, (_, shape) in fields_of(schema).items():
        yield lead + key
        yield from (f"{lead}{key}={word}" for word in shape.words)
        if shape.table:
            yield from keys_of(shape.table, f"{lead}{key}.")


def answer_keys(answer, lead=""):
    for key, value in answer.items():
        yield lead + key
        if isinstance(value, dict):
            yield from answer_keys(value, f"{lead}{key}.")


@pytest.mark.parametrize("chapter", CELLS)
def test_the_cells_of_its_chapters_run(chapter):
    pyplot.switch_backend("agg")
    names, shown = {}, []
    for source in CELLS[chapter]:
        shown.append(run_cell(source, names, Context()))
    pyplot.close("all")
    lives = [one for one in shown if isinstance(one, Live)]
    assert lives
    for live in lives:
        assert repr(live)
        assert not isinstance(live, LiveBoard) or live.ruling or not live.scenario.get("piece")


@pytest.mark.parametrize(
    "sample", RULINGS, ids=lambda sample: "{game}/{question}".format(**sample["scenario"])
)
def test_its_scenarios_keep_their_answer_keys_and_buttons(sample):
    scenario = Scenario.from_toml(Scenario(**sample["scenario"]).to_toml())
    ruling = solve(scenario)
    assert scenario.get("format") == 1
    assert missing(sample["answer"], answer_keys(ruling.answer)) == []
    assert missing(["answer", "steps", "readings", "verdict", "house_rules"], ruling.as_json()) == []
    assert missing([f"action.{one}" for one in sample["buttons"]], Driver(sandbox(scenario)).controls) == []
    assert ruling.steps[-1].position is not None or not sample["position"]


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


def test_its_functions_take_the_same_arguments_in_the_same_order():
    for name, released in NAMES["api"].items():
        assert list(inspect.signature(getattr(rules_kit, name)).parameters)[: len(released)] == released


def test_its_commands_keep_their_flags():
    commands = {"": main, **main.commands}
    for name, flags in NAMES["flags"].items():
        assert missing(flags, (flag for option in commands[name].params for flag in option.opts)) == []


def test_its_rules_and_readings_exist():
    assert missing(NAMES["rules"], all_rules()) == []
    for key, values in NAMES["readings"].items():
        assert missing(values, (choice.value for choice in all_readings()[key].choices)) == []


@pytest.mark.parametrize("name", NAMES["drills"])
def test_each_game_keeps_its_drills_keys_and_figures(name):
    game = find_game(name)
    assert missing(NAMES["drills"][name], (drill.id for drill in drills_of(name))) == []
    assert missing(NAMES["piece keys"][name], keys_of(game.piece)) == []
    for question, keys in NAMES["ask keys"][name].items():
        assert missing(keys, keys_of(game.questions[question].ask)) == []
    for question, figures in NAMES["figures"][name].items():
        assert missing(figures, find_ui(name).questions[question].figures) == []


def test_its_models_and_special_rules_are_known():
    assert missing(map(standard_name, NAMES["special rules"]), specials()) == []
    assert [find_card(name).name for name in NAMES["models"]] == NAMES["models"]


def test_its_addresses_exist_and_their_anchors_are_still_in_that_part_of_the_book(site):
    """tests/pages/test_old_links.py follows each one in a browser."""
    table = anchor_table(book_folder())
    chapters = [(f"{chapter}.html", anchors) for chapter, anchors in ANCHORS.items()]
    for page, anchors in [*NAMES["pages"].items(), *chapters]:
        path = page.removesuffix(".html")
        found = set(parsed(site / page)[0])
        for other in table["chapters"]:
            if Path(other["path"]).parent == Path(path).parent:
                found.update(other["anchors"])
        lost = [anchor for anchor in missing(anchors, found) if f"{path}#{anchor}" not in table["renamed"]]
        assert lost == [], f"{page}: name their new homes in rules_kit/book/renamed.toml"
    assert [chapter for chapter in ANCHORS if not (book_folder() / f"{chapter}.ipynb").is_file()] == []
