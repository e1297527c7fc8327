"""The `move` question: where a piece can end its move."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Question
from rules_kit.core.pictures import Mark, Overlay, Sheet, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted, listed, sentence

from ..battle.ranges import targets
from ..cities import trash_action
from ..edits import Edit
from ..pieces import (
    GammaPiece,
    GammaPosition,
    asked,
    first_unit,
    has_passed,
    of_kind,
    options,
    rivals,
    unit_form,
)
from ..units import MONSTERS, POPCORN, TERRAIN_NAMES, UNITS, roll_call
from .allowance import Move, pace_of, riders_and_walkers
from .search import MoveSearch
from .terrain import barred

_LEGEND: dict[Tone, str] = {
    "good": "Can end here (spaces moved)",
    "info": "Entering ends the move",
    "warn": "Meets an enemy Mine",
    "bad": "Cannot enter",
}


def _overlay(route: MoveSearch) -> Overlay:
    marks = {space: Mark("×", "bad", ban.text) for space, ban in route.barred.items()}
    for space, cost in route.costs.items():
        halt = route.ground.halt(space) if cost else None
        if not route.faults and route.hits_mine(space):
            marks[space] = Mark(str(cost), "warn", _LEGEND["warn"])
        else:
            marks[space] = Mark(str(cost), "info", halt.text) if halt else Mark(str(cost))
    tones = {mark.tone for mark in marks.values()}
    return Overlay(marks, legend={tone: text for tone, text in _LEGEND.items() if tone in tones})


def solve(position: GammaPosition, ask: Move) -> Ruling:
    """Every space where the move can end, and with `to`, the way there or the reasons against."""
    route = MoveSearch(position, ask)
    name, steps, overlay = route.mover.name, route.pace.steps, _overlay(route)
    answer: dict[str, Any] = {"reach": route.costs, "legal": not route.faults}
    if route.faults:
        return Ruling(f"{name} cannot make that move.", answer, (*steps, *route.faults), overlay)
    if ask.to is None:
        notes = [note for note in route.notes if note.rule != "gamma.terrain.plains" and note not in steps]
        notes.sort(key=lambda note: note not in route.barred.values())
        mined = [mine.space for mine in of_kind(position, "mine") if route.costs.get(mine.space)]
        met = [route.ground.meetings(space)[-1] for space in dict.fromkeys(mined)]
        ends = [space for space in route.costs if space != route.start]
        where = listed(ends, "or") if len(ends) <= 2 else f"any of {len(ends)} other spaces"
        verdict = f"{name} can move to {where}." if ends else f"{name} must stay where it is."
        return Ruling(verdict, answer, (*steps, *notes, *met), overlay)
    if ask.to not in route.costs:
        marks = {**overlay.marks, ask.to: Mark("×", "bad", "Out of reach")}
        overlay = replace(overlay, marks=marks, legend={**overlay.legend, "bad": "Out of reach"})
        steps = [*steps, *route.why_not(ask.to)]
        return Ruling(f"{name} cannot reach {ask.to}.", answer | {"legal": False}, tuple(steps), overlay)
    path = route.path(ask.to)
    mines = [
        mine.name for mine in of_kind(position, "mine") if mine.at in path[1:] and rivals(route.mover, mine)
    ]
    answer |= {"path": path, "spaces": len(path) - 1, "mines": mines}
    verdict = (
        f"{name} reaches {ask.to} in {counted(len(path) - 1, 'space')}" if path[1:] else f"{name} stays put"
    )
    verdict += ", but meets an enemy Mine." if mines else "."
    overlay = replace(overlay, trails=(Trail(tuple(path), "good"),) if path[1:] else ())
    return Ruling(verdict, answer, (*steps, *route.walk(ask.to)), overlay)


def _made(position: GammaPosition, ask: Move, end: str) -> Changes:
    mover, edit = position.piece(ask.piece), Edit(position)
    edit.set(mover, at=end)
    if pace_of(position, ask).stands:
        edit.set(mover, prone=False)
        edit.burn(mover, ask.stand == "pod")
    if ask.help_up:
        edit.set(position.piece(ask.help_up), prone=False)
    if mover.kind in POPCORN and mover.carrying_pod and not POPCORN[mover.kind].carries_pod:
        edit.set(mover, carrying_pod=False)
        edit.drop_pods(mover.space, 1)
    if ask.pick_up:
        heap = position.piece(ask.pick_up)
        if mover.kind in MONSTERS:
            edit.add_pods(mover, heap.held)
        else:
            edit.set(mover, carrying_pod=True)
        edit.add_pods(heap, -heap.held if mover.kind in MONSTERS else -1)
    return edit.then_move(mover)


def _fixed(key: str, label: str, changes: Changes) -> Button:
    return Button(key, label, lambda _: changes)


def _label(position: GammaPosition, ask: Move, end: str) -> str:
    deeds = {
        "stand up": pace_of(position, ask).stands,
        f"move to {end}": end != position.piece(ask.piece).at,
        f"pick up {ask.pick_up}": ask.pick_up,
        f"help {ask.help_up} up": ask.help_up,
    }
    return sentence(listed(deed for deed, wanted in deeds.items() if wanted))


def _moves(position: GammaPosition, ask: Move, ruling: Ruling) -> Iterator[Button]:
    mover = position.piece(ask.piece)
    end = ask.to or mover.space
    if not ruling.answer["legal"] or end not in ruling.answer["reach"]:
        return
    if end != mover.at or ask.pick_up or ask.help_up or pace_of(position, ask).stands:
        yield Button("move", _label(position, ask, end), lambda _: _made(position, ask, end))
    heap = next((heap for heap in of_kind(position, "pod") if heap.at == end), None)
    if heap and not ask.pick_up:
        with_pod = ask.model_copy(update={"pick_up": heap.name})
        route = MoveSearch(position, with_pod)
        if not route.faults and end in route.costs:
            yield Button("pick-up", _label(position, with_pod, end), lambda _: _made(position, with_pod, end))


def _actions(position: GammaPosition, ask: Move, ruling: Ruling) -> list[Button]:
    mover = position.piece(ask.piece)
    actions = list(_moves(position, ask, ruling))
    if ask.to not in (None, mover.at):
        return actions
    actions += trash_action(position, mover)
    if mover.kind in UNITS and not mover.stunned and not has_passed(position, mover):
        for target in targets(position, mover)[:3]:
            battle = {"question": "attack", "ask": {"attacker": mover.name, "target": target.name}}
            actions.append(_fixed(f"attack-{target.name}", f"Attack {target.name}", battle))
    if mover.stunned or mover.ram_stunned:
        edit = Edit(position)
        edit.set(mover, stunned=False, ram_stunned=False)
        actions.append(_fixed("recover", "Its next turn is over: end the stun", edit.then_move(mover)))
    return actions


def _limits(position: GammaPosition, ask: Move, ruling: Ruling) -> Sheet | None:
    mover = position.piece(ask.piece)
    if not mover.escort:
        return None

    def row(label: str, speed: int | None, kinds: list[str]) -> tuple[str, str, str]:
        shut = [name for key, name in TERRAIN_NAMES.items() if any(barred(position, k, key) for k in kinds)]
        return label, "any" if speed is None else str(speed), ", ".join(shut) or "nothing"

    riders, walkers = riders_and_walkers(mover)
    rows = [row(mover.name, UNITS[mover.kind].speed, [mover.kind])]
    rows += [row(roll_call({kind: n}), POPCORN[kind].speed, [kind]) for kind, n in Counter(walkers).items()]
    if riders:
        rows.append((counted(len(riders), "passenger"), "carried", "nothing"))
    rows.append(row("Together", pace_of(position, ask).spaces, walkers))
    return Sheet("Who sets which limit", ("Who", "Spaces", "Cannot enter"), tuple(rows), len(rows) - 1)


def _form(position: GammaPosition) -> list[Input]:
    mover, given = asked(position, "piece"), position.scenario.get("ask", {})
    inputs = unit_form(position)
    if (mover and mover.prone) or "stand" in given:
        inputs.append(Input("ask.stand", options={"points": "Giving up 3 points", "pod": "Burning a Pod"}))
    fallen = [piece for piece in of_kind(position, "bioborg") if piece.prone and piece is not mover]
    for key, pieces in (("pick_up", of_kind(position, "pod")), ("help_up", fallen)):
        if pieces or key in given:
            inputs.append(Input(f"ask.{key}", options=options(pieces) or None))
    return inputs


def _click(position: GammaPosition, space: str) -> Changes | None:
    mover = asked(position, "piece")
    return {"ask.to": space} if mover and mover.at != space else None


MOVE: Question[GammaPiece, Move] = Question(
    "Where can it move?",
    Move,
    solve,
    form=_form,
    suggest=first_unit,
    click=_click,
    hint="Click a space to see the way there.",
    actions=_actions,
    figures={"limits": _limits},
)
