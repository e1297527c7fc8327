"""The frame in the reader's view: the page that Voilà sends, and what that page asks of the server."""

from dataclasses import dataclass
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from tornado.web import authenticated

from rules_kit.chapters import place_of
from rules_kit.core.errors import ScenarioError
from rules_kit.store.bookmarks import changed
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.search.app import answer_html
from rules_kit.teach.view import Context
from rules_kit.web import FOLDER

from .anchors import anchors_script
from .contents import read_contents
from .frame import Host, framed
from .pages import SEARCH_PAGE, notebook_page

_RENDER = "/voila/render/"
_OURS = "/rulebook/"


def _saved_bookmarks() -> dict[str, Any]:
    folder = ReaderFolder()
    return {"bookmarks": folder.bookmarks().model_dump(), "notice": folder.take_notices()}


@dataclass(frozen=True)
class ReadersView:
    """A server's top folder, and the folder in it that holds the book."""

    root: Path
    book: Path

    def address(self, folder: Path, view: str = _RENDER) -> str:
        return view + "".join(f"{quote(name)}/" for name in folder.relative_to(self.root).parts)

    def book_of(self, notebook: Path) -> Path:
        """The copy of the book that a notebook is in, which may be an earlier edition, or else this one."""
        above = (folder for folder in notebook.parents if folder.is_relative_to(self.root))
        return next((folder for folder in above if (folder / "index.ipynb").is_file()), self.book)

    def host(self, handler: JupyterHandler, book: Path, lab: str) -> Host:
        return Host(
            root=self.address(book),
            suffix=".ipynb",
            assets=f"{_OURS}web/",
            styles=["theme.css", "page/jupyter.css"],
            search=f"{_OURS}search",
            lab=lab,
            settings={
                "anchors": self.address(book, f"{_OURS}anchors/"),
                "server": {"address": _OURS, "xsrf": handler.xsrf_token.decode(), **_saved_bookmarks()},
            },
        )

    def write_page(self, handler: JupyterHandler, notebook: Any, cwd: str) -> None:
        """Voilà's hook. It leaves the page in the notebook's metadata, where the template finds it."""
        file = self.root / cwd / Path(handler.path_args[0]).name
        book = self.book_of(file)
        path = file.stem
        if file.is_relative_to(book):
            path = file.relative_to(book).with_suffix("").as_posix()
        contents = read_contents(book)
        # Voilà puts a cell's outputs into the last child of the element with its number.
        outputs = {
            index: f'<div class="book-exhibit" cell-index="{index + 1}"><div></div></div>'
            for index in range(len(notebook.cells))
        }
        page = notebook_page(path, notebook.cells, outputs, contents)
        lab = self.address(file.parent, "/lab/tree/") + quote(file.name)
        notebook.metadata["book_page"] = framed(page, contents, self.host(handler, book, lab))

    def routes(self) -> list[Any]:
        view = {"view": self}
        return [
            (rf"{_OURS}web/(.*\.(?:css|js|svg))", FileFindHandler, {"path": str(FOLDER)}),
            (f"{_OURS}search", _SearchPage, view),
            (f"{_OURS}answer", _Answer, view),
            (f"{_OURS}anchors/(.*)", _Anchors, view),
            (f"{_OURS}bookmarks", _Bookmarks, view),
        ]


class _Handler(JupyterHandler):
    def initialize(self, view: ReadersView) -> None:
        self.view = view
        self.set_header("Cache-Control", "no-store")


class _SearchPage(_Handler):
    """It needs no kernel, so it opens at once."""

    @authenticated
    def get(self) -> None:
        book = self.view.book
        host = self.view.host(self, book, lab=self.view.address(book, "/lab/tree/") + "index.ipynb")
        self.finish(framed(SEARCH_PAGE, read_contents(book), host))


class _Answer(_Handler):
    def _link(self, rule: str) -> str | None:
        place = place_of(rule)
        return self.view.address(self.view.book) + place if place else None

    @authenticated
    def get(self) -> None:
        question, game = self.get_argument("q", ""), self.get_argument("game", "")
        self.finish({"html": answer_html(question, Context(link=self._link), game)})


class _Anchors(_Handler):
    @authenticated
    def get(self, folder: str) -> None:
        book = self.view.book_of(Path(normpath(self.view.root / folder / "index.ipynb")))
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish(anchors_script(book))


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
