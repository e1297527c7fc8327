"""The question `card`: a known model's figures and errata, found by Faction or by rule."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules_kit.core.catalogue import rules_of
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Name, Schema, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from .cards import Card, find_card, known_cards
from .pieces import Piece
from .specials import specials, standard_name

ANY = "Any"
_GROUPS = {"building": "Buildings", "asset": "Assets"}


class CardAsk(Schema):
    """Which card to show. Where the filters leave `model` out, the first that they allow is shown."""

    faction: Name = Field(default=ANY, title="Faction")
    rule: Name = Field(default=ANY, title="Special rule")
    model: Name | None = Field(default=None, title="Model")
    damage: Count = Field(default=0, title="Damage taken")


def _group(model: Card) -> str:
    return model.faction or _GROUPS.get(model.kind, "Faction not known")


def _rules(model: Card) -> set[str]:
    return {*model.rules(), *model.rules(hyper=True)}


def factions() -> list[str]:
    return [ANY, *sorted(set(map(_group, known_cards().values())))]


def printed_rules() -> list[str]:
    return [ANY, *sorted(set().union(*map(_rules, known_cards().values())))]


def matching(faction: str, rule: str) -> list[Card]:
    faction, rule = match("faction", faction, factions()), match("rule", standard_name(rule), printed_rules())
    found = (
        one for one in known_cards().values() if faction in (ANY, _group(one)) and rule in (ANY, *_rules(one))
    )
    return sorted(found, key=lambda model: model.name)


def card_on_show(found: Sequence[Card], name: str | None) -> Card | None:
    wanted = find_card(name) if name else None
    return wanted if wanted in found else next(iter(found), None)


def _form_name(hyper: bool) -> str:
    return "hyper" if hyper else "alpha"


def _steps(model: Card, health: int | None, hyper: bool) -> Iterator[Step]:
    if model.kind == "monster":
        at = model.figures()["hyper_at"]
        form = _form_name(hyper) if health else "destroyed"
        yield Step("monpoc.base.hyper", f"It is hyper at {at} health or less. At {health} it is {form}.")
    for key in (model.errata() | model.errata(hyper=True)).values():
        yield Step(key, f"Errata: {rules_of('monsterpocalypse')[key].text}")
    if unknown := [rule for rule in model.rules(hyper=hyper) if rule not in specials()]:
        yield Step("monpoc.assume.not-applied", f"This book does not apply {listed(unknown, 'or')}.")
    gaps = "" if model.complete else " Some of this card was not found."
    sources = listed(credit.split(" (")[0] for credit in model.credits)
    yield Step("monpoc.fan.figures", f"Figures from {sources}.{gaps} {model.note}".strip())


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
    card = model.figures()
    health = max(card["health"] - ask.damage, 0) if "health" in card else None
    hyper = health is not None and health <= card["hyper_at"]
    answer = {"matches": names, "model": model.name, "hyper": hyper, "figures": model.figures(hyper=hyper)}
    form = "" if health is None else f", {_form_name(hyper)} form"
    verdict = f"{model.name} ({_group(model)}){form}."
    if len(found) < len(known_cards()):
        verdict += f" {counted(len(found), 'card')} found: {listed(names)}."
    steps = list(_steps(model, health, hyper))
    if ask.damage and health is None:
        steps.insert(0, Step("monpoc.base.damage", "Any damage at all destroys it."))
    if ask.model and (wanted := find_card(ask.model)) is not model:
        steps.append(
            Step("monpoc.fan.figures", f"{wanted.name} is not shown, as it does not fit the search.")
        )
    return Ruling(verdict, answer, tuple(steps), workings=health)


CARD = Question("What is on a model's card?", CardAsk, _solve)
