"""The effects that need neither an attack nor a move: healing, dice, and sending units away."""

from rules_kit.core.words import sentence

from .pools import dice_text
from .resolution import Resolution
from .specials import Effect
from .triggers import EffectKind, Effects, Trigger, selected


def _player(run: Resolution, side: str) -> str:
    if run.attack is None:
        return sentence(side) or "its player"
    return "the attacker" if side == run.side else "the defender"


def _whose(trigger: Trigger, effect: Effect) -> str:
    """The player whose dice an effect moves."""
    return trigger.subject.side if effect.select == "subject" else trigger.side


def _return(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special, units = trigger.special, [one for one in selected(run, trigger, effect) if one.at]
    if not units:
        run.say(special.rule, f"{special.name} finds no unit to send away.")
    for unit in units:
        if unit.name in run.doomed:
            run.say("monpoc.assume.still-destroyed", f"{unit.name} is already destroyed, and stays so.")
            continue
        run.say(special.rule, f"{special.name} returns {unit.name} to its reserves, unhurt.")
        run.remove(unit.name, special.name, run.returned)
        for held in run.start.effects_on(unit, "immune"):
            if "from-a-trigger" in held.effect.when:
                text = f"{held.special.name} is no help: this is not damage, nor a brawl or blast trigger."
                run.say(held.rule, text)


def _power_dice(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special, subject = trigger.special, trigger.subject
    side = _whose(trigger, effect)
    if effect.amount < 0:
        text = f"{_player(run, side)} loses {dice_text(-effect.amount, 'Power')}, as far as there are any"
        run.say(
            special.rule, f"{special.name}: {text}.", *run.pools_of(side).lose(-effect.amount, special.name)
        )
        return
    text = f"{special.name}: {_player(run, side)} gains {dice_text(effect.amount, 'Power')}"
    if "destroys" in special.on and run.attack:
        text += f" for {subject.name}"
        if run.attack.target not in (None, subject.name):
            text += ", though it was not the target"
        if subject.is_ally(run.attack.leader):
            text += ". Before the errata, nothing said that allies do not count"
    run.say(special.rule, f"{text}.", *run.pools_of(side).earn(effect.amount, special.name))


def _action_die(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special = trigger.special
    side = _whose(trigger, effect)
    pools = run.pools_of(side)
    if effect.to == "unit-pool":
        text = f"{_player(run, side)} must move 1 Action Die from Monster Pool to Unit Pool, if there is one"
        run.say(special.rule, f"{special.name}: {text}.", *pools.sap(special.name))
        return
    if run.attack and run.attack.type == "swat":
        run.say("monpoc.faq.energy-cycle-swat", "Each roll of a swat is an attack, so each can trigger it.")
    if paid := pools.regain(special.name):
        text = f"{special.name} moves 1 Action Die from the Unit Pool to the Monster Pool."
        run.say(special.rule, text, *paid)
    elif pools.action_in_play:
        text = f"{special.name} earns 1 Action Die back, but the Unit Pool is empty. Note it as owed."
        run.say("monpoc.faq.dice-owed", text)
    else:
        run.say(special.rule, f"{special.name} finds no die in the Unit Pool.")


def _heal(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special = trigger.special
    for monster in (one for one in selected(run, trigger, effect) if one.kind == "monster"):
        health, full = monster.need("health", monster.health), monster.piece.full_health
        if not monster.at or not health or health == full:
            why = "is already at full health" if monster.at and health else "is past healing"
            run.say(special.rule, f"{special.name}: {monster.name} {why}.")
            continue
        healed = min(health + effect.amount, full or health + effect.amount)
        unless = "" if full else ", unless it was at full health already"
        run.say(special.rule, f"{special.name} heals {monster.name} to {healed}{unless}.")
        run.heal(monster.name, healed, special.name)
        run.news.append(f"{special.name} heals {monster.name} by {healed - health}.")
        if monster.is_hyper and not run.field[monster.name].is_hyper:
            run.say("monpoc.base.hyper", f"That turns {monster.name} back to its alpha form.")


EFFECTS: Effects = {
    "action-die": EffectKind(_action_die, keys=("select", "to"), selects=("holder", "subject")),
    "heal": EffectKind(_heal, keys=("select", "among", "amount")),
    "power-dice": EffectKind(_power_dice, keys=("select", "amount"), selects=("holder", "subject")),
    "return": EffectKind(_return, keys=("select", "among")),
}
