"""One moment of a ruling: the board as the events so far have left it, and how it got there."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules_kit.core.after import played
from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Damaged, Entered, Event, Moved, Paid, Removed, TerrainChanged
from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Overlay, Token
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed, signed
from rules_kit.draw.board import Scene
from rules_kit.games import position_of

from .solved import Solved
from .view import Beat, Film

_MOST_CALLOUTS = 6
"""With more points of damage than this, each piece gets one chip for all of its own."""


def steps_by_stop(solved: Solved) -> list[list[Step]]:
    """The steps of each stop on the rail."""
    numbers = {stop.stage: number for number, stop in enumerate(solved.stops)}
    found: list[list[Step]] = [[] for _ in solved.stops]
    number = 0
    for step in solved.ruling.steps if solved.ruling and found else ():
        number = max(number, numbers.get(step.stage, number))
        found[number].append(step)
    return found


def busy_stops(solved: Solved) -> list[int]:
    """The stops that Next rests on."""
    steps = steps_by_stop(solved)
    return [number for number, stop in enumerate(solved.stops) if steps[number] and not stop.idle]


def _with_extras(overlay: Overlay, extras: Sequence[Overlay]) -> Overlay:
    for under in extras:
        overlay = replace(
            overlay,
            marks={**under.marks, **overlay.marks},
            trails=under.trails + overlay.trails,
            legend={**under.legend, **overlay.legend},
            meters=overlay.meters + under.meters,
        )
    return overlay


def _on_board(scene: Scene) -> dict[str, Token]:
    return {token.name: token for token in scene.tokens if token.spaces}


def _callouts(
    events: Sequence[Event], before: Mapping[str, Token], now: Mapping[str, Token]
) -> dict[int, Callout]:
    """A chip for each point of damage, each change to what a piece holds and each figure gone, by event."""
    hurts = [event for event in events if isinstance(event, Damaged) and event.health is not None]
    totals: Counter[str] = Counter()
    for hurt in hurts:
        totals[hurt.piece] += hurt.points
    struck = {event.piece for event in events if isinstance(event, Damaged)}
    seen, found = {**before, **now}, {}
    for number, event in enumerate(events):
        match event:
            case Damaged(piece=name) if event.health is not None and name in seen:
                if len(hurts) <= _MOST_CALLOUTS:
                    found[number] = Callout(seen[name].spaces, f"−{event.points}", event.cause)
                elif name in totals:
                    found[number] = Callout(seen[name].spaces, f"−{totals.pop(name)}", name)
            case Paid(of="piece", holder=name) if name in now:
                what = event.key.capitalize().removesuffix("s" if abs(event.amount) == 1 else "")
                found[number] = Callout(now[name].spaces, signed(event.amount).replace("-", "−"), what)
            case Removed(piece=name) if name in before and name not in now:
                if not before[name].is_floor and before[name].figure != "pod":
                    is_lost = name in struck or before[name].state == "destroyed" or not event.kept
                    found[number] = Callout(before[name].spaces, "✕" if is_lost else "↩", name)
    return found


def _beats(
    events: Sequence[Event], callouts: Mapping[int, Callout], first: int, shown: Sequence[Callout]
) -> Iterator[Beat]:
    """The chips that are `shown` are those of the events, and then the question's own."""
    places = {number: place for place, number in enumerate(callouts)}
    own = {chip.spaces: place for place, chip in enumerate(shown) if place >= len(callouts)}
    for number, event in enumerate(events[first:], first):
        callout = places.get(number)
        match event:
            case Moved():
                yield Beat("move", event.piece, event.path)
            case Damaged():
                yield Beat("callout", event.piece, callout=callout)
            case Paid() if callout is not None:
                yield Beat("callout", event.holder, callout=callout)
            case Removed():
                yield Beat("fall", event.piece, callout=callout)
            case Entered():
                yield Beat("enter", event.piece)
            case TerrainChanged():
                yield Beat("terrain", event.space, callout=own.get((event.space,)))


def _narrated(events: Sequence[Event]) -> str:
    """What these events do on the board, in a sentence for each piece. Empty if they do nothing there."""
    ends = {event.piece: event.path[-1] for event in events if isinstance(event, Moved)}
    damage: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Damaged) and event.health is not None:
            damage[event.piece] += event.points
    clauses = []
    for name in dict.fromkeys([*ends, *damage]):
        deeds = [f"goes to {ends[name]}"] if name in ends else []
        if name in damage:
            deeds.append(f"takes {damage[name]} damage")
        clauses.append(f"{name} {listed(deeds)}")
    if gone := [event.piece for event in events if isinstance(event, Removed)]:
        clauses.append(f"{listed(gone)} {'leave' if gone[1:] else 'leaves'} the board")
    return " ".join(f"{clause}." for clause in clauses)


