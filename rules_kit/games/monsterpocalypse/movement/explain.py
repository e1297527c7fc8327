"""Puts a model's reach into words: its SPD, the rules that shape it, and why a space lies outside it."""

from collections.abc import Iterator, Sequence

from rules_kit.core.errors import ScenarioError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield
from ..conditions import at_work
from ..effects import HAZARD
from ..geometry import distance
from ..pieces import Model
from ..pools import dice_text
from .search import Route, endings
from .spaces import Mover


def speed(field: Battlefield, model: Model, *, advancing: bool = True) -> tuple[int, list[Step]]:
    """A model's SPD for an advance or a rampage, with each bonus. A unit secures nothing while it moves."""
    lifted = field.put(model.moved(None)) if model.kind == "unit" else field
    bonuses = at_work(lifted, model, "spd", advancing=advancing)
    steps = []
    for special, effect, carrier in bonuses:
        text = f"{special.name}, from {carrier.name}, gives {model.name} +{effect.amount} SPD."
        old = " As first worded, it did not say “allied”." if carrier.is_enemy(model) else ""
        steps.append(Step(special.rule, text + old))
    given = {held.special.name for held in bonuses}
    for special, carrier in field.auras:
        if model.kind != "unit" or not special.effects("spd") or special.name in given:
            continue
        if "securing" in special.affects:
            why = f"the other units do not secure {carrier.name}, and a moving unit cannot help"
        elif special.within is None:
            why = f"it is for allied units of {carrier.name}'s Faction"
        elif field.passes(special.affects, carrier, model):
            why = f"{model.name} starts more than {special.within} spaces from {carrier.name}"
        else:
            continue
        steps.append(Step(special.rule, f"No {special.name}: {why}."))
    return model.spd + sum(held.effect.amount for held in bonuses), steps


def price(mover: Mover, route: Route) -> str:
    """What a route costs, in Action Dice or in spaces."""
    return dice_text(route.cost, "Action") if mover.mode == "step" else counted(route.cost, "space")


def survey(mover: Mover, allowance: int) -> Iterator[Step]:
    """The rules that shape this reach, from the spaces that the search looked at."""
    start = mover.model.spaces[0]
    seen = [spot for at, spot in mover.surveyed() if at != start]
    stops: dict[str, Step] = {}
    for spot in seen:
        bars = (
            step for step in spot.barred if step.rule != "monpoc.base.ending" and step not in spot.no_stop
        )
        yield from bars if spot.barred else spot.notes
        if mover.mode != "advance" or not spot.barred:
            for step in spot.no_stop:
                stops.setdefault(step.rule, step)
    for rule, step in stops.items():
        yield Step(rule, "It cannot stop on another model.") if rule == "monpoc.base.ending" else step
    underfoot = mover.spot(start).hazards
    if allowance and any(mover.field[name].kind == "hazard" for name in underfoot):
        text = "The hazard under it has already hurt it, and does so again only if it leaves and returns."
        yield Step("monpoc.assume.start-on-hazard", text)
    for name in sorted({name for spot in seen if not spot.barred for name in spot.hazards} - underfoot):
        if mover.kindles and mover.field[name].kind == "rubble":
            yield Step(
                mover.kindles.rule, f"{mover.kindles.special.name} sets alight any rubble that it enters."
            )
        for stopping in (False, True):
            burn = mover.burn(name, stopping=stopping)
            yield from burn.steps
            if burn.aimed:
                yield Step(HAZARD, "Being caught in a hazard deals 1 damage.")


def why_not(mover: Mover, to: str, allowance: int, via: Sequence[str] = ()) -> list[Step]:
    """Why a move cannot end on a space."""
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
    boosters = "" if unhelped is mover else " No Speed Booster makes up the difference."
    text = f"The shortest way to {to} takes {price(mover, route)}, and it has {allowance}.{boosters}"
    return [Step(rule, text)]
