"""Writes the whole book as plain web pages."""

import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jupytext

from rules_kit.chapters import book_folder, chapter_sources, rule_homes
from rules_kit.core.catalogue import Rule
from rules_kit.draw.prose import STATUS
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings, all_rules
from rules_kit.notebook import Live
from rules_kit.store import lessons, links
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.before_and_after import BeforeAndAfter
from rules_kit.teach.lessons.app import Lessons
from rules_kit.teach.play.app import PlayPage
from rules_kit.teach.print.buttons import PAPERS
from rules_kit.teach.print.reference import Reference
from rules_kit.teach.search.word_index import word_index
from rules_kit.teach.still import board_widths, chart_html, still_html
from rules_kit.teach.terms import meanings, still_fold
from rules_kit.teach.view import Block, Picture, Plot, Prose
from rules_kit.web import FOLDER, STYLES

from .anchors import anchors_script
from .cells import run_cell
from .contents import OPENS_IN_LAB, Contents, read_contents
from .editions import book_files
from .frame import Host, framed
from .in_browser import site_context
from .pages import SEARCH_PAGE, Page, notebook_page, prose_block
from .pairs import CODE_ON_SHOW
from .runtime import ExportError, find_npm, write_runtime

MARKER = ".rules-kit-site"
_EMPTY_SANDBOX = """from rules_kit import Scenario, sandbox
sandbox(Scenario(game="tbs-board", question="move", board={"size": [8, 6]}))"""
_SHARED_PAGES = {
    links.PAGE: ("A shared position or game", _EMPTY_SANDBOX),
    lessons.PAGE: ("A shared lesson", "from rules_kit import lesson\nlesson()"),
}
"""The pages that links open: each one's title, and the cell that is handed the link."""


def _with_site_links(html: str) -> str:
    return re.sub(r'(href="[^"]*)\.ipynb', r"\1.html", html).replace(f' title="{OPENS_IN_LAB}"', "")


def _stored_outputs(cell: Any) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "text/html" in data:
            yield data["text/html"]
        elif "image/png" in data:
            yield prose_block(
                f'<img alt="The chart that this code draws" src="data:image/png;base64,{data["image/png"]}">'
            )
        else:
            yield prose_block(f"<pre>{safe(data['text/plain'])}</pre>")


def _themed(block: Block) -> Block:
    """A notebook stores boards and charts as images. In a page of the site they take its theme."""
    if isinstance(block, Picture):
        scene = block.scene
        size = f"--most: {board_widths(scene)[1]}px; --aspect: {scene.bounds[2] / scene.bounds[3]:.3f}"
        frame = f'class="book-board" role="img" aria-label="{safe(scene.summary())}" style="{size}"'
        return Prose(block.id, block.slot, f"<div {frame}>{scene.picture(themed=True)}</div>")
    if isinstance(block, Plot):
        return Prose(block.id, block.slot, chart_html(block.chart, live=True))
    return block


