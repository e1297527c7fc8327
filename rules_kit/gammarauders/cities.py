"""The `trash` question: may this piece trash the city where it stands?"""

from pydantic import Field

from ..core.game import Action, Input, Question
from ..core.pictures import Mark, Overlay, Tone
from ..core.ruling import Ruling, Step
from ..core.tables import PieceName, Table
from .edits import Edit
from .pieces import GammaPiece, Scene, fill, of_kind, options, rivals
from .units import CITY, MONSTERS, TERRAIN_NAMES, TRASHED_CITY, UNITS


class Trash(Table):
    """May this piece trash its city?"""

    piece: PieceName = Field(title="Piece")


def _faults(position: Scene, piece: GammaPiece) -> list[Step]:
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


def solve(position: Scene, ask: Trash) -> Ruling:
    """A Bioborg trashes a city by saying so, unless a rival's Fortress stands there."""
    piece = position.piece(ask.piece)
    faults = _faults(position, piece)
    steps = faults or [
        Step("gamma.faq.trash-city", "Its player just says so. No weapon, Pod or roll is needed."),
        Step("gamma.terrain.trashed-city", f"From then on {piece.space} counts as plains."),
    ]
    tone: Tone = "bad" if faults else "good"
    note = "Cannot be trashed" if faults else "Can be trashed"
    overlay = Overlay({piece.space: Mark("", tone, note)}, legend={tone: note})
    verdict = f"{piece.name} {'cannot trash a' if faults else 'can trash the'} city in {piece.space}."
    return Ruling(verdict, {"legal": not faults}, tuple(steps), overlay)


def trash_action(position: Scene, piece: GammaPiece, *, then_move: bool = True) -> list[Action]:
    """The button that trashes a piece's city, if it may."""
    if _faults(position, piece):
        return []
    edit = Edit(position)
    edit.paint(piece.space, TRASHED_CITY)
    changes = edit.then_move(piece)
    return [
        Action("trash", "Trash the city", lambda _: changes if then_move else {"board": changes["board"]})
    ]


TRASH: Question[GammaPiece, Trash] = Question(
    "Can it trash this city?",
    Trash,
    solve,
    form=lambda position: [Input("ask.piece", options=options(of_kind(position, *UNITS)))],
    suggest=lambda position: fill(position, "piece", of_kind(position, *UNITS)),
    actions=lambda position, ask, _: trash_action(position, position.piece(ask.piece), then_move=False),
)
