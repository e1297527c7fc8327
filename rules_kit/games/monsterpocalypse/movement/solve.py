"""Where a model may end when it advances, steps or is placed, and what one such move does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.game import Position, Question
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted

from ..battlefield import battlefield
from ..caveats import refusal, with_caveats
from ..choices import Choice
from ..pieces import Model, Piece
from ..pools import dice_text
from ..resolution import IllegalChoiceError, Resolution
from ..triggers import finish_damage
from .ask import AdvanceAsk, PlaceAsk, StepAsk
from .effects import EFFECTS
from .explain import price, speed, survey, why_not
from .search import Ends, Route, ends, is_fatal
from .spaces import HAZARD, Mover
from .walk import walk

_VERBS = {"advance": "advance to", "step": "step to", "place": "be placed on"}


@dataclass(frozen=True)
class Reach:
    """Where a model may end, and the route that it takes if a space is chosen."""

    mover: Mover
    ends: Ends
    route: Route | None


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
        ruling = replace(ruling, verdict=verdict, steps=(*ruling.steps, *run.idle_choices()))
    return replace(ruling, workings=replace(ruling.workings or Workings(), choices=tuple(run.choices)))


def _survey(run: Resolution, reach: Reach, allowance: int, to: str | None, via: Sequence[str]) -> Ruling:
    """The ruling on a move with no destination, or with one out of reach."""
    mover, found = reach.mover, reach.ends
    name, verb = mover.model.name, _VERBS[mover.mode]
    spaces = sorted(found.shortest, key=reading_order)
    steps = (*run.steps, *dict.fromkeys(survey(mover, allowance)))
    if to is not None:
        steps = tuple(dict.fromkeys([*steps, *why_not(mover, to, allowance, via)]))
        return refusal(f"{name} cannot {verb} {to}.", steps)
    others = tuple(space for space in spaces if space != mover.model.at)
    where = counted(len(others), "other space") if others else "no other space"
    needs = Decision(run.side or name, f"Where does {name} go?", "ask.to", tuple(spaces)) if spaces else None
    return Ruling(f"{name} can {verb} {where}.", {"legal": True}, steps, needs=needs)


def _make(run: Resolution, reach: Reach, route: Route, counts_as: str) -> Ruling:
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
    finish_damage(run, EFFECTS)
    shortest = reach.ends.shortest[route.at]
    if shortest.damage > route.damage:
        shorter = f"The shortest counts {shortest.cost}, but deals {shortest.damage} damage."
        run.say(HAZARD, f"This is the safer way. {shorter}")
    harm = f", and takes {route.damage} damage" if route.damage else ""
    if destroyed:
        harm = ", but is destroyed there"
    verdict = f"{name} can {_VERBS[mover.mode]} {route.at} ({price(mover, route)}){harm}."
    path = [leg.at for leg in route.legs]
    answer = {"legal": True, "path": path, "cost": route.cost, "damage": route.damage, "destroyed": destroyed}
    return Ruling(verdict, answer, tuple(run.steps))


def move(
    run: Resolution,
    mover: Mover,
    allowance: int,
    to: str | None,
    via: Sequence[str] = (),
    counts_as: str = "",
) -> Ruling:
    """Rule on a move that the model is free to make. To `to` it takes the way that hurts least.

    `counts_as` is the key of the model's record that the move sets.
    """
    found = ends(mover, allowance, via)
    reach = Reach(mover, found, found.safest.get(to or ""))
    ruling = (
        _make(run, reach, reach.route, counts_as) if reach.route else _survey(run, reach, allowance, to, via)
    )
    spaces = sorted(found.shortest, key=reading_order)
    answer: dict[str, Any] = {
        "legal": ruling.answer["legal"],
        "allowance": allowance,
        "reach": {at: found.shortest[at].cost for at in spaces},
        "hurt": {at: found.safest[at].damage for at in spaces if found.safest[at].damage},
    }
    return replace(ruling, answer=answer | dict(ruling.answer), workings=Workings(reach))


def _stuck(model: Model, verb: str, reasons: list[Step]) -> Ruling | None:
    if not model.at:
        reasons.append(Step("monpoc.base.ending", f"{model.name} is not on the map."))
    reach = {model.at: 0} if model.at else {}
    return refusal(f"{model.name} cannot {verb}.", reasons, reach=reach) if reasons else None


def _advance(run: Resolution, model: Model, ask: AdvanceAsk) -> Ruling:
    """A model's one normal advance (rulebook, p. 14)."""
    reasons = []
    if not model.is_fighter:
        reasons.append(Step("monpoc.base.advance", "Only units and monsters advance."))
    if model.piece.advanced:
        reasons.append(Step("monpoc.base.advance", f"{model.name} has had its advance this turn."))
    if stuck := _stuck(model, "advance", reasons):
        return stuck
    spd, bonuses = speed(run.field, model)
    run.tell(bonuses)
    if model.piece.extra_advance:
        run.say("monpoc.faq.extra-advance", "Its extra advance did not use up this one.")
    text = f"With SPD {spd}, {model.name} may count up to {counted(spd, 'space')}, one of them diagonally."
    run.say("monpoc.base.advance", text)
    return move(run, Mover(run.field, model, "advance", ask), spd, ask.to, ask.via, "advanced")


