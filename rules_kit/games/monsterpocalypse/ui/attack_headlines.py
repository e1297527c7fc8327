"""An attack in one line: as a whole, and at each stop of its trace."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules_kit.core.dice import percent
from rules_kit.core.events import Damaged, Paid, Removed
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted, fits_a_phone, listed, sentence

from ..attack.ask import AttackAsk
from ..attack.explain import results
from ..attack.state import AttackRun, Frame, RolledAttack, TriggerTurn
from ..attack.timing import stage_of
from ..choices import DECLINE, SWAT, Choice
from ..pieces import Piece
from ..pools import dice_text
from .lines import Wording, one_line, refusal_line, sentences, trimmed, verdict_line


def _fate(names: Sequence[str], one: str, many: str) -> Wording:
    """What becomes of some models. If their names do not fit, they are counted."""
    if names[1:]:
        return f"{listed(names)} {many}.", f"{len(names)} models {many}."
    return f"{names[0]} {one}." if names else ""


def _results(run: AttackRun) -> list[Wording]:
    destroyed = _fate(run.destroyed, "is destroyed", "are destroyed")
    told = (text.replace("The attacker earns", "That earns") for text in results(run, itemised=False))
    latest = {re.sub(r" to [A-Z]+\d+\.$", "", text): text for text in told}  # Of two runs, the second counts.
    return [destroyed if text in destroyed else trimmed(text) for text in latest.values()]


def _before_the_roll(ask: AttackAsk, ruling: Ruling) -> str:
    answer = ruling.answer
    if "hit_chance" not in answer:
        return f"The {ask.noun} is legal. Roll to see what it hits."
    opening = f"{percent(answer['hit_chance'])} to hit DEF {answer['def']}."
    if ask.has_landing and not ask.to:
        return f"{opening} Tap a landing place."
    if not answer["hit_chance"]:
        return f"{opening} These dice cannot show that many strikes."
    first, *rest = (_results(ruling.workings.run) if "on_hit" in answer else []) or [""]
    if not first:
        return opening
    ways = [first] if isinstance(first, str) else first
    return one_line(opening, tuple(f"On a hit: {way}" for way in ways), *rest)


def _has_hit(attack: RolledAttack) -> bool:
    return bool(attack.hit or attack.unaffected)


def _outcome(run: AttackRun) -> str:
    """Which rolls hit. A stomp or a rampage neither hits nor misses as a whole."""
    first, *further = run.attacks
    if first.declared.target is None:
        return ""
    if not further:
        return "A hit!" if _has_hit(first) else "A miss."
    if (rival := further[0].declared.leader.name) != first.declared.leader.name:
        answer = f"but {rival} hits back" if _has_hit(further[0]) else f"and {rival} misses too"
        return f"A miss, {answer}."
    hits = sum(map(_has_hit, run.attacks))
    return f"{len(run.attacks)} attacks, {counted(hits, 'hit')}."


def _rerolling(verdict: str) -> str:
    *why, waiting = sentences(verdict)
    return one_line(waiting, *why)


def headline(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> str:
    """The chance or the outcome, and the weightiest results."""
    answer, run = ruling.answer, ruling.workings.run
    if not answer["legal"]:
        return verdict_line(ruling)
    if "dice" not in answer:
        return refusal_line(f"The {ask.noun} is legal.", f"But{ruling.verdict.partition(', but')[2]}")
    if run and run.doubt:
        return refusal_line("Check that roll again.", run.doubt.partition(": ")[2])
    if not ask.strikes:
        return _before_the_roll(ask, ruling)
    if "winner" not in answer:
        return _rerolling(ruling.verdict) if answer.get("rolls_needed") else ruling.verdict
    winner = answer["winner"]
    ending = {"none": "", "draw": "The game is a draw."}.get(winner, f"{sentence(winner)} wins.")
    told = one_line(_outcome(run), "Another roll is needed." if run.waiting else ending, *_results(run))
    return told or ruling.verdict


def _second_target(run: AttackRun) -> str:
    """What is said of a swat until it has one."""
    if run.ask.type != "swat" or fold(run.ask.choices.get(SWAT, DECLINE)) != DECLINE:
        return ""
    can_choose = any(one.key == SWAT and _is_on_offer(one) for one in run.choices)
    return one_line("The swat has no second target.", "Tap a marked model, or go on." if can_choose else "")


def roll_headline(run: AttackRun, attack: int) -> str:
    """How the dice of one attack fell, if they have."""
    if run.preview:
        return ""
    if attack > len(run.attacks):
        return _second_target(run)
    roll = run.attacks[attack - 1]
    strikes, target = counted(roll.strikes, "strike"), roll.declared.target
    throws = [one for one in run.throws if one.stage == stage_of(attack, 0)]
    if target is None or not throws:
        return f"The roll shows {strikes}."
    result = f"{strikes} against DEF {throws[0].defense}: a {'hit' if _has_hit(roll) else 'miss'}."
    return one_line(result, f"{roll.declared.leader.name} attacks {target.name}." if attack > 1 else "")


def _dice_lines(name: str, payments: Sequence[Paid]) -> Iterator[Wording]:
    """How the named rule changes the pools, in all."""
    totals: Counter[tuple[str, str]] = Counter()
    for paid in payments:
        totals[sentence(paid.holder) or "Its player", paid.key] += paid.amount
    for (player, pool), amount in totals.items():
        if pool == "unit_pool":
            dice = dice_text(abs(amount), "Action")
            yield f"{name} moves {dice}.", f"It moves {dice}."
            yield f"{player}’s Monster Pool {'loses' if amount > 0 else 'gains'} {abs(amount)}."
            continue
        dice = dice_text(abs(amount), "Power")
        by_rule, by_itself = ("earns", "earns") if amount > 0 else ("costs", "loses")
        plain = f"{player} {by_itself} {dice}."
        yield f"{name} {by_rule} {player} {dice}.", f"{plain} That is {name}.", plain


def _offer(turn: TriggerTurn, choice: Choice) -> Iterator[Wording]:
    """What a trigger may do, if its player taps the board."""
    special, deed, what = turn.trigger.special, "be used", "model"
    if choice.on_board:
        what = "space"
        deed = f"move {turn.trigger.holder.name}" if special.effects("advance") else deed
    elif special.effects("push"):
        deed, what = f"push {turn.trigger.subject.name}", "space"
    elif special.effects("attack-again"):
        deed = "attack again"
    yield f"{special.name} may {deed}.", f"{special.name} may be used."
    yield f"Tap a marked {what}, or go on."


def _trigger_lines(
    run: AttackRun, turn: TriggerTurn, frame: Frame, steps: Sequence[Step]
) -> Iterator[Wording]:
    """What one trigger does, or what its player has yet to choose."""
    special, given = turn.trigger.special, run.ask.choices
    name = special.name
    for choice in turn.choices:
        if fold(given.get(choice.key, "")) == DECLINE:
            yield f"{name} is declined."
            return
        if choice.key not in given and _is_on_offer(choice):
            yield from _offer(turn, choice)
            return
    events = [event for step in steps for event in step.events]
    if paid := [event for event in events if isinstance(event, Paid) and event.cause == name]:
        yield from _dice_lines(name, paid)
    elif any(effect.roll == "same" for effect in special.do):
        hurts = (event for step in _of_the_attack(run, steps[0].stage) for event in step.events)
        caught = [one.piece for one in hurts if isinstance(one, Damaged) and one.cause == name]
        yield f"{name} catches {listed(caught) or 'nobody'}.", f"{name} catches {len(caught)}."
    elif told := [text for text in (*(step.text for step in steps), *frame.news) if text.startswith(name)]:
        yield from _own_words(name, told[-1])


def _of_the_attack(run: AttackRun, stage: str) -> list[Step]:
    """All the steps of the attack that a stage belongs to."""
    legs = ({stage_of(attack, number) for number in range(13)} for attack in range(1, len(run.attacks) + 1))
    stages = next(leg for leg in legs if stage in leg)
    return [step for step in run.steps if step.stage in stages]


def _own_words(name: str, text: str) -> Iterator[Wording]:
    """A step about a rule. What is too long for the bold line goes under the rule's name."""
    claim, but, catch = sentences(text)[0].partition(", but ")
    first = f"{claim}." if but else claim
    detail = trimmed(first)[1].removeprefix(f"{name}: ")
    detail = f"It{detail.removeprefix(name)}" if detail.startswith(name) else sentence(detail)
    yield *trimmed(first), f"{name} goes off. {detail}", f"{name} goes off."
    if but:
        yield f"But {catch}"


