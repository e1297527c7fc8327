"""The steps of a move: what the search met, the way to a space, and why another is out of reach."""

from collections.abc import Iterator

from rules_kit.core.board.reach import reach
from rules_kit.core.events import Changed, Event, Moved
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..pieces import GammaPiece, of_kind
from ..pods import PodCounts
from ..units import PLAINS, POPCORN, TERRAIN_NAMES
from .search import MoveSearch


def overview(search: MoveSearch) -> list[Step]:
    """The allowance, then the terrain that bars or stops the piece, then the Mines within reach."""
    steps = search.allowance.steps
    notes = [note for note in search.notes if note.rule != "gamma.terrain.plains" and note not in steps]
    bans = [note for note in notes if note in search.barred.values()]
    others = [note for note in notes if note not in bans]
    mined = [mine.space for mine in of_kind(search.position, "mine") if search.costs.get(mine.space)]
    mines = [search.terrain.meetings(space)[-1] for space in dict.fromkeys(mined)]
    return [*steps, *bans, *others, *mines]


def _setting_out(search: MoveSearch, end: str, pods: PodCounts) -> Iterator[Step]:
    """The allowance, with what the piece does before it leaves."""
    mover, allowance = search.mover, search.allowance
    for step in allowance.steps:
        events: list[Event] = []
        if step is allowance.standing:
            if search.ask.stand == "pod":
                events += pods.burn(mover, 1, "standing up")
            events.append(Changed(mover.name, "prone", None, "standing up"))
        elif step is allowance.leaving_pod and end != search.start:
            events += pods.leave_behind(mover)
        yield step.causing(*events)


def _errand(mover: GammaPiece, errand: GammaPiece, pods: PodCounts) -> Step:
    if errand.kind != "pod":
        step = Step("gamma.option.stand-help", f"In {errand.space} it helps {errand.name} up.")
        return step.causing(Changed(errand.name, "prone", None, f"help from {mover.name}"))
    cause = f"picked up by {mover.name}"
    if mover.kind in POPCORN:
        step = Step("gamma.move.pick-up-pod", f"In {errand.space} it picks up 1 Pod.")
        return step.causing(*pods.add(errand, -1, cause), Changed(mover.name, "carrying_pod", True, cause))
    rule = "gamma.option.npc-pods" if mover.kind == "gammasaurus" else "gamma.assume.carrying"
    step = Step(rule, f"In {errand.space} it picks up {counted(errand.held, 'Pod')}.")
    return step.causing(*pods.add(errand, -errand.held, cause), *pods.add(mover, errand.held, cause))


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
    path, pods = search.path(end), PodCounts(search.position)
    steps = list(_setting_out(search, end, pods))
    if len(path) - 1 > search.costs[end]:
        steps.append(Step("gamma.faq.own-mine", "It takes a longer way, to keep clear of enemy Mines."))

    def errands_at(number: int) -> list[Step]:
        here = [errand for errand in search.allowance.errands if path.index(errand.space) == number]
        return [_errand(search.mover, errand, pods) for errand in here]

    def is_plains(number: int) -> bool:
        return number < len(path) and search.grid.terrain(path[number]) == PLAINS

    steps += errands_at(0)
    first = 1
    for number in range(1, len(path)):
        happenings = search.terrain.meetings(path[number]) + errands_at(number)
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
    ban = search.terrain.ban(end)
    reasons = [ban] if ban else []
    direct = reach(
        search.start, lambda here: ((there, 1) for there in grid.neighbours(here)), len(grid.spaces)
    )
    if end not in direct.costs:
        return [*reasons, Step(rule, f"No chain of neighbouring spaces leads to {end}.")]
    if (away := direct.costs[end]) > search.spaces:
        text = f"{end} is {counted(away, 'space')} away, and it can move {search.spaces}."
        return [*reasons, Step(rule, text)]
    if reasons:
        return reasons
    if obstacle := _obstacle(search, direct.path(end)):
        return [obstacle, Step(rule, "No way round fits in this move.")]
    goal = " and ".join(errand.name for errand in search.allowance.errands)
    return [Step(rule, f"It cannot call on {goal} and still end in {end}.")]
