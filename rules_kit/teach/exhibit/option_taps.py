"""What the reader's taps do to the list of options, and to the board while options or danger are on show."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.moves import Move
from rules_kit.core.options import Option
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Button, Place
from rules_kit.games import position_of

from ..view import UiEvent
from . import exploring, taps, transitions
from .exploring import QUESTIONS, question_of
from .outlook import Outlook, Pin, asking, in_turn
from .state import ExhibitSpec, ExhibitState, Meaning, Motion

EVENTS = ("option", "pin", "unpin", "take", "look-away", "explore")
FOLDS = ("options", "all-options", "reread", "danger", "ahead")


def looked_away(state: ExhibitState) -> ExhibitState:
    return replace(state, looking=None, row=None, spend=0, instead=()) if state.looking else state


def folded(state: ExhibitState, name: str) -> ExhibitState:
    """One of `FOLDS`, opened or closed."""
    if name in ("danger", "ahead"):
        state = looked_away(state)
    return replace(state, unfolded=state.unfolded ^ {name})


def _choose(state: ExhibitState, value: str) -> ExhibitState:
    """The value is a row's number, and perhaps that of a cheaper spend. A second tap puts a row away."""
    row, _, spend = value.partition(".")
    if not row.isdecimal() or (spend and not spend.isdecimal()):
        return state
    is_again = int(row) == state.row and not spend
    return replace(state, row=None if is_again else int(row), spend=int(spend or 0))


def drafted(spec: ExhibitSpec, state: ExhibitState, start: Scenario, move: Move) -> ExhibitState:
    """The exhibit with a plain move or attack as its question, asked as a game would have it."""
    state = replace(state, last=None)  # The board may already have drafted the very same.
    if spec.refereed:  # The record holds the state, so none of it may be taken from an ask.
        return transitions.go_to(spec, state, in_turn(start, state.solved.house, move).asked_of(start))
    asked = asking(start, move)
    if spec.game and asked.get("state"):
        asked = asking(asked, in_turn(asked, state.solved.house, move))
    return transitions.go_to(spec, state, asked)


def _take(
    spec: ExhibitSpec, state: ExhibitState, outlook: Outlook, option: Option, dice: Random
) -> ExhibitState:
    """Make any move that comes first, and draft the attack. A move that waits for dice is only drafted."""
    now, start = looked_away(state), exploring.start_of(spec, state)
    if first := outlook.ranking and outlook.ranking.first:
        now = drafted(spec, now, start, first)
        if now.solved.ruling is None or now.solved.ruling.after is None:
            return now
        now = transitions.pressed(spec, now, Button("", "", carries_out=True), dice)
        if spec.refereed:
            return replace(now, follow_up=option.move)
        start = now.solved.scenario
    now = drafted(spec, now, start, option.move)
    return replace(now, history=transitions.remembered(state), row=None, spend=0)


def update(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, dice: Random) -> ExhibitState:
    """One of `EVENTS`. A second tap on a button that the first took away does nothing."""
    outlook, pin = exploring.outlook_of(spec, state), state.pin
    option = exploring.chosen_option(state, outlook)
    match event.id:
        case "option":
            return _choose(state, str(event.value))
        case "pin" if outlook and outlook.ranking and option:
            is_pinned = pin and pin.holds(outlook, option)
            return replace(state, pin=None if is_pinned else Pin(outlook, outlook.ranking, option))
        case "unpin":
            return replace(state, pin=None)
        case "take" if outlook and option and outlook.allows(option):
            return _take(spec, state, outlook, option, dice)
        case "look-away":
            return looked_away(state)
        case "explore":
            while exploring.can_go_back(state):
                state = transitions.undo(state)
    return state


def _place_at(places: Iterable[Place], space: str, name: str | None) -> Place | None:
    """The place that was previewed, or else one that starts on the space, or else one that covers it."""
    covering = (place for place in places if space in place.spaces)
    return min(covering, key=lambda place: (place.name != name, place.spaces[0] != space), default=None)


def _others_on(spec: ExhibitSpec, state: ExhibitState, space: str) -> list[str]:
    """The pieces on a space, other than the chosen one, that a tap could pick or attack."""
    solved = state.solved
    here = (one for one in taps.tokens_on(state.moment.tokens, space) if solved.has_piece(one.name))
    meant = (one.name for one in here if not one.is_floor or one.name in taps.targets(spec, solved))
    return [name for name in meant if name != solved.chosen]


def _is_home(state: ExhibitState, place: Place) -> bool:
    return place.name == exploring.home_of(state.solved)


