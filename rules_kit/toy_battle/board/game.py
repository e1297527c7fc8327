"""The Toy Battle System's board conversion, as the rest of the book sees it."""

from ...core.game import Game, Input
from ..combatant import COMBATANT_FORM
from .attack import RANGE
from .move import MOVE
from .pieces import TERRAIN, Figure, check, token

GAME = Game(
    id="tbs-board",
    title="Toy Battle System: board",
    grids=("square", "hex"),
    terrain=TERRAIN,
    piece=Figure,
    token=token,
    questions={"move": MOVE, "range": RANGE},
    check=check,
    stock={
        "Monster (practice figures)": {"name": "Monster", "kind": "monster", "distance": 3},
        "Character (practice figures)": {"name": "Hero", "kind": "character", "distance": 3},
    },
    piece_form=lambda position, piece: (Input("kind"), *COMBATANT_FORM),
)
