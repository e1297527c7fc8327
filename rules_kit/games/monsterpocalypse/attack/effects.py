"""The effects that need an attack: damage by its dice, pushing, and attacking again."""

from dataclasses import replace

from rules_kit.core.dice import percent
from rules_kit.core.events import Rolled
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import within
from ..choices import DECLINE, Choice
from ..conditions import Harm, cover_of
from ..geometry import footprint
from ..movement.effects import EFFECTS as ANY_TIME
from ..pieces import MissingFigureError, Model
from ..resolution import COMBO
from ..specials import Effect
from ..triggers import AFTER_ATTACKING, AFTERWARDS, EffectKind, Effects, Trigger, selected
from ..unapplied import CARD_GAP
from .collisions import COLLISION, Kindling, collide
from .hits import ahead
from .legality import can_target, lacks_attack
from .modifiers import untargeted
from .state import AttackRun, DiceThrow, FurtherAttack

COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}
SOURCE = "monpoc.errata.trigger-damage-source"


def _wound(run: AttackRun, trigger: Trigger, effect: Effect, victim: Model) -> None:
    """Note a trigger's damage. Until step 4 it waits to land with the rest."""
    name, points = trigger.special.name, effect.amount
    ending = "." if victim.kind == "monster" else ", and is destroyed."
    text = f"{victim.name} takes {points} from {name}{ending}"
    damage = run.current.assess(Harm(victim.name, "trigger", SOURCE, text, name, points, name), run.field)
    if not damage.points:
        run.tell(damage.steps)
        return
    when = ", which lands at step 4" if run.number < 4 else ""
    run.say("monpoc.assume.trigger-damage", f"{victim.name} is due {damage.points} damage{when}.")
    run.current.due.append(damage)


def _by_the_same_roll(run: AttackRun, trigger: Trigger, effect: Effect, victims: list[Model]) -> None:
    special, attack, centre = trigger.special, run.current.declared, trigger.subject.name
    run.tell(untargeted(attack, "monpoc.faq.devastation", f"{special.name} targets nobody"))
    for victim in victims:
        bonuses = [held.special.name for held in attack.effects_on(victim, "def") if held.effect.amount > 0]
        if attack.ask.type == "blast" and cover_of(attack.field, victim):
            bonuses.append("Cover")
        if bonuses:
            text = f"{victim.name} gets no help from {listed(bonuses)}"
            run.say(SOURCE, f"{text}: {special.name} does this damage, not the blast.")
        try:
            reached = run.current.reaches(victim.defense)
        except MissingFigureError as error:
            run.leave_out(f"{special.name} against {victim.name}", error)
            continue
        place = f" is next to {centre}, and" if effect.select == "adjacent" else " is at risk, and"
        result = "reaches" if reached else "falls short of"
        run.say(
            special.rule, f"{special.name}: {victim.name}{place} the roll {result} its DEF {victim.defense}."
        )
        if reached:
            _wound(run, trigger, effect, victim)


def _by_a_new_roll(run: AttackRun, trigger: Trigger, effect: Effect, victim: Model) -> None:
    rule, dice, defense = trigger.special.rule, run.current.dice, victim.defense
    strikes = run.next_roll(DiceThrow(f"{trigger.special.name} at {victim.name}", dice, defense))
    if strikes is None:
        chance = percent(dice.chance(defense))
        run.say(rule, f"It needs a new roll of the same dice: {chance} to reach DEF {defense}.")
        return
    verdict = "enough for" if strikes >= defense else "short of"
    text = f"The same dice are rolled again: {counted(strikes, 'strike')}, {verdict} DEF {defense}."
    run.say(rule, text, Rolled(str(dice), strikes, trigger.special.name))
    if strikes >= defense:
        _wound(run, trigger, effect, victim)


