"""The reader's own copy of the chapters: one folder for each edition of the book."""

import hashlib
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rules_kit.chapters import CHAPTERS, book_folder


def book_files(folder: Path | None = None) -> list[Path]:
    """Every file of the book, or of a copy of it, from its folder. Each `.md` comes after its `.ipynb`."""
    folder = folder or book_folder()
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in paths if not any(part.startswith((".", "__")) for part in path.parts))


def chapter_cells(source: Path) -> Any:
    """A chapter's stored cells, or those of its `.md` if the reader has since changed that alone."""
    import jupytext

    stored = source.with_suffix(".ipynb")
    if not stored.exists():
        return jupytext.read(source).cells
    cells = jupytext.read(stored).cells
    if CHAPTERS.get() and source.stat().st_mtime >= stored.stat().st_mtime:
        written = jupytext.read(source).cells
        if [cell.source for cell in written] != [cell.source for cell in cells]:
            return written
    return cells


def _stamp(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in book_files(folder):
        digest.update(path.as_posix().encode() + (folder / path).read_bytes())
    return digest.hexdigest()[:6]


def edition_name() -> str:
    """A name that changes whenever any chapter does."""
    return f"book-{version('rules-kit')}-{_stamp(book_folder())}"


def edited_editions(home: Path) -> list[Path]:
    """The reader's copies that are no longer as they were made."""
    copies = (path for path in sorted(home.glob("book-*-*")) if path.is_dir())
    return [copy for copy in copies if not copy.name.endswith(_stamp(copy))]


def unpaired_notebooks(folder: Path) -> list[Path]:
    """Notebooks that are not chapters, since a chapter is found by its `.md`."""
    notebooks = (folder / path for path in book_files(folder) if path.suffix == ".ipynb")
    return [path for path in notebooks if not path.with_suffix(".md").exists()]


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
