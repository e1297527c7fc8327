"""Rolling again: one Action Die of an attack, or every die of one that has missed."""

from typing import NamedTuple

from rules_kit.core.events import Rolled
from rules_kit.core.input.schema import fold, match
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battlefield import Battlefield, HeldEffect, HeldRule
from ..choices import DECLINE, Choice, choice_key
from ..pieces import Model
from ..specials import action_name
from .ask import SUPER_STRIKE
from .declared import DeclaredAttack
from .hits import lowest_def
from .odds import DicePool, Rerolls, Roll
from .state import AttackRun, DiceThrow

FACE_NAMES = {0: "blank", 1: "strike"}
"""The faces of an Action Die that are worth rolling again, as a choice spells them."""
_ONE_DIE = DicePool(1, 0, 0)


class Result(NamedTuple):
    """What a roll shows."""

    strikes: int
    super_strike: bool


def die_reroll(attack: DeclaredAttack) -> HeldEffect | None:
    """The rule that lets the attacker roll one Action Die again."""
    return next(iter(attack.working(attack.leader, "reroll-die")), None)


def _second_tries(field: Battlefield, side: str) -> list[HeldRule]:
    """The Actions that roll a miss again, on the buildings that a side secures."""
    armed = (one for one in field.in_play if one.kind == "building" and one.printed())
    buildings = (one for one in armed if field.secured_by(one) == side)
    return [HeldRule(special, one) for one in buildings if (special := one.carries("reroll-miss"))]


def _why_not(field: Battlefield, held: HeldRule, side: str, used: list[str], spare: int) -> str:
    name, building = action_name(held.special.name), held.carrier
    allowed = 2 if field.repeat_permit(side) else 1
    if building.piece.acted:
        return f"{building.name} has had its one Action of this activation"
    if sum(fold(action_name(one)) == fold(name) for one in used) >= allowed:
        return "you have used it already in this activation"
    return "" if spare >= held.special.cost else "the active pool has no Action Die left to pay for it"


def miss_reroll(field: Battlefield, leader: Model, used: list[str], spare: int) -> HeldRule | Step | None:
    """The Action that could roll a miss again for `spare` Action Dice, or why the player's cannot."""
    refusal = None
    for held in _second_tries(field, leader.side):
        why = _why_not(field, held, leader.side, used, spare)
        if not why:
            return held
        refusal = Step(held.special.rule, f"No {action_name(held.special.name)}: {why}.")
    return refusal


def free_rerolls(attack: DeclaredAttack) -> Rerolls:
    """The rerolls that cost nothing."""
    return Rerolls(die_reroll(attack) is not None, lowest_def=0 if attack.target else lowest_def(attack))


def planned(attack: DeclaredAttack) -> tuple[Rerolls, HeldRule | None, list[Step]]:
    """The rerolls that the odds of a declared attack count, an Action that they leave out, and the steps.

    A reroll that costs a die counts only if the player has said that they will pay.
    """
    ask, steps = attack.ask, []
    if one_die := die_reroll(attack):
        steps += attack.lent(attack.leader, one_die.special.name)
        steps.append(Step(one_die.rule, f"{one_die.special.name} lets you roll one Action Die again."))
    rerolls = free_rerolls(attack)
    offer = miss_reroll(
        attack.field, attack.leader, list(attack.field.state.used), ask.action_pool - ask.action
    )
    if not isinstance(offer, HeldRule):
        return rerolls, None, [*steps, offer] if offer else steps
    name = offer.special.name
    text = f"If it misses, {offer.carrier.name} may use {name} to roll every die again."
    steps.append(Step(offer.special.rule, text))
    if fold(ask.choices.get(choice_key(name), DECLINE)) == "yes":
        return rerolls._replace(after_a_miss=True), None, steps
    return rerolls, offer, steps


def _open_to(run: AttackRun, attack: DeclaredAttack) -> HeldRule | None:
    """The Action that could roll this attack again, now that its dice are in play."""
    if attack.leader.side != run.side:
        return None
    spare = run.own_pools.unit if run.activation == "unit" else run.own_pools.monster
    offer = miss_reroll(run.field, attack.leader, run.used, spare or 0)
    return offer if isinstance(offer, HeldRule) else None


