"""The question `force`: whether a player's monsters, units and buildings may be brought (rulebook, p. 24)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Name, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed, sentence

from ..doubts import inferred_note
from ..pieces import Model, Piece, models_of, side_named

MOST_UNITS = {1: 15, 2: 20, 3: 25}
"""By the number of monsters."""
FEWEST_BUILDINGS, MOST_BUILDINGS, MOST_ALIKE = 6, 12, 4
ASSUMED = "monpoc.assume.force"


class ForceAsk(Schema):
    side: Name = Field(title="Whose force")


class Check(NamedTuple):
    """One requirement, and whether it is met."""

    passed: bool
    step: Step


def owner(model: Model) -> str:
    """The side that brought a model. A building belongs to no force, but somebody brings it."""
    return (model.piece.side or "").casefold()


def card_name(model: Model) -> str:
    """The name on its card, without its rank."""
    return model.piece.type or model.name


@dataclass(frozen=True)
class Force:
    """What one player brings, whether it is on the map or not."""

    side: str
    monsters: tuple[Model, ...]
    units: tuple[Model, ...]
    buildings: tuple[Model, ...]

    @property
    def agendas(self) -> dict[str | None, list[Model]]:
        """Its monsters and units by Agenda, with None for those whose Agenda is not known."""
        found = defaultdict(list)
        for model in (*self.monsters, *self.units):
            found[model.agenda].append(model)
        return dict(found)


def forces(position: Position[Piece]) -> dict[str, Force]:
    """Each side's force, in the order that their models are listed."""
    brought = [
        one for one in models_of(position) if owner(one) and (one.is_fighter or one.kind == "building")
    ]

    def of_kind(side: str, kind: str) -> tuple[Model, ...]:
        models = [model for model in brought if (owner(model), model.kind) == (side, kind)]
        return tuple(model for model in models if not (model.is_hyper and model.is_second_model(models)))

    return {
        side: Force(side, of_kind(side, "monster"), of_kind(side, "unit"), of_kind(side, "building"))
        for side in dict.fromkeys(map(owner, brought))
    }


def alike(models: Sequence[Model]) -> list[list[Model]]:
    """The models in groups that share a card name."""
    groups = defaultdict(list)
    for model in models:
        groups[model.unit_type].append(model)
    return list(groups.values())


def _cards(models: Sequence[Model]) -> str:
    return listed(dict.fromkeys(map(card_name, models)))


def _agenda(force: Force) -> Iterator[Check]:
    rule, who = "monpoc.base.agenda", sentence(force.side)
    known = {agenda: models for agenda, models in force.agendas.items() if agenda}
    if len(known) > 1:
        mix = listed((f"{agenda} ({_cards(models)})" for agenda, models in known.items()), "with")
        yield Check(False, Step(rule, f"{who} mixes {mix}. A force has one Agenda."))
    elif known:
        yield Check(True, Step(rule, f"{who} fights for the {listed(known)} alone. Its Factions may mix."))
    if strangers := force.agendas.get(None):
        text = f"No Agenda is known for {_cards(strangers)}, so check that on the card."
        yield Check(True, Step(ASSUMED, text))


def _inferred_agendas(force: Force) -> Iterator[Step]:
    for unit in force.units:
        card = unit.card
        if card and card.agenda_inferred and unit.piece.faction == card.faction and not unit.piece.agenda:
            yield inferred_note(card)


def _monsters(force: Force, others: Sequence[Force]) -> Iterator[Check]:
    rule, who, count = "monpoc.base.force-monsters", sentence(force.side), len(force.monsters)
    faults = [
        f"{who} has {len(copies)} of {_cards(copies)}. A force may hold each monster only once."
        for copies in alike(force.monsters)
        if len(copies) > 1
    ]
    if not count:
        faults.append(f"{who} has no monster, and a force needs at least one.")
    faults += [
        f"{who} has {counted(count, 'monster')} and {other.side} has {len(other.monsters)}. They must match."
        for other in others
        if count and other.monsters and len(other.monsters) != count
    ]
    yield from (Check(False, Step(rule, text)) for text in faults)
    if not faults:
        text = f"It has {counted(count, 'monster')}, {_cards(force.monsters)}. Its opponent needs as many."
        yield Check(True, Step(rule, text))


def _units(force: Force) -> Iterator[Check]:
    monsters, units = len(force.monsters), len(force.units)
    if most := MOST_UNITS.get(monsters):
        text = (
            f"{sentence(force.side)} has {counted(units, 'unit')}, "
            f"and with {counted(monsters, 'monster')} it may have up to {most}."
        )
        yield Check(units <= most, Step("monpoc.base.force-units", text))
    elif monsters:
        text = f"The rulebook gives no limit on units for {monsters} monsters, so agree on one."
        yield Check(True, Step(ASSUMED, text))


def _buildings(force: Force) -> Iterator[Check]:
    rule, who, count = "monpoc.base.city", sentence(force.side), len(force.buildings)
    text = (
        f"{who} brings {counted(count, 'building')}, and must bring {FEWEST_BUILDINGS} to {MOST_BUILDINGS}."
    )
    yield Check(FEWEST_BUILDINGS <= count <= MOST_BUILDINGS, Step(rule, text))
    for copies in alike(force.buildings):
        if len(copies) > MOST_ALIKE:
            permits = [special for building in copies if (special := building.carries("any-number"))]
            exempt = len(permits) == len(copies)
            why = f"{permits[0].name} lifts the limit of" if exempt else "The limit is"
            text = f"{who} brings {len(copies)} of the {_cards(copies)}. {why} {MOST_ALIKE} alike."
            yield Check(exempt, Step(rule, text))


def checks(force: Force, others: Sequence[Force]) -> list[Check]:
    """Every check on a force that is to meet these others."""
    return [*_agenda(force), *_monsters(force, others), *_units(force), *_buildings(force)]


def _solve(position: Position[Piece], ask: ForceAsk) -> Ruling:
    side, others = side_named(position, ask.side), forces(position)
    force = others.pop(side, Force(side, (), (), ()))
    found = checks(force, list(others.values()))
    faults = tuple(check.step for check in found if not check.passed)
    answer = {
        "legal": not faults,
        "agendas": [agenda for agenda in force.agendas if agenda],
        "monsters": len(force.monsters),
        "units": len(force.units),
        "most_units": MOST_UNITS.get(len(force.monsters)),
        "buildings": len(force.buildings),
    }
    notes = dict.fromkeys(_inferred_agendas(force))
    if faults:
        return Ruling(f"{sentence(side)}'s force is not legal.", answer, (*faults, *notes), workings=force)
    unchecked = any(check.step.rule == ASSUMED for check in found)
    verdict = f"{sentence(side)}'s force is legal{', as far as this book can tell' if unchecked else ''}."
    return Ruling(verdict, answer, (*(check.step for check in found), *notes), workings=force)


FORCE = Question("Is this force legal?", ForceAsk, _solve)
