"""A side's battle total, term by term."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules_kit.core.input.schema import fold
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed, sentence, signed

from ..units import ARMY_CARDS, WEAPON_VALUES, Armed, can_fall, is_strong, listed_units
from .ask import UNARMED_MOVES, Ally, Attacker, Side


def formula(dice: int, bonus: int) -> str:
    """A total as players write it, such as "2d6 + 5"."""
    if not dice:
        return signed(bonus)
    if not bonus:
        return f"{dice}d6"
    sign = "+" if bonus > 0 else "−"
    return f"{dice}d6 {sign} {abs(bonus)}"


@dataclass(frozen=True)
class Term:
    """One line of a total. One with no label only explains why something adds nothing."""

    label: str
    rule: str
    text: str
    bonus: int = 0
    dice: int = 0


@dataclass(frozen=True)
class Total:
    """Everything that one side adds up."""

    terms: tuple[Term, ...]

    @property
    def dice(self) -> int:
        return sum(term.dice for term in self.terms)

    @property
    def bonus(self) -> int:
        return sum(term.bonus for term in self.terms)

    def can_roll(self, rolled: int | None) -> bool:
        """Whether its dice can add up to this."""
        return rolled is not None and self.dice <= rolled <= 6 * self.dice

    @property
    def steps(self) -> list[Step]:
        """Neighbouring terms that follow from one rule share a step."""
        runs = groupby(self.terms, key=lambda term: term.rule)
        return [Step(rule, " ".join(term.text for term in terms)) for rule, terms in runs]

    def __str__(self) -> str:
        return formula(self.dice, self.bonus)


def _weapon(bearer: Armed, enemy: Side, label: str, rule: str, text: str) -> Iterator[Term]:
    """A weapon's value, unless a weapon on the other side cancels it by name."""
    shown: list[Armed] = [ally for ally in enemy.allied_bioborgs if ally.weapon is not None]
    if enemy.shows_weapon:
        shown.append(enemy)
    cancelled = {fold(other.cancels) for other in shown if other.cancels}
    if bearer.weapon_name and fold(bearer.weapon_name) in cancelled:
        text += f", but the other side cancels “{bearer.weapon_name}”: 0."
        yield Term(label, "gamma.base.weapons", text)
        return
    value = bearer.weapon or 0
    yield Term(label, rule, f"{text}: {signed(value)}.", value)
    if value not in WEAPON_VALUES:
        text = f"The 1987 weapons are worth 3 to 10, but this {value} is counted as it was given."
        yield Term("", "gamma.base.weapons", text)


def _arms(side: Side, enemy: Side, who: str) -> Iterator[Term]:
    if side.bare_handed:
        mounts = side.mounts or 0
        text = f"{who} is unarmed, and has {counted(mounts, 'mount')}: ATT {mounts}."
        yield Term("Unarmed ATT", "gamma.option.unarmed-att", text, mounts)
    elif side.uses_bioborg and side.weapon is None:
        yield Term(
            "Weapon", "gamma.base.disarmed", f"{who} has no weapon, so it rolls its dice and adds no value."
        )
    elif side.uses_bioborg:
        yield from _weapon(side, enemy, "Weapon", "gamma.assume.total", f"{who} uses its weapon")
    elif side.fortified:
        rule = "gamma.faq.fortress-weapon"
        fortress = who if side.kind == "fortress" else f"The Fortress of {side.title}"
        if side.weapon is None:
            yield Term("Weapon", rule, f"{fortress} has no weapon.")
        else:
            yield from _weapon(side, enemy, "Weapon", rule, f"{fortress} has its one weapon")


def _leftovers(side: Side, who: str) -> Iterator[Term]:
    """Say so when a key was given that this kind of side cannot use."""
    if side.prone and not can_fall(side.kind, side.name):
        yield Term("", "gamma.option.push-immune", f"{who} can never be prone, so it counts as standing.")
    unused = {
        "a weapon value": not side.monster and not side.fortified and side.weapon is not None,
        "unarmed fighting": side.unarmed or side.mounts is not None,
        "being stunned": side.stunned or side.ram_stunned,
    }
    if not side.monster and any(unused.values()):
        what = listed((name for name, given in unused.items() if given), "or")
        yield Term("", "gamma.assume.total", f"{who} is no Bioborg, so {what} changes nothing.")


def _total_rule(side: Side, enemy: Side) -> str:
    """Version 1.5 prints two totals. Every other one is the base rulebook's."""
    if side.only_popcorn and enemy.only_popcorn:
        return "gamma.faq.popcorn-battle"
    return "gamma.option.unarmed-total" if side.bare_handed else "gamma.assume.total"


def _doubled(units: Counter[str], whose: str) -> Iterator[Term]:
    if units:
        text = f"{whose} Army cards count {listed_units(units)} twice: +{units.total()}."
        yield Term("Army cards", "gamma.base.army-cards", text, units.total())


