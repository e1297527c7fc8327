"""What the rulings outside attacks share: their closing notes, and the scenario that follows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as default
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Meter, Overlay
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes, Scenario
from rules_kit.core.ui import Button
from rules_kit.core.words import counted, listed

from .battlefield import Battlefield
from .pieces import Model, Piece, model_of
from .specials import specials

POOL = 10
"""A player's Action Dice, and also the most Power Dice that a player can hold."""
_RECORD = ("advanced", "extra_advance", "placed", "acted", "attacked")


@dataclass(frozen=True)
class Outcome:
    """The ruling on something that a player does, and the battlefield after it if it can be done now."""

    verdict: str
    answer: Mapping[str, Any]
    steps: Sequence[Step]
    overlay: Overlay = default(default_factory=Overlay)
    after: Battlefield | None = None


def refusal(verdict: str, reasons: Sequence[Step], **answer: Any) -> Outcome:
    return Outcome(verdict, {"legal": False, **answer}, reasons)


def action_dice(number: int) -> str:
    return counted(number, "Action Die", "Action Dice")


def power_dice(number: int) -> str:
    return counted(number, "Power Die", "Power Dice")


def pool_meters(unit_pool: int, whose: str = "") -> tuple[Meter, ...]:
    """A player's two pools of Action Dice."""
    return Meter(f"{whose}Unit Pool", unit_pool, POOL), Meter(f"{whose}Monster Pool", POOL - unit_pool, POOL)


def record(model: Model) -> dict[str, bool]:
    """What a model has done this turn, under the keys of its piece."""
    return {key: getattr(model.piece, key) for key in _RECORD} | {"advanced": model.advanced}


def marked(model: Model, **done: bool) -> Model:
    """The same model with these changes to its record."""
    piece = model.piece.model_copy(update=done)
    return replace(model, advanced=done.get("advanced", model.advanced), piece=piece)


def noting(deed: Outcome, model: Model, done: str) -> Outcome:
    """The same deed, with one thing added to a model's record afterwards."""
    return replace(deed, after=deed.after and deed.after.put(marked(deed.after[model.name], **{done: True})))


def renewed(model: Model) -> Model:
    """The same model, with nothing done this turn."""
    return marked(model, **dict.fromkeys(_RECORD, False))


def _state(model: Model) -> dict[str, Any]:
    return {"at": model.at, "kind": model.kind, "health": model.health or None, **record(model)}


def scenario_after(position: Position[Piece], field: Battlefield) -> Scenario:
    """The scenario with each piece as it stands on this battlefield."""
    tables = [piece.as_data() for piece in position.pieces]
    for table, piece in zip(tables, position.pieces, strict=True):
        old, new = _state(model_of(piece)), _state(field[piece.name])
        table |= {key: new[key] or None for key in new if new[key] != old[key]}
    return position.scenario.change({"piece": tables})


def caveats(models: Iterable[Model]) -> list[Step]:
    """Say which special rules the book does not know, and whose figures come from fans."""
    models = list(models)
    unknown = dict.fromkeys(rule for model in models for rule in model.printed() if rule not in specials())
    steps = []
    if unknown:
        text = f"Not applied, because this book does not know them: {listed(unknown)}."
        steps.append(
            Step("monpoc.assume.not-applied", text if len(unknown) > 1 else text.replace("them", "it", 1))
        )
    if any(model.piece.model for model in models):
        steps.append(Step("monpoc.fan.figures", "Figures of known models were transcribed by fans."))
    if any(model.piece.practice and not model.piece.model for model in models):
        steps.append(Step("monpoc.assume.practice-figures", "Practice pieces use made-up figures."))
    return steps


def ruling_on(position: Position[Piece], deed: Outcome, *named: str | None) -> Ruling:
    """A deed as a ruling. Its last step carries the scenario afterwards, if there is one."""
    models = (model_of(piece) for piece in position.pieces if piece.at or piece.name in named)
    steps = [*deed.steps, *caveats(models)]
    if deed.after:
        steps[-1] = replace(steps[-1], position=scenario_after(position, deed.after))
    return Ruling(deed.verdict, deed.answer, tuple(steps), deed.overlay)


def carry_out(label: str, ruling: Ruling, ask: Changes) -> list[Button]:
    """The button that does what a ruling allows, and then changes the question."""
    after = ruling.steps[-1].position
    return [Button("do", label, lambda _: {"piece": after.get("piece"), **ask})] if after else []
