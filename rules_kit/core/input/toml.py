"""The TOML files that readers type: decoding, parsing and writing."""

import codecs
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .. import limits
from ..errors import NotWrittenError, ScenarioError, quoted
from ..words import whole
from .schema import fold


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise ScenarioError(f"it is too large. The most allowed is {most // 1000:,} kB.")


def encode(text: str, most: int, failure: str) -> bytes:
    """The contents of a file or link, unless they are more than would open again."""
    content = whole(text).encode()
    if len(content) > most:
        raise NotWrittenError(failure, f"it would be over {most // 1000:,} kB.")
    return content


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in raw[:2]:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        raw.decode()
    except UnicodeDecodeError:
        is_text = not re.search(rb"[\x00-\x08\x0e-\x19]", raw)
        if is_text and not raw.startswith(codecs.BOM_UTF8):
            return "cp1252"
    return "utf-8-sig"


def encoding_notice(raw: bytes) -> str:
    """One old code page cannot be told from another, so the reader is told of the guess."""
    if _encoding(raw) != "cp1252":
        return ""
    return "It is not UTF-8, so it was read as Windows-1252. Check its accented letters."


def decode(raw: bytes, most: int = limits.FILE_BYTES) -> str:
    """The text of a file as Notepad or any other editor saves it. See also `encoding_notice`."""
    _check_size(len(raw), most)
    try:
        return raw.decode(_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ScenarioError(f"line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from None


# Strings and comments match first, so that only what lies outside them is mended.
_SLIPS = re.compile(
    r"""(?s:"{3}(?:\\.|.)*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z))|"(?:\\.|[^"\n])*+"?|'[^'\n]*+'?|#.*"""
    r"|(?P<space>[^\S\n\t ])|(?P<fence>^```.*)|(?P<truth>(?i:\btrue\b|\bfalse\b)(?![ \t]*[=.\w-]))",
    re.M,
)
_LONG_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){200}""", re.M
)
_LONG_NUMBER = "it cannot be read, since it holds a number that is far too long."
_MOST_BITS = 512
"""Python will not print a very long number, which a few lines of hexadecimal can hold."""


def _mend(found: re.Match[str]) -> str:
    """A no-break space, a fence pasted from a chat, or a capital in True, none of which TOML allows."""
    return {"space": " ", "fence": "", "truth": found[0].lower()}.get(found.lastgroup or "", found[0])


def _tidy_text(text: str) -> str:
    text = _SLIPS.sub(_mend, re.sub(r"\r\n?", "\n", text.lstrip("\ufeff")).rstrip("\x1a"))
    return text if text.endswith("\n") else text + "\n"


def _too_deep() -> ScenarioError:
    return ScenarioError(f"its tables are nested too deeply. The most allowed is {limits.NESTING}.")


def _check_values(data: dict[str, Any], deepest: int) -> None:
    level: list[Any] = [data]
    for _ in range(deepest + 1):
        level = [
            inner
            for item in level
            if isinstance(item, dict | list)
            for inner in (item.values() if isinstance(item, dict) else item)
        ]
        if any(type(item) is int and item.bit_length() > _MOST_BITS for item in level):
            raise ScenarioError(_LONG_NUMBER)
    if level:
        raise _too_deep()


def _has_a_long_key(text: str) -> bool:
    """tomllib needs memory that grows with the square of a dotted key's length. Quoted text is no key."""
    if not _LONG_KEY.search(text):
        return False
    return bool(_LONG_KEY.search(_SLIPS.sub(lambda found: found[0] if found.lastgroup else '""', text)))


def _syntax_fault(text: str, error: ValueError) -> str:
    found = re.search(r"\(at line (\d+), column \d+\)", str(error))
    reason = re.sub(r"\s*\(at .*\)$", "", str(error))[:120]
    if not found:
        return f"it cannot be read as TOML: {reason}. Look for a quote or bracket that is never closed."
    line = text.split("\n")[int(found[1]) - 1].strip()
    if re.search("[“”‘’]", line):
        hint = 'Use straight quotes ("), not curly ones.'
    else:
        hint = 'Write each key once, as key = "text", key = 3 or key = true.'
    return f"line {found[1]}, {quoted(line)}, cannot be read ({reason}). {hint}"


def parse(
    text: str, most: int = limits.FILE_BYTES, *, wrapping: int = 0, may_be_empty: bool = False
) -> dict[str, Any]:
    """The tables of a TOML text. `wrapping` is how many of them lie round any scenario that it holds."""
    _check_size(len(text), most)
    text = _tidy_text(text)
    if _has_a_long_key(text):
        raise _too_deep()
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except tomllib.TOMLDecodeError as error:
        raise ScenarioError(_syntax_fault(text, error)) from None
    except ValueError:
        raise ScenarioError(_LONG_NUMBER) from None
    _check_values(data, limits.NESTING + wrapping)
    if not data and not may_be_empty:
        raise ScenarioError("it is empty.")
    return data


_KINDS = {
    "scenario": ("game", "Open it in a sandbox, or with rules-kit solve."),
    "saved game": ("start", "Open it on a Play page, or with rules-kit replay."),
    "lesson": ("position", "Open it under Teach: Your lessons."),
}
"""Each kind of file that readers pass round: the key that only it has, and where it opens."""


def check_kind(data: Mapping[str, Any], wanted: str) -> None:
    """Refuse a file of another kind, and say where that one opens."""
    keys = set(map(fold, data))
    found = {kind: advice for kind, (key, advice) in _KINDS.items() if key in keys}
    if found and wanted not in found:
        kind = next(iter(found))
        raise ScenarioError(f"it is a {kind}, not a {wanted}. {found[kind]}")


class NewerFormatError(ScenarioError):
    """The file may be sound, but it is not in a format of this edition. A later one may have written it."""


def check_format(data: Mapping[str, Any], newest: int) -> None:
    """Refuse a file from a later edition before its unknown keys can confuse the message."""
    given = next((value for key, value in data.items() if fold(key) == "format"), newest)
    number = re.fullmatch(r"\s*([0-9]{1,9})\s*", str(given))
    if not number:
        known = " or ".join(f"format = {one}" for one in range(1, newest + 1))
        raise NewerFormatError(f"format: {quoted(given)} is no format of this book. Write {known}.")
    if int(number[1]) > newest:
        raise NewerFormatError(
            f"format: this file is format {given}, and this edition of the book reads up to "
            f"format {newest}. Update the book to open it."
        )


def _without_none(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list | tuple) else value


def write_quickly(data: Mapping[str, Any]) -> str:
    """TOML for a large file that is often saved, where `write` would take seconds. None leaves a key out."""
    import tomli_w

    has_returns = r"\r" in repr(data)  # A string that is written over several lines would lose them.
    text = tomli_w.dumps(_without_none(data), multiline_strings=not has_returns)
    return whole(text)


def write(data: Mapping[str, Any], like: str = "") -> str:
    """TOML for `data`. Given the text it came from, its comments and layout are kept."""
    import tomlkit  # Solving never writes, and so never pays for this import.

    def item(value: Any, depth: int) -> Any:
        if isinstance(value, str) and "\n" in value and "\r" not in value and not value.startswith("\n"):
            body = tomlkit.string(value, multiline=True).as_string()[3:]
            return tomlkit.value('"""\n' + body)
        if isinstance(value, Mapping):
            table = tomlkit.table() if depth == 0 else tomlkit.inline_table()
            table.update({key: item(inner, depth + 1) for key, inner in value.items()})
            return table
        if isinstance(value, list) and value and all(isinstance(inner, Mapping) for inner in value):
            if depth == 0:
                tables = tomlkit.aot()
                tables.extend(item(inner, 0) for inner in value)
                return tables
            rows = tomlkit.array().multiline(depth == 1)
            rows.extend(item(inner, depth + 1) for inner in value)
            return rows
        return value

    def merge(old: Any, new: Mapping[str, Any], depth: int) -> None:
        for key in [key for key in old if key not in new]:
            del old[key]
        for key, value in new.items():
            was = old.get(key)
            if isinstance(was, Mapping) and isinstance(value, Mapping):
                merge(was, value, depth + 1)
            elif isinstance(was, tomlkit.items.AoT) and value:
                del was[len(value) :]
                for table, inner in zip(was, value, strict=False):
                    merge(table, inner, depth + 1)
                was.extend(item(inner, 0) for inner in value[len(was) :])
            elif was != value:
                old[key] = item(value, depth)

    for start in (_tidy_text(like), "") if like else ("",):
        # An unusual layout may not take the change, and is then written afresh.
        with suppress(tomllib.TOMLDecodeError, tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(start)
            merge(document, data, 0)
            text = tomlkit.dumps(document)
            if tomllib.loads(text) == data:
                return text
    return write_quickly(data)  # tomlkit spells a few letters in a way that tomllib does not read.
