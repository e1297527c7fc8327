"""What a tap or a drag means in a turn. One that is not allowed still asks, so that the rules can say why."""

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
from .forms import standing_on
from .turn_deed import (
    NO_DEED,
    OWN_DEED,
    Deed,
    able,
    asking_for,
    begin,
    in_hand,
    in_reach,
    is_still_open,
    rivals_in_reach,
    turn_of,
)

_WITH_DEEDS = ("spawn", "advancement", "attack")
_HINTS = {
    "spawn": "Tap a marked spawn point for {name}.",
    "advance": "Tap where {name} goes{or_another}.",
    "step": "Tap a space for {name} to step to, at 1 die a step.",
    "action": "Tap what {name} uses it on.",
    "attack": "Roll, or tap another target for {name}{or_another}.",
}


def chosen_in(turn: TurnAsk) -> str | None:
    """The model on the map whose deed is in hand."""
    if turn.attack:
        return turn.attack.attacker[0]
    doing = turn.advance or turn.step or turn.action
    return doing.piece if doing else None


def _attack_on(position: Position[Piece], turn: TurnAsk, rival: Model) -> Changes | None:
    """An attack by the chosen model, or else by the first that has this rival in reach."""
    chosen = chosen_in(turn)
    names = sorted(ready(position, turn, "attack"), key=lambda name: name != chosen)
    attacker = next((name for name in names if rival.name in in_reach(position, name)), None)
    if attacker is None and (rival.is_fighter or turn.deed_phase == "attack"):
        attacker = chosen or next(iter(names), None)
    return begin(position, turn, "attack", attacker, rival.name) if attacker else None


def _could_land_on(turn: TurnAsk, model: Model) -> bool:
    """While a monster is being thrown or slammed, a tap on a building asks to land it there."""
    return bool(turn.attack and turn.attack.has_landing and model.kind == "building")


def _choose(position: Position[Piece], turn: TurnAsk, name: str) -> Changes | None:
    """The first deed that a model can still do. Each further tap on it goes on to the next."""
    deeds = [
        deed
        for deed in ("advance", "attack", "step")
        if is_still_open(turn, deed) and name in able(position, turn, deed)
    ]
    if "advance" in deeds:
        deeds = ["advance"]
    elif "step" in deeds and not rivals_in_reach(position, name):
        deeds = ["step"]
    if name == chosen_in(turn) and turn.deed in deeds:
        deeds = deeds[deeds.index(turn.deed) + 1 :] or deeds
    return begin(position, turn, deeds[0], name) if deeds else None


def pick(position: Position[Piece], name: str) -> Changes | None:
    """Choose one of your own models, or aim at another."""
    turn, model = turn_of(position), model_of(position.piece(name))
    if turn is None or turn.phase not in _WITH_DEEDS or model.is_objective:
        return None
    deed = Deed(position, turn, turn.deed) if turn.deed else None
    if (deed and deed.is_rolled) or _could_land_on(turn, model):
        return None
    if deed and deed.ui.pick and deed.name == "action":
        aim = deed.ui.pick(deed.asking, name)
        if aim and {*aim} & {"ask.target", "ask.swap_with"}:
            return deed.changes(aim)
    if model.side == players(position, turn)[0]:
        return _choose(position, turn, name)
    is_aimed_at = turn.attack is not None and turn.attack.target == name
    return None if model.is_tile or is_aimed_at else _attack_on(position, turn, model)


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
        "power": "Power up first. Models move in the Advancement Phase, which comes next.",
        "push": "Moving and attacking are over for this turn. Push dice across, or end it.",
    }.get(turn.phase, f"Tap one of {side}'s {turn.activation}s first, or end the turn.")


def _sent(position: Position[Piece], turn: TurnAsk, name: str, space: str) -> Changes | None:
    """A model's advance to a space or, for a monster whose advance is gone, its steps."""
    can_advance = is_still_open(turn, "advance") and name in ready(position, turn, "advance")
    is_monster = model_of(position.piece(name)).kind == turn.activation == "monster"
    kind = "step" if is_monster and not can_advance else "advance"
    deed = Deed(position, turn, kind, {"piece": name})
    going = deed.ui.click(deed.asking, space)
    if not going:
        return None
    keys = {"piece": name, "to": going["ask.to"]}
    return asking_for(turn, kind, {**keys, "dice": turn.active_pool} if kind == "step" else keys)


