"""Where the book sends its pieces in step 4. It looks one move and one battle ahead."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf
from random import Random

from rules_kit.core.board.reach import reach
from rules_kit.core.moves import Advice, Move
from rules_kit.core.words import counted

from ..battle.ranges import targets
from ..coups import has_coup
from ..explore.trials import Trials
from ..movement.allowance import reasons_to_stay
from ..movement.terrain import TerrainEffects
from ..pieces import GammaPiece, enemies, neighbours, of_kind, own_fortress, shelter
from ..sequence import is_yet_to_finish_moving, piece_of
from ..units import POPCORN
from .moves import Moves

_COUP, _HOME, _BATTLE, _POD, _SPACE = 100, 90, 25, 7, 2
"""What the book gives for a coup, its own Fortress, a battle in the field, a Pod and a space nearer."""
_FULL_ESCORT = 12
"""With so many units, a Bioborg leaves any others at home as a guard."""
_LEAST_NERVE = 0.05
_NEXT_ROUND = 0.5
"""The weight of a threat that is still a round away."""


def nerve(now: Moves) -> float:
    """The least chance on which the book storms a Fortress. It falls each round, so that no siege lasts."""
    if now.state.rounds_left == 1:
        return _LEAST_NERVE
    return max(_LEAST_NERVE, 0.75 - 0.06 * int(now.state.round))


def is_prize(now: Moves, target: GammaPiece) -> bool:
    """Whether beating this piece would earn the player a coup."""
    fortress = shelter(now.position, target)
    return fortress is not None and not has_coup(now.standings.named(now.player), fortress.player)


def chance_against_pods(trials: Trials, attacker: GammaPiece, target: GammaPiece) -> float:
    """The attacker's chance of winning, if both sides burn all that they may."""
    chances = []
    for leader in trials.leaders(target):
        attack = trials.dearest({"attacker": attacker.name, "target": leader.name}, "attacker")
        if trial := attack and trials.dearest(attack.keys, "defender"):
            chances.append(float(trial.odds.wins))
    return min(chances, default=0)


def spaces_to(terrain: TerrainEffects, goal: str) -> dict[str, int]:
    """How far each space is from a goal, over ground that the piece can enter."""

    def ways(here: str) -> Iterator[tuple[str, int]]:
        return ((there, 1) for there in neighbours(terrain.grid, here) if not terrain.ban(there))

    return {} if terrain.ban(goal) else dict(reach(goal, ways, len(terrain.grid.spaces)).costs)


