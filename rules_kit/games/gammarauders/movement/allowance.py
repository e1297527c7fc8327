"""How many spaces a piece may move this turn, before terrain has its say."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from rules_kit.core.input.schema import PieceName, Schema, SpaceName
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..pieces import GammaPiece, GammaPosition, enemies, has_passed, pod_stores, rivals
from ..units import HOAG_SEATS, MONSTERS, POPCORN, STAND_POINTS, UNITS, can_fall, is_named, roll_call

HELP_POINTS = 2


class Move(Schema):
    """Where can this piece go?"""

    piece: PieceName = Field(title="Piece to move")
    to: SpaceName | None = Field(None, title="Move to")
    stand: Literal["points", "pod"] = Field("points", title="Stand up by")
    pick_up: PieceName | None = Field(None, title="Pick up on the way")
    help_up: PieceName | None = Field(None, title="Help up on the way")


@dataclass
class Pace:
    """A piece's allowance, and what it means to do on the way."""

    spaces: int
    steps: list[Step]
    faults: list[Step] = field(default_factory=list)
    walkers: tuple[str, ...] = ()
    errands: list[GammaPiece] = field(default_factory=list)
    """The Pods to pick up and the Bioborg to help up."""
    stands: bool = False

    def say(self, rule: str, text: str) -> None:
        self.steps.append(Step(rule, text))

    def refuse(self, rule: str, text: str) -> None:
        self.faults.append(Step(rule, text))


def riders_and_walkers(mover: GammaPiece) -> tuple[list[str], list[str]]:
    """Hoag carries the first six of his escort, leaving Jets to fly. Everyone else's escort walks."""
    riders: list[str] = []
    walkers: list[str] = []
    seats = HOAG_SEATS if mover.kind == "bioborg" and is_named(mover.name, "Hoag") else 0
    for kind in mover.escort:
        (riders if len(riders) < seats and kind != "gamma-jet" else walkers).append(kind)
    return riders, walkers


def _stand(position: GammaPosition, mover: GammaPiece, ask: Move, pace: Pace) -> None:
    if not can_fall(mover.kind, mover.name):
        pace.say("gamma.option.push-immune", f"{mover.name} can never be prone, so it counts as standing.")
        return
    pace.stands = True
    if ask.stand == "points":
        pace.spaces -= STAND_POINTS
        pace.say("gamma.option.stand-move", f"Standing up takes 3 of its points, leaving {pace.spaces}.")
    elif mover.ram_stunned:
        pace.refuse("gamma.option.ram-stun", f"{mover.name} is stunned by its ram, and cannot use a Pod.")
    elif not any(store.held for store in pod_stores(position, mover)):
        pace.refuse("gamma.term.pod-burning", f"Neither {mover.name} nor its Fortress has a Pod to burn.")
    else:
        pace.say("gamma.option.stand-pod", "It burns a Pod to stand up at once, and keeps all its points.")


def _pick_up(position: GammaPosition, mover: GammaPiece, pod: GammaPiece, pace: Pace) -> None:
    if pod.kind != "pod":
        pace.refuse("gamma.assume.carrying", f"{pod.name} is not a loose Pod, so it cannot be picked up.")
    elif mover.kind == "gammasaurus":
        pace.spaces -= 1
        pace.say("gamma.option.npc-pods", f"Picking up Pods takes 1 of its points, leaving {pace.spaces}.")
    elif mover.kind == "bioborg":
        pace.say("gamma.assume.carrying", "A Bioborg scoops up Pods without slowing down.")
    elif not POPCORN[mover.kind].carries_pod:
        pace.refuse("gamma.move.carry-pod", "Soldiers and Veterans are the only Popcorn that carry Pods.")
    elif mover.carrying_pod:
        pace.refuse("gamma.assume.carrying", f"{mover.name} already has its arms full with one Pod.")
    else:
        pace.say("gamma.move.pick-up-pod", f"Picking up the Pod in {pod.space} ends its move.")
    if has_passed(position, mover):
        if pod.space == mover.space and all(enemy.at != pod.at for enemy in enemies(position, mover)):
            pace.say("gamma.pass.allowed", "It may still claim an uncontested Pod in its own space.")
        else:
            pace.refuse(
                "gamma.pass.forbidden", "After passing, only an uncontested Pod in its space is allowed."
            )
    pace.errands.append(pod)


