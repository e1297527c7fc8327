"""The questions `turn` and `new-turn`: an activation, its phases, and passing play on (rulebook, pp. 26–27).

What a model does in a phase is ruled by that deed's own question, whose ask sits inside the turn's.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.events import Changed, Event
from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import Schema
from rules_kit.core.input.validate import read_ask
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.state import with_state
from rules_kit.core.words import listed, sentence

from ..actions.solve import ACTION
from ..attack.solve import ATTACK
from ..movement.solve import ADVANCE, STEP
from ..pieces import Piece, models_of, side_named
from ..pools import Pools, dice_text
from ..state import SUPPLY, GameState, action_pool_key, opponent_of, power_pool_key
from ..unapplied import rule_doubts
from .ask import DEEDS, PHASES, TurnAsk
from .legality import faults, game_over, players, unearned_combo
from .power_up import POWER_UP
from .spawn import SPAWN

RULE = "monpoc.base.turn"
_QUESTIONS: Mapping[str, Question[Piece, Any]] = {
    "spawn": SPAWN,
    "advance": ADVANCE,
    "attack": ATTACK,
    "step": STEP,
    "action": ACTION,
    "power-up": POWER_UP,
}
SETTLED: Mapping[str, tuple[str, ...]] = {
    "spawn": ("pool",),
    "step": ("dice",),
    "action": ("side", "activation", "phase", "pool", "used", "enemy_unit_pool"),
    "attack": ("action_pool", "power_pool", "every_step"),
}
"""The keys of each deed's ask that the turn settles."""
_UNDER_WAY = ("phase", "unit_pool", "power_pool", "enemy_unit_pool", "enemy_power_pool")


def _state(position: Position[Piece], turn: TurnAsk) -> GameState:
    side, other = players(position, turn)
    pools = {
        side: {"unit_pool": turn.unit_pool, "power_pool": turn.power_pool},
        other: {"unit_pool": turn.enemy_unit_pool, "power_pool": turn.enemy_power_pool},
    }
    keys = {
        "side": side,
        "activation": turn.activation,
        "phase": turn.deed_phase,
        "used": turn.used,
    }
    return GameState.model_validate({**keys, "players": pools})


def inner(
    position: Position[Piece], turn: TurnAsk, deed: str, ask: Mapping[str, Any] | None = None
) -> tuple[Question[Piece, Any], Position[Piece]]:
    """A deed's own question, and the position that asks it, with the turn as its state."""
    table, state = getattr(turn, deed, None), _state(position, turn)
    typed = ask or (table.as_data() if table else {})
    keys = {key: value for key, value in typed.items() if key not in SETTLED.get(deed, ())}
    fixed: dict[str, dict[str, Any]] = {
        "power-up": {"side": turn.side},
        "step": {"dice": turn.active_pool},
        "attack": {"every_step": False},
    }
    scenario = position.scenario.change({"question": deed, "ask": keys | fixed.get(deed, {})})
    return _QUESTIONS[deed], with_state(_QUESTIONS[deed], replace(position, scenario=scenario, state=state))


def nested(deed: str, changes: Changes) -> Changes:
    """A deed's own changes to its ask, aimed at its table within the turn."""
    paths = {path: path.split(".") if isinstance(path, str) else path for path in changes}
    return {
        ("ask", deed, *(int(key) if str(key).isdecimal() else key for key in paths[path][1:])): value
        for path, value in changes.items()
    }


def _nested_needs(deed: str, needs: Decision | Chance | None) -> Decision | Chance | None:
    if isinstance(needs, Chance):
        return replace(needs, enter=lambda faces: nested(deed, needs.enter(faces)))
    return needs and replace(needs, path=needs.path.replace("ask.", f"ask.{deed}.", 1))


def _turn_key(key: str, value: object, cause: str) -> Changed:
    return Changed("", key, value, cause, of="game")


def _beginning(phase: str | None) -> Changed:
    return _turn_key("phase", phase, "the next phase")


