"""The best way to one chosen place, whether or not the mover can afford it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Generic

from rules_kit.core.board.reach import Place

DETOUR = 12
"""How far past the allowance, or past the straight way, a route is looked for."""


@dataclass(frozen=True)
class Waypoint(Generic[Place]):
    """One place of a route, and the movement spent in all to get there."""

    place: Place
    spent: int


def best_route(
    start: Place,
    moves: Callable[[Place], Iterable[tuple[Place, int]]],
    *,
    arrived: Callable[[Place], bool],
    at_least: Callable[[Place], int],
    tie_break: Callable[[Place, Place], int],
    limit: int,
) -> list[Waypoint[Place]]:
    """A cheapest route, from `start` on, or nothing if every route costs over `limit`.

    `at_least` never overstates the cost still to pay. Of equal routes, the least sum of `tie_break` wins.
    """
    order = count()
    queue = [(at_least(start), 0, next(order), 0, start, start)]
    came_from: dict[Place, Place] = {}
    costs: dict[Place, int] = {}
    while queue:
        _, penalty, _, spent, here, before = heappop(queue)
        if here in costs:
            continue
        came_from[here], costs[here] = before, spent
        if arrived(here):
            places = [here]
            while places[-1] != start:
                places.append(came_from[places[-1]])
            return [Waypoint(place, costs[place]) for place in reversed(places)]
        for there, cost in moves(here):
            if there in costs:
                continue
            estimate = spent + cost + at_least(there)
            if estimate <= limit:
                entry = (estimate, penalty + tie_break(here, there), next(order), spent + cost, there, here)
                heappush(queue, entry)
    return []
