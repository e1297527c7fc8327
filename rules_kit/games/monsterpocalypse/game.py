"""The rules of Monsterpocalypse, as the rest of the book sees them."""

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.game import Game

from .actions.solve import ACTION
from .attack.odds import ODDS
from .attack.solve import ATTACK
from .battlefield import check_position
from .doubts import with_doubts
from .explore.questions import DANGER, OPTIONS
from .foundations import FOUNDATIONS
from .lookup import CARD
from .movement.solve import ADVANCE, PLACE, STEP
from .pieces import Piece
from .relations import RELATION
from .setup.force import FORCE
from .setup.solve import SET_UP
from .state import GameState
from .turn.early_end import EARLY_END
from .turn.power_up import POWER_UP
from .turn.solve import NEW_TURN, TURN
from .turn.spawn import SPAWN

GAME = Game(
    id="monsterpocalypse",
    title="Monsterpocalypse",
    grids=("square",),
    terrain=(
        Terrain(".", "open", "street"),
        Terrain("F", "rough", "rough"),
        Terrain("W", "impassable", "water"),
        *FOUNDATIONS.values(),
    ),
    piece=Piece,
    questions={
        "attack": with_doubts(ATTACK),
        "odds": ODDS,
        "advance": with_doubts(ADVANCE),
        "step": with_doubts(STEP),
        "place": with_doubts(PLACE),
        "action": with_doubts(ACTION),
        "relation": with_doubts(RELATION),
        "power-up": with_doubts(POWER_UP),
        "spawn": with_doubts(SPAWN),
        "card": CARD,
        "turn": with_doubts(TURN),
        "new-turn": NEW_TURN,
        "force": FORCE,
        "set-up": SET_UP,
        "early-end": EARLY_END,
        "options": with_doubts(OPTIONS),
        "danger": with_doubts(DANGER),
    },
    check=check_position,
    state=GameState,
)
