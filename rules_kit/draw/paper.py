"""A PDF page with the few things that a handout needs, in black on white."""

import gc
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, cast

from rules_kit.core.pictures import Chart, Sheet
from rules_kit.core.words import whole

from .art import inlined, without_small_figures
from .board import Scene
from .charts import chart_png, chart_table
from .layout import SPACE, layout_of
from .shapes import FONT

with warnings.catch_warnings(action="ignore"):  # The live site has no Pillow, which only charts need.
    from fpdf import FPDF

FONT_FILES = {"": "DejaVuSans.ttf", "B": "DejaVuSans-Bold.ttf"}
_LINE_HEIGHT = 0.3528 * 1.3
"""In millimetres to a point of type."""
_LARGEST_SCALE = 0.38
_LEAST_COSTS = 0.8
"""Costs that would be smaller than this, about 2 points, cannot be read and would only hide the terrain."""
_LEAST_FIGURE = 2
"""On a board whose spaces are narrower than this, so small a figure would only be a blot on its base."""
_CARD_PADDING = 1.5
_KEY_SIZE, _KEY_TYPE = 4.5, 8
"""The size of a legend's pictures, and its type."""
_MOST_LINES_A_ROW = 20


class Line(NamedTuple):
    """A paragraph, whose `lead` is bold and comes first."""

    text: str
    size: float
    lead: str = ""
    before: float = 0.5


def font_folder() -> Path:
    """matplotlib brings the fonts. The live site lacks it, and unpacks them beside this file."""
    if find_spec("matplotlib") is None:
        return Path(__file__).with_name("fonts")
    import matplotlib

    return Path(matplotlib.get_data_path(), "fonts", "ttf")


