"""The taps and buttons of `move` in a whole game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.moves import Move
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, Place
from rules_kit.core.words import counted

from ...goes import FREE_TURN, ready
from ...movement.ask import MoveAsk
from ...movement.solve import companions
from ...pieces import GammaPiece, GammaPosition, of_kind
from ...play.moves import Moves
from ...sequence import MOVE
from .. import movement
from ..forms import asked
from .menus import deed_buttons, done_button, menu_button, move_button

_MOST_RAMS = 3


def _is_worth_asking(now: Moves, mover: GammaPiece, key: str, name: str) -> bool:
    """Where a move ends, a tap picks Pods up and a button hands them over, so those need no control."""
    there = now.position.piece(name).at
    ends = (move.ask["to"] for move in now.walks(mover, {key: name}))
    return there != mover.at and any(end != there or key == "help_up" for end in ends)


def form(position: GammaPosition) -> Iterator[Input]:
    """Whether a pile moves as one, and the errands that a piece can run on its way, without stopping."""
    mover, now = asked(position, "piece"), Moves(position)
    if mover is None or mover not in now.actors or mover.move_over:
        return
    if others := companions(position, mover):
        yield Input("ask.together", f"Move these {counted(len(others) + 1, mover.label)} together")
    if not mover.capacity:
        return
    if mover.prone:
        yield Input("ask.stand", options={"points": "Giving up 3 points", "pod": "Burning a Pod"}, chips=True)
    errands = [errand for errand in now.errands(mover) if len(errand) == 1]
    for key in ("pick_up", "give_to", "help_up") if mover.kind not in ("soldier", "veteran") else ():
        names = [one[key] for one in errands if key in one]
        away = [position.piece(name) for name in names if _is_worth_asking(now, mover, key, name)]
        if away and not any(
            position.asked(other) for other in ("pick_up", "give_to", "help_up") if other != key
        ):
            labels = {
                one.name: f"{'The Pods' if one.kind == 'pod' else one.name} in {one.at}" for one in away
            }
            yield Input(f"ask.{key}", options=labels)


def places(position: GammaPosition, ask: MoveAsk, ruling: Ruling, stage: str) -> list[Place]:
    """A tap on a Pod picks it up too."""
    found, now = list(movement.MOVE.places(position, ask, ruling, stage)), Moves(position)
    if ask.pick_up or ask.take_from or ask.give_to or ask.help_up or not position.piece(ask.piece).room:
        return found
    heaps = {heap.at: heap.name for heap in of_kind(position, "pod")}
    for index, place in enumerate(found):
        keys = {"to": place.name, "pick_up": heaps.get(place.name)}
        if keys["pick_up"] and now.ruling_on(Move("move", ask.as_data() | keys)).answer["legal"]:
            changes = {f"ask.{key}": value for key, value in keys.items()}
            found[index] = replace(place, label=f"{place.label}, picks up", changes=changes)
    return found


def _on_the_spot(now: Moves, piece: GammaPiece, ask: MoveAsk) -> Iterator[Move]:
    """What it can do where it stands. Pods change hands all at once, or singly."""
    if piece.prone:
        stays = (move for move in now.walks(piece, {}) if move.ask["to"] == piece.at)
        yield from (
            replace(one, label="Stand up") for one in stays if one.ask.get("stand", "points") == ask.stand
        )
    for errand in now.errands(piece):
        (key, name), *amount = errand.items()
        other, number = now.position.piece(name), amount[0][1] if amount else None
        if other.at != piece.at or number not in (None, 1):
            continue
        giver, taker = (piece, other) if key == "give_to" else (other, piece)
        pods = counted(number or min(giver.held, taker.room), "Pod")
        labels = {
            "pick_up": f"Pick up {pods}",
            "take_from": f"Take {pods} from {name}",
            "give_to": f"Hand {pods} to {name}",
            "help_up": f"Help {name} up",
        }
        stay = next((move for move in now.walks(piece, errand) if move.ask["to"] == piece.at), None)
        if stay:
            yield replace(stay, label=labels[key])
    trash = Move("trash", {"piece": piece.name}, "Trash the city")
    if now.ruling_on(trash).answer["legal"]:
        yield trash


def buttons(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> list[Button]:
    now, piece = Moves(position), position.piece(ask.piece)
    if position.state.winner:
        return []
    if ruling.events or now.go is None or now.step not in (MOVE, FREE_TURN):
        return deed_buttons(position, ask, ruling)
    is_over = all(unit.kind != "bioborg" for unit in ready(position, now.go)) and now.step == MOVE
    done = done_button(now, leads=is_over)
    if piece not in now.actors:
        return [done]
    own = [move_button(now, f"do-{n}", move) for n, move in enumerate(_on_the_spot(now, piece, ask))]
    escorts = list(now.escorts(piece))
    if escorts and "join" in escorts[0].ask:
        own.insert(0, move_button(now, "join", escorts[0]))
    rams = {
        position.piece(move.ask["target"]).at: move for move in now.rams(piece) if "unarmed" not in move.ask
    }
    for move in sorted(rams.values(), key=lambda one: one.label)[:_MOST_RAMS]:
        own.append(move_button(now, f"ram-{move.ask['target']}", move))
    if escorts:
        own.append(menu_button("Escort", piece.name, "Change the escort"))
    if now.step == FREE_TURN:
        own += movement.attack_buttons(position, piece)
        own += [menu_button("Weapons", piece.name, "Mount a weapon")] if any(now.refits(piece)) else []
    return [done, *own] if is_over else [*own, done]


def hint(position: GammaPosition, places: Sequence[Place]) -> str:
    who = "them all" if position.asked("together") else position.asked("piece")
    return f"Tap a lit space to send {who} there." if places else ""
