"""The unseen outline of each space, which a live board's pointer and keyboard find."""

import json
from collections.abc import Mapping
from html import escape

from rules_kit.core.board.grid import Grid
from rules_kit.core.board.spaces import column_name

from .lattice import Lattice
from .layout import layout_of
from .regions import outline


def targets(grid: Grid, words: Mapping[str, str]) -> str:
    """A plan from which `web/geometry.js` makes the outlines. `words` tell each spelling's terrain.

    Squares and hexes are all alike, so their plan is little longer than their map.
    """
    layout = layout_of(grid)
    centres = layout.centres
    if not isinstance(centres, Lattice):
        plan: dict[str, object] = {
            "areas": [
                [area, *centres[area], outline(layout, [area]), grid.text(area)] for area in grid.spaces
            ]
        }
    else:
        plan = {
            "columns": [column_name(column) for column in range(grid.width)],
            "rows": [[*centres[f"A{number}"], " ".join(row)] for number, row in enumerate(grid.rows, 1)],
            "step": centres.step[0],
            "corners": layout.parts("A1")[0],
        }
    written = json.dumps(plan | {"words": words}, separators=(",", ":"))
    return f'<g data-plan="{escape(written)}"/>'
