"""What a tap on a piece or a space means for an attack."""

from collections.abc import Sequence

from rules_kit.core.game import Position
from rules_kit.core.scenario import Changes
from rules_kit.core.state import with_state

from ..attack.legality import can_target
from ..attack.solve import ATTACK
from ..battlefield import battlefield
from ..pieces import Piece, asked_model
from .attack_drafts import edited, open_type, suggest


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
