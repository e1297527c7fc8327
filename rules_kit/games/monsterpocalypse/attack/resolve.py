"""Rolls a declared attack, and then each further attack that it leads to."""

from dataclasses import replace

from rules_kit.core.events import Event, Rolled
from rules_kit.core.words import counted

from ..battlefield import within
from ..choices import SWAT
from ..pieces import Model
from ..pools import dice_text
from ..resolution import IllegalChoiceError
from .declared import DeclaredAttack
from .hits import land_hit, sweep
from .legality import can_target, reach_checks
from .modifiers import build_defense, build_dice
from .odds import DicePool
from .state import AttackRun, FurtherAttack, RolledAttack
from .timing import twelve_steps

SWAT_RANGE = 5


def _roll(run: AttackRun, attack: DeclaredAttack, dice: DicePool, strikes: int) -> None:
    attack = replace(attack, super_strike=run.ask.shows_super_strike(run.rolls_used - 1, strikes))
    roll = RolledAttack(attack, dice, strikes)
    shows, target = f"The roll shows {counted(strikes, 'strike')}", attack.target
    paid = [] if run.attacks else run.own_pools.put_in_play(run.activation, dice.action, dice.power)
    events: list[Event] = [*paid, Rolled(str(dice), strikes, f"the {attack.ask.noun}")]
    run.attacks.append(roll)
    if target is None:
        run.say("monpoc.base.strikes", f"{shows}.", *events)
        run.tell(sweep(roll))
    else:
        defense = build_defense(attack, target, dice)[0]
        run.aims.append((None, target))
        if not run.preview:
            result = "hit" if strikes >= defense else "miss"
            run.say("monpoc.base.hit", f"{shows} against DEF {defense}: a {result}.", *events)
        if strikes >= defense:
            run.tell(land_hit(roll, target))
        else:
            roll.missed.append(target.name)
    twelve_steps(run)


def _swat_again(run: AttackRun, unit: Model) -> None:
    leader = run.field[run.ask.attacker[0]]
    near = [one for one in run.field.in_play if can_target(leader, one) and within(SWAT_RANGE, unit, one)]
    run.begin("Attack 2: the roll")
    target = run.choose_model(SWAT, f"Swat {unit.name} at", near) if leader.at else None
    if target is None:
        run.say("monpoc.base.swat", f"No second target is chosen, so {unit.name} flies off harmlessly.")
    elif target in near:
        run.queue.insert(0, FurtherAttack("The swat", "monpoc.base.swat", target.name, unit))
    else:
        need = f"an enemy model or a building within {SWAT_RANGE} spaces of {unit.name}"
        raise run.refuse("monpoc.base.swat", f"The swat cannot target {target.name}. It needs {need}.")


def _further(run: AttackRun, extra: FurtherAttack) -> bool:
    """Make one further attack with the dice in play. False if it cannot be rolled yet."""
    number = len(run.attacks) + 1
    run.begin(f"Attack {number}: the roll")
    attack = DeclaredAttack(run.field, run.ask.model_copy(update={"target": extra.target}), False)
    target, last = run.field[extra.target], run.current.dice
    if gone := [model.name for model in attack.attackers if not model.at]:
        run.say("monpoc.base.removed", f"{gone[0]} has left the map, so there is no further attack.")
        return False
    run.say(
        extra.rule, f"{extra.granted_by} makes a separate attack on {target.name}, with the dice in play."
    )
    if extra.origin:
        run.aims.append((extra.origin.at, target))
    elif faults := [check for check in reach_checks(attack, target) if not check.passed]:
        for fault in faults:
            run.say(fault.rule, fault.text)
        raise IllegalChoiceError
    dice = build_dice(attack)[0]
    if dice.boost != last.boost:
        boost = f"{dice_text(dice.boost, 'Boost')}, not {last.boost}"
        run.say(
            "monpoc.faq.disruption-between-attacks", f"Boost Dice are counted afresh. This roll has {boost}."
        )
        run.news.append(f"Attack {number} rolls {boost}.")
    defense, terms = build_defense(attack, target, dice)
    run.tell(terms)
    if attack.ask.type == "blast" and defense > target.defense:
        text = "This is a real blast attack, so bonuses against blasts do count."
        run.say("monpoc.errata.trigger-damage-source", text)
    strikes = run.next_roll(dice)
    if strikes is None:
        run.say("monpoc.base.hit", "It needs a roll of its own.")
        return False
    _roll(run, attack, dice, strikes)
    return True


def resolve(run: AttackRun, attack: DeclaredAttack, dice: DicePool) -> None:
    """Take a legal attack from its first roll to the end. A forbidden choice leaves the run `broken`."""
    try:
        run.begin("The roll")
        _roll(run, attack, dice, run.next_roll(dice) or 0)
        if attack.ask.type == "swat" and attack.target and run.current.hit:
            _swat_again(run, attack.target)
        while run.queue and _further(run, run.queue.pop(0)):
            pass
    except IllegalChoiceError:
        run.broken = True
        return
    if run.preview:
        return
    run.begin("Afterwards")
    run.tell(run.own_pools.put_away(run.activation))
    for name in attack.ask.attacker:
        if run.field[name].at:
            run.mark(name, "its attack", attacked=True)
