"""The inputs of `options` and `danger`. The page that every game shares shows their answers."""

from typing import Any

from rules_kit.core.ui import Input, QuestionUi

from .forms import suggest_piece

_FORM = (
    Input("ask.pace", chips=True),
    Input("ask.range_inches", span=(1, 36)),
    Input("ask.reach_inches", span=(1, 12)),
    Input("ask.piece"),
)
EXPLORE_UI: QuestionUi[Any, Any] = QuestionUi(form=lambda _: _FORM, suggest=suggest_piece)
