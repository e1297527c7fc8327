"""A sandbox from which any position can be played on, and a game whose position opens in a sandbox."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.scenario import Scenario
from rules_kit.games import find_play
from rules_kit.matches.record import Record
from rules_kit.store.games import read_game_link

from ..carrying import brought_over
from ..exhibit.app import Exhibit
from ..exhibit.state import ExhibitSpec, ExhibitState
from ..view import Block, Context, Control, Group, HandOver, UiEvent
from .app import PlayPage, as_seen
from .state import GAME_LINK, PlaySpec, PlayState, new_record


def _with_ways(blocks: Sequence[Block], ways: dict[str, str]) -> Iterator[Block]:
    """The blocks, with buttons at their foot that lead to the other page."""
    buttons = tuple(Control(name, "button", label, style="quiet") for name, label in ways.items())
    for block in blocks:
        if isinstance(block, Group) and block.id == "history":
            block = replace(block, controls=block.controls + buttons)
        yield block


class Game(PlayPage):
    """The app behind `play`. `sandbox` is the one that it was played on from, if any."""

    def __init__(self, spec: PlaySpec, sandbox: "tuple[Sandbox, ExhibitState] | None" = None) -> None:
        super().__init__(spec)
        self.sandbox = sandbox

    def view(self, state: PlayState, context: Context) -> Sequence[Block]:
        ways = {"way-back": "Back to your own table"} if self.sandbox else {}
        return list(_with_ways(super().view(state, context), ways))

    def update(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        if event.id == "way-back" and self.sandbox:
            app, board = self.sandbox
            game = Game(self.spec), replace(state, paused=True)
            return replace(state, hand_over=(Sandbox(app.spec, game), board))
        if event.id in ("sandbox", "scenario"):
            scenario = as_seen(state) if event.id == "sandbox" else event.value
            house = context.folder.house_rules()
            scratch = self.scratch(state, brought_over(scenario, state.record.state.house, house))
            return replace(state, hand_over=(scratch, scratch.start(context)))
        return super().update(state, event, context)

    def scratch(self, state: PlayState, scenario: Scenario) -> "Sandbox":
        spec = ExhibitSpec((scenario,), show=None, kind="sandbox")
        return Sandbox(spec, (self, replace(state, paused=True)), is_scratch=True)


def page_for(start: Scenario) -> Game:
    """The Play page for a game that came from no chapter."""
    return Game(PlaySpec((start,), show=find_play(start.get("game")).tables))


class Sandbox(Exhibit):
    """The app behind `sandbox`. `game` is the one that it last led to or, if it `is_scratch`, came from.

    A scratch board is dropped when the game goes on, since it may show one player's hand.
    """

    def __init__(
        self, spec: ExhibitSpec, game: tuple[Game, PlayState] | None = None, *, is_scratch: bool = False
    ) -> None:
        super().__init__(spec)
        self.game, self.is_scratch = game, is_scratch

    def view(self, state: ExhibitState, context: Context) -> Sequence[Block]:
        ways = {"play-on": "► Play on from here"} if state.solved.position.board else {}
        if self.game:
            ways["way-back"] = "Back to the game"
        return list(_with_ways(super().view(state, context), ways))

    def _leading_back(self, page: Game, state: ExhibitState) -> Game:
        return page if self.is_scratch else Game(page.spec, (Sandbox(self.spec), state))

    def _playing(self, record: Record, state: ExhibitState) -> HandOver:
        """The game that this one replaces can still be gone back to."""
        page = self.game[0] if self.game and self.is_scratch else page_for(record.start.scenario)
        earlier = self.game and self.game[1].to_go_back_to
        return self._leading_back(page, state), replace(page.opening(record), begun=True, earlier=earlier)

    def update(self, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
        if event.id == "way-back" and self.game:
            return replace(state, hand_over=(self._leading_back(self.game[0], state), self.game[1]))
        if event.id == "play-on":
            try:
                record = new_record(state.solved.scenario, state.solved.house, {}, context.dice)
            except ScenarioError as error:
                raise ScenarioError(f"This cannot be played as a game yet: {error}") from None
            return replace(state, hand_over=self._playing(record, state))
        if event.id == "shared" and event.value.startswith(GAME_LINK):
            try:
                record = read_game_link(event.value.removeprefix(GAME_LINK))
            except ScenarioError as error:
                raise ScenarioError(f"Could not open the shared game: {error}") from None
            page = page_for(record.start.scenario)
            return replace(state, hand_over=(page, replace(page.opening(record), begun=True)))
        return super().update(state, event, context)
