"""The steps of a battle: its totals, its odds, and what the roll does to each side."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from rules_kit.core.dice import percent
from rules_kit.core.events import Rolled
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, sentence

from ..steps import staged
from ..units import listed_units
from .aftermath import Aftermath
from .odds import BattleOdds

NamedSteps = Iterator[tuple[str, Step]]
ATTACK, DEFENCE, DICE = "The attack", "The defence", "The dice"
LOSSES, KNOCK_DOWN, SPOILS, RETREAT = "The losses", "The knock-down", "The spoils", "The retreat"


def total_steps(odds: BattleOdds) -> list[Step]:
    """How each side's total is built."""
    return staged(ATTACK, odds.attack.steps) + staged(DEFENCE, odds.defence.steps)


def odds_steps(odds: BattleOdds) -> list[Step]:
    """The chances, before any die is rolled."""
    battle = odds.battle
    text = f"The attack needs the higher total: {percent(odds.wins)}."
    if tie := odds.margins.exactly(0):
        text += f" A tie ({percent(tie)}) goes to {battle.defender.title}."
    steps = [Step("gamma.battle.tie", text)]
    if battle.knock_downs:
        for side in (battle.defender, battle.attacker):
            if immunity := odds.immunity(side):
                steps.append(immunity)
            elif odds.can_topple(side):
                risk, chance = odds.risk(side), percent(odds.falls(side))
                text = f"{sentence(side.title)} falls if {risk.when} and it rolls doubles: {chance}."
                steps.append(Step(risk.rule, text))
    for roller, dice in odds.misrolls():
        text = f"{dice}d6 give {dice} to {6 * dice}, so {roller.title} cannot roll {roller.rolled}."
        steps.append(Step("gamma.term.d6", text))
    return staged(DICE, steps)


def odds_verdict(odds: BattleOdds) -> str:
    """The chance of winning, and what is amiss with any roll that was given."""
    attacker, defender = odds.battle.attacker, odds.battle.defender
    verdict = (
        f"{sentence(attacker.title)} wins {percent(odds.wins)} of the time, "
        f"with {odds.attack} against {odds.defence}."
    )
    if odds.misrolls():
        return f"{verdict} The roll given does not fit those dice, so roll again."
    if attacker.rolled or defender.rolled:
        return f"{verdict} One side has still to roll."
    return verdict


def aftermath_verdict(result: Aftermath) -> str:
    """Who won, by what score, and whether the loser is still standing."""
    high, low = max(result.totals), min(result.totals)
    score = f"wins {high} to {low}" if result.gap else f"wins the tie at {high}"
    verdict = f"{sentence(result.winner.title)} {score}"
    if result.falls:
        return f"{verdict}, and {result.loser.title} is knocked down."
    if result.must_roll_to_stay_up:
        return f"{verdict}, and {result.loser.title} must roll to stay up."
    return f"{verdict}."


def score_step(result: Aftermath) -> Step:
    """Both rolls, and the gap between the totals."""
    attacker, defender = result.battle.attacker, result.battle.defender
    text = (
        f"{sentence(attacker.title)} rolls {attacker.rolled} for a total of {result.totals[0]}; "
        f"{defender.title} rolls {defender.rolled} for {result.totals[1]}. "
    )
    text += f"The gap is {result.gap}." if result.gap else "The defender wins ties."
    return Step("gamma.battle.tie", text).causing(
        Rolled(f"{result.odds.attack.dice}d6", result.rolls[0], "the attack"),
        Rolled(f"{result.odds.defence.dice}d6", result.rolls[1], "the defence"),
    )


