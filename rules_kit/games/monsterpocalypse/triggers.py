"""Finds and fires the special rules that an event sets off, in an attack or outside one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError

from .battlefield import Battlefield
from .conditions import Case
from .pieces import Model
from .resolution import Resolution
from .specials import Effect, Special, standard_name

ANY_CAUSE = ("goes-hyper", "is-destroyed")
"""The events that happen outside attacks too."""
POWERS_UP = "powers-up"
AFTER_ATTACKING = ("after-hitting", "after-attacking")
AFTERWARDS = (*AFTER_ATTACKING, "after-being-hit", "after-being-missed")


@dataclass(frozen=True)
class Trigger:
    """A special rule that is about to resolve."""

    special: Special
    holder: Model
    subject: Model
    carrier: Model
    """The model whose card it comes from, which is not the holder if it was granted."""
    side: str
    """The player who gains by it: its holder's, or for a building the one whose deed it is."""
    delayed: tuple[Effect, ...] = ()
    """The effects that it kept until the attack was over, when it comes up for the second time."""

    def is_lost(self, field: Battlefield) -> bool:
        """Whether the model that it rests on has left the map (rulebook, p. 31).

        What a secured building gives a player is settled at the roll (errata, Martian Command Post).
        """
        if "securing" in self.special.affects:
            return False
        return not field[(self.carrier if self.special.affects else self.holder).name].at


@dataclass(frozen=True, kw_only=True)
class EffectLimits:
    """What the data may say of one effect."""

    keys: tuple[str, ...] = ()
    selects: tuple[str, ...] = ("holder", "subject", "attacker", "adjacent")
    events: tuple[str, ...] = ()
    """The only events on which it makes sense, if not all. An Action counts as the event `action`."""
    needs: tuple[str, ...] = ()
    """The keys that it cannot do without."""
    words: Mapping[str, tuple[str, ...]] | None = None
    """For a key whose words it does not all honour, those that it does."""


@dataclass(frozen=True)
class EffectKind(EffectLimits):
    """The function behind the name of a trigger's effect."""

    apply: Callable[[Any, Any, Effect], object]
    """It takes a `Resolution` and a `Trigger`, or the kinds of them that an attack or an Action has."""


Effects = Mapping[str, EffectKind]


def selected(run: Resolution, trigger: Trigger, effect: Effect) -> list[Model]:
    """The models that an effect acts on, as they are now. Each effect deals with `chosen` itself."""
    field = run.field
    if effect.select == "adjacent":
        centre = field[trigger.subject.name]
        models = field.beside(centre if centre.at else trigger.subject)
    elif effect.select == "attacker":
        models = [field[run.attack.leader.name]] if run.attack else []
    else:
        models = [field[(trigger.subject if effect.select == "subject" else trigger.holder).name]]
    return [model for model in models if field.passes(effect.among, trigger.holder, model)]


def _once_only(field: Battlefield, special: Special) -> bool:
    per = special.per if special.per in ("attack", "turn", "model") else field.readings[special.per]
    return per != "model"


def set_off(
    run: Resolution, field: Battlefield, holder: Model, event: str, subjects: Iterable[str]
) -> Iterator[Trigger]:
    """The holder's rules that this event sets off and has not set off already, as they stand on `field`."""
    attack = run.attack
    attacking = attack is not None and attack.leader.name == holder.name
    side = holder.side if holder.is_fighter else run.acting_side
    for special, carrier in field.rules_on(holder, attack.type if attack else "", attacking=attacking):
        if event not in special.on:
            continue
        carrier.note_use(special.name)
        for name in subjects:
            subject = field.by_name.get(name) or run.field[name]
            trigger = Trigger(special, holder, subject, carrier, side)
            if trigger.is_lost(run.field):
                break
            case = Case(field, special, holder, subject, attack, run.doomed.get(name))
            if failure := case.failure(special.when):
                run.tell(step for step in failure.steps if not run.has_said(step))
                continue
            key = (special.name, holder.name)
            if (key in run.fired and _once_only(field, special)) or (*key, name) in run.fired:
                continue
            run.fired |= {key, (*key, name)}
            yield trigger


