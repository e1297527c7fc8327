"""How a reader plays Tag: the page says whose turn it is, and offers only what that player can do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules_kit.core.game import Position
from rules_kit.core.pictures import Callout, Meter, Overlay
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes
from rules_kit.core.ui import Button, GameUi, Input, Place, QuestionUi, ShownRoll, carry_out
from rules_kit.core.words import counted

from ..combatant import C
from ..hit_tables import gets_there
from ..state import TagState, in_game, scores
from ..tag import Refused, leader, rivals_of, run_of, standing
from .attack import attack_ask


def _is_refused(ruling: Ruling) -> bool:
    return isinstance(ruling.workings, Refused)


def _aim(position: Position[C], attacker: str, target: str) -> Changes:
    return {"question": "range", "ask": attack_ask(position, attacker, target)}


def _hint(position: Position[C]) -> str:
    state: TagState = position.state
    if state.is_over:
        return "Press Reset to play again."
    if not state.moved:
        return f"Tap where {state.turn} should go."
    return "Tap another rival to aim at it." if position.pieces[2:] else f"{state.turn} has moved."


def _with_scores(position: Position[C], overlay: Overlay) -> Overlay:
    """A meter for each player, and at the end a chip on the winner."""
    points = scores(position)
    most = max(2 * position.state.rounds, *points.values())
    overlay = replace(overlay, meters=tuple(Meter(f"{name}'s points", points[name], most) for name in points))
    if position.state.is_over and (name := leader(points)):
        return replace(overlay, callouts=(Callout(position.piece(name).spaces, "★", f"{name} wins"),))
    return overlay


def _is_waiting(position: Position[C], ruling: Ruling) -> bool:
    """Whether the question is the move of the piece whose turn it is, with nowhere named."""
    if position.asked("piece") != position.state.turn or position.asked("to"):
        return False
    return isinstance(ruling.needs, Decision) or position.state.moved or position.state.is_over


def _buttons(position: Position[C], ruling: Ruling) -> list[Button]:
    """What comes next, other than making a move."""
    name = position.state.turn
    if position.state.is_over:
        return []
    if position.scenario.get("question") == "range" and ruling.after:
        points = ruling.answer["points"]
        label = f"Shoot for {counted(points, 'point')}" if points else f"Shoot, and end {name}'s turn"
        return carry_out(ruling, "turn-move", label)
    if position.asked("piece") != name:
        return [Button("turn-move", f"Back to {name}", {"question": "move", "ask": run_of(name).ask})]
    rival = rivals_of(position, name)[0]
    return [Button("turn-attack", f"Aim at {rival}", _aim(position, name, rival), leads=position.state.moved)]


def _question_ui(plain: QuestionUi[C, Any]) -> QuestionUi[C, Any]:
    """A move or an attack as it is in a game, and as it was outside one."""

    def headline(position: Position[C], ask: Any, ruling: Ruling) -> str:
        if in_game(position) and _is_waiting(position, ruling):
            return standing(position)
        if _is_refused(ruling):
            return ruling.verdict
        line = plain.headline(position, ask, ruling) if plain.headline else ruling.verdict
        if position.scenario.get("question") == "range" and "points" in ruling.answer:
            if gets_there(ruling) and ruling.workings.is_uphill:
                line += " The target is higher."
            points = counted(ruling.answer["points"], "point")
            return f"{position.state.turn}'s shot is worth {points}. {line}"
        return line

    def overlay(position: Position[C], ask: Any, ruling: Ruling) -> Overlay:
        drawn = Overlay() if _is_refused(ruling) else plain.overlay(position, ask, ruling)
        if not in_game(position):
            return drawn
        if position.scenario.get("question") == "range":  # Only rivals are shot at, so the bands are clutter.
            drawn = Overlay(trails=drawn.trails)
        return _with_scores(position, drawn)

    def buttons(position: Position[C], ask: Any, ruling: Ruling) -> Sequence[Button]:
        is_moving = position.scenario.get("question") == "move" and ruling.after
        if not in_game(position) or is_moving or isinstance(ruling.needs, Chance):
            return plain.buttons(position, ask, ruling)
        return _buttons(position, ruling)

    def places(position: Position[C], ask: Any, ruling: Ruling, stage: str) -> Sequence[Place]:
        return () if _is_refused(ruling) else plain.places(position, ask, ruling, stage)

    def rolls(position: Position[C], ask: Any, ruling: Ruling) -> Sequence[ShownRoll]:
        return () if _is_refused(ruling) else plain.rolls(position, ask, ruling)

    def click(position: Position[C], space: str) -> Changes | None:
        """In a game nobody aims at an empty space, so a tap on one is always a move."""
        is_aiming = in_game(position) and position.scenario.get("question") == "range"
        return None if is_aiming else plain.click(position, space)

    def hint(position: Position[C], offered: Sequence[Place]) -> str:
        if in_game(position):
            return _hint(position)
        return plain.hint_for(position, offered)

    def unless_refused(figure: Any) -> Any:
        return lambda position, ask, ruling: None if _is_refused(ruling) else figure(position, ask, ruling)

    def form(position: Position[C]) -> Sequence[Input]:
        """In a game, taps do it all. A run goes wherever a walk does, so only a walker is asked its pace."""
        inputs = plain.form(position) if plain.form else ()
        if not in_game(position):
            return inputs
        return [one for one in inputs if one.path == "ask.pace" and position.asked("pace") == "walk"]

    return replace(
        plain,
        form=form,
        headline=headline,
        overlay=overlay,
        buttons=buttons,
        places=places,
        rolls=rolls,
        click=click,
        hint=hint,
        figures={name: unless_refused(figure) for name, figure in plain.figures.items()},
    )


def with_tag(plain: GameUi[C]) -> GameUi[C]:
    """A conversion's taps and pictures, with those of a game for a scenario that has a `[state]`."""

    def attack(position: Position[C], attacker: str, target: str) -> Changes | None:
        if not in_game(position):
            return plain.attack(position, attacker, target)
        return None if position.state.is_over else _aim(position, attacker, target)

    def move(position: Position[C], name: str) -> Changes | None:
        """In a game a fresh move is a run, which shows every place that the piece can get to."""
        if not in_game(position) or position.asked("piece") == name:
            return plain.move(position, name)
        return {"question": "move", "ask": run_of(name).ask}

    def targets(position: Position[C], attacker: str) -> Sequence[str]:
        return (rivals_of if in_game(position) else plain.targets)(position, attacker)

    moving, aim = (_question_ui(plain.questions[name]) for name in ("move", "range"))
    # A shot waits for its button, so that a look at the range does not cost the move.
    questions = {**plain.questions, "move": moving, "range": replace(aim, plays_out=False)}
    return replace(plain, questions=questions, move=move, attack=attack, targets=targets)