def _renewal(position: Position[Piece], used: bool) -> list[Event]:
    """The events that wipe the record of a turn."""
    events: list[Event] = [
        Changed(model.name, key, None, "a new turn")
        for model in models_of(position)
        for key, done in model.record.items()
        if done
    ]
    return [*events, _turn_key("used", None, "a new turn")] if used else events


def _choosing(turn: TurnAsk, side: str) -> Ruling:
    allowed = [kind for kind in PHASES if turn.pool(kind)]
    text = f"The Unit Pool holds {turn.pool('unit')}, so the Monster Pool holds {turn.pool('monster')}."
    steps = [Step("monpoc.base.pools", text)]
    for kind in PHASES:
        if kind not in allowed:
            steps.append(Step(RULE, f"The {kind.title()} Pool is empty, so no {kind.title()} Activation."))
    for kind in allowed:
        step = Step(RULE, f"A {kind.title()} Activation runs: {listed(PHASES[kind], 'then')}.")
        steps.append(step.causing(_beginning(PHASES[kind][0])) if kind == turn.activation else step)
    verdict = f"{sentence(side)} to play: activate {listed((f'{kind}s' for kind in allowed), 'or')}."
    needs = None if turn.activation else Decision(side, "Which activation?", "ask.activation", tuple(allowed))
    return Ruling(verdict, {"legal": True, "activations": allowed}, tuple(steps), needs=needs)


def _pushing(position: Position[Piece], turn: TurnAsk) -> Ruling:
    """Giving `push`, even as 0, ends the turn."""
    side, other = players(position, turn)
    pools = Pools(side, turn.unit_pool)
    events: list[Event] = [*pools.spend(str(turn.activation), turn.push, "the Push Phase")]
    events += _renewal(position, bool(turn.used))
    events += [_turn_key(key, None, "a new turn") for key in ("activation", "phase")]
    events.append(_turn_key("side", other, "a new turn"))
    rule = Step(RULE, f"Any of the {turn.active_pool} left in the active pool may cross to the other.")
    step = Step("monpoc.base.pools", f"The Unit Pool will hold {pools.unit}.")
    verdict = (
        f"{dice_text(turn.push, 'Action')} will cross." if turn.push else "Push spare dice, or end the turn."
    )
    if "push" in turn.model_fields_set:
        return Ruling(verdict, {"legal": True}, (rule, step.causing(*events)))
    needs = Decision(side, "How many dice cross?", "ask.push", tuple(range(turn.active_pool + 1)))
    return Ruling(verdict, {"legal": True}, (rule, step), needs=needs)


def _deed(position: Position[Piece], turn: TurnAsk, deed: str) -> Ruling:
    question, asking = inner(position, turn, deed)
    try:
        ruling = question.solve(asking, read_ask(question, asking))
    except MissingInputError as error:
        return Ruling(
            "Something is still to be chosen.", {"legal": False}, (Step(RULE, sentence(str(error))),)
        )
    return replace(ruling, needs=_nested_needs(deed, ruling.needs))


def _in_phase(position: Position[Piece], turn: TurnAsk) -> Ruling:
    skip = Step(RULE, "You may skip the rest of a phase, but never come back to it.")
    if turn.phase == "push":
        return _pushing(position, turn)
    if turn.next_phase:
        verdict = f"On to the {str(turn.following_phase).title()} Phase."
        return Ruling(verdict, {"legal": True}, (skip.causing(_beginning(turn.following_phase)),))
    if turn.deed:
        return _deed(position, turn, turn.deed)
    if turn.phase == "power":
        ruling = _deed(position, turn, "power-up")
        *earlier, last = ruling.steps
        return replace(ruling, steps=(*earlier, last.causing(_beginning(turn.following_phase))))
    return Ruling("Choose what to do, or go on.", {"legal": True}, (skip,))


