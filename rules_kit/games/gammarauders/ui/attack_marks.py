"""What the board shows of a battle, at each stop of its rail or as a whole."""

from collections import Counter
from collections.abc import Iterator

from rules_kit.core.events import Changed, Moved, TerrainChanged
from rules_kit.core.pictures import Callout, Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..battle.ask import AttackAsk
from ..battle.explain import LOSSES, RETREAT
from ..battle.on_board import Fight
from ..pieces import GammaPosition
from .battle_rail import has_reached, popcorn_meters

_REFUGE = "The loser may go here"


def _unseen_losses(fight: Fight, ruling: Ruling) -> Iterator[Callout]:
    """A chip for each loss that is no piece of its own: a weapon, or part of an escort."""
    piece = fight.sides.position.piece
    escorts: Counter[str] = Counter()
    for step in ruling.steps:
        for event in step.events:
            if isinstance(event, Changed) and event.key == "weapon":
                yield Callout((piece(event.holder).space,), "✕", "weapon")
            elif isinstance(event, Changed) and event.key == "escort" and step.rule.endswith("loser-popcorn"):
                escorts[piece(event.holder).space] += 1
    yield from (Callout((space,), f"−{lost}", "escort") for space, lost in escorts.items())


def _flights(fight: Fight, ruling: Ruling) -> list[Trail]:
    """An arrow for each way that the losers have gone."""
    thrown = [retreat.leader.name for retreat in fight.retreats if retreat.thrown]
    events = (event for step in ruling.steps if step.stage == RETREAT for event in step.events)
    arrows = (Trail(one.path, flight=one.piece in thrown) for one in events if isinstance(one, Moved))
    return list(dict.fromkeys(arrows))


def battle_marks(position: GammaPosition, ask: AttackAsk, ruling: Ruling, stage: str = "") -> Overlay:
    """The battle's space and the way to it, and then each loss and retreat once it has happened."""
    fight: Fight | None = ruling.workings
    if fight is None:
        return Overlay()
    sides = fight.sides
    start, end = position.piece(ask.attacker).space, sides.space
    trails = [Trail(sides.charge or (start, end), "warn")] if start != end else []
    trails.append(Trail((end,), "warn", outline=True))
    legend: dict[Tone, str] = {"warn": "The battle"}
    callouts = list(_unseen_losses(fight, ruling)) if stage == LOSSES else []
    if stage in (LOSSES, ""):
        ruins = (event.space for event in ruling.events if isinstance(event, TerrainChanged))
        callouts += (Callout((space,), "✕", "city") for space in ruins)
    marks = {}
    if fight.may_flee and has_reached(stage, RETREAT):
        marks = {space: Mark("", "good", _REFUGE) for space in fight.retreats[0].spaces}
        trails += _flights(fight, ruling)
    if marks:
        legend["good"] = _REFUGE
    players = sides.attack.own.head.player, sides.defence.own.head.player
    meters = popcorn_meters(sides.battle, ruling, players, stage)
    return Overlay(marks, tuple(trails), legend, meters, callouts=tuple(callouts))
