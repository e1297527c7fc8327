"""The `refit` question: what a Bioborg may do with its weapons and its Fortress."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from rules_kit.core.errors import ScenarioError
from rules_kit.core.input.schema import PieceName, Schema
from rules_kit.core.ruling import Ruling, Step
from rules_kit.core.words import counted

from .changes import PieceChanges
from .first_edition import AsIn1987, old_rule
from .pieces import GammaPiece, GammaPosition, has_passed, own_fortress
from .players import CardNumber
from .sequence import REBUILD, out_of_turn, to_play
from .standings import Standings
from .units import Weapon


class RefitAsk(Schema):
    """May this Bioborg refit here?"""

    piece: PieceName = Field(title="Bioborg")
    task: Literal["transfer", "rearrange", "mount", "arm-fortress", "take-weapon", "give-weapon"] = Field(
        title="It wants to"
    )
    card_allows: bool = Field(False, title="A card or power allows it")
    card: CardNumber | None = Field(None, title="The weapon in hand to mount")
    instead_of: CardNumber | None = Field(None, title="The mounted weapon that it replaces")
    weapon: CardNumber = Field(1, title="The mounted weapon that it gives")
    as_in_1987: AsIn1987 = False


_ALLOWED = {
    "transfer": Step("gamma.faq.fortress-transfer", "It is at its own Fortress, which is not trashed."),
    "rearrange": Step(
        "gamma.faq.rearrange-weapons", "It is parked at its own Fortress, which is not trashed."
    ),
    "mount": Step("gamma.faq.rearrange-weapons", "At its own Fortress, it may fill an open mount."),
    "arm-fortress": Step("gamma.faq.fortress-weapon", "The Fortress has no weapon yet, and may hold 1."),
    "take-weapon": Step("gamma.faq.fortress-transfer", "At its own Fortress, it may take the weapon there."),
    "give-weapon": Step("gamma.faq.fortress-transfer", "At its own Fortress, it may leave a weapon there."),
}
_WILD_MOUNT = Step("gamma.option.npc-mount", "The Gammasaurus needs no Fortress to fill a mount.")


def faults_of(position: GammaPosition, piece: GammaPiece, task: str) -> list[Step]:
    """Why a piece cannot do this where it stands."""
    rule = _ALLOWED[task].rule
    if piece.kind != "bioborg":
        return [Step(rule, f"That is for a player's Bioborg, not a {piece.label}.")]
    fortress = own_fortress(position, piece)
    if fortress is None:
        return [Step(rule, f"{piece.name} has no Fortress of its own on the board.")]
    faults = []
    if task != "arm-fortress" and fortress.at != piece.space:
        faults.append(Step(rule, f"{piece.name} must be at its own Fortress, in {fortress.at}."))
    if task in ("arm-fortress", "give-weapon") and fortress.weapon is not None:
        text = "A Fortress holds only 1 weapon. Any more stay in your hand."
        faults.append(Step("gamma.faq.fortress-weapon", text))
    if task == "give-weapon" and not piece.weapons:
        faults.append(Step(rule, f"{piece.name} has no weapon to give."))
    if task == "take-weapon" and fortress.weapon is None:
        faults.append(Step(rule, f"{fortress.name} has no weapon to take."))
    if task in ("mount", "take-weapon") and not piece.has_open_mount:
        faults.append(Step("gamma.setup.mount-weapons", f"{piece.name} has no open mount."))
    if task != "transfer" and has_passed(position, piece) and position.readings["gamma-pass-rebuild"] == "no":
        faults.append(Step("gamma.pass.cash-in", "Its player passed, and gave up the rest of the round."))
    if fortress.trashed and task == "transfer":
        faults.append(Step(rule, "Nothing passes to or from a trashed Fortress."))
    elif fortress.trashed:
        faults.append(
            Step("gamma.rebuild.trashed-limits", "No weapon is refitted while the Fortress is trashed.")
        )
    return faults


def _taking_weapon(position: GammaPosition, piece: GammaPiece) -> Ruling:
    fortress, changes, cause = own_fortress(position, piece), PieceChanges(position), "refitting"
    assert fortress
    events = changes.mount(piece, piece.weapons + fortress.weapons, cause) + changes.mount(
        fortress, [], cause
    )
    step = _ALLOWED["take-weapon"].causing(*events)
    return Ruling(f"{piece.name} takes its Fortress's weapon.", {"legal": True}, (step,))


def gifts(position: GammaPosition, piece: GammaPiece) -> Iterator[RefitAsk]:
    """Each way to leave one of a Bioborg's weapons with its Fortress."""
    if not faults_of(position, piece, "give-weapon"):
        for number in range(1, len(piece.weapons) + 1):
            yield RefitAsk.model_validate({"piece": piece.name, "task": "give-weapon", "weapon": number})


def _giving_weapon(position: GammaPosition, piece: GammaPiece, number: int) -> Ruling:
    fortress, changes, cause = own_fortress(position, piece), PieceChanges(position), "refitting"
    assert fortress
    if number > len(piece.weapons):
        raise ScenarioError(f"ask, weapon: {piece.name} has {counted(len(piece.weapons), 'weapon')}.")
    events = changes.discard_weapon(piece, cause, number)
    events += changes.mount(fortress, [piece.weapons[number - 1]], cause)
    step = _ALLOWED["give-weapon"].causing(*events)
    return Ruling(f"{piece.name} gives its Fortress a weapon.", {"legal": True}, (step,))


def _bearer(position: GammaPosition, piece: GammaPiece, task: str) -> GammaPiece:
    return (own_fortress(position, piece) if task == "arm-fortress" else None) or piece


