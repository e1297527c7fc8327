"""The dice of a battle, with or without a board: their buttons, their faces and what they cost."""

from collections.abc import Iterable, Mapping

from rules_kit.core.dice import percent
from rules_kit.core.pictures import Meter
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, ShownRoll
from rules_kit.core.words import counted, listed, sentence

from ..battle.aftermath import Aftermath, aftermath_of
from ..battle.ask import BattleAsk, Side
from ..battle.odds import BattleOdds
from ..battle.solve import KNOCK_DOWN_PATH
from ..dice import DIE, Doubles
from .forms import verdict_or_reason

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
    if side.rolled is None or not total.can_roll(side.rolled):
        return ShownRoll(label, dice, words=str(total), outcome=f"{percent(chance)} to win", entry=entry)
    if result is None:
        return ShownRoll(label, dice, side.rolled, bonus=total.bonus, entry=entry)
    won = result.winner is side
    margin = f"by {result.gap}" if result.gap else "the tie"
    outcome = f"Wins {margin}" if won else f"Loses {margin}"
    return ShownRoll(label, dice, side.rolled, outcome=outcome, good=won, bonus=total.bonus, entry=entry)


def battle_rolls(odds: BattleOdds, paths: Mapping[str, str]) -> list[ShownRoll]:
    """Each side's dice, and then the loser's if it must roll to stay up."""
    result = aftermath_of(odds)
    rolls = [_side_roll(odds, result, role, path) for role, path in paths.items()]
    if result and result.at_risk:
        label = f"{sentence(result.loser.title)} rolls to stay up"
        rolls.append(doubles_roll(label, KNOCK_DOWN_PATH, odds.battle.knock_down_roll, ("Falls", "Stays up")))
    return rolls


def popcorn_meters(battle: BattleAsk, ruling: Ruling, players: tuple[str, str]) -> tuple[Meter, ...]:
    """The Popcorn on each side, less what the loser gives up."""
    meters = []
    sides = {"attacker": battle.attacker, "defender": battle.defender}
    for (role, side), player in zip(sides.items(), players, strict=True):
        lost = 0 if ruling.answer.get("winner", role) == role else ruling.answer["popcorn_lost"]
        if units := side.units.total():
            meters.append(Meter(f"{player}'s Popcorn", units - lost, units, was=units))
    return tuple(meters)


def _price(ruling: Ruling, battle: BattleAsk) -> str:
    """What the loser gives up, in a sentence. Empty if that is nothing."""
    answer = ruling.answer
    loser = battle.defender if answer["winner"] == "attacker" else battle.attacker
    counts = {
        "weapon": int(answer["weapon_discarded"]),
        "card": answer["cards_claimed"],
        "Pod": answer["pods_claimed"],
        "coup": answer["coups_claimed"],
    }
    parts = [f"{answer['popcorn_lost']} Popcorn"] if answer["popcorn_lost"] else []
    parts += [f"a {word}" if count == 1 else counted(count, word) for word, count in counts.items() if count]
    return f"{sentence(loser.title)} gives up {listed(parts)}." if parts else ""


def battle_headline(ruling: Ruling, battle: BattleAsk | None) -> str:
    """The odds, or the score and its price. A knock-down or the end of the game is news enough."""
    answer = ruling.answer
    if battle is None or not answer["legal"]:
        return verdict_or_reason(ruling)
    if not battle.attacker.rolled and not battle.defender.rolled:
        return f"{sentence(battle.attacker.title)} wins {percent(answer['attacker_wins'])} of the time."
    if answer.get("knocked_down") is not False or answer.get("game_winner"):
        return ruling.verdict
    return f"{ruling.verdict} {_price(ruling, battle)}".strip()


def dice_in(ruling: Ruling | None) -> tuple[int, ...]:
    """How many dice each side rolls, if the battle is legal."""
    if ruling is None or not ruling.answer["legal"]:
        return ()
    return ruling.answer["attacker"]["dice"], ruling.answer["defender"]["dice"]
