"""The `attack` question: a battle between pieces on the board, carried through to the retreat."""

from dataclasses import dataclass, replace

from rules_kit.core.events import Removed
from rules_kit.core.ruling import Ruling
from rules_kit.core.scenario import Changes

from ..movement.allowance import reasons_to_stay
from ..movement.ask import ask_to_move
from ..pieces import GammaPosition, friends, of_kind
from ..standings import Standings
from ..steps import staged, with_only_rolls
from ..units import UNITS
from ..weapons import disarmed_steps
from .aftermath import Aftermath, aftermath_of
from .ask import AttackAsk
from .declaring import declaration, game_faults, with_options
from .events import BoardAftermath
from .explain import aftermath_verdict, total_steps
from .lasting import lasting_steps
from .legality import faults_of, pairing_faults, require_piece_figures
from .odds import BattleOdds
from .participants import Participants
from .retreat import Retreat
from .showing import showing_steps, unpicked, with_weapons_picked
from .solve import before_the_roll, knock_down_roll, refusal

ROLL_PATHS = {"attacker": "ask.attacker_rolled", "defender": "ask.defender_rolled"}


@dataclass(frozen=True)
class Fight:
    """The workings of a ruling: who takes part, the odds if it is legal, and what the roll leads to."""

    sides: Participants
    odds: BattleOdds | None = None
    result: Aftermath | None = None
    retreats: tuple[Retreat, ...] = ()

    @property
    def may_flee(self) -> bool:
        """Whether anyone has to go, and has no roll to make first."""
        return bool(self.retreats and self.result and not self.result.must_roll_to_stay_up)


def solve(position: GammaPosition, ask: AttackAsk, standings: Standings) -> Ruling:
    """Check the range, gather both sides, and fight."""
    ask = with_options(position, ask)
    if faults := [*pairing_faults(position, ask), *game_faults(position, ask)]:
        return refusal(faults)
    sides = Participants(with_weapons_picked(position, ask), ask, standings)
    if faults := sides.faults + faults_of(sides.battle, position.readings) or list(unpicked(position, sides)):
        return replace(refusal(dict.fromkeys(faults)), workings=Fight(sides))
    require_piece_figures(sides.battle)
    if position.state.deck and (waiting := declaration(position, sides)):
        return replace(waiting, workings=Fight(sides))
    odds = BattleOdds(sides.battle, position.readings)
    steps = staged("Before the battle", [*sides.steps, *showing_steps(position, sides)])
    result = aftermath_of(odds)
    if result is None:
        ruling = before_the_roll(odds, ROLL_PATHS)
        return replace(ruling, steps=(*with_only_rolls(steps), *ruling.steps), workings=Fight(sides, odds))
    on_board = BoardAftermath(sides, result)
    steps += total_steps(odds) + on_board.steps
    disarmed = disarmed_steps(event for step in on_board.steps for event in step.events)
    steps += staged(steps[-1].stage, [*disarmed, *lasting_steps(sides, result)])
    is_over = position.state.deck and standings.winner
    choice = None if is_over else on_board.choice_of_losses or on_board.retreat_choice
    needs = knock_down_roll(result) or on_board.card_draw or choice
    answer = odds.answer | result.answer | on_board.answer
    verdict = aftermath_verdict(result)
    if standings.winner:
        verdict += f" {standings.winner} wins the game!"
    fight = Fight(sides, odds, result, tuple(on_board.retreats))
    return Ruling(verdict, answer, tuple(steps), needs=needs, workings=fight)


def next_ask(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> Changes:
    """Ask where the winner can move. For a Fortress, ask about one of its player's units, or the attacker."""
    winner = position.piece(ask.attacker if ruling.answer["winner"] == "attacker" else ask.target)
    if winner.kind in UNITS:
        return ask_to_move(winner.name)
    units = [piece for piece in friends(position, winner) if piece.kind in UNITS]
    free = [piece.name for piece in units if not reasons_to_stay(position, piece)]
    lost = {event.piece for event in ruling.events if isinstance(event, Removed)}
    anyone = [piece.name for piece in of_kind(position, *UNITS)]
    survivors = [name for name in (*free, ask.attacker, *anyone) if name not in lost]
    return ask_to_move(survivors[0] if survivors else winner.name)
