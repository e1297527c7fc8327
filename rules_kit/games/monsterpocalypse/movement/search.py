"""Every way that a model can move, weighed by both distance and damage.

A least-cost search is not enough: a longer way round a hazard matters as much as the shortest.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from itertools import count

from rules_kit.core.errors import ScenarioError

from ..geometry import distance
from .spaces import Mover, Spot

MOST_BUMPS = 6
"""Without a limit, a unit could shuttle on and off a generous Speed Booster for ever."""
MOST_ROUTES = 40_000
"""Enough to cross the largest board. Only a huge SPD among many hazards or Boosters needs more."""


@dataclass(slots=True)
class Route:
    """A move as far as one space."""

    at: str
    cost: int = 0
    damage: int = 0
    aimed: int = 0
    """Points that hazards have aimed at it, whether or not they landed."""
    diagonal: bool = False
    bumps: int = 0
    passed: int = 0
    """How many of the spaces that it was told to go by."""
    suffered: frozenset[str] = frozenset()
    """Hazards that cannot hurt it now: those that it has not left since they did, and those put out."""
    before: "Route | None" = field(default=None, repr=False, compare=False)

    @property
    def legs(self) -> list["Route"]:
        """The route as far as each of its spaces, the start first."""
        legs = [self]
        while earlier := legs[-1].before:
            legs.append(earlier)
        return legs[::-1]


def is_fatal(mover: Mover, damage: int) -> bool:
    """Whether this much damage destroys the mover. A monster with no health given survives."""
    health = mover.model.health if mover.model.kind == "monster" else 1
    return health is not None and damage >= health


def _burnt(mover: Mover, route: Route, hazards: Iterable[str], *, stopping: bool) -> tuple[int, int]:
    """A route's `damage` and `aimed` once these hazards have burned it too."""
    damage, aimed = route.damage, route.aimed
    for name in sorted(hazards):
        burn = mover.burn(name, stopping=stopping, earlier=aimed)
        damage, aimed = damage + burn.points, aimed + burn.aimed
    return damage, aimed


def _enter(mover: Mover, route: Route, there: str, spot: Spot, cost: int, slants: bool = False) -> Route:
    suffered, damage, aimed, bumps = route.suffered, route.damage, route.aimed, route.bumps
    if spot.hazards or suffered:
        burns = spot.harmful - suffered
        damage, aimed = _burnt(mover, route, burns, stopping=False)
        suffered = suffered | spot.hazards if mover.douses else suffered & spot.hazards | burns
    if spot.bump and bumps < MOST_BUMPS:
        bumps += 1
    diagonal = route.diagonal or (slants and mover.mode == "advance")
    return Route(there, route.cost + cost, damage, aimed, diagonal, bumps, route.passed, suffered, route)


def _outdone(new: Route, spot: Spot, earlier: Sequence[Route]) -> bool:
    """Whether a route found earlier, and so no longer, is as good in every other way."""
    for old in earlier:
        if (
            old.damage <= new.damage
            and old.aimed <= new.aimed
            and old.diagonal <= new.diagonal
            and old.bumps >= new.bumps
            and (not new.suffered or new.suffered & spot.hazards <= old.suffered)
        ):
            return True
    return False


def _walks(mover: Mover, start: Route, allowance: int, via: Sequence[str]) -> Iterator[Route]:
    kept: list[dict[str, list[Route]]] = [{} for _ in range(len(via) + 1)]
    order, weighed, gain = count(), count(1), mover.terms.speed_bump or 0
    # Among routes of one length, the least damage and then the fewest diagonals read best.
    queue = [(0, 0, False, next(order), start, mover.spot(start.at))]
    while queue:
        _, _, _, _, route, here = heappop(queue)
        while route.passed < len(via) and via[route.passed] == route.at:
            route = replace(route, passed=route.passed + 1)
        found = kept[route.passed]
        if _outdone(route, here, found.setdefault(route.at, [])):
            continue
        found[route.at].append(route)
        if next(weighed) > MOST_ROUTES:
            raise ScenarioError(
                f"{mover.model.name} has too many ways to move. The most allowed is {MOST_ROUTES:,}. "
                "Try a lower spd or a smaller board."
            )
        if route.passed == len(via):
            yield route
        left = allowance + route.bumps * gain - route.cost
        if left <= 0 or (route.damage and is_fatal(mover, route.damage)):
            continue
        for there, spot, slants in mover.exits(route.at, diagonals=not route.diagonal):
            if spot.cost <= left:
                new = _enter(mover, route, there, spot, spot.cost, slants)
                if there not in found or not _outdone(new, spot, found[there]):
                    heappush(queue, (new.cost, new.damage, slants, next(order), new, spot))


def placing(mover: Mover, to: str) -> Route:
    """The move that lifts a model to one space, however far off."""
    at = mover.model.spaces[0]
    start = Route(at, suffered=mover.spot(at).hazards)
    return _enter(mover, start, to, mover.spot(to), distance((at,), (to,)))


def _placings(mover: Mover, start: Route, allowance: int) -> Iterator[Route]:
    yield start
    for there in mover.field.grid.spaces:
        spaces = distance((start.at,), (there,))
        if 0 < spaces <= allowance and not mover.spot(there).barred:
            yield _enter(mover, start, there, mover.spot(there), spaces)


def endings(mover: Mover, allowance: int, via: Sequence[str] = ()) -> Iterator[Route]:
    """Whole moves, each with the damage of stopping. Those that end on one space come shortest first."""
    at = mover.model.spaces[0]
    start = Route(at, suffered=mover.spot(at).hazards)
    placed = mover.mode == "place"
    for route in _placings(mover, start, allowance) if placed else _walks(mover, start, allowance, via):
        spot = mover.spot(route.at)
        if route.before is None or not spot.no_stop:
            burns = spot.harmful_at_rest - route.suffered
            if burns:
                damage, aimed = _burnt(mover, route, burns, stopping=True)
                route = replace(route, damage=damage, aimed=aimed)
            yield route


@dataclass(frozen=True)
class Ends:
    """Each space where a move may end, by its top left, with two ways of getting there."""

    shortest: dict[str, Route]
    safest: dict[str, Route]


def ends(mover: Mover, allowance: int, via: Sequence[str] = ()) -> Ends:
    """Where a model on the map may end, going by the spaces of `via` in order."""
    found = Ends({}, {})
    for route in endings(mover, allowance, via):
        found.shortest.setdefault(route.at, route)
        if route.damage < found.safest.setdefault(route.at, route).damage:
            found.safest[route.at] = route
    return found
