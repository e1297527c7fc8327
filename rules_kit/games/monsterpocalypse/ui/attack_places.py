"""Where a tap can send a piece during an attack: a landing place, or the choice that a trigger offers."""

from collections.abc import Iterator, Sequence

from rules_kit.core.game import Position
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Place

from ..attack.ask import AttackAsk
from ..attack.collisions import landing_damage, landings, power_needed
from ..attack.declared import DeclaredAttack
from ..attack.effects import COMPASS
from ..attack.hits import ahead
from ..attack.legality import power_range
from ..attack.solve import BEFORE, AttackWorkings
from ..attack.state import AttackRun, Frame, TriggerTurn
from ..choices import DECLINE, Choice
from ..geometry import aligned, footprint
from ..movement.search import ends
from ..movement.spaces import Mover
from ..pieces import Model, Piece
from ..pools import dice_text


def thrown(attack: DeclaredAttack) -> Model | None:
    """The monster that a throw or a slam has hold of."""
    leader, target = attack.leader, attack.target
    if attack.ask.has_landing and target and leader.kind == target.kind == "monster":
        return target if leader.at and target.at and aligned(leader.spaces, target.spaces) else None
    return None


def awaits_landing(ask: AttackAsk, ruling: Ruling) -> bool:
    """Whether the landing place is still to be settled."""
    return ask.has_landing and not (ask.strikes and (ask.to or ruling.answer.get("hit") is False))


def _landing_places(attack: DeclaredAttack, target: Model) -> Iterator[Place]:
    """Until the dice are rolled, a far place brings the Power Dice that it takes."""
    ask = attack.ask
    for to in landings(attack, target, ask.power if ask.strikes else power_range(attack).stop - 1):
        label, changes = f"{landing_damage(attack, target, to)} damage", {"ask.to": to}
        needed = power_needed(attack, target, to) if ask.type == "throw" else 0
        more = {"ask.power": needed} if needed > ask.power else {}
        if more:
            label += f", with {dice_text(needed, 'Power')}"
        yield Place(to, footprint(to, 2), label, changes | more, (target.spaces[0], to), over_pieces=True)


def _turn_of(choice: Choice, frame: Frame) -> TriggerTurn | None:
    return next((one for one in frame.turns if choice in one.choices), None)


def is_a_place(choice: Choice, frame: Frame) -> bool:
    """Whether the choice is of somewhere to go: a space, or the way of a push."""
    turn = _turn_of(choice, frame)
    is_push = turn is not None and bool(turn.trigger.special.effects("push")) and "N" in choice.options
    return choice.on_board or is_push


def _can_be_tapped(choice: Choice, frame: Frame) -> bool:
    """A unit that is chosen from reserves is not there to be tapped, though it is by the end of the step."""
    turn = _turn_of(choice, frame)
    field = turn.field if turn else frame.field
    on_map = (name in field.by_name and field[name].at for name in choice.options)
    return (is_a_place(choice, frame) and any(one != DECLINE for one in choice.options)) or any(on_map)


def open_choice(run: AttackRun | None, stage: str) -> tuple[Choice, Frame] | None:
    """The choice that a tap makes at a stage: the first that is undecided, or else the last.

    With no stage, it is the first undecided one of the whole attack.
    """
    if run is None or run.preview:
        return None
    frames = [frame for name, frame in run.frames.items() if stage in ("", name)]
    found = [(one, frame) for frame in frames for one in frame.choices if _can_be_tapped(one, frame)]
    undecided = [(one, frame) for one, frame in found if one.key not in run.ask.choices]
    if undecided:
        return undecided[0]
    return found[-1] if found and (stage or run.broken) else None


def _ways(turn: TriggerTurn) -> tuple[int, dict[str, tuple[str, ...]]]:
    """The width of the base that a trigger puts on a space, and if it advances, its path to each."""
    special, model = turn.trigger.special, turn.field[turn.trigger.holder.name]
    if special.effects("bring-in"):
        return 1, {}
    spaces = max((effect.spaces or model.form.spd or 0 for effect in special.effects("advance")), default=0)
    routes = ends(Mover(turn.field, model, "advance"), spaces).safest if spaces and model.at else {}
    return model.size, {at: tuple(leg.at for leg in route.legs) for at, route in routes.items()}


def _push_places(choice: Choice, turn: TriggerTurn) -> Iterator[Place]:
    """Where each push is aimed. The ruling says what stops it on the way."""
    special, start = turn.trigger.special, turn.field[turn.trigger.subject.name].spaces[0]
    most = special.effects("push")[0].spaces
    for way in COMPASS:
        path = [start]
        while len(path) <= most and (at := ahead(turn.field, path[-1], way)):
            option = way if len(path) == most else f"{way} {len(path)}"
            path.append(at)
            label = f"{special.name}, {choice.options[option]}"
            yield Place(at, footprint(at, 2), label, {("ask", "choices", choice.key): option}, (*path,), True)


def choice_places(choice: Choice, frame: Frame) -> Iterator[Place]:
    """The spaces or the models among which a trigger, or a swat, chooses."""
    turn = _turn_of(choice, frame)
    if turn and is_a_place(choice, frame) and not choice.on_board:
        yield from _push_places(choice, turn)
        return
    label, path = turn.trigger.special.name if turn else choice.key, ("ask", "choices", choice.key)
    size, ways = _ways(turn) if turn and choice.on_board else (1, {})
    for option in choice.options:
        if choice.on_board and option != DECLINE:
            yield Place(option, footprint(option, size), label, {path: option}, ways.get(option, ()), True)
        elif option in frame.field.by_name and (spaces := frame.field[option].spaces):
            yield Place(spaces[0], spaces, f"{label} at {option}", {path: option}, over_pieces=True)


def places(position: Position[Piece], ask: AttackAsk, ruling: Ruling, stage: str) -> Sequence[Place]:
    """A landing belongs to the roll, and each trigger's choice to its own step."""
    workings: AttackWorkings = ruling.workings
    target = thrown(workings.declared)
    if target and (awaits_landing(ask, ruling) or (stage == BEFORE and ruling.answer.get("hit"))):
        return list(_landing_places(workings.declared, target))
    found = open_choice(workings.run, stage)
    return list(choice_places(*found)) if found else ()
