"""Where a move can end, and the way there."""

from collections.abc import Iterator

from rules_kit.core.board.reach import Reach, reach
from rules_kit.core.ruling import Step

from ..pieces import GammaPosition
from ..units import POPCORN
from .allowance import allowance_of
from .ask import MoveAsk
from .terrain import TerrainEffects

Place = tuple[str, frozenset[str]]
"""A space, and the spaces that the move's errands have still to visit."""


class MoveSearch:
    """Every way that one piece can move."""

    def __init__(self, position: GammaPosition, ask: MoveAsk) -> None:
        self.position = position
        self.ask = ask
        self.grid = position.grid
        self.mover = position.piece(ask.piece)
        self.start = self.mover.space
        self.allowance = allowance_of(position, ask)
        self.terrain = TerrainEffects(position, self.mover, self.allowance.walkers)
        self.faults = list(self.allowance.faults)
        self.notes: dict[Step, None] = {}
        """The terrain rules that the search met, in order."""
        self.barred: dict[str, Step] = {}
        self.spaces = 0 if self.faults else self.allowance.spaces
        if self.spaces > 1 and (crawl := self.terrain.crawl(self.start)):
            self.spaces = 1
            self.allowance.steps.append(crawl)
        errands = () if self.faults else self.allowance.errands
        self._first: Place = (self.start, frozenset(errand.space for errand in errands) - {self.start})
        self._ends_on_pod = bool(errands) and self.mover.kind in POPCORN
        self._all = self._search(set())
        self._safe = self._search(self.terrain.mined) if self.terrain.mined else self._all
        self.costs = {space: cost for (space, left), cost in self._all.costs.items() if not left}
        if not self.costs:
            rule = "gamma.option.stand-help" if ask.help_up else self.allowance.steps[0].rule
            goal = " and ".join(errand.name for errand in errands)
            self.faults.append(Step(rule, f"{self.mover.name} cannot get to {goal} this turn."))
            self.costs = {self.start: 0}

    def _search(self, avoid: set[str | None]) -> Reach[Place]:
        terrain = self.terrain

        def moves(place: Place) -> Iterator[tuple[Place, int]]:
            here, left = place
            if place != self._first and (terrain.halt(here) or here in avoid):
                return
            if self._ends_on_pod and not left:
                return
            for there in self.grid.neighbours(here):
                if ban := terrain.ban(there):
                    self.barred[there] = ban
                    self.notes[ban] = None
                    continue
                if there != self.start:
                    self.notes[terrain.effect(there)] = None
                if place == self._first or not terrain.crawl(there):
                    yield (there, left - {there}), 1

        return reach(self._first, moves, self.spaces)

    def path(self, end: str) -> list[str]:
        """A shortest way to a space within reach, going round enemy Mines if the allowance permits."""
        goal: Place = (end, frozenset())
        found = self._safe if goal in self._safe.costs else self._all
        return [space for space, _ in found.path(goal)]

    def hits_mine(self, end: str) -> bool:
        """Whether even the safest way to a space within reach meets an enemy Mine."""
        return bool(self.terrain.mined) and not self.terrain.mined.isdisjoint(self.path(end)[1:])
