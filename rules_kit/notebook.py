"""What a chapter's cells call. Each function gives a `Live`, which a notebook shows as a widget."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any, cast, get_args

from .chapters import place_of
from .core.catalogue import readings_of, rules_of
from .core.errors import ScenarioError
from .core.input.schema import match
from .core.readings import check_readings
from .core.ruling import Ruling
from .core.scenario import Scenario
from .core.ui import Input
from .games import GAMES, all_readings, all_rules, drills_of, package_of, readings_for
from .starts import start_scenario, start_titles
from .store.lessons import AnsweredBy, Lesson, Option, Puzzle
from .teach.before_and_after import BeforeAndAfter
from .teach.drills.practice import Practice
from .teach.exhibit.app import Exhibit
from .teach.exhibit.state import ExhibitSpec, ExhibitState
from .teach.house_rules import HouseRules
from .teach.lessons.app import Lessons
from .teach.lessons.quiz import Quiz
from .teach.memos.session import KeptSession
from .teach.play.sandbox import Game, Sandbox
from .teach.play.state import PlaySpec, PlayState
from .teach.print.reference import Reference, Sections
from .teach.puzzles.adding import Draft
from .teach.search.app import Search
from .teach.simulations.app import PAIRINGS, Simulations, readings_to_try
from .teach.simulations.trial import Trial
from .teach.still import still_html, still_text
from .teach.view import App, Context, UiEvent

CONTEXT: ContextVar[Context | None] = ContextVar("context", default=None)
"""Set by the site, which runs a chapter's cells outside Jupyter."""
_HOW_TO_WAKE = "<p><small><i>To play with this, choose Run → Run All Cells, or open the book.</i></small></p>"


def _notebook_link(rule: str) -> str | None:
    """A link from the notebook that the kernel is running, if that is in a copy of the book."""
    place = place_of(rule)
    root = next((up for up in ("", "../") if Path(up, "index.ipynb").exists()), None)
    return f"{root}{place}" if place and root is not None else None


