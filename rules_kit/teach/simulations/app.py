"""The app behind `simulations`: choose a series of games, watch it played, and see it charted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from time import monotonic

from rules_kit.core.catalogue import Reading, readings_of
from rules_kit.core.input.schema import match
from rules_kit.core.pictures import Overlay
from rules_kit.core.scenario import Scenario
from rules_kit.draw.prose import paragraph
from rules_kit.games import find_game, package_of

from ..solved import Solved
from ..view import AppState, Block, Context, Control, Group, Picture, Plot, Prose, UiEvent, button, say
from .findings import findings, length_chart, wins_chart
from .trial import Trial

PAIRINGS = {"computer": "The book against itself", "computer,random": "The book against a random player"}
_GAME_COUNTS = (2, 10, 30, 100)
_SECONDS_BETWEEN_PICTURES = 0.5
_NO_HOUSE_RULE = "none"


@dataclass(frozen=True, kw_only=True)
class SimulationsState(AppState):
    start: str
    trial: Trial
    is_running: bool = False
    tick: int = 0


def readings_to_try(start: Scenario) -> Mapping[str, Reading]:
    """Those of its game that a start leaves open."""
    known = readings_of(package_of(find_game(start.get("game")).id))
    return {key: reading for key, reading in known.items() if key not in start.get("readings", {})}


def _house_rules(start: Scenario) -> Iterator[tuple[str, str]]:
    yield _NO_HOUSE_RULE, "None"
    for key, reading in readings_to_try(start).items():
        for choice in reading.choices[1:]:
            yield f"{key}={choice.value}", f"{reading.title} {choice.label}"


def _house_rule_tried(trial: Trial) -> str:
    return next((f"{key}={value}" for key, value in trial.house_rule.items()), _NO_HOUSE_RULE)


def _progress(trial: Trial) -> Prose:
    words = f"Playing game {len(trial.results) + 1} of {trial.total}, turn {max(1, trial.record.turns)}."
    bar = f'<progress aria-label="Games played" value="{len(trial.results)}" max="{trial.total}"></progress>'
    return Prose("progress", "head", paragraph(words, "hint") + bar, words)


def _board(state: SimulationsState) -> Iterator[Picture]:
    """The game under way. Its ticks ask for the moves to come."""
    now = state.trial.record.state
    if scene := Solved.of(now.scenario, now.house).scene(now.position, Overlay()):
        yield Picture(scene, tick=state.tick, dwell=30)


def _outcome(trial: Trial) -> Iterator[Block]:
    if not trial.series[0]:
        words = "Press “Play the games”. You can stop at any time, and see the games so far."
        yield Prose("findings", "head", paragraph(words, "hint"), words)
        return
    told = list(findings(trial))
    yield Prose("findings", "head", "".join(paragraph(line, "finding") for line in told), "\n".join(told))
    yield Plot("wins", "left", wins_chart(trial))
    if lengths := length_chart(trial):
        yield Plot("lengths", "right", lengths)


@dataclass(frozen=True)
class Simulations:
    """It opens by playing `first`, a trial of the start that is named `first_start`."""

    titles: Mapping[str, str]
    """What to call each start, by its id."""
    scenario_of: Callable[[str], Scenario]
    first_start: str
    first: Trial

    def start(self, context: Context) -> SimulationsState:
        return SimulationsState(start=self.first_start, trial=self.first, is_running=True, tick=1)

    def update(self, state: SimulationsState, event: UiEvent, context: Context) -> SimulationsState:
        trial = state.trial
        match event.id:
            case "tick" if state.is_running:
                until = monotonic() + _SECONDS_BETWEEN_PICTURES
                trial = trial.one_move_on()
                while not trial.is_done and monotonic() < until:
                    trial = trial.one_move_on()
                return replace(state, trial=trial, is_running=not trial.is_done, tick=state.tick + 1)
            case "run":
                return replace(state, is_running=not (state.is_running or trial.is_done), tick=state.tick + 1)
            case "games":
                games = int(event.value)
                if games > trial.games:  # The games so far are the first of the longer series too.
                    return replace(state, trial=replace(trial, games=games))
                results = trial.results[: games * len(trial.ways)]
                shorter = replace(trial, games=games, results=results, under_way=None)
                return replace(state, trial=shorter, is_running=False)
            case "start":
                state = replace(state, start=match("start", event.value, self.titles))
                trial = replace(trial, start=self.scenario_of(state.start), house_rule={})
            case "players":
                trial = replace(trial, players=tuple(match("players", event.value, PAIRINGS).split(",")))
            case "house-rule":
                chosen = match("house rule", event.value, dict(_house_rules(trial.start)))
                key, _, value = chosen.partition("=")
                trial = replace(trial, house_rule={key: value} if value else {})
            case _:
                return state
        return replace(state, trial=replace(trial, results=(), under_way=None), is_running=False)

    def _controls(self, state: SimulationsState) -> tuple[Control, ...]:
        trial = state.trial
        counts = tuple((str(count), str(count)) for count in sorted({*_GAME_COUNTS, self.first.games}))
        tried = _house_rule_tried(trial)
        return (
            Control("start", "choice", "Game", state.start, tuple(self.titles.items())),
            Control("players", "choice", "Players", ",".join(trial.players), tuple(PAIRINGS.items())),
            Control("house-rule", "choice", "House rule to try", tried, tuple(_house_rules(trial.start))),
            Control("games", "choice", "How many games", str(trial.games), counts, style="chips"),
        )

    def view(self, state: SimulationsState, context: Context) -> Sequence[Block]:
        trial = state.trial
        label = "Stop" if state.is_running else "Play the games"
        run = () if trial.is_done else (button("run", label, main=not state.is_running),)
        shown = (_progress(trial), *_board(state)) if state.is_running else _outcome(trial)
        return [Group("controls", "head", self._controls(state)), Group("actions", "head", run), *shown]

    def game_of(self, state: SimulationsState) -> str:
        return str(state.trial.start.get("game"))

    def still(self, state: SimulationsState, context: Context) -> Sequence[Block]:
        trial = state.trial
        while state.is_running and not trial.is_done:
            trial = trial.one_move_on()
        notes = f"{PAIRINGS[','.join(trial.players)]}."
        if trial.house_rule:
            notes += f" House rule: {dict(_house_rules(trial.start))[_house_rule_tried(trial)]}"
        return [say("title", "head", self.titles[state.start]), say("notes", "head", notes), *_outcome(trial)]
