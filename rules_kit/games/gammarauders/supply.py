"""The limits on what a player can have: counters in the box, and Pods on a piece."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, sentence

from .pieces import GammaPosition, of_kind
from .units import MONSTERS, MOST_PODS, POPCORN, WEAPON_VALUES, listed_units

COUNTERS = 21
COUNTERS_OF_A_KIND = 14
BASE_KINDS = ("soldier", "hover-tank", "gamma-jet")
"""The kinds that are printed on the 1987 counters. How many there are of the others is not known."""


def available(units: Mapping[str, int], kind: str, wanted: int) -> int:
    """How many of the wanted units a player who has these already can find counters for."""
    if kind not in BASE_KINDS:
        return wanted
    in_use = sum(units.get(base, 0) for base in BASE_KINDS)
    return max(0, min(wanted, COUNTERS_OF_A_KIND - units.get(kind, 0), COUNTERS - in_use))


def counter_faults(who: str, units: Mapping[str, int], players: int = 1) -> Iterator[Step]:
    """Why so many players cannot have these units between them."""
    rule = "gamma.base.counters"
    base = {kind: units.get(kind, 0) for kind in BASE_KINDS}
    for kind, number in base.items():
        if number > COUNTERS_OF_A_KIND * players:
            text = (
                f"{who} has {listed_units({kind: number})}, but a player has counters for only 14 of a kind."
            )
            yield Step(rule, sentence(text))
    if sum(base.values()) > COUNTERS * players:
        text = f"{who} has {listed_units(base)}, but a player has only 21 counters for those three kinds."
        yield Step(rule, sentence(text))


def too_many_pods(who: str, pods: int, most: int = MOST_PODS) -> Iterator[Step]:
    """Why a Bioborg, a Fortress or the two together cannot hold so many Pods."""
    if pods > most:
        text = f"{who} holds {counted(pods, 'Pod')}, but a Bioborg and a Fortress each hold 5 at most."
        yield Step("gamma.assume.carrying", sentence(text))


def strange_weapons(position: GammaPosition) -> Iterator[Step]:
    """The weapons that the deck does not hold. A lone question counts them as given, but a game cannot."""
    for piece in of_kind(position, "bioborg", "fortress"):
        for weapon in piece.weapons:
            if weapon.weapon not in WEAPON_VALUES:
                text = f"{piece.name} has a weapon worth {weapon.weapon}, but weapons are worth 3 to 10."
                yield Step("gamma.base.weapons", text)


def supply_faults(position: GammaPosition) -> list[Step]:
    """Every limit that the pieces on a board break."""
    faults: list[Step] = []
    for piece in of_kind(position, *MONSTERS, "fortress"):
        faults += too_many_pods(piece.name, piece.held)
        if piece.other_weapons and piece.mounts is not None and len(piece.weapons) > piece.mounts:
            text = (
                f"{piece.name} has {len(piece.weapons)} weapons, and only {counted(piece.mounts, 'mount')}."
            )
            faults.append(Step("gamma.setup.mount-weapons", text))
    if position.state.step:
        faults += strange_weapons(position)
    armies: dict[str, Counter[str]] = {}
    names: dict[str, str] = {}
    for piece in of_kind(position, "bioborg", *POPCORN):
        # Bioborgs with no side are rivals, and so each has counters of its own.
        name = piece.player if piece.kind == "bioborg" else piece.side or "the player"
        army = armies.setdefault(names.setdefault(fold(name), name), Counter())
        army.update(piece.escort if piece.kind == "bioborg" else [piece.kind])
    for name, army in armies.items():
        faults += counter_faults(name, army)
    return faults
