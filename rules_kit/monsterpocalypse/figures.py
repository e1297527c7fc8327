"""Known models and their figures, as fans transcribed them. The data is read on first use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..core.catalogue import data_tables


@dataclass(frozen=True)
class Card:
    """One model's card, as far as it is known."""

    figures: Mapping[str, Any]
    """The keys of a piece at full health. What no source gives is left out."""
    lacks: Mapping[str, tuple[str, ...]]
    """For `alpha` and `hyper`, the attacks that it is known not to have."""
    credits: tuple[str, ...]
    complete: bool
    """False when some figures are missing, and some special rules may be too."""
    note: str
    errata: str
    """How the ids of its errata begin. Empty if it has none."""


def _card(table: dict[str, Any], credit: Mapping[str, str]) -> Card:
    credits = tuple(credit[source] for source in table.pop("sources"))
    about = table.pop("complete", True), table.pop("note", ""), table.pop("errata", "")
    table |= table.pop("alpha", {})
    if table["kind"] == "monster":
        table.setdefault("hyper", {})
    forms = {"alpha": table, "hyper": table.get("hyper", {})}
    lacks = {name: tuple(form.pop("lacks", ())) for name, form in forms.items()}
    return Card(table, lacks, credits, *about)


@cache
def cards() -> Mapping[str, Card]:
    """Every known model's card, by its name."""
    data = dict(data_tables("monsterpocalypse", "models.toml"))
    return {name: _card(table, data["credit"]) for name, table in data["model"].items()}


@cache
def figures() -> Mapping[str, Mapping[str, Any]]:
    """Every known model's figures, by its name."""
    return {name: card.figures for name, card in cards().items()}
