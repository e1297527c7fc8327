import os

import pytest

from rules_kit import ScenarioError
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.formats import Progress
from rules_kit.store.house_rules import read_house_rules
from rules_kit.store.links import read_link, write_link
from rules_kit.store.named import file_stem
from tests.scenes import named, walk


def save(name, scenario, replace=False):
    return ReaderFolder().scenarios.write(name, scenario.to_toml(), replace=replace)


def test_a_scenario_survives_saving_in_a_folder_with_an_odd_name():
    save("Gōjira ×2", named("Gōjira ×2"))
    assert ReaderFolder().folder.name == "my gämes"
    assert ReaderFolder().open_scenario("Gōjira ×2") == named("Gōjira ×2")


def test_saving_never_overwrites_unasked():
    stored = ReaderFolder()
    save("one", walk())
    with pytest.raises(FileExistsError):
        save("one", walk(title="Other"))
    assert stored.open_scenario("one") == walk()
    save("one", walk(title="Other"), replace=True)
    assert stored.open_scenario("one") == walk(title="Other")


def test_a_save_that_fails_leaves_the_old_file_whole(monkeypatch):
    path = save("one", walk())

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ScenarioError, match="was not saved: No space left"):
        save("one", walk(title="Other"), replace=True)
    assert (list(path.parent.glob("*sav*")), ReaderFolder().open_scenario("one")) == ([], walk())


@pytest.mark.parametrize(
    ("name", "stem"), [("../../up", "up"), ("a/b: c?", "a-b- c"), ("CON", "my CON"), (" . ", "scenario")]
)
def test_any_name_makes_a_file_inside_the_folder(name, stem):
    assert file_stem(name) == stem


@pytest.mark.parametrize(
    ("file", "read", "fresh"),
    [("house-rules", ReaderFolder.house_rules, {}), ("progress", ReaderFolder.progress, Progress())],
)
def test_a_damaged_file_is_set_aside_with_a_message(file, read, fresh, reader_folder):
    reader_folder.mkdir()
    stored = ReaderFolder()
    for number in (1, 2):
        (reader_folder / f"{file}.toml").write_bytes(b"\x89\x01 %d" % number)
        assert read(stored) == fresh
        assert f"kept as {file}.damaged-{number}.toml" in stored.take_notices()
    assert [path.read_bytes() for path in sorted(reader_folder.glob("*.toml"))] == [
        b"\x89\x01 1",
        b"\x89\x01 2",
    ]


def test_a_file_from_a_later_edition_is_left_alone(reader_folder):
    reader_folder.mkdir()
    stored = ReaderFolder()
    stored.house_file.write_bytes(b"format = 2")
    with pytest.raises(ScenarioError, match="format 2"):
        stored.change_house_rules({"tbs-diagonal": "none"})
    assert (stored.house_rules(), stored.house_file.read_bytes()) == ({}, b"format = 2")
    assert "Update the book" in stored.take_notices()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_house_rules_may_be_typed_loosely(encoding):
    text = '[Readings]\r\n"TBS Diagonal" = " None"\r\nbrick_18_pips = +1\r\ntbs-pass-combatants = true'
    wanted = {"tbs-diagonal": "none", "brick-18-pips": "+1", "tbs-pass-combatants": "yes"}
    assert read_house_rules(text.encode(encoding)) == (wanted, ())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda tail: tail[:40], "cut short"),
        (lambda tail: "2" + tail[1:], "later edition"),
        (lambda _: "", "cut short"),
    ],
)
def test_a_spoilt_link_says_so(spoil, message):
    with pytest.raises(ScenarioError, match=message):
        read_link(spoil(write_link(walk(), {})))
