"""Makes controls from the tables that describe a game's pieces and questions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic_core import PydanticUndefined

from rules_kit.core.errors import ScenarioError, quoted, unknown
from rules_kit.core.game import Position
from rules_kit.core.input.schema import FieldShape, Schema, fields_of
from rules_kit.core.scenario import Changes, Path, locate
from rules_kit.core.ui import Input
from rules_kit.core.words import sentence

from .solved import Solved
from .view import Control, button

NOT_SET = "(none)"
_GRIDS = {"square": "Squares", "hex": "Hexes"}
_MOST_SWITCHES = 9


@dataclass(frozen=True)
class Bound:
    """A control, and the changes that a new value makes to the scenario."""

    control: Control
    changes: Callable[[Any], Changes]


@dataclass(frozen=True)
class _Field:
    path: Path
    label: str
    shape: FieldShape
    default: Any = None
    word: str | None = None
    """For a list, the one word that a switch puts in or takes out."""


def _find(table: type[Schema], root: Path, keys: Path) -> _Field:
    """Walk down a table's fields."""
    field = _Field(root, "", FieldShape(table))
    for key in keys:
        shape, path = field.shape, (*field.path, key)
        if shape.many and isinstance(key, int):
            field = _Field(path, f"{field.label} {key + 1}", replace(shape, many=False, optional=True))
        elif isinstance(key, int) and shape.base is bool:
            field = replace(field, path=path)  # One answer of a key that takes either one or a list.
        elif shape.many:
            field = replace(field, label=sentence(str(key).replace("-", " ")), word=str(key))
        elif shape.table:
            known = fields_of(shape.table)
            if key not in known:
                raise ScenarioError(unknown("key", key, known))
            info, inner = known[str(key)]
            title = info.title or sentence(str(key).replace("_", " "))
            default = None if info.default is PydanticUndefined else info.default
            field = _Field(path, f"{field.label}: {title}" if field.label else title, inner, default)
        else:
            inner = FieldShape(next(iter(getattr(shape.base, "__args__", ())[1:]), str), optional=True)
            field = _Field(path, sentence(str(key)), inner)
    return field


def _options(field: _Field, given: Input, position: Position[Any]) -> dict[str, str]:
    shape = field.shape
    if given.options is not None:
        return {str(value): label for value, label in given.options.items()}
    if shape.names and shape.names.what != "space":
        return {piece.name: piece.name for piece in position.pieces}
    if shape.names and position.board and position.board.kind == "areas":
        return {space: space for space in position.board.spaces}
    return {word: sentence(word.replace("-", " ")) for word in shape.words}


def _typed(text: object, shape: FieldShape) -> Any:
    """What a reader typed or chose. The scenario's own checks judge it."""
    text = str(text).strip()
    if shape.base in (int, float) and re.fullmatch(r"[+-]?[0-9]{1,9}", text):
        return int(text)
    if shape.base is bool and text:
        return text.lower() == "true"
    return text or None


def _list_controls(
    name: str, field: _Field, options: Mapping[str, str], value: Any, span: tuple[int, int] | None
) -> Iterator[Bound]:
    given = value if isinstance(value, list | tuple) else [value]
    items = [item for item in given if item is not None]

    def put(word: str, wanted: bool) -> Changes:
        return {field.path: [*items, word] if wanted else [item for item in items if item != word]}

    def switch(control: str, word: str, label: str) -> Bound:
        return Bound(Control(control, "switch", label, word in items), lambda on: put(word, on))

    def counter(word: str, most: int) -> Bound:
        count, others = items.count(word), [item for item in items if item != word]
        slider = Control(
            f"{name}.{word}", "number", f"{field.label}: {options[word]}", count, span=(0, max(most, count))
        )
        return Bound(slider, lambda number: {field.path: others + [word] * number})

    def remover(word: str) -> Bound:
        return Bound(button(f"{name}.{word}", f"✕ {options.get(word, word)}"), lambda _: put(word, False))

    def parse(text: str) -> Changes:
        parts = re.split(r"[,;\s]+" if field.shape.base is int else "[,;]", text)
        return {field.path: [_typed(part, field.shape) for part in parts if part.strip()] or None}

    if field.word:
        yield switch(f"{name}.{field.word}", field.word, field.label)
    elif not options:
        yield Bound(Control(name, "text", field.label, ", ".join(map(str, items))), parse)
    elif span:
        yield from (counter(word, span[1]) for word in options)
    elif len(options) <= _MOST_SWITCHES:
        yield from (
            switch(f"{name}.{word}", word, f"{field.label}: {label}") for word, label in options.items()
        )
    else:
        rest = (("", "Add…"), *((word, label) for word, label in options.items() if word not in items))
        yield Bound(Control(name, "choice", field.label, "", rest), lambda word: put(word, bool(word)))
        yield from map(remover, dict.fromkeys(items))


