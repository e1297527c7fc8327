"""The scripts and styles that the notebooks and the site share, and what the board's script is sent."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rules_kit.core.ui import Place
from rules_kit.draw.layout import SPACE
from rules_kit.teach.still import board_widths
from rules_kit.teach.view import Film, Picture

FOLDER = Path(__file__).parent
STYLES = (
    "theme.css",
    "board.css",
    "exhibit.css",
    "controls.css",
    "tray.css",
    "rail.css",
    "options.css",
    "play.css",
    "lessons.css",
    "stage.css",
)
"""The stylesheets that an exhibit needs."""
BOARD_SCRIPTS = tuple(
    f"{name}.js"
    for name in (
        "geometry",
        "preview",
        "film",
        "chosen",
        "viewport",
        "pointer",
        "board",
        "steady",
        "files",
        "keys",
        "visits",
    )
)
"""The modules behind a live board, each after those that it imports."""
_MOST_PATHS = 1500
"""With more places than this, a preview has no path, since sending them all would slow every tap."""


def joined(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


def one_module(*files: Path) -> str:
    """These modules joined, so that they no longer import one another."""
    return re.sub(r"^import .*\n", "", joined(*files), flags=re.MULTILINE)


def _places(places: Sequence[Place]) -> str:
    """As one string, which is quick to compare with the last."""
    with_paths = len(places) <= _MOST_PATHS
    rows = [
        {
            "name": place.name,
            "spaces": place.spaces,
            "label": place.label,
            "path": list(place.path) if with_paths else [],
            "overPieces": place.over_pieces,
        }
        for place in places
    ]
    return json.dumps(rows, separators=(",", ":"))


def _film(film: Film | None) -> dict[str, Any]:
    if film is None:
        return {}
    lower, upper = film.before.layers()
    return {
        "serial": film.serial,
        "lower": lower if any(beat.act == "terrain" for beat in film.beats) else "",
        "upper": upper,
        "beats": [asdict(beat) for beat in film.beats],
        "afterDice": film.after_dice,
    }


def board_traits(picture: Picture | None) -> dict[str, Any]:
    """All that `board.js` needs to show a board."""
    if picture is None:
        return {"lower": "", "upper": "", "places": "[]", "film": {}, "about": {}}
    scene = picture.scene
    numbers = scene.numbers if picture.numbers is None else picture.numbers
    lower, upper = scene.layers(numbers=numbers)
    (_, _, across, down), (least, most) = scene.bounds, board_widths(scene)
    about = {
        "summary": scene.summary(),
        "notes": scene.notes(),
        "aspect": across / down,
        "columns": across / SPACE,
        "least": 0 if picture.fitted else least,
        "most": most,
        "large": picture.large,
        "numbers": numbers,
        "hasNumbers": scene.has_numbers,
        "chosen": scene.held,
        "figures": [token.name for token in scene.tokens if not token.is_floor],
        "targets": list(scene.overlay.targets),
        "brush": picture.brush,
        "drag": picture.drag,
        "editing": picture.editing,
        "tick": picture.tick,
        "dwell": picture.dwell,
    }
    return {
        "lower": lower,
        "upper": upper,
        "places": _places(picture.places),
        "film": _film(picture.film),
        "about": about,
    }
