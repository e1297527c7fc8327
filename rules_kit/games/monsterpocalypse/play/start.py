"""Turns a position into a game, and keeps a game's questions to its state."""

from dataclasses import replace
from typing import Any

from rules_kit.core.after import played
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import match
from rules_kit.core.input.validate import question_name, read_ask, read_question
from rules_kit.core.scenario import Scenario
from rules_kit.core.state import into_state
from rules_kit.core.words import sentence

from ..attack.legality import lacks_attack
from ..battlefield import Battlefield, battlefield
from ..cards import ATTACKS
from ..game import GAME
from ..pieces import BlastStats, Model, Piece, sides_of
from ..setup.ask import SetUpAsk
from ..setup.legality import read_set_up
from ..setup.solve import SET_UP
from ..state import SUPPLY, GameState
from ..turn.ask import PHASES, TurnAsk
from ..turn.legality import setting_up
from ..turn.solve import NEW_TURN, TURN, NewTurnAsk
from .situation import Situation

_NEW_DICE = {"unit_pool": SUPPLY, "power_pool": 0}
_KEPT = ("side", "phase", "used", "unit_pool", "power_pool", "enemy_unit_pool", "enemy_power_pool")
"""The keys of a turn that only the state may give."""


def _check_figures(field: Battlefield, model: Model) -> None:
    """Ask now for any figure that the game could come to need."""
    if model.is_fighter or model.kind in ("building", "asset"):
        model.need("def", model.form.defense)
    if not model.is_fighter:
        return
    if not model.side:
        raise MissingInputError(f"{model.name} belongs to nobody. Give it a side.")
    model.need("spd", model.form.spd)
    if model.kind == "monster" and (model.at or field.state.side is None):
        model.need("health", model.health)
    if model.kind == "unit" and any(one.kind == "spawn-point" for one in field.in_play):
        model.need("cost", model.piece.cost)
    for stat in ATTACKS if model.kind == "monster" else ("brawl", "blast"):
        if not lacks_attack(model, stat):
            stats = model.stats(stat)
            model.need(f"{stat}, action", stats.action if stats else None)
            model.need(f"{stat}, boost", stats.boost if stats else None)
            if isinstance(stats, BlastStats):
                model.need("blast, rng", stats.rng)


def _check_forces(position: Position[Piece]) -> None:
    if position.board is None:
        raise MissingInputError("a game needs a map, and this position has none.")
    field, sides = battlefield(position), sides_of(position)
    if len(sides) != 2:
        error = MissingInputError if len(sides) < 2 else ScenarioError
        raise error(f"a game needs pieces of two sides, and this position has {len(sides)}.")
    for side in sides:
        if not any((model.side, model.kind) == (side, "monster") for model in field.models):
            raise MissingInputError(f"{sentence(side)} has no monster, and a game is won by destroying them.")
    for model in field.models:
        _check_figures(field, model)
        if model.kind == "monster" and model.piece.hyper_at:
            _check_figures(field, replace(model, health=model.piece.hyper_at))


def _before_the_first_turn(position: Position[Piece], state: GameState) -> Scenario:
    set_up = read_set_up(position, {})
    for side in set_up.forces:
        set_up.back_edge(side)
    ruling = SET_UP.solve(position, SetUpAsk(roll_winner=state.roll_winner))
    if not ruling.answer["legal"]:
        raise ScenarioError(f"{ruling.verdict} {ruling.steps[0].text}")
    kept = {
        "roll_winner": ruling.answer.get("roll_winner"),
        "players": dict.fromkeys(set_up.forces, _NEW_DICE),
    }
    return position.scenario.change({"question": "set-up", "ask": {}, "state": kept})


def _under_way(position: Position[Piece], state: GameState) -> Scenario:
    sides, scenario = sides_of(position), position.scenario
    standing = {model.side for model in battlefield(position).in_play if model.kind == "monster"}
    for side in sides:
        if side not in standing and position.state.side is None:
            raise MissingInputError(f"{sentence(side)} has no monster on the map, so it has lost already.")
    kept: dict[str, Any] = {"side": match("side", state.side or sides[0], sides), "players": {}}
    if state.phase in PHASES.get(state.activation or "", ()):
        kept |= {"activation": state.activation, "phase": state.phase, "used": state.used or None}
    elif renewal := NEW_TURN.solve(position, NewTurnAsk()).events:
        scenario = played(GAME, position, renewal) or scenario
    for side in sides:
        given = state.players[side].as_data() if side in state.players else {}
        kept["players"][side] = _NEW_DICE | given
    return scenario.change({"question": "turn", "ask": {}, "state": kept})


def as_game(position: Position[Piece]) -> Scenario:
    """The position with its turn and dice in `[state]`. What it does not give is as in a new game."""
    _check_forces(position)
    question = read_question(GAME, position.scenario)
    saved = into_state(position.scenario, question.state_keys(position)).get("state", {})
    state = GameState.model_validate(saved, context={"pieces": position.pieces})
    if question is SET_UP or setting_up(position):
        return _before_the_first_turn(position, state)
    return _under_way(position, state)


def _set_up_objection(now: Situation) -> str | None:
    ask = read_ask(SET_UP, now.position)
    if ask.back_edges or ask.roll_winner != now.state.roll_winner:
        return "in a game, the dice say who won the set-up roll, and the map gives the back edges."
    return None


def _impossible_roll(now: Situation, ask: TurnAsk) -> str | None:
    """An exhibit goes on with more strikes than the dice can show, but a game does not."""
    workings = TURN.solve(now.position, ask).workings if ask.attack and ask.attack.strikes else None
    if workings and workings.run and workings.run.doubt:
        return "that roll has more strikes than its dice can show."
    return None


def _turn_objection(now: Situation) -> str | None:
    ask = read_ask(TURN, now.position)
    for key in (*_KEPT, "activation") if now.state.phase else _KEPT:
        if getattr(ask, key) != getattr(now.turn, key):
            return f"a move cannot set {key}, which the game keeps for itself."
    if ask.deed and not getattr(getattr(ask, ask.deed), "errata", True):
        return "a game is played with the errata."
    if (ask.next_phase or ask.skip_to) and ask.phase == "power":
        return "powering up costs nothing, so a game never skips it."
    going = ask.advance or ask.step
    if going and going.to and not going.via and going.to == now.field[going.piece].at:
        return f"{going.piece} is on {going.to} already."
    return _impossible_roll(now, ask)


def objection(now: Situation) -> str | None:
    """Why the position's own question is no move in this game."""
    question = question_name(GAME, now.position.scenario)
    if now.is_setting_up:
        return _set_up_objection(now) if question == "set-up" else "the game must be set up first."
    return _turn_objection(now) if question == "turn" else "in a game, every move is part of a turn."
