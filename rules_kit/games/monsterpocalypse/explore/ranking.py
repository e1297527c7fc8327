"""A model's legal attacks as options, best first.

`options_of` ranks them all. To weigh many places, give `best_option` each battlefield from `Advances.after`.
"""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from rules_kit.core.dice import Die
from rules_kit.core.moves import Move
from rules_kit.core.options import Column, Option, Spends, ranked
from rules_kit.core.words import listed, sentence

from ..attack.declared import DeclaredAttack
from ..attack.effects import COMPASS
from ..attack.hits import best_sweep
from ..attack.odds import FACES
from ..battlefield import Battlefield
from ..state import SUPPLY
from .candidates import Aim, Budget, attack_types, budget_of, landed_on, noting, targets
from .plans import Plan, best_plan, merit, priced

NOTHING = "nothing"
COLUMNS = (
    Column("hit_chance", "Hit", "chance"),
    Column("expected_damage", "Avg. damage", "average"),
    Column("expected_power_dice", "Power earned", "gain"),
)


def _ask(plan: Plan) -> dict[str, Any]:
    """The plan as an `attack` ask. It names a pool only if the state would not pay for its dice."""
    ask, dice = plan.way.ask, plan.dice
    held = budget_of(plan.way.field, plan.way.leader)
    keys = {
        "attacker": list(ask.attacker),
        "type": ask.type,
        "target": ask.target,
        "action": dice.action,
        "power": dice.power,
        "to": ask.to,
        "direction": ask.direction,
        "combo_strike": ask.combo_strike or None,
        "action_pool": ask.action_pool if dice.action > held.action else None,
        "power_pool": ask.power_pool if dice.power > held.power else None,
    }
    return {key: value for key, value in keys.items() if value is not None}


def _detail(way: DeclaredAttack) -> str:
    ask, target = way.ask, way.target
    if target is None:
        if not (victims := listed(best_sweep(way).hit)):
            return NOTHING
        return f"{COMPASS[ask.direction]} through {victims}" if ask.direction else victims
    if ask.to:
        struck = [one.name for one in landed_on(way.field, target, ask.to) if one.kind != "rubble"]
        return f"{target.name} onto {listed(struck)}" if struck else f"{target.name} to {ask.to}"
    return f"{target.name} with {listed(ask.attacker[1:])}" if ask.attacker[1:] else target.name


def hits_nothing(option: Option) -> bool:
    """Whether it is a stomp or rampage that no roll would hit anything with."""
    return not option.target and option.detail == NOTHING


def _spends(aim: Aim, budget: Budget, plan: Plan) -> Spends:
    action, power = plan.dice.action, plan.dice.power
    prices = list(priced(aim.ways(budget)))
    cheaper = []
    for price in range(action + power - 1, 0, -1):
        found = best_plan(prices, [(price - red, red) for red in range(price)])
        if found and found.worth.chance:
            cheaper.append(as_option(aim, budget, found))
    one_more = []
    for kind, more in (("Action", Budget(action + 1, power)), ("Power", Budget(action, power + 1))):
        if max(more) <= SUPPLY and (found := best_plan(priced(aim.ways(more)), [more])):
            one_more.append((f"+1 {kind} Die", as_option(aim, more, found)))
    return Spends(tuple(cheaper), tuple(one_more))


def as_option(aim: Aim, budget: Budget, plan: Plan) -> Option:
    """A plan, in the shape that every game's options have."""
    worth, kinds = plan.worth, zip(plan.dice, FACES, strict=True)
    return Option(
        Move("attack", _ask(plan), sentence(plan.way.ask.noun)),
        aim.target or "",
        _detail(plan.way),
        {"hit_chance": worth.chance, "expected_damage": worth.damage, "expected_power_dice": worth.earned},
        (*worth, -plan.dice.action - plan.dice.power),
        tuple((number, Die(f"{kind} Die", FACES[kind])) for number, kind in kinds if number),
        spends=partial(_spends, aim, budget, plan),
    )


def plan_for(aim: Aim, budget: Budget) -> Plan | None:
    """The best legal way to make one attack, if there is any."""
    return best_plan(priced(aim.ways(budget)))


def _plans(
    field: Battlefield, name: str, budget: Budget, among: Collection[str] | None, lacking: list[str]
) -> Iterator[tuple[Aim, Plan]]:
    model = field[name]
    for kind in attack_types(field, model) if budget.action else ():
        near: list[str | None] = []
        with noting(lacking):
            near = [one for one in targets(field, model, kind) if among is None or one in among]
        for target in near:
            for combined in (False, True) if model.kind == "unit" else (False,):
                aim = Aim(field, name, kind, target, combined)
                with noting(lacking):
                    if plan := plan_for(aim, budget):
                        yield aim, plan


def options_of(
    field: Battlefield,
    name: str,
    budget: Budget | None = None,
    *,
    among: Collection[str] | None = None,
    lacking: list[str] | None = None,
    even_at_nothing: bool = False,
) -> tuple[Option, ...]:
    """A model's attack of each type on each target, and the best combined attack that it can lead.

    The budget is the state's, unless one is given. With `among`, only those targets are tried. An attack that
    needs a figure which is not given is left out, and that figure is added to `lacking`.
    """
    budget = budget or budget_of(field, field[name])
    found = list(_plans(field, name, budget, among, [] if lacking is None else lacking))
    chosen = [(aim, plan) for aim, plan in found if not aim.combined]
    if teams := [(aim, plan) for aim, plan in found if aim.combined]:
        chosen.append(max(teams, key=lambda one: merit(one[1])))
    options = (as_option(aim, budget, plan) for aim, plan in chosen)
    return ranked([option for option in options if even_at_nothing or not hits_nothing(option)])


def best_option(
    field: Battlefield, name: str, budget: Budget | None = None, *, among: Collection[str] | None = None
) -> Option | None:
    """The first of `options_of`."""
    return next(iter(options_of(field, name, budget, among=among)), None)
