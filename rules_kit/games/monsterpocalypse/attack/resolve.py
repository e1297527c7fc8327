"""Rolls a declared attack, and then each further attack that it leads to."""

from rules_kit.core.pictures import Trail
from rules_kit.core.words import counted

from ..battlefield import within
from ..outcome import marked
from ..pieces import Model
from . import hits as blows
from .declared import DeclaredAttack
from .legality import can_target, reach_checks
from .modifiers import build_defense, build_dice
from .odds import DicePool, dice
from .state import Extra, IllegalChoiceError, RolledAttack, Run
from .timing import twelve_steps

SWAT_RANGE = 5


def aim(target: Model) -> list[Trail]:
    """An outline round the target."""
    return [Trail(target.spaces, "bad", outline=True)] if target.at else []


def _roll(run: Run, scene: DeclaredAttack, handful: DicePool, strikes: int) -> None:
    run.rounds.append(round := RolledAttack(scene, handful, strikes))
    rolled, target = f"The roll shows {counted(strikes, 'strike')}", scene.target
    if target is None:
        run.say("monpoc.base.strikes", f"{rolled}.")
        run.tell(blows.stomp(round) if scene.ask.type == "stomp" else blows.rampage(round))
    else:
        defense = build_defense(scene, target, handful)[0]
        run.trails += aim(target)
        if not run.preview:
            run.say(
                "monpoc.base.hit",
                f"{rolled} against DEF {defense}: a {'hit' if strikes >= defense else 'miss'}.",
            )
        if strikes >= defense:
            run.tell(blows.land_hit(round, target))
        else:
            round.missed.append(target.name)
    twelve_steps(run)


def _swat_again(run: Run, unit: Model) -> None:
    leader = run.field[run.ask.attacker[0]]
    near = [one for one in run.field.in_play if can_target(leader, one) and within(SWAT_RANGE, unit, one)]
    run.begin("Attack 2: the roll")
    target = run.choose_model("Swat", f"Swat {unit.name} at", near) if leader.at else None
    if target is None:
        run.say("monpoc.base.swat", f"No second target is chosen, so {unit.name} flies off harmlessly.")
    elif target in near:
        run.queue.insert(0, Extra("The swat", "monpoc.base.swat", target.name, unit))
    else:
        need = f"an enemy model or a building within {SWAT_RANGE} spaces of {unit.name}"
        raise run.refuse("monpoc.base.swat", f"The swat cannot target {target.name}. It needs {need}.")


def _further(run: Run, extra: Extra) -> bool:
    """Make one further attack with the dice in play. False if it cannot be rolled yet."""
    run.begin(f"Attack {len(run.rounds) + 1}: the roll")
    scene = DeclaredAttack(run.field, run.ask.model_copy(update={"target": extra.target}))
    target, last = run.field[extra.target], run.round.handful
    if gone := [model.name for model in scene.attackers if not model.at]:
        run.say("monpoc.base.removed", f"{gone[0]} has left the map, so there is no further attack.")
        return False
    run.say(
        extra.rule, f"{extra.granted_by} makes a separate attack on {target.name}, with the dice in play."
    )
    if extra.origin:
        run.trails.append(Trail((extra.origin.spaces[0], target.spaces[0]), "bad"))
    elif faults := [check for check in reach_checks(scene, target) if not check.passed]:
        for fault in faults:
            run.say(fault.rule, fault.text)
        raise IllegalChoiceError
    handful = build_dice(scene)[0]
    if handful.boost != last.boost:
        text = (
            f"Boost Dice are counted afresh. This roll has {dice(handful.boost, 'Boost')}, not {last.boost}."
        )
        run.say("monpoc.faq.disruption-between-attacks", text)
        run.news.append(
            f"Attack {len(run.rounds) + 1} rolls {dice(handful.boost, 'Boost')}, not {last.boost}."
        )
    defense, terms = build_defense(scene, target, handful)
    run.tell(terms)
    if scene.ask.type == "blast" and defense > target.defense:
        text = "This is a real blast attack, so bonuses against blasts do count."
        run.say("monpoc.errata.trigger-damage-source", text)
    strikes = run.next_roll(handful)
    if strikes is None:
        run.say("monpoc.base.hit", "It needs a roll of its own.")
        return False
    _roll(run, scene, handful, strikes)
    return True


def resolve(run: Run, scene: DeclaredAttack, handful: DicePool) -> None:
    """Take a legal attack from its first roll to the end. A forbidden choice leaves the run `broken`."""
    try:
        run.begin("The roll")
        _roll(run, scene, handful, run.next_roll(handful) or 0)
        if scene.ask.type == "swat" and scene.target and run.round.hit:
            _swat_again(run, scene.target)
        while run.queue and _further(run, run.queue.pop(0)):
            pass
    except IllegalChoiceError:
        run.broken = True
        run.begin("")
        return
    run.begin("Afterwards")
    for name in scene.ask.attacker:
        model = run.field[name]
        if model.at:
            run.field = run.field.put(marked(model, attacked=True))
    if not run.preview:
        run.tell(run.purse.settle())
