"""The frame in the reader's view: the page that Voilà sends, and what that page asks of the server."""

import re
from dataclasses import dataclass
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from tornado.web import HTTPError, authenticated

from rules_kit.chapters import place_of
from rules_kit.core.errors import ScenarioError
from rules_kit.store.bookmarks import changed
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.search.app import answer_html
from rules_kit.teach.view import Context
from rules_kit.web import FOLDER, STYLES

from . import first_picture
from .anchors import anchors_script
from .contents import read_contents
from .frame import Host, framed
from .pages import SEARCH_PAGE, notebook_page

_RENDER = "voila/render/"
_LAB = "lab/tree/"
_OURS = "rulebook/"


def _saved_bookmarks() -> dict[str, Any]:
    folder = ReaderFolder()
    saved = {"bookmarks": folder.bookmarks().model_dump(), "notice": folder.take_notices()}
    return saved | {"house": folder.house_rules()}  # A slip in these is told by the boards.


def _uses_rules_kit(notebook: Path) -> bool:
    try:
        return b"rules_kit" in notebook.read_bytes()
    except (OSError, ValueError):
        return False


@dataclass(frozen=True)
class ReadersView:
    """The copies of the book on a server."""

    root: Path
    """The server's top folder."""
    book: Path | None
    """The book's folder, if the server is for the book alone. Every notebook on it then has the frame."""
    base_url: str

    def file(self, path: str) -> Path:
        return Path(normpath(self.root / path.lstrip("/")))

    def address(self, folder: Path, view: str = _RENDER) -> str:
        names = folder.relative_to(self.root).parts
        return self.base_url + view + "".join(f"{quote(name)}/" for name in names)

    def pattern(self, start: str) -> str:
        """For a route, the pattern of the addresses that start so."""
        return re.escape(self.base_url + start)

    def book_of(self, notebook: Path) -> Path | None:
        """The copy of the book that a notebook is in, perhaps an earlier edition, or else the server's."""
        for folder in notebook.parents:
            is_served = folder.is_relative_to(self.root)
            if is_served and _uses_rules_kit(folder / "index.ipynb") and (folder / "index.md").is_file():
                return folder
        return self.book

    def frames(self, path: str) -> bool:
        """Whether a notebook is the book's. On a shared server it must use the book or be a chapter."""
        file = self.file(path)
        book = self.book_of(file)
        if book is None:
            return False
        if self.book or _uses_rules_kit(file):
            return True
        return read_contents(book).part_of(file.relative_to(book).with_suffix("").as_posix()) is not None

    def host(self, handler: JupyterHandler, book: Path, lab: str, farewell: str = "") -> Host:
        server = {"xsrf": handler.xsrf_token.decode(), "farewell": farewell, **_saved_bookmarks()}
        ours = self.address(self.book or book, _OURS)  # An earlier edition's search leads to the newest.
        return Host(
            root=self.address(book),
            suffix=".ipynb",
            assets=f"{self.base_url}{_OURS}web/",
            styles=[*STYLES, "page/jupyter.css"],
            search=f"{ours}search",
            lab=lab,
            script=first_picture.script(),
            settings={
                "anchors": self.address(book, _OURS) + "anchors",
                "server": {"address": ours, **server},
            },
        )

    def write_page(self, handler: JupyterHandler, notebook: Any, page_id: str) -> None:
        """Leave the page in the notebook's metadata, where the template finds it."""
        file = self.file(handler.path_args[0])
        book = self.book_of(file) or file.parent
        path = file.stem
        if file.is_relative_to(book):
            path = file.relative_to(book).with_suffix("").as_posix()
        contents = read_contents(book)
        waiting = first_picture.stored(notebook)
        # Voilà puts a cell's outputs into the last child of the element with its number.
        outputs = {
            index: f'<div class="book-exhibit" cell-index="{index + 1}">'
            f"{waiting.get(index, '')}<div></div></div>"
            for index in range(len(notebook.cells))
        }
        page = notebook_page(path, notebook.cells, outputs, contents, ReaderFolder().house_rules())
        lab = self.address(file.parent, _LAB) + quote(file.name)
        host = self.host(handler, book, lab, farewell=f"{self.base_url}voila/api/shutdown/{page_id}")
        notebook.metadata["book_page"] = framed(page, contents, host)

    def routes(self) -> list[Any]:
        ours, view = self.pattern(_OURS), {"view": self}
        return [
            (rf"{ours}web/(.*\.(?:css|js|svg))", FileFindHandler, {"path": str(FOLDER)}),
            (f"{ours}(.*/|)search", _SearchPage, view),
            (f"{ours}(.*/|)answer", _Answer, view),
            (f"{ours}(.*/|)anchors", _Anchors, view),
            (f"{ours}(?:.*/|)bookmarks", _Bookmarks, view),
        ]


class _Handler(JupyterHandler):
    def initialize(self, view: ReadersView) -> None:
        self.view = view
        self.set_header("Cache-Control", "no-store")

    def book_in(self, folder: str) -> Path:
        book = self.view.book_of(self.view.file(folder) / "index.ipynb")
        if book is None:
            raise HTTPError(404, "There is no copy of the book in that folder.")
        return book


class _SearchPage(_Handler):
    """It needs no kernel, so it opens at once."""

    @authenticated
    def get(self, folder: str) -> None:
        book = self.book_in(folder)
        host = self.view.host(self, book, lab=self.view.address(book, _LAB) + "index.ipynb")
        self.finish(framed(SEARCH_PAGE, read_contents(book), host))


class _Answer(_Handler):
    @authenticated
    def get(self, folder: str) -> None:
        chapters = self.view.address(self.book_in(folder))

        def link(rule: str) -> str | None:
            place = place_of(rule)
            return chapters + place if place else None

        question, game = self.get_argument("q", ""), self.get_argument("game", "")
        self.finish({"html": answer_html(question, Context(link=link), game)})


class _Anchors(_Handler):
    @authenticated
    def get(self, folder: str) -> None:
        script = anchors_script(self.book_in(folder))
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish(script)


class _Bookmarks(_Handler):
    @authenticated
    def get(self) -> None:
        self.finish(_saved_bookmarks())

    @authenticated
    def post(self) -> None:
        folder = ReaderFolder()
        try:
            folder.change_bookmarks(lambda now: changed(now, self.get_json_body() or {}))
        except ScenarioError as error:
            self.set_status(400)
            self.finish({"notice": str(error)})
        else:
            self.finish({"notice": folder.take_notices()})
