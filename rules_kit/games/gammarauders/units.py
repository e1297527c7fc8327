"""The terrain, and what each kind of piece can do on it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.words import counted, listed

PLAINS, CITY, TRASHED_CITY, MOUNTAIN, POD_PATCH, CRATER, SWAMP, WATER = ".CXMPRSW"
TERRAIN = (
    Terrain(PLAINS, "plains", "plains"),
    Terrain(CITY, "city", "city"),
    Terrain(TRASHED_CITY, "trashed city", "trashed-city"),
    Terrain(MOUNTAIN, "mountain", "mountain"),
    Terrain(POD_PATCH, "pod patch", "pod-patch"),
    Terrain(CRATER, "radioactive crater", "crater"),
    Terrain(SWAMP, "swamp", "swamp"),
    Terrain(WATER, "water", "water"),
)
TERRAIN_NAMES = {kind.letter: kind.name for kind in TERRAIN}

PopcornKind = Literal["soldier", "veteran", "hover-tank", "transport", "thunder-tube", "gamma-jet"]


@dataclass(frozen=True)
class Unit:
    """A kind of piece that moves."""

    label: str
    rule: str
    speed: int | None
    """Spaces a turn. None is any distance."""
    barred: str = ""
    """The letters of the terrain that it cannot enter."""
    range: int = 0
    price: int = 1
    carries_pod: bool = False


POPCORN: Mapping[str, Unit] = {
    "soldier": Unit("Soldier", "gamma.move.soldier", 3, WATER + SWAMP + CRATER, carries_pod=True),
    "hover-tank": Unit("Hover Tank", "gamma.move.hover-tank", 4, MOUNTAIN + CRATER, range=1),
    "gamma-jet": Unit("Gamma Jet", "gamma.move.gamma-jet", None),
    "veteran": Unit("Veteran", "gamma.move.veteran", 3, WATER + CRATER, price=2, carries_pod=True),
    "transport": Unit("Transport", "gamma.move.transport", 4, MOUNTAIN + CRATER, price=2),
    "thunder-tube": Unit("Thunder Tube", "gamma.move.thunder-tube", 4, MOUNTAIN + CRATER, range=2, price=2),
}
"""Cheapest first, which is the order in which the book gives up losses."""
MONSTERS: Mapping[str, Unit] = {
    "bioborg": Unit("Bioborg", "gamma.move.bioborg", 6),
    "gammasaurus": Unit("Gammasaurus", "gamma.option.npc-move", 8),
}
UNITS = {**MONSTERS, **POPCORN}
LONGEST_RANGE = max(unit.range for unit in POPCORN.values())

HOAG_SEATS = 6
STAND_POINTS = 3
STEADY = ("Blip", "Spadzoot", "Frag", "Muskor")
"""The Bioborgs that can never be knocked down."""


def is_named(name: str | None, *bioborgs: str) -> bool:
    """Whether a name holds one of these as a whole word, so that "Red Hoag" is still Hoag."""
    words = re.findall(r"\w+", (name or "").casefold())
    return any(bioborg.casefold() in words for bioborg in bioborgs)


def can_fall(kind: str, name: str | None) -> bool:
    """Whether a piece can ever be prone."""
    return kind == "bioborg" and not is_named(name, *STEADY)


class Popcorn(Schema):
    """How many units there are of each kind."""

    soldier: Count = Field(0, title="Soldiers")
    veteran: Count = Field(0, title="Veterans")
    hover_tank: Count = Field(0, alias="hover-tank", title="Hover Tanks")
    transport: Count = Field(0, title="Transports")
    thunder_tube: Count = Field(0, alias="thunder-tube", title="Thunder Tubes")
    gamma_jet: Count = Field(0, alias="gamma-jet", title="Gamma Jets")

    @property
    def units(self) -> Counter[str]:
        return +Counter({kind: getattr(self, kind.replace("-", "_")) for kind in POPCORN})


def listed_units(units: Mapping[str, int]) -> str:
    """Units in words, such as "2 Soldiers and 1 Gamma Jet"."""
    return listed(counted(units[kind], unit.label) for kind, unit in POPCORN.items() if units.get(kind))


def carriers(units: Mapping[str, int]) -> int:
    """How many of these units could carry a Pod."""
    return sum(number for kind, number in units.items() if POPCORN[kind].carries_pod)


def cheapest(units: Counter[str], number: int) -> Counter[str]:
    """This many of the units, or all of them if there are fewer, cheapest first."""
    chosen: Counter[str] = Counter()
    for kind in POPCORN:
        chosen[kind] = min(units[kind], number - chosen.total())
    return +chosen
