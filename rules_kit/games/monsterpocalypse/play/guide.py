"""What a person who is to play is shown: the deed that is drafted, the prompt, and the rules at hand."""

from dataclasses import replace

from rules_kit.core.game import Position
from rules_kit.core.moves import Move
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed, sentence

from ..pieces import Piece
from ..turn.ask import PHASES, TurnAsk
from ..turn.legality import game_over
from ..ui.turn_buttons import usual_push
from ..ui.turn_deed import able, begin_next, eager, rivals_in_reach, skipping_to, worth_offering
from .situation import Situation

_AT_THE_END = ["pools", "collision"]
"""As a turn ends, it matters where the enemy's monster could throw yours."""


def _asking_nothing(now: Situation) -> Position[Piece]:
    scenario = now.position.scenario.change({"question": "turn", "ask": now.turn.as_data()})
    return replace(now.position, scenario=scenario)


def skipping(position: Position[Piece], deed: str) -> dict[str, str]:
    """The key with which a turn skips ahead to a deed's phase, if it must."""
    so_far = TurnAsk.model_construct(
        side="", activation=position.state.activation, phase=position.state.phase
    )
    return {"skip_to": phase} if (phase := skipping_to(so_far, deed)) else {}


def _draft(now: Situation, last: str) -> Changes:
    if now.turn.phase == "push":
        return {"ask.push": usual_push(now.turn)}
    deeds = worth_offering(now.position, now.turn)
    return begin_next(deeds[0], last, _asking_nothing(now)) if deeds else {}


def at_rest(now: Situation, last: str) -> Move:
    if now.is_setting_up:
        return Move("set-up", {"piece": now.placing.models[0].name} if now.placing else {})
    blank = Move("turn", {}).asked_of(now.position.scenario)
    return Move.of(blank if game_over(now.position) else blank.change(_draft(now, last)))


def _choices(now: Situation) -> list[str]:
    """What the player can do in this phase or the next. Only a rival in reach is worth a mention."""
    turn = now.turn
    if turn.phase is None:
        return [f"activate {listed((f'{kind}s' for kind in PHASES if turn.pool(kind)), 'or')}"]
    if turn.phase in ("power", "push"):
        return ["power up" if turn.phase == "power" else "push dice, and end it"]
    deeds = worth_offering(now.position, now.turn)[:2]
    if deeds:
        return deeds if deeds[1:] or deeds[0] in ("spawn", "advance") else [*deeds, "end it"]
    return ["end it", "attack"] if able(now.position, turn, "attack") else ["all done, so end it"]


def prompt(now: Situation) -> str:
    side = sentence(now.side)
    if now.placing:
        return f"{side}'s go: place a {now.placing.models[0].kind}."
    if now.is_setting_up:
        return f"{side} plays first." if now.state.roll_winner else "Both players roll for set-up."
    if over := game_over(now.position):
        return over.verdict
    whose = f"{side}'s {now.turn.activation} turn" if now.turn.phase else f"{side}'s turn"
    return f"{whose}: {listed(_choices(now), 'or')}."


def _for_units(now: Situation) -> list[str]:
    attackers = eager(now.position, now.turn, "attack")
    if now.turn.phase == "advancement" and able(now.position, now.turn, "advance"):
        return ["advance", "securing", "power-up", *(["attack-dice"] if attackers else []), "earning"]
    if not attackers:
        return _AT_THE_END
    targets = [rival for name in attackers for rival in rivals_in_reach(now.position, name)]
    return ["attack-dice", *(["combined"] if len(targets) > len({*targets}) else []), "earning"]


def _for_monsters(now: Situation) -> list[str]:
    if now.turn.phase == "advancement" and able(now.position, now.turn, "advance"):
        return ["aligned", "power-up", "power-attack", "collision"]
    if any(monster.piece.attacked for monster in now.on_map(now.side, "monster")):
        return ["attack-dice", "earning", *_AT_THE_END]
    attack = _draft(now, "").get("ask.attack")
    if attack is None:
        return ["step", "collision"] if able(now.position, now.turn, "step") else _AT_THE_END
    if attack["type"] in ("brawl", "blast"):
        return ["attack-dice", "earning"]
    return ["power-attack", "collision", "attack-dice"]


def rules_at_hand(now: Situation) -> list[str]:
    if now.is_setting_up:
        return [now.placing.rule if now.placing else "monpoc.base.setup-roll"]
    simple = {None: ["turn"], "spawn": ["spawn", "earning"], "power": ["power-up"], "push": _AT_THE_END}
    by_kind = _for_units if now.turn.activation == "unit" else _for_monsters
    return [f"monpoc.base.{rule}" for rule in simple.get(now.turn.phase) or by_kind(now)]
