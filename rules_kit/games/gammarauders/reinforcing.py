"""The `reinforce` question: step 2 on a board. The ledger's own rules judge it, and the board follows."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.events import Changed, Event
from rules_kit.core.input.schema import Name, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from .accounts import Account
from .changes import PieceChanges
from .deck import DECK, deck_size, draw, drawn_cards
from .pieces import GammaPiece, GammaPosition, of_kind, pod_stores
from .players import CardNumber
from .round.ask import check_keys
from .round.legality import Fault, RefusedError, refuse_if
from .round.reinforce import REINFORCEMENTS
from .sequence import REINFORCE, belongs_to, out_of_turn, piece_of, to_play
from .standings import Standings
from .state import Choice
from .units import POPCORN, Popcorn, PopcornKind, listed_units

_CAUSE = "reinforcements"
MOST_POPCORN = 150
"""No source limits the heavy units, but a scenario must keep room for its Bioborgs, Fortresses and Pods."""


class ReinforceAsk(Schema):
    """What does this bring the player whose turn it is?"""

    do: Literal["play", "burn", "pass", "take", "trade", "draw"] = Field("burn", title="The player will")
    kind: Literal[PopcornKind, "card"] | None = Field(None, title="For")
    number: Annotated[int, Field(ge=1, le=limits.DICE)] = Field(1, title="How many to take")
    cards: Annotated[tuple[CardNumber, ...], Field(max_length=limits.DICE)] = Field((), title="Cards played")
    split: Popcorn | None = Field(None, title="Shared among")
    give: Annotated[tuple[PopcornKind, ...], Field(max_length=2)] = Field((), title="Hands in")
    drawn: Annotated[tuple[Name, ...], Field(max_length=limits.DICE)] = Field((), title="Cards drawn")


def _pieces(position: GammaPosition, player: str) -> list[GammaPiece]:
    return [
        piece for piece in of_kind(position, "bioborg", "fortress", *POPCORN) if belongs_to(piece, player)
    ]


def _stores(position: GammaPosition, player: str) -> list[GammaPiece]:
    """Where a burned Pod comes from, the Fortress first."""
    own = _pieces(position, player)
    return sorted(pod_stores(position, own[0]), key=lambda store: store.kind != "fortress") if own else []


def account_on_board(position: GammaPosition, standings: Standings) -> Account:
    """A copy of the account of the player whose turn it is, with the board's Pods, Popcorn and Fortress."""
    account = standings.named(to_play(position.state) or "").copy()
    own, fortress = _pieces(position, account.name), piece_of(position, account.name, "fortress")
    account.pods = sum(store.held for store in _stores(position, account.name))
    account.popcorn = Counter(piece.kind for piece in own if piece.kind in POPCORN)
    account.popcorn.update(kind for piece in own for kind in piece.escort)
    account.trashed = fortress is None or fortress.trashed
    account.picks, account.did = position.state.picks, set(position.state.did)
    return account


def must_draw(position: GammaPosition) -> bool:
    """Whether the player has still to draw the card that the 1987 rule gives them."""
    is_due = position.state.step == REINFORCE and "draw" not in position.state.did
    return is_due and position.readings["gamma-draw-card"] == "yes" and bool(deck_size(position))


def _made(position: GammaPosition, ask: ReinforceAsk, account: Account) -> Iterator[Step]:
    rule = "gamma.base.draw"
    if ask.do == "draw":
        refuse_if(Fault(not must_draw(position), rule, f"{account.name} has no free card to draw."))
        account.hand.add(None)
        yield Step(rule, f"{account.name} draws 1 card.")
        return
    refuse_if(Fault(must_draw(position), rule, f"{account.name} must first draw a card."))
    keys = {key: value for key, value in ask.as_data().items() if key not in ("number", "drawn")}
    choice = Choice.model_validate({**keys, "player": account.name, "do": ask.do})
    check_keys(choice)
    for _ in range(ask.number if ask.do == "take" else 1):
        yield from REINFORCEMENTS[ask.do](account, choice, position.readings)


