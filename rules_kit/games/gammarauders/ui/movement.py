"""The forms, taps, buttons and marks of `move`, and of the small deeds that its buttons lead through."""

from collections import Counter
from collections.abc import Iterator

from rules_kit.core.pictures import Mark, Overlay, Sheet, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input, Place, QuestionUi, carry_out, changed
from rules_kit.core.words import counted, listed, sentence

from .. import cities, rebuild, recover
from ..movement.allowance import riders_and_walkers, speed_of
from ..movement.ask import MoveAsk
from ..movement.search import MoveSearch
from ..movement.solve import solve
from ..movement.terrain import barred
from ..pieces import GammaPiece, GammaPosition, of_kind
from ..sequence import MOVE as MOVING
from ..sequence import out_of_turn
from ..turns import forgetting
from ..units import MONSTERS, MOST_PODS, TERRAIN_NAMES, UNITS, listed_units
from .attack import attack, open_targets
from .forms import (
    asked,
    choice_of,
    first_unit,
    leave_form,
    pick_unit,
    rearranged,
    ruling_on,
    unit_form,
    unit_question,
)

_LEGEND: dict[Tone, str] = {
    "good": "Can end here",
    "info": "Entering ends the move",
    "warn": "Meets an enemy Mine",
    "bad": "Cannot enter",
}
_TRASH = "Trash the city"
_RECOVER = "Its next turn is over: end the stun"
_REBUILD = "Burn a Pod and rebuild the Fortress"
_NEW_TURN = "Start a new turn"
_MOST_TARGETS = 3
_ERRANDS = ("ask.stand", "ask.pick_up", "ask.help_up", "ask.take_from", "ask.give_to", "ask.leave_from")


def _mark(search: MoveSearch, space: str) -> Mark:
    cost = search.costs[space]
    if not search.faults and search.hits_mine(space):
        return Mark(str(cost), "warn", _LEGEND["warn"])
    if cost and (halt := search.terrain.halt(space)):
        return Mark(str(cost), "info", halt.text)
    return Mark(str(cost))


