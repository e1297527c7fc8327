"""What the forms and suggestions of several questions share."""

from rules_kit.core.input.schema import fold
from rules_kit.core.ui import Input

from ..pieces import GammaPiece, GammaPosition, of_kind
from ..units import UNITS

DOUBLES_LABELS = {"doubles": "Doubles", "no-doubles": "No doubles"}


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


def unit_form(position: GammaPosition) -> list[Input]:
    """The control for a question about any one piece that moves."""
    return [Input("ask.piece", options=options(of_kind(position, *UNITS)))]


def first_unit(position: GammaPosition) -> dict[str, str]:
    """Ask about the first piece that moves, if none is named yet."""
    return fill(position, "piece", of_kind(position, *UNITS))


def defaults(position: GammaPosition, **keys: object) -> dict[str, object]:
    """Values for those of these ask keys that are still empty."""
    return {f"ask.{key}": value for key, value in keys.items() if position.scenario.get(("ask", key)) is None}