def apply_effects(run: Resolution, trigger: Trigger, effects: Iterable[Effect], known: Effects) -> None:
    """Apply effects in order, each if its own conditions hold."""
    harm = run.doomed.get(trigger.subject.name)
    for effect in effects:
        case = Case(run.field, trigger.special, trigger.holder, trigger.subject, run.attack, harm)
        if failure := case.failure(effect.when):
            run.tell(failure.steps)
        else:
            cited = trigger.special.model_copy(update={"rule": effect.rule or trigger.special.rule})
            known[effect.effect].apply(run, replace(trigger, special=cited), effect)


def goes_ahead(run: Resolution, trigger: Trigger) -> bool:
    """Whether a rule that has been set off is used, with the reason if it is not."""
    special = trigger.special
    run.triggers_resolved += 1
    if run.triggers_resolved > limits.TRIGGERS:
        deed = "attack" if run.attack else "move"
        raise ScenarioError(f"this {deed} sets off too many rules. The most allowed is {limits.TRIGGERS}.")
    noted = special.name
    if trigger.side != run.side:
        noted = f"{special.name} ({trigger.side})"  # Each player has a use of their own.
    if special.per == "turn" and noted in map(standard_name, run.used):
        run.say(special.rule, f"{special.name} works only once a turn, and has been used.")
        return False
    if special.optional and not run.agrees(special.name):
        run.say(special.rule, f"{special.name} is not used.")
        return False
    if special.per == "turn":
        run.use_up(noted)
    return True


def settle(run: Resolution, rule: str, fire: Callable[[Trigger], None]) -> None:
    """Say what the damage just dealt leaves of each monster, and fire the rules of those that go hyper."""
    while wounded := run.wounded:
        run.wounded = {}
        for name, was in wounded.items():
            now = run.field[name]
            if was.health == now.health:
                continue
            result = f"drops from {was.health} to {now.health} health" + ("" if now.health else ": destroyed")
            run.say(rule, f"{name} {result}.")
            if any("goes-hyper" in held.special.on for held in run.field.rules_on(was)):
                was.need("hyper_at", was.piece.hyper_at)
            if now.is_hyper and not was.is_hyper:
                _go_hyper(run, was, fire)


def _go_hyper(run: Resolution, alpha: Model, fire: Callable[[Trigger], None]) -> None:
    name = alpha.name
    if name not in run.gone_hyper:
        run.gone_hyper.append(name)
    if run.field[name].health:
        run.news.append(f"{name} goes hyper.")
    dealt_to = ", though all this damage counts as dealt to its alpha form" if run.attack else ""
    run.say("monpoc.base.hyper", f"{name} goes hyper{dealt_to}.")
    alpha = alpha.moved(run.field[name].at)
    for trigger in set_off(run, run.field.put(alpha), alpha, "goes-hyper", [name]):
        fire(trigger)


def finish_damage(run: Resolution, known: Effects) -> None:
    """Follow up damage dealt outside an attack: go hyper, fire the destroyed's rules, and remove them."""
    rule = "monpoc.errata.hazard-damage"

    def fire(trigger: Trigger) -> None:
        if not trigger.is_lost(run.field) and goes_ahead(run, trigger):
            apply_effects(run, trigger, trigger.special.do, known)

    settle(run, rule, fire)
    while run.doomed:
        name, harm = next(iter(run.doomed.items()))
        run.say(harm.rule, f"{name} is destroyed by {harm.cause}.")
        for trigger in list(set_off(run, run.field, run.field[name], "is-destroyed", [name])):
            fire(trigger)
        run.remove(name, harm.cause, run.destroyed)
        del run.doomed[name]
        settle(run, rule, fire)
