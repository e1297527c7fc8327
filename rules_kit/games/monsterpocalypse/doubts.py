"""The note that closes a ruling which leans on a guessed figure, or on one that only one source gives."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position, Question
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed

from .cards import ATTACKS, FIGURES, Card, figure_at
from .pieces import Model, Piece, models_of
from .specials import Special, action_name, specials

ONE_SOURCE = "monpoc.fan.one-source"
GUESS = "monpoc.assume.guessed-figure"
_PARTS = FIGURES | {attack: f"lack of a {attack} attack" for attack in ATTACKS}


def _names_in(text: str, names: Iterable[str]) -> set[str]:
    """The names that a text uses. "Tank 2" is no mention of "Tank"."""
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return set(re.findall(rf"(?<!\w)(?:{longest_first})(?!\w)", text))


def _typed(piece: Piece, path: str, hyper: bool) -> bool:
    """Whether the reader typed over this part of a card."""
    keys = piece.as_data()
    tables = [keys, keys.get("hyper", {})] if hyper else [keys]
    return any(figure_at(table, path) is not None for table in tables)


def _figures_used(piece: Piece, model: Model) -> list[tuple[str, bool]]:
    """The card's own figures that the ruling read, in the order that a card prints them."""
    read = model.figures_read or ()
    wanted = ((path, hyper) for path in FIGURES for hyper in (False, True))
    return [
        (path, hyper) for path, hyper in wanted if (path, hyper) in read and not _typed(piece, path, hyper)
    ]


def _rules_used(piece: Piece, card: Card, hyper: bool, told: str) -> list[str]:
    """The card's own special rules that the ruling tells of."""
    figures = card.figures(hyper=hyper)
    lists = ("rules", *(f"{attack}.rules" for attack in ATTACKS))
    own = [
        rule for path in lists if not _typed(piece, path, hyper) for rule in figure_at(figures, path) or ()
    ]
    # A Repair Truck's own name is no mention of Repair.
    named = _names_in(told, [piece.name, *map(action_name, own)])
    return [rule for rule in own if action_name(rule) in named and rule not in piece.without_rules]


def _asks_faction(special: Special) -> bool:
    tests = [*special.affects, *special.when]
    tests += [test for effect in special.do for test in (*effect.among, *effect.when)]
    return bool(special.faction) or any("faction" in test for test in tests)


def _turns_on_faction(told: str) -> bool:
    rules = (action_name(name) for name, special in specials().items() if _asks_faction(special))
    return bool(_names_in(told, ["Faction", *rules]))


def guess_note(card: Card, path: str, readings: Readings) -> Step:
    value = readings[card.guessed[path]]
    return Step(GUESS, f"The {card.name}'s {FIGURES[path]} of {value} is a guess. {card.note}")


def inferred_note(card: Card) -> Step:
    return Step(GUESS, f"The {card.name}'s Faction, {card.faction}, is only inferred.")


def doubts(position: Position[Piece], ruling: Ruling) -> list[Step]:
    """A note on each doubtful part of a card that a ruling used, unless the reader typed over it."""
    steps = [step for step in ruling.steps if step.rule != "monpoc.assume.not-applied"]
    told = " ".join([ruling.verdict, *(step.text for step in steps)])
    named = _names_in(told, (piece.name for piece in position.pieces))
    notes: list[Step] = []
    unconfirmed: dict[tuple[str, str], list[str]] = defaultdict(list)
    for piece, model in zip(position.pieces, models_of(position), strict=True):
        if (card := model.card) is None:
            continue
        figures = _figures_used(piece, model)
        notes += [guess_note(card, path, position.readings) for path, _ in figures if path in card.guessed]
        parts = [(path, hyper) for path, hyper in figures if path not in card.guessed]
        if piece.name in named:
            forms = [False, True] if piece.name in ruling.answer.get("hyper", ()) else [model.is_hyper]
            parts += [(rule, hyper) for hyper in forms for rule in _rules_used(piece, card, hyper, told)]
        lacking = (attack for attack in ATTACKS if f"{piece.name} has no {attack} attack" in told)
        parts += [(attack, model.is_hyper) for attack in lacking]
        for part, hyper in parts:
            if source := card.sole_source(part, hyper=hyper):
                unconfirmed[card.name, source].append(_PARTS.get(part, part))
        inferred = card.faction_inferred and piece.faction is None
        if inferred and piece.name in named and _turns_on_faction(told):
            notes.append(inferred_note(card))
    for (name, source), what in unconfirmed.items():
        text = f"Only one source, {source}, gives {name} its {listed(dict.fromkeys(what))}."
        notes.append(Step(ONE_SOURCE, text))
    return list(dict.fromkeys(notes))


def with_doubts(question: Question[Piece, Any]) -> Question[Piece, Any]:
    """The same question, with these notes at the end of each ruling."""

    def solve(position: Position[Piece], ask: Any) -> Ruling:
        ruling = question.solve(position, ask)
        if not any(piece.model for piece in position.pieces):
            return ruling
        notes = (replace(note, stage=ruling.steps[-1].stage) for note in doubts(position, ruling))
        return replace(ruling, steps=(*ruling.steps, *notes))

    return replace(question, solve=solve)