def planned_further(run: AttackRun, attack: DeclaredAttack) -> Rerolls:
    """The rerolls that the odds of a further attack count."""
    offer = _open_to(run, attack)
    chosen = run.given_choices.get(run.next_key(choice_key(offer.special.name))) if offer else None
    return Rerolls(one_die=die_reroll(attack) is not None, after_a_miss=fold(chosen or DECLINE) == "yes")


def roll_label(attack: DeclaredAttack, *, further: bool = False) -> str:
    """What an attack's own roll is called. A further attack is told apart by its target."""
    aim = f" at {attack.target.name}" if further and attack.target else ""
    return f"{attack.leader.name}’s roll{aim}"


class Rolling:
    """One attack's roll and its rerolls. Each takes the next of the strikes that the reader gave."""

    def __init__(self, run: AttackRun, attack: DeclaredAttack, roll: Roll) -> None:
        self.run, self.attack, self.roll = run, attack, roll
        self.one_die = die_reroll(attack)

    @property
    def may_reroll(self) -> bool:
        """Whether the first roll may not be the last."""
        has_action = _second_tries(self.run.field, self.attack.leader.side)
        return not self.run.preview and bool(self.one_die or has_action)

    def _all_dice(self, label: str, roll: Roll) -> Result | None:
        run = self.run
        if self.one_die and not run.rolls and not run.waiting:
            run.waiting_to_reroll = run.next_key(self.one_die.special.name), roll
        strikes = run.next_roll(DiceThrow(label, roll.dice, roll.defense))
        if strikes is None:
            return None
        return Result(strikes, run.ask.shows_super_strike(run.rolls_used - 1, strikes))

    def _one_die(self, result: Result) -> Result | None:
        run, held = self.run, self.one_die
        if held is None:
            return result
        name = held.special.name
        options = {DECLINE: "no die"} | {word: f"a {word}" for word in FACE_NAMES.values()}
        word = run.choose(
            Choice(name, f"{name} rerolls", options), lambda typed: match("face", typed, options)
        )
        if word is None:
            run.say(held.rule, f"No die is chosen for {name}, so the strikes stand as they are given.")
            return result
        face = next(face for face in FACE_NAMES if FACE_NAMES[face] == word)
        if not 0 <= result.strikes - face <= SUPER_STRIKE * (sum(self.roll.dice) - 1):
            raise run.refuse(held.rule, f"No Action Die can show a {word} in a roll of {result.strikes}.")
        self.one_die = None
        shown = run.next_roll(DiceThrow(name, _ONE_DIE, self.roll.defense, kept=result.strikes - face))
        if shown is None:
            run.say(held.rule, f"{name} picks up an Action Die that shows a {word}. Roll it again.")
            return None
        strikes = result.strikes - face + shown
        text = f"{name} rerolls a {word}, which now shows {shown}. That makes {counted(strikes, 'strike')}."
        run.say(held.rule, text, Rolled(str(_ONE_DIE), shown, name))
        return Result(strikes, result.super_strike or shown >= SUPER_STRIKE)

    def _offer(self) -> HeldRule | None:
        """The Action that the player will pay for if this attack misses."""
        offer = _open_to(self.run, self.attack)
        return offer if offer and self.run.agrees(offer.special.name, DECLINE) else None

    def _pay(self, held: HeldRule, missed: Result) -> None:
        run, name = self.run, action_name(held.special.name)
        text = f"With {counted(missed.strikes, 'strike')} it misses, so {held.carrier.name} uses {name}."
        run.say(held.special.rule, text, *run.own_pools.spend(run.activation, held.special.cost, name))
        run.use_up(name)
        run.mark(held.carrier.name, name, acted=True)

    def first(self) -> Result | None:
        """The roll before any reroll, or None if the reader has not given it."""
        return self._all_dice(roll_label(self.attack, further=bool(self.run.attacks)), self.roll)

    def final(self, first: Result) -> Result | None:
        """What stands in the end, or None while a reroll has yet to be given."""
        if self.run.preview:
            self._offer()
            return first
        result = self._one_die(first)
        while result and (offer := self._offer()) and result.strikes < self.roll.needed:
            self._pay(offer, result)
            again = self.roll.with_rerolls(one_die=bool(self.one_die), after_a_miss=False)
            result = self._all_dice(action_name(offer.special.name), again)
            if result:
                text = f"Every die is rolled again, for {counted(result.strikes, 'strike')}."
                self.run.say(
                    offer.special.rule, text, Rolled(str(self.roll.dice), result.strikes, "the reroll")
                )
                result = self._one_die(result)
        return result
