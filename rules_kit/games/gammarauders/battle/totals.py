"""A side's battle total, term by term."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed, sentence, signed

from ..units import can_fall, listed_units
from .ask import UNARMED_MOVES, Attacker, Side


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


def _arms(side: Side, who: str) -> Iterator[Term]:
    if side.bare_handed:
        mounts = side.mounts or 0
        text = f"{who} is unarmed, and has {counted(mounts, 'mount')}: ATT {mounts}."
        yield Term("Unarmed ATT", "gamma.option.unarmed-att", text, mounts)
    elif side.kind == "fortress":
        text = f"has its one weapon: {signed(side.weapon)}" if side.weapon is not None else "has no weapon"
        yield Term("Weapon", "gamma.faq.fortress-weapon", f"{who} {text}.", side.weapon or 0)
    elif side.monster:
        weapon = side.weapon or 0
        yield Term("Weapon", "gamma.assume.total", f"{who} uses its weapon: {signed(weapon)}.", weapon)


def _leftovers(side: Side, who: str) -> Iterator[Term]:
    """Say so when a key was given that this kind of side cannot use."""
    if side.prone and not can_fall(side.kind, side.name):
        yield Term("", "gamma.option.push-immune", f"{who} can never be prone, so it counts as standing.")
    unused = {
        "a weapon value": side.kind == "popcorn" and side.weapon is not None,
        "unarmed fighting": side.unarmed or side.mounts is not None,
        "being stunned": side.stunned or side.ram_stunned,
    }
    if not side.monster and any(unused.values()):
        what = listed((name for name, given in unused.items() if given), "or")
        yield Term("", "gamma.assume.total", f"{who} is no Bioborg, so {what} changes nothing.")


def _total_rule(side: Side, enemy: Side) -> str:
    """Version 1.5 prints two totals. Every other one is our assumption."""
    if side.kind == enemy.kind == "popcorn":
        return "gamma.faq.popcorn-battle"
    return "gamma.option.unarmed-total" if side.bare_handed else "gamma.assume.total"


def _popcorn(side: Side, rule: str, readings: Readings) -> Iterator[Term]:
    def worth(units: Counter[str]) -> tuple[int, str]:
        if not units["veteran"]:
            return units.total(), ""
        if side.kind == "popcorn" or readings["gamma-veteran-value"] == "two":
            return units.total() + units["veteran"], ", at 2 a Veteran"
        return units.total(), ", at 1 a Veteran"

    if units := side.popcorn.units:
        bonus, rate = worth(units)
        who = sentence(side.title) if side.kind == "popcorn" else "It"
        text = f"{who} commits {listed_units(units)}: +{bonus}{rate}."
        yield Term("Popcorn", rule, text, bonus)
    if units := side.allied_popcorn.units:
        bonus, rate = worth(units)
        yield Term(
            "Allies", "gamma.assume.allies", f"Its allies add {listed_units(units)}: +{bonus}{rate}.", bonus
        )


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
    """Weapon or ATT, plus Popcorn, plus 1d6, plus 1d6 a Pod, and whatever the options add."""
    who, rule = sentence(side.title), _total_rule(side, enemy)
    terms = [*_conditions(side, who), *_arms(side, who), *_popcorn(side, rule, readings)]
    terms += _leftovers(side, who)
    if side.modifier:
        text = f"Its cards and powers give {signed(side.modifier)}."
        terms.append(Term("Cards and powers", "gamma.faq.priority", text, side.modifier))
    if isinstance(side, Attacker):
        terms += _attack(side, enemy)
    burns = f"It burns {counted(side.pods, 'Pod')}"
    if side.pods and side.is_prone and isinstance(side, Attacker):
        dice = side.pods // 2
        gain = f"+{dice}d6" if dice else "no die"
        text = f"{burns}, but a prone attacker pays 2 for each die: {gain}."
        terms.append(Term("Pods", "gamma.option.prone-pods", text, dice=dice))
    elif side.pods:
        terms.append(Term("Pods", rule, f"{burns}: +{side.pods}d6.", dice=side.pods))
    so_far = Total(tuple(terms))
    text = f"With its free die, that makes {formula(so_far.dice + 1, so_far.bonus)}."
    return Total((*terms, Term("Battle die", rule, text, dice=1)))
