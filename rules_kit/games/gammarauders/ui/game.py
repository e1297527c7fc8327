"""Gammarauders, as an exhibit sees it."""

from rules_kit.core.ui import GameUi, QuestionUi

from .attack import ATTACK, RANGE, attack, open_targets
from .battle import BATTLE
from .movement import MOVE, NEW_TURN, REBUILD, RECOVER, TRASH, move
from .pieces import STOCK, piece_form, token
from .round import ROUND
from .small_questions import CLAIM, GAMMASAURUS, HARVEST, REFIT, SET_UP, SWAP

UI = GameUi(
    token=token,
    questions={
        "move": MOVE,
        "range": RANGE,
        "attack": ATTACK,
        "battle": BATTLE,
        "trash": TRASH,
        "recover": RECOVER,
        "refit": REFIT,
        "swap": SWAP,
        "claim": CLAIM,
        "rebuild": REBUILD,
        "new-turn": NEW_TURN,
        "layout": QuestionUi(),
        "set-up": SET_UP,
        "round": ROUND,
        "harvest": HARVEST,
        "gammasaurus": GAMMASAURUS,
        "priority": QuestionUi(),
    },
    stock=STOCK,
    piece_form=piece_form,
    move=move,
    attack=attack,
    targets=open_targets,
)