class Live:
    """Something for a reader to play with. End a cell with it, or pass it to `display`."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._session = KeptSession(app, CONTEXT.get() or Context(link=_notebook_link))
        self._panel: Any = None

    @property
    def widget(self) -> Any:
        """It as an ipywidget, to put in a layout of your own."""
        from .widgets.panel import Panel

        self._panel = self._panel or Panel(self._session)
        return self._panel.root

    def __repr__(self) -> str:
        return still_text(self._session.still())

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """One output for three readers: a live page, a stored page, and a test."""
        bundle: dict[str, Any] = self.widget._repr_mimebundle_()
        if "VOILA_REQUEST_URL" in os.environ:  # That page is never stored, and opens sooner without the rest.
            return bundle
        session = self._session
        # Stored pages have no links, so that moving a rule's anchor changes no other chapter.
        blocks = session.app.still(session.state, Context(session.context.folder))
        return bundle | {"text/plain": still_text(blocks), "text/html": still_html(blocks) + _HOW_TO_WAKE}


class LiveBoard(Live):
    """An exhibit or sandbox, whose position your own code can read, set and watch."""

    @property
    def _state(self) -> ExhibitState | Draft:
        state: ExhibitState | PlayState | Draft = self._session.state
        return state.board if isinstance(state, PlayState) else state

    @property
    def scenario(self) -> Scenario:
        """The position as the reader has left it. Setting it is one step that Undo takes back."""
        return self._state.solved.scenario

    @scenario.setter
    def scenario(self, scenario: Scenario) -> None:
        self._session.send(UiEvent("scenario", scenario))

    @property
    def ruling(self) -> Ruling | None:
        """The ruling on show, or None while the question is unfinished."""
        return self._state.solved.ruling

    def on_change(self, watcher: Callable[[Scenario], object]) -> None:
        """Call `watcher` with the scenario each time that it changes."""
        last = self.scenario

        def tell() -> None:
            nonlocal last
            if self.scenario != last:
                last = self.scenario
                watcher(last)

        self._session.watchers.append(tell)


def _scenarios(given: Scenario | str | Sequence[Scenario | str]) -> tuple[Scenario, ...]:
    several = [given] if isinstance(given, Scenario | str) else given
    if not several:
        raise ScenarioError("give at least one scenario.")
    return tuple(Scenario.from_toml(one) if isinstance(one, str) else one for one in several)


def _several(words: str | Sequence[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


def _inputs(controls: Sequence[str | Input]) -> tuple[Input, ...]:
    return tuple(Input(one) if isinstance(one, str) else one for one in controls)


def control(
    path: str,
    label: str = "",
    *,
    span: tuple[int, int] | None = None,
    options: Mapping[Any, str] | Sequence[str] | None = None,
) -> Input:
    """A control for an exhibit with your own label, a slider's ends, or a choice's options."""
    if options is not None and not isinstance(options, Mapping):
        options = {option: option for option in options}
    return Input(path, label, options, span=span)


def exhibit(
    scenario: Scenario | str | Sequence[Scenario | str],
    *controls: str | Input,
    paint: str = "",
    show: str | Sequence[str] = (),
    stepping: bool = False,
    actions: Sequence[str] | None = None,
    arrange: bool = False,
    game: bool = False,
) -> LiveBoard:
    """A live scenario, or a choice of several, with a control for each path such as `"ask.pace"`.

    `paint` holds the terrain letters that the reader may paint, `show` names charts and
    tables, and `stepping` opens a trace at its first stage. `actions` keeps only the buttons
    whose ids start with one of its words. With `arrange`, pieces can be dragged anywhere. In a
    `game`, taps make moves and attacks, and nothing skips the rules.
    """
    if game and (arrange or paint):
        raise ScenarioError("a game keeps to the rules, so it cannot be rearranged or painted.")
    shown = _several(show)
    spec = ExhibitSpec(
        _scenarios(scenario),
        _inputs(controls),
        paint,
        tuple(name for name in shown if name not in ("why", "numbers")),
        stepping,
        ("",) if actions is None else _several(actions),
        why=stepping or "why" in shown,
        numbers="numbers" in shown,
    )
    if game or arrange:
        spec = replace(spec, kind="game" if game else "arrange")
    return LiveBoard(Exhibit(spec))


def before_and_after(
    scenario: Scenario | str, old: Mapping[str, Any], headings: tuple[str, str] = ("Before", "After")
) -> Live:
    """Two rulings side by side. The first has the changes in `old`, which bring an old rule back."""
    now = _scenarios(scenario)[0]
    return Live(BeforeAndAfter(now.change(old), now, headings))


def sandbox(*scenarios: Scenario | str) -> LiveBoard:
    """A board on which everything can be changed, starting from any of these scenarios."""
    return LiveBoard(Sandbox(ExhibitSpec(_scenarios(scenarios), show=None, kind="sandbox")))


def play(
    scenario: Scenario | str | Sequence[Scenario | str],
    *controls: str | Input,
    coach: Mapping[str, str] | None = None,
    show: str | Sequence[str] = (),
) -> Live:
    """A whole game from this position, or from a choice of several, against the book or between people.

    `controls` change the start before the game begins. `coach` gives words to say when a rule, named by
    its id, first matters. `show` names tables for the player who is choosing.
    """
    said = {match("rule", rule, all_rules()): words for rule, words in (coach or {}).items()}
    return Live(Game(PlaySpec(_scenarios(scenario), _inputs(controls), said, _several(show))))


def simulations(
    start: str, *, games: int = 2, players: str = "computer", house_rule: Mapping[str, str] | None = None
) -> Live:
    """Charts of simulated games, with controls to play others. It first plays so many `games` of a start.

    `players` is "computer" or "computer,random". With a `house_rule`, which is one reading and its value,
    each game is played both without it and with it.
    """
    titles = start_titles()
    start = match("start", start, titles)
    scenario = start_scenario(start)
    tried = check_readings(house_rule or {}, readings_to_try(scenario))
    tried = {key: value for key, value in tried.items() if value != all_readings()[key].default}
    if len(tried) > 1 or games < 1:
        raise ScenarioError("play at least one game, and try at most one house rule.")
    kinds = tuple(match("players", players, PAIRINGS).split(","))
    return Live(Simulations(titles, start_scenario, start, Trial(scenario, kinds, games, tried)))


def quiz(
    scenario: Scenario | str,
    prompt: str,
    answer: str,
    *options: tuple[Any, str, str],
    answered_by: AnsweredBy = "choice",
    notes: str = "",
) -> Live:
    """Ask the reader to predict one key of the answer. Each option is (value, label, why it is wrong).

    It may be `answered_by` a "space" or a "number" instead. `notes` are for the teacher of a `lesson`.
    """
    way = cast(AnsweredBy, match("way of answering", answered_by, get_args(AnsweredBy)))
    choices = tuple(Option(*option) for option in options)
    return Live(Quiz(Puzzle(_scenarios(scenario)[0], prompt, answer, way, choices, notes=notes)))


def lesson(title: str = "", *quizzes: Live) -> Live:
    """These quizzes as a lesson to present, print and copy. With none, the reader's own lessons."""
    apps = [getattr(one, "_app", None) for one in quizzes]
    puzzles = tuple(app.puzzle for app in apps if isinstance(app, Quiz))
    if len(puzzles) < len(apps):
        raise ScenarioError("a lesson is made of quizzes: give it what `quiz` gives.")
    return Live(Lessons(Lesson(title, puzzles) if puzzles else None))


def drill(game: str, *only: str, seed: int = 0) -> Live:
    """Endless practice at a game's drills, or at those named."""
    game = match("game", game, GAMES)
    known = {one.id: one for one in drills_of(game)}
    chosen = [match("drill", name, known) for name in only] or list(known)
    return Live(Practice(game, {f"{game}/{name}": known[name] for name in chosen}, seed))


def house_rules(game: str) -> Live:
    """A game's readings, each with the case for either side and a switch that saves the group's choice."""
    game = match("game", game, GAMES)
    return Live(HouseRules(game, list(readings_of(package_of(game)).values())))


def reference_sheet(game: str, title: str, credit: str, sections: Sections) -> Live:
    """A page to print, with the group's house rules. Each heading has lines of (rule id, words).

    A line may go on to name the readings that its words assume, and is marked when one is overruled.
    """
    game = match("game", game, GAMES)
    for rule, _, *readings in (line for lines in sections.values() for line in lines):
        match("rule", rule, rules_of(package_of(game)))
        for key in readings:
            match("reading", key, readings_for(game))
    return Live(Reference(game, title, credit, sections))


def search() -> Live:
    """A box that finds the rule behind a few words of table talk."""
    return Live(Search())
