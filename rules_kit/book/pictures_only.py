"""The plain site has no controls, so its exhibits do not ask for a tap, and its pages say why."""

import re
from dataclasses import replace

from rules_kit.teach.view import Block, Prose

SIGN = '<p class="book-still-sign">Not playable in this copy</p>'
"""Each exhibit has it, since a link to a rule lands far below the page's notice."""
NOTICE = (
    "This copy of the book is for reading. Its boards are pictures, so pass over any words "
    "that ask you to tap, roll or change something. For those, and to play a game, you need the live book."
)
CODE_NOTICE = (
    "This code does not run here. To change it, or to play with its boards, open the book in JupyterLab."
)
_SAY_WHAT_TO_DO = ("notes", "prompt", "help", "verdict", "fault")
_CONTROL = r"\b([Tt]ap|[Dd]rag|[Pp]ress|[Pp]aint|[Ss]witch|[Rr]eset|Slide|Try|Edit|button)\b"
_INSTRUCTIONS = re.compile(rf"(?<=[>.?!])[^.?!<>]*{_CONTROL}[^<>]*(?=<)")
"""A sentence that names a control, and the rest of its paragraph, which builds on it."""


def without_instructions(block: Block) -> Block:
    if isinstance(block, Prose) and block.id in _SAY_WHAT_TO_DO:
        html = _INSTRUCTIONS.sub("", block.html)
        return replace(block, html=html if re.sub("<[^>]*>", "", html).strip() else "")
    return block