def _hurled_at(run: AttackRun, trigger: Trigger, effect: Effect) -> list[Model]:
    """The model that the player chooses to hurl the subject at, if any."""
    special, unit, attack = trigger.special, trigger.subject, run.current.declared
    extra, steps = attack.extra_range(trigger.holder, "hurl")
    run.tell(steps)
    spaces = effect.spaces + extra
    near = [one for one in run.field.in_play if one.name != unit.name and within(spaces, unit, one)]
    fitting = (one for one in near if run.field.passes(effect.among, trigger.holder, one))
    offered = [one for one in fitting if can_target(trigger.holder, one)]
    chosen = run.choose_model(effect.choice or special.name, f"{special.name} {unit.name} at", offered)
    for hatch in (held for held in attack.effects_on(unit, "bring-in") if "is-destroyed" in held.special.on):
        text = (
            f"The unit that {hatch.special.name} will bring arrives at step 9, too late for {special.name}."
        )
        run.say("monpoc.faq.fling-incubator", text)
    if chosen is None:
        run.say(special.rule, f"Nothing is chosen for {special.name}, so it does nothing.")
        return []
    if chosen not in offered:
        what = listed(effect.among) or "enemy model or a building"
        need = f"another {what} within {spaces} spaces of {unit.name}"
        why = f"it needs {need}" if chosen.at else "it is not on the map"
        raise run.refuse(special.rule, f"{special.name} cannot choose {chosen.name}: {why}.")
    run.aims.append((unit.at, chosen))
    run.say(
        "monpoc.faq.triggers-part-of-attack",
        f"{special.name} hurls {unit.name} at {chosen.name}. It is part of this attack, not a new one.",
    )
    helps = ["Cover"] if cover_of(run.field, chosen) else []
    shields = (chosen.carries(kind) for kind in ("cloak", "def"))
    helps += [shield.name for shield in shields if shield and not shield.affects]
    helps += [held.special.name for held in attack.effects_on(trigger.holder, "target-def")]
    if helps:
        text = f"{chosen.name} is chosen, not targeted, so leave out {listed(helps)}."
        run.say("monpoc.errata.trigger-targeting", text)
    return [chosen]


def _damage(run: AttackRun, trigger: Trigger, effect: Effect) -> None:
    special = trigger.special
    victims = (
        _hurled_at(run, trigger, effect) if effect.select == "chosen" else selected(run, trigger, effect)
    )
    if not victims and effect.select == "adjacent":
        what = effect.among[-1] if effect.among else "model"
        run.say(special.rule, f"{special.name} finds no {what} next to {trigger.subject.name}.")
    elif effect.roll == "same":
        _by_the_same_roll(run, trigger, effect, victims)
    else:
        for victim in victims:
            deal = _by_a_new_roll if effect.roll == "again" else _wound
            deal(run, trigger, effect, victim)


def _push_chosen(run: AttackRun, trigger: Trigger, effect: Effect, monster: Model) -> tuple[str, int] | None:
    """The direction and distance that the player chooses."""
    name = trigger.special.name
    options = {DECLINE: "not at all"} | {
        way if far == effect.spaces else f"{way} {far}": f"{counted(far, 'space')} {word}"
        for way, word in COMPASS.items()
        for far in range(effect.spaces, 0, -1)
    }
    allowed = [*options, *(f"{way} {effect.spaces}" for way in COMPASS), "NE", "SE", "SW", "NW"]
    choice = Choice(name, f"{name} {monster.name}", options)
    chosen = run.choose(choice, lambda typed: match("direction", typed, allowed))
    if chosen is None:
        return None
    way, _, far = chosen.partition(" ")
    if way not in COMPASS:
        raise run.refuse("monpoc.assume.straight-line", f"{name} runs along a row or a column.")
    return way, int(far or effect.spaces)


def _push(run: AttackRun, trigger: Trigger, effect: Effect) -> None:
    """Drive a monster along a row or column, into whatever is there."""
    special, monsters = (
        trigger.special,
        [one for one in selected(run, trigger, effect) if one.at and one.kind == "monster"],
    )
    if not monsters:
        run.say(special.rule, f"{special.name} has no monster left to push.")
        return
    monster = monsters[0]
    chosen = _push_chosen(run, trigger, effect, monster)
    if chosen is None:
        run.say(special.rule, f"{special.name} could push {monster.name}, but is not used.")
        return
    way, far = chosen
    attack, field, here = replace(run.current.declared, field=run.field), run.field, monster
    run.say(special.rule, f"{special.name} pushes {monster.name} {COMPASS[way]}.")
    told: list[Harm | Kindling | Step] = []
    path = []
    for _ in range(far):
        there = ahead(field, here.spaces[0], way)
        if there is None:
            told.append(Step(special.rule, "It halts at the edge of the map."))
            break
        met = [one for one in field.under(footprint(there, 2)) if one.name != monster.name]
        walls = [one.name for one in met if one.kind == "monster"]
        for wall in walls:
            text = f"{monster.name} collides with {wall}, stops at {here.at} and takes 1."
            told.append(Harm(monster.name, "collision", COLLISION, text, f"striking {wall}"))
            told.append(Harm(wall, "collision", COLLISION, f"{wall} takes 1 too.", "the collision"))
        if walls:
            break
        held = (field.grappler(monster, one) for one in met if one.kind in ("unit", "building", "asset"))
        if grip := next(filter(None, held), None):
            text = f"We take {grip.special.name} not to stop it, since it destroys what it is driven through."
            told.append(Step(CARD_GAP, text))
        told += collide(attack, field, here, there)
        for other in met:
            field = field.without(other.name)
        here = here.moved(there)
        path.append(there)
    sourced = (replace(one, source=special.name) if isinstance(one, Harm) else one for one in told)
    run.current.add_due(sourced, run.field)
    if path:
        run.move(monster.name, path, special.name)
        run.news.append(f"{special.name} pushes {monster.name} to {here.at}.")


