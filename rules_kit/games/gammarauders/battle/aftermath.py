"""What a battle does to the winner and the loser, once the dice are rolled."""

from collections import Counter
from typing import Any

from rules_kit.core.readings import Readings

from ..units import MOST_PODS, carriers, given_up
from .ask import Side
from .odds import BattleOdds


def failed_attack_trashes_fortress(readings: Readings) -> bool:
    """Whether a player who attacks in the space of their own Fortress, and loses, loses the Fortress too."""
    return readings["gamma-attacker-fortress"] == "trashed"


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
        self.loser_has_hand = loser.kind != "gammasaurus"
        self.discards = loser.shows_weapon
        self.retreats = loser.monster or bool(loser.allied_bioborgs) or self.survivors > 0
        self.attacked_at_home = loser.in_fortress and not battle.defender.fortified
        """Whether the loser began this battle in the space of its own Fortress."""
        self.trashes_fortress = loser.fortified or (
            self.attacked_at_home and failed_attack_trashes_fortress(odds.readings)
        )
        self.trashes_city = battle.defender.fortified

        self.thrown = self.attacker_won and attacker.option == "throw" and loser.monster
        self.stuns = attacker.bare_handed and loser.monster
        self.skips = self.attacker_won and attacker.option == "clock-cleaned"
        self.beaten_badly = battle.knock_downs and self.gap >= odds.risk(loser).gap
        self.at_risk = self.beaten_badly and odds.can_topple(loser)
        self.must_roll_to_stay_up = self.at_risk and battle.knock_down_roll is None
        self.falls = self.at_risk and battle.knock_down_roll == "doubles"

    @property
    def units_lost(self) -> Counter[str]:
        """The Popcorn that the loser gives up, its own and its allies': those it names, then the cheapest."""
        loser = self.loser
        chosen: Counter[str] = Counter(loser.losses)
        allied: Counter[str] = Counter(loser.allied_losses)
        named = (chosen & loser.popcorn.units) + (allied & loser.allied_popcorn.units)
        return given_up(loser.units, self.lost, named, loser.carried_pods)

    @property
    def pods_at_stake(self) -> int:
        """The Pods that the loser's Popcorn carries, and those in a Fortress that falls."""
        stored = self.loser.fortress_pods if self.trashes_fortress else 0
        return self.loser.carried_pods + stored

    @property
    def pods(self) -> int:
        """Those of them that its survivors have no room for. A Bioborg whose load is not given takes none."""
        loser = self.loser
        room = carriers(loser.units - self.units_lost)
        if loser.monster and loser.bioborg_pods is not None:
            room += MOST_PODS - loser.bioborg_pods
        return max(0, self.pods_at_stake - room)

    @property
    def pods_lying(self) -> int:
        """Of those, how many the winners have no room for. A Bioborg whose load is not given takes five."""
        winner = self.winner
        room = carriers(winner.units) - winner.carried_pods + MOST_PODS * len(winner.allied_bioborgs)
        if winner.monster:
            room += MOST_PODS - (winner.bioborg_pods or 0)
        return max(0, self.pods - room)

    @property
    def coups(self) -> int:
        """How many players take a coup, if none of them has trashed this Fortress before."""
        if not self.trashes_fortress:
            return 0
        if self.winner.kind == "gammasaurus":
            return self.winner.ally_count
        return 1 + self.winner.ally_count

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
            "units_lost": dict(self.units_lost),
            "pods_claimed": self.pods,
            "pods_lying": self.pods_lying,
            "cards_claimed": self.cards,
            "weapon_discarded": self.discards,
            "retreats": self.retreats,
            "stunned": self.stuns,
            "skips_turn": self.skips,
            "at_risk": self.at_risk,
            "knocked_down": None if self.must_roll_to_stay_up else self.falls,
            "fortress_trashed": self.trashes_fortress,
            "coups_claimed": self.coups,
        }


def aftermath_of(odds: BattleOdds) -> Aftermath | None:
    """The result, if both sides have rolled what their dice can show."""
    attack, defence = odds.battle.attacker.rolled, odds.battle.defender.rolled
    if attack is None or defence is None or odds.misrolls():
        return None
    return Aftermath(odds, attack, defence)
