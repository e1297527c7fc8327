"""A card in words: its special rules by form, its errata, and how far it can be trusted."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from rules_kit.core.catalogue import data_tables, rules_of
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from .cards import ATTACKS, FIGURES, Card, figure_at, source_name
from .caveats import NOT_APPLIED
from .doubts import ONE_SOURCE, guess_note, inferred_note
from .specials import is_applied, specials
from .unapplied import rule_doubts

FAN_FIGURES = "monpoc.fan.figures"
_ATTACK_NAMES = {"brawl": "brawl", "blast": "blast", "power": "power attacks"}


@cache
def _own_sentences() -> Mapping[str, str]:
    return dict(data_tables("monsterpocalypse", "card-sentences.toml"))


def _text(rule_id: str) -> str:
    return rules_of("monsterpocalypse")[rule_id].text


def _forms_by_rule(card: Card) -> dict[str, list[str]]:
    found = defaultdict(list)
    for form, hyper in card.forms.items():
        for rule in card.rules(hyper=hyper):
            found[rule].append(form)
    return found


def not_applied(card: Card) -> list[str]:
    """The special rules on either side of a card that this book does not apply."""
    return [rule for rule in _forms_by_rule(card) if not is_applied(rule)]


def is_whole(card: Card) -> bool:
    """Whether all of a card is known, and every rule on it is applied."""
    return card.complete and not not_applied(card)


def _attacks_with(card: Card, rule: str, form: str) -> str:
    figures = card.figures(hyper=card.forms[form])
    having = (attack for attack in ATTACKS if rule in (figure_at(figures, f"{attack}.rules") or ()))
    return listed(_ATTACK_NAMES[attack] for attack in having)


def _heading(card: Card, rule: str, forms: list[str]) -> str:
    """A rule's name, with the attacks that it is printed on."""
    attacks = {form: _attacks_with(card, rule, form) for form in forms}
    if len(set(attacks.values())) > 1:
        where = listed(f"its {form} {attack or 'card'}" for form, attack in attacks.items())
        return f"{rule}, on {where}"
    return f"{rule}, on its {attacks[forms[0]]}" if attacks[forms[0]] else rule


def _cited(card: Card, rule: str) -> str:
    return specials()[rule].rule_for(card.name)


def _rule_step(card: Card, rule: str, forms: list[str]) -> Step:
    heading = _heading(card, rule, forms)
    if rule not in specials():
        return Step(NOT_APPLIED, f"{heading}: this book does not know this rule, and does not apply it.")
    rule_id = _cited(card, rule)
    if not is_applied(rule):
        return Step(NOT_APPLIED, f"{heading}: {_text(rule_id)} This book does not apply it.")
    return Step(rule_id, f"{heading}: {_own_sentences().get(rule) or _text(rule_id)}")


def _special_rules(card: Card) -> Iterator[Step]:
    stages = {"Special rules": list(card.forms)}
    if card.kind == "monster":
        stages = {
            "In both forms": ["alpha", "hyper"],
            "Alpha form only": ["alpha"],
            "Hyper form only": ["hyper"],
        }
    rules = _forms_by_rule(card)
    for stage, forms in stages.items():
        for rule in rules:
            if rules[rule] == forms:
                yield replace(_rule_step(card, rule, forms), stage=stage)
    if not rules and card.complete:
        yield Step(FAN_FIGURES, "It has no special rules.", "Special rules")


def _errata(card: Card) -> Iterator[Step]:
    forms = defaultdict(list)
    for form, hyper in card.forms.items():
        for erratum in card.errata(hyper=hyper).items():
            forms[erratum].append(form)
    for (part, rule_id), having in forms.items():
        where = ""
        if card.kind == "monster":
            where = ", in both forms" if len(having) > 1 else f", in {having[0]} form only"
        if part in specials() and _cited(card, part) == rule_id and part not in _own_sentences():
            yield Step(rule_id, f"It corrects {part}{where}. The sentence above is the corrected rule.")
        else:
            what = part if part in _forms_by_rule(card) else f"the {part}"
            yield Step(rule_id, f"It corrects {what}{where}. {_text(rule_id)}")
    if not forms:
        yield Step("monpoc.card.errata", f"The errata changes nothing on the card of {card.name}.")


def _single_sources(card: Card) -> Iterator[Step]:
    for form, hyper in card.forms.items():
        figures = card.figures(hyper=hyper)
        parts = [path for path in ("health", *FIGURES) if figure_at(figures, path) is not None]
        parts += card.rules(hyper=hyper)
        by_source = defaultdict(list)
        for part in parts:
            by_source[card.sole_source(part, hyper=hyper)].append(FIGURES.get(part, part))
        confirmed, lead = by_source.pop(None, []), f"In {form} form, only" if len(card.forms) > 1 else "Only"
        for source, names in by_source.items():
            what = f"its {listed(names)}"
            if len(by_source) == 1 and len(names) > len(confirmed):
                what = "its figures and rules" + (f", apart from {listed(confirmed)}" if confirmed else "")
            yield Step(ONE_SOURCE, f"{lead} one source, {source}, gives {what}.")


def _trust(card: Card, readings: Readings) -> Iterator[Step]:
    note = "" if card.guessed else card.note
    yield Step(FAN_FIGURES, f"Its figures are from {listed(map(source_name, card.credits))}. {note}".strip())
    yield from _single_sources(card)
    yield from rule_doubts(_special_rules(card))
    yield from (guess_note(card, path, readings) for path in card.guessed)
    if card.faction_inferred:
        yield inferred_note(card)
    if card.unknown:
        text = f"This card is incomplete: we could not find {card.unknown}."
        if card.missing() or card.guessed:
            text += " In the sandbox you can type in the figures from your own card."
        yield Step(FAN_FIGURES, text)


def page(card: Card, readings: Readings) -> list[Step]:
    """Everything that there is to say about a card, under headings."""
    errata = (replace(step, stage="The errata") for step in _errata(card))
    trust = (replace(step, stage="How sure this is") for step in _trust(card, readings))
    return [*_special_rules(card), *errata, *trust]
