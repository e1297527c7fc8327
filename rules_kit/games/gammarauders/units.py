"""The terrain, and what each kind of piece can do on it."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.terrain import Terrain
from rules_kit.core.input.schema import Count, Name, Schema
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
PopcornList = Annotated[tuple[PopcornKind, ...], Field(max_length=limits.PIECES)]
"""Units of Popcorn, one entry each."""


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

ArmyCard = Literal[
    "strong-soldiers", "strong-hover-tanks", "strong-gamma-jets", "fast-soldiers", "fast-hover-tanks"
]
ARMY_CARDS: Mapping[str, str] = {
    "strong-soldiers": "Soldiers count double",
    "strong-hover-tanks": "Hover Tanks count double",
    "strong-gamma-jets": "Gamma Jets count double",
    "fast-soldiers": "Soldiers move 1 more",
    "fast-hover-tanks": "Hover Tanks move 1 more",
}
"""The Army cards that stay face up, by what they do. The names are ours."""
ArmyCards = Annotated[tuple[ArmyCard, ...], Field(max_length=len(ARMY_CARDS))]

MOST_PODS = 5
"""What a Bioborg holds, what a Fortress holds, and what a player may burn in one battle."""
WEAPON_VALUES = range(3, 11)
"""What the weapons of the 1987 deck are worth."""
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


def is_strong(kind: str, army_cards: Collection[str]) -> bool:
    """Whether an Army card doubles what a kind of Popcorn adds to a total."""
    return f"strong-{kind}s" in army_cards


def is_fast(kind: str, army_cards: Collection[str]) -> bool:
    """Whether an Army card adds a space to the move of a kind of Popcorn."""
    return f"fast-{kind}s" in army_cards


class Armed(Schema):
    """The keys of the one weapon that a Bioborg or a Fortress fights with."""

    weapon: Count | None = Field(None, title="Weapon value")
    weapon_name: Name | None = Field(None, title="Weapon's name")
    cancels: Name | None = Field(None, title="Its weapon cancels the weapon named")
    one_shot: bool = Field(False, title="One-shot weapon")


WEAPON_KEYS = ("weapon", "weapon_name", "cancels", "one_shot")


class Weapon(Armed):
    """One of a Bioborg's mounted weapons."""

    weapon_range: Count = Field(0, title="Weapon range")

    @property
    def described(self) -> str:
        """Such as "Rocket 8 (range 2, one shot)"."""
        notes = {
            f"range {self.weapon_range}": self.weapon_range,
            "one shot": self.one_shot,
            f"cancels {self.cancels}": self.cancels,
        }
        text = f"{self.weapon_name or 'Weapon'} {self.weapon}"
        special = ", ".join(note for note, holds in notes.items() if holds)
        return f"{text} ({special})" if special else text


FACE_DOWN = Weapon.model_validate({"weapon": 7, "weapon_name": "face-down weapon"})
"""What a player takes each of a rival's hidden weapons to be."""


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


def given_up(units: Counter[str], number: int, chosen: Counter[str], laden: int = 0) -> Counter[str]:
    """This many of the units, or all if there are fewer.

    Those `chosen` go first, and then the cheapest. The `laden` units that carry Pods are spared longest.
    """
    troops = Counter({kind: units[kind] for kind, unit in POPCORN.items() if unit.carries_pod})
    left = troops - chosen
    spared: Counter[str] = Counter()
    for kind in reversed(list(POPCORN)):
        spared[kind] = min(left[kind], laden - spared.total())
    lost: Counter[str] = Counter()
    for candidates in (chosen & units, units - spared, units):
        for kind in POPCORN:
            lost[kind] += min((candidates - lost)[kind], number - lost.total())
    return +lost