@dataclass(frozen=True)
class Moment:
    """A ruling at one stop of its trace, or with no stop as a whole."""

    solved: Solved
    stop: int | None = None
    extras: Sequence[Overlay] = ()
    """Marks that lie under the ruling's own."""
    carried_out: bool = False

    @cached_property
    def _by_stop(self) -> list[list[Step]]:
        return steps_by_stop(self.solved)

    @cached_property
    def is_end(self) -> bool:
        return self.stop is None or not any(number > self.stop for number in busy_stops(self.solved))

    @cached_property
    def steps(self) -> Sequence[Step]:
        """Those of this stop alone."""
        if self.stop is not None:
            return self._by_stop[self.stop]
        return self.solved.ruling.steps if self.solved.ruling else ()

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Those that the board shows as having just happened."""
        if not (self.carried_out or self.solved.ui.plays_out):
            return ()
        return tuple(event for step in self.steps for event in step.events)

    @property
    def stage(self) -> str:
        return "" if self.stop is None else self.solved.stops[self.stop].stage

    @property
    def headline(self) -> str:
        """What has just happened. Only the last stop tells how it ends."""
        if self.is_end or not self.steps:
            return self.solved.headline
        telling = [step for step in self.steps if step.events] or self.steps
        own = "" if self.stop is None else self.solved.stops[self.stop].headline
        return own or _narrated(self.events) or telling[-1].text

    def _position_after(self, steps: Sequence[Step]) -> Position[Any]:
        solved, events = self.solved, [event for step in steps for event in step.events]
        # Part way through, two pieces may stand where the game's own checks would not have them.
        with suppress(ScenarioError):
            if events and (scenario := played(solved.game, solved.position, events)):
                return position_of(scenario, solved.house)
        return solved.position

    def _scene_after(self, steps: Sequence[Step]) -> Scene | None:
        if not steps:
            return self.solved.scene(self.solved.position, Overlay())
        overlay = self.solved.frame(steps[-1].stage)
        position = self._position_after(steps) if overlay.tokens is None else self.solved.position
        return self.solved.scene(position, overlay)

    def _steps_until(self, stop: int) -> list[Step]:
        return [step for steps in self._by_stop[:stop] for step in steps]

    @cached_property
    def before(self) -> Scene | None:
        """The board before these events."""
        return self._scene_after(self._steps_until(self.stop or 0))

    @cached_property
    def overlay(self) -> Overlay:
        if self.stop is None:
            return _with_extras(self.solved.overlay, self.extras)
        past = self._steps_until(self.stop + 1)
        return self.solved.frame(past[-1].stage) if past else Overlay()

    @cached_property
    def scene(self) -> Scene | None:
        """The board now."""
        solved = self.solved
        past = self.steps if self.stop is None else self._steps_until(self.stop + 1)
        moves_on = self.overlay.tokens is None and solved.ui.plays_out
        scene = solved.scene(self._position_after(past) if moves_on else solved.position, self.overlay)
        return self.leaving_traces(scene) if scene and self.events else scene

    @property
    def tokens(self) -> Sequence[Token]:
        return self.scene.tokens if self.scene else ()

    def leaving_traces(self, scene: Scene) -> Scene:
        """A scene with a ghost where each figure stood before these events, and their chips."""
        events, before, now = self.events, _on_board(self.before or scene), _on_board(scene)
        left = (event.piece for event in events if isinstance(event, Moved | Removed))
        ghosts = [
            before[name]
            for name in dict.fromkeys(left)
            if name in before and not before[name].is_floor and before[name].figure != "pod"
            if name not in now or now[name].spaces != before[name].spaces
        ]
        callouts = _callouts(events, before, now).values()
        overlay = replace(
            scene.overlay,
            ghosts=(*scene.overlay.ghosts, *ghosts),
            callouts=(*callouts, *scene.overlay.callouts),
        )
        return replace(scene, overlay=overlay)

    def film(self, serial: int, scene: Scene, *, after_dice: bool, seen: Sequence[Event] = ()) -> Film | None:
        """These events, played from the board before them to a scene that has their traces.

        If they only carry on from those that were `seen`, as a retreat does, the film starts there.
        """
        start, first = self.before, 0
        if start is None:
            return None
        callouts = _callouts(self.events, _on_board(start), _on_board(scene))
        if seen and self.events[: len(seen)] == seen != self.events and self.overlay.tokens is None:
            shown = [*self._steps_until(self.stop or 0), Step("", "").causing(*seen)]
            start, first = self.solved.scene(self._position_after(shown), Overlay()) or start, len(seen)
        beats = tuple(_beats(self.events, callouts, first, scene.overlay.callouts))
        return Film(serial, replace(start, overlay=Overlay()), beats, after_dice) if beats else None
