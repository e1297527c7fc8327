"""The worst that one enemy could do to a model, at each place that the model can advance to."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.errors import ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.options import Column, Threat
from rules_kit.core.scenario import Scenario

from ..battlefield import Battlefield
from ..pieces import RECORD, Model, Piece
from .approaches import Approaches, exposed, harmful_landings
from .arrival import Advances, in_a_new_turn
from .ask import DangerAsk
from .candidates import Aim, Budget, budget_of, noting
from .plans import Plan, best_chance, merit, priced
from .ranking import COLUMNS, as_option

HARM = "harm"
"""The figure that threats are compared by: a monster's average damage, or the chance of losing a unit."""
MOST_WEIGHED = 150_000
"""The moves and attacks that one survey may weigh. A full game needs about a tenth of this."""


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
    grades = ("Up to 30% to lose it", "30% to 70%", "Over 70%")
    return Scale((COLUMNS[0], Column(HARM, "Lost", "chance")), grades, (Fraction(3, 10), Fraction(7, 10)))


class _Blow(NamedTuple):
    """One enemy's attack, and its harm to the model in danger."""

    harm: Fraction
    aim: Aim
    budget: Budget
    plan: Plan


def _worst_way(aim: Aim, budget: Budget, chain: list[Model], to_beat: Fraction) -> _Blow | None:
    """The most harmful way to make one attack, if it beats a harm that has been found already."""
    # An attack must hit its target to do anything, and a unit can be lost only once.
    needed = to_beat if chain[0].kind == "unit" else 0
    ways = aim.ways(budget, partial(harmful_landings, chain))
    hopeful = (way for way in ways if way.target is None or best_chance(way) > needed)
    found = (one.most_harmful() for one in priced(hopeful, chain[0].name))
    blows = (_Blow(harm, aim, budget, plan) for harm, plan in found if harm > to_beat)
    return max(blows, key=lambda blow: (blow.harm, merit(blow.plan)), default=None)


class Survey:
    """The threats to one model. `fatal` lists the places that it would not reach alive."""

    def __init__(self, field: Battlefield, ask: DangerAsk) -> None:
        self._ask, self._scale = ask, scale_for(field[ask.piece])
        self.lacking: list[str] = []
        """The figures for want of which an attack is left out."""
        self.fatal: list[str] = []
        self.threats: dict[str, Threat | None] = {}
        self._worst: dict[str, _Blow] = {}
        self._weighed = 0
        advances = Advances(field, ask.piece)
        for place in sorted(advances.routes, key=reading_order):
            there = in_a_new_turn(advances.after(place))
            if not there[ask.piece].at:
                self.fatal.append(place)
                continue
            worst = self._worst_on(there)
            self.threats[place] = self._threat(worst) if worst else None
            if worst:
                self._worst[place] = worst

    def _worst_on(self, field: Battlefield) -> _Blow | None:
        """Of two attacks that do the same harm, the first that is found. Monsters are tried first."""
        ask, worst = self._ask, None
        chain = exposed(field, field[ask.piece])
        enemies = (one for one in field.in_play if one.is_enemy(chain[0]))
        for enemy in sorted(enemies, key=lambda one: one.kind != "monster"):
            budget = budget_of(field, enemy, ask.action_pool, ask.power_pool)
            approaches = Approaches(field, enemy, self.lacking)
            aims = list(approaches.aims(chain)) if budget.action else []
            self._count(approaches.searched + len(aims))
            for aim in aims:
                with noting(self.lacking):
                    worst = _worst_way(aim, budget, chain, worst.harm if worst else Fraction(0)) or worst
        return worst

    def _count(self, weighed: int) -> None:
        self._weighed += weighed
        if self._weighed > MOST_WEIGHED:
            raise ScenarioError(
                f"there are too many ways to come at {self._ask.piece}. "
                f"The most allowed is {MOST_WEIGHED:,}. Try a lower spd, fewer enemies or a smaller board."
            )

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
