"""What a battle on the board leaves for later turns."""

from collections.abc import Iterator, Sequence

from rules_kit.core.events import Changed
from rules_kit.core.ruling import Step

from ..changes import PieceChanges
from ..sequence import belongs_to
from .aftermath import Aftermath
from .participants import Participants


def _stuns(sides: Participants, result: Aftermath, changes: PieceChanges) -> Iterator[Step]:
    stuns = []
    if result.stuns:
        stuns.append((result.loser.title, "stunned", "gamma.option.unarmed-stun"))
    if sides.charge:
        stuns.append((sides.ask.attacker, "ram_stunned", "gamma.option.ram-stun"))
    for name, key, rule in stuns:
        piece = changes.pieces[name]
        events = changes.set(piece, "new_stuns", sorted({*piece.new_stuns, key}), "the battle")
        text = f"The stun of {name} lasts through round {sides.position.state.round + 1}."
        yield Step(rule, text).causing(*events)


def lasting_steps(sides: Participants, result: Aftermath) -> Sequence[Step]:
    """What a board that keeps turns must remember: new stuns and a lost turn."""
    position, state = sides.position, sides.position.state
    if state.step is None:
        return ()
    changes = PieceChanges(position)
    steps = list(_stuns(sides, result, changes))
    for player in state.players if result.skips else ():
        if belongs_to(sides.defence.own.head, player) and player not in state.skipping_next:
            event = Changed("", "skipping_next", [*state.skipping_next, player], "Clock Cleaned", of="game")
            text = f"{player} will skip round {state.round + 1}."
            steps.append(Step("gamma.option.clock-cleaned", text).causing(event))
    return steps
