"""The questions outside attacks: what each asks, and how a reader plays with it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Name, PieceName, Schema, SpaceName, match
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, Input

from ..actions.effects import EFFECTS, Act, Pool
from ..actions.solve import act, actions_of, short, special_for
from ..battlefield import battlefield
from ..lookup import CARD
from ..movement import solve as moves
from ..movement.spaces import Edition, Terms
from ..outcome import carry_out, ruling_on
from ..pieces import Model, Piece
from ..relations import relate
from ..turn import holdings
from .forms import asked, choice, click_to, filled, models_of, sides_of, terms_form

Via = Annotated[tuple[SpaceName, ...], Field(max_length=4)]
Place = Position[Piece]


class Advance(Terms):
    piece: PieceName = Field(title="Who advances")
    to: SpaceName | None = Field(default=None, title="To")
    via: Via = Field(default=(), title="By way of")


class Steps(Edition):
    piece: PieceName = Field(title="Who steps")
    dice: Pool = Field(title="Action Dice to spend")
    to: SpaceName | None = Field(default=None, title="To")
    via: Via = Field(default=(), title="By way of")


class Placing(Edition):
    piece: PieceName = Field(title="Who is placed")
    spaces: Count = Field(title="Within this many spaces")
    to: SpaceName | None = Field(default=None, title="To")


class Relation(Schema):
    piece: PieceName = Field(title="This model")
    other: PieceName = Field(title="And this one")


class PowerUp(Schema):
    side: Name = Field(title="Who powers up")
    power_pool: Pool = Field(default=0, title="Power Dice that you hold")
    enemy_power_pool: Pool = Field(default=0, title="Power Dice that they hold")


class Spawn(Schema):
    piece: PieceName = Field(title="Unit to spawn")
    to: SpaceName | None = Field(default=None, title="Spawn point")
    shove: SpaceName | None = Field(default=None, title="Move the unit there to")
    pool: Pool | None = Field(default=None, title="Action Dice in the Unit Pool")


def _advance(position: Place, ask: Advance) -> Ruling:
    field = battlefield(position)
    return ruling_on(position, moves.advance(field, field[ask.piece], ask, ask.to, ask.via))


def _step(position: Place, ask: Steps) -> Ruling:
    field = battlefield(position)
    return ruling_on(position, moves.step(field, field[ask.piece], ask, ask.dice, ask.to, ask.via))


def _place(position: Place, ask: Placing) -> Ruling:
    field = battlefield(position)
    return ruling_on(position, moves.place(field, field[ask.piece], ask, ask.spaces, ask.to))


def _act(position: Place, ask: Act) -> Ruling:
    if ask.side:
        match("side", ask.side, sides_of(position) or [ask.side])
    return ruling_on(position, act(battlefield(position), ask), ask.bring)


def _relation(position: Place, ask: Relation) -> Ruling:
    field = battlefield(position)
    for name in (ask.piece, ask.other):
        if not field[name].at:
            raise MissingInputError(f"piece {quoted(name)}, at: it must be on the map for this question.")
    deed = relate(field, field[ask.piece], field[ask.other])
    return Ruling(deed.verdict, deed.answer, tuple(deed.steps), deed.overlay)


def _power_up(position: Place, ask: PowerUp) -> Ruling:
    side = match("side", ask.side, sides_of(position) or [ask.side])
    return ruling_on(
        position, holdings.power_up(battlefield(position), side, ask.power_pool, ask.enemy_power_pool)
    )


def _spawn(position: Place, ask: Spawn) -> Ruling:
    field = battlefield(position)
    return ruling_on(
        position, holdings.spawn(field, field[ask.piece], ask.to, ask.shove, ask.pool), ask.piece
    )


def _on_map(*kinds: str) -> Callable[[Model], bool]:
    return lambda model: bool(model.at) and model.kind in kinds


def _in_reserves(model: Model) -> bool:
    return model.kind == "unit" and not model.at


def _moving(
    title: str, ask: type[Schema], solve: Any, kinds: tuple[str, ...], **numbers: int
) -> Question[Piece, Any]:
    """A question about one model's move. `numbers` are its other inputs, each with a suggested value."""

    def form(position: Place) -> Sequence[Input]:
        sliders = (Input(f"ask.{key}", span=(0, 10)) for key in numbers)
        terms = terms_form(position, asked(position, "piece"), advancing=ask is Advance)
        return [choice(position, "piece", _on_map(*kinds)), *sliders, *terms]

    def actions(position: Place, asking: Any, ruling: Ruling) -> Sequence[Button]:
        left = {"ask.dice": asking.dice - ruling.answer.get("cost", 0)} if ask is Steps else {}
        return carry_out("Make this move", ruling, {"ask.to": None, "ask.via": None, **left})

    return Question(
        title,
        ask,
        solve,
        form=form,
        suggest=lambda position: filled(position, piece=_on_map(*kinds), **numbers),
        click=lambda position, space: click_to(position, asked(position, "piece"), space),
        hint="Click a space to see the way there. For a monster, click where its top left should end.",
        actions=actions,
    )


def _action_inputs(position: Place) -> tuple[str, ...]:
    actor, name = asked(position, "piece"), position.scenario.get("ask.action")
    effect = special_for(actor, str(name)).effect if actor and name else ""
    return EFFECTS[effect][1] if effect in EFFECTS else ()


