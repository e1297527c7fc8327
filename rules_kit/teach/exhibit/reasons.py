"""The verdict of an exhibit, the reasons that unfold from it, and the chips for what it leans on."""

from collections.abc import Iterator

from rules_kit.core.words import counted
from rules_kit.draw import prose

from ..carrying import for_the_reader, whose_readings
from ..solved import Solved
from ..view import Block, Context, Group, Prose, button, fold, say
from . import exploring
from .state import ExhibitSpec, ExhibitState


def verdict(state: ExhibitState) -> Iterator[Block]:
    solved, moment = state.solved, state.moment
    if solved.ruling is None:
        is_first = state.tool.startswith("add:") and not solved.position.pieces
        yield say(
            "fault", "left", "Tap a space to put down your first piece." if is_first else solved.what_next
        )
        return
    when = "" if state.stop is None else solved.stops[state.stop].title
    if state.last and state.last.ruling:
        refused = state.last.is_refused
        html = prose.verdict_html(state.last.headline, "Not allowed" if refused else "Done", refused=refused)
        html += prose.paragraph(moment.headline, "then")
    else:
        html = prose.verdict_html(moment.headline, when)
    yield Prose("verdict", "left", html, str(solved.ruling))


def _explained(state: ExhibitState) -> Solved:
    return state.last or state.solved


def whose(spec: ExhibitSpec, state: ExhibitState, context: Context) -> tuple[Prose, Group]:
    """The position's own readings where they are not the reader's, and the offer to use theirs."""
    solved, switches = state.solved, {control.path for control in spec.controls}
    held = solved.scenario.get("readings", {})
    # A reading that the reader is trying with the chapter's own switch needs no notice.
    tried = {key for key in held if f"readings.{key}" in switches} - state.origin.get("readings", {}).keys()
    is_one_ruling = solved.ruling and exploring.question_of(state) not in exploring.QUESTIONS
    leaned_on = {**solved.leaned_on, **_explained(state).leaned_on} if is_one_ruling else held
    shown = {key: value for key, value in leaned_on.items() if key in held and key not in tried}
    note = whose_readings(shown, context)
    offer = (button("own-rules", "Use my rules"),) if note.html else ()
    return note, Group("whose-rules", "left", offer)


def chips(spec: ExhibitSpec, state: ExhibitState, context: Context) -> Group:
    """Why?, and a chip each for the ruling's assumptions and readings."""
    ruling, unfolded = _explained(state).ruling, state.unfolded
    name = "lesson" if spec.why else "chips"
    if ruling is None:
        return Group(name, "left", ())
    controls = [fold("why", "Why?", is_open="why" in unfolded, style="link")]
    if assumed := prose.assumptions(ruling):
        label = counted(len(assumed), "assumption")
        controls.append(fold("assumptions", label, is_open="assumptions" in unfolded, style="note"))
    if ruling.readings:
        is_yours = for_the_reader(ruling, context).house_rules
        label = "Your house rule" if is_yours else counted(len(ruling.readings), "reading")
        controls.append(fold("readings", label, is_open="readings" in unfolded, style="note"))
    return Group(name, "left", tuple(controls))


def unfolded(state: ExhibitState, context: Context) -> Iterator[Block]:
    solved = _explained(state)
    ruling, moment = solved.ruling, state.moment
    if ruling is None:
        return
    if "assumptions" in state.unfolded and (assumed := prose.assumptions(ruling)):
        lead = prose.paragraph("No source settles this, so the book assumes:", "reading")
        yield Prose("assumed", "left", lead + prose.steps_html(assumed, context.link, staged=False))
    if "readings" in state.unfolded:
        lines = prose.reading_lines(for_the_reader(ruling, context), solved.scenario.get("readings", {}))
        yield Prose(
            "read", "left", "".join(prose.paragraph(line, "reading") for line in lines), " ".join(lines)
        )
    if "why" not in state.unfolded:
        return
    if state.last or moment.is_end:
        whole = "" if ruling.verdict in solved.headline else prose.paragraph(ruling.verdict, "whole")
        yield Prose("steps", "left", whole + prose.steps_html(ruling.steps, context.link))
    else:
        yield Prose("steps", "left", prose.steps_html(moment.steps, context.link, staged=False))
