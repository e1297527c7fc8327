"""Step 6 of a round. Each choice changes the accounts as it goes, and tells each change at once."""

from collections.abc import Iterator

from rules_kit.core.errors import MissingInputError
from rules_kit.core.play import Chance
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..battle.aftermath import aftermath_of
from ..battle.ask import BattleAsk
from ..battle.explain import score_step
from ..battle.odds import BattleOdds
from ..battle.solve import battle_roll
from ..state import Choice
from ..units import cheapest
from .account import Account
from .legality import Fault, lacks_pods, passed, refuse_if


class UnfinishedError(MissingInputError):
    """A legal battle waits for a roll, which goes into its choice. Only the last choice may wait."""

    def __init__(self, missing: str, roll: Chance) -> None:
        super().__init__(f"battle needs its {missing}.")
        self.roll = roll


def _pairing(attacker: Account, target: Account) -> tuple[Fault, Fault]:
    alone = Fault(target is attacker, "gamma.battle.match-ups", "A battle needs two different players.")
    return passed(attacker, "attack"), alone


def _still_defends(target: Account) -> Iterator[Step]:
    if target.passed:
        yield Step("gamma.pass.allowed", f"{target.name} passed, but still defends.")


def _take_card(winner: Account, loser: Account, place: int) -> Step:
    winner.hand.add(loser.hand.remove(place))
    return Step("gamma.battle.winner-card", f"{winner.name} takes a random card from {loser.name}.")


def _lose_popcorn(loser: Account, most: int) -> Step:
    lost = cheapest(loser.popcorn, most)
    loser.popcorn -= lost
    return Step("gamma.battle.loser-popcorn", f"{loser.name} loses {lost.total()} Popcorn.")


def attack(attacker: Account, target: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """Any battle that was fought elsewhere, and is entered by its margin."""
    refuse_if(
        *_pairing(attacker, target), lacks_pods(attacker, choice.pods), lacks_pods(target, choice.target_pods)
    )
    yield from _still_defends(target)
    for account, pods in ((attacker, choice.pods), (target, choice.target_pods)):
        if pods:
            account.pods -= pods
            yield Step("gamma.term.pod-burning", f"{account.name} burns {counted(pods, 'Pod')}.")
    margin = choice.margin or 0
    gap = abs(margin)
    winner, loser = (attacker, target) if margin > 0 else (target, attacker)
    result = f"wins by {gap}" if gap else "wins the tie"
    yield Step("gamma.battle.tie", f"{attacker.name} attacks {target.name}, and {winner.name} {result}.")
    if loser.hand.size:
        yield _take_card(winner, loser, loser.hand.place_of(choice.cards))
    yield _lose_popcorn(loser, gap if choice.committed is None else min(gap, choice.committed))


def _no_popcorn(account: Account) -> Fault:
    why = f"{account.name} has no Popcorn for a Popcorn battle."
    return Fault(not account.popcorn, "gamma.faq.popcorn-battle", why)


def _side(account: Account, rolled: int | None) -> dict[str, object]:
    return {
        "kind": "popcorn",
        "name": account.name,
        "popcorn": account.holdings()["popcorn"],
        "rolled": rolled,
    }


def battle(attacker: Account, target: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """All of one player's Popcorn against all of another's, by the same totals as any other battle."""
    refuse_if(*_pairing(attacker, target), _no_popcorn(attacker), _no_popcorn(target))
    sides = {"attacker": _side(attacker, choice.rolled), "defender": _side(target, choice.target_rolled)}
    odds = BattleOdds(BattleAsk.model_validate(sides), readings)
    yield from _still_defends(target)
    text = f"{attacker.name} attacks {target.name}, with {odds.attack} against {odds.defence}."
    yield Step("gamma.faq.popcorn-battle", text)
    result = aftermath_of(odds)
    if result is None:
        keys = {"attacker": "rolled", "defender": "target_rolled"}
        raise UnfinishedError("rolled and target_rolled", battle_roll(odds, keys))
    yield score_step(result)
    winner, loser = (attacker, target) if result.attacker_won else (target, attacker)
    if choice.drawn is None and (draw := loser.hand.draw("drawn")):
        raise UnfinishedError(f"drawn, the card that {loser.name} gives up", draw)
    if loser.hand.size:
        yield _take_card(winner, loser, choice.drawn or 1)
    yield _lose_popcorn(loser, result.lost)


def win_card(winner: Account, loser: Account, choice: Choice, readings: Readings) -> Iterator[Step]:
    """The card that a battle on the board won."""
    refuse_if(Fault(winner is loser, "gamma.battle.match-ups", "A battle needs two different players."))
    yield _take_card(winner, loser, choice.drawn or 1)


BATTLES = {"attack": attack, "battle": battle, "win-card": win_card}
