"""The buttons of `attack` in a whole game, where each side declares in secret.

A label may name the chooser's own weapons, so the page shows it only to the player whose decision it is.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Ruling
from rules_kit.core.ui import Button, Input, Place
from rules_kit.core.words import counted

from ...battle.ask import AttackAsk
from ...battle.on_board import Fight
from ...pieces import GammaPosition
from ...play.guide import at_rest
from ...play.moves import Moves
from ...units import MONSTERS, listed_units
from .. import attack
from ..battle import OPTION_LABELS
from ..forms import asked

_DRAWS = 3
"""The battle dice, a roll to stay up, and the winner's card."""
_HOLDING_BACK = ("ask.hold_back", "ask.hold_back_escort")
"""They are offered only while there is another space to attack."""


def is_declared(position: GammaPosition) -> bool:
    return position.asked("attacker_pods") is not None


def form(position: GammaPosition) -> Iterator[Input]:
    """Who fights, and how, is settled before any Pod is declared."""
    attacker, target = asked(position, "attacker"), asked(position, "target")
    if is_declared(position) or attacker is None or target is None:
        return
    if position.state.unarmed_attacks and attacker.kind in MONSTERS:
        yield Input("ask.unarmed")
        if position.asked("unarmed") or not attacker.weapons:
            yield Input("ask.option", options=OPTION_LABELS)
    inputs = attack.participants_form(position, attacker, target)
    has_other_uses = any(
        position.piece(one).at != target.at for one in attack.open_targets(position, attacker.name)
    )
    wanted = ("ask.escort_only", *(_HOLDING_BACK if has_other_uses else ()))
    yield from (one for one in inputs if one.path in wanted)


def places(position: GammaPosition, ask: AttackAsk, ruling: Ruling, stage: str) -> Sequence[Place]:
    is_time = isinstance(ruling.needs, Decision) and ruling.needs.path == "ask.retreat"
    return attack.ATTACK.places(position, ask, ruling, stage) if is_time else ()


def _label(position: GammaPosition, ask: AttackAsk, decision: Decision, option: Any) -> str:
    key = decision.path.removeprefix("ask.")
    if key.endswith("_pods"):
        verb = "Attack" if key == "attacker_pods" else "Defend"
        if not decision.options[1:]:
            return verb
        return f"{verb} with {counted(option, 'Pod') if option else 'no Pods'}"
    if key == "defend_with":
        piece = position.piece(option)
        best = max(piece.weapons, key=lambda weapon: weapon.weapon or 0, default=None)
        return f"{piece.name}: {best.described if best else 'no weapon'}, {counted(piece.held, 'Pod')}"
    if key == "losses":
        return f"Lose {listed_units({option[-1]: len(option) - len(ask.losses)})}"
    if key == "retreat":
        return f"To {option}"
    return f"Show {position.piece(key.removeprefix('weapons.')).weapons[option - 1].described}"


def buttons(position: GammaPosition, ask: AttackAsk, ruling: Ruling) -> list[Button]:
    needs, found = ruling.needs, []
    fight: Fight | None = ruling.workings
    if isinstance(needs, Chance):
        found = [Button("roll", needs.prompt.removesuffix("."), rolls=_DRAWS)]
    elif needs:
        found = [
            Button(
                f"choose-{n}",
                _label(position, ask, needs, one),
                needs.choose(one),
                leads=not needs.options[1:],
            )
            for n, one in enumerate(needs.options)
        ]
    if not position.state.winner and not (is_declared(position) and fight and ruling.answer["legal"]):
        rest = at_rest(Moves(position), ask.attacker)
        found.append(Button("call-off", "Call off the attack", {"question": rest.question, "ask": rest.ask}))
    return found


def hint(position: GammaPosition, places: Sequence[Place]) -> str:
    return "Tap an outlined space to send the loser there." if places else ""
