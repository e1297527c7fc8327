"""The Play page: what each event does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import match
from rules_kit.core.pictures import Overlay
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import sentence
from rules_kit.matches.players import PLAYERS
from rules_kit.matches.record import PERSON, Record
from rules_kit.matches.state import State
from rules_kit.store import links
from rules_kit.store.games import game_link, read_record, write_record

from .. import filing, sharing
from ..exhibit.app import Exhibit
from ..exhibit.option_taps import drafted
from ..exhibit.transitions import fresh
from ..puzzles.adding import ADD, adding
from ..solved import Solved, standard
from ..view import Block, Context, Picture, UiEvent, board_blocks, say
from . import flow
from .move_list import destinations
from .state import GAME_LINK, PlaySpec, PlayState, new_record
from .view import play_view, start_controls

_FILE_EVENTS = ("name", "open", "upload", "download", "share", *filing.SAVING, *filing.TIDYING)


class PlayPage:
    """A game, its players and its files."""

    def __init__(self, spec: PlaySpec) -> None:
        self.spec = replace(spec, starts=tuple(map(standard, spec.starts)))
        self._board = Exhibit(self.spec.playing)

    def start(self, context: Context) -> PlayState:
        house = context.folder.house_rules()
        state = self.opening(new_record(self.spec.starts[0], house, {}, context.dice))
        start_controls(self.spec, state)  # Refuses a chapter's control that does not fit.
        return state

    def opening(self, record: Record) -> PlayState:
        """The page as it opens on a game, new or old."""
        board = fresh(self.spec.playing, Solved.of(record.state.scenario, record.state.house))
        title, starts = record.start.scenario.get("title"), self.spec.starts
        chosen = next((index for index, start in enumerate(starts) if start.get("title") == title), 0)
        state = PlayState(record=record, board=board, chosen_start=chosen, next_start=starts[chosen])
        state = flow.gone_to(self.spec, state, record.current)
        begun = any(node.told for node in record.nodes)
        return replace(state, begun=begun, paused=bool(record.replies(state.record.current)))

    def view(self, state: PlayState, context: Context) -> Sequence[Block]:
        return play_view(self.spec, state, context)

    def game_of(self, state: PlayState) -> str:
        return state.board.solved.game.id

    def still(self, state: PlayState, context: Context) -> Sequence[Block]:
        """The start, and never a reader's own game."""
        start = State.starting(self.spec.starts[0], context.folder.house_rules())
        solved = Solved.of(start.scenario, start.house)
        scene = solved.scene(start.position, Overlay())
        picture = Picture(scene, large=True) if scene else None
        return [say("prompt", "left", start.play.prompt(start.position)), *board_blocks(picture)]

    def follow(self, state: PlayState, house: Mapping[str, str]) -> PlayState:
        """A game takes up the reader's house rules until it has begun."""
        record = state.record
        if state.begun or house == record.start.house:
            return state
        start = State.starting(record.start.scenario, house)
        return self._replaced(state, Record(start, record.seed, record.seats))

    def update(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        after = self._updated(replace(state, serial=state.serial + 1), event, context)
        is_a_move = after.record.start is state.record.start and after.record.nodes != state.record.nodes
        if is_a_move and (state.is_open_to_taps or not state.people):
            after = replace(after, begun=True, paused=False)
        return after

    def _updated(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        spec, (name, _, detail) = self.spec, event.id.partition(".")
        match name:
            case "tick":
                return state if state.paused else flow.book_moves(spec, state)
            case "skip":
                return flow.book_finishes(spec, state)
            case "set-up" if state.is_open_to_taps and not state.is_under_way:
                return flow.book_sets_up(spec, state)
            case "pause":
                return replace(state, paused=True)
            case "go-on":
                return flow.book_moves(spec, replace(state, paused=False))
            case "sit":
                return replace(state, viewer=state.chooser)
            case "hint" if state.is_open_to_taps and not state.is_under_way:
                return flow.hinted(spec, state)
            case "take-hint" if state.is_open_to_taps and (state.advice or state.is_under_way):
                return flow.hint_taken(spec, state)
            case "declare" if state.awaits_declaring:
                return flow.declared(spec, state)
            case "go" if (
                detail == "undo" and state.is_under_way and state.record.state.to_play in state.people
            ):
                return flow.gone_to(spec, state, state.record.current)
            case "go" if (number := destinations(state.record)[detail]) is not None:
                return flow.gone_to(spec, state, number)
            case "go-to" if 0 <= int(event.value) <= len(state.record.nodes):
                return flow.gone_to(spec, state, int(event.value))
            case "table" | "files":
                return replace(state, unfolded=state.unfolded ^ {name})
            case "seat" | "start" | "new" | "earlier":
                return self._at_the_table(state, event, context)
            case _ if name in _FILE_EVENTS:
                return self._with_files(state, event, context)
            case ADD.id:
                way_back = (self, replace(state, paused=True))
                return replace(state, hand_over=adding(_for_a_lesson(state), way_back, context))
        return self._on_the_board(state, event, context)

    def _on_the_board(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        if not state.is_open_to_taps and event.id not in ("why", "assumptions", "readings"):
            if state.waits_for_the_book and not state.paused:  # A tap hurries the book along.
                return flow.book_moves(self.spec, state)
            raise ScenarioError(_why_not_now(state))
        if event.id == "why" and state.waits_for_the_book:
            state = replace(state, paused=True)
        dice = state.record.random("dice", len(state.fallen))
        board = replace(state.board, committed=state.is_under_way, done=None, follow_up=None)
        board = self._board.update(board, event, replace(context, dice=dice))
        if not state.is_open_to_taps:
            return replace(state, board=board)
        touched = flow.after_a_touch(self.spec, state, board, pressed=event.id.startswith("action."))
        if board.follow_up and touched.is_open_to_taps and touched.chooser == state.chooser:
            attack = drafted(self.spec.playing, touched.board, touched.record.state.scenario, board.follow_up)
            touched = replace(touched, board=attack)
        return replace(touched, notice=board.notice)

    def _replaced(self, state: PlayState, record: Record) -> PlayState:
        """Another game takes this one's place, which can still be gone back to."""
        kept = {key: getattr(state, key) for key in ("serial", "chosen_start", "next_start", "unfolded")}
        return replace(self.opening(record), **kept, earlier=state.to_go_back_to)

    def _at_the_table(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        """Until a game has begun, a change to its start takes effect at once."""
        record, (name, _, detail) = state.record, event.id.partition(".")
        if name == "seat":
            side, kind = list(record.seats)[int(detail)], match("player", event.value, [PERSON, *PLAYERS])
            seated = replace(state, record=replace(record, seats={**record.seats, side: kind}), paused=False)
            return flow.at_rest(self.spec, seated)
        if name == "earlier":
            game = state.earlier
            return replace(self._replaced(state, game.record), begun=True, name=game.name) if game else state
        if event.id == "start":
            chosen = int(event.value)
            state = replace(state, chosen_start=chosen, next_start=self.spec.starts[chosen])
        for bound in start_controls(self.spec, state):
            if bound.control.id == event.id:
                state = replace(state, next_start=state.next_start.change(bound.changes(event.value)))
        another = new_record(state.next_start, context.folder.house_rules(), record.seats, context.dice)
        if name == "new":
            return replace(self._replaced(state, another), unfolded=frozenset())
        return state if state.begun else self._replaced(state, another)

    def _with_files(self, state: PlayState, event: UiEvent, context: Context) -> PlayState:
        record = state.record
        if event.id == "share":
            address = sharing.address(context, links.PAGE, GAME_LINK + game_link(record))
            return replace(state, link=(record, address))
        name, files = state.file_name, context.folder.games
        if event.id == "name":
            return replace(state, name=event.value.strip())
        if event.id == "download":
            return replace(state, download=filing.download(name, write_record(record), files))
        if event.id in filing.SAVING:
            now, notice = filing.saved(state.filing, event, name, write_record(record), files, context)
            return replace(state, filing=now, notice=notice)
        if event.id in filing.TIDYING:
            now, notice, renamed = filing.tidied(state.filing, event, name, files)
            return replace(state, filing=now, notice=notice, name=state.name if renamed == name else renamed)
        if not event.value:
            return state
        with filing.opening(event, files) as content:
            opened = self._replaced(state, read_record(content))
        notice = f"Opened {filing.title_of(event)}."
        return replace(opened, begun=True, name=filing.name_of(event), notice=notice)


def as_seen(state: PlayState) -> Scenario:
    """The position, less what is hidden from whoever has the screen while the game goes on."""
    now = state.record.state
    asking = now.asking(now.play.at_rest(now.position, ""))
    if now.winner or not state.people:
        return asking.scenario
    if len(state.people) == 1:
        return now.play.seen_by(asking.position, state.people[0])
    has_the_screen = state.viewer in state.people and not state.is_curtained
    return now.play.seen_by(asking.position, state.viewer if has_the_screen else "")


def _for_a_lesson(state: PlayState) -> Solved:
    """The deed whose ruling is on show, unless its position holds secrets."""
    now = state.record.state
    return (
        Solved.of(as_seen(state), now.house)
        if now.play.has_secrets
        else state.board.last or state.board.solved
    )


def _why_not_now(state: PlayState) -> str:
    if state.record.state.winner:
        return "The game is over. Play again, or go back in the list of moves and try another line."
    if state.is_curtained:
        return f"First press “I am {sentence(state.chooser)}”."
    return "The book moves next. Press “Play on”."
