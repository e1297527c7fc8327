"""Gammarauders, as the rest of the book sees it."""

from ..core.game import Game
from .attack import ATTACK
from .battle import BATTLE
from .cities import TRASH
from .gammasaurus import FREE_TURN
from .harvest import HARVEST
from .move import MOVE
from .opening import OPENING
from .pieces import STOCK, GammaPiece, check, piece_form, token
from .priority import PRIORITY
from .ranges import RANGE
from .refit import REFIT
from .round import ROUND
from .swap import SWAP
from .units import TERRAIN

GAME = Game(
    id="gammarauders",
    title="Gammarauders",
    grids=("hex", "areas", "square"),
    terrain=TERRAIN,
    piece=GammaPiece,
    token=token,
    questions={
        "move": MOVE,
        "range": RANGE,
        "attack": ATTACK,
        "battle": BATTLE,
        "trash": TRASH,
        "refit": REFIT,
        "swap": SWAP,
        "set-up": OPENING,
        "round": ROUND,
        "harvest": HARVEST,
        "gammasaurus": FREE_TURN,
        "priority": PRIORITY,
    },
    check=check,
    stock=STOCK,
    piece_form=piece_form,
)
