"""Step 6 of a round. Each choice changes the accounts as it goes, and tells each change at once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from rules_kit.core.errors import MissingInputError
from rules_kit.core.play import Chance
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..accounts import Account
from ..battle.aftermath import aftermath_of, failed_attack_trashes_fortress
from ..battle.ask import BattleAsk
from ..battle.explain import failed_at_home, left_lying, score_step
from ..battle.legality import too_many_burned
from ..battle.odds import BattleOdds
from ..battle.solve import battle_roll
from ..coups import award_coups
from ..state import Choice
from ..units import given_up, listed_units
from .legality import Fault, faults_from, lacks_pods, passed, refuse_if


class LedgerView(Protocol):
    """What a battle needs of the ledger."""

    loose_pods: int

    def account(self, name: str) -> Account: ...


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


def _lose_popcorn(loser: Account, most: int, chosen: Sequence[str]) -> Iterator[Step]:
    lost = given_up(loser.popcorn, most, Counter(chosen))
    loser.popcorn -= lost
    yield Step("gamma.battle.loser-popcorn", f"{loser.name} loses {lost.total()} Popcorn.")
    if chosen and lost:
        yield Step("gamma.assume.aftermath", f"The loser's choice is {listed_units(lost)}.")


def _allies(names: Sequence[str], ledger: LedgerView) -> list[Account]:
    return sorted(dict.fromkeys(map(ledger.account, names)), key=lambda account: account.order)


class Party(NamedTuple):
    """One side of a battle that is entered by its margin."""

    player: Account
    allies: list[Account]
    pods: int
    """What the player burns."""


def _attack_faults(offence: Party, defence: Party, choice: Choice) -> Iterator[Fault]:
    attacker, target = offence.player, defence.player
    yield from _pairing(attacker, target)
    why = f"The Fortress of {target.name} is already trashed."
    yield Fault(choice.fortress and target.trashed, "gamma.assume.aftermath", why)
    why = "A battle is fought in one space, and two Fortresses never share one."
    yield Fault(choice.fortress and choice.at_home, "gamma.base.start", why)
    for ally in dict.fromkeys([*offence.allies, *defence.allies]):
        yield Fault(ally in (attacker, target), "gamma.assume.allies", f"{ally.name} is not a third player.")
    for ally in offence.allies:
        yield passed(ally, "attack")
        yield Fault(ally in defence.allies, "gamma.assume.allies", f"{ally.name} cannot fight on both sides.")


def _burners(offence: Party, defence: Party, choice: Choice, ledger: LedgerView) -> list[tuple[Account, int]]:
    """Each player who is said to burn Pods, and how many."""
    allied = {ledger.account(name): pods for name, pods in (choice.ally_pods or {}).items()}
    return [(offence.player, offence.pods), (defence.player, defence.pods), *allied.items()]


def _burning_faults(offence: Party, defence: Party, choice: Choice, ledger: LedgerView) -> Iterator[Fault]:
    for player, pods in _burners(offence, defence, choice, ledger):
        yield from faults_from(too_many_burned(player.name, pods))
        yield lacks_pods(player, pods)
    for named in map(ledger.account, choice.ally_pods or ()):
        why = f"{named.name} is no ally in this battle, and burns nothing."
        yield Fault(named not in (*offence.allies, *defence.allies), "gamma.assume.allies", why)


def _stranger_faults(loser: Party, choice: Choice, ledger: LedgerView) -> Iterator[Fault]:
    for named in map(ledger.account, choice.allied_losses or ()):
        why = f"{named.name} is no ally of the loser, and loses nothing."
        yield Fault(named not in loser.allies, "gamma.assume.aftermath", why)


def _give_up_for(loser: Account, ally: Account, lost: Counter[str]) -> Iterator[Step]:
    if lost:
        ally.popcorn -= lost
        yield Step("gamma.assume.aftermath", f"{loser.name} gives up {listed_units(lost)} of {ally.name}.")


def _losses(loser: Party, owed: int, choice: Choice, ledger: LedgerView) -> Iterator[Step]:
    """The allies' units that the loser names go first, then its own, and then more of its allies'."""
    for name, kinds in (choice.allied_losses or {}).items():
        ally, named = ledger.account(name), Counter(map(str, kinds))
        lost = given_up(ally.popcorn & named, owed, named)
        owed -= lost.total()
        yield from _give_up_for(loser.player, ally, lost)
    own = min(owed, loser.player.popcorn.total())
    owed -= own
    yield from _lose_popcorn(loser.player, own, choice.losses)
    for ally in loser.allies:
        lost = given_up(ally.popcorn, owed, Counter())
        owed -= lost.total()
        yield from _give_up_for(loser.player, ally, lost)


def _cards(winner: Party, loser: Account, choice: Choice) -> Iterator[Step]:
    if loser.hand.size:
        yield _take_card(winner.player, loser, loser.hand.place_of(choice.cards))
    draws = iter(choice.allies_drawn)
    for ally in winner.allies:
        if loser.hand.size:
            yield _take_card(ally, loser, next(draws, None) or loser.hand.place_of(()))


def _dropped_pods(winner: Party, loser: Account, choice: Choice, ledger: LedgerView) -> Iterator[Step]:
    """Those that the choice reports, and at least those that the loser has no room left for.

    The winner takes what it has room for, and then each ally in turn order.
    """
    rule = "gamma.battle.winner-pods"
    dropped = max(min(choice.dropped, loser.pods), loser.pods - loser.pod_capacity)
    if dropped <= 0:
        return
    loser.pods -= dropped
    shares = [f"{loser.name} drops {counted(dropped, 'Pod')}."]
    for taker in (winner.player, *winner.allies):
        if claimed := min(dropped, taker.pod_room):
            taker.pods += claimed
            dropped -= claimed
            shares.append(f"{taker.name} takes {claimed}.")
    yield Step(rule, " ".join(shares))
    if dropped:
        ledger.loose_pods += dropped
        yield left_lying(dropped, "on the map")


def attack(attacker: Account, choice: Choice, ledger: LedgerView, readings: Readings) -> Iterator[Step]:
    """Any battle that was fought elsewhere, and is entered by its margin."""
    target, margin = ledger.account(choice.target or ""), choice.margin or 0
    offence = Party(attacker, _allies(choice.allies, ledger), choice.pods)
    defence = Party(target, _allies(choice.target_allies, ledger), choice.target_pods)
    winner, loser = (offence, defence) if margin > 0 else (defence, offence)
    refuse_if(
        *_attack_faults(offence, defence, choice),
        *_burning_faults(offence, defence, choice, ledger),
        *_stranger_faults(loser, choice, ledger),
    )
    yield from _still_defends(target)
    for player, pods in _burners(offence, defence, choice, ledger):
        if pods:
            player.pods -= pods
            yield Step("gamma.term.pod-burning", f"{player.name} burns {counted(pods, 'Pod')}.")
    gap = abs(margin)
    result = f"wins by {gap}" if gap else "wins the tie"
    text = f"{attacker.name} attacks {target.name}, and {winner.player.name} {result}."
    yield Step("gamma.battle.tie", text)
    yield from _cards(winner, loser.player, choice)
    yield from _losses(loser, gap if choice.committed is None else min(gap, choice.committed), choice, ledger)
    fortress_falls = choice.fortress and loser is defence
    if choice.at_home and loser is offence and not attacker.trashed:
        fortress_falls = failed_attack_trashes_fortress(readings)
        yield failed_at_home(trashed=fortress_falls)
    if fortress_falls:
        yield award_coups([winner.player, *winner.allies], loser.player)
    yield from _dropped_pods(winner, loser.player, choice, ledger)


def _no_popcorn(account: Account) -> Fault:
    why = f"{account.name} has no Popcorn for a Popcorn battle."
    return Fault(not account.popcorn, "gamma.faq.popcorn-battle", why)


def _side(account: Account, rolled: int | None) -> dict[str, object]:
    return {
        "kind": "popcorn",
        "name": account.name,
        "popcorn": account.holdings()["popcorn"],
        "army_cards": account.holdings()["army_cards"],
        "rolled": rolled,
    }


def battle(attacker: Account, choice: Choice, ledger: LedgerView, readings: Readings) -> Iterator[Step]:
    """All of one player's Popcorn against all of another's, by the same totals as any other battle."""
    target = ledger.account(choice.target or "")
    why = f"The Popcorn of {attacker.name} has made its one attack."
    again = Fault("battle" in attacker.did, "gamma.base.attacks", why)
    refuse_if(*_pairing(attacker, target), again, _no_popcorn(attacker), _no_popcorn(target))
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
    yield from _lose_popcorn(loser, result.lost, choice.losses)


def win_card(winner: Account, choice: Choice, ledger: LedgerView, readings: Readings) -> Iterator[Step]:
    """The card that a battle on the board won."""
    loser = ledger.account(choice.target or "")
    refuse_if(Fault(winner is loser, "gamma.battle.match-ups", "A battle needs two different players."))
    yield _take_card(winner, loser, choice.drawn or 1)


def fallen(loser: Account, choice: Choice, ledger: LedgerView, readings: Readings) -> Iterator[Step]:
    """The player's Fortress was trashed in a battle on the board."""
    winners = _allies(choice.winners, ledger)
    refuse_if(Fault(loser in winners, "gamma.base.coup", "Nobody takes a coup from their own Fortress."))
    yield award_coups(winners, loser)


BATTLES = {"attack": attack, "battle": battle, "win-card": win_card, "fallen": fallen}
