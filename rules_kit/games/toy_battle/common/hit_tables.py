"""The to-hit tables of both conversions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, signed

AttackKind = Literal["close", "ranged"]
RANGE_WORDS: Mapping[AttackKind, str] = {"close": "reach", "ranged": "range"}
"""What the source calls the distance that each kind of attack carries."""


def gets_there(ruling: Ruling) -> bool:
    """Whether an attack is in range and not blocked."""
    return bool(ruling.answer["in_range"] and not ruling.answer["blocked"])


class Target(NamedTuple):
    """A space within an attack's range, and how an attack on it would fare."""

    space: str
    distance: int
    modifier: int
    blocked: bool


@dataclass(frozen=True)
class Band:
    """One line of a to-hit table. The last may have no upper end."""

    low: int
    high: int | None
    modifier: int

    def holds(self, distance: int) -> bool:
        return self.low <= distance and (self.high is None or distance <= self.high)

    def words(self, unit: str) -> str:
        if self.high is None:
            return f"{self.low} or more {unit}s"
        return counted(self.low, unit) if self.low == self.high else f"{self.low}–{self.high} {unit}s"


@dataclass(frozen=True)
class HitTable:
    """The modifiers for one kind of attack."""

    rule: str
    title: str
    unit: str
    bands: tuple[Band, ...]

    def band(self, distance: int) -> Band | None:
        return next((band for band in self.bands if band.holds(distance)), None)

    def modifier(self, distance: int) -> int | None:
        band = self.band(distance)
        return band.modifier if band else None

    def step(self, distance: int) -> Step:
        band, table = self.band(distance), f"The {self.title.lower()} table"
        if band is None:
            return Step(self.rule, f"{table} has no line for {counted(distance, self.unit)}.")
        return Step(self.rule, f"{table} gives {signed(band.modifier)} at {band.words(self.unit)}.")


BOARD_TABLES: Mapping[AttackKind, HitTable] = {
    "close": HitTable(
        "tbs.board.modifier.reach", "Close combat", "space", (Band(1, 1, -1), Band(2, 2, 0), Band(3, None, 1))
    ),
    "ranged": HitTable(
        "tbs.board.modifier.range",
        "Ranged combat",
        "space",
        (Band(1, 2, -2), Band(3, 4, -1), Band(5, 6, 0), Band(7, 8, 1), Band(9, None, 2)),
    ),
}


def brick_table(attack: AttackKind, readings: Readings) -> HitTable:
    """The brickfield's table, with its overlap at 18 and its gap past 24 settled by the readings."""
    if attack == "close":
        bands = [Band(1, 2, -1), Band(3, 4, 0), Band(5, None, 1)]
        return HitTable("tbs.brick.modifier.reach", "Close combat", "pip", tuple(bands))
    far = 19 if readings.peek("brick-18-pips") == "0" else 18
    bands = [Band(0, 6, -2), Band(7, 12, -1), Band(13, far - 1, 0), Band(far, 24, 1)]
    if readings.peek("brick-past-24") == "+2":
        bands.append(Band(25, None, 2))
    return HitTable("tbs.brick.modifier.range", "Ranged combat", "pip", tuple(bands))


def brick_modifier(attack: AttackKind, pips: int, readings: Readings) -> tuple[int | None, Step]:
    """The modifier at so many pips, owning up to any reading that it needs."""
    table = brick_table(attack, readings)
    if attack == "ranged" and pips == 18:
        text = f"The table prints 18 pips in two bands, 0 and +1. We read it as {readings['brick-18-pips']}."
    elif attack == "ranged" and pips > 24:
        beyond = "out of range" if readings["brick-past-24"] == "out" else "+2, as on the board"
        text = f"The table stops at 24 pips. We read anything farther as {beyond}."
    else:
        return table.modifier(pips), table.step(pips)
    return table.modifier(pips), Step(table.rule, text)
