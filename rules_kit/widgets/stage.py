"""The board widget. The browser draws and reports clicks; Python rules."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from rules_kit.core import limits
from rules_kit.teach.memos.session import ATTACH
from rules_kit.teach.view import Download, Picture, UiEvent
from rules_kit.web import BOARD_SCRIPTS, FOLDER, STYLES, board_traits, joined, one_module

from .controls import layout


class Stage(anywidget.AnyWidget):
    """Every app has one, with or without a board, for it also carries the stylesheet and files."""

    _esm = one_module(*(FOLDER / name for name in BOARD_SCRIPTS), Path(__file__).with_name("stage.js"))
    _css = joined(*(FOLDER / name for name in STYLES), Path(__file__).with_name("widgets.css"))
    lower = traitlets.Unicode().tag(sync=True)
    upper = traitlets.Unicode().tag(sync=True)
    places = traitlets.Unicode().tag(sync=True)
    film = traitlets.Dict().tag(sync=True)
    about = traitlets.Dict().tag(sync=True)
    most_bytes = traitlets.Int(limits.RECORD_BYTES).tag(sync=True)

    def __init__(self, send: Callable[[UiEvent], None]) -> None:
        super().__init__(layout=layout(), _dom_classes=("rk-at-board",))
        self._send_event = send
        self.on_msg(self._received)

    def _received(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["id"] == "ping":
            self.send({"id": "pong"})
        elif message["id"] == ATTACH:  # In JupyterLab only the kernel knows which notebook it runs.
            chapter = message["value"].get("chapter") or Path(os.environ.get("JPY_SESSION_NAME", "")).stem
            self._send_event(UiEvent(ATTACH, {**message["value"], "chapter": chapter}))
        elif message["id"] == "upload":
            self._send_event(UiEvent("upload", {"name": message["value"], "content": bytes(buffers[0])}))
        else:
            self._send_event(UiEvent(message["id"], message["value"]))

    def show(self, picture: Picture | None) -> None:
        with self.hold_sync():
            for name, value in board_traits(picture).items():
                setattr(self, name, value)

    def deliver(self, download: Download) -> None:
        self.send({"id": "download", "name": download.name}, [download.content])