def _overlay(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> Overlay:
    search: MoveSearch | None = ruling.workings
    if search is None or search.mover.move_over:
        return Overlay()
    marks = {space: Mark("×", "bad", ban.text) for space, ban in search.barred.items()}
    marks |= {space: _mark(search, space) for space in search.costs}
    tones = {mark.tone for mark in marks.values()}
    legend = {tone: text for tone, text in _LEGEND.items() if tone in tones}
    if ask.to and ask.to not in search.costs and not search.faults:
        marks[ask.to] = Mark("×", "bad", "Out of reach", always=True)
        legend["bad"] = "Cannot enter, or out of reach" if search.barred else "Out of reach"
    trails = (Trail(tuple(ruling.answer["path"]), "good"),) if ruling.answer.get("spaces") else ()
    return Overlay(marks, trails, legend, mover=search.mover.name)


def _places(position: GammaPosition, ask: MoveAsk, ruling: Ruling, stage: str) -> list[Place]:
    """A tap on a piece chooses or attacks it if it can. On any other piece, it sends the mover there."""
    search: MoveSearch | None = ruling.workings
    if search is None or search.faults:
        return []
    taken = {piece.at for piece in of_kind(position, *UNITS) if not out_of_turn(position, MOVING, piece)}
    taken |= {position.piece(name).at for name in open_targets(position, search.mover.name)}
    has_limit = UNITS[search.mover.kind].speed is not None
    places = []
    for space in search.costs:
        if space == search.start:
            continue
        path = search.path(space)
        label = f"{len(path) - 1} of {search.spaces}" if has_limit else counted(len(path) - 1, "space")
        if search.hits_mine(space):
            label += ", meets a Mine"
        elif search.terrain.halt(space):
            label += ", must stop"
        places.append(Place(space, (space,), label, {"ask.to": space}, path, over_pieces=space not in taken))
    return places


def _click(position: GammaPosition, space: str) -> Changes | None:
    """A tap on the space that it set out from takes the move back."""
    mover = asked(position, "piece")
    if mover and mover.at != space:
        return {"ask.to": space}
    return {"ask.to": None} if position.asked("to") else None


def _mend(before: GammaPosition, after: GammaPosition) -> Changes:
    """Another piece starts afresh. An errand that rules out the space to go to drops that space."""
    if changed(before, after, "ask.piece"):
        return {"ask": {"piece": after.asked("piece")}}
    if changed(before, after, "board.grid") or asked(after, "piece") in rearranged(before, after):
        return {"ask.to": None}
    if changed(before, after, *_ERRANDS) and after.asked("to"):
        ruling = ruling_on(after, "move")
        if ruling and not ruling.answer["legal"]:
            return {"ask.to": None}
    return {}


def _deeds(ask: MoveAsk, search: MoveSearch) -> list[tuple[str, str]]:
    """All that a move does, each as a verb and the words that follow it."""
    deeds = {
        ("stand", "up"): search.allowance.standing,
        ("move", f"to {ask.to}"): ask.to != search.start,
        ("pick", f"up {ask.pick_up}"): ask.pick_up,
        ("help", f"{ask.help_up} up"): ask.help_up,
        ("take", f"from {ask.take_from}"): ask.take_from,
        ("hand", f"over to {ask.give_to}"): ask.give_to,
    }
    return [deed for deed, wanted in deeds.items() if wanted]


def _headline(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> str:
    """A move that can go nowhere gives its first reason, and one with errands names them."""
    search: MoveSearch | None = ruling.workings
    if search and search.faults:
        return search.faults[0].text
    if search and search.mover.move_over and ask.to != search.start:
        return f"{ask.piece} can move no more this turn."
    if search and ask.to is None and (ends := len(set(search.costs) - {search.start})) > 2:
        if UNITS[search.mover.kind].speed is None:
            return f"{ask.piece} can fly to any of {ends} spaces."
        return f"{ask.piece} moves up to {counted(search.spaces, 'space')}. It has {ends} to choose from."
    deeds = _deeds(ask, search) if search and ruling.events else []
    if all(verb == "move" for verb, _ in deeds) or ruling.answer["mines"]:
        return ruling.verdict
    first, *others = (f"{verb}s {rest}" for verb, rest in deeds)
    return f"{ask.piece} {first}. It also {listed(others)}." if others else f"{ask.piece} {first}."


def _move_button(name: str, ask: MoveAsk, ruling: Ruling) -> list[Button]:
    """The button that makes a move that has its `to`, if the move is legal and does anything."""
    if not ruling.events:
        return []
    label = sentence(listed(map(" ".join, _deeds(ask, ruling.workings))))
    return [Button(name, label, {"ask.to": ask.to, "ask.pick_up": ask.pick_up}, carries_out=True)]


def _move_buttons(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> Iterator[Button]:
    """With no space chosen, they offer what the piece can do where it stands."""
    if not ruling.answer["legal"]:
        return
    standings = ruling.workings.standings
    if ask.to is None:
        ask = ask.model_copy(update={"to": position.piece(ask.piece).space})
        ruling = solve(position, ask, standings)
        if ruling.answer.get("spaces"):  # An errand elsewhere would make it a walk there and back.
            return
    yield from _move_button("move", ask, ruling)
    heaps = [heap for heap in of_kind(position, "pod") if heap.at == ask.to]
    if heaps and ruling.answer["legal"] and not ask.pick_up:
        with_pod = ask.model_copy(update={"pick_up": heaps[0].name})
        yield from _move_button("pick-up", with_pod, solve(position, with_pod, standings))


def attack_buttons(position: GammaPosition, unit: GammaPiece) -> list[Button]:
    return [
        Button(f"attack-{target}", f"Attack {target}", attack(position, unit.name, target) or {})
        for target in open_targets(position, unit.name)[:_MOST_TARGETS]
    ]


def rebuild_button(unit: GammaPiece) -> Button:
    return Button("rebuild", _REBUILD, {"question": "rebuild", "ask": {"piece": unit.name}}, carries_out=True)


def _buttons(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> list[Button]:
    if ruling.workings is None:  # Nothing can be done in this position.
        return []
    position = ruling.workings.position  # It also knows who has passed on the ledger.
    mover = position.piece(ask.piece)
    buttons = list(_move_buttons(position, ask, ruling))
    if ask.to not in (None, mover.at) and ruling.answer["legal"]:
        return buttons
    if cities.solve(position, cities.TrashAsk(piece=mover.name), ruling.workings.standings).answer["legal"]:
        draft = {"question": "trash", "ask": {"piece": mover.name}}
        same_move = {"question": "move", "ask": ask.as_data()}
        buttons.append(Button("trash", _TRASH, draft, carries_out=True, then=lambda _: same_move))
    if position.state.step:  # The rest belong to other steps, or happen by themselves.
        return buttons
    buttons += attack_buttons(position, mover)
    if recover.solve(position, recover.RecoverAsk(piece=mover.name)).answer["legal"]:
        draft = {"question": "recover", "ask": {"piece": mover.name}}
        buttons.append(Button("recover", _RECOVER, draft, carries_out=True))
    if not rebuild.faults_of(position, mover):
        buttons.append(rebuild_button(mover))
    if forgetting(position):
        draft = {"question": "new-turn", "ask": {"piece": mover.name}}
        buttons.append(Button("new-turn", _NEW_TURN, draft, carries_out=True, leads=False))
    return buttons


def _limits(position: GammaPosition, ask: MoveAsk, ruling: Ruling) -> Sheet | None:
    search: MoveSearch | None = ruling.workings
    if search is None or not search.mover.escort:
        return None
    mover = search.mover

    def row(label: str, speed: int | None, kinds: list[str]) -> tuple[str, str, str]:
        shut = []
        for letter, name in TERRAIN_NAMES.items():
            if any(barred(position, kind, letter) for kind in kinds):
                shut.append(name)
        return label, "any" if speed is None else str(speed), ", ".join(shut) or "nothing"

    riders, walkers = riders_and_walkers(mover)
    rows = [row(mover.name, UNITS[mover.kind].speed, [mover.kind])]
    for kind, number in Counter(walkers).items():
        rows.append(row(listed_units({kind: number}), speed_of(kind, search.army_cards), [kind]))
    if riders:
        rows.append((counted(len(riders), "passenger"), "carried", "nothing"))
    rows.append(row("Together", search.allowance.spaces, walkers))
    return Sheet("Who sets which limit", ("Who", "Spaces", "Cannot enter"), tuple(rows), len(rows) - 1)


def _form(position: GammaPosition) -> list[Input]:
    mover, given = asked(position, "piece"), position.scenario.get("ask", {})
    inputs = unit_form(position)
    if (mover and mover.prone) or "stand" in given:
        inputs.append(
            Input("ask.stand", options={"points": "Giving up 3 points", "pod": "Burning a Pod"}, chips=True)
        )
    fallen = [piece for piece in of_kind(position, "bioborg") if piece.prone and piece is not mover]
    inputs += choice_of(position, "pick_up", of_kind(position, "pod"))
    inputs += choice_of(position, "help_up", fallen)
    return inputs + _hand_over_form(position, mover) + leave_form(position, mover)


def _hand_over_form(position: GammaPosition, mover: GammaPiece | None) -> list[Input]:
    others = []
    if mover and mover.capacity:
        others = [piece for piece in position.pieces if piece.at and piece.capacity and piece is not mover]
    gains = position.asked("pick_up") or position.asked("take_from")
    has_pods = bool(mover and mover.held) or gains
    inputs = choice_of(position, "take_from", [piece for piece in others if piece.held])
    inputs += choice_of(position, "give_to", others if has_pods else [])
    numbers = {str(number): str(number) for number in range(1, MOST_PODS + 1)}
    several = mover is not None and mover.kind in MONSTERS
    for key, wanted in (("take", gains), ("give", position.asked("give_to"))):
        if (several and wanted) or position.asked(key):
            inputs.append(Input(f"ask.{key}", options=numbers))
    if gains and position.asked("give_to"):
        inputs.append(Input("ask.give_first"))
    return inputs


def _trash_overlay(position: GammaPosition, ask: cities.TrashAsk, ruling: Ruling) -> Overlay:
    tone: Tone = "good" if ruling.answer["legal"] else "bad"
    note = "Can be trashed" if ruling.answer["legal"] else "Cannot be trashed"
    outline = Trail((position.piece(ask.piece).space,), tone, outline=True)
    return Overlay(trails=(outline,), legend={tone: note})


def _trash_buttons(position: GammaPosition, ask: cities.TrashAsk, ruling: Ruling) -> list[Button]:
    return carry_out(ruling, "trash", _TRASH, then=lambda _: {"question": "trash", "ask": ask.as_data()})


MOVE: QuestionUi[GammaPiece, MoveAsk] = QuestionUi(
    form=_form,
    suggest=first_unit,
    mend=_mend,
    pick=pick_unit,
    places=_places,
    click=_click,
    roams=True,
    hint="Tap a piece, then a space.",
    buttons=_buttons,
    headline=_headline,
    overlay=_overlay,
    figures={"limits": _limits},
)
TRASH = unit_question(buttons=_trash_buttons, overlay=_trash_overlay, plays_out=False)
RECOVER = unit_question(buttons=lambda _, __, ruling: carry_out(ruling, "recover", _RECOVER))
REBUILD = unit_question(buttons=lambda _, __, ruling: carry_out(ruling, "rebuild", _REBUILD))
NEW_TURN = unit_question(buttons=lambda _, __, ruling: carry_out(ruling, "new-turn", _NEW_TURN))
