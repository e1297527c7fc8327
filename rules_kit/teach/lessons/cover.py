"""A lesson's first page, which is safe to show a class: its questions, and all that can be done with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.words import listed
from rules_kit.draw.prose import words
from rules_kit.store import lessons
from rules_kit.store.lessons import Lesson
from rules_kit.store.named import file_stem
from rules_kit.store.shelf import Shelf

from .. import filing, learners, sharing
from ..print import buttons as printing
from ..view import Block, Context, Control, Group, Prose, UiEvent, button, say
from . import editor
from .state import Course, LessonState

BLANK = Lesson("My lesson")


def opening(lesson: Lesson, context: Context, saved_as: str = "") -> LessonState:
    return LessonState(course=Course(lesson, context.folder.house_rules()), saved_as=saved_as)


def latest(context: Context) -> LessonState:
    """The reader's lesson that was changed last. One that will not open is left as it is."""
    shelf = Shelf(context.folder)
    try:
        name = shelf.latest()
        return opening(shelf.open(name) if name else BLANK, context, name)
    except ScenarioError as error:
        return replace(opening(BLANK, context), notice=str(error))


def _shelved(lesson: Lesson, context: Context) -> LessonState:
    """The reader's own copy. It keeps the house rules that came with it only if they matter."""
    shelf = Shelf(context.folder)
    if not Course(lesson, context.folder.house_rules()).is_marked_differently():
        lesson = replace(lesson, house=None)
    with shelf.locked():
        lesson = shelf.with_a_free_title(lesson)
        return opening(lesson, context, shelf.save(lesson))


def _tidied(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    """The page follows its own lesson to a new name, and turns to another once that is deleted."""
    shelf = Shelf(context.folder)
    now, notice, name = filing.tidied(state.filing, event, state.saved_as, shelf)
    if name != state.saved_as:
        state = opening(replace(state.course.lesson, title=name), context, name)
    elif event.id == "yes-delete" and name and name not in shelf.names():
        state = latest(context)
    return replace(state, filing=now, notice=f"{notice} {state.notice}".strip())


def _printed(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    lesson, (_, paper) = state.course.lesson, printing.wanted(event)
    notes = [puzzle.notes for puzzle in lesson.puzzles]
    attempts = state.course.attempts()
    file = printing.pack_or_key(event, context, file_stem(lesson.title), lesson.title, attempts, notes)
    return replace(state, paper=paper, download=file)


def _with_files(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    shelf, lesson = Shelf(context.folder), state.course.lesson
    match event.id:
        case "open" if event.value:
            return opening(shelf.open(event.value), context, event.value)
        case "upload":
            with filing.opening(event, shelf) as content:
                opened = _shelved(lessons.read_lesson(content), context)
            return replace(opened, notice=f"Opened {filing.title_of(event)}, and kept it among your lessons.")
        case "download":
            text = lessons.write_lesson(state.course.to_share())
            return replace(state, download=filing.download(lesson.title, text, shelf))
        case "share":
            tail = lessons.lesson_link(state.course.to_share())
            return replace(state, link=sharing.address(context, lessons.PAGE, tail))
        case name if name in printing.EVENTS and state.course:
            return _printed(state, event, context)
        case name if name in filing.TIDYING:
            return _tidied(state, event, context)
    return state


def update(state: LessonState, event: UiEvent, context: Context) -> LessonState:
    course = state.course
    match event.id:
        case "present" if course:
            course.attempts()
            return replace(state if state.picks else state.afresh(), mode="present")
        case "alone" if course:
            course.attempts()
            return replace(state.afresh(), mode="alone")
        case "edit":
            return replace(
                (state if state.saved_as else _shelved(course.lesson, context)).afresh(), mode="edit"
            )
        case "new":
            return replace(_shelved(BLANK, context), mode="edit")
        case "results":
            return replace(state, mode="results", heading=course.heading)
        case "own-rules" if state.saved_as:
            return editor.changed_to(state, replace(course.lesson, house=None), context)
    return _with_files(state, event, context)


def questions(lesson: Lesson) -> list[Block]:
    prompts = [puzzle.prompt for puzzle in lesson.puzzles]
    items = "".join(f"<li>{words(prompt)}</li>" for prompt in prompts)
    listing = Prose("questions", "left", f'<ol class="rk-questions">{items}</ol>', "\n".join(prompts))
    return [
        say("title", "left", lesson.title),
        listing if prompts else say("help", "left", editor.HOW_TO_ADD),
    ]


def _files(state: LessonState, context: Context) -> Iterator[Control]:
    if state.course:
        yield button("download", "Download")
    yield Control("upload", "button", "Open a file…", style="file")
    yield button("new", "New lesson")
    if state.course:
        yield from sharing.controls(context, state.link, "Share with learners", "Your notes are not in it.")


def _whose_rules(state: LessonState) -> list[Block]:
    if not state.course.is_marked_differently():
        return []
    words = "This lesson is marked by the house rules that it came with, which differ from yours."
    offer = (button("own-rules", "Use my house rules"),) if state.saved_as else ()
    return [say("reading", "left", words), Group("whose-rules", "left", offer)]


def view(state: LessonState, context: Context) -> Sequence[Block]:
    course, names = state.course, Shelf(context.folder).names()
    others = [] if state.saved_as else [("", "Choose…")]
    shelf = Control(
        "open", "choice", "Your lessons", state.saved_as, (*others, *zip(names, names, strict=True))
    )
    ways = (
        button("present", "► Present", enabled=bool(course), main=True),
        button("alone", "Work through it", enabled=bool(course)),
        button("edit", "Edit" if state.saved_as or not course else "Copy and change"),
        button("results", "Results"),
    )
    class_ = learners.named(context.folder.progress())
    prints = (*printing.print_buttons("Print the pack"), printing.key_button(state.paper))
    return [
        Group("ready", "head", (shelf,) if names and names != [state.saved_as] else ()),
        *questions(course.lesson),
        *_whose_rules(state),
        Group("actions", "left", ways),
        say("point", "right", "Your class"),
        say("notes", "right", listed(class_) or "Name your learners, and each gets a turn to answer."),
        Group("class", "right", (learners.NEW_LEARNERS,)),
        Group("print", "right", prints if course else ()),
        Group("drawer", "foot", tuple(_files(state, context))),
        *filing.tidy_controls(state.filing, Shelf(context.folder)),
    ]
