"""What a battle does to the winner and the loser, once the dice are rolled."""

from collections.abc import Iterator
from typing import Any

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, sentence

from .ask import Side
from .odds import Fight


class Aftermath:
    """The result of one roll. `steps` tells it in the order in which the table carries it out."""

    def __init__(self, fight: Fight, attack_roll: int, defence_roll: int) -> None:
        self.fight = fight
        battle = self.battle = fight.battle
        attacker = battle.attacker
        self.totals = (attack_roll + fight.attack.bonus, defence_roll + fight.defence.bonus)
        self.won = self.totals[0] > self.totals[1]
        self.gap = abs(self.totals[0] - self.totals[1])
        self.winner: Side = attacker if self.won else battle.defender
        self.loser: Side = battle.defender if self.won else attacker
        loser = self.loser
        committed = loser.units.total()
        self.lost = min(self.gap, committed)
        self.survivors = committed - self.lost
        self.pods = max(0, loser.carried_pods - self.survivors)
        claims = 1 + self.winner.helpers
        self.has_hand = loser.kind != "gammasaurus"
        self.cards = min(claims, claims if loser.cards is None else loser.cards) if self.has_hand else 0
        self.discards = loser.kind != "popcorn" and loser.weapon is not None and not loser.bare_handed
        self.thrown = self.won and attacker.option == "throw" and loser.monster
        self.retreats = loser.monster or (loser.kind == "popcorn" and self.survivors > 0)
        self.stuns = attacker.bare_handed and loser.monster
        self.skips = self.won and attacker.option == "clock-cleaned"
        self.beaten_badly = battle.knock_downs and self.gap >= fight.risk(loser)[0]
        self.at_risk = self.beaten_badly and fight.can_topple(loser)
        self.waiting = self.at_risk and battle.knock_down_roll is None
        self.falls = self.at_risk and battle.knock_down_roll == "doubles"

    @property
    def verdict(self) -> str:
        high, low = max(self.totals), min(self.totals)
        score = f"wins {high} to {low}" if self.gap else f"wins the tie at {high}"
        ending = ""
        if self.waiting or self.falls:
            ending = f", and {self.loser.title} {'is knocked down' if self.falls else 'must roll to stay up'}"
        return f"{sentence(self.winner.title)} {score}{ending}."

    @property
    def answer(self) -> dict[str, Any]:
        return {
            "winner": "attacker" if self.won else "defender",
            "totals": {"attacker": self.totals[0], "defender": self.totals[1]},
            "popcorn_lost": self.lost,
            "pods_claimed": self.pods,
            "cards_claimed": self.cards,
            "weapon_discarded": self.discards,
            "retreats": self.retreats,
            "stunned": self.stuns,
            "skips_turn": self.skips,
            "at_risk": self.at_risk,
            "knocked_down": None if self.waiting else self.falls,
            "fortress_trashed": self.loser.kind == "fortress",
        }

    def _score(self) -> Step:
        attacker, defender = self.battle.attacker, self.battle.defender
        text = (
            f"{sentence(attacker.title)} rolls {attacker.rolled} for a total of {self.totals[0]}; "
            f"{defender.title} rolls {defender.rolled} for {self.totals[1]}. "
        )
        return Step(
            "gamma.battle.tie", text + (f"The gap is {self.gap}." if self.gap else "The defender wins ties.")
        )

    def _winner(self) -> Iterator[Step]:
        who, loser = sentence(self.winner.title), self.loser.title
        if self.pods:
            text = f"{who} claims {counted(self.pods, 'Pod')} that {loser} has too few troops left to carry."
            yield Step("gamma.battle.winner-pods", text)
        elif self.loser.carried_pods:
            yield Step("gamma.battle.winner-pods", "Every carrier can be spared, so no Pod changes hands.")
        if not self.has_hand:
            yield Step("gamma.assume.aftermath", "The Gammasaurus has no hand, so there is no card to take.")
        elif not self.cards:
            yield Step("gamma.battle.winner-card", f"{sentence(loser)} has no card to take.")
        else:
            takers = f"{who} and {counted(self.winner.helpers, 'ally', 'allies')} each take"
            takers = takers if self.winner.helpers else f"{who} takes"
            short = f" There are only enough for {self.cards}." if self.cards <= self.winner.helpers else ""
            text = f"{takers} 1 random card from the loser's hand and cards in play.{short}"
            yield Step("gamma.battle.winner-card", text)
        if self.winner.units:
            yield Step("gamma.battle.winner-no-losses", f"{who} loses no Popcorn.")

    def _loser(self) -> Iterator[Step]:
        who = sentence(self.loser.title)
        if self.discards:
            yield Step("gamma.battle.loser-weapon", f"{who} discards the weapon that it used.")
        if self.loser.units:
            why = "as many as the gap" if self.lost == self.gap else "all that it committed"
            text = f"loses {self.lost} Popcorn, {why}" if self.gap else "loses no Popcorn, as there is no gap"
            yield Step("gamma.battle.loser-popcorn", f"{who} {text}.")
        if self.thrown:
            yield Step("gamma.option.throw", f"{who} is thrown into a neighbouring space.")
        elif self.retreats:
            whom = who if self.loser.monster else "Its remaining Popcorn"
            whom += ", with its remaining Popcorn," if self.loser.monster and self.survivors else ""
            yield Step("gamma.battle.loser-retreat", f"{whom} retreats to an open neighbouring space.")
        if self.loser.kind == "fortress":
            yield Step("gamma.assume.aftermath", "The beaten Fortress is trashed.")

    def _options(self) -> Iterator[Step]:
        who, attacker = sentence(self.loser.title), self.battle.attacker
        if self.battle.defender.kind == "fortress":
            yield Step(
                "gamma.faq.fortress-city", "The Fortress was attacked, so its city is trashed, whoever won."
            )
        if self.stuns:
            text = f"{who} is stunned: no moving or attacking until its player's next round is over."
            yield Step("gamma.option.unarmed-stun", text)
        if self.skips:
            yield Step("gamma.option.clock-cleaned", "The loser skips the whole of their next turn.")
        if attacker.ram:
            text = f"The ram stuns {attacker.title}: no Pods until the end of its next turn."
            yield Step("gamma.option.ram-stun", text)
        _, rule, when = self.fight.risk(self.loser)
        if self.at_risk:
            yield Step(rule, f"{who} risks a knock-down whenever {when}.")
            roll = "It rolls 2d6, and falls on doubles: 1 chance in 6."
            if not self.waiting:
                roll = (
                    "It rolls doubles, and lies prone."
                    if self.falls
                    else "It rolls no doubles, and stays up."
                )
            yield Step("gamma.option.push-roll", roll)
        elif self.beaten_badly and (immunity := self.fight.immunity(self.loser)):
            yield immunity
        elif self.fight.can_topple(self.loser):
            yield Step(rule, f"{who} stays up: it only risks a knock-down if {when}.")

    @property
    def steps(self) -> list[Step]:
        stages = {
            "The roll": [self._score()],
            "The winner": self._winner(),
            "The loser": self._loser(),
            "Afterwards": self._options(),
        }
        return [Step(step.rule, step.text, stage) for stage, steps in stages.items() for step in steps]


def aftermath_of(fight: Fight) -> Aftermath | None:
    """The result, if both sides have rolled what their dice can show."""
    attack, defence = fight.battle.attacker.rolled, fight.battle.defender.rolled
    if attack is None or defence is None or fight.misrolls():
        return None
    return Aftermath(fight, attack, defence)
