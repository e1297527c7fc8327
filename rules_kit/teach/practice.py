"""Endless drills for a named learner. Help fades as a streak grows, and missed rules come back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from ..core.drill import Drill
from ..core.errors import ScenarioError
from ..core.pictures import Sheet
from ..core.tables import checked
from ..draw import prose
from ..games import all_rules, solve
from ..store.formats import Progress, Record
from .filing import print_buttons
from .problems import Attempt, shuffled_options
from .solved import Solved
from .view import Block, Control, Download, Event, Group, Prose, Room, State, button, say

SET_SIZE = 6
"""Problems on a printed handout."""


@dataclass(frozen=True, kw_only=True)
class Round(State):
    progress: Progress
    key: str
    attempt: Attempt
    hinted: bool = False


def rescheduled(record: Record, answered: int, *, right: bool) -> Record:
    """A miss comes back after one other problem; each success in a row doubles the wait."""
    streak = record.streak + 1 if right else 0
    wait = 2 ** min(streak + 1, 8) if right else 1
    return Record(tried=record.tried + 1, right=record.right + right, streak=streak, due=answered + wait)


def next_drill(keys: Sequence[str], records: Mapping[str, Record]) -> str:
    """First a missed drill that is due, then one not yet tried, then the one that is due soonest."""
    answered = sum(record.tried for record in records.values())

    def urgency(key: str) -> tuple[int, int]:
        record = records.get(key)
        if record is None:
            return 1, 0
        return (0 if record.streak == 0 and record.due <= answered else 2), record.due

    return min(keys, key=urgency)


@dataclass(frozen=True)
class Practice:
    """The app behind `drill`."""

    game: str
    drills: Mapping[str, Drill]
    """By the key that progress is stored under."""
    seed: int = 0

    def _attempt(self, key: str, seed: str, room: Room) -> Attempt:
        house = room.desk.house_rules()
        problem = self.drills[key].make(Random(seed), lambda scenario: solve(scenario, house))
        return Attempt(problem, Solved.of(problem.scenario, house), shuffled_options(problem, seed))

    def _seed(self, progress: Progress) -> str:
        answered = sum(record.tried for record in progress.learners.get(progress.current, {}).values())
        return f"{self.seed}/{progress.current}/{answered}"

    def start(self, room: Room) -> Round:
        return self._next_round(room.desk.progress(), room)

    def _next_round(self, progress: Progress, room: Room) -> Round:
        key = next_drill(list(self.drills), progress.learners.get(progress.current, {}))
        return Round(progress=progress, key=key, attempt=self._attempt(key, self._seed(progress), room))

    def _record(self, state: Round, room: Room) -> Round:
        name = state.progress.current

        def change(now: Progress) -> Progress:
            records = now.learners.get(name, {})
            answered = sum(record.tried for record in records.values()) + 1
            record = rescheduled(
                records.get(state.key, Record()), answered, right=state.attempt.mistake is None
            )
            return Progress(current=name, learners={**now.learners, name: {**records, state.key: record}})

        try:
            room.desk.change_progress(change)
        except ScenarioError as error:
            return replace(state, notice=str(error), progress=change(state.progress))
        return replace(state, progress=room.desk.progress())

    def update(self, state: Round, event: Event, room: Room) -> Round:
        if event.id in ("learner", "new-learner"):
            if not event.value.strip():
                return state
            name = checked(Progress, {"current": event.value}, "learner").current
            room.desk.change_progress(lambda now: Progress(current=name, learners={name: {}, **now.learners}))
            return self.start(room)
        if event.id == "another":
            return self._next_round(state.progress, room)
        if event.id == "help":
            return replace(state, hinted=True)
        if event.id.startswith("print."):
            from .handouts import drill_handout

            keys, seed = list(self.drills), self._seed(state.progress)
            attempts = [
                self._attempt(keys[n % len(keys)], f"{seed}/print/{n}", room) for n in range(SET_SIZE)
            ]
            pdf = drill_handout(attempts, event.id.removeprefix("print."))
            return replace(state, download=Download(f"{self.game}-drills.pdf", pdf))
        attempt = state.attempt.answered(event)
        answered = replace(state, attempt=attempt)
        return self._record(answered, room) if attempt.done and not state.attempt.done else answered

    def view(self, state: Round, room: Room) -> Sequence[Block]:
        progress, attempt = state.progress, state.attempt
        records = progress.learners.get(progress.current, {})
        streak = records.get(state.key, Record()).streak
        blocks = attempt.blocks(room)
        if attempt.done:
            blocks.insert(0, Group("another", "right", (button("another", "Next problem ▶", main=True),)))
        elif streak == 0 or state.hinted:
            rule = all_rules()[self.drills[state.key].rule]
            blocks.append(
                say(
                    "help",
                    "right",
                    f"Hint: {attempt.problem.hint}" + ("" if streak else f" The rule: {rule.text}"),
                )
            )
        elif streak < 3:
            blocks.append(Group("help", "right", (button("help", "Give me a hint"),)))
        names = sorted({progress.current, *progress.learners})
        who = (
            Control("learner", "choice", "Learner", progress.current, tuple(zip(names, names, strict=True))),
            Control("new-learner", "text", "Add a learner", ""),
            *print_buttons(room, f"Print {SET_SIZE} problems"),
        )
        rows = tuple(
            (drill.title, f"{record.right} of {record.tried}", str(record.streak))
            for key, drill in self.drills.items()
            if (record := records.get(key))
        )
        scores = prose.sheet_html(
            Sheet(f"How {progress.current} is doing", ("Drill", "Right", "In a row"), rows)
        )
        return [*blocks, Prose("scores", "foot", scores if rows else ""), Group("who", "foot", who)]

    def still(self, state: Round, room: Room) -> Sequence[Block]:
        return state.attempt.still(room)
