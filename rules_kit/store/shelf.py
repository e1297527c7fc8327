"""The lessons in the reader's folder. Each file is named after its lesson's title."""

from contextlib import suppress
from dataclasses import replace
from itertools import count

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError, quoted

from .files import read_bytes, write_text
from .folder import ReaderFolder
from .lessons import Lesson, read_lesson, write_lesson
from .named import NamedFiles, file_stem

_ROOM_FOR_A_NUMBER = 54
"""The letters of a title that leave room for one in its file's name."""
_last: dict[bytes, Lesson] = {}
"""The lesson that was last read or written, by its file's contents. The editor opens it at every event."""


def _remembered(content: bytes, lesson: Lesson) -> Lesson:
    _last.clear()
    _last[content] = lesson
    return lesson


class Shelf(NamedFiles):
    def __init__(self, reader: ReaderFolder) -> None:
        super().__init__(reader.folder, "lesson", limits.LESSON_BYTES, reader.tell)
        self._latest = self.folder / "latest.txt"
        self._reader = reader

    def latest(self) -> str:
        """The lesson that was saved last, or else any, or "" if there is none."""
        names, name = self.names(), ""
        with suppress(ScenarioError):
            name = read_bytes(self._latest).decode(errors="replace")
        return name if name in names else next(iter(names), "")

    def open(self, name: str) -> Lesson:
        """A file that has been renamed or copied gives its lesson its own name as the title."""
        try:
            content = self.read(name)
            lesson = _remembered(content, _last.get(content) or read_lesson(content))
        except ScenarioError as error:
            raise ScenarioError(f"Could not open the lesson {quoted(name)}: {error}") from None
        return lesson if file_stem(lesson.title) == name else replace(lesson, title=file_stem(name))

    def save(self, lesson: Lesson, name: str = "") -> str:
        """Save over the lesson of this name, or as a new one, and give the name that it now has."""
        wanted, text = file_stem(lesson.title), write_lesson(lesson)
        with self.locked():
            if wanted != name and self.is_taken(lesson.title, but_for=name):
                raise ScenarioError(
                    f"you already have a lesson called {quoted(lesson.title)}. Type another title."
                )
            heading = self._heading(name)
            write_text(self.path(name or wanted), text, replace=True, most=self.most)
            if name and name != wanted:
                super().rename(name, lesson.title)
            write_text(self._latest, wanted, replace=True)
        _remembered(text.encode(), lesson)
        self._move_results(heading, lesson.heading)
        return wanted

    def rename(self, name: str, typed: str) -> str:
        was_latest, heading = self.latest() == name, self._heading(name)
        new = super().rename(name, typed)
        self._move_results(heading, self._heading(new))
        if was_latest:
            write_text(self._latest, new, replace=True)
        return new

    def _heading(self, name: str) -> str:
        with suppress(ScenarioError):
            return self.open(name).heading
        return ""

    def _move_results(self, old: str, new: str) -> None:
        """Its learners' answers follow a lesson to its new title."""
        if old and old != new and old in self._reader.results().sets:
            self._reader.change_results(lambda now: now.retitled(old, new))

    def with_a_free_title(self, lesson: Lesson) -> Lesson:
        """The same lesson, numbered if another has its title."""
        numbered = (f"{lesson.title[:_ROOM_FOR_A_NUMBER]} {number}" for number in count(2))
        if not self.is_taken(lesson.title):
            return lesson
        return replace(lesson, title=next(title for title in numbered if not self.is_taken(title)))
