"""What each space does to one moving piece and its escort."""

from collections.abc import Iterator, Sequence

from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..pieces import GammaPiece, GammaPosition, enemies, friends, rivals
from ..units import CITY, CRATER, MONSTERS, MOUNTAIN, PLAINS, POD_PATCH, SWAMP, TRASHED_CITY, UNITS, WATER

_BANS = {
    MOUNTAIN: ("gamma.terrain.mountain", "mountains"),
    CRATER: ("gamma.move.rad-crater", "radioactive craters"),
    SWAMP: ("gamma.terrain.swamp", "swamp"),
    WATER: ("gamma.terrain.water", "water"),
}
_SLOW = {CITY: ("gamma.terrain.city", "a city"), WATER: ("gamma.move.bioborg-water", "water")}
_HARMLESS = {
    PLAINS: Step("gamma.terrain.plains", "Plains are open to everyone."),
    TRASHED_CITY: Step("gamma.terrain.trashed-city", "A trashed city counts as plains."),
    POD_PATCH: Step("gamma.terrain.pod-patch", "A pod patch slows nobody."),
    MOUNTAIN: Step("gamma.terrain.mountain", "Mountains only shut out Hover Tanks, Transports and Tubes."),
    CRATER: Step("gamma.terrain.rad-crater", "It may enter a crater, though Pods may mutate there."),
    SWAMP: Step("gamma.terrain.swamp", "Swamp does not slow it."),
    WATER: Step("gamma.terrain.water", "Water does not slow it."),
    CITY: Step("gamma.move.gamma-jet", "A city does not slow a Gamma Jet."),
}


def barred(position: GammaPosition, kind: str, letter: str) -> bool:
    """Whether a kind of unit is shut out of a terrain."""
    if (kind, letter) == ("veteran", SWAMP):
        return position.readings["gamma-veteran-swamp"] == "barred"
    return letter in UNITS[kind].barred


