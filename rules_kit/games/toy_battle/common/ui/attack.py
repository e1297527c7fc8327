"""How a reader aims an attack in either conversion, and how its bands of range are drawn."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import checked
from rules_kit.core.pictures import Mark, Sheet, Tone
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, changed
from rules_kit.core.words import counted, listed, signed

from ..combatant import C, occupants
from ..hit_tables import RANGE_WORDS, AttackKind, HitTable, gets_there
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


def attack_inputs(position: Position[C]) -> list[Input]:
    """The kind of attack, and how far it carries, which may be left out."""
    carry = "Reach" if position.asked("attack") == "close" else "Range"
    return [Input("ask.attack", chips=True), Input("ask.inches", f"{carry}, inches", span=(1, 36))]


def mend_attack(before: Position[C], after: Position[C]) -> Changes:
    """Nobody attacks itself: if one end of the attack becomes the other, the two change places."""
    if after.asked("from") is None or after.asked("from") != after.asked("to"):
        return {}
    if changed(before, after, "ask.from"):
        return {"ask.to": before.asked("from")}
    return {"ask.from": before.asked("to")} if changed(before, after, "ask.to") else {}


def aim_at(position: Position[C], place: str) -> Changes | None:
    """A tap aims at any piece or space but the attacker's own."""
    piece = occupants(position).get(place)
    target = piece.name if piece else place
    return None if position.asked("from") in (None, target) else {"ask.to": target}


def _is_attacking(position: Position[C], attacker: str) -> bool:
    return bool(position.scenario.get("question") == "range" and position.asked("from") == attacker)


def attack_ask(position: Position[C], attacker: str, target: str) -> dict[str, Any]:
    """The piece that is attacking already keeps its kind of attack and its range."""
    kept = position.scenario.get("ask") if _is_attacking(position, attacker) else {}
    return {"attack": "ranged", **kept, "from": attacker, "to": target}


def fresh_attack(position: Position[C], attacker: str, target: str) -> Changes | None:
    """Everyone is a rival. The attack on show is not offered again, so a tap on its target chooses that."""
    if _is_attacking(position, attacker) and position.asked("to") == target:
        return None
    return {"question": "range", "ask": attack_ask(position, attacker, target)}


def clear_targets(question: Question[C, Any], position: Position[C], attacker: str) -> list[str]:
    """The pieces that a fresh attack would get to, as a conversion's question of range rules."""
    if not position.piece(attacker).spaces:
        return []
    found = []
    for piece in position.pieces:
        if piece.spaces and piece.name != attacker and fresh_attack(position, attacker, piece.name):
            with suppress(ScenarioError):  # The range that the reader has typed may make no sense.
                ask = checked(question.ask, attack_ask(position, attacker, piece.name), "ask")
                if gets_there(question.solve(position, ask)):
                    found.append(piece.name)
    return found


def reply_buttons(position: Position[C], attacker: str | None, target: str | None) -> list[Button]:
    """What a piece that has been attacked can do next."""
    pieces = {piece.name: piece for piece in position.pieces}
    if attacker == target or attacker not in pieces or target not in pieces:
        return []
    buttons = [Button("swap", "Attack back", {"ask.from": target, "ask.to": attacker}, leads=False)]
    if pieces[target].distance is not None:
        move = {"question": "move", "ask": {"piece": target, "pace": "walk"}}
        buttons.insert(0, Button("turn-move", f"Now move {target}", move))
    return buttons


def attack_headline(attack: AttackKind, ruling: Ruling, distance: int, unit: str) -> str:
    """The modifier, or else why the attack does not get there."""
    answer, away = ruling.answer, counted(distance, unit)
    if answer["modifier"] is None and not distance:
        return f"The table has no modifier at {away}."
    faults = [] if answer["in_range"] else [f"out of {RANGE_WORDS[attack]}"]
    if answer.get("blocked"):
        faults.append("blocked")
    if faults:
        return f"The attack is {listed(faults)}. The target is {away} away."
    cover = " The target has half cover." if answer.get("half_cover") else ""
    return f"At {away}, the modifier is {signed(answer['modifier'])}.{cover}"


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
