"""What the board shows of a move, an Action, a spawn, powering up, and how two models touch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.events import Changed, Damaged, Moved, Paid, Removed
from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Mark, Meter, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..actions.ask import ActionAsk
from ..geometry import base_to_base
from ..movement.explain import price
from ..movement.moves import Reach, Workings
from ..movement.search import Route
from ..movement.spaces import Mover
from ..pieces import Model, Piece, model_of, models_of
from ..relations import RelationAsk
from ..state import SUPPLY
from ..turn.spawn import SpawnAsk

_REACH: Mapping[Tone, str] = {
    "good": "may end here",
    "warn": "safe, but a shorter way hurts",
    "bad": "the least damage that it takes to get here",
}
_WORTH: Mapping[Tone, str] = {
    "good": "pays a Power Die",
    "warn": "pays nothing",
    "bad": "costs your opponent a die",
}


def legend_for(marks: Mapping[str, Mark], words: Mapping[Tone, str]) -> dict[Tone, str]:
    """The lines of a legend whose tones are on the board."""
    tones = {mark.tone for mark in marks.values()}
    return {tone: text for tone, text in words.items() if tone in tones}


def pool_meters(unit_pool: int, whose: str, side: str = "") -> tuple[Meter, ...]:
    """A player's two pools of Action Dice."""
    return (
        Meter(f"{whose} Unit Pool", unit_pool, SUPPLY, "action", side),
        Meter(f"{whose} Monster Pool", SUPPLY - unit_pool, SUPPLY, "action", side),
    )


def health_meter(model: Model, ruling: Ruling) -> Meter:
    """A monster's health once a ruling's deed is done."""
    health = model.health or 0
    full = max(health, model.piece.full_health or 0)
    for event in ruling.events:
        match event:
            case Damaged(piece=model.name, health=int(left)):
                health = left
            case Changed(holder=model.name, key="health", value=int(left)):
                health = left
    return Meter(model.name, health, full, "health", model.side, gap_after=model.piece.hyper_at or None)


def paid_down(ruling: Ruling, side: str, key: str, dice: int) -> int:
    """What a player's `unit_pool` or `power_pool` holds once a ruling's deed is done."""
    for event in ruling.events:
        if isinstance(event, Paid) and (event.holder, event.key) == (side, key) and event.left is not None:
            dice = event.left
    return dice


def _mark(mover: Mover, shortest: Route, safest: Route) -> Mark:
    note, base = price(mover, shortest), mover.model.size
    if shortest.damage > safest.damage:
        note += f" with {shortest.damage} damage, or {safest.cost}"
    if safest.damage:
        return Mark(f"−{safest.damage}", "bad", f"{note} with {safest.damage} damage", base)
    if shortest.damage:
        return Mark(str(safest.cost), "warn", f"{note} in safety", base)
    return Mark(str(shortest.cost), "good", note, base)


def _reach(reach: Reach) -> Overlay:
    """Where a model may end and at what risk. Once it has a route, that stands out on a plain region."""
    mover, found, route, size = reach.mover, reach.ends, reach.route, reach.mover.model.size
    marks = {at: _mark(mover, found.shortest[at], safe) for at, safe in found.safest.items() if safe.before}
    trails: tuple[Trail, ...] = ()
    if route and route.before:
        marks = {at: replace(marks[at], label=str(found.safest[at].cost), tone="good") for at in marks}
        path = tuple(leg.at for leg in route.legs)
        marks[path[-1]] = replace(marks[path[-1]], label="")  # The route has its own number there.
        marks[path[0]] = Mark("", "good", "where it starts", size)
        trails = (Trail(path, "good", size, costs=tuple(leg.cost for leg in route.legs[1:])),)
    return Overlay(marks, trails, legend_for(marks, _REACH), mover=mover.model.name)


def move_overlay(position: Position[Piece], ask: Any, ruling: Ruling) -> Overlay:
    """The reach, and the health of a monster that could be hurt on the way."""
    reach: Reach | None = ruling.workings.reach
    if reach is None:
        return Overlay()
    model = reach.mover.model
    at_risk = model.health and any(route.damage for route in reach.ends.shortest.values())
    return replace(_reach(reach), meters=(health_meter(model, ruling),) if at_risk else ())


