"""Rolls a declared attack, and then each further attack that it leads to."""

from dataclasses import replace

from rules_kit.core.events import Event, Rolled
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import within
from ..choices import SWAT
from ..conditions import at_work
from ..pieces import Model
from ..pools import dice_text
from ..resolution import IllegalChoiceError
from .declared import DeclaredAttack
from .hits import land_hit, sweep
from .legality import attacks_left, attacks_made, can_target, reach_checks
from .modifiers import build_defense, build_dice, chance_steps
from .odds import Roll
from .rerolls import Result, Rolling, planned_further
from .state import AttackRun, FurtherAttack, RolledAttack
from .timing import stage_of, twelve_steps

SWAT_RANGE = 5
AFTERWARDS = "Afterwards"


def _result(run: AttackRun, attack: DeclaredAttack, roll: Roll) -> tuple[Result, list[Event]] | None:
    """The roll after any rerolls, and the events that no step has told yet. None while a roll is needed."""
    rolling, dice = Rolling(run, attack, roll), roll.dice
    first = rolling.first()
    if first is None:
        run.say("monpoc.base.hit", "It needs a roll of its own.")
        return None
    paid = [] if run.attacks else run.own_pools.put_in_play(run.activation, dice.action, dice.power)
    events: list[Event] = [*paid, Rolled(str(dice), first.strikes, f"the {attack.ask.noun}")]
    if rolling.may_reroll:
        run.say("monpoc.base.strikes", f"At first the dice show {counted(first.strikes, 'strike')}.", *events)
        events = []
    final = rolling.final(first)
    return (final, events) if final else None


def _note_target(run: AttackRun, attack: DeclaredAttack, target: Model) -> None:
    """Remember a blast's target for each attacker that may not blast it twice."""
    for model in attack.attackers:
        if any(held.effect.fresh for held in attack.effects_on(model, "attack-again")):
            earlier = model.piece.blasted if model.piece.attacked or attack.follow_ups else ()
            run.mark(model.name, "its blast", blasted=(*earlier, target.name))


def _roll(run: AttackRun, attack: DeclaredAttack, planned: Roll) -> bool:
    """Roll one attack and take it through the twelve steps. False if it cannot be rolled yet."""
    run.parts += attack.parts
    rolled = _result(run, attack, planned)
    if rolled is None:
        return False
    (strikes, super_strike), events = rolled
    roll = RolledAttack(replace(attack, super_strike=super_strike), planned.dice, strikes)
    shows, target, defense = f"The roll shows {counted(strikes, 'strike')}", attack.target, planned.defense
    run.attacks.append(roll)
    if target is None or defense is None:
        run.say("monpoc.base.strikes", f"{shows}.", *events)
        run.tell(sweep(roll))
    else:
        run.aims.append((None, target))
        if not run.preview:
            result = "hit" if strikes >= defense else "miss"
            run.say("monpoc.base.hit", f"{shows} against DEF {defense}: a {result}.", *events)
            _note_target(run, attack, target)
        if roll.reaches(defense):
            run.tell(land_hit(roll, target))
        else:
            roll.missed.append(target.name)
    if roll.hit and attack.ask.has_landing and not attack.ask.to:
        return False  # It waits for its landing place.
    run.news += [f"The {attack.ask.noun} does nothing to {name}." for name in roll.unaffected]
    twelve_steps(run)
    return True


def _swat_again(run: AttackRun, unit: Model) -> None:
    leader = run.field[run.ask.attacker[0]]
    extra, steps = run.current.declared.extra_range(run.current.declared.leader, "hurl")
    spaces = SWAT_RANGE + extra
    near = [one for one in run.field.in_play if can_target(leader, one) and within(spaces, unit, one)]
    run.begin(stage_of(2, 0))
    run.tell(steps)
    target = run.choose_model(SWAT, f"Swat {unit.name} at", near) if leader.at else None
    if target is None:
        run.say("monpoc.base.swat", f"No second target is chosen, so {unit.name} flies off harmlessly.")
    elif target in near:
        ask = run.ask.model_copy(update={"target": target.name})
        run.queue.insert(0, FurtherAttack("The swat", "monpoc.base.swat", ask, origin=unit))
    else:
        need = f"an enemy model or a building within {spaces} spaces of {unit.name}"
        raise run.refuse("monpoc.base.swat", f"The swat cannot target {target.name}. It needs {need}.")


