"""The question `spawn`: one unit enters on a spawn point (rulebook, p. 27)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from pydantic import Field

from rules_kit.core.board.spaces import reading_order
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
from ..movement.search import placing
from ..movement.spaces import Mover
from ..movement.walk import enter_play, walk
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


def _discounted(run: Resolution, unit: Model) -> int:
    """A unit's Cost after the discounts that its player uses. Those that suit fewer units are used first."""
    cost = unit.need("cost", unit.piece.cost)
    for held in sorted(at_work(run.field, unit, "discount"), key=lambda held: not held.special.faction):
        if cost and goes_ahead(run, Trigger(held.special, unit, unit, held.carrier, unit.side)):
            cost = max(0, cost - held.effect.amount)
            run.say(
                held.rule, f"{held.special.name}, from {held.carrier.name}, brings its Cost down to {cost}."
            )
    return cost


def _blocker(field: Battlefield, at: str | None) -> Model | None:
    return next((one for one in field.under([at] if at else []) if one.kind == "unit"), None)


def _obstacles(field: Battlefield, unit: Model, at: str) -> list[Step]:
    """What keeps a unit off a spawn point, even once any unit there is moved aside."""
    blocker = _blocker(field, at)
    return Mover(field.without(blocker.name) if blocker else field, unit, "place").spot(at).barred


def _prices(run: Resolution, unit: Model, at: str) -> dict[str, int]:
    """The Action Dice that spawning on a point takes, by the space to which the unit there is moved.

    That move comes first, and may win or lose a discount. A point with no unit on it is its own only key.
    """

    def price(aside: Mover | None, space: str) -> int:
        trial = Resolution(run.field, unit.side, {})
        trial.tell(run.steps)
        if aside:
            trial.promised.add(unit.name)
            walk(trial, aside, placing(aside, space), "spawning")
            finish_damage(trial, EFFECTS)
        trial.given_choices = run.given_choices
        return _discounted(trial, unit) + (1 if aside else 0)

    blocker = _blocker(run.field, at)
    if blocker is None:
        return {at: price(None, at)}
    mover, spaces = Mover(run.field, blocker, "place"), run.field.grid.neighbours(at)
    return {to: price(mover, to) for to in sorted(spaces, key=reading_order) if not mover.spot(to).barred}


def _why_closed(run: Resolution, unit: Model, at: str, prices: Mapping[str, int], pool: int | None) -> str:
    """Why a unit cannot spawn on one of its side's points, or nothing if it can."""
    if obstacles := _obstacles(run.field, unit, at):
        return f"{at} is blocked. {obstacles[0].text}"
    if not prices:
        return f"The unit on {at} has nowhere to go."
    if pool is not None and pool < (least := min(prices.values())):
        return f"On {at} it takes {dice_text(least, 'Action')}, and the Unit Pool holds {pool}."
    return ""


def _survey(run: Resolution, unit: Model, prices: Mapping[str, Mapping[str, int]]) -> Ruling:
    """The ruling before a point is chosen. `prices` has only those that are open, and `dice` is the least."""
    if not prices:
        return refusal(f"{unit.name} cannot spawn.", _untaken(run))
    least = {at: min(ways.values()) for at, ways in prices.items()}
    for at, dice in least.items():
        if blocker := _blocker(run.field, at):
            run.say(RULE, f"On {at} it takes {dice_text(dice, 'Action')}, with moving {blocker.name} aside.")
    dice = min(least.values())
    cheapest = [at for at in least if least[at] == dice]
    verdict = f"{unit.name} can spawn on {listed(cheapest, 'or')}, for {dice_text(dice, 'Action')}."
    if dearer := [at for at in least if at not in cheapest]:
        verdict += f" It costs more on {listed(dearer, 'or')}."
    needs = Decision(unit.side or unit.name, f"Where does {unit.name} spawn?", "ask.to", tuple(least))
    return Ruling(verdict, {"legal": True, "dice": dice}, _untaken(run), needs=needs)


def _untaken(run: Resolution) -> tuple[Step, ...]:
    """The steps so far, for a spawn that does not happen yet."""
    return tuple(replace(step, events=()) for step in run.steps)


def _spawn_on(run: Resolution, unit: Model, ask: SpawnAsk, to: str, prices: Mapping[str, int]) -> Ruling:
    """The ruling once a point is chosen. Its workings are those of moving a unit aside, if one is there."""
    blocker, workings = _blocker(run.field, to), Workings()

    def refused(*steps: Step) -> Ruling:
        return replace(refusal(f"{unit.name} cannot spawn on {to}.", steps), workings=workings)

    if obstacles := _obstacles(run.field, unit, to):
        return refused(*obstacles)
    if blocker:
        run.say(RULE, f"{blocker.name} is on {to}. For 1 more die, move it to an adjacent space.")
        run.promised.add(unit.name)
        aside = move(run, Mover(run.field, blocker, "place"), 1, ask.shove, effects=EFFECTS)
        workings = aside.workings
        if not aside.answer["legal"] or ask.shove == to or not prices:
            return refused(*aside.steps, Step(RULE, f"{blocker.name} has to go somewhere else."))
        run.tell(aside.steps[len(run.steps) :])
    elif ask.shove:
        run.say(RULE, "No unit is in the way, so none is moved aside.")
    dice = _discounted(run, unit) + (1 if blocker else 0)
    if blocker and not ask.shove:
        if set(prices.values()) != {dice}:
            run.say(RULE, f"{blocker.name} is moved first, and where it goes may win or lose a discount.")
        dice = min(prices.values())
    cost, answer = dice_text(dice, "Action"), {"legal": True, "dice": dice}
    if ask.pool is not None and ask.pool < dice:
        return refused(*_untaken(run), Step(RULE, f"That takes {cost}, and the Unit Pool holds {ask.pool}."))
    if blocker and not ask.shove:
        spaces = tuple(at for at, price in prices.items() if ask.pool is None or price <= ask.pool)
        needs = Decision(unit.side or unit.name, f"Where does {blocker.name} go?", "ask.shove", spaces)
        verdict = f"{unit.name} can spawn once {blocker.name} is moved aside, for {cost}."
        return Ruling(verdict, answer, _untaken(run), needs=needs, workings=workings)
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


def _spawn(run: Resolution, unit: Model, ask: SpawnAsk) -> Ruling:
    points = [point.spaces[0] for point in spawn_points(run.field, unit.side)]
    if faults := _faults(unit, points, ask.to):
        verdict = f"{unit.name} cannot spawn on {ask.to}." if ask.to else f"{unit.name} cannot spawn."
        return replace(refusal(verdict, faults), workings=Workings(room=tuple(points)))
    run.say(RULE, f"{unit.name} has a Cost of {dice_text(unit.need('cost', unit.piece.cost), 'Action')}.")
    prices = {at: _prices(run, unit, at) for at in points}
    closed = {at: why for at in points if (why := _why_closed(run, unit, at, prices[at], ask.pool))}
    room = [at for at in points if at not in closed]
    if ask.to:
        ruling = _spawn_on(run, unit, ask, ask.to, prices[ask.to])
    else:
        _discounted(run, unit)
        run.tell(Step(RULE, why) for why in closed.values())
        ruling = _survey(run, unit, {at: prices[at] for at in room})
    answer = {**ruling.answer, "spaces": room} if ruling.answer["legal"] else ruling.answer
    workings = replace(ruling.workings or Workings(), room=tuple(room))
    return replace(ruling, answer=answer, workings=workings)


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
