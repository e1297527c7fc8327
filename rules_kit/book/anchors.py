"""Where each anchor of the book now is, so that `web/page/links.js` can send an old link on."""

import json
import tomllib
from pathlib import Path
from typing import Any

from .contents import read_contents
from .pages import HOME
from .prose import anchors

_RENAMED = Path(__file__).with_name("renamed.toml")


def anchor_table(folder: Path) -> dict[str, Any]:
    """Each chapter's anchors in the order of the contents, and the new names of renamed headings."""
    chapters = []
    for path in [HOME, *(chapter.path for chapter in read_contents(folder).chapters)]:
        source = folder / f"{path}.md"
        if source.is_file():
            found = anchors(source.read_text(encoding="utf-8-sig", errors="replace"))
            chapters.append({"path": path, "anchors": found})
    return {"chapters": chapters, "renamed": tomllib.loads(_RENAMED.read_text(encoding="utf-8"))}


def anchors_script(folder: Path) -> str:
    """The table as a script, since a page that was opened from disk may load no other kind of file."""
    return f"book.anchors = {json.dumps(anchor_table(folder))};\n"
