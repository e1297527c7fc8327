"""When an exhibit shows options and danger, for which piece, and what the reader's taps on them do."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.core.options import Option
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Button, Place
from rules_kit.games import find_play, position_of

from ..solved import Solved
from ..view import UiEvent
from . import taps, transitions
from .outlook import Forecast, Outlook, Pin, asking, reach_of
from .state import ExhibitSpec, ExhibitState, Meaning, Motion

QUESTIONS = ("options", "danger")
EVENTS = ("option", "pin", "unpin", "reread", "take", "unstage", "explore")


def question_of(state: ExhibitState) -> str:
    return str(state.solved.scenario.get("question"))


def is_offered(spec: ExhibitSpec, state: ExhibitState) -> bool:
    """Whether there is a piece to ask about, in an exhibit that is for trying things out."""
    solved = state.solved
    if state.tool or state.held or not solved.chosen or not solved.position.board:
        return False
    if question_of(state) in QUESTIONS:
        return True
    if (spec.game and solved.has_rolled) or not solved.position.piece(solved.chosen).at:
        return False
    return "options" in solved.game.questions and (
        spec.game or spec.sandbox or state.origin.get("question") in QUESTIONS
    )


def _as_shown(spec: ExhibitSpec, solved: Solved) -> Scenario:
    """The position on the board, where a deed that is complete is shown as done."""
    ruling = solved.ruling
    if ruling and ruling.after and ruling.events and solved.ui.plays_out and not spec.refereed:
        return ruling.after
    return solved.scenario


def _asked(spec: ExhibitSpec, solved: Solved, scenario: Scenario, question: str) -> Solved:
    """A question about the chosen piece. In a game it is asked of what the player to play can see."""
    scenario = asking(scenario, Move(question, {"piece": solved.chosen}))
    if spec.game and (play := find_play(solved.game.id)).has_secrets:
        position = position_of(scenario, solved.house)
        scenario = play.seen_by(position, play.to_play(position))
    return Solved.of(scenario, solved.house)


def _keeps_turns(spec: ExhibitSpec, solved: Solved) -> bool:
    if not solved.scenario.get("state"):
        return False
    with suppress(ScenarioError):
        return spec.game or find_play(solved.game.id).turn(solved.position) is not None
    return False


def has_list(spec: ExhibitSpec, state: ExhibitState) -> bool:
    """In a game, there is a list only while the chosen piece has something to attack."""
    if not is_offered(spec, state):
        return False
    if not spec.game or question_of(state) in QUESTIONS:
        return True
    solved = state.solved
    return bool(taps.targets(spec, solved) or solved.overlay.targets or state.moment.overlay.trails)


def is_list_open(spec: ExhibitSpec, state: ExhibitState) -> bool:
    starts_open = spec.game or (not spec.sandbox and state.origin.get("question") == "options")
    return question_of(state) == "options" or starts_open != ("options" in state.unfolded)


def outlook_of(spec: ExhibitSpec, state: ExhibitState) -> Outlook | None:
    """The options on show."""
    solved, recent = state.solved, state.recent
    if not (has_list(spec, state) and is_list_open(spec, state)):
        return None

    def work_out() -> Outlook:
        is_asked = question_of(state) == "options"
        asked = solved if is_asked else _asked(spec, solved, _as_shown(spec, solved), "options")
        return Outlook(asked, _keeps_turns(spec, asked))

    def find() -> Outlook:
        if question_of(state) == "options":
            return work_out()
        bare = asking(_as_shown(spec, solved), Move("options", {"piece": solved.chosen}))
        return recent.get(("options from", bare, solved.house), work_out)

    return recent.get(("options", solved.scenario, solved.house), find)


def forecast_of(spec: ExhibitSpec, state: ExhibitState) -> Forecast | None:
    """The danger on show. While a move is being drafted, it is that of the places which the move offers."""
    solved, recent, is_asked = state.solved, state.recent, question_of(state) == "danger"
    if not (is_offered(spec, state) and (is_asked or "danger" in state.unfolded)):
        return None

    def find() -> Forecast:
        if is_asked:
            return Forecast(solved)
        is_moving = any(not place.over_pieces for place in solved.places(""))
        start = solved.scenario if is_moving else _as_shown(spec, solved)
        bare = asking(start, Move("danger", {"piece": solved.chosen}))
        return recent.get(
            ("danger from", bare, solved.house), lambda: Forecast(_asked(spec, solved, start, "danger"))
        )

    return recent.get(("danger", solved.scenario, solved.house), find)


def reach(state: ExhibitState) -> Solved | None:
    """For the questions `options` and `danger`, where the piece can go."""
    solved, piece = state.solved, state.solved.chosen
    if question_of(state) not in QUESTIONS or piece is None or not solved.position.board:
        return None
    return state.recent.get(
        ("reach", solved.scenario, solved.house), lambda: reach_of(solved.scenario, solved, piece)
    )


def chosen_option(state: ExhibitState, outlook: Outlook | None) -> Option | None:
    if outlook is None or state.row is None or state.row >= len(outlook.options):
        return None
    prices = (outlook.options[state.row], *(outlook.spends(state.row).cheaper if state.spend else ()))
    return prices[state.spend] if state.spend < len(prices) else None


def _choose(state: ExhibitState, value: str) -> ExhibitState:
    """The value is a row's number, and perhaps that of a cheaper spend. A second tap puts a row away."""
    row, _, spend = value.partition(".")
    if not row.isdecimal() or (spend and not spend.isdecimal()):
        return state
    is_again = int(row) == state.row and not spend
    return replace(unstaged(state), row=None if is_again else int(row), spend=int(spend or 0))


