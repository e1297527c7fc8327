"""One attack as it was declared, on the battlefield as it stood at that moment."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield, HeldEffect
from ..conditions import AttackFacts, Failure, failure_of
from ..pieces import Model
from ..specials import Part
from ..unapplied import Parts
from .ask import AttackAsk


@dataclass(frozen=True)
class DeclaredAttack:
    """Each further attack that a trigger grants has its own."""

    field: Battlefield
    ask: AttackAsk
    super_strike: bool
    """Whether an Action Die of this attack's roll shows one."""
    boost_in_play: int | None = None
    """The Boost Dice that a defender takes over, in place of its own, when it attacks back."""
    follow_ups: int = 0
    """How many further attacks its leader has now made in a row."""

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

    def lent(self, model: Model, rule: str) -> list[Step]:
        """Where a model has a rule from in this attack, if it is not its own."""
        return self.field.lent(model, rule, self.ask.type, attacking=model.name in self.ask.attacker)

    def extra_range(self, model: Model, of: str) -> tuple[int, list[Step]]:
        """How many spaces special rules add to one of a model's ranges, and the steps that say so."""
        spaces, steps = 0, []
        for held in self.working(model, "range"):
            if held.effect.of == of:
                spaces += held.effect.amount
                gain = counted(held.effect.amount, "space")
                text = f"{held.special.name} adds {gain} to {model.name}’s range."
                steps += [*self.lent(model, held.special.name), Step(held.rule, text)]
        return spaces, steps

    @property
    def parts(self) -> Parts:
        """What each model does in this attack."""
        parts: list[tuple[Part, Model]] = [(cast(Part, self.ask.stat), model) for model in self.attackers]
        return [*parts, ("target", self.target)] if self.target else parts

    @property
    def combo(self) -> HeldEffect | None:
        """The rule of its brawl that grants this power attack, if the reader says that one does."""
        if not self.ask.combo_strike or self.ask.stat != "power":
            return None
        return combo_of(self.field, self.leader)


def combo_of(field: Battlefield, model: Model) -> HeldEffect | None:
    """The rule by which a hit with a model's brawl earns it a power attack."""
    return next(iter(field.effects_on(model, "combo", "brawl", attacking=True)), None)
