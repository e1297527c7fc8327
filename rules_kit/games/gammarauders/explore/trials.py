"""Tries attacks against the battle rules, and finds the best way to make each kind."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..battle.ask import UNARMED_MOVES, AttackAsk, BattleAsk
from ..battle.declaring import game_faults
from ..battle.legality import faults_of, pairing_faults
from ..battle.odds import BattleOdds
from ..battle.participants import Participants
from ..battle.showing import choosers, with_weapons_picked
from ..movement.ask import MoveAsk
from ..movement.search import MoveSearch
from ..pieces import GammaPiece, GammaPosition, friends, pod_stores
from ..standings import Standings
from ..units import MONSTERS, MOST_PODS
from .ask import Allowed

Keys = Mapping[str, Any]
"""Some keys of an `attack` ask."""


@dataclass(frozen=True)
class Trial:
    """A legal attack, with its two sides and its odds."""

    keys: Keys
    sides: Participants
    odds: BattleOdds

    @property
    def pods(self) -> int:
        """All that the attacker burns, with the one for an unarmed move."""
        return self.sides.attack.own.pods

    @property
    def rank(self) -> tuple[Fraction, int]:
        return self.odds.wins, -self.pods


def best_of(trials: Iterable[Trial | None]) -> Trial | None:
    return max(filter(None, trials), key=lambda trial: trial.rank, default=None)


class Trials:
    """The attacks in one position, whoever's turn it is."""

    def __init__(self, position: GammaPosition, standings: Standings, allowed: Allowed) -> None:
        self.position, self.standings, self.allowed = position, standings, allowed
        self._odds: dict[BattleAsk, BattleOdds] = position.memo.setdefault(BattleOdds, {})

    def search(self, piece: GammaPiece) -> MoveSearch:
        return MoveSearch(self.position, MoveAsk.model_validate({"piece": piece.name}), self.standings)

    def after(self, search: MoveSearch, to: str) -> "Trials":
        """The attacks once a piece has gone to a space within its reach."""
        mover = search.mover
        arrived = mover.model_copy(update={"at": to, "prone": mover.prone and not search.allowance.standing})
        pieces = tuple(arrived if piece.name == mover.name else piece for piece in self.position.pieces)
        return Trials(replace(self.position, pieces=pieces), self.standings, self.allowed)

    def odds(self, battle: BattleAsk) -> BattleOdds:
        if battle not in self._odds:
            self._odds[battle] = BattleOdds(battle, self.position.readings)
        return self._odds[battle]

    def attempt(self, keys: Keys) -> Trial | None:
        """The attack that these keys ask, if it is legal."""
        position = self.position
        ask = AttackAsk.model_validate({**keys, "unarmed_attacks": self.allowed.unarmed_attacks})
        if pairing_faults(position, ask) or any(game_faults(position, ask)):
            return None
        sides = Participants(with_weapons_picked(position, ask), ask, self.standings)
        if sides.faults or faults_of(sides.battle, position.readings):
            return None
        if sides.attack.own.head.kind in MONSTERS and not sides.attack.own.armed and not ask.escort_only:
            return None  # The same battle is listed as the escort's.
        return Trial(keys, sides, self.odds(sides.battle))

    def dearest(self, keys: Keys, role: str) -> Trial | None:
        """The same attack, with as many Pods as the attacker or the defender may burn."""
        piece = self.position.piece(keys["attacker" if role == "attacker" else "target"])
        held = min(MOST_PODS, sum(store.held for store in pod_stores(self.position, piece)))
        trials = (self.attempt({**keys, f"{role}_pods": pods}) for pods in range(held, -1, -1))
        return next(filter(None, trials), None)

    def cheaper(self, trial: Trial) -> Iterator[Trial]:
        """The same attack with each smaller number of Pods, from the dearest down."""
        for pods in range(trial.keys["attacker_pods"] - 1, -1, -1):
            if found := self.attempt({**trial.keys, "attacker_pods": pods}):
                yield found

    def fewest_pods(self, trial: Trial) -> Trial:
        """The same attack without any Pod that adds nothing to its chance."""
        for cheaper in self.cheaper(trial):
            if cheaper.odds.wins < trial.odds.wins:
                break
            trial = cheaper
        return trial

    def leaders(self, target: GammaPiece) -> list[GammaPiece]:
        """What the target's player may defend its space with: a Bioborg or Fortress, or else the Popcorn."""
        here = [one for one in friends(self.position, target) if one.at == target.at and not one.trashed]
        return [one for one in here if one.kind in (*MONSTERS, "fortress")] or [target]

    def _best_defended(self, keys: Keys, target: GammaPiece) -> Trial | None:
        """With the attacker's most Pods, against whichever leader holds out best."""
        trials = (self.dearest({**keys, "target": one.name}, "attacker") for one in self.leaders(target))
        return min(filter(None, trials), key=lambda trial: trial.odds.wins, default=None)

    def _weapons(self, attacker: GammaPiece) -> Iterator[Keys]:
        """The strongest that reaches is the best, unless one weapon can cancel another."""
        yield {}
        weapons = (weapon for piece in self.position.pieces for weapon in (piece, *piece.other_weapons))
        if attacker.other_weapons and any(weapon.cancels for weapon in weapons):
            for number in range(1, len(attacker.weapons) + 1):
                yield {"weapons": {attacker.name: number}}

    def _unarmed(self, attacker: GammaPiece) -> Iterator[Keys]:
        if self.allowed.unarmed_attacks and attacker.kind in MONSTERS and attacker.mounts is not None:
            if attacker.weapons:
                yield {"unarmed": True}
            yield from ({"unarmed": True, "option": option} for option in UNARMED_MOVES)

    def _best(self, attacker: GammaPiece, target: GammaPiece, ways: Iterable[Keys]) -> Trial | None:
        return best_of(self._best_defended({"attacker": attacker.name, **way}, target) for way in ways)

    def standing(self, attacker: GammaPiece, target: GammaPiece) -> list[Trial]:
        """Each kind of attack from where the attacker is, at its most Pods."""
        kinds = [list(self._weapons(attacker))]
        if attacker.escort:
            kinds.append([{"escort_only": True}])
        if attacker.at == target.at:
            kinds += ([way] for way in self._unarmed(attacker))
        return [trial for ways in kinds if (trial := self._best(attacker, target, ways))]

    def may_ram(self, piece: GammaPiece) -> bool:
        return self.allowed.ramming and piece.kind in MONSTERS

    def ram(self, attacker: GammaPiece, target: GammaPiece) -> Trial | None:
        """The best ram, with a weapon or without."""
        ways = (*self._weapons(attacker), *self._unarmed(attacker))
        return self._best(attacker, target, ({"ram": True, **way} for way in ways))

    def as_asked(self, trial: Trial) -> dict[str, Any]:
        """The ask of the question `attack`, with whatever this board needs to be told."""
        state, ask = self.position.state, dict(trial.keys)
        if not (self.allowed.unarmed_attacks or state.deck):
            ask["unarmed_attacks"] = False
        if state.step and not state.deck and (armed := choosers(trial.sides)):
            ask["weapons"] = {piece.name: self._number_shown(piece) for piece in armed}
        return ask

    def _number_shown(self, fighter: GammaPiece) -> int:
        mounted = [dict(weapon) for weapon in self.position.piece(fighter.name).weapons]
        return mounted.index(dict(fighter.weapons[0])) + 1
