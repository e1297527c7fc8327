"""The twelve steps of an attack (errata to p. 32)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import fold
from rules_kit.core.words import listed

from ..pieces import Model
from ..specials import standard_name
from .collisions import Harm, debris
from .declared import Case, DeclaredAttack
from .effects import EFFECTS
from .odds import dice
from .state import Run, Trigger


class Timing(NamedTuple):
    """One of the twelve steps."""

    title: str
    moment: str = ""
    """What its rules wait for, in words."""
    events: tuple[str, ...] = ()
    """Whose rules it looks at (`leader`, `ally`, `enemy` or `scenery`), and for which event."""

    @property
    def whose(self) -> str:
        return self.events[0].split()[0]

    @property
    def nothing(self) -> str:
        """What to say when the step is empty."""
        if not self.events:
            return "There is nothing to do here."
        owners = {"enemy": "The defender has no", "scenery": "No building or asset has a"}
        return f"{owners.get(self.whose, 'The attacker has no')} trigger for {self.moment} this time."


STEPS = {
    1: Timing("the attacker hits", "hitting", ("leader hits", "ally is-hit")),
    2: Timing("a building is hit", "being hit", ("scenery is-hit",)),
    3: Timing("the defender is hit", "being hit", ("enemy is-hit",)),
    4: Timing("damage"),
    5: Timing("the attacker is hurt", "taking damage", ("ally is-damaged",)),
    6: Timing("the defender is hurt", "taking damage", ("enemy is-damaged",)),
    7: Timing("the attacker destroys", "destroying a model", ("leader destroys", "ally is-destroyed")),
    8: Timing("a building falls", "being destroyed", ("scenery is-destroyed",)),
    9: Timing("the defender falls", "being destroyed", ("enemy is-destroyed",)),
    10: Timing("clear up and collect"),
    11: Timing(
        "the attacker follows up", "after the attack", ("leader after-hitting", "leader after-attacking")
    ),
    12: Timing(
        "the defender reacts", "after the attack", ("enemy after-being-hit", "enemy after-being-missed")
    ),
}

_OLD_STEPS = (1, 3, 7, 9, 11, 12)
"""The six steps that the rulebook first printed (p. 31)."""

_WHOSE: dict[str, Callable[[Model, Model], bool]] = {
    "ally": Model.is_ally,
    "enemy": Model.is_enemy,
    "scenery": lambda _, model: not model.is_fighter,
}


def _rule(number: int) -> str:
    return f"monpoc.timing.{number:02}"


def _subjects(run: Run, event: str) -> list[str]:
    """The models that an event has happened to."""
    round = run.round
    return {
        "is-damaged": round.damaged,
        "destroys": [name for name, harm in round.doomed.items() if harm.by_attack],
        "is-destroyed": list(round.doomed),
        "after-attacking": [round.scene.leader.name],
        "after-being-missed": round.missed,
    }.get(event, round.hit)


def _triggers(
    run: Run, scene: DeclaredAttack, holder: Model, event: str, subjects: list[str]
) -> Iterator[Trigger]:
    """The holder's rules that this event sets off, and has not set off already."""
    round = run.round
    leads = holder.name == scene.leader.name
    for special, carrier in scene.rules(holder) if leads else scene.field.rules_on(holder):
        if event not in special.on or not run.field[(carrier if special.affects else holder).name].at:
            continue
        for name in subjects:
            subject = scene.field.by_name.get(name) or run.field[name]
            harm = round.doomed.get(name)
            case = Case(scene, special, holder, subject, harm.source if harm else "")
            if case.failed:
                run.tell(step for step in case.why_not if not run.has_said(step))
                continue
            key: tuple[str, ...] = (special.name, holder.name)
            if key in round.fired:
                per = special.per
                if (per if per in ("attack", "model") else scene.field.readings[per]) == "attack":
                    continue
            if (*key, name) not in round.fired:
                round.fired |= {key, (*key, name)}
                yield Trigger(special, holder, subject, carrier)


