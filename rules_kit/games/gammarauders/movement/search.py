"""Where a move can end, and the way there."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_kit.core.board.reach import Reach, reach
from rules_kit.core.ruling import Step

from ..pieces import GammaPiece, GammaPosition, neighbours, own_fortress
from ..sequence import is_yet_to_finish_moving
from ..standings import Standings
from .allowance import after_standing, allowance_of
from .ask import MoveAsk
from .errands import Errands
from .terrain import TerrainEffects


class Place(NamedTuple):
    """A space, and where the move has still to call."""

    space: str
    errands: tuple[str, ...] = ()
    """The spaces of its errands, in order."""
    helping: str | None = None

    def entering(self, space: str) -> "Place":
        errands = self.errands
        while errands and errands[0] == space:
            errands = errands[1:]
        return Place(space, errands, None if space == self.helping else self.helping)


class MoveSearch:
    """Every way that one piece can move."""

    def __init__(self, position: GammaPosition, ask: MoveAsk, standings: Standings) -> None:
        self.position = position
        self.ask = ask
        self.standings = standings
        self.grid = position.grid
        self.mover = position.piece(ask.piece)
        self.start = self.mover.space
        self.errands = Errands(after_standing(position, ask), ask)
        self.army_cards = standings.army_cards(self.mover)
        self.allowance = allowance_of(position, ask, self.errands, self.army_cards)
        self.terrain = TerrainEffects(position, self.mover, self.allowance.walkers, ask.leave_from)
        self.faults = list(self.allowance.faults)
        for errand in self.errands.planned:
            if errand.pods < 0:
                self.faults += duty_to_head_home(position, errand.other, standings, "Being handed a Pod")
        self.notes: dict[Step, None] = {}
        """The terrain rules that the search met, in order."""
        self.barred: dict[str, Step] = {}
        self.astray: set[str] = set()
        """Spaces that it could reach if it did not have to head for its Fortress."""
        self.spaces = 0 if self.faults else self.allowance.spaces
        if self.spaces > 1 and (crawl := self.terrain.crawl(self.start)):
            self.spaces = 1
            self.allowance.steps.append(crawl)
        if self.spaces:
            self.allowance.steps += self.terrain.setting_out()
        first = Place(self.start) if self.faults else self._first_place()
        self._all = self._search(first, set())
        self._safe = self._search(first, self.terrain.mined) if self.terrain.mined else self._all
        self.costs = {
            place.space: cost for place, cost in self._all.costs.items() if place == Place(place.space)
        }
        if not self.faults:
            self._end_with_errands()
            self._head_home()
        if not self.costs:
            self.faults.append(self._errands_too_far())
            self.costs = {self.start: 0}

    @property
    def goals(self) -> str:
        """The pieces that the move is to call on."""
        pieces = [errand.other for errand in self.errands.planned]
        if self.allowance.helping:
            pieces.append(self.allowance.helping)
        return " and ".join(piece.name for piece in pieces)

    def _first_place(self) -> Place:
        errands = tuple(errand.other.space for errand in self.errands.on_the_way)
        helping = self.allowance.helping
        return Place(self.start, errands, helping.space if helping else None).entering(self.start)

    def _search(self, first: Place, avoid: set[str | None]) -> Reach[Place]:
        terrain, noted = self.terrain, {self.start}

        def moves(place: Place) -> Iterator[tuple[Place, int]]:
            if place != first and (terrain.halt(place.space) or place.space in avoid):
                return
            for there in neighbours(self.grid, place.space):
                if ban := terrain.ban(there):
                    self.barred[there] = ban
                    self.notes[ban] = None
                    continue
                if there not in noted:
                    noted.add(there)
                    self.notes.update(dict.fromkeys([terrain.effect(there), *terrain.passing(there)]))
                if place == first or not terrain.crawl(there):
                    yield place.entering(there), 1

        return reach(first, moves, self.spaces)

    def _end_with_errands(self) -> None:
        """An errand that ends the move leaves one place to end it."""
        for errand in self.errands.at_the_end:
            self.costs = {space: cost for space, cost in self.costs.items() if space == errand.other.space}

    def _head_home(self) -> None:
        """A Bioborg with no weapons goes to its Fortress if it can, and otherwise gets nearer."""
        mover = self.mover
        if not mover.disarmed or mover.weapons or not self.spaces:
            return
        fortress = own_fortress(self.position, mover)
        if fortress is None:
            return
        if fortress.trashed and not mover.held:
            text = f"{mover.name} has no weapons left, but may first go for a Pod to rebuild its Fortress."
            self.allowance.steps.append(Step("gamma.assume.homeward", text))
            return

        def open_ways(here: str) -> Iterator[tuple[str, int]]:
            return ((there, 1) for there in neighbours(self.grid, here) if not self.terrain.ban(there))

        away = reach(fortress.space, open_ways, len(self.grid.spaces)).costs
        ends = [place.space for place in self._search(Place(self.start), set()).costs]
        homeward = [space for space in ends if space in away and away[space] < away.get(self.start, 0)]
        how = f"It cannot get there this turn, so it must end nearer to {fortress.space}."
        if fortress.space in ends:
            homeward, how = [fortress.space], f"It can be in {fortress.space} this turn, so it must."
        duty = Step(
            "gamma.base.disarmed", f"{mover.name} has no weapons left, and must head for its Fortress."
        )
        if not homeward:
            self.allowance.steps += [duty, Step("gamma.assume.homeward", "No move brings it any nearer.")]
            return
        self.allowance.steps += [duty, Step("gamma.assume.homeward", how)]
        self.astray = set(self.costs) - set(homeward)
        self.costs = {space: cost for space, cost in self.costs.items() if space in homeward}

    def _errands_too_far(self) -> Step:
        name = self.mover.name
        if self.astray:
            return Step("gamma.base.disarmed", f"{name} cannot call on {self.goals} and still head home.")
        rule = "gamma.option.stand-help" if self.ask.help_up else self.allowance.steps[0].rule
        order = ", in that order," if len(self.errands.planned) > 1 else ""
        return Step(rule, f"{name} cannot get to {self.goals}{order} this turn.")

    def path(self, end: str) -> list[str]:
        """A shortest way to a space within reach, going round enemy Mines if the allowance permits."""
        found = self._safe if Place(end) in self._safe.costs else self._all
        return [place.space for place in found.path(Place(end))]

    def hits_mine(self, end: str) -> bool:
        """Whether even the safest way to a space within reach meets an enemy Mine."""
        return bool(self.terrain.mined) and not self.terrain.mined.isdisjoint(self.path(end)[1:])


def duty_to_head_home(
    position: GammaPosition, unit: GammaPiece, standings: Standings, deed: str = "Finishing now"
) -> list[Step]:
    """Why a Bioborg with no weapons cannot let this deed end its move where it stands.

    Only a board that keeps turns knows that the move is still to be made.
    """
    if not (unit.disarmed and is_yet_to_finish_moving(position.state, unit)):
        return []
    move = MoveAsk.model_validate({"piece": unit.name})
    if unit.space not in MoveSearch(position, move, standings).astray:
        return []
    text = f"{unit.name} must head for its Fortress. {deed} would end its move too soon."
    return [Step("gamma.base.disarmed", text)]
