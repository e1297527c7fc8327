"""The steps of a move: what the search met, the way to a space, and why another is out of reach."""

from collections.abc import Iterator

from rules_kit.core.board.reach import reach
from rules_kit.core.events import Changed, Event, Moved
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..changes import PieceChanges
from ..pieces import GammaPiece, neighbours, of_kind, pod_stores
from ..units import PLAINS, TERRAIN_NAMES
from .errands import Errand
from .search import MoveSearch


def overview(search: MoveSearch) -> list[Step]:
    """The allowance, then the terrain that bars or stops the piece, then the Mines within reach."""
    steps = search.allowance.steps
    notes = [note for note in search.notes if note.rule != "gamma.terrain.plains" and note not in steps]
    bans = [note for note in notes if note in search.barred.values()]
    others = [note for note in notes if note not in bans]
    mined = [mine.space for mine in of_kind(search.position, "mine") if search.costs.get(mine.space)]
    mines = [step for space in dict.fromkeys(mined) for step in search.terrain.mines(space)]
    return [*steps, *bans, *others, *mines]


def _setting_out(search: MoveSearch, end: str, changes: PieceChanges) -> Iterator[Step]:
    """The allowance, with what the piece does before it leaves."""
    mover, allowance = search.mover, search.allowance
    for step in allowance.steps:
        events: list[Event] = []
        if step is allowance.standing:
            if search.ask.stand == "pod":
                _, events = changes.spend(pod_stores(search.position, mover), 1, "standing up")
            events.append(Changed(mover.name, "prone", None, "standing up"))
        elif step is allowance.leaving_pod and end != search.start:
            events += changes.leave_behind(mover)
        yield step.causing(*events)


def _helping_up(mover: GammaPiece, fallen: GammaPiece) -> Step:
    step = Step("gamma.option.stand-help", f"In {fallen.space} it helps {fallen.name} up.")
    return step.causing(Changed(fallen.name, "prone", None, f"help from {mover.name}"))


def _errand(mover: GammaPiece, errand: Errand, changes: PieceChanges) -> Step:
    other, pods = errand.other, counted(abs(errand.pods), "Pod")
    cause = f"picked up by {mover.name}" if other.kind == "pod" else "handed over"
    events = changes.add_pods(other, -errand.pods, cause) + changes.add_pods(mover, errand.pods, cause)
    if other.kind == "pod":
        text = f"it picks up {pods}."
    elif errand.pods > 0:
        text = f"it takes {pods} from {other.name}."
    elif other.kind == "fortress":
        text = f"it drops {pods} at {other.name}, and need not stop for that."
    else:
        text = f"it hands {pods} to {other.name}, who may not move after that."
        events += changes.set(other, "move_over", True, cause)
    return Step(errand.rule, f"In {other.space} {text}").causing(*events)


def _leg(search: MoveSearch, path: list[str], first: int, last: int) -> Step:
    """The move into the spaces of a path from number `first` to number `last`."""
    spaces = ", ".join(path[first : last + 1])
    count = f"Space {last}" if first == last else f"Spaces {first} to {last}"
    text = f"{count}: {spaces} ({TERRAIN_NAMES[search.grid.terrain(path[last])]})."
    effect = search.terrain.effect(path[last])
    if effect.rule != "gamma.terrain.plains":
        text += f" {effect.text}"
    return Step(effect.rule, text).causing(
        Moved(search.mover.name, tuple(path[first - 1 : last + 1]), "its move")
    )


def walk(search: MoveSearch, end: str) -> list[Step]:
    """The whole move to a space within reach, with its events. Runs of empty plains are told together."""
    path, changes = search.path(end), PieceChanges(search.position)
    steps = list(_setting_out(search, end, changes))
    if len(path) - 1 > search.costs[end]:
        steps.append(Step("gamma.faq.own-mine", "It takes a longer way, to keep clear of enemy Mines."))

    to_run, fallen = search.errands.on_the_way, search.allowance.helping

    def errands_at(number: int) -> list[Step]:
        told = []
        if fallen and path.index(fallen.space) == number:
            told.append(_helping_up(search.mover, fallen))
        while to_run and to_run[0].other.space == path[number]:
            told.append(_errand(search.mover, to_run.pop(0), changes))
        if number == len(path) - 1:
            told += [_errand(search.mover, errand, changes) for errand in search.errands.at_the_end]
        return told

    def is_plains(number: int) -> bool:
        return number < len(path) and search.grid.terrain(path[number]) == PLAINS

    steps += errands_at(0)
    first = 1
    for number in range(1, len(path)):
        happenings = search.terrain.meetings(path[number])
        if number < len(path) - 1:
            happenings += search.terrain.passing(path[number])
        happenings += errands_at(number)
        if happenings or not is_plains(number) or not is_plains(number + 1):
            steps += [_leg(search, path, first, number), *happenings]
            first = number + 1
    return steps


def _obstacle(search: MoveSearch, path: list[str]) -> Step | None:
    """The first thing that bars a path, or ends the move short of its end."""
    for number, space in enumerate(path[1:], 1):
        obstacle = search.terrain.ban(space)
        if not obstacle and number > 1:
            obstacle = search.terrain.crawl(space)
        if not obstacle and space != path[-1]:
            obstacle = search.terrain.halt(space)
        if obstacle:
            return Step(obstacle.rule, f"The direct way meets {space}. {obstacle.text}")
    return None


def why_not(search: MoveSearch, end: str) -> list[Step]:
    """Every reason that a space is out of reach."""
    rule, grid = search.allowance.steps[0].rule, search.grid
    if end in search.astray:
        return [Step("gamma.base.disarmed", f"{end} is not where its way home takes it.")]
    ban = search.terrain.ban(end)
    reasons = [ban] if ban else []
    direct = reach(
        search.start, lambda here: ((there, 1) for there in neighbours(grid, here)), len(grid.spaces)
    )
    if end not in direct.costs:
        return [*reasons, Step(rule, f"No chain of neighbouring spaces leads to {end}.")]
    if (away := direct.costs[end]) > search.spaces:
        text = f"{end} is {counted(away, 'space')} away, and it can move {search.spaces}."
        reasons.append(Step(rule, text))
        if grid.kind == "square" and grid.distance(search.start, end) < away:
            reasons.append(Step("gamma.base.map", "Spaces that touch only at a corner are not neighbours."))
    if reasons:
        return reasons
    if obstacle := _obstacle(search, direct.path(end)):
        return [obstacle, Step(rule, "No way round fits in this move.")]
    return [Step(rule, f"It cannot call on {search.goals} and still end in {end}.")]
