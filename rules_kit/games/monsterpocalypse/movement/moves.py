"""The ruling on one move that a model is free to make, and the close of any deed outside an attack."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from ..caveats import refusal
from ..choices import Choice
from ..effects import HAZARD
from ..geometry import footprint
from ..pieces import Model
from ..resolution import IllegalChoiceError, Resolution
from ..triggers import Effects, finish_damage
from .explain import price, survey, why_not
from .search import Ends, Route, ends, is_fatal
from .spaces import Mover
from .walk import walk

_VERBS = {"advance": "advance to", "step": "step to", "place": "be placed on"}


@dataclass(frozen=True)
class Reach:
    """Where a model may end, and the route that it takes if a space is chosen."""

    mover: Mover
    ends: Ends
    route: Route | None
    faults: tuple[Step, ...] = ()
    """Why it cannot end on the space that is chosen."""


@dataclass(frozen=True)
class Workings:
    """What a deed outside an attack found on the way, for the board to show."""

    reach: Reach | None = None
    room: tuple[str, ...] = ()
    """The spaces where a model may enter play."""
    entering: Model | None = None
    outline: tuple[str, ...] = ()
    """The spaces on which the deed takes effect."""
    choices: tuple[Choice, ...] = ()


def carried_out(run: Resolution, deed: Callable[[], Ruling]) -> Ruling:
    """The ruling on a deed outside an attack, with the choices that its triggers put to the players."""
    try:
        ruling = deed()
    except IllegalChoiceError:
        ruling = refusal(f"That choice is not allowed. {run.steps[-1].text}", run.steps)
    if ruling.answer.get("legal", True) and not ruling.needs:
        verdict = " ".join([ruling.verdict, *dict.fromkeys(run.news)])
        said = len(run.steps)
        if ruling.events:
            run.lapse_combos()
        lapsed = run.steps[said:]
        ruling = replace(ruling, verdict=verdict, steps=(*ruling.steps, *lapsed, *run.idle_choices()))
    return replace(ruling, workings=replace(ruling.workings or Workings(), choices=tuple(run.choices)))


def _survey(run: Resolution, reach: Reach, allowance: int, to: str | None) -> Ruling:
    """The ruling on a move with no destination, or with one out of reach."""
    mover, found = reach.mover, reach.ends
    name, verb = mover.model.name, _VERBS[mover.mode]
    spaces = sorted(found.shortest, key=reading_order)
    steps = (*run.steps, *dict.fromkeys(survey(mover, allowance)))
    if to is not None:
        steps = tuple(dict.fromkeys([*steps, *reach.faults]))
        return refusal(f"{name} cannot {verb} {to}.", steps)
    others = tuple(space for space in spaces if space != mover.model.at)
    where = counted(len(others), "other space") if others else "no other space"
    needs = Decision(run.side or name, f"Where does {name} go?", "ask.to", tuple(spaces)) if spaces else None
    return Ruling(f"{name} can {verb} {where}.", {"legal": True}, steps, needs=needs)


def _make(run: Resolution, reach: Reach, route: Route, counts_as: str, effects: Effects) -> Ruling:
    mover, name = reach.mover, reach.mover.model.name
    walk(run, mover, route, f"its {mover.mode}" if mover.mode != "place" else "placing")
    if route.before and mover.mode == "step":
        run.record(*run.pools_of(run.side).spend("monster", route.cost, "its steps"))
    if route.before and counts_as:
        run.mark(name, "its move", **{counts_as: True})
    destroyed, hurt = is_fatal(mover, route.damage), run.field[name]
    if mover.mode == "advance" and (destroyed or hurt.is_hyper != mover.model.is_hyper):
        text = "It goes no further." if destroyed else "It finishes this move as it began it."
        run.say("monpoc.assume.hurt-on-the-way", text)
    finish_damage(run, effects)
    run.news += [f"{other} is destroyed." for other in run.destroyed if other != name]
    shortest = reach.ends.shortest[route.at]
    if shortest.damage > route.damage:
        shorter = f"The shortest counts {shortest.cost}, but deals {shortest.damage} damage."
        run.say(HAZARD, f"This is the safer way. {shorter}")
    return _made(run, mover, [leg.at for leg in route.legs], route, destroyed=destroyed)


def _made(run: Resolution, mover: Mover, path: Sequence[str], route: Route, *, destroyed: bool) -> Ruling:
    harm = f", and takes {route.damage} damage" if route.damage else ""
    if destroyed:
        harm = ", but is destroyed there"
    verdict = f"{mover.model.name} can {_VERBS[mover.mode]} {route.at} ({price(mover, route)}){harm}."
    answer = {"legal": True, "path": path, "cost": route.cost, "damage": route.damage, "destroyed": destroyed}
    return Ruling(verdict, answer, tuple(run.steps))


def _goes_hyper(mover: Mover, route: Route) -> Route | None:
    """The step, before the last, on which a hazard sends a monster hyper."""
    model = mover.model
    if mover.mode != "step" or model.health is None or model.is_hyper:
        return None
    health = model.health
    return next((leg for leg in route.legs[:-1] if replace(model, health=health - leg.damage).is_hyper), None)


def _step_in_both_forms(
    run: Resolution,
    reach: Reach,
    turning: Route,
    route: Route,
    dice: int,
    via: Sequence[str],
    effects: Effects,
) -> Ruling:
    """Each step is a move by itself (rulebook, p. 15), so those after `turning` are taken in hyper form."""
    name = reach.mover.model.name
    run.way_ahead = {space for leg in route.legs[turning.cost :] for space in footprint(leg.at, 2)}
    first = _make(run, reach, turning, "", effects).answer
    run.say("monpoc.base.step", f"Each step is a move by itself, so {name} takes the rest in hyper form.")
    mover = Mover(run.field, run.field[name], "step")
    rest = move(run, mover, dice - turning.cost, route.at, via[turning.passed :], effects=effects)
    if not rest.answer["legal"]:
        return replace(rest, steps=tuple(replace(step, events=()) for step in rest.steps))
    whole = Route(route.at, turning.cost + rest.answer["cost"], turning.damage + rest.answer["damage"])
    path = [*first["path"], *rest.answer["path"][1:]]
    return _made(run, mover, path, whole, destroyed=rest.answer["destroyed"])


def begin_move(run: Resolution, mover: Mover) -> None:
    """Once its routes are found, note a model's part and what lies in its way, and say what it borrows."""
    seen = [space for at, _ in mover.surveyed() for space in footprint(at, mover.model.size)]
    run.parts += [("met", one) for one in mover.field.under(seen) if not one.is_fighter]
    run.parts.append(("move", mover.model))
    if mover.mode == "advance":
        run.parts.append(("advance", mover.model))
    run.tell(mover.borrowed())


