"""The `round` question: a ledger that walks one round through its six steps."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from rules_kit.core import limits
from rules_kit.core.game import Question
from rules_kit.core.pictures import Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button
from rules_kit.core.words import counted

from ..battle.solve import roll
from ..pieces import GammaPiece, GammaPosition
from ..units import POPCORN, roll_call
from .account import Account
from .ask import RoundAsk, dealt
from .ledger import OVER, Ledger, stage

Keys = dict[str, Any]
Offer = tuple[str, str, Keys | Callable[[Random], Keys]]
"""A button's id and label, and the choice that it makes."""

PRACTICE_PLAYERS = [
    {"name": name, "cards": 4, "pods": 2, "popcorn": {"soldier": 3}} for name in ("Ana", "Ben")
]


def solve(position: GammaPosition, ask: RoundAsk) -> Ruling:
    """Play the choices in order. Until the round is over, only its latest step is told."""
    ledger = Ledger(ask, position.readings)
    playing = 1 < ledger.step < OVER
    answer = {
        "step": min(ledger.step, OVER - 1),
        "over": ledger.step == OVER,
        "to_play": ledger.current.name if playing else None,
        "players": {
            book.name: {
                "cards": book.hand,
                "pods": book.pods,
                "popcorn": dict(+book.popcorn),
                "mines": book.mines,
                "picks": book.picks,
                "passed": book.passed,
                "trashed": book.trashed,
            }
            for book in ledger.books
        },
        "loose_pods": ledger.loose_pods,
        "harvest": ledger.harvest,
        "refused": ledger.refused,
    }
    if ledger.step == 1:
        step = Step("gamma.turn.order-cards", "Deal from all 6 turn order cards, however few are playing.")
        return Ruling(f"{stage(1)}. Deal a card to each player.", answer, (step,))
    whose = f"{stage(ledger.step)}, {ledger.current.name} to play." if playing else f"{stage(OVER)}."
    told = [step for step in ledger.steps if ledger.step == OVER or step.stage == ledger.latest[0].stage]
    news = [step.text for step in ledger.latest if ask.choices]
    return Ruling(" ".join([*news, whose]), answer, tuple(told))


def _card_offers(book: Account) -> Iterator[Offer]:
    cards = list(enumerate(book.reinforcements, 1))
    kinds = [card.kind for _, card in cards if card.kind != "any"]
    kind = kinds[0] if kinds else "soldier"
    fitting = [(number, card) for number, card in cards if card.kind in (kind, "any")]
    fitting.sort(key=lambda entry: entry[1].kind == "any")
    for key, chosen in (("play", fitting[:1]), ("play-together", fitting if fitting[1:] else [])):
        if chosen:
            label = "Play " + " + ".join(f"“{card}”" for _, card in chosen) + " as Soldiers" * (not kinds)
            yield key, label, {"do": "play", "cards": [number for number, _ in chosen], "kind": kind}
    if len(set(kinds)) > 1:
        yield "play-all", "Play all the cards as one", {"do": "play", "cards": [n for n, _ in cards]}


def _reinforcement_offers(book: Account) -> Iterator[Offer]:
    if book.picks:
        yield "take-card", "Card (1)", {"do": "take", "kind": "card"}
        for kind, unit in POPCORN.items():
            yield f"take-{kind}", f"{unit.label} ({unit.price})", {"do": "take", "kind": kind}
        return
    yield from _card_offers(book)
    yield "burn", "Burn a Pod for 5 picks", {"do": "burn"}
    yield "mine", "Burn a Pod for a Mine", {"do": "mine"}
    if book.popcorn["soldier"] > 1:
        yield (
            "trade",
            "Trade 2 Soldiers for a Veteran",
            {"do": "trade", "give": ["soldier"] * 2, "kind": "veteran"},
        )
    if not book.passed:
        yield "pass", f"Pass for {counted(book.order, 'pick')}", {"do": "pass"}


def _popcorn_battle(book: Account, target: Account) -> Callable[[Random], Keys]:
    def fight(rng: Random) -> Keys:
        ours, theirs = (one.popcorn.total() + one.popcorn["veteran"] + roll(rng, 1) for one in (book, target))
        loser = target if ours > theirs else book
        drawn = rng.randint(1, loser.hand) if loser.hand else 0
        card = {"cards": [drawn]} if 0 < drawn <= len(loser.reinforcements) else {}
        margin = max(-limits.FIGURE, min(ours - theirs, limits.FIGURE))
        return {"do": "attack", "target": target.name, "margin": margin, **card}

    return fight


