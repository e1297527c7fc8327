"""A battle in a whole game: its options, and what each side declares in secret before any total is told."""

from collections.abc import Iterator
from typing import Any

from rules_kit.core.play import Decision
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from ..pieces import GammaPiece, GammaPosition
from ..sequence import belongs_to, runner
from ..standings import Standings
from ..units import MOST_PODS
from .ask import AttackAsk
from .legality import faults_of
from .participants import Participants
from .showing import choosers, fits_in_a_path, with_weapons_picked


def with_options(position: GammaPosition, ask: AttackAsk) -> AttackAsk:
    """In a whole game the state says which options are in play."""
    if not position.state.deck:
        return ask
    return ask.model_copy(
        update={key: getattr(position.state, key) for key in ("push_over", "unarmed_attacks")}
    )


def game_faults(position: GammaPosition, ask: AttackAsk) -> Iterator[Step]:
    state = position.state
    if state.deck and ask.ram and not state.ramming:
        yield Step("gamma.option.unofficial", "Ramming Speed is an option that is not in play.")
    if state.free_turn and belongs_to(position.piece(ask.target), runner(state)):
        yield Step("gamma.option.npc-battle", "It cannot attack the player who is running it.")


def chooser_for(position: GammaPosition, piece: GammaPiece) -> str:
    """Who makes a piece's choices, spelt as the state spells them."""
    if piece.kind == "gammasaurus" and position.state.step:
        return runner(position.state)
    return next((name for name in position.state.players if belongs_to(piece, name)), piece.player)


def _allows(position: GammaPosition, sides: Participants, standings: Standings, **keys: Any) -> bool:
    """Whether the same pieces could fight with these keys in the ask."""
    ask = sides.ask.model_copy(update=keys)
    trial = Participants(with_weapons_picked(position, ask), ask, standings)
    same = bool(trial.attack.own.armed) == bool(sides.attack.own.armed)
    return same and not trial.faults and not faults_of(trial.battle, position.readings)


def _undeclared(position: GammaPosition, sides: Participants) -> Iterator[Decision]:
    """In this order the screen changes hands only twice. The first is asked even if there is no Pod."""
    ask, standings = sides.ask, sides.standings
    attacker, defender = (chooser_for(position, force.own.head) for force in (sides.attack, sides.defence))

    def pods(player: str, key: str) -> Decision:
        allowed = [n for n in range(MOST_PODS + 1) if _allows(position, sides, standings, **{key: n})]
        prompt = f"How many Pods does {player} burn?" if allowed[1:] else "No Pod can be burned."
        return Decision(player, prompt, f"ask.{key}", tuple(allowed))

    if "attacker_pods" not in ask.model_fields_set:
        yield pods(attacker, "attacker_pods")
    is_wild = sides.defence.own.head.kind == "gammasaurus"
    if not ask.defend_with and sides.defence.fortress and sides.defence.own.bioborgs:
        names = tuple(piece.name for piece in (*sides.defence.own.bioborgs, sides.defence.fortress))
        yield Decision(defender, f"What does {defender} defend with?", "ask.defend_with", names)
    if "defender_pods" not in ask.model_fields_set and not is_wild:
        burning = pods(defender, "defender_pods")
        # An attacker who could draw back after seeing the totals would learn a weapon for nothing.
        has_secret = bool(sides.defence.own.armed) and not ask.defend_with
        if len(burning.options) > 1 or has_secret:
            yield burning
    picks = {position.piece(name).name: number for name, number in (ask.weapons or {}).items()}
    for piece in reversed(choosers(sides)):
        if piece.name in picks or not fits_in_a_path(piece.name) or (is_wild and piece.kind == "gammasaurus"):
            continue
        numbers = range(1, len(piece.weapons) + 1)
        allowed = [n for n in numbers if _allows(position, sides, standings, weapons=picks | {piece.name: n})]
        if len(allowed) > 1:
            prompt, path = f"Which weapon does {piece.name} show?", f"ask.weapons.{piece.name}"
            yield Decision(chooser_for(position, piece), prompt, path, tuple(allowed))


def declaration(position: GammaPosition, sides: Participants) -> Ruling | None:
    """The ruling on a legal attack that waits for a secret choice. It tells no odds and names no weapon."""
    ask, needs = sides.ask, next(_undeclared(position, sides), None)
    if needs is None:
        return None
    steps = [Step("gamma.base.declare-pods", "Each side chooses its Pods in secret, and both show at once.")]
    if needs.path.startswith("ask.weapons."):
        burned = (
            f"The attacker burns {counted(ask.attacker_pods, 'Pod')}, and the defender {ask.defender_pods}."
        )
        steps.append(Step("gamma.base.declare-pods", burned))
    steps.append(Step("gamma.base.hidden-weapons", "Weapons stay face down until both sides have picked."))
    return Ruling(f"{ask.attacker} attacks {ask.target}.", {"legal": True}, tuple(steps), needs=needs)
