"""The exact chance of a hit, and the cheapest dice that reach a wanted chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import Field

from rules_kit.core.dice import Die, Odds, percent, sum_of
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Dice, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..pieces import Piece
from ..pools import dice_text
from ..state import SUPPLY, Pool
from .ask import SUPER_STRIKE, Percent

FACES = {"Action": (0, 0, 0, 1, 1, 2), "Boost": (0, 0, 1, 1, 1, 2), "Power": (0, 1, 1, 1, 1, 2)}
"""The strikes on each face of each kind of die."""


class DicePool(NamedTuple):
    """The dice of one roll."""

    action: int
    boost: int
    power: int

    @property
    def odds(self) -> Odds:
        return sum_of(zip(self, FACES.values(), strict=True))

    def chance(self, defense: int) -> Fraction:
        """The chance of at least this many strikes."""
        return self.odds.at_least(defense)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Each die, Action Dice first."""
        kinds = zip(self, FACES, strict=True)
        return tuple(Die(f"{kind} Die", FACES[kind]) for number, kind in kinds for _ in range(number))

    def __str__(self) -> str:
        kinds = zip(self, FACES, strict=True)
        return listed(dice_text(number, kind) for number, kind in kinds if number) or "no dice"


class Rerolls(NamedTuple):
    """The second tries that one attack has."""

    one_die: bool = False
    """One Action Die may be rolled again, once."""
    after_a_miss: bool = False
    """Every die is rolled again if the attack misses."""
    lowest_def: int = 0
    """In a stomp or rampage, the lowest DEF that it meets. A roll below that is a miss."""

    @property
    def exist(self) -> bool:
        return self.one_die or self.after_a_miss


class Roll(NamedTuple):
    """Some dice against a DEF, with their rerolls used so as to hit most often.

    A stomp or rampage has no one DEF. It plays to hit something, and once it does, it rerolls only a blank.
    """

    dice: DicePool
    defense: int | None
    rerolls: Rerolls = Rerolls()

    @property
    def odds(self) -> Odds:
        """The odds of the strikes that stand once any rerolls have been made."""
        return _final_odds(self) if self.rerolls.exist else self.dice.odds

    @property
    def needed(self) -> int:
        """The fewest strikes that hit anything."""
        return self.rerolls.lowest_def if self.defense is None else self.defense

    @property
    def chance(self) -> Fraction:
        return self.odds.at_least(self.needed)

    def with_rerolls(self, *, one_die: bool, after_a_miss: bool) -> "Roll":
        return self._replace(rerolls=Rerolls(one_die, after_a_miss, self.rerolls.lowest_def))

    def worth_rerolling(self, strikes: int, lowest: int) -> bool:
        """Whether to roll the lowest Action Die again, when it shows `lowest` out of these strikes."""
        if not self.rerolls.one_die or not self.dice.action:
            return False
        if strikes >= self.needed:
            return self.defense is None and lowest == 0
        faces = FACES["Action"]
        saved = Fraction(sum(strikes - lowest + face >= self.needed for face in faces), len(faces))
        if not saved:
            return False
        if not self.rerolls.after_a_miss:
            return True
        # The one die can be kept back to help the second roll.
        helped = self.with_rerolls(one_die=True, after_a_miss=False)
        return saved + (1 - saved) * self.dice.chance(self.needed) >= helped.chance


