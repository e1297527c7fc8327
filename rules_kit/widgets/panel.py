"""Keeps a tree of widgets in step with a session's blocks."""

import asyncio
from contextlib import suppress
from functools import cache
from typing import Any

import ipywidgets as w

from ..core.pictures import Chart
from ..draw.charts import chart_svg
from ..teach.exhibit import Exhibit
from ..teach.session import Session
from ..teach.still import chart_html, is_wide
from ..teach.view import SLOTS, Block, Control, Group, Picture, Plot
from .controls import ControlWidget, make
from .stage import Stage


@cache
def warm_up_charts() -> None:
    """Load matplotlib once the page is drawn, so that no click has to wait for it."""
    with suppress(RuntimeError):  # Outside a kernel there is no loop, and no reader waiting.
        asyncio.get_running_loop().call_later(2, chart_svg, Chart("", "", "", ("",), ()))


class Frame(w.Box):  # type: ignore[misc]
    """The box round an app."""

    def __repr__(self) -> str:
        return "Exhibit()"  # Not, as a Box would give, every picture and script inside it.


class Panel:
    """Widgets are kept by id from one view to the next, and closed when they are no longer shown."""

    def __init__(self, session: Session[Any]) -> None:
        self.session = session
        self.stage = Stage(session.send)
        self.controls: dict[tuple[str, ...], ControlWidget] = {}
        self.blocks: dict[tuple[str, ...], Any] = {}
        self._seen: set[tuple[str, ...]] = set()
        self.root: Any = None
        self.render()
        session.watchers.append(self.render)
        if isinstance(session.app, Exhibit) and session.app.offer.show != ():
            warm_up_charts()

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
        self._seen.add(key)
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
        html = chart_html(block.chart, live=True) if isinstance(block, Plot) else block.html
        return self._keep(w.HTML, block.id, "rk-prose", value=html) if html else None

    def render(self) -> None:
        blocks = self.session.blocks
        picture = next((block for block in blocks if isinstance(block, Picture)), None)
        self.stage.show(picture)
        self._seen = set()
        slots = []
        for slot in SLOTS:
            children = [widget for block in blocks if block.slot == slot and (widget := self._block(block))]
            if slot == "head" and picture is None:
                children.append(self.stage)
            if children:
                slots.append(self._keep(w.Box, f"slot.{slot}", f"rk-{slot}", children=tuple(children)))
        classes = ("rk", "rk-wide") if is_wide(blocks) else ("rk",)
        self.root = self.root or make(Frame, *classes, children=tuple(slots))
        self.root.children, self.root._dom_classes = tuple(slots), classes
        for key in self.controls.keys() - self._seen:
            self.controls.pop(key).widget.close()
        for key in self.blocks.keys() - self._seen:
            self.blocks.pop(key).close()
        if download := self.session.state.download:
            self.stage.deliver(download)
