"""The tiles that a sandbox can lay. They are our own, since no source gives the published ones."""

from collections.abc import Mapping

from rules_kit.core.board.schema import Area

from ..units import CITY, CRATER, MOUNTAIN, PLAINS, POD_PATCH, SWAMP, WATER

_NAMES = {
    PLAINS: "Plains", CITY: "City", MOUNTAIN: "Peaks", POD_PATCH: "Patch", CRATER: "Crater", SWAMP: "Swamp",
    WATER: "Lake",
}  # fmt: skip


def _tile(parts: Mapping[str, str]) -> tuple[Area, ...]:
    return tuple(
        Area.model_validate({"name": _NAMES[terrain], "terrain": terrain, "parts": where.split()})
        for terrain, where in parts.items()
    )


TILES = {
    "Town": _tile({CITY: "NW W", PLAINS: "centre NE SW", POD_PATCH: "E SE"}),
    "Port": _tile({CITY: "NW NE", WATER: "E SE", PLAINS: "centre W", POD_PATCH: "SW"}),
    "Hills": _tile({MOUNTAIN: "NW NE", PLAINS: "centre W E", POD_PATCH: "SW SE"}),
    "Marsh": _tile({SWAMP: "W SW", WATER: "SE", PLAINS: "centre NW E", POD_PATCH: "NE"}),
    "Badlands": _tile({CRATER: "NE E", MOUNTAIN: "SW", PLAINS: "centre NW SE", POD_PATCH: "W"}),
    "One area": _tile({PLAINS: "centre NE E SE SW W NW"}),
}
