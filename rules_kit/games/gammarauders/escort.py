"""The `escort` question: Popcorn joins the Bioborg in its space, or stays behind."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from rules_kit.core.events import Event
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step

from .changes import PieceChanges
from .movement.ask import PieceNames
from .pieces import GammaPiece, GammaPosition, friends
from .units import POPCORN, PopcornList, listed_units

_RULE = "gamma.assume.mustering"


class EscortAsk(Schema):
    """May these units join this Bioborg's escort, or leave it?"""

    piece: PieceName = Field(title="Bioborg")
    join: PieceNames = Field((), title="Joins its escort")
    leave: PopcornList = Field((), title="Leaves its escort")


def _objections(position: GammaPosition, bioborg: GammaPiece, unit: GammaPiece) -> Iterator[str]:
    if unit.kind not in POPCORN or unit not in friends(position, bioborg) or unit.at != bioborg.at:
        yield f"Only its own Popcorn in {bioborg.space} can join, so not {unit.name}."
    elif unit.carrying_pod:
        yield f"{unit.name} carries a Pod, and travels by itself."
    elif unit.move_over and not bioborg.move_over:
        yield f"{unit.name} has had its move, and cannot have another with {bioborg.name}."


def able_to_join(position: GammaPosition, bioborg: GammaPiece) -> list[GammaPiece]:
    here = [unit for unit in friends(position, bioborg) if unit.at == bioborg.at]
    return [unit for unit in here if not any(_objections(position, bioborg, unit))]


def solve(position: GammaPosition, ask: EscortAsk) -> Ruling:
    """No unit gets a second move or a second attack by joining or leaving."""
    bioborg, joining = position.piece(ask.piece), [position.piece(name) for name in dict.fromkeys(ask.join)]
    faults = [text for unit in joining for text in _objections(position, bioborg, unit)]
    if bioborg.kind != "bioborg":
        faults = [f"Only a player's Bioborg gathers an escort, so not {bioborg.name}."]
    elif missing := Counter(map(str, ask.leave)) - Counter(map(str, bioborg.escort)):
        faults.append(f"The escort of {bioborg.name} is short of {listed_units(missing)}.")
    elif not ask.join and not ask.leave:
        faults.append("Name the units that join the escort, or leave it.")
    if faults:
        return Ruling(
            "The escort stays as it is.", {"legal": False}, tuple(Step(_RULE, one) for one in faults)
        )
    changes, cause = PieceChanges(position), "changing the escort"
    events: list[Event] = []
    for kind in ask.leave:
        events += changes.detach(bioborg, kind, cause)[1]
    now = changes.pieces[bioborg.name]
    spent = [*now.escort_attacked, *(unit.kind for unit in joining if unit.attacked)]
    events += [changes.remove(unit, cause) for unit in joining]
    events += changes.set(bioborg, "escort", [*now.escort, *(unit.kind for unit in joining)], cause)
    events += changes.set(bioborg, "escort_attacked", spent, cause)
    deeds = {"takes": Counter(str(unit.kind) for unit in joining), "leaves": Counter(map(str, ask.leave))}
    told = " and ".join(f"{verb} {listed_units(units)}" for verb, units in deeds.items() if units)
    escort = listed_units(Counter(changes.pieces[bioborg.name].escort)) or "nobody"
    step = Step(_RULE, f"{bioborg.name} is now escorted by {escort}.").causing(*events)
    return Ruling(f"{bioborg.name} {told}.", {"legal": True}, (step,))
