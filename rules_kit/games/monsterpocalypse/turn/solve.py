"""A turn in progress: its activation, phase and pools (rulebook, pp. 26–27).

What a model does in a phase is ruled by that deed's own question, whose ask sits inside this one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from rules_kit.core import limits
from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Name, Schema, fold, match
from rules_kit.core.input.validate import read_ask
from rules_kit.core.pictures import Meter, Overlay
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed, sentence

from ..actions.effects import Act, Activation, Phase, Pool
from ..actions.solve import short
from ..attack.ask import DECLINE, Attack
from ..outcome import POOL, action_dice, pool_meters
from ..pieces import Piece
from ..specials import specials, standard_name
from ..ui.attack import ATTACK
from ..ui.deeds import QUESTIONS, Advance, Spawn, Steps
from ..ui.forms import models_of, sides_of

RULE = "monpoc.base.turn"
PHASES: Mapping[str, tuple[Phase, ...]] = {
    "unit": ("spawn", "advancement", "attack", "push"),
    "monster": ("power", "advancement", "attack", "push"),
}
DEEDS: Mapping[str, tuple[str, ...]] = {
    "spawn": ("spawn",),
    "advance": ("advancement",),
    "attack": ("attack",),
    "step": ("advancement", "attack"),
    "action": ("advancement", "attack"),
}
"""What a model can do, and in which phases."""


class Turn(Schema):
    """The pools belong to the player whose turn it is, and start as they do in a new game."""

    side: Name = Field(title="Whose turn")
    activation: Activation | None = Field(default=None, title="Activation")
    phase: Phase | None = Field(default=None, title="Phase")
    unit_pool: Pool = Field(default=POOL, title="Action Dice in the Unit Pool")
    power_pool: Pool = Field(default=0, title="Dice in the Power Pool")
    enemy_unit_pool: Pool = Field(default=POOL, title="Action Dice in their Unit Pool")
    enemy_power_pool: Pool = Field(default=0, title="Dice in their Power Pool")
    used: Annotated[tuple[Name, ...], Field(max_length=limits.PIECES)] = Field(
        default=(), title="Actions and once-a-turn rules used"
    )
    push: Pool = Field(default=0, title="Dice to push across")
    spawn: Spawn | None = Field(default=None, title="Spawn")
    advance: Advance | None = Field(default=None, title="Advance")
    step: Steps | None = Field(default=None, title="Step")
    action: Act | None = Field(default=None, title="Action")
    attack: Attack | None = Field(default=None, title="Attack")

    @property
    def active_pool(self) -> int:
        return self.unit_pool if self.activation == "unit" else POOL - self.unit_pool

    @property
    def deed(self) -> str | None:
        """What a model is doing now."""
        return next((key for key in DEEDS if getattr(self, key)), None)

    def has_used(self, rule: str) -> bool:
        return rule in map(standard_name, self.used)

    def spending(self, dice: int) -> int:
        """The Unit Pool after this many dice leave the active pool."""
        return self.unit_pool + (-dice if self.activation == "unit" else dice)

    def supplies(self, deed: str) -> dict[str, Any]:
        """The keys of a deed's ask that the turn settles."""
        name = fold(short(self.action.action)) if self.action else ""
        used = min(sum(fold(short(one)) == name for one in self.used), 2)
        action = {"side": self.side, "activation": self.activation, "phase": self.phase, "used": used}
        theirs = {"enemy_unit_pool": self.enemy_unit_pool} if name == "propaganda" else {}
        supplied: dict[str, dict[str, Any]] = {
            "power-up": {
                "side": self.side,
                "power_pool": self.power_pool,
                "enemy_power_pool": self.enemy_power_pool,
            },
            "spawn": {"pool": self.active_pool},
            "step": {"dice": self.active_pool},
            "action": {**action, **theirs, "pool": self.active_pool},
            "attack": {"action_pool": self.active_pool, "power_pool": self.power_pool, "every_step": False},
        }
        return supplied.get(deed, {})


def inner(
    position: Position[Piece], turn: Turn, deed: str, ask: Mapping[str, Any] | None = None
) -> tuple[Question[Piece, Any], Position[Piece]]:
    """A deed's own question, and the position that asks it."""
    table = getattr(turn, deed, None)
    keys = {**(ask or (table.as_data() if table else {})), **turn.supplies(deed)}
    scenario = position.scenario.change({"question": deed, "ask": keys})
    return ATTACK if deed == "attack" else QUESTIONS[deed], replace(position, scenario=scenario)


def once_a_turn(ruling: Ruling) -> list[str]:
    """The rules that an attack sets off which work only once in a turn."""
    resolved = ruling.answer.get("on_hit", ruling.answer).get("resolved", ())
    names = dict.fromkeys(one["rule"] for one in resolved)
    return [name for name in names if specials()[name].effect == "power-die-once-a-turn"]


def _deed_ruling(position: Position[Piece], turn: Turn, deed: str) -> Ruling:
    """An attack knows nothing of earlier ones, so the turn turns down the rules that they have used."""
    question, asking = inner(position, turn, deed)
    ask = read_ask(question, asking)
    ruling = question.solve(asking, ask)
    if spent := {name: DECLINE for name in once_a_turn(ruling) if turn.has_used(name)}:
        return question.solve(asking, ask.model_copy(update={"choices": ask.choices | spent}))
    return ruling


