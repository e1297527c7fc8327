"""Plays a round's choices in order, and keeps every player's account."""

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.input.schema import match
from rules_kit.core.readings import Readings
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..units import HAND_LIMIT, cheapest
from .account import Account
from .ask import NEEDED, OPTIONAL, Choice, RoundAsk, check_seats
from .reinforce import DEEDS, RefusedError, has_pods, require

STEPS = ("turn order", "reinforcements", "Pod harvest", "moving", "rebuild and refit", "battles")
OVER = len(STEPS) + 1
_STEP_OF = {
    **dict.fromkeys(DEEDS, 2),
    "harvest": 3,
    **dict.fromkeys(("move", "collect", "claim"), 4),
    **dict.fromkeys(("rebuild", "refit"), 5),
    "attack": 6,
}


def stage(step: int) -> str:
    """A step's heading."""
    return f"Step {step}: {STEPS[step - 1]}" if step < OVER else "The round is over"


def _check_keys(choice: Choice) -> None:
    needed = NEEDED.get(choice.do, ())
    allowed = ("player", "do", *needed, *OPTIONAL.get(choice.do, ()))
    for key, value in choice:
        if key in choice.model_fields_set and key not in allowed:
            raise ScenarioError(f"{choice.do} takes no {key}. Allowed: {', '.join(allowed)}.")
        if key in needed and value in (None, ()):
            raise MissingInputError(f"{choice.do} needs its {key}.")