def _help_up(mover: GammaPiece, fallen: GammaPiece, pace: Pace, *, held: bool) -> None:
    rule = "gamma.option.stand-help"
    if not (fallen.prone and can_fall(fallen.kind, fallen.name)):
        pace.refuse(rule, f"{fallen.name} is not prone, and needs no help.")
    elif mover.kind != "bioborg" or not rivals(mover, fallen):
        pace.refuse(rule, f"Only another player's Bioborg can help {fallen.name} up.")
    elif held:
        pace.refuse(rule, f"Helping takes 2 moving points, and {mover.name} has none to spend.")
    else:
        pace.spaces -= HELP_POINTS
        pace.say(rule, f"Helping {fallen.name} up takes 2 of its points, leaving {pace.spaces}.")
    pace.errands.append(fallen)


def _escort(mover: GammaPiece, pace: Pace) -> None:
    riders, walkers = riders_and_walkers(mover)
    pace.walkers = tuple(walkers)
    if riders:
        pace.say("gamma.faq.hoag", f"Hoag carries {roll_call(Counter(riders))}. Passengers set no limits.")
    speeds = {kind: speed for kind in walkers if (speed := POPCORN[kind].speed)}
    if riders and speeds:
        left = roll_call(Counter(kind for kind in walkers if kind in speeds))
        pace.say("gamma.assume.escort", f"His 6 seats are full, so {left} must travel beside him.")
    if speeds:
        slowest = min(speeds.values())
        who = listed(f"{POPCORN[kind].label}s" for kind in speeds if speeds[kind] == slowest)
        pace.spaces = min(pace.spaces, slowest)
        pace.say("gamma.faq.escort-move", f"{who} in its escort hold it to at most {slowest} spaces.")
    elif walkers:
        pace.say("gamma.faq.escort-move", "Gamma Jets go anywhere, so they set no limits.")


def _holds(position: GammaPosition, mover: GammaPiece) -> list[Step]:
    holds = []
    if has_passed(position, mover):
        holds.append(Step("gamma.pass.forbidden", f"Its player has passed, so {mover.name} cannot move."))
    if mover.stunned:
        holds.append(Step("gamma.option.unarmed-stun", f"{mover.name} is stunned, and cannot move."))
    return holds


def pace_of(position: GammaPosition, ask: Move) -> Pace:
    """Moving points come off first; an escort then caps the spaces that are left."""
    mover = position.piece(ask.piece)
    if mover.kind not in UNITS:
        return Pace(0, [], [Step("gamma.assume.fixed", f"A {mover.label} does not move by itself.")])
    unit = UNITS[mover.kind]
    far = f"up to {counted(unit.speed, 'space')}" if unit.speed else "any distance, over any terrain"
    article = "The" if mover.kind == "gammasaurus" else "A"
    pace = Pace(
        unit.speed or len(position.grid.spaces), [Step(unit.rule, f"{article} {unit.label} moves {far}.")]
    )
    holds = _holds(position, mover)
    if mover.carrying_pod and unit.carries_pod:
        pace.spaces = 1
        pace.say("gamma.move.carry-pod", "Carrying a Pod slows it to 1 space.")
    elif mover.carrying_pod and mover.kind not in MONSTERS:
        pace.say("gamma.move.carry-pod", f"A {unit.label} cannot carry a Pod, so the Pod stays behind.")
    elif mover.carrying_pod:
        pace.say("gamma.assume.carrying", "Pods do not slow a Bioborg.")
    if mover.prone and not holds:
        _stand(position, mover, ask, pace)
    elif ask.stand == "pod":
        why = "cannot stand up while it cannot move" if mover.prone else "is already standing"
        pace.say("gamma.assume.standing", f"{mover.name} {why}, so no Pod is burned.")
    if ask.pick_up:
        _pick_up(position, mover, position.piece(ask.pick_up), pace)
    if ask.help_up:
        _help_up(mover, position.piece(ask.help_up), pace, held=bool(holds))
    _escort(mover, pace)
    if holds:
        pace.spaces = 0
        pace.steps[:1] = holds
    return pace