class _March:
    """The worth of each move of the player's Bioborg."""

    def __init__(self, now: Moves, bioborg: GammaPiece) -> None:
        self.now, self.bioborg = now, bioborg
        self.search = now.trials.search(bioborg)
        self.home = own_fortress(now.position, bioborg) or bioborg
        self.from_home = spaces_to(self.search.terrain, self.home.space)
        rivals = [one for one in enemies(now.position, bioborg) if one.kind == "bioborg" and not one.stunned]
        self._rivals = [now.trials.search(one) for one in rivals]
        self._worths: dict[str, tuple[float, str]] = {}

    def _nearest(self, pieces: list[GammaPiece]) -> GammaPiece | None:
        away = spaces_to(self.search.terrain, self.search.start)
        return min((one for one in pieces if one.at in away), key=lambda one: away[one.space], default=None)

    def _storming(self, fortress: GammaPiece) -> float:
        there = self.now.trials.after(self.search, fortress.space)
        return chance_against_pods(there, self.bioborg, fortress)

    @cached_property
    def goal(self) -> tuple[GammaPiece | None, str]:
        """What the Bioborg heads for, and why."""
        now, bioborg = self.now, self.bioborg
        pod = self._nearest(of_kind(now.position, "pod")) if bioborg.room else None
        if self.home.trashed and bioborg.held:
            return self.home, "Your Fortress needs a Pod to stand again."
        if self.home.trashed:
            return pod, "It needs a Pod to rebuild your Fortress."
        forts = [
            one for one in enemies(now.position, bioborg) if one.kind == "fortress" and is_prize(now, one)
        ]
        if weak := self._nearest([one for one in forts if self._storming(one) >= nerve(now)]):
            return weak, f"It heads for {weak.name}, which looks weak enough to storm."
        if pod:
            return pod, f"It heads for the Pod in {pod.space}, which is worth a die in battle."
        return self._nearest(forts), "It closes in on a rival's Fortress."

    @cached_property
    def from_goal(self) -> dict[str, int]:
        goal, _ = self.goal
        return spaces_to(self.search.terrain, goal.space) if goal else {}

    def _gains(self, there: Trials) -> Iterator[tuple[float, str]]:
        bioborg = there.position.piece(self.bioborg.name)
        for target in {one.at: one for one in targets(there.position, bioborg)}.values():
            chance = chance_against_pods(there, bioborg, target)
            why = f"From there it would beat {target.name} about {min(chance, 0.99):.0%} of the time."
            if is_prize(self.now, target) and chance >= nerve(self.now):
                yield _COUP * chance, why
            elif target.side and not shelter(there.position, target):
                yield _BATTLE * (chance - 0.6), why

    def _risks(self, there: Trials, space: str) -> Iterator[float]:
        """A rival that has moved strikes where it stands, or next round if the Bioborg is far from home."""
        is_recallable = self.from_home.get(space, len(self.from_home)) <= self.search.spaces
        for rival in self._rivals:
            may_move = is_yet_to_finish_moving(self.now.state, rival.mover)
            reached = rival.costs if may_move else {rival.start: 0}
            stakes = {space: float(_BATTLE)} if space in reached else {}
            if self.home.is_standing_fortress and self.home.at in reached:
                stakes[self.home.space] = _HOME
            elif self.home.is_standing_fortress and not is_recallable:
                race = spaces_to(rival.terrain, self.home.space).get(rival.start, inf)
                if race <= self.from_home.get(space, 0):
                    stakes[self.home.space] = _HOME * _NEXT_ROUND * nerve(self.now)
            for place, stake in stakes.items():
                victim = there.position.piece(self.bioborg.name if place == space else self.home.name)
                yield stake * chance_against_pods(there.after(rival, place), rival.mover, victim)

    def worth(self, space: str) -> tuple[float, str]:
        """What it is worth to end the move in a space, and the main reason."""
        if space not in self._worths:
            there = self.now.trials.after(self.search, space)
            gain, why = max(self._gains(there), default=(0, ""))
            if gain <= 0:
                gain, why = 0, "It guards your Fortress." if space == self.home.at else self.goal[1]
            risk = max(self._risks(there, space), default=0)
            self._worths[space] = gain - risk, why
        return self._worths[space]

    def _progress(self, space: str, pods: int) -> float:
        """What a move gains in Pods, less the way still to go. A trashed Fortress makes both urgent."""
        if not self.home.trashed:
            return _POD * pods - _SPACE * self.from_goal.get(space, 0)
        if pods > 0 or self.bioborg.held:
            return _HOME + _POD * pods - _BATTLE * self.from_home.get(space, 0) / 2
        return -_BATTLE * self.from_goal.get(space, 0) / 2

    def best(self, random: Random) -> Advice | None:
        """None if the Bioborg is best where it is."""
        now, bioborg = self.now, self.bioborg
        scored: list[tuple[float, Advice | None]] = []
        if bioborg.space in self.search.costs and not bioborg.prone:
            scored.append((self.worth(bioborg.space)[0] + self._progress(bioborg.space, 0) + 0.5, None))
        for heap in (None, *(of_kind(now.position, "pod") if bioborg.room else ())):
            pods = min(heap.held, bioborg.room) if heap else 0
            for move in now.walks(bioborg, {"pick_up": heap.name} if heap else {}):
                worth, why = self.worth(move.ask["to"])
                why = f"It gains {counted(pods, 'Pod')}. {why}" if pods else why
                worth += self._progress(move.ask["to"], pods - 1 if "stand" in move.ask else pods)
                scored.append((worth + random.random() / 4, Advice(move, why)))
        return max(scored, key=lambda entry: entry[0], default=(0, None))[1]