def drag(position: Position[Piece], name: str, space: str) -> Changes | None:
    """Any unit or monster may be dragged, though the rules refuse all but your own."""
    turn, model = turn_of(position), model_of(position.piece(name))
    if turn is None or game_over(position):
        return None
    if not model.is_fighter:
        raise ScenarioError(f"{name} stays where it is. Only units and monsters move.")
    if turn.attack and turn.attack.strikes:
        return None
    side = players(position, turn)[0]
    rival = next((one for one in standing_on(position, space) if one.name in in_reach(position, name)), None)
    if rival and rival.is_fighter and model.side == side:
        return begin(position, turn, "attack", name, rival.name)
    return _sent(position, turn, name, space)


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
    deed, chosen = Deed(position, turn, turn.deed) if turn.deed else None, chosen_in(turn)
    if deed and any(_could_land_on(turn, one) for one in standing_on(position, space)):
        return deed.changes({"ask.to": space})
    own = deed.changes(deed.ui.click(deed.asking, space)) if deed else None
    if (deed and deed.is_rolled) or (own and (there is None or turn.action)):
        return own
    if turn.attack and turn.attack.target in [one.name for one in standing_on(position, space)]:
        raise ScenarioError(f"{turn.attack.target} is the target already. Roll the dice to attack it.")
    if there and chosen and not is_own:
        return begin(position, turn, "attack", chosen, there.name)
    if there:
        return begin(position, turn, "attack" if turn.phase == "attack" else "advance", there.name)
    if not (chosen and turn.attack):
        return None
    # A stray tap must not spend dice, so it first shows where the attacker could go.
    for move in ("advance", "step"):
        if is_still_open(turn, move) and chosen in ready(position, turn, move):
            return begin(position, turn, move, chosen)
    return _sent(position, turn, chosen, space)


def hint(position: Position[Piece], places: Sequence[Place]) -> str:
    turn = turn_of(position)
    if turn is None or turn.phase not in _WITH_DEEDS:
        return ""
    if places and turn.deed not in ("advance", "step") and not (turn.spawn and not turn.spawn.to):
        is_landing = turn.attack and turn.attack.to and not turn.attack.strikes
        return "Roll, or tap another landing place." if is_landing else "Tap a marked space to choose it."
    if turn.attack and turn.attack.strikes:
        return ""
    if turn.attack and turn.skip_to and turn.activation == "unit" and able(position, turn, "advance"):
        return "Once you roll, no unit can advance. To move one first, tap it."
    if turn.attack and turn.attack.type == "rampage":
        return "Tap ahead of it to steer, and then roll."
    name = turn.spawn.piece if turn.spawn else chosen_in(turn)
    or_another = f", or choose another {turn.activation}" if still_to_act(position, turn) else ""
    return _HINTS.get(turn.deed or "", "").format(name=name, or_another=or_another)


def marked_targets(position: Position[Piece], turn: TurnAsk) -> tuple[str, ...]:
    """What the chosen model could attack, until it rolls. While it moves, only rivals are marked."""
    chosen = chosen_in(turn)
    if chosen is None or turn.action or (turn.attack and turn.attack.strikes):
        return ()
    if not is_still_open(turn, "attack") or chosen not in ready(position, turn, "attack"):
        return ()
    return tuple(in_reach(position, chosen) if turn.attack else rivals_in_reach(position, chosen))


def still_to_act(position: Position[Piece], turn: TurnAsk) -> list[str]:
    """The other models on the map that have yet to do what this phase is for."""
    if turn.action or (turn.attack and turn.attack.strikes):
        return []
    deed = OWN_DEED.get(str(turn.deed_phase), "spawn")
    busy = turn.attack.attacker if turn.attack else (chosen_in(turn),)
    return [] if deed == "spawn" else [name for name in able(position, turn, deed) if name not in busy]
