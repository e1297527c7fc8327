"""An attack in one line: as a whole, and at each step of its trace."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules_kit.core.dice import percent
from rules_kit.core.events import Damaged, Removed
from rules_kit.core.game import Position
from rules_kit.core.input.schema import fold
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import listed, sentence

from ..attack.ask import AttackAsk
from ..attack.explain import results
from ..attack.state import AttackRun, Frame, TriggerTurn
from ..attack.timing import stage_of
from ..choices import DECLINE
from ..pieces import Piece
from ..pools import dice_text

_MOST_LETTERS = 100


def _fitted(sentences: Sequence[str], opening: str = "", ending: str = "") -> str:
    """As many of these sentences as fit on a line, and always the first."""
    kept = list(dict.fromkeys(sentences))
    while len(line := " ".join(filter(None, (opening, *kept, ending)))) > _MOST_LETTERS and kept[1:]:
        kept.pop()
    return line


def _before_the_roll(ask: AttackAsk, ruling: Ruling) -> str:
    answer = ruling.answer
    if "hit_chance" not in answer:
        return f"The {ask.noun} is legal. Roll to see what it hits."
    opening = f"{percent(answer['hit_chance'])} to hit DEF {answer['def']}."
    if ask.has_landing and not ask.to:
        return f"{opening} Tap a landing place."
    told = results(ruling.workings.run, itemised=False) if "on_hit" in answer and answer["hit_chance"] else []
    return _fitted(told, f"{opening} On a hit:") if told else opening


def headline(position: Position[Piece], ask: AttackAsk, ruling: Ruling) -> str:
    """The chance or the outcome, and the weightiest results."""
    answer, run = ruling.answer, ruling.workings.run
    if not answer["legal"] or "dice" not in answer or (run and run.doubt):
        return ruling.verdict
    if not ask.strikes:
        return _before_the_roll(ask, ruling)
    if "winner" not in answer or len(ruling.verdict) <= _MOST_LETTERS:
        return ruling.verdict
    opening, winner = {True: "A hit!", False: "A miss.", None: ""}[answer.get("hit")], answer["winner"]
    ending = {"none": "", "draw": "The game is a draw."}.get(winner, f"{sentence(winner)} wins.")
    return _fitted(
        results(run, itemised=False), opening, "Another roll is needed." if run.waiting else ending
    )


def _trigger_line(ask: AttackAsk, turn: TriggerTurn, frame: Frame, steps: Sequence[Step]) -> Iterator[str]:
    """What one trigger does, or what its player has yet to choose."""
    name = turn.trigger.special.name
    for choice in turn.choices:
        if fold(ask.choices.get(choice.key, "")) == DECLINE:
            yield f"{name} is declined."
            return
        if choice.on_board and choice.usual == DECLINE and choice.key not in ask.choices and choice.options:
            yield f"{name}: tap a marked space to move {turn.trigger.holder.name}, or go on."
            return
    told = (*(step.text for step in steps), *frame.news)
    yield from [text for text in told if text.startswith(name)][-1:]


def _damage_lines(run: AttackRun, stage: str, hurts: Sequence[Damaged]) -> Iterator[str]:
    """Each monster's damage, and where a thrown one lands."""
    damage: Counter[str] = Counter()
    for hurt in hurts:
        if hurt.health is not None:
            damage[hurt.piece] += hurt.points
    for name, points in damage.items():
        lands = ""
        if stage == stage_of(1, 4) and run.ask.has_landing and name == run.ask.target:
            spaces = run.frames[stage].field[name].spaces
            struck = [one.name for one in run.start.under(spaces) if one.kind == "building"]
            lands = f"lands on {listed(struck) or run.ask.to}, and "
        yield f"{name} {lands}takes {points} damage."


def step_headline(run: AttackRun, stage: str, number: int) -> str:
    """What happens at one of the twelve steps."""
    frame, stages = run.frames[stage], list(run.frames)
    steps = [step for step in run.steps if step.stage == stage]
    hurts = [event for step in steps for event in step.events if isinstance(event, Damaged)]
    triggers = [line for turn in frame.turns for line in _trigger_line(run.ask, turn, frame, steps)]
    damage = list(_damage_lines(run, stage, hurts))
    lines = [*damage, *triggers, *frame.news] if number == 4 else [*triggers, *damage]
    is_landing = number == 4 and run.ask.has_landing
    if not is_landing and (lost := list(dict.fromkeys(hurt.piece for hurt in hurts if not hurt.health))):
        lines.append(f"{listed(lost)} {'are' if lost[1:] else 'is'} destroyed.")
    gone = [event.piece for step in steps for event in step.events if isinstance(event, Removed)]
    if number == 10 and gone:
        lines.append(f"{listed(gone)} {'leave' if gone[1:] else 'leaves'} the map.")
        if earned := frame.pools.earned - run.frames[stages[stages.index(stage) - 1]].pools.earned:
            lines.append(f"That earns {dice_text(earned, 'Power')}.")
    return _fitted(lines)
