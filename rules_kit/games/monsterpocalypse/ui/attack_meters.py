"""The counts that an attack changes: health and pools beside the board, and chips for dice on it."""

from collections.abc import Iterable, Iterator

from rules_kit.core.events import Paid
from rules_kit.core.pictures import Callout, Meter
from rules_kit.core.words import sentence

from ..attack.state import AttackRun, Frame
from ..battlefield import Battlefield
from ..state import SUPPLY, PlayerState


def health_meters(now: Battlefield, before: Battlefield) -> Iterator[Meter]:
    """Each monster's health, with a gap where it goes hyper."""
    for one in now.models:
        was = before.by_name.get(one.name, one).health
        if one.kind == "monster" and one.health is not None and (one.at or not one.health):
            most = max(one.health, one.piece.full_health or one.piece.health or 0)
            yield Meter(one.name, one.health, most, "health", one.side, was, one.piece.hyper_at)


def _attackers_pools(run: AttackRun, frame: Frame) -> Iterator[Meter]:
    """A pool is shown only if the scenario gives its size. Otherwise what it gains is."""
    pools, side = frame.pools, run.side
    if not pools.unit_is_assumed:
        yield Meter("Monster Pool", pools.monster or 0, SUPPLY, "action", side)
        yield Meter("Action Dice in play", pools.action_in_play, SUPPLY, "action", side)
        yield Meter("Unit Pool", pools.unit or 0, SUPPLY, "action", side)
    if pools.power is not None:
        yield Meter("Power Pool", pools.power, SUPPLY, "power", side)
    elif run.own_pools.earned:
        yield Meter("Power Dice earned", pools.earned, max(SUPPLY, pools.earned), "power", side)


def _payments(run: AttackRun, stages: Iterable[str]) -> list[Paid]:
    wanted = set(stages)
    events = (event for step in run.steps if step.stage in wanted for event in step.events)
    return [event for event in events if isinstance(event, Paid)]


def _defenders_pools(run: AttackRun, stage: str) -> Iterator[Meter]:
    side, stages = run.opponent_of(run.side), list(run.frames)
    kept = run.start.state.players.get(side, PlayerState())
    so_far = _payments(run, stages[: stages.index(stage) + 1])
    left = {one.key: one.left for one in so_far if one.holder == side}
    units, power = left.get("unit_pool", kept.unit_pool), left.get("power_pool", kept.power_pool)
    if units is not None:
        yield Meter(f"{sentence(side)} Monster Pool", SUPPLY - units, SUPPLY, "action", side)
        yield Meter(f"{sentence(side)} Unit Pool", units, SUPPLY, "action", side)
    if power is not None:
        yield Meter(f"{sentence(side)} Power Pool", power, SUPPLY, "power", side)
    elif run.enemy_earned:
        earned = run.frames[stage].enemy_earned
        yield Meter("Defender earned", earned, max(SUPPLY, earned), "power", side)


def pool_meters(run: AttackRun, stage: str) -> tuple[Meter, ...]:
    """Both players' dice at the end of a stage."""
    return (*_attackers_pools(run, run.frames[stage]), *_defenders_pools(run, stage))


def dice_chips(run: AttackRun, stage: str, *, losses_only: bool = False) -> Iterator[Callout]:
    """A chip for each die that a trigger gives or takes, by a model of the player whose die it is."""
    frame = run.frames[stage]
    triggers = {turn.trigger.special.name: turn.trigger for turn in frame.turns}
    for paid in _payments(run, [stage]):
        trigger, is_power = triggers.get(paid.cause), paid.key == "power_pool"
        dice = paid.amount if is_power else -paid.amount
        if trigger is None or (losses_only and dice > 0):
            continue
        owners = (frame.field[one.name] for one in (trigger.holder, trigger.subject))
        if owner := next((one for one in owners if one.side == paid.holder and one.at), None):
            figure = f"+{dice}" if dice > 0 else f"−{-dice}"
            yield Callout(owner.spaces, figure, "Power Die" if is_power else "Monster Pool")
