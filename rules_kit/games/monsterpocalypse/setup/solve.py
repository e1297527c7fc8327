"""The question `set-up`: checks what has been placed, and rules on the next deed before the first turn.

Those deeds are the roll, each building, each monster, and beginning the game (rulebook, pp. 24–25).
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules_kit.core.errors import MissingInputError
from rules_kit.core.events import Changed, Entered, Event, Rolled
from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import match
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import counted, listed, sentence

from ..attack.odds import DicePool
from ..geometry import footprint
from ..movement.spaces import Mover
from ..pieces import Model, Piece
from ..state import SUPPLY
from .ask import ROLL_DICE, SetUpAsk
from .edges import EDGES, touches
from .legality import (
    BUILDINGS,
    FOUNDATION,
    MONSTERS,
    START,
    SetUp,
    faults,
    order_faults,
    read_set_up,
    share_of,
    waiting,
)

ROLL = "monpoc.base.setup-roll"
CAUSE = "set-up"


@dataclass(frozen=True)
class Placing:
    """One player's go at putting a building or a monster on the map."""

    stage: str
    side: str
    rule: str
    models: Sequence[Model]
    """Those that it may choose from."""
    spaces: Sequence[str]
    """Where the top left of the base may go."""
    where: str
    """The same in words."""
    steps: Sequence[Step]


def _next_roll(sides: Sequence[str]) -> Chance:
    def enter(faces: Sequence[int]) -> Changes:
        return {"ask.strikes": {sides[0]: sum(faces[:ROLL_DICE]), sides[1]: sum(faces[ROLL_DICE:])}}

    prompt = f"Roll {ROLL_DICE} Action Dice for {sides[0]}, then {ROLL_DICE} for {sides[1]}."
    return Chance(prompt, DicePool(2 * ROLL_DICE, 0, 0).dice, enter)


def _roll(set_up: SetUp, ask: SetUpAsk) -> Ruling:
    if set_up.on_map("building", "monster"):
        raise MissingInputError("Who won the set-up roll? That decides whose turn it is to place.")
    sides, answer = list(set_up.forces), {"legal": True, "stage": "roll"}
    strikes = {match("side", side, sides): count for side, count in ask.strikes.items()}
    steps = [Step(ROLL, f"Each player rolls {ROLL_DICE} Action Dice, and more strikes wins.")]
    if len(strikes) < len(sides):
        return Ruling(
            "Both forces are legal. Roll for set-up.", answer, tuple(steps), needs=_next_roll(sides)
        )
    for side, count in strikes.items():
        rolled = Rolled(f"{ROLL_DICE} Action Dice", count, f"{side}'s set-up roll")
        steps.append(Step(ROLL, f"{sentence(side)} rolls {counted(count, 'strike')}.", events=(rolled,)))
    loser, winner = sorted(sides, key=lambda side: strikes[side])
    if strikes[loser] == strikes[winner]:
        return Ruling("A tie. Both roll again.", answer, tuple(steps), needs=_next_roll(sides))
    text = (
        f"{sentence(loser)} picks the map, and {winner} picks who has which colour of spawn points. "
        f"The board here stands for those choices. {sentence(winner)} places first and plays first."
    )
    steps.append(Step(ROLL, text, events=(Changed("", "roll_winner", winner, CAUSE, of="game"),)))
    return Ruling(f"{sentence(winner)} wins the set-up roll.", answer | {"roll_winner": winner}, tuple(steps))


def _left_over(set_up: SetUp, winner: str) -> dict[str, int]:
    """How many of each side's buildings will find no foundation."""
    builders = [side for side, _ in set_up.building_order(winner)]
    return {
        force.side: len(force.buildings) - builders.count(force.side) for force in set_up.in_order(winner)
    }


def _next_building(set_up: SetUp, winner: str) -> Placing | None:
    order, done = set_up.building_order(winner), len(set_up.on_map("building"))
    if done == len(order):
        return None
    side, colour = order[done]
    turns = f"Players take turns, starting with {winner}. Building {done + 1} of {len(order)} is {side}'s."
    if not all(waiting(force.buildings) for force in set_up.forces.values()):
        turns = f"Only {side} has buildings left, so it carries on alone. It may not hold any back."
    colours = "Green foundations are filled first." if colour == "green" else "No green foundation is empty."
    steps = [Step(BUILDINGS, turns), Step(FOUNDATION, colours)]
    for player, spare in _left_over(set_up, winner).items():
        rest = f", with {counted(spare, 'building')} left over" if spare else ""
        steps.append(Step(BUILDINGS, f"In all, {player} fills {share_of(player, order)} foundations{rest}."))
    models, spaces = waiting(set_up.forces[side].buildings), set_up.empty_foundations(colour)
    return Placing("buildings", side, BUILDINGS, models, spaces, f"on an empty {colour} foundation", steps)


def _next_monster(set_up: SetUp, winner: str) -> Placing | None:
    force = next((force for force in set_up.in_order(winner) if waiting(force.monsters)), None)
    if force is None:
        return None
    grid, models = set_up.field.grid, waiting(force.monsters)
    edge, assumed = set_up.back_edge(force.side)
    mover = Mover(set_up.field, models[0], "place")
    along = (at for at in grid.spaces if touches(grid, footprint(at, 2), edge))
    spaces = [at for at in along if not mover.spot(at).barred]
    text = f"The buildings are in place. {sentence(winner)} won the roll, so all its monsters go down first."
    where = f"on free spaces against the {EDGES[edge]} edge"
    return Placing("monsters", force.side, MONSTERS, models, spaces, where, [Step(MONSTERS, text), *assumed])


