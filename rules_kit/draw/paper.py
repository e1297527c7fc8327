"""A PDF page with the few things that a handout needs, in black on white."""

import io
import re
import warnings
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import matplotlib
from fpdf import FPDF
from PIL import Image

from rules_kit.core.pictures import Chart, Sheet

from .art import inlined
from .board import Scene
from .charts import chart_png
from .shapes import FONT

_FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
_MM_A_POINT = 0.3528


@cache
def _grey(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    level = round(0.3 * red + 0.59 * green + 0.11 * blue)
    return f"#{level:02x}{level:02x}{level:02x}"


class Paper(FPDF):
    """Sizes are in millimetres, and type in points."""

    def __init__(self, paper: str, title: str) -> None:
        super().__init__(format=paper)
        self.add_font("DejaVu", "", _FONTS / "DejaVuSans.ttf")
        self.add_font("DejaVu", "B", _FONTS / "DejaVuSans-Bold.ttf")
        self.set_title(title)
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
        return "".join(
            one if ord(one) in known or one == "\n" else f"[U+{ord(one):04X}]" for one in text.expandtabs()
        )

    def say(self, text: str, size: float = 10, *, bold: bool = False, after: float = 1.5) -> None:
        if text:
            self.set_font("DejaVu", "B" if bold else "", size)
            self.multi_cell(0, size * _MM_A_POINT * 1.3, self.printable(text), align="L", new_x="LMARGIN")
            self.ln(after)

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
        with warnings.catch_warnings(action="ignore"):
            self.image(io.BytesIO(self.printable(picture).encode()), x, y, width, height)

    def board_size(self, scene: Scene, tallest: float) -> tuple[float, float]:
        _, _, across, down = scene.bounds
        if scene.grid.height > 16:
            tallest *= 1.6
        scale = min(0.32, self.epw / across, tallest / down)
        return across * scale, down * scale

    def board(self, scene: Scene, tallest: float = 100) -> None:
        """A board and its legend."""
        width, height = self.board_size(scene, tallest)
        self.make_room(height + 12)
        top = self.y
        self._drawing(scene.picture(), self.l_margin, top, width, height)
        x, y = self.l_margin, top + height + 1
        for picture, label in scene.legend():
            self.set_font("DejaVu", size=8)
            label = self.printable(label)
            needed = 9 + self.get_string_width(label)
            if x + needed > self.w - self.r_margin:
                x, y = self.l_margin, y + 5.5
            if y + 5 > self.page_break_trigger:
                self.add_page()
                x, y = self.l_margin, self.y
            self._drawing(picture, x, y, 4.5, 4.5)
            self.set_font("DejaVu", size=8)
            self.text(x + 5.5, y + 3.3, label)
            x += needed
        self.set_xy(self.l_margin, y + 7)

    def chart(self, chart: Chart) -> None:
        self.image(Image.open(io.BytesIO(chart_png(chart))).convert("L"), w=110)

    def sheet(self, sheet: Sheet) -> None:
        self.make_room(25)
        self.say(sheet.title, bold=True)
        self.set_font("DejaVu", size=8)
        rows = [[self.printable(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
        with self.table(rows, text_align="LEFT", line_height=4.5, borders_layout="HORIZONTAL_LINES"):
            pass
        self.ln(3)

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
