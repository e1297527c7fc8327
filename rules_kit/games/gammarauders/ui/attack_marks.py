"""What the board shows of a battle, at each stop of its rail or as a whole."""

from collections import Counter

from rules_kit.core.events import Changed, Moved, TerrainChanged
from rules_kit.core.pictures import Callout, Mark, Overlay, Tone, Trail
from rules_kit.core.ruling import Ruling

from ..battle.ask import AttackAsk
from ..battle.explain import LOSSES, RETREAT
from ..battle.on_board import Fight
from ..pieces import GammaPosition
from .battle_rail import has_reached, popcorn_meters

_REFUGE = "The loser may go here"


def _escort_losses(fight: Fight, ruling: Ruling) -> list[Callout]:
    """A chip for what each escort loses, since its units are no pieces of their own."""
    losses = (
        one for step in ruling.steps if step.rule == "gamma.battle.loser-popcorn" for one in step.events
    )
    bioborgs = Counter(one.holder for one in losses if isinstance(one, Changed) and one.key == "escort")
    piece = fight.sides.position.piece
    return [Callout((piece(name).space,), f"−{lost}", "escort") for name, lost in bioborgs.items()]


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
    callouts = []
    if stage in (LOSSES, ""):
        callouts = _escort_losses(fight, ruling)
        ruins = (event.space for event in ruling.events if isinstance(event, TerrainChanged))
        callouts += (Callout((space,), "✕", "city") for space in ruins)
    marks = {}
    if fight.may_flee and has_reached(stage, RETREAT):
        marks = {space: Mark("", "good", _REFUGE, keep_clear=True) for space in fight.retreats[0].spaces}
        trails += _flights(fight, ruling)
    if marks:
        legend["good"] = _REFUGE
    players = sides.attack.own.head.player, sides.defence.own.head.player
    meters = popcorn_meters(sides.battle, ruling, players, stage)
    return Overlay(marks, tuple(trails), legend, meters, callouts=tuple(callouts))
