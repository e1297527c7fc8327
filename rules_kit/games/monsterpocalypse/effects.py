"""The effects that need neither an attack nor a move: healing, dice, debris, and taking units away."""

from rules_kit.core.ruling import Step

from .conditions import Harm, at_work
from .damage import assess
from .pieces import Model
from .pools import dice_text
from .resolution import Resolution
from .specials import Effect, action_name
from .triggers import EffectKind, Effects, Trigger, selected

HAZARD = "monpoc.errata.hazard-damage"


def _whose(run: Resolution, trigger: Trigger, effect: Effect) -> str:
    """The player whose dice an effect moves."""
    if effect.select == "opponent":
        return run.opponent_of(trigger.side)
    return trigger.subject.side if effect.select == "subject" else trigger.side


def _destroy(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special, name = trigger.special, action_name(trigger.special.name)
    for unit in selected(run, trigger, effect):
        if unit.kind == "unit":
            harm = Harm(
                unit.name, "destruction", special.rule, f"{name} takes {unit.name}.", name, by_attack=False
            )
            run.hurt(assess(run.field, unit, harm))


def _return(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special, units = trigger.special, [one for one in selected(run, trigger, effect) if one.at]
    name = action_name(special.name)
    if not units:
        run.say(special.rule, f"{name} finds no unit to send away.")
    for unit in units:
        if unit.name in run.doomed:
            run.say("monpoc.assume.still-destroyed", f"{unit.name} is already destroyed, and stays so.")
            continue
        run.say(special.rule, f"{name} returns {unit.name} to its reserves, unhurt.")
        run.remove(unit.name, name, run.returned)
        for held in run.start.effects_on(unit, "immune"):
            if "from-a-trigger" in held.effect.when:
                text = f"{held.special.name} is no help: this is not damage, nor a brawl or blast trigger."
                run.say(held.rule, text)


def _power_dice(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special, subject = trigger.special, trigger.subject
    side = _whose(run, trigger, effect)
    if effect.amount < 0:
        text = f"{run.player(side)} loses {dice_text(-effect.amount, 'Power')}, as far as there are any"
        run.say(
            special.rule, f"{special.name}: {text}.", *run.pools_of(side).lose(-effect.amount, special.name)
        )
        return
    text = f"{special.name}: {run.player(side)} gains {dice_text(effect.amount, 'Power')}"
    if "destroys" in special.on and run.attack:
        text += f" for {subject.name}"
        if run.attack.target not in (None, subject.name):
            text += ", though it was not the target"
        if subject.is_ally(run.attack.leader):
            text += ". Before the errata, nothing said that allies do not count"
    if effect.refund:
        run.say(special.rule, f"{text}.", *run.pools_of(side).earn(effect.amount, special.name))
    else:
        run.earn(side, effect.amount, special.name, Step(special.rule, f"{text}."))


def _action_die(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    special = trigger.special
    side = _whose(run, trigger, effect)
    pools = run.pools_of(side)
    if effect.to == "unit-pool":
        text = f"{run.player(side)} must move 1 Action Die from Monster Pool to Unit Pool, if there is one"
        run.say(special.rule, f"{special.name}: {text}.", *pools.sap(special.name))
        return
    if run.attack and run.attack.type == "swat" and run.attack.leader.name == trigger.holder.name:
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
    special, name = trigger.special, action_name(trigger.special.name)
    for monster in (one for one in selected(run, trigger, effect) if one.kind == "monster"):
        health, full = monster.health, monster.piece.full_health
        if health is None:
            run.say(
                special.rule, f"{name} heals {monster.name} by {effect.amount}, but its health is not given."
            )
            continue
        if not monster.at or not health or health == full:
            why = "is already at full health" if monster.at and health else "is past healing"
            run.say(special.rule, f"{name}: {monster.name} {why}.")
            continue
        healed = min(health + effect.amount, full or health + effect.amount)
        top = monster.piece.hyper_at or 0
        if health <= top < healed and (stuck := at_work(run.field, monster, "stays-hyper")):
            healed = top
            text = (
                f"{stuck[0].special.name}: {monster.name} never heals past {top}, back into its alpha form."
            )
            run.say(stuck[0].rule, text)
        if healed == health:
            run.say(special.rule, f"{name} heals nothing.")
            continue
        unless = "" if full else ", unless it was at full health already"
        run.say(special.rule, f"{name} heals {monster.name} to {healed}{unless}.")
        run.heal(monster.name, healed, name)
        run.news.append(f"{name} heals {monster.name} by {healed - health}.")
        if monster.is_hyper and not run.field[monster.name].is_hyper:
            run.say("monpoc.base.hyper", f"That turns {monster.name} back to its alpha form.")


def set_alight(run: Resolution, tile: Model, step: Step, cause: str, lighter: str = "") -> None:
    """Turn a tile to its hazard face, so that each model on it collides with it.

    A `lighter` that moves onto the tile has its own damage counted with the rest of its move.
    """
    newly_lit = tile.kind == "rubble"
    run.tell([step])
    run.flip(tile.name, "hazard", cause)
    for model in run.field.under(tile.spaces):
        if not (model.is_fighter or model.kind == "asset") or model.name == lighter:
            continue
        if model.kind == "monster" and not newly_lit:
            run.say("monpoc.assume.start-on-hazard", f"This hazard has already hurt {model.name}.")
            continue
        if model.kind == "monster":
            run.say("monpoc.faq.hazard-reflip", "It is a new hazard, even if it burned earlier this turn.")
        text = f"{model.name} collides with it and takes 1 damage."
        harm = Harm(model.name, "hazard", HAZARD, text, tile.name, by_attack=False, hazard=tile)
        run.hurt(assess(run.field, model, harm))


def _flip(run: Resolution, trigger: Trigger, effect: Effect) -> None:
    rule, name = trigger.special.rule, action_name(trigger.special.name)
    for tile in (one for one in selected(run, trigger, effect) if one.is_tile):
        if effect.to == "hazard":
            change = "flips to its hazard side" if tile.kind == "rubble" else "is already alight"
            set_alight(run, tile, Step(rule, f"{tile.name} {change}."), name)
            run.news.append(f"{tile.name} burns.")
        elif tile.kind == "hazard":
            run.say(rule, f"{tile.name} flips to its rubble side.")
            run.flip(tile.name, "rubble", name)
            run.news.append(f"{tile.name} turns to rubble.")


_PLAYERS = ("holder", "subject", "opponent")
EFFECTS: Effects = {
    "action-die": EffectKind(
        _action_die, keys=("select", "to"), selects=_PLAYERS, words={"to": ("unit-pool", "monster-pool")}
    ),
    "destroy": EffectKind(_destroy, keys=("select", "among"), events=("action",)),
    "flip": EffectKind(
        _flip,
        keys=("select", "among", "to"),
        events=("action",),
        needs=("to",),
        words={"to": ("hazard", "rubble")},
    ),
    "heal": EffectKind(_heal, keys=("select", "among", "amount")),
    "power-dice": EffectKind(_power_dice, keys=("select", "amount", "refund"), selects=_PLAYERS),
    "return": EffectKind(_return, keys=("select", "among")),
}
