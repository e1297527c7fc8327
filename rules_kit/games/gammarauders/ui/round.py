"""The buttons and the sheet of `round`. The buttons include tempting mistakes, which the ledger refuses."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rules_kit.core.pictures import Meter, Overlay, Sheet
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, Progress, QuestionUi, ShownRoll, carry_out
from rules_kit.core.words import counted, listed

from ..accounts import Account
from ..dice import DIE
from ..pieces import GammaPiece, GammaPosition
from ..players import HAND_LIMIT, STANDARD_CARD
from ..round.ask import RoundAsk
from ..round.ledger import Ledger
from ..round.reinforce import FULL_SET, even_split
from ..sequence import DEAL, HARVEST, MOVE, OVER, REBUILD, REINFORCE, stage
from ..state import Choice
from ..supply import BASE_KINDS, COUNTERS, COUNTERS_OF_A_KIND
from ..units import ARMY_CARDS, MOST_PODS, POPCORN, listed_units
from .forms import POPCORN_LABELS
from .round_card import choices_lines, players_lines
from .turn import six_steps

_PRACTICE_PLAYERS = [
    {"name": name, "cards": 4, "pods": 2, "popcorn": {"soldier": 3}} for name in ("Ana", "Ben")
]


class _ChoiceButtons:
    """Makes the buttons that each add one choice to the round."""

    def __init__(self, ledger: Ledger, ask: RoundAsk) -> None:
        self._ledger = ledger
        self._account = ledger.current
        self._made = [choice.as_data() for choice in ask.choices]

    def _button(self, name: str, label: str, *, rolls: int = 0, **keys: Any) -> Button:
        choice = {"player": self._account.name, **keys}
        return Button(name, label, {"ask.choices": [*self._made, choice]}, rolls=rolls, leads=False)

    def _battle(self, name: str, label: str, target: Account) -> Button:
        """It rolls the battle dice, and then draws the loser's card."""
        return self._button(name, label, rolls=2, do="battle", target=target.name)

    def _cards(self) -> Iterator[Button]:
        cards = dict(enumerate(self._account.hand.reinforcements, 1))
        kinds = [card.kind for card in cards.values() if card.kind != "any"]
        kind = kinds[0] if kinds else "soldier"
        fitting = [number for number, card in cards.items() if card.kind == kind]
        fitting += [number for number, card in cards.items() if card.kind == "any"]

        def play(name: str, numbers: list[int]) -> Button:
            label = "Play " + " + ".join(f"“{cards[number]}”" for number in numbers)
            if not kinds:
                label += " as Soldiers"
            return self._button(name, label, do="play", cards=numbers, kind=kind)

        if fitting:
            yield play("play", [fitting[0]])
        if len(fitting) > 2:
            yield play("play-two", fitting[:2])
        if len(fitting) > 1:
            yield play("play-together", fitting)
        wild = [
            number for number, card in cards.items() if (card.kind, card.number) == ("any", STANDARD_CARD)
        ]
        if wild := wild[:FULL_SET]:
            label = f"Split {counted(len(wild), 'Any card')} among kinds"
            yield self._button("play-split", label, do="play", cards=wild, split=even_split(len(wild)))
        if len(set(kinds)) > 1:
            yield self._button("play-all", "Play all the cards as one", do="play", cards=list(cards))

    def _reinforcements(self) -> Iterator[Button]:
        account = self._account
        if account.picks:
            yield self._button("take-card", "Card (1)", do="take", kind="card")
            for kind, unit in POPCORN.items():
                yield self._button(f"take-{kind}", f"{unit.label} ({unit.price})", do="take", kind=kind)
            return
        yield from self._cards()
        yield self._button("burn", "Burn a Pod for 5 picks", do="burn")
        yield self._button("mine", "Burn a Pod for a Mine", do="mine")
        if account.popcorn["soldier"] > 1:
            label = "Trade 2 Soldiers for a Veteran"
            yield self._button("trade", label, do="trade", give=["soldier", "soldier"], kind="veteran")
        if not account.passed:
            yield self._button("pass", f"Pass for {counted(account.order, 'pick')}", do="pass")

    def _attacks(self) -> Iterator[Button]:
        for target in self._ledger.accounts:
            if target is self._account:
                continue
            if self._account.popcorn and target.popcorn:
                yield self._battle(f"attack-{target.name}", f"Popcorn battle with {target.name}", target)
            label = f"Beat {target.name} in their Fortress, by 1"
            yield self._button(
                f"siege-{target.name}", label, do="attack", target=target.name, margin=1, fortress=True
            )

    def __iter__(self) -> Iterator[Button]:
        ledger, account = self._ledger, self._account
        if ledger.over_limit:
            name = (ledger.must_discard or ledger.over_limit)[0].name
            yield self._button("discard", f"{name} discards a card", do="discard", player=name)
        if ledger.step == HARVEST:
            yield Button("harvest", "Roll 2d6 for the harvest", rolls=1)
            return
        if ledger.step == REINFORCE:
            yield from self._reinforcements()
        elif ledger.step == MOVE:
            yield self._button("move", "Move", do="move")
            yield self._button("collect", "Fetch a Pod", do="collect")
            yield self._button("claim", "Claim a Pod where you stand", do="claim")
            previous = ledger.accounts[ledger.accounts.index(account) - 1]
            yield self._battle("early-attack", "Attack now", previous)
        elif ledger.step == REBUILD:
            yield self._button("rebuild", "Rebuild the Fortress", do="rebuild")
            yield self._button("refit", "Refit weapons", do="refit")
            yield self._button("late-burn", "Burn a Pod for 5 picks", do="burn")
        else:
            yield from self._attacks()
        yield self._button("done", f"{account.name} is done", do="done")


