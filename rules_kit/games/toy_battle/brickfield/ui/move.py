"""Where a tap can send a brickman, and how its move looks from above and from the side."""

from collections.abc import Iterable
from itertools import takewhile

from rules_kit.core.pictures import Chart, Overlay, RefusedStep, Series, Tone, Trail
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Place, QuestionUi
from rules_kit.core.words import counted
from rules_kit.games.toy_battle.common.state import in_game
from rules_kit.games.toy_battle.common.ui.move import (
    click_move,
    cost_label,
    cost_mark,
    ends_of_the_way,
    mend_move,
    move_buttons,
    move_form,
    move_headline,
    movement_meter,
    out_of_reach_mark,
    suggest_move,
)

from ..movement.explain import Stride
from ..movement.search import climbs_bricks
from ..movement.solve import MoveAsk, MoveWorkings
from ..pieces import PLATES_PER_BRICK, BrickPosition, Stance, stance_name


def _best_stances(workings: MoveWorkings, stances: Iterable[Stance]) -> dict[str, tuple[int, bool, Stance]]:
    """For each pip, the first of the cheapest stances with a leg on it, dry if that is no dearer.

    Each comes after its cost and whether it is prone. The pips under the brickman are left out.
    """
    prone_stances = set(workings.prone)
    best: dict[str, tuple[int, bool, Stance]] = {}
    for stance in stances:
        outcome = workings.ends[stance], stance in prone_stances
        for pip in stance:
            if pip not in best or outcome < best[pip][:2]:
                best[pip] = *outcome, stance
    return {pip: found for pip, found in best.items() if found[0]}


def _places(position: BrickPosition, ask: MoveAsk, ruling: Ruling, stage: str) -> list[Place]:
    """The best stance for each pip that a leg can get to. In Tag every other stance follows."""
    allowance = ruling.answer["allowance"]
    workings: MoveWorkings = ruling.workings
    ways = workings.search.ways(workings.ends)
    offered = [(pip, stance) for pip, (_, _, stance) in _best_stances(workings, ways).items()]
    if in_game(position):
        offered += ((pip, stance) for stance in ways if workings.ends[stance] for pip in stance)
    places, prone = [], set(workings.prone)
    for pip, stance in dict.fromkeys(offered):
        name, legs = stance_name(stance), stance if pip == stance[0] else stance[::-1]
        label = cost_label(workings.ends[stance], allowance, prone=stance in prone)
        places.append(Place(name, legs, label, {"ask.to": name}, ways[stance]))
    return places


def _pip_before(stride: Stride, pip: str) -> str:
    """Where the arrow comes from: a pip that the stride kept a leg on, or else where the same leg was."""
    kept = [one for one in stride.here if one in stride.there]
    if pip in kept:
        return pip
    if kept:
        return kept[0]
    return stride.here[stride.there.index(pip)]


def _way(workings: MoveWorkings) -> list[str]:
    """A pip of each stance of the way, the start first."""
    backward = [workings.goal[0]]
    for stride in reversed(workings.strides):
        backward.append(_pip_before(stride, backward[-1]))
    return backward[::-1]


def _trails(workings: MoveWorkings, tone: Tone) -> list[Trail]:
    """A path with what has been spent at each pip. From a forbidden climb on, it has no costs."""
    if not workings.strides:
        return []
    way, allowed = _way(workings), list(takewhile(lambda stride: not stride.fault, workings.strides))
    spent = {pip: stride.spent for pip, stride in zip(way[1:], allowed, strict=False) if pip != way[0]}
    trails = [Trail((way[0], *spent), tone, costs=tuple(spent.values()))] if spent else []
    beyond = tuple(dict.fromkeys(way[len(allowed) :]))
    return [*trails, Trail(beyond, tone)] if beyond[1:] else trails