def _further(run: AttackRun, extra: FurtherAttack) -> bool:
    """Make one further attack with the dice in play. False if it cannot be rolled yet."""
    number = len(run.attacks) + 1
    run.begin(stage_of(number, 0))
    attack = DeclaredAttack(run.field, extra.ask, False, extra.boost_in_play, extra.follow_ups)
    target, last = run.field[extra.ask.target or ""], run.current.dice
    if gone := [model.name for model in attack.attackers if not model.at]:
        run.say("monpoc.base.removed", f"{gone[0]} has left the map, so there is no further attack.")
        return False
    run.say(
        extra.rule, f"{extra.granted_by} makes a separate attack on {target.name}, with the dice in play."
    )
    if extra.origin:
        run.aims.append((extra.origin.at, target))
    else:
        found = list(reach_checks(attack, target))
        faults = [check for check in found if not check.passed]
        run.tell(Step(check.rule, check.text) for check in faults or found)
        if faults:
            raise IllegalChoiceError
    dice, terms = build_dice(attack)
    if extra.boost_in_play is not None or dice.boost != last.boost:
        run.tell(terms)
    if dice.boost != last.boost:
        boost = f"{dice_text(dice.boost, 'Boost')}, not {last.boost}"
        run.say(
            "monpoc.faq.disruption-between-attacks", f"Boost Dice are counted afresh. This roll has {boost}."
        )
        run.news.append(f"Attack {number} rolls {boost}.")
    defense, terms = build_defense(attack, target)
    roll = Roll(dice, defense, planned_further(run, attack))
    run.tell([*terms, *chance_steps(target, roll)])
    if attack.ask.type == "blast" and defense > target.defense:
        text = "This is a real blast attack, so bonuses against blasts do count."
        run.say("monpoc.errata.trigger-damage-source", text)
    return _roll(run, attack, roll)


def _note_attack(run: AttackRun, attack: DeclaredAttack) -> None:
    """Record the attack on each attacker. Its kind matters only to one that could have an extra attack."""
    for model in attack.attackers:
        if not run.field[model.name].at:
            continue
        run.mark(model.name, "its attack", attacked=True)
        if not attack.combo and (model.kind == "monster" or at_work(attack.field, model, "extra-attack")):
            run.mark(model.name, "its attack", attacks_made=(*attacks_made(model), attack.ask.stat))


def _end_other_monsters_attacks(run: AttackRun, leader: Model) -> None:
    """One monster makes all its attacks before the next starts (rulebook, p. 19)."""
    for other in run.field.in_play:
        allied = other.kind == leader.kind == "monster" and other.is_ally(leader)
        if allied and other.name != leader.name and other.piece.attacked and attacks_left(run.field, other):
            text = f"{other.name} gives up its other attack, now that {leader.name} has made one."
            run.bar(other.name, ["attack"], Step("monpoc.base.one-attack", text), f"{leader.name}’s attack")


def resolve(run: AttackRun, attack: DeclaredAttack, roll: Roll) -> None:
    """Take a legal attack from its first roll to the end. A forbidden choice leaves the run `broken`."""
    try:
        run.begin(stage_of(1, 0))
        if not run.preview:
            if attack.combo:
                run.mark(attack.leader.name, "its attack", combo_earned=False)
            run.lapse_combos()
        if not _roll(run, attack, roll):
            return
        if attack.ask.type == "swat" and attack.target and run.current.hit:
            _swat_again(run, attack.target)
        while run.queue and _further(run, run.queue.pop(0)):
            pass
    except IllegalChoiceError:
        run.broken = True
        return
    if run.preview:
        return
    run.begin(AFTERWARDS)
    run.tell(run.own_pools.put_away(run.activation))
    _note_attack(run, attack)
    _end_other_monsters_attacks(run, attack.leader)
