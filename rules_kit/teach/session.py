"""Runs an app for one reader. No failure reaches them as a traceback, or costs them their position."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from rules_kit.core.errors import ScenarioError
from rules_kit.core.words import sentence
from rules_kit.games import GAMES

from .terms import TERMS, live_fold, meanings
from .view import App, Block, Context, FollowsHouseRules, Group, Picture, S, UiEvent, say

OUR_FAULT = "Sorry, the book tripped over that, so nothing has changed. Please try something else."
REFRESH = "refresh"
"""The event by which a page says that the house rules may have been changed elsewhere."""
NUMBERS = "numbers"
"""The event by which the board asks for its costs and distances, or to be rid of them."""
log = logging.getLogger("rules_kit")
log.addHandler(logging.NullHandler())


class Session(Generic[S]):
    """An app, its present state, and the blocks that show it."""

    def __init__(self, app: App[S], context: Context) -> None:
        self.context = context
        self.watchers: list[Callable[[], None]] = []
        self._shows_terms = False
        self._shows_numbers: bool | None = None
        self.show(app, app.start(context), context.folder.house_rules())
        self.announce(self.state.notice)

    def show(self, app: App[Any], state: Any, house: Mapping[str, str]) -> None:
        """Take up a state under these house rules, or raise and change nothing. `announce` comes next."""
        app, state = state.hand_over or (app, state)
        state = app.follow(state, house) if isinstance(app, FollowsHouseRules) else state
        self._blocks = app.view(state, self.context)
        self.app: App[S] = app
        self.state: S = state
        self._house = house

    def announce(self, notice: str) -> None:
        """Lay the page out with this notice and any about the reader's files, and tell the watchers."""
        self.notice = f"{notice} {self.context.folder.take_notices()}".strip()
        blocks = [
            replace(block, numbers=self._shows_numbers) if isinstance(block, Picture) else block
            for block in self._blocks
        ]
        # A notice stands below the open drawer that may have caused it, or else below the next buttons.
        ids = [block.id for block in blocks if not isinstance(block, Group) or block.controls]
        likely = ("tidying", "drawer", "actions", "verdict", "fault", "options")
        after = next((name for name in likely if name in ids), ids[-1])
        at = [block.id for block in blocks].index(after) + 1
        slot = blocks[at - 1].slot
        self.blocks: list[Block] = [*blocks[:at], say("notice", slot, self.notice), *blocks[at:]]
        if (game := self.app.game_of(self.state)) in GAMES:
            html = meanings(game, self.blocks, self.context.link) if self._shows_terms else ""
            self.blocks.append(live_fold(html))
        for watcher in self.watchers:
            watcher()

    def send(self, event: UiEvent) -> None:
        """Apply an event. One that is refused or fails leaves the state as it was, with a notice."""
        house = self.context.folder.house_rules()
        if event.id == REFRESH and house == self._house:
            self.state = replace(self.state, download=None)
            return
        self.state = replace(self.state, notice="", download=None)
        try:
            notice = self._apply(event, house)
        except ScenarioError as error:
            notice = sentence(str(error))
        except Exception:
            log.exception("An exhibit failed on %s", event.id)
            notice = OUR_FAULT
        self.announce(notice)

    def _apply(self, event: UiEvent, house: Mapping[str, str]) -> str:
        """Show what an event leads to, and give its notice."""
        if house != self._house:
            self.show(self.app, self.state, house)
        if event.id == TERMS:  # The notice stays, since it may hold the word that is wanted.
            self._shows_terms = not self._shows_terms
            return self.state.notice or self.notice
        if event.id == NUMBERS:
            self._shows_numbers = bool(event.value)
            return self.state.notice or self.notice
        if event.id != REFRESH and not self.state.notice:  # A tap must not answer a question that is new.
            folder = self.context.folder
            changes = folder.house_changes
            state = self.app.update(self.state, event, self.context)
            self.show(self.app, state, house if folder.house_changes == changes else folder.house_rules())
        return self.state.notice

    def still(self) -> Sequence[Block]:
        return self.app.still(self.state, self.context)
