"""What a tap means in a turn. One that the phase does not allow still asks, so that the rules can say why."""

from collections.abc import Sequence
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Place
from rules_kit.core.words import sentence

from ..pieces import Model, Piece, model_of
from ..turn.ask import TurnAsk
from ..turn.legality import game_over, players, ready
from .attack_taps import targets
from .forms import standing_on
from .turn_deed import NO_DEED, Deed, able, begin, in_hand, turn_of

_TAPPED_FOR = {"advancement": ("advance", "step"), "attack": ("attack",)}
"""What a tap on one of your own models starts in each phase: the first that it can still do."""
_HINTS = {
    "advancement": "Tap your model, then a space.",
    "attack": "Tap your model, then a target.",
}


def _chosen(turn: TurnAsk) -> str | None:
    """The model on the map whose deed is in hand."""
    if turn.attack:
        return turn.attack.attacker[0]
    doing = turn.advance or turn.step or turn.action
    return doing.piece if doing else None


def _attack_on(position: Position[Piece], turn: TurnAsk, rival: Model) -> Changes | None:
    """An attack by the chosen model, or else by the first that has this rival in reach."""
    names = ready(position, turn, "attack")
    names.sort(key=lambda name: (name != _chosen(turn), rival.name not in targets(position, name)))
    return begin(position, turn, "attack", names[0], rival.name) if names else None


def _could_land_on(turn: TurnAsk, model: Model) -> bool:
    """While a monster is being thrown or slammed, a tap on a building asks to land it there."""
    return bool(turn.attack and turn.attack.has_landing and model.kind == "building")


def pick(position: Position[Piece], name: str) -> Changes | None:
    """Choose one of your own models, or aim at another."""
    turn, model = turn_of(position), model_of(position.piece(name))
    if turn is None or turn.phase not in _TAPPED_FOR or model.is_objective:
        return None
    deed = Deed(position, turn, turn.deed) if turn.deed else None
    if (deed and deed.is_rolled) or _could_land_on(turn, model):
        return None
    is_own = model.side == players(position, turn)[0]
    if deed and deed.ui.pick and (deed.name == "action" or (deed.name == "attack" and not is_own)):
        aim = deed.ui.pick(deed.asking, name)
        if aim and {*aim} & {"ask.target", "ask.swap_with"}:
            return deed.changes(aim)
    if not is_own:
        return _attack_on(position, turn, model) if turn.phase == "attack" and not model.is_tile else None
    wanted = next((one for one in _TAPPED_FOR[turn.phase] if name in ready(position, turn, one)), None)
    if deed and deed.name == wanted and name == _chosen(turn):
        return deed.completed({})
    return begin(position, turn, wanted, name) if wanted else None


def places(position: Position[Piece], turn: TurnAsk, ruling: Ruling, stage: str) -> list[Place]:
    deed = in_hand(position, turn, ruling)
    if deed is None:
        return []
    own = deed.ui.places(*deed.ruled(ruling), stage)
    return [replace(place, changes=changes) for place in own if (changes := deed.changes(place.changes))]


def _what_to_do(side: str, turn: TurnAsk) -> str:
    """What a player is told whose tap asks nothing."""
    if turn.attack and turn.attack.strikes:
        return "The dice have fallen, so finish this attack first."
    return {
        None: f"It is {side}'s turn. Choose an activation first.",
        "spawn": "Models move in the Advancement Phase, which comes next.",
        "power": "Power up first. Models move in the Advancement Phase, which comes next.",
        "push": "Moving and attacking are over for this turn. Push dice across, or end it.",
    }.get(turn.phase, f"Tap one of {side}'s {turn.activation}s first, or go on to the next phase.")


def click(position: Position[Piece], space: str) -> Changes | None:
    turn = turn_of(position)
    if turn is None or game_over(position):
        return None
    if changes := _asked_by(position, turn, space):
        return changes
    raise ScenarioError(_what_to_do(sentence(players(position, turn)[0]), turn))


def _asked_by(position: Position[Piece], turn: TurnAsk, space: str) -> Changes | None:
    """Before the first phase, a tap on one of your models activates its kind."""
    if turn.phase in ("power", "push"):
        return None
    there = next((one for one in standing_on(position, space) if one.is_fighter), None)
    is_own = there is not None and there.side == players(position, turn)[0]
    if turn.phase is None:
        return {**NO_DEED, "ask.activation": there.kind} if there and is_own else None
    deed, chosen = Deed(position, turn, turn.deed) if turn.deed else None, _chosen(turn)
    if deed and any(_could_land_on(turn, one) for one in standing_on(position, space)):
        return deed.changes({"ask.to": space})
    own = deed.changes(deed.ui.click(deed.asking, space)) if deed else None
    if (deed and deed.is_rolled) or (own and (there is None or turn.action)):
        return own
    if there and chosen and not is_own:
        return begin(position, turn, "attack", chosen, there.name)
    if there:
        return begin(position, turn, "attack" if turn.phase == "attack" else "advance", there.name)
    return {**NO_DEED, "ask.advance": {"piece": chosen, "to": space}} if chosen and turn.attack else None


def hint(position: Position[Piece], places: Sequence[Place]) -> str:
    turn = turn_of(position)
    if turn is None:
        return ""
    if places and turn.phase != "advancement":
        return "Tap a marked space to choose it."
    if turn.attack and turn.attack.strikes:
        return ""
    return _HINTS.get(str(turn.phase), "")


def marked_targets(position: Position[Piece], turn: TurnAsk) -> tuple[str, ...]:
    """What the chosen model could attack in the Attack Phase, until its dice are rolled."""
    chosen = _chosen(turn)
    if turn.phase != "attack" or turn.action or (turn.attack and turn.attack.strikes):
        return ()
    return tuple(targets(position, chosen)) if chosen and chosen in able(position, turn, "attack") else ()
