"""The question `early-end`: who wins a game that must stop before a side is wiped out (rulebook, p. 29)."""

from collections.abc import Iterator, Sequence

from rules_kit.core.errors import MissingInputError, ScenarioError
from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed, sentence

from ..pieces import Model, Piece, models_of
from .legality import game_over

RULE = "monpoc.base.early-end"


class EarlyEndAsk(Schema):
    """The position says it all, so this takes no keys."""


def _damage(monster: Model, force: Sequence[Model]) -> int:
    """A destroyed monster has lost all the health that it came into play with."""
    start = monster.piece.hyper_at if monster.is_second_model(force) else monster.piece.full_health
    if start is None:
        raise MissingInputError(f"How much health did {monster.name} start with? Give its full health.")
    left = (monster.health or 0) if monster.at else 0
    return max(start - left, 0)


def _second_models(force: Sequence[Model]) -> Iterator[Step]:
    for monster in force:
        if monster.is_second_model(force):
            text = f"{monster.name} counts as a monster, and its damage starts from its hyper health."
            yield Step("monpoc.assume.early-end", text)


def _solve(position: Position[Piece], ask: EarlyEndAsk) -> Ruling:
    forces: dict[str, list[Model]] = {}
    for model in models_of(position):
        if model.kind == "monster" and model.side:
            forces.setdefault(model.side, []).append(model)
    if len(forces) != 2:
        error = MissingInputError if len(forces) < 2 else ScenarioError
        raise error(f"This needs the monsters of two sides, and this position has {len(forces)}.")
    if over := game_over(position):
        return over
    standing = {side: len([one for one in force if one.at]) for side, force in forces.items()}
    tally = listed(f"{side} has {counted(count, 'monster')}" for side, count in standing.items())
    steps = [Step(RULE, f"More monsters in play wins: {tally}.")]
    steps += [step for force in forces.values() for step in _second_models(force)]
    if len(set(standing.values())) > 1:
        winner = max(standing, key=lambda side: standing[side])
        verdict = f"{sentence(winner)} wins, with more monsters in play."
        return Ruling(verdict, {"winner": winner, "monsters": standing}, tuple(steps))
    damage = {side: sum(_damage(one, force) for one in force) for side, force in forces.items()}
    tally = listed(f"{side} has taken {points}" for side, points in damage.items())
    steps.append(Step(RULE, f"That is level, so less damage wins, counting destroyed monsters too: {tally}."))
    winner, verdict = "draw", "The game is a draw."
    if len(set(damage.values())) > 1:
        winner = min(damage, key=lambda side: damage[side])
        verdict = f"{sentence(winner)} wins, with less damage."
    return Ruling(verdict, {"winner": winner, "monsters": standing, "damage": damage}, tuple(steps))


EARLY_END = Question("Who wins if we stop now?", EarlyEndAsk, _solve)
