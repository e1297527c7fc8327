"""Endless drills for a named learner. Help fades as a streak grows, and missed rules come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle
from random import Random

from rules_kit.core import limits
from rules_kit.core.drill import Drill
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fold
from rules_kit.core.pictures import Sheet
from rules_kit.draw import prose
from rules_kit.games import all_rules, find_game, solve
from rules_kit.store.formats import Progress, Record

from .. import learners
from ..print import buttons as printing
from ..problems import Attempt, shuffled_options
from ..puzzles.adding import ADD, adding
from ..puzzles.form import first_draft
from ..solved import Solved
from ..view import AppState, Block, Context, Control, Group, Prose, UiEvent, button, say

_OLDER_KEY = "This key keeps the house rules that its problems were printed with. Print a new set for yours."
_SMALLEST_SET = 6
_TRIES_FOR_A_NEW_PROBLEM = 8


@dataclass(frozen=True, kw_only=True)
class PracticeState(AppState):
    progress: Progress
    key: str
    seed: str
    """What the problem was made from."""
    attempt: Attempt
    hinted: bool = False
    code: str = ""
    """A word that a class shares. All who type it get the same problems, on any device."""
    question: str = ""
    """What a class's problem is called in the results."""
    printed: tuple[str, tuple[Attempt, ...]] | None = None
    """The title and the problems of the set that was last printed, which the key answers."""


def rescheduled(record: Record, answered: int, *, right: bool) -> Record:
    """A miss comes back after one other problem; each success in a row doubles the wait."""
    if not right:
        return Record(tried=record.tried + 1, right=record.right, streak=0, due=answered + 1)
    streak = record.streak + 1
    wait = 2 ** min(streak + 1, 8)
    return Record(tried=record.tried + 1, right=record.right + 1, streak=streak, due=answered + wait)


def _answered(records: Mapping[str, Record]) -> int:
    """How many problems a learner has answered in all."""
    return sum(record.tried for record in records.values())


def next_drill(keys: Sequence[str], records: Mapping[str, Record]) -> str:
    """First a missed drill that is due, then one not yet tried, then the one that is due soonest."""
    answered = _answered(records)

    def urgency(key: str) -> tuple[int, int]:
        record = records.get(key)
        if record is None:
            return 1, 0
        if record.streak == 0 and record.due <= answered:
            return 0, record.due
        return 2, record.due

    return min(keys, key=urgency)


