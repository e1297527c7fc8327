"""The six steps of a round, and what a board that keeps turns refuses out of turn."""

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Step

from .pieces import GammaPiece, GammaPosition, of_kind
from .state import HARVEST_ROLLS, GammaState

STEPS = ("turn order", "reinforcements", "Pod harvest", "moving", "rebuild and refit", "battles")
DEAL, REINFORCE, HARVEST, MOVE, REBUILD, BATTLE, OVER = range(1, 8)
SEQUENCE = "gamma.turn.sequence"


def stage(step: int) -> str:
    """A step's heading."""
    return f"Step {step}: {STEPS[step - 1]}" if step < OVER else "The round is over"


def wrong_step(wanted: int, now: int) -> str:
    return f"That belongs in step {wanted}, {STEPS[wanted - 1]}. This is step {now}."


def wrong_player(wanted: str, other: str) -> str:
    return f"It is the turn of {wanted}, not {other}."


def turn_order(state: GammaState) -> list[str]:
    """The players, from the lowest turn order card to the highest."""
    return sorted(state.players, key=lambda name: state.players[name].order or 0)


def to_play(state: GammaState) -> str | None:
    """Whose turn it is. It is nobody's before the deal, or on a board that keeps no turns."""
    if state.step in (None, DEAL):
        return None
    order = turn_order(state)
    return next((name for name in order if fold(name) == fold(state.to_play or "")), order[0])


def belongs_to(piece: GammaPiece, player: str) -> bool:
    return fold(piece.side or "") == fold(player)


def piece_of(position: GammaPosition, player: str, kind: str) -> GammaPiece | None:
    """A player's Bioborg or Fortress."""
    return next((piece for piece in of_kind(position, kind) if belongs_to(piece, player)), None)


def runner(state: GammaState) -> str:
    """Who chooses for the Gammasaurus: in its free turn that turn's player, and otherwise the lowest card."""
    return (to_play(state) if state.free_turn else None) or turn_order(state)[0]


def _out_of_free_turn(piece: GammaPiece | None) -> list[Step]:
    if piece is None or piece.kind != "gammasaurus":
        return [Step("gamma.option.npc-control", "The round is over but for the Gammasaurus's free turn.")]
    if piece.move_over or piece.attacked:
        return [Step("gamma.option.npc-one-action", f"{piece.name} has had its 1 action.")]
    return []


def loses_turn(state: GammaState, piece: GammaPiece) -> list[Step]:
    """Why a piece sits out this whole round, if its player's clock was cleaned."""
    if any(belongs_to(piece, name) for name in state.skipping):
        return [Step("gamma.option.clock-cleaned", f"{piece.player} skips the whole of this turn.")]
    return []


def is_yet_to_finish_moving(state: GammaState, piece: GammaPiece) -> bool:
    """Whether it is step 4, and the part of this piece's player is under way or still to come."""
    if state.step != MOVE or loses_turn(state, piece):
        return False
    order = turn_order(state)
    return any(belongs_to(piece, name) for name in order[order.index(to_play(state) or "") :])


def out_of_turn(position: GammaPosition, step: int, piece: GammaPiece | None = None) -> list[Step]:
    """Why something that belongs in this step cannot be done now, or not by this piece."""
    state: GammaState = position.state
    if state.step is None:
        return []
    if state.free_turn:
        return _out_of_free_turn(piece)
    faults, player = [], to_play(state)
    if piece and player and not belongs_to(piece, player):
        faults.append(Step(SEQUENCE, wrong_player(player, piece.player)))
    if step != state.step:
        faults.append(Step(SEQUENCE, wrong_step(step, state.step)))
    if piece:
        faults += loses_turn(state, piece)
    return faults


def check_turn(state: GammaState) -> None:
    """Refuse a state whose step and players do not make a turn."""
    if len(state.patches) not in (0, HARVEST_ROLLS):
        raise ScenarioError("state, patches: list 11 spaces, one for each roll from 2 to 12.")
    if state.free_turn and state.step != BATTLE:
        raise ScenarioError("state: free_turn comes at the end of step 6.")
    if state.step is None:
        for key in ("to_play", "deck"):
            if getattr(state, key):
                raise MissingInputError(f"state: {key} needs a step, from 1 to 6.")
        return
    if not state.players:
        raise MissingInputError("state: a step needs the players who take turns in it.")
    if state.choices:
        raise ScenarioError("state: give a step or the ledger's choices, but not both.")
    if state.step != DEAL and not all(player.order for player in state.players.values()):
        raise MissingInputError("state, players: after step 1 each needs an order, their turn order card.")
    for name in filter(None, (state.to_play, *state.skipping, *state.skipping_next, *state.undealt)):
        if fold(name) not in map(fold, state.players):
            raise ScenarioError(f"state: {quoted(name)} is no player. Allowed: {', '.join(state.players)}.")
