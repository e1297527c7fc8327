"""What a rolled battle does to the pieces, the map and the players, as events on its steps."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_kit.core.events import Event, TerrainChanged
from rules_kit.core.play import Chance, Decision
from rules_kit.core.ruling import Step
from rules_kit.core.words import listed

from ..changes import PieceChanges
from ..movement.allowance import pod_left_behind
from ..pieces import GammaPiece
from ..steps import staged, with_only_rolls
from ..units import CITY, TRASHED_CITY
from .aftermath import Aftermath
from .declaring import chooser_for
from .explain import DICE, KNOCK_DOWN, LOSSES, RETREAT, SPOILS, aftermath_steps, choice_of_losses
from .forces import Contingent
from .losses import in_order_of_loss, ways_to_lose
from .participants import Participants, pod_sources
from .retreat import Retreat, retreat_of, retreat_steps, throw_of, with_destinations
from .spoils import DroppedPods, take_cards, take_coups

_CAUSE = "the battle"


class BoardAftermath:
    """A battle's result, carried out on the board as far as the ask allows."""

    def __init__(self, sides: Participants, result: Aftermath) -> None:
        self._sides = sides
        self._result = result
        self._changes = PieceChanges(sides.position)
        self.winner = sides.attack if result.attacker_won else sides.defence
        self.loser = sides.defence if result.attacker_won else sides.attack
        members, self._strangers = in_order_of_loss(self.loser, sides.ask.losses)
        self._lost = members[: result.lost]
        self._pods = DroppedPods(self.winner, self._changes)
        self._stored_pods = 0
        """What a fallen Fortress held."""
        self._repeat_coups = 0
        self._fleeing: list[list[str]] = []
        """The names of each losing player's survivors."""
        self.card_draw: Chance | None = None
        """The next draw of a winner's card, while it is still to be made and matters."""
        self._boardless = aftermath_steps(result)
        # Each event follows from the last, so they are made in the order in which they are told.
        self.steps = staged(DICE, [*self._burning(), self._marking()]) + self._aftermath(DICE)
        self.steps += self._aftermath(LOSSES) + staged(LOSSES, self._losses()) + self._aftermath(KNOCK_DOWN)
        spoils = staged(SPOILS, self._dropped_pods()) + self._aftermath(SPOILS)
        self.retreats = with_destinations(list(self._retreats()), sides.ask)
        flight = self._aftermath(RETREAT)
        flight += staged(RETREAT, retreat_steps(self.retreats, sides.ask, self._changes))
        # What comes after a roll or a choice that is still to be made has not happened yet.
        self.steps += with_only_rolls(spoils) if result.must_roll_to_stay_up else spoils
        self.steps += (
            with_only_rolls(flight) if result.must_roll_to_stay_up or self.retreat_choice else flight
        )

    @property
    def answer(self) -> dict[str, Any]:
        """What the board knows better than a battle without one."""
        return {
            "units_lost": dict(Counter(member.kind for member in self._lost)),
            "pods_claimed": self._pods.given_up,
            "pods_lying": self._pods.lying,
            "coups_claimed": self._result.coups - self._repeat_coups,
            "game_winner": self._sides.standings.winner,
            "retreat_to": list(self.retreats[0].spaces) if self.retreats else [],
            "other_retreats": {other.leader.name: list(other.spaces) for other in self.retreats[1:]},
        }

    @property
    def choice_of_losses(self) -> Decision | None:
        """A whole game asks the loser. On any other board the cheapest go, unless the ask names others."""
        position = self._sides.position
        ways = ways_to_lose(self.loser, self._sides.ask.losses, len(self._lost))
        if not (position.state.deck and ways):
            return None
        wanted = len(self._lost) - len(self._sides.ask.losses)
        prompt = f"Which Popcorn is lost? {wanted} still to choose."
        return Decision(chooser_for(position, self.loser.own.head), prompt, "ask.losses", tuple(ways))

    @property
    def retreat_choice(self) -> Decision | None:
        """The loser chooses among several places to retreat to, and a thrower among places to throw."""
        if not self.retreats or self.retreats[0].destination or not self.retreats[0].spaces:
            return None
        first = self.retreats[0]
        chooser = self.winner.own.head if first.thrown else first.leader
        return Decision(
            chooser_for(self._sides.position, chooser),
            "Where does the loser go?",
            "ask.retreat",
            first.spaces,
        )

    def _burning(self) -> Iterator[Step]:
        sides = self._sides
        for player in (*sides.attack.contingents, *sides.defence.contingents):
            spent, events = self._changes.spend(pod_sources(sides.position, player), player.pods, _CAUSE)
            if spent:
                taken = listed(f"{number} from {name}" for name, number in spent.items())
                yield Step("gamma.term.pod-burning", f"Take off the Pods that are burned: {taken}.").causing(
                    *events
                )

    def _marking(self) -> Step:
        changes, cause, events = self._changes, "its attack", []
        for player in self._sides.attack.contingents:
            for bioborg in player.bioborgs:
                events += changes.set(bioborg, "attacked", True, cause)
            escorts: dict[str, list[str]] = {}
            for member in player.members:
                if member.in_escort:
                    escorts.setdefault(member.piece.name, [*member.piece.escort_attacked]).append(member.kind)
                else:
                    events += changes.set(member.piece, "attacked", True, cause)
            for name, kinds in escorts.items():
                events += changes.set(changes.pieces[name], "escort_attacked", kinds, cause)
        return Step("gamma.base.attacks", "No piece in this attack may attack again this turn.").causing(
            *events
        )

    def _aftermath(self, stage: str) -> list[Step]:
        """One stage of the same battle with no board, each step with the events that carry it out."""
        told = []
        for name, step in self._boardless.items():
            if step.stage != stage:
                continue
            if name == "coup":
                told += staged(stage, self._coups()) or [step]
            elif name == "choice of losses":
                named = len(self._strangers) < len(self._sides.ask.losses)
                choice = choice_of_losses(listed(member.label for member in self._lost), named=named)
                told.append(replace(choice, stage=stage))
            else:
                told.append(step.causing(*self._events_of(name)))
        return told

    def _weapons(self) -> dict[str, GammaPiece | None]:
        """The piece whose weapon is discarded in each step that discards one, by that step's name."""
        bearers = {"weapon": self.loser.own.armed, "one-shot": self.winner.own.armed}
        for label, force in (("weapon", self.loser), ("one-shot", self.winner)):
            bearers |= {f"{label} of ally {number}": ally for number, ally in enumerate(force.armed_allies)}
        return bearers

    def _events_of(self, name: str) -> list[Event]:
        sides, changes = self._sides, self._changes
        if bearer := self._weapons().get(name):
            return changes.discard_weapon(bearer, _CAUSE)
        if name == "card":
            events, self.card_draw = take_cards(self.winner, self.loser, sides.ask, sides.standings)
            return events
        if name == "losses":
            return list(self._removals())
        if name == "fortress" and self._result.trashes_fortress and self.loser.fortress:
            fortress = changes.pieces[self.loser.fortress.name]
            self._stored_pods = fortress.held
            return changes.add_pods(fortress, -fortress.held, _CAUSE) + changes.set(
                fortress, "trashed", True, _CAUSE
            )
        if name == "city" and sides.position.grid.terrain(sides.space) == CITY:
            return [TerrainChanged(sides.space, TRASHED_CITY, "the attack on its Fortress")]
        if name == "stun":
            return changes.set(self._beaten_bioborg, "stunned", True, "an unarmed battle")
        if name == "ram stun":
            return changes.set(sides.attack.own.head, "ram_stunned", True, "its ram")
        if name == "knock-down" and self._result.falls:
            return changes.set(self._beaten_bioborg, "prone", True, "a knock-down")
        return []

    @property
    def _beaten_bioborg(self) -> GammaPiece:
        return self._changes.pieces[self._result.loser.title]

    def _coups(self) -> list[Step]:
        assert self.loser.fortress
        steps, self._repeat_coups = take_coups(self.winner, self.loser.fortress, self._sides.standings)
        return with_only_rolls(steps) if self.card_draw else steps

    def _removals(self) -> Iterator[Event]:
        for member in self._lost:
            if member.in_escort:
                yield from self._changes.leave_escort(member.piece, member.kind, _CAUSE)
            else:
                yield self._changes.remove(member.piece, _CAUSE)

    def _losses(self) -> Iterator[Step]:
        if self._strangers and self._lost:
            text = f"The loser has no {listed(self._strangers, 'or')} in this battle to give up."
            yield Step("gamma.assume.aftermath", text)
        for member in self._lost:
            if not member.in_escort and member.piece.carrying_pod and not member.is_carrier:
                yield pod_left_behind(member.piece).causing(self._changes.drop(member.piece.space, 1, _CAUSE))
        for player in self.loser.contingents:
            yield from self._survivors(player)

    def _survivors(self, player: Contingent) -> Iterator[Step]:
        """Note who must flee. An escort that fought without its Bioborg flees without it too."""
        fleeing = [bioborg.name for bioborg in player.bioborgs]
        for member in player.members:
            if member in self._lost or member.piece in player.bioborgs:
                continue
            if not member.in_escort:
                fleeing.append(member.piece.name)
                continue
            piece, events = self._changes.detach(member.piece, member.kind, "its retreat")
            fleeing.append(piece.name)
            text = f"{member.piece.name} was not in the battle, so {piece.name} leaves its escort to retreat."
            yield Step("gamma.assume.retreat", text).causing(*events)
        self._fleeing.append(fleeing)

    def _dropped_pods(self) -> list[Step]:
        for player, fleeing in zip(self.loser.contingents, self._fleeing, strict=True):
            lost = [member for member in player.members if member in self._lost]
            dropped = Counter(member.piece.space for member in lost if member.is_carrier)
            if player is self.loser.own and self._stored_pods:
                dropped[self._sides.space] += self._stored_pods
            before = set(self._changes.pieces)
            savers = self._pods.settle(player, dropped)
            if player.bioborgs:  # A trooper who has stepped out of the escort to carry a Pod still flees.
                fleeing += [name for name in savers if name not in before]
        return self._pods.steps

    def _retreats(self) -> Iterator[Retreat]:
        """One for each losing player's survivors in each space. Those with the named piece come first."""
        now = self._changes.pieces
        position = replace(self._sides.position, pieces=tuple(now.values()))
        thrown = self._beaten_bioborg if self._result.thrown else None
        if thrown:
            yield throw_of(position, thrown)
        for player, fleeing in zip(self.loser.contingents, self._fleeing, strict=True):
            by_space: dict[str, list[GammaPiece]] = {player.head.space: []}
            for piece in (now[name] for name in fleeing):
                if piece is not thrown:
                    by_space.setdefault(piece.space, []).append(piece)
            yield from (retreat_of(position, pieces) for pieces in by_space.values() if pieces)