def _skipping(position: Position[Piece], turn: TurnAsk, phase: str) -> Ruling:
    """A deed of a later phase. The phases before it are lost only once that deed is under way."""
    if phase not in turn.later_phases:
        reason = Step(RULE, f"No {phase.title()} Phase is still to come in this turn.")
        return Ruling("Not now.", {"legal": False}, (reason,))
    ruling = _solve(position, turn.model_copy(update={"phase": phase, "skip_to": None}))
    if not ruling.answer.get("legal"):
        return ruling
    skip = Step(RULE, f"This skips ahead to the {phase.title()} Phase, and there is no coming back.")
    return replace(
        ruling, steps=(skip.causing(_beginning(phase)) if _is_begun(ruling) else skip, *ruling.steps)
    )


def _is_begun(ruling: Ruling) -> bool:
    return bool(ruling.events) or "path" in ruling.answer


def _solve(position: Position[Piece], turn: TurnAsk) -> Ruling:
    side = players(position, turn)[0]
    if turn.phase and not turn.activation:
        raise MissingInputError("ask, activation: a phase needs an activation, unit or monster.")
    if len(deeds := [key for key in (*DEEDS, "next_phase") if getattr(turn, key)]) > 1:
        raise ScenarioError(f"ask: {listed(deeds)} are all given. A turn does one thing at a time.")
    if over := game_over(position):
        return over
    if turn.skip_to:
        return _skipping(position, turn, turn.skip_to)
    reasons = [Step(RULE, text) for text in faults(position, turn, side)]
    reasons += unearned_combo(position, turn)
    if reasons:
        ruling = Ruling("Not now.", {"legal": False}, (*reasons, *rule_doubts(reasons)))
    else:
        ruling = _in_phase(position, turn) if turn.phase else _choosing(turn, side)
    heading = f"{sentence(side)}'s {turn.phase.title()} Phase. " if turn.phase else ""
    return replace(ruling, verdict=heading + ruling.verdict)


def _next_ask(position: Position[Piece], turn: TurnAsk, ruling: Ruling) -> Changes | None:
    if not _is_begun(ruling):
        return None
    done: dict[Any, Any] = {f"ask.{key}": None for key in (*DEEDS, "push", "next_phase", "skip_to")}
    if position.state.side and turn.phase is None:  # The choice belongs with the turn that the state keeps.
        done |= {"ask.activation": None, ("state", "activation"): turn.activation}
    return done


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    homes = {key: StateKey((key,)) for key in ("side", "activation", "phase", "used")}
    if typed := position.asked("side") or position.state.side:
        side = side_named(position, typed)
        # A turn that has only been looked at must not leave other questions with empty pools.
        begun = position.state.phase or any(position.asked(key) is not None for key in _UNDER_WAY)
        unit_pool, power_pool = (SUPPLY, 0) if begun else (None, None)
        for prefix, player in (("", side), ("enemy_", opponent_of(position, side))):
            homes[f"{prefix}unit_pool"] = replace(action_pool_key(player, "unit"), default=unit_pool)
            homes[f"{prefix}power_pool"] = replace(power_pool_key(player), default=power_pool)
    return homes


TURN = Question("Play a turn", TurnAsk, _solve, next_ask=_next_ask, state_keys=_state_keys)


class NewTurnAsk(Schema):
    """A new turn for the same player, for trying one deed after another. It takes no keys."""


def _new_turn(position: Position[Piece], ask: NewTurnAsk) -> Ruling:
    renewed = [model.name for model in models_of(position) if any(model.record.values())]
    step = Step(RULE, "In a new turn every model may advance, act and attack again. No die changes pool.")
    events = _renewal(position, bool(position.state.used))
    verdict = f"A new turn frees {listed(renewed)}." if renewed else "No model has done anything this turn."
    return Ruling(verdict, {"legal": True, "renewed": renewed}, (step.causing(*events),))


NEW_TURN = Question("Start a new turn", NewTurnAsk, _new_turn, next_ask=lambda position, ask, ruling: {})
