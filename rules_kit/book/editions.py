"""The reader's own copy of the chapters: one folder for each edition of the book."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from rules_kit.chapters import book_folder


def book_files() -> list[Path]:
    """Every file of the book, from its folder. Each `.md` comes after its `.ipynb`."""
    folder = book_folder()
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in paths if not any(part.startswith((".", "__")) for part in path.parts))


def edition_name() -> str:
    """A name that changes whenever any chapter does."""
    digest = hashlib.sha256()
    for path in book_files():
        digest.update(path.as_posix().encode() + (book_folder() / path).read_bytes())
    return f"book-{version('rules-kit')}-{digest.hexdigest()[:6]}"


def copy_edition(home: Path) -> Path:
    """This edition's folder, made if it is not there. One that exists is never written into."""
    edition = home / edition_name()
    if not edition.exists():
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home, prefix=".copying-") as scratch:
            draft = Path(scratch, edition.name)
            for path in book_files():
                (draft / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(book_folder() / path, draft / path)
            draft.rename(edition)
    return edition
