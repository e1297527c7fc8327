"""The rules of Monsterpocalypse, as the rest of the book sees them."""

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.game import Game

from .actions.solve import ACTION
from .attack.odds import ODDS
from .attack.solve import ATTACK
from .battlefield import check_position
from .lookup import CARD
from .movement.solve import ADVANCE, PLACE, STEP
from .pieces import Piece
from .relations import RELATION
from .specials import specials
from .state import GameState
from .turn.power_up import POWER_UP
from .turn.solve import NEW_TURN, TURN
from .turn.spawn import SPAWN
from .vocabulary import check_specials

check_specials(specials())

GAME = Game(
    id="monsterpocalypse",
    title="Monsterpocalypse",
    grids=("square",),
    terrain=(
        Terrain(".", "open", "street"),
        Terrain("F", "rough", "rough"),
        Terrain("W", "impassable", "water"),
    ),
    piece=Piece,
    questions={
        "attack": ATTACK,
        "odds": ODDS,
        "advance": ADVANCE,
        "step": STEP,
        "place": PLACE,
        "action": ACTION,
        "relation": RELATION,
        "power-up": POWER_UP,
        "spawn": SPAWN,
        "card": CARD,
        "turn": TURN,
        "new-turn": NEW_TURN,
    },
    check=check_position,
    state=GameState,
)
