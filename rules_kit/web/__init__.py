"""The script and styles that the notebooks and the site share, and what the board script is sent."""

from pathlib import Path
from typing import Any

from rules_kit.teach.still import board_widths
from rules_kit.teach.view import Picture

FOLDER = Path(__file__).parent
STYLES = ("theme.css", "board.css", "exhibit.css")
"""The stylesheets that an exhibit needs."""


def board_traits(picture: Picture | None) -> dict[str, Any]:
    """All that `board.js` needs to show a board."""
    if picture is None:
        return {"lower": "", "upper": "", "about": {}}
    scene = picture.scene
    lower, upper = scene.layers()
    about = {
        "summary": scene.summary(),
        "notes": scene.notes(),
        "widths": list(board_widths(scene)),
        "brush": picture.brush,
        "drag": picture.drag,
    }
    return {"lower": lower, "upper": upper, "about": about}