def _is_cut_off(now: Moves, bioborg: GammaPiece, walkers: Sequence[str]) -> bool:
    """Whether these kinds of Popcorn would keep a Bioborg from every rival's Fortress."""
    away = spaces_to(TerrainEffects(now.position, bioborg, walkers), bioborg.space)
    return all(one.at not in away for one in enemies(now.position, bioborg) if one.kind == "fortress")


def _pods_at_hand(now: Moves, bioborg: GammaPiece) -> Iterator[Move]:
    """Once its move is over, a Bioborg loses nothing by taking the Pods in its space."""
    for errand in now.errands(bioborg):
        source = errand.get("pick_up") or errand.get("take_from")
        if source and now.position.piece(source).at == bioborg.at:
            yield from now.walks(bioborg, errand)


def _bioborgs_advice(now: Moves, bioborg: GammaPiece, random: Random) -> Advice | None:
    if reasons_to_stay(now.position, bioborg):
        move = next(_pods_at_hand(now, bioborg), None)
        return Advice(move, "Each Pod that a Bioborg holds is worth a die in battle.") if move else None
    escorts = list(now.escorts(bioborg))
    if _is_cut_off(now, bioborg, bioborg.escort):
        for move in escorts:
            if set(move.ask.get("leave", ())) - {"gamma-jet"}:
                return Advice(move, "They cannot cross the ground between here and any rival's Fortress.")
    leaves_a_guard = shelter(now.position, bioborg) and len(bioborg.escort) >= _FULL_ESCORT
    if escorts and "join" in escorts[0].ask and not bioborg.disarmed and not leaves_a_guard:
        kinds = [now.position.piece(name).kind for name in escorts[0].ask["join"]]
        if not _is_cut_off(now, bioborg, [*bioborg.escort, *kinds]):
            return Advice(escorts[0], "Each unit adds to its Bioborg's total.")
    return _March(now, bioborg).best(random)


def _popcorns_advice(now: Moves, unit: GammaPiece, bioborg: GammaPiece) -> Advice | None:
    """It joins its Bioborg's siege if it can get there, and otherwise guards the Fortress."""
    position, search = now.position, now.trials.search(unit)
    home = own_fortress(position, unit) or bioborg
    if unit.is_carrier and unit.at == home.at:
        for move in now.walks(unit, {"give_to": home.name}):
            if move.ask["to"] == home.at:
                return Advice(move, "A Fortress can burn Pods, and Popcorn cannot.")
    goal, why = home.space, "It goes back to guard your Fortress."
    besieged = [one for one in enemies(position, unit) if one.at == bioborg.at and is_prize(now, one)]
    if besieged and bioborg.at in search.costs and all(one.at != home.at for one in enemies(position, unit)):
        goal, why = bioborg.space, f"It joins {bioborg.name} in the siege."
    away = spaces_to(search.terrain, goal)
    nearer = [move for move in now.walks(unit, {}) if away.get(move.ask["to"], inf) < away.get(unit.space, 0)]
    return Advice(min(nearer, key=lambda move: away[move.ask["to"]]), why) if nearer else None


def march(now: Moves, random: Random) -> Advice | None:
    """The Bioborg moves first, and then any Popcorn that is out of place."""
    bioborg = piece_of(now.position, now.player, "bioborg")
    assert bioborg
    if advice := _bioborgs_advice(now, bioborg, random):
        return advice
    units = (unit for unit in now.actors if unit.kind in POPCORN and (unit.is_carrier or not unit.move_over))
    return next(filter(None, (_popcorns_advice(now, unit, bioborg) for unit in units)), None)
