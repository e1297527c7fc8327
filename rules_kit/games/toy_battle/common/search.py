"""The best way to one chosen place, whether or not the mover can afford it."""

from collections.abc import Callable, Iterable, Iterator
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


def _settled(
    start: Place,
    moves: Callable[[Place], Iterable[tuple[Place, int]]],
    at_least: Callable[[Place], int],
    tie_break: Callable[[Place, Place], int],
    limit: int,
) -> Iterator[tuple[Place, int, Place]]:
    """Each place as its best way is found, with the cost and the place before it."""
    order = count()
    queue = [(at_least(start), 0, next(order), 0, start, start)]
    done: set[Place] = set()
    while queue:
        _, penalty, _, spent, here, before = heappop(queue)
        if here in done:
            continue
        done.add(here)
        yield here, spent, before
        for there, cost in moves(here):
            if there in done:
                continue
            estimate = spent + cost + at_least(there)
            if estimate <= limit:
                entry = (estimate, penalty + tie_break(here, there), next(order), spent + cost, there, here)
                heappush(queue, entry)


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
    came_from: dict[Place, Place] = {}
    costs: dict[Place, int] = {}
    for here, spent, before in _settled(start, moves, at_least, tie_break, limit):
        came_from[here], costs[here] = before, spent
        if arrived(here):
            places = [here]
            while places[-1] != start:
                places.append(came_from[places[-1]])
            return [Waypoint(place, costs[place]) for place in reversed(places)]
    return []


def best_steps(
    start: Place,
    moves: Callable[[Place], Iterable[tuple[Place, int]]],
    *,
    tie_break: Callable[[Place, Place], int],
    limit: int,
) -> Iterator[tuple[Place, Place]]:
    """The last step of a best route to each place within `limit`, from the start itself outward."""
    return ((before, here) for here, _, before in _settled(start, moves, lambda _: 0, tie_break, limit))
