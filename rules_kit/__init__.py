"""An interactive rulebook for giant-monster tabletop games. These names are its whole public API."""

from .core.errors import ScenarioError
from .core.ruling import Ruling
from .core.scenario import Scenario
from .games import solve

__all__ = ["Ruling", "Scenario", "ScenarioError", "solve"]