def next_placing(set_up: SetUp, winner: str) -> Placing | None:
    """Who places what next, or None once everything is down."""
    return _next_building(set_up, winner) or _next_monster(set_up, winner)


def _placing_faults(placing: Placing, ask: SetUpAsk, kind: str) -> list[str]:
    found = []
    if ask.piece and ask.piece not in (model.name for model in placing.models):
        found.append(f"It is {placing.side}'s go, and {ask.piece} is not a {kind} that it has yet to place.")
    if not placing.spaces:
        found.append(f"There is no room for a {kind} {placing.where}.")
    elif ask.to and ask.to not in placing.spaces:
        found.append(f"A {kind} goes {placing.where} now, so its top left cannot be on {ask.to}.")
    return found


def _place(placing: Placing, ask: SetUpAsk) -> Ruling:
    side, kind = placing.side, placing.models[0].kind
    names, spaces = tuple(model.name for model in placing.models), tuple(placing.spaces)
    answer = {"legal": True, "stage": placing.stage, "side": side, "spaces": list(spaces)}
    ruling = Ruling("", answer, tuple(placing.steps), workings=placing)
    if found := _placing_faults(placing, ask, kind):
        steps = (*(Step(placing.rule, text) for text in found), *placing.steps)
        return replace(
            ruling, verdict="That placing is not allowed.", answer=answer | {"legal": False}, steps=steps
        )
    if ask.piece is None and len(names) > 1:
        needs = Decision(side, f"Which {kind} goes next?", "ask.piece", names)
        return replace(ruling, verdict=f"{sentence(side)} places a {kind} {placing.where}.", needs=needs)
    name = ask.piece or names[0]
    if ask.to is None:
        needs = Decision(side, f"Where does {name} go?", "ask.to", spaces)
        return replace(ruling, verdict=f"{sentence(side)} places {name} {placing.where}.", needs=needs)
    step = Step(placing.rule, f"{name} goes {placing.where}.", events=(Entered(name, ask.to, CAUSE),))
    return replace(
        ruling, verdict=f"{sentence(side)} places {name} on {ask.to}.", steps=(*ruling.steps, step)
    )


def _begin(set_up: SetUp, winner: str) -> Ruling:
    steps = [
        Step(BUILDINGS, "The buildings stand on foundations, placed in turn and green ones first."),
        Step(MONSTERS, "Every monster touches its back edge, at full health."),
        *(step for side in set_up.forces for step in set_up.back_edge(side)[1]),
    ]
    if spare := [one.name for force in set_up.forces.values() for one in waiting(force.buildings)]:
        steps.append(Step(BUILDINGS, f"No foundation is left for {listed(spare)}."))
    dice: list[Event] = []
    for side in set_up.forces:
        dice.append(Changed(side, "unit_pool", SUPPLY, CAUSE, of="player"))
        dice.append(Changed(side, "power_pool", 0, CAUSE, of="player"))
    text = (
        f"Each player has {SUPPLY} Action Dice in the Unit Pool, and {SUPPLY} Power Dice and at least "
        "6 Boost Dice in the Dice Well. Every unit waits in reserves."
    )
    steps.append(Step(START, text, events=tuple(dice)))
    turn: dict[str, Any] = dict.fromkeys(("roll_winner", "activation", "phase", "used")) | {"side": winner}
    events = tuple(Changed("", key, value, CAUSE, of="game") for key, value in turn.items())
    for model in set_up.field.models:
        events += tuple(Changed(model.name, key, None, CAUSE) for key, done in model.record.items() if done)
    text = f"{sentence(winner)} plays first. With an empty Monster Pool, that must be a Unit Activation."
    steps.append(Step(START, text, events=events))
    answer = {"legal": True, "stage": "ready", "side": winner}
    return Ruling(f"The set-up is legal and complete. {sentence(winner)} plays first.", answer, tuple(steps))


def _refusal(reasons: Sequence[Step]) -> Ruling:
    return Ruling("This set-up is not legal.", {"legal": False}, tuple(reasons))


def _solve(position: Position[Piece], ask: SetUpAsk) -> Ruling:
    set_up = read_set_up(position, ask.back_edges)
    if found := faults(set_up):
        return _refusal(found)
    if ask.roll_winner is None:
        return _roll(set_up, ask)
    winner = match("side", ask.roll_winner, set_up.forces)
    if found := list(order_faults(set_up, winner)):
        return _refusal(found)
    placing = next_placing(set_up, winner)
    ruling = _place(placing, ask) if placing else _begin(set_up, winner)
    return replace(
        ruling, answer={**ruling.answer, "roll_winner": winner, "left_over": _left_over(set_up, winner)}
    )


def _next_ask(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Changes:
    if ruling.answer["stage"] == "ready":
        return {"question": "turn", "ask": {}}
    return {"ask.strikes": None, "ask.piece": None, "ask.to": None}


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    return {"roll_winner": StateKey(("roll_winner",))}


SET_UP = Question("Set the game up", SetUpAsk, _solve, next_ask=_next_ask, state_keys=_state_keys)
