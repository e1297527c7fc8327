"""The dice of an attack as they lie beside the board, and the buttons that roll and clear them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules_kit.core import limits
from rules_kit.core.dice import percent
from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, ShownRoll
from rules_kit.core.words import counted

from ..attack.ask import SUPER_STRIKE, AttackAsk
from ..attack.odds import DicePool
from ..attack.rerolls import FACE_NAMES, roll_label
from ..attack.solve import BEFORE, AttackWorkings, minds_super_strikes
from ..attack.state import AttackRun
from ..attack.timing import stage_of
from ..pieces import Piece
from .attack_drafts import NO_ROLL


def strikes_input(index: int, dice: int) -> Input:
    """Where a roll that was made at the table is entered."""
    label = f"Strikes of roll {index + 1}" if index else "Strikes rolled"
    return Input(f"ask.strikes.{index}", label, span=(0, SUPER_STRIKE * dice))


def unrolled(label: str, dice: DicePool, defense: int | None, chance: str) -> ShownRoll:
    """A handful that has yet to fall."""
    words = "" if defense is None else f"{counted(defense, 'strike')} needed"
    return ShownRoll(label, dice.dice, None, words, chance, needed=defense, needed_label=f"DEF {defense}")


def _fits(action: int, has_super: bool | None, picked_up: int | None, faces: Sequence[int]) -> bool:
    """Whether the Action Dice agree with what is said of a super strike, and of a die rolled again."""
    shown = faces[:action]
    return has_super in (None, SUPER_STRIKE in shown) and (picked_up is None or picked_up in shown)


def _shown(workings: AttackWorkings, run: AttackRun, index: int) -> ShownRoll:
    throw, later = run.throws[index], run.throws[index + 1 :]
    stage = BEFORE if throw.stage == stage_of(1, 0) else throw.stage
    entry, strikes, defense = strikes_input(index, sum(throw.dice)), throw.strikes, throw.defense
    if strikes is None:
        needed = defense and max(0, defense - (throw.kept or 0))
        chance = "" if needed is None else f"{percent(throw.dice.chance(needed))} to hit"
        if throw.kept is not None:
            return ShownRoll(throw.label, throw.dice.dice, None, "", chance, stage=stage, entry=entry)
        return replace(unrolled(throw.label, throw.dice, defense, chance), stage=stage, entry=entry)
    words, total = "strike" if strikes == 1 else "strikes", strikes + (throw.kept or 0)
    if throw.kept is not None:
        words += f", which makes {total}"
    elif defense is not None:
        words += f", {defense} needed"
    picked_up = strikes - later[0].kept if later and later[0].kept is not None else None
    good = None if defense is None or picked_up is not None else total >= defense
    minds = throw.kept is None and minds_super_strikes(workings.declared)
    return ShownRoll(
        throw.label,
        throw.dice.dice,
        strikes,
        words,
        {True: "Hit", False: "Miss", None: ""}[good],
        good,
        defense if throw.kept is None else None,
        f"DEF {defense}",
        stage,
        partial(
            _fits, throw.dice.action, run.ask.shows_super_strike(index, strikes) if minds else None, picked_up
        ),
        entry,
    )


def rolls(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Sequence[ShownRoll]:
    """Each roll that has been made, and the next one if another is needed."""
    workings: AttackWorkings = ruling.workings
    answer, run = ruling.answer, workings.run
    if run and not run.preview:
        return [_shown(workings, run, index) for index in range(len(run.throws))]
    if "dice" not in answer:
        return ()
    dice = DicePool(**answer["dice"])
    chance = f"{percent(answer['hit_chance'])} to hit" if "hit_chance" in answer else ""
    roll = unrolled(roll_label(workings.declared), dice, answer.get("def"), chance)
    return [replace(roll, stage=BEFORE, entry=strikes_input(0, sum(dice)))]


def roll_buttons(ask: AttackAsk, ruling: Ruling) -> Iterator[Button]:
    """A throw or a slam is rolled once it has somewhere to land."""
    picked_up = (("ask", "choices", key) for key, face in ask.choices.items() if face in FACE_NAMES.values())
    afresh: Changes = {**NO_ROLL, **dict.fromkeys(picked_up)}
    if ruling.answer.get("rolls_needed"):
        yield Button("roll", "Roll the next dice", rolls=limits.TRIGGERS)
    elif "dice" in ruling.answer and (ask.to or not ask.has_landing):
        label = "Roll again" if ask.strikes else "Roll the dice"
        yield Button(
            "roll", label, afresh if ask.strikes else {}, limits.TRIGGERS, takes_back=bool(ask.strikes)
        )
    if ask.strikes:
        yield Button("roll-clear", "Clear the roll", afresh, takes_back=True)
