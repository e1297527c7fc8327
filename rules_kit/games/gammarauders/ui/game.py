"""Gammarauders, as an exhibit sees it."""

from rules_kit.core.ui import GameUi, QuestionUi

from .attack import ATTACK, RANGE, open_targets
from .battle import BATTLE
from .forms import reason_after_verdict
from .movement import MOVE, NEW_TURN, REBUILD, RECOVER, TRASH
from .pieces import STOCK, piece_form, token
from .round import ROUND
from .small_questions import CLAIM, GAMMASAURUS, HARVEST, REFIT, SET_UP, SWAP
from .turn import TURN, aim, choose, keeping_turns

UI = GameUi(
    token=token,
    questions={
        "move": keeping_turns(MOVE),
        "range": keeping_turns(RANGE),
        "attack": keeping_turns(ATTACK),
        "options": QuestionUi(),
        "danger": QuestionUi(),
        "battle": BATTLE,
        "trash": keeping_turns(TRASH),
        "recover": keeping_turns(RECOVER),
        "refit": keeping_turns(REFIT),
        "swap": SWAP,
        "claim": CLAIM,
        "rebuild": keeping_turns(REBUILD),
        "new-turn": keeping_turns(NEW_TURN),
        "turn": keeping_turns(TURN),
        "reinforce": keeping_turns(QuestionUi()),
        "escort": keeping_turns(QuestionUi()),
        "layout": QuestionUi(headline=reason_after_verdict),
        "set-up": SET_UP,
        "round": ROUND,
        "harvest": HARVEST,
        "gammasaurus": GAMMASAURUS,
        "priority": QuestionUi(),
    },
    stock=STOCK,
    piece_form=piece_form,
    move=choose,
    attack=aim,
    targets=open_targets,
)
