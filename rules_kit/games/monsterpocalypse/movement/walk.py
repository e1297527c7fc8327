"""Carries out one move, and tells it space by space."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..battlefield import HeldEffect
from ..damage import Damage
from ..effects import set_alight
from ..pieces import RECORD, Model
from ..pools import dice_text
from ..resolution import Resolution
from .search import Route
from .spaces import Mover, is_diagonal

_RULES = {"advance": "monpoc.base.advance", "step": "monpoc.base.step", "place": "monpoc.errata.placing"}


def _travel(mover: Mover, legs: Sequence[Route]) -> Step:
    """The sentence for a stretch of the way. The first leg is where the stretch starts."""
    names = [
        f"{leg.at} (its diagonal)" if leg.diagonal and not before.diagonal else leg.at
        for before, leg in pairwise(legs)
    ]
    cost = legs[-1].cost
    text = {
        "advance": f"It moves to {listed(names, 'then')}: {counted(cost, 'space')} counted.",
        "step": f"It steps to {listed(names, 'then')}: {dice_text(cost, 'Action')} spent.",
        "place": f"It is lifted to {names[0]}, {counted(cost, 'space')} away. That counts as moving.",
    }
    return Step(_RULES[mover.mode], text[mover.mode])


def _squeezes(mover: Mover, before: Route, leg: Route) -> bool:
    if mover.mode == "place" or not is_diagonal(before.at, leg.at):
        return False
    grid = mover.field.grid
    corners = set(grid.neighbours(before.at, diagonals=False)) & set(grid.neighbours(leg.at, diagonals=False))
    return all(mover.spot(corner).barred for corner in corners)


def _bump(before: Route, leg: Route) -> Iterator[Step]:
    if leg.bumps > before.bumps > 0:
        yield Step(
            "monpoc.model.speed-booster.speed-bump", "It gains the extra distance again in the same turn."
        )
        if all(earlier.at != leg.at for earlier in before.legs):
            yield Step("monpoc.faq.speed-boosters", "A different Speed Booster helps just as the first did.")


def kindle(run: Resolution, held: HeldEffect, name: str, tile: Model) -> None:
    """Set alight the rubble that a model has moved onto."""
    step = Step(held.rule, f"{held.special.name}: {tile.name} catches fire under {name}.")
    set_alight(run, tile, step, held.special.name, lighter=name)
    run.news.append(f"{tile.name} catches fire.")


class _Walk:
    """One move under way. Spaces where nothing happens are told with the next one where something does."""

    def __init__(self, run: Resolution, mover: Mover, route: Route, cause: str) -> None:
        self.run, self.mover, self.route, self.cause = run, mover, route, cause
        self.untold = route.legs[:1]
        self.said: set[Step] = set()
        self.left: set[str] = set()
        """Hazards that it has suffered and then left."""
        self.aimed = 0

    def catch_up(self) -> None:
        if self.untold[1:]:
            self.run.tell([_travel(self.mover, self.untold)])
            self.run.move(self.mover.model.name, (leg.at for leg in self.untold[1:]), self.cause)
            self.untold = self.untold[-1:]

    def note(self, *steps: Step) -> None:
        """Say each of these, unless it has been said in this move."""
        for step in steps:
            if step not in self.said:
                self.said.add(step)
                self.catch_up()
                self.run.tell([step])

    def _burn(self, name: str, before: Route, burn: Damage) -> None:
        self.aimed += burn.aimed
        if not burn.aimed:
            if name not in self.mover.spot(before.at).hazards:
                self.note(*burn.steps)
            return
        if name in self.left:
            self.note(Step("monpoc.base.hazard-once", f"It had left {name}, so it can be hurt again."))
        self.catch_up()
        self.run.hurt(burn)

    def _hazards(self, before: Route, leg: Route) -> None:
        mover, here = self.mover, self.mover.spot(leg.at).hazards
        for name in sorted(here):
            if mover.kindles and mover.field[name].kind == self.run.field[name].kind == "rubble":
                if name in mover.spot(before.at).hazards:
                    text = f"It stood on {name} already, so we take it that it does not move onto it."
                    self.note(Step(mover.kindles.rule, text))
                    continue
                self.catch_up()
                kindle(self.run, mover.kindles, mover.model.name, self.run.field[name])
            if name not in before.suffered:
                self._burn(name, before, mover.burn(name, stopping=leg is self.route, earlier=self.aimed))
            elif not mover.douses:
                text = f"It has not left {name}, which cannot hurt it twice."
                self.note(Step("monpoc.base.hazard-once", text))
            if mover.douses and self.run.field[name].kind == "hazard":
                self.note(Step(mover.douses.rule, f"{name} flips to its rubble side."))
                self.run.flip(name, "rubble", mover.douses.special.name)
        self.left |= before.suffered - here

    def enter(self, before: Route, leg: Route) -> None:
        self.untold.append(leg)
        self.note(*self.mover.spot(leg.at).notes)
        self._hazards(before, leg)
        if _squeezes(self.mover, before, leg):
            self.note(Step("monpoc.assume.diagonal", "A diagonal may slip between two blocked spaces."))
        if bumps := list(_bump(before, leg)):
            self.catch_up()
            self.run.tell(bumps)


def walk(run: Resolution, mover: Mover, route: Route, cause: str) -> None:
    """Make this move. The caller marks what it counts as, and then follows up any damage."""
    if route.before is None:
        run.say(_RULES[mover.mode], "It stays where it is.")
        return
    under_way = _Walk(run, mover, route, cause)
    for before, leg in pairwise(route.legs):
        under_way.enter(before, leg)
    under_way.catch_up()


def arrive(run: Resolution, name: str) -> None:
    """Deal a model that has just come into play the damage of any hazards under it."""
    model, aimed = run.field[name], 0
    if not model.is_fighter:
        return
    mover = Mover(run.field, model, "place")
    for hazard in sorted(mover.spot(model.spaces[0]).hazards):
        if mover.kindles and run.field[hazard].kind == "rubble":
            kindle(run, mover.kindles, name, run.field[hazard])
        burn = mover.burn(hazard, stopping=True, earlier=aimed)
        aimed += burn.aimed
        run.hurt(burn)


def enter_play(run: Resolution, model: Model, at: str, cause: str) -> None:
    """Put a model from reserves on a space that has room for it. It has done nothing yet."""
    run.enter(model.name, at, cause)
    if any(model.record.values()):
        text = f"{model.name} comes back as a new model, which has done nothing this turn."
        run.say("monpoc.faq.returned-model", text)
        run.mark(model.name, cause, **RECORD)
    arrive(run, model.name)
