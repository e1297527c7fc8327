"""The dice of an attack and the DEF that they must reach, built up term by term."""

from collections.abc import Iterator

from rules_kit.core import limits
from rules_kit.core.dice import percent
from rules_kit.core.errors import ScenarioError
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed, signed

from ..battlefield import within
from ..pieces import Model
from ..specials import specials
from .declared import Case, DeclaredAttack
from .odds import DicePool, dice


def _from(carrier: Model, model: Model) -> str:
    return "" if carrier.name == model.name else f" from {carrier.name}"


def _wrong_commanders(scene: DeclaredAttack, model: Model) -> Iterator[Step]:
    """Say why a Commander who is near enough gives nothing."""
    if model.kind != "unit" or model.piece.elite:
        return
    for other in scene.field.in_play:
        near = other.is_ally(model) and within(specials()["Commander"].within or 0, other, model)
        if near and "Commander" in other.printed() and other.unit_type != model.unit_type:
            rule = "faq.shinobot-gunners" if other.unit_type & model.unit_type else "errata.unit-type"
            yield Step(
                f"monpoc.{rule}",
                f"Commander from {other.name} does not help {model.name}: "
                "their card names must have all the same words.",
            )


def _repeats(scene: DeclaredAttack, model: Model, name: str) -> Iterator[Step]:
    """Say that a second source of one rule adds nothing."""
    sources = [one.name for one in scene.field.sources(model, name)]
    if sources[1:]:
        yield Step("monpoc.base.same-name", f"{name} comes from {listed(sources)}, but counts only once.")


def _boost_of(scene: DeclaredAttack, model: Model, steps: list[Step]) -> int:
    stats = model.stats(scene.ask.stat)
    boost = model.need(f"{scene.ask.stat}, boost", stats.boost if stats else None)
    steps.append(Step("monpoc.base.attack-dice", f"{model.name} brings {dice(boost, 'Boost')} of its own."))
    if combo := scene.combo:
        boost += combo.amount
        text = f"{combo.name}: +{dice(combo.amount, 'Boost')}, and no Power Die is needed."
        steps.append(Step(combo.rule, text))
    rules = sorted(scene.rules(model, "boost"), key=lambda held: -held[0].amount)
    for special, carrier in rules:
        case = Case(scene, special, model, scene.target or model)
        name = special.name + _from(carrier, model)
        if case.failed:
            steps += case.why_not
        elif boost + special.amount < 0:
            steps.append(Step("monpoc.assume.disruption", f"{name}: {model.name} has no Boost Die to lose."))
        else:
            boost += special.amount
            text = f"{name}: {signed(special.amount)} Boost Die for {model.name}."
            steps.append(Step(special.rule_for(carrier.piece.model), text))
            steps += _repeats(scene, model, special.name)
            if "same-type" in special.affects:
                text = f"{model.name} and {carrier.name} are one type: their card names have the same words."
                steps.append(Step("monpoc.errata.unit-type", text))
    if scene.ask.stat != "power" and all(special.name != "Commander" for special, _ in rules):
        steps += _wrong_commanders(scene, model)
    return boost


def build_dice(scene: DeclaredAttack) -> tuple[DicePool, list[Step]]:
    """Every die that the attack rolls."""
    steps: list[Step] = []
    boost = sum(_boost_of(scene, model, steps) for model in scene.attackers)
    for special, carrier in scene.rules(scene.target, "no-boost") if scene.target else ():
        boost = 0
        steps.append(Step(special.rule, f"{carrier.name} is {special.name}, so no Boost Dice are rolled."))
    if boost > limits.DICE:
        raise ScenarioError(f"this attack has {boost} Boost Dice. The most allowed is {limits.DICE}.")
    if len(steps) == 1:
        steps.clear()  # With no modifiers, the total says it all.
    handful = DicePool(scene.ask.action, boost, scene.ask.power)
    steps.append(Step("monpoc.base.attack-dice", f"The roll is {handful}."))
    return handful, steps


def build_defense(scene: DeclaredAttack, target: Model, handful: DicePool) -> tuple[int, list[Step]]:
    """The target's DEF against this attack. Bonuses come first, and no penalty takes it below 1."""
    defense, steps = target.defense, []
    shield = scene.field.cover(target) if scene.ask.type == "blast" else None
    if shield and (ignoring := scene.rules(scene.leader, "ignore-cover")):
        special = ignoring[0][0]
        steps.append(Step(special.rule, f"{special.name} ignores the Cover that {shield.name} gives."))
    elif shield:
        defense += 1
        text = f"Cover from {shield.name}: {target.name} goes up to DEF {defense}."
        steps.append(Step("monpoc.base.cover", text))
    own = [held for held in scene.rules(target, "def") if held[0].amount > 0 or held[1].is_ally(scene.leader)]
    changes = sorted(own + scene.rules(scene.leader, "target-def"), key=lambda held: -held[0].amount)
    for special, carrier in changes:
        was, defense = defense, max(1, defense + special.amount)
        name = special.name + (_from(carrier, target) if special.affects else "")
        result = f"goes {'up' if defense > was else 'down'} to DEF {defense}"
        text = f"{name}: {target.name} {result if defense != was else 'stays at DEF 1, the lowest allowed'}."
        steps += [Step(special.rule, text), *_repeats(scene, target, special.name)]
    needed, chance = counted(defense, "strike"), percent(handful.chance(defense))
    text = f"{target.name} has DEF {defense}, so a hit needs {needed} or more. The chance is {chance}."
    return defense, [*steps, Step("monpoc.base.hit", text)]


def untargeted(scene: DeclaredAttack, rule: str, victims: str) -> Iterator[Step]:
    """Say that a rule for the target leaves other models' DEF alone."""
    for special, _ in scene.rules(scene.leader, "target-def"):
        yield Step(rule, f"{special.name} only lowers the DEF of a target, and {victims}.")
