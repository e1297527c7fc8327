"""What the forms and suggestions of several questions share."""

from rules_kit.core.input.schema import fold
from rules_kit.core.ui import Input

from ..pieces import GammaPiece, GammaPosition, enemies, of_kind
from ..units import POPCORN, UNITS

DOUBLES_LABELS = {"doubles": "Doubles", "no-doubles": "No doubles"}
POPCORN_LABELS = {kind: unit.label for kind, unit in POPCORN.items()}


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
    return [Input("ask.piece", options=options(of_kind(position, *UNITS)))]


def first_unit(position: GammaPosition) -> dict[str, str]:
    """Ask about the first piece that moves, if none is named yet."""
    return fill(position, "piece", of_kind(position, *UNITS))


def defaults(position: GammaPosition, **keys: object) -> dict[str, object]:
    """Values for those of these ask keys that are still empty."""
    return {f"ask.{key}": value for key, value in keys.items() if position.scenario.get(("ask", key)) is None}