def _room(model: Model, spaces: Sequence[str], to: str | None) -> Overlay:
    """Where an Action can put a model. One on the map is outlined until it goes."""
    mark = Mark("", "good", f"{model.name} may go here", model.size)
    trails: tuple[Trail, ...] = ()
    if model.at:
        trails = (Trail((model.at, to)) if to and to in spaces else Trail(model.spaces, outline=True),)
    return Overlay(dict.fromkeys(spaces, mark), trails, {"good": mark.note})


def action_overlay(position: Position[Piece], ask: ActionAsk, ruling: Ruling) -> Overlay:
    workings: Workings = ruling.workings
    if workings.reach:
        return _reach(workings.reach)
    overlay = Overlay()
    if workings.entering:
        overlay = _room(workings.entering, workings.room, ask.to)
    elif ask.swap_with:
        moves = (event for event in ruling.events if isinstance(event, Moved))
        trails = (Trail(move.path, base=model_of(position.piece(move.piece)).size) for move in moves)
        overlay = Overlay(trails=tuple(trails))
    elif workings.outline and not any(isinstance(event, Moved | Removed) for event in ruling.events):
        overlay = Overlay(trails=(Trail(workings.outline, outline=True),))
    if ask.die_to and (theirs := ruling.answer.get("enemy_unit_pool", ask.enemy_unit_pool)) is not None:
        return replace(overlay, meters=pool_meters(theirs, "Their"))
    models = (model_of(piece) for piece in position.pieces)
    meters = [(one.health, health_meter(one, ruling)) for one in models if one.health and one.at]
    return replace(overlay, meters=tuple(replace(now, was=was) for was, now in meters if now.value != was))


def spawn_overlay(position: Position[Piece], ask: SpawnAsk, ruling: Ruling) -> Overlay:
    workings: Workings = ruling.workings
    if workings.reach:
        overlay = _reach(workings.reach)
    else:
        marks = dict.fromkeys(workings.room, Mark("", "good", "your spawn point"))
        overlay = Overlay(marks, legend=legend_for(marks, {"good": "your spawn point"}))
    if ask.pool is None:
        return overlay
    side = model_of(position.piece(ask.piece)).side
    return replace(overlay, meters=pool_meters(paid_down(ruling, side, "unit_pool", ask.pool), "Your", side))


def _bonuses(position: Position[Piece], ruling: Ruling) -> Iterator[Callout]:
    """A chip by a model whose own rule pays a Power Die."""
    for paid in (event for event in ruling.events if isinstance(event, Paid) and event.amount > 0):
        owners = (one for one in models_of(position) if one.at and paid.cause in one.printed())
        paying = (one for one in owners if one.side == paid.holder or one.name in ruling.answer["secured"])
        if model := next(paying, None):
            yield Callout(model.spaces, f"+{paid.amount}", paid.cause)


def power_up_overlay(position: Position[Piece], ask: Any, ruling: Ruling) -> Overlay:
    zones = {"pays": Mark("+1"), "nothing": Mark("0", "warn", always=True), "drains": Mark("−1", "bad")}
    buildings = {
        "pays": Mark("+1", "good", "secured"),
        "nothing": Mark("0", "warn", "not secured", always=True),
    }
    marks = {}
    for name, worth in ruling.workings.items():
        model = model_of(position.piece(name))
        mark = buildings[worth] if model.kind == "building" else zones[worth]
        marks[model.spaces[0]] = replace(mark, base=model.size)
    meters = (
        Meter("Your Power Pool", ruling.answer["power_pool"], SUPPLY, "power"),
        Meter("Their Power Pool", ruling.answer["enemy_power_pool"], SUPPLY, "power"),
    )
    return Overlay(marks, (), legend_for(marks, _WORTH), meters, callouts=tuple(_bonuses(position, ruling)))


def relation_overlay(position: Position[Piece], ask: RelationAsk, ruling: Ruling) -> Overlay:
    one, other = model_of(position.piece(ask.piece)), model_of(position.piece(ask.other))
    around = {near for space in other.spaces for near in position.grid.neighbours(space)}
    ring = sorted(around - {*other.spaces, *one.spaces})
    edge, corner = Mark("", "good", "base-to-base"), Mark("", "info", "adjacent only")
    marks = {space: edge if base_to_base([space], other.spaces) else corner for space in ring}
    legend = {edge.tone: f"base-to-base with {other.name}", corner.tone: "adjacent, but only at a corner"}
    return Overlay(marks, legend=legend)
