"""Reading and writing one file, safely."""

import os
import tempfile
from itertools import count
from pathlib import Path

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.scenario import Scenario


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """A file's contents, read no further than is needed to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise ScenarioError("there is no such file.") from None
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise ScenarioError(f"it cannot be opened: {reason}.") from None


def read_scenario(path: Path) -> Scenario:
    """The scenario in a file."""
    return Scenario.from_toml(read_bytes(path))


def write_text(path: Path, text: str, *, replace: bool, most: int = limits.FILE_BYTES) -> None:
    """Write a whole file or none of it. Unless `replace`, a file in the way raises FileExistsError."""
    data = text.encode("utf-8")
    if len(data) > most:
        raise ScenarioError(f"{path.name} was not saved: it would be over {most // 1000:,} kB.")
    if not replace and path.exists():
        raise FileExistsError(path)
    draft = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".saving-", delete=False) as file:
            draft = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise ScenarioError(f"{path.name} was not saved: {error.strerror}.") from None
    finally:
        if draft:
            draft.unlink(missing_ok=True)


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename a file that cannot be used, so that a fresh one can start and nothing is lost."""
    names = (path.with_name(f"{path.stem}.{label}-{number}{path.suffix}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
