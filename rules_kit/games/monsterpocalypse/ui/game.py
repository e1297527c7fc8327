"""How a reader plays with Monsterpocalypse."""

from rules_kit.core.ui import GameUi, QuestionUi

from ..pieces import model_of
from . import deeds, moves
from .action import ACTION
from .attack import ATTACK
from .attack_taps import fresh_attack, targets
from .card import CARD_LINES, CARD_WORDS, on_card
from .forces import FORCE, force_picker
from .lookup import CARD
from .odds import ODDS
from .pieces import STOCK, known_models, piece_form, put, token_of
from .setup import SET_UP
from .turn import NEW_TURN, TURN

UI = GameUi(
    token=lambda _, piece: token_of(model_of(piece)),
    questions={
        "attack": ATTACK,
        "odds": ODDS,
        "advance": moves.ADVANCE,
        "step": moves.STEP,
        "place": moves.PLACE,
        "action": ACTION,
        "relation": deeds.RELATION,
        "power-up": deeds.POWER_UP,
        "spawn": deeds.SPAWN,
        "card": CARD,
        "turn": TURN,
        "new-turn": NEW_TURN,
        "force": FORCE,
        "set-up": SET_UP,
        "early-end": QuestionUi(),
        "options": QuestionUi(card_lines=CARD_LINES["options"]),
        "danger": QuestionUi(card_lines=CARD_LINES["danger"]),
    },
    stock=STOCK,
    models=known_models,
    players=("red", "blue"),
    reserve_kinds=("unit", "monster"),
    put=put,
    piece_form=piece_form,
    on_card=on_card,
    card_words=CARD_WORDS,
    move=moves.fresh_move,
    attack=fresh_attack,
    targets=targets,
    forces=force_picker,
)
