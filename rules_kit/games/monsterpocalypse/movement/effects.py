"""The effects that move a model, or put a new one on the map. Each serves triggers and Actions alike."""

from collections.abc import Iterable
from dataclasses import replace

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import within
from ..choices import DECLINE
from ..effects import EFFECTS as SIMPLE_EFFECTS
from ..geometry import adjacent, distance
from ..pieces import RECORD, Model
from ..resolution import Resolution
from ..specials import Effect, action_name
from ..triggers import AFTERWARDS, EffectKind, Effects, Trigger, selected
from .ask import Aim
from .explain import speed, why_not
from .moves import barred_from_advancing, begin_move, move
from .picks import Outcome, UnfinishedError, Use, forbid, pick_model, pick_space
from .search import ends, placing
from .spaces import Mover
from .walk import arrive, enter_play, walk


def _allowance(run: Resolution, model: Model, effect: Effect) -> int:
    """How far an advance goes: its `spaces`, or the model's SPD if it has none or a reading says so."""
    if effect.spaces and not (effect.reading and run.field.readings[effect.reading] == "spd"):
        return effect.spaces
    spd, bonuses = speed(run.field, model)
    run.tell(bonuses)
    return spd


def _advance_as_asked(run: Resolution, use: Use[Aim], effect: Effect, model: Model) -> None:
    forbid(run, use, barred_from_advancing(model))
    if effect.normal and model.piece.advanced:
        forbid(
            run, use, [f"Before the errata it gave no extra advance, and this {model.kind} has had its own."]
        )
    spaces, name = _allowance(run, model, effect), action_name(use.special.name)
    run.say(use.special.rule, f"{name} lets {model.name} advance up to {counted(spaces, 'space')}.")
    if not effect.normal:
        free = "Its normal advance is still free."
        run.say(
            "monpoc.faq.extra-advance",
            "It works even after its normal advance." if model.piece.advanced else free,
        )
    mover, counts_as = (
        Mover(run.field, model, "advance", use.ask),
        "advanced" if effect.normal else "extra_advance",
    )
    ruling = move(run, mover, spaces, use.ask.to, counts_as=counts_as, effects=EFFECTS)
    if ruling.needs or not ruling.answer["legal"]:
        raise UnfinishedError(ruling)
    use.outcome.verdict, use.outcome.workings = ruling.verdict, ruling.workings
    use.outcome.answer |= ruling.answer


def _advance_as_chosen(run: Resolution, trigger: Trigger, effect: Effect, model: Model) -> None:
    rule, key = trigger.special.rule, effect.choice or trigger.special.name
    if barred := barred_from_advancing(model):
        run.tell(barred)
        return
    mover, spaces = Mover(run.field, model, "advance"), _allowance(run, model, effect)
    routes = ends(mover, spaces).safest
    begin_move(run, mover)
    to = run.choose_space(key, f"{key}: {model.name} goes to", (at for at in routes if at != model.at))
    if to is None or to == model.at:
        run.say(rule, f"{key} would let {model.name} move. No space is chosen, so it stays.")
        return
    if to not in routes:
        forbid(run, trigger, [f"{key} cannot take {model.name} to {to}.", why_not(mover, to, spaces)[0]])
    run.say(rule, f"{key}: {model.name} advances.")
    if model.side == run.side:
        run.mark(model.name, key, extra_advance=True)
    walk(run, mover, routes[to], key)
    run.news.append(f"{key} takes {model.name} to {to}.")
    if effect.says:
        run.say("monpoc.assume.partly-known", effect.says)


