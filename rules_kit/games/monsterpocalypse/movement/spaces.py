"""What each space means to one moving model: its cost, and why it cannot be entered or stopped on."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules_kit.core.board.spaces import cell
from rules_kit.core.ruling import Step

from ..battlefield import Battlefield, HeldEffect
from ..conditions import Harm, at_work
from ..damage import Damage, assess
from ..effects import HAZARD
from ..geometry import distance, fits, footprint
from ..pieces import Model
from .ask import Terms

Mode = Literal["advance", "step", "place"]
ASSET_CARDS = "monpoc.assume.asset-cards"


@dataclass(slots=True)
class Spot:
    """One place for a base, as the mover finds it. Each list holds the rules behind it."""

    cost: int = 1
    barred: list[Step] = field(default_factory=list)
    no_stop: list[Step] = field(default_factory=list)
    notes: list[Step] = field(default_factory=list)
    hazards: frozenset[str] = frozenset()
    """The tiles that burn there, or that will once this mover has set them alight."""
    harmful: frozenset[str] = frozenset()
    """Those of its hazards that this mover is not immune to in passing."""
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
        self.flight = self._effect("fly")
        self._ignores_rough = self._effect("ignore-rough") if mode == "advance" else None
        self._passes_through = self._effect("pass-through") if mode == "advance" else None
        self.douses = self._effect("douse") if mode == "advance" else None
        self.kindles = self._effect("kindle")
        self._slowing = at_work(field, model, "rough", advancing=True) if mode == "advance" else []
        self._spots: dict[str, Spot] = {}
        self._exits: dict[tuple[str, bool], list[tuple[str, Spot, bool]]] = {}
        self._burns: dict[tuple[str, bool, int], Damage] = {}

    def _effect(self, name: str) -> HeldEffect | None:
        return next(iter(at_work(self.field, self.model, name, advancing=self.mode == "advance")), None)

    def borrowed(self) -> list[Step]:
        """Where it has the rules from that shape this move, if they are not its own."""
        held = (self.flight, self._ignores_rough, self._passes_through, self.douses, self.kindles)
        names = dict.fromkeys(one.special.name for one in held if one)
        return [step for name in names for step in self.field.lent(self.model, name)]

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
        if names := [one.name for one in others if one.kind == "hazard" or (one.is_tile and self.kindles)]:
            spot.hazards = frozenset(names)
            spot.harmful = frozenset(name for name in names if self.burn(name, stopping=False).aimed)
            spot.harmful_at_rest = frozenset(name for name in names if self.burn(name, stopping=True).aimed)
        if self.model.kind != "monster":
            self._terrain(spot, "F" if any(one.is_tile for one in others) else self.field.grid.terrain(at))
            self._slowed(spot, at)
        elif any(self.field.grid.terrain(space) in ("F", "W") for space in footprint(at, 2)):
            spot.notes.append(Step("monpoc.base.terrain", "Terrain never slows or stops a monster."))
        for other in others:
            if other.name != self.model.name and not other.is_tile and not other.is_objective:
                spot.no_stop.append(self._occupied(other))
                if self.mode == "advance":
                    self._pass(spot, other)

    def _rough(self, spot: Spot) -> None:
        if held := self._ignores_rough:
            spot.notes.append(Step(held.rule, f"{held.special.name} counts rough ground once."))
        else:
            spot.cost = 2
            spot.notes.append(Step("monpoc.base.terrain", "Rough ground and debris count twice."))

    def _slowed(self, spot: Spot, at: str) -> None:
        """Ground near some models is rough, whatever the map says."""
        for special, effect, carrier in self._slowing:
            for source in self.field.sources(self.model, special.name) or [carrier]:
                if distance(source.spaces, (at,)) <= effect.spaces:
                    text = f"{special.name}: ground within {effect.spaces} spaces of {source.name} is rough."
                    spot.notes.append(Step(special.rule, text))
                    self._rough(spot)
                    return

    def _terrain(self, spot: Spot, letter: str) -> None:
        if letter == "F" and self.mode == "advance":
            self._rough(spot)
        elif letter == "W" and self.flight:
            text = f"With {self.flight.special.name} it may cross impassable terrain, or stop there."
            spot.notes.append(Step("monpoc.assume.flight-impassable", text))
        elif letter == "W" and (held := self._passes_through):
            text = f"{held.special.name} crosses impassable terrain, but a unit cannot stop there."
            spot.no_stop.append(Step(held.rule, text))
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
        is_unit, hurdle, through = self.model.kind == "unit", other.carries("hurdle"), self._passes_through
        if hurdle and (not is_unit or self.flight):
            text = f"Monsters and flyers ignore {other.name}, whatever else applies."
            spot.notes.append(Step(hurdle.rule, text))
        elif grip := self.field.grappler(self.model, other):
            which = "" if grip.carrier is other else f", which is adjacent to {grip.carrier.name}"
            text = f"{grip.special.name}: it cannot move through {other.name}{which}."
            spot.barred.append(Step(grip.special.rule, text))
            if through:
                text = f"{through.special.name} says that it can, but “cannot” beats “can”."
                spot.barred.append(Step("monpoc.errata.cannot-wins", text))
        elif hurdle and self.terms.hurdle == "blocked":
            spot.barred.append(Step(ASSET_CARDS, f"By your card, {other.name} blocks a unit on the ground."))
        elif other.kind == "asset":
            self._asset(spot, other)
        elif other.is_ally(self.model):
            spot.notes.append(Step("monpoc.base.passing", "It may move through its allies."))
        elif other.kind == "unit" and not is_unit:
            spot.notes.append(Step("monpoc.base.passing", "A monster may move through enemy units."))
        elif through:
            text = f"{through.special.name} carries it through enemies and buildings."
            spot.notes.append(Step(through.rule, text))
        else:
            what = "a building" if other.kind == "building" else f"an enemy {other.kind}"
            spot.barred.append(Step("monpoc.base.passing", f"It cannot move through {what}."))

    def _asset(self, spot: Spot, asset: Model) -> None:
        spot.notes.append(Step("monpoc.errata.asset-movement", "It may move through an asset."))
        hurdle, bump = asset.carries("hurdle"), asset.carries("speed-bump")
        if hurdle and self.terms.hurdle:
            spot.cost += 1
            spot.notes.append(Step(ASSET_CARDS, f"By your card, {asset.name} costs it 1 more space."))
        elif hurdle:
            text = f"What {hurdle.name} does to a unit on the ground is not applied. Set it from your card."
            spot.notes.append(Step(ASSET_CARDS, text))
        if bump and self.model.kind == "unit":
            gain = self.terms.speed_bump
            spot.bump = bool(gain)
            text = f"{bump.name} is not applied. Set what it gives from your card."
            if gain is not None:
                text = f"By your card, each {bump.name} lets it go {gain} farther."
            spot.notes.append(Step(ASSET_CARDS, text))

    def burn(self, name: str, *, stopping: bool, earlier: int = 0) -> Damage:
        """What a hazard that has not hurt it yet does now, after `earlier` points in this same move."""
        key = name, stopping, earlier
        if key not in self._burns:
            tile, text = self.field[name], f"{name} deals {self.model.name} 1 damage."
            harm = Harm(self.model.name, "hazard", HAZARD, text, name, by_attack=False, hazard=tile)
            harm = replace(harm, stopping=stopping, earlier=earlier)
            if tile.kind == "hazard":  # With rubble that it sets alight, it collides.
                harm = replace(harm, motion=self.mode)
            self._burns[key] = self._in_chosen_order(assess(self.field, self.model, harm), tile)
        return self._burns[key]

    def _in_chosen_order(self, damage: Damage, tile: Model) -> Damage:
        """A mover that puts fires out may do so before a grappler takes its immunity."""
        if not self.douses or not self.field.grappler(self.model, tile):
            return damage
        order = "out first, so it does no harm" if self.terms.flip_first else "out only after it burns"
        text = (
            "The player whose turn it is picks the order, "
            f"and {self.douses.special.name} puts {tile.name} {order}."
        )
        steps = (*damage.steps, Step("monpoc.errata.timing-outside-attack", text))
        return Damage(damage.harm, 0, 0, steps) if self.terms.flip_first else replace(damage, steps=steps)
