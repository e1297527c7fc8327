"""Reading and writing one file, safely."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from rules_kit.core import limits
from rules_kit.core.errors import NotWrittenError, ScenarioError
from rules_kit.core.input import toml

_DRAFT = ".saving-"
_LOCK = ".rules-kit.lock"
_LOCK_SECONDS = 10
_ABANDONED_SECONDS = 3600
"""A draft that is this old was left by a save that was cut off."""
_RENAME_WAITS = (0.01, 0.05, 0.1, 0.3, 0.6)


class NoSuchFileError(ScenarioError):
    """There is nothing at a path."""


def _real(path: Path) -> Path:
    """The file that a symbolic link stands for."""
    return Path(os.path.realpath(path))


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """A file's contents, read no further than is needed to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise NoSuchFileError("there is no such file.") from None
    except OSError as error:
        reason = "it is a folder" if os.path.isdir(path) else error.strerror  # noqa: PTH112 Path's can raise.
        raise ScenarioError(f"it cannot be opened: {reason}.") from None


def exists(path: Path) -> bool:
    """Unlike `Path.exists`, this does not raise in a folder that cannot be entered."""
    return os.path.exists(path)  # noqa: PTH110


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other pages waiting while a file is read, changed and written.

    One lock serves all the files of a folder, and its holder may take it again.
    """
    with ExitStack() as held:
        if sys.platform != "emscripten":  # The site has one thread, and no locks.
            from filelock import FileLock, Timeout

            try:
                lock = _real(path).parent / _LOCK
                lock.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(lock, is_singleton=True).acquire(_LOCK_SECONDS, 0.005))
            except Timeout:
                raise NotWrittenError(f"{path.name} was not saved", "another page is busy with it.") from None
            except (OSError, NotImplementedError):
                pass  # A disk without locks can still save, and one that cannot save will say why.
        yield


def rename(path: Path, to: Path) -> None:
    """Windows refuses this while another program, such as a virus scanner, has either file open."""
    for wait in _RENAME_WAITS if sys.platform == "win32" else ():
        with suppress(PermissionError):
            path.replace(to)
            return
        time.sleep(wait)
    path.replace(to)


def _clear_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
                draft.unlink()


def write_text(path: Path, text: str, *, replace: bool, most: int = limits.FILE_BYTES) -> None:
    """Write a whole file or none of it. Unless `replace`, a file in the way raises FileExistsError."""
    failure = f"{path.name} was not saved"
    data = toml.encode(text, most, failure)
    if not replace and exists(path):
        raise FileExistsError(path)
    target = _real(path)
    draft = target.parent / f"{_DRAFT}{os.urandom(8).hex()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _clear_drafts(target.parent)
        with draft.open("xb") as file:
            with suppress(OSError):  # A new file has no mode to keep, and some disks keep none.
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        rename(draft, target)
    except OSError as error:
        raise NotWrittenError(failure, f"{error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename a file that cannot be used, so that a fresh one can start and nothing is lost."""
    path = _real(path)
    names = (path.with_name(f"{path.stem}.{label}-{number}{path.suffix}") for number in count(1))
    free = next(name for name in names if not exists(name))
    rename(path, free)
    return free
