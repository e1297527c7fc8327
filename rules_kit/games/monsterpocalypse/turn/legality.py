"""Whose turn it is, who may still do what in it, and when the game is over (rulebook, pp. 26–29)."""

from collections.abc import Callable, Iterator, Mapping

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position
from rules_kit.core.input.schema import match
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed, sentence

from ..actions.solve import actions_of, special_for
from ..attack.legality import attacks_left
from ..battlefield import Battlefield, battlefield
from ..conditions import at_work
from ..foundations import foundations
from ..pieces import Model, Piece, model_of, models_of, sides_of
from ..pools import dice_text
from ..resolution import COMBO
from .ask import DEEDS, PHASES, TurnAsk


def _can_act(model: Model) -> bool:
    """Whether it has an Action that is used by itself. One that rolls a miss again is part of an attack."""
    usable = (name for name in actions_of(model) if not special_for(model, name).effects("reroll-miss"))
    return not model.piece.acted and any(usable)


_READY: Mapping[str, Callable[[Battlefield, Model], object]] = {
    "spawn": lambda _, model: model.kind == "unit" and not model.at,
    "advance": lambda _, model: model.at and not model.piece.advanced and "advance" not in model.piece.cannot,
    "attack": lambda field, model: model.at and (model.piece.combo_earned or attacks_left(field, model)),
    "step": lambda _, model: model.at and model.kind == "monster",
    "action": lambda _, model: model.at and _can_act(model),
}


def _affordable(field: Battlefield, turn: TurnAsk, deed: str, model: Model) -> bool:
    """With an empty pool a model can still advance, and a discount may still make a spawn free."""
    if turn.active_pool or deed == "advance":
        return True
    discounts = (held for held in at_work(field, model, "discount") if held.special.name not in turn.used)
    return deed == "spawn" and sum(held.effect.amount for held in discounts) >= (model.piece.cost or 1)


def players(position: Position[Piece], turn: TurnAsk) -> tuple[str, str]:
    """The side whose turn it is, and the other."""
    sides = sides_of(position)
    if len(sides) != 2:
        error = MissingInputError if len(sides) < 2 else ScenarioError
        raise error(f"a turn needs pieces of two sides, and this position has {len(sides)}.")
    side = match("side", turn.side, sides)
    return side, sides[1 - sides.index(side)]


def ready(position: Position[Piece], turn: TurnAsk, deed: str) -> list[str]:
    """The models that can still do this deed in this activation."""
    side, field = players(position, turn)[0], battlefield(position)
    mine = (
        model
        for model in field.models
        if (model.side, model.kind) == (side, turn.activation)
        or (deed == "action" and field.secured_by(model) == side)
    )
    return [
        model.name for model in mine if _READY[deed](field, model) and _affordable(field, turn, deed, model)
    ]


def setting_up(position: Position[Piece]) -> bool:
    """Whether a monster that is off the map has yet to be placed, and so is not a destroyed one."""
    if position.state.roll_winner:
        return True
    models = models_of(position)
    has_monsters = any(model.kind == "monster" for model in models)
    bare = has_monsters and all(model.is_objective for model in models if model.at)
    return bare and position.board is not None and bool(foundations(position.board))


def game_over(position: Position[Piece]) -> Ruling | None:
    """The ruling on a game that is not being played, because it has ended or not yet begun."""
    if setting_up(position):
        step = Step("monpoc.base.first-turn", "The first turn comes only when set-up is finished.")
        return Ruling("The game has not begun. Finish setting it up.", {"legal": False}, (step,))
    monsters = [model for model in models_of(position) if model.kind == "monster"]
    standing = {model.side for model in monsters if model.at}
    if standing == {model.side for model in monsters}:
        return None
    if not standing and len({model.side for model in monsters}) > 1:
        step = Step("monpoc.faq.draw", "No monster is left.")
        return Ruling("The game is a draw.", {"winner": "draw"}, (step,))
    loser = next(model.side for model in monsters if model.side not in standing)
    winner = next(side for side in sides_of(position) if side != loser)
    step = Step("monpoc.base.victory", f"{sentence(loser)} has no monster left.")
    return Ruling(f"{sentence(winner)} wins!", {"winner": winner}, (step,))


def faults(position: Position[Piece], turn: TurnAsk, side: str) -> Iterator[str]:
    """Every reason that the turn does not allow what is asked."""
    if turn.phase is None and turn.activation and not turn.active_pool:
        yield f"A {turn.activation.title()} Activation needs an Action Die in that pool."
    if turn.phase and turn.activation and turn.phase not in PHASES[turn.activation]:
        yield f"A {turn.activation.title()} Activation has no {turn.phase.title()} Phase."
    elif turn.next_phase and not turn.following_phase:
        yield "The Push Phase is the last." if turn.phase else "No phase has begun yet."
    if turn.push and turn.phase != "push":
        yield "Dice are pushed across only in the Push Phase."
    elif turn.push > turn.active_pool:
        yield f"Only {dice_text(turn.active_pool, 'Action')} can be pushed."
    if not turn.deed:
        return
    if turn.phase not in DEEDS[turn.deed]:
        yield f"That belongs in the {listed((phase.title() for phase in DEEDS[turn.deed]), 'or')} Phase."
    names = turn.attack.attacker if turn.attack else (getattr(turn, turn.deed).piece,)
    for model in models_of(position):
        if model.name in names and model.is_fighter and (model.side, model.kind) != (side, turn.activation):
            yield f"{model.name} is not one of {sentence(side)}'s {turn.activation or 'active model'}s."


def unearned_combo(position: Position[Piece], turn: TurnAsk) -> Iterator[Step]:
    """A turn, unlike a lone attack, knows whether the hit that earns a power attack has just been made."""
    if turn.attack and turn.attack.combo_strike:
        leader = model_of(position.piece(turn.attack.attacker[0]))
        if not leader.piece.combo_earned:
            yield Step(COMBO, f"{leader.name} has not just hit with a brawl that earns it a power attack.")
