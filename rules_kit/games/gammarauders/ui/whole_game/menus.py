"""The buttons of `turn` in a whole game: a few likely moves, with all the others in menus behind them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules_kit.core.moves import Move
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input
from rules_kit.core.words import counted, sentence

from ... import refit
from ...goes import FREE_TURN, what_is_left
from ...hands import Hand
from ...pieces import GammaPiece, GammaPosition
from ...play.guide import at_rest, prompt
from ...play.moves import Moves
from ...players import HAND_LIMIT
from ...round.reinforce import FULL_SET, even_split
from ...sequence import BATTLE, MOVE, REBUILD, REINFORCE
from ...supply import BASE_KINDS
from ...units import POPCORN
from ...whose_turn import TurnAsk
from ..forms import verdict_or_reason
from ..movement import attack_buttons
from .tables import described

_ALL = "Other choices"
_MOST_MOUNTINGS = 2


class _Entry(NamedTuple):
    move: Move
    menu: str
    is_likely: bool = False


def _draft(move: Move) -> dict[str, Any]:
    return {"question": move.question, "ask": move.ask}


def move_button(now: Moves, name: str, move: Move, *, leads: bool = False) -> Button:
    """It makes a move at once, unless somebody has a choice to make in it, or units to share out."""
    waits = "split" in move.ask or isinstance(now.ruling_on(move).needs, Decision)
    return Button(name, move.label, _draft(move), rolls=0 if waits else 1, carries_out=not waits, leads=leads)


def menu_button(menu: str, piece: str | None, label: str = "") -> Button:
    draft = {"question": "turn", "ask": {"menu": menu, "piece": piece}}
    return Button(f"menu-{menu}", f"{label or menu}…", draft, leads=False)


def _back(now: Moves, label: str, piece: str | None = None) -> Button:
    return Button("back", label, _draft(at_rest(now, piece or "")), leads=False)


def done_button(now: Moves, *, leads: bool) -> Button:
    """While a Bioborg must still head home, it only shows why the player cannot finish."""
    if not now.ruling_on(now.done).answer["legal"]:
        return Button("done", now.done.label, _draft(now.done), leads=False)
    return move_button(now, "done", now.done, leads=leads)


def _reinforcements(now: Moves) -> Iterator[_Entry]:
    """The likely ones are the biggest set or batch of each light kind."""
    choices = list(now.reinforcements())
    own = {card.kind for card in now.state.players[now.player].reinforcements} & set(POPCORN)

    def size(move: Move) -> int:
        return len(move.ask.get("cards", ())) or move.ask.get("number", 0)

    for move, ruling in choices:
        do, kind = move.ask["do"], move.ask.get("kind", "")
        alike = (other for other, _ in choices if (other.ask["do"], other.ask.get("kind", "")) == (do, kind))
        is_biggest = move == max(alike, key=size)
        likely = {
            "burn": not now.state.picks,
            "pass": not now.state.picks,
            "play": not now.state.picks and kind in (own or BASE_KINDS) and ruling.answer["units"],
            "take": kind in ("card", *BASE_KINDS),
        }
        menu = f"{POPCORN[kind].label}s" if kind in POPCORN else "Cards" if kind else "More"
        yield _Entry(move, menu, bool(is_biggest and likely.get(do)))


def _splits(now: Moves) -> Iterator[_Entry]:
    """Each set of Any cards opens on an even split, which sliders then change."""
    for place, cards in enumerate(now.sets("any")):
        keys = {"do": "play", "cards": cards, "split": even_split(min(len(cards), FULL_SET))}
        move = Move("reinforce", keys, f"Split {counted(len(cards), 'Any card')}…")
        if now.ruling_on(move).answer.get("units"):
            yield _Entry(move, "More", place == 0 and len(cards) > 1 and not now.state.picks)


def split_form(position: GammaPosition) -> Iterator[Input]:
    """Each kind's slider goes up to what the cards would bring of that kind alone."""
    if position.asked("split") is None:
        return
    now = Moves(position)
    for kind, unit in POPCORN.items():
        alone = Move("reinforce", {"do": "play", "cards": position.asked("cards"), "kind": kind})
        most = now.ruling_on(alone).answer.get("units", {}).get(kind, 0)
        yield Input(f"ask.split.{kind}", f"{unit.label}s", span=(0, most))


