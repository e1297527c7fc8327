"""The question `card`: a known model's figures and errata, found by Faction or by rule."""

from collections.abc import Sequence

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Name, Schema, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from .card_page import is_whole, not_applied, page
from .cards import Card, agenda_of, find_card, known_cards
from .pieces import Piece
from .specials import standard_name

ANY = "Any"
_GROUPS = {"building": "Buildings", "asset": "Assets"}
_INFERRED = "Faction not known"
"""Finds the cards whose Faction is only inferred. No form offers it, but a stored scenario may hold it."""


class CardAsk(Schema):
    """Which card to show. Where the filters leave `model` out, the first that they allow is shown."""

    faction: Name = Field(default=ANY, title="Faction")
    rule: Name = Field(default=ANY, title="Special rule")
    model: Name | None = Field(default=None, title="Model")
    damage: Count = Field(default=0, title="Damage taken")


def _group(model: Card) -> str:
    return model.faction or _GROUPS[model.kind]


def _rules(model: Card) -> set[str]:
    return {*model.rules(), *model.rules(hyper=True)}


def factions() -> list[str]:
    return [ANY, *sorted(set(map(_group, known_cards().values())))]


def printed_rules() -> list[str]:
    return [ANY, *sorted(set().union(*map(_rules, known_cards().values())))]


def matching(faction: str, rule: str) -> list[Card]:
    faction = match("faction", faction, [*factions(), _INFERRED])
    rule = match("rule", standard_name(rule), printed_rules())
    found = [one for one in known_cards().values() if rule in (ANY, *_rules(one))]
    if faction == _INFERRED:
        found = [one for one in found if one.faction_inferred]
    elif faction != ANY:
        found = [one for one in found if _group(one) == faction]
    return sorted(found, key=lambda model: model.name)


def card_on_show(found: Sequence[Card], name: str | None) -> Card | None:
    wanted = find_card(name) if name else None
    return wanted if wanted in found else next(iter(found), None)


def _title(card: Card) -> str:
    if card.faction is None:
        return f"{card.name} is {'an' if card.kind == 'asset' else 'a'} {card.kind}, and has no Agenda."
    return f"{card.name} is a {card.kind} of the {agenda_of(card.faction)} ({card.faction})."


def _health_step(health: int, hyper_at: int) -> Step:
    form = "in hyper form" if health <= hyper_at else "in alpha form"
    text = f"It is hyper at {hyper_at} health or less. At {health} it is {form if health else 'destroyed'}."
    return Step("monpoc.base.hyper", text)


def _solve(position: Position[Piece], ask: CardAsk) -> Ruling:
    try:
        found = matching(ask.faction, ask.rule)
        model = card_on_show(found, ask.model)
    except ScenarioError as error:
        raise ScenarioError(f"ask: {error}") from None
    names = [one.name for one in found]
    if model is None:
        step = Step("monpoc.fan.figures", "Only some of the game's cards are known to this book.")
        return Ruling("No known model has both that Faction and that rule.", {"matches": names}, (step,))
    card, steps = model.figures(), []
    health = max(card["health"] - ask.damage, 0) if "health" in card else None
    hyper = health is not None and health <= card["hyper_at"]
    guesses = {path: int(position.readings[reading]) for path, reading in model.guessed.items()}
    answer = {
        "matches": names,
        "model": model.name,
        "hyper": hyper,
        "figures": model.figures(hyper=hyper) | guesses,
        "agenda": agenda_of(model.faction),
        "errata": {form: list(model.errata(hyper=side).values()) for form, side in model.forms.items()},
        "not_applied": not_applied(model),
        "whole": is_whole(model),
    }
    verdict = _title(model)
    if len(found) < len(known_cards()):
        verdict += f" {counted(len(found), 'card')} found: {listed(names)}."
    if health is not None:
        steps.append(_health_step(health, card["hyper_at"]))
    elif ask.damage:
        steps.append(Step("monpoc.base.damage", "Any damage at all destroys it."))
    if ask.model and (wanted := find_card(ask.model)) is not model:
        steps.append(
            Step("monpoc.fan.figures", f"{wanted.name} is not shown, as it does not fit the search.")
        )
    return Ruling(verdict, answer, (*steps, *page(model, position.readings)), workings=health)


CARD = Question("What is on a model's card?", CardAsk, _solve)