def _bad_target(run: AttackRun, trigger: Trigger, effect: Effect, target: Model) -> list[str]:
    """Why the rule itself forbids a further attack on a model. Its range is checked when it is made."""
    holder = run.field[trigger.holder.name]
    reasons = run.field.faults(effect.among, holder, target)
    if effect.fresh and target.name in (*holder.piece.blasted, run.attack.target):
        reasons.append(f"{holder.name} has blasted {target.name} already in this activation.")
    return reasons


def _attack_again(run: AttackRun, trigger: Trigger, effect: Effect) -> None:
    """Queue an attack of the same type with the dice in play, by the attacker or by its target."""
    special, holder, last = trigger.special, trigger.holder, run.current.declared
    key, answers = effect.choice or special.name, holder.name != last.leader.name
    follow_ups = 0 if answers else last.follow_ups + 1
    if effect.most is not None and follow_ups > effect.most:
        text = f"{special.name} allows only {counted(effect.most, 'further attack')}."
        if fold(run.given_choices.get(run.next_key(key), DECLINE)) != DECLINE:
            raise run.refuse(special.rule, text)
        run.say(special.rule, text)
        return
    if lacks_attack(holder, last.ask.stat):
        run.say(special.rule, f"{special.name} does nothing: {holder.name} has no {last.ask.stat} attack.")
        return
    targets = (one for one in run.field.in_play if can_target(holder, one))
    offered = [one for one in targets if not _bad_target(run, trigger, effect, one)]
    target = run.choose_model(key, f"{special.name}: next target", offered)
    if target is None:
        run.say(
            special.rule, f"{special.name} would give {holder.name} a further attack, but no target is named."
        )
        return
    if reasons := _bad_target(run, trigger, effect, target):
        raise run.refuse(special.rule, f"{special.name} cannot attack {target.name}. {reasons[0]}")
    ask = last.ask.model_copy(update={"target": target.name})
    if answers:
        ask = ask.model_copy(update={"attacker": (holder.name,), "combo_strike": False})
        run.queue.insert(0, FurtherAttack(special.name, special.rule, ask, run.current.dice.boost))
        run.news.append(f"{holder.name} uses {special.name} on {target.name}.")
    else:
        run.queue.append(FurtherAttack(special.name, special.rule, ask, last.boost_in_play, follow_ups))
    text = f"{special.name} will attack {target.name} next, but only when this attack is completely over."
    run.say("monpoc.errata.trigger-extra-attacks", text)
    if last.ask.type == "blast" and not answers:
        run.say("monpoc.faq.multi-fire", "Each roll is an attack of its own, and sets off its own triggers.")


def _combo(run: AttackRun, trigger: Trigger, effect: Effect) -> None:
    """Note the power attack that this hit earns. It is asked about by itself, with dice of its own."""
    name = trigger.holder.name
    text = f"{trigger.special.name}: {name} may make a power attack straight away."
    run.say(COMBO, text)
    run.mark(name, trigger.special.name, combo_earned=True)
    run.news.append(text)


_ANYONE = ("holder", "subject", "attacker", "adjacent", "chosen")
EFFECTS: Effects = {
    **ANY_TIME,
    "attack-again": EffectKind(
        _attack_again,
        keys=("choice", "among", "most", "fresh"),
        events=(*AFTER_ATTACKING, "after-being-missed"),
    ),
    "combo": EffectKind(_combo, keys=("amount",), events=("after-hitting",)),
    "damage": EffectKind(
        _damage, keys=("select", "among", "amount", "spaces", "roll", "choice"), selects=_ANYONE
    ),
    "push": EffectKind(_push, keys=("select", "spaces"), events=AFTERWARDS),
}
"""Every effect that a trigger can have."""
