"""The battlefield as it would be once a model had advanced, or once a new turn had begun."""

from dataclasses import replace

from ..battlefield import Battlefield
from ..movement.effects import EFFECTS
from ..movement.explain import speed
from ..movement.moves import barred_from_advancing, move
from ..movement.search import Ends, Route, ends
from ..movement.spaces import Mover
from ..pieces import RECORD
from ..resolution import Resolution


class Advances:
    """Where one model on the map may end its normal advance. Its own space is first."""

    def __init__(self, field: Battlefield, name: str) -> None:
        self.field, self.model = field, field[name]
        model, here = self.model, self.model.spaces[0]
        self._mover = Mover(field, model, "advance")
        free = model.is_fighter and not model.piece.advanced and not barred_from_advancing(model)
        self._spd = speed(field, model)[0] if free else 0
        stays = {here: Route(here)}
        self._ends = ends(self._mover, self._spd) if free else Ends(stays, stays)
        self.routes = self._ends.safest
        self._advanced = replace(model, piece=model.piece.model_copy(update={"advanced": True}))

    def mishaps(self, to: str) -> tuple[int, frozenset[str]]:
        """The damage that it takes on the way, and the tiles that it may put out or set alight."""
        route, mover = self.routes[to], self._mover
        legs = route.legs if mover.douses or mover.kindles else []
        return route.damage, frozenset(name for leg in legs for name in mover.spot(leg.at).hazards)

    def after(self, to: str) -> Battlefield:
        """The battlefield once it has gone there by the safest way. A hazard may have destroyed it."""
        if to == self.model.at:
            return self.field
        if not any(self.mishaps(to)) and not self.model.piece.combo_earned:
            return self.field.put(self._advanced.moved(to))
        run = Resolution(self.field, self.model.side, {})
        move(run, self._mover, self._spd, to, counts_as="advanced", effects=EFFECTS, found=self._ends)
        run.lapse_combos()
        return run.field


def in_a_new_turn(field: Battlefield) -> Battlefield:
    """The same battlefield, on which no model has done anything yet."""
    models = (
        replace(model, piece=model.piece.model_copy(update=RECORD)) if any(model.record.values()) else model
        for model in field.models
    )
    return replace(field, models=tuple(models), state=field.state.model_copy(update={"used": ()}))
