"""The forms, taps and buttons of setting up."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.events import Entered
from rules_kit.core.game import Position
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Mark, Meter, Overlay
from rules_kit.core.play import Chance
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, ShownRoll, carry_out, changed
from rules_kit.core.words import counted, sentence

from ..attack.odds import DicePool
from ..geometry import footprint
from ..pieces import Piece, models_of, side_named
from ..setup import solve
from ..setup.ask import ROLL_DICE, SetUpAsk
from ..setup.edges import EDGES
from ..setup.force import forces
from ..setup.legality import waiting
from .forces import force_sides
from .forms import CARRY_ON, dropped, one_of_each
from .lines import one_line, verdict_line
from .pieces import token_of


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
        names = {model.name: model.name for model in one_of_each(placing.models)}
        if len(names) > 1:
            inputs.append(Input("ask.piece", options=names, default=placing.models[0].name, chips=True))
    is_bare = not any(model.at and not model.is_objective for model in models_of(position))
    if (is_bare or not placing) and not position.state.roll_winner:
        inputs.append(Input("ask.roll_winner", options=force_sides(position)))
    side = next(iter(force_sides(position)))
    edges = {edge: sentence(word) for edge, word in EDGES.items()}
    with_spawn_points = {model.side for model in models_of(position) if model.kind == "spawn-point"}
    told_by_map = placing and with_spawn_points.issuperset(force_sides(position))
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
            buttons.append(Button("random", "Place one at random", draft, carries_out=True, leads=False))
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
