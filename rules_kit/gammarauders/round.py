"""The `round` question: a ledger that walks one round through its six steps."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from ..core import limits
from ..core.game import Action, Changes, Question
from ..core.pictures import Sheet
from ..core.ruling import Ruling, Step
from ..core.words import counted
from .battle import roll
from .books import Book
from .ledger import OVER, Ledger, stage
from .pieces import GammaPiece, Scene
from .players import Round, dealt
from .units import POPCORN, roll_call

Keys = dict[str, Any]
Offer = tuple[str, str, Keys | Callable[[Random], Keys]]
"""A button's id and label, and the choice that it makes."""

PRACTICE_PLAYERS = [
    {"name": name, "cards": 4, "pods": 2, "popcorn": {"soldier": 3}} for name in ("Ana", "Ben")
]


def solve(position: Scene, ask: Round) -> Ruling:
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
    return Ruling(f"{' '.join(step.text for step in ledger.latest)} {whose}", answer, tuple(told))


def _card_offers(book: Book) -> Iterator[Offer]:
    cards = list(enumerate(book.reinforcements, 1))
    kinds = [card.kind for _, card in cards if card.kind != "any"]
    for kind in list(dict.fromkeys(kinds))[:2] or ["soldier"] * bool(cards):
        chosen = [(number, card) for number, card in cards if card.kind in (kind, "any")]
        label = "Play " + " + ".join(f"“{card}”" for _, card in chosen)
        yield f"play-{kind}", label, {"do": "play", "cards": [number for number, _ in chosen], "kind": kind}
    if len(set(kinds)) > 1:
        yield (
            "play-all",
            "Play all the cards as one",
            {"do": "play", "cards": [number for number, _ in cards]},
        )


def _reinforcement_offers(book: Book) -> Iterator[Offer]:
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


def _popcorn_battle(book: Book, target: Book) -> Callable[[Random], Keys]:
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


def _actions(position: Scene, ask: Round, ruling: Ruling) -> list[Action]:
    ledger = Ledger(ask, position.readings)
    if ledger.step == 1:
        return [
            Action("deal", "Deal the turn order cards", lambda rng: {"ask.players": dealt(ask.players, rng)})
        ]
    if ledger.step == OVER:
        fresh = {
            "players": [book.as_player() for book in ledger.books],
            "loose_pods": min(ledger.loose_pods, limits.FIGURE),
        }
        return [Action("next-round", "Start the next round", lambda _: {"ask": fresh})]

    def button(key: str, label: str, keys: Keys | Callable[[Random], Keys]) -> Action:
        def choose(rng: Random) -> Changes:
            choice = {"player": ledger.current.name, **(keys(rng) if callable(keys) else keys)}
            return {"ask.choices": [*(made.as_data() for made in ask.choices), choice]}

        return Action(key, label, choose)

    return [button(*offer) for offer in _offers(ledger)]


def _sheet(position: Scene, ask: Round, ruling: Ruling) -> Sheet:
    ledger = Ledger(ask, position.readings)

    def row(book: Book) -> tuple[str, ...]:
        notes = {
            f"{counted(book.picks, 'pick')} to spend": book.picks,
            "passed": book.passed,
            "Fortress trashed": book.trashed,
            counted(book.mines, "Mine"): book.mines,
        }
        name = f"{book.name} ({book.order})" if book.order else book.name
        held = ", ".join(note for note, holds in notes.items() if holds)
        return name, str(book.hand), str(book.pods), roll_call(book.popcorn) or "none", held

    rows = (*map(row, ledger.books), ("On the map", "", str(ledger.loose_pods), "", ""))
    now = ledger.books.index(ledger.current) if 1 < ledger.step < OVER else None
    return Sheet(stage(ledger.step), ("Player", "Cards", "Pods", "Popcorn", "Notes"), rows, now)


ROUND: Question[GammaPiece, Round] = Question(
    "Play a round on the ledger",
    Round,
    solve,
    form=lambda _: (),
    suggest=lambda position: (
        {} if position.scenario.get("ask.players") else {"ask.players": PRACTICE_PLAYERS}
    ),
    actions=_actions,
    figures={"ledger": _sheet},
)
