"""The card browser: its filters, and a card laid out as a table."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.pictures import Meter, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi

from ..cards import Card, known_cards
from ..lookup import ANY, CardAsk, card_on_show, factions, matching, printed_rules
from ..pieces import Piece


def _attack(stats: dict[str, Any]) -> str:
    dice = f"{stats.get('action', '?')} Action + {stats.get('boost', '?')} Boost"
    return ", ".join([*([f"RNG {stats['rng']}"] if "rng" in stats else []), dice, *stats.get("rules", ())])


def _column(model: Card, hyper: bool) -> Iterator[tuple[str, str]]:
    card = model.figures(hyper=hyper)
    numbers = {"unit": ("cost", "spd", "def"), "monster": ("spd", "def")}.get(model.kind, ("def",))
    yield from (("Cost" if key == "cost" else key.upper(), str(card.get(key, "?"))) for key in numbers)
    for key in {"unit": ("brawl", "blast"), "monster": ("brawl", "blast", "power")}.get(model.kind, ()):
        missing = "none" if key in model.lacks(hyper=hyper) else "?"
        yield key.title(), _attack(card[key]) if key in card else missing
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
        Input("ask.faction", options={name: name for name in factions()}),
        Input("ask.rule", options={name: name for name in printed_rules()}),
    ]
    try:
        found = matching(str(ask.get("faction", ANY)), str(ask.get("rule", ANY)))
        model = card_on_show(found, str(ask.get("model", "")))
    except ScenarioError:
        found, model = matching(ANY, ANY), None
    inputs.append(
        Input("ask.model", options={one.name: one.name for one in found}, default=model and model.name)
    )
    if model and model.kind == "monster":
        inputs.append(Input("ask.damage", span=(0, model.figures()["health"])))
    return inputs


def _suggest(position: Position[Piece]) -> Changes:
    known = next((piece.model for piece in position.pieces if piece.model), None)
    return {"ask.model": known} if known and not position.scenario.get("ask") else {}


def _health(position: Position[Piece], ask: CardAsk, ruling: Ruling) -> Overlay:
    if ruling.workings is None:
        return Overlay()
    return Overlay(meters=(Meter("Health", ruling.workings, ruling.answer["figures"]["health"]),))


CARD = QuestionUi(form=_form, suggest=_suggest, overlay=_health, figures={"card": _sheet})
