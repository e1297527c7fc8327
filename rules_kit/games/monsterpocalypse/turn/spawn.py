"""The question `spawn`: one unit enters on a spawn point (rulebook, p. 27)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pydantic import Field

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import PieceName, Schema, SpaceName
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed

from ..battlefield import Battlefield, battlefield
from ..caveats import refusal, with_caveats
from ..choices import Choices
from ..conditions import at_work
from ..movement.effects import EFFECTS
from ..movement.moves import Workings, carried_out, move
from ..movement.spaces import Mover
from ..movement.walk import enter_play
from ..pieces import Model, Piece, asked_model
from ..pools import dice_text
from ..resolution import Resolution
from ..state import Pool, action_pool_key
from ..triggers import Trigger, finish_damage, goes_ahead

RULE = "monpoc.base.spawn"


class SpawnAsk(Schema):
    piece: PieceName = Field(title="Unit to spawn")
    to: SpaceName | None = Field(default=None, title="Spawn point")
    shove: SpaceName | None = Field(default=None, title="Move the unit there to")
    pool: Pool | None = Field(default=None, title="Action Dice in the Unit Pool")
    choices: Choices


def spawn_points(field: Battlefield, side: str) -> Iterator[Model]:
    """A side's own spawn points, and the neutral ones whose activators its units hold."""
    for point in field.in_play:
        if point.kind != "spawn-point":
            continue
        holders = (field.holder(one, side) for one in field.beside(point) if one.kind == "activator")
        if point.side == side or (not point.side and any(one and one.kind == "unit" for one in holders)):
            yield point


def _faults(unit: Model, points: list[str], to: str | None) -> list[Step]:
    faults = {
        "Only units are spawned.": unit.kind != "unit",
        f"{unit.name} is on the map already, not in reserves.": bool(unit.at),
        "This side has no spawn point that it can use.": not points,
        f"{to} is not a spawn point that this side can use.": bool(points and to and to not in points),
    }
    return [Step(RULE, text) for text, holds in faults.items() if holds]


def _discounted(run: Resolution, unit: Model, cost: int) -> int:
    """A unit's Cost after the discounts that its player uses. Those that suit fewer units are used first."""
    for held in sorted(at_work(run.field, unit, "discount"), key=lambda held: not held.special.faction):
        if cost and goes_ahead(run, Trigger(held.special, unit, unit, held.carrier, unit.side)):
            cost = max(0, cost - held.effect.amount)
            run.say(
                held.rule, f"{held.special.name}, from {held.carrier.name}, brings its Cost down to {cost}."
            )
    return cost


def _spawn(run: Resolution, unit: Model, ask: SpawnAsk) -> Ruling:
    points, to = [point.spaces[0] for point in spawn_points(run.field, unit.side)], ask.to
    workings = Workings(room=tuple(points))

    def refused(steps: list[Step]) -> Ruling:
        verdict = f"{unit.name} cannot spawn on {to}." if to else f"{unit.name} cannot spawn."
        return replace(refusal(verdict, steps), workings=workings)

    if faults := _faults(unit, points, to):
        return refused(faults)
    printed = unit.need("cost", unit.piece.cost)
    run.say(RULE, f"{unit.name} has a Cost of {dice_text(printed, 'Action')}.")
    player = unit.side or unit.name
    needs = None if to else Decision(player, f"Where does {unit.name} spawn?", "ask.to", tuple(points))
    blocker = next((one for one in run.field.under([to] if to else []) if one.kind == "unit"), None)
    if blocker:
        run.say(RULE, f"{blocker.name} is on {to}. For 1 more die, move it to an adjacent space.")
        run.promised.add(unit.name)
        aside = move(run, Mover(run.field, blocker, "place"), 1, ask.shove, effects=EFFECTS)
        workings, spaces = aside.workings, tuple(at for at in aside.answer["reach"] if at != to)
        if not aside.answer["legal"] or ask.shove == to or not spaces:
            return refused([*aside.steps, Step(RULE, f"{blocker.name} has to go somewhere else.")])
        if aside.needs:
            run.tell(aside.steps[len(run.steps) :])
            needs = Decision(player, f"Where does {blocker.name} go?", "ask.shove", spaces)
    elif ask.shove:
        run.say(RULE, "No unit is in the way, so none is moved aside.")
    # Moving a unit aside is paid for first, and may change which buildings are secured.
    dice = _discounted(run, unit, printed) + (1 if blocker else 0)
    cost, steps = dice_text(dice, "Action"), [replace(step, events=()) for step in run.steps]
    if ask.pool is not None and ask.pool < dice:
        return refused([*steps, Step(RULE, f"That takes {cost}, and the Unit Pool holds {ask.pool}.")])
    answer = {"legal": True, "dice": dice, "spaces": points}
    if needs or to is None:
        where = f"once {blocker.name} is moved aside" if blocker else f"on {listed(points, 'or')}"
        verdict = f"{unit.name} can spawn {where}, for {cost}."
        return Ruling(verdict, answer, tuple(steps), needs=needs, workings=workings)
    if barred := Mover(run.field, unit, "place").spot(to).barred:
        return refused(barred)
    pools = run.pools_of(unit.side)
    pools.hold("unit", ask.pool)
    run.record(*pools.spend("unit", dice, "spawning"))
    enter_play(run, unit, to, "spawning")
    finish_damage(run, EFFECTS)
    if run.field[unit.name].at:
        run.say(RULE, "It may advance and attack this turn.")
    fate = f" {blocker.name} is destroyed." if blocker and blocker.name in run.destroyed else ""
    verdict = f"{unit.name} spawns on {to} for {cost}.{fate}"
    return Ruling(verdict, answer, tuple(run.steps), workings=replace(workings, outline=(to,)))


def _solve(position: Position[Piece], ask: SpawnAsk) -> Ruling:
    field = battlefield(position)
    unit = field[ask.piece]
    run = Resolution(field, unit.side, ask.choices)
    return with_caveats(
        position, carried_out(run, lambda: _spawn(run, unit, ask)), ask.piece, parts=run.parts
    )


def _next_ask(position: Position[Piece], ask: SpawnAsk, ruling: Ruling) -> Changes:
    return {"ask.to": None, "ask.shove": None, "ask.choices": None}


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    unit = asked_model(position, "piece")
    return {"pool": action_pool_key(unit.side, "unit")} if unit else {}


SPAWN = Question("Can this unit spawn?", SpawnAsk, _solve, next_ask=_next_ask, state_keys=_state_keys)
