"""LEGACY: presents a game that has no `ui` folder yet."""

from typing import Any

from .game import Game
from .pictures import Overlay
from .ui import GameUi, QuestionUi


def _frame(position: Any, ask: Any, ruling: Any, stage: str) -> Any:
    last = max(index for index, step in enumerate(ruling.steps) if step.stage == stage)
    return next((step.overlay for step in ruling.steps[last::-1] if step.overlay), Overlay())


def legacy_ui(game: Game[Any]) -> GameUi[Any]:
    questions: dict[str, Any] = {
        name: QuestionUi(
            q.form,
            q.suggest,
            q.click,
            q.hint,
            q.actions,
            lambda _, __, ruling: ruling.overlay,
            _frame if q.trace else None,
            q.figures,
        )
        for name, q in game.questions.items()
    }
    put: Any = {"put": game.move} if game.move else {}
    return GameUi(game.token, questions, game.stock, game.piece_form, game.size, **put)