def _take(
    spec: ExhibitSpec, state: ExhibitState, outlook: Outlook, option: Option, dice: Random
) -> ExhibitState:
    """Make any move that comes first, and ask the attack. In a game its dice are rolled as well."""
    start = asking(_as_shown(spec, state.solved), Move.of(outlook.solved.scenario))
    now = state
    if first := outlook.ranking and outlook.ranking.first:
        now = transitions.go_to(spec, now, asking(start, outlook.as_made(start, first)))
        now = transitions.pressed(spec, now, Button("", "", rolls=1, carries_out=True), dice)
        start = now.solved.scenario
    now = transitions.go_to(spec, now, asking(start, outlook.as_made(start, option.move)))
    if spec.game and (ruling := now.solved.ruling):
        is_chance = isinstance(ruling.needs, Chance)
        buttons = (one for one in now.solved.buttons if not one.takes_back)
        ready = (one for one in buttons if (one.rolls if is_chance else one.carries_out and ruling.after))
        if button := next(ready, None):
            now = transitions.pressed(spec, now, button, dice)
    return replace(now, history=transitions.remembered(state), row=None)


def unstaged(state: ExhibitState) -> ExhibitState:
    return replace(state, threat=None, instead=()) if state.threat else state


def can_go_back(state: ExhibitState) -> bool:
    """Whether an attack was taken from a chapter's list of options, to which the reader can return."""
    was_exploring = (earlier.scenario.get("question") in QUESTIONS for earlier in state.history)
    return question_of(state) not in QUESTIONS and any(was_exploring)


def update(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, dice: Random) -> ExhibitState:
    """One of `EVENTS`. A second tap on a button that the first took away does nothing."""
    outlook, pin = outlook_of(spec, state), state.pin
    option = chosen_option(state, outlook)
    match event.id:
        case "option":
            return _choose(state, str(event.value))
        case "pin" if outlook and outlook.ranking and option:
            is_pinned = pin and pin.outlook == outlook and pin.option == option
            return replace(state, pin=None if is_pinned else Pin(outlook, outlook.ranking, option))
        case "unpin":
            return replace(state, pin=None)
        case "reread" if pin:
            key, _, value = str(event.value).partition("=")
            reading = (key, value) if key in pin.readings and (key, value) != pin.reading else None
            return replace(state, pin=replace(pin, reading=reading))
        case "take" if outlook and option:
            return _take(spec, unstaged(state), outlook, option, dice)
        case "unstage":
            return unstaged(state)
        case "explore":
            while can_go_back(state):
                state = transitions.undo(state)
    return state


def _place_at(places: list[Place], space: str, name: str | None) -> str | None:
    """The place that was previewed, or else one that starts on the space, or else one that covers it."""
    covering = [place for place in places if space in place.spaces]
    covering.sort(key=lambda place: (place.name != name, place.spaces[0] != space))
    return covering[0].name if covering else None


def _from_elsewhere(state: ExhibitState, place: str | None) -> Meaning:
    return Meaning(f"Options from {place or 'here'}", transitions.mended(state.solved, {"ask.to": place}))


