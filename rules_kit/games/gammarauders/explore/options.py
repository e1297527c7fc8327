"""The `options` question: every attack that a piece can make, best first."""

from collections.abc import Iterator
from fractions import Fraction

from rules_kit.core.dice import percent
from rules_kit.core.moves import Move
from rules_kit.core.options import Ranking, ranked
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from ..battle.ranges import range_step, targets
from ..movement.ask import MoveAsk
from ..movement.solve import solve as solve_move
from ..pieces import GammaPiece, GammaPosition, enemies, has_passed, rivals
from ..sequence import BATTLE, MOVE, SEQUENCE, out_of_turn
from ..standings import Standings
from ..units import FACE_DOWN, UNITS
from .ask import Allowed, OptionsAsk
from .trials import Trial, Trials
from .worth import COLUMNS, option_of

RULE = "gamma.assume.options-order"


def in_play(position: GammaPosition, ask: Allowed) -> Allowed:
    """In a whole game the state says which options are in play."""
    if not position.state.deck:
        return ask
    return ask.model_copy(update={key: getattr(position.state, key) for key in Allowed.model_fields})


def _one_of_each_stack(pieces: list[GammaPiece]) -> list[GammaPiece]:
    """All that a player has in a space defends together, so it makes one target."""
    found: list[GammaPiece] = []
    for piece in pieces:
        if all(one.at != piece.at or rivals(piece, one) for one in found):
            found.append(piece)
    return found


def _attacks(trials: Trials, piece: GammaPiece, *, may_move: bool) -> Iterator[Trial]:
    for target in _one_of_each_stack(targets(trials.position, piece)):
        yield from trials.standing(piece, target)
    if may_move and trials.may_ram(piece):
        reach = trials.search(piece).costs
        near = [one for one in enemies(trials.position, piece) if reach.get(one.space) and not one.trashed]
        yield from filter(None, (trials.ram(piece, target) for target in _one_of_each_stack(near)))


def _notes(position: GammaPosition, piece: GammaPiece) -> Iterator[Step]:
    yield range_step(piece)
    if any(FACE_DOWN in enemy.weapons for enemy in enemies(position, piece)):
        yield Step(
            "gamma.assume.deck", f"These odds take each face-down weapon to be worth {FACE_DOWN.weapon}."
        )
    if has_passed(position, piece):
        yield Step("gamma.pass.forbidden", f"The player of {piece.name} has passed, and cannot attack.")
    if piece.attacked:
        yield Step("gamma.base.attacks", f"{piece.name} has already attacked this turn.")
    if piece.stunned:
        yield Step("gamma.option.unarmed-stun", f"{piece.name} is stunned, and cannot start an attack.")
    if out_of_turn(position, BATTLE, piece):
        yield Step(SEQUENCE, "A battle waits for its player's part of step 6, and a ram is made in step 4.")


_ORDER = (
    Step(RULE, "The likeliest win is first. Each attack burns the fewest Pods that give its best chance."),
    Step(
        "gamma.base.declare-pods",
        "Pods are chosen in secret. “Wins” is the chance if the defender burns none, "
        "and “Against Pods” if it burns all that it may.",
    ),
    Step("gamma.battle.winner-card", "Besides what is listed as at stake, the loser gives up a card."),
    Step(RULE, "All of the attacker's Popcorn in range joins in. Allies and cards in hand are left out."),
)


def _refused(verdict: str, *steps: Step) -> Ruling:
    return Ruling(verdict, {"legal": False, "options": []}, steps)


def solve(position: GammaPosition, ask: OptionsAsk, standings: Standings) -> Ruling:
    """One option for each kind of attack on each enemy stack, from where the piece is or after a move."""
    piece, trials = position.piece(ask.piece), Trials(position, standings, in_play(position, ask))
    if piece.kind not in UNITS:
        step = Step("gamma.assume.fixed", f"A {piece.label} never starts a battle.")
        return _refused(f"{piece.name} cannot attack.", step)
    first = None
    if ask.to and ask.to != piece.space:
        if piece.kind == "gammasaurus":
            step = Step("gamma.option.npc-one-action", f"{piece.name} has 1 action: a move or an attack.")
            return _refused(f"{piece.name} cannot move and then attack.", step)
        first = Move("move", {"piece": piece.name, "to": ask.to}, f"{piece.name} to {ask.to}")
        move = solve_move(position, MoveAsk.model_validate(first.ask), standings)
        if not move.answer["legal"]:
            return _refused(move.verdict, *move.steps)
        trials = trials.after(move.workings, ask.to)
        piece = trials.position.piece(piece.name)
    may_move = first is None and (position.state.free_turn or (position.state.step or MOVE) <= MOVE)
    found = _attacks(trials, piece, may_move=may_move)
    options = ranked([option_of(trials, trials.fewest_pods(trial)) for trial in found])
    verdict, steps = f"{piece.name} has no attack from {piece.space}.", tuple(_notes(position, piece))
    if options:
        best = percent(Fraction(options[0].rank[0]))
        verdict = f"{piece.name} has {counted(len(options), 'attack')}. The best wins {best} of the time."
        steps += _ORDER
    answer = {"legal": True, "options": [option.as_answer() for option in options]}
    return Ruling(verdict, answer, steps, workings=Ranking(piece.name, piece.space, COLUMNS, options, first))
