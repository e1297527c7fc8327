"""The twelve steps of an attack (errata to p. 32)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..battlefield import Battlefield
from ..conditions import Harm
from ..damage import Damage
from ..movement.walk import kindle
from ..pieces import Model
from ..pools import dice_text
from ..specials import standard_name
from ..triggers import Trigger, apply_effects, goes_ahead, set_off, settle
from .collisions import Kindling, debris
from .effects import EFFECTS
from .state import AttackRun, TriggerTurn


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
    8: Timing("a building falls", "being destroyed", ("scenery is-destroyed", "leader has-destroyed")),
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


def stage_of(attack: int, step: int) -> str:
    """The name of a stage of the trace. Attacks count from 1, and step 0 is an attack's roll."""
    if step == 0:
        return "The roll" if attack == 1 else f"Attack {attack}: the roll"
    label = "Step" if attack == 1 else f"Attack {attack}, step"
    return f"{label} {step}: {STEPS[step].title}"


def _rule(number: int) -> str:
    return f"monpoc.timing.{number:02}"


def _subjects(run: AttackRun, event: str) -> list[str]:
    """The models that an event has happened to."""
    roll = run.current
    victims = [name for name, harm in run.doomed.items() if harm.by_attack]
    return {
        "is-damaged": roll.damaged,
        "destroys": victims,
        "has-destroyed": victims,
        "is-destroyed": list(run.doomed),
        "after-attacking": [roll.declared.leader.name],
        "after-being-missed": roll.missed,
    }.get(event, roll.hit)


def _gather(run: AttackRun, field: Battlefield, number: int) -> Iterator[Trigger]:
    """The triggers of one step, among the rules that the models have on `field`."""
    leader = field[run.attack.leader.name]
    for whose, event in map(str.split, STEPS[number].events):
        names = _subjects(run, event)
        if whose == "leader":
            yield from set_off(run, field, leader, event, names)
            continue
        for name in names:
            # A model that arrived part way through is not on that battlefield, and was not attacked.
            model = field.by_name.get(name)
            if model and _WHOSE[whose](leader, model):
                yield from set_off(run, field, model, event, [name])
    while number == 11 and run.current.delayed:
        yield run.current.delayed.pop(0)


def _rank(run: AttackRun, trigger: Trigger) -> int:
    """Where the reader put a trigger, by its own name or its holder's."""
    wanted = [fold(standard_name(name)) for name in run.ask.order]
    names = (fold(trigger.special.name), fold(trigger.holder.name))
    return min((wanted.index(name) for name in names if name in wanted), default=len(wanted))


def _fire(run: AttackRun, trigger: Trigger) -> None:
    """Resolve a trigger, and note its turn with the choices that it brings up."""
    turn, asked = TriggerTurn(trigger, run.number, run.field, []), len(run.choices)
    run.turns.append(turn)
    try:
        _take_effect(run, trigger)
    finally:
        turn.choices.extend(run.choices[asked:])


def _take_effect(run: AttackRun, trigger: Trigger) -> None:
    special, holder = trigger.special, trigger.holder
    if not trigger.delayed and trigger.is_lost(run.field):
        run.say("monpoc.base.removed", f"{holder.name} has left the map, so {special.name} is lost.")
        return
    run.resolved.append({"step": run.number, "rule": special.name, "piece": holder.name})
    if trigger.delayed:
        apply_effects(run, trigger, trigger.delayed, EFFECTS)
        return
    run.tell(run.current.declared.lent(holder, special.name))
    if not goes_ahead(run, trigger):
        return
    apply_effects(run, trigger, [effect for effect in special.do if not effect.later], EFFECTS)
    if later := tuple(effect for effect in special.do if effect.later):
        run.current.delayed.append(replace(trigger, delayed=later))
        promise = (later[0].says or "it will take effect").format(attacker=run.attack.leader.name)
        run.say(special.rule, f"{special.name}: {promise} once the attack is over.")


def _resolve(run: AttackRun, field: Battlefield, number: int) -> None:
    timing = STEPS[number]
    triggers = sorted(_gather(run, field, number), key=lambda trigger: _rank(run, trigger))
    names = list(dict.fromkeys(trigger.special.name for trigger in triggers))
    if names:
        run.say(_rule(number), f"Now come the triggers for {timing.moment}: {listed(names, 'then')}.")
    if names[1:]:
        run.orders.setdefault(run.stage, []).extend(names)
        player = "defender" if timing.whose == "enemy" else "attacker"
        text = f"The {player} picks their order, and finishes each before starting the next."
        run.say("monpoc.errata.trigger-order", text)
    for trigger in triggers:
        _fire(run, trigger)
        if number >= 11 and (run.current.due or run.wounded):
            _aftershock(run)
        elif number > 4:
            _deal_damage(run)
    if number >= 11 and run.current.delayed:
        _aftershock(run)


def _deal_damage(run: AttackRun) -> None:
    """Deal all the damage that is due. Going-hyper rules resolve as part of it."""
    while run.current.due or run.wounded:
        due, run.current.due = run.current.due, []
        for one in due:
            if isinstance(one, Damage):
                run.hurt(one)
            elif isinstance(one, Kindling):
                kindle(run, one.held, one.monster, run.field[one.tile])
            else:
                run.tell([one])
        settle(run, _rule(4), partial(_fire, run))