def _gather(run: Run, scene: DeclaredAttack, number: int) -> Iterator[Trigger]:
    for whose, event in map(str.split, STEPS[number].events):
        names = _subjects(run, event)
        if whose == "leader":
            yield from _triggers(run, scene, scene.leader, event, names)
            continue
        for name in names:
            # A model that arrived part way through is not in the scene, and was not attacked.
            model = scene.field.by_name.get(name)
            if model and _WHOSE[whose](scene.leader, model):
                yield from _triggers(run, scene, model, event, [name])
    while number == 11 and run.round.delayed:
        yield run.round.delayed.pop(0)


def _rank(run: Run, trigger: Trigger) -> int:
    """Where the reader put a trigger, by its own name or its holder's."""
    wanted = [fold(standard_name(name)) for name in run.ask.order]
    names = (fold(trigger.special.name), fold(trigger.holder.name))
    return min((wanted.index(name) for name in names if name in wanted), default=len(wanted))


def _fire(run: Run, trigger: Trigger) -> None:
    special, holder, carrier = trigger.special, trigger.holder, trigger.carrier
    if len(run.resolved) >= limits.TRIGGERS:
        raise ScenarioError(f"this attack sets off too many rules. The most allowed is {limits.TRIGGERS}.")
    if special.effect != "heal" and not run.field[(carrier if special.affects else holder).name].at:
        run.say("monpoc.base.removed", f"{holder.name} has left the map, so {special.name} is lost.")
        return
    run.resolved.append({"step": run.number, "rule": special.name, "piece": holder.name})
    for grant, _ in run.round.scene.rules(holder, "grant"):
        if grant.gives == special.name and carrier.name != holder.name:
            run.say(grant.rule, f"{carrier.name} gives {special.name} to {holder.name}.")
            break
    EFFECTS[special.effect](run, trigger)


def _resolve(run: Run, scene: DeclaredAttack, number: int) -> None:
    timing = STEPS[number]
    triggers = sorted(_gather(run, scene, number), key=lambda trigger: _rank(run, trigger))
    names = list(dict.fromkeys(trigger.special.name for trigger in triggers))
    if names:
        run.say(_rule(number), f"Now come the triggers for {timing.moment}: {listed(names, 'then')}.")
    if names[1:]:
        run.orders.append((run.number, names))
        player = "defender" if timing.whose == "enemy" else "attacker"
        text = f"The {player} picks their order, and finishes each before starting the next."
        run.say("monpoc.errata.trigger-order", text)
    for trigger in triggers:
        _fire(run, trigger)
        if number >= 11 and run.round.harms:
            _aftershock(run)
        elif number > 4 and run.round.harms:
            _damage(run, scene)


def _suffer(run: Run, harm: Harm) -> None:
    round, victim = run.round, run.field[harm.victim]
    if not victim.at or (victim.name in round.doomed and victim.kind != "monster"):
        return
    if harm.text:
        run.say(harm.rule, harm.text)
    if not harm.points:
        return
    if harm.by_attack and victim.name not in round.damaged:
        round.damaged.append(victim.name)
    if victim.kind == "monster":
        run.points.append(harm)
        victim = replace(victim, health=max(0, victim.need("health", victim.health) - harm.points))
        run.field = run.field.put(victim)
    if not victim.health:
        round.doomed.setdefault(victim.name, harm)


def _damage(run: Run, scene: DeclaredAttack) -> None:
    """Deal all the damage that is waiting. Going-hyper rules resolve as part of it."""
    while harms := run.round.harms:
        before, run.round.harms = run.field, []
        for harm in harms:
            _suffer(run, harm)
        for name in dict.fromkeys(harm.victim for harm in harms):
            was, now = before[name], run.field[name]
            if was.health == now.health:
                continue
            result = f"drops from {was.health} to {now.health} health" + ("" if now.health else ": destroyed")
            run.say(_rule(4), f"{name} {result}.")
            if any("goes-hyper" in special.on for special, _ in before.rules_on(was)):
                was.need("hyper_at", was.piece.hyper_at)
            if now.is_hyper and not was.is_hyper:
                run.lists["hyper"] += [name] if name not in run.lists["hyper"] else []
                run.news += [f"{name} goes hyper."] if now.health else []
                run.say(
                    "monpoc.base.hyper",
                    f"{name} goes hyper, though all this damage counts as dealt to its alpha form.",
                )
                for trigger in _triggers(run, replace(scene, field=before), was, "goes-hyper", [name]):
                    _fire(run, trigger)


