"""Checked TOML tables that forgive loose typing and explain their refusals.

A game describes its pieces and questions as `Schema` classes. The same description
checks files and gives the sandbox its controls, so a field's `title` is a player's label.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from .. import limits
from ..errors import MissingInputError, ScenarioError, UnknownWordError, quoted


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """A word without its case, spaces, hyphens and underscores. A leading sign stays."""
    return re.sub(r"(?<=.)[\s_-]+", "", normalize("NFKC", word).strip().casefold())


class Spellings:
    """Some allowed words, for matching many typed ones against them at a constant cost each."""

    def __init__(self, allowed: Iterable[str]) -> None:
        self.words = {word: index for index, word in enumerate(allowed)}
        """Each with its place in the order given."""

    @cached_property
    def _by_fold(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in self.words:
            found.setdefault(fold(word), []).append(word)
        return found

    def __contains__(self, given: str) -> bool:
        return fold(given) in self._by_fold

    def match(self, what: str, given: object) -> str:
        """The allowed word that a reader meant by `given`."""
        if isinstance(given, str) and given in self.words:
            return given
        found = self._by_fold.get(fold(str(given)))
        if not found:
            raise UnknownWordError(what, given, self.words)
        if len(found) > 1:
            raise ScenarioError(
                f"{quoted(given)} could be {' or '.join(map(quoted, found))}. Type it exactly."
            )
        return found[0]


def match(what: str, given: object, allowed: Collection[str]) -> str:
    """The allowed word that a reader meant by `given`."""
    return given if isinstance(given, str) and given in allowed else Spellings(allowed).match(what, given)


class _UnwordedError(ValueError):
    """Carries its cause through pydantic, which words every fault that it meets, though we show only one."""


@dataclass(frozen=True)
class Names:
    """Marks a text field as naming a piece, a space, or either."""

    what: Literal["piece", "space", "place"]


@dataclass(frozen=True)
class Mentions:
    """Marks a list or table whose entries may each name a piece, a space or something else."""

    what: Callable[[str], Literal["piece", "space"] | None]
    """What an entry names, told from its key in a table or from its own text in a list."""


@dataclass(frozen=True)
class FieldShape:
    """What a field holds, with `None`, lists and annotations peeled off."""

    base: Any
    many: bool = False
    optional: bool = False
    names: Names | None = None
    mentions: Mentions | None = None
    low: float | None = None
    high: float | None = None

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The allowed words, if the field is a closed choice."""
        if get_origin(self.base) is not Literal:
            return ()
        return tuple(word for word in get_args(self.base) if isinstance(word, str))

    @property
    def table(self) -> "type[Schema] | None":
        """The nested table, if the field holds one."""
        is_class = isinstance(self.base, type) and get_origin(self.base) is None
        return self.base if is_class and issubclass(self.base, Schema) else None


def _shape(info: FieldInfo) -> FieldShape:
    base: Any = info.annotation
    notes = list(info.metadata)
    many = optional = False
    while True:
        origin, args = get_origin(base), get_args(base)
        if origin is Annotated:
            base = args[0]
            for note in args[1:]:
                notes.extend(note.metadata if isinstance(note, FieldInfo) else [note])
        elif origin in (Union, UnionType):
            optional = optional or NoneType in args
            base = next(arg for arg in args if arg is not NoneType)
        elif origin in (tuple, list):
            base, many = args[0], True
        else:
            break
    return FieldShape(
        base,
        many,
        optional,
        names=next((note for note in notes if isinstance(note, Names)), None),
        mentions=next((note for note in notes if isinstance(note, Mentions)), None),
        low=max((note.ge for note in notes if hasattr(note, "ge")), default=None),
        high=min((note.le for note in notes if hasattr(note, "le")), default=None),
    )


_FIELDS: dict[type, Mapping[str, tuple[FieldInfo, FieldShape]]] = {}


def fields_of(table: "type[Schema]") -> Mapping[str, tuple[FieldInfo, FieldShape]]:
    """A table's fields by the key that a reader types."""
    if table not in _FIELDS:
        _FIELDS[table] = {
            info.alias or name: (info, _shape(info)) for name, info in table.model_fields.items()
        }
    return _FIELDS[table]


