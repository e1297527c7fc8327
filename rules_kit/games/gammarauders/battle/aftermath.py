"""What a battle does to the winner and the loser, once the dice are rolled."""

from typing import Any

from .ask import Side
from .odds import BattleOdds


class Aftermath:
    """The result of one roll."""

    def __init__(self, odds: BattleOdds, attack_roll: int, defence_roll: int) -> None:
        battle, attacker = odds.battle, odds.battle.attacker
        self.odds = odds
        self.battle = battle
        self.rolls = (attack_roll, defence_roll)
        self.totals = (attack_roll + odds.attack.bonus, defence_roll + odds.defence.bonus)
        self.attacker_won = self.totals[0] > self.totals[1]
        self.gap = abs(self.totals[0] - self.totals[1])
        self.winner: Side = attacker if self.attacker_won else battle.defender
        self.loser: Side = battle.defender if self.attacker_won else attacker
        loser = self.loser

        committed = loser.units.total()
        self.lost = min(self.gap, committed)
        self.survivors = committed - self.lost
        self.pods = max(0, loser.carried_pods - self.survivors)
        self.loser_has_hand = loser.kind != "gammasaurus"
        self.discards = loser.kind != "popcorn" and loser.weapon is not None and not loser.bare_handed
        self.retreats = loser.monster or (loser.kind == "popcorn" and self.survivors > 0)
        self.trashes_fortress = loser.kind == "fortress"
        self.trashes_city = battle.defender.kind == "fortress"

        self.thrown = self.attacker_won and attacker.option == "throw" and loser.monster
        self.stuns = attacker.bare_handed and loser.monster
        self.skips = self.attacker_won and attacker.option == "clock-cleaned"
        self.beaten_badly = battle.knock_downs and self.gap >= odds.risk(loser).gap
        self.at_risk = self.beaten_badly and odds.can_topple(loser)
        self.must_roll_to_stay_up = self.at_risk and battle.knock_down_roll is None
        self.falls = self.at_risk and battle.knock_down_roll == "doubles"

    @property
    def cards(self) -> int:
        """How many cards leave the loser: one for the winner and one for each ally, while they last."""
        if not self.loser_has_hand:
            return 0
        claims = 1 + self.winner.ally_count
        return claims if self.loser.cards is None else min(claims, self.loser.cards)

    @property
    def answer(self) -> dict[str, Any]:
        return {
            "winner": "attacker" if self.attacker_won else "defender",
            "totals": {"attacker": self.totals[0], "defender": self.totals[1]},
            "popcorn_lost": self.lost,
            "pods_claimed": self.pods,
            "cards_claimed": self.cards,
            "weapon_discarded": self.discards,
            "retreats": self.retreats,
            "stunned": self.stuns,
            "skips_turn": self.skips,
            "at_risk": self.at_risk,
            "knocked_down": None if self.must_roll_to_stay_up else self.falls,
            "fortress_trashed": self.trashes_fortress,
        }


def aftermath_of(odds: BattleOdds) -> Aftermath | None:
    """The result, if both sides have rolled what their dice can show."""
    attack, defence = odds.battle.attacker.rolled, odds.battle.defender.rolled
    if attack is None or defence is None or odds.misrolls():
        return None
    return Aftermath(odds, attack, defence)
