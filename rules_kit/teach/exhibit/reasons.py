"""The verdict of an exhibit, the reasons that unfold from it, and the chips for what it leans on."""

from collections.abc import Iterator

from rules_kit.core.words import counted
from rules_kit.draw import prose

from ..solved import Solved
from ..view import Block, Context, Group, Prose, fold, say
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


def chips(spec: ExhibitSpec, state: ExhibitState) -> Group:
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
        label = "Your house rule" if ruling.house_rules else counted(len(ruling.readings), "reading")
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
        lines = prose.reading_lines(ruling)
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
