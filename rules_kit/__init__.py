"""An interactive rulebook for giant-monster tabletop games. These names are its whole public API."""

from typing import TYPE_CHECKING, Any

from .core.errors import ScenarioError
from .core.ruling import Ruling
from .core.scenario import Scenario
from .games import solve

if TYPE_CHECKING:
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


def __getattr__(name: str) -> Any:
    """Load the names that chapters use only when asked for, so that solving alone stays quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import notebook

    return getattr(notebook, name)
