"""The dice of an attack and the DEF that they must reach, built up term by term."""

from collections.abc import Iterator

from rules_kit.core import limits
from rules_kit.core.dice import percent
from rules_kit.core.errors import ScenarioError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed, signed

from ..battlefield import within
from ..conditions import cover_of
from ..pieces import Model
from ..pools import dice_text
from .declared import DeclaredAttack
from .odds import DicePool, Roll, reroll_steps


def _from(carrier: Model, model: Model) -> str:
    return "" if carrier.name == model.name else f" from {carrier.name}"


def _wrong_commanders(attack: DeclaredAttack, model: Model) -> Iterator[Step]:
    """Say why a model that leads its own type, and is near enough, gives this one nothing."""
    if model.kind != "unit" or model.piece.elite or attack.ask.stat == "power":
        return
    helped_by = {held.special.name for held in attack.effects_on(model, "boost")}
    for special, other in attack.field.auras:
        if "same-type" not in special.affects or special.name in helped_by:
            continue
        near = other.is_ally(model) and within(special.within or 0, other, model)
        if near and other.unit_type != model.unit_type:
            rule = "faq.shinobot-gunners" if other.unit_type & model.unit_type else "errata.unit-type"
            yield Step(
                f"monpoc.{rule}",
                f"{special.name} from {other.name} does not help {model.name}: "
                "their card names must have all the same words.",
            )


def _repeats(attack: DeclaredAttack, model: Model, name: str) -> Iterator[Step]:
    """Say that a second source of one rule adds nothing."""
    sources = [one.name for one in attack.field.sources(model, name)]
    if sources[1:]:
        yield Step("monpoc.base.same-name", f"{name} comes from {listed(sources)}, but counts only once.")


def _own_boost(attack: DeclaredAttack, model: Model) -> tuple[int, Step]:
    if (boost := attack.boost_in_play) is not None:
        text = f"{model.name} takes over the dice in play, with their {dice_text(boost, 'Boost')}."
    else:
        stats = model.stats(attack.ask.stat)
        boost = model.need(f"{attack.ask.stat}, boost", stats.boost if stats else None)
        text = f"{model.name} brings {dice_text(boost, 'Boost')} of its own."
    return boost, Step("monpoc.base.attack-dice", text)


def _boost_of(attack: DeclaredAttack, model: Model, steps: list[Step]) -> int:
    if barring := attack.working(model, "adds-no-boost"):
        held = barring[0]
        steps.append(
            Step(
                held.rule,
                f"{held.special.name}{_from(held.carrier, model)}: {model.name} adds no Boost Dice.",
            )
        )
        return 0
    boost, step = _own_boost(attack, model)
    steps.append(step)
    combo = attack.combo
    if combo and not attack.field.errata:
        text = f"Before the errata, {combo.special.name} added no Boost Dice, and needed a Power Die."
        steps.append(Step(combo.rule, text))
    elif combo:
        boost += combo.effect.amount
        text = f"{combo.special.name}: {signed(combo.effect.amount)} Boost Dice, and it needs no Power Die."
        steps.append(Step(combo.rule, text))
    for held in sorted(attack.effects_on(model, "boost"), key=lambda held: -held.effect.amount):
        special, amount, carrier = held.special, held.effect.amount, held.carrier
        name = special.name + _from(carrier, model)
        if failure := attack.failure(held, model):
            steps += failure.steps
        elif boost + amount < 0:
            steps.append(Step("monpoc.assume.disruption", f"{name}: {model.name} has no Boost Die to lose."))
        else:
            boost += amount
            dice = "Boost Die" if abs(amount) == 1 else "Boost Dice"
            steps.append(Step(held.rule, f"{name}: {signed(amount)} {dice} for {model.name}."))
            steps += _repeats(attack, model, special.name)
            if "same-type" in special.affects:
                text = f"{model.name} and {carrier.name} are one type: their card names have the same words."
                steps.append(Step("monpoc.errata.unit-type", text))
    steps += _wrong_commanders(attack, model)
    return boost


def build_dice(attack: DeclaredAttack) -> tuple[DicePool, list[Step]]:
    """Every die that the attack rolls."""
    steps: list[Step] = []
    boost = sum(_boost_of(attack, model, steps) for model in attack.attackers)
    if attack.target and (barring := attack.working(attack.target, "no-boost")):
        held = barring[0]
        boost = 0
        steps.append(Step(held.rule, f"{held.carrier.name}’s {held.special.name}: no Boost Dice are rolled."))
    if boost > limits.DICE:
        raise ScenarioError(f"this attack has {boost} Boost Dice. The most allowed is {limits.DICE}.")
    if [step.rule for step in steps] == ["monpoc.base.attack-dice"]:
        steps.clear()  # With no modifiers, the total says it all.
    dice = DicePool(attack.ask.action, boost, attack.ask.power)
    steps.append(Step("monpoc.base.attack-dice", f"The roll is {dice}."))
    return dice, steps


def build_defense(attack: DeclaredAttack, target: Model) -> tuple[int, list[Step]]:
    """The target's DEF against this attack. Bonuses come first, and no penalty takes it below 1."""
    defense, steps, leader = target.defense, [], attack.leader
    shield = cover_of(attack.field, target) if attack.ask.type == "blast" else None
    if shield and (ignoring := attack.working(leader, "ignore-cover")):
        held = ignoring[0]
        steps.append(Step(shield.rule, f"{shield.name} gives {target.name} Cover."))
        steps.append(Step(held.rule, f"{held.special.name} ignores that Cover."))
    elif shield:
        defense += 1
        text = f"Cover from {shield.name}: {target.name} goes up to DEF {defense}."
        steps.append(Step(shield.rule, text))
    for held in attack.effects_on(leader, "target-def"):
        if failure := attack.failure(held, leader):
            steps += failure.steps
    # A penalty that another model spreads helps only that model's own side.
    own = [
        held
        for held in attack.working(target, "def")
        if held.effect.amount > 0 or not held.special.affects or held.carrier.is_ally(leader)
    ]
    for held in sorted(own + attack.working(leader, "target-def"), key=lambda held: -held.effect.amount):
        steps += attack.lent(leader if held.effect.effect == "target-def" else target, held.special.name)
        was, defense = defense, max(1, defense + held.effect.amount)
        name = held.special.name + (_from(held.carrier, target) if held.special.affects else "")
        result = f"goes {'up' if defense > was else 'down'} to DEF {defense}"
        text = f"{name}: {target.name} {result if defense != was else 'stays at DEF 1, the lowest allowed'}."
        steps += [Step(held.rule, text), *_repeats(attack, target, held.special.name)]
    return defense, steps


def chance_steps(target: Model, roll: Roll) -> list[Step]:
    """What a hit needs, and how likely that is."""
    needed, chance = counted(roll.defense or 0, "strike"), percent(roll.chance)
    text = f"{target.name} has DEF {roll.defense}, so a hit needs {needed} or more. The chance is {chance}."
    return [Step("monpoc.base.hit", text), *reroll_steps(roll)]


def untargeted(attack: DeclaredAttack, rule: str, victims: str) -> Iterator[Step]:
    """Say that a rule for the target leaves other models' DEF alone."""
    for held in attack.working(attack.leader, "target-def"):
        yield Step(rule, f"{held.special.name} only lowers the DEF of a target, and {victims}.")
