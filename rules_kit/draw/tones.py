"""The colour and the kind of line of each tone. Either alone tells two tones apart."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules_kit.core.pictures import Tone

from .shapes import PAPER, group, path


@dataclass(frozen=True)
class Style:
    pen: str
    """The colour of lines and lettering."""
    wash: str
    opacity: float
    dashes: str = ""
    width: float = 2


STYLES: Mapping[Tone, Style] = {
    "good": Style("#0e7563", "#3fc9a7", 0.16, width=2.4),
    "warn": Style("#8a5200", "#ffb020", 0.24, "7 5"),
    "bad": Style("#c4215c", "#f0558c", 0.14, "0.1 4.5", 2.4),
    "info": Style("#39435a", "#6f9be8", 0.2, "3 4.5"),
    "band1": Style("#0e7563", "#2fbf9b", 0.28, width=1.4),
    "band2": Style("#4a6b12", "#9bd13f", 0.24, "12 4", 1.4),
    "band3": Style("#7a5600", "#ffd84d", 0.24, "5 4", 1.4),
    "band4": Style("#a04508", "#ff9440", 0.22, "9 4 0.1 4", 1.4),
    "band5": Style("#7442d6", "#b08af0", 0.22, "0.1 3.5", 1.6),
}


def toned(body: str, tone: Tone, classes: str = "") -> str:
    """A group whose pens and lettering the stylesheet colours for the theme."""
    return group(body, f"{classes} rk-{tone}".strip())


def wash(data: str, tone: Tone, strength: float = 1) -> str:
    style = STYLES[tone]
    return path(data, style.wash, more=f' fill-opacity="{style.opacity * strength:.2f}" class="rk-wash"')


def stroke(data: str, tone: Tone, width: float, dashes: str = "") -> str:
    """A line with a halo, so that it shows on any ground."""
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    halo = path(data, "none", PAPER, width + 2.2, ' stroke-opacity=".8" class="rk-halo"')
    return halo + path(data, "none", STYLES[tone].pen, width, f'{dashed} class="rk-pen"')


def edge(data: str, tone: Tone, scale: float = 1) -> str:
    """The line round a region."""
    return stroke(data, tone, STYLES[tone].width * scale, STYLES[tone].dashes)


def hatch(data: str) -> str:
    """The diagonals over a region whose tone is bad."""
    return path(data, "none", STYLES["bad"].pen, 1, ' stroke-opacity=".3" class="rk-pen"')
