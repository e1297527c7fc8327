"""A battle's verdicts, each in a line: the whole of it, and what happens at each stop of its rail."""

from collections.abc import Mapping

from rules_kit.core.dice import percent
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import LONGEST_OPENING, counted, listed, sentence

from ..battle.aftermath import Aftermath
from ..battle.odds import BattleOdds
from .forms import verdict_or_reason

_MOST_IN_DETAIL = 56
"""How many letters fit on a phone, in the smaller line under a verdict's first sentence."""


def _detail(*wordings: str) -> str:
    """The first wording that fits on its line, or else the last."""
    return next((one for one in wordings if len(one) <= _MOST_IN_DETAIL), wordings[-1])


def _things(counts: Mapping[str, int]) -> str:
    """Such as "2 Popcorn and a weapon". Empty if every count is 0."""
    words = []
    for word, count in counts.items():
        if count and word == "Popcorn":
            words.append(f"{count} Popcorn")
        elif count:
            words.append(f"a {word}" if count == 1 else counted(count, word))
    return listed(words)


def _lost(result: Aftermath) -> dict[str, int]:
    allies = sum(ally.weapon is not None for ally in result.loser.allied_bioborgs)
    weapons = allies + 1 if result.discards else allies
    return {"Popcorn": result.lost, "weapon": weapons}


def _taken(ruling: Ruling) -> dict[str, int]:
    answer = ruling.answer
    pods = answer["pods_claimed"] - answer["pods_lying"]
    return {"Pod": pods, "card": answer["cards_claimed"], "coup": answer["coups_claimed"]}


def refusal_headline(ruling: Ruling) -> str:
    """The first reason. One that opens with a long sentence goes under the verdict."""
    reason = verdict_or_reason(ruling)
    if len(reason.partition(". ")[0]) <= LONGEST_OPENING:
        return reason
    return f"{ruling.verdict} {reason}"


def odds_headline(odds: BattleOdds) -> str:
    """The chance of winning, and what is amiss with any roll that was given."""
    attacker, defender = odds.battle.attacker, odds.battle.defender
    chance = f"{sentence(attacker.title)} wins {percent(odds.wins)} of the time."
    for side, dice in odds.misrolls():
        return f"{chance} {sentence(side.title)} cannot roll {side.rolled} on {dice}d6."
    if attacker.rolled or defender.rolled:
        return f"{chance} {sentence((defender if attacker.rolled else attacker).title)} has still to roll."
    return f"{chance} It is {odds.attack} against {odds.defence}."


def sides_headline(odds: BattleOdds) -> str:
    """Who fights, and with what."""
    attacker, defender = odds.battle.attacker, odds.battle.defender
    verb = "charges at" if attacker.ram else "attacks"
    return f"{sentence(attacker.title)} {verb} {defender.title}. It is {odds.attack} against {odds.defence}."


def score_headline(result: Aftermath) -> str:
    """Who wins, and the two totals."""
    high, low = max(result.totals), min(result.totals)
    score = f"{high} to {low}" if result.gap else f"the tie at {high}"
    return f"{sentence(result.winner.title)} wins {score}."


def dice_headline(result: Aftermath) -> str:
    """The two totals, and the gap between them."""
    gap = f"The gap is {result.gap}." if result.gap else "A tie goes to the defender."
    return f"{score_headline(result)} {gap}"


def losses_headline(result: Aftermath) -> str:
    """What the loser gives up, and what else the battle does."""
    who = sentence(result.loser.title)
    effects = {
        "The Fortress is trashed.": result.trashes_fortress,
        "The attack trashes the city.": result.trashes_city and not result.trashes_fortress,
        f"{who} is stunned.": result.stuns,
        "Its player skips a turn.": result.skips,
        f"The ram stuns {result.battle.attacker.title}.": result.battle.attacker.ram,
    }
    also = [text for text, happens in effects.items() if happens]
    loss = f"{who} loses {_things(_lost(result)) or 'no Popcorn'}."
    return f"{loss} {_detail(' '.join(also), ' '.join(also[:1]))}".strip()


def knock_down_headline(result: Aftermath) -> str:
    """Whether the loser is still on its feet, and why."""
    who = sentence(result.loser.title)
    if result.at_risk:
        return (
            f"{who} is knocked down. It rolls doubles."
            if result.falls
            else f"{who} stays on its feet. It rolls no doubles."
        )
    if result.odds.can_topple(result.loser):
        return f"{who} need not roll to stay up. It would if {result.odds.risk(result.loser).when}."
    return f"{who} can never be knocked down."


def spoils_headline(result: Aftermath, ruling: Ruling) -> str:
    """What the winners take, and the Pods that none of them can carry."""
    takers = (
        "The winners share the spoils. They take"
        if result.winner.ally_count
        else f"{sentence(result.winner.title)} takes"
    )
    spoils = f"{takers} {_things(_taken(ruling)) or 'nothing'}."
    if lying := ruling.answer["pods_lying"]:
        return f"{spoils} Nobody can carry {counted(lying, 'more Pod')}."
    return spoils


def result_headline(result: Aftermath, ruling: Ruling, flight: str) -> str:
    """The score, and how the loser ends up. `flight` is such as "retreats to B2", or empty if none flees."""
    who, score = sentence(result.loser.title), score_headline(result)
    if champion := ruling.answer.get("game_winner"):
        return f"{score} {champion} wins the game!"
    if result.must_roll_to_stay_up:
        return f"{score} {who} must roll to stay up."
    if result.falls:
        return f"{score} {who} is knocked down{f', and {flight}' if flight else ''}."
    lost = _things(_lost(result))
    if flight:
        in_full = [f"{who} loses {lost}, and {flight}."] if lost else []
        return f"{score} {_detail(*in_full, f'{who} {flight}.')}"
    if price := _things(_lost(result) | _taken(ruling)):
        return f"{score} {_detail(f'{who} gives up {price}.', f'{who} loses {lost or price}.')}"
    return score
