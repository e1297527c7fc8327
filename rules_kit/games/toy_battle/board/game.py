"""The rules of the Toy Battle System's board conversion, as the rest of the book sees them."""

from rules_kit.core.game import Game

from ..common.compare import COMPARE
from ..common.state import TagState
from ..common.tag import scoring, taking_turns
from .attack import RANGE
from .convert import CONVERT
from .crush import CRUSH
from .destroy import DESTROY
from .explore import DANGER, OPTIONS
from .knock_back import KNOCK_BACK
from .knock_down import KNOCK_DOWN
from .movement.solve import MOVE
from .occupancy import OCCUPANCY
from .pieces import TERRAIN, BoardCombatant, check
from .random_direction import DIRECTION

GAME = Game(
    id="tbs-board",
    title="Toy Battle System: board",
    grids=("square", "hex"),
    terrain=TERRAIN,
    piece=BoardCombatant,
    questions={
        "move": taking_turns(MOVE),
        "range": scoring(RANGE),
        "options": OPTIONS,
        "danger": DANGER,
        "knock-back": KNOCK_BACK,
        "knock-down": KNOCK_DOWN,
        "direction": DIRECTION,
        "destroy": DESTROY,
        "crush": CRUSH,
        "occupancy": OCCUPANCY,
        "convert": CONVERT,
        "compare": COMPARE,
    },
    check=check,
    state=TagState,
)
