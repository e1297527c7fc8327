"""Least-cost movement, over any kind of place: a space, a stance, a space and a spent diagonal."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Generic, TypeVar

Place = TypeVar("Place", bound=Hashable)


@dataclass(frozen=True)
class Reach(Generic[Place]):
    """Every place found, cheapest first, and how to get there."""

    costs: dict[Place, int]
    came_from: dict[Place, Place]

    def path(self, end: Place) -> list[Place]:
        """A cheapest route from the start to `end`, both included."""
        route = [end]
        while route[-1] in self.came_from:
            route.append(self.came_from[route[-1]])
        return route[::-1]


def reach(
    start: Place,
    moves: Callable[[Place], Iterable[tuple[Place, int]]],
    allowance: int,
    *,
    overspend: bool = False,
) -> Reach[Place]:
    """Search outward from `start`, never looking past the allowance.

    `moves` gives each next place with its cost; among equal routes the one offered first wins.
    With `overspend`, any allowance left at all pays for one more step, whatever that costs.
    """
    best = {start: 0}
    costs: dict[Place, int] = {}
    came_from: dict[Place, Place] = {}
    queue = [(0, 0, start)]
    pushed = 0
    while queue:
        spent, _, here = heappop(queue)
        if here in costs:
            continue
        costs[here] = spent
        if spent >= allowance:
            continue
        for there, cost in moves(here):
            total = spent + cost
            if (total <= allowance or overspend) and (there not in best or total < best[there]):
                best[there] = total
                came_from[there] = here
                pushed += 1
                heappush(queue, (total, pushed, there))
    return Reach(costs, came_from)
