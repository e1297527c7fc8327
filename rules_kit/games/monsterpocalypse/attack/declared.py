"""One attack as it was declared, on the battlefield as it stood at that moment."""

from dataclasses import dataclass
from functools import cached_property

from ..battlefield import Battlefield, HeldEffect
from ..conditions import AttackFacts, Failure, failure_of
from ..pieces import Model
from .ask import AttackAsk


@dataclass(frozen=True)
class DeclaredAttack:
    """Each further attack that a trigger grants has its own."""

    field: Battlefield
    ask: AttackAsk
    super_strike: bool
    """Whether an Action Die of this attack's roll shows one."""

    @property
    def attackers(self) -> list[Model]:
        return [self.field[name] for name in self.ask.attacker]

    @property
    def leader(self) -> Model:
        """The model that counts as the attacker for special rules."""
        return self.field[self.ask.attacker[0]]

    @property
    def target(self) -> Model | None:
        return self.field[self.ask.target] if self.ask.target and self.ask.has_target else None

    @cached_property
    def facts(self) -> AttackFacts:
        ask, target = self.ask, self.target
        return AttackFacts(
            self.leader,
            ask.type,
            target.name if target else None,
            ask.action,
            ask.power,
            self.super_strike,
            ask.combo_strike,
        )

    def effects_on(self, model: Model, effect: str) -> list[HeldEffect]:
        """The effects of one kind that a model has in this attack, whether or not their conditions hold."""
        return self.field.effects_on(model, effect, self.ask.type, attacking=model.name in self.ask.attacker)

    def failure(self, held: HeldEffect, model: Model) -> Failure | None:
        """Why one of a model's effects does not apply to this attack."""
        return failure_of(self.field, held, model, self.target or model, self.facts)

    def working(self, model: Model, effect: str) -> list[HeldEffect]:
        """Those of a model's effects of one kind that do apply."""
        return [held for held in self.effects_on(model, effect) if not self.failure(held, model)]

    def treats_as(self, model: Model) -> str:
        return self.facts.treats_as(model)

    @property
    def combo(self) -> HeldEffect | None:
        """Combo Strike, if this is the power attack that it grants."""
        return next(iter(self.working(self.leader, "combo")), None) if self.ask.combo_strike else None