def _place_to_look_at(spec: ExhibitSpec, state: ExhibitState, space: str, name: str | None) -> Place | None:
    """The place whose threat or options a tap asks for, if it asks for either."""
    solved, forecast, question = state.solved, exploring.forecast_of(spec, state), question_of(state)
    looks_ahead = exploring.looks_ahead(spec, state)
    if not (forecast or looks_ahead):
        return None
    if any(one.over_pieces and space in one.spaces for one in solved.places("")):
        return None
    if question == "options" and _others_on(spec, state, space):
        return None
    places = list(forecast.places.values()) if forecast else []
    if looks_ahead:
        places += exploring.destinations(state)
    own = next((one for one in state.moment.tokens if one.name == solved.chosen), None)
    if own and space in own.spaces:
        places = [one for one in places if set(one.spaces) == set(own.spaces)]
    place = _place_at(places, space, name)
    if place is None or question == "danger" or (looks_ahead and not _is_home(state, place)):
        return place
    return place if forecast and forecast.threat_at(place.name) else None


def _offers(spec: ExhibitSpec, state: ExhibitState, space: str, place: Place, dice: Random) -> list[Meaning]:
    """What the tap would have meant, had the reader not wanted to look."""
    others = _others_on(spec, state, space)
    if question_of(state) == "danger":
        return [
            Meaning(f"Choose {name}", transitions.mended(state.solved, {"ask.piece": name}))
            for name in others
        ]
    if others:
        return taps.meanings_at(spec, state, space, place.name, dice)
    return [] if _is_home(state, place) else taps.moves_to(spec, state, place.spaces[0], place.name, dice)


def _look_at(spec: ExhibitSpec, state: ExhibitState, space: str, place: Place, dice: Random) -> ExhibitState:
    """Show how things would stand at a place. A second tap goes on to what the first would have done."""
    if place.name == state.looking:
        away = looked_away(state)
        return taps.take(spec, away, state.instead, dice) if state.instead else away
    offers = []
    if question_of(state) == "options":
        state = _go_from(spec, state, place.name)
    else:
        offers = _offers(spec, state, space, place, dice)
    instead = tuple(one for one in offers if one.scenario != state.solved.scenario)[: taps.MOST_OFFERS]
    state = replace(state, row=None, spend=0, last=None, motion=Motion(pieces=True))
    return replace(state, looking=place.name, instead=instead)


def _go_from(spec: ExhibitSpec, state: ExhibitState, place: str) -> ExhibitState:
    """The options from a place. One that is out of reach is refused with the reason, and the list stays."""
    solved = state.solved
    is_home = place == exploring.home_of(solved)
    now = transitions.edit(spec, state, {"ask.to": None if is_home else place})
    if now.solved.fault:
        raise now.solved.fault
    return replace(state, last=now.solved) if now.solved.is_refused else replace(now, last=None)


def _ask_about(spec: ExhibitSpec, state: ExhibitState, space: str, name: str | None) -> ExhibitState:
    """A tap on a figure chooses it, and one on a space asks for the options from there."""
    solved, outlook = state.solved, exploring.outlook_of(spec, state)
    position = position_of(outlook.there, solved.house) if outlook else solved.position
    here = taps.tokens_on(solved.tokens(position), space)
    here.sort(key=lambda one: (one.is_floor, one.name == solved.chosen))
    if here and not here[0].is_floor:
        return transitions.edit(spec, state, {"ask.piece": here[0].name, "ask.to": None})
    moving = exploring.reach(state)
    place = _place_at(moving.places("") if moving else (), space, name)
    if here and outlook and not place:
        rows = [row for row, option in enumerate(outlook.options) if option.target == here[0].name]
        if rows:
            return replace(state, row=rows[0], spend=0)
    if not solved.chosen:
        raise ScenarioError("Tap a piece first.")
    if question_of(state) == "danger":
        raise ScenarioError(f"{solved.chosen} cannot reach {space}.")
    return _go_from(spec, state, place.name if place else space)


def tap(spec: ExhibitSpec, state: ExhibitState, space: str, name: str | None, dice: Random) -> ExhibitState:
    """A tap on the board: a look at a place if the reader wants one, or else what the question asks."""
    if place := _place_to_look_at(spec, state, space, name):
        return _look_at(spec, state, space, place, dice)
    if question_of(state) in QUESTIONS:
        return _ask_about(spec, looked_away(state), space, name)
    return taps.tap(spec, looked_away(state), space, name, dice)


def drag(spec: ExhibitSpec, state: ExhibitState, piece: str, space: str, dice: Random) -> ExhibitState:
    """For these two questions, a drag is a tap on the piece and then on the place that starts there."""
    state = looked_away(state)
    if question_of(state) not in QUESTIONS:
        return taps.drag(spec, state, piece, space, dice)
    if not state.solved.has_piece(piece):
        return state
    if piece != state.solved.chosen:
        state = transitions.edit(spec, state, {"ask.piece": piece, "ask.to": None})
    if question_of(state) == "options":
        return _go_from(spec, state, space)
    return tap(spec, state, space, None, dice)
