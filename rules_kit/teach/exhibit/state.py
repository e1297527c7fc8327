"""What a chapter offers in an exhibit, and what the reader has done with it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules_kit.core.board.terrain import Terrain
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Input

from ..solved import Solved
from ..view import AppState


@dataclass(frozen=True)
class ExhibitSpec:
    """The first scenario is shown; the reader may choose the others."""

    scenarios: tuple[Scenario, ...]
    controls: tuple[Input, ...] = ()
    paint: str = ""
    show: tuple[str, ...] | None = ()
    """The figures to show; None for all."""
    stepping: bool = False
    actions: tuple[str, ...] = ("",)
    """Only buttons whose ids start with one of these are offered."""
    sandbox: bool = False


@dataclass(frozen=True, kw_only=True)
class ExhibitState(AppState):
    """The state of an exhibit."""

    solved: Solved
    origin: Scenario
    """What Reset goes back to."""
    history: tuple[tuple[Scenario, Scenario], ...] = ()
    """Earlier scenarios, each with its origin."""
    frame: int = 0
    """The stage of the trace on show, or 0 for the whole ruling."""
    tool: str = "ask"
    amount: int | None = None
    """The number that the brush paints after its letter."""
    held: str | None = None
    selected: int = 0
    """The place in the list of the piece whose details a sandbox shows."""
    drawer: str = ""
    sliding: str = ""
    name: str = ""
    """The name to save under."""
    clash: str = ""
    """A name in use, which the reader has been asked whether to replace."""
    link: tuple[Scenario, str] | None = None
    """The scenario that was last shared, and its address."""
    shared_house: Mapping[str, str] | None = None
    """House rules that came with a shared link, and stand in for the reader's own."""

    @property
    def brush(self) -> Terrain | None:
        """The terrain being painted."""
        return next((kind for kind in self.solved.game.terrain if self.tool == f"paint:{kind.letter}"), None)

    @property
    def paint_text(self) -> str:
        """What the brush writes on the map."""
        return self.tool.partition(":")[2] + ("" if self.amount is None else str(self.amount))
