"""A chapter's Markdown as HTML, with the same anchors that JupyterLab gives it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules_kit.chapters import ANCHOR

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_ONWARD_LEAD = r"^Next: \[[^]]+\]\([^)]+\) · |^Back to the |\s·\s|(?<=\n\n)|\A"
_TO_GLOSSARY = r"\[Glossary\]\([^)]+\) · "
_ONWARD_LINKS = re.compile(
    rf"(?im)({_ONWARD_LEAD})({_TO_GLOSSARY})?\[Contents\]\(\.\./index\.ipynb\)\.?\s*\Z"
)


@dataclass(frozen=True)
class Heading:
    level: int
    title: str

    @property
    def anchor(self) -> str:
        return self.title.replace(" ", "-")


def parse(source: str) -> list[Token]:
    """Markdown as tokens, in which each heading has its anchor."""
    tokens = _MARKDOWN.parse(source)
    for opening, text in pairwise(tokens):
        if heading := heading_at(opening, text):
            opening.attrSet("id", heading.anchor)
    return tokens


def plain_text(tokens: Sequence[Token]) -> str:
    """The words of some inline tokens, without their markup."""
    pieces = []
    for token in tokens:
        if token.type in ("text", "code_inline"):
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append(" ")
    return "".join(pieces).strip()


def heading_at(opening: Token, text: Token) -> Heading | None:
    """The heading that two neighbouring tokens start, if they do."""
    if opening.type != "heading_open":
        return None
    return Heading(int(opening.tag.removeprefix("h")), plain_text(text.children or ()))


def headings(tokens: Sequence[Token]) -> Iterator[Heading]:
    for opening, text in pairwise(tokens):
        if heading := heading_at(opening, text):
            yield heading


def anchors(source: str) -> list[str]:
    """Every name that may follow the `#` in a link to this Markdown."""
    return [heading.anchor for heading in headings(parse(source))] + ANCHOR.findall(source)


def without_onward_links(source: str) -> str:
    """A chapter's last cell without its closing "Next · Glossary · Contents", which is for JupyterLab."""
    return _ONWARD_LINKS.sub("", source)


def to_html(tokens: Sequence[Token], attachments: Mapping[str, Mapping[str, str]]) -> str:
    """The HTML of a cell. Its `attachments` are the pictures that were pasted into it."""
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    for name, picture in attachments.items():
        for kind, code in picture.items():
            address = _MARKDOWN.normalizeLink(f"attachment:{name}")
            html = html.replace(f'"{address}"', f'"data:{kind};base64,{code}"')
    return html
