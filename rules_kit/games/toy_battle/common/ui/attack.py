"""How a reader aims an attack in either conversion, and how its bands of range are drawn."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Mark, Sheet, Tone
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button
from rules_kit.core.words import counted, signed

from ..combatant import C, occupants
from ..hit_tables import HitTable
from .forms import centre_of, fill_gaps, first_piece

_TONES: Mapping[int, Tone] = {-2: "band1", -1: "band2", 0: "band3", 1: "band4", 2: "band5"}


def suggest_attack(position: Position[C]) -> Changes:
    wanted: dict[str, Any] = {"attack": "ranged"}
    if position.board and position.asked("pips") is None:
        attacker = position.asked("from") or first_piece(position, but=position.asked("to"))
        if attacker:
            target = first_piece(position, but=attacker) or centre_of(position.board)
            wanted |= {"from": attacker, "to": target}
    return fill_gaps(position, wanted)


def click_target(position: Position[C], space: str) -> Changes | None:
    """A click aims at a space or piece. The attacker and its target are picked up instead."""
    piece = occupants(position).get(space)
    if piece and piece.name in (position.asked("from"), position.asked("to")):
        return None
    return {"ask.to": piece.name if piece else space}


def reply_buttons(position: Position[C], attacker: str | None, target: str | None) -> list[Button]:
    """What a piece that has been attacked can do next."""
    pieces = {piece.name: piece for piece in position.pieces}
    if attacker == target or attacker not in pieces or target not in pieces:
        return []
    buttons = [Button("swap", "Attack back", {"ask.from": target, "ask.to": attacker})]
    if pieces[target].distance is not None:
        move = {"question": "move", "ask": {"piece": target, "pace": "walk"}}
        buttons.append(Button("turn-move", f"Now move {target}", move))
    return buttons


@lru_cache(maxsize=512)
def modifier_mark(distance: int, unit: str, modifier: int) -> Mark:
    note = f"{counted(distance, unit)} away, modifier {signed(modifier)}"
    return Mark(signed(modifier), _TONES[modifier], note)


def band_legend(table: HitTable, marks: Mapping[str, Mark]) -> dict[Tone, str]:
    """What each tone among the marks means."""
    meanings = {
        _TONES[band.modifier]: f"{signed(band.modifier)} at {band.words(table.unit)}" for band in table.bands
    }
    meanings["bad"] = "Blocked"
    used = {mark.tone for mark in marks.values()}
    return {tone: meaning for tone, meaning in meanings.items() if tone in used}


def table_sheet(table: HitTable, distance: int) -> Sheet:
    """A to-hit table, with the line for this distance picked out."""
    rows = tuple((band.words(table.unit), signed(band.modifier)) for band in table.bands)
    applies = table.band(distance)
    highlight = table.bands.index(applies) if applies else None
    return Sheet(table.title, ("Distance", "Modifier"), rows, highlight)