class Ledger:
    """A round after its choices so far. A refused choice is told, and changes nothing."""

    def __init__(self, ask: RoundAsk, readings: Readings) -> None:
        check_seats(ask.players)
        self._readings = readings
        self.books = sorted(map(Account, ask.players), key=lambda book: book.order)
        self.loose_pods = ask.loose_pods
        self.harvest: list[int] = []
        self.refused: list[int] = []
        self.step, self._turn = 1, 0
        self.steps: list[Step] = []
        self.latest: list[Step] = []
        """What the last choice led to."""
        if all(book.order for book in self.books):
            order = listed(f"{book.name} ({book.order})" for book in self.books)
            self._tell(
                [Step("gamma.turn.order-cards", f"The deal, from all 6 cards, gives the order {order}.")]
            )
            self.step = 2
        elif ask.choices:
            raise MissingInputError(
                "ask, players: each needs an order, their turn order card, before any choice."
            )
        for number, choice in enumerate(ask.choices, 1):
            try:
                self._play(choice)
            except RefusedError as refusal:
                self.refused.append(number)
                self._tell([Step(step.rule, f"Refused: {step.text}") for step in refusal.reasons])
            except ScenarioError as error:
                raise type(error)(f"ask, choices, number {number}: {error}") from None

    @property
    def current(self) -> Account:
        """The player whose go it is."""
        return self.books[self._turn]

    @property
    def over_limit(self) -> list[Account]:
        return [book for book in self.books if book.hand > HAND_LIMIT]

    def _tell(self, steps: list[Step]) -> None:
        self.latest = [Step(step.rule, step.text, stage(self.step)) for step in steps]
        self.steps += self.latest

    def _book(self, name: str) -> Account:
        books = {book.name: book for book in self.books}
        return books[match("player", name, books)]

    def _play(self, choice: Choice) -> None:
        _check_keys(choice)
        book, deed, rule = self._book(choice.player), choice.do, "gamma.turn.sequence"
        if deed != "discard":
            require((self.step == OVER, rule, "The round is over."))
            step = _STEP_OF.get(deed, self.step)
            require(
                (
                    step != self.step,
                    rule,
                    f"That belongs in step {step}, {STEPS[step - 1]}. This is step {self.step}.",
                ),
                (book is not self.current, rule, f"It is the turn of {self.current.name}, not {book.name}."),
            )
        if deed in DEEDS:
            self._tell([DEEDS[deed](book, choice, self._readings)])
        else:
            self._tell(getattr(self, f"_{deed}")(book, choice))
        book.did.add(deed)
        if deed in ("done", "harvest"):
            book.picks = 0
            self._turn = (self._turn + 1) % len(self.books)
            self.step += self._turn == 0

    def _done(self, book: Account, choice: Choice) -> list[Step]:
        require(
            (self.step == 3, "gamma.turn.harvest", "Every player rolls for the harvest."),
            *(
                (
                    True,
                    "gamma.pass.hand-limit",
                    f"{one.name} holds {one.hand} cards, and must play or discard to 5.",
                )
                for one in self.over_limit
            ),
        )
        unspent = f", leaving {counted(book.picks, 'pick')} unspent" if book.picks else ""
        return [Step("gamma.turn.sequence", f"{book.name} is done{unspent}.")]

    def _discard(self, book: Account, choice: Choice) -> list[Step]:
        rule = "gamma.pass.hand-limit"
        require(
            (book.hand <= HAND_LIMIT, rule, f"{book.name} is within the limit of 5, and need not discard.")
        )
        book.give_up(choice.cards)
        return [Step(rule, f"{book.name} discards a card, and holds {book.hand}.")]

    def _harvest(self, book: Account, choice: Choice) -> list[Step]:
        self.harvest.append(choice.roll or 0)
        self.loose_pods += 1
        return [
            Step("gamma.turn.harvest", f"{book.name} rolls {choice.roll}: a Pod grows on tile {choice.roll}.")
        ]

    def _move(self, book: Account, choice: Choice) -> list[Step]:
        require(
            (book.passed, "gamma.pass.forbidden", f"{book.name} passed, and cannot move."),
            ("move" in book.did, "gamma.turn.sequence", f"{book.name} has already moved this round."),
        )
        return [Step("gamma.turn.sequence", f"{book.name} moves Bioborg and Popcorn.")]

    def _gain_pod(self, book: Account, *checks: tuple[object, str, str]) -> None:
        require(*checks, (not self.loose_pods, "gamma.turn.harvest", "No Pod is lying on the map."))
        self.loose_pods -= 1
        book.pods += 1

    def _collect(self, book: Account, choice: Choice) -> list[Step]:
        self._gain_pod(
            book, (book.passed, "gamma.pass.forbidden", f"{book.name} passed, and cannot fetch Pods.")
        )
        return [Step("gamma.assume.carrying", f"The Bioborg of {book.name} picks up a Pod on its way.")]

    def _claim(self, book: Account, choice: Choice) -> list[Step]:
        self._gain_pod(book)
        rule = "gamma.pass.allowed" if book.passed else "gamma.assume.carrying"
        return [Step(rule, f"{book.name} claims an uncontested Pod without moving.")]

    def _sits_out(self, book: Account) -> tuple[bool, str, str]:
        barred = book.passed and self._readings["gamma-pass-rebuild"] == "no"
        return barred, "gamma.pass.cash-in", f"{book.name} passed, and gave up the rest of the round."

    def _rebuild(self, book: Account, choice: Choice) -> list[Step]:
        rule = "gamma.rebuild.cost"
        require(
            (not book.trashed, rule, f"The Fortress of {book.name} is not trashed."),
            has_pods(book),
            self._sits_out(book),
        )
        book.pods -= 1
        book.trashed = False
        return [
            Step(rule, f"{book.name} burns a Pod and rebuilds the Fortress."),
            Step("gamma.faq.fortress-city", "Its city is rebuilt with it."),
        ]

    def _refit(self, book: Account, choice: Choice) -> list[Step]:
        require(
            (
                book.trashed,
                "gamma.rebuild.trashed-limits",
                "No weapon is refitted while the Fortress is trashed.",
            ),
            self._sits_out(book),
        )
        return [
            Step(
                "gamma.faq.rearrange-weapons", f"{book.name} rearranges the mounted weapons at the Fortress."
            )
        ]

    def _attack(self, book: Account, choice: Choice) -> list[Step]:
        target, margin = self._book(choice.target or ""), choice.margin or 0
        require(
            (book.passed, "gamma.pass.forbidden", f"{book.name} passed, and cannot attack."),
            (target is book, "gamma.battle.match-ups", "A battle needs two different players."),
            has_pods(book, choice.pods),
            has_pods(target, choice.target_pods),
        )
        book.pods -= choice.pods
        target.pods -= choice.target_pods
        winner, loser = (book, target) if margin > 0 else (target, book)
        steps = (
            [Step("gamma.pass.allowed", f"{target.name} passed, but still defends.")] if target.passed else []
        )
        result = f"wins by {abs(margin)}" if margin else "wins the tie"
        steps.append(
            Step("gamma.battle.tie", f"{book.name} attacks {target.name}, and {winner.name} {result}.")
        )
        if loser.hand:
            if card := loser.give_up(choice.cards):
                winner.reinforcements.append(card)
            else:
                winner.other_cards += 1
            steps.append(
                Step("gamma.battle.winner-card", f"{winner.name} takes a random card from {loser.name}.")
            )
        most = abs(margin) if choice.committed is None else min(abs(margin), choice.committed)
        lost = cheapest(loser.popcorn, most)
        loser.popcorn -= lost
        return [*steps, Step("gamma.battle.loser-popcorn", f"{loser.name} loses {lost.total()} Popcorn.")]
