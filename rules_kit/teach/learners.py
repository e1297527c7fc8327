"""Who is learning, and keeping what they answer."""

from collections.abc import Iterable

from rules_kit.core.errors import ScenarioError
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.formats import GUEST, Progress
from rules_kit.store.results import Answers, Results

from .view import Control

NEW_LEARNERS = Control("new-learners", "text", "Add learners, with commas between", "")


def named(progress: Progress) -> list[str]:
    """The learners who have given a name, in the order in which they did."""
    return [name for name in progress.learners if name != GUEST]


def chooser(progress: Progress) -> Control:
    names = sorted({progress.current, *progress.learners}, key=str.casefold)
    return Control("learner", "choice", "Learner", progress.current, tuple(zip(names, names, strict=True)))


def enrol(folder: ReaderFolder, typed: Iterable[str]) -> None:
    """Add any of these learners that are new. The last becomes the one who is answering."""

    def change(now: Progress) -> Progress:
        for one in filter(str.strip, typed):
            name = now.spelling(one)
            now = Progress(current=name, learners={**now.learners, name: now.learners.get(name, {})})
        return now

    folder.change_progress(change)


def rename(folder: ReaderFolder, old: str, typed: str | None) -> str | None:
    """Give a learner another name, or with None remove them. A name in use joins the two."""
    new = None if typed is None else folder.progress().renamed(old, None).spelling(typed)
    folder.change_results(lambda now: now.renamed(old, new))
    folder.change_progress(lambda now: now.renamed(old, new))
    return new


def keep_answer(
    folder: ReaderFolder, heading: str, question: str, mistake: str | None, *, every_try: bool = False
) -> str:
    """Keep the current learner's first answer, or `every_try`. Gives a notice if it cannot be kept."""
    learner = folder.progress().current

    def change(now: Results) -> Results:
        earlier = now.of(heading, question).get(learner, Answers())
        if earlier.tried and not every_try:
            return now
        return now.with_answers(heading, question, {learner: earlier + Answers.one(mistake)})

    try:
        folder.change_results(change)
    except ScenarioError as error:
        return str(error)
    return ""
