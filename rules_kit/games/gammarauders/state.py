"""The `[state]` table: the players, where the round stands, and who has won."""

from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.input.schema import Count, Name, Schema

from .players import MOST_ALLIES, ORDER_CARDS, CardNumber, Few, Holdings, Player
from .units import Popcorn, PopcornKind, PopcornList

ChoiceKind = Literal[
    "play", "burn", "mine", "pass", "take", "trade", "discard", "harvest", "move", "collect", "claim",
    "hand-over", "rebuild", "refit", "attack", "battle", "win-card", "receive", "fallen", "rebuilt",
    "done",
]  # fmt: skip
HARVEST_ROLLS = 11
Face = Annotated[int, Field(ge=1, le=6)]
Allies = Annotated[tuple[Name, ...], Field(max_length=MOST_ALLIES)]
Players = Annotated[tuple[Name, ...], Field(max_length=ORDER_CARDS)]
StepNumber = Annotated[int, Field(ge=1, le=6)]
RoundNumber = Annotated[int, Field(ge=1, le=limits.FIGURE)]


class Choice(Schema):
    """One thing that a player tries to do."""

    player: Name
    do: ChoiceKind
    kind: Literal[PopcornKind, "card"] | None = None
    cards: Annotated[tuple[CardNumber, ...], Field(max_length=limits.DICE)] = ()
    give: Annotated[tuple[PopcornKind, ...], Field(max_length=2)] = ()
    roll: Annotated[int, Field(ge=2, le=12)] | None = None
    target: Name | None = None
    margin: Annotated[int, Field(ge=-limits.FIGURE, le=limits.FIGURE)] | None = None
    pods: Few = 0
    target_pods: Few = 0
    committed: Count | None = None
    rolled: Face | None = None
    target_rolled: Face | None = None
    drawn: CardNumber | None = None
    split: Popcorn | None = None
    fortress: bool = False
    at_home: bool = False
    allies: Allies = ()
    target_allies: Allies = ()
    ally_pods: Annotated[dict[Name, Few], Field(max_length=MOST_ALLIES)] | None = None
    allies_drawn: Annotated[tuple[CardNumber, ...], Field(max_length=MOST_ALLIES)] = ()
    losses: PopcornList = ()
    allied_losses: Annotated[dict[Name, PopcornList], Field(max_length=MOST_ALLIES)] | None = None
    dropped: Count = 0
    winners: Players = ()


Choices = Annotated[tuple[Choice, ...], Field(max_length=limits.FIGURE)]


class GammaState(Schema):
    """The round, kept while other questions are asked."""

    players: Annotated[dict[Name, Holdings], Field(max_length=ORDER_CARDS)] = Field(default_factory=dict)
    loose_pods: Count = Field(0, title="Pods lying on the map")
    choices: Choices = ()
    winner: Name | None = Field(None, title="Has won the game")
    step: StepNumber | None = Field(None, title="Step of the round")
    """With a step, the board keeps turns, and refuses whatever is out of turn."""
    to_play: Name | None = Field(None, title="Whose turn it is")
    round: RoundNumber = Field(1, title="Round")
    last_round: RoundNumber | None = Field(None, title="The game stops after round")
    left_out: Annotated[tuple[Annotated[int, Field(ge=2, le=6)], ...], Field(max_length=5)] = Field(
        (), title="Steps that this game leaves out"
    )
    skipping: Players = Field((), title="Skip this round")
    skipping_next: Players = Field((), title="Skip the next round")
    deck: Literal["practice"] | None = Field(None, title="Deck")
    """With a deck it is a whole game: step 2 is played on the board, and hands and weapons are secret."""
    undealt: Players = Field((), title="Wait for an opening hand")
    patches: Annotated[tuple[Name, ...], Field(max_length=HARVEST_ROLLS)] = Field(
        (), title="Where a Pod grows on each roll from 2 to 12"
    )
    picks: Count = Field(0, title="Picks left to spend")
    did: Annotated[tuple[Literal[ChoiceKind, "draw"], ...], Field(max_length=limits.DICE)] = Field(
        (), title="Done so far in step 2"
    )
    push_over: bool = Field(False, title="Such A Push-Over")
    ramming: bool = Field(False, title="Ramming Speed")
    unarmed_attacks: bool = Field(False, title="Unarmed attacks")
    gammasaurus: bool = Field(False, title="The Gammasaurus")
    free_turn: bool = Field(False, title="The player is running the Gammasaurus")

    @property
    def is_out_of_rounds(self) -> bool:
        return self.last_round is not None and self.round > self.last_round

    @property
    def rounds_left(self) -> int | None:
        """How many rounds there are still to finish, this one among them, if the game has a last one."""
        return None if self.last_round is None else self.last_round - self.round + 1

    def player_list(self) -> list[Player]:
        """The players as an ask lists them."""
        return [
            Player.model_validate({"name": name, **holdings.as_data()})
            for name, holdings in self.players.items()
        ]
