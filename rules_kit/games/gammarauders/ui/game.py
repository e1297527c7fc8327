"""Gammarauders, as an exhibit sees it."""

from typing import Any

from rules_kit.core.ui import GameUi, QuestionUi

from ..pieces import GammaPiece
from .attack import ATTACK, RANGE, open_targets
from .battle import BATTLE
from .forms import reason_after_verdict
from .movement import MOVE, NEW_TURN, REBUILD, RECOVER, TRASH
from .pieces import PLAYERS, STOCK, named_bioborgs, piece_form, token
from .round import ROUND
from .small_questions import CLAIM, ESCORT, GAMMASAURUS, HARVEST, REFIT, SET_UP, SWAP
from .tiles import TILES
from .turn import TURN, aim, choose, keeping_turns
from .whole_game import in_whole_games

_QUESTIONS: dict[str, QuestionUi[GammaPiece, Any]] = {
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
    "reinforce": keeping_turns(QuestionUi(form=lambda _: ())),
    "escort": keeping_turns(ESCORT),
    "layout": QuestionUi(headline=reason_after_verdict),
    "set-up": SET_UP,
    "round": ROUND,
    "harvest": HARVEST,
    "gammasaurus": GAMMASAURUS,
    "priority": QuestionUi(),
}
UI = GameUi(
    token=token,
    questions={name: in_whole_games(name, plain) for name, plain in _QUESTIONS.items()},
    stock=STOCK,
    models=named_bioborgs,
    players=PLAYERS,
    tiles=TILES,
    piece_form=piece_form,
    move=choose,
    attack=aim,
    targets=open_targets,
)
