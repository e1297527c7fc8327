"""How a reader plays with the board conversion."""

from functools import partial

from rules_kit.core.ui import GameUi, QuestionUi
from rules_kit.games.toy_battle.common.ui.attack import clear_targets, fresh_attack
from rules_kit.games.toy_battle.common.ui.compare import COMPARE_UI
from rules_kit.games.toy_battle.common.ui.explore import EXPLORE_UI
from rules_kit.games.toy_battle.common.ui.forms import suggest_piece
from rules_kit.games.toy_battle.common.ui.move import fresh_move
from rules_kit.games.toy_battle.common.ui.random_direction import direction_ui
from rules_kit.games.toy_battle.common.ui.tag import with_tag

from ..attack import RANGE
from .attack import RANGE_UI
from .convert import CONVERT_UI
from .crush import CRUSH_UI
from .destroy import DESTROY_UI
from .knock_back import KNOCK_BACK_UI
from .move import MOVE_UI
from .occupancy import OCCUPANCY_UI
from .pieces import STOCK, piece_form, token

_FREE_PLAY = GameUi(
    token=token,
    questions={
        "move": MOVE_UI,
        "range": RANGE_UI,
        "options": EXPLORE_UI,
        "danger": EXPLORE_UI,
        "knock-back": KNOCK_BACK_UI,
        "knock-down": QuestionUi(suggest=suggest_piece),
        "direction": direction_ui("space"),
        "destroy": DESTROY_UI,
        "crush": CRUSH_UI,
        "occupancy": OCCUPANCY_UI,
        "convert": CONVERT_UI,
        "compare": COMPARE_UI,
    },
    stock=STOCK,
    piece_form=piece_form,
    move=fresh_move,
    attack=fresh_attack,
    targets=partial(clear_targets, RANGE),
)
UI = with_tag(_FREE_PLAY)