def _lacks_room(position: GammaPosition, before: Account, after: Account) -> Fault:
    gained = after.popcorn.total() - before.popcorn.total()
    units = len(of_kind(position, *POPCORN)) + sum(len(piece.escort) for piece in position.pieces)
    text = f"The book has room for only {MOST_POPCORN} units of Popcorn on one map."
    return Fault(gained > 0 and units + gained > MOST_POPCORN, DECK, text)


def _handing_in(own: list[GammaPiece], kind: str, changes: PieceChanges) -> list[Event]:
    """One unit leaves the board. A carrier goes last, and leaves its Pod there."""
    there = [changes.pieces[piece.name] for piece in own if piece.name in changes.pieces]
    unit = min((one for one in there if kind in (one.kind, *one.escort)), key=lambda one: one.is_carrier)
    if unit.kind != kind:
        return changes.leave_escort(unit, kind, _CAUSE)
    dropped = [changes.drop(unit.space, 1, _CAUSE)] if unit.is_carrier else []
    return [*dropped, changes.remove(unit, _CAUSE)]


def _on_the_board(position: GammaPosition, before: Account, after: Account) -> list[Event]:
    changes, own = PieceChanges(position), _pieces(position, after.name)
    _, events = changes.spend(_stores(position, after.name), before.pods - after.pods, _CAUSE)
    for kind in (before.popcorn - after.popcorn).elements():
        events += _handing_in(own, kind, changes)
    if fortress := piece_of(position, after.name, "fortress"):
        arrivals = (after.popcorn - before.popcorn).elements()
        events += [changes.recruit(kind, fortress, _CAUSE) for kind in arrivals]
    if after.passed and not before.passed:
        units = [piece for piece in own if piece.kind == "bioborg"] or own
        for unit in (unit for unit in units if unit.kind != "fortress"):
            events += changes.set(unit, "passed", True, "passing")
    events.append(Changed("", "picks", after.picks or None, _CAUSE, of="game"))
    return [*events, Changed("", "did", sorted(after.did), _CAUSE, of="game")]


def _verdict(ask: ReinforceAsk, before: Account, after: Account, cards: int) -> str:
    if gains := counted(cards, "card") if cards else listed_units(after.popcorn - before.popcorn):
        return f"{after.name} gains {gains}."
    picks = counted(after.picks - before.picks, "pick")
    deeds = {"burn": f"burns a Pod for {picks}", "pass": f"passes for {picks}"}
    return f"{after.name} {deeds.get(ask.do, 'gains nothing')}."


def solve(position: GammaPosition, ask: ReinforceAsk, standings: Standings) -> Ruling:
    """Units arrive in the Fortress, and cards come from the deck. No step names a card that is drawn."""
    faults = out_of_turn(position, REINFORCE)
    if not position.state.deck:
        faults = [Step(DECK, "Only a game with the practice deck reinforces on the board.")]
    if faults:
        return Ruling(faults[0].text, {"legal": False}, tuple(faults))
    before = account_on_board(position, standings)
    after = before.copy()
    try:
        steps = list(_made(position, ask, after))
        cards = after.hand.other_cards - before.hand.other_cards
        is_short = cards > 0 and cards > deck_size(position)
        refuse_if(
            Fault(is_short, DECK, "The deck has too few cards left."), _lacks_room(position, before, after)
        )
    except RefusedError as refusal:
        return Ruling(f"{before.name} cannot do that.", {"legal": False}, tuple(refusal.reasons))
    after.did.add(ask.do)
    if ask.do == "burn" and len([store for store in _stores(position, after.name) if store.held]) > 1:
        steps.append(Step(DECK, "The book takes the Pod from the Fortress, and not from the Bioborg."))
    verdict = _verdict(ask, before, after, cards)
    answer = {"legal": True, "picks": after.picks, "units": dict(after.popcorn - before.popcorn)}
    if cards and not ask.drawn:
        needs = draw(position, cards, f"Draw {counted(cards, 'card')}.", "ask.drawn")
        return Ruling(verdict, answer, tuple(steps), needs=needs)
    after.hand.other_cards -= cards
    for card in drawn_cards(position, ask.drawn, cards):
        after.hand.add(card)
    standings.named(after.name).hand = after.hand
    steps[-1] = steps[-1].causing(*_on_the_board(position, before, after), *standings.written(_CAUSE))
    return Ruling(verdict, answer, tuple(steps))
