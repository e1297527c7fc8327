"""What a person who is to play is shown: the deed that is drafted, the prompt, and the rules at hand."""

from dataclasses import replace

from rules_kit.core.game import Position
from rules_kit.core.moves import Move
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed, sentence

from ..pieces import Piece
from ..turn.ask import PHASES
from ..turn.legality import game_over
from ..ui.turn_buttons import usual_push
from ..ui.turn_deed import able, begin_next, eager, is_still_open, rivals_in_reach
from .situation import Situation


def _asking_nothing(now: Situation) -> Position[Piece]:
    scenario = now.position.scenario.change({"question": "turn", "ask": now.turn.as_data()})
    return replace(now.position, scenario=scenario)


def _draft(now: Situation, last: str) -> Changes:
    """The first deed of the turn that is still worth offering. Steps cost dice, so an attack comes before."""
    turn = now.turn
    if turn.phase == "push":
        return {"ask.push": usual_push(turn)}
    for deed in ("spawn", "advance", "attack", "step"):
        if is_still_open(turn, deed) and eager(now.position, turn, deed):
            return begin_next(deed, last, _asking_nothing(now))
    return {}


def at_rest(now: Situation, last: str) -> Move:
    if now.is_setting_up:
        return Move("set-up", {"piece": now.placing.models[0].name} if now.placing else {})
    blank = Move("turn", {}).asked_of(now.position.scenario)
    return Move.of(blank if game_over(now.position) else blank.change(_draft(now, last)))


def _open_deeds(now: Situation) -> list[str]:
    return [
        deed
        for deed in ("spawn", "advance", "step", "attack")
        if deed in now.ready and able(now.position, now.turn, deed)
    ]


def prompt(now: Situation) -> str:
    side, turn = sentence(now.side), now.turn if now.state.side else None
    if now.placing:
        return f"{side}'s go: tap a marked place for a {now.placing.models[0].kind}."
    if turn is None:
        return f"{side} plays first." if now.state.roll_winner else "Both players roll for set-up."
    if over := game_over(now.position):
        return over.verdict
    choices = {
        None: [f"activate {listed((f'{kind}s' for kind in PHASES if turn.pool(kind)), 'or')}"],
        "power": ["power up"],
        "push": ["push dice, and end it"],
    }.get(turn.phase) or _open_deeds(now)
    if turn.phase == "spawn":
        choices += ["advance"] if able(now.position, turn, "advance") else []
    elif turn.phase == "advancement" and eager(now.position, turn, "attack"):
        choices.append("attack")
    if turn.phase in ("spawn", "advancement", "attack") and not {"spawn", "advance"} & {*choices}:
        choices.append("end it")
    return f"{side}'s turn: {listed(choices, 'or')}."


def _for_units(now: Situation) -> list[str]:
    attackers = eager(now.position, now.turn, "attack")
    if now.turn.phase == "advancement" and able(now.position, now.turn, "advance"):
        return ["advance", "securing", "power-up"]
    if not attackers:
        return ["pools"]
    targets = [rival for name in attackers for rival in rivals_in_reach(now.position, name)]
    return ["attack-dice", *(["combined"] if len(targets) > len({*targets}) else [])]


def _for_monsters(now: Situation) -> list[str]:
    if now.turn.phase == "advancement" and able(now.position, now.turn, "advance"):
        return ["aligned"]
    attack = _draft(now, "").get("ask.attack")
    if attack is None:
        return ["step"] if able(now.position, now.turn, "step") else ["pools"]
    return ["attack-dice", "step"] if attack["type"] in ("brawl", "blast") else ["power-attack", "collision"]


def rules_at_hand(now: Situation) -> list[str]:
    if now.is_setting_up:
        return [now.placing.rule if now.placing else "monpoc.base.setup-roll"]
    simple = {None: ["turn"], "spawn": ["spawn"], "power": ["power-up"], "push": ["pools"]}
    by_kind = _for_units if now.turn.activation == "unit" else _for_monsters
    return [f"monpoc.base.{rule}" for rule in simple.get(now.turn.phase) or by_kind(now)]
