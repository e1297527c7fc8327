"""A scenario with all that has been worked out about it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from rules_kit.core.board.schema import Board
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.game import Button, Game, Position, Question
from rules_kit.core.input.schema import checked, match
from rules_kit.core.input.validate import read_ask, read_question
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Scenario
from rules_kit.draw.board import Scene
from rules_kit.games import find_game, position_of, solve


@dataclass(frozen=True)
class Solved:
    """The position is sound. The question may not be yet: then `fault` says why there is no ruling."""

    scenario: Scenario
    house: Mapping[str, str]
    game: Game[Any]
    question: Question[Any, Any]
    position: Position[Any]
    ruling: Ruling | None
    fault: ScenarioError | None

    @classmethod
    def of(cls, scenario: Scenario, house: Mapping[str, str]) -> "Solved":
        game = find_game(scenario.get("game"))
        question, position = read_question(game, scenario), position_of(scenario, house)
        try:
            return cls(scenario, house, game, question, position, solve(scenario, house), None)
        except ScenarioError as fault:
            return cls(scenario, house, game, question, position, None, fault.with_traceback(None))

    @cached_property
    def _ask(self) -> Any:
        return read_ask(self.question, self.position)

    @cached_property
    def actions(self) -> Sequence[Button]:
        return self.question.actions(self.position, self._ask, self.ruling) if self.ruling else ()

    @cached_property
    def frames(self) -> list[tuple[Step, ...]]:
        """The steps of a trace, stage by stage."""
        steps = self.ruling.steps if self.ruling and self.question.trace else ()
        frames = [tuple(group) for _, group in groupby(steps, key=lambda step: step.stage)]
        return frames if len(frames) > 1 else []

    def figures(self, names: Sequence[str] | None) -> dict[str, Chart | Sheet | Overlay]:
        """The named figures of this question, or all of them for None."""
        makers = self.question.figures
        known = {name for question in self.game.questions.values() for name in question.figures}
        if strange := [name for name in names or () if name not in known]:
            raise ScenarioError(unknown("figure", strange[0], sorted(known)))
        made = {
            name: makers[name](self.position, self._ask, self.ruling)
            for name in (makers if names is None else names)
            if self.ruling and name in makers
        }
        return {name: figure for name, figure in made.items() if figure}

    def moment(self, frame: int, extra: Sequence[Overlay] = ()) -> tuple[Position[Any], Overlay]:
        """The position and overlay after a frame of the trace, or for frame 0 those of the whole ruling."""
        overlay = self.ruling.overlay if self.ruling else Overlay()
        if not frame:
            for under in extra:
                overlay = replace(
                    overlay,
                    marks={**under.marks, **overlay.marks},
                    trails=under.trails + overlay.trails,
                    legend={**under.legend, **overlay.legend},
                    meters=overlay.meters + under.meters,
                )
            return self.position, overlay
        past = [step for steps in self.frames[:frame] for step in steps][::-1]
        after = next((step.position for step in past if step.position), None)
        position = position_of(after, self.house) if after else self.position
        return position, next((step.overlay for step in past if step.overlay), Overlay())

    def scene(self, position: Position[Any], overlay: Overlay, held: str | None = None) -> Scene | None:
        """The picture of a position, if it has a board."""
        if position.board is None:
            return None
        tokens = overlay.tokens
        if tokens is None:
            tokens = tuple(self.game.token(position, piece) for piece in position.pieces)
        return Scene(position.board, self.game.terrain, tokens, overlay, held)


def standard(scenario: Scenario) -> Scenario:
    """The same scenario with its keys and words spelt the standard way, so that paths find them."""
    game, position = find_game(scenario.get("game")), position_of(scenario, {})
    changes: dict[str, Any] = {
        "game": game.id,
        "question": match(f"{game.id} question", scenario.get("question"), game.questions),
        "piece": [piece.as_data() for piece in position.pieces] or None,
        "readings": position.readings.chosen or None,
    }
    if position.board:
        changes["board"] = checked(Board, scenario.get("board"), "board").as_data()
    with suppress(ScenarioError):  # Solving says what is wrong with the question.
        changes["ask"] = read_ask(read_question(game, scenario), position).as_data()
    return scenario.change(changes)
