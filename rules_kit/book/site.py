"""Writes the whole book as plain web pages."""

import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from rules_kit.chapters import CHAPTERS, book_folder, chapter_sources, rule_homes
from rules_kit.core.catalogue import Rule
from rules_kit.draw.prose import STATUS
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings, all_rules
from rules_kit.notebook import Live
from rules_kit.store import lessons, links, memos
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.before_and_after import BeforeAndAfter
from rules_kit.teach.lessons.app import Lessons
from rules_kit.teach.memos.session import cell_name
from rules_kit.teach.play.app import PlayPage
from rules_kit.teach.print.buttons import PAPERS
from rules_kit.teach.print.reference import Reference
from rules_kit.teach.search.app import house_rules_html
from rules_kit.teach.search.word_index import word_index
from rules_kit.teach.still import board_widths, chart_html, still_html
from rules_kit.teach.terms import meanings, still_fold
from rules_kit.teach.view import Block, Picture, Plot, Prose
from rules_kit.web import FOLDER, STYLES

from . import pictures_only
from .anchors import anchors_script
from .cells import run_cell
from .contents import OPENS_IN_LAB, Contents, read_contents
from .editions import book_files, chapter_cells
from .frame import Host, framed
from .in_browser import site_context
from .leanings import leanings
from .offline import SERVICE_WORKER, Download, move_in_assets, write_manifest, write_service_worker
from .pages import SEARCH_PAGE, Page, notebook_page, prose_block
from .pairs import CODE_ON_SHOW
from .runtime import ExportError, find_npm, write_runtime
from .target import check_target, replace_site

_STALE = '<p class="book-stale">This is hidden until it is worked out by your house rules.</p>'
_EMPTY_SANDBOX = """from rules_kit import Scenario, sandbox
sandbox(Scenario(game="tbs-board", question="move", board={"size": [8, 6]}))"""
_SHARED_PAGES = {
    links.PAGE: ("A shared position or game", _EMPTY_SANDBOX),
    lessons.PAGE: ("A shared lesson", "from rules_kit import lesson\nlesson()"),
}
"""The pages that links open: each one's title, and the cell that is handed the link."""
_PICTURES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
_NOT_LOADED = (
    "book.tell('A script did not load, so the boards cannot wake.', { Reload: () => location.reload() })"
)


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
    assets: str
    """The address of the scripts and styles, from the site's folder."""
    is_live: bool

    def write(self, path: str, page: Page, cells: Sequence[str] = ()) -> None:
        """Write a page. On the live site its exhibits run `cells`."""
        root, house, readings = "../" * path.count("/"), self.reader.house_rules(), all_readings()
        assets = root + self.assets
        settings: dict[str, Any] = {"anchors": f"{assets}anchors.js", "wordIndex": f"{assets}word-index.js"}
        if self.is_live:
            settings["live"] = {"cells": cells, "house": house, "memos": memos.FOLDER}
        host = Host(
            root=root,
            suffix=".html",
            assets=assets,
            styles=STYLES,
            search=f"{root}search.html",
            rules_index=f"{root}rules.html",
            house_rules="; ".join(
                f"{readings[key].title} {readings[key].label(house[key])}" for key in house
            ),
            is_site=True,
            can_play=self.is_live,
            settings=settings,
        )
        html = framed(page, self.contents, host)
        if self.is_live and cells:
            html += f'\n<script type="module" src="{assets}site.js" onerror="{_NOT_LOADED}"></script>\n'
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(html, encoding="utf-8")

    def exhibit(self, live: Live, number: int, path: str) -> str:
        root = "../" * path.count("/")
        session = live._session
        blocks = list(session.still())
        if game := session.app.game_of(session.state):
            blocks.append(still_fold(meanings(game, blocks, session.context.link)))
        if not self.is_live:
            blocks = list(map(pictures_only.without_instructions, blocks))
        still = still_html([_themed(block) for block in blocks])
        if isinstance(session.app, Reference):
            sheets = ""
            for paper in PAPERS:
                file = session.app.pdf(session.context, paper)
                (self.folder / file.name).write_bytes(file.content)
                sheets += f'<a href="{root}{safe(file.name)}">Print this sheet ({paper} PDF)</a> '
            still = prose_block(f'<p class="book-jumps">{sheets}</p>') + still
        has_controls = not isinstance(session.app, Reference | BeforeAndAfter)
        if not self.is_live:
            return f'<div class="book-exhibit">{pictures_only.SIGN if has_controls else ""}{still}</div>'
        if has_controls:
            marks, wake = f'data-cell="{number}"', '<button class="book-wake">▶ Play with this</button>'
        else:  # Only a house rule wakes it.
            marks, wake = f'data-still-cell="{number}"', '<button class="book-wake" hidden></button>'
        marks += f' data-memo="{safe(cell_name(path, session.app))}"'
        if session.app == Lessons() or isinstance(session.app, PlayPage):
            marks += " data-at-once"
        if readings := leanings(session.app, session.state):
            marks += f' data-readings="{" ".join(readings)}"'
            wake += _STALE
        return f'<div class="book-exhibit" {marks}>{wake}{still}</div>'

    def chapter(self, source: Path) -> None:
        path = source.relative_to(book_folder()).with_suffix("").as_posix()
        root = "../" * path.count("/")
        context = site_context(self.reader, root)
        names: dict[str, Any] = {}
        outputs: dict[int, str] = {}
        code: list[str] = []
        cells = chapter_cells(source)
        for index, cell in enumerate(cells):
            if cell.cell_type != "code":
                continue
            if source.stem == CODE_ON_SHOW:
                listing = prose_block(f"<pre>{safe(cell.source)}</pre>")
                outputs[index] = "\n".join([listing, *_stored_outputs(cell)])
            else:
                if isinstance(shown := run_cell(cell.source, names, context), Live):
                    outputs[index] = self.exhibit(shown, len(code), path)
                code.append(cell.source)
        page = notebook_page(path, cells, outputs, self.contents, self.reader.house_rules())
        if source.stem == CODE_ON_SHOW:
            page = replace(page, notice=pictures_only.CODE_NOTICE)
        elif pictures_only.SIGN in page.body:
            page = replace(page, notice=pictures_only.NOTICE)
        self.write(f"{path}.html", replace(page, body=_with_site_links(page.body)), code)

    def rule(self, rule: Rule) -> None:
        source = " · ".join(filter(None, (rule.source, STATUS[rule.status])))
        context = site_context(self.reader, "../")
        body = f"<h1>{safe(rule.title)}</h1><p>{safe(rule.text)}</p>"
        body += house_rules_html([rule.id], self.reader.house_rules(), and_the_others=self.is_live)
        body += f"<p><i>{safe(source)}</i></p>"
        if address := context.link(rule.id):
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
        try:
            site.chapter(source)
        except OSError:
            raise
        except Exception as error:  # A reader's own cell may hold any mistake.
            raise ExportError(f"The chapter {source} could not be exported: {error}") from error
    for rule in all_rules().values():
        site.rule(rule)
    site.index()
    site.write("search.html", SEARCH_PAGE)
    for path in book_files():
        if path.suffix.lower() in _PICTURES:
            _copy(book_folder() / path, site.folder / path)
    if site.is_live:
        wake = '<button class="book-wake">Open it</button>'
        waiting = f'<div class="book-exhibit" data-cell="0" data-at-once data-shared>{wake}</div>'
        for address, (title, cell) in _SHARED_PAGES.items():
            site.write(address, Page(title, prose_block(f"<h1>{title}</h1>") + waiting), [cell])
    write_manifest(site.folder, site.contents.heading.title, site.assets)


