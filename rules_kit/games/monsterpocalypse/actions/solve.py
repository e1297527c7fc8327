"""Who may use an Action, and when (rulebook p. 30, with its errata). `effects` says what each one does."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.ruling import Step
from rules_kit.core.words import listed, sentence

from ..battlefield import Battlefield
from ..cards import find_card
from ..outcome import Outcome, action_dice, noting, refusal
from ..pieces import Model
from ..specials import Special, specials, standard_name
from .effects import EFFECTS, INPUTS, Act, Use, unpublished

RULE = "monpoc.base.actions"
SECURED = "monpoc.errata.building-actions"
_EITHER_ACTIVATION = ("tectonic-shift", "empower")
"""Their cards always allowed it, and a card outranks the old rulebook."""


def actions_of(model: Model) -> list[str]:
    """The Actions on a model's card."""
    return [name for name in model.printed() if name.casefold().startswith("action:")]


def special_for(model: Model, typed: str) -> Special:
    """The Action that a reader means. One that the book does not know costs a die and has no effect here."""
    name = standard_name(typed)
    if name in specials() and name.startswith("Action:"):
        return specials()[name]
    printed = (one for one in actions_of(model) if short(one).casefold() == short(typed).casefold())
    return Special(next(printed, f"Action: {short(typed)}"), "monpoc.assume.action-cards")


def short(action: str) -> str:
    """An Action's name without its prefix."""
    return action.split(":", 1)[-1].strip()


def _building(use: Use, securer: str | None) -> Iterator[tuple[bool, Step]]:
    name = use.actor.name
    if securer is None:
        yield False, Step(SECURED, f"Nobody is securing {name}, so nobody can use its Action.")
        yield False, Step("monpoc.base.securing", "That takes three of your units adjacent, and no enemy.")
    elif securer != use.side:
        yield False, Step(SECURED, f"{sentence(use.side)} is not the side that is securing {name}.")
    else:
        yield True, Step(SECURED, f"Your units are securing {name}, so you may use its Action.")
    if (
        use.ask.activation == "monster"
        and not use.ask.errata
        and use.special.effect not in _EITHER_ACTIVATION
    ):
        yield False, Step(SECURED, "Before the errata, a building acted only in a Unit Activation.")


def _repeat(use: Use) -> Iterator[tuple[bool, Step]]:
    field, name = use.field, short(use.special.name)
    statues = (one for one in field.in_play if field.has(one, "Opportunity"))
    statue = next((one for one in statues if field.secured_by(one) == use.side), None)
    if use.ask.used and statue:
        text = f"Securing {statue.name} lets you use {name} twice, and no more."
        yield use.ask.used < 2, Step("monpoc.fan.opportunity", text)
    elif use.ask.used:
        yield False, Step(RULE, f"You have used {name} already in this activation.")


def _checks(use: Use) -> Iterator[tuple[bool, Step]]:
    """Each condition that is worth a word, and whether it is met."""
    actor, ask, name = use.actor, use.ask, short(use.special.name)
    if use.special.name not in actor.printed():
        yield False, Step(RULE, f"{actor.name} does not have Action: {name}.")
    if not actor.at:
        yield False, Step(RULE, f"{actor.name} is not on the map.")
    elif actor.kind == "building":
        yield from _building(use, use.field.secured_by(actor))
    elif not actor.is_fighter:
        yield False, Step(RULE, "Only monsters, units and buildings perform Actions.")
    if actor.is_fighter and actor.side != use.side:
        yield False, Step(RULE, f"{actor.name} belongs to the other player.")
    if actor.is_fighter and ask.activation not in (None, actor.kind):
        yield False, Step(RULE, f"A {actor.kind} acts only in a {actor.kind.title()} Activation.")
    if ask.phase not in (None, "advancement", "attack"):
        yield False, Step(RULE, "Actions are for the Advancement Phase and the Attack Phase.")
    if actor.piece.acted:
        yield False, Step(RULE, f"{actor.name} has had its one Action of this activation.")
    yield from _repeat(use)
    price = f"{name} costs {action_dice(use.special.amount)}"
    rule = RULE if use.special.amount == 1 else use.rule
    if ask.pool is not None and ask.pool < use.special.amount:
        yield False, Step(rule, f"{price}, and the active pool holds {ask.pool}.")
    else:
        yield True, Step(rule, f"{price}, moved from the active pool to the other.")


def act(field: Battlefield, ask: Act) -> Outcome:
    """Rule on one use of an Action."""
    actor = field[ask.piece]
    special = special_for(actor, ask.action)
    side = ask.side.casefold() if ask.side else field.secured_by(actor) or actor.side
    card = find_card(actor.piece.model, elite=actor.piece.elite).name if actor.piece.model else None
    use = Use(field, actor, special, special.rule_for(card), side, ask)
    effect, needs = EFFECTS.get(special.effect, (unpublished, ()))
    checks = list(_checks(use))
    reasons = [step for met, step in checks if not met]
    verdict = " ".join(
        [f"{actor.name} cannot use {short(special.name)}.", *(one.text for one in reasons[:1])]
    )
    complete = all(getattr(ask, key) is not None for key in needs if key != "to")
    if reasons and not (complete and actor.at):
        return refusal(verdict, reasons)
    deed = effect(use)
    if reasons:
        return refusal(verdict, [*reasons, *(() if deed.answer["legal"] else deed.steps)])
    steps = [*(step for _, step in checks if deed.answer["legal"]), *deed.steps]
    if spare := [
        label for key, label in INPUTS.items() if key not in needs and getattr(ask, key) is not None
    ]:
        steps.append(Step(RULE, f"This Action has no use for {listed(spare, 'or')}."))
    return noting(replace(deed, answer={**deed.answer, "dice": special.amount}, steps=steps), actor, "acted")
