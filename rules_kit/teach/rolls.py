"""Finds the faces of the dice on show. A scenario keeps only the total of each roll."""

from collections.abc import Iterator, Sequence
from random import Random

from rules_kit.core.dice import Die
from rules_kit.core.ui import ShownRoll
from rules_kit.draw.tray import FallenRoll

Fallen = tuple[tuple[Die, int], ...]
"""The dice that the book itself has rolled, in order, each with its face."""
_TRIES = 60


def _one_way(dice: Sequence[Die], total: int, random: Random) -> tuple[int, ...] | None:
    """Faces that add up to a total, if the dice can show it."""
    faces: list[int] = []
    for number, die in enumerate(dice):
        rest, left = dice[number + 1 :], total - sum(faces)
        least, most = sum(min(one.faces) for one in rest), sum(max(one.faces) for one in rest)
        possible = [face for face in die.faces if least <= left - face <= most]
        if not possible:
            return None
        # Faces near the average of what is left keep the last dice from all showing the same.
        average = left / (len(rest) + 1)
        faces += random.choices(possible, [1 / (1 + (face - average) ** 2) for face in possible])
    return tuple(faces)


def _as_it_might_have_fallen(roll: ShownRoll) -> tuple[int, ...] | None:
    random = Random(roll.total or 0)
    for _ in range(_TRIES):
        total = sum(random.choice(die.faces) for die in roll.dice) if roll.total is None else roll.total
        faces = _one_way(roll.dice, total, random)
        if faces is None or roll.fits(faces):
            return faces
    return None


def with_faces(rolls: Sequence[ShownRoll], fallen: Fallen) -> Iterator[FallenRoll]:
    """Each roll with the faces that fell, or for a total that was typed, with one way to roll it."""
    dice, faces, start = tuple(die for die, _ in fallen), tuple(face for _, face in fallen), 0
    for roll in rolls:
        if not roll.has_fallen:
            yield FallenRoll(roll, None)
            continue
        size = len(roll.dice)
        for at in range(start, len(fallen) - size + 1):
            shown = faces[at : at + size]
            if dice[at : at + size] == roll.dice and roll.total in (None, sum(shown)) and roll.fits(shown):
                start = at + size
                yield FallenRoll(roll, shown)
                break
        else:
            yield FallenRoll(roll, _as_it_might_have_fallen(roll), typed=True)
