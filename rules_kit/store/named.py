"""A folder of things that a reader has saved by name: scenarios, games or lessons."""

import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input import toml

from .files import exists, locked, read_bytes, rename, write_text


def file_stem(name: str) -> str:
    """A reader's name for something, made fit to be a file name on any system."""
    stem = re.sub(r'[\x00-\x1f\ud800-\udfff<>:"/\\|?*]+', "-", name.removesuffix(".toml"))[:60].strip(" .-")
    if re.fullmatch(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?", stem):  # Windows keeps these for devices.
        return f"my {stem}"
    return stem or "scenario"


class NamedFiles:
    """`kind` is what one of them is called, and `most` its size limit. `tell` takes notices."""

    def __init__(self, home: Path, kind: str, most: int, tell: Callable[[str], None]) -> None:
        self.folder, self.kind = home / f"{kind}s", kind
        self.most, self.tell = most, tell

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.toml"

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.folder / f"The {self.kind}")

    def names(self) -> list[str]:
        """Dot files are left out, as a Mac leaves one beside each file that it copies."""
        try:
            with os.scandir(self.folder) as entries:
                files = [entry.name for entry in entries if entry.is_file()]
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.tell(f"Your saved {self.kind}s cannot be listed: {error.strerror}.")
            return []
        found = (re.fullmatch(r"(?!\.)([^\ud800-\udfff]+)\.toml", name) for name in files)
        return sorted((name[1] for name in found if name), key=str.casefold)

    def is_taken(self, name: str, but_for: str = "") -> bool:
        """Some systems take two names that differ only in case for one file."""
        return any(one.casefold() == file_stem(name).casefold() for one in self.names() if one != but_for)

    def _saved(self, name: str) -> Path:
        if name not in self.names():
            raise ScenarioError(f"there is no saved {self.kind} {quoted(name)}.")
        return self.path(name)

    def read(self, name: str) -> bytes:
        raw = read_bytes(self._saved(name), self.most)
        if notice := toml.encoding_notice(raw):
            self.tell(f"{name}.toml: {notice}")
        return raw

    def write(self, name: str, text: str, *, replace: bool) -> Path:
        """Unless `replace`, a name in use raises FileExistsError."""
        path = self.path(file_stem(name))
        with locked(path):
            write_text(path, text, replace=replace, most=self.most)
        return path

    def rename(self, name: str, typed: str) -> str:
        """Give a file another name, which is never another's, and say how that is spelt."""
        new = file_stem(typed)
        with self.locked():
            is_only_its_case = new.casefold() == name.casefold()
            if self.is_taken(typed, but_for=name) or (exists(self.path(new)) and not is_only_its_case):
                raise ScenarioError(f"you already have {quoted(new)}. Type another name.")
            try:
                rename(self._saved(name), self.path(new))
            except OSError as error:
                raise ScenarioError(f"{quoted(name)} could not be renamed: {error.strerror}.") from None
        return new

    def delete(self, name: str) -> None:
        try:
            with self.locked():
                self._saved(name).unlink()
        except OSError as error:
            raise ScenarioError(f"{quoted(name)} could not be deleted: {error.strerror}.") from None
