"""The figures behind a position, in a few lines: all that someone with only its picture needs to know."""

from collections.abc import Collection, Sequence

from rules_kit.draw.prose import words

from .forms import Forms
from .solved import Solved
from .view import Control, Prose


def _given(controls: Sequence[Control], hiding: Collection[str]) -> str:
    told = []
    for control in controls:
        if (
            control.style == "clear"
            or control.id.endswith((".name", ".at", ".side"))
            or control.value in hiding
        ):
            continue
        if control.kind == "button":
            told.append(control.label.removeprefix("✕ "))
        elif control.kind == "switch":
            if control.value:
                told.append(control.label)
        elif control.value != "":
            told.append(f"{control.label}: {dict(control.options).get(control.value, control.value)}")
    return " · ".join(told)


def card_of(solved: Solved, hiding: Collection[str] = ()) -> list[tuple[str, str]]:
    """Each line's heading and its figures. `hiding` holds spaces that would give an answer away."""
    forms = Forms(solved)
    lines = [("", _given([bound.control for bound in forms.question_form(clicked=True)], hiding))]
    for index, piece in enumerate(solved.position.pieces):
        lines.append((piece.name, _given([bound.control for bound in forms.piece_form(index)], hiding)))
    return [line for line in lines if line[1]]


def card_block(solved: Solved, hiding: Collection[str] = ()) -> Prose:
    lines = card_of(solved, hiding)
    html = "".join(f"<li><b>{words(heading)}</b> {words(figures)}</li>" for heading, figures in lines)
    text = "\n".join(" ".join(line).strip() for line in lines)
    return Prose("card", "left", f'<ul class="rk-figures">{html}</ul>' if lines else "", text)
