"""Fits a verdict on a phone: one bold line, and a small one under it. “Why?” holds whatever is left out."""

import re
from collections.abc import Sequence

from rules_kit.core.ruling import Ruling
from rules_kit.core.words import fits_a_phone, sentence

_SENTENCE_END = re.compile(r"(?<!\.[A-Z]\.)(?<=[.!?]) ")
_ASIDE = re.compile(r"(, (unhurt|unless|though|so|only)| that it may| for the rest of| straight away)\b.*\.$")
_WHAT_AND_WHY = re.compile(r"(.+ cannot (?:choose|target|attack|take|go to) .+?)[.:] (.+)")

Wording = str | Sequence[str]
"""A sentence, or several ways to say it with the fullest first."""


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text) if text else []


def trimmed(text: str) -> tuple[str, str]:
    """A sentence, and the same without any aside at its end."""
    return text, _ASIDE.sub(".", text)


def one_line(*wordings: Wording) -> str:
    """Each of these that there is still room for. The first is said in any case, as briefly as need be."""
    line = ""
    for wording in dict.fromkeys(filter(None, wordings)):
        ways = [f"{line} {way}".strip() for way in ([wording] if isinstance(wording, str) else wording)]
        line = next(filter(fits_a_phone, ways), line or ways[-1])
    return line


def refusal_line(opening: Wording, reason: str) -> str:
    """A refusal keeps its reason, even one that runs over."""
    opening = one_line(opening)
    first = re.sub(r" \([^()]*\)", "", next(iter(sentences(reason)), ""))
    ways = [f"{opening} {way}".strip() for way in (reason, *trimmed(first))]
    return next(filter(fits_a_phone, ways), ways[-1])


def verdict_line(ruling: Ruling) -> str:
    """As much of a ruling's own verdict as fits. A refusal that gives no reason takes its first step."""
    first, *rest = sentences(ruling.verdict)
    if ruling.answer.get("legal", True):
        return one_line(*map(trimmed, (first, *rest)))
    reason = " ".join(rest) or ruling.steps[0].text
    if both := _WHAT_AND_WHY.fullmatch(reason):
        return refusal_line((f"{both[1]}.", first), sentence(both[2]))
    return refusal_line(first, reason)
