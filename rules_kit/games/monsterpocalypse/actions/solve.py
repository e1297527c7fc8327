"""The question `action`: one use of an Action, paid for and carried out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed

from ..battlefield import battlefield
from ..cards import find_card
from ..caveats import refusal, with_caveats
from ..movement.effects import EFFECTS as TRIGGER_EFFECTS
from ..movement.solve import carried_out
from ..pieces import Model, Piece, asked_model, side_named, sides_of
from ..resolution import Resolution
from ..specials import Special, action_name, read_special, specials, standard_name
from ..state import action_pool_key, opponent_of
from ..triggers import Trigger, apply_effects, finish_damage
from .ask import INPUTS, ActionAsk
from .effects import CARDS, EFFECTS, Use, inputs_of
from .legality import RULE, checks


def actions_of(model: Model) -> list[str]:
    """The Actions on a model's card."""
    return [name for name in model.printed() if name.casefold().startswith("action:")]


def special_for(model: Model, typed: str) -> Special:
    """The Action that a reader means. One that the book does not know costs a die and has no effect here."""
    known = specials().get(standard_name(typed))
    if known and known.is_action:
        return known
    name = action_name(typed)
    printed = (one for one in actions_of(model) if action_name(one).casefold() == name.casefold())
    return read_special(next(printed, f"Action: {name}"), {"rule": CARDS})


def _acting_side(position: Position[Piece], actor: Model, typed: object) -> str:
    if typed:
        return side_named(position, typed)
    securer = battlefield(position).secured_by(actor) if position.board else None
    return securer or actor.side


def _paying_pool(actor: Model, activation: object) -> str:
    return "monster" if fold(str(activation or actor.kind)) == "monster" else "unit"


def _apply(use: Use) -> Ruling:
    """Each of the Action's effects in turn, until one is refused or has to wait."""
    run, special = use.run, use.special
    if not special.do:
        run.say(CARDS, "What it does is not applied here, so follow its card.")
    ruling = use.done(f"{use.actor.name} may use {special.name}.")
    for effect in special.do:
        if failure := use.failure(effect.when):
            run.tell(failure.steps)
        elif effect.effect in EFFECTS:
            answer = ruling.answer
            ruling = EFFECTS[effect.effect].apply(replace(use, rule=effect.rule or use.rule), effect)
            ruling = replace(ruling, answer={**answer, **ruling.answer})
            if ruling.needs or not ruling.answer["legal"]:
                return ruling
        else:
            subject = use.chosen("target") if "target" in inputs_of(special) else use.actor
            trigger = Trigger(special, use.actor, subject, use.actor, run.side)
            apply_effects(run, trigger, [effect], TRIGGER_EFFECTS)
            finish_damage(run, TRIGGER_EFFECTS)
    return replace(ruling, steps=tuple(run.steps))


def _pay(use: Use) -> None:
    run, name, activation = (
        use.run,
        action_name(use.special.name),
        _paying_pool(use.actor, use.ask.activation),
    )
    pools = run.pools_of(run.side)
    pools.hold(activation, use.ask.pool)
    run.record(*pools.spend(activation, use.special.cost, name))
    run.used = _with_uses(name, use.ask.used, run.used) or []
    run.use_up(name)
    run.mark(use.actor.name, name, acted=True)


def _use(use: Use) -> Ruling:
    actor, ask, inputs = use.actor, use.ask, inputs_of(use.special)
    found = list(checks(use))
    if reasons := [step for met, step in found if not met]:
        verdict = f"{actor.name} cannot use {action_name(use.special.name)}. {reasons[0].text}"
        complete = all(getattr(ask, key) is not None for key in inputs if key != "to")
        if complete and actor.at:
            use.run.tell(reasons)
            tried = _apply(use)
            if not tried.answer["legal"]:
                reasons = list(dict.fromkeys([*reasons, *tried.steps]))
        return refusal(verdict, reasons)
    use.run.tell(step for _, step in found)
    _pay(use)
    ruling = _apply(use)
    steps = list(ruling.steps)
    if ruling.needs or not ruling.answer["legal"]:
        steps = [replace(step, events=()) for step in steps]  # Nothing is paid until it is done.
    if not ruling.answer["legal"]:
        steps = [step for step in steps if (True, step) not in found]
    if spare := [
        words for key, words in INPUTS.items() if key not in inputs and getattr(ask, key) is not None
    ]:
        steps.append(Step(RULE, f"This Action has no use for {listed(spare, 'or')}."))
    return replace(ruling, answer={**ruling.answer, "dice": use.special.cost}, steps=tuple(steps))


def _solve(position: Position[Piece], ask: ActionAsk) -> Ruling:
    if ask.side:
        match("side", ask.side, sides_of(position) or [ask.side])
    field = battlefield(position, errata=ask.errata)
    actor = field[ask.piece]
    special = special_for(actor, ask.action)
    special = special if ask.errata else special.as_first_printed
    side = _acting_side(position, actor, ask.side)
    card = find_card(actor.piece.model, elite=actor.piece.elite).name if actor.piece.model else None
    run = Resolution(field, side, ask.choices)
    use = Use(run, actor, special, special.rule_for(card), ask, opponent_of(position, side))
    return with_caveats(position, carried_out(run, lambda: _use(use)), ask.bring)


def _with_uses(name: str, times: object, used: Sequence[str] | None) -> list[str] | None:
    """The list of what has been used, with this Action in it so many times."""
    others = [one for one in used or () if fold(action_name(one)) != fold(name)]
    uses = [name] * min(times, 2) if isinstance(times, int) else []
    return [*others, *uses] or None


def _state_keys(position: Position[Piece]) -> Mapping[str, StateKey]:
    homes = {key: StateKey((key,)) for key in ("side", "activation", "phase")}
    actor, typed, state = asked_model(position, "piece"), position.asked("action"), position.state
    if actor is None or not isinstance(typed, str) or not typed.strip():
        return homes
    special = special_for(actor, typed)
    name, side = (
        action_name(special.name),
        _acting_side(position, actor, position.asked("side") or state.side),
    )
    homes["pool"] = action_pool_key(
        side, _paying_pool(actor, position.asked("activation") or state.activation)
    )
    homes["used"] = StateKey(
        ("used",),
        read=lambda used: min(sum(fold(action_name(one)) == fold(name) for one in used), 2),
        write=lambda times, used: _with_uses(name, times, used),
        prefers_state=True,  # In the ask it would pass to whichever Action is asked about next.
    )
    if "enemy_unit_pool" in inputs_of(special):
        homes["enemy_unit_pool"] = action_pool_key(opponent_of(position, side), "unit")
    return homes


def _next_ask(position: Position[Piece], ask: ActionAsk, ruling: Ruling) -> Changes:
    return {"ask.to": None, "ask.choices": None}


ACTION = Question("Can it use this Action?", ActionAsk, _solve, next_ask=_next_ask, state_keys=_state_keys)
