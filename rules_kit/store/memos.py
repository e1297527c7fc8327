"""How each sandbox, game and lesson was left (docs/your-files.md).

Each visit to a page writes a file of its own, so two tabs never write to one.
"""

import json
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input import toml

from .files import read_bytes, set_aside, write_text
from .folder import ReaderFolder
from .links import pack, unpack
from .named import file_stem

FORMAT = 1
FOLDER = "drafts"
"""Readers know a memo as a draft. The code keeps that word for a move that is not yet made."""
_MOST_FILES = 8
"""How many tabs, open or closed, each keep their own memo of one cell."""
_MOST_UNPACKED = 100_000_000


class _File(NamedTuple):
    written: float
    path: Path
    packed: str


def _read(path: Path) -> _File:
    try:
        data = json.loads(read_bytes(path, limits.RECORD_BYTES))
        toml.check_format(data, FORMAT)
        return _File(float(data["written"]), path, str(data["memo"]))
    except ScenarioError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return _File(0, path, "")  # It counts as the oldest, and opening it says that it is damaged.


class Memos:
    """The memos of one cell. `visits` names this visit to its page, and then the tab's earlier ones."""

    def __init__(self, reader: ReaderFolder, cell: str, visits: Sequence[str]) -> None:
        self._folder = reader.folder / FOLDER / cell
        self._own = [self._folder / f"{file_stem(visit)}.json" for visit in visits]
        self._opened: Path | None = None
        self._is_tidy = False

    def _newest_first(self) -> list[_File]:
        """Those that cannot be read, or that a later edition wrote, are neither used nor removed."""
        files = []
        with suppress(OSError):
            for path in self._folder.glob("[!.]*.json"):
                with suppress(ScenarioError):
                    files += [] if ".damaged-" in path.name else [_read(path)]
        return sorted(files, reverse=True)

    def open(self) -> Any:
        """What this tab left, or else what any tab left last, or None."""
        files = {file.path: file for file in self._newest_first()}
        self._opened = next((path for path in (*self._own, *files) if path in files), None)
        if self._opened is None:
            return None
        return json.loads(unpack(files[self._opened].packed, str(FORMAT), _MOST_UNPACKED))

    def set_aside(self) -> str:
        """Keep the memo that was opened where no visit will try it again. Gives its name."""
        path, self._opened = self._opened, None
        with suppress(OSError):
            path = path and set_aside(path)
        return path.name if path else ""

    def save(self, memo: str) -> None:
        """Write a memo, given as JSON, in place of this visit's last."""
        contents = {"format": FORMAT, "written": time.time(), "memo": pack(memo, str(FORMAT), level=1)}
        write_text(self._own[0], json.dumps(contents), replace=True, most=limits.RECORD_BYTES)
        if not self._is_tidy:
            # The one that was opened stays, since a copy of this tab may still be showing it.
            self._remove([path for path in self._own[1:] if path != self._opened])
            self._remove([file.path for file in self._newest_first()[_MOST_FILES:]])
            self._is_tidy = True

    def forget(self) -> None:
        """Leave nothing to come back to. Other visits' memos stay theirs, behind an empty one."""
        self._remove(self._own[:1])
        if self._newest_first():
            self.save(json.dumps(None))

    def _remove(self, paths: Sequence[Path]) -> None:
        for path in paths:
            with suppress(OSError):
                path.unlink()
