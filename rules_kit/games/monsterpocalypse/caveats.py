"""The closing notes of a ruling: what it leaves out, and whose figures it rests on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed

from .battlefield import battlefield
from .pieces import Piece, models_of, sides_of
from .unapplied import Parts, not_applied, not_applied_steps, rule_doubts

NOT_APPLIED = "monpoc.assume.not-applied"


def refusal(verdict: str, reasons: Sequence[Step], **answer: Any) -> Ruling:
    """The ruling on something that may not be done."""
    steps = tuple(replace(step, events=()) for step in reasons)
    return Ruling(verdict, {"legal": False, **answer}, steps)


def caveats(position: Position[Piece], *named: str | None, parts: Parts = ()) -> list[Step]:
    """The notes on every model in play, and on those in reserves that are named."""
    models = [model for model in models_of(position) if model.at or model.name in named]
    left_out = not_applied(battlefield(position), parts, *named) if position.board else []
    steps = list(not_applied_steps(left_out, NOT_APPLIED))
    if strangers := [side for side in position.state.players if side not in ("", *sides_of(position))]:
        steps.append(Step(NOT_APPLIED, f"The state holds dice for {listed(strangers)}, with no piece here."))
    if any(model.piece.model for model in models):
        steps.append(Step("monpoc.fan.figures", "Figures of known models were transcribed by fans."))
    if any(model.piece.practice and not model.piece.model for model in models):
        steps.append(Step("monpoc.assume.practice-figures", "Practice pieces use made-up figures."))
    return steps


def with_caveats(position: Position[Piece], ruling: Ruling, *named: str | None, parts: Parts = ()) -> Ruling:
    notes = (*rule_doubts(ruling.steps), *caveats(position, *named, parts=parts))
    return replace(ruling, steps=(*ruling.steps, *notes))