def _tidy(key: str, value: Any, shape: FieldShape) -> Any:
    """One value as pydantic expects it: a lone item stands for a list of one."""
    if value is None:
        return value
    items = list(value) if shape.many and isinstance(value, list | tuple) else [value]
    if shape.base in (int, float) and any(isinstance(item, bool) for item in items):
        raise ScenarioError(f"{key} needs a number, not true or false.")
    if shape.words:
        items = [match(key, item, shape.words) for item in items]
    return items if shape.many else items[0]


class Schema(BaseModel):
    """A frozen TOML table. Keys and closed choices match whatever their case and spacing."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _forgive(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        fields = fields_of(cls)
        tidied = {}
        try:
            for typed, value in data.items():
                key = match("key", typed, fields)
                if key in tidied:
                    raise ScenarioError(f"{key} is given twice.")
                tidied[key] = _tidy(key, value, fields[key][1])
        except UnknownWordError as error:
            raise _UnwordedError from error
        return tidied

    def __eq__(self, other: object) -> bool:
        """A key that was left out differs from one that was given its default, so no cache mixes them up."""
        if not isinstance(other, Schema):
            return NotImplemented
        return self.model_fields_set == other.model_fields_set and super().__eq__(other)

    def as_data(self) -> dict[str, Any]:
        """The keys that were given, spelt the standard way."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


def _resolver(what: str) -> AfterValidator:
    def resolve(text: str, info: ValidationInfo) -> str:
        try:
            return str(info.context[what](text)) if info.context else text
        except UnknownWordError as error:
            raise _UnwordedError from error

    return AfterValidator(resolve)


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise ScenarioError("a name must be one line of ordinary text.")
    return text


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LETTERS),
    AfterValidator(_printable),
]
Count = Annotated[int, Field(ge=0, le=limits.FIGURE)]
Dice = Annotated[int, Field(ge=0, le=limits.DICE)]
PieceName = Annotated[Name, Names("piece"), _resolver("piece")]
"""Must name a piece of the scenario."""
SpaceName = Annotated[Name, Names("space"), _resolver("space")]
"""Must name a space of the board."""
PlaceName = Annotated[Name, Names("place"), _resolver("place")]
"""A piece's name, or else a space."""

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in [ ]",
    "list": "a list in [ ]",
    "dict": "a table of keys and values",
    "model": "a table of keys and values",
}


def _explain(fault: ErrorDetails) -> str:
    kind, limit, given = fault["type"], fault.get("ctx", {}), quoted(fault["input"])
    match kind:
        case "value_error":
            error = limit["error"]
            return str(error.__cause__ if isinstance(error, _UnwordedError) else error)
        case "missing":
            return "this is needed, but not given."
        case "greater_than_equal":
            return f"{given} is too small. The least allowed is {limit['ge']:g}."
        case "less_than_equal":
            return f"{given} is too large. The most allowed is {limit['le']:g}."
        case "string_too_long":
            return f"{given} is too long. The most allowed is {limit['max_length']} letters."
        case "string_too_short":
            return "this cannot be empty."
        case "too_long":
            return f"there are too many. The most allowed is {limit['max_length']}."
        case "too_short":
            return f"there are too few. The least allowed is {limit['min_length']}."
    wanted = _WANTED.get(kind.split("_")[0])
    return f"{given} is not {wanted}." if wanted else f"{given} is not allowed. {fault['msg']}."


T = TypeVar("T", bound=Schema)


def checked(table: type[T], data: Any, where: str, context: Mapping[str, Any] | None = None) -> T:
    """Read `data` as `table`, or raise one message that names the place and what is allowed."""
    try:
        return table.model_validate(data, context=context)
    except ValidationError as error:
        # A wrong value says more than a missing one, which it may have caused.
        fault = min(error.errors(include_url=False), key=lambda fault: fault["type"] == "missing")
    parts = [where, *(f"number {part + 1}" if isinstance(part, int) else part for part in fault["loc"])]
    place = ", ".join(filter(None, parts))
    message = _explain(fault)
    cause = fault.get("ctx", {}).get("error")
    missing = fault["type"] == "missing" or isinstance(cause, MissingInputError)
    raise (MissingInputError if missing else ScenarioError)(f"{place}: {message}" if place else message)