def _threat_at(
    spec: ExhibitSpec, state: ExhibitState, forecast: Forecast, space: str, name: str | None, dice: Random
) -> ExhibitState | None:
    """Show the threat at a place, and offer what the tap would otherwise have done."""
    solved, question, danger = state.solved, question_of(state), forecast.danger
    if danger is None or any(one.over_pieces and space in one.spaces for one in solved.places("")):
        return None
    shown = forecast.places.get(state.threat or "")
    if shown and space in shown.spaces and name in (None, shown.name):
        return taps.take(spec, unstaged(state), state.instead, dice) if state.instead else unstaged(state)
    here = [token for token in taps.tokens_on(state.moment.tokens, space) if solved.has_piece(token.name)]
    own = next((token for token in here if token.name == danger.piece), None)
    others = [one for one in here if not one.is_floor or one.name in taps.targets(spec, solved)]
    places = [one for one in forecast.places.values() if not own or set(one.spaces) == set(own.spaces)]
    place = None if others and not own else _place_at(places, space, name)
    if place is None or not (danger.threats[place] or question == "danger"):
        return None
    offers: list[Meaning] = []
    if question == "options":
        offers = [_from_elsewhere(state, None if own else place)]
    elif question != "danger" and not own:
        offers = taps.moves_to(spec, state, forecast.places[place].spaces[0], place, dice)
    offers = [one for one in offers if one.scenario != solved.scenario]
    return replace(state, threat=place, row=None, instead=tuple(offers), motion=Motion(pieces=True))


def _ask_about(spec: ExhibitSpec, state: ExhibitState, space: str, name: str | None) -> ExhibitState:
    """A tap on a figure chooses it, and one on a space asks for the options from there."""
    solved, outlook = state.solved, outlook_of(spec, state)
    arrival = outlook.arrival if outlook else None
    tokens = solved.tokens(
        position_of(outlook.there, solved.house) if outlook and arrival else solved.position
    )
    here = sorted(taps.tokens_on(tokens, space), key=lambda one: (one.is_floor, one.name == solved.chosen))
    if here and not here[0].is_floor:
        return transitions.edit(spec, state, {"ask.piece": here[0].name, "ask.to": None})
    moving = reach(state)
    place = _place_at(list(moving.places("")) if moving else [], space, name)
    aimed = (row for row, one in enumerate(outlook.options if outlook else ()) if one.target == here[0].name)
    if here and not place and (row := next(aimed, None)) is not None:
        return replace(state, row=row, spend=0)
    if question_of(state) == "danger" or not solved.chosen:
        raise ScenarioError(
            f"{solved.chosen} cannot reach {space}." if solved.chosen else "Tap a piece first."
        )
    return go_from(spec, state, place or space)


def go_from(spec: ExhibitSpec, state: ExhibitState, place: str) -> ExhibitState:
    """The options from a place. One that is out of reach is refused with the reason, and the list stays."""
    solved = state.solved
    is_home = place == solved.position.piece(solved.chosen or "").at
    now = transitions.edit(spec, state, {"ask.to": None if is_home else place})
    if now.solved.fault:
        raise now.solved.fault
    return replace(state, last=now.solved) if now.solved.is_refused else now


def tap(spec: ExhibitSpec, state: ExhibitState, space: str, name: str | None, dice: Random) -> ExhibitState:
    """A tap on the board: first as danger takes it, and then as the question does."""
    forecast = forecast_of(spec, state)
    if forecast and (staged := _threat_at(spec, state, forecast, space, name, dice)):
        return staged
    if question_of(state) in QUESTIONS:
        return _ask_about(spec, unstaged(state), space, name)
    return taps.tap(spec, unstaged(state), space, name, dice)


def drag(spec: ExhibitSpec, state: ExhibitState, piece: str, space: str, dice: Random) -> ExhibitState:
    """For these two questions, a drag is a tap on the piece and then on the place that starts there."""
    if question_of(state) not in QUESTIONS:
        return taps.drag(spec, unstaged(state), piece, space, dice)
    if piece != state.solved.chosen and state.solved.has_piece(piece):
        state = transitions.edit(spec, state, {"ask.piece": piece, "ask.to": None})
    if question_of(state) == "options":
        return go_from(spec, unstaged(state), space)
    return tap(spec, state, space, None, dice)
