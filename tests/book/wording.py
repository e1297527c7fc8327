"""The words that a chapter puts before its reader, in its prose and in its apps."""

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import chain

import jupytext
from bs4 import BeautifulSoup

from rules_kit.book.prose import parse, to_html
from rules_kit.teach.drills.practice import Practice
from rules_kit.teach.lessons.app import Lessons
from rules_kit.teach.lessons.quiz import Quiz
from rules_kit.teach.play.app import PlayPage
from rules_kit.teach.terms import TERMS, words_shown
from rules_kit.teach.view import Group, Picture, UiEvent

GAME_MOVES = 12


def _controls(session):
    return {one.id: one for block in session.blocks if isinstance(block, Group) for one in block.controls}


def _taps(session):
    """On the first pieces and in two corners, so that some are refused."""
    for block in session.blocks:
        if isinstance(block, Picture):
            pieces = [token.spaces[0] for token in block.scene.tokens if token.spaces]
            spaces = block.scene.grid.spaces
            return [UiEvent("space", space) for space in (*pieces[:1], *pieces[-1:], spaces[0], spaces[-1])]
    return []


def _unfolding(session):
    return [UiEvent(one.id) for one in _controls(session).values() if one.label.endswith("▾")]


def _events(session):
    """What a reader might do with an app. Each is chosen once the one before it has been sent."""
    app = session.app
    if isinstance(app, Practice):
        for _ in app.drills:
            yield UiEvent("help")
            attempt = session.state.attempt
            problem = attempt.problem
            for pick in (
                problem.right if problem.mode == "order" else list(problem.wrong or problem.right)[:1]
            ):
                if problem.mode in ("click", "number"):
                    yield UiEvent("space" if problem.mode == "click" else "number", pick)
                else:
                    yield UiEvent(f"option.{attempt.options.index(pick)}")
            yield UiEvent("another")
    elif isinstance(app, Quiz):
        for index in range(len(app.puzzle.options)):
            yield from (UiEvent(f"option.{index}"), UiEvent("again"))
    elif isinstance(app, Lessons):
        if app.lesson:
            yield UiEvent("present")
            for _ in app.lesson.puzzles:
                yield from (UiEvent("reveal"), UiEvent("following", ""))
    elif isinstance(app, PlayPage):
        yield from _taps(session)
        for move in range(GAME_MOVES):
            yield from (UiEvent("hint"), UiEvent("tick", move))
    else:
        yield from _unfolding(session)
        ready = _controls(session).get("ready")
        for value, _ in ready.options[1:] if ready else ():
            yield UiEvent("ready", value)
        yield from _taps(session)


@dataclass
class Shown:
    """All that an app showed while it was tried."""

    lines: set[str] = field(default_factory=set)
    explained: set[str] = field(default_factory=set)
    """The terms that its fold listed."""
    names: set[str] = field(default_factory=set)
    """Those of its pieces and spaces."""


def tried(session):
    shown = Shown()
    for event in chain([UiEvent(TERMS)], _events(session)):
        session.send(event)
        shown.lines.update(words_shown([block for block in session.blocks if block.id != TERMS]))
        for block in session.blocks:
            if block.id == TERMS:
                shown.explained.update(map(unescape, re.findall("<b>(.*?)</b>", block.html)))
            elif isinstance(block, Picture):
                shown.names.update(block.scene.grid.spaces, (token.name for token in block.scene.tokens))
    return shown


def prose_of(source):
    """A chapter's Markdown cells as one page."""
    cells = [cell.source for cell in jupytext.reads(source, "md").cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(to_html(parse(cell), {}) for cell in cells), "html.parser")


def runs(page, outside=()):
    """Each run of words on a page that is in none of these elements."""
    texts = (text for text in page.strings if not (outside and text.find_parent(outside)))
    return [" ".join(text.split()) for text in texts]
