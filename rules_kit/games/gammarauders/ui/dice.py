"""The dice of a battle, with or without a board: their buttons and their faces."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules_kit.core.dice import percent
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, ShownRoll
from rules_kit.core.words import sentence

from ..battle.aftermath import Aftermath, aftermath_of
from ..battle.ask import Side
from ..battle.explain import DICE, KNOCK_DOWN
from ..battle.odds import BattleOdds
from ..battle.solve import KNOCK_DOWN_PATH
from ..dice import DIE, Doubles

DOUBLES_LABELS = {"doubles": "Doubles", "no-doubles": "No doubles"}


def roll_buttons(ruling: Ruling, paths: Iterable[str]) -> list[Button]:
    """The buttons that roll a battle's dice and take them back. `paths` hold the dice and what follows."""
    if not ruling.answer["legal"]:
        return []
    if "winner" not in ruling.answer:
        return [Button("roll", "Roll the dice", {KNOCK_DOWN_PATH: None}, rolls=1)]
    buttons = []
    if ruling.answer["knocked_down"] is None:
        buttons.append(Button("knock-down", "Roll 2d6 to stay up", rolls=1))
    unrolled = dict.fromkeys([KNOCK_DOWN_PATH, *paths])
    return [
        *buttons,
        Button("roll", "Roll again", unrolled, rolls=1, takes_back=True),
        Button("clear", "Back to the odds", unrolled, takes_back=True),
    ]


def doubles_roll(label: str, path: str, rolled: Doubles | None, outcomes: tuple[str, str]) -> ShownRoll:
    """2d6 on which doubles are bad. `outcomes` say what doubles do, and what any other roll does."""
    entry = Input(path, label, DOUBLES_LABELS)
    if rolled is None:
        return ShownRoll(label, (DIE, DIE), words="Doubles come 1 time in 6", entry=entry)
    doubles = rolled == "doubles"
    return ShownRoll(
        label,
        (DIE, DIE),
        words=DOUBLES_LABELS[rolled],
        outcome=outcomes[0] if doubles else outcomes[1],
        good=not doubles,
        fits=lambda faces: (faces[0] == faces[1]) == doubles,
        faces_only=True,
        entry=entry,
    )


def _side_roll(odds: BattleOdds, result: Aftermath | None, role: str, path: str) -> ShownRoll:
    side: Side = getattr(odds.battle, role)
    if role == "attacker":
        total, chance, verb = odds.attack, odds.wins, "attacks"
    else:
        total, chance, verb = odds.defence, 1 - odds.wins, "defends"
    name, dice = sentence(side.title), (DIE,) * total.dice
    label = f"{name} {verb}" if side.name else name
    entry = Input(path, f"{name}: its dice add up to")
    unrolled = ShownRoll(label, dice, words=str(total), outcome=f"{percent(chance)} to win", entry=entry)
    if side.rolled is None or not total.can_roll(side.rolled):
        return unrolled
    rolled = ShownRoll(label, dice, side.rolled, bonus=total.bonus, entry=entry)
    if result is None:
        return rolled
    won = result.winner is side
    margin = f"by {result.gap}" if result.gap else "the tie"
    outcome = f"Wins {margin}" if won else f"Loses {margin}"
    return replace(rolled, outcome=outcome, good=won, stage=DICE, earlier=unrolled)


def battle_rolls(odds: BattleOdds, paths: Mapping[str, str]) -> list[ShownRoll]:
    """Each side's dice, and then the loser's if it must roll to stay up."""
    result = aftermath_of(odds)
    rolls = [_side_roll(odds, result, role, path) for role, path in paths.items()]
    if result and result.at_risk:
        label = f"{sentence(result.loser.title)} rolls to stay up"
        roll = doubles_roll(label, KNOCK_DOWN_PATH, odds.battle.knock_down_roll, ("Falls", "Stays up"))
        rolls.append(replace(roll, stage=KNOCK_DOWN))
    return rolls


def dice_in(ruling: Ruling | None) -> tuple[int, ...]:
    """How many dice each side rolls, if the battle is legal."""
    if ruling is None or "attacker" not in ruling.answer:
        return ()
    return ruling.answer["attacker"]["dice"], ruling.answer["defender"]["dice"]
