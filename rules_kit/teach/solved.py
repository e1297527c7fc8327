"""A scenario with all that has been worked out about it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from rules_kit.core.after import played
from rules_kit.core.board.schema import Board
from rules_kit.core.errors import ScenarioError, unknown
from rules_kit.core.game import Game, Position, Question
from rules_kit.core.input.schema import checked
from rules_kit.core.input.validate import question_name, read_ask, read_question
from rules_kit.core.pictures import Chart, Overlay, Sheet
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.scenario import Scenario
from rules_kit.core.state import given_keys
from rules_kit.core.ui import Button, GameUi, QuestionUi, carry_out
from rules_kit.draw.board import Scene
from rules_kit.games import find_game, find_ui, position_of, solve


@dataclass(frozen=True)
class Solved:
    """The position is sound. The question may not be yet: then `fault` says why there is no ruling."""

    scenario: Scenario
    house: Mapping[str, str]
    game: Game[Any]
    game_ui: GameUi[Any]
    question: Question[Any, Any]
    ui: QuestionUi[Any, Any]
    position: Position[Any]
    ruling: Ruling | None
    fault: ScenarioError | None

    @classmethod
    def of(cls, scenario: Scenario, house: Mapping[str, str]) -> "Solved":
        game, game_ui = find_game(scenario.get("game")), find_ui(scenario.get("game"))
        name, position = question_name(game, scenario), position_of(scenario, house)
        parts = scenario, house, game, game_ui, game.questions[name], game_ui.questions[name], position
        try:
            return cls(*parts, solve(scenario, house), None)
        except ScenarioError as fault:
            return cls(*parts, None, fault.with_traceback(None))

    @cached_property
    def _ask(self) -> Any:
        return read_ask(self.question, self.position)

    @cached_property
    def buttons(self) -> Sequence[Button]:
        """The question's own buttons. A deed that has none to carry it out gets the usual one."""
        if self.ruling is None:
            return ()
        own = self.ui.buttons(self.position, self._ask, self.ruling)
        if any(button.carries_out for button in own):
            return own
        return [*own, *carry_out(self.ruling, "carry-on", "Carry on from here")]

    @cached_property
    def _overlay(self) -> Overlay:
        return self.ui.overlay(self.position, self._ask, self.ruling) if self.ruling else Overlay()

    @cached_property
    def frames(self) -> list[tuple[Step, ...]]:
        """The steps of a trace, stage by stage."""
        steps = self.ruling.steps if self.ruling and self.ui.frame else ()
        frames = [tuple(group) for _, group in groupby(steps, key=lambda step: step.stage)]
        return frames if len(frames) > 1 else []

    def figures(self, names: Sequence[str] | None) -> dict[str, Chart | Sheet | Overlay]:
        """The named figures of this question, or all of them for None."""
        makers = self.ui.figures
        known = {name for ui in self.game_ui.questions.values() for name in ui.figures}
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
        if self.ruling is None:
            return self.position, Overlay()
        if not frame or self.ui.frame is None:
            overlay = self._overlay
            for under in extra:
                overlay = replace(
                    overlay,
                    marks={**under.marks, **overlay.marks},
                    trails=under.trails + overlay.trails,
                    legend={**under.legend, **overlay.legend},
                    meters=overlay.meters + under.meters,
                )
            return self.position, overlay
        past = [step for steps in self.frames[:frame] for step in steps]
        overlay = self.ui.frame(self.position, self._ask, self.ruling, past[-1].stage)
        events = [event for step in past for event in step.events]
        if overlay.tokens is None and (so_far := played(self.game, self.position, events)):
            return position_of(so_far, self.house), overlay
        return self.position, overlay

    def scene(self, position: Position[Any], overlay: Overlay, held: str | None = None) -> Scene | None:
        """The picture of a position, if it has a board."""
        if position.board is None:
            return None
        tokens = overlay.tokens
        if tokens is None:
            tokens = tuple(self.game_ui.token(position, piece) for piece in position.pieces)
        return Scene(position.board, self.game.terrain, tokens, overlay, held)


def standard(scenario: Scenario) -> Scenario:
    """The same scenario with its keys and words spelt the standard way, so that paths find them."""
    game, position = find_game(scenario.get("game")), position_of(scenario, {})
    changes: dict[str, Any] = {
        "game": game.id,
        "question": question_name(game, scenario),
        "piece": [piece.as_data() for piece in position.pieces] or None,
        "state": position.state.as_data(),
        "readings": position.readings.chosen or None,
    }
    if position.board:
        changes["board"] = checked(Board, scenario.get("board"), "board").as_data()
    with suppress(ScenarioError):  # Solving says what is wrong with the question.
        ask = read_ask(read_question(game, scenario), position).as_data()
        changes["ask"] = {key: ask[key] for key in given_keys(scenario, ask)}
    return scenario.change(changes)