def _is_on_offer(choice: Choice) -> bool:
    """Whether a trigger does nothing until its player picks a space, a way or a model."""
    return choice.usual == DECLINE and bool({*choice.options} - {DECLINE, "yes"})


def _damage_lines(run: AttackRun, stage: str, hurts: Sequence[Damaged]) -> Iterator[Wording]:
    """Each monster's damage, and where a thrown one lands."""
    damage: Counter[str] = Counter()
    for hurt in hurts:
        if hurt.health is not None:
            damage[hurt.piece] += hurt.points
    for name, points in damage.items():
        yield f"{name} takes {points} damage."
        if stage == stage_of(1, 4) and run.ask.has_landing and name == run.ask.target:
            spaces = run.frames[stage].field[name].spaces
            struck = [one.name for one in run.start.under(spaces) if one.kind == "building"]
            yield f"It lands on {listed(struck) or run.ask.to}."


def step_headline(run: AttackRun, stage: str, number: int) -> str:
    """What happens at one of the twelve steps."""
    frame, stages = run.frames[stage], list(run.frames)
    steps = [step for step in run.steps if step.stage == stage]
    hurts = [event for step in steps for event in step.events if isinstance(event, Damaged)]
    triggers = [line for turn in frame.turns for line in _trigger_lines(run, turn, frame, steps)]
    fallen = list(dict.fromkeys(hurt.piece for hurt in hurts if not hurt.health))
    lost = _fate(fallen, "is destroyed", "are destroyed")
    if number != 4:
        survived = [hurt for hurt in hurts if hurt.piece not in fallen]
        lines = [*triggers, lost, *_damage_lines(run, stage, survived)]
    else:
        damage = _damage_lines(run, stage, hurts)
        lines = [*damage, *triggers, *frame.news, "" if run.ask.has_landing else lost]
    if number == 10:
        gone = [event.piece for step in steps for event in step.events if isinstance(event, Removed)]
        lines.append(_fate(gone, "leaves the map", "leave the map"))
        if earned := frame.pools.earned - run.frames[stages[stages.index(stage) - 1]].pools.earned:
            lines.append(f"That earns {dice_text(earned, 'Power')}.")
    return one_line(*lines) or _nothing_happens(steps)


def _nothing_happens(steps: Sequence[Step]) -> str:
    """A step at which a rule only fails to go off. One with events is left for them to tell."""
    reasons = [step.text for step in steps if step.rule != "monpoc.assume.before-errata"]
    if not reasons or any(step.events for step in steps):
        return ""
    ways = [trimmed(text) for text in sentences(reasons[-1])]
    return one_line(*ways) if fits_a_phone(one_line(*ways)) else one_line("Nothing happens here.", *ways)
