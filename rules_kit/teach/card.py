"""The figures behind a position, in a few lines: all that someone with only its picture needs to know."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from rules_kit.core.game import Piece
from rules_kit.core.input.schema import FieldShape, Schema, fields_of, fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.words import listed, sentence
from rules_kit.draw.prose import words
from rules_kit.games import all_readings

from .forms import Forms
from .solved import Solved
from .view import Control, Prose

Line = tuple[str, str]
"""A heading, which may be empty, and its figures."""
_MOST_PIECES = 6
"""With more kinds of piece than this, a board is crowded."""
_SAY_THEMSELVES = ("name", "kind", "model")
"""Keys whose value needs no label."""


class _Figure(NamedTuple):
    path: str
    group: str
    """What its label starts with, such as "Attacker" or "Brawl"."""
    text: str
    value: str


def _labelled(label: str, value: object) -> str:
    """As on a game card, "SPD 5". A word, or a number after a long label, needs a colon."""
    reads_on = len(label.split()) <= 2 or label.endswith(" to")
    is_number = re.fullmatch(r"[-+]?[\d.]+", str(value))
    return f"{label} {value}" if is_number and reads_on and not label[-1].isdigit() else f"{label}: {value}"


def _figures(controls: Iterable[Control], shorter: Mapping[str, str]) -> Iterator[_Figure]:
    """What each control holds, unless it is empty or switched off."""
    group = ""
    for control in controls:
        if control.kind == "button":  # An entry of the list whose control came before it.
            if control.style != "clear":
                entry = control.label.removeprefix("✕ ")
                yield _Figure(control.id, group, entry, entry)
            continue
        label = re.sub(r": type it [^)]*", "", control.label)
        group, _, label = label.partition(": ") if ": " in label else ("", "", label)
        value = str(dict(control.options).get(control.value, control.value))
        if control.kind == "switch":
            if control.value:
                yield _Figure(control.id, group, label, label)
        elif control.value != "":
            is_bare = control.id.rpartition(".")[2] in _SAY_THEMSELVES
            text = shorter[label].format(value) if label in shorter else _labelled(label, value)
            yield _Figure(control.id, group, value if is_bare else text, value)


def _inner_table(shape: FieldShape) -> type[Schema] | None:
    """The table that a field holds, by itself, in a list or by name."""
    return next(
        (table for one in (shape.base, *get_args(shape.base)) if (table := FieldShape(one).table)), None
    )


def _in_words(value: Any, table: type[Schema] | None) -> str:
    if isinstance(value, Mapping):
        return ", ".join(_entries(value, table))
    if isinstance(value, list | tuple):
        return ("; " if table else ", ").join(_in_words(one, table) for one in value)
    return str(value)


def _entries(data: Mapping[str, Any], table: type[Schema] | None) -> Iterator[str]:
    """Values that have no control, under the titles of their fields."""
    for key, value in data.items():
        info, shape = (fields_of(table) if table else {}).get(key, (None, None))
        label = (info and info.title) or key.replace("_", " ")
        text = _in_words(value, _inner_table(shape) if shape else None)
        if not text or (info and value == info.default):
            continue
        if isinstance(value, bool):
            yield label if value else f"{label}: no"
        elif isinstance(value, Mapping) or (shape and shape.table):
            yield f"{label} ({text})"
        else:
            yield text if info and info.is_required() and isinstance(value, str) else _labelled(label, text)


def _table_lines(data: Mapping[str, Any], table: type[Schema]) -> Iterator[Line]:
    """A line for each player, and for each other table. The rest have no heading."""
    for key, value in data.items():
        info, shape = fields_of(table)[key]
        inner = _inner_table(shape)
        if inner and shape.many and "name" in fields_of(inner):
            value = {row["name"]: {key: row[key] for key in row if key != "name"} for row in value}
        elif inner is None or shape.table:
            heading = (info.title or sentence(key)) if inner else ""
            told = [_in_words(value, inner)] if inner else map(sentence, _entries({key: value}, table))
            yield from ((heading, text) for text in told if text)
            continue
        for name, row in value.items():
            yield from ((sentence(name), sentence(text)) for text in _entries(row, inner))


def _steps(solved: Solved) -> str:
    return " ".join(step.text for step in solved.ruling.steps) if solved.ruling else ""


def _mentions(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))


def _is_idle(figure: _Figure, solved: Solved) -> bool:
    """Whether it is a count of nothing, or a setting that the question leaves alone."""
    _, key, *inner = figure.path.split(".", 2)
    if key not in fields_of(solved.question.ask):
        return figure.value == "0"
    (info, shape), given = fields_of(solved.question.ask)[key], solved.position.asked(key)
    if figure.value == "0":
        return given is None or info.default == 0 or shape.table is not None
    if shape.mentions and not shape.many and inner:  # That a choice is on offer is part of the ruling.
        return inner[0] not in (given or ())
    if given is None and figure.value.isdecimal():
        return not _mentions(_steps(solved), figure.value)
    return info.default is True or (given is None and figure.value == "Any")


def _off_the_form(solved: Solved, controls: Sequence[Control], hiding: Collection[str]) -> dict[str, Any]:
    """What the ask gives that its controls do not tell, such as a row of a list or a switch turned off."""

    def has_control(path: str) -> bool:
        return any(f"{control.id}.".startswith(f"ask.{path}.") for control in controls)

    rest = {}
    for key, (info, shape) in fields_of(solved.question.ask).items():
        given = solved.position.asked(key)
        if given is None or key in solved.ui.card_lines or str(given) in hiding or f"ask.{key}" in hiding:
            continue
        if shape.table and not shape.many:
            rest[key] = {inner: value for inner, value in given.items() if not has_control(f"{key}.{inner}")}
        elif shape.table or info.default is True or not has_control(key):
            rest[key] = given
    return rest


def _ask_less(solved: Solved, hiding: Collection[str]) -> Any:
    """The question's ask, with whatever is to be hidden left blank."""
    ask = read_ask(solved.question, solved.position)
    hidden = (key for key, value in ask if str(value) in hiding or f"ask.{key}" in hiding)
    return ask.model_copy(update=dict.fromkeys(hidden))


