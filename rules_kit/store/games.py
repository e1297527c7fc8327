"""A saved game, as a file and as the tail of a link (docs/your-files.md)."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input import toml
from rules_kit.core.input.schema import Name, Schema, checked, match
from rules_kit.core.moves import Move
from rules_kit.core.readings import check_readings
from rules_kit.core.scenario import Scenario
from rules_kit.games import all_readings
from rules_kit.matches.faces import check_faces
from rules_kit.matches.players import PLAYERS
from rules_kit.matches.record import PERSON, Node, Record
from rules_kit.matches.state import State

from .links import linkable, pack, unpack

FORMAT = 1
_LINK_FORMAT = "1"
_BEFORE_A_MOVE = re.compile(r"(?im)^(?=[ \t]*\[\[ *move *\]\])")
MoveNumber = Annotated[int, Field(ge=0)]


class _SavedGame(Schema):
    format: Annotated[int, Field(ge=1)] = FORMAT
    seed: int = 0
    moves: MoveNumber = 0
    current: MoveNumber | None = None
    seats: dict[str, Any] = Field(default_factory=dict)
    readings: dict[str, Any] = Field(default_factory=dict)
    start: dict[str, Any]
    move: tuple[Any, ...] = ()


class _SavedMove(Schema):
    number: MoveNumber | None = None
    follows: MoveNumber | None = None
    question: Name
    ask: dict[str, Any] = Field(default_factory=dict)
    faces: tuple[int, ...] = ()


def _move_table(number: int, node: Node) -> str:
    """One move, headed by its line in the move list."""
    keys = {
        "number": number,
        "follows": None if node.parent == number - 1 else node.parent,
        "question": node.move.question,
        "faces": node.faces or None,
        "ask": node.move.ask or None,
    }
    told = "".join(filter(str.isprintable, node.told))
    heading = f"[[move]]  # {told}" if told else "[[move]]"
    return heading + toml.write_quickly({"move": keys}).removeprefix("[move]")


def write_record(record: Record) -> str:
    """The contents of a saved game's file."""
    moves = len(record.nodes)
    keys = {
        "format": FORMAT,
        "seed": record.seed,
        "moves": moves,
        "current": None if record.current == moves else record.current,
        "seats": record.seats,
        "readings": record.start.house,
        "start": record.start.scenario.get(()),
    }
    tables = (_move_table(number, node) for number, node in enumerate(record.nodes, 1))
    return "\n".join([f"# A saved game.\n{toml.write_quickly(keys)}", *tables])


def _is_toml(text: str) -> bool:
    try:
        toml.parse(text, limits.RECORD_BYTES)
    except ScenarioError:
        return False
    return True


def _parse(text: str) -> dict[str, Any]:
    """The file's tables. A slip of typing, or a cut, is blamed on the move in which it lies."""
    try:
        return toml.parse(text, limits.RECORD_BYTES, wrapping=1)
    except ScenarioError as error:
        parts = enumerate(_BEFORE_A_MOVE.split(text))
        if number := next((number for number, part in parts if not _is_toml(part)), 0):
            raise ScenarioError(f"move {number}: {error}") from None
        raise


def _read_start(saved: _SavedGame) -> State:
    house = check_readings(saved.readings, all_readings())
    try:
        return State.starting(Scenario(**saved.start), house)
    except ScenarioError as error:
        raise type(error)(f"start: {error}") from None


def _read_seats(typed: Mapping[str, Any], start: State) -> dict[str, str]:
    sides = start.play.sides(start.position)
    try:
        seats = {
            match("side", side, sides): match("kind of player", kind, [PERSON, *PLAYERS])
            for side, kind in typed.items()
        }
    except ScenarioError as error:
        raise ScenarioError(f"seats: {error}") from None
    return {side: seats.get(side, PERSON) for side in sides}


def _with_saved_move(record: Record, table: Any) -> Record:
    saved, number = checked(_SavedMove, table, ""), len(record.nodes) + 1
    if saved.number not in (None, number):
        raise ScenarioError(f"the move in its place is numbered {saved.number}. One is missing or repeated.")
    follows = number - 1 if saved.follows is None else saved.follows
    if follows >= number:
        raise ScenarioError(f"it follows move {follows}, which is not an earlier move.")
    move = Move(saved.question, saved.ask)
    longer = replace(record, current=follows).with_move(move, saved.faces)
    if longer.current != number:
        raise ScenarioError(f"it repeats move {longer.current}.")
    if saved.faces:
        check_faces(record.state_after(follows), move, saved.faces)
    return longer


def read_record(content: str | bytes) -> Record:
    """Replay a saved game. A damaged one raises a `ScenarioError` that names the move at fault."""
    text = toml.decode(content, limits.RECORD_BYTES) if isinstance(content, bytes) else content
    data = _parse(text)
    toml.check_kind(data, "saved game")
    toml.check_format(data, FORMAT)
    saved = checked(_SavedGame, data, "")
    start = _read_start(saved)
    record = Record(start, saved.seed, _read_seats(saved.seats, start))
    for number, table in enumerate(saved.move, 1):
        try:
            record = _with_saved_move(record, table)
        except ScenarioError as error:
            raise ScenarioError(f"move {number}: {error}") from None
    found = len(record.nodes)
    if saved.moves > found:
        raise ScenarioError(
            f"move {found + 1}: it is missing, though the file says moves = {saved.moves}. "
            "It may have been cut short."
        )
    if saved.current is None:
        return record
    if saved.current > found:
        raise ScenarioError(f"current: there is no move {saved.current}. The game has {found}.")
    return replace(record, current=saved.current)


def game_link(record: Record) -> str:
    """What follows the `#` in a link to a game."""
    return pack(linkable(write_record(record), limits.RECORD_BYTES), _LINK_FORMAT)


def read_game_link(fragment: str) -> Record:
    """The game that `game_link` made a link to."""
    return read_record(unpack(fragment, _LINK_FORMAT, limits.RECORD_BYTES))