def _buttons(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> list[Button]:
    ledger: Ledger = ruling.workings
    if not ruling.answer["legal"]:
        return []
    if ledger.step == DEAL:
        return [Button("deal", "Deal the turn order cards", rolls=1)]
    if ledger.step == OVER:
        return carry_out(ruling, "next-round", "End the game" if ledger.winner else "Start the next round")
    if ledger.unfinished:  # A file can stop part way through a battle.
        return [Button("roll", "Finish the battle", rolls=2)]
    return list(_ChoiceButtons(ledger, ask))


def _rolls(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> list[ShownRoll]:
    """The dice of the last choice."""
    if not ask.choices or len(ask.choices) in ruling.answer["refused"]:
        return []
    last = ask.choices[-1]
    if last.roll:
        return [ShownRoll(f"The harvest of {last.player}", (DIE, DIE), last.roll, "names the tile")]
    rolled = {f"{last.player} attacks": last.rolled, f"{last.target} defends": last.target_rolled}
    return [ShownRoll(label, (DIE,), total) for label, total in rolled.items() if total]


def _form(position: GammaPosition) -> list[Input]:
    """Right after a split, the reader shares its units out."""
    choices = position.asked("choices")
    if not (
        isinstance(choices, list) and choices and isinstance(choices[-1], dict) and "split" in choices[-1]
    ):
        return []
    path = f"ask.choices.{len(choices) - 1}.split"
    return [
        Input(f"{path}.{kind}", f"{POPCORN[kind].label}s", span=(0, COUNTERS_OF_A_KIND))
        for kind in BASE_KINDS
    ]


def _news(ledger: Ledger, last: Choice) -> str:
    """What a choice that was allowed has done."""
    account = ledger.account(last.player)
    name, picks = account.name, f"{counted(account.picks, 'pick')} to spend."
    match last.do:
        case "play":
            return (
                f"{name} plays {counted(len(last.cards), 'card')}, and has {account.popcorn.total()} Popcorn."
            )
        case "burn":
            return f"{name} burns a Pod, and has {picks}"
        case "pass":
            return f"{name} cashes in card {account.order}. That makes {picks}"
        case "take":
            what = POPCORN_LABELS.get(last.kind or "", "card")
            return f"{name} takes a new {what}. That leaves {picks}"
        case "attack" if last.margin is not None:
            winner = name if last.margin > 0 else ledger.account(last.target or "").name
            falls = " The Fortress falls." if last.fortress and last.margin > 0 else ""
            how = f"by {abs(last.margin)}" if last.margin else "on a tie"
            return f"{winner} wins the battle {how}.{falls}"
        case "battle" if not ledger.unfinished:
            losses = next(step for step in ledger.latest if step.rule == "gamma.battle.loser-popcorn")
            return f"{name} has attacked {ledger.account(last.target or '').name}. {losses.text}"
    changing = [step for step in ledger.latest if step.events]
    return (changing or ledger.latest)[0].text


def _headline(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> str:
    """What the last choice did. The rail says which step it is, and who is to play."""
    ledger: Ledger = ruling.workings
    if not ruling.answer["legal"] or ledger.step == DEAL:
        return ruling.verdict
    if ledger.step == OVER:
        return f"{ledger.winner.name} wins the game!" if ledger.winner else f"{stage(OVER)}."
    if len(ask.choices) in ledger.refused:
        return f"That is not allowed. {ledger.latest[0].text.removeprefix('Refused: ')}"
    if not ask.choices or ask.choices[-1].do == "done":
        return f"{stage(ledger.step)}. {ledger.current.name} is to play."
    return _news(ledger, ask.choices[-1])


def _progress(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> Progress:
    ledger: Ledger = ruling.workings
    return six_steps(ledger.step, f"{ledger.current.name} to play" if ledger.under_way else "")


def _meters(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> Overlay:
    """Each player's hand, Pods and Popcorn against their limits, and any picks that are left."""
    cards, pods, popcorn, picks = [], [], [], []
    for account in ruling.workings.accounts:
        name, hand, army = account.name, account.hand.size, account.popcorn.total()
        cards.append(Meter(f"{name}'s cards", hand, max(hand, HAND_LIMIT), gap_after=HAND_LIMIT))
        pods.append(Meter(f"{name}'s Pods", account.pods, account.pod_capacity, gap_after=MOST_PODS))
        popcorn.append(Meter(f"{name}'s Popcorn", army, max(army, COUNTERS)))
        if account.picks:
            picks.append(Meter(f"{name}'s picks", account.picks, account.picks))
    return Overlay(meters=(*cards, *pods, *popcorn, *picks))


_ROWS: Mapping[str, Callable[[Account], object]] = {
    "Turn order": lambda account: account.order,
    "Cards": lambda account: str(account.hand.size),
    "Pods": lambda account: str(account.pods),
    "Popcorn": lambda account: listed_units(account.popcorn),
    "Cards to play": lambda account: ", ".join(f"“{card}”" for card in account.hand.reinforcements),
    "Army cards": lambda account: ", ".join(ARMY_CARDS[card] for card in account.hand.army_cards),
    "Coups from": lambda account: listed(account.coups),
    "Mines": lambda account: account.mines,
    "Picks left": lambda account: account.picks,
    "Passed": lambda account: "yes" if account.passed else "",
    "Fortress": lambda account: "trashed" if account.trashed else "",
}
_ALWAYS_SHOWN = ("Turn order", "Cards", "Pods", "Popcorn")
"""The other rows show only when some player has an entry."""


def _sheet(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> Sheet:
    ledger: Ledger = ruling.workings
    rows = []
    for label, entry_of in _ROWS.items():
        entries = [entry_of(account) for account in ledger.accounts]
        if label in _ALWAYS_SHOWN or any(entries):
            rows.append((label, *(str(entry or "–") for entry in entries)))
    names = [account.name for account in ledger.accounts]
    header = [f"▶ {name}" if name == ruling.answer["to_play"] else name for name in names]
    heading = f"{ledger.winner.name} has won" if ledger.winner else stage(ledger.step)
    title = f"{heading} · {counted(ledger.loose_pods, 'Pod')} on the map"
    return Sheet(title, ("", *header), tuple(rows))


ROUND: QuestionUi[GammaPiece, RoundAsk] = QuestionUi(
    form=_form,
    suggest=lambda position: (
        {} if position.scenario.get("ask.players") else {"ask.players": _PRACTICE_PLAYERS}
    ),
    buttons=_buttons,
    rolls=_rolls,
    headline=_headline,
    overlay=_meters,
    progress=_progress,
    figures={"ledger": _sheet},
    card_lines={"players": players_lines, "choices": choices_lines},
)
