"""A scenario with all that has been worked out about it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from rules_kit.core.board.schema import Board
from rules_kit.core.errors import MissingInputError, ScenarioError, unknown
from rules_kit.core.events import Rolled
from rules_kit.core.game import Game, Position, Question
from rules_kit.core.input.schema import checked, fields_of
from rules_kit.core.input.validate import question_name, read_ask, read_question
from rules_kit.core.pictures import Chart, Overlay, Sheet, Token
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Scenario
from rules_kit.core.state import given_keys
from rules_kit.core.ui import Button, GameUi, Place, Progress, QuestionUi, ShownRoll, Stop, carry_out
from rules_kit.core.words import sentence
from rules_kit.draw.board import Scene
from rules_kit.draw.looks import with_newcomers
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
    earlier_cast: tuple[Token, ...] = ()
    """The `cast` of the position that this one came from."""
    _places: dict[str, Sequence[Place]] = field(default_factory=dict, init=False, compare=False)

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
    def chosen(self) -> str | None:
        """The name of the piece that the question is about."""
        for path in self.ui.piece_paths:
            given = self.position.scenario.get(path)
            name = given[0] if isinstance(given, list) and given else given
            if self.has_piece(name):
                return str(name)
        return None

    @property
    def leaned_on(self) -> Mapping[str, str]:
        """The readings behind the ruling."""
        return self.ruling.readings if self.ruling else {}

    @property
    def is_refused(self) -> bool:
        return self.ruling is not None and not self.ruling.answer.get("legal", True)

    def has_piece(self, name: object) -> bool:
        """Whether a name is a piece's. A board also shows markers that are not."""
        return any(piece.name == name for piece in self.position.pieces)

    @cached_property
    def overlay(self) -> Overlay:
        """What the board shows of the whole ruling."""
        return self.ui.overlay(self.position, self._ask, self.ruling) if self.ruling else Overlay()

    def frame(self, stage: str) -> Overlay:
        """What the board shows at the end of one stage of the trace."""
        if self.ruling is None or self.ui.frame is None:
            return self.overlay
        return self.ui.frame(self.position, self._ask, self.ruling, stage)

    @cached_property
    def stops(self) -> Sequence[Stop]:
        """The rail of the ruling's trace, if it has one."""
        if self.ruling is None or self.ui.frame is None:
            return ()
        if self.ui.stops:
            return self.ui.stops(self.position, self._ask, self.ruling)
        stages = list(dict.fromkeys(step.stage for step in self.ruling.steps if step.stage))
        return [Stop(stage, str(number), stage, stage) for number, stage in enumerate(stages, 1)]

    @cached_property
    def progress(self) -> Progress | None:
        return self.ui.progress(self.position, self._ask, self.ruling) if self.ruling else None

    def places(self, stage: str) -> Sequence[Place]:
        if self.ruling and stage not in self._places:
            self._places[stage] = self.ui.places(self.position, self._ask, self.ruling, stage)
        return self._places.get(stage, ())

    @cached_property
    def rolls(self) -> Sequence[ShownRoll]:
        return self.ui.rolls(self.position, self._ask, self.ruling) if self.ruling else ()

    @property
    def has_rolled(self) -> bool:
        """Whether any dice have fallen."""
        events = self.ruling.events if self.ruling else ()
        return any(isinstance(event, Rolled) for event in events) or any(
            roll.has_fallen for roll in self.rolls
        )

    @cached_property
    def headline(self) -> str:
        if self.ruling is None:
            return ""
        if self.ui.headline:
            return self.ui.headline(self.position, self._ask, self.ruling)
        return self.ruling.verdict

    @property
    def what_next(self) -> str:
        """What a reader must do to get a ruling."""
        reason = str(self.fault).removeprefix("ask, ").removeprefix("ask: ")
        if not isinstance(self.fault, MissingInputError):
            return f"No ruling yet. {sentence(reason)}"
        key, position = reason.partition(":")[0], self.position
        wanted = fields_of(self.question.ask).get(key)
        if position.board and not position.pieces:
            return "Put a piece on the board: under Edit, choose Add and tap a space."
        if wanted and position.board and sum(not token.is_floor for token in self.tokens(position)) < 2:
            return "Now add another piece, so that there is something to ask about."
        if wanted and reason.endswith("this is needed, but not given."):
            return f"To get a ruling, choose “{wanted[0].title or sentence(key)}”."
        return f"No ruling yet. {sentence(reason)}"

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

    def tokens(self, position: Position[Any]) -> tuple[Token, ...]:
        return self._own_tokens if position is self.position else self._tokens_of(position)

    def _tokens_of(self, position: Position[Any]) -> tuple[Token, ...]:
        return tuple(self.game_ui.token(position, piece) for piece in position.pieces)

    @cached_property
    def _own_tokens(self) -> tuple[Token, ...]:
        return self._tokens_of(self.position)

    @cached_property
    def cast(self) -> tuple[Token, ...]:
        """Every piece so far, those that have left among them."""
        return with_newcomers(self.earlier_cast, self.tokens(self.position))

    def scene(self, position: Position[Any], overlay: Overlay, held: str | None = None) -> Scene | None:
        """The picture of a position, if it has a board."""
        if position.board is None:
            return None
        tokens = self.tokens(position) if overlay.tokens is None else overlay.tokens
        return Scene(position.board, self.game.terrain, tokens, overlay, held, cast=self.cast)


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