def _advance(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Let a model make an extra advance."""
    for model in selected(run, trigger, effect):
        if not model.at or not model.is_fighter:
            continue
        if isinstance(trigger, Use):
            _advance_as_asked(run, trigger, effect, model)
        else:
            _advance_as_chosen(run, trigger, effect, model)


def _room_beside(mover: Mover, anchors: Iterable[Model]) -> set[str]:
    """The spaces adjacent to any of these models on which a unit may be put."""
    grid, room = mover.field.grid, set()
    for anchor in anchors:
        ring = {near for space in anchor.spaces for near in grid.neighbours(space)} - set(anchor.spaces)
        room |= {at for at in ring if at != mover.model.at and not mover.spot(at).barred}
    return room


def _other_ends(run: Resolution, trigger: Trigger, unit: Model) -> list[Model]:
    """The models that a unit may come out beside: the holder, or its allies with the same rule."""
    holder, name = trigger.holder, trigger.special.name
    allies = (one for one in run.field.in_play if one.is_ally(holder) and name in one.printed())
    others = [one for one in allies if one.name not in (holder.name, unit.name)]
    if not others:
        forbid(run, trigger, [f"It needs another model of yours on the map with {name}."])
    found = list(others) if adjacent(unit.spaces, holder.spaces) else []
    if any(adjacent(unit.spaces, other.spaces) for other in others):
        found.append(holder)
    if not found:
        ends_here = listed((one.name for one in (holder, *others)), "or")
        forbid(run, trigger, [f"{unit.name} must start adjacent to {ends_here}."])
    for other in others:
        other.note_use(name)
    return found


def _bar(run: Resolution, trigger: Trigger, effect: Effect, unit: Model) -> None:
    if effect.bars:
        step = Step(
            trigger.special.rule, f"{unit.name} cannot {listed(effect.bars, 'or')} for the rest of this turn."
        )
        run.bar(unit.name, effect.bars, step, action_name(trigger.special.name))


def _report(trigger: Trigger, run: Resolution, verdict: str) -> None:
    """Make this the verdict of an Action, or add it to that of the deed which set a trigger off."""
    if isinstance(trigger, Use):
        trigger.outcome.verdict = verdict
    else:
        run.news.append(verdict)


def _place(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Lift the subject, a unit, to a space adjacent to a model, or to where it stands."""
    unit, rule, name = (
        run.field[trigger.subject.name],
        trigger.special.rule,
        action_name(trigger.special.name),
    )
    if effect.where == "across":
        anchors = _other_ends(run, trigger, unit)
    else:
        anchors = [unit if effect.where == "beside-subject" else trigger.holder]
    mover = Mover(run.field, unit, "place")
    room = _room_beside(mover, anchors)
    begin_move(run, mover)
    where = f"a free space adjacent to {listed((one.name for one in anchors), 'or')}"
    if effect.where == "beside-subject":
        where = f"a free space next to {unit.at}"
    run.say(rule, f"{name} moves {unit.name} to {where}.")
    to = pick_space(run, trigger, unit, room, [Step(rule, f"It needs {where}.")])
    walk(run, mover, placing(mover, to), name)
    run.mark(unit.name, name, placed=True)
    _bar(run, trigger, effect, unit)
    _report(trigger, run, f"{unit.name} is placed on {to}.")


def _unfit(run: Resolution, trigger: Trigger, effect: Effect, unit: Model) -> list[str]:
    """Every reason that this effect cannot bring in this unit."""
    if unit.kind != "unit" or unit.side != trigger.side or unit.at or unit.name in run.promised:
        return [f"{unit.name} is not a unit in your reserves."]
    reasons = []
    if effect.named and effect.named not in unit.printed():
        reasons.append(f"{unit.name} does not have {effect.named}.")
    if effect.lacking and effect.lacking in unit.printed():
        reasons.append(f"{unit.name} has {effect.lacking} itself.")
    reasons += run.field.faults(effect.among, trigger.holder, unit)
    return reasons + run.field.faults(effect.like, trigger.subject, unit)


def _room_for(run: Resolution, trigger: Trigger, effect: Effect, unit: Model) -> set[str]:
    if effect.where != "instead":
        return _room_beside(Mover(run.field, unit, "place"), [run.field[trigger.holder.name]])
    old = run.field[trigger.subject.name]
    at = old.at or trigger.subject.spaces[0]
    return set() if Mover(run.field.without(old.name), unit, "place").spot(at).barred else {at}


def _pick_unit(run: Resolution, trigger: Trigger, effect: Effect) -> Model | None:
    """The unit that the player brings in. A trigger takes the first that has room, unless it is optional."""
    special = trigger.special

    def fits(model: Model) -> bool:
        return not _unfit(run, trigger, effect, model)

    if isinstance(trigger, Use):
        return pick_model(run, trigger, "bring", "a unit from reserves", fits)
    fitting = list(filter(fits, run.field.models))
    if not fitting:
        run.say(special.rule, f"{special.name} finds no unit in the reserves that it may bring in.")
        return None
    first = next((one for one in fitting if _room_for(run, trigger, effect, one)), fitting[0])
    usual = DECLINE if effect.optional else first.name
    unit = run.choose_model(effect.choice or special.name, f"{special.name} brings in", fitting, usual)
    if unit is None:
        run.say(special.rule, f"{special.name} could bring in a unit, but none is chosen.")
    return unit


def _what_it_may_do(unit: Model, outcome: Outcome) -> None:
    piece = unit.piece
    free = {
        "advance": not piece.advanced and "advance" not in piece.cannot,
        "act": not piece.acted,
        "attack": not piece.attacked and "attack" not in piece.cannot,
    }
    rights = []
    if may := [verb for verb in free if free[verb]]:
        rights.append(f"may still {listed(may)}")
    if may_not := [verb for verb in free if not free[verb]]:
        rights.append(f"may not {listed(may_not, 'or')}")
    outcome.answer |= {f"may_{verb}": allowed for verb, allowed in free.items()}
    outcome.verdict = f"{unit.name} comes in. It {', but '.join(rights)}."
    outcome.workings = replace(outcome.workings, outline=unit.spaces)


def _replace(run: Resolution, trigger: Trigger, unit: Model, at: str) -> None:
    """Put a unit in the place of the subject, which may have left the map already."""
    old, name = run.field[trigger.subject.name], action_name(trigger.special.name)
    inherited = old.record if old.is_ally(unit) else RECORD
    run.say(trigger.special.rule, f"{name}: {unit.name} takes the place of {old.name}, on {at}.")
    run.remove(old.name, name)
    run.mark(old.name, name, **RECORD)
    run.enter(unit.name, at, name)
    if isinstance(trigger, Use) or any(inherited.values()):
        run.say(
            "monpoc.errata.replacing-models", f"It counts as having done whatever {old.name} did this turn."
        )
    run.mark(unit.name, name, **inherited)
    arrive(run, unit.name)


def _bring_in(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Put a unit from the reserves beside the holder, or in the place of the subject."""
    rule, holder, name = trigger.special.rule, trigger.holder, action_name(trigger.special.name)
    unit = _pick_unit(run, trigger, effect)
    if unit is None:
        return
    forbid(run, trigger, _unfit(run, trigger, effect, unit))
    unit.note_use(effect.named)
    room = _room_for(run, trigger, effect, unit)
    if not room and not isinstance(trigger, Use):
        run.say(rule, f"{name} does nothing, because no space is free for {unit.name}.")
        return
    if effect.where == "instead":
        forbid(run, trigger, [] if room else [f"{unit.name} cannot stand on {trigger.subject.at}."])
        at = room.pop()
        _replace(run, trigger, unit, at)
    else:
        reason = f"has {effect.named}, so it " if effect.named else ""
        run.say(rule, f"{name}: {unit.name} {reason}may be placed adjacent to {holder.name}.")
        if not run.field.errata and not holder.shares_faction(unit):
            run.say(rule, "Before the errata, its Faction did not matter.")
        at = pick_space(
            run, trigger, unit, room, [Step(rule, f"It needs a free space adjacent to {holder.name}.")]
        )
        enter_play(run, unit, at, name)
    _bar(run, trigger, effect, unit)
    _report(trigger, run, f"{name} brings in {unit.name} on {at}.")
    if effect.where == "instead" and isinstance(trigger, Use):
        _what_it_may_do(run.field[unit.name], trigger.outcome)


def _split(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Put a second model of a monster that has just gone hyper into play."""
    special, first = trigger.special, run.field[trigger.holder.name]
    ghost = replace(first, name="", at=None)
    mover = Mover(run.field, ghost, "place")
    near = [at for at in run.field.grid.spaces if within(effect.spaces, first, ghost.moved(at))]
    free = [at for at in near if not mover.spot(at).barred]
    if first.health == 0:
        text = (
            f"{first.name} has no health left, but it went hyper on the way, so {special.name} still works."
        )
        run.say("monpoc.faq.bifurcate-lethal", text)
    if not free:
        run.say(special.rule, f"{special.name} finds no room for the second model.")
        return
    aside = [at for at in free if run.way_ahead.isdisjoint(ghost.moved(at).spaces)] or free
    usual = min(aside, key=lambda at: (len(mover.spot(at).hazards), distance(first.spaces[:1], (at,))))
    at = run.choose_space(special.name, f"{special.name}: the second model goes to", free, usual) or usual
    if at not in free:
        need = f"free spaces within {effect.spaces} of {first.name}"
        raise run.refuse(special.rule, f"The second model cannot go to {at}. It needs {need}.")
    keys = first.piece.as_data() | first.hyper_form.as_data() | {"health": first.piece.hyper_at}
    # What its card gives is left to the card, so that it does not pass for the reader's own figures.
    printed = first.card.figures(hyper=True) if first.card else {}
    for key, figure in first.hyper_form.as_data().items():
        if printed.get(key) == figure:
            del keys[key]
    name = run.free_name(f"Second {first.name}")
    run.say(special.rule, f"{special.name} puts {name} at {at}, within {effect.spaces} spaces.")
    second = run.add(name, keys, at, special.name)
    if first.health == 0 and run.field.readings["monpoc-bifurcate"] == "falls":
        run.doomed[name] = replace(run.doomed[first.name], by_attack=False)
        run.say("monpoc.assume.second-model", "By your table’s reading, it falls with the first.")
    else:
        run.news.append(f"{special.name} puts {name} at {at}.")
        text = f"It has {second.health} health. The rest of this damage stays with the first model."
        run.say("monpoc.assume.second-model", text)
    arrive(run, name)


EFFECTS: Effects = {
    **SIMPLE_EFFECTS,
    "advance": EffectKind(
        _advance,
        keys=("select", "spaces", "reading", "normal", "choice", "says"),
        selects=("holder", "subject"),
        events=(*AFTERWARDS, "action"),
    ),
    "bring-in": EffectKind(
        _bring_in,
        keys=("among", "like", "named", "lacking", "where", "bars", "optional", "choice"),
        events=("is-destroyed", *AFTERWARDS, "action"),
        words={"where": ("beside-holder", "instead")},
    ),
    "place": EffectKind(
        _place,
        keys=("where", "bars"),
        events=("action",),
        words={"where": ("beside-holder", "beside-subject", "across")},
    ),
    "split": EffectKind(_split, keys=("spaces",), events=("goes-hyper",)),
}
"""Every effect that works outside an attack as well as in one."""
