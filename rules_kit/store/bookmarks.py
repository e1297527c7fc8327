"""The bookmarks file: the chapters that are done, where to continue, and the theme (docs/your-files.md)."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from rules_kit.core.input import toml
from rules_kit.core.input.schema import Schema, checked

FORMAT = 1
Text = Annotated[str, Field(max_length=500)]
Count = Annotated[int, Field(ge=0, le=1000)]


class Place(Schema):
    """Where the reader left off."""

    chapter: Text
    anchor: Text = ""
    section: Count = 0
    """The number of the section, or 0 above the first."""
    sections: Count = 0


class Bookmarks(Schema):
    format: Annotated[int, Field(ge=1)] = FORMAT
    theme: Literal["light", "dark"] | None = None
    done: list[Text] = Field(default_factory=list)
    place: Place | None = None


class _Change(Schema):
    theme: Literal["light", "dark"] | None = None
    tick: Text | None = None
    untick: Text | None = None
    place: Place | None = None


def changed(bookmarks: Bookmarks, asked: Mapping[str, Any]) -> Bookmarks:
    """The bookmarks after a page has asked for a change."""
    change = checked(_Change, asked, "")
    done = set(bookmarks.done)
    if change.tick:
        done.add(change.tick)
    if change.untick:
        done.discard(change.untick)
    return Bookmarks(
        theme=change.theme or bookmarks.theme, done=sorted(done), place=change.place or bookmarks.place
    )


def read_bookmarks(raw: bytes) -> Bookmarks:
    data = toml.parse(toml.decode(raw))
    toml.check_format(data, FORMAT)
    return checked(Bookmarks, data, "")


def write_bookmarks(bookmarks: Bookmarks) -> str:
    import tomlkit

    return tomlkit.dumps(bookmarks.model_dump(exclude_none=True))
