"""Carries out one move, and tells it space by space."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import Battlefield
from ..outcome import record, renewed
from ..pieces import Model
from .search import Route
from .spaces import Mover, is_diagonal

_RULES = {"advance": "monpoc.base.advance", "step": "monpoc.base.step", "place": "monpoc.errata.placing"}
_ANY_CAUSE = {"Bifurcate": "hyper", "Incubator": "destroyed"}
"""Triggers that need no attack, and the event that each waits for."""


def _hazards(mover: Mover, before: Route, leg: Route, last: bool, left: set[str]) -> Iterator[Step]:
    here = mover.spot(leg.at).hazards
    for name in sorted(here):
        if name not in before.suffered:
            hurts, why = mover.hazard(name, stopping=last)
            if hurts or name not in mover.spot(before.at).hazards:
                yield from why
            if hurts and name in left:
                yield Step("monpoc.base.hazard-once", f"It had left {name}, so it can be hurt again.")
            if hurts:
                yield Step("monpoc.errata.hazard-damage", f"{name} deals it 1 damage.")
        elif not mover.douses:
            yield Step("monpoc.base.hazard-once", f"It has not left {name}, which cannot hurt it twice.")
        if mover.douses and name not in left:
            yield Step("monpoc.model.krakenoctus.waterlogged", f"{name} flips to its rubble side.")
    left |= here if mover.douses else before.suffered - here


def _bump(before: Route, leg: Route) -> Iterator[Step]:
    if leg.bumps > before.bumps > 0:
        yield Step("monpoc.model.speed-booster.speed-bump", "Speed Bump works again in the same turn.")
        if all(earlier.at != leg.at for earlier in before.legs):
            yield Step("monpoc.faq.speed-boosters", "A different Speed Booster helps just as the first did.")


def _travel(mover: Mover, legs: list[Route]) -> Step:
    assert legs[0].before
    names = [
        leg.at + (" (its diagonal)" if before.diagonal < leg.diagonal else "")
        for before, leg in pairwise([legs[0].before, *legs])
    ]
    cost = legs[-1].cost
    text = {
        "advance": f"It moves to {listed(names, 'then')}: {counted(cost, 'space')} counted.",
        "step": f"It steps to {listed(names, 'then')}: {counted(cost, 'Action Die', 'Action Dice')} spent.",
        "place": f"It is lifted to {names[0]}, {counted(cost, 'space')} away. That counts as moving.",
    }
    return Step(_RULES[mover.mode], text[mover.mode])


def _squeezes(mover: Mover, before: Route, leg: Route) -> bool:
    if mover.mode == "place" or not is_diagonal(before.at, leg.at):
        return False
    grid = mover.field.grid
    corners = set(grid.neighbours(before.at, diagonals=False)) & set(grid.neighbours(leg.at, diagonals=False))
    return all(mover.spot(corner).barred for corner in corners)


def _story(mover: Mover, route: Route) -> Iterator[Step]:
    left: set[str] = set()
    said: set[Step] = set()
    events = []
    for before, leg in pairwise(route.legs):
        notes = [*mover.spot(leg.at).notes, *_hazards(mover, before, leg, leg is route, left)]
        if _squeezes(mover, before, leg):
            notes.append(Step("monpoc.assume.diagonal", "A diagonal may slip between two blocked spaces."))
        fresh = [note for note in notes if note not in said or note.rule == "monpoc.errata.hazard-damage"]
        said.update(notes)
        events.append((leg, [*dict.fromkeys(fresh), *_bump(before, leg)]))
    # Spaces where nothing happens are told together with the next one where something does.
    ends = [index for index, (_, notes) in enumerate(events) if notes]
    for _, run in groupby(enumerate(events), key=lambda event: bisect_left(ends, event[0])):
        stretch = [event for _, event in run]
        yield _travel(mover, [leg for leg, _ in stretch])
        yield from stretch[-1][1]


def walk(mover: Mover, route: Route) -> tuple[Battlefield, list[Step]]:
    """The battlefield once this move is made, and its steps. A destroyed mover leaves the map.

    Whether the move counts as the model's advance is for the caller to mark.
    """
    field, model = mover.field, mover.model.moved(route.at)
    if route.before is None:
        return field, [Step(_RULES[mover.mode], "It stays where it is.")]
    steps = list(_story(mover, route))
    if mover.douses:
        for name in {name for leg in route.legs[1:] for name in mover.spot(leg.at).hazards}:
            field = field.put(replace(field[name], kind="rubble"))
    hurt, harm = wound(model, route.damage)
    if mover.mode == "advance" and (not hurt.at or hurt.is_hyper != model.is_hyper):
        text = "It finishes this move as it began it." if hurt.at else "It goes no further."
        harm.append(Step("monpoc.assume.hurt-on-the-way", text))
    return field.put(hurt), steps + harm


def wound(model: Model, damage: int) -> tuple[Model, list[Step]]:
    """A model after a hazard's damage. Rules that this sets off are named, and left to the players."""
    if not damage or (model.kind == "monster" and model.health is None):
        return model, []
    left = max((model.health or 1) - damage, 0)
    hurt = replace(model, health=None if model.health is None else left, at=model.at if left else None)
    steps, events = [], set()
    if hurt.is_hyper and not model.is_hyper:
        steps.append(Step("monpoc.base.hyper", f"At {left} health, {model.name} goes hyper."))
        events.add("hyper")
    if not left:
        steps.append(Step("monpoc.errata.hazard-damage", f"That destroys {model.name}."))
        events.add("destroyed")
    for name in model.printed():
        if name in _ANY_CAUSE and _ANY_CAUSE[name] in events:
            text = f"{name} is set off too. This book applies it only in attacks, so follow the card."
            steps.append(Step("monpoc.assume.not-applied", text))
    return hurt, steps


def enter_play(field: Battlefield, model: Model, at: str) -> tuple[Battlefield, list[Step]]:
    """Put a model from reserves on a space that has room for it. It has done nothing yet."""
    steps = []
    if any(record(model).values()):
        text = f"{model.name} comes back as a new model, which has done nothing this turn."
        steps.append(Step("monpoc.faq.returned-model", text))
    mover, damage = Mover(field, model, "place"), 0
    for name in sorted(mover.spot(at).hazards) if model.is_fighter else ():
        hurts, why = mover.hazard(name)
        damage += hurts
        steps += [*why, *[Step("monpoc.errata.hazard-damage", f"{name} deals it 1 damage.")] * hurts]
    model, harm = wound(renewed(model).moved(at), damage)
    return field.put(model), steps + harm
