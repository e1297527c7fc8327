"""The reader's folder: all that they have saved and chosen, which outlasts any edition."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input import toml
from rules_kit.core.scenario import Scenario

from . import formats
from .bookmarks import Bookmarks, read_bookmarks, write_bookmarks
from .files import NoSuchFileError, exists, locked, read_bytes, set_aside, write_text
from .house_rules import HouseRules, changed_house_rules, read_house_rules
from .named import NamedFiles
from .results import Results, read_results, write_results

T = TypeVar("T")
_FAULTS_SHOWN = 3


def home() -> Path:
    """Where the reader's files are kept."""
    return Path(os.environ.get("RULES_KIT_HOME") or "~/monster-rulebook").expanduser().absolute()


class ReaderFolder:
    """Reads and writes one reader's folder. What the reader should know gathers in `notices`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home()
        self.house_file = self.folder / "house-rules.toml"
        self.progress_file = self.folder / "progress.toml"
        self.results_file = self.folder / "results.toml"
        self.bookmarks_file = self.folder / "bookmarks.toml"
        self.scenarios = NamedFiles(self.folder, "scenario", limits.FILE_BYTES, self.tell)
        self.games = NamedFiles(self.folder, "game", limits.RECORD_BYTES, self.tell)
        self.notices: list[str] = []
        self.house_changes = 0
        """How often the house rules have been changed through this object."""
        self._guessed: set[Path] = set()
        """The files whose code page the reader has been told of."""

    def tell(self, notice: str) -> None:
        self.notices.append(notice)

    def take_notices(self) -> str:
        """What the reader has not yet been told."""
        notices = " ".join(dict.fromkeys(self.notices))
        self.notices = []
        return notices

    def _load(self, path: Path, read: Callable[[bytes], T], fresh: T, *, to_change: bool = False) -> T:
        raw = None
        try:
            raw = read_bytes(path, limits.RECORD_BYTES)  # The largest limit. `read` applies its own.
            contents = read(raw)
            if path not in self._guessed and (notice := toml.encoding_notice(raw)):
                self._guessed.add(path)
                self.tell(f"{path.name}: {notice}")
            return contents
        except NoSuchFileError:
            return fresh
        except ScenarioError as error:
            fault = f"{path.name}: {error}"
            damaged = raw is not None and not isinstance(error, toml.NewerFormatError)
        if damaged:
            try:
                with locked(path):
                    if not exists(path) or read_bytes(path, limits.RECORD_BYTES) != raw:
                        return self._load(path, read, fresh, to_change=to_change)  # Another page came first.
                    kept = set_aside(path)
                self.notices.append(f"{fault} It is kept as {kept.name}, and a fresh one starts.")
            except (OSError, ScenarioError):
                damaged = False
        if not damaged:
            # The file may be sound, so it is neither moved nor written over.
            if to_change:
                raise ScenarioError(f"{fault} Nothing was saved.")
            self.notices.append(f"{fault} It is not being used.")
        return fresh

    def house_rules(self) -> dict[str, str]:
        """The group's readings. A slip in the file is named until it is mended, and the rest still hold."""
        readings, faults = self._load(self.house_file, read_house_rules, HouseRules({}))
        if faults:
            more = f" There are {len(faults)} slips in all." if faults[_FAULTS_SHOWN:] else ""
            named = " ".join(faults[:_FAULTS_SHOWN])
            self.tell(f"{self.house_file.name}: {named}{more} Your other house rules still hold.")
        return dict(readings)

    def change_house_rules(self, changes: Mapping[str, str | None]) -> None:
        """Choose readings, or with None go back to the book's own."""
        with locked(self.house_file):
            self._load(self.house_file, read_house_rules, HouseRules({}), to_change=True)
            raw = read_bytes(self.house_file) if exists(self.house_file) else b""
            write_text(self.house_file, changed_house_rules(raw, changes), replace=True)
        self.house_changes += 1

    def progress(self) -> formats.Progress:
        """Every learner's progress."""
        return self._load(self.progress_file, formats.read_progress, formats.Progress())

    def change_progress(self, change: Callable[[formats.Progress], formats.Progress]) -> None:
        """Change the file as it is now, for another chapter may have written it since it was shown."""
        with locked(self.progress_file):
            now = self._load(self.progress_file, formats.read_progress, formats.Progress(), to_change=True)
            write_text(self.progress_file, formats.write_progress(change(now)), replace=True)

    def results(self) -> Results:
        """What every learner has answered."""
        return self._load(self.results_file, read_results, Results())

    def change_results(self, change: Callable[[Results], Results]) -> None:
        """Change the file as it is now, for another page may have written it."""
        with locked(self.results_file):
            now = self._load(self.results_file, read_results, Results(), to_change=True)
            write_text(self.results_file, write_results(change(now)), replace=True, most=limits.RECORD_BYTES)

    def bookmarks(self) -> Bookmarks:
        """The chapters that are done, where to continue, and the theme."""
        return self._load(self.bookmarks_file, read_bookmarks, Bookmarks())

    def change_bookmarks(self, change: Callable[[Bookmarks], Bookmarks]) -> None:
        """Change the file as it is now, for another page may have written it."""
        with locked(self.bookmarks_file):
            now = self._load(self.bookmarks_file, read_bookmarks, Bookmarks(), to_change=True)
            write_text(self.bookmarks_file, write_bookmarks(change(now)), replace=True)

    def open_scenario(self, name: str) -> Scenario:
        return Scenario.from_toml(self.scenarios.read(name))
