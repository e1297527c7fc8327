"""The best way to one chosen place, whether or not the mover can afford it."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count

from rules_kit.core.board.reach import Place

DETOUR = 12
"""How far past the allowance, or past the straight way, a route is looked for."""


def best_route(
    start: Place,
    moves: Callable[[Place], Iterable[tuple[Place, int]]],
    *,
    arrived: Callable[[Place], bool],
    at_least: Callable[[Place], int],
    tie_break: Callable[[Place, Place], int],
    limit: int,
) -> list[tuple[Place, int]]:
    """Each place of a cheapest route with the total spent there, or nothing if all cost over `limit`.

    `at_least` never overstates the cost still to pay. Of equal routes, the least `bother` wins.
    """
    order = count()
    queue = [(at_least(start), 0, next(order), 0, start, start)]
    settled: dict[Place, tuple[Place, int]] = {}
    while queue:
        _, tie_breaks, _, spent, here, before = heappop(queue)
        if here in settled:
            continue
        settled[here] = before, spent
        if arrived(here):
            route = [(here, spent)]
            while here != start:
                here = settled[here][0]
                route.append((here, settled[here][1]))
            return route[::-1]
        for there, cost in moves(here):
            if there not in settled and (hope := spent + cost + at_least(there)) <= limit:
                heappush(
                    queue, (hope, tie_breaks + tie_break(here, there), next(order), spent + cost, there, here)
                )
    return []