def _step(run: Resolution, model: Model, ask: StepAsk) -> Ruling:
    """A monster's steps, at one Action Die each (rulebook, p. 15)."""
    reasons = [] if model.kind == "monster" else [Step("monpoc.base.step", "Only monsters can step.")]
    if stuck := _stuck(model, "step", reasons):
        return stuck
    dice, held = ask.dice, run.pools_of(model.side).monster
    if held is not None and held < dice:
        dice = held
        run.say("monpoc.base.pools", f"The Monster Pool holds only {dice_text(held, 'Action')}.")
    buys = "Each buys one step in any direction, onto free spaces."
    run.say("monpoc.base.step", f"{model.name} has {dice_text(dice, 'Action')}. {buys}")
    return move(run, Mover(run.field, model, "step"), dice, ask.to, ask.via)


def _place(run: Resolution, model: Model, ask: PlaceAsk) -> Ruling:
    """A placement, which passes through nothing on the way (errata to p. 15)."""
    fixed = Step("monpoc.errata.placing", "Only units, monsters and assets are moved by placing.")
    if stuck := _stuck(model, "be placed", [] if model.is_fighter or model.kind == "asset" else [fixed]):
        return stuck
    run.say("monpoc.errata.placing", f"{model.name} is placed, so nothing in between matters.")
    text = f"Count up to {counted(ask.spaces, 'space')}, one of them diagonally."
    run.say("monpoc.errata.placing-diagonal", text)
    if model.size > 1:
        run.say("monpoc.assume.distance", "We count from its old top left space to its new one.")
    return move(run, Mover(run.field, model, "place"), ask.spaces, ask.to, counts_as="placed")


def _next_ask(position: Position[Piece], ask: Any, ruling: Ruling) -> Changes | None:
    if "path" not in ruling.answer:
        return None
    spent: dict[str, Any] = {"ask.to": None, "ask.via": None, "ask.choices": None}
    if isinstance(ask, StepAsk):
        spent["ask.dice"] = ask.dice - ruling.answer["cost"]
    return spent


def _question(title: str, ask: Any, rule: Callable[[Resolution, Model, Any], Ruling]) -> Question[Piece, Any]:
    def solve(position: Position[Piece], ask: AdvanceAsk | StepAsk | PlaceAsk) -> Ruling:
        field = battlefield(position, errata=ask.errata)
        model = field[ask.piece]
        run = Resolution(field, model.side, ask.choices)
        return with_caveats(position, carried_out(run, lambda: rule(run, model, ask)))

    return Question(title, ask, solve, next_ask=_next_ask)


ADVANCE = _question("Where can it advance?", AdvanceAsk, _advance)
STEP = _question("Where can a monster step?", StepAsk, _step)
PLACE = _question("Where can it be placed?", PlaceAsk, _place)
