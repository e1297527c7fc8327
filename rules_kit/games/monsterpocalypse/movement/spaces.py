"""What each space means to one moving model: its cost, and why it cannot be entered or stopped on."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core.board.spaces import cell
from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Step

from ..battlefield import Battlefield
from ..geometry import adjacent, fits, footprint
from ..pieces import Model

Mode = Literal["advance", "step", "place"]
ASSET_CARDS = "monpoc.assume.asset-cards"
HURDLE = "monpoc.model.emergency-barricade.hurdle"


class Edition(Schema):
    """The switch between a rule as it stands and as it was printed."""

    errata: bool = Field(default=True, title="With the errata")


class Terms(Edition):
    """What the reader sets about an advance, because no source gives it or the choice is a player's."""

    hurdle: Literal["blocked", "slowed"] | None = Field(
        default=None, title="On your card, Hurdle leaves other units"
    )
    speed_bump: Annotated[int, Field(ge=0, le=3)] | None = Field(
        default=None, title="On your card, Speed Bump gives this many spaces"
    )
    flip_first: bool = Field(default=True, title="Put the fire out before Grappler acts")


@dataclass(slots=True)
class Spot:
    """One place for a base, as the mover finds it. Each list holds the rules behind it."""

    cost: int = 1
    barred: list[Step] = field(default_factory=list)
    no_stop: list[Step] = field(default_factory=list)
    notes: list[Step] = field(default_factory=list)
    hazards: frozenset[str] = frozenset()
    harmful: frozenset[str] = frozenset()
    """Those of its hazards that hurt this mover in passing."""
    harmful_at_rest: frozenset[str] = frozenset()
    bump: bool = False


def is_diagonal(here: str, there: str) -> bool:
    (column, row), (other_column, other_row) = cell(here), cell(there)
    return column != other_column and row != other_row