def _land(run: AttackRun) -> None:
    roll, noun = run.current, f"the {run.ask.noun}"
    if (roll.moves or roll.doused or roll.due) and run.ask.every_step:
        run.say(_rule(4), "All the damage of the attack lands together.")
    for name, to in roll.moves.items():
        if run.field[name].at in (None, to):
            continue
        if name == roll.declared.leader.name:
            run.news.append(f"{name} stops at {to}.")
            run.say(_rule(4), f"{name} charges to {to}.")
        else:
            run.say(_rule(4), f"{name} lands at {to}.")
        run.move(name, [to], noun)
    for name in roll.doused:
        run.news.append(f"{name} turns to rubble.")
        run.say("monpoc.base.stomp", f"{name} flips to rubble, whatever the roll.")
        run.flip(name, "rubble", noun)
    _deal_damage(run)


def _earn(run: AttackRun, model: Model, harm: Harm) -> None:
    if model.kind == "asset":
        run.say("monpoc.errata.asset-no-power-dice", f"{model.name} is an asset, so it earns no Power Dice.")
    elif model.is_ally(run.attack.leader):
        text = f"{model.name} is on the attacker’s own side, so it earns no Power Dice."
        run.say("monpoc.errata.allied-power-dice", text)
    elif harm.by_attack:
        earned = 2 if model.kind == "building" else 1
        rule = "monpoc.assume.trigger-damage" if harm.source else "monpoc.base.earning"
        text = f"{model.name} earns {run.player(run.acting_side)} {dice_text(earned, 'Power')}."
        run.earn(run.acting_side, earned, model.name, Step(rule, text))


def _leave_debris(run: AttackRun, field: Battlefield, building: Model) -> None:
    tile, instead = debris(replace(run.current.declared, field=field), building)
    left = {"hazard": "a hazard", "rubble": "rubble", None: "no debris at all"}[tile]
    if instead:
        run.say(instead.rule, f"{instead.special.name}: {building.name} leaves {left}.")
    else:
        run.say("monpoc.base.debris", f"{building.name} leaves {left}.")
    if tile:
        name = run.free_name("Fire" if tile == "hazard" else "Rubble")
        run.add(name, {"kind": tile}, building.spaces[0], building.name)


def _clear(run: AttackRun, field: Battlefield) -> None:
    fallen = [(run.field[name], harm) for name, harm in run.doomed.items()]
    if fallen:
        run.say(_rule(10), f"Take {listed(run.doomed)} off the map.")
    for model, harm in fallen:
        run.remove(model.name, harm.cause, run.destroyed)
    for model, harm in fallen:
        if model.kind == "building" and model.at:
            _leave_debris(run, field, model)
        _earn(run, model, harm)
    run.doomed, run.current.damaged = {}, []


def _take_step(run: AttackRun, field: Battlefield, number: int) -> None:
    if number == 4:
        _land(run)
    elif number == 10:
        _clear(run, field)
    else:
        _resolve(run, field, number)


def _aftershock(run: AttackRun) -> None:
    """Damage dealt after step 10 goes through steps 4 to 10 at once."""
    # A monster that the late damage has turned hyper still meets it with its alpha side.
    field = run.field
    for was in run.wounded.values():
        field = field.put(was.moved(field[was.name].at))
    if run.wounded or any(isinstance(one, Damage) and one.points for one in run.current.due):
        run.say("monpoc.assume.late-damage", "This late damage goes through steps 4 to 10 straight away.")
    _deal_damage(run)
    for number in range(5, 11):
        _take_step(run, field, number)
    if run.current.delayed:
        _fire(run, run.current.delayed.pop(0))
        _aftershock(run)


def _as_first_printed(number: int) -> str:
    if number in _OLD_STEPS:
        return f"This was step {_OLD_STEPS.index(number) + 1} of the old six."
    return "The old list had no such step, and did not say when this happens."


def _changed_reactions(run: AttackRun) -> Iterator[Step]:
    """Say so when going hyper has changed how a monster reacts to being hit."""
    attack = run.current.declared

    def reactions(field: Battlefield, name: str) -> set[str]:
        rules = field.rules_on(field[name], attack.ask.type)
        return {special.name for special, _ in rules if "after-being-hit" in special.on}

    for name in run.current.hit:
        if name not in run.gone_hyper or not run.field[name].at:
            continue
        alpha, hyper = reactions(attack.field, name), reactions(run.field, name)
        changes = [f"has {rule}" for rule in sorted(hyper - alpha)]
        changes += [f"has lost {rule}" for rule in sorted(alpha - hyper)]
        if changes:
            yield Step("monpoc.assume.form-afterwards", f"{name} is hyper by now, so it {listed(changes)}.")


def twelve_steps(run: AttackRun) -> None:
    """Resolve the attack that has just been rolled."""
    roll, first = run.current, len(run.attacks) == 1
    lands = bool(roll.hit or roll.moves or roll.doused)
    run.fired = set()
    for number, timing in STEPS.items():
        run.begin(stage_of(len(run.attacks), number))
        run.number, said = number, len(run.steps)
        if number == 12:
            run.tell(_changed_reactions(run))
            _take_step(run, run.field, number)
        else:
            _take_step(run, roll.declared.field, number)
        if first and lands and run.ask.every_step and not run.preview:
            if len(run.steps) == said:
                run.say(_rule(number), timing.nothing)
            if not run.ask.errata:
                run.say("monpoc.assume.before-errata", _as_first_printed(number))
