"""What the forms, suggestions and taps of several questions share."""

from dataclasses import replace
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Input, QuestionUi

from ..game import GAME
from ..pieces import GammaPiece, GammaPosition, enemies, of_kind, rivals
from ..units import POPCORN, UNITS

POPCORN_LABELS = {kind: unit.label for kind, unit in POPCORN.items()}
_MOST_CHIPS = 4


def ruling_on(position: GammaPosition, name: str) -> Ruling | None:
    """The ruling on the named question, unless its ask is incomplete."""
    question = GAME.questions[name]
    try:
        return question.solve(position, read_ask(question, position))
    except ScenarioError:
        return None


def verdict_or_reason(ruling: Ruling) -> str:
    """The verdict, or for a refusal its first reason, which says more. A won game needs no reason."""
    if ruling.answer.get("legal", True) or ruling.steps[0].rule == "gamma.base.goal":
        return ruling.verdict
    return ruling.steps[0].text


def reason_after_verdict(position: GammaPosition, ask: object, ruling: Ruling) -> str:
    """A headline for a question whose refusal would not say why."""
    return ruling.verdict if ruling.answer["legal"] else f"{ruling.verdict} {ruling.steps[0].text}"


def options(pieces: list[GammaPiece]) -> dict[str, str]:
    """Pieces as the options of a control."""
    return {piece.name: piece.name for piece in pieces}


def asked(position: GammaPosition, key: str) -> GammaPiece | None:
    """The piece that an ask key names, while the ask may still be incomplete."""
    name = fold(str(position.scenario.get(("ask", key), "")))
    return next((piece for piece in position.pieces if fold(piece.name) == name), None)


def fill(position: GammaPosition, key: str, candidates: list[GammaPiece]) -> dict[str, str]:
    """Put the first candidate in an ask key that is still empty."""
    empty = position.scenario.get(("ask", key)) is None
    return {f"ask.{key}": candidates[0].name} if empty and candidates else {}


def choice_of(position: GammaPosition, key: str, pieces: list[GammaPiece]) -> list[Input]:
    """The control for an ask key that names pieces, if there are any to name or it names one already."""
    if pieces or position.asked(key):
        return [Input(f"ask.{key}", options=options(pieces) or None)]
    return []


def leave_form(position: GammaPosition, mover: GammaPiece | None) -> list[Input]:
    """Who may give a moving piece leave to pass: one piece for each player in each space."""
    standing = [enemy for enemy in enemies(position, mover) if not enemy.trashed] if mover else []
    given = position.asked("leave_from") or ()
    spokesmen: dict[tuple[str, str], GammaPiece] = {}
    for enemy in standing:
        spokesmen.setdefault((enemy.player, enemy.space), enemy)
    offered = [enemy for enemy in standing if enemy in spokesmen.values() or enemy.name in given]
    return choice_of(position, "leave_from", offered)


def unit_form(position: GammaPosition) -> list[Input]:
    """The control for a question about any one piece that moves."""
    units = of_kind(position, *UNITS)
    return [Input("ask.piece", options=options(units), chips=len(units) <= _MOST_CHIPS)]


def pick_unit(position: GammaPosition, name: str) -> Changes | None:
    """A tap chooses a piece that moves, and passes over a Fortress, a Mine or a Pod."""
    return {"ask.piece": name} if position.piece(name).kind in UNITS else None


def rearranged(before: GammaPosition, after: GammaPosition) -> list[GammaPiece]:
    """The pieces that an edit has put on another space."""
    was = {piece.name: piece.at for piece in before.pieces}
    return [piece for piece in after.pieces if piece.at != was.get(piece.name, piece.at)]


def follow_drag(before: GammaPosition, after: GammaPosition) -> Changes:
    """Putting one of the same player's units on another space asks about that unit."""
    chosen = asked(after, "piece")
    for piece in rearranged(before, after):
        if chosen and piece.at and piece.kind in UNITS and not rivals(piece, chosen):
            return {"ask.piece": piece.name}
    return {}


def first_unit(position: GammaPosition) -> dict[str, str]:
    """Ask about the first piece that moves, if none is named yet."""
    return fill(position, "piece", of_kind(position, *UNITS))


def defaults(position: GammaPosition, **keys: object) -> dict[str, object]:
    """Values for those of these ask keys that are still empty."""
    return {f"ask.{key}": value for key, value in keys.items() if position.scenario.get(("ask", key)) is None}


def unit_question(**hooks: Any) -> QuestionUi[GammaPiece, Any]:
    """A question about one piece where it stands, which a tap or a drag chooses."""
    usual: QuestionUi[GammaPiece, Any] = QuestionUi(
        form=unit_form,
        suggest=first_unit,
        mend=follow_drag,
        pick=pick_unit,
        headline=lambda _, __, ruling: verdict_or_reason(ruling),
        hint="Tap a piece to ask about it.",
    )
    return replace(usual, **hooks)
