"""One ipywidget for each kind of control."""

from collections.abc import Callable
from functools import cache
from typing import Any

import ipywidgets as w

from rules_kit.draw.prose import words
from rules_kit.teach.view import Control, UiEvent


@cache
def layout() -> Any:
    """One layout for every widget: each would otherwise open, and leave behind, its own."""
    return w.Layout()


@cache
def _style(widget: Any) -> Any:
    return widget.class_traits()["style"].klass()


def make(widget: Any, *classes: str, **traits: Any) -> Any:
    """A widget on the shared layout and style. The stylesheet finds it by its classes."""
    if "style" in widget.class_traits():
        traits["style"] = _style(widget)
    return widget(layout=layout(), _dom_classes=classes, **traits)


def _traits(control: Control) -> dict[str, Any]:
    """In the order in which they must be set."""
    traits: dict[str, Any] = {"disabled": not control.enabled, "description": control.label}
    if control.kind == "button":
        return traits
    traits["description"] = words(control.label)
    if control.kind == "choice":
        # A Dropdown makes each space a no-break one, so a long label needs other places to wrap.
        space = " " if control.style == "chips" else " \N{ZERO WIDTH SPACE}"
        traits["options"] = tuple((label.replace(" ", space), value) for value, label in control.options)
    elif control.kind == "number":
        traits |= {"min": control.span[0], "max": control.span[1]}
    return traits | {"value": control.value}


class ControlWidget:
    """Keeps one widget in step with a control, and reports what the reader does with it."""

    def __init__(self, control: Control, send: Callable[[UiEvent], None]) -> None:
        self._id, self._send, self._showing = control.id, send, False
        classes = ("rk-control", f"rk-{control.kind}", f"rk-is-{control.style or 'plain'}")
        if control.kind == "button":
            self.widget = make(w.Button, *classes, **_traits(control))
            if control.style != "file":  # The board's script answers that one.
                self.widget.on_click(lambda _: send(UiEvent(control.id)))
            return
        box = w.Textarea if control.style == "lines" else w.Text
        kind, extra = {
            "choice": (w.ToggleButtons if control.style == "chips" else w.Dropdown, {}),
            "number": (w.IntSlider, {}),
            "switch": (w.Checkbox, {"indent": False}),
            "text": (box, {"continuous_update": control.style == "search"}),
        }[control.kind]
        self.widget = make(kind, *classes, description_allow_html=True, **extra, **_traits(control))
        self.widget.observe(self._changed, "value")

    def _changed(self, change: Any) -> None:
        if not self._showing:
            self._send(UiEvent(self._id, change["new"]))

    def show(self, control: Control) -> None:
        widget, traits = self.widget, _traits(control)
        self._showing = True
        try:
            with widget.hold_sync():
                if control.kind == "number":  # Widen first: a slider refuses ends that cross.
                    widget.min = min(widget.min, traits["min"])
                    widget.max = max(widget.max, traits["max"])
                for name, value in traits.items():
                    if getattr(widget, name) != value:
                        setattr(widget, name, value)
        finally:
            self._showing = False
