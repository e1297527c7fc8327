"""What a tap on a piece or a space means for an attack."""

from collections.abc import Sequence

from rules_kit.core.board.spaces import cell
from rules_kit.core.game import Position
from rules_kit.core.scenario import Changes
from rules_kit.core.state import with_state
from rules_kit.core.ui import Place

from ..attack.legality import can_target, lacks_attack
from ..attack.solve import ATTACK, declare
from ..battlefield import battlefield
from ..pieces import Piece, asked_model
from .attack_drafts import (
    UNTARGETED,
    ask_of,
    asked_on_map,
    asked_team,
    asked_type,
    edited,
    open_type,
    reaches,
    suggest,
)
from .attack_places import thrown
from .forms import standing_on


def fresh_attack(position: Position[Piece], attacker: str, target: str) -> Changes | None:
    """The question of one model's plainest attack on a rival, legal or not."""
    field = battlefield(position)
    leader, rival = field[attacker], field[target]
    if not (leader.is_fighter and leader.at and can_target(leader, rival)):
        return None
    ask = {"attacker": [attacker], "target": target}
    last = asked_model(position, "attacker") if position.scenario.get("question") == "attack" else None
    if last and (last.side, last.kind) == (leader.side, leader.kind):
        ask |= {key: position.asked(key) for key in ("action_pool", "power_pool")}
    bare = edited(position, {"question": "attack", "ask": ask})
    filled = edited(bare, suggest(with_state(ATTACK, bare)))
    return {"question": "attack", "ask": filled.scenario.get("ask")}


def targets(position: Position[Piece], name: str) -> Sequence[str]:
    """What a model could attack from where it stands, with an attack that it has left."""
    field = battlefield(position)
    model = field[name]
    if not (model.is_fighter and model.at):
        return ()
    return [one.name for one in field.in_play if can_target(model, one) and open_type(field, model, one)]


def pick(position: Position[Piece], name: str) -> Changes | None:
    """A rival becomes the target, and an ally attacks. A unit joins a combined attack before it leads it."""
    field, leader, kind = battlefield(position), asked_on_map(position, "attacker"), asked_type(position)
    model, is_rolled = field[name], bool(position.asked("strikes"))
    if leader and can_target(leader, model):
        # Once the dice have fallen, a stray tap must not swap the trace for a refusal.
        if kind in UNTARGETED or (is_rolled and not reaches(field, leader, kind, model)):
            return None
        return {"ask.target": name}
    if (
        is_rolled
        or not model.is_fighter
        or all(lacks_attack(model, one) for one in ("brawl", "blast", "power"))
    ):
        return None
    team = asked_team(position)
    if name in team:
        return {"ask.attacker": [name, *(one for one in team if one != name)]}
    return {"ask.attacker": [*team, name] if team[1:] and model.kind == "unit" else [name]}


def click(position: Position[Piece], space: str) -> Changes | None:
    """Before the roll, ask why a monster cannot land on a space, or send a rampage towards it."""
    ask = ask_of(position)
    if ask is None or standing_on(position, space):
        return None
    attack = declare(position, ask)
    if ask.type == "rampage" and attack.leader.at and not ask.strikes:
        (left, top), (column, row) = cell(attack.leader.at), cell(space)
        if row - top in (0, 1):
            return {"ask.direction": "E" if column > left else "W"}
        return {"ask.direction": "S" if row > top else "N"} if column - left in (0, 1) else None
    return {"ask.to": space} if thrown(attack) and not ask.strikes else None


def hint(position: Position[Piece], places: Sequence[Place]) -> str:
    if places:
        return "Tap a marked space to choose it."
    if position.asked("strikes") or asked_type(position) == "stomp":
        return ""
    return "Tap ahead of it to steer." if asked_type(position) == "rampage" else "Tap a rival to aim at it."