def _offers(ledger: Ledger) -> Iterator[Offer]:
    """What the player might try now, tempting mistakes included."""
    book = ledger.current
    for over in ledger.over_limit[:1]:
        yield "discard", f"{over.name} discards a card", {"do": "discard", "player": over.name}
    if ledger.step == 2:
        yield from _reinforcement_offers(book)
    elif ledger.step == 3:
        yield "harvest", "Roll 2d6 for the harvest", lambda rng: {"do": "harvest", "roll": roll(rng, 2)}
        return
    elif ledger.step == 4:
        yield "move", "Move", {"do": "move"}
        yield "collect", "Fetch a Pod", {"do": "collect"}
        yield "claim", "Claim a Pod where you stand", {"do": "claim"}
        yield "early-attack", "Attack now", _popcorn_battle(book, ledger.books[ledger.books.index(book) - 1])
    elif ledger.step == 5:
        yield "rebuild", "Rebuild the Fortress", {"do": "rebuild"}
        yield "refit", "Refit weapons", {"do": "refit"}
        yield "late-burn", "Burn a Pod for 5 picks", {"do": "burn"}
    elif book.popcorn:
        for target in ledger.books:
            if target is not book and target.popcorn:
                yield (
                    f"attack-{target.name}",
                    f"Popcorn battle with {target.name}",
                    _popcorn_battle(book, target),
                )
    yield "done", f"{book.name} is done", {"do": "done"}


def _actions(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> list[Button]:
    ledger = Ledger(ask, position.readings)
    if ledger.step == 1:
        return [
            Button("deal", "Deal the turn order cards", lambda rng: {"ask.players": dealt(ask.players, rng)})
        ]
    if ledger.step == OVER:
        fresh = {
            "players": [book.as_player() for book in ledger.books],
            "loose_pods": min(ledger.loose_pods, limits.FIGURE),
        }
        return [Button("next-round", "Start the next round", lambda _: {"ask": fresh})]

    def button(key: str, label: str, keys: Keys | Callable[[Random], Keys]) -> Button:
        def choose(rng: Random) -> Changes:
            choice = {"player": ledger.current.name, **(keys(rng) if callable(keys) else keys)}
            return {"ask.choices": [*(made.as_data() for made in ask.choices), choice]}

        return Button(key, label, choose)

    return [button(*offer) for offer in _offers(ledger)]


_ROWS: Mapping[str, Callable[[Account], object]] = {
    "Turn order": lambda book: book.order,
    "Cards": lambda book: str(book.hand),
    "Pods": lambda book: str(book.pods),
    "Popcorn": lambda book: roll_call(book.popcorn),
    "Cards to play": lambda book: ", ".join(f"“{card}”" for card in book.reinforcements),
    "Mines": lambda book: book.mines,
    "Picks left": lambda book: book.picks,
    "Passed": lambda book: "yes" * book.passed,
    "Fortress": lambda book: "trashed" * book.trashed,
}
"""The first four rows always show, and the rest only when some player has an entry."""


def _sheet(position: GammaPosition, ask: RoundAsk, ruling: Ruling) -> Sheet:
    ledger = Ledger(ask, position.readings)

    now = ledger.current if 1 < ledger.step < OVER else None
    rows = [(label, *(str(entry(book) or "–") for book in ledger.books)) for label, entry in _ROWS.items()]
    shown = [row for number, row in enumerate(rows) if number < 4 or set(row[1:]) != {"–"}]
    header = ("", *("▶ " * (book is now) + book.name for book in ledger.books))
    title = f"{stage(ledger.step)} · {counted(ledger.loose_pods, 'Pod')} on the map"
    return Sheet(title, header, tuple(shown))


ROUND: Question[GammaPiece, RoundAsk] = Question(
    "Play a round on the ledger",
    RoundAsk,
    solve,
    form=lambda _: (),
    suggest=lambda position: (
        {} if position.scenario.get("ask.players") else {"ask.players": PRACTICE_PLAYERS}
    ),
    actions=_actions,
    figures={"ledger": _sheet},
)
