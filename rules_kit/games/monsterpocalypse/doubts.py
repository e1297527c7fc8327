"""The note that closes a ruling which leans on a guessed figure, or on one that only one source gives."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position, Question
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed

from .cards import ATTACKS, FIGURES, Card, figure_at
from .caveats import NOT_APPLIED
from .pieces import Model, Piece, models_of
from .specials import Special, specials

ONE_SOURCE = "monpoc.fan.one-source"
GUESS = "monpoc.assume.guessed-figure"
_PARTS = FIGURES | {attack: f"lack of a {attack} attack" for attack in ATTACKS}
_RULE_LISTS = ("rules", *(f"{attack}.rules" for attack in ATTACKS))


def _typed(piece: Piece, path: str, hyper: bool) -> bool:
    """Whether the reader typed over this part of a card."""
    keys = piece.as_data()
    tables = [keys, keys.get("hyper", {})] if hyper else [keys]
    return any(figure_at(table, path) is not None for table in tables)


def _is_cited(special: Special, cited: Collection[str]) -> bool:
    ids = (special.rule, *special.cites.values(), *(effect.rule for effect in special.do))
    return any(one in cited for one in ids)


def _is_asked_about(special: Special, cited: Collection[str]) -> bool:
    """Whether a cited rule turns on this one, as Anti-Air and Wing Leader do on Flight."""
    askers = (one for one in specials().values() if _is_cited(one, cited))
    flies = bool(special.effects("fly"))
    return any(one.having == special.name or (flies and "flying" in one.when) for one in askers)


def _parts_used(piece: Piece, model: Model, card: Card, cited: Collection[str]) -> Iterator[tuple[str, bool]]:
    """The card's own figures and rules that the ruling leans on, each with whether it is on the hyper side.

    The engine looks up more rules than turn out to matter, so a rule with effects must be cited as well.
    """
    used = model.parts_used or ()
    for hyper in card.forms.values():
        figures = card.figures(hyper=hyper)
        parts = [path for path in _PARTS if not _typed(piece, path, hyper)]
        for path in (one for one in _RULE_LISTS if not _typed(piece, one, hyper)):
            known = (specials()[name] for name in figure_at(figures, path) or () if name in specials())
            parts += [
                special.name
                for special in known
                if (special.name, hyper) in used
                and (not special.do or _is_cited(special, cited) or _is_asked_about(special, cited))
            ]
        yield from ((part, hyper) for part in parts if (part, hyper) in used)


def _asks_faction(special: Special) -> bool:
    tests = [*special.affects, *special.when]
    tests += [test for effect in special.do for test in (*effect.among, *effect.when)]
    return bool(special.faction) or any("faction" in test for test in tests)


def _leans_on_faction(model: Model, cited: Collection[str]) -> bool:
    """Whether its Faction was read, and a rule that asks about Factions is cited."""
    was_read = ("faction", model.is_hyper) in (model.parts_used or ())
    return was_read and any(_asks_faction(one) and _is_cited(one, cited) for one in specials().values())


def guess_note(card: Card, path: str, readings: Readings) -> Step:
    value = readings[card.guessed[path]]
    return Step(GUESS, f"The {card.name}'s {FIGURES[path]} of {value} is a guess. {card.note}")


def inferred_note(card: Card) -> Step:
    return Step(GUESS, f"The {card.name}'s Faction, {card.faction}, is only inferred.")


def doubts(position: Position[Piece], ruling: Ruling) -> list[Step]:
    """A note on each doubtful part of a card that a ruling used, unless the reader typed over it."""
    cited = {step.rule for step in ruling.steps}
    notes: list[Step] = []
    unconfirmed: dict[tuple[str, str], list[str]] = defaultdict(list)
    for piece, model in zip(position.pieces, models_of(position), strict=True):
        card = model.card
        if card is None or not model.parts_used:
            continue
        for part, hyper in _parts_used(piece, model, card, cited):
            if part in card.guessed:
                notes.append(guess_note(card, part, position.readings))
            elif source := card.sole_source(part, hyper=hyper):
                unconfirmed[card.name, source].append(_PARTS.get(part, part))
        if card.faction_inferred and piece.faction is None and _leans_on_faction(model, cited):
            notes.append(inferred_note(card))
        took_part = any(part in FIGURES for part, _ in model.parts_used)
        if took_part and card.missing() and not _typed(piece, "rules", model.is_hyper):
            text = f"The {card.name}'s card may have rules that we could not find, so check your own."
            notes.append(Step(NOT_APPLIED, text))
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