def players(position: Position[Piece], turn: Turn) -> tuple[str, str]:
    """The side whose turn it is, and the other."""
    sides = sides_of(position)
    if len(sides) != 2:
        error = MissingInputError if len(sides) < 2 else ScenarioError
        raise error(f"a turn needs pieces of two sides, and this position has {len(sides)}.")
    side = match("side", turn.side, sides)
    return side, sides[1 - sides.index(side)]


def _game_over(position: Position[Piece]) -> Ruling | None:
    monsters = [model for model in models_of(position) if model.kind == "monster"]
    standing = {model.side for model in monsters if model.at}
    if standing == {model.side for model in monsters}:
        return None
    if not standing and len({model.side for model in monsters}) > 1:
        return Ruling(
            "The game is a draw.", {"winner": "draw"}, (Step("monpoc.faq.draw", "No monster is left."),)
        )
    loser = next(model.side for model in monsters if model.side not in standing)
    winner = next(side for side in sides_of(position) if side != loser)
    step = Step("monpoc.base.victory", f"{sentence(loser)} has no monster left.")
    return Ruling(f"{sentence(winner)} wins!", {"winner": winner}, (step,))


def _faults(position: Position[Piece], turn: Turn, side: str) -> Iterator[str]:
    if turn.phase is None and turn.activation and not turn.active_pool:
        yield f"A {turn.activation.title()} Activation needs an Action Die in that pool."
    if turn.phase and turn.activation and turn.phase not in PHASES[turn.activation]:
        yield f"A {turn.activation.title()} Activation has no {turn.phase.title()} Phase."
    if turn.push and turn.phase != "push":
        yield "Dice are pushed across only in the Push Phase."
    elif turn.push > turn.active_pool:
        yield f"Only {action_dice(turn.active_pool)} can be pushed."
    if turn.deed:
        if turn.phase not in DEEDS[turn.deed]:
            yield f"That belongs in the {listed((phase.title() for phase in DEEDS[turn.deed]), 'or')} Phase."
        names = turn.attack.attacker if turn.attack else (getattr(turn, turn.deed).piece,)
        for model in models_of(position):
            if (
                model.name in names
                and model.is_fighter
                and (model.side, model.kind) != (side, turn.activation)
            ):
                yield f"{model.name} is not one of {sentence(side)}'s {turn.activation or 'active model'}s."


def _choosing(turn: Turn, side: str) -> Ruling:
    pools = {"unit": turn.unit_pool, "monster": POOL - turn.unit_pool}
    allowed = [kind for kind in pools if pools[kind]]
    steps = [
        Step(
            "monpoc.base.pools",
            f"The Unit Pool holds {pools['unit']}, so the Monster Pool holds {pools['monster']}.",
        )
    ]
    steps += (
        Step(RULE, f"The {kind.title()} Pool is empty, so no {kind.title()} Activation.")
        for kind in pools
        if not pools[kind]
    )
    steps += (
        Step(RULE, f"A {kind.title()} Activation runs: {listed(PHASES[kind], 'then')}.") for kind in allowed
    )
    verdict = f"{sentence(side)} to play: activate {listed((f'{kind}s' for kind in allowed), 'or')}."
    return Ruling(verdict, {"legal": True, "activations": allowed}, tuple(steps))


def _in_phase(position: Position[Piece], turn: Turn) -> Ruling:
    deed = turn.deed or ("power-up" if turn.phase == "power" else None)
    if turn.phase == "push":
        step = Step("monpoc.base.pools", f"The Unit Pool will hold {turn.spending(turn.push)}.")
        rule = Step(RULE, f"Any of the {turn.active_pool} left in the active pool may cross to the other.")
        verdict = (
            f"{action_dice(turn.push)} will cross." if turn.push else "Push spare dice, or end the turn."
        )
        return Ruling(verdict, {"legal": True}, (rule, step))
    if deed is None:
        step = Step(RULE, "You may skip the rest of a phase, but never come back to it.")
        return Ruling("Choose what to do, or go on.", {"legal": True}, (step,))
    try:
        return _deed_ruling(position, turn, deed)
    except MissingInputError as error:
        return Ruling(
            "Something is still to be chosen.", {"legal": False}, (Step(RULE, sentence(str(error))),)
        )


def solve(position: Position[Piece], turn: Turn) -> Ruling:
    """What the player whose turn it is may do now, with both players' pools."""
    side, other = players(position, turn)
    if turn.phase and not turn.activation:
        raise MissingInputError("ask, activation: a phase needs an activation, unit or monster.")
    if len(deeds := [key for key in DEEDS if getattr(turn, key)]) > 1:
        raise ScenarioError(f"ask: {listed(deeds)} are all given. A turn does one thing at a time.")
    if over := _game_over(position):
        return over
    if faults := tuple(Step(RULE, text) for text in _faults(position, turn, side)):
        ruling = Ruling("Not now.", {"legal": False}, faults, Overlay())
    else:
        ruling = _in_phase(position, turn) if turn.phase else _choosing(turn, side)
    pools = {
        side: (turn.spending(turn.push if not faults else 0), turn.power_pool),
        other: (turn.enemy_unit_pool, turn.enemy_power_pool),
    }
    columns = (
        (
            *pool_meters(pools[name][0], f"{sentence(name)} "),
            Meter(f"{sentence(name)} Power Pool", pools[name][1], POOL),
        )
        for name in sides_of(position)
    )
    meters = tuple(meter for row in zip(*columns, strict=True) for meter in row)
    heading = f"{sentence(side)}'s {turn.phase.title()} Phase. " if turn.phase else ""
    return replace(ruling, verdict=heading + ruling.verdict, overlay=replace(ruling.overlay, meters=meters))
