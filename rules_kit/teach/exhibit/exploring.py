"""When an exhibit shows options and danger, for which piece, and from where."""

from rules_kit.core.moves import Move
from rules_kit.core.options import Option
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Place
from rules_kit.games import find_play, position_of

from ..solved import Solved
from .outlook import Forecast, Outlook, asking_next, reach_of
from .state import ExhibitSpec, ExhibitState

QUESTIONS = ("options", "danger")


def question_of(state: ExhibitState) -> str:
    return str(state.solved.scenario.get("question"))


def home_of(solved: Solved) -> str:
    """The place where the chosen piece stands, if it is on the board. On two legs it has no `at`."""
    piece = solved.position.piece(solved.chosen or "")
    return str(piece.at or "+".join(solved.game_ui.token(solved.position, piece).spaces))


def is_offered(spec: ExhibitSpec, state: ExhibitState) -> bool:
    """Whether there is a piece to ask about, in an exhibit that is for trying things out."""
    solved = state.solved
    if state.tool or state.held or state.committed or not solved.chosen or not solved.position.board:
        return False
    if question_of(state) in QUESTIONS:
        return True
    if (spec.game and solved.has_rolled) or not home_of(solved):
        return False
    return "options" in solved.game.questions and (
        spec.game or spec.sandbox or state.origin.get("question") in QUESTIONS
    )


def destinations(state: ExhibitState) -> list[Place]:
    """Where the question on show would move its piece."""
    return [place for place in state.solved.places("") if not place.over_pieces]


def as_shown(spec: ExhibitSpec, solved: Solved) -> Scenario:
    """The position on the board, where a deed that is complete is shown as done."""
    ruling = solved.ruling
    if ruling and ruling.after and ruling.events and solved.ui.plays_out and not spec.refereed:
        return ruling.after
    return solved.scenario


def _before_moving(spec: ExhibitSpec, state: ExhibitState) -> Scenario:
    """The position from which the places on offer are reached."""
    return state.solved.scenario if destinations(state) else as_shown(spec, state.solved)


def start_of(spec: ExhibitSpec, state: ExhibitState) -> Scenario:
    """The position that the options on show start from, with any move that comes first still to be made."""
    return _before_moving(spec, state) if state.looking else as_shown(spec, state.solved)


def _as_seen(spec: ExhibitSpec, like: Solved, scenario: Scenario) -> Solved:
    """In a game, a question is asked of what the player to play can see."""
    if spec.game and scenario.get("state") and (play := find_play(like.game.id)).has_secrets:
        position = position_of(scenario, like.house)
        scenario = play.seen_by(position, play.to_play(position))
    return Solved.of(scenario, like.house)


def is_list_open(spec: ExhibitSpec, state: ExhibitState) -> bool:
    starts_open = spec.game or (not spec.sandbox and state.origin.get("question") == "options")
    return question_of(state) == "options" or starts_open != ("options" in state.unfolded)


def _place_looked_at(state: ExhibitState) -> str | None:
    """The place that the reader is looking at, unless the piece already stands there."""
    return None if state.looking == home_of(state.solved) else state.looking


def options_of(spec: ExhibitSpec, state: ExhibitState) -> Outlook | None:
    """The chosen piece's options, whether or not their list is open."""
    solved, recent = state.solved, state.recent
    if not is_offered(spec, state):
        return None
    if question_of(state) == "options":
        return recent.get(("asked", solved.scenario, solved.house), lambda: Outlook(solved))

    def find() -> Outlook:
        to = _place_looked_at(state)
        ask = {"piece": solved.chosen, "to": to} if to else {"piece": solved.chosen}
        asked = asking_next(start_of(spec, state), Move("options", ask))
        keeps_turns = spec.game and bool(asked.get("state"))
        return recent.get(
            ("options", asked, solved.house), lambda: Outlook(_as_seen(spec, solved, asked), keeps_turns)
        )

    return recent.get(("options for", solved.scenario, state.looking, solved.house), find)


def outlook_of(spec: ExhibitSpec, state: ExhibitState) -> Outlook | None:
    """The options on show."""
    return options_of(spec, state) if is_list_open(spec, state) else None


def forecast_of(spec: ExhibitSpec, state: ExhibitState) -> Forecast | None:
    """The danger on show. While a move is being drafted, it is that of the places which the move offers."""
    solved, recent, is_asked = state.solved, state.recent, question_of(state) == "danger"
    if not (is_offered(spec, state) and (is_asked or "danger" in state.unfolded)):
        return None

    def find() -> Forecast:
        if is_asked:
            return Forecast(solved)
        asked = asking_next(_before_moving(spec, state), Move("danger", {"piece": solved.chosen}))
        return recent.get(("danger", asked, solved.house), lambda: Forecast(_as_seen(spec, solved, asked)))

    return recent.get(("danger for", solved.scenario, solved.house), find)


def can_look_ahead(spec: ExhibitSpec, state: ExhibitState) -> bool:
    """A game makes a move at the first tap, so there the reader may ask to look first."""
    return spec.game and is_offered(spec, state) and bool(destinations(state))


def looks_ahead(spec: ExhibitSpec, state: ExhibitState) -> bool:
    """Whether a first tap on a place only shows how things would stand there."""
    return can_look_ahead(spec, state) and bool({"danger", "ahead"} & state.unfolded)


def reach(state: ExhibitState) -> Solved | None:
    """For the questions `options` and `danger`, where the piece can go."""
    solved, piece = state.solved, state.solved.chosen
    if question_of(state) not in QUESTIONS or piece is None or not solved.position.board:
        return None
    return state.recent.get(
        ("reach", solved.scenario, solved.house), lambda: reach_of(solved.scenario, solved, piece)
    )


def chosen_option(state: ExhibitState, outlook: Outlook | None) -> Option | None:
    if outlook is None or state.row is None or state.row >= len(outlook.options):
        return None
    prices = (outlook.options[state.row], *(outlook.spends(state.row).cheaper if state.spend else ()))
    return prices[state.spend] if state.spend < len(prices) else None


def can_go_back(state: ExhibitState) -> bool:
    """Whether an attack was taken from a chapter's list of options, to which the reader can return."""
    was_exploring = (earlier.scenario.get("question") in QUESTIONS for earlier in state.history)
    return question_of(state) not in QUESTIONS and any(was_exploring)
