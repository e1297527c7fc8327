"""Which of its mounted weapons each Bioborg shows in a battle on the board."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..changes import PieceChanges
from ..pieces import GammaPiece, GammaPosition, apart
from ..weapons import best_weapon, showing
from .ask import AttackAsk
from .participants import Participants

_RULE = "gamma.base.hidden-weapons"


def fits_in_a_path(name: str) -> bool:
    """Whether a dotted path can end in this name."""
    return "." not in name and not name.isdecimal()


def _picks(position: GammaPosition, ask: AttackAsk) -> dict[str, int]:
    picks = {}
    for name, number in (ask.weapons or {}).items():
        piece = position.piece(name)
        if number > len(piece.weapons):
            has = counted(len(piece.weapons), "weapon")
            raise ScenarioError(f"ask, weapons: {piece.name} has {has}, so it cannot show number {number}.")
        picks[piece.name] = number
    return picks


def with_weapons_picked(position: GammaPosition, ask: AttackAsk) -> GammaPosition:
    """The position with each Bioborg's pick as its `weapon`. By default it is the strongest that reaches."""
    picks = _picks(position, ask)
    if not any(piece.other_weapons for piece in position.pieces):
        return position
    space, pieces = position.piece(ask.target).space, []
    for piece in position.pieces:
        if piece.other_weapons and piece.weapons:
            rams = ask.ram and piece.name == ask.attacker
            away = (apart(position, space, piece.at) or 0) if piece.at and not rams else 0
            pieces.append(showing(piece, picks.get(piece.name) or best_weapon(piece, away)))
        else:
            pieces.append(piece)
    return replace(position, pieces=tuple(pieces))


def _armed(sides: Participants) -> list[GammaPiece]:
    """The pieces in a battle that use a weapon."""
    armed = [player.armed for player in (*sides.attack.contingents, *sides.defence.contingents)]
    if sides.battle.attacker.bare_handed:
        armed.remove(sides.attack.own.armed)
    return [piece for piece in armed if piece and piece.weapons]


def choosers(sides: Participants) -> list[GammaPiece]:
    """The Bioborgs in a battle that have a weapon to pick."""
    return [piece for piece in _armed(sides) if piece.other_weapons]


def unpicked(position: GammaPosition, sides: Participants) -> Iterator[Step]:
    """On a board that keeps turns the book picks for nobody, and tells no total until all have picked."""
    picks = _picks(position, sides.ask)
    for piece in choosers(sides) if position.state.step and not position.state.deck else ():
        if piece.name not in picks and len(piece.weapons) > 1:
            yield Step(_RULE, f"{piece.name} must first pick a weapon. They are shown together.")


def showing_steps(position: GammaPosition, sides: Participants) -> Iterator[Step]:
    """Each pick, with the events that make it the piece's `weapon`."""
    picks, changes = _picks(position, sides.ask), PieceChanges(position)
    for piece in _armed(sides):
        if not position.piece(piece.name).other_weapons:
            continue
        which = "the one that its player picked" if piece.name in picks else "the strongest that reaches"
        text = f"{piece.name} has {counted(len(piece.weapons), 'weapon')} face down, and shows {which}."
        yield Step(_RULE, text).causing(*changes.mount(piece, piece.weapons, "the battle"))
