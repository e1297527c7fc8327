"""Runs an app for one reader. No failure reaches them as a traceback, or costs them their position."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic

from rules_kit.core.errors import ScenarioError
from rules_kit.core.words import sentence
from rules_kit.games import GAMES

from .terms import TERMS, live_fold, meanings
from .view import App, Block, Context, FollowsHouseRules, Group, S, UiEvent, say

OUR_FAULT = "Sorry, the book tripped over that, so nothing has changed. Please try something else."
REFRESH = "refresh"
"""The event by which a page says that the house rules may have been changed elsewhere."""
log = logging.getLogger("rules_kit")
log.addHandler(logging.NullHandler())


class Session(Generic[S]):
    """An app, its present state, and the blocks that show it."""

    def __init__(self, app: App[S], context: Context) -> None:
        self.context = context
        self.watchers: list[Callable[[], None]] = []
        self._shows_terms = False
        self._show(app, app.start(context))

    def _show(self, app: App[Any], state: Any, blocks: Sequence[Block] | None = None) -> None:
        app, state = state.hand_over or (app, state)
        if blocks is None:
            house = self.context.folder.house_rules()
            state = app.follow(state, house) if isinstance(app, FollowsHouseRules) else state
            blocks, self._house = app.view(state, self.context), house
        self.notice = f"{state.notice} {self.context.folder.take_notices()}".strip()
        self.app: App[S] = app
        self.state: S = state
        self._blocks = blocks
        # A notice stands below the open drawer that may have caused it, or else below the next buttons.
        ids = [block.id for block in blocks if not isinstance(block, Group) or block.controls]
        likely = ("tidying", "drawer", "actions", "verdict", "fault", "options")
        after = next((name for name in likely if name in ids), ids[-1])
        at = [block.id for block in blocks].index(after) + 1
        slot = blocks[at - 1].slot
        self.blocks: list[Block] = [*blocks[:at], say("notice", slot, self.notice), *blocks[at:]]
        if (game := app.game_of(state)) in GAMES:
            html = meanings(game, self.blocks, self.context.link) if self._shows_terms else ""
            self.blocks.append(live_fold(html))

    def send(self, event: UiEvent) -> None:
        """Apply an event. One that is refused or fails leaves the state as it was, with a notice."""
        is_behind = self.context.folder.house_rules() != self._house
        if event.id == REFRESH and not is_behind:
            self.state = replace(self.state, download=None)
            return
        before = replace(self.state, notice="", download=None)
        try:
            if is_behind:
                self._show(self.app, before)
                before = self.state
            if event.id == TERMS:  # The notice stays, since it may hold the word that is wanted.
                self._shows_terms = not self._shows_terms
                self._show(self.app, replace(before, notice=self.notice), self._blocks)
            elif event.id != REFRESH and not before.notice:  # A tap must not answer a question that is new.
                self._show(self.app, self.app.update(before, event, self.context))
        except ScenarioError as error:
            self._show(self.app, replace(before, notice=sentence(str(error))), self._blocks)
        except Exception:
            log.exception("An exhibit failed on %s", event.id)
            self._show(self.app, replace(before, notice=OUR_FAULT), self._blocks)
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    def still(self) -> Sequence[Block]:
        return self.app.still(self.state, self.context)
