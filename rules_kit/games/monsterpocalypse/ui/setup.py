"""The forms, clicks and buttons of building a force and setting up."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Mark, Meter, Overlay, Sheet, Trail
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, QuestionUi, carry_out
from rules_kit.core.words import sentence

from ..cards import agenda_of, known_cards
from ..choices import numbered
from ..geometry import footprint
from ..pieces import Piece, models_of, side_named
from ..setup import solve
from ..setup.ask import SetUpAsk
from ..setup.edges import EDGES
from ..setup.force import Force, ForceAsk, card_name, forces
from ..setup.legality import waiting
from .forms import filled
from .pieces import token_of

_KINDS = ("monster", "unit", "building")


def _sides(position: Position[Piece]) -> dict[str, str]:
    """The sides that have a force, made up to two with the usual colours."""
    sides = list(forces(position))
    for colour in ("red", "blue"):
        if len(sides) < 2 and colour not in sides:
            sides.append(colour)
    return {side: sentence(side) for side in sides}


def _cards_to_add() -> dict[str, str]:
    cards = [card for kind in _KINDS for card in known_cards().values() if card.kind == kind]
    return {card.name: f"{card.name} ({agenda_of(card.faction) or card.kind})" for card in cards}


def _add(position: Position[Piece], side: str, model: str | None) -> Changes:
    if model is None:
        return {}
    taken = {fold(piece.name) for piece in position.pieces}
    name = next(name for use in count(1) if fold(name := numbered(model, use)) not in taken)
    return {("piece", len(position.pieces)): {"name": name, "model": model, "side": side}}


def _take_out(position: Position[Piece], name: str | None) -> Changes:
    return {("piece", position.index(name)): None} if name else {}


def _force_form(position: Position[Piece]) -> Sequence[Input]:
    """Both lists stand for the piece after the last. It is not there yet, so neither shows a choice."""
    side, blank = side_named(position, position.asked("side") or "red"), f"piece.{len(position.pieces)}"
    inputs = [
        Input("ask.side", options=_sides(position)),
        Input(f"{blank}.model", "Add a model", _cards_to_add(), write=partial(_add, position, side)),
    ]
    if force := forces(position).get(side):
        names = {one.name: one.name for one in (*force.monsters, *force.units, *force.buildings)}
        inputs.append(Input(f"{blank}.name", "Take one out", names, write=partial(_take_out, position)))
    return inputs


def _roster(position: Position[Piece], ask: ForceAsk, ruling: Ruling) -> Sheet:
    force: Force = ruling.workings
    rows = Counter(
        (model.card.name if model.card else card_name(model), model.kind, model.agenda or "")
        for model in (*force.monsters, *force.units, *force.buildings)
    )
    lines = tuple((str(copies), *row) for row, copies in rows.items())
    return Sheet(f"What {force.side} brings", ("How many", "Model", "Kind", "Agenda"), lines)


FORCE = QuestionUi(
    form=_force_form,
    suggest=lambda position: filled(position, side=next(iter(_sides(position)))),
    figures={"force": _roster},
)


def _placing(position: Position[Piece]) -> solve.Placing | None:
    """Whose go it is to place what, if set-up has got that far."""
    with suppress(ScenarioError):
        placing: solve.Placing | None = solve.SET_UP.solve(
            position, read_ask(solve.SET_UP, position)
        ).workings
        return placing
    return None


def _set_up_form(position: Position[Piece]) -> Sequence[Input]:
    inputs = [Input("ask.roll_winner", options=_sides(position))]
    if placing := _placing(position):
        names = {model.name: model.name for model in placing.models}
        inputs.append(Input("ask.piece", options=names, default=placing.models[0].name))
    side = next(iter(_sides(position)))
    edges = {edge: sentence(word) for edge, word in EDGES.items()}
    with_spawn_points = {model.side for model in models_of(position) if model.kind == "spawn-point"}
    told_by_map = placing and with_spawn_points.issuperset(_sides(position))
    if position.asked("back_edges") or (position.asked("roll_winner") and not told_by_map):
        inputs.append(
            Input(
                "ask.back_edges.side",
                f"{sentence(side)}'s back edge",
                edges,
                position.scenario.get(("ask", "back_edges", side)),
                write=lambda edge: {"ask.back_edges": {side: edge} if edge else None},
            )
        )
    return inputs


def _click(position: Position[Piece], space: str) -> Changes | None:
    """A click anywhere on a foundation, or on a place for a monster, means that place."""
    placing = _placing(position)
    if placing is None or any(space in one.spaces and not one.is_objective for one in models_of(position)):
        return None
    covering = [at for at in placing.spaces if space in footprint(at, 2)]
    names = [model.name for model in placing.models]
    piece = position.asked("piece")
    return {"ask.to": covering[-1] if covering else space, "ask.piece": piece if piece in names else names[0]}


def _at_random(placing: solve.Placing, random: Random) -> Changes:
    return {"ask.piece": random.choice(placing.models).name, "ask.to": random.choice(placing.spaces)}


def _buttons(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Sequence[Button]:
    if isinstance(ruling.needs, Chance):
        return [Button("roll", "Roll for set-up", rolls=1)]
    if placing := ruling.workings:
        buttons = carry_out(ruling, "do", "Place it")
        if placing.spaces:
            draft = partial(_at_random, placing)
            buttons.append(Button("random", "Place one at random", draft, carries_out=True))
        return buttons
    return carry_out(
        ruling, "do", "Begin the game" if ruling.answer.get("stage") == "ready" else "Start placing"
    )


def _overlay(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Overlay:
    """Meters count what waits off the map, which would otherwise swamp the legend."""
    tokens = tuple(token_of(model) for model in models_of(position) if model.at)
    meters = tuple(
        Meter(f"{sentence(side)}'s buildings left", len(waiting(force.buildings)), len(force.buildings))
        for side, force in forces(position).items()
    )
    placing: solve.Placing | None = ruling.workings
    if placing is None:
        return Overlay(meters=meters, tokens=tokens)
    mark = Mark(
        "", "good", f"the top left of {placing.side}'s next {placing.models[0].kind} may go here", base=2
    )
    chosen = (
        (Trail(footprint(ask.to, 2), "info", outline=True),) if ask.to in placing.spaces and ask.to else ()
    )
    return Overlay(dict.fromkeys(placing.spaces, mark), chosen, {"good": mark.note}, meters, tokens)


SET_UP = QuestionUi(
    form=_set_up_form,
    click=_click,
    hint="Click a marked place, then press Place it.",
    buttons=_buttons,
    overlay=_overlay,
)