def _controls(field: _Field, given: Input, position: Position[Any], sliders: bool) -> Iterator[Bound]:
    shape, path = field.shape, field.path
    name = ".".join(map(str, path))
    default = field.default if given.default is None else given.default
    value = position.scenario.get(path, default)
    if shape.table:
        entries = [(index,) for index in range(len(value or ()))] if shape.many else [()]
        for entry in entries:
            for key in fields_of(shape.table):
                inner = _find(shape.table, (*path, *entry), (key,))
                lead = f"{field.label} {entry[0] + 1}" if entry else field.label
                inner = replace(inner, label=f"{lead}: {inner.label}")
                yield from _controls(inner, Input(""), position, sliders)
        return
    options = _options(field, given, position)
    can_be_none = shape.optional and default is None

    def put(new: Any) -> Changes:
        return {path: _typed(new, shape) if isinstance(new, str) else new}

    if shape.many:
        yield from _list_controls(name, field, options, value, given.span)
    elif options:
        chosen = "" if value is None else str(value)
        if chosen and chosen not in options:
            options = {**options, chosen: chosen}
        if not chosen or (can_be_none and not given.chips and not (shape.names and sliders)):
            # It comes last, so that no other option shifts when it goes.
            options = {**options, "": options.get("", NOT_SET)}
        style: Literal["", "chips"] = "chips" if given.chips and len(options) <= _MOST_SWITCHES else ""
        yield Bound(Control(name, "choice", field.label, chosen, tuple(options.items()), style=style), put)
    elif shape.base is bool:
        yield Bound(Control(name, "switch", field.label, bool(value)), put)
    elif (
        shape.base in (int, float)
        and (given.span or sliders)
        and isinstance(value, int | float)
        and value % 1 == 0
    ):
        low, high = given.span or (int(shape.low or 0), int(min(shape.high or 12, 12)))
        span = (min(low, int(value)), max(high, int(value)))
        yield Bound(Control(name, "number", field.label, int(value), span=span), put)
        if can_be_none and not (sliders and path[0] == "piece"):  # A chapter's piece needs its figures.
            yield Bound(Control(f"{name}.clear", "button", "Clear", style="clear"), lambda _: put(None))
    elif not isinstance(value, dict) and getattr(shape.base, "__origin__", None) is not dict:
        text = f"{value:g}" if isinstance(value, float) else str(value)
        yield Bound(Control(name, "text", field.label, "" if value is None else text), put)


def reading_control(key: str, position: Position[Any], label: str = "") -> Bound:
    """The switch for one reading, for this scenario alone."""
    known = position.readings.known
    if key not in known:
        raise ScenarioError(unknown("reading", key, known))
    reading = known[key]
    options = tuple((choice.value, choice.label) for choice in reading.choices)
    control = Control(
        f"readings.{key}", "choice", label or reading.title, position.readings.peek(key), options
    )
    return Bound(control, lambda value: {("readings", key): value})


def grid_control(solved: Solved, label: str = "") -> list[Bound]:
    """The choice of squares or hexes, where there is one."""
    board = solved.position.board
    options = tuple((kind, name) for kind, name in _GRIDS.items() if kind in solved.game.grids)
    if board is None or board.kind == "areas" or len(options) < 2:
        return []
    control = Control("board.grid", "choice", label or "Board", board.kind, options)
    return [Bound(control, lambda kind: {"board.grid": kind})]


def _written(bound: Bound, write: Callable[[Any], Changes]) -> Bound:
    """The same control, with its new value handed to `write` in place of being stored."""

    def changes(new: Any) -> Changes:
        (value,) = bound.changes(new).values()
        return write(value)

    return Bound(bound.control, changes)


