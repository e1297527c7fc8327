"""The effects that move a model, or put a new one on the map."""

from dataclasses import replace

from ..battlefield import within
from ..effects import EFFECTS as SIMPLE_EFFECTS
from ..geometry import distance
from ..resolution import IllegalChoiceError, Resolution
from ..specials import Effect
from ..triggers import AFTERWARDS, EffectKind, Effects, Trigger
from .explain import why_not
from .search import ends
from .spaces import Mover
from .walk import arrive, walk


def _advance(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Let the holder make an extra advance."""
    model, rule = run.field[trigger.holder.name], trigger.special.rule
    key = effect.choice or trigger.special.name
    mover = Mover(run.field, model, "advance")
    routes = ends(mover, effect.spaces).safest
    to = run.choose_space(key, f"{key}: {model.name} goes to", (at for at in routes if at != model.at))
    if to is None or to == model.at:
        run.say(rule, f"{key} would let {model.name} move. No space is chosen, so it stays.")
        return
    if to not in routes:
        run.say(rule, f"{key} cannot take {model.name} to {to}.")
        run.tell(why_not(mover, to, effect.spaces)[:1])
        raise IllegalChoiceError
    run.say(rule, f"{key}: {model.name} advances.")
    if model.side == run.side:
        run.mark(model.name, key, extra_advance=True)
    walk(run, mover, routes[to], key)
    run.news.append(f"{key} takes {model.name} to {to}.")
    if effect.says:
        run.say("monpoc.assume.partly-known", effect.says)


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
    usual = min(free, key=lambda at: (len(mover.spot(at).hazards), distance(first.spaces[:1], (at,))))
    at = run.choose_space(special.name, f"{special.name}: the second model goes to", free, usual) or usual
    if at not in free:
        need = f"free spaces within {effect.spaces} of {first.name}"
        raise run.refuse(special.rule, f"The second model cannot go to {at}. It needs {need}.")
    keys = first.piece.as_data() | first.hyper_form.as_data() | {"health": first.piece.hyper_at}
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


def _hatch(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    """Replace a destroyed unit with one of its Faction from the reserves."""
    special, shell = trigger.special, run.field[trigger.holder.name]
    at = shell.spaces[0]
    reserves = [
        one
        for one in run.field.models
        if not one.at and one.kind == "unit" and one.is_ally(shell) and one.shares_faction(shell)
    ]
    reserves = [one for one in reserves if special.name not in one.printed() and one.name not in run.promised]
    if not reserves:
        run.say(special.rule, f"{special.name} finds no unit of {shell.name}’s Faction in the reserves.")
        return
    label = f"{special.name} brings in"
    unit = run.choose_model(special.name, label, reserves, reserves[0].name) or reserves[0]
    if unit not in reserves:
        need = f"a unit of {shell.name}’s Faction from the reserves, without {special.name}"
        raise run.refuse(special.rule, f"{special.name} cannot bring in {unit.name}. It needs {need}.")
    if Mover(run.field.without(shell.name), unit, "place").spot(at).barred:
        run.say(special.rule, f"{special.name} does nothing, because {at} is not free for {unit.name}.")
        return
    run.say(special.rule, f"{special.name} replaces {shell.name} with {unit.name} from the reserves.")
    run.remove(shell.name, special.name)
    run.enter(unit.name, at, special.name)
    if any(shell.record.values()):
        text = f"It counts as having done whatever {shell.name} did this turn."
        run.say("monpoc.errata.replacing-models", text)
    run.mark(unit.name, special.name, **shell.record)
    run.news.append(f"{special.name} brings in {unit.name}.")
    arrive(run, unit.name)


EFFECTS: Effects = {
    **SIMPLE_EFFECTS,
    "advance": EffectKind(_advance, keys=("spaces", "choice", "says"), events=AFTERWARDS),
    "hatch": EffectKind(_hatch, events=("is-destroyed",)),
    "split": EffectKind(_split, keys=("spaces",), events=("goes-hyper",)),
}
"""Every effect that works outside an attack as well as in one."""
