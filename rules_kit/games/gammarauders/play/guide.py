"""What the page shows and says between two moves, and each move's line in the list."""

from rules_kit.core.moves import Move
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import counted, listed

from ..coups import LAST_ROUND
from ..goes import FREE_TURN, ready
from ..movement.solve import companions
from ..pieces import GammaPosition
from ..round.harvest import TWO_DICE
from ..sequence import BATTLE, DEAL, HARVEST, MOVE, REBUILD, REINFORCE
from .moves import Moves

_WARNING_ROUNDS = 3
"""With so many rounds left, the prompt counts them down."""
_TASKS = {
    REINFORCE: "reinforce, or go straight on",
    HARVEST: "the harvest is rolled",
    MOVE: "tap a piece, then a space",
    REBUILD: "rebuild or change weapons",
    BATTLE: "attack a marked rival, or finish",
    FREE_TURN: "move, arm or attack with the Gammasaurus",
}
_RULES = {
    REINFORCE: ("gamma.reinforce.cards", "gamma.pass.cash-in"),
    MOVE: ("gamma.faq.escort-move", "gamma.base.fortress", "gamma.assume.mustering"),
    REBUILD: ("gamma.faq.rearrange-weapons",),
    BATTLE: ("gamma.base.declare-pods",),
    FREE_TURN: ("gamma.option.npc-control",),
}


def at_rest(now: Moves, last: str) -> Move:
    """The Bioborg is chosen, unless the player has begun to move their Popcorn."""
    units = ready(now.position, now.go) if now.go and not now.state.winner else []
    units.sort(key=lambda unit: unit.kind != "bioborg")
    if now.step == MOVE and not now.state.winner:
        own = {unit.name: unit for unit in now.actors}
        bioborg = next(unit for unit in own.values() if unit.kind == "bioborg")
        marching = own[last] if last in own and own[last] != bioborg else None
        beside = [unit for unit in units if marching and unit.kind == marching.kind]
        return Move("move", {"piece": (*beside, bioborg)[0].name})
    if now.step == FREE_TURN and units:
        return Move("move", {"piece": units[0].name})
    return Move("turn", {"piece": units[0].name} if units and now.step == BATTLE else {})


def _is_near_the_end(now: Moves) -> bool:
    return now.state.rounds_left in range(1, _WARNING_ROUNDS + 1)


def prompt(now: Moves) -> str:
    state = now.state
    if state.winner:
        result = f"{state.winner} wins, with {counted(len(now.standings.named(state.winner).coups), 'coup')}."
        return f"The last round is over. {result}" if state.is_out_of_rounds else result
    if state.is_out_of_rounds:
        return "The last round is over, and it is a draw."
    if not _is_near_the_end(now):
        return _task(now)
    warning = "Last round!" if state.rounds_left == 1 else f"{state.rounds_left} rounds left."
    return f"{warning} {_task(now)}"


def _task(now: Moves) -> str:
    state = now.state
    if now.step == DEAL:
        return f"{now.player} is dealt a hand." if state.undealt else "The turn order cards are dealt."
    if now.step == REINFORCE and state.picks:
        return f"{now.player}'s turn: spend {counted(state.picks, 'pick')}."
    units = ready(now.position, now.go) if now.go and now.step == MOVE else []
    if now.step == MOVE and all(unit.kind != "bioborg" for unit in units):
        rest = "move your Popcorn, or " if units else ""
        return f"{now.player}'s turn: {rest}press “{now.done.label}”."
    return f"{now.player}'s turn: {_TASKS[now.step]}."


def rules_at_hand(now: Moves) -> tuple[str, ...]:
    rules = _RULES.get(now.step, ())
    return (LAST_ROUND, *rules) if _is_near_the_end(now) else rules


def _battle(position: GammaPosition, ruling: Ruling) -> str:
    answer, totals = ruling.answer, ruling.answer["totals"]
    verb = "rams" if position.asked("ram") else "attacks"
    result = "wins" if answer["winner"] == "attacker" else "loses"
    line = f"{position.asked('attacker')} {verb} {position.asked('target')}, and {result}"
    line += f" {totals['attacker']} to {totals['defender']}"
    return f"{line}. The Fortress falls" if answer["fortress_trashed"] else line


def _turn(now: Moves, ruling: Ruling) -> str:
    position = now.position
    if dealt := position.asked("dealt"):
        order = sorted(zip(dealt, now.state.players, strict=True))
        return f"Turn order: {', '.join(name for _, name in order)}"
    if now.step == HARVEST:
        space = now.state.patches[position.asked("roll") - TWO_DICE.lowest]
        return f"A Pod grows in {space}"
    return "The last round ends" if any(step.rule == LAST_ROUND for step in ruling.steps) else ""


def told(now: Moves, ruling: Ruling) -> str:
    """No line names a hidden card."""
    position, question = now.position, now.position.scenario.get("question")
    if question == "turn":
        return _turn(now, ruling)
    if question == "attack":
        return _battle(position, ruling)
    if question == "trash":
        return f"{position.asked('piece')} trashes the city"
    if question != "move":
        return ruling.verdict.removesuffix(".")
    piece, to = position.piece(position.asked("piece")), position.asked("to")
    others = companions(position, piece) if position.asked("together") else []
    company = f" with {counted(len(others), 'other')}" if others else ""
    deeds = {
        "stands up": piece.prone,
        f"goes to {to}{company}": to != piece.at,
        "picks up Pods": position.asked("pick_up"),
        f"helps {position.asked('help_up')} up": position.asked("help_up"),
        f"takes Pods from {position.asked('take_from')}": position.asked("take_from"),
        f"hands Pods to {position.asked('give_to')}": position.asked("give_to"),
    }
    return f"{piece.name} {listed(deed for deed, is_done in deeds.items() if is_done)}"
