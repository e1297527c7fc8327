"""The table of learners by questions, and the class list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules_kit.core.errors import quoted
from rules_kit.core.pictures import Sheet
from rules_kit.core.words import listed
from rules_kit.draw import prose
from rules_kit.store.results import Answers, Results

from .. import learners
from ..view import Block, Context, Control, Group, Prose, UiEvent, button, say
from .state import LessonState

Questions = Mapping[str, Mapping[str, Answers]]
_COMMONEST, _SHORT_ANSWER = 3, 12
_NONE_YET = "Nothing has been answered yet. Answers to lessons, quizzes and drills all gather here."


def _heading(state: LessonState, results: Results) -> str:
    """The set that was chosen, or else the one that was answered last."""
    return state.heading if state.heading in results.sets else next(reversed(results.sets), "")


def update(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    folder = context.folder
    current = folder.progress().current
    match event.id:
        case "heading":
            return replace(state, heading=event.value)
        case "learner":
            learners.enrol(folder, [event.value])
        case "rename" if event.value.strip():
            return replace(state, notice=f"{current} is now {learners.rename(folder, current, event.value)}.")
        case "clear" | "remove-learner":
            return replace(state, to_confirm=event.id)
        case "yes.clear":
            folder.change_results(lambda now: now.without(_heading(state, now)))
        case "yes.remove-learner":
            learners.rename(folder, current, None)
            return replace(state, notice=f"{current} has been removed.")
    return state


def _cell(answers: Answers | None) -> str:
    if answers is None:
        return "–"
    if answers.tried != 1:
        return f"{answers.right} of {answers.tried}"
    mistake = next(iter(answers.wrong), "")
    return "✓" if answers.right else f"✗ {mistake}" if len(mistake) <= _SHORT_ANSWER else "✗"


def _score(answers: Sequence[Answers]) -> str:
    return f"{sum(one.right for one in answers)} of {sum(one.tried for one in answers)}"


def _table(heading: str, questions: Questions) -> Sheet:
    names = sorted({name for learners in questions.values() for name in learners}, key=str.casefold)
    rows = []
    for name in names:
        answers = [given.get(name) for given in questions.values()]
        rows.append((name, _score([one for one in answers if one]), *map(_cell, answers)))
    return Sheet(heading, ("Learner", "Right", *map(str, range(1, len(questions) + 1))), tuple(rows))


def _mistakes(given: Mapping[str, Answers]) -> list[str]:
    counts = sum((Counter(answers.wrong) for answers in given.values()), Counter[str]())
    return [
        f"✗ {mistake} (×{count}: {listed(name for name in given if mistake in given[name].wrong)})"
        for mistake, count in counts.most_common(_COMMONEST)
    ]


def _by_question(questions: Questions) -> Prose:
    items, lines = [], []
    for question, given in questions.items():
        score, mistakes = f"{_score(list(given.values()))} right.", _mistakes(given)
        under = "".join(prose.paragraph(line, "reading") for line in mistakes)
        items.append(f"<li>{prose.words(question)} <b>{score}</b>{under}</li>")
        lines += [f"{question} {score}", *mistakes]
    title = prose.paragraph("The questions, with the commonest wrong answers", "point")
    return Prose(
        "questions", "left", f'{title}<ol class="rk-questions">{"".join(items)}</ol>', "\n".join(lines)
    )


def _confirmed(state: LessonState, name: str, label: str, warning: str) -> Control:
    return button(f"yes.{name}", warning, main=True) if state.to_confirm == name else button(name, label)


def _class_list(state: LessonState, context: Context) -> Iterator[Control]:
    progress = context.folder.progress()
    yield learners.NEW_LEARNERS
    yield learners.chooser(progress)
    yield Control("rename", "text", f"Rename {progress.current} as", "")
    warning = f"Yes, remove {progress.current} and all their answers"
    yield _confirmed(state, "remove-learner", f"Remove {progress.current}", warning)


def view(state: LessonState, context: Context) -> Sequence[Block]:
    results = context.folder.results()
    top, found = [button("cover", "‹ Back to the lesson")], list[Block]([say("help", "left", _NONE_YET)])
    if heading := _heading(state, results):
        sets = tuple((one, one) for one in reversed(results.sets))
        top.append(Control("heading", "choice", "Results of", heading, sets))
        table = _table(heading, results.sets[heading])
        clear = _confirmed(state, "clear", "Clear these results", f"Yes, clear {quoted(heading)} for good")
        found = [
            Prose("results", "left", prose.sheet_html(table), prose.sheet_text(table)),
            _by_question(results.sets[heading]),
            Group("clear", "left", (clear,)),
        ]
    return [
        Group("top", "head", tuple(top)),
        *found,
        say("point", "right", "Your class"),
        Group("drawer", "right", tuple(_class_list(state, context))),
    ]