def _question_lines(solved: Solved, hiding: Collection[str]) -> Iterator[Line]:
    fields, position = fields_of(solved.question.ask), solved.position
    controls = [bound.control for bound in Forms(solved).question_form(clicked=True)]
    hidden = tuple(f"{path}." for path in hiding)
    worded = solved.ui.card_lines if solved.ruling else {}
    for lines in worded.values():
        yield from lines(_ask_less(solved, hiding))
    in_rows = {key for key, (_, shape) in fields.items() if shape.many and shape.table}
    figures = [one for one in _figures(controls, {}) if one.path.split(".")[1] not in {*in_rows, *worded}]
    figures = [one for one in figures if one.value not in hiding and not f"{one.path}.".startswith(hidden)]
    figures = [one for one in figures if not _is_idle(one, solved)]
    groups = {figure.group for figure in figures}
    for index, figure in enumerate(figures):
        if not figure.group and (lead := figure.text.partition(": ")[0]) in groups:
            figures[index] = figure._replace(path=".name", group=lead, text=figure.value)
    for figure in sorted(
        figures, key=lambda one: (not one.path.endswith(".name"), not one.path.endswith(".kind"))
    ):
        yield figure.group, figure.text
    if solved.ruling is None:
        return
    yield from _table_lines(_off_the_form(solved, controls, hiding), solved.question.ask)
    if solved.game.state:
        state = {key: value for key, value in position.state.as_data().items() if key not in fields}
        yield from _table_lines(state, solved.game.state)


