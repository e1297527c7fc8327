"""Who may use an Action, and when (rulebook p. 30, with its errata)."""

from collections.abc import Iterator

from rules_kit.core.errors import MissingInputError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, sentence

from ..battlefield import Battlefield, within
from ..conditions import Case
from ..pieces import Model
from ..pools import dice_text
from ..specials import Special, action_name
from .effects import ActionUse

RULE = "monpoc.base.actions"
SECURED = "monpoc.errata.building-actions"


def _building(use: ActionUse, securer: str | None) -> Iterator[tuple[bool, Step]]:
    name, side = use.holder.name, use.side
    if securer is None:
        yield False, Step(SECURED, f"Nobody is securing {name}, so nobody can use its Action.")
        yield False, Step("monpoc.base.securing", "That takes three of your units adjacent, and no enemy.")
    elif securer != side:
        yield False, Step(SECURED, f"{sentence(side)} is not the side that is securing {name}.")
    else:
        yield True, Step(SECURED, f"Your units are securing {name}, so you may use its Action.")
    # A card that always allowed either activation outranks the old rulebook.
    if use.ask.activation == "monster" and not use.ask.errata and not use.special.either_activation:
        yield False, Step(SECURED, "Before the errata, a building acted only in a Unit Activation.")


def _repeat(field: Battlefield, use: ActionUse) -> Iterator[tuple[bool, Step]]:
    name = action_name(use.special.name)
    if not use.ask.used:
        return
    if permit := field.repeat_permit(use.side):
        text = f"Securing {permit.carrier.name} lets you use {name} twice, and no more."
        yield use.ask.used < 2, Step(permit.special.rule, text)
    else:
        yield False, Step(RULE, f"You have used {name} already in this activation.")


def _unmet(field: Battlefield, special: Special, actor: Model, subject: Model) -> list[str]:
    failure = Case(field, special, actor, subject).failure(special.when)
    if failure is None:
        return []
    return [sentence(failure.reason) or f"What {action_name(special.name)} asks for is not met."]


def target_faults(field: Battlefield, special: Special, actor: Model, target: Model) -> list[str]:
    """Every reason that an Action cannot be used on this model. A building `actor` has its user's side."""
    if not target.at:
        return [f"{target.name} is not on the map."]
    reasons = field.faults(special.target, actor, target)
    if special.within is not None and not within(special.within, actor, target):
        reasons.append(f"{target.name} is more than {counted(special.within, 'space')} from {actor.name}.")
    return reasons or _unmet(field, special, actor, target)


def could_target(field: Battlefield, use: ActionUse, model: Model) -> bool:
    """Whether nothing that is known of a model stops it being the target."""
    try:
        return not target_faults(field, use.special, use.holder, model)
    except MissingInputError:
        return True


def checks(field: Battlefield, use: ActionUse) -> Iterator[tuple[bool, Step]]:
    """Each condition that is worth a word, and whether it is met."""
    actor, ask, special = use.holder, use.ask, use.special
    name, cost = action_name(special.name), special.cost
    if special.name not in actor.printed():
        yield False, Step(RULE, f"{actor.name} does not have Action: {name}.")
    if not actor.at:
        yield False, Step(RULE, f"{actor.name} is not on the map.")
    elif actor.kind == "building":
        yield from _building(use, field.secured_by(actor))
    elif not actor.is_fighter:
        yield False, Step(RULE, "Only monsters, units and buildings perform Actions.")
    if actor.is_fighter and actor.side != use.side:
        yield False, Step(RULE, f"{actor.name} belongs to the other player.")
    if actor.is_fighter and ask.activation not in (None, actor.kind):
        yield False, Step(RULE, f"A {actor.kind} acts only in a {actor.kind.title()} Activation.")
    if special.activation and ask.activation not in (None, special.activation):
        yield False, Step(special.rule, f"{name} is only for a {special.activation.title()} Activation.")
    if ask.phase not in (None, "advancement", "attack"):
        yield False, Step(RULE, "Actions are for the Advancement Phase and the Attack Phase.")
    if actor.piece.acted:
        yield False, Step(RULE, f"{actor.name} has had its one Action of this activation.")
    if not special.target:
        yield from ((False, Step(special.rule, text)) for text in _unmet(field, special, actor, actor))
    yield from _repeat(field, use)
    price, rule = f"{name} costs {dice_text(cost, 'Action')}", RULE if cost == 1 else special.rule
    if ask.pool is not None and ask.pool < cost:
        yield False, Step(rule, f"{price}, and the active pool holds {ask.pool}.")
    else:
        yield True, Step(rule, f"{price}, moved from the active pool to the other.")
