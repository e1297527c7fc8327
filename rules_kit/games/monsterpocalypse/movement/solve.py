"""Where a model may end when it advances, steps or is placed, and what one such move does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import ScenarioError
from rules_kit.core.pictures import Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield
from ..geometry import distance, footprint
from ..outcome import Outcome, action_dice, noting, refusal
from ..pieces import Model
from ..specials import specials
from .explain import walk
from .search import Ends, Route, endings, ends, is_fatal
from .spaces import Edition, Mover, Terms

_LEGEND: dict[Tone, str] = {
    "good": "may end here, at this count",
    "warn": "safe at this count, but a shorter way hurts",
    "bad": "the least damage that it takes to get here",
}
_VERBS = {"advance": "advance to", "step": "step to", "place": "be placed on"}


def speed(field: Battlefield, model: Model, *, errata: bool = True) -> tuple[int, list[Step]]:
    """A model's SPD for an advance, with each bonus. A unit secures nothing while it moves."""
    field = field if errata else replace(field, errata=False)
    lifted = field.put(model.moved(None)) if model.kind == "unit" else field
    bonuses = {held[0].name: held for held in lifted.rules_on(model) if held[0].effect == "spd"}
    steps = []
    for special, carrier in bonuses.values():
        text = f"{special.name}, from {carrier.name}, gives {model.name} +{special.amount} SPD."
        old = " As first worded, it did not say “allied”." if carrier.is_enemy(model) else ""
        steps.append(Step(special.rule, text + old))
    for carrier in field.in_play if model.kind == "unit" else ():
        for name in (
            name for name in ("Stampede", "Fuel Depot") if name in carrier.printed() and name not in bonuses
        ):
            why = f"it is for allied units of {carrier.name}'s Faction"
            if name == "Fuel Depot":
                why = f"the other units do not secure {carrier.name}, and a moving unit cannot help"
            steps.append(Step(specials()[name].rule, f"No {name}: {why}."))
    return model.spd + sum(special.amount for special, _ in bonuses.values()), steps


def _price(mover: Mover, route: Route) -> str:
    return action_dice(route.cost) if mover.mode == "step" else counted(route.cost, "space")


def _mark(mover: Mover, shortest: Route, safest: Route) -> Mark:
    note = _price(mover, shortest)
    if shortest.damage > safest.damage:
        note += f" with {shortest.damage} damage, or {safest.cost}"
    if safest.damage:
        return Mark(f"−{safest.damage}", "bad", f"{note} with {safest.damage} damage")
    if shortest.damage:
        return Mark(str(safest.cost), "warn", f"{note} in safety")
    return Mark(str(shortest.cost), "good", note)


def _overlay(mover: Mover, found: Ends, route: Route | None) -> Overlay:
    marks = {at: _mark(mover, found.shortest[at], safe) for at, safe in found.safest.items() if safe.before}
    tones = {mark.tone for mark in marks.values()}
    legend = {tone: text for tone, text in _LEGEND.items() if tone in tones}
    size = mover.model.size
    if size > 1 and "good" in legend:
        legend["good"] = "its top left may end here, at this count"
    trails: tuple[Trail, ...] = ()
    if route and route.before:
        path = tuple(leg.at for leg in route.legs)
        trails = (Trail(path, base=size), Trail(footprint(route.at, size), outline=True))
    return Overlay(marks, trails, legend)


def _survey(mover: Mover, allowance: int) -> Iterator[Step]:
    """The rules that shape this reach, each once, from the spaces that the search looked at."""
    start = mover.model.spaces[0]
    seen = [spot for at, spot in mover.surveyed() if at != start]
    stops: dict[str, Step] = {}
    for spot in seen:
        bars = (
            step for step in spot.barred if step.rule != "monpoc.base.ending" and step not in spot.no_stop
        )
        yield from bars if spot.barred else spot.notes
        for step in spot.no_stop if mover.mode != "advance" or not spot.barred else ():
            stops.setdefault(step.rule, step)
    for rule, step in stops.items():
        yield Step(rule, "It cannot stop on another model.") if rule == "monpoc.base.ending" else step
    underfoot = mover.spot(start).hazards
    if underfoot and allowance:
        text = "The hazard under it has already hurt it, and does so again only if it leaves and returns."
        yield Step("monpoc.assume.start-on-hazard", text)
    for name in sorted({name for spot in seen if not spot.barred for name in spot.hazards} - underfoot):
        for stopping in (False, True):
            hurts, why = mover.hazard(name, stopping=stopping)
            yield from why
            if hurts:
                yield Step("monpoc.errata.hazard-damage", "Being caught in a hazard deals 1 damage.")


def _why_not(mover: Mover, to: str, allowance: int, via: Sequence[str]) -> list[Step]:
    spot = mover.spot(to)
    if reasons := list(dict.fromkeys(spot.no_stop + spot.barred)):
        return reasons
    if mover.mode == "place":
        needed = distance(mover.model.spaces[:1], (to,))
        text = f"{to} is {counted(needed, 'space')} away, and it may be placed only {allowance}."
        return [Step("monpoc.errata.placing-diagonal", text)]
    unhelped = mover
    if mover.terms.speed_bump:
        unhelped = Mover(
            mover.field, mover.model, mover.mode, mover.terms.model_copy(update={"speed_bump": 0})
        )
    far = 6 * len(mover.field.grid.spaces) * (len(via) + 1)
    rule = f"monpoc.base.{mover.mode}"
    try:
        route = next((route for route in endings(unhelped, far, via) if route.at == to), None)
    except ScenarioError:
        return [Step(rule, f"No way to {to} is short enough.")]
    if route is None:
        return [Step(rule, f"However far it could go, no way brings it to {to}.")]
    return [Step(rule, f"The shortest way to {to} takes {_price(mover, route)}, and it has {allowance}.")]


