"""The bookmarks file."""

import shutil

import pytest

from rules_kit import ScenarioError
from rules_kit.store.bookmarks import changed
from rules_kit.store.folder import ReaderFolder
from tests.support import ROOT


def ask(**change):
    ReaderFolder().change_bookmarks(lambda now: changed(now, change))
    return ReaderFolder().bookmarks()


def test_each_change_keeps_the_others():
    ask(tick="b")
    ask(theme="dark")
    ask(place={"chapter": "b", "anchor": "Gōjira-×2?"})
    ask(tick="a")
    assert ask(tick="a").done == ["a", "b"]
    saved = ask(untick="b")
    assert (saved.done, saved.theme, saved.place.anchor) == (["a"], "dark", "Gōjira-×2?")


def test_the_stored_sample_opens(reader_folder):
    reader_folder.mkdir()
    shutil.copy(ROOT / "tests/formats/bookmarks-1.toml", reader_folder / "bookmarks.toml")
    saved = ReaderFolder().bookmarks()
    assert (saved.theme, saved.done, saved.place.section) == ("dark", ["toy-battle/01-movement"], 2)


@pytest.mark.parametrize("change", [{"theme": "pink"}, {"tick": "x" * 501}, {"place": {}}, {"other": 1}])
def test_a_senseless_change_is_refused_and_changes_nothing(change):
    ask(tick="a")
    with pytest.raises(ScenarioError):
        ask(**change)
    assert ReaderFolder().bookmarks().done == ["a"]


def test_a_file_from_a_later_edition_is_not_written_over(reader_folder):
    reader_folder.mkdir()
    (reader_folder / "bookmarks.toml").write_text("format = 2", "utf-8")
    with pytest.raises(ScenarioError, match="Nothing was saved"):
        ask(tick="a")
    assert (reader_folder / "bookmarks.toml").read_text("utf-8") == "format = 2"
