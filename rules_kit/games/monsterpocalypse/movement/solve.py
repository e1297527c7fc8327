"""Where a model may end when it advances, steps or is placed, and what one such move does."""

from collections.abc import Callable
from typing import Any

from rules_kit.core.game import Position, Question
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted

from ..battlefield import battlefield
from ..caveats import refusal, with_caveats
from ..pieces import Model, Piece
from ..pools import dice_text
from ..resolution import Resolution
from .ask import AdvanceAsk, PlaceAsk, StepAsk
from .effects import EFFECTS
from .explain import speed
from .moves import barred_from_advancing, carried_out, move
from .spaces import Mover


def _stuck(model: Model, verb: str, reasons: list[Step]) -> Ruling | None:
    if not model.at:
        reasons.append(Step("monpoc.base.ending", f"{model.name} is not on the map."))
    reach = {model.at: 0} if model.at else {}
    return refusal(f"{model.name} cannot {verb}.", reasons, reach=reach) if reasons else None


def _advance(run: Resolution, model: Model, ask: AdvanceAsk) -> Ruling:
    """A model's one normal advance (rulebook, p. 14)."""
    reasons = barred_from_advancing(model)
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
    mover = Mover(run.field, model, "advance", ask)
    return move(run, mover, spd, ask.to, ask.via, counts_as="advanced", effects=EFFECTS)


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
    return move(run, Mover(run.field, model, "step"), dice, ask.to, ask.via, effects=EFFECTS)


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
    return move(
        run, Mover(run.field, model, "place"), ask.spaces, ask.to, counts_as="placed", effects=EFFECTS
    )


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
        ruling = carried_out(run, lambda: rule(run, model, ask))
        return with_caveats(position, ruling, parts=run.parts)

    return Question(title, ask, solve, next_ask=_next_ask)


ADVANCE = _question("Where can it advance?", AdvanceAsk, _advance)
STEP = _question("Where can a monster step?", StepAsk, _step)
PLACE = _question("Where can it be placed?", PlaceAsk, _place)