@dataclass(frozen=True)
class Practice:
    """The app behind `drill`."""

    game: str
    drills: Mapping[str, Drill]
    """By the key that progress is stored under."""
    seed: int = 0

    def _attempt(self, key: str, seed: str, house: Mapping[str, str]) -> Attempt:
        drill = self.drills[key]
        problem = drill.make(Random(seed), lambda scenario: solve(scenario, house))
        solved, options = Solved.of(problem.scenario, house), shuffled_options(problem, seed)
        return Attempt(problem, solved, options, about=(drill.id, drill.rule))

    def _setting(self, progress: Progress, key: str, seed: str, context: Context) -> PracticeState:
        attempt = self._attempt(key, seed, context.folder.house_rules())
        return PracticeState(progress=progress, key=key, seed=seed, attempt=attempt)

    def follow(self, state: PracticeState, house: Mapping[str, str]) -> PracticeState:
        if house == state.attempt.solved.house:
            return state
        attempt, notice = state.attempt.set_again(self._attempt(state.key, state.seed, house))
        return replace(state, attempt=attempt, notice=notice)

    def _seed(self, progress: Progress) -> str:
        answered = _answered(progress.learners.get(progress.current, {}))
        return f"{self.seed}/{progress.current}/{answered}"

    def start(self, context: Context) -> PracticeState:
        return self._next_round(context.folder.progress(), context)

    def _heading(self, code: str) -> str:
        title = find_game(self.game).title
        return f"Drills for the class “{code}”: {title}" if code else f"Drills: {title}"

    def _next_for_the_class(self, progress: Progress, code: str, context: Context) -> PracticeState:
        """The first problem that this learner has not answered, taking the drills in turn."""
        results, heading = context.folder.results(), self._heading(code)
        numbered = ((key, f"{self.drills[key].title} {lap}") for lap in count(1) for key in self.drills)
        key, question = next(
            pair for pair in numbered if progress.current not in results.of(heading, pair[1])
        )
        state = self._setting(progress, key, f"class/{code}/{question}", context)
        return replace(state, code=code, question=question)

    def _next_round(self, progress: Progress, context: Context, code: str = "") -> PracticeState:
        if code:
            return self._next_for_the_class(progress, code, context)
        key = next_drill(list(self.drills), progress.learners.get(progress.current, {}))
        return self._setting(progress, key, self._seed(progress), context)

    def _record(self, state: PracticeState, context: Context) -> PracticeState:
        name = state.progress.current

        def change(now: Progress) -> Progress:
            records = now.learners.get(name, {})
            right = state.attempt.mistake is None
            record = rescheduled(records.get(state.key, Record()), _answered(records) + 1, right=right)
            return Progress(current=name, learners={**now.learners, name: {**records, state.key: record}})

        try:
            context.folder.change_progress(change)
        except ScenarioError as error:
            return replace(state, notice=str(error), progress=change(state.progress))
        return replace(state, progress=context.folder.progress(), notice=self._keep(state, context))

    def _keep(self, state: PracticeState, context: Context) -> str:
        """Where each learner has their own problems, a mistake is known by its misreading."""
        heading, mistake = self._heading(state.code), state.attempt.mistake
        if state.code:
            return learners.keep_answer(context.folder, heading, state.question, mistake)
        misreading = mistake and (state.attempt.problem.wrong.get(mistake) or "Another answer")
        title = self.drills[state.key].title
        return learners.keep_answer(context.folder, heading, title, misreading, every_try=True)

    @property
    def _set_size(self) -> int:
        """A printed set has a problem from every drill, and fills its last page."""
        return max(_SMALLEST_SET, len(self.drills) + len(self.drills) % 2)

    def _new_set(self, state: PracticeState, context: Context) -> tuple[str, tuple[Attempt, ...]]:
        """Its number is on both the pack and the key, so that they can be matched."""
        number, last = context.dice.randrange(10_000, 100_000), state.printed[1] if state.printed else ()
        attempts: list[Attempt] = []
        for place, key in zip(range(self._set_size), cycle(self.drills)):
            for again in range(_TRIES_FOR_A_NEW_PROBLEM):
                attempt = self._attempt(key, f"print/{number}/{place}/{again}", state.attempt.solved.house)
                if all(attempt.problem != other.problem for other in (*last, *attempts)):
                    break
            attempts.append(attempt)
        return f"{find_game(self.game).title}: practice set {number}", tuple(attempts)

    def _printed(self, state: PracticeState, event: UiEvent, context: Context) -> PracticeState:
        is_key, paper = printing.wanted(event)
        if is_key and state.printed is None:
            raise ScenarioError("print some problems first, and then their key.")
        title, attempts = state.printed if is_key and state.printed else self._new_set(state, context)
        file = printing.pack_or_key(
            event, context, f"{self.game}-drills-{title.split()[-1]}", title, attempts
        )
        notice = "" if attempts[0].solved.house == state.attempt.solved.house else _OLDER_KEY
        return replace(state, paper=paper, printed=(title, attempts), download=file, notice=notice)

    def update(self, state: PracticeState, event: UiEvent, context: Context) -> PracticeState:
        if event.id in printing.EVENTS:
            return self._printed(state, event, context)
        return replace(self._practised(state, event, context), paper=state.paper, printed=state.printed)

    def _practised(self, state: PracticeState, event: UiEvent, context: Context) -> PracticeState:
        if event.id in ("learner", "new-learner"):
            if not event.value.strip():
                return state
            learners.enrol(context.folder, [event.value])
            # A name is often finished by the tap that answers, so the problem on show must stay.
            if event.id == "new-learner":
                return replace(state, progress=context.folder.progress())
            return self._next_round(context.folder.progress(), context, state.code)
        if event.id == "code":
            return self._next_round(state.progress, context, fold(event.value)[: limits.NAME_LETTERS])
        if event.id == "another":
            return self._next_round(state.progress, context, state.code) if state.attempt.done else state
        if event.id == ADD.id:
            puzzle = replace(first_draft(state.attempt.solved), prompt=state.attempt.problem.prompt)
            return replace(state, hand_over=adding(state.attempt.solved, (self, state), context, puzzle))
        if event.id == "help":
            return replace(state, hinted=True)
        attempt = state.attempt.answered(event)
        answered = replace(state, attempt=attempt)
        if attempt.done and not state.attempt.done:
            return self._record(answered, context)
        return answered

    def view(self, state: PracticeState, context: Context) -> Sequence[Block]:
        progress, attempt = state.progress, state.attempt
        records = progress.learners.get(progress.current, {})
        streak = records.get(state.key, Record()).streak
        blocks = attempt.blocks(context)
        if not attempt.done and (streak == 0 or state.hinted):
            hint = f"Hint: {attempt.problem.hint}"
            if streak == 0 and state.hinted:  # Unasked, the rule would often give the answer away.
                hint += f" The rule: {all_rules()[self.drills[state.key].rule].text}"
            blocks.append(say("help", "right", hint))
        if not attempt.done and not state.hinted and streak < 3:
            label = "Give me a hint" if streak else "Show me the rule"
            blocks.append(Group("ask-help", "right", (button("help", label),)))
        who = (
            learners.chooser(progress),
            Control("new-learner", "text", "Add a learner", ""),
            Control("code", "text", "Class word, for the same problems", state.code),
            *printing.print_buttons(f"Print {self._set_size} problems"),
            replace(printing.key_button(state.paper), enabled=state.printed is not None),
            replace(ADD, enabled=attempt.done),
        )
        rows = tuple(
            (drill.title, f"{record.right} of {record.tried}", str(record.streak))
            for key, drill in self.drills.items()
            if (record := records.get(key))
        )
        scores = prose.sheet_html(
            Sheet(f"How {progress.current} is doing", ("Drill", "Right", "In a row"), rows)
        )
        # It never moves, so that a second tap on it cannot land on an answer to the next problem.
        another = Group(
            "another", "head", (button("another", "Next problem ›", enabled=attempt.done, main=True),)
        )
        return [another, *blocks, Prose("scores", "foot", scores if rows else ""), Group("who", "foot", who)]

    def game_of(self, state: PracticeState) -> str:
        return self.game

    def still(self, state: PracticeState, context: Context) -> Sequence[Block]:
        return state.attempt.still(context)
