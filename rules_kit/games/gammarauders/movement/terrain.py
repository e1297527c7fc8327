"""What each space does to one moving piece and its escort."""

from collections.abc import Sequence

from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..pieces import GammaPiece, GammaPosition, enemies, rivals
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
    """The board as one piece meets it. `walkers` are the kinds of Popcorn that travel beside it."""

    def __init__(self, position: GammaPosition, mover: GammaPiece, walkers: Sequence[str] = ()) -> None:
        self.position = position
        self.grid = position.grid
        self.mover = mover
        self._kinds = tuple(dict.fromkeys((mover.kind, *walkers)))
        self._enemy_spaces = {enemy.at for enemy in enemies(position, mover)}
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

    def _slow(self, space: str) -> tuple[str, str] | None:
        letter, kind = self.grid.terrain(space), self.mover.kind
        slows = (letter == CITY and kind != "gamma-jet") or (letter == WATER and kind == "bioborg")
        return _SLOW[letter] if slows else None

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
        if kind == "bioborg" and in_swamp and readings["gamma-swamp-bioborg"] == "stop":
            return Step("gamma.terrain.swamp", "Entering swamp ends a Bioborg's move.")
        if space in self._enemy_spaces and kind != "gamma-jet" and readings["gamma-enemy-space"] == "stop":
            return Step("gamma.assume.enemy-space", "Entering an enemy's space ends the move.")
        return None

    def effect(self, space: str) -> Step:
        """What entering a space does to the move, even if that is nothing."""
        letter = self.grid.terrain(space)
        if halt := self.halt(space):
            return halt
        if self.mover.kind == "gammasaurus" and letter in (WATER, SWAMP):
            return Step("gamma.option.npc-terrain", "The Gammasaurus treats water and swamp as plains.")
        return _HARMLESS[letter]

    def meetings(self, space: str) -> list[Step]:
        """The enemies and Mines that the piece meets on entering a space."""
        steps = []
        if space in self._enemy_spaces:
            steps.append(Step("gamma.faq.shared-space", f"Meeting an enemy in {space} forces no battle."))
        if space in self.mined:
            text = f"An enemy Mine strikes in {space}! Version 1.5 leaves its damage to the 1987 rulebook."
            steps.append(Step("gamma.faq.own-mine", text))
        elif any(mine.at == space for mine in self._mines):
            steps.append(Step("gamma.faq.own-mine", f"The Mine in {space} is its own, and does no harm."))
        return steps
