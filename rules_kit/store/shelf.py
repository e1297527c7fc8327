"""The lessons in the reader's folder. Each file is named after its lesson's title."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted

from .files import read_bytes, write_text
from .folder import ReaderFolder, file_stem
from .lessons import Lesson, read_lesson, write_lesson

_ROOM_FOR_A_NUMBER = 54
"""The letters of a title that leave room for one in its file's name."""


class Shelf:
    def __init__(self, reader: ReaderFolder) -> None:
        self._folder = reader.folder / "lessons"
        self._latest = self._folder / "latest.txt"

    def _file(self, name: str) -> Path:
        return self._folder / f"{name}.toml"

    def names(self) -> list[str]:
        return sorted(path.stem for path in self._folder.glob("[!.]*.toml"))

    def latest(self) -> str:
        """The lesson that was saved last, or else any, or "" if there is none."""
        names, name = self.names(), ""
        with suppress(ScenarioError):
            name = read_bytes(self._latest).decode(errors="replace")
        return name if name in names else next(iter(names), "")

    def _is_taken(self, title: str, but_for: str = "") -> bool:
        """Some systems take two names that differ only in case for one file."""
        return any(name.casefold() == file_stem(title).casefold() for name in self.names() if name != but_for)

    def open(self, name: str) -> Lesson:
        try:
            if name not in self.names():
                raise ScenarioError("it is no longer among your lessons.")
            return read_lesson(read_bytes(self._file(name), limits.LESSON_BYTES))
        except ScenarioError as error:
            raise ScenarioError(f"Could not open the lesson {quoted(name)}: {error}") from None

    def save(self, lesson: Lesson, name: str = "") -> str:
        """Save over the lesson of this name, or as a new one, and give the name that it now has."""
        if self._is_taken(lesson.title, but_for=name):
            raise ScenarioError(
                f"you already have a lesson called {quoted(lesson.title)}. Type another title."
            )
        wanted = file_stem(lesson.title)
        write_text(self._file(name or wanted), write_lesson(lesson), replace=True, most=limits.LESSON_BYTES)
        if name and name != wanted:
            try:
                self._file(name).rename(self._file(wanted))
            except OSError:
                wanted = name
        write_text(self._latest, wanted, replace=True)
        return wanted

    def with_a_free_title(self, lesson: Lesson) -> Lesson:
        """The same lesson, numbered if another has its title."""
        numbered = (f"{lesson.title[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(2))
        if not self._is_taken(lesson.title):
            return lesson
        return replace(lesson, title=next(title for title in numbered if not self._is_taken(title)))

    def delete(self, name: str) -> None:
        try:
            self._file(name).unlink(missing_ok=True)
        except OSError as error:
            raise ScenarioError(f"{quoted(name)} could not be deleted: {error.strerror}.") from None
