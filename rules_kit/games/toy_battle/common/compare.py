"""One move and one attack, in inches, on the board and on the brickfield."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from rules_kit.core.game import Position, Question
from rules_kit.core.input.schema import Count, Schema
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import signed

from .combatant import C
from .hit_tables import BOARD_TABLES, AttackKind, brick_modifier
from .inches import in_inches, move_pips, move_spaces, range_pips, range_spaces


class CompareAsk(Schema):
    move: Count = Field(title="Move, in inches")
    inches: Count = Field(title="Inches to the target")
    attack: AttackKind = Field(title="Attack")


def modifier_words(modifier: int | None) -> str:
    return "no modifier" if modifier is None else signed(modifier)


def solve(position: Position[C], ask: CompareAsk) -> Ruling:
    moved, move_step = move_spaces(ask.move)
    spaces, range_step = range_spaces(ask.inches, position.readings)
    table = BOARD_TABLES[ask.attack]
    board = table.modifier(spaces)
    brick, brick_step = brick_modifier(ask.attack, ask.inches, position.readings)
    stages = {
        "On the board": (move_step, range_step, table.step(spaces)),
        "On the brickfield": (move_pips(ask.move), range_pips(ask.inches), brick_step),
    }
    if board == brick:
        outcome = f"both give {modifier_words(board)}"
    else:
        outcome = f"the board gives {modifier_words(board)} but the brickfield gives {modifier_words(brick)}"
    return Ruling(
        f"At {in_inches(ask.inches)}, {outcome}.",
        {
            "board": {"allowance": moved, "spaces": spaces, "modifier": board},
            "brickfield": {"allowance": ask.move, "pips": ask.inches, "modifier": brick},
            "same": board == brick,
        },
        tuple(replace(step, stage=stage) for stage, steps in stages.items() for step in steps),
    )


COMPARE: Question[Any, CompareAsk] = Question("How do board and bricks compare?", CompareAsk, solve)
