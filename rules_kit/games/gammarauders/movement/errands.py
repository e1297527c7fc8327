"""The Pods that a moving piece picks up, takes from another piece or hands over."""

from dataclasses import dataclass

from rules_kit.core.ruling import Step

from ..pieces import GammaPiece, GammaPosition, enemies, has_passed, rivals
from ..units import POPCORN
from .ask import MoveAsk

_HAND_OVER = "gamma.base.hand-over"
_CARRYING = "gamma.assume.carrying"


@dataclass(frozen=True)
class Errand:
    """Pods pass between the moving piece and another piece or a heap."""

    other: GammaPiece
    pods: int
    """What the moving piece gains, which is less than 0 when it hands Pods over."""
    rule: str
    ends_move: bool = False


def stops_for_pods(position: GammaPosition, unit: GammaPiece) -> str | None:
    """The rule by which picking up a Pod ends this unit's move, if it does."""
    if unit.kind in POPCORN:
        return "gamma.move.pick-up-pod"
    if unit.kind == "bioborg" and position.readings["gamma-bioborg-pick-up"] == "stop":
        return _CARRYING
    return None


class Errands:
    """A move's errands in the order in which it runs them, and the reasons that it cannot."""

    def __init__(self, position: GammaPosition, ask: MoveAsk) -> None:
        self._position = position
        self._ask = ask
        self._mover = position.piece(ask.piece)
        self._held = self._mover.held if self._mover.capacity else 0
        self.planned: list[Errand] = []
        self.steps: list[Step] = []
        self.faults: list[Step] = []
        if ask.give_to and ask.give_first:
            self._give(position.piece(ask.give_to))
        if ask.pick_up:
            self._pick_up(position.piece(ask.pick_up))
        if ask.take_from:
            self._take(position.piece(ask.take_from))
        if ask.give_to and not ask.give_first:
            self._give(position.piece(ask.give_to))

    @property
    def on_the_way(self) -> list[Errand]:
        """Those before any that ends the move. The rest are all run where it ends."""
        last = next((index for index, errand in enumerate(self.planned) if errand.ends_move), None)
        return self.planned[:last]

    @property
    def at_the_end(self) -> list[Errand]:
        return self.planned[len(self.on_the_way) :]

    @property
    def sets_out_empty(self) -> bool:
        """Whether its first errand is to hand over a Pod before it leaves its space."""
        return bool(self.planned) and self.planned[0].pods < 0 and self.planned[0].other.at == self._mover.at

    def _refuse(self, rule: str, text: str) -> None:
        self.faults.append(Step(rule, text))

    def _gain(self, source: GammaPiece, rule: str, *, ends_move: bool) -> None:
        mover = self._mover
        room = mover.capacity - self._held
        if not mover.capacity:
            self._refuse(
                "gamma.move.carry-pod", "Soldiers and Veterans are the only Popcorn that carry Pods."
            )
            return
        if not room:
            full = "one Pod" if mover.kind in POPCORN else "five Pods"
            self._refuse(_CARRYING, f"{mover.name} already has its arms full with {full}.")
            return
        pods = min(source.held, room, self._ask.take or room)
        self._held += pods
        self.planned.append(Errand(source, pods, rule, ends_move))
        if ends_move:
            taking = "Picking up the Pod" if source.kind == "pod" else f"Taking a Pod from {source.name}"
            self.steps.append(Step(rule, f"{taking} in {source.space} ends its move."))
        elif mover.kind == "bioborg":
            self.steps.append(Step(rule, "A Bioborg scoops up Pods without slowing down, until it holds 5."))

    def _pick_up(self, heap: GammaPiece) -> None:
        position, mover = self._position, self._mover
        if heap.kind != "pod":
            self._refuse(_CARRYING, f"{heap.name} is not a loose Pod, so it cannot be picked up.")
            return
        if mover.kind == "gammasaurus":
            self._gain(heap, "gamma.option.npc-pods", ends_move=False)
        else:
            stop = stops_for_pods(position, mover)
            self._gain(heap, stop or _CARRYING, ends_move=stop is not None)
        if not has_passed(position, mover):
            return
        if heap.space == mover.space and all(enemy.at != heap.at for enemy in enemies(position, mover)):
            self.steps.append(
                Step("gamma.pass.allowed", "It may still claim an uncontested Pod in its own space.")
            )
        else:
            self._refuse(
                "gamma.pass.forbidden", "After passing, only an uncontested Pod in its space is allowed."
            )

    def _can_deal_with(self, other: GammaPiece, receiver: GammaPiece) -> bool:
        mover = self._mover
        if other.trashed:
            self._refuse("gamma.faq.fortress-transfer", "Nothing passes to or from a trashed Fortress.")
        elif other is mover or not other.capacity:
            self._refuse(
                _HAND_OVER, f"Pods pass only to or from another carrier or a Fortress, so not {other.name}."
            )
        elif rivals(mover, other) and has_passed(self._position, receiver):
            self._refuse(
                "gamma.pass.forbidden", f"The player of {receiver.name} has passed, and cannot gain Pods."
            )
        else:
            if rivals(mover, other):
                self.steps.append(Step(_HAND_OVER, f"{other.name} is another player's, so both must agree."))
            return True
        return False

    def _take(self, giver: GammaPiece) -> None:
        if not self._can_deal_with(giver, self._mover):
            return
        if not giver.held:
            self._refuse(_HAND_OVER, f"{giver.name} has no Pod to hand over.")
        elif giver.kind != "fortress":
            self._gain(giver, _HAND_OVER, ends_move=True)
        elif rivals(self._mover, giver):
            self._refuse("gamma.faq.fortress-transfer", f"{giver.name} is not its own Fortress.")
        else:
            stops = stops_for_pods(self._position, self._mover) is not None
            self._gain(giver, "gamma.faq.fortress-transfer", ends_move=stops)

    def _give(self, receiver: GammaPiece) -> None:
        if not self._can_deal_with(receiver, receiver):
            return
        if self._ask.take_from == receiver.name:
            self._refuse(_HAND_OVER, f"Pods pass one way only between it and {receiver.name}.")
        elif not self._held:
            self._refuse(_HAND_OVER, f"{self._mover.name} has no Pod to hand over.")
        elif not receiver.room:
            self._refuse(_CARRYING, f"{receiver.name} has no room for another Pod.")
        else:
            pods = min(self._held, receiver.room, self._ask.give or self._held)
            self._held -= pods
            self.planned.append(Errand(receiver, -pods, _HAND_OVER))
