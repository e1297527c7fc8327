"""Picks a force by counts, and shows the question `force`, which checks one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from rules_kit.core.game import Position
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi
from rules_kit.core.words import sentence

from ..cards import Card, agenda_of, known_cards
from ..pieces import Model, Piece, side_named
from ..setup.force import MOST_BUILDINGS, MOST_UNITS, Force, ForceAsk, card_name, forces
from .forms import filled, free_name
from .lines import verdict_line

_KINDS = ("monster", "unit", "building")


def force_sides(position: Position[Piece]) -> dict[str, str]:
    """The sides that have a force, made up to two with the usual colours."""
    sides = list(forces(position))
    for colour in ("red", "blue"):
        if len(sides) < 2 and colour not in sides:
            sides.append(colour)
    return {side: sentence(side) for side in sides}


def _title(model: Model) -> str:
    return model.card.name if model.card else card_name(model)


def _copies(force: Force) -> dict[str, list[Model]]:
    """A force's models by their cards. A grunt and its elite have a card each."""
    groups: dict[str, list[Model]] = {}
    for model in (*force.monsters, *force.units, *force.buildings):
        groups.setdefault(_title(model), []).append(model)
    return groups


def _recount(position: Position[Piece], copies: Sequence[Model], wanted: int) -> Changes:
    """Take the last copies out, or add more, which wait off the map."""
    gone = {model.name for model in copies[wanted:]}
    pieces = [piece for piece in position.scenario.get("piece") if piece["name"] not in gone]
    first, taken = copies[0], {piece.name for piece in position.pieces}
    stem = re.sub(r" \d+$", "", first.name)
    names = (name for number in count(2) if (name := f"{stem} {number}") not in taken)
    keys = position.scenario.get(("piece", position.index(first.name)))
    keys = {key: value for key, value in keys.items() if key != "at"}
    pieces += [{**keys, "name": next(names)} for _ in range(wanted - len(copies))]
    return {"piece": pieces or None}


def _bring(position: Position[Piece], side: str, instead_of: Model | None, card: str | None) -> Changes:
    if not card:
        return {}
    name = free_name((piece.name for piece in position.pieces), card)
    index = position.index(instead_of.name) if instead_of else len(position.pieces)
    return {("piece", index): {"name": name, "model": card, "side": side}}


def _counts(position: Position[Piece], force: Force, lead: str, *kinds: str) -> Iterator[Input]:
    most = {
        "monster": 2,
        "unit": MOST_UNITS.get(len(force.monsters), MOST_UNITS[1]),
        "building": MOST_BUILDINGS,
    }
    for title, copies in _copies(force).items():
        if (kind := copies[0].kind) in kinds:
            span, write = (0, max(most[kind], len(copies))), partial(_recount, position, copies)
            yield Input(f"forces.{force.side}.{title}", f"{lead}{title}", None, len(copies), span, write)


def _adding(position: Position[Piece], side: str, label: str, cards: Mapping[str, str]) -> Input:
    write = partial(_bring, position, side, None)
    return Input(f"forces.{side}.add", label, {"": "Choose…", **cards}, "", write=write)


def _can_join(force: Force, card: Card) -> bool:
    """Whether a game can be played with this card, in this force."""
    is_known = not any(card.missing(hyper=hyper) for hyper in {False, card.kind == "monster"})
    return is_known and (card.kind == "building" or agenda_of(card.faction) in force.agendas)


def force_picker(position: Position[Piece]) -> Iterator[Input]:
    """Each side's monsters, and how many it brings of each unit and building."""
    for side, force in forces(position).items():
        lead, held = f"{sentence(side)}: ", _copies(force)
        cards = [card for card in known_cards().values() if _can_join(force, card)]
        for number, monster in enumerate(force.monsters):
            names = (_title(monster), *(card.name for card in cards if card.kind == "monster"))
            write = partial(_bring, position, side, monster)
            options = {name: name for name in sorted(names)}
            yield Input(f"forces.{side}.{number}", f"{lead}monster", options, _title(monster), write=write)
        yield from _counts(position, force, lead, "unit", "building")
        others = {
            card.name: f"{card.name} ({kind})"
            for kind in ("unit", "building")
            for card in cards
            if card.kind == kind and card.name not in held
        }
        yield _adding(position, side, f"{lead}add a unit or a building", others)


def _form(position: Position[Piece]) -> Sequence[Input]:
    """Any card may be added here, so that the rules can say what is wrong with it."""
    side = side_named(position, position.asked("side") or "red")
    cards = [card for kind in _KINDS for card in known_cards().values() if card.kind == kind]
    labels = {card.name: f"{card.name} ({agenda_of(card.faction) or card.kind})" for card in cards}
    force = forces(position).get(side)
    return [
        Input("ask.side", options=force_sides(position), chips=True),
        _adding(position, side, "Add a model", labels),
        *(_counts(position, force, "", *_KINDS) if force else ()),
    ]


def _roster(position: Position[Piece], ask: ForceAsk, ruling: Ruling) -> Sheet:
    force: Force = ruling.workings
    lines = tuple(
        (str(len(copies)), title, copies[0].kind, copies[0].agenda or "")
        for title, copies in _copies(force).items()
    )
    return Sheet(f"What {force.side} brings", ("How many", "Model", "Kind", "Agenda"), lines)


FORCE = QuestionUi(
    form=_form,
    suggest=lambda position: filled(position, side=next(iter(force_sides(position)))),
    headline=lambda position, ask, ruling: verdict_line(ruling).replace(", as far", ". That is as far"),
    figures={"force": _roster},
)