def _worked_out(given: Input) -> Control:
    """The control for a count or a choice that has no place of its own in the scenario."""
    if given.span:
        return Control(given.path, "number", given.label, given.default, span=given.span)
    return Control(given.path, "choice", given.label, given.default, tuple((given.options or {}).items()))


class Forms:
    """The controls that can be offered for one position."""

    def __init__(self, solved: Solved) -> None:
        self.game, self.question, self.position = solved.game, solved.question, solved.position
        self._form, self._piece_form = solved.ui.form, solved.game_ui.piece_form
        self._forces = solved.game_ui.forces

    def _ask_inputs(self) -> Sequence[Input]:
        if self._form:
            return self._form(self.position)
        return [Input(f"ask.{key}") for key in fields_of(self.question.ask)]

    def _piece_inputs(self, index: int) -> Sequence[Input]:
        inputs = self._piece_form(self.position, self.position.pieces[index])
        inputs = [Input("name", "Name"), *(given for given in inputs if given.path != "name")]
        return [replace(given, path=f"piece.{index}.{given.path}") for given in inputs]

    def bind(self, given: Input, *, sliders: bool = False, named: bool = False) -> list[Bound]:
        """The controls for one input."""
        if given.path.startswith("forces.") and given.write:
            return [Bound(_worked_out(given), given.write)]
        path = locate(self.position.scenario, given.path)
        if path[0] == "readings" and len(path) == 2:
            return [reading_control(str(path[1]), self.position, given.label)]
        if path[0] == "ask" and len(path) > 1:
            field = _find(self.question.ask, path[:1], path[1:])
        elif path[0] == "state" and len(path) == 2 and self.game.state:
            field = _find(self.game.state, path[:1], path[1:])
        elif path[0] == "piece" and len(path) > 2 and isinstance(path[1], int):
            field = _find(self.game.piece, path[:2], path[2:])
            if named and len(self.position.pieces) > 1:
                field = replace(field, label=f"{self.position.pieces[path[1]].name}: {field.label}")
        else:
            raise ScenarioError(f"{quoted(given.path)} is not something that a control can change.")
        found = _controls(replace(field, label=given.label or field.label), given, self.position, sliders)
        return [_written(bound, given.write) if given.write else bound for bound in found]

    def question_form(self, *, clicked: bool = False) -> list[Bound]:
        """Every input of the question; with `clicked`, also those that only a click on the board sets."""
        inputs = list(self._ask_inputs())
        listed = {".".join(given.path.split(".")[:2]) for given in inputs}
        for key, (_, shape) in fields_of(self.question.ask).items():
            if (
                clicked
                and (shape.names or shape.words)
                and f"ask.{key}" not in listed
                and self.position.scenario.get(("ask", key))
            ):
                inputs.append(Input(f"ask.{key}"))
        return [bound for given in inputs for bound in self.bind(given)]

    def piece_form(self, index: int) -> list[Bound]:
        """Every input of one piece."""
        return [bound for given in self._piece_inputs(index) for bound in self.bind(given)]

    def chosen(self, wanted: Input) -> list[Bound]:
        """A chapter's control, with the options and default that the game gives for the same value."""
        if wanted.path == "forces":
            return [bound for given in self._forces(self.position) for bound in self.bind(given)]
        scenario = self.position.scenario
        path = locate(scenario, wanted.path)
        of_piece = path[0] == "piece" and len(path) > 2 and isinstance(path[1], int)
        for known in self._piece_inputs(int(path[1])) if of_piece else self._ask_inputs():
            if known.path.startswith("forces."):
                continue
            if locate(scenario, known.path) == path:
                wanted = Input(
                    wanted.path,
                    wanted.label or ("" if of_piece else known.label),
                    known.options if wanted.options is None else wanted.options,
                    known.default,
                    wanted.span or known.span,
                    known.write if isinstance(known.default, list | tuple) else None,
                    known.chips,
                )
            elif locate(scenario, known.path) == path[:-1] and isinstance(known.default, list | tuple):
                wanted = replace(wanted, default=known.default, write=known.write)
        return self.bind(wanted, sliders=True, named=True)
