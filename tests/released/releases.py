"""The releases. Each numbered folder here was written by `record.py` at that release, and is never edited.

A folder holds only what the earlier ones do not:

- `anchors.json` lists each chapter's headings and other anchors, as its reader's view named them.
- `cells.json` holds the code cells of its chapters.
- `names.json` lists the names that a program, a stored file or a bookmark may hold.
- `rulings.jsonl` holds scenarios that between them give its answer keys and buttons.
"""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


class Release:
    def __init__(self, folder):
        self.number = int(folder.name)
        self.anchors = json.loads((folder / "anchors.json").read_text("utf-8"))
        self.cells = json.loads((folder / "cells.json").read_text("utf-8"))
        self.names = json.loads((folder / "names.json").read_text("utf-8"))
        self.rulings = list(map(json.loads, (folder / "rulings.jsonl").read_text("utf-8").splitlines()))


RELEASES = sorted(map(Release, FOLDER.glob("[0-9]*/")), key=lambda release: release.number)


def without(names, others):
    """The names that `others` lacks. Each is a list, or a table of lists or of further tables."""
    if isinstance(names, list):
        return [name for name in names if name not in others]
    left = {key: without(inner, others[key]) if key in others else inner for key, inner in names.items()}
    return {key: inner for key, inner in left.items() if inner or key not in others}
