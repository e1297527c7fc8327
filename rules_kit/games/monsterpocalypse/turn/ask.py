"""What a reader asks about a turn in progress."""

from collections.abc import Mapping

from pydantic import Field

from rules_kit.core.input.schema import Name, Schema

from ..actions.ask import ActionAsk
from ..attack.ask import AttackAsk
from ..movement.ask import AdvanceAsk, StepAsk
from ..state import SUPPLY, Activation, Phase, Pool, Used
from .spawn import SpawnAsk

PHASES: Mapping[str, tuple[Phase, ...]] = {
    "unit": ("spawn", "advancement", "attack", "push"),
    "monster": ("power", "advancement", "attack", "push"),
}
DEEDS: Mapping[str, tuple[str, ...]] = {
    "spawn": ("spawn",),
    "advance": ("advancement",),
    "attack": ("attack",),
    "step": ("advancement", "attack"),
    "action": ("advancement", "attack"),
}
"""What a model can do, and in which phases."""


class TurnAsk(Schema):
    """The pools belong to the player whose turn it is, and start as they do in a new game."""

    side: Name = Field(title="Whose turn")
    activation: Activation | None = Field(default=None, title="Activation")
    phase: Phase | None = Field(default=None, title="Phase")
    unit_pool: Pool = Field(default=SUPPLY, title="Action Dice in the Unit Pool")
    power_pool: Pool = Field(default=0, title="Dice in the Power Pool")
    enemy_unit_pool: Pool = Field(default=SUPPLY, title="Action Dice in their Unit Pool")
    enemy_power_pool: Pool = Field(default=0, title="Dice in their Power Pool")
    used: Used = Field(default=(), title="Actions and once-a-turn rules used")
    push: Pool = Field(default=0, title="Dice to push across")
    next_phase: bool = Field(default=False, title="Go on to the next phase")
    skip_to: Phase | None = Field(default=None, title="First skip ahead to this phase")
    spawn: SpawnAsk | None = Field(default=None, title="Spawn")
    advance: AdvanceAsk | None = Field(default=None, title="Advance")
    step: StepAsk | None = Field(default=None, title="Step")
    action: ActionAsk | None = Field(default=None, title="Action")
    attack: AttackAsk | None = Field(default=None, title="Attack")

    def pool(self, activation: str | None) -> int:
        """The Action Dice in the pool that pays for an activation."""
        return self.unit_pool if activation == "unit" else SUPPLY - self.unit_pool

    @property
    def active_pool(self) -> int:
        return self.pool(self.activation)

    @property
    def deed(self) -> str | None:
        """What a model is doing now."""
        return next((key for key in DEEDS if getattr(self, key)), None)

    @property
    def deed_phase(self) -> Phase | None:
        """The phase in which the deed or the push is made."""
        return self.skip_to or self.phase

    @property
    def later_phases(self) -> tuple[Phase, ...]:
        """Those after this one. The Push Phase has none, and nor has one that the activation lacks."""
        phases = PHASES.get(self.activation or "", ())
        return phases[phases.index(self.phase) + 1 :] if self.phase in phases else ()

    @property
    def following_phase(self) -> Phase | None:
        return next(iter(self.later_phases), None)
