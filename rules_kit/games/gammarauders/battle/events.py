"""What a rolled battle does to the pieces, the map and the hands, as events on the steps that tell of it."""

from collections import Counter
from collections.abc import Iterator

from rules_kit.core.events import Changed, Event, Moved, Removed, TerrainChanged
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..hands import Hands
from ..movement.allowance import pod_left_behind
from ..pieces import GammaPiece, weapon_leaves
from ..pods import PodCounts
from ..steps import staged
from ..units import CITY, POPCORN, TRASHED_CITY, listed_units
from .aftermath import Aftermath
from .explain import aftermath_steps
from .participants import Participants
from .retreat import fleeing_pieces, retreat_spaces

_CAUSE = "the battle"


class BoardAftermath:
    """A battle's result, carried out on the board as far as the ask allows."""

    def __init__(self, sides: Participants, result: Aftermath, hands: Hands) -> None:
        self._sides = sides
        self._result = result
        self._hands = hands
        self._pods = PodCounts(sides.position)
        self.winner = sides.attack if result.attacker_won else sides.defence
        self.loser = sides.defence if result.attacker_won else sides.attack
        self._lost = self.loser.members[: result.lost]
        self.retreats = retreat_spaces(sides.position, self.winner, self.loser, result)
        self._destination = sides.ask.retreat if sides.ask.retreat in self.retreats else None
        if len(self.retreats) == 1:
            self._destination = self.retreats[0]
        self.card_draw: Chance | None = None
        """The draw of the winner's card, while it is still to be made and matters."""
        # The events keep running counts of Pods, so they are made in the order in which they are told.
        self.steps = [
            *staged("The roll", self._burning()),
            *self._aftermath(),
            *staged("On the board", [*self._losses(), *self._claimed_pods(), *self._retreat()]),
        ]

    @property
    def retreat_choice(self) -> Decision | None:
        """The loser chooses among several places to retreat to, and a thrower among places to throw."""
        if self._destination or not self.retreats:
            return None
        chooser = self.winner if self._result.thrown else self.loser
        return Decision(
            chooser.leader.player, "Where does the loser go?", "ask.retreat", tuple(self.retreats)
        )

    def _burning(self) -> Iterator[Step]:
        for force in (self._sides.attack, self._sides.defence):
            if sources := self._pods.sources(force.leader, force.pods):
                taken = listed(f"{number} from {store.name}" for store, number in sources)
                step = Step(
                    "gamma.term.pod-burning", f"Take off the Pods that {force.leader.name} burns: {taken}."
                )
                yield step.causing(*self._pods.burn(force.leader, force.pods, _CAUSE))

    def _aftermath(self) -> list[Step]:
        result, steps = self._result, aftermath_steps(self._result)
        winner, loser = self.winner.leader, self.loser.leader
        space = self._sides.defence.space

        def attach(name: str, *events: Event) -> None:
            steps[name] = steps[name].causing(*events)

        if result.pods and winner.kind not in POPCORN:
            attach("pods", *self._pods.add(winner, result.pods, _CAUSE))
        if result.cards:
            attach("card", *self._card())
        if result.discards:
            attach("weapon", *weapon_leaves(loser, _CAUSE))
        if result.lost:
            attach("losses", *self._removals())
        if result.trashes_fortress:
            attach("fortress", Changed(loser.name, "trashed", True, _CAUSE))
        if result.trashes_city and self._sides.position.grid.terrain(space) == CITY:
            attach("city", TerrainChanged(space, TRASHED_CITY, "the attack on its Fortress"))
        if result.stuns:
            attach("stun", Changed(loser.name, "stunned", True, "an unarmed battle"))
        if result.battle.attacker.ram:
            attach("ram stun", Changed(self._sides.attack.leader.name, "ram_stunned", True, "its ram"))
        if result.falls:
            attach("knock-down", Changed(loser.name, "prone", True, "a knock-down"))
        return list(steps.values())

    def _card(self) -> list[Event]:
        winner, loser = self._hands.of(self.winner.leader.side), self._hands.of(self.loser.leader.side)
        if winner is None or loser is None:
            return []
        drawn = self._sides.ask.drawn
        if drawn is None:
            self.card_draw = loser.draw("ask.drawn")
        if self.card_draw:
            return []
        return self._hands.win_card(winner, loser, drawn or 1)

    def _removals(self) -> Iterator[Event]:
        leader = self.loser.leader
        escort: list[str] = list(leader.escort)
        for member in self._lost:
            if member.piece:
                yield Removed(member.piece.name, member.piece.space, _CAUSE)
            else:
                escort.remove(member.kind)
        if len(escort) < len(leader.escort):
            yield Changed(leader.name, "escort", escort, _CAUSE)

    def _losses(self) -> Iterator[Step]:
        if 0 < len(self._lost) < len(self.loser.members):
            units = listed_units(Counter(member.kind for member in self._lost))
            yield Step("gamma.assume.aftermath", f"The loser picks its losses. Here it gives up {units}.")
        for member in self._lost:
            if member.piece and member.piece.carrying_pod and not member.is_carrier:
                yield pod_left_behind(member.piece).causing(self._pods.drop(member.piece.space, 1, _CAUSE))

    def _free_carriers(self) -> list[GammaPiece]:
        """The winning Soldiers and Veterans with no Pod, the leader first. They are all in the battle."""
        pieces = [member.piece for member in self.winner.members if member.piece]
        free = [piece for piece in pieces if POPCORN[piece.kind].carries_pod and not piece.carrying_pod]
        if self.winner.leader in free:
            free.remove(self.winner.leader)
            free.insert(0, self.winner.leader)
        return free

    def _claimed_pods(self) -> Iterator[Step]:
        """Popcorn has no store of Pods, so it takes what it can carry."""
        if self.winner.leader.kind not in POPCORN:
            return
        carriers = self._free_carriers()[: self._result.pods]
        for carrier in carriers:
            step = Step("gamma.assume.carrying", f"{carrier.name} now carries 1 Pod.")
            yield step.causing(Changed(carrier.name, "carrying_pod", True, _CAUSE))
        if spare := self._result.pods - len(carriers):
            space = self._sides.defence.space
            text = f"No winning unit is free to carry {counted(spare, 'Pod')}, which will lie in {space}."
            yield Step("gamma.assume.carrying", text).causing(self._pods.drop(space, spare, _CAUSE))

    def _retreat(self) -> Iterator[Step]:
        result, destination = self._result, self._destination
        rule = "gamma.option.throw" if result.thrown else "gamma.battle.loser-retreat"
        text = f"The loser can go to {listed(self.retreats, 'or')}."
        if destination:
            fleeing = fleeing_pieces(self.loser, result)
            for piece in fleeing:
                if piece.kind in POPCORN and piece.carrying_pod and not piece.is_carrier:
                    yield pod_left_behind(piece).causing(*self._pods.leave_behind(piece))
            if len(self.retreats) > 1:
                text += f" It goes to {destination}."
            cause = "a Throw" if result.thrown else "its retreat"
            moves = [Moved(piece.name, (self.loser.space, destination), cause) for piece in fleeing]
            yield Step(rule, text).causing(*moves)
        elif self.retreats:
            yield Step(rule, text)
        elif result.retreats:
            yield Step("gamma.assume.retreat", "There is no open space to retreat to, so the loser stays.")
        wanted = self._sides.ask.retreat
        if wanted and wanted not in self.retreats:
            yield Step("gamma.assume.retreat", f"The loser cannot go to {wanted}.")
