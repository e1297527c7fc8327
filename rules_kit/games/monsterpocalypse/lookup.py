"""The question `card`: a known model's figures and errata, found by Faction or by rule."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from rules_kit.core.catalogue import rules_of
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Name, Schema, match
from rules_kit.core.pictures import Meter, Overlay, Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input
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


def _factions() -> list[str]:
    return [ANY, *sorted(set(map(_group, known_cards().values())))]


def _all_rules() -> list[str]:
    return [ANY, *sorted(set().union(*map(_rules, known_cards().values())))]


def _matches(faction: str, rule: str) -> list[Card]:
    faction, rule = match("faction", faction, _factions()), match("rule", standard_name(rule), _all_rules())
    found = (
        one for one in known_cards().values() if faction in (ANY, _group(one)) and rule in (ANY, *_rules(one))
    )
    return sorted(found, key=lambda model: model.name)


def _shown(found: Sequence[Card], name: str | None) -> Card | None:
    wanted = find_card(name) if name else None
    return wanted if wanted in found else next(iter(found), None)


def _steps(model: Card, health: int | None, hyper: bool) -> Iterator[Step]:
    if model.kind == "monster":
        at = model.figures()["hyper_at"]
        form = "destroyed" if not health else "hyper" if hyper else "alpha"
        yield Step("monpoc.base.hyper", f"It is hyper at {at} health or less. At {health} it is {form}.")
    for rule in rules_of("monsterpocalypse").values():
        if model.errata and rule.id.startswith(f"{model.errata}."):
            yield Step(rule.id, f"Errata: {rule.text}")
    if unknown := [rule for rule in model.rules(hyper=hyper) if rule not in specials()]:
        yield Step("monpoc.assume.not-applied", f"This book does not apply {listed(unknown, 'or')}.")
    gaps = "" if model.complete else " Some of this card was not found."
    sources = listed(credit.split(" (")[0] for credit in model.credits)
    yield Step("monpoc.fan.figures", f"Figures from {sources}.{gaps} {model.note}".strip())


def _solve(position: Position[Piece], ask: CardAsk) -> Ruling:
    try:
        found = _matches(ask.faction, ask.rule)
        model = _shown(found, ask.model)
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
    verdict = f"{model.name} ({_group(model)})" + (
        "" if health is None else f", {'hyper' if hyper else 'alpha'} form"
    )
    verdict += (
        "."
        if len(found) == len(known_cards())
        else f". {counted(len(found), 'card')} found: {listed(names)}."
    )
    meters = () if health is None else (Meter("Health", health, card["health"]),)
    steps = list(_steps(model, health, hyper))
    if ask.damage and health is None:
        steps.insert(0, Step("monpoc.base.damage", "Any damage at all destroys it."))
    if ask.model and (wanted := find_card(ask.model)) is not model:
        steps.append(
            Step("monpoc.fan.figures", f"{wanted.name} is not shown, as it does not fit the search.")
        )
    return Ruling(verdict, answer, tuple(steps), Overlay(meters=meters))


def _attack(stats: dict[str, Any]) -> str:
    dice = f"{stats.get('action', '?')} Action + {stats.get('boost', '?')} Boost"
    return ", ".join([*([f"RNG {stats['rng']}"] if "rng" in stats else []), dice, *stats.get("rules", ())])


def _column(model: Card, hyper: bool) -> Iterator[tuple[str, str]]:
    card = model.figures(hyper=hyper)
    numbers = {"unit": ("cost", "spd", "def"), "monster": ("spd", "def")}.get(model.kind, ("def",))
    yield from (("Cost" if key == "cost" else key.upper(), str(card.get(key, "?"))) for key in numbers)
    for key in {"unit": ("brawl", "blast"), "monster": ("brawl", "blast", "power")}.get(model.kind, ()):
        yield (
            key.title(),
            _attack(card[key]) if key in card else "none" if key in model.lacks(hyper=hyper) else "?",
        )
    yield "Special rules", ", ".join(card.get("rules", ())) or ("none" if model.complete else "?")


def _sheet(position: Position[Piece], ask: CardAsk, ruling: Ruling) -> Sheet | None:
    if "model" not in ruling.answer:
        return None
    model = known_cards()[ruling.answer["model"]]
    forms = ("Alpha", "Hyper") if model.kind == "monster" else (model.kind.title(),)
    columns = [dict(_column(model, form == "Hyper")) for form in forms]
    rows = tuple((label, *(column[label] for column in columns)) for label in columns[0])
    return Sheet(f"{model.name}, as transcribed by fans", ("", *forms), rows)


def _form(position: Position[Piece]) -> Sequence[Input]:
    ask = position.scenario.get("ask", {})
    inputs = [
        Input("ask.faction", options={name: name for name in _factions()}),
        Input("ask.rule", options={name: name for name in _all_rules()}),
    ]
    try:
        found = _matches(str(ask.get("faction", ANY)), str(ask.get("rule", ANY)))
        model = _shown(found, str(ask.get("model", "")))
    except ScenarioError:
        found, model = _matches(ANY, ANY), None
    inputs.append(
        Input("ask.model", options={one.name: one.name for one in found}, default=model and model.name)
    )
    if model and model.kind == "monster":
        inputs.append(Input("ask.damage", span=(0, model.figures()["health"])))
    return inputs


def _suggest(position: Position[Piece]) -> Changes:
    known = next((piece.model for piece in position.pieces if piece.model), None)
    return {"ask.model": known} if known and not position.scenario.get("ask") else {}


CARD = Question(
    "What is on a model's card?", CardAsk, _solve, form=_form, suggest=_suggest, figures={"card": _sheet}
)
