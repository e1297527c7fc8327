"""What objects and rubble do when a combatant comes into their space."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.board.grid import Grid
from rules_kit.core.events import TerrainChanged
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from .crush import CRUSH_RULE, D10, ROLL_PROMPT, D10Roll, crush_step, crushes
from .pieces import OBJECT, OPEN, RUBBLE, BoardCombatant

ObjectRolls = Annotated[tuple[D10Roll, ...], Field(max_length=limits.DICE, title="The d10 for each object")]
_RUBBLE_EFFECTS = "tbs.board.rubble.effects"


class EntryEffects:
    """Follows one combatant through the spaces that it enters, using up its d10 rolls in order."""

    def __init__(self, grid: Grid, piece: BoardCombatant, rolls: Sequence[int]) -> None:
        self._grid, self._piece, self._rolls = grid, piece, rolls
        self.rubble: list[str] = []
        self.objects: list[str] = []
        """Those that it rolls for."""
        self.crushed: list[str] = []

    def start_turn(self, space: str) -> list[Step]:
        if self._grid.terrain(space) != RUBBLE:
            return []
        self.rubble.append(space)
        name = self._piece.name
        effect = "any special rules of that rubble hit it before it moves"
        return [Step(_RUBBLE_EFFECTS, f"{name} starts its turn in rubble, so {effect}.")]

    def enter(self, space: str, terrain: str) -> list[Step]:
        name = self._piece.name
        if terrain == RUBBLE:
            self.rubble.append(space)
            return [Step(_RUBBLE_EFFECTS, f"Any special rules of that rubble hit {name} at once.")]
        if terrain != OBJECT:
            return []
        if self._piece.kind == "character":
            return [Step(CRUSH_RULE, f"{name} is a character, so does not roll to crush the object.")]
        return [self._roll_for(space)]

    def _roll_for(self, space: str) -> Step:
        used = len(self.objects)
        self.objects.append(space)
        roll = self._rolls[used] if used < len(self._rolls) else None
        toughness = self._grid.number(space)
        step = crush_step(f"As a monster, {self._piece.name}", toughness, roll)
        if toughness and roll and crushes(roll, toughness):
            self.crushed.append(space)
            return step.causing(TerrainChanged(space, OPEN, "the object is crushed"))
        return step

    def spare_rolls(self) -> list[Step]:
        spare = len(self._rolls) - len(self.objects)
        if spare <= 0:
            return []
        return [Step(CRUSH_RULE, f"There is no object to roll for with {counted(spare, 'spare d10')}.")]

    def rolls_due(self) -> Chance | None:
        """A d10 for each object that has no roll yet, up to the most that an ask can hold."""
        due = min(len(self.objects), limits.DICE) - len(self._rolls)
        if due <= 0:
            return None
        return Chance(ROLL_PROMPT, (D10,) * due, lambda faces: {"ask.rolls": [*self._rolls, *faces]})

    def answer(self) -> dict[str, list[str]]:
        return {"rubble_effects": self.rubble, "objects": self.objects, "crushed": self.crushed}
