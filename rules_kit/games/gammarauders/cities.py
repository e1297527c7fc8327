"""The `trash` question: may this piece trash the city where it stands?"""

from pydantic import Field

from rules_kit.core.game import Question
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.input.validate import paint
from rules_kit.core.pictures import Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.ui import Button

from .pieces import GammaPiece, GammaPosition, first_unit, of_kind, rivals, unit_form
from .units import CITY, MONSTERS, TERRAIN_NAMES, TRASHED_CITY


class Trash(Schema):
    """May this piece trash its city?"""

    piece: PieceName = Field(title="Piece")


def _faults(position: GammaPosition, piece: GammaPiece) -> list[Step]:
    faults = []
    letter = position.grid.terrain(piece.space)
    if letter == TRASHED_CITY:
        faults.append(Step("gamma.terrain.trashed-city", f"The city in {piece.space} is already trashed."))
    elif letter != CITY:
        text = (
            f"{piece.name} must stand in a city, and the terrain in {piece.space} is {TERRAIN_NAMES[letter]}."
        )
        faults.append(Step("gamma.faq.trash-city", text))
    if piece.kind not in MONSTERS:
        faults.append(
            Step("gamma.faq.popcorn-trash", f"Only a Bioborg can trash a city, not a {piece.label}.")
        )
    if letter == CITY and any(
        one.at == piece.at and rivals(piece, one) for one in of_kind(position, "fortress")
    ):
        faults += [
            Step(
                "gamma.faq.trash-city", "Another player's Fortress stands here, so saying so is not enough."
            ),
            Step(
                "gamma.faq.fortress-city",
                "A Bioborg that attacks the Fortress trashes the city, win or lose.",
            ),
        ]
    return faults


def solve(position: GammaPosition, ask: Trash) -> Ruling:
    """A Bioborg trashes a city by saying so, unless a rival's Fortress stands there."""
    piece = position.piece(ask.piece)
    faults = _faults(position, piece)
    steps = faults or [
        Step("gamma.faq.trash-city", "Its player just says so. No weapon, Pod or roll is needed."),
        Step("gamma.terrain.trashed-city", f"From then on {piece.space} counts as plains."),
    ]
    tone: Tone = "bad" if faults else "good"
    note = "Cannot be trashed" if faults else "Can be trashed"
    overlay = Overlay(trails=(Trail((piece.space,), tone, outline=True),), legend={tone: note})
    verdict = f"{piece.name} {'cannot trash a' if faults else 'can trash the'} city in {piece.space}."
    return Ruling(verdict, {"legal": not faults}, tuple(steps), overlay)


def trash_action(position: GammaPosition, piece: GammaPiece) -> list[Button]:
    """The button that trashes a piece's city, if it may."""
    action = Button("trash", "Trash the city", lambda _: paint(position, [piece.space], TRASHED_CITY))
    return [] if _faults(position, piece) else [action]


TRASH: Question[GammaPiece, Trash] = Question(
    "Can it trash this city?",
    Trash,
    solve,
    form=unit_form,
    suggest=first_unit,
    actions=lambda position, ask, _: trash_action(position, position.piece(ask.piece)),
)