def _card(result: Aftermath) -> Step:
    who, allies = sentence(result.winner.title), result.winner.ally_count
    if not result.loser_has_hand:
        return Step("gamma.assume.options", "The Gammasaurus has no hand, so there is no card to take.")
    if not result.cards:
        return Step("gamma.battle.winner-card", f"{sentence(result.loser.title)} has no card to take.")
    if result.winner.kind == "gammasaurus" and not allies:
        text = f"The loser gives up 1 random card. {who} has no hand, so that card is discarded."
        return Step("gamma.assume.options", text)
    takers = f"{who} and {counted(allies, 'ally', 'allies')} each take" if allies else f"{who} takes"
    text = f"{takers} 1 random card from the loser's hand and cards in play."
    if result.cards <= allies:
        text += f" There are only enough for {result.cards}."
    return Step("gamma.battle.winner-card", text)


def _pods(result: Aftermath) -> Step:
    rule, loser = "gamma.battle.winner-pods", result.loser
    if not result.pods:
        return Step(rule, "The survivors can carry every Pod, so none changes hands.")
    text = f"{sentence(loser.title)} can no longer carry {counted(result.pods, 'Pod')}."
    if loser.monster and loser.bioborg_pods is None:
        text += " (That is if its Bioborg is full. Otherwise it saves as many as it has room for.)"
    if claimed := result.pods - result.pods_lying:
        text += f" Winning carriers in that space take {claimed}."
    return Step(rule, text)


def left_lying(pods: int, where: str) -> Step:
    """What becomes of dropped Pods that no winner can pick up."""
    text = f"No winning unit is free to carry {counted(pods, 'Pod')}, which will lie {where}."
    return Step("gamma.assume.aftermath", text)


def _spoils(result: Aftermath) -> NamedSteps:
    if result.pods_at_stake:
        yield "pods", _pods(result)
    if result.pods_lying:
        yield "pods lying", left_lying(result.pods_lying, "there")
    yield "card", _card(result)
    if result.trashes_fortress:
        yield "coup", _coup(result)


def _winner(result: Aftermath) -> NamedSteps:
    winner, who = result.winner, sentence(result.winner.title)
    if winner.shows_weapon and winner.one_shot:
        yield "one-shot", Step("gamma.base.weapons", f"{who} discards its one-shot weapon, though it won.")
    for number, ally in enumerate(winner.allied_bioborgs):
        if ally.weapon is not None and ally.one_shot:
            text = f"{sentence(ally.title)} discards its one-shot weapon."
            yield f"one-shot of ally {number}", Step("gamma.base.weapons", text)
    if result.winner.units:
        yield "no losses", Step("gamma.battle.winner-no-losses", f"{who} loses no Popcorn.")


def _losses(result: Aftermath) -> str:
    if not result.gap:
        return "no Popcorn, as there is no gap"
    why = "as many as the gap" if result.lost == result.gap else "all that it committed"
    return f"{result.lost} Popcorn, {why}"


def _names_losses(result: Aftermath) -> bool:
    return bool(result.loser.losses or result.loser.allied_losses)


def choice_of_losses(units: str, *, named: bool) -> Step:
    """Which units the loser gives up, and whether it `named` any or left that to the book."""
    text = f"The loser chooses its losses, from its allies too, and gives up {units}."
    if not named:
        text = f"The loser may choose its losses, from its allies too. Unless it does, it gives up {units}."
    return Step("gamma.assume.aftermath", text)


def _retreating(result: Aftermath) -> str:
    if result.loser.allied_bioborgs:
        return "Every survivor on the losing side"
    if not result.loser.monster:
        return "Its remaining Popcorn"
    who = sentence(result.loser.title)
    return f"{who}, with its remaining Popcorn," if result.survivors else who


def _retreat(result: Aftermath) -> NamedSteps:
    if result.thrown:
        text = f"{sentence(result.loser.title)} is thrown into a neighbouring space."
        yield "retreat", Step("gamma.option.throw", text)
    elif result.retreats:
        text = f"{_retreating(result)} retreats one space, clear of enemies if it can."
        yield "retreat", Step("gamma.battle.loser-retreat", text)