class TerrainEffects:
    """The board as one piece meets it. `walkers` are the kinds of Popcorn that travel beside it.

    The player of each piece in `leave_from` lets it pass through that piece's space.
    """

    def __init__(
        self,
        position: GammaPosition,
        mover: GammaPiece,
        walkers: Sequence[str] = (),
        leave_from: Sequence[str] = (),
    ) -> None:
        self.position = position
        self.grid = position.grid
        self.mover = mover
        self._kinds = tuple(dict.fromkeys((mover.kind, *walkers)))
        self._walks = mover.kind != "gamma-jet" and not mover.flying
        self._escorted = any(kind != "gamma-jet" for kind in walkers)
        self._homes = {friend.at for friend in friends(position, mover) if friend.kind == "fortress"}
        self._enemies: dict[str, list[GammaPiece]] = {}
        for enemy in enemies(position, mover):
            self._enemies.setdefault(enemy.space, []).append(enemy)
        self._leave_from = [position.piece(name) for name in leave_from]
        self._mines = [piece for piece in position.pieces if piece.kind == "mine"]
        self.mined = {mine.at for mine in self._mines if rivals(mover, mine)}

    def ban(self, space: str) -> Step | None:
        """Why the piece cannot enter a space, naming every unit that is shut out."""
        letter = self.grid.terrain(space)
        who = [f"{UNITS[kind].label}s" for kind in self._kinds if barred(self.position, kind, letter)]
        if not who:
            return None
        rule, terrain = _BANS[letter]
        escorted = f", so neither can {self.mover.name}" if self.mover.kind in MONSTERS else ""
        return Step(rule, f"{listed(who)} cannot enter {terrain}{escorted}.")

    def _is_clear_home(self, space: str) -> bool:
        return space in self._homes and self.position.readings["gamma-own-city"] == "clear"

    def _slow(self, space: str) -> tuple[str, str] | None:
        letter = self.grid.terrain(space)
        if letter == CITY and (self._walks or self._escorted) and not self._is_clear_home(space):
            return _SLOW[CITY]
        if letter == WATER and self.mover.kind == "bioborg" and self._walks:
            return _SLOW[WATER]
        return None

    def _gives_leave(self, enemy: GammaPiece) -> bool:
        return any(giver.at == enemy.at and not rivals(giver, enemy) for giver in self._leave_from)

    def _blocking(self, space: str) -> Iterator[tuple[GammaPiece, Step]]:
        """Each enemy in a space that would end the move but for leave to pass, and why."""
        if space not in self._enemies or not (self._walks or self._escorted):
            return
        rule, reading = "gamma.assume.enemy-space", self.position.readings["gamma-enemy-space"]
        for enemy in self._enemies[space]:
            if reading == "stop":
                yield enemy, Step(rule, "Entering an enemy's space ends the move.")
            elif reading == "pass" or enemy.trashed:
                continue
            elif self._walks and enemy.kind == "fortress":
                yield enemy, Step(rule, "Entering the space of a standing enemy Fortress ends the move.")
            elif self._walks and enemy.kind in MONSTERS:
                yield enemy, Step(rule, "Entering the space of an enemy Bioborg ends the move.")
            elif self.mover.kind not in MONSTERS:
                yield enemy, Step(rule, "Popcorn stops when it meets enemy Popcorn.")
            elif self._escorted:
                text = f"Its escort must stop among enemies, so {self.mover.name} stops too."
                yield enemy, Step("gamma.assume.in-the-way", text)

    def crawl(self, space: str) -> Step | None:
        """Why a move that starts in or enters this space is one space in all."""
        slow = self._slow(space)
        if slow and self.position.readings["gamma-slow-terrain"] == "crawl":
            return Step(slow[0], f"A move that starts in or enters {slow[1]} is just 1 space long.")
        return None

    def halt(self, space: str) -> Step | None:
        """Why entering a space ends the move."""
        readings, kind = self.position.readings, self.mover.kind
        if slow := self._slow(space):
            return self.crawl(space) or Step(slow[0], f"Entering {slow[1]} ends the move.")
        in_swamp = self.grid.terrain(space) == SWAMP
        if kind == "bioborg" and self._walks and in_swamp and readings["gamma-swamp-bioborg"] == "stop":
            return Step("gamma.terrain.swamp", "Entering swamp ends a Bioborg's move.")
        return next((why for enemy, why in self._blocking(space) if not self._gives_leave(enemy)), None)

    def setting_out(self) -> list[Step]:
        """That enemies in the piece's own space do not hold it there."""
        if next(self._blocking(self.mover.space), None) is None:
            return []
        return [Step("gamma.assume.in-the-way", "It starts among enemies, but is free to leave.")]

    def effect(self, space: str) -> Step:
        """What entering a space does to the move, even if that is nothing."""
        letter = self.grid.terrain(space)
        if halt := self.halt(space):
            return halt
        if self.mover.kind == "gammasaurus" and letter in (WATER, SWAMP):
            return Step("gamma.option.npc-terrain", "The Gammasaurus treats water and swamp as plains.")
        if self.mover.flying and letter in (CITY, WATER, SWAMP):
            return Step("gamma.base.flying", "No terrain stops a flying Bioborg.")
        if letter == CITY and self._walks:
            return Step("gamma.base.own-city", "The city of its own Fortress is clear ground.")
        return _HARMLESS[letter]

    def passing(self, space: str) -> list[Step]:
        """Why the enemies in a space let the piece by, where that needs saying."""
        standing = [enemy for enemy in self._enemies.get(space, ()) if not enemy.trashed]
        if not standing or self.halt(space):
            return []
        if blockers := dict.fromkeys(enemy.player for enemy, _ in self._blocking(space)):
            return [Step("gamma.base.leave", f"It has leave to pass {space} from {listed(blockers)}.")]
        if not self._walks:
            return [Step("gamma.base.flying", f"It flies over the enemies in {space}.")]
        if self.position.readings["gamma-enemy-space"] == "base":
            return [Step("gamma.assume.enemy-space", f"The enemy Popcorn in {space} cannot stop a Bioborg.")]
        return []

    def mines(self, space: str) -> list[Step]:
        """The Mines that the piece meets on entering a space."""
        if space in self.mined:
            text = f"An enemy Mine strikes in {space}! Version 1.5 does not give its damage."
            return [Step("gamma.faq.own-mine", text)]
        if any(mine.at == space for mine in self._mines):
            return [Step("gamma.faq.own-mine", f"The Mine in {space} is its own, and does no harm.")]
        return []

    def meetings(self, space: str) -> list[Step]:
        """The enemies and Mines that the piece meets on entering a space."""
        steps = []
        if space in self._enemies:
            steps.append(Step("gamma.faq.shared-space", f"Meeting an enemy in {space} forces no battle."))
        return steps + self.mines(space)
