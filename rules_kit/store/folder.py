"""The reader's folder: all that they have saved and chosen, which outlasts any edition."""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input import toml
from rules_kit.core.scenario import Scenario
from rules_kit.matches.record import Record

from . import formats
from .bookmarks import Bookmarks, read_bookmarks, write_bookmarks
from .files import NoSuchFileError, exists, locked, read_bytes, read_scenario, set_aside, write_text
from .games import read_record, write_record
from .results import Results, read_results, write_results

T = TypeVar("T")


def home() -> Path:
    """Where the reader's files are kept."""
    return Path(os.environ.get("RULES_KIT_HOME") or "~/monster-rulebook").expanduser().absolute()


def file_stem(name: str) -> str:
    """A reader's name for something, made fit to be a file name on any system."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', "-", name.removesuffix(".toml"))[:60].strip(" .-")
    if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem):  # Windows keeps these for devices.
        return f"my {stem}"
    return stem or "scenario"


class ReaderFolder:
    """Reads and writes one reader's folder. What the reader should know gathers in `notices`."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home()
        self.house_file = self.folder / "house-rules.toml"
        self.progress_file = self.folder / "progress.toml"
        self.results_file = self.folder / "results.toml"
        self.bookmarks_file = self.folder / "bookmarks.toml"
        self.notices: list[str] = []
        self._unread_games: set[Path] = set()

    def take_notices(self) -> str:
        """What the reader has not yet been told."""
        notices = " ".join(dict.fromkeys(self.notices))
        self.notices = []
        return notices

    def _load(self, path: Path, read: Callable[[bytes], T], fresh: T, *, to_change: bool = False) -> T:
        raw = None
        try:
            raw = read_bytes(path, limits.RECORD_BYTES)  # The largest limit. `read` applies its own.
            return read(raw)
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
        """The group's readings."""
        return self._load(self.house_file, formats.read_house_rules, dict[str, str]())

    def change_house_rules(self, changes: Mapping[str, str | None]) -> None:
        """Choose readings, or with None go back to the book's own."""
        with locked(self.house_file):
            saved = self._load(self.house_file, formats.read_house_rules, dict[str, str](), to_change=True)
            chosen = {**saved, **changes}
            like = toml.decode(read_bytes(self.house_file)) if exists(self.house_file) else ""
            text = formats.write_house_rules({key: value for key, value in chosen.items() if value}, like)
            write_text(self.house_file, text, replace=True)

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

    def scenarios(self) -> list[str]:
        """The names of the saved scenarios."""
        return sorted(path.stem for path in (self.folder / "scenarios").glob("*.toml"))

    def open_scenario(self, name: str) -> Scenario:
        if name not in self.scenarios():
            raise ScenarioError(f"there is no saved scenario {quoted(name)}.")
        return read_scenario(self.folder / "scenarios" / f"{name}.toml")

    def save_scenario(self, name: str, scenario: Scenario, *, replace: bool = False) -> Path:
        """Save under a name. Unless `replace`, a name in use raises FileExistsError."""
        path = self.folder / "scenarios" / f"{file_stem(name)}.toml"
        write_text(path, scenario.to_toml(), replace=replace)
        return path

    def _game_file(self, name: str) -> Path:
        return self.folder / "games" / f"{file_stem(name)}.toml"

    def has_game(self, name: str) -> bool:
        return exists(self._game_file(name))

    def load_game(self, name: str) -> Record | None:
        """The game that was last saved under a name, if there is one and it replays."""
        path = self._game_file(name)
        record: Record | None = self._load(path, read_record, None)
        if record is None and exists(path):
            self._unread_games.add(path)
        return record

    def save_game(self, name: str, record: Record) -> Path:
        """Save over the game of this name. One that `load_game` could not open is set aside first."""
        path = self._game_file(name)
        if path in self._unread_games and exists(path):
            try:
                self.notices.append(f"The earlier {path.name} is kept as {set_aside(path, 'kept').name}.")
            except OSError as error:
                raise ScenarioError(f"{path.name} was not saved: {error.strerror}.") from None
        self._unread_games.discard(path)
        write_text(path, write_record(record), replace=True, most=limits.RECORD_BYTES)
        return path
