"""Works out a battle's two sides from the pieces on a board."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.events import Changed, Moved
from rules_kit.core.input.schema import checked, fold, match
from rules_kit.core.ruling import Step
from rules_kit.core.words import counted, listed

from ..movement.ask import MoveAsk
from ..movement.explain import why_not
from ..movement.search import MoveSearch
from ..pieces import GammaPiece, GammaPosition, apart, friends, has_passed, pod_stores, rivals, shelter
from ..sequence import SEQUENCE, loses_turn
from ..standings import Standings
from ..units import MONSTERS, POPCORN
from .ask import AttackAsk, BattleAsk
from .forces import Contingent, Force, Member, members_of
from .ranges import fresh_escort, range_of, range_step

_ALLIES = "gamma.assume.allies"
_ONCE = "gamma.base.attacks"


def _require_sides(position: GammaPosition, attacker: GammaPiece, target: GammaPiece) -> None:
    defenders = {piece.name for piece in friends(position, target)}
    for piece in friends(position, attacker):
        if piece.name in defenders:
            raise MissingInputError(
                f"piece {quoted(piece.name)} could belong to either side. Give each piece a player."
            )


def _firepower(piece: GammaPiece) -> tuple[bool, int, int]:
    """Ranks what a player could defend with: any weapon before none, then the higher, then more Pods."""
    if piece.weapon is None:
        return False, piece.mounts or 0, piece.held
    return True, piece.weapon, piece.held


def pod_sources(position: GammaPosition, contingent: Contingent) -> list[GammaPiece]:
    """Where a player's Pods come from. Popcorn that a table lets burn them draws on its player's stock."""
    return [contingent.armed] if contingent.armed else pod_stores(position, contingent.head)


class Participants:
    """Who takes part in an attack between two rivals, and whether range, reach and Pods allow it."""

    def __init__(self, position: GammaPosition, ask: AttackAsk, standings: Standings) -> None:
        self.position = position
        """The position as the battle is fought, which for a ram is after the charge."""
        self.ask = ask
        self.standings = standings
        attacker, target = position.piece(ask.attacker), position.piece(ask.target)
        _require_sides(position, attacker, target)
        self.space = target.space
        self.steps: list[Step] = []
        self.faults: list[Step] = []
        self.charge: tuple[str, ...] = ()
        """The path of a ram."""
        self._ally_pods = {position.piece(name).name: pods for name, pods in self._named_ally_pods()}
        if ask.ram:
            self._ram(attacker, target)
        attacker = self.position.piece(ask.attacker)
        attackers = self._attackers(attacker)
        self.attack = Force(
            attackers, self._allies(ask.attacker_allies, attacking=True), self._home_of(attackers)
        )
        fortress = shelter(position, target)
        self.defence = Force(
            self._defenders(target, fortress), self._allies(ask.defender_allies, attacking=False), fortress
        )
        for contingent in (*self.attack.contingents, *self.defence.contingents):
            self._afford(contingent)
        self._tell_of_range()
        self.battle = self._battle()
        """The same battle with the board taken away."""

    def _named_ally_pods(self) -> list[tuple[str, int]]:
        """The Pods of those Bioborgs that are allies. A number for one that is not is left over, and idle."""
        allies = {fold(name) for name in (*self.ask.attacker_allies, *self.ask.defender_allies)}
        return [(name, pods) for name, pods in (self.ask.ally_pods or {}).items() if fold(name) in allies]

    def _refuse(self, rule: str, text: str) -> None:
        self.faults.append(Step(rule, text))

    def _reaches(self, piece: GammaPiece, spaces: int) -> bool:
        away = apart(self.position, self.space, piece.space)
        return away is not None and away <= spaces

    def _ram(self, attacker: GammaPiece, target: GammaPiece) -> None:
        rule = "gamma.option.ram-declare"
        if attacker.kind not in MONSTERS or attacker.space == target.space:
            self._refuse(rule, "A ram needs a Bioborg that moves into its target's space.")
            return
        move = MoveAsk.model_validate({"piece": attacker.name, "leave_from": self.ask.leave_from})
        search = MoveSearch(self.position, move, self.standings)
        allowance = search.allowance
        if target.space not in search.costs:
            text = f"{attacker.name} cannot ram {target.name}. It cannot get into that space."
            self.faults += [Step(rule, text), *allowance.steps, *why_not(search, target.space)]
            return
        self.charge = tuple(search.path(target.space))
        if allowance.standing:
            self.steps.append(
                allowance.standing.causing(Changed(attacker.name, "prone", None, "standing up"))
            )
        text = f"{attacker.name} declares a ram, then charges through {', '.join(self.charge[1:])}."
        self.steps.append(Step(rule, text).causing(Moved(attacker.name, self.charge, "its ram")))
        self.steps += [step for step in allowance.steps[1:] if step is not allowance.standing]
        for space in self.charge[1:]:
            self.steps += search.terrain.mines(space)
            if space != target.space:
                self.steps += search.terrain.passing(space)
        pieces = list(self.position.pieces)
        arrived = attacker.model_copy(update={"at": target.space, "prone": False})
        if self.position.state.step:
            step = Step(SEQUENCE, f"The ram is the move of {attacker.name} for this turn.")
            self.steps.append(step.causing(Changed(attacker.name, "move_over", True, "its ram")))
            arrived = arrived.model_copy(update={"move_over": True})
        pieces[self.position.index(attacker.name)] = arrived
        self.position = replace(self.position, pieces=tuple(pieces))

    def _able_to_attack(self, piece: GammaPiece) -> list[Member]:
        """The piece, if it is Popcorn, or its escort: whatever is in range and has not attacked yet."""
        if piece.kind in POPCORN and piece.attacked:
            return []
        escort = fresh_escort(piece)
        if piece.name == self.ask.attacker:
            escort -= Counter(self.ask.hold_back_escort)
        return [
            member for member in members_of(piece, escort) if self._reaches(piece, POPCORN[member.kind].range)
        ]

    def _unable(self, piece: GammaPiece) -> list[Step]:
        """Why a piece itself cannot attack the target's space."""
        reasons = []
        if not self._reaches(piece, range_of(piece)):
            step = range_step(piece)
            reasons.append(Step(step.rule, f"{self.ask.target} is out of range. {step.text}"))
        if piece.attacked:
            reasons.append(Step(_ONCE, f"{piece.name} has already attacked this turn."))
        if piece.stunned:
            reasons.append(
                Step("gamma.option.unarmed-stun", f"{piece.name} is stunned, and cannot start an attack.")
            )
        return reasons

    def _bioborg_fights(self, bioborg: GammaPiece, unable: list[Step]) -> bool:
        """If it cannot or will not, its escort may still attack as loose Popcorn would."""
        ask = self.ask
        needs_bioborg = bioborg.name == ask.attacker and (ask.ram or ask.unarmed or ask.option)
        stands_aside = bool(unable) or (bioborg.name == ask.attacker and ask.escort_only)
        if stands_aside and not needs_bioborg and self._able_to_attack(bioborg):
            text = f"{bioborg.name} takes no part, but its escort can attack without it."
            self.steps += [*unable, Step("gamma.assume.committed", text)]
            return False
        if stands_aside and not unable:
            self._refuse(
                "gamma.assume.committed", f"The escort of {bioborg.name} cannot make this attack alone."
            )
        self.faults += unable
        return True

    def _attackers(self, attacker: GammaPiece) -> Contingent:
        ask, unable = self.ask, self._unable(attacker)
        if ask.ram and not self.charge:
            unable = []  # That it cannot get there has been said.
        elif (ask.unarmed or ask.option) and attacker.space != self.space:
            unable = [Step("gamma.assume.options", "An unarmed attack needs both in the same space.")]
        members = []
        for piece in friends(self.position, attacker):
            if piece.name not in ask.hold_back:
                members += self._able_to_attack(piece)
        pods = ask.attacker_pods + 1 if ask.option else ask.attacker_pods
        if attacker.kind in POPCORN:
            self.faults += unable
        elif attacker.kind == "fortress":
            self._refuse("gamma.assume.fixed", "A Fortress only defends.")
        elif self._bioborg_fights(attacker, unable):
            return Contingent(attacker, tuple(members), (attacker,), attacker, pods)
        return Contingent(attacker, tuple(members), pods=pods)

    def _home_of(self, attackers: Contingent) -> GammaPiece | None:
        """The attacker's own Fortress, if the battle is in its space and some of them fight from there."""
        pieces = [*attackers.bioborgs, *(member.piece for member in attackers.members)]
        return next((shelter(self.position, piece) for piece in pieces if piece.at == self.space), None)

    def _defenders(self, target: GammaPiece, fortress: GammaPiece | None) -> Contingent:
        here = [piece for piece in friends(self.position, target) if piece.at == self.space]
        members = [member for piece in here for member in members_of(piece, Counter(piece.escort))]
        bioborgs = tuple(piece for piece in here if piece.kind in MONSTERS)
        if others := [piece.name for piece in here if piece is not target and not piece.trashed]:
            text = f"All of the defender's pieces in {self.space} defend: {listed([target.name, *others])}."
            self.steps.append(Step("gamma.assume.committed", text))
        candidates = [fortress, *bioborgs] if fortress else list(bioborgs)
        armed = self._defend_with(target, candidates)
        if armed and len(candidates) > 1:
            text = f"The defender uses one weapon, and it and any Pods come from {armed.name}."
            self.steps.append(Step("gamma.base.fortress", text))
        return Contingent(target, tuple(members), bioborgs, armed, self.ask.defender_pods)

    def _defend_with(self, target: GammaPiece, candidates: list[GammaPiece]) -> GammaPiece | None:
        """The one that the ask gives by name or kind, or else the target, or else the better armed."""
        if wanted := self.ask.defend_with:
            names = [piece.name for piece in self.position.pieces]
            kinds = [kind for kind in ("bioborg", "fortress") if kind not in map(fold, names)]
            try:
                word = match("piece or kind", wanted, [*names, *kinds])
            except ScenarioError as error:
                raise ScenarioError(f"ask, defend_with: {error}") from None
            for piece in candidates:
                if word == piece.name or fold(word) == piece.kind:
                    return piece
            text = f"The weapon must be on a defending Bioborg or Fortress, so not on {word}."
            self._refuse("gamma.base.fortress", text)
        if target in candidates:
            return target
        return max(candidates, key=_firepower, default=None)

    def _may_join(self, piece: GammaPiece, *, attacking: bool) -> bool:
        principals = map(self.position.piece, (self.ask.attacker, self.ask.target))
        if piece.kind not in ("bioborg", *POPCORN) or not all(rivals(piece, one) for one in principals):
            self._refuse(
                _ALLIES, f"Only a third player's Bioborg or Popcorn can be an ally, so not {piece.name}."
            )
        elif attacking and piece.name in self.ask.defender_allies:
            self._refuse(_ALLIES, f"{piece.name} cannot fight on both sides.")
        elif attacking and has_passed(self.position, piece):
            self._refuse("gamma.pass.forbidden", f"The player of {piece.name} has passed, and cannot attack.")
        elif attacking and (reasons := loses_turn(self.position.state, piece)):
            self.faults += reasons
        elif not attacking and piece.space != self.space:
            self._refuse(_ALLIES, f"{piece.name} must be in {self.space} to join the defence.")
        else:
            return True
        return False

    def _ally(self, pieces: list[GammaPiece], *, attacking: bool) -> Contingent:
        members, bioborgs = [], []
        for piece in pieces:
            if not attacking:
                members += members_of(piece, Counter(piece.escort))
            else:
                members += self._able_to_attack(piece)
            if piece.kind in POPCORN:
                if attacking:
                    self.faults += self._unable(piece)
            elif not attacking or self._bioborg_fights(piece, self._unable(piece)):
                bioborgs.append(piece)
        armed = max(bioborgs, key=_firepower, default=None)
        pods = sum(self._ally_pods.get(piece.name, 0) for piece in pieces)
        if pods and armed is None:
            self._refuse(
                "gamma.base.declare-pods", f"{pieces[0].player} has no Bioborg in this battle to burn Pods."
            )
        elif pods and armed and armed.ram_stunned:
            self._refuse("gamma.option.ram-stun", f"{armed.name} is stunned by its ram, and cannot use Pods.")
        return Contingent(pieces[0], tuple(members), tuple(bioborgs), armed, pods)

    def _allies(self, names: Sequence[str], *, attacking: bool) -> tuple[Contingent, ...]:
        """The invited pieces by player, in turn order as far as that is known, and otherwise as listed."""
        by_player: dict[str, list[GammaPiece]] = {}
        for piece in sorted(map(self.position.piece, dict.fromkeys(names)), key=self.standings.order):
            if self._may_join(piece, attacking=attacking):
                by_player.setdefault(fold(piece.player), []).append(piece)
        return tuple(self._ally(pieces, attacking=attacking) for pieces in by_player.values())

    def _afford(self, contingent: Contingent) -> None:
        pods, armed = contingent.pods, contingent.armed
        if not pods or (armed and armed.ram_stunned):
            return
        if armed is None and self.position.readings["gamma-popcorn-pods"] == "no":
            return  # It may burn none at all, which is the reason to give.
        held = sum(store.held for store in pod_sources(self.position, contingent))
        if pods > held and armed:
            text = f"{armed.name} needs {counted(pods, 'Pod')} and holds {held}. It can burn only its own."
            self._refuse("gamma.term.pod-burning", text)
        elif pods > held:
            text = f"{contingent.head.name} needs {counted(pods, 'Pod')}, but its player has {held} to burn."
            self._refuse("gamma.term.pod-burning", text)

    def _tell_of_range(self) -> None:
        attacker = self.attack.own.head
        ranged = [member for member in self.attack.members if member.piece.at != self.space]
        if attacker.space != self.space:
            if attacker.kind in POPCORN or self.attack.own.armed:
                self.steps.append(range_step(attacker))
            if self.defence.own.armed:
                self.steps.append(Step("gamma.assume.range", "The defender may answer with any weapon."))
        if any(member.in_escort or member.piece.name != attacker.name for member in ranged):
            self.steps.append(Step("gamma.battle.range", "The attacker's tanks and Tubes in range join in."))

    def _battle(self) -> BattleAsk:
        ask = self.ask
        attacker = self.attack.as_side(self.position, self.standings)
        attacker |= {
            "pods": ask.attacker_pods,
            "rolled": ask.attacker_rolled,
            "unarmed": ask.unarmed,
            "option": ask.option,
        }
        if self.charge:
            attacker["ram"] = len(self.charge) - 1
        defender = self.defence.as_side(self.position, self.standings)
        defender |= {"pods": ask.defender_pods, "rolled": ask.defender_rolled}
        if self.defence.fortress and self.defence.own.armed is self.defence.fortress:
            defender["defend_with"] = "fortress"
        if not ask.unarmed_attacks:
            attacker["mounts"] = defender["mounts"] = None
        keys = {"push_over": ask.push_over, "knock_down_roll": ask.knock_down_roll}
        return checked(BattleAsk, {"attacker": attacker, "defender": defender, **keys}, "this battle")
