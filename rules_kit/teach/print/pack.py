"""Problems on paper for a class, and their key as a file of its own."""

from collections.abc import Sequence

from rules_kit.draw.paper import Paper

from ..problems import Attempt


def pack(title: str, attempts: Sequence[Attempt], paper: str) -> bytes:
    """Two problems a page."""
    page = Paper(paper, title)
    for number, attempt in enumerate(attempts, 1):
        if number % 2:
            page.add_page()
        page.say(f"{number}. {attempt.problem.prompt}", bold=True)
        if scene := attempt.scene(revealed=False):
            page.board(scene, 62)
        page.say("\n".join(f"☐ {option}" for option in attempt.options))
    return page.finished()


def answer_key(title: str, attempts: Sequence[Attempt], notes: Sequence[str], paper: str) -> bytes:
    """Each answer, with the teacher's notes on it."""
    page = Paper(paper, f"{title}: key")
    page.add_page()
    for number, (attempt, note) in enumerate(zip(attempts, notes, strict=True), 1):
        page.say(f"{number}. {attempt.answer}", bold=True)
        page.say(note)
    return page.finished()
