"""The `harvest` question: how likely a tile is to grow a Pod."""

from typing import Annotated

from pydantic import Field

from rules_kit.core.dice import D6, percent, sum_of
from rules_kit.core.events import Rolled
from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from ..pieces import GammaPosition
from ..players import Order

TWO_DICE = sum_of([(2, D6)])


class HarvestAsk(Schema):
    """Will a Pod grow on this tile?"""

    tile: Annotated[int, Field(ge=2, le=12)] = Field(title="Tile number")
    players: Order = Field(title="Players")


def growth(player: str, tile: int) -> Step:
    """One player's roll in step 3."""
    step = Step("gamma.turn.harvest", f"{player} rolls {tile}: a Pod grows on tile {tile}.")
    return step.causing(Rolled("2d6", tile, "the harvest"))


def solve(position: GammaPosition, ask: HarvestAsk) -> Ruling:
    """Every player rolls 2d6, and puts a Pod on the tile of that number."""
    one = TWO_DICE.exactly(ask.tile)
    some = 1 - (1 - one) ** ask.players
    rule = "gamma.turn.harvest"
    steps = (
        Step(rule, f"2d6 make {ask.tile} on {one * 36} of their 36 rolls: {percent(one)}."),
        Step(
            rule,
            f"With {counted(ask.players, 'player')} rolling, the chance of a Pod there is {percent(some)}.",
        ),
    )
    verdict = f"Tile {ask.tile} grows a Pod in {percent(some)} of rounds."
    return Ruling(verdict, {"one_roll": one, "at_least_one": some}, steps)
