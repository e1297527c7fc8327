"""Where a move can end, the way there, and why a space is out of reach."""

from collections.abc import Iterator

from rules_kit.core.board.reach import Reach, reach
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..pieces import GammaPosition
from ..units import PLAINS, POPCORN, TERRAIN_NAMES
from .allowance import Move, pace_of
from .terrain import Ground

Place = tuple[str, frozenset[str]]
"""A space, and the spaces that the move's errands have still to visit."""


class MoveSearch:
    """Every way that one piece can move."""

    def __init__(self, position: GammaPosition, ask: Move) -> None:
        self.grid = position.grid
        self.mover = position.piece(ask.piece)
        self.start = self.mover.space
        self.pace = pace_of(position, ask)
        self.ground = Ground(position, self.mover, self.pace.walkers)
        self.faults = list(self.pace.faults)
        self.notes: dict[Step, None] = {}
        """The terrain rules that the search met, in order."""
        self.barred: dict[str, Step] = {}
        self.spaces = 0 if self.faults else self.pace.spaces
        if self.spaces > 1 and (crawl := self.ground.crawl(self.start)):
            self.spaces = 1
            self.pace.steps.append(crawl)
        errands = () if self.faults else self.pace.errands
        self._first: Place = (self.start, frozenset(errand.space for errand in errands) - {self.start})
        self._ends_on_pod = bool(errands) and self.mover.kind in POPCORN
        self._all = self._search(set())
        self._safe = self._search(self.ground.mined) if self.ground.mined else self._all
        self.costs = {space: cost for (space, left), cost in self._all.costs.items() if not left}
        if not self.costs:
            rule = "gamma.option.stand-help" if ask.help_up else self.pace.steps[0].rule
            goal = " and ".join(errand.name for errand in errands)
            self.faults.append(Step(rule, f"{self.mover.name} cannot get to {goal} this turn."))
            self.costs = {self.start: 0}

    def _search(self, avoid: set[str | None]) -> Reach[Place]:
        ground = self.ground

        def moves(place: Place) -> Iterator[tuple[Place, int]]:
            here, left = place
            if place != self._first and (ground.halt(here) or here in avoid):
                return
            if self._ends_on_pod and not left:
                return
            for there in self.grid.neighbours(here):
                if ban := ground.ban(there):
                    self.barred[there] = ban
                    self.notes[ban] = None
                    continue
                if there != self.start:
                    self.notes[ground.effect(there)] = None
                if place == self._first or not ground.crawl(there):
                    yield (there, left - {there}), 1

        return reach(self._first, moves, self.spaces)

    def path(self, end: str) -> list[str]:
        """A shortest way to a space within reach, going round enemy Mines if the allowance permits."""
        goal: Place = (end, frozenset())
        found = self._safe if goal in self._safe.costs else self._all
        return [space for space, _ in found.path(goal)]

    def hits_mine(self, end: str) -> bool:
        """Whether even the safest way to a space within reach meets an enemy Mine."""
        return bool(self.ground.mined) and not self.ground.mined.isdisjoint(self.path(end)[1:])

    def walk(self, end: str) -> list[Step]:
        """The way to a space within reach, told space by space. Runs of plains are told together."""
        path, steps, run = self.path(end), [], []
        if len(path) - 1 > self.costs[end]:
            steps.append(Step("gamma.faq.own-mine", "It takes a longer way, to keep clear of enemy Mines."))
        for number, space in enumerate(path[1:], 1):
            letter, meetings = self.grid.terrain(space), self.ground.meetings(space)
            run.append(space)
            ahead = path[number + 1 : number + 2]
            if letter == PLAINS and not meetings and ahead and self.grid.terrain(ahead[0]) == PLAINS:
                continue
            count = f"Spaces {number - len(run) + 1} to {number}" if run[1:] else f"Space {number}"
            effect = self.ground.effect(space)
            said = "" if effect.rule == "gamma.terrain.plains" else f" {effect.text}"
            steps += [
                Step(effect.rule, f"{count}: {', '.join(run)} ({TERRAIN_NAMES[letter]}).{said}"),
                *meetings,
            ]
            run = []
        return steps

    def why_not(self, end: str) -> list[Step]:
        """Every reason that a space is out of reach."""
        rule = self.pace.steps[0].rule
        ban = self.ground.ban(end)
        reasons = [ban] if ban else []
        near = self.grid.neighbours
        direct = reach(self.start, lambda here: ((there, 1) for there in near(here)), len(self.grid.spaces))
        if end not in direct.costs:
            return [*reasons, Step(rule, f"No chain of neighbouring spaces leads to {end}.")]
        if (away := direct.costs[end]) > self.spaces:
            text = f"{end} is {counted(away, 'space')} away, and it can move {self.spaces}."
            return [*reasons, Step(rule, text)]
        if reasons:
            return reasons
        for number, space in enumerate(direct.path(end)[1:], 1):
            block = self.ground.ban(space) or (self.ground.crawl(space) if number > 1 else None)
            if block := block or (self.ground.halt(space) if space != end else None):
                return [
                    Step(block.rule, f"The direct way meets {space}. {block.text}"),
                    Step(rule, "No way round fits in this move."),
                ]
        goal = " and ".join(errand.name for errand in self.pace.errands)
        return [Step(rule, f"It cannot call on {goal} and still end in {end}.")]
