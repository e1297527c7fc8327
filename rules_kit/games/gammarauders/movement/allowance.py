"""How many spaces a piece may move this turn, before terrain has its say."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..changes import PieceChanges
from ..first_edition import old_rule
from ..pieces import GammaPiece, GammaPosition, has_passed, pod_stores, rivals
from ..units import (
    HOAG_SEATS,
    MONSTERS,
    POPCORN,
    STAND_POINTS,
    UNITS,
    can_fall,
    is_fast,
    is_named,
    listed_units,
)
from .ask import MoveAsk
from .errands import Errands

HELP_POINTS = 2


@dataclass
class Allowance:
    """A piece's allowance, and what it means to do on the way."""

    spaces: int
    steps: list[Step]
    faults: list[Step] = field(default_factory=list)
    walkers: tuple[str, ...] = ()
    helping: GammaPiece | None = None
    """The Bioborg to help up."""
    standing: Step | None = None
    """The step in which a prone Bioborg stands up."""
    leaving_pod: Step | None = None
    """The step in which a unit that cannot carry its Pod leaves it behind."""

    def say(self, rule: str, text: str) -> Step:
        self.steps.append(Step(rule, text))
        return self.steps[-1]

    def refuse(self, rule: str, text: str) -> None:
        self.faults.append(Step(rule, text))


def riders_and_walkers(mover: GammaPiece) -> tuple[list[str], list[str]]:
    """Hoag carries the first six of his escort, leaving Jets to fly. Everyone else's escort walks."""
    riders: list[str] = []
    walkers: list[str] = []
    seats = HOAG_SEATS if mover.kind == "bioborg" and is_named(mover.name, "Hoag") else 0
    for kind in mover.escort:
        if len(riders) < seats and kind != "gamma-jet":
            riders.append(kind)
        else:
            walkers.append(kind)
    return riders, walkers


def _stand(position: GammaPosition, mover: GammaPiece, ask: MoveAsk, allowance: Allowance) -> None:
    if not can_fall(mover.kind, mover.name):
        allowance.say(
            "gamma.option.push-immune", f"{mover.name} can never be prone, so it counts as standing."
        )
        return
    if ask.stand == "points":
        allowance.spaces -= STAND_POINTS
        text = f"Standing up takes 3 of its points, leaving {allowance.spaces}."
        allowance.standing = allowance.say("gamma.option.stand-move", text)
    elif mover.ram_stunned:
        allowance.refuse(
            "gamma.option.ram-stun", f"{mover.name} is stunned by its ram, and cannot use a Pod."
        )
    elif not any(store.held for store in pod_stores(position, mover)):
        allowance.refuse(
            "gamma.term.pod-burning", f"Neither {mover.name} nor its Fortress has a Pod to burn."
        )
    else:
        text = "It burns a Pod to stand up at once, and keeps all its points."
        allowance.standing = allowance.say("gamma.option.stand-pod", text)


def _help_up(mover: GammaPiece, fallen: GammaPiece, allowance: Allowance, *, must_stay: bool) -> None:
    rule = "gamma.option.stand-help"
    if not (fallen.prone and can_fall(fallen.kind, fallen.name)):
        allowance.refuse(rule, f"{fallen.name} is not prone, and needs no help.")
    elif mover.kind != "bioborg" or not rivals(mover, fallen):
        allowance.refuse(rule, f"Only another player's Bioborg can help {fallen.name} up.")
    elif must_stay:
        allowance.refuse(rule, f"Helping takes 2 moving points, and {mover.name} has none to spend.")
    else:
        allowance.spaces -= HELP_POINTS
        allowance.say(rule, f"Helping {fallen.name} up takes 2 of its points, leaving {allowance.spaces}.")
    allowance.helping = fallen


def speed_of(kind: str, army_cards: Collection[str]) -> int | None:
    """The spaces that a kind of unit moves in a turn. None is any distance."""
    speed = UNITS[kind].speed
    return speed + 1 if speed and is_fast(kind, army_cards) else speed


def _fast_step(kind: str) -> Step:
    return Step("gamma.base.army-cards", f"An Army card adds 1 space to the move of {UNITS[kind].label}s.")


def _escort(mover: GammaPiece, allowance: Allowance, army_cards: Collection[str]) -> None:
    riders, walkers = riders_and_walkers(mover)
    allowance.walkers = tuple(walkers)
    if riders:
        allowance.say(
            "gamma.faq.hoag", f"Hoag carries {listed_units(Counter(riders))}. Passengers set no limits."
        )
    speeds = {kind: speed for kind in walkers if (speed := speed_of(kind, army_cards))}
    allowance.steps += [_fast_step(kind) for kind in speeds if is_fast(kind, army_cards)]
    if riders and speeds:
        left = listed_units(Counter(kind for kind in walkers if kind in speeds))
        allowance.say("gamma.assume.escort", f"His 6 seats are full, so {left} must travel beside him.")
    if speeds:
        slowest = min(speeds.values())
        who = listed(f"{POPCORN[kind].label}s" for kind in speeds if speeds[kind] == slowest)
        allowance.spaces = min(allowance.spaces, slowest)
        allowance.say("gamma.faq.escort-move", f"{who} in its escort hold it to at most {slowest} spaces.")
    elif walkers:
        allowance.say("gamma.faq.escort-move", "Gamma Jets go anywhere, so they set no limits.")