def _by_lowest_action_die(dice: DicePool, shown: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Each total, each face that the lowest Action Die can show, and the ways of rolling both."""
    higher: Counter[int] = Counter()
    for lowest in sorted(set(shown), reverse=True):
        faces = [face for face in shown if face >= lowest]
        odds = sum_of(zip(dice, (faces, FACES["Boost"], FACES["Power"]), strict=True))
        at_least = Counter(dict(zip(odds.totals, odds.ways, strict=True)))
        yield from ((total, lowest, ways) for total, ways in (at_least - higher).items())
        higher = at_least


def _first_try(roll: Roll, shown: Sequence[int]) -> tuple[Counter[int], Counter[int]]:
    """The ways of reaching each total with one die rolled again, and without, if Action Dice show only these.

    Every roll is counted once for each face of a spare Action Die, whether or not that is rolled.
    """
    rerolled: Counter[int] = Counter()
    kept: Counter[int] = Counter()
    for total, lowest, ways in _by_lowest_action_die(roll.dice, shown):
        if roll.worth_rerolling(total, lowest):
            for face in shown:
                rerolled[total - lowest + face] += ways
        else:
            kept[total] += ways * len(FACES["Action"])
    return rerolled, kept


@lru_cache(maxsize=4096)
def ways_to_roll(roll: Roll) -> tuple[tuple[int, int], ...]:
    """For each total from 0, the ways to end on it without a super strike on an Action Die, and with one.

    It counts the reroll of one die, but not a second try after a miss.
    """
    every = sum(_first_try(roll, FACES["Action"]), Counter[int]())
    plain = sum(_first_try(roll, [face for face in FACES["Action"] if face < SUPER_STRIKE]), Counter[int]())
    return tuple((plain[total], every[total] - plain[total]) for total in range(max(every) + 1))


@lru_cache(maxsize=1024)
def _final_odds(roll: Roll) -> Odds:
    rerolled, kept = _first_try(roll, FACES["Action"])
    totals = roll.dice.odds.totals
    first = Odds(0, tuple(rerolled[total] + kept[total] for total in totals))
    if not roll.rerolls.after_a_miss:
        return first
    # A second roll has the help of the one die only if the first did without it.
    plain = _final_odds(roll.with_rerolls(one_die=False, after_a_miss=False))
    helped = _final_odds(roll.with_rerolls(one_die=roll.rerolls.one_die, after_a_miss=False))
    missed_anyway = sum(rerolled[total] for total in totals if total < roll.needed)
    missed_with_it_left = sum(kept[total] for total in totals if total < roll.needed)
    final = []
    for total in totals:
        at_once = first.ways[total] * plain.rolls if total >= roll.needed else 0
        final.append(at_once + missed_anyway * plain.ways[total] + missed_with_it_left * helped.ways[total])
    return Odds(0, tuple(final))


def spends(roll: Roll, wanted: int, action: range, power: range) -> list[Roll]:
    """Each spend that reaches `wanted` percent with no die to spare, fewest Power Dice first."""
    found: list[Roll] = []
    for red in power:
        fewer = (white for white in action if not found or white < found[-1].dice.action)
        tries = (roll._replace(dice=DicePool(white, roll.dice.boost, red)) for white in fewer)
        if enough := next((one for one in tries if one.chance * 100 >= wanted), None):
            found.append(enough)
    return found


def advice(options: list[Roll], wanted: int) -> tuple[dict[str, Any], Step]:
    """The answer keys and the step for the cheapest spend."""
    rows = [{"action": one.dice.action, "power": one.dice.power, "hit_chance": one.chance} for one in options]
    text = f"No spend that is allowed reaches {wanted}%."
    if options:
        best = options[0]
        text = (
            f"The cheapest way to reach {wanted}% is {best.dice._replace(boost=0)}, "
            f"which hits {percent(best.chance)} of the time."
        )
    return {"cheapest": rows[0] if rows else None, "spends": rows}, Step("monpoc.assume.cheapest", text)


def reroll_keys(rerolls: Rerolls) -> dict[str, Any]:
    """The answer key that says which rerolls the chances count, if any."""
    return {"rerolls": rerolls._asdict()} if rerolls.exist else {}


def reroll_steps(roll: Roll) -> Iterator[Step]:
    """How the chance of a hit counts the rerolls."""
    if not roll.rerolls.exist:
        return
    ways = []
    if roll.rerolls.one_die:
        ways.append("your lowest Action Die when that helps")
    if roll.rerolls.after_a_miss:
        ways.append("every die if nothing is hit" if roll.defense is None else "every die after a miss")
    text = f"That counts rerolling {listed(ways)}."
    if roll.defense is not None:
        text += f" With no reroll it is {percent(roll.dice.chance(roll.defense))}."
    yield Step("monpoc.assume.rerolls", text)


class OddsAsk(Schema):
    """Some dice against a DEF."""

    action: Dice = Field(title="Action Dice")
    boost: Dice = Field(0, title="Boost Dice")
    power: Dice = Field(0, title="Power Dice")
    defense: Count = Field(alias="def", title="DEF")
    reroll_die: bool = Field(False, title="One Action Die may be rerolled")
    reroll_miss: bool = Field(False, title="A miss is rolled again")
    wanted: Percent | None = Field(None, title="Chance wanted (%)")
    most_action: Pool = Field(SUPPLY, title="Most Action Dice you could spend")
    most_power: Pool = Field(SUPPLY, title="Most Power Dice you could spend")


def _solve(_: Position[Piece], ask: OddsAsk) -> Ruling:
    dice = DicePool(ask.action, ask.boost, ask.power)
    roll = Roll(dice, ask.defense, Rerolls(ask.reroll_die, ask.reroll_miss))
    chance = roll.chance
    mean = sum(number * sum(faces) for number, faces in zip(dice, FACES.values(), strict=True)) / 6
    needed = counted(ask.defense, "strike")
    steps = [
        Step("monpoc.base.strikes", f"You roll {dice}, for {mean:.1f} strikes on average."),
        Step("monpoc.base.hit", f"You hit on {needed} or more. That happens {percent(chance)} of the time."),
        *reroll_steps(roll),
    ]
    answer: dict[str, Any] = {"hit_chance": chance, "dice": dice._asdict(), "def": ask.defense}
    answer |= reroll_keys(roll.rerolls)
    verdict = f"The chance to hit DEF {ask.defense} is {percent(chance)}."
    if ask.wanted:
        limits = range(1, ask.most_action + 1), range(ask.most_power + 1)
        keys, step = advice(spends(roll, ask.wanted, *limits), ask.wanted)
        answer |= keys
        steps.append(step)
        verdict = f"{step.text} With {dice}, the chance is {percent(chance)}."
    return Ruling(verdict, answer, tuple(steps))


ODDS = Question("What is the chance to hit?", OddsAsk, _solve)
