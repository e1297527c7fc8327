"""An interactive rulebook for giant-monster tabletop games. These names are its whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .core.errors import ScenarioError
    from .core.ruling import Ruling
    from .core.scenario import Scenario
    from .games import solve
    from .notebook import (
        before_and_after,
        control,
        drill,
        exhibit,
        house_rules,
        lesson,
        play,
        quiz,
        reference_sheet,
        sandbox,
        search,
        simulations,
    )

__all__ = [
    "Ruling",
    "Scenario",
    "ScenarioError",
    "before_and_after",
    "control",
    "drill",
    "exhibit",
    "house_rules",
    "lesson",
    "play",
    "quiz",
    "reference_sheet",
    "sandbox",
    "search",
    "simulations",
    "solve",
]
_HOMES = {
    "Ruling": ".core.ruling",
    "Scenario": ".core.scenario",
    "ScenarioError": ".core.errors",
    "solve": ".games",
}
"""The module of each name that is not in `notebook`."""


def __getattr__(name: str) -> Any:
    """Load each name only when it is asked for, so that solving alone stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, ".notebook"), __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