def _popcorn(side: Side, rule: str, readings: Readings) -> Iterator[Term]:
    def worth(units: Counter[str]) -> tuple[int, str]:
        if not units["veteran"]:
            return units.total(), ""
        if side.only_popcorn or readings["gamma-veteran-value"] == "two":
            return units.total() + units["veteran"], ", at 2 a Veteran"
        return units.total(), ", at 1 a Veteran"

    if units := side.popcorn.units:
        bonus, rate = worth(units)
        who = sentence(side.title) if side.kind == "popcorn" else "It"
        text = f"{who} commits {listed_units(units)}: +{bonus}{rate}."
        yield Term("Popcorn", rule, text, bonus)
        strong = Counter({kind: number for kind, number in units.items() if is_strong(kind, side.army_cards)})
        yield from _doubled(strong, "Its")
    if units := side.allied_popcorn.units:
        bonus, rate = worth(units)
        text = f"Its allies add {listed_units(units)}: +{bonus}{rate}."
        yield Term("Allies", "gamma.assume.allies", text, bonus)
        strong = Counter({kind: number for kind, number in units.items() if is_strong(kind, ARMY_CARDS)})
        yield from _doubled(strong & side.allied_strong.units, "Their")


def _pod_dice(who: str, pods: int, label: str, rule: str, *, prone_attacker: bool) -> Iterator[Term]:
    burns = f"{who} burns {counted(pods, 'Pod')}"
    if pods and prone_attacker:
        dice = pods // 2
        gain = f"+{dice}d6" if dice else "no die"
        text = f"{burns}, but a prone attacker pays 2 for each die: {gain}."
        yield Term(label, "gamma.option.prone-pods", text, dice=dice)
    elif pods:
        yield Term(label, rule, f"{burns}: +{pods}d6.", dice=pods)


def _ally(ally: Ally, side: Side, enemy: Side) -> Iterator[Term]:
    rule, who = "gamma.assume.allies", sentence(ally.title)
    yield Term("Allies", rule, f"{who} joins in, with a die of its own: +1d6.", dice=1)
    if ally.weapon is None:
        yield Term(
            "", "gamma.assume.options", "It has no weapon, and an ally adds nothing for being unarmed."
        )
    else:
        yield from _weapon(ally, enemy, "Allies", rule, "It adds its weapon")
    prone = ally.prone and can_fall("bioborg", ally.name) and isinstance(side, Attacker)
    yield from _pod_dice("It", ally.pods, "Allies", rule, prone_attacker=prone)


def _fortress(side: Side, who: str) -> Iterator[Term]:
    rule = "gamma.base.fortress"
    if side.fortified:
        text = (
            "A defending Fortress adds a die" if side.kind == "fortress" else f"{who} defends in its Fortress"
        )
        yield Term("Fortress", rule, f"{text}: +1d6.", dice=1)
    elif side.in_fortress:
        yield Term("", rule, "Its Fortress adds nothing to an attack.")


def _attack(side: Attacker, enemy: Side) -> Iterator[Term]:
    if side.option:
        move = UNARMED_MOVES[side.option]
        yield Term(
            "", "gamma.option.unarmed-special", f"It names {move.label}, and burns 1 Pod just for that."
        )
        yield Term(move.label, f"gamma.option.{side.option}", f"That move adds {move.bonus}.", move.bonus)
    if side.ram:
        text = f"It rams from {counted(side.ram, 'space')} away: +{side.ram}."
        yield Term("Ram", "gamma.option.ram-bonus", text, side.ram)
        if side.kind == "gammasaurus":
            yield Term("", "gamma.assume.ram", "The ram is part of its move, so this is still one action.")
    if enemy.is_prone and side.monster:
        yield Term("Prone target", "gamma.option.prone-target", "Its target is prone: +1d6.", dice=1)
    elif enemy.is_prone:
        yield Term("", "gamma.option.prone-target", "Only a Bioborg gains a die against a prone target.")


def _conditions(side: Side, who: str) -> Iterator[Term]:
    if side.is_prone:
        yield Term("", "gamma.option.prone-fights", f"{who} is prone, but can still fight.")
    if isinstance(side, Attacker) and side.rises:
        yield Term("", "gamma.assume.standing", f"{who} stands up for 3 of its points, and rams on its feet.")
    if side.passed:
        yield Term("", "gamma.pass.allowed", f"{who} has passed, but may still defend.")
    if side.stunned and side.monster:
        yield Term("", "gamma.option.unarmed-stun", f"{who} is stunned, but defends as usual.")


def total_of(side: Side, enemy: Side, readings: Readings) -> Total:
    """Weapon or ATT, Popcorn, 1d6, 1d6 a Pod, and whatever allies, a Fortress and the options add."""
    who, rule = sentence(side.title), _total_rule(side, enemy)
    terms = [*_conditions(side, who), *_arms(side, enemy, who), *_popcorn(side, rule, readings)]
    for ally in side.allied_bioborgs:
        terms += _ally(ally, side, enemy)
    terms += _fortress(side, who)
    terms += _leftovers(side, who)
    if side.modifier:
        text = f"Its cards and powers give {signed(side.modifier)}."
        terms.append(Term("Cards and powers", "gamma.faq.priority", text, side.modifier))
    if isinstance(side, Attacker):
        terms += _attack(side, enemy)
    prone_attacker = side.is_prone and isinstance(side, Attacker)
    terms += _pod_dice(
        who if side.allied_bioborgs else "It", side.pods, "Pods", rule, prone_attacker=prone_attacker
    )
    so_far = Total(tuple(terms))
    text = f"With its free die, that makes {formula(so_far.dice + 1, so_far.bonus)}."
    return Total((*terms, Term("Battle die", rule, text, dice=1)))
