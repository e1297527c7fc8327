"""The `danger` question: the worst that one enemy could do, in each space that a piece can reach."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.options import Danger, Threat
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted

from ..battle.ranges import escort_range, range_of
from ..movement.search import MoveSearch
from ..pieces import TURN_KEYS, GammaPiece, GammaPosition, enemies, neighbours, within
from ..standings import Standings
from ..state import GammaState
from ..units import UNITS
from .ask import DangerAsk
from .options import RULE, in_play
from .trials import Trial, Trials, best_of
from .worth import COLUMNS, option_of

GRADES = ("Enemy wins under 1 in 3", "Under 2 in 3", "2 in 3 or more")
LEAVES_OUT = (
    "It leaves out hidden cards, allies, Mines, Bioborgs' powers, and enemies that move up together. "
    "It counts only the weapons that this position shows, and you burn no Pods."
)
_FRESH = {key: GammaPiece.model_fields[key].default for key in TURN_KEYS}


class _Attack(NamedTuple):
    trials: Trials
    """Those of the position from which it is made."""
    trial: Trial


def _search(trials: Trials, enemy: GammaPiece) -> MoveSearch:
    """An enemy's moves. Each step that they try, and each piece on the board, counts towards a limit."""
    search, position = trials.search(enemy), trials.position
    weighed = len(position.pieces) + sum(len(neighbours(position.grid, space)) for space in search.costs)
    position.memo[_search] = position.memo.get(_search, 0) + weighed
    if position.memo[_search] > limits.DANGER_STEPS:
        raise ScenarioError(
            f"danger would weigh too many enemy steps. The most allowed is {limits.DANGER_STEPS:,}. "
            "Try fewer enemies or a smaller board."
        )
    return search


def _in_a_new_turn(position: GammaPosition) -> GammaPosition:
    """The position with no turns kept, in which no piece has moved or attacked."""
    state = GammaState.model_validate({"players": position.state.players})
    pieces = tuple(piece.model_copy(update=_FRESH) for piece in position.pieces)
    return replace(position, pieces=pieces, state=state if position.state.step else position.state)


def _reach_of_attack(enemy: GammaPiece) -> int:
    return max(range_of(enemy), escort_range(enemy), *(weapon.weapon_range for weapon in enemy.weapons))


def _attacks(trials: Trials, enemy: GammaPiece, piece: GammaPiece, away: dict[str, int]) -> Iterator[_Attack]:
    """An enemy's best ram, and its best attack from as near as it can get, which is never the worse."""
    search, there = _search(trials, enemy), trials
    if trials.may_ram(enemy) and search.costs.get(piece.space) and (ram := trials.ram(enemy, piece)):
        yield _Attack(trials, ram)
    nearest = enemy.space
    if enemy.kind != "gammasaurus":  # It has one action.
        nearest = min(search.costs, key=lambda space: (away.get(space, len(away)), search.costs[space]))
        there = trials.after(search, nearest)
    in_range = away.get(nearest, len(away)) <= _reach_of_attack(enemy)
    if in_range and (best := best_of(there.standing(there.position.piece(enemy.name), piece))):
        yield _Attack(there, best)


def _worst(trials: Trials, piece: GammaPiece, strikes: dict[GammaPiece, int]) -> _Attack | None:
    """`strikes` holds each enemy, with the farthest that a move and an attack could carry."""
    # An enemy that is near enough to strike cannot move to more than twice as far.
    away = within(trials.position, piece.space, 2 * max(strikes.values(), default=0))
    near = (enemy for enemy, far in strikes.items() if enemy.space in away and away[enemy.space] <= far)
    attacks = (attack for enemy in near for attack in _attacks(trials, enemy, piece, away))
    worst = max(attacks, key=lambda attack: attack.trial.rank, default=None)
    return worst and _Attack(worst.trials, worst.trials.fewest_pods(worst.trial))


def _threat(attack: _Attack) -> Threat:
    enemy = attack.trials.position.piece(attack.trial.keys["attacker"])
    grade = min(int(attack.trial.odds.wins * len(GRADES)), len(GRADES) - 1)
    return Threat(enemy.name, enemy.space, option_of(*attack), grade)


def _staged(attacks: dict[str, _Attack | None], place: str) -> Scenario:
    attack = attacks[place]
    assert attack is not None
    position = attack.trials.position
    return position.scenario.change(
        {
            "piece": [piece.as_data() for piece in position.pieces],
            "state": position.state.as_data() or None,
            "question": "attack",
            "ask": attack.trials.as_asked(attack.trial),
        }
    )


def solve(position: GammaPosition, ask: DangerAsk, standings: Standings) -> Ruling:
    """Each enemy has a fresh move and attack, and burns all the Pods that help it."""
    piece, allowed = position.piece(ask.piece), in_play(position, ask)
    if not piece.fights or piece.trashed:
        step = Step("gamma.battle.match-ups", f"{piece.name} takes no part in battles.")
        return Ruling(f"{piece.name} cannot be attacked.", {"legal": False, "danger": {}}, (step,))
    search = Trials(position, standings, allowed).search(piece)
    fresh = Trials(_in_a_new_turn(position), standings, allowed)
    units = [enemy for enemy in enemies(fresh.position, piece) if enemy.kind in UNITS]
    unlike: dict[GammaPiece, GammaPiece] = {}
    for enemy in units:
        unlike.setdefault(enemy.model_copy(update={"name": ""}), enemy)
    strikes = {one: _search(fresh, one).spaces + _reach_of_attack(one) for one in unlike.values()}
    attacks = {}
    for space in dict.fromkeys((piece.space, *search.costs)):
        there = fresh if space == piece.space else fresh.after(search, space)
        attacks[space] = _worst(there, there.position.piece(piece.name), strikes)
    threats = {space: attack and _threat(attack) for space, attack in attacks.items()}
    danger = Danger(piece.name, COLUMNS, threats, GRADES, LEAVES_OUT, partial(_staged, attacks))
    safe = sum(threat is None for threat in threats.values())
    steps = (
        Step(RULE, "Each enemy is given one fresh move and one attack, with all the Pods that help it."),
        Step("gamma.battle.range", "Its player's other Popcorn joins in if it is in range where it stands."),
        Step(RULE, LEAVES_OUT),
    )
    answer = {"legal": True, "danger": danger.as_answer({column.key: Fraction(0) for column in COLUMNS})}
    verdict = f"{piece.name} is safe in {safe or 'none'} of {counted(len(threats), 'space')}."
    return Ruling(verdict, answer, steps, workings=danger)
