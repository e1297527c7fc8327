"""Works out a battle's two sides from the pieces on a board."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from rules_kit.core.board.areas import AreaGrid
from rules_kit.core.board.spaces import cell
from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.input.schema import Dice, PieceName, Schema, SpaceName
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..movement.allowance import Move, riders_and_walkers
from ..movement.search import MoveSearch
from ..movement.terrain import Ground
from ..pieces import GammaPiece, GammaPosition, enemies, friends, has_passed, pod_stores, rivals
from ..units import MONSTERS, POPCORN, Doubles
from .ask import Battle, Option, Rolled
from .ranges import range_of, range_step, within


class Attack(Schema):
    """What happens if this piece attacks that one?"""

    attacker: PieceName = Field(title="Attacker")
    target: PieceName = Field(title="Target")
    hold_back: tuple[PieceName, ...] = Field((), title="Popcorn that stays out of it")
    attacker_pods: Dice = Field(0, title="Attacker: Pods burned for dice")
    defender_pods: Dice = Field(0, title="Defender: Pods burned for dice")
    ram: bool = Field(False, title="Ramming Speed")
    unarmed: bool = Field(False, title="Attack unarmed")
    option: Option | None = Field(None, title="Unarmed move")
    push_over: bool = Field(False, title="Such A Push-Over")
    attacker_rolled: Rolled | None = Field(None, title="Attacker: its dice add up to")
    defender_rolled: Rolled | None = Field(None, title="Defender: its dice add up to")
    knock_down_roll: Doubles | None = Field(None, title="Knock-down roll")
    retreat: SpaceName | None = Field(None, title="The loser goes to")


@dataclass(frozen=True)
class Member:
    """One committed unit of Popcorn: a piece of its own, or one of a Bioborg's escort."""

    kind: str
    piece: GammaPiece | None = None

    @property
    def carrier(self) -> bool:
        return bool(self.piece and self.piece.carrying_pod and POPCORN[self.kind].carries_pod)


@dataclass(frozen=True)
class Force:
    """A side on the board: its leader, where that fights from, and its Popcorn in order of loss."""

    leader: GammaPiece
    space: str
    members: tuple[Member, ...]