def _action_form(position: Place) -> Sequence[Input]:
    actor, needs = asked(position, "piece"), _action_inputs(position)
    names = {short(name): short(name) for name in actions_of(actor)} if actor else {}
    inputs = [
        choice(position, "piece", lambda model: bool(actions_of(model))),
        Input("ask.action", options=names),
    ]
    pieces = {
        "target": lambda model: bool(model.at) and not model.is_objective,
        "bring": lambda model: not model.at,
    }
    inputs += (
        choice(position, key, pieces[key]) if key in pieces else Input(f"ask.{key}")
        for key in needs
        if key != "to"
    )
    return [
        *inputs,
        Input("ask.activation"),
        Input("ask.pool", default=10),
        Input("ask.used"),
        Input("ask.errata"),
    ]


def _action_suggestion(position: Place) -> Changes:
    changes = dict(filled(position, piece=lambda model: bool(actions_of(model))))
    actor = asked(position, "piece") or next((one for one in models_of(position) if actions_of(one)), None)
    name = position.scenario.get("ask.action") or next(map(short, actions_of(actor) if actor else ()), None)
    if not actor or not name:
        return changes
    effect = special_for(actor, str(name)).effect
    wanted: dict[str, dict[str, Any]] = {
        "ignite": {"target": _on_map("rubble", "hazard")},
        "tectonic-shift": {"target": _on_map("monster")},
        "transport": {"bring": _in_reserves},
        "empower": {"target": _on_map("unit"), "bring": _in_reserves},
        "retrofit": {"bring": lambda model: model.kind == "building" and not model.at},
        "propaganda": {"die_to": "unit-pool", "enemy_unit_pool": 5},
    }
    return {**changes, **filled(position, action=name, **wanted.get(effect, {}))}


def _action_click(position: Place, space: str) -> Changes | None:
    mover = asked(position, "target") or asked(position, "piece")
    return click_to(position, mover, space) if "to" in _action_inputs(position) else None


def _action_buttons(position: Place, ask: Act, ruling: Ruling) -> Sequence[Button]:
    paid = {} if ask.pool is None else {"ask.pool": ask.pool - ruling.answer.get("dice", 0)}
    moved = {"ask.enemy_unit_pool": ruling.answer.get("enemy_unit_pool", ask.enemy_unit_pool)}
    return carry_out("Do it", ruling, {"ask.to": None, "ask.used": min(ask.used + 1, 2), **paid, **moved})


def spawn_click(position: Place, space: str) -> Changes | None:
    """The first click picks a spawn point. If a unit stands there, the next says where it goes."""
    field, to = battlefield(position), position.scenario.get("ask.to")
    if any(one.kind == "spawn-point" for one in field.under([space])):
        return {"ask.to": space, "ask.shove": None}
    blocked = any(one.kind == "unit" for one in field.under([str(to).upper()]))
    return {"ask.shove": space} if blocked else None


def _spawn_buttons(position: Place, ask: Spawn, ruling: Ruling) -> Sequence[Button]:
    waiting = (one.name for one in models_of(position) if _in_reserves(one) and one.name != ask.piece)
    paid = {} if ask.pool is None else {"ask.pool": ask.pool - ruling.answer.get("dice", 0)}
    return carry_out(
        "Spawn it", ruling, {"ask.to": None, "ask.shove": None, "ask.piece": next(waiting, ask.piece), **paid}
    )


def _relation_suggestion(position: Place) -> Changes:
    names = [model.name for model in models_of(position) if model.at]
    return filled(position, piece=names[0], other=names[-1]) if names else {}


QUESTIONS: dict[str, Question[Piece, Any]] = {
    "advance": _moving("Where can it advance?", Advance, _advance, ("unit", "monster")),
    "step": _moving("Where can a monster step?", Steps, _step, ("monster",), dice=2),
    "place": _moving("Where can it be placed?", Placing, _place, ("unit", "monster", "asset"), spaces=3),
    "action": Question(
        "Can it use this Action?",
        Act,
        _act,
        form=_action_form,
        suggest=_action_suggestion,
        click=_action_click,
        hint="If the Action moves or brings in a model, click the space for it.",
        actions=_action_buttons,
    ),
    "relation": Question(
        "Are they adjacent, base-to-base or aligned?", Relation, _relation, suggest=_relation_suggestion
    ),
    "power-up": Question(
        "How many Power Dice for powering up?",
        PowerUp,
        _power_up,
        form=lambda position: [
            Input("ask.side", options={side: side.title() for side in sides_of(position)}),
            Input("ask.power_pool"),
            Input("ask.enemy_power_pool"),
        ],
        suggest=lambda position: filled(position, side=next(iter(sides_of(position)), None)),
    ),
    "spawn": Question(
        "Can this unit spawn?",
        Spawn,
        _spawn,
        form=lambda position: [choice(position, "piece", _in_reserves), Input("ask.pool", default=10)],
        suggest=lambda position: filled(position, piece=_in_reserves),
        click=spawn_click,
        hint="Click a spawn point. If a unit stands there, click where it should go.",
        actions=_spawn_buttons,
    ),
    "card": CARD,
}
