"""Writes the whole book as plain web pages."""

import json
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jupytext
from markdown_it import MarkdownIt

from rules_kit.chapters import book_folder, chapter_sources, rule_homes
from rules_kit.core.catalogue import Rule
from rules_kit.draw.prose import STATUS
from rules_kit.draw.shapes import safe
from rules_kit.games import all_readings, all_rules
from rules_kit.notebook import Live
from rules_kit.store import links
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.print.buttons import PAPERS
from rules_kit.teach.print.reference import Reference
from rules_kit.teach.search.app import Search
from rules_kit.teach.still import still_html
from rules_kit.web import FOLDER

from .cells import run_cell
from .editions import book_files
from .in_browser import site_context
from .pairs import CODE_ON_SHOW
from .runtime import ExportError, find_npm, write_runtime

MARKER = ".rules-kit-site"
_MARKDOWN = MarkdownIt("commonmark").enable("table")
_EMPTY_SANDBOX = """from rules_kit import Scenario, sandbox
sandbox(Scenario(game="tbs-board", question="move", board={"size": [8, 6]}))"""


def _prose(html: str) -> str:
    return f'<div class="book-prose">{html}</div>'


def _markdown(source: str) -> str:
    return _prose(re.sub(r'(href="[^"]*)\.ipynb', r"\1.html", _MARKDOWN.render(source)))


def _stored_outputs(cell: Any) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "text/html" in data:
            yield data["text/html"]
        elif "image/png" in data:
            yield _prose(
                f'<img alt="The chart that this code draws" src="data:image/png;base64,{data["image/png"]}">'
            )
        else:
            yield _prose(f"<pre>{safe(data['text/plain'])}</pre>")


@dataclass(frozen=True)
class _Site:
    folder: Path
    reader: ReaderFolder
    wheel: str
    """Empty unless the site is live."""

    def write(self, path: str, title: str, body: str, cells: list[str] | None = None) -> None:
        root, house = "../" * path.count("/"), self.reader.house_rules()
        script = ""
        if self.wheel and cells:
            data = json.dumps({"cells": cells, "house": house, "wheel": self.wheel}).replace("<", "\\u003c")
            script = (
                f'<script type="application/json" id="book-data">{data}</script>'
                f'<script type="module" src="{root}site.js"></script>'
            )
        note = ""
        if house:
            readings = all_readings()
            ours = "; ".join(f"{readings[key].title} {readings[key].label(house[key])}" for key in house)
            note = f"<details><summary>This copy uses our house rules</summary>{safe(ours)}</details>"
        page = (FOLDER / "page.html").read_text(encoding="utf-8")
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(
            page.format(title=safe(title), root=root, body=_prose(note) + body, script=script),
            encoding="utf-8",
        )

    def exhibit(self, live: Live, number: int, root: str) -> str:
        session, extra = live._session, ""
        if isinstance(session.app, Reference):
            files = {paper: session.app.pdf(session.context, paper) for paper in PAPERS}
            for paper, file in files.items():
                (self.folder / file.name).write_bytes(file.content)
                extra += f'<a href="{root}{safe(file.name)}">Print this sheet ({paper} PDF)</a><br>'
            return _prose(f"<p>{extra}</p>") + still_html(session.still())
        searching = isinstance(session.app, Search)
        if not self.wheel:
            index = _prose(f'<p><a href="{root}rules.html">Look a rule up in the A–Z index.</a></p>')
            return index if searching else still_html(session.still())
        wake = '<button class="rk-is-main rk-wake">▶ Play with this</button>'
        if searching:
            wake = (
                '<label class="rk-control rk-is-search"><span>Ask the book</span><input type="text"></label>'
            )
        still = still_html(session.still()).replace(
            '<div class="rk-head">', f'<div class="rk-head"><div class="rk-group">{wake}</div>', 1
        )
        return f'<div data-cell="{number}">{still}</div>'

    def chapter(self, source: Path) -> None:
        path = source.relative_to(book_folder()).with_suffix(".html").as_posix()
        root = "../" * path.count("/")
        context = site_context(self.reader, root)
        names: dict[str, Any] = {}
        parts: list[str] = []
        code: list[str] = []
        cells = jupytext.read(source.with_suffix(".ipynb")).cells
        for cell in cells:
            if cell.cell_type == "markdown":
                parts.append(_markdown(cell.source))
            elif source.stem == CODE_ON_SHOW:
                parts += [_prose(f"<pre>{safe(cell.source)}</pre>"), *_stored_outputs(cell)]
            else:
                if isinstance(shown := run_cell(cell.source, names, context), Live):
                    parts.append(self.exhibit(shown, len(code), root))
                code.append(cell.source)
        title = cells[0].source.splitlines()[0].strip("# ")
        self.write(path, title, "\n".join(parts), code)

    def rule(self, rule: Rule) -> None:
        source = " · ".join(filter(None, (rule.source, STATUS[rule.status])))
        body = f"<h1>{safe(rule.title)}</h1><p>{safe(rule.text)}</p><p><i>{safe(source)}</i></p>"
        if address := site_context(self.reader, "../").link(rule.id):
            home = rule_homes()[rule.id]
            body += f'<p><a href="{safe(address)}">{safe(home.title)}: {safe(home.heading)}</a></p>'
        self.write(f"rule/{rule.id}.html", rule.title, _prose(body))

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
        self.write(
            "rules.html",
            "Every rule, A–Z",
            _prose(f'<h1>Every rule, A–Z</h1><p class="book-jumps">{jumps}</p>{lists}'),
        )


def _build(site: _Site) -> None:
    for source in chapter_sources():
        site.chapter(source)
    for rule in all_rules().values():
        site.rule(rule)
    site.index()
    for path in book_files():
        if path.suffix in (".svg", ".png"):
            (site.folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(book_folder() / path, site.folder / path)
    for name in ("page.css", "exhibit.css"):
        shutil.copyfile(FOLDER / name, site.folder / name)
    if site.wheel:
        for name in ("board.js", "site.js", "blocks.js"):
            shutil.copyfile(FOLDER / name, site.folder / name)
        waiting = '<div data-cell="0" data-shared><button class="rk-wake">Open it</button></div>'
        site.write(
            links.PAGE, "A shared position", _markdown("# A shared position") + waiting, [_EMPTY_SANDBOX]
        )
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
            _build(_Site(folder, reader, wheel))
            shutil.copytree(folder, target, dirs_exist_ok=True)
    except OSError as error:
        raise ExportError(f"{target} cannot be written: {error.strerror or error}.") from None
