"""The plain site has no controls, so its exhibits do not ask for a tap, and its chapters say why."""

import re
from dataclasses import replace

from rules_kit.teach.view import Block, Prose

_SAY_WHAT_TO_DO = ("notes", "prompt", "help", "verdict", "fault")
_CONTROL = r"\b([Tt]ap|[Dd]rag|[Pp]ress|[Pp]aint|[Ss]witch|[Rr]eset|Slide|Try|Edit|button)\b"
_INSTRUCTIONS = re.compile(rf"(?<=[>.?!])[^.?!<>]*{_CONTROL}[^<>]*(?=<)")
"""A sentence that names a control, and the rest of its paragraph, which builds on it."""


def without_instructions(block: Block) -> Block:
    if isinstance(block, Prose) and block.id in _SAY_WHAT_TO_DO:
        html = _INSTRUCTIONS.sub("", block.html)
        return replace(block, html=html if re.sub("<[^>]*>", "", html).strip() else "")
    return block


def with_notice(body: str, needed: str) -> str:
    """A page's body, with a notice of what is `needed` under its title, or else above its first board."""
    if '<div class="rk">' not in body:
        return body
    words = f"Nothing on this page can be played with. The buttons and taps that it describes need {needed}."
    notice = f'<p class="book-pictures-only">{words}</p>'
    if "</h1>" in body:
        return body.replace("</h1>", f"</h1>{notice}", 1)
    return body.replace('<div class="book-exhibit"', f'{notice}<div class="book-exhibit"', 1)
