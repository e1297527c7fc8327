"""What triggers do. Each special rule names one of these few effects in its data."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules_kit.core.dice import percent
from rules_kit.core.pictures import Trail
from rules_kit.core.words import counted, listed

from ..battlefield import within
from ..movement import effects as moving
from ..pieces import Model
from .ask import BERSERKER_MOVE
from .collisions import Harm
from .legality import can_target
from .modifiers import untargeted
from .odds import dice
from .state import Extra, Run, Trigger


def _wound(run: Run, trigger: Trigger, victim: Model) -> None:
    """Note 1 damage from a trigger, to land with the rest at step 4."""
    scene, name = run.round.scene, trigger.special.name
    immune = scene.immunity(victim, "brawl and blast triggers")
    if immune and scene.ask.stat != "power":
        run.say(immune.rule, f"{immune.name}: {victim.name} takes no damage from a {scene.ask.type} trigger.")
        return
    run.say("monpoc.assume.trigger-damage", f"{victim.name} is due 1 damage, which lands at step 4.")
    text = f"{victim.name} takes 1 from {name}" + ("." if victim.kind == "monster" else ", and is destroyed.")
    run.round.harms.append(Harm(victim.name, 1, "monpoc.errata.trigger-damage-source", text, name, name))


def _no_shelter(run: Run, name: str, victim: Model) -> None:
    scene = run.round.scene
    bonuses = [special.name for special, _ in scene.rules(victim, "def") if special.amount > 0]
    bonuses += ["Cover"] if scene.ask.type == "blast" and scene.field.cover(victim) else []
    if bonuses:
        text = f"{victim.name} gets no help from {listed(bonuses)}: {name} does this damage, not the blast."
        run.say("monpoc.errata.trigger-damage-source", text)


def _splash(run: Run, trigger: Trigger) -> None:
    special, round = trigger.special, run.round
    units = [one for one in run.field.beside(trigger.subject) if one.kind == "unit"]
    if not units:
        run.say(special.rule, f"{special.name} finds no unit next to {trigger.subject.name}.")
        return
    run.tell(untargeted(round.scene, "monpoc.faq.devastation", f"{special.name} targets nobody"))
    for unit in units:
        _no_shelter(run, special.name, unit)
        reached = round.strikes >= unit.defense
        text = f"{special.name}: {unit.name} is next to {trigger.subject.name}, and the roll "
        run.say(special.rule, f"{text}{'reaches' if reached else 'falls short of'} its DEF {unit.defense}.")
        if reached:
            _wound(run, trigger, unit)


def _fling(run: Run, trigger: Trigger) -> None:
    special, unit, round = trigger.special, trigger.subject, run.round
    near = [one for one in run.field.in_play if one.name != unit.name and within(special.spaces, unit, one)]
    offered = [one for one in near if can_target(trigger.holder, one)]
    chosen = run.choose_model(special.name, f"{special.name} {unit.name} at", offered)
    hatches = any(other.effect == "hatch" for other, _ in round.scene.field.rules_on(unit))
    if hatches:
        text = f"The unit that Incubator will bring arrives at step 9, too late for {special.name}."
        run.say("monpoc.faq.fling-incubator", text)
    if chosen is None:
        run.say(special.rule, f"Nothing is chosen for {special.name}, so it does nothing.")
        return
    if chosen not in offered:
        need = f"another enemy model or a building within {special.spaces} spaces of {unit.name}"
        why = f"it needs {need}" if chosen.at else "it is not on the map"
        raise run.refuse(special.rule, f"{special.name} cannot choose {chosen.name}: {why}.")
    run.trails.append(Trail((unit.spaces[0], chosen.spaces[0]), "bad"))
    run.say(
        "monpoc.faq.triggers-part-of-attack",
        f"{special.name} hurls {unit.name} at {chosen.name}. It is part of this attack, not a new one.",
    )
    helps = ["Cover"] if run.field.cover(chosen) else []
    helps += [name for name in ("Cloak", "Force Field") if name in chosen.printed()]
    helps += [other.name for other, _ in round.scene.rules(trigger.holder, "target-def")]
    if helps:
        text = f"{chosen.name} is chosen, not targeted, so leave out {listed(helps)}."
        run.say("monpoc.errata.trigger-targeting", text)
    strikes = run.next_roll(round.handful)
    if strikes is None:
        chance = percent(round.handful.chance(chosen.defense))
        run.say(
            special.rule, f"It needs a new roll of the same dice: {chance} to reach DEF {chosen.defense}."
        )
        return
    verdict = "enough for" if strikes >= chosen.defense else "short of"
    text = f"The same dice are rolled again: {counted(strikes, 'strike')}, {verdict} DEF {chosen.defense}."
    run.say(special.rule, text)
    if strikes >= chosen.defense:
        _wound(run, trigger, chosen)


def _send_home(run: Run, trigger: Trigger, *, enemies_only: bool = False) -> None:
    special, centre = trigger.special, run.field[trigger.holder.name]
    units = [one for one in run.field.beside(centre) if one.kind == "unit"]
    units = [one for one in units if one.is_enemy(centre) or not enemies_only]
    if not units:
        run.say(special.rule, f"{special.name} finds no unit to send away.")
    for unit in units:
        if unit.name in run.round.doomed:
            run.say("monpoc.assume.still-destroyed", f"{unit.name} is already destroyed, and stays so.")
            continue
        run.remove(unit.name, "returned")
        run.say(special.rule, f"{special.name} returns {unit.name} to its reserves, unhurt.")
        if immune := run.round.scene.immunity(unit, "brawl and blast triggers"):
            run.say(
                immune.rule, f"{immune.name} is no help: this is not damage, nor a brawl or blast trigger."
            )


def _power_dice(run: Run, trigger: Trigger) -> None:
    special, scene, subject = trigger.special, run.round.scene, trigger.subject
    theirs = trigger.holder.is_enemy(scene.leader)
    run.purse.enemy_earned += special.amount * theirs
    run.purse.earned += special.amount * (not theirs)
    text = f"{special.name}: the {'defender' if theirs else 'attacker'} gains {dice(special.amount, 'Power')}"
    if "destroys" in special.on:
        text += f" for {subject.name}"
        if scene.target and scene.target.name != subject.name:
            text += ", though it was not the target"
        if subject.is_ally(scene.leader):
            text += ". Before the errata, nothing said that allies do not count"
    run.say(special.rule, f"{text}.")


def _once_a_turn(run: Run, trigger: Trigger) -> None:
    name = trigger.special.name
    if sum(entry["rule"] == name for entry in run.resolved) > 1 or not run.agrees(name):
        run.say(trigger.special.rule, f"{name} works only once a turn, and is not used now.")
    else:
        _power_dice(run, trigger)


def _sap(run: Run, trigger: Trigger) -> None:
    run.purse.sapped += 1
    text = "the defender must move 1 Action Die from Monster Pool to Unit Pool, if there is one"
    run.say(trigger.special.rule, f"{trigger.special.name}: {text}.")


def _cycle(run: Run, trigger: Trigger) -> None:
    special = trigger.special
    if run.round.scene.ask.type == "swat":
        run.say("monpoc.faq.energy-cycle-swat", "Each roll of a swat is an attack, so each can trigger it.")
    if not run.agrees(special.name):
        run.say(special.rule, f"{special.name} is not used.")
    elif run.purse.cycle():
        run.say(special.rule, f"{special.name} moves 1 Action Die from the Unit Pool to the Monster Pool.")
    else:
        text = f"{special.name} earns 1 Action Die back, but the Unit Pool is empty. Note it as owed."
        run.say("monpoc.faq.dice-owed", text)


def _heal_later(run: Run, trigger: Trigger) -> None:
    special, monster = trigger.special, run.round.scene.leader
    run.round.delayed.append(replace(trigger, special=replace(special, effect="heal"), subject=monster))
    run.say(special.rule, f"{special.name}: {monster.name} will heal once the attack is over.")


def _heal(run: Run, trigger: Trigger) -> None:
    special, monster = trigger.special, run.field[trigger.subject.name]
    health = monster.need("health", monster.health)
    if not monster.at or health == monster.piece.full_health:
        why = "is already at full health" if monster.at else "is past healing"
        run.say(special.rule, f"{special.name}: {monster.name} {why}.")
        return
    healed = replace(monster, health=health + special.amount)
    run.field = run.field.put(healed)
    unless = "" if monster.piece.full_health else ", unless it was at full health already"
    run.say(special.rule, f"{special.name} heals {monster.name} to {healed.health}{unless}.")
    run.news.append(f"{special.name} heals {monster.name} by {special.amount}.")
    if monster.is_hyper and not healed.is_hyper:
        run.say("monpoc.base.hyper", f"That turns {monster.name} back to its alpha form.")


def _attack_again(run: Run, trigger: Trigger) -> None:
    special = trigger.special
    offered = [one for one in run.field.in_play if can_target(trigger.holder, one)]
    target = run.choose_model(special.name, f"{special.name}: next target", offered)
    if target is None:
        text = f"No further target is named for {special.name}. Your card says how many attacks it allows."
        run.say("monpoc.assume.partly-known", text)
        return
    run.queue.append(Extra(special.name, special.rule, target.name))
    text = f"{special.name} will attack {target.name} next, but only when this attack is completely over."
    run.say("monpoc.errata.trigger-extra-attacks", text)


def _move_and_attack_again(run: Run, trigger: Trigger) -> None:
    if moving.advance(run, trigger, BERSERKER_MOVE, trigger.special.spaces):
        run.say("monpoc.assume.partly-known", "How far it may move is on your card. We take your word.")
    _attack_again(run, trigger)


EFFECTS: Mapping[str, Callable[[Run, Trigger], object]] = {
    "advance": lambda run, trigger: moving.advance(
        run, trigger, trigger.special.name, trigger.special.spaces
    ),
    "attack-again": _attack_again,
    "burst": lambda run, trigger: _send_home(run, trigger, enemies_only=True),
    "cycle": _cycle,
    "fling": _fling,
    "hatch": moving.hatch,
    "heal": _heal,
    "heal-later": _heal_later,
    "move-and-attack-again": _move_and_attack_again,
    "power-dice": _power_dice,
    "power-die-once-a-turn": _once_a_turn,
    "push": moving.push,
    "sap": _sap,
    "send-home": _send_home,
    "splash": _splash,
    "split": moving.split,
}