def pod_left_behind(unit: GammaPiece) -> Step:
    """What becomes of a Pod that was given to a vehicle."""
    return Step("gamma.move.carry-pod", f"A {unit.label} cannot carry a Pod, so the Pod stays behind.")


def reasons_to_stay(position: GammaPosition, mover: GammaPiece) -> list[Step]:
    """Why a piece cannot move at all this turn."""
    reasons = []
    if has_passed(position, mover):
        reasons.append(Step("gamma.pass.forbidden", f"Its player has passed, so {mover.name} cannot move."))
    if mover.stunned:
        reasons.append(Step("gamma.option.unarmed-stun", f"{mover.name} is stunned, and cannot move."))
    if mover.move_over and position.state.step:
        reasons.append(Step("gamma.turn.sequence", f"{mover.name} has had its move for this turn."))
    elif mover.move_over:
        reasons.append(
            Step(
                "gamma.base.hand-over",
                f"The move of {mover.name} has been ended, by a Pod or by trashing a city.",
            )
        )
    return reasons


def after_standing(position: GammaPosition, ask: MoveAsk) -> GammaPosition:
    """The position without the Pod that the piece burns to stand up, so that no errand counts on that Pod."""
    mover = position.piece(ask.piece)
    if ask.stand != "pod" or not (mover.prone and can_fall(mover.kind, mover.name)):
        return position
    if mover.ram_stunned or reasons_to_stay(position, mover):
        return position
    changes = PieceChanges(position)
    changes.spend(pod_stores(position, mover), 1, "standing up")
    return replace(position, pieces=tuple(changes.pieces.values()))


def _load(mover: GammaPiece, allowance: Allowance, errands: Errands) -> None:
    """What the Pod that a piece sets out with does to its move."""
    if mover.is_carrier and errands.sets_out_empty:
        allowance.say("gamma.assume.laden", "It hands its Pod over before it leaves, so nothing slows it.")
    elif mover.is_carrier:
        allowance.spaces = 1
        allowance.say("gamma.move.carry-pod", "Carrying a Pod slows it to 1 space.")
    elif mover.carrying_pod and mover.kind not in MONSTERS:
        allowance.leaving_pod = pod_left_behind(mover)
        allowance.steps.append(allowance.leaving_pod)
    elif mover.carrying_pod:
        allowance.say("gamma.assume.carrying", "Pods do not slow a Bioborg.")


def allowance_of(
    position: GammaPosition, ask: MoveAsk, errands: Errands, army_cards: Collection[str]
) -> Allowance:
    """Moving points come off first; an escort then caps the spaces that are left."""
    mover = position.piece(ask.piece)
    if mover.kind not in UNITS:
        return Allowance(0, [], [Step("gamma.assume.fixed", f"A {mover.label} does not move by itself.")])
    unit = UNITS[mover.kind]
    far = f"up to {counted(unit.speed, 'space')}" if unit.speed else "any distance, over any terrain"
    article = "The" if mover.kind == "gammasaurus" else "A"
    allowance = Allowance(
        unit.speed or len(position.grid.spaces), [Step(unit.rule, f"{article} {unit.label} moves {far}.")]
    )
    must_stay = reasons_to_stay(position, mover)
    if ask.as_in_1987 and mover.is_carrier and mover.kind == "soldier":
        allowance.steps.append(old_rule(position, "a Pod does not slow a Soldier."))
    else:
        _load(mover, allowance, errands)
    if is_fast(mover.kind, army_cards):
        allowance.spaces += 1
        allowance.steps.append(_fast_step(mover.kind))
    if mover.prone and not must_stay:
        _stand(position, mover, ask, allowance)
    elif ask.stand == "pod":
        why = "cannot stand up while it cannot move" if mover.prone else "is already standing"
        allowance.say("gamma.assume.standing", f"{mover.name} {why}, so no Pod is burned.")
    if ask.pick_up and mover.kind == "gammasaurus" and not errands.faults:
        allowance.spaces -= 1
        allowance.say(
            "gamma.option.npc-pods", f"Picking up Pods takes 1 of its points, leaving {allowance.spaces}."
        )
    allowance.steps += errands.steps
    allowance.faults += errands.faults
    if ask.help_up:
        _help_up(mover, position.piece(ask.help_up), allowance, must_stay=bool(must_stay))
    _escort(mover, allowance, army_cards)
    if must_stay:
        allowance.spaces = 0
        allowance.steps = [*must_stay, *allowance.steps[1:]]  # They take the place of its speed.
    return allowance
