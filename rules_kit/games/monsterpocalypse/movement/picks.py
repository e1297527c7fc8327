"""How an effect learns what the player wants: from a trigger's choices, or from the ask of an Action."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from rules_kit.core.board.spaces import reading_order
from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, listed

from ..caveats import refusal
from ..choices import space_key
from ..geometry import footprint
from ..pieces import Model
from ..resolution import IllegalChoiceError, Resolution
from ..specials import action_name
from ..triggers import Trigger
from .ask import Aim
from .moves import Workings
from .spaces import Mover

A = TypeVar("A", bound=Aim)


@dataclass
class Outcome:
    """What the effects of an Action have to add to its ruling."""

    verdict: str = ""
    answer: dict[str, Any] = field(default_factory=dict)
    workings: Workings = field(default_factory=Workings)


@dataclass(frozen=True, kw_only=True)
class Use(Trigger, Generic[A]):
    """An Action under way. Its subject is its target, and a building's `holder` has its user's side."""

    ask: A
    outcome: Outcome = field(default_factory=Outcome)


class UnfinishedError(Exception):
    """Ends an Action that is refused, or that waits for a space."""

    def __init__(self, ruling: Ruling) -> None:
        self.ruling = ruling


def forbid(run: Resolution, trigger: Trigger, reasons: Iterable[str | Step]) -> None:
    """Stop, if there is any reason why the player's pick is not allowed."""
    steps = [Step(trigger.special.rule, one) if isinstance(one, str) else one for one in reasons]
    if not steps:
        return
    if isinstance(trigger, Use):
        raise UnfinishedError(refusal(f"{trigger.special.name} does not work. {steps[0].text}", steps))
    run.tell(steps)
    raise IllegalChoiceError


def pick_model(run: Resolution, use: Use[Any], key: str, what: str, fits: Callable[[Model], bool]) -> Model:
    """The model that a key of an Action's ask names. With none named, the Action waits for one that fits."""
    if name := getattr(use.ask, key):
        return run.field[name]
    options, action = tuple(one.name for one in run.field.models if fits(one)), action_name(use.special.name)
    forbid(run, use, [] if options else [f"It needs {what}, and none will do."])
    prompt = f"Choose {what} for {action}."
    needs = Decision(run.side or use.holder.name, prompt, f"ask.{key}", options)
    run.say(use.special.rule, f"{action} can be used with {listed(options, 'or')}.")
    raise UnfinishedError(Ruling(prompt, {"legal": True}, tuple(run.steps), needs=needs, workings=Workings()))


def pick_space(
    run: Resolution, trigger: Trigger, model: Model, room: Iterable[str], why: Sequence[Step]
) -> str:
    """Where a model is put, among the spaces that have room. `why` explains any other space.

    A trigger must have some room, and takes the first space free of hazards until the player says otherwise.
    """
    spaces = sorted(room, key=reading_order)
    if not isinstance(trigger, Use):
        mover, name = Mover(run.field, model, "place"), trigger.special.name
        usual = min(spaces, key=lambda at: len(mover.spot(at).hazards))
        at = run.choose_space(space_key(name), f"{name}: {model.name} goes to", spaces, usual) or usual
        forbid(run, trigger, () if at in spaces else why)
        return at
    to: str | None = trigger.ask.to
    workings = Workings(room=tuple(spaces), entering=model)
    if not spaces or (to and to not in spaces):
        verdict = f"{model.name} cannot be put on {to}." if to else f"There is no room for {model.name}."
        barred = Mover(run.field, model, "place").spot(to).barred if to and model.is_fighter else []
        raise UnfinishedError(replace(refusal(verdict, [*barred, *why], spaces=spaces), workings=workings))
    if to is None:
        verb = "be placed" if model.at else "enter play"
        verdict = f"{model.name} can {verb} in {counted(len(spaces), 'place')}."
        player = run.side or trigger.holder.name
        needs = Decision(player, f"Where does {model.name} go?", "ask.to", tuple(spaces))
        answer = {"legal": True, "spaces": spaces}
        raise UnfinishedError(Ruling(verdict, answer, tuple(run.steps), needs=needs, workings=workings))
    trigger.outcome.answer["spaces"] = spaces
    trigger.outcome.workings = replace(workings, outline=footprint(to, model.size))
    return to
