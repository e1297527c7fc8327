"""A sandbox from which any position can be played on, and into which any game's position can be taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.matches.record import Record
from rules_kit.store.games import read_game_link

from ..exhibit.app import Exhibit
from ..exhibit.state import ExhibitSpec, ExhibitState
from ..view import Block, Context, Control, Group, HandOver, UiEvent
from .state import GAME_LINK, fingerprint, new_record

OpenGame = Callable[[Record, str], HandOver]
"""Gives the Play page on a game, which it saves under a name."""


def _saved_as(state: ExhibitState) -> str:
    return f"From the sandbox {state.solved.game.id}"


class Sandbox(Exhibit):
    """The app behind `sandbox`. `way_back` is the game that it was opened from, if any."""

    def __init__(self, spec: ExhibitSpec, open_game: OpenGame, way_back: HandOver | None = None) -> None:
        super().__init__(spec)
        self._open_game, self._way_back = open_game, way_back

    def _ways_to_play(self, state: ExhibitState, context: Context) -> list[Control]:
        ways = {"play-on": "► Play on from here"} if state.solved.position.board else {}
        if self._way_back:
            ways["way-back"] = "Back to the game"
        elif context.folder.has_game(_saved_as(state)):
            ways["resume"] = "Back to your last game"
        return [Control(name, "button", label, style="quiet") for name, label in ways.items()]

    def view(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        return [
            replace(block, controls=(*block.controls, *self._ways_to_play(state, context)))
            if isinstance(block, Group) and block.id == "history"
            else block
            for block in super().view(state, context)
        ]

    def update(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        name, record = _saved_as(state), None
        if event.id == "way-back":
            return replace(state, hand_over=self._way_back)
        if event.id == "resume":
            if (record := context.folder.load_game(name)) is None:
                return state  # The folder's own notice says why.
        elif event.id == "play-on":
            try:
                record = new_record(state.solved.scenario, state.solved.house, {}, context.dice)
            except ScenarioError as error:
                raise ScenarioError(f"This cannot be played as a game yet: {error}") from None
        elif event.id == "shared" and event.value.startswith(GAME_LINK):
            try:
                # A reload opens the link again, and must find the moves that were made since.
                name = f"From a link {fingerprint(event.value)}"
                record = context.folder.load_game(name) or read_game_link(event.value.removeprefix(GAME_LINK))
            except ScenarioError as error:
                raise ScenarioError(f"Could not open the shared game: {error}") from None
        if record is None:
            return super().update(state, event, context)
        return replace(state, hand_over=self._open_game(record, name))
