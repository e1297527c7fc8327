"""Plays a round's choices in order, and keeps every player's account."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

from rules_kit.core import limits
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.events import Changed, Event, Paid
from rules_kit.core.input.schema import match
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..accounts import Account
from ..coups import find_winner
from ..pieces import GammaPosition
from ..players import HAND_LIMIT, Player, holding_events
from ..sequence import BATTLE, DEAL, HARVEST, MOVE, OVER, REBUILD, REINFORCE, stage, wrong_player, wrong_step
from ..standings import Standings
from ..state import Choice
from ..supply import counter_faults, too_many_pods
from .ask import check_keys
from .battles import BATTLES, UnfinishedError
from .harvest import growth
from .legality import Fault, RefusedError, lacks_pods, passed, refuse_if
from .reinforce import REINFORCEMENTS

_STEP_OF = {
    **dict.fromkeys(REINFORCEMENTS, REINFORCE),
    "harvest": HARVEST,
    **dict.fromkeys(("move", "collect", "claim", "hand-over"), MOVE),
    **dict.fromkeys(("rebuild", "refit"), REBUILD),
    **dict.fromkeys(("attack", "battle"), BATTLE),
}
_AT_ANY_TIME = ("discard", "win-card", "receive", "fallen", "rebuilt")
_MAY_WIN = ("attack", "rebuild")
"""After `fallen` and `rebuilt` the board has judged the win, and has written any winner into the state."""


def _unnoted(readings: Readings) -> Readings:
    """The same readings, for looking up what the answer does not lean on."""
    return Readings(readings.known, readings.chosen)


class Ledger:
    """A round after its choices so far. A refused choice is told, and changes nothing."""

    def __init__(
        self, players: Sequence[Player], loose_pods: int, choices: Sequence[Choice], readings: Readings
    ) -> None:
        self._readings = readings
        self.accounts = sorted(map(Account, players), key=lambda account: account.order)
        self.loose_pods = loose_pods
        self.harvest: list[int] = []
        self.refused: list[int] = []
        self.step = DEAL
        self._turn = 0
        self.steps: list[Step] = []
        self.latest: list[Step] = []
        """What the last choice led to."""
        self.unfinished: UnfinishedError | None = None
        """What the last choice still waits for."""
        self._told_holdings = {account.name: account.holdings() for account in self.accounts}
        self._told_loose_pods = loose_pods
        self.winner, victory = find_winner(self.accounts)
        self.faults = victory[-1:] if self.winner else list(self._supply_faults())
        """Why the round cannot be played at all."""
        self.has_changed_hands = bool(choices)
        """Whether the players may have other than what they began the round with."""
        if all(account.order for account in self.accounts):
            order = listed(f"{account.name} ({account.order})" for account in self.accounts)
            self._tell(
                [Step("gamma.turn.order-cards", f"The deal, from all 6 cards, gives the order {order}.")]
            )
            self.step = REINFORCE
            if readings["gamma-draw-card"] == "yes":
                self._tell(self._draw())
        elif choices:
            raise MissingInputError("players: each needs an order, their turn order card, before any choice.")
        for number, choice in enumerate(choices, 1):
            try:
                self._play(choice)
            except RefusedError as refusal:
                self.refused.append(number)
                self._tell(Step(step.rule, f"Refused: {step.text}") for step in refusal.reasons)
            except UnfinishedError as unfinished:
                if number < len(choices):
                    raise MissingInputError(f"choices, number {number}: {unfinished}") from None
                self.unfinished = unfinished
            except ScenarioError as error:
                raise type(error)(f"choices, number {number}: {error}") from None

    @property
    def current(self) -> Account:
        """The player whose go it is."""
        return self.accounts[self._turn]

    @property
    def under_way(self) -> bool:
        return DEAL < self.step < OVER

    @property
    def over_limit(self) -> list[Account]:
        return [account for account in self.accounts if account.hand.size > HAND_LIMIT]

    @property
    def must_discard(self) -> list[Account]:
        """Whose hand keeps the current player from finishing.

        The limit holds at the end of a step. Only in step 2 does version 1.5 make it part of a player's go.
        """
        if self._turn == len(self.accounts) - 1:
            return self.over_limit
        if self.step == REINFORCE and self.current in self.over_limit:
            return [self.current]
        return []

    def _supply_faults(self) -> Iterator[Step]:
        for account in self.accounts:
            yield from too_many_pods(account.name, account.pods, account.pod_capacity)
            yield from counter_faults(account.name, account.popcorn)

    def _draw(self) -> Iterator[Step]:
        self.has_changed_hands = True
        for account in self.accounts:
            account.hand.add(None)
        yield Step("gamma.base.draw", "Each player draws 1 card.")

    def allows(self, choice: Choice) -> bool:
        """Whether a choice would be legal now. It is tried on a copy."""
        trial = copy(self)
        trial.accounts = [account.copy() for account in self.accounts]
        trial.harvest = []
        trial._readings = _unnoted(self._readings)
        try:
            list(trial._make(choice))
        except RefusedError:
            return False
        except UnfinishedError:
            pass  # It is legal, and will wait for its dice.
        return True

    def _game_over(self, winner: Account) -> Step:
        """The turn order cards stay where they are, as they may have decided it."""
        cause = "the end of the game"
        events = (
            Changed("", "choices", None, cause, of="game"),
            Changed("", "winner", winner.name, cause, of="game"),
        )
        return Step("gamma.base.goal", "The game ends at once.", stage(OVER)).causing(*events)

    def _closing_step(self) -> Step:
        """The end of the round, which leaves the players ready for the next deal."""
        cause = "the end of the round"
        events = [Changed(account.name, "order", None, cause, of="player") for account in self.accounts]
        events.append(Changed("", "choices", None, cause, of="game"))
        text = "The turn order cards are handed in, to be dealt again."
        return Step("gamma.turn.order-cards", text, stage(OVER)).causing(*events)

    def _untold_events(self) -> list[Event]:
        """How the accounts and the loose Pods have changed since the last step that was told."""
        cause = stage(self.step)
        events: list[Event] = []
        for account in self.accounts:
            holdings = account.holdings()
            events += holding_events(account.name, self._told_holdings[account.name], holdings, cause)
            self._told_holdings[account.name] = holdings
        loose_pods = min(self.loose_pods, limits.FIGURE)
        if loose_pods != self._told_loose_pods:
            events.append(
                Paid("", "loose_pods", loose_pods - self._told_loose_pods, loose_pods, cause, of="game")
            )
            self._told_loose_pods = loose_pods
        return events

    def _tell(self, steps: Iterable[Step]) -> None:
        """Write down each step as it comes, with the events of what it changed."""
        self.latest = []
        for step in steps:
            told = replace(step, stage=stage(self.step)).causing(*self._untold_events())
            self.latest.append(told)
            self.steps.append(told)

    def account(self, name: str) -> Account:
        """The account of the player of this name."""
        accounts = {account.name: account for account in self.accounts}
        return accounts[match("player", name, accounts)]

    def _play(self, choice: Choice) -> None:
        check_keys(choice)
        self._tell(self._make(choice))
        account = self.account(choice.player)
        account.did.add(choice.do)
        if self.winner and choice.do in _MAY_WIN and self.step != OVER:
            self.step = OVER
            self.steps.append(self._game_over(self.winner))
            return
        if choice.do in ("done", "harvest"):
            account.picks = 0
            self._turn += 1
        if self._turn == len(self.accounts):
            self._turn = 0
            self.step += 1
            if self.step == OVER:
                self.steps.append(self._closing_step())

    def _check_turn(self, account: Account, choice: Choice) -> None:
        rule = "gamma.turn.sequence"
        refuse_if(Fault(self.step == OVER, rule, "The round is over."))
        step = _STEP_OF.get(choice.do, self.step)
        refuse_if(
            Fault(step != self.step, rule, wrong_step(step, self.step)),
            Fault(account is not self.current, rule, wrong_player(self.current.name, account.name)),
        )

    def _make(self, choice: Choice) -> Iterator[Step]:
        account = self.account(choice.player)
        if self.winner:
            raise RefusedError([Step("gamma.base.goal", f"The game is over: {self.winner.name} has won.")])
        if choice.do not in _AT_ANY_TIME:
            self._check_turn(account, choice)
        if choice.do in REINFORCEMENTS:
            yield from REINFORCEMENTS[choice.do](account, choice, self._readings)
        elif choice.do in BATTLES:
            yield from BATTLES[choice.do](account, choice, self, self._readings)
        else:
            yield from getattr(self, "_" + choice.do.replace("-", "_"))(account, choice)
        if choice.do in _MAY_WIN:
            yield from self._victory(choice)

    def _victory(self, choice: Choice) -> list[Step]:
        if choice.do == "attack" and not (choice.fortress or choice.at_home):
            return []
        self.winner, steps = find_winner(self.accounts)
        return steps

    def _hand_limit(self) -> Iterator[Fault]:
        rule = "gamma.pass.hand-limit" if self.step == REINFORCE else "gamma.base.hand"
        for over in self.must_discard:
            yield Fault(
                True, rule, f"{over.name} holds {over.hand.size} cards, and must play or discard to 5."
            )

    def _done(self, account: Account, choice: Choice) -> Iterator[Step]:
        no_roll = Fault(self.step == HARVEST, "gamma.turn.harvest", "Every player rolls for the harvest.")
        refuse_if(no_roll, *self._hand_limit())
        unspent = f", leaving {counted(account.picks, 'pick')} unspent" if account.picks else ""
        yield Step("gamma.turn.sequence", f"{account.name} is done{unspent}.")

    def _discard(self, account: Account, choice: Choice) -> Iterator[Step]:
        rule, hand = "gamma.pass.hand-limit", account.hand
        why = f"{account.name} is within the limit of 5, and need not discard."
        refuse_if(Fault(hand.size <= HAND_LIMIT, rule, why))
        hand.remove(hand.place_of(choice.cards))
        yield Step(rule, f"{account.name} discards a card, and holds {hand.size}.")

    def _receive(self, account: Account, choice: Choice) -> Iterator[Step]:
        account.hand.add(None)
        yield Step("gamma.faq.swap-to-hand", f"A swapped weapon goes into the hand of {account.name}.")

    def _harvest(self, account: Account, choice: Choice) -> Iterator[Step]:
        refuse_if(*self._hand_limit())
        tile = choice.roll or 0
        self.harvest.append(tile)
        self.loose_pods += 1
        yield growth(account.name, tile)

    def _move(self, account: Account, choice: Choice) -> Iterator[Step]:
        rule = "gamma.turn.sequence"
        again = Fault("move" in account.did, rule, f"{account.name} has already moved this round.")
        refuse_if(passed(account, "move"), again)
        yield Step(rule, f"{account.name} moves Bioborg and Popcorn.")

    def _gain_pod(self, account: Account, *faults: Fault) -> None:
        none_left = Fault(not self.loose_pods, "gamma.turn.harvest", "No Pod is lying on the map.")
        why = f"{account.name} has room for only {account.pod_capacity} Pods."
        refuse_if(*faults, none_left, Fault(not account.pod_room, "gamma.assume.carrying", why))
        self.loose_pods -= 1
        account.pods += 1

    def _collect(self, account: Account, choice: Choice) -> Iterator[Step]:
        self._gain_pod(account, passed(account, "fetch Pods"))
        yield Step("gamma.assume.carrying", f"The Bioborg of {account.name} picks up a Pod.")

    def _claim(self, account: Account, choice: Choice) -> Iterator[Step]:
        self._gain_pod(account)
        rule = "gamma.pass.allowed" if account.passed else "gamma.assume.carrying"
        yield Step(rule, f"{account.name} claims an uncontested Pod. That takes no move.")

    def _hand_over(self, account: Account, choice: Choice) -> Iterator[Step]:
        rule, receiver, pods = "gamma.base.hand-over", self.account(choice.target or ""), choice.pods or 1
        refuse_if(
            Fault(receiver is account, rule, "The ledger counts all of one player's Pods together."),
            Fault(account.pods < pods, rule, f"{account.name} has only {counted(account.pods, 'Pod')}."),
            Fault(receiver.pod_room < pods, "gamma.assume.carrying", f"{receiver.name} has too little room."),
            passed(receiver, "gain Pods"),
        )
        account.pods -= pods
        receiver.pods += pods
        yield Step(rule, f"{account.name} hands {counted(pods, 'Pod')} to {receiver.name}.")

    def _sits_out(self, account: Account) -> Fault:
        barred = account.passed and self._readings["gamma-pass-rebuild"] == "no"
        return Fault(
            barred, "gamma.pass.cash-in", f"{account.name} passed, and gave up the rest of the round."
        )

    def _rebuild(self, account: Account, choice: Choice) -> Iterator[Step]:
        rule = "gamma.rebuild.cost"
        standing = Fault(not account.trashed, rule, f"The Fortress of {account.name} is not trashed.")
        refuse_if(standing, lacks_pods(account), self._sits_out(account))
        account.pods -= 1
        account.trashed = False
        yield Step(rule, f"{account.name} rebuilds the Fortress. That burns a Pod that was brought to it.")
        yield Step("gamma.faq.fortress-city", "Its city is rebuilt with it.")

    def _rebuilt(self, account: Account, choice: Choice) -> Iterator[Step]:
        account.trashed = False
        yield Step("gamma.base.rebuild", f"The Fortress of {account.name} has been rebuilt on the board.")

    def _refit(self, account: Account, choice: Choice) -> Iterator[Step]:
        why = "No weapon is refitted while the Fortress is trashed."
        refuse_if(Fault(account.trashed, "gamma.rebuild.trashed-limits", why), self._sits_out(account))
        text = f"{account.name} refits weapons at the Fortress."
        yield Step("gamma.faq.rearrange-weapons", text)


def current_standings(position: GammaPosition) -> Standings:
    """The players in `[state]`, as the round's choices so far have left them."""
    state = position.state
    if not state.players:
        return Standings(position)
    if state.step:  # The board keeps the turns, so there is no round to replay.
        return Standings(position, map(Account, state.player_list()))
    try:
        ledger = Ledger(state.player_list(), state.loose_pods, state.choices, _unnoted(position.readings))
    except ScenarioError as error:
        raise type(error)(f"state, {error}") from None
    if ledger.unfinished:
        raise MissingInputError(f"state, choices, number {len(state.choices)}: {ledger.unfinished}")
    winner = ledger.winner.name if ledger.winner and state.choices else None
    return Standings(position, ledger.accounts, under_way=ledger.has_changed_hands, winner=winner)
