"""Who may use an Action, and when (rulebook p. 30, with its errata)."""

from collections.abc import Iterator

from rules_kit.core.ruling import Step
from rules_kit.core.words import sentence

from ..pools import dice_text
from ..specials import action_name
from .effects import Use

RULE = "monpoc.base.actions"
SECURED = "monpoc.errata.building-actions"


def _building(use: Use, securer: str | None) -> Iterator[tuple[bool, Step]]:
    name, side = use.actor.name, use.run.side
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


def _repeat(use: Use) -> Iterator[tuple[bool, Step]]:
    field, name = use.run.field, action_name(use.special.name)
    if not use.ask.used:
        return
    for building in field.in_play:
        permit = building.carries("repeat-actions")
        if permit and field.secured_by(building) == use.run.side:
            text = f"Securing {building.name} lets you use {name} twice, and no more."
            yield use.ask.used < 2, Step(permit.rule, text)
            return
    yield False, Step(RULE, f"You have used {name} already in this activation.")


def checks(use: Use) -> Iterator[tuple[bool, Step]]:
    """Each condition that is worth a word, and whether it is met."""
    actor, ask, name, cost = use.actor, use.ask, action_name(use.special.name), use.special.cost
    if use.special.name not in actor.printed():
        yield False, Step(RULE, f"{actor.name} does not have Action: {name}.")
    if not actor.at:
        yield False, Step(RULE, f"{actor.name} is not on the map.")
    elif actor.kind == "building":
        yield from _building(use, use.run.field.secured_by(actor))
    elif not actor.is_fighter:
        yield False, Step(RULE, "Only monsters, units and buildings perform Actions.")
    if actor.is_fighter and actor.side != use.run.side:
        yield False, Step(RULE, f"{actor.name} belongs to the other player.")
    if actor.is_fighter and ask.activation not in (None, actor.kind):
        yield False, Step(RULE, f"A {actor.kind} acts only in a {actor.kind.title()} Activation.")
    if ask.phase not in (None, "advancement", "attack"):
        yield False, Step(RULE, "Actions are for the Advancement Phase and the Attack Phase.")
    if actor.piece.acted:
        yield False, Step(RULE, f"{actor.name} has had its one Action of this activation.")
    if failure := use.failure(use.special.when):
        yield False, Step(use.rule, sentence(failure.reason) or f"What {name} asks for is not met.")
    yield from _repeat(use)
    price, rule = f"{name} costs {dice_text(cost, 'Action')}", RULE if cost == 1 else use.rule
    if ask.pool is not None and ask.pool < cost:
        yield False, Step(rule, f"{price}, and the active pool holds {ask.pool}.")
    else:
        yield True, Step(rule, f"{price}, moved from the active pool to the other.")
