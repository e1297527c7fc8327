"""Gammarauders, as the rest of the book sees it."""

from rules_kit.core.game import Game

from .battle.on_board import ATTACK
from .battle.ranges import RANGE
from .battle.solve import BATTLE
from .cities import TRASH
from .gammasaurus import FREE_TURN
from .movement.solve import MOVE
from .pieces import STOCK, GammaPiece, check, piece_form, token
from .priority import PRIORITY
from .refit import REFIT
from .round.harvest import HARVEST
from .round.solve import ROUND
from .setup import OPENING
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