@dataclass(frozen=True)
class _Site:
    folder: Path
    reader: ReaderFolder
    contents: Contents
    wheel: str
    """Empty unless the site is live."""

    def write(self, path: str, page: Page, cells: Sequence[str] = ()) -> None:
        """Write a page. On the live site its exhibits run `cells`."""
        root, house, readings = "../" * path.count("/"), self.reader.house_rules(), all_readings()
        settings: dict[str, Any] = {"anchors": f"{root}anchors.js", "wordIndex": f"{root}word-index.js"}
        if self.wheel:
            settings["live"] = {"cells": cells, "house": house, "wheel": self.wheel}
        host = Host(
            root=root,
            suffix=".html",
            assets=root,
            styles=STYLES,
            search=f"{root}search.html",
            rules_index=f"{root}rules.html",
            house_rules="; ".join(
                f"{readings[key].title} {readings[key].label(house[key])}" for key in house
            ),
            settings=settings,
        )
        html = framed(page, self.contents, host)
        if self.wheel and cells:
            html += f'\n<script type="module" src="{root}site.js"></script>\n'
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(html, encoding="utf-8")

    def exhibit(self, live: Live, number: int, root: str) -> str:
        session = live._session
        blocks = list(session.still())
        if game := session.app.game_of(session.state):
            blocks.append(still_fold(meanings(game, blocks, session.context.link)))
        still = still_html([_themed(block) for block in blocks])
        if isinstance(session.app, Reference):
            sheets = ""
            for paper in PAPERS:
                file = session.app.pdf(session.context, paper)
                (self.folder / file.name).write_bytes(file.content)
                sheets += f'<a href="{root}{safe(file.name)}">Print this sheet ({paper} PDF)</a> '
            return (
                prose_block(f'<p class="book-jumps">{sheets}</p>')
                + f'<div class="book-exhibit">{still}</div>'
            )
        if not self.wheel or isinstance(session.app, BeforeAndAfter):
            return f'<div class="book-exhibit">{still}</div>'
        wake = '<button class="book-wake">▶ Play with this</button>'
        at_once = " data-at-once" if session.app == Lessons() or isinstance(session.app, PlayPage) else ""
        return f'<div class="book-exhibit" data-cell="{number}"{at_once}>{wake}{still}</div>'

    def chapter(self, source: Path) -> None:
        path = source.relative_to(book_folder()).with_suffix("").as_posix()
        root = "../" * path.count("/")
        context = site_context(self.reader, root)
        names: dict[str, Any] = {}
        outputs: dict[int, str] = {}
        code: list[str] = []
        cells = jupytext.read(source.with_suffix(".ipynb")).cells
        for index, cell in enumerate(cells):
            if cell.cell_type != "code":
                continue
            if source.stem == CODE_ON_SHOW:
                listing = prose_block(f"<pre>{safe(cell.source)}</pre>")
                outputs[index] = "\n".join([listing, *_stored_outputs(cell)])
            else:
                if isinstance(shown := run_cell(cell.source, names, context), Live):
                    outputs[index] = self.exhibit(shown, len(code), root)
                code.append(cell.source)
        page = notebook_page(path, cells, outputs, self.contents)
        self.write(f"{path}.html", replace(page, body=_with_site_links(page.body)), code)

    def rule(self, rule: Rule) -> None:
        source = " · ".join(filter(None, (rule.source, STATUS[rule.status])))
        body = f"<h1>{safe(rule.title)}</h1><p>{safe(rule.text)}</p><p><i>{safe(source)}</i></p>"
        if address := site_context(self.reader, "../").link(rule.id):
            home = rule_homes()[rule.id]
            body += f'<p><a href="{safe(address)}">{safe(home.title)}: {safe(home.heading)}</a></p>'
        self.write(f"rule/{rule.id}.html", Page(rule.title, prose_block(body)))

    def index(self) -> None:
        def key(rule: Rule) -> str:
            return re.sub(r"^(the|an?) |\W", "", rule.title.lower()).upper()

        letters: dict[str, str] = defaultdict(str)
        for rule in sorted(all_rules().values(), key=key):
            link = f'<a href="rule/{rule.id}.html">{safe(rule.title)}</a>'
            letters[key(rule)[0]] += f"<li>{link} <small>{safe(rule.source)}</small></li>"
        jumps = " ".join(f'<a href="#{letter}">{letter}</a>' for letter in letters)
        lists = "".join(
            f'<h2 id="{letter}">{letter}</h2><ul>{items}</ul>' for letter, items in letters.items()
        )
        body = f'<h1>Every rule, A–Z</h1><p class="book-jumps">{jumps}</p>{lists}'
        self.write("rules.html", Page("Every rule, A–Z", prose_block(body)))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _build(site: _Site) -> None:
    for source in chapter_sources():
        site.chapter(source)
    for rule in all_rules().values():
        site.rule(rule)
    site.index()
    site.write("search.html", SEARCH_PAGE)
    words = json.dumps(word_index(site_context(site.reader, "")), separators=(",", ":"))
    (site.folder / "word-index.js").write_text(f"book.wordIndex = {words};\n", encoding="utf-8")
    (site.folder / "anchors.js").write_text(anchors_script(book_folder()), encoding="utf-8")
    for path in book_files():
        if path.suffix in (".svg", ".png"):
            _copy(book_folder() / path, site.folder / path)
    for path in FOLDER.rglob("*"):
        if path.suffix in (".css", ".js", ".svg"):
            _copy(path, site.folder / path.relative_to(FOLDER))
    if site.wheel:
        wake = '<button class="book-wake">Open it</button>'
        waiting = f'<div class="book-exhibit" data-cell="0" data-at-once data-shared>{wake}</div>'
        for address, (title, cell) in _SHARED_PAGES.items():
            site.write(address, Page(title, prose_block(f"<h1>{title}</h1>") + waiting), [cell])
    (site.folder / MARKER).write_text(
        "Written by rules-kit export, which may write here again.\n", encoding="utf-8"
    )


def export(target: Path, house: Mapping[str, str], *, live: bool) -> None:
    """Write the site into a new or empty folder, or over an earlier export."""
    if live:
        find_npm()
    try:
        if target.exists() and any(target.iterdir()) and not (target / MARKER).exists():
            raise ExportError(f"{target} already holds other files. Name a new or empty folder.")
        with tempfile.TemporaryDirectory() as scratch:
            folder, reader = Path(scratch, "site"), ReaderFolder(Path(scratch, "reader"))
            folder.mkdir()
            reader.change_house_rules(house)
            wheel = write_runtime(folder / "runtime") if live else ""
            _build(_Site(folder, reader, read_contents(book_folder()), wheel))
            shutil.copytree(folder, target, dirs_exist_ok=True)
    except OSError as error:
        raise ExportError(f"{target} cannot be written: {error.strerror or error}.") from None
