"""A page again, from its memo's JSON."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_kit.core.dice import Die
from rules_kit.core.moves import Move
from rules_kit.core.scenario import put_together
from rules_kit.store.games import read_record
from rules_kit.store.lessons import Lesson, Option, Puzzle

from ..exhibit.app import Exhibit
from ..exhibit.state import Earlier, ExhibitSpec, ExhibitState
from ..exhibit.transitions import fresh
from ..lessons.catching_up import up_to_date
from ..lessons.state import Course, LessonState
from ..play import flow
from ..play.sandbox import Game, Sandbox, page_for
from ..play.state import EarlierGame, PlayState, new_record
from ..puzzles.adding import Adding, Draft
from ..rolls import Fallen
from ..solved import Solved
from ..view import App, Context, HandOver
from .losses import Losses

Memo = Mapping[str, Any]


def _fallen(dice: Any) -> Fallen:
    return tuple((Die(die["name"], tuple(die["faces"])), face) for die, face in dice)


def _step(scenario: Any, origin: Any, fallen: Any, selected: str) -> Earlier:
    return Earlier(put_together(*scenario), put_together(*origin), _fallen(fallen), selected)


def _board(spec: ExhibitSpec, memo: Memo, context: Context) -> ExhibitState:
    now = _step(*memo["now"])
    solved = Solved.of(now.scenario, context.folder.house_rules())
    return replace(
        fresh(spec, solved),
        origin=now.origin,
        fallen=now.fallen,
        selected=now.selected,
        history=tuple(_step(*step) for step in memo["undo"]),
        **{key: memo[key] for key in ("tool", "player", "amount", "name")},
    )


def _game(page: Game | None, memo: Memo, context: Context, losses: Losses) -> tuple[Game, PlayState]:
    """With no `page`, the game came from a sandbox or a link."""
    chosen, start = memo["start"][0], put_together(*memo["start"][1])
    if "record" in memo:
        record = read_record(memo["record"])
    else:
        record = new_record(start, context.folder.house_rules(), memo["seats"], context.dice)
    page = page or page_for(start)
    state = replace(page.opening(record), chosen_start=chosen, next_start=start, begun="record" in memo)
    state = replace(state, name=memo.get("name", ""))
    with losses.opening("The earlier game that"):
        if text := memo["earlier"]:
            state = replace(state, earlier=EarlierGame(read_record(text), memo.get("earlier_name", "")))
    if "coach" in memo:
        coached, coaching = (tuple(filter(page.spec.coach.get, rules)) for rules in memo["coach"])
        state = replace(state, coached=coached, coaching=coaching)
    if "under_way" in memo:
        with losses.opening("The unfinished move that"):
            scenario, fallen, binding = memo["under_way"]
            state = flow.under_way(
                page.spec, state, put_together(*scenario), _fallen(fallen), binding and Move(**binding)
            )
    return page, state


def _table(app: App[Any], state: Any, memo: Memo, context: Context, losses: Losses) -> HandOver:
    """A cell's board or game, with whichever of the other two it had led to, as far as each opens."""
    page = app if isinstance(app, Game) else None
    board = game = None
    if isinstance(app, Exhibit) and "board" in memo:
        with losses.opening("The board that"):
            board = _board(app.spec, memo["board"], context)
    if "game" in memo:
        with losses.opening("The game that"):
            page, game = _game(page, memo["game"], context, losses)

    def leading_back(page: Game) -> Game:
        return Game(page.spec, (app, board)) if board and isinstance(app, Sandbox) else page

    if memo["on_show"] == "scratch":
        with losses.opening("The position that"):
            origin = put_together(*memo["scratch"]["now"][1])
            source = leading_back(page or page_for(origin))
            scratch = source.scratch(game or source.start(context), origin)
            return scratch, _board(scratch.spec, memo["scratch"], context)
    if not (page and game):
        return app, board or state
    if board and isinstance(app, Sandbox) and memo["on_show"] == "board":
        return Sandbox(app.spec, (page, game)), board
    return leading_back(page), game


def _puzzle(memo: Memo) -> Puzzle:
    options = tuple(Option(*option) for option in memo["options"])
    own = {"scenario": put_together(*memo["scenario"]), "options": options, "wrong": tuple(memo["wrong"])}
    return Puzzle(**{**memo, **own})


def _lesson(memo: Memo) -> Lesson:
    return Lesson(memo["title"], tuple(map(_puzzle, memo["puzzles"])), memo["house"])


def _lesson_page(opened: LessonState, memo: Memo, context: Context) -> LessonState:
    if memo["mode"] == "cover" and memo["saved_as"] != opened.saved_as:
        return opened  # That lesson was put down, and the page now opens on another.
    state = LessonState(
        course=Course(_lesson(memo["lesson"]), context.folder.house_rules()),
        picks=dict(memo["picks"]),
        revealed=frozenset(memo["revealed"]),
        earlier=tuple(map(_lesson, memo["undo"])),
        board=memo["board"] and _board(ExhibitSpec((), kind="sandbox"), memo["board"], context),
        **{key: memo[key] for key in ("saved_as", "mode", "at", "heading")},
    )
    now = up_to_date(state, context)
    if now.course and now.board:  # An unfinished position is nowhere else, even if its lesson has gone.
        return now
    return now if (now.course or now.earlier) and now.saved_as == state.saved_as else opened


def restored(app: App[Any], state: Any, memo: Memo, context: Context, losses: Losses) -> HandOver:
    """What a cell showed when the memo was written. `app` and `state` are what it shows afresh."""
    if "lesson" in memo:
        with losses.opening("The lesson that"):
            state = _lesson_page(state, memo["lesson"], context)
    elif "on_show" in memo:
        app, state = _table(app, state, memo, context, losses)
    if form := memo.get("form"):
        with losses.opening("The question that"):
            puzzle = _puzzle(form["puzzle"])
            solved = Solved.of(puzzle.scenario, form["house"])
            draft = Draft(puzzle=puzzle, solved=solved, lesson=form["lesson"], title=form["title"])
            return Adding(puzzle, solved, (app, state)), draft
    return app, state
