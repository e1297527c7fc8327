"""The closing notes of a ruling: what it leaves out, and whose figures it rests on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed

from .pieces import Model, Piece, models_of, sides_of
from .specials import specials

NOT_APPLIED = "monpoc.assume.not-applied"


def refusal(verdict: str, reasons: Sequence[Step], **answer: Any) -> Ruling:
    """The ruling on something that may not be done."""
    steps = tuple(replace(step, events=()) for step in reasons)
    return Ruling(verdict, {"legal": False, **answer}, steps)


def unknown_rules(models: Iterable[Model]) -> list[str]:
    return list(dict.fromkeys(rule for model in models for rule in model.printed() if rule not in specials()))


def caveats(position: Position[Piece], *named: str | None) -> list[Step]:
    """The notes on every model in play, and on those in reserves that are named."""
    models = [model for model in models_of(position) if model.at or model.name in named]
    steps = []
    if unknown := unknown_rules(models):
        them = "them" if unknown[1:] else "it"
        steps.append(
            Step(NOT_APPLIED, f"Not applied, because this book does not know {them}: {listed(unknown)}.")
        )
    if strangers := [side for side in position.state.players if side not in ("", *sides_of(position))]:
        steps.append(Step(NOT_APPLIED, f"The state holds dice for {listed(strangers)}, with no piece here."))
    if any(model.piece.model for model in models):
        steps.append(Step("monpoc.fan.figures", "Figures of known models were transcribed by fans."))
    if any(model.piece.practice and not model.piece.model for model in models):
        steps.append(Step("monpoc.assume.practice-figures", "Practice pieces use made-up figures."))
    return steps


def with_caveats(position: Position[Piece], ruling: Ruling, *named: str | None) -> Ruling:
    return replace(ruling, steps=(*ruling.steps, *caveats(position, *named)))