def _write_assets(folder: Path, reader: ReaderFolder, runtime: Mapping[str, Download]) -> None:
    for path in FOLDER.rglob("*"):
        if path.suffix in (".css", ".js", ".svg", ".png") and path.name != SERVICE_WORKER:
            _copy(path, folder / path.relative_to(FOLDER))
    words = json.dumps(word_index(site_context(reader, "")), separators=(",", ":"))
    files = json.dumps({name: asdict(file) for name, file in runtime.items()})
    (folder / "word-index.js").write_text(f"book.wordIndex = {words};\n", encoding="utf-8")
    (folder / "anchors.js").write_text(anchors_script(book_folder()), encoding="utf-8")
    (folder / "runtime.js").write_text(f"export default {files};\n", encoding="utf-8")


def export(target: Path, house: Mapping[str, str], *, live: bool, chapters: Path | None = None) -> None:
    """Write the site into a new or empty folder, or over an earlier export.

    What is read from the chapters is cached, so other `chapters` than the book's need a process of their own.
    """
    if live:
        find_npm()
    if chapters and not (chapters / "index.md").is_file():
        raise ExportError(f"{chapters} is not a folder of chapters: it has no index.md.")
    if chapters and target.resolve().is_relative_to(chapters):
        raise ExportError(f"{target} is inside the folder of chapters. Name a folder outside it.")
    token = CHAPTERS.set(chapters)
    try:
        check_target(target)
        with tempfile.TemporaryDirectory() as scratch:
            folder, assets = Path(scratch, "site"), Path(scratch, "assets")
            folder.mkdir()
            reader = ReaderFolder(Path(scratch, "reader"))
            reader.change_house_rules(house)
            runtime = write_runtime(folder) if live else {}
            _write_assets(assets, reader, runtime)
            contents = read_contents(book_folder())
            _build(_Site(folder, reader, contents, move_in_assets(folder, assets), live))
            write_service_worker(folder, runtime.values())
            replace_site(target, folder)
    except OSError as error:
        raise ExportError(f"{target} cannot be written: {error.strerror or error}.") from None
    finally:
        CHAPTERS.reset(token)
