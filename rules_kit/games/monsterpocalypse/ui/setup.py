"""The forms, taps and buttons of building a force and setting up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Entered
from rules_kit.core.game import Position
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Mark, Meter, Overlay, Sheet
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, ShownRoll, carry_out, changed
from rules_kit.core.words import counted, sentence

from ..attack.odds import DicePool
from ..cards import agenda_of, known_cards
from ..geometry import footprint
from ..pieces import Piece, models_of, side_named
from ..setup import solve
from ..setup.ask import ROLL_DICE, SetUpAsk
from ..setup.edges import EDGES
from ..setup.force import Force, ForceAsk, card_name, forces
from ..setup.legality import waiting
from .forms import CARRY_ON, dropped, filled, free_name
from .lines import one_line, verdict_line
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
    name = free_name((piece.name for piece in position.pieces), model)
    return {("piece", len(position.pieces)): {"name": name, "model": model, "side": side}}


def _take_out(position: Position[Piece], name: str | None) -> Changes:
    return {("piece", position.index(name)): None} if name else {}


def _force_form(position: Position[Piece]) -> Sequence[Input]:
    """Both lists stand for the piece after the last. It is not there yet, so neither shows a choice."""
    side, blank = side_named(position, position.asked("side") or "red"), f"piece.{len(position.pieces)}"
    inputs = [
        Input("ask.side", options=_sides(position), chips=True),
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
    headline=lambda position, ask, ruling: verdict_line(ruling).replace(", as far", ". That is as far"),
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
    inputs, placing = [], _placing(position)
    if placing:
        names = {model.name: model.name for model in placing.models}
        inputs.append(Input("ask.piece", options=names, default=placing.models[0].name))
    if not placing or not any(model.at and not model.is_objective for model in models_of(position)):
        inputs.append(Input("ask.roll_winner", options=_sides(position)))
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


def _mend(before: Position[Piece], after: Position[Piece]) -> Changes:
    is_outdated = changed(before, after, "ask.roll_winner", "ask.back_edges")
    return dropped(before, after, "strikes", "piece", "to") if is_outdated else {}


def _putting(position: Position[Piece], placing: solve.Placing, space: str) -> Changes:
    names, piece = [model.name for model in placing.models], position.asked("piece")
    return {"ask.to": space, "ask.piece": piece if piece in names else names[0]}


def _places(position: Position[Piece], ask: SetUpAsk, ruling: Ruling, stage: str) -> list[Place]:
    placing: solve.Placing | None = ruling.workings
    if placing is None:
        return []
    label = f"{sentence(placing.side)}'s {placing.models[0].kind}"
    return [Place(at, footprint(at, 2), label, _putting(position, placing, at)) for at in placing.spaces]


def _click(position: Position[Piece], space: str) -> Changes:
    placing = _placing(position)
    if placing is None:
        raise ScenarioError("Nothing is being placed just now. Go on with the button under the board.")
    return _putting(position, placing, space)


def _rolls(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Iterator[ShownRoll]:
    if ruling.answer.get("stage") != "roll":
        return
    strikes = {side_named(position, side): total for side, total in ask.strikes.items()}
    for side in forces(position):
        total, has_won = strikes.get(side), ruling.answer.get("roll_winner") == side
        yield ShownRoll(
            f"{sentence(side)}'s roll",
            DicePool(ROLL_DICE, 0, 0).dice,
            total,
            "" if total is None else counted(total, "strike").partition(" ")[2],
            "Wins" if has_won else "",
            True if has_won else None,
        )


def _headline(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> str:
    """Whose go it is, and then where the piece may go."""
    placing: solve.Placing | None = ruling.workings
    if placing is None:
        return verdict_line(ruling)
    kind = placing.models[0].kind
    if not ruling.answer["legal"] and placing.spaces and ask.to and ask.to not in placing.spaces:
        return one_line(f"A {kind} cannot go on {ask.to}.", f"It goes {placing.where} now.")
    deed, is_open, _ = ruling.verdict.partition(f" {placing.where}")
    if not is_open:
        return verdict_line(ruling)
    return one_line((f"{deed}.", f"{sentence(placing.side)} places a {kind}."), f"It goes {placing.where}.")


def _at_random(placing: solve.Placing, random: Random) -> Changes:
    return {"ask.piece": random.choice(placing.models).name, "ask.to": random.choice(placing.spaces)}


def _buttons(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Sequence[Button]:
    if isinstance(ruling.needs, Chance):
        return [Button("roll", "Roll for set-up", rolls=1)]
    if placing := ruling.workings:
        buttons = carry_out(ruling, "do", CARRY_ON)
        if placing.spaces:
            draft = partial(_at_random, placing)
            buttons.append(Button("random", "Place one at random", draft, carries_out=True))
        return buttons
    return carry_out(
        ruling, "do", "Begin the game" if ruling.answer.get("stage") == "ready" else "Start placing"
    )


def _overlay(position: Position[Piece], ask: SetUpAsk, ruling: Ruling) -> Overlay:
    """Meters count what waits off the map, which would otherwise swamp the legend."""
    entered = {event.piece: event.space for event in ruling.events if isinstance(event, Entered)}
    models = [model.moved(entered.get(model.name, model.at)) for model in models_of(position)]
    tokens = tuple(token_of(model) for model in models if model.at)
    meters = []
    for side, force in forces(position).items():
        left = [model for model in waiting(force.buildings) if model.name not in entered]
        meters.append(Meter(f"{sentence(side)} to place", len(left), len(force.buildings), side=side))
    placing: solve.Placing | None = ruling.workings
    if placing is None:
        return Overlay(meters=tuple(meters), tokens=tokens)
    mark = Mark("", "good", f"{placing.side}'s next {placing.models[0].kind} may go here", base=2)
    return Overlay(dict.fromkeys(placing.spaces, mark), (), {"good": mark.note}, tuple(meters), tokens)


SET_UP = QuestionUi(
    form=_set_up_form,
    mend=_mend,
    pick=lambda position, name: None,
    places=_places,
    click=_click,
    hint=lambda _, places: "Tap a marked place." if places else "",
    buttons=_buttons,
    rolls=lambda position, ask, ruling: list(_rolls(position, ask, ruling)),
    headline=_headline,
    overlay=_overlay,
)
