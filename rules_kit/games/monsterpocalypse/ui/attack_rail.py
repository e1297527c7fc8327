"""The rail of an attack's trace: its roll, the twelve steps with their triggers, and the end."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Chip, Stop

from ..attack.ask import AttackAsk
from ..attack.resolve import AFTERWARDS
from ..attack.solve import BEFORE
from ..attack.state import AttackRun, TriggerTurn
from ..attack.timing import STEPS, stage_of
from ..choices import DECLINE, Choice
from ..pieces import Piece
from .attack_dice import roll_buttons
from .attack_headlines import roll_headline, step_headline
from .attack_places import is_a_place
from .forms import choice_inputs

_GROUPS = {"Hit": range(1, 4), "Damage": range(4, 7), "Destroy": range(7, 11), "Afterwards": range(11, 13)}
_CAPTIONS = {4: "Lands", 10: "Clear"}


def order_buttons(ask: AttackAsk, names: Sequence[str]) -> Iterator[Button]:
    """A button for each trigger that could go before the first of these."""
    for name in dict.fromkeys(names[1:]):
        order = [name, *(other for other in ask.order if other != name)]
        yield Button(f"first-{fold(name)}", f"Resolve {name} first", {"ask.order": order})


def _is_declined(ask: AttackAsk, choice: Choice) -> bool:
    return fold(ask.choices.get(choice.key, "")) == DECLINE


def _is_yes_or_no(choice: Choice) -> bool:
    return set(choice.options) == {"yes", DECLINE}


def choice_buttons(ask: AttackAsk, choice: Choice) -> Iterator[Button]:
    """The button that turns an optional trigger down, or takes it up again."""
    path, key = ("ask", "choices", choice.key), choice.key
    if DECLINE not in choice.options:
        return
    if _is_declined(ask, choice):
        yield Button(f"use-{fold(key)}", f"Use {key} after all", {path: None})
    else:
        yield Button(f"decline-{fold(key)}", f"Decline {key}", {path: DECLINE})


def _chips(ask: AttackAsk, turns: Sequence[TriggerTurn]) -> tuple[Chip, ...]:
    """A building's trigger belongs to neither player."""
    chips = (
        Chip(
            turn.trigger.special.name,
            turn.trigger.holder.side,
            declined=bool(turn.choices) and _is_declined(ask, turn.choices[0]),
        )
        for turn in turns
    )
    return tuple(dict.fromkeys(chips))


def _deciding(stop: Stop, run: AttackRun | None, stage: str) -> Stop:
    """A stop with what the players may decide in a stage. A space is chosen on the board."""
    if run is None or stage not in run.frames:
        return stop
    ask, frame = run.ask, run.frames[stage]
    buttons = [*order_buttons(ask, run.orders.get(stage, ()))]
    buttons += (one for turn in frame.turns for choice in turn.choices for one in choice_buttons(ask, choice))
    choices = (one for turn in frame.turns for one in turn.choices)
    by_button = [one for one in choices if is_a_place(one, frame) or _is_yes_or_no(one)]
    inputs = choice_inputs(one for one in frame.choices if one not in by_button)
    return replace(stop, chips=_chips(ask, frame.turns), buttons=tuple(buttons), inputs=tuple(inputs))


def _is_idle(ruling: Ruling, stage: str, number: int) -> bool:
    """Whether all that is said of a step is that it is empty."""
    told = (step for step in ruling.steps if step.stage == stage)
    return all(one.text == STEPS[number].nothing or one.rule == "monpoc.assume.before-errata" for one in told)


def _leg(ruling: Ruling, run: AttackRun | None, attack: int) -> Iterator[Stop]:
    """One attack. Before its roll, the chips are those that a hit would set off."""
    leg, roll, lead = attack - 1, stage_of(attack, 0), f"Attack {attack} · " if attack > 1 else ""
    caption = f"Attack {attack}" if leg else "Roll"
    first = _deciding(Stop(roll if leg else BEFORE, "⚄", f"{lead}The roll", caption, leg=leg), run, roll)
    again = [one for one in roll_buttons(run.ask, ruling) if one.takes_back] if run and not leg else []
    yield replace(first, buttons=tuple(again), headline=roll_headline(run, attack) if run else "")
    for group, numbers in _GROUPS.items():
        for number in numbers:
            stage, title = stage_of(attack, number), f"{lead}Step {number} of 12 · {STEPS[number].title}"
            idle = _is_idle(ruling, stage, number)
            stop = Stop(
                stage, str(number), title, "" if idle else _CAPTIONS.get(number, ""), group, leg, idle
            )
            if run and run.preview:
                yield replace(stop, chips=_chips(run.ask, [one for one in run.turns if one.step == number]))
            elif run and stage in run.frames:
                yield replace(_deciding(stop, run, stage), headline=step_headline(run, stage, number))
            else:
                yield stop


def stops(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> Sequence[Stop]:
    """A leg for each attack. One that is refused as it is declared has no rail."""
    run: AttackRun | None = ruling.workings.run
    if not any(step.stage for step in ruling.steps):
        return ()
    attacks = 1
    while run and stage_of(attacks + 1, 0) in run.frames:
        attacks += 1
    legs = (stop for attack in range(1, attacks + 1) for stop in _leg(ruling, run, attack))
    return [*legs, Stop(AFTERWARDS, "✓", "The attack is over", "End", leg=attacks - 1)]
