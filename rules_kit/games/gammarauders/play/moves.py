"""Every legal move in a whole game. Each is only proposed here, and its own question judges it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

from rules_kit.core.moves import Move
from rules_kit.core.ruling import Ruling
from rules_kit.core.words import counted

from .. import rebuild, refit
from ..battle.ask import UNARMED_MOVES
from ..battle.ranges import targets
from ..escort import able_to_join
from ..explore.ask import Allowed
from ..explore.options import in_play
from ..explore.trials import Trials
from ..game import GAME
from ..goes import FREE_TURN, current_go, ready
from ..movement.ask import MoveAsk
from ..movement.search import MoveSearch
from ..movement.solve import companions
from ..pieces import GammaPiece, GammaPosition, enemies, friends, of_kind
from ..players import Card
from ..reinforcing import account_on_board, must_draw
from ..round.ledger import current_standings
from ..round.search import trades
from ..sequence import BATTLE, DEAL, HARVEST, MOVE, REBUILD, REINFORCE, belongs_to
from ..units import MONSTERS, POPCORN, UNITS, listed_units
from ..whose_turn import reasons_to_play_on
from .secrets import whose_go
from .selections import holding_back, selections

Keys = dict[str, Any]
_DONE = {REINFORCE: "reinforcing", MOVE: "moving", REBUILD: "refitting", BATTLE: "attacking"}
_ERRANDS = {"pick_up": "pick up", "take_from": "take from", "give_to": "hand over to", "help_up": "help up"}


class Moves:
    """What the player whose turn it is may do in one position."""

    def __init__(self, position: GammaPosition) -> None:
        self.position, self.state = position, position.state
        self.standings = current_standings(position)
        self.player = whose_go(position)
        self.go = current_go(self.state)
        self.step = self.go.step if self.go else DEAL

    @cached_property
    def trials(self) -> Trials:
        return Trials(self.position, self.standings, in_play(self.position, Allowed.model_validate({})))

    def ruling_on(self, move: Move) -> Ruling:
        question = GAME.questions[move.question]
        return question.solve(self.position, question.ask.model_validate(move.ask))

    def _if_legal(self, *moves: Move) -> Iterator[Move]:
        return (move for move in moves if self.ruling_on(move).answer["legal"])

    @property
    def done(self) -> Move:
        return Move("turn", {"done": True}, f"Done {_DONE.get(self.step, 'with the Gammasaurus')}")

    @cached_property
    def actors(self) -> list[GammaPiece]:
        """A piece whose move is over may still hand over a Pod, or change its escort."""
        if self.step == MOVE:
            return [unit for unit in of_kind(self.position, *UNITS) if belongs_to(unit, self.player)]
        if self.step == REBUILD:
            own = [unit for unit in of_kind(self.position, *UNITS) if belongs_to(unit, self.player)]
            return [unit for unit in own if unit.capacity]
        return ready(self.position, self.go) if self.go else []

    def of(self, name: str) -> Iterator[Move]:
        """The moves of one piece or, for "", those that are no piece's."""
        if not name:
            yield from self._of_no_piece()
            return
        piece = self.position.piece(name)
        if piece not in self.actors:
            return
        if self.step in (MOVE, FREE_TURN):
            yield from self.escorts(piece)
            for errand in ({}, *self.errands(piece)):
                yield from self.walks(piece, errand)
                if companions(self.position, piece):
                    together = self.walks(piece, {**errand, "together": True})
                    yield from (move for move in together if move.ask["to"] != piece.at)
            yield from self._if_legal(Move("trash", {"piece": name}, "Trash the city"))
            yield from self._with_smaller_forces(self.rams(piece))
        if self.step in (REBUILD, FREE_TURN):
            yield from self.refits(piece)
        if self.step in (BATTLE, FREE_TURN):
            for target in targets(self.position, piece):
                yield from self._with_smaller_forces(self._attacks(piece, target, {}))

    def _of_no_piece(self) -> Iterator[Move]:
        if self.go is None or self.step == HARVEST:
            yield Move("turn", {}, "Roll for the harvest" if self.go else "Deal")
        elif must_draw(self.position):
            yield Move("reinforce", {"do": "draw"}, "Draw a card")
        else:
            if not reasons_to_play_on(self.position, self.go, self.standings):
                yield self.done
            if self.step == REINFORCE:
                yield from (move for move, _ in self.reinforcements())
                for cards in self.sets("any"):
                    yield from self._splits(cards)

    @cached_property
    def forced(self) -> Move | None:
        """A deal, a harvest, a free card, or the end of a step in which nothing is left to do."""
        own = self.of("")
        first = next(own, None)
        if next(own, None) or any(next(self.of(piece.name), None) for piece in self.actors):
            return None
        return first

    def sets(self, kind: str) -> Iterator[list[int]]:
        """The places of each different set of reinforcement cards of one kind, with or without Any cards."""
        alike: dict[Card, list[int]] = {}
        for place, card in enumerate(self.state.players[self.player].reinforcements, 1):
            if card.kind in (kind, "any"):
                alike.setdefault(card, []).append(place)
        groups = [alike[card] for card in sorted(alike, key=lambda card: card.kind != "any")]
        return (sorted(places) for places in selections(groups) if places)

    def _splits(self, cards: list[int], so_far: tuple[str, ...] = ()) -> Iterator[Move]:
        """Each way to share out what a set of Any cards brings, found by adding one unit at a time."""
        kinds = list(POPCORN)
        for kind in kinds[kinds.index(so_far[-1]) :] if so_far else kinds:
            units = dict(Counter((*so_far, kind)))
            keys = {"do": "play", "cards": cards, "split": units}
            move = Move("reinforce", keys, f"Play {counted(len(cards), 'card')} for {listed_units(units)}")
            if self.ruling_on(move).answer.get("units") == units:
                yield move
                yield from self._splits(cards, (*so_far, kind))

    def _choices(self) -> Iterator[Keys]:
        yield from ({"do": name} for name in ("burn", "pass"))
        for kind in POPCORN:
            yield from ({"do": "play", "kind": kind, "cards": cards} for cards in self.sets(kind))
        for kind, number in product(("card", *POPCORN), range(self.state.picks, 0, -1)):
            yield {"do": "take", "kind": kind, "number": number}
        yield from trades(account_on_board(self.position, self.standings))

    def reinforcements(self) -> Iterator[tuple[Move, Ruling]]:
        """The choices of step 2, each with its ruling, but for the many ways to split Any cards."""
        for keys in self._choices():
            ruling = self.ruling_on(Move("reinforce", keys))
            if not ruling.answer["legal"]:
                continue
            units = listed_units(ruling.answer["units"]) or "nothing"
            taken = counted(keys["number"], "card") if keys.get("kind") == "card" else units
            picks = counted(ruling.answer["picks"] - self.state.picks, "pick")
            labels = {
                "burn": f"Burn a Pod for {picks}",
                "pass": f"Pass this round for {picks}",
                "play": f"Play {counted(len(keys.get('cards', ())), 'card')} for {units}",
                "take": f"Take {taken}",
                "trade": f"Trade {listed_units(Counter(keys.get('give', ())))} for {units}",
            }
            yield Move("reinforce", keys, labels[keys["do"]]), ruling

    def errands(self, piece: GammaPiece) -> Iterator[Keys]:
        """What a piece might do on its way."""
        position = self.position
        holders = [one for one in friends(position, piece)[1:] if one.capacity]
        if piece.room:
            sources = [("pick_up", heap) for heap in of_kind(position, "pod")]
            for key, source in (*sources, *(("take_from", one) for one in holders if one.held)):
                yield {key: source.name}
                yield from ({key: source.name, "take": n} for n in range(1, min(source.held, piece.room)))
        for taker in (one for one in holders if piece.held and one.room):
            yield {"give_to": taker.name}
            yield from ({"give_to": taker.name, "give": n} for n in range(1, min(piece.held, taker.room)))
        if piece.kind == "bioborg":
            yield from ({"help_up": one.name} for one in enemies(position, piece) if one.prone)

    def walks(self, piece: GammaPiece, errand: Keys) -> Iterator[Move]:
        """A move with this errand, or with none, to each space where it can end."""
        told = "".join(f", and {_ERRANDS[key]} {errand[key]}" for key in _ERRANDS if key in errand)
        for stand in ({}, {"stand": "pod"}) if piece.prone else ({},):
            keys = {"piece": piece.name, **errand, **stand}
            search = MoveSearch(self.position, MoveAsk.model_validate(keys), self.standings)
            if search.faults or (stand and not search.allowance.standing):
                continue
            for space in search.costs:
                if space != piece.at or errand or search.allowance.standing:
                    yield Move("move", keys | {"to": space}, f"{piece.name} to {space}{told}")

    def escorts(self, piece: GammaPiece) -> Iterator[Move]:
        """All that can join, any one of them, and any number of one kind that leave."""
        if piece.kind != "bioborg":
            return
        able = able_to_join(self.position, piece)
        groups = [able] if able[1:] else []
        for group in (*groups, *([unit] for unit in able)):
            who = listed_units(Counter(unit.kind for unit in group)) if group[1:] else group[0].name
            yield Move(
                "escort", {"piece": piece.name, "join": [one.name for one in group]}, f"Take {who} along"
            )
        for kind, most in Counter(piece.escort).items():
            for number in range(most, 0, -1):
                label = f"Leave {listed_units({kind: number})} here"
                yield Move("escort", {"piece": piece.name, "leave": [kind] * number}, label)

    def _attacks(self, piece: GammaPiece, target: GammaPiece, how: Keys) -> Iterator[Move]:
        ways: list[Keys] = [{}]
        if piece.escort and not how:
            ways.append({"escort_only": True})
        if self.state.unarmed_attacks and piece.kind in MONSTERS:
            ways += [{"unarmed": True}, *({"unarmed": True, "option": option} for option in UNARMED_MOVES)]
        for way in ways:
            keys = {"attacker": piece.name, "target": target.name, **how, **way}
            if self.trials.attempt(keys):
                yield Move("attack", keys, f"{'Ram' if how else 'Attack'} {target.name}")

    def _with_smaller_forces(self, attacks: Iterator[Move]) -> Iterator[Move]:
        """Each attack with all of its Popcorn, and then with each different part of it held back."""
        for move in attacks:
            yield move
            trial = self.trials.attempt(move.ask)
            assert trial
            for keys in holding_back(trial.sides.attack.own):
                yield Move("attack", {**move.ask, **keys}, f"{move.label}, and hold some Popcorn back")

    def rams(self, piece: GammaPiece) -> Iterator[Move]:
        if self.trials.may_ram(piece):
            reach = self.trials.search(piece).costs
            for target in enemies(self.position, piece):
                if reach.get(target.space):
                    yield from self._attacks(piece, target, {"ram": True})

    def refits(self, piece: GammaPiece) -> Iterator[Move]:
        position, name = self.position, piece.name
        if not rebuild.faults_of(position, piece):
            yield Move("rebuild", {"piece": name}, "Burn a Pod and rebuild the Fortress")
        if piece.kind not in MONSTERS:
            return
        if not refit.faults_of(position, piece, "take-weapon"):
            yield Move(
                "refit", {"piece": name, "task": "take-weapon"}, f"Move the Fortress's weapon to {name}"
            )
        for ask in refit.gifts(position, piece):
            label = f"Move {piece.weapons[ask.weapon - 1].described} to the Fortress"
            yield Move("refit", ask.as_data(), label)
        for ask in refit.mountings(position, piece, self.player):
            new, old = refit.exchanged(position, ask, self.player)
            label = f"Mount {new.described} on {name if ask.task == 'mount' else 'the Fortress'}"
            yield Move("refit", ask.as_data(), f"{label}, in place of {old.described}" if old else label)
