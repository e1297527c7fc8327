"""What a tap or a drag on the board means. Each one only asks a question, so none can skip a rule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fields_of
from rules_kit.core.pictures import Token
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Place
from rules_kit.draw.seating import likeness
from rules_kit.games import find_play

from ..solved import Solved
from .buttons import press
from .edits import redrafted
from .state import ExhibitSpec, ExhibitState, Meaning
from .transitions import go_to, mended, pressed

MOST_OFFERS = 3
"""How many other meanings of a tap get a button. More taps reach the rest."""


def roams(spec: ExhibitSpec, solved: Solved) -> bool:
    """Whether a tap may leave this question for another move or attack."""
    return spec.kind in ("game", "sandbox") and solved.ui.roams


def tokens_on(tokens: Sequence[Token], space: str) -> list[Token]:
    """The pieces on a space, figures before scenery."""
    return sorted((token for token in tokens if space in token.spaces), key=lambda token: token.is_floor)


def _finishing(solved: Solved) -> Button | None:
    """The button that carries out the deed on show, if that is complete."""
    if solved.ruling is None or solved.ruling.after is None or not solved.ruling.events:
        return None
    return next(button for button in solved.buttons if button.carries_out)


def _settled(spec: ExhibitSpec, solved: Solved, dice: Random) -> Solved:
    """Where the next deed starts from. In a sandbox or a game, what the board shows as done stays done."""
    if spec.kind not in ("game", "sandbox") or not (spec.game or solved.ui.roams):
        return solved
    if spec.refereed and solved.has_rolled and (button := _finishing(solved)):
        raise ScenarioError(f"The dice have fallen, so finish this first, with “{button.label}”.")
    if not spec.refereed and solved.ui.plays_out and (button := _finishing(solved)):
        return Solved.of(press(button, solved.scenario, solved.house, dice).scenario, solved.house)
    if spec.game and solved.has_rolled and solved.ruling and solved.ruling.needs:
        raise ScenarioError(f"The dice have fallen, so finish this first. {solved.ruling.needs.prompt}")
    return solved


def _pick(solved: Solved, token: Token) -> Changes | None:
    if solved.ui.pick:
        return solved.ui.pick(solved.position, token.name)
    if "piece" in fields_of(solved.question.ask) and not token.is_floor:
        return {"ask.piece": token.name}
    return None


def _meaning(
    label: str, solved: Solved, changes: Changes | None, *, is_move: bool = False
) -> Iterator[Meaning]:
    if changes:
        scenario = (
            mended(solved, changes) if "question" not in changes else redrafted(solved.scenario, changes)
        )
        yield Meaning(label, scenario, is_move)


def _one_of_each_first(tokens: Sequence[Token]) -> list[Token]:
    """So that a Tank is not many taps away behind a pile of Soldiers."""
    seen: Counter[Token] = Counter()
    depth = {}
    for token in tokens:
        depth[token] = seen[likeness(token)]
        seen[likeness(token)] += 1
    return sorted(tokens, key=lambda token: depth[token])


def _piece_meanings(
    spec: ExhibitSpec, solved: Solved, chosen: str | None, here: list[Token]
) -> list[Meaning]:
    """What a tap on these pieces could mean, the likeliest first."""
    here = [token for token in here if solved.has_piece(token.name)]
    others = _one_of_each_first([token for token in here if token.name != chosen])
    here = [*others, *(token for token in here if token.name == chosen)]
    if not roams(spec, solved):
        return [
            one for token in here for one in _meaning(f"Choose {token.name}", solved, _pick(solved, token))
        ]
    ui, position = solved.game_ui, solved.position
    chosen = chosen if solved.has_piece(chosen) else None
    in_reach = ui.targets(position, chosen) if chosen else ()
    likely: list[Meaning] = []
    choices: list[Meaning] = []
    unlikely: list[Meaning] = []
    for name in (token.name for token in here):
        choices += _meaning(f"Choose {name}", solved, ui.move(position, name))
        if chosen and name != chosen:
            attacks = likely if name in in_reach else unlikely
            attacks += _meaning(f"Attack {name} with {chosen}", solved, ui.attack(position, chosen, name))
    if spec.game and likely:  # A rival that must wait for its turn is only a target.
        choices = [one for one in choices if not Solved.of(one.scenario, solved.house).is_refused]
    elif spec.game and choices[1:]:  # In a stack, a piece whose turn it is comes first.
        choices.sort(key=lambda one: Solved.of(one.scenario, solved.house).is_refused)
    return [*likely, *choices, *unlikely]


def _place_on(solved: Solved, stage: str, space: str, name: str | None = None) -> Place | None:
    places = solved.places(stage)
    return next((one for one in places if one.name == name or (not name and one.spaces[0] == space)), None)


def _space_meanings(
    spec: ExhibitSpec, solved: Solved, space: str, place: Place | None, dice: Random
) -> list[Meaning]:
    """A place that is offered, or else what the question makes of the space, or else a fresh move there."""
    changes = place.changes if place else solved.ui.click(solved.position, space)
    chosen = solved.chosen
    if not changes and roams(spec, solved) and chosen:
        solved = _settled(spec, solved, dice)
        if solved.has_piece(chosen):
            solved = Solved.of(
                redrafted(solved.scenario, solved.game_ui.move(solved.position, chosen) or {}), solved.house
            )
            place = _place_on(solved, "", space)
            changes = place.changes if place else solved.ui.click(solved.position, space)
    label = f"Send {chosen} to {space}" if chosen else f"Choose {space}"
    return list(_meaning(label, solved, changes, is_move=True))


def moves_to(spec: ExhibitSpec, state: ExhibitState, space: str, name: str, dice: Random) -> list[Meaning]:
    """The move to a place, if a tap could mean one."""
    place = _place_on(state.solved, state.moment.stage, space, name)
    return _space_meanings(spec, state.solved, space, place, dice)


def _refused(state: ExhibitState, refusal: Solved, others: Sequence[Meaning], tapped: str) -> ExhibitState:
    """The reason is on show, and the draft is as it was. Any legal meaning of the same tap is offered."""
    state = replace(state, last=refusal)
    allowed = tuple(one for one in others if not Solved.of(one.scenario, refusal.house).is_refused)
    return replace(state, instead=allowed, tapped=tapped) if allowed else state


def take(
    spec: ExhibitSpec, state: ExhibitState, meanings: Sequence[Meaning], dice: Random, tapped: str = ""
) -> ExhibitState:
    """Do the first of these, and offer the rest. A game makes a move at once, and drafts nothing illegal."""
    first, *others = meanings
    now = replace(go_to(spec, state, first.scenario), tapped=tapped or state.tapped)
    solved = now.solved
    if spec.game and solved.is_refused:
        return _refused(state, solved, others[:MOST_OFFERS], now.tapped)
    if spec.game and first.is_move and not solved.has_rolled and (button := _finishing(solved)):
        done = pressed(spec, now, button, dice)
        return replace(done, history=now.history, last=solved, motion=now.motion)
    return replace(now, instead=tuple(one for one in others if one.scenario != first.scenario))


def meanings_at(
    spec: ExhibitSpec, state: ExhibitState, space: str, place_name: str | None, dice: Random
) -> list[Meaning]:
    """All that a tap could mean, the likeliest first."""
    solved, here = state.solved, tokens_on(state.moment.tokens, space)
    place = _place_on(solved, state.moment.stage, space, place_name)
    if place and place.over_pieces:
        return _space_meanings(spec, solved, space, place, dice)
    figures = [token.name for token in here if not token.is_floor]
    if place and not figures:  # Scenery under a place is meant only if it could be attacked.
        here = [token for token in here if token.name in targets(spec, solved)]
    found = _piece_meanings(spec, _settled(spec, solved, dice), solved.chosen, here) if here else []
    if not roams(spec, solved):
        found = [one for one in found if one.scenario != solved.scenario]
    if solved.chosen in figures or (found and not place) or (figures and spec.kind == "arrange"):
        return found
    return [*found, *_space_meanings(spec, solved, space, place, dice)]


def targets(spec: ExhibitSpec, solved: Solved) -> Sequence[str]:
    """The pieces on which a tap starts an attack."""
    return (
        solved.game_ui.targets(solved.position, solved.chosen)
        if roams(spec, solved) and solved.chosen
        else ()
    )


def tap(
    spec: ExhibitSpec, state: ExhibitState, space: str, place_name: str | None, dice: Random
) -> ExhibitState:
    """A second tap on the same space goes on to the next thing that it could mean."""
    if space == state.tapped and state.instead and not state.instead[0].is_move:
        return take(spec, state, state.instead, dice)
    if meanings := meanings_at(spec, state, space, place_name, dice):
        return take(spec, state, meanings, dice, space)
    here = tokens_on(state.moment.tokens, space)
    if here and spec.kind == "arrange" and state.solved.has_piece(here[0].name):
        return replace(state, held=here[0].name)
    if here and here[0].name == state.solved.chosen:
        return state
    if spec.refereed:
        prompt = find_play(state.solved.game.id).prompt(state.solved.position)
        raise ScenarioError(f"There is nothing to do at {space} just now. {prompt}")
    raise ScenarioError(f"There is nothing to ask about {space} here.")


def drag(spec: ExhibitSpec, state: ExhibitState, name: str, space: str, dice: Random) -> ExhibitState:
    """The same as a tap on the piece and then on the space."""
    solved, stage, tokens = state.solved, state.moment.stage, state.moment.tokens
    token = next((token for token in tokens if token.name == name), None)
    if token is None:
        return state
    offered = solved.places(stage)
    is_sent = name == solved.chosen or any(one.path and one.path[0] in token.spaces for one in offered[:1])
    if not (is_sent and offered) and (asked := solved.ui.drag(solved.position, name, space)):
        return take(spec, state, list(_meaning("", solved, asked, is_move=True)), dice)
    if not is_sent or (roams(spec, solved) and not offered):  # A drag moves a piece, and never aims it.
        start = _settled(spec, solved, dice)
        changes = start.game_ui.move(start.position, name) if roams(spec, start) else _pick(start, token)
        solved = Solved.of(
            next(_meaning("", start, changes), Meaning("", start.scenario)).scenario, solved.house
        )
        stage = ""
        if solved.chosen != name:
            raise ScenarioError(f"{name} cannot move now.")
    place = _place_on(solved, stage, space)
    rivals = [one for one in tokens_on(tokens, space) if one.name in targets(spec, solved)]
    if rivals and not place:
        return take(spec, state, _piece_meanings(spec, _settled(spec, solved, dice), name, rivals)[:1], dice)
    if meanings := _space_meanings(spec, solved, space, place, dice):
        return take(spec, state, meanings, dice)
    raise ScenarioError(f"{name} cannot move now.")