def barred_from_advancing(model: Model) -> list[Step]:
    """Why a model can make no advance at all, not even an extra one."""
    text = f"A special rule has said that {model.name} cannot advance for the rest of this turn."
    return [Step("monpoc.errata.cannot-wins", text)] if "advance" in model.piece.cannot else []


def move(
    run: Resolution,
    mover: Mover,
    allowance: int,
    to: str | None,
    via: Sequence[str] = (),
    *,
    counts_as: str = "",
    effects: Effects,
    found: Ends | None = None,
) -> Ruling:
    """Rule on a move that the model is free to make. To `to` it takes the way that hurts least.

    `counts_as` is the key of the model's record that the move sets. `effects` are those of any trigger
    that its damage sets off. Pass `found` if its `ends` are known already.
    """
    found = found or ends(mover, allowance, via)
    begin_move(run, mover)
    route = found.safest.get(to or "")
    faults = why_not(mover, to, allowance, via) if to and not route else []
    reach = Reach(mover, found, route, tuple(faults))
    if reach.route and (turning := _goes_hyper(mover, reach.route)):
        ruling = _step_in_both_forms(run, reach, turning, reach.route, allowance, via, effects)
        if not ruling.answer["legal"]:
            reach = replace(reach, route=None, faults=ruling.workings.reach.faults)
    elif reach.route:
        ruling = _make(run, reach, reach.route, counts_as, effects)
    else:
        ruling = _survey(run, reach, allowance, to)
    spaces = sorted(found.shortest, key=reading_order)
    answer: dict[str, Any] = {
        "legal": ruling.answer["legal"],
        "allowance": allowance,
        "reach": {at: found.shortest[at].cost for at in spaces},
        "hurt": {at: found.safest[at].damage for at in spaces if found.safest[at].damage},
    }
    return replace(ruling, answer=answer | dict(ruling.answer), workings=Workings(reach))