class Mover:
    """One model about to advance, step or be placed."""

    def __init__(self, field: Battlefield, model: Model, mode: Mode, terms: Terms | None = None) -> None:
        self.field, self.model, self.mode = field, model, mode
        self.terms = terms or Terms()
        self.rules = {special.name for special, _ in field.rules_on(model)}
        self.agile = mode == "advance" and "High Mobility" in self.rules
        self.douses = mode == "advance" and "Waterlogged" in self.rules
        self._grapplers = [
            one for one in field.in_play if one.is_enemy(model) and "Grappler" in one.printed()
        ]
        self._spots: dict[str, Spot] = {}
        self._exits: dict[tuple[str, bool], list[tuple[str, Spot, bool]]] = {}
        self._grappled: dict[str, Model | None] = {}

    def spot(self, at: str) -> Spot:
        """The spaces that the base covers with its top left here."""
        if at not in self._spots:
            spot = self._spots[at] = Spot()
            if fits(self.field.grid, at, self.model.size):
                self._survey(spot, at)
            else:
                spot.barred.append(Step("monpoc.base.ending", "Its whole base must stay on the map."))
            if self.mode != "advance":
                spot.barred, spot.notes = spot.barred + spot.no_stop, []
        return self._spots[at]

    def exits(self, at: str, *, diagonals: bool) -> list[tuple[str, Spot, bool]]:
        """The places one space away that it may enter, and whether each lies diagonally."""
        if (at, diagonals) not in self._exits:
            self._exits[at, diagonals] = [
                (there, spot, diagonals and is_diagonal(at, there))
                for there in self.field.grid.neighbours(at, diagonals=diagonals)
                if not (spot := self.spot(there)).barred
            ]
        return self._exits[at, diagonals]

    def surveyed(self) -> list[tuple[str, Spot]]:
        """Every place that has been looked at so far."""
        return list(self._spots.items())

    def _survey(self, spot: Spot, at: str) -> None:
        others = self.field.under(footprint(at, self.model.size))
        if names := [one.name for one in others if one.kind == "hazard"]:
            spot.hazards = frozenset(names)
            spot.harmful = frozenset(name for name in names if self.hazard(name)[0])
            spot.harmful_at_rest = frozenset(name for name in names if self.hazard(name, stopping=True)[0])
        if self.model.kind != "monster":
            self._terrain(spot, "F" if any(one.is_tile for one in others) else self.field.grid.terrain(at))
        elif any(self.field.grid.terrain(space) != "." for space in footprint(at, 2)):
            spot.notes.append(Step("monpoc.base.terrain", "Terrain never slows or stops a monster."))
        for other in others:
            if other.name != self.model.name and not other.is_tile and not other.is_objective:
                spot.no_stop.append(self._occupied(other))
                if self.mode == "advance":
                    self._pass(spot, other)

    def _terrain(self, spot: Spot, letter: str) -> None:
        if letter == "F" and self.mode == "advance":
            if self.agile:
                spot.notes.append(
                    Step("monpoc.base.high-mobility", "High Mobility counts rough ground once.")
                )
            elif "All Terrain" in self.rules:
                spot.notes.append(Step("monpoc.fan.all-terrain", "All Terrain counts rough ground once."))
            else:
                spot.cost = 2
                spot.notes.append(Step("monpoc.base.terrain", "Rough ground and debris count twice."))
        elif letter == "W" and "Flight" in self.rules:
            text = "With Flight it may cross impassable terrain, or stop there."
            spot.notes.append(Step("monpoc.assume.flight-impassable", text))
        elif letter == "W" and self.agile:
            text = "High Mobility crosses impassable terrain, but a unit cannot stop there."
            spot.no_stop.append(Step("monpoc.base.high-mobility", text))
        elif letter == "W":
            spot.barred.append(Step("monpoc.base.terrain", "It cannot enter impassable terrain."))

    def _occupied(self, other: Model) -> Step:
        if other.kind != "asset":
            return Step("monpoc.base.ending", f"It cannot stop on {other.name}.")
        if self.model.kind == "asset":
            return Step("monpoc.errata.asset-one-per-space", f"It cannot share a space with {other.name}.")
        return Step("monpoc.assume.end-on-asset", f"It cannot stop on {other.name}, which is an asset.")

    def _pass(self, spot: Spot, other: Model) -> None:
        """Whether it may advance through another model. A rule that says "cannot" is heard first."""
        is_unit, hurdle = self.model.kind == "unit", "Hurdle" in other.printed()
        if hurdle and (not is_unit or "Flight" in self.rules):
            spot.notes.append(
                Step(HURDLE, f"Monsters and flyers ignore {other.name}, whatever else applies.")
            )
        elif grappler := self.grappler(other):
            which = "" if grappler is other else f", which is adjacent to {grappler.name}"
            spot.barred.append(
                Step("monpoc.fan.grappler", f"Grappler: it cannot move through {other.name}{which}.")
            )
            if self.agile:
                text = "High Mobility says that it can, but “cannot” beats “can”."
                spot.barred.append(Step("monpoc.errata.cannot-wins", text))
        elif hurdle and self.terms.hurdle == "blocked":
            spot.barred.append(Step(ASSET_CARDS, f"By your card, {other.name} blocks a unit on the ground."))
        elif other.kind == "asset":
            self._asset(spot, other, hurdle)
        elif other.is_ally(self.model):
            spot.notes.append(Step("monpoc.base.passing", "It may move through its allies."))
        elif other.kind == "unit" and not is_unit:
            spot.notes.append(Step("monpoc.base.passing", "A monster may move through enemy units."))
        elif self.agile:
            text = "High Mobility carries it through enemies and buildings."
            spot.notes.append(Step("monpoc.base.high-mobility", text))
        else:
            what = "a building" if other.kind == "building" else f"an enemy {other.kind}"
            spot.barred.append(Step("monpoc.base.passing", f"It cannot move through {what}."))

    def _asset(self, spot: Spot, asset: Model, hurdle: bool) -> None:
        spot.notes.append(Step("monpoc.errata.asset-movement", "It may move through an asset."))
        if hurdle and self.terms.hurdle:
            spot.cost += 1
            spot.notes.append(Step(ASSET_CARDS, f"By your card, {asset.name} costs it 1 more space."))
        elif hurdle:
            text = "What Hurdle does to a unit on the ground is not applied. Set it from your card."
            spot.notes.append(Step(ASSET_CARDS, text))
        if self.model.kind == "unit" and "Speed Bump" in asset.printed():
            gain = self.terms.speed_bump
            spot.bump = bool(gain)
            text = "Speed Bump is not applied. Set what it gives from your card."
            if gain is not None:
                text = f"By your card, each Speed Bump lets it go {gain} farther."
            spot.notes.append(Step(ASSET_CARDS, text))

    def grappler(self, other: Model) -> Model | None:
        """The enemy Grappler that this model or tile is, or is adjacent to."""
        if other.name not in self._grappled:
            near = (one for one in self._grapplers if one is other or adjacent(one.spaces, other.spaces))
            self._grappled[other.name] = next(near, None)
        return self._grappled[other.name]

    def hazard(self, name: str, *, stopping: bool = False) -> tuple[bool, tuple[Step, ...]]:
        """Whether a hazard that has not hurt it yet does so now, and the special rules that decide it."""
        shield = self._shield(name, stopping)
        grappler = self.grappler(self.field[name])
        if shield is None:
            if "High Mobility" not in self.rules:
                return True, ()
            why = "it stops there" if self.agile else "this is not an advance"
            return True, (Step("monpoc.errata.high-mobility", f"High Mobility is no help, because {why}."),)
        if grappler is None:
            return False, (shield,)
        steps = [Step("monpoc.fan.grappler", f"{grappler.name}'s Grappler takes its immunity to {name}.")]
        if self.douses:
            order = "out first, so it does no harm" if self.terms.flip_first else "out only after it burns"
            text = f"The player whose turn it is picks the order, and Waterlogged puts {name} {order}."
            steps.append(Step("monpoc.errata.timing-outside-attack", text))
        return not (self.douses and self.terms.flip_first), tuple(steps)

    def _shield(self, name: str, stopping: bool) -> Step | None:
        if self.douses:
            return Step("monpoc.model.krakenoctus.waterlogged", f"Waterlogged keeps it safe from {name}.")
        if "Flight" in self.rules:
            return Step("monpoc.base.flight", f"Flight keeps it safe from {name}.")
        if self.agile and not stopping:
            return Step("monpoc.errata.high-mobility", f"High Mobility keeps it safe while crossing {name}.")
        if "High Mobility" in self.rules and self.mode != "advance" and not self.terms.errata:
            text = f"Before the errata, {name} hurt a High Mobility model only at the end of an advance."
            return Step("monpoc.errata.high-mobility", text)
        return None
