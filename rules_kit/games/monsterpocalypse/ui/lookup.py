"""The card browser: its filters, and a card laid out as a table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.pictures import Meter, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi, changed
from rules_kit.core.words import counted

from ..cards import ATTACKS, FIGURES, Card, known_cards
from ..lookup import ANY, CardAsk, card_on_show, factions, matching, printed_rules
from ..pieces import Piece
from .forms import dropped
from .lines import one_line


def _attack(stats: dict[str, Any]) -> str:
    dice = f"{stats.get('action', '?')} Action + {stats.get('boost', '?')} Boost"
    return ", ".join([dice, *([f"RNG {stats['rng']}"] if "rng" in stats else []), *stats.get("rules", ())])


def _cell(card: Card, hyper: bool, key: str, shown: Mapping[str, Any]) -> str:
    figures = card.figures(hyper=hyper)
    if key in card.guessed:
        return f"{shown[key]} (a guess)"
    if key in card.lacks(hyper=hyper):
        return "none"
    if key not in figures:
        return "?"
    return _attack(figures[key]) if key in ATTACKS else str(figures[key])


def _column(card: Card, hyper: bool, shown: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    figures = card.figures(hyper=hyper)
    if card.kind == "monster":
        most, least = (figures["hyper_at"], 1) if hyper else (figures["health"], figures["hyper_at"] + 1)
        yield "Health", f"{most} to {least}"
    for key in card.printed:
        yield FIGURES.get(key, key.title()), _cell(card, hyper, key, shown)
    yield "Special rules", ", ".join(figures.get("rules", ())) or ("none" if card.complete else "?")


def _sheet(position: Position[Piece], ask: CardAsk, ruling: Ruling) -> Sheet | None:
    if "model" not in ruling.answer:
        return None
    card = known_cards()[ruling.answer["model"]]
    columns = [dict(_column(card, hyper, ruling.answer["figures"])) for hyper in card.forms.values()]
    rows = tuple((label, *(column[label] for column in columns)) for label in columns[0])
    return Sheet(f"{card.name}, as transcribed by fans", ("", *map(str.title, card.forms)), rows)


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


def _mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    """Another card starts unhurt, and a new search forgets a model that it does not find."""
    if not changed(before, after, "ask.faction", "ask.rule", "ask.model"):
        return {}
    found = matching(str(after.asked("faction") or ANY), str(after.asked("rule") or ANY))
    is_found = any(card.name == after.asked("model") for card in found)
    return dropped(before, after, "damage") if is_found else dropped(before, after, "damage", "model")


def _headline(position: Position[Piece], ask: CardAsk, ruling: Ruling) -> str:
    """What damage does to the model. The cards that a search finds are counted, and not listed."""
    if ask.damage and ruling.workings is not None:
        form = "hyper" if ruling.answer["hyper"] else "alpha"
        state = f"is in {form} form. It has {ruling.workings} health" if ruling.workings else "is destroyed"
        return f"{ruling.answer['model']} {state}."
    if "model" not in ruling.answer:
        return "No known model fits. None has both that Faction and that rule."
    card, found = known_cards()[ruling.answer["model"]], ruling.answer["matches"]
    return one_line(
        (f"{card.name} is {'an' if card.kind == 'asset' else 'a'} {card.kind}.", f"{card.name}."),
        f"{card.faction}, of the {ruling.answer['agenda']}." if card.faction else "It has no Agenda.",
        f"{counted(len(found), 'card')} found." if len(found) < len(known_cards()) else "",
    )


def _health(position: Position[Piece], ask: CardAsk, ruling: Ruling) -> Overlay:
    if ruling.workings is None:
        return Overlay()
    figures = ruling.answer["figures"]
    meter = Meter("Health", ruling.workings, figures["health"], "health", gap_after=figures["hyper_at"])
    return Overlay(meters=(meter,))


CARD = QuestionUi(
    form=_form, suggest=_suggest, mend=_mend, headline=_headline, overlay=_health, figures={"card": _sheet}
)