def move(
    mover: Mover, allowance: int, opening: Sequence[Step], to: str | None, via: Sequence[str] = ()
) -> Outcome:
    """Rule on a move that the model is free to make. To `to` it takes the way that hurts least."""
    found, name, verb = ends(mover, allowance, via), mover.model.name, _VERBS[mover.mode]
    spaces = sorted(found.shortest, key=reading_order)
    answer: dict[str, Any] = {
        "legal": to is None or to in found.safest,
        "allowance": allowance,
        "reach": {at: found.shortest[at].cost for at in spaces},
        "hurt": {at: found.safest[at].damage for at in spaces if found.safest[at].damage},
    }
    route = found.safest.get(to or "")
    overlay = _overlay(mover, found, route)
    if route is None:
        steps = [*opening, *dict.fromkeys(_survey(mover, allowance))]
        if to is not None:
            steps = list(dict.fromkeys([*steps, *_why_not(mover, to, allowance, via)]))
            return Outcome(f"{name} cannot {verb} {to}.", answer, steps, overlay)
        others = len(set(spaces) - {mover.model.at})
        where = counted(others, "other space") if others else "no other space"
        return Outcome(f"{name} can {verb} {where}.", answer, steps, overlay)
    after, story = walk(mover, route)
    shortest = found.shortest[route.at]
    if shortest.damage > route.damage:
        text = (
            f"This is the safer way. The shortest counts {shortest.cost}, but deals {shortest.damage} damage."
        )
        story.append(Step("monpoc.errata.hazard-damage", text))
    path = [leg.at for leg in route.legs]
    answer |= {"path": path, "cost": route.cost, "damage": route.damage, "destroyed": not after[name].at}
    harm = f", and takes {route.damage} damage" if route.damage else ""
    harm = ", but is destroyed there" if is_fatal(mover, route.damage) else harm
    verdict = f"{name} can {verb} {to} ({_price(mover, route)}){harm}."
    return Outcome(verdict, answer, [*opening, *story], overlay, after if route.before else None)


def _stuck(model: Model, verb: str, reasons: list[Step]) -> Outcome | None:
    if not model.at:
        reasons.append(Step("monpoc.base.ending", f"{model.name} is not on the map."))
    reach = {model.at: 0} if model.at else {}
    return refusal(f"{model.name} cannot {verb}.", reasons, reach=reach) if reasons else None


def advance(
    field: Battlefield, model: Model, terms: Terms, to: str | None, via: Sequence[str] = ()
) -> Outcome:
    """A model's one normal advance (rulebook, p. 14)."""
    reasons = []
    if not model.is_fighter:
        reasons.append(Step("monpoc.base.advance", "Only units and monsters advance."))
    if model.advanced:
        reasons.append(Step("monpoc.base.advance", f"{model.name} has had its advance this turn."))
    if stuck := _stuck(model, "advance", reasons):
        return stuck
    spd, steps = speed(field, model, errata=terms.errata)
    if model.piece.extra_advance:
        steps.append(Step("monpoc.faq.extra-advance", "Its extra advance did not use up this one."))
    text = f"With SPD {spd}, {model.name} may count up to {counted(spd, 'space')}, one of them diagonally."
    deed = move(
        Mover(field, model, "advance", terms), spd, [*steps, Step("monpoc.base.advance", text)], to, via
    )
    return noting(deed, model, "advanced")


def step(
    field: Battlefield, model: Model, edition: Edition, dice: int, to: str | None, via: Sequence[str] = ()
) -> Outcome:
    """A monster's steps, at one Action Die each (rulebook, p. 15)."""
    reasons = [] if model.kind == "monster" else [Step("monpoc.base.step", "Only monsters can step.")]
    if stuck := _stuck(model, "step", reasons):
        return stuck
    text = f"{model.name} has {action_dice(dice)}. Each buys one step in any direction, onto free spaces."
    mover = Mover(field, model, "step", Terms(errata=edition.errata))
    return move(mover, dice, [Step("monpoc.base.step", text)], to, via)


def place(field: Battlefield, model: Model, edition: Edition, spaces: int, to: str | None) -> Outcome:
    """A placement, which passes through nothing on the way (errata to p. 15)."""
    fixed = Step("monpoc.errata.placing", "Only units, monsters and assets are moved by placing.")
    if stuck := _stuck(model, "be placed", [] if model.is_fighter or model.kind == "asset" else [fixed]):
        return stuck
    opening = [
        Step("monpoc.errata.placing", f"{model.name} is placed, so nothing in between matters."),
        Step(
            "monpoc.errata.placing-diagonal",
            f"Count up to {counted(spaces, 'space')}, one of them diagonally.",
        ),
    ]
    if model.size > 1:
        opening.append(Step("monpoc.assume.distance", "We count from its old top left space to its new one."))
    return noting(
        move(Mover(field, model, "place", Terms(errata=edition.errata)), spaces, opening, to), model, "placed"
    )