def _loser(result: Aftermath) -> NamedSteps:
    who = sentence(result.loser.title)
    if result.discards:
        yield "weapon", Step("gamma.battle.loser-weapon", f"{who} discards the weapon that it used.")
    for number, ally in enumerate(result.loser.allied_bioborgs):
        if ally.weapon is not None:
            text = f"{sentence(ally.title)} lost too, and discards its weapon."
            yield f"weapon of ally {number}", Step("gamma.battle.loser-weapon", text)
    if result.loser.units:
        yield "losses", Step("gamma.battle.loser-popcorn", f"{who} loses {_losses(result)}.")
    if result.lost and result.survivors:
        yield (
            "choice of losses",
            choice_of_losses(listed_units(result.units_lost), named=_names_losses(result)),
        )
    if result.attacked_at_home:
        yield "fortress", failed_at_home(trashed=result.trashes_fortress)
    elif result.trashes_fortress:
        yield "fortress", Step("gamma.base.fortress", "The beaten Fortress is trashed.")


def failed_at_home(*, trashed: bool) -> Step:
    """What a failed attack in the space of the attacker's own Fortress does to it."""
    if trashed:
        return Step("gamma.assume.sally", "The attacker was beaten in their own Fortress, so it is trashed.")
    return Step("gamma.assume.sally", "The attacker's Fortress took no part in the attack, and still stands.")


def _coup(result: Aftermath) -> Step:
    if not result.coups:
        return Step("gamma.assume.options", "The Gammasaurus is no player, and earns no coup.")
    players = "The winner earns" if result.coups == 1 else f"Each of the {result.coups} winners earns"
    return Step("gamma.base.coup", f"{players} a coup, unless they have trashed this Fortress before.")


def _side_effects(result: Aftermath) -> NamedSteps:
    who, attacker = sentence(result.loser.title), result.battle.attacker
    if result.trashes_city:
        text = "The Fortress was attacked, so its city is trashed, whoever won."
        yield "city", Step("gamma.faq.fortress-city", text)
    if result.stuns:
        text = f"{who} is stunned: no moving or attacking until its player's next round is over."
        yield "stun", Step("gamma.option.unarmed-stun", text)
    if result.skips:
        yield "skip", Step("gamma.option.clock-cleaned", "The loser skips the whole of their next turn.")
    if attacker.ram:
        text = f"The ram stuns {attacker.title}: no Pods until the end of its next turn."
        yield "ram stun", Step("gamma.option.ram-stun", text)


def _risk(result: Aftermath) -> NamedSteps:
    who, risk = sentence(result.loser.title), result.odds.risk(result.loser)
    if result.at_risk:
        yield "risk", Step(risk.rule, f"{who} risks a knock-down whenever {risk.when}.")
        yield "knock-down", _knock_down(result)
    elif result.beaten_badly and (immunity := result.odds.immunity(result.loser)):
        yield "risk", immunity
    elif result.odds.can_topple(result.loser):
        yield "risk", Step(risk.rule, f"{who} stays up: it only risks a knock-down if {risk.when}.")


def _knock_down(result: Aftermath) -> Step:
    rule, roll = "gamma.option.push-roll", result.battle.knock_down_roll
    if roll is None:
        return Step(rule, "It rolls 2d6, and falls on doubles: 1 chance in 6.")
    text = "It rolls doubles, and lies prone." if result.falls else "It rolls no doubles, and stays up."
    return Step(rule, text).causing(Rolled("2d6", roll, "the risk of a knock-down"))


def aftermath_steps(result: Aftermath) -> dict[str, Step]:
    """The result in the order in which the table carries it out. A board finds each step by its name."""
    stages: dict[str, Iterable[tuple[str, Step]]] = {
        DICE: [("score", score_step(result))],
        LOSSES: chain(_loser(result), _winner(result), _side_effects(result)),
        KNOCK_DOWN: _risk(result),
        SPOILS: _spoils(result),
        RETREAT: _retreat(result),
    }
    return {name: replace(step, stage=stage) for stage, steps in stages.items() for name, step in steps}
