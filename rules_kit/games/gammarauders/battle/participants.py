"""Works out a battle's two sides from the pieces on a board."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from rules_kit.core.errors import MissingInputError, quoted
from rules_kit.core.events import Changed, Moved
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..hands import Hands
from ..movement.ask import MoveAsk
from ..movement.explain import why_not
from ..movement.search import MoveSearch
from ..pieces import GammaPiece, GammaPosition, friends, has_passed, pod_stores
from ..units import LONGEST_RANGE, MONSTERS, POPCORN
from .ask import AttackAsk, BattleAsk
from .ranges import range_of, range_step, within


@dataclass(frozen=True)
class Member:
    """One committed unit of Popcorn: a piece of its own, or one of a Bioborg's escort."""

    kind: str
    piece: GammaPiece | None = None

    @property
    def is_carrier(self) -> bool:
        return self.piece is not None and self.piece.is_carrier


@dataclass(frozen=True)
class Force:
    """One side of a battle on the board."""

    leader: GammaPiece
    """The attacker, or the target."""
    space: str
    """Where the leader fights from, which for a rammer is the end of its charge."""
    members: tuple[Member, ...]
    """Its Popcorn in order of loss: the cheapest first, and those that carry Pods last."""
    pods: int
    """All the Pods that it burns."""

    @property
    def carriers(self) -> list[Member]:
        return [member for member in self.members if member.is_carrier]


def _in_order_of_loss(members: list[Member]) -> tuple[Member, ...]:
    cheapest_first = sorted(members, key=lambda member: list(POPCORN).index(member.kind))
    unladen = [member for member in cheapest_first if not member.is_carrier]
    carriers = [member for member in cheapest_first if member.is_carrier]
    return (*unladen, *carriers)


def _require_sides(position: GammaPosition, attacker: GammaPiece, target: GammaPiece) -> None:
    defenders = {piece.name for piece in friends(position, target)}
    for piece in friends(position, attacker):
        if piece.name in defenders:
            raise MissingInputError(
                f"piece {quoted(piece.name)} could belong to either side. Give each piece a player."
            )


class Participants:
    """Who takes part in an attack between two rivals, and whether range, reach and Pods allow it."""

    def __init__(self, position: GammaPosition, ask: AttackAsk, hands: Hands) -> None:
        self.position = position
        self.ask = ask
        self._hands = hands
        attacker, target = position.piece(ask.attacker), position.piece(ask.target)
        _require_sides(position, attacker, target)
        self.steps: list[Step] = []
        self.faults: list[Step] = []
        self.charge: tuple[str, ...] = ()
        """The path of a ram."""
        self._distances = within(position, target.space, max(LONGEST_RANGE, range_of(attacker)))
        if ask.ram:
            self._ram(attacker, target)
        else:
            self._aim(attacker, target)
        space = target.space if self.charge else attacker.space
        pods = ask.attacker_pods + 1 if ask.option else ask.attacker_pods
        self.attack = Force(attacker, space, self._members(attacker, space, ranged=True), pods)
        self.defence = Force(
            target, target.space, self._members(target, target.space, ranged=False), ask.defender_pods
        )
        self._afford(self.attack)
        self._afford(self.defence)
        support = [
            member.piece for member in self.attack.members if member.piece and member.piece != attacker
        ]
        if any(piece.at != target.at for piece in support):
            self.steps.append(Step("gamma.battle.range", "The attacker's tanks and Tubes in range join in."))
        self.battle = self._battle()
        """The same battle with the board taken away."""

    def _aim(self, attacker: GammaPiece, target: GammaPiece) -> None:
        away = self._distances.get(attacker.space)
        if self.ask.unarmed and away != 0:
            self.faults.append(Step("gamma.assume.range", "An unarmed attack needs both in the same space."))
        elif away is None or away > range_of(attacker):
            step = range_step(attacker)
            self.faults.append(Step(step.rule, f"{step.text} {target.name} is farther off than that."))
        elif away:
            self.steps.append(range_step(attacker))

    def _ram(self, attacker: GammaPiece, target: GammaPiece) -> None:
        rule = "gamma.option.ram-declare"
        if attacker.kind not in MONSTERS or attacker.space == target.space:
            self.faults.append(Step(rule, "A ram needs a Bioborg that moves into its target's space."))
            return
        search = MoveSearch(self.position, MoveAsk.model_validate({"piece": attacker.name}))
        allowance = search.allowance
        if target.space not in search.costs:
            text = f"{attacker.name} cannot get into the space of {target.name}, so it cannot ram."
            self.faults += [Step(rule, text), *allowance.steps, *why_not(search, target.space)]
            return
        self.charge = tuple(search.path(target.space))
        if allowance.standing:
            self.steps.append(
                allowance.standing.causing(Changed(attacker.name, "prone", None, "standing up"))
            )
        text = f"{attacker.name} declares a ram, then charges through {', '.join(self.charge[1:])}."
        self.steps.append(Step(rule, text).causing(Moved(attacker.name, self.charge, "its ram")))
        self.steps += [step for step in allowance.steps[1:] if step is not allowance.standing]
        for space in self.charge[1:]:
            self.steps += [
                step for step in search.terrain.meetings(space) if step.rule == "gamma.faq.own-mine"
            ]

    def _members(self, leader: GammaPiece, space: str, *, ranged: bool) -> tuple[Member, ...]:
        """The Popcorn that fights beside a leader. Only an attacker's joins in from a distance."""

        def joins(kind: str, at: str) -> bool:
            farthest = POPCORN[kind].range if ranged else 0
            return at in self._distances and self._distances[at] <= farthest

        members = [Member(kind) for kind in leader.escort if joins(kind, space)]
        for piece in friends(self.position, leader):
            committed = piece.kind in POPCORN and piece.name not in self.ask.hold_back
            if committed and joins(piece.kind, piece.space):
                members.append(Member(piece.kind, piece))
        return _in_order_of_loss(members)

    def _afford(self, force: Force) -> None:
        leader = force.leader
        held = sum(store.held for store in pod_stores(self.position, leader))
        if force.pods > held and not leader.ram_stunned:
            text = f"{leader.name} needs {counted(force.pods, 'Pod')}, but its player has {held} to burn."
            self.faults.append(Step("gamma.term.pod-burning", text))

    def _side(self, force: Force, pods: int, rolled: int | None) -> dict[str, Any]:
        leader = force.leader
        hand = self._hands.of(leader.side)
        return {
            "kind": "popcorn" if leader.kind in POPCORN else leader.kind,
            "name": leader.name,
            "weapon": leader.weapon,
            "mounts": leader.mounts,
            "pods": pods,
            "popcorn": Counter(member.kind for member in force.members),
            "carried_pods": len(force.carriers),
            "cards": hand.size if hand else None,
            "prone": leader.prone,
            "stunned": leader.stunned,
            "ram_stunned": leader.ram_stunned,
            "passed": has_passed(self.position, leader),
            "rolled": rolled,
        }

    def _battle(self) -> BattleAsk:
        ask = self.ask
        attacker = self._side(self.attack, ask.attacker_pods, ask.attacker_rolled)
        attacker |= {"unarmed": ask.unarmed, "option": ask.option}
        if self.charge:
            attacker |= {"ram": len(self.charge) - 1, "prone": False}
        defender = self._side(self.defence, ask.defender_pods, ask.defender_rolled)
        keys = {"push_over": ask.push_over, "knock_down_roll": ask.knock_down_roll}
        return BattleAsk.model_validate({"attacker": attacker, "defender": defender, **keys})