def _mounting_faults(position: GammaPosition, ask: RefitAsk) -> list[Step]:
    """A weapon that is replaced comes off first."""
    changes = PieceChanges(position)
    if ask.instead_of:
        changes.discard_weapon(_bearer(position, position.piece(ask.piece), ask.task), "", ask.instead_of)
    piece = changes.pieces[ask.piece]
    if piece.kind != "gammasaurus":
        return faults_of(replace(position, pieces=tuple(changes.pieces.values())), piece, ask.task)
    if ask.task == "mount" and piece.has_open_mount and not ask.instead_of:
        return []
    return [Step("gamma.option.npc-mount", "The Gammasaurus takes a weapon only on an open mount.")]


def _is_outdone(weapon: Weapon, card: Weapon, task: str) -> bool:
    """Whether a card is stronger or, for a Bioborg, better in any other way."""
    has_other_merit = (
        card.weapon_range > weapon.weapon_range
        or card.one_shot < weapon.one_shot
        or card.cancels not in (None, weapon.cancels)
    )
    return (card.weapon or 0) > (weapon.weapon or 0) or (task == "mount" and has_other_merit)


def mountings(
    position: GammaPosition, piece: GammaPiece, player: str, *, gains: bool = False
) -> Iterator[RefitAsk]:
    """Each way to mount a weapon from this player's hand. With `gains`, none that replaces one as good."""
    for card, weapon in enumerate(position.state.players[player].weapons, 1):
        for task in ("mount", "arm-fortress"):
            mounted = enumerate(_bearer(position, piece, task).weapons, 1)
            others = ((n, one) for n, one in mounted if one.described != weapon.described)
            worth_changing = (n for n, one in others if not gains or _is_outdone(one, weapon, task))
            for old in (None, *worth_changing):
                keys = {"piece": piece.name, "task": task, "card": card, "instead_of": old}
                ask = RefitAsk.model_validate(keys)
                if not _mounting_faults(position, ask):
                    yield ask


def exchanged(position: GammaPosition, ask: RefitAsk, player: str) -> tuple[Weapon, Weapon | None]:
    """The weapon that one of the `mountings` puts on, and any that it takes off."""
    mounted = _bearer(position, position.piece(ask.piece), ask.task).weapons
    new: Weapon = position.state.players[player].weapons[(ask.card or 1) - 1]
    return new, mounted[ask.instead_of - 1] if ask.instead_of else None


def _mounting(position: GammaPosition, ask: RefitAsk, card: int, standings: Standings) -> Ruling:
    """A weapon from the hand of the player whose turn it is. It stays face down, so no step names it."""
    piece, player = position.piece(ask.piece), to_play(position.state)
    if player is None or ask.task not in ("mount", "arm-fortress"):
        raise ScenarioError("ask, card: this is for mount and arm-fortress, in a player's turn.")
    bearer, hand = _bearer(position, piece, ask.task), standings.named(player).hand
    if faults := out_of_turn(position, REBUILD, piece) + _mounting_faults(position, ask):
        return Ruling(f"{piece.name} may not do that.", {"legal": False}, tuple(faults))
    weapons = bearer.weapons
    if card > len(hand.weapons) or (ask.instead_of or 0) > len(weapons):
        raise ScenarioError(
            f"ask: {player} holds {len(hand.weapons)} weapons, and {bearer.name} {len(weapons)}."
        )
    if ask.instead_of and weapons[ask.instead_of - 1].described == hand.weapons[card - 1].described:
        raise ScenarioError("ask, instead_of: those two weapons are alike, so nothing would change.")
    weapons.append(hand.weapons.pop(card - 1))
    if ask.instead_of:
        hand.add(weapons.pop(ask.instead_of - 1))
    changes, cause, step = PieceChanges(position), "refitting", _ALLOWED[ask.task]
    events = changes.mount(bearer, weapons, cause) + standings.written(cause)
    if piece.kind == "gammasaurus":
        step = _WILD_MOUNT
        events += changes.set(piece, "move_over", True, cause)
    elif ask.instead_of:
        step = Step(step.rule, f"{bearer.name} changes one weapon for another, which goes into the hand.")
    return Ruling(f"{bearer.name} mounts a weapon.", {"legal": True}, (step.causing(*events),))


def solve(position: GammaPosition, ask: RefitAsk, standings: Standings) -> Ruling:
    """Weapons and supplies change hands at a Bioborg's own Fortress, while it stands."""
    piece = position.piece(ask.piece)
    if ask.as_in_1987 and ask.task in ("arm-fortress", "take-weapon", "give-weapon"):
        step = old_rule(position, "a Fortress has no mount. It defends with a weapon played from the hand.")
        return Ruling(f"{piece.name} may not do that.", {"legal": False}, (step,))
    if ask.card:
        return _mounting(position, ask, ask.card, standings)
    may = f"{piece.name} may do that."
    if piece.kind == "gammasaurus" and ask.task == "mount":
        return Ruling(may, {"legal": True}, (_WILD_MOUNT,))
    faults = faults_of(position, piece, ask.task)
    if ask.task != "transfer":
        faults = out_of_turn(position, REBUILD, piece) + faults
    if not faults and ask.task == "take-weapon":
        return _taking_weapon(position, piece)
    if not faults and ask.task == "give-weapon":
        return _giving_weapon(position, piece, ask.weapon)
    if not faults:
        return Ruling(may, {"legal": True}, (_ALLOWED[ask.task],))
    if ask.card_allows:
        step = Step("gamma.faq.priority", "But a card or a Bioborg's power beats a game rule.")
        return Ruling(may, {"legal": True}, (*faults, step))
    return Ruling(f"{piece.name} may not do that.", {"legal": False}, tuple(faults))
