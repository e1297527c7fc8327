"""Records the next release: `python -m tests.released.record`. `releases.py` describes what it writes."""

import json
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from rules_kit import Scenario, ScenarioError, solve
from rules_kit.book.anchors import anchor_table
from rules_kit.book.site import export
from rules_kit.chapters import book_folder
from rules_kit.core.input.schema import fields_of
from rules_kit.games import GAMES, find_game
from rules_kit.matches.simulate import new_game, played_out
from rules_kit.matches.state import State
from rules_kit.starts import start_chapters, start_scenario
from rules_kit.teach.exhibit.app import Exhibit
from tests import playing
from tests.book.reading import parsed
from tests.driving import READING_CHAPTERS, lives_of
from tests.released import today
from tests.released.releases import FOLDER, RELEASES, without
from tests.support import ROOT

_WIDTH = 110


def new_names():
    """An attribute is public only if the manual names it."""
    documented = set(re.findall(r"\.(\w+)", (ROOT / "docs/python-api.md").read_text("utf-8")))
    names = dict(today.names())
    names["attributes"] = {
        label: [name for name in found if name in documented] for label, found in names["attributes"].items()
    }
    for release in RELEASES:
        names = without(names, release.names)
    return names


def new_anchors(site):
    """Only those that a page has, for the home page leaves out some of its headings."""
    export(site, {}, live=False)
    anchors = {}
    for chapter in anchor_table(book_folder())["chapters"]:
        ids, _ = parsed(site / f"{chapter['path']}.html")
        anchors[chapter["path"]] = [anchor for anchor in chapter["anchors"] if anchor in ids]
    for release in RELEASES:
        pages = {page.removesuffix(".html"): held for page, held in release.names.get("pages", {}).items()}
        anchors = without(without(anchors, release.anchors), pages)
    return anchors


def new_cells():
    """A chapter is kept whole, since its cells use one another's names."""
    held = {source for release in RELEASES for sources in release.cells.values() for source in sources}
    return {chapter: sources for chapter, sources in today.cells().items() if not held.issuperset(sources)}


def _shown(reader_folder):
    """The scenarios of the chapters' exhibits, and where each of their buttons leads."""
    lives = (live for chapter in READING_CHAPTERS for live in lives_of(chapter, reader_folder))
    specs = (live._app.spec for live in lives if isinstance(live._app, Exhibit))
    for scenario in (one for spec in specs for one in spec.scenarios):
        with suppress(ScenarioError):
            offered = playing.buttons(scenario)
            yield scenario
            for name in offered:
                yield playing.press(scenario, name)


def _played():
    """Each move of a random game from each start."""
    for start in start_chapters():
        record = played_out(new_game(State.starting(start_scenario(start), {}), ["random"], 1, 1))
        yield from (node.move.asked_of(record.state_after(node.parent).scenario) for node in record.nodes)


def _asked_instead(scenario, questions):
    """Other questions, put to its position about each piece or its space."""
    subjects = [piece[key] for piece in scenario.get("piece", []) for key in ("name", "at") if key in piece]
    for name, question in questions.items():
        needed = [key for key, (field, _) in fields_of(question.ask).items() if field.is_required()]
        for subject in subjects:
            yield scenario.change({"question": name, "ask": dict.fromkeys(needed, subject)})


def _candidates(reader_folder):
    """What the chapters show, and legal examples of each question that they never ask."""
    shown = list(_shown(reader_folder))
    unasked = {game: dict(find_game(game).questions) for game in GAMES}
    for scenario in shown:
        unasked[scenario.get("game")].pop(scenario.get("question"), None)
    others = [move for move in _played() if move.get("question") in unasked[move.get("game")]]
    others += [other for one in shown for other in _asked_instead(one, unasked[one.get("game")])]
    yield from shown
    for scenario in others:
        with suppress(ScenarioError):
            if solve(scenario).answer.get("legal", True):
                yield scenario


def _by_shape(scenario, names):
    """One key or button of each shape. Those that differ only in a name or a number have the same."""
    own = set(re.findall(r'"(?:name|side)": "([^"]+)"', json.dumps(scenario, ensure_ascii=False)))
    pattern = "|".join([*map(re.escape, sorted(own, key=len, reverse=True)), r"[A-Z][^.]*", r"\d+"])
    return {re.sub(pattern, "*", name): name for name in names}


def _guarded_by(scenario, keys, buttons):
    shapes = _by_shape(scenario, ["", *keys, *(f"action.{button}" for button in buttons)])
    return {(scenario["game"], scenario["question"], shape) for shape in shapes}


def new_rulings(reader_folder):
    """The shortest scenarios that give an answer key or a button which no sample has given."""
    held = set()
    for sample in (sample for release in RELEASES for sample in release.rulings):
        held |= _guarded_by(sample["scenario"], sample["answer"], sample["buttons"])
    texts = {scenario.to_toml() for scenario in _candidates(reader_folder)}
    for text in sorted(texts, key=lambda text: (len(text), text)):
        scenario = Scenario.from_toml(text)
        with suppress(ScenarioError):
            ruling, tables = solve(scenario), scenario.get(())
            keys = list(_by_shape(tables, today.answer_keys(ruling.answer)).values())
            guarded = _guarded_by(tables, keys, playing.buttons(scenario))
            if not held.issuperset(guarded):
                held |= guarded
                buttons, position = today.buttons(scenario), ruling.steps[-1].position is not None
                yield {"scenario": tables, "answer": keys, "buttons": buttons, "position": position}


def _as_json(value, indent=""):
    """A line for each key of a table, and for each item of a list that is too long for one."""
    short, deeper = json.dumps(value, ensure_ascii=False), f"{indent} "
    if isinstance(value, dict) and value:
        lines = (f"{deeper}{_as_json(key)}: {_as_json(inner, deeper)}" for key, inner in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(short) > _WIDTH:
        return "[\n" + ",\n".join(deeper + _as_json(item) for item in value) + f"\n{indent}]"
    return short


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RULES_KIT_HOME"] = scratch  # No house rule of the recorder's own may count.
        rulings = [json.dumps(sample, ensure_ascii=False) for sample in new_rulings(Path(scratch))]
        anchors = new_anchors(Path(scratch, "site"))
    files = {
        "anchors.json": [_as_json(anchors)],
        "cells.json": [_as_json(new_cells())],
        "names.json": [_as_json(new_names())],
        "rulings.jsonl": rulings,
    }
    folder = FOLDER / str(RELEASES[-1].number + 1)
    folder.mkdir()
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")
    print(f"Recorded {folder.relative_to(ROOT)}. Add a sample of any new file format to tests/formats.")


if __name__ == "__main__":
    main()
