"""The drawings in pieces.svg, and whole pictures that carry only those that they use."""

import re
from collections import Counter
from functools import cache
from importlib.resources import files

from .shapes import FONT, Bounds, Point, n

_SIZE = 96
_CREAM, _SHADE = "#fff8e8", "#e2cfa9"
COATS = (
    (_CREAM, _SHADE),
    ("#a3aec4", "#76829c"),
    ("#bfe38f", "#86b558"),
    ("#f0a6c4", "#c9739a"),
    ("#a5e6ee", "#62b4c2"),
)
"""The colours of a figure's body and of its shading."""
_USE = re.compile(r'<use href="#rk-art-([a-z-]+)-(\d)"( transform="[^"]*")/>')


@cache
def drawings() -> dict[str, str]:
    """The paths of each drawing, by its id."""
    sheet = (files("rules_kit.draw") / "pieces.svg").read_text(encoding="utf-8")
    symbols = re.findall(r'<symbol id="([^"]+)"[^>]*>(.*?)</symbol>', sheet, flags=re.S)
    return {name: "".join(paths.splitlines()) for name, paths in symbols}


@cache
def _paths(name: str, coat: str) -> str:
    body, shade = COATS[int(coat)]
    return drawings()[name].replace(_CREAM, body).replace(_SHADE, shade)


def art(name: str, at: Point, size: float, coat: int = 0) -> str:
    """A drawing centred on a point. Every second coat faces the other way."""
    scale = size / _SIZE
    across = -scale if coat % 2 else scale
    left, top = at[0] - across * _SIZE / 2, at[1] - size / 2
    matrix = f"{across:.3g} 0 0 {scale:.3g} {n(left)} {n(top)}"
    return f'<use href="#rk-art-{name}-{coat}" transform="matrix({matrix})"/>'


def _inline(use: re.Match[str]) -> str:
    return f"<g{use[3]}>{_paths(use[1], use[2])}</g>"


def svg(body: str, bounds: Bounds, classes: str = "rk-picture") -> str:
    """A whole picture. A drawing that it uses more than once is defined once.

    Pictures on one page may define the same id, which is safe because it always means the same paths.
    """
    uses = Counter((name, coat) for name, coat, _ in _USE.findall(body))
    if 1 in uses.values():
        body = _USE.sub(lambda use: _inline(use) if uses[use[1], use[2]] == 1 else use[0], body)
    shared = "".join(
        f'<g id="rk-art-{name}-{coat}">{_paths(name, coat)}</g>'
        for (name, coat), count in uses.items()
        if count > 1
    )
    if shared:
        body = f"<defs>{shared}</defs>{body}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{" ".join(map(n, bounds))}" class="{classes}">'
        f'<g font-family="{FONT}" font-weight="bold" text-anchor="middle" stroke-linejoin="round" '
        f'stroke-linecap="round">{body}</g></svg>'
    )


def backdrop(bounds: Bounds, colour: str) -> str:
    """A background for a whole picture, so that its lettering shows on any page."""
    left, top, across, down = map(n, bounds)
    size = f'width="{across}" height="{down}"'
    return f'<rect x="{left}" y="{top}" {size} rx="6" fill="{colour}" class="rk-backdrop"/>'


def inlined(picture: str) -> str:
    """The same picture with every drawing copied to where it is used, as fpdf2 needs."""
    return _USE.sub(_inline, re.sub("<defs>.*?</defs>", "", picture))


def without_small_figures(picture: str, least: float) -> str:
    """The same picture with bare bases for the pieces whose drawing is narrower than `least`."""
    on_a_base = r'(?<=class="rk-base"/>)<g transform="matrix\(-?([\d.]+) .*?</g>'
    return re.sub(on_a_base, lambda one: one[0] if float(one[1]) * _SIZE >= least else "", inlined(picture))