@cache
def _grey(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    level = round(0.3 * red + 0.59 * green + 0.11 * blue)
    return f"#{level:02x}{level:02x}{level:02x}"


@contextmanager
def _without_collecting() -> Iterator[None]:
    """fpdf2 makes objects for every stroke of a picture, and looking for garbage among them finds none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Paper(FPDF):
    """Sizes are in millimetres, and type in points."""

    def __init__(self, paper: str, title: str) -> None:
        super().__init__(format=paper)
        self._wrappings: dict[tuple[str, float, float, bool], list[str]] = {}
        for style, name in FONT_FILES.items():
            self.add_font("DejaVu", style, font_folder() / name)
        self.set_title(whole(title))
        self.set_margins(14, 14)
        self.set_auto_page_break(True, 16)
        self.alias_nb_pages("")  # Else "{nb}" in a piece's name would turn into the page count.

    def footer(self) -> None:
        self.set_font("DejaVu", size=7)
        self.set_y(-13)
        self.cell(0, 4, f"Giant Monster Rulebook (unofficial) · page {self.page_no()}", align="C")

    def printable(self, text: str) -> str:
        """A letter that the font lacks is spelt as its code, where it would otherwise vanish."""
        known = self.fonts["dejavu"].cmap  # type: ignore[union-attr]
        codes = {code: f"[U+{code:04X}]" for code in map(ord, set(text) - {"\n"}) if code not in known}
        return text.expandtabs().translate(codes)

    def say(self, text: str, size: float = 10, *, bold: bool = False, after: float = 1.5) -> None:
        if text:
            self.set_font("DejaVu", "B" if bold else "", size)
            self.multi_cell(0, size * _LINE_HEIGHT, self.printable(text), align="L", new_x="LMARGIN")
            self.ln(after)

    def _wrapped(self, text: str, size: float, width: float, *, bold: bool = False) -> list[str]:
        self.set_font("DejaVu", "B" if bold else "", size)
        if (key := (text, size, width, bold)) not in self._wrappings:
            rows = self.multi_cell(width, 1, self.printable(text), dry_run=True, output="LINES")
            self._wrappings[key] = cast(list[str], rows)
        return self._wrappings[key]

    def height_of(self, lines: Sequence[Line], width: float) -> float:
        """The most that they can take, for a line with a lead is measured as if it were all bold."""
        height = 0.0
        for text, size, lead, before in lines:
            rows = self._wrapped(f"{lead} {text}".strip(), size, width, bold=bool(lead))
            height += before + len(rows) * size * _LINE_HEIGHT
        return height

    def lines(self, lines: Sequence[Line]) -> None:
        for text, size, lead, before in lines:
            self.ln(before)
            # The space goes with the text, since fpdf2 splits a first word that has none before it.
            for style, words in (("B", lead), ("", f" {text}" if lead and text else text)):
                self.set_font("DejaVu", style, size)
                self.write(size * _LINE_HEIGHT, self.printable(words))
            self.ln(size * _LINE_HEIGHT)

    @contextmanager
    def column(self, left: float, width: float) -> Iterator[None]:
        """Write between narrower margins, and then go back up to where the column began."""
        margins, top = (self.l_margin, self.r_margin), self.y
        self.l_margin += left
        self.r_margin, self.x = self.w - self.l_margin - width, self.l_margin
        yield
        self.l_margin, self.r_margin = margins
        self.set_y(top)

    def rule(self) -> None:
        self.set_draw_color(130)
        self.line(self.l_margin, self.y, self.w - self.r_margin, self.y)

    def card_height(self, lines: Sequence[Line], width: float) -> float:
        return self.height_of(lines, width - 2 * _CARD_PADDING) + 2 * _CARD_PADDING if lines else 0

    def card(self, lines: Sequence[Line]) -> None:
        """Lines in a frame, which must fit on the page."""
        if not lines:
            return
        with self.column(_CARD_PADDING, self.epw - 2 * _CARD_PADDING):
            self.ln(_CARD_PADDING)
            self.lines(lines)
            bottom = self.y + _CARD_PADDING
        self.rect(self.l_margin, self.y, self.epw, bottom - self.y, round_corners=True, corner_radius=2)
        self.set_y(bottom)

    def make_room(self, height: float) -> None:
        if self.will_page_break(height):
            self.add_page()

    def _drawing(self, picture: str, x: float, y: float, width: float, height: float) -> None:
        picture = re.sub("<style>.*?</style>", "", inlined(picture))
        picture = re.sub(r'(?<=fill=")#\w{6}|(?<=stroke=")#\w{6}', lambda found: _grey(found[0]), picture)
        # DejaVu is wider than the faces that the tags were measured for.
        picture = re.sub(r'(?<=font-size=")[\d.]+', lambda size: f"{float(size[0]) * 0.84:.1f}", picture)
        lettering = 'font-family="DejaVu" font-weight="bold" text-anchor="middle"'
        picture = picture.replace(FONT, "DejaVu").replace("<text ", f"<text {lettering} ")
        with warnings.catch_warnings(action="ignore"), _without_collecting():
            self.image(io.BytesIO(self.printable(picture).encode()), x, y, width, height)

    def _legend(self, scene: Scene, width: float) -> tuple[list[tuple[float, float, str, list[str]]], float]:
        """Where each picture of a legend goes, with the lines of its label, and the height of it all."""
        places, x, y, bottom = [], 0.0, 0.0, 0.0
        for picture, label in scene.legend():
            rows = self._wrapped(label, _KEY_TYPE, width - _KEY_SIZE)
            needed = _KEY_SIZE + 1 + max(map(self.get_string_width, rows), default=0)
            if x and x + needed > width:
                x, y = 0, bottom
            places.append((x, y, picture, rows))
            x, bottom = x + needed + 3.5, max(bottom, y + 5.2 + (len(rows) - 1) * _KEY_TYPE * _LINE_HEIGHT)
        return places, bottom

    def board_scale(self, scene: Scene, width: float, height: float) -> float:
        """The scale at which a board and its legend fit in so much room."""
        _, _, across, down = scene.bounds
        return min(_LARGEST_SCALE, width / across, (height - self._legend(scene, width)[1] - 3) / down)

    def board(self, scene: Scene, scale: float) -> None:
        """A board and its legend. One whose legend leaves it no room is drawn to half a page."""
        _, _, across, down = scene.bounds
        scale = min(scale if scale * down > 10 else self.eph / 2 / down, self.epw / across, _LARGEST_SCALE)
        self.make_room(down * scale)
        top = self.y
        is_legible = layout_of(scene.grid).lettering * scale >= _LEAST_COSTS
        picture = scene.picture(numbers=is_legible)
        if SPACE * scale < _LEAST_FIGURE:
            picture = without_small_figures(picture, _LEAST_FIGURE / scale)
        self._drawing(picture, self.l_margin, top, across * scale, down * scale)
        top += down * scale + 1
        places, height = self._legend(scene, self.epw)
        for x, y, picture, rows in places:
            if top + y + _KEY_SIZE > self.page_break_trigger:
                self.add_page()
                top = self.y - y
            self._drawing(picture, self.l_margin + x, top + y, _KEY_SIZE, _KEY_SIZE)
            self.set_font("DejaVu", size=_KEY_TYPE)
            for number, row in enumerate(rows):
                self.text(
                    self.l_margin + x + _KEY_SIZE + 1, top + y + 3.3 + number * _KEY_TYPE * _LINE_HEIGHT, row
                )
        self.set_y(top + height + 2)

    def chart(self, chart: Chart) -> None:
        """Where there is nothing to draw it with, as on the live site, it is a table."""
        if find_spec("matplotlib") is None:
            self.sheet(chart_table(chart))
            return
        from PIL import Image

        self.image(Image.open(io.BytesIO(chart_png(chart))).convert("L"), w=100)

    def _short_rows(self, row: Sequence[str]) -> Iterator[list[str]]:
        """A row cut into as many as it needs, since no row of a table may be taller than a page."""
        cells = []
        for cell in row:
            lines = self._wrapped(cell, 8, self.epw / len(row), bold=True)
            starts = range(0, len(lines), _MOST_LINES_A_ROW)
            parts = ["\n".join(lines[start : start + _MOST_LINES_A_ROW]) for start in starts]
            cells.append(parts if parts[1:] else [self.printable(cell)])
        return map(list, zip_longest(*cells, fillvalue=""))

    def sheet(self, sheet: Sheet) -> None:
        self.ln(2)
        self.make_room(25)
        self.say(sheet.title, bold=True)
        rows = [short for row in (sheet.header, *sheet.rows) for short in self._short_rows(row)]
        self.set_font("DejaVu", size=8)
        with self.table(rows, text_align="LEFT", line_height=4.5, borders_layout="HORIZONTAL_LINES"):
            pass

    def columns(self, sections: Sequence[tuple[str, Sequence[str]]], size: float) -> None:
        """Headed lists in two columns. A line's lead, up to its first colon, is bold."""
        self.set_font("DejaVu", size=size)
        width = (self.epw - 7) / 2 * 0.9
        heights = [
            2 + sum(self.get_string_width(self.printable(line)) // width + 1.2 for line in lines)
            for _, lines in sections
        ]
        halfway = min(range(len(heights) + 1), key=lambda cut: abs(sum(heights[:cut]) - sum(heights[cut:])))
        with self.text_columns(ncols=2, gutter=7, line_height=1.22) as columns:
            for number, (heading, lines) in enumerate(sections):
                if number == halfway:
                    columns.new_column()
                self.set_font("DejaVu", "B", size * 1.2)
                with columns.paragraph(top_margin=size * 0.25, bottom_margin=size * 0.08) as paragraph:
                    paragraph.write(self.printable(heading))
                for line in lines:
                    lead, colon, rest = self.printable(line).partition(": ")
                    with columns.paragraph(bottom_margin=size * 0.09) as paragraph:
                        self.set_font("DejaVu", "B" if colon else "", size)
                        paragraph.write(lead + colon)
                        self.set_font("DejaVu", "", size)
                        paragraph.write(rest)

    def finished(self) -> bytes:
        return bytes(self.output())
