"""A session that keeps a memo of its page, from the moment when a browser first shows it."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import Any

from rules_kit.core.errors import NotWrittenError
from rules_kit.core.scenario import Scenario
from rules_kit.store.memos import Memos
from rules_kit.store.named import file_stem

from ..exhibit.app import Exhibit
from ..lessons.app import Lessons
from ..lessons.quiz import Quiz
from ..play.app import PlayPage
from ..session import Session
from ..view import App, Context, UiEvent
from .losses import Losses
from .reading import restored
from .writing import Memo, Writer, memo_of

ATTACH = "attach"
"""The event that a browser sends first: its `chapter`, its tab's `visits`, and any `link` that it opens."""


def _scenarios(app: App[Any]) -> tuple[Scenario, ...]:
    match app:
        case Exhibit():
            return app.spec.scenarios
        case PlayPage():
            return app.spec.starts
        case Quiz():
            return (app.puzzle.scenario,)
        case Lessons() if app.lesson:
            return tuple(puzzle.scenario for puzzle in app.lesson.puzzles)
    return ()


def cell_name(chapter: str, app: App[Any], link: str = "") -> str:
    """What a cell's memos are kept under. A cell whose scenarios are edited gets another name."""
    kind = app.spec.kind if isinstance(app, Exhibit) else ""
    whole = [kind, isinstance(app, PlayPage), link, *(scenario.get(()) for scenario in _scenarios(app))]
    fingerprint = sha256(json.dumps(whole, sort_keys=True, default=str).encode()).hexdigest()[:10]
    return f"{file_stem(chapter.rpartition('/')[2])} {fingerprint}"


class KeptSession(Session[Any]):
    """With no browser, as under nbval or in an export, it neither reads a memo nor writes one."""

    def __init__(self, app: App[Any], context: Context) -> None:
        super().__init__(app, context)
        self._cell_app = app
        self._fresh = self._kept = memo_of(self.app, self.state)
        self._memos: Memos | None = None
        self._writer = Writer()

    def send(self, event: UiEvent) -> None:
        if event.id != ATTACH:
            super().send(event)
            if not self.state.download:  # It changes nothing, and a warning would deliver it twice.
                self._keep(memo_of(self.app, self.state))
        elif self._memos is None:  # JupyterLab's kernel outlives a reload, and then has lost nothing.
            self._attach(event.value)

    def _attach(self, page: Mapping[str, Any]) -> None:
        link = page.get("link")
        name = cell_name(page["chapter"], self._cell_app, link or "")
        self._memos = memos = Memos(self.context.folder, name, page["visits"])
        if memo_of(self.app, self.state) != self._fresh:
            return  # The reader's own code has set the board.
        losses = Losses()
        is_back = self._restore(memos, losses)
        if is_back:
            self.announce(self.state.notice)
        elif link is not None:
            super().send(UiEvent("shared", link))
        if losses.told:
            self.announce(f"{' '.join(losses.told)} It is kept as {memos.set_aside()}. {self.notice}".strip())
            if is_back:  # Its file has gone, so what did open needs a new one.
                self._keep(memo_of(self.app, self.state))
        self._kept = memo_of(self.app, self.state)

    def _restore(self, memos: Memos, losses: Losses) -> bool:
        """Show all that still opens of what was left here. Says whether there was any."""
        with losses.opening("What"):
            if (memo := memos.open()) is None:
                return False
            app, state = restored(self.app, self.state, memo, self.context, losses)
            if state is not self.state:
                notice = "The rest is back as you left it." if losses.told else "Back as you left it."
                self.show(app, replace(state, notice=notice), self.context.folder.house_rules())
                return True
        return False

    def _keep(self, memo: Memo) -> None:
        """It comes after the page has been told, so that no tap waits for the disk."""
        if self._memos is None or memo == self._kept:
            return
        try:
            if memo:
                self._memos.save(self._writer.text(memo))
            else:
                self._memos.forget()
            self._kept = memo
        except NotWrittenError as error:
            warning = f"A reload would lose this, since it could not be kept: {error.reason}"
            self.announce(f"{self.notice} {warning} You can download it.".strip())