def _piece_figures(solved: Solved, index: int, steps: str) -> str:
    """A figure that its game finds beside the point is still given if the ruling speaks of it."""
    piece, grouped = solved.position.pieces[index], defaultdict(list)
    names = piece.name
    controls = (bound.control for bound in Forms(solved).piece_form(index))
    for figure in _figures(controls, solved.game_ui.card_words):
        path = figure.path.split(".", 2)[2]
        if path in ("name", "at") or path.startswith("side") or figure.value == "0":
            continue
        if path in _SAY_THEMSELVES:
            is_known, names = fold(figure.value) in fold(names), f"{names} {figure.value}"
            if is_known:
                continue
        is_spoken_of = (
            not figure.value.isdecimal()
            and figure.value in steps
            and (figure.text == figure.value or figure.value not in names)
        )
        if is_spoken_of or solved.game_ui.on_card(solved.position, piece, path):
            grouped[figure.group].append(figure.text)
    told = grouped.pop("", [])
    alike = defaultdict(list)
    for group, texts in grouped.items():
        alike[", ".join(texts)].append(group)
    return " · ".join([*told, *(f"{listed(groups)} ({texts})" for texts, groups in alike.items())])


def _nearest_first(solved: Solved, pieces: Sequence[Piece]) -> list[Piece]:
    board = solved.position.board
    here = solved.position.piece(solved.chosen).at if solved.chosen else None
    if board is None or here is None or board.kind == "areas":
        return list(pieces)
    return sorted(pieces, key=lambda piece: board.distance(here, piece.at or here))


def _names(names: Sequence[str]) -> str:
    """Pieces that differ only in their numbers share a name: "Tank 1, 2, 5"."""
    stems = [name.rstrip("0123456789") for name in names]
    earlier = ["", *stems]
    return ", ".join(
        name.removeprefix(stem) if stem == before and stem.endswith(" ") else name
        for name, stem, before in zip(names, stems, earlier, strict=False)
    )


def _piece_lines(solved: Solved) -> Iterator[Line]:
    """A crowded board lists the pieces that the ruling names, among enough others to give nothing away."""
    position, steps = solved.position, _steps(solved)
    spoken = f"{position.scenario.get('ask', '')} {steps}"
    tokens = {token.name: token for token in solved.tokens(position)}
    sides = {name: token.side for name, token in tokens.items() if token.side not in ("", name)}
    needed = [piece for piece in position.pieces if _mentions(spoken, piece.name)]
    others = [piece for piece in position.pieces if piece not in needed and tokens[piece.name].spaces]
    alike: dict[str, list[int]] = defaultdict(list)
    for piece in (*needed, *_nearest_first(solved, others)):
        index = position.index(piece.name)
        side = sentence(sides.get(piece.name, "")) if len(set(sides.values())) > 1 else ""
        figures = " · ".join(filter(None, (side, _piece_figures(solved, index, steps))))
        if piece in needed or figures in alike or len(alike.keys() - {""}) < _MOST_PIECES:
            alike[figures].append(index)
    for figures, indexes in sorted(alike.items(), key=lambda pair: min(pair[1])):
        yield _names([position.pieces[index].name for index in sorted(indexes)]), figures


def _house_lines(solved: Solved) -> Iterator[Line]:
    """Readings that the ruling leans on, where they are not the book's own."""
    for key, value in solved.leaned_on.items():
        reading = all_readings()[key]
        if value != reading.default:
            yield "House rule", f"{reading.title} {reading.label(value)}"


def card_of(solved: Solved, hiding: Collection[str] = ()) -> list[Line]:
    """Each line's heading and its figures. `hiding` holds spaces and paths that would give an answer away."""
    headed: dict[str, list[str]] = {"": []}
    for heading, text in _question_lines(solved, hiding):
        headed.setdefault(heading, []).append(text)
    question = [(heading, " · ".join(dict.fromkeys(texts))) for heading, texts in headed.items()]
    return [line for line in (*question, *_piece_lines(solved), *_house_lines(solved)) if line[1]]


def card_block(lines: Sequence[Line]) -> Prose:
    html = "".join(f"<li><b>{words(heading)}</b> {words(figures)}</li>" for heading, figures in lines)
    text = "\n".join(" ".join(line).strip() for line in lines)
    return Prose("card", "left", f'<ul class="rk-figures">{html}</ul>' if lines else "", text)