class Clash:
    """Who takes part in an attack, and whether the board allows it."""

    def __init__(self, position: GammaPosition, ask: Attack) -> None:
        self.position, self.ask = position, ask
        attacker, target = position.piece(ask.attacker), position.piece(ask.target)
        self.steps: list[Step] = []
        self.faults = list(self._pairing(attacker, target))
        self.path: list[str] = []
        self.paired = not self.faults
        """Whether there are two sides to gather at all."""
        if not self.paired:
            return
        defenders = {piece.name for piece in friends(position, target)}
        for piece in friends(position, attacker):
            if piece.name in defenders:
                raise MissingInputError(
                    f"piece {quoted(piece.name)} could belong to either side. Give each piece a player."
                )
        self._near = within(position, target.space, max(2, range_of(attacker)))
        if ask.ram:
            self._charge(attacker, target)
        else:
            self._aim(attacker, target)
        self.attack = self._force(attacker, self.path[-1] if self.path else attacker.space, ranged=True)
        self.defence = self._force(target, target.space, ranged=False)
        self._afford(attacker, ask.attacker_pods + bool(ask.option))
        self._afford(target, ask.defender_pods)
        if any(
            one.piece and one.piece.at != target.at for one in self.attack.members if one.piece != attacker
        ):
            self.steps.append(Step("gamma.battle.range", "The attacker's tanks and Tubes in range join in."))

    def _pairing(self, attacker: GammaPiece, target: GammaPiece) -> Iterator[Step]:
        for piece in dict.fromkeys((attacker, target)):
            if not piece.fights:
                yield Step("gamma.battle.match-ups", f"A {piece.label} takes no part in battles.")
        if target.fights and attacker.fights and not rivals(attacker, target):
            yield Step("gamma.battle.match-ups", "A battle needs pieces of two different players.")
        if target.trashed:
            yield Step("gamma.assume.aftermath", f"{target.name} is already trashed, and cannot be attacked.")
        for name in self.ask.hold_back:
            if name in (attacker.name, target.name) or self.position.piece(name).kind not in POPCORN:
                yield Step("gamma.assume.committed", f"Only supporting Popcorn can stay out, so not {name}.")

    def _aim(self, attacker: GammaPiece, target: GammaPiece) -> None:
        away = self._near.get(attacker.space)
        if self.ask.unarmed and away != 0:
            self.faults.append(Step("gamma.assume.range", "An unarmed attack needs both in the same space."))
        elif away is None or away > range_of(attacker):
            step = range_step(attacker)
            self.faults.append(Step(step.rule, f"{step.text} {target.name} is farther off than that."))
        elif away:
            self.steps.append(range_step(attacker))

    def _charge(self, attacker: GammaPiece, target: GammaPiece) -> None:
        rule = "gamma.option.ram-declare"
        if attacker.kind not in MONSTERS or attacker.space == target.space:
            self.faults.append(Step(rule, "A ram needs a Bioborg that moves into its target's space."))
            return
        route = MoveSearch(self.position, Move.model_validate({"piece": attacker.name}))
        if target.space not in route.costs:
            fault = Step(
                rule, f"{attacker.name} cannot get into the space of {target.name}, so it cannot ram."
            )
            self.faults += [fault, *route.pace.steps, *route.why_not(target.space)]
            return
        self.path = route.path(target.space)
        text = f"{attacker.name} declares a ram, then charges through {', '.join(self.path[1:])}."
        self.steps += [Step(rule, text), *route.pace.steps[1:]]
        met = (step for space in self.path[1:] for step in route.ground.meetings(space))
        self.steps += [step for step in met if step.rule == "gamma.faq.own-mine"]

    def _force(self, leader: GammaPiece, space: str, *, ranged: bool) -> Force:
        def joins(kind: str, at: str) -> bool:
            return at in self._near and self._near[at] <= (POPCORN[kind].range if ranged else 0)

        members = [Member(kind) for kind in leader.escort if joins(kind, space)]
        for piece in friends(self.position, leader):
            if (
                piece.kind in POPCORN
                and piece.name not in self.ask.hold_back
                and joins(piece.kind, piece.space)
            ):
                members.append(Member(piece.kind, piece))
        members.sort(key=lambda member: (member.carrier, list(POPCORN).index(member.kind)))
        return Force(leader, space, tuple(members))

    def _afford(self, piece: GammaPiece, pods: int) -> None:
        held = sum(store.held for store in pod_stores(self.position, piece))
        if pods > held and not piece.ram_stunned:
            text = f"{piece.name} needs {counted(pods, 'Pod')}, but its player has {held} to burn."
            self.faults.append(Step("gamma.term.pod-burning", text))

    def _side(self, force: Force, pods: int, rolled: int | None) -> dict[str, Any]:
        leader = force.leader
        return {
            "kind": "popcorn" if leader.kind in POPCORN else leader.kind,
            "name": leader.name,
            "weapon": leader.weapon,
            "mounts": leader.mounts,
            "pods": pods,
            "popcorn": Counter(member.kind for member in force.members),
            "carried_pods": sum(member.carrier for member in force.members),
            "prone": leader.prone and not (self.path and force is self.attack),
            "stunned": leader.stunned,
            "ram_stunned": leader.ram_stunned,
            "passed": has_passed(self.position, leader),
            "rolled": rolled,
        }

    def battle(self) -> Battle:
        """The same battle with the board taken away."""
        ask = self.ask
        attacker = self._side(self.attack, ask.attacker_pods, ask.attacker_rolled)
        attacker |= {"ram": len(self.path[1:]), "unarmed": ask.unarmed, "option": ask.option}
        defender = self._side(self.defence, ask.defender_pods, ask.defender_rolled)
        keys = {"push_over": ask.push_over, "knock_down_roll": ask.knock_down_roll}
        return Battle.model_validate({"attacker": attacker, "defender": defender, **keys})

    def require_figures(self, battle: Battle) -> None:
        """Raise MissingInputError, naming the piece, if a Bioborg has nothing to fight with yet."""
        for side in (battle.attacker, battle.defender):
            if side.bare_handed and side.mounts is None:
                wanted = "mounts" if side.unarmed else "weapon value, or its mounts if it is unarmed"
                raise MissingInputError(f"piece {quoted(side.name)} needs its {wanted}.")

    def fleeing(self, force: Force, lost: int) -> list[Member]:
        """The survivors that stand with a beaten side's leader."""
        return [one for one in force.members[lost:] if one.piece is None or one.piece.at == force.space]

    def retreats(self, force: Force, lost: int, *, thrown: bool) -> list[str]:
        """Where the loser may go: next door, on the same tile, free of enemies and open to all who flee."""
        position, grid = self.position, self.position.grid
        if thrown:
            return list(grid.neighbours(force.space))
        fleeing = self.fleeing(force, lost)
        leader = force.leader
        if leader.kind in POPCORN:
            if not fleeing:
                return []
            leader = fleeing[0].piece or leader
        escort = tuple(one.kind for one in fleeing if one.piece is None)
        _, walkers = riders_and_walkers(leader.model_copy(update={"escort": escort}))
        ground = Ground(position, leader, [*walkers, *(one.kind for one in fleeing if one.piece)])
        charged = self.attack.leader if self.path else None
        held = {enemy.at for enemy in enemies(position, leader) if enemy is not charged}
        spaces = [
            space for space in grid.neighbours(force.space) if space not in held and not ground.ban(space)
        ]
        if isinstance(grid, AreaGrid) and (tile := _tile(grid, force.space)):
            same = [space for space in spaces if _tile(grid, space) in (tile, None)]
            if same != spaces and position.readings["gamma-retreat-tile"] == "same":
                return same
        return spaces


def _tile(grid: AreaGrid, space: str) -> tuple[int, int] | None:
    tile = grid.areas[space].tile
    return cell(tile) if tile else None
