"""How far set-up has got, and whether the rules could have led there (rulebook, pp. 22–25)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed, sentence

from ..battlefield import Battlefield, battlefield
from ..foundations import FOUNDATIONS, foundations, stray_spaces
from ..pieces import Model, Piece
from .edges import EDGES, back_edge, touches
from .force import Force, checks, forces, owner

FOUNDATION = "monpoc.base.foundations"
BUILDINGS = "monpoc.base.placing-buildings"
MONSTERS = "monpoc.base.placing-monsters"
START = "monpoc.base.first-turn"


def placed(models: Sequence[Model]) -> list[Model]:
    return [model for model in models if model.at]


def waiting(models: Sequence[Model]) -> list[Model]:
    return [model for model in models if not model.at]


@dataclass(frozen=True)
class SetUp:
    """A map and two forces, at some point before the first turn."""

    field: Battlefield
    forces: Mapping[str, Force]
    typed_edges: Mapping[str, str]

    @cached_property
    def foundations(self) -> Mapping[str, str]:
        return foundations(self.field.grid)

    def on_map(self, *kinds: str) -> list[Model]:
        return [model for model in self.field.in_play if model.kind in kinds]

    def in_order(self, winner: str) -> list[Force]:
        """The forces, with that of the winner of the roll first."""
        return sorted(self.forces.values(), key=lambda force: force.side != winner)

    def back_edge(self, side: str) -> tuple[str, list[Step]]:
        return back_edge(self.field, list(self.forces), side, self.typed_edges)

    def building_order(self, winner: str) -> list[tuple[str, str]]:
        """Who places each building, and on which colour, until buildings or foundations run out."""
        turns = zip_longest(*(force.buildings for force in self.in_order(winner)))
        sides = [owner(building) for building in chain.from_iterable(turns) if building]
        return list(zip(sides, self.foundations.values(), strict=False))

    def empty_foundations(self, colour: str) -> list[str]:
        built = {building.at for building in self.on_map("building")}
        return [at for at, its in self.foundations.items() if its == colour and at not in built]


def read_set_up(position: Position[Piece], typed_edges: Mapping[str, str]) -> SetUp:
    """The set-up in a position, or a request for what it lacks."""
    set_up = SetUp(battlefield(position), forces(position), typed_edges)
    if strays := stray_spaces(position.grid):
        raise MissingInputError(f"A foundation is 2×2 spaces, and {strays[0]} is not part of a whole one.")
    if not set_up.foundations:
        raise MissingInputError(
            "Set-up needs foundations. Paint each as 2×2 spaces, green (G) or yellow (Y)."
        )
    for model in set_up.field.models:
        if (model.is_fighter or model.kind == "building") and not owner(model):
            raise MissingInputError(f"Who brought {model.name}? Give it a side.")
    if len(set_up.forces) != 2:
        error = MissingInputError if len(set_up.forces) < 2 else ScenarioError
        raise error(f"Set-up needs the forces of two sides, and this position has {len(set_up.forces)}.")
    return set_up


def _force_faults(set_up: SetUp) -> Iterator[Step]:
    first, second = set_up.forces.values()
    found = (*checks(first, [second]), *checks(second, []))
    return (check.step for check in found if not check.passed)


def _building_faults(set_up: SetUp) -> Iterator[Step]:
    green = set_up.empty_foundations("green")
    for building in set_up.on_map("building"):
        colour = set_up.foundations.get(building.spaces[0])
        if colour is None:
            yield Step(FOUNDATION, f"{building.name} does not stand squarely on a foundation.")
        elif colour == "yellow" and green:
            text = f"{building.name} is on a yellow foundation, while the green one at {green[0]} is empty."
            yield Step(BUILDINGS, text)


def _fighter_faults(set_up: SetUp) -> Iterator[Step]:
    for force in set_up.forces.values():
        for monster in force.monsters:
            full = monster.piece.full_health
            if monster.health and full and monster.health < full:
                yield Step(START, f"{monster.name} must start at its full health of {full}.")
        for monster in placed(force.monsters):
            edge, assumed = set_up.back_edge(force.side)
            if not touches(set_up.field.grid, monster.spaces, edge):
                yield Step(MONSTERS, f"{monster.name} does not touch its back edge, the {EDGES[edge]} one.")
                yield from assumed
        for unit in placed(force.units):
            yield Step(START, f"{unit.name} is on the map, but every unit starts in reserves.")


def _edge_faults(set_up: SetUp) -> Iterator[Step]:
    edges = list(set_up.typed_edges.values())
    if len(set(edges)) < len(edges):
        yield Step(
            MONSTERS, f"Each player has a side of the map, so both cannot have the {EDGES[edges[0]]} edge."
        )


def faults(set_up: SetUp) -> list[Step]:
    """What is wrong with the forces and the map, whoever won the roll."""
    found = [
        *_force_faults(set_up),
        *_building_faults(set_up),
        *_edge_faults(set_up),
        *_fighter_faults(set_up),
    ]
    for model in set_up.on_map("hazard", "rubble", "asset"):
        found.append(
            Step(START, f"{model.name} is on the map, but set-up places only buildings and monsters.")
        )
    return list(dict.fromkeys(found))


def share_of(side: str, order: Sequence[tuple[str, str]]) -> str:
    """One side's part of these placings, such as "4 green and 2 yellow"."""
    return listed(f"{order.count((side, colour))} {colour}" for colour in FOUNDATIONS)


def order_faults(set_up: SetUp, winner: str) -> Iterator[Step]:
    """What has been placed out of turn. Every building stands on a foundation by now."""
    order = set_up.building_order(winner)
    built = [(owner(one), set_up.foundations[one.spaces[0]]) for one in set_up.on_map("building")]
    due = order[: len(built)]
    for side in set_up.forces:
        if share_of(side, built) != share_of(side, due):
            yield Step(
                BUILDINGS,
                f"{sentence(side)} has filled {share_of(side, built)} foundations. "
                f"Taking turns from {winner}, it would have filled {share_of(side, due)}.",
            )
    if len(built) < len(order):
        for monster in set_up.on_map("monster"):
            yield Step(MONSTERS, f"{monster.name} is on the map before the last building is.")
        return
    first, second = set_up.in_order(winner)
    if waiting(first.monsters):
        for monster in placed(second.monsters):
            yield Step(MONSTERS, f"{monster.name} is on the map before all of {winner}'s monsters are.")
