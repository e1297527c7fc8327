"""Writing a file safely: two writers, links, modes, leftovers, and folders and systems that refuse."""

import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import filelock
import pytest
from click.testing import CliRunner

from rules_kit import ScenarioError, lesson, sandbox
from rules_kit.cli import main
from rules_kit.store import files
from rules_kit.store.files import locked, write_text
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.shelf import Shelf
from tests.driving import Driver
from tests.scenes import WALK, walk
from tests.support import ROOT

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes, and few links")
WRITER = """
import sys
from rules_kit import Scenario, exhibit
from rules_kit.games import all_readings
from rules_kit.store.bookmarks import changed
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach import learners
from rules_kit.teach.view import UiEvent

me, folder = int(sys.argv[1]), ReaderFolder()
session = exhibit(Scenario.from_toml(sys.argv[2]))._session
print(flush=True)
input()
for number in range(50):
    assert not learners.keep_answer(folder, "Drill", "Question", None, every_try=True)
for number in range(50):
    learners.enrol(folder, [f"Learner {me}.{number}"])
for number in range(50):
    folder.change_bookmarks(lambda now: changed(now, {"tick": f"{me}/{number}"}))
for reading in list(all_readings().values())[me:20:2]:
    folder.change_house_rules({reading.key: reading.default})
for number in range(10):
    for event in [("add-to-lesson",), ("prompt", f"{me}.{number}"), ("add",)]:
        session.send(UiEvent(*event))
    assert "now has" in session.notice, session.notice
"""


def test_two_processes_that_write_at_once_lose_nothing():
    Driver(lesson()).press("new")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": ROOT}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, me, WALK], **pipes) for me in "01"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:  # Both are ready, and now start together.
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=120)
    assert [writer.returncode for writer in writers] == [0, 0]
    folder = ReaderFolder()
    assert sum(one.tried for one in folder.results().of("Drill", "Question").values()) == 100
    assert len(folder.progress().learners) == len(folder.bookmarks().done) == 100
    assert len(folder.house_rules()) == len(Shelf(folder).open("My lesson").puzzles) == 20


def test_a_lock_that_is_never_let_go_gets_a_message(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0)
    with filelock.FileLock(tmp_path / files._LOCK), pytest.raises(ScenarioError, match="page is busy"):
        ReaderFolder(tmp_path).change_house_rules({"tbs-diagonal": "none"})


def test_the_site_saves_without_the_locking_library(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "emscripten")
        patch.setitem(sys.modules, "filelock", None)
        with locked(tmp_path / "one.toml"):
            write_text(tmp_path / "one.toml", "text", replace=True)
    assert os.listdir(tmp_path) == ["one.toml"]  # noqa: PTH208


@posix_only
def test_a_linked_file_stays_linked_and_keeps_its_mode(tmp_path, reader_folder):
    shared = tmp_path / "club.toml"
    shared.write_text("[readings]\n", "utf-8")
    shared.chmod(0o640)
    reader_folder.mkdir()
    ReaderFolder().house_file.symlink_to(shared)
    ReaderFolder().change_house_rules({"tbs-diagonal": "none"})
    assert ReaderFolder().house_file.is_symlink()
    assert ("tbs-diagonal" in shared.read_text("utf-8"), shared.stat().st_mode & 0o777) == (True, 0o640)


@posix_only
def test_a_new_file_has_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    write_text(tmp_path / "ours", "", replace=False)
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_an_old_draft_is_cleared_and_another_writers_is_left(tmp_path):
    for name in (".saving-old", ".saving-new"):
        (tmp_path / name).touch()
    os.utime(tmp_path / ".saving-old", (0, time.time() - 86_400))
    write_text(tmp_path / "one.toml", "", replace=False)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".saving-new", "one.toml"]


def test_dot_files_and_folders_are_not_listed():
    folder = ReaderFolder()
    for saved in (folder.scenarios, folder.games, Shelf(folder)):
        saved.write("mine", "", replace=False)
        saved.path("._mine").touch()
        saved.path("a folder").mkdir()
        assert saved.names() == ["mine"]


@pytest.mark.parametrize(("refusals", "text"), [(3, "new"), (99, "old")])
def test_a_rename_that_windows_refuses_is_tried_again_for_a_while(refusals, text, tmp_path, monkeypatch):
    path, replace, waits = tmp_path / "one.toml", Path.replace, []
    path.write_text("old", "utf-8")

    def busy(*paths):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "It is in use")
        return replace(*paths)

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(time, "sleep", waits.append)
        patch.setattr(Path, "replace", busy)
        try:
            write_text(path, "new", replace=True)
        except ScenarioError as error:
            assert (text, str(error)) == ("old", "one.toml was not saved: It is in use.")
    assert ([*tmp_path.iterdir()], path.read_text("utf-8")) == ([path], text)


@pytest.fixture
def shut_out(reader_folder, monkeypatch):
    """Nothing inside the reader's folder can be reached. A mode would not stop root."""
    reader_folder.mkdir()

    def refusing(call):
        def guarded(path=".", *others, **keys):
            if str(path).startswith(f"{reader_folder}{os.sep}"):
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *others, **keys)

        return guarded

    for name in ("stat", "lstat", "scandir", "listdir", "mkdir", "open", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setattr(Path, "open", refusing(Path.open))
    return reader_folder


def test_pages_work_in_a_folder_that_cannot_be_entered(shut_out):
    board = Driver(sandbox(walk()))
    assert "house-rules.toml: it cannot be opened: Permission denied" in board.notice
    assert "cannot be listed: Permission denied" in board.press("files").notice
    assert "was not saved: Permission denied" in board.press("save").notice
    assert board.press("download").session.state.download
    assert "was not saved: Permission denied" in Driver(lesson()).press("new").notice


@pytest.mark.parametrize(
    "words", ["solve IN/a.toml", "replay IN/a.toml", "simulate IN/a.toml", "export site", "--no-browser"]
)
def test_commands_name_a_folder_that_cannot_be_entered(words, shut_out, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = CliRunner().invoke(main, [word.replace("IN", str(shut_out)) for word in words.split()])
    assert (run.exit_code, "Permission denied" in run.output) == (2, True)
