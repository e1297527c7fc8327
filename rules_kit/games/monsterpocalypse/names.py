"""The names that players look up: special rules, Factions, and each known card in a few lines."""

from collections.abc import Iterator

from rules_kit.core.catalogue import Named
from rules_kit.core.words import listed

from .cards import FIGURES, Card, agenda_of, figure_at, known_cards, source_name
from .specials import specials


def _side(card: Card, form: str) -> str:
    """The main figures and the special rules on one side of a card."""
    hyper = card.forms[form]
    figures = {FIGURES[path]: figure_at(card.figures(hyper=hyper), path) for path in FIGURES}
    shown = [name for name in ("Cost", "SPD", "DEF", "blast RNG") if figures[name] is not None]
    parts = [*(f"{name} {figures[name]}" for name in shown), *card.rules(hyper=hyper)]
    lead = f"{form.capitalize()}: " if len(card.forms) > 1 else ""
    return f"{lead}{', '.join(parts)}." if parts else ""


def _summary(card: Card) -> str:
    opening = f"{'An' if card.kind == 'asset' else 'A'} {card.kind}"
    if card.faction:
        guess = ", we infer" if card.faction_inferred else ""
        opening += f" of the {agenda_of(card.faction)} ({card.faction}{guess})"
    if "health" in (figures := card.figures()):
        opening += f", with {figures['health']} health, hyper at {figures['hyper_at']}"
    sentences = [f"{opening}.", *(_side(card, form) for form in card.forms)]
    if card.unknown:
        sentences.append(f"We could not find {card.unknown}.")
    return " ".join(filter(None, sentences))


def names() -> Iterator[Named]:
    for name, special in specials().items():
        rules = tuple(dict.fromkeys((special.rule, *special.cites.values())))
        bare = name.removeprefix("Action: ")
        for spelling in dict.fromkeys((bare, bare.partition(" [")[0], *special.also)):
            yield Named(spelling, rules)
    cards = known_cards().values()
    for faction in sorted({card.faction for card in cards if card.faction}):
        yield Named(faction, ("monpoc.base.agenda",))
    for card in cards:
        credit = f"Monsterpocalypse card, from {listed(map(source_name, card.credits))}"
        yield Named(card.name, ("monpoc.fan.figures",), _summary(card), credit)