def _land(run: Run, scene: DeclaredAttack) -> None:
    round = run.round
    if (round.changes or round.harms) and run.ask.every_step:
        run.say(_rule(4), "All the damage of the attack lands together.")
    for model in round.changes:
        was = run.field[model.name]
        if was.at:
            run.field = run.field.put(model)
        if model.is_tile:
            run.news.append(f"{model.name} turns to rubble.")
        if was.at and model.at and was.at != model.at:
            run.arrow(was, model.at)
            run.news += [f"{model.name} stops at {model.at}."] if was == scene.leader else []
            run.say(
                _rule(4), f"{model.name} {'charges to' if was == scene.leader else 'lands at'} {model.at}."
            )
    round.changes = []
    _damage(run, scene)


def _earn(run: Run, scene: DeclaredAttack, model: Model, harm: Harm) -> None:
    if model.kind == "asset":
        run.say("monpoc.errata.asset-no-power-dice", f"{model.name} is an asset, so it earns no Power Dice.")
    elif model.is_ally(scene.leader):
        text = f"{model.name} is on the attacker’s own side, so it earns no Power Dice."
        run.say("monpoc.errata.allied-power-dice", text)
    elif harm.by_attack:
        earned = 2 if model.kind == "building" else 1
        run.purse.earned += earned
        rule = "monpoc.assume.trigger-damage" if harm.source else "monpoc.base.earning"
        run.say(rule, f"{model.name} earns the attacker {dice(earned, 'Power')}.")


def _clear(run: Run, scene: DeclaredAttack) -> None:
    round = run.round
    if round.doomed:
        run.say(_rule(10), f"Take {listed(round.doomed)} off the map.")
    for name, harm in round.doomed.items():
        model = run.field[name]
        run.remove(name, "destroyed")
        if model.kind == "building":
            tile, rule, special_name = debris(scene, model)
            left = {"hazard": "a hazard", "rubble": "rubble", "": "no debris at all"}[tile]
            run.say(rule, f"{special_name + ': ' if special_name else ''}{name} leaves {left}.")
            if tile:
                run.add("Fire" if tile == "hazard" else "Rubble", {"kind": tile, "at": model.at})
        _earn(run, scene, model, harm)
    round.doomed, round.damaged = {}, []


def _take_step(run: Run, scene: DeclaredAttack, number: int) -> None:
    if number == 4:
        _land(run, scene)
    elif number == 10:
        _clear(run, scene)
    else:
        _resolve(run, scene, number)


def _aftershock(run: Run) -> None:
    """Damage dealt after step 10 goes through steps 4 to 10 at once."""
    scene = DeclaredAttack(run.field, run.round.scene.ask)
    if any(harm.points for harm in run.round.harms):
        run.say("monpoc.assume.late-damage", "This late damage goes through steps 4 to 10 straight away.")
    _damage(run, scene)
    for number in range(5, 11):
        _take_step(run, scene, number)
    while run.number == 11 and run.round.delayed:
        _fire(run, run.round.delayed.pop(0))


def _as_first_printed(number: int) -> str:
    if number in _OLD_STEPS:
        return f"This was step {_OLD_STEPS.index(number) + 1} of the old six."
    return "The old list had no such step, and did not say when this happens."


def twelve_steps(run: Run) -> None:
    """Resolve the attack that has just been rolled."""
    round, first = run.round, len(run.rounds) == 1
    lands = bool(round.hit or round.changes)
    for number, timing in STEPS.items():
        label = "Step" if first else f"Attack {len(run.rounds)}, step"
        run.begin(f"{label} {number}: {timing.title}")
        run.number, said = number, len(run.steps)
        # Once the damage is dealt, a monster that went hyper reacts with its hyper side.
        _take_step(run, DeclaredAttack(run.field, round.scene.ask) if number == 12 else round.scene, number)
        if first and lands and run.ask.every_step and not run.preview:
            if len(run.steps) == said:
                run.say(_rule(number), timing.nothing)
            if not run.ask.errata:
                run.say("monpoc.assume.before-errata", _as_first_printed(number))
