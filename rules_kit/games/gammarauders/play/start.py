"""Any position as a whole game, and the asks that a game does not take."""

from typing import Any

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import question_name, read_ask
from rules_kit.core.scenario import Scenario

from ..game import GAME
from ..movement.ask import MoveAsk
from ..pieces import GammaPosition, of_kind, rivals
from ..players import ORDER_CARDS
from ..round.ledger import current_standings
from ..sequence import DEAL, belongs_to, piece_of
from ..state import HARVEST_ROLLS
from ..supply import strange_weapons, supply_faults
from ..units import POD_PATCH, POPCORN

_DEEDS = ("turn", "reinforce", "move", "escort", "trash", "rebuild", "refit", "attack")
_BY_AGREEMENT = ("attacker_allies", "defender_allies", "leave_from")
_NO_DEALS = "this game has no alliances, trades or leave to pass."
_ON_THE_BOARD = ("pods", "popcorn", "mines")
"""What a ledger counts for a player, and a game keeps on the map."""


def _players(position: GammaPosition) -> list[str]:
    names: dict[str, str] = {fold(name): name for name in position.state.players}
    for piece in of_kind(position, "bioborg", "fortress", *POPCORN):
        if not piece.side:
            raise MissingInputError(f"piece {quoted(piece.name)} needs a player.")
        names.setdefault(fold(piece.side), piece.side)
    if not 2 <= len(names) <= ORDER_CARDS:
        raise ScenarioError(f"a game needs 2 to 6 players, and this position has {len(names)}.")
    return list(names.values())


def _check(position: GammaPosition, players: list[str]) -> None:
    for player in players:
        for kind in ("fortress", "bioborg"):
            if sum(belongs_to(piece, player) for piece in of_kind(position, kind)) != 1:
                raise MissingInputError(f"{player} needs one {kind.title()} on the board, and only one.")
    for monster in of_kind(position, "bioborg", "gammasaurus"):
        if monster.mounts is None:
            raise MissingInputError(f"piece {quoted(monster.name)} needs its number of weapon mounts.")
    beasts = len(of_kind(position, "gammasaurus"))
    if beasts > 1 or (position.state.gammasaurus and not beasts):
        raise ScenarioError(f"the option needs one Gammasaurus on the board, and there are {beasts}.")
    if faults := [*supply_faults(position), *strange_weapons(position)]:
        raise ScenarioError(faults[0].text)


def _patches(position: GammaPosition) -> list[str]:
    """Unless the state says where Pods grow, the map's pod patches share the rolls in turn."""
    grid = position.board
    if grid is None:
        raise MissingInputError("a game needs a map.")
    if position.state.patches:
        return [grid.find(space) for space in position.state.patches]
    found = [space for space in grid.spaces if grid.terrain(space) == POD_PATCH]
    if not found:
        raise MissingInputError("the map needs a pod patch, for Pods to grow on.")
    return [found[roll % len(found)] for roll in range(HARVEST_ROLLS)]


def _new_state(position: GammaPosition, players: list[str]) -> dict[str, Any]:
    """A board that keeps turns carries on. Any other begins a round, and deals to those with no cards."""
    state, standings = position.state, current_standings(position)
    goes_on = bool(state.step) and len(players) == len(state.players)
    seats: dict[str, Any] = {}
    undealt = []
    for player in players:
        account = standings.named(player) if player in state.players else None
        holdings = account.holdings() if account else {}
        seats[player] = {key: value for key, value in holdings.items() if key not in _ON_THE_BOARD and value}
        fortress = piece_of(position, player, "fortress")
        seats[player] |= {
            "order": state.players[player].order if goes_on else None,
            "trashed": fortress and fortress.trashed,
        }
        if not goes_on and not (account and account.hand.size):
            undealt.append(player)
    kept = {key: value for key, value in state.as_data().items() if key not in ("choices", "loose_pods")}
    return kept | {
        "players": seats,
        "deck": "practice",
        "step": state.step if goes_on else DEAL,
        "to_play": state.to_play if goes_on else None,
        "undealt": undealt or None,
        "winner": standings.winner,
        "gammasaurus": bool(of_kind(position, "gammasaurus")),
        "left_out": None,
        "last_round": None,
    }


def as_game(position: GammaPosition) -> Scenario:
    """A game that has not been dealt leaves its Gammasaurus out, unless that option is on."""
    state, patches, players = position.state, _patches(position), _players(position)
    _check(position, players)
    changes: dict[str, Any] = {"question": "turn", "ask": None}
    if not state.deck or len(players) != len(state.players):
        changes["state"] = _new_state(position, players)
    elif state.undealt and not state.gammasaurus:
        changes["piece"] = [piece.as_data() for piece in position.pieces if piece.kind != "gammasaurus"]
    return position.scenario.change(changes | {"state.patches": patches})


def _objection_to_a_move(position: GammaPosition, ask: MoveAsk) -> str | None:
    mover = position.piece(ask.piece)
    errands = list(filter(None, (ask.pick_up, ask.help_up, ask.take_from, ask.give_to)))
    if any(rivals(mover, position.piece(name)) for name in (ask.take_from, ask.give_to) if name):
        return _NO_DEALS
    if errands[1:]:
        return "a move runs one errand. Run another where it starts or where it ends."
    if ask.to == mover.at and not errands and not mover.prone:
        return f"{mover.name} is in {ask.to} already."
    return None


def objection(position: GammaPosition) -> str | None:
    """Why a question that the book can answer is still no move in a game."""
    name = question_name(GAME, position.scenario)
    if name not in _DEEDS:
        return f"the question {quoted(name)} is no move in a game."
    ask = read_ask(GAME.questions[name], position)
    if any(getattr(ask, key, None) for key in _BY_AGREEMENT):
        return _NO_DEALS
    if name == "turn" and ask.discard:
        return "cards are discarded as a step ends, and not before."
    return _objection_to_a_move(position, ask) if name == "move" else None
