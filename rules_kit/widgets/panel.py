"""Keeps a tree of widgets in step with a session's blocks."""

import asyncio
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import ipywidgets as w

from rules_kit.teach.exhibit.app import Exhibit
from rules_kit.teach.house_rules import HouseRules
from rules_kit.teach.session import Session
from rules_kit.teach.still import CHART_SPACE, chart_html
from rules_kit.teach.view import SLOTS, Block, Control, Group, Heights, Picture, Plot

from .controls import ControlWidget, make
from .stage import Stage

_PAGE_SECONDS = 1
_BOARD_SECONDS = 0.03
"""About how long a browser takes to show a whole page, and a board that has changed."""


def _put_off(work: Callable[[], None], seconds: float) -> bool:
    """False outside a kernel, where no reader is waiting."""
    try:
        asyncio.get_running_loop().call_later(seconds, work)
    except RuntimeError:
        return False
    return True


class Frame(w.Box):  # type: ignore[misc]
    """The box round an app."""

    def __repr__(self) -> str:
        return "Exhibit()"  # Not, as a Box would give, every picture and script inside it.


class Panel:
    """Widgets are kept by id from one view to the next. A control is closed when it is no longer shown."""

    def __init__(self, session: Session[Any]) -> None:
        self.session = session
        self.stage = Stage(session.send)
        self.controls: dict[tuple[str, ...], ControlWidget] = {}
        self.blocks: dict[tuple[str, ...], Any] = {}
        self._seen: set[tuple[str, ...]] = set()
        self.root: Any = None
        # Loading matplotlib takes as long as all the rest, so the board shows first.
        charted = isinstance(session.app, Exhibit) and session.app.spec.show != ()
        self._waiting = False
        if charted and "matplotlib.figure" not in sys.modules:
            self._waiting = _put_off(self._load_charts, _PAGE_SECONDS)
        self.render()
        session.watchers.append(self._changed)

    def _load_charts(self) -> None:
        import_module("matplotlib.figure")
        self._waiting = False
        self.render()

    def _redraw_heights(self) -> None:
        for block in self.session.blocks:
            if isinstance(block, Heights):
                self.blocks["HTML", block.id].value = block.html

    def _control(self, control: Control) -> Any:
        key = (control.id, control.kind, control.style)
        self._seen.add(key)
        if key in self.controls:
            self.controls[key].show(control)
        else:
            self.controls[key] = ControlWidget(control, self.session.send)
        return self.controls[key].widget

    def _keep(self, kind: Any, name: str, style: str, **traits: Any) -> Any:
        key = (kind.__name__, name)
        if key in self.blocks:
            for trait, value in traits.items():
                setattr(self.blocks[key], trait, value)
        else:
            self.blocks[key] = make(kind, style, f"rk-at-{name.partition('.')[0]}", **traits)
        return self.blocks[key]

    def _block(self, block: Block) -> Any:
        if isinstance(block, Picture):
            return self.stage
        if isinstance(block, Group):
            children = tuple(map(self._control, block.controls))
            return self._keep(w.Box, block.id, "rk-group", children=children) if children else None
        if isinstance(block, Heights):
            shown = self.blocks.get(("HTML", block.id))
            if shown and shown.value and _put_off(self._redraw_heights, _BOARD_SECONDS):
                return shown  # Sent at once, the new one would hold up the frame that shows the board.
        if isinstance(block, Plot):
            html = CHART_SPACE if self._waiting else chart_html(block.chart, live=True)
        else:
            html = block.html
        return self._keep(w.HTML, block.id, "rk-prose", value=html) if html else None

    def _leave_gaps(self, slot: str, children: list[Any], shown: set[Any]) -> None:
        """Keep a block that has gone in its place, but empty.

        The browser never frees a widget that it has drawn, and draws a box's later children
        afresh when an earlier one comes or goes.
        """
        box = self.blocks.get(("Box", f"slot.{slot}"))
        if box is None:
            return
        place = 0
        for widget in box.children:
            if widget in children:
                place = children.index(widget) + 1
            elif widget not in shown:
                if isinstance(widget, w.Box):
                    widget.children = ()
                else:
                    widget.value = ""
                children.insert(place, widget)
                place += 1

    def render(self) -> None:
        blocks = self.session.blocks
        picture = next((block for block in blocks if isinstance(block, Picture)), None)
        self.stage.show(picture)
        self._seen = set()
        # These take longest to draw, so the verdict and the dice are sent before them.
        slow_last = sorted(blocks, key=lambda block: isinstance(block, Plot | Heights))
        widgets = {id(block): self._block(block) for block in slow_last}
        drawn = [(block.slot, widget) for block in blocks if (widget := widgets[id(block)])]
        if picture is None:
            drawn.append(("head", self.stage))
        shown = {widget for _, widget in drawn}
        slots = []
        for slot in SLOTS:
            children = [widget for place, widget in drawn if place == slot]
            self._leave_gaps(slot, children, shown)
            if children:
                slots.append(self._keep(w.Box, f"slot.{slot}", f"rk-{slot}", children=tuple(children)))
        if self.root is None:
            self.root = make(Frame, "rk", children=tuple(slots))
        else:
            self.root.children = tuple(slots)
        for key in self.controls.keys() - self._seen:
            self.controls.pop(key).widget.close()

    def _changed(self) -> None:
        self.render()
        if download := self.session.state.download:
            self.stage.deliver(download)
        if isinstance(self.session.app, HouseRules):
            self.stage.send({"id": "house-rules"})