def _refits(now: Moves) -> Iterator[_Entry]:
    """The likely ones gain the most."""
    gains = []
    for move in (move for piece in now.actors for move in now.refits(piece)):
        if "card" in move.ask:
            new, old = refit.exchanged(now.position, refit.RefitAsk.model_validate(move.ask), now.player)
            gains.append(((new.weapon or 0) - ((old and old.weapon) or 0), move, new.described))
        else:
            yield _Entry(move, "More", is_likely=True)
    gains.sort(key=lambda entry: -entry[0])
    for place, (gain, move, weapon) in enumerate(gains):
        yield _Entry(move, weapon, gain > 0 and place < _MOST_MOUNTINGS)


def _escorts(now: Moves, bioborg: GammaPiece) -> Iterator[_Entry]:
    for move in now.escorts(bioborg):
        kinds = move.ask.get("leave")
        yield _Entry(move, f"Leave {POPCORN[kinds[0]].label}s" if kinds else "Take Popcorn along")


def _entries(now: Moves, ask: TurnAsk) -> list[_Entry]:
    if now.step == MOVE:
        entries = list(_escorts(now, now.position.piece(ask.piece))) if ask.piece and ask.menu else []
    elif now.step == REINFORCE:
        entries = [*_reinforcements(now), *_splits(now)]
    else:
        entries = list(_refits(now)) if now.step in (REBUILD, FREE_TURN) else []
    return list({entry.move.label: entry for entry in reversed(entries)}.values())[::-1]


def _discard_buttons(now: Moves, ask: TurnAsk, decision: Decision, hand: Hand) -> Iterator[Button]:
    for place, card in hand.places().items():
        move = Move(
            "turn", ask.as_data() | {"discards": [*ask.discards, place]}, f"Discard {described(card)}"
        )
        yield move_button(now, f"discard-{place}", move)


def deed_buttons(position: GammaPosition, ask: Any, ruling: Ruling) -> list[Button]:
    """For a move that is on show and not yet made, as a hint is."""
    back = _back(Moves(position), "Do something else")
    if not ruling.answer["legal"]:
        return [back]
    return [Button("carry-out", "Make this move", rolls=1, carries_out=True), back]


def turn_buttons(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> list[Button]:
    now, needs = Moves(position), ruling.needs
    if position.state.winner or position.state.is_out_of_rounds or (ask.discards and ruling.after):
        return []
    if isinstance(needs, Decision):
        return list(_discard_buttons(now, ask, needs, ruling.workings))
    if isinstance(needs, Chance):
        return [Button("roll", needs.prompt.removesuffix("."), rolls=1)]
    if ruling.events or not ruling.answer["legal"]:
        return deed_buttons(position, ask, ruling)
    entries = list(enumerate(_entries(now, ask)))
    menus = list(dict.fromkeys(entry.menu for _, entry in entries))
    if ask.menu:
        shown = [move_button(now, f"do-{n}", one.move) for n, one in entries if one.menu == ask.menu]
        return [*(shown or (menu_button(menu, ask.piece) for menu in menus)), _back(now, "‹ Back", ask.piece)]
    entries.sort(key=lambda pair: pair[1].move.ask.get("do") in ("burn", "pass"))
    buttons = [move_button(now, f"do-{number}", one.move) for number, one in entries if one.is_likely]
    if now.step == BATTLE and ask.piece:
        buttons = attack_buttons(position, position.piece(ask.piece))
    if any(not entry.is_likely for _, entry in entries):
        buttons.append(menu_button(_ALL, ask.piece))
    is_needed = bool(now.state.picks) or now.step == BATTLE
    done = done_button(now, leads=not is_needed)
    return [*buttons, done] if is_needed else [done, *buttons]


def headline(position: GammaPosition, ask: TurnAsk, ruling: Ruling) -> str:
    now = Moves(position)
    if isinstance(ruling.needs, Decision):
        return (
            f"{ruling.needs.player} holds {counted(ruling.workings.size, 'card')}. The limit is {HAND_LIMIT}."
        )
    if position.state.winner or position.state.is_out_of_rounds:
        return prompt(now)
    if "ready" not in ruling.answer or now.go is None:
        return verdict_or_reason(ruling)
    if ask.menu:
        return f"Choose for {ask.piece or now.player}."
    return f"{sentence(now.go.title)}. {what_is_left(position, now.go)}"
