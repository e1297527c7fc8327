"""The worst that one enemy could do to a model, at each place that the model can advance to."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.game import Position
from rules_kit.core.options import Column, Threat
from rules_kit.core.scenario import Scenario

from ..battlefield import Battlefield
from ..pieces import RECORD, Model, Piece
from .approaches import Approaches, exposed
from .arrival import Advances, in_a_new_turn
from .ask import DangerAsk
from .candidates import Aim, Budget, budget_of, noting
from .plans import Plan, merit, priced
from .ranking import COLUMNS, as_option

HARM = "harm"
"""The figure that threats are compared by: a monster's average damage, or the chance of losing a unit."""


class Scale(NamedTuple):
    """How harm to one kind of model is shown."""

    columns: tuple[Column, ...]
    grades: tuple[str, ...]
    limits: tuple[Fraction, ...]
    """The most harm in each grade but the last."""


def scale_for(model: Model) -> Scale:
    if model.kind == "monster":
        grades = ("Up to 1 damage", "1 to 3 damage", "Over 3 damage")
        return Scale((COLUMNS[0], Column(HARM, "Avg. damage", "average")), grades, (Fraction(1), Fraction(3)))
    grades = ("Up to 50% to lose it", "50% to 90%", "Over 90%")
    return Scale((COLUMNS[0], Column(HARM, "Lost", "chance")), grades, (Fraction(1, 2), Fraction(9, 10)))


class _Blow(NamedTuple):
    """One enemy's attack, and its harm to the model in danger."""

    harm: Fraction
    aim: Aim
    budget: Budget
    plan: Plan


class Survey:
    """The threats to one model. `fatal` lists the places that it would not reach alive."""

    def __init__(self, field: Battlefield, ask: DangerAsk) -> None:
        self._ask, self._scale = ask, scale_for(field[ask.piece])
        self.lacking: list[str] = []
        """The figures for want of which an attack is left out."""
        self.fatal: list[str] = []
        self.threats: dict[str, Threat | None] = {}
        self._worst: dict[str, _Blow] = {}
        advances = Advances(field, ask.piece)
        for place in sorted(advances.routes, key=reading_order):
            there = in_a_new_turn(advances.after(place))
            if not there[ask.piece].at:
                self.fatal.append(place)
                continue
            blows = (blow for aim in self._aims(there) for blow in self._blows(aim))
            worst = max(blows, key=self._gravity, default=None)
            self.threats[place] = self._threat(worst) if worst else None
            if worst:
                self._worst[place] = worst

    def _aims(self, field: Battlefield) -> Iterator[Aim]:
        chain = exposed(field, field[self._ask.piece])
        for enemy in field.in_play:
            if enemy.is_enemy(chain[0]) and self._budget(field, enemy).action:
                yield from Approaches(field, enemy, self.lacking).aims(chain)

    def _budget(self, field: Battlefield, enemy: Model) -> Budget:
        return budget_of(field, enemy, self._ask.action_pool, self._ask.power_pool)

    def _blows(self, aim: Aim) -> Iterator[_Blow]:
        budget = self._budget(aim.field, aim.field[aim.leader])
        with noting(self.lacking):
            for one in priced(aim.ways(budget), self._ask.piece):
                harm, plan = one.most_harmful()
                if harm:
                    yield _Blow(harm, aim, budget, plan)

    def _gravity(self, blow: _Blow) -> tuple[Any, ...]:
        """Of two attacks that do the same harm, the plainer one is aimed at the model itself."""
        return blow.harm, blow.aim.target == self._ask.piece, merit(blow.plan)

    def _threat(self, blow: _Blow) -> Threat:
        option = as_option(blow.aim, blow.budget, blow.plan)
        option = replace(option, figures={**option.figures, HARM: blow.harm})
        grade = sum(blow.harm > limit for limit in self._scale.limits)
        return Threat(blow.aim.leader, blow.plan.way.leader.spaces[0], option, grade)

    def staged(self, position: Position[Piece], place: str) -> Scenario:
        """The enemy's turn, once both models have moved, with the attack asked."""
        blow = self._worst[place]
        scenario, enemy = _showing(position, blow.aim.field), blow.plan.way.leader
        if position.state.side:
            turn = {"state.side": enemy.side, "state.activation": enemy.kind, "state.phase": "attack"}
            scenario = scenario.change(turn)
        if position.state.used:
            scenario = scenario.change({"state.used": None})
        return self._threat(blow).option.move.asked_of(scenario)


def _showing(position: Position[Piece], field: Battlefield) -> Scenario:
    """The scenario with its pieces as they are on this battlefield."""
    typed = {piece.name: piece for piece in position.pieces}
    pieces = []
    for model in field.models:
        keys = {**typed.get(model.name, model.piece).as_data(), **model.record, "at": model.at}
        keys |= {"kind": model.kind} if model.is_tile else {}
        keys |= {"health": model.health or None} if model.kind == "monster" else {}
        pieces.append({key: value for key, value in keys.items() if value not in (None, RECORD.get(key))})
    return position.scenario.change({"piece": pieces})