def _refused_step(workings: MoveWorkings, climb_limit: float) -> RefusedStep | None:
    """The first climb or drop on the way that is not allowed."""
    for index, stride in enumerate(workings.strides):
        if stride.fault:
            limit = f"the limit is {climb_limit:g}" if stride.fault == "too-high" else "over one brick"
            way = _way(workings)
            return RefusedStep(way[index], way[index + 1], f"{counted(abs(stride.rise), 'plate')}: {limit}")
    return None


def _overlay(position: BrickPosition, ask: MoveAsk, ruling: Ruling) -> Overlay:
    workings: MoveWorkings = ruling.workings
    best = _best_stances(workings, workings.ends)
    marks = {pip: cost_mark(cost, prone) for pip, (cost, prone, _) in best.items()}
    legend: dict[Tone, str] = {"good": "A leg can end here"}
    if workings.prone:
        legend["warn"] = "Can end here, but prone"
    refused = workings.goal and not ruling.answer["legal"]
    if refused:
        marks |= dict.fromkeys(workings.goal, out_of_reach_mark(ruling))
        legend["bad"] = "Out of reach"
    elif strides := workings.strides:
        marks |= ends_of_the_way(marks, strides[0].here, strides[-1].there)
    return Overlay(
        marks,
        tuple(_trails(workings, "bad" if refused else "good")),
        legend,
        (movement_meter(ruling),),
        mover=ask.piece,
        refused_step=_refused_step(workings, position.piece(ask.piece).climb_limit),
    )


def _headline(position: BrickPosition, ask: MoveAsk, ruling: Ruling) -> str:
    workings: MoveWorkings = ruling.workings
    refused = next((stride for stride in workings.strides if stride.fault), None)
    if refused is None:
        return move_headline(ask, ruling, "pip")
    way = "climb" if refused.rise > 0 else "drop"
    limit = f"{position.piece(ask.piece).climb_limit:g}" if refused.fault == "too-high" else "1 brick"
    return f"That {way} is too big. It is {counted(abs(refused.rise), 'plate')}, and the limit is {limit}."


def _limit_level(stride: Stride, most: float) -> float:
    """The level that a stride would reach if it climbed or dropped by so many plates."""
    start = stride.footing_here.level
    return max(0, start - most) if stride.rise < 0 else start + most


def _side_view(position: BrickPosition, ask: MoveAsk, ruling: Ruling) -> Chart | None:
    """The ground under each stance of the way, against the most that each step could climb or drop."""
    workings: MoveWorkings = ruling.workings
    strides = workings.strides
    if not any(stride.rise for stride in strides):
        return None
    climb_limit = position.piece(ask.piece).climb_limit
    one_at_a_time = position.readings.peek("brick-climb") == "one-brick"
    ground: list[float | None] = [strides[0].footing_here.level]
    too_big: list[float | None] = [None]
    half_height: list[float | None] = [None]
    one_brick: list[float | None] = [None]
    for stride in strides:
        level = stride.footing_there.level
        ground.append(None if stride.fault else level)
        too_big.append(level if stride.fault else None)
        half_height.append(_limit_level(stride, climb_limit))
        limited = one_at_a_time and climbs_bricks(stride.footing_here, stride.footing_there)
        one_brick.append(_limit_level(stride, PLATES_PER_BRICK) if limited else None)
    series = (
        Series("Ground", tuple(ground)),
        Series("Too big a step", tuple(too_big)),
        Series("Limit: half its height", tuple(half_height), "limit"),
        Series("Limit: one brick", tuple(one_brick), "line"),
    )
    in_use = tuple(one for one in series if any(value is not None for value in one.values))
    labels = tuple(_way(workings))
    return Chart("The way there, from the side", "Each step", "Height in plates", labels, in_use)


MOVE_UI = QuestionUi(
    form=move_form,
    suggest=suggest_move,
    mend=mend_move,
    places=_places,
    click=click_move,
    roams=True,
    hint="Tap a pip to move there.",
    buttons=move_buttons,
    headline=_headline,
    overlay=_overlay,
    figures={"side-view": _side_view},
)
