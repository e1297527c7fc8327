"""The question `action`: one use of an Action, paid for and carried out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules_kit.core.game import Position, Question, StateKey
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.words import listed, sentence

from ..battlefield import battlefield
from ..caveats import refusal, with_caveats
from ..movement.moves import carried_out
from ..movement.picks import UnfinishedError, Use, forbid, pick_model
from ..pieces import MissingFigureError, Model, Piece, asked_model, side_named, sides_of
from ..pools import dice_text
from ..resolution import Resolution
from ..specials import Special, action_name, read_special, specials, standard_name
from ..state import SUPPLY, action_pool_key, opponent_of
from ..triggers import apply_effects, finish_damage
from .ask import INPUTS, ActionAsk
from .effects import CARDS, EFFECTS, ActionUse, inputs_of
from .legality import RULE, checks, could_target, target_faults


def actions_of(model: Model) -> list[str]:
    """The Actions on a model's card."""
    return [name for name in model.printed() if name.casefold().startswith("action:")]


def special_for(model: Model, typed: str) -> Special:
    """The Action that a reader means. One that the book does not know costs a die and has no effect here."""
    name = action_name(typed)
    # A card may print a number after the name, as in "Abduct [2]", which the reader need not type.
    printed = (one for one in actions_of(model) if fold(name) in _spellings(action_name(one)))
    full_name = next(printed, f"Action: {name}")
    known = specials().get(standard_name(full_name))
    return known if known and known.is_action else read_special(full_name, {"rule": CARDS})


def _spellings(name: str) -> tuple[str, str]:
    return fold(name), fold(name.partition("[")[0])


def acting(position: Position[Piece], actor: Model, typed: object) -> tuple[Model, str]:
    """The model that acts, and the side that uses its Action. A building takes that side."""
    side = _acting_side(position, actor, typed)
    return actor if actor.is_fighter else replace(actor, side=side), side


def _acting_side(position: Position[Piece], actor: Model, typed: object) -> str:
    if typed:
        return side_named(position, typed)
    securer = battlefield(position).secured_by(actor) if position.board else None
    return securer or actor.side


def _paying_pool(actor: Model, activation: object) -> str:
    return "monster" if fold(str(activation or actor.kind)) == "monster" else "unit"


def _outcome(run: Resolution, use: ActionUse) -> Ruling:
    """The ruling once every effect has been applied."""
    outcome, pools = use.outcome, run.pools_of(run.side)
    answer: dict[str, Any] = {"legal": True}
    verdict = outcome.verdict or f"{use.holder.name} uses {action_name(use.special.name)}."
    if "path" not in outcome.answer:  # An advance tells of its own damage.
        answer |= {"damage": dict(run.suffered), "destroyed": run.destroyed, "returned": run.returned}
        hurt = [one for one in run.suffered if one not in run.destroyed]
        fates = ((hurt, "hurt"), (run.destroyed, "destroyed"), (run.returned, "sent back to reserves"))
        run.news += [
            f"{listed(names)} {'are' if names[1:] else 'is'} {fate}." for names, fate in fates if names
        ]
    if pools.earned:
        answer["power_dice"] = pools.earned
        run.news.append(f"{sentence(run.player(run.side))} earns {dice_text(pools.earned, 'Power')}.")
    if pools.power_owed:
        run.say(
            "monpoc.base.earning",
            f"The Power Pool is full at {SUPPLY}, so you miss out on {pools.power_owed}.",
        )
    workings = outcome.workings
    if use.special.target and not (workings.reach or workings.outline):
        workings = replace(workings, outline=use.subject.spaces)
    return Ruling(verdict, answer | outcome.answer, tuple(run.steps), workings=workings)


def _apply(run: Resolution, use: ActionUse) -> Ruling:
    """Each of the Action's effects in turn, until one is refused or has to wait."""
    special = use.special
    if not special.do:
        run.say(CARDS, "What it does is not applied here, so follow its card.")
        run.parts.append(("unknown-action", use.holder))
    untouched = run.field
    try:
        if special.target:
            target = pick_model(run, use, "target", INPUTS["target"], partial(could_target, run.field, use))
            use = replace(use, subject=target)
            run.parts.append(("target", target))
            forbid(run, use, target_faults(run.field, special, use.holder, use.subject))
        for effect in special.do:
            apply_effects(run, use, [effect], EFFECTS)
            finish_damage(run, EFFECTS)
    except UnfinishedError as stop:
        return stop.ruling
    except MissingFigureError as error:
        if run.field is not untouched:
            raise
        run.leave_out(f"What {action_name(special.name)} does", error)
    return _outcome(run, use)


def _pay(run: Resolution, use: ActionUse) -> None:
    name, activation = action_name(use.special.name), _paying_pool(use.holder, use.ask.activation)
    pools = run.pools_of(run.side)
    pools.hold(activation, use.ask.pool)
    run.record(*pools.spend(activation, use.special.cost, name))
    run.used = _with_uses(name, use.ask.used, run.used) or []
    run.use_up(name)
    run.mark(use.holder.name, name, acted=True)


def _use(run: Resolution, use: ActionUse) -> Ruling:
    actor, ask, inputs = use.holder, use.ask, inputs_of(use.special)
    found = list(checks(run.field, use))
    if reasons := [step for met, step in found if not met]:
        verdict = f"{actor.name} cannot use {action_name(use.special.name)}. {reasons[0].text}"
        complete = all(getattr(ask, key) is not None for key in inputs if key != "to")
        if complete and actor.at:
            run.tell(reasons)
            tried = _apply(run, use)
            if not tried.answer["legal"]:
                reasons = list(dict.fromkeys([*reasons, *tried.steps]))
        return refusal(verdict, reasons)
    run.tell(step for _, step in found)
    _pay(run, use)
    ruling = _apply(run, use)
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
    actor, side = acting(position, field[ask.piece], ask.side)
    special = special_for(actor, ask.action)
    special = special if ask.errata else special.as_first_printed
    special = special.model_copy(update={"rule": special.rule_for(actor.card.name if actor.card else None)})
    actor.note_use(special.name)
    run = Resolution(field, side, ask.choices)
    run.parts.append(("action", actor))
    use = Use(special, actor, actor, actor, side, ask=ask)
    return with_caveats(position, carried_out(run, lambda: _use(run, use)), ask.bring, parts=run.parts)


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
