"""Works an exhibit's real ipywidgets as a reader would, with no browser."""

from random import Random
from uuid import uuid4

import jupytext

from rules_kit.book.cells import run_cell
from rules_kit.book.pairs import CODE_ON_SHOW
from rules_kit.chapters import book_folder, chapter_sources
from rules_kit.notebook import Live
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.session import OUR_FAULT
from rules_kit.teach.view import Context, Group, Picture, Prose

CHAPTERS = {path.relative_to(book_folder()).with_suffix("").as_posix(): path for path in chapter_sources()}
READING_CHAPTERS = [name for name in CHAPTERS if not name.endswith(CODE_ON_SHOW)]


def lives_of(chapter, folder):
    """What each code cell of a chapter shows, for a reader whose files are in `folder`."""
    names, context = {}, Context(ReaderFolder(folder), dice=Random(1))
    cells = [cell.source for cell in jupytext.read(CHAPTERS[chapter]).cells if cell.cell_type == "code"]
    return [shown for source in cells if isinstance(shown := run_cell(source, names, context), Live)]


class Driver:
    """Each action fails the test if a handler raised, which a widget would otherwise swallow."""

    def __init__(self, live):
        self.live, self.session = live, live._session
        self.root = live.widget
        self.panel = live._panel

    @property
    def controls(self):
        groups = (block for block in self.session.blocks if isinstance(block, Group))
        return {control.id: control for group in groups for control in group.controls}

    @property
    def picture(self):
        return next((block for block in self.session.blocks if isinstance(block, Picture)), None)

    @property
    def scene(self):
        return self.picture and self.picture.scene

    @property
    def notice(self):
        return self.session.notice

    def text(self, name):
        return next((b.text for b in self.session.blocks if isinstance(b, Prose) and b.id == name), "")

    def html(self, name):
        return next((b.html for b in self.session.blocks if isinstance(b, Prose) and b.id == name), "")

    def widget(self, name):
        control = self.controls[name]
        return self.panel.controls[name, control.kind, control.style].widget

    def _checked(self):
        assert self.notice != OUR_FAULT
        for name, control in self.controls.items():
            assert control.kind == "button" or self.widget(name).value == control.value, name
        return self

    def set(self, name, value):
        self.widget(name).value = value
        return self._checked()

    def press(self, name):
        assert not self.widget(name).disabled, name
        self.widget(name).click()
        return self._checked()

    def board(self, name, value, *buffers):
        """Send what the board's script would send."""
        self.panel.stage._handle_custom_msg({"id": name, "value": value}, list(buffers))
        return self._checked()

    def attach(self, *visits, chapter="a chapter", link=None):
        """Show it in a browser's tab, whose visits are this one and then its earlier ones."""
        return self.board("attach", {"chapter": chapter, "visits": visits or [uuid4().hex], "link": link})

    def click(self, *spaces):
        for space in spaces:
            self.board("space", space)
        return self

    def drag(self, name, space):
        return self.board("drag", [name, space])

    def upload(self, name, content):
        return self.board("upload", name, content)


def answer(practice, *, right):
    """Answer a drill's problem: rightly, or by one of its misreadings."""
    attempt = practice.session.state.attempt
    problem = attempt.problem
    if right:
        picks = problem.right if problem.mode == "order" else problem.right[:1]
    else:
        picks = [next(pick for pick in problem.wrong if pick != problem.right[0])]
    for pick in picks:
        if problem.mode == "click":
            practice.click(pick)
        elif problem.mode == "number":
            practice.set("number", pick)
        else:
            practice.press(f"option.{attempt.options.index(pick)}")
    assert practice.text("correct" if right else "wrong")
    return practice
