"""Puts the bar, the menu and the foot round a page. The reader's view and the site both use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules_kit import glossary
from rules_kit.teach.search.app import EXAMPLES
from rules_kit.web import FOLDER

from .contents import OPENS_IN_LAB, Chapter, Contents, Part
from .pages import Page

_STYLES = ("frame", "bar", "menu", "prose", "home", "search")
_SCRIPTS = (
    "book",
    "bookmarks",
    "house-rules",
    "theme",
    "bar",
    "drawer",
    "ticks",
    "sections",
    "links",
    "terms",
    "home",
    "search",
    "offline",
)


@dataclass(frozen=True, kw_only=True)
class Host:
    """What differs between the reader's view and the site. Each address is as a page would link to it."""

    root: str
    """The address of the book's folder."""
    suffix: str
    """The ending of a chapter's address."""
    assets: str
    """The address of the files in `rules_kit/web`."""
    styles: Sequence[str]
    search: str
    rules_index: str = ""
    lab: str = ""
    """The address of this page in JupyterLab."""
    house_rules: str = ""
    is_site: bool = False
    can_play: bool = True
    """Without it, the bar and the home page offer no game and no sandbox."""
    script: str = ""
    """A script of this host's own, which is sent within the page."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What the scripts need to know, which `web/page/book.js` lists."""

    def address(self, path: str) -> str:
        return f"{self.root}{quote(path)}{self.suffix}"


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(FOLDER / "page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def _neighbours(chapters: Sequence[Chapter], path: str) -> tuple[Chapter | None, ...]:
    """The chapter before this one, this one and the one after, where there are such."""
    padded = [None, *chapters, None]
    for at, chapter in enumerate(padded):
        if chapter and chapter.path == path:
            return padded[at - 1], chapter, padded[at + 1]
    return None, None, None


def _game_of(path: str, contents: Contents) -> Part | None:
    """The game that a page is listed under or stored with, if there is one."""
    for game in contents.games:
        if game is contents.part_of(path) or path.startswith(f"{game.folder}/"):
            return game
    return None


def _terms(path: str, game: Part | None) -> dict[str, Any]:
    """The settings for a page's terms. A glossary does not link to itself."""
    if game is None or path == (address := f"{game.folder}/{glossary.NAME}"):
        return {"terms": []}
    terms = game.glossary.terms
    return {
        "glossary": address,
        "terms": [{"anchor": one.anchor, "name": one.words[0], "meaning": one.meaning} for one in terms],
        "termPattern": game.glossary.pattern,
        "termGroups": [term.anchor for _, term in game.glossary.forms],
    }


def framed(page: Page, contents: Contents, host: Host) -> str:
    """A whole page. Its closing tags are left out, as HTML allows, so that a host can add its own scripts."""
    part = contents.part_of(page.path)
    previous, chapter, following = _neighbours(part.chapters if part else (), page.path)
    games = [
        {
            "title": game.heading.title,
            "picture": game.picture,
            "chapters": [{"path": one.path, "title": one.title} for one in game.chapters],
        }
        for game in contents.games
    ]
    addresses = {"root": host.root, "suffix": host.suffix, "assets": host.assets, "path": page.path}
    own_game = _game_of(page.path, contents)
    template = _templates().get_template(f"{page.layout}.html")
    return template.render(
        page=page,
        contents=contents,
        host=host,
        part=part,
        page_game=own_game.folder if own_game else "",
        previous=previous,
        chapter=chapter,
        following=following,
        styles=[*host.styles, *(f"page/{name}.css" for name in _STYLES)],
        scripts=[f"page/{name}.js" for name in _SCRIPTS],
        settings={**addresses, "games": games, **_terms(page.path, own_game), **host.settings},
        examples=EXAMPLES,
        opens_in_lab=OPENS_IN_LAB,
    )
