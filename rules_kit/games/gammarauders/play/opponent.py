"""The book as a player. It is shown no hidden card, and takes each face-down weapon for a middling one."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from rules_kit.core.dice import percent
from rules_kit.core.input.validate import read_ask
from rules_kit.core.moves import Advice, Move
from rules_kit.core.options import Option
from rules_kit.core.play import Decision

from .. import refit
from ..explore.trials import Keys
from ..game import GAME
from ..goes import FREE_TURN
from ..hands import AnyCard, Hand
from ..pieces import GammaPiece, of_kind, shelter, within
from ..players import HAND_LIMIT, Card
from ..sequence import BATTLE, MOVE, REBUILD, REINFORCE, belongs_to, piece_of
from ..units import POPCORN, Weapon
from .marching import is_prize, march, nerve
from .moves import Moves

_GOOD_ODDS = 0.7
"""The least chance on which the book starts a battle that earns no coup."""
_POD_PRICE, _POD_PRICE_IN_A_SIEGE = 0.07, 0.01
"""The chance of winning that a Pod must add, to be worth burning."""


def _reinforce(now: Moves) -> Advice | None:
    bioborg, fortress = (piece_of(now.position, now.player, kind) for kind in ("bioborg", "fortress"))
    assert bioborg
    assert fortress
    hand, choices = now.standings.named(now.player).hand, list(now.reinforcements())
    plain = {move.ask["do"]: move for move, _ in choices}
    needs_weapons = len(bioborg.weapons) + len(hand.weapons) < 2

    def strength(units: dict[str, int]) -> int:
        return sum(POPCORN[kind].price * number for kind, number in units.items())

    cards = [move for move, _ in choices if move.ask.get("kind") == "card"]
    if cards and needs_weapons:
        return Advice(cards[0], f"{bioborg.name} is short of weapons, and most cards are weapons.")
    troops = [(strength(one.answer["units"]), move) for move, one in choices if move.ask["do"] != "trade"]
    most, best = max(troops, key=lambda entry: entry[0], default=(0, None))
    if most and best:
        return Advice(best, "It is the most Popcorn that you can bring in, and each unit adds to a total.")
    if cards and hand.size < HAND_LIMIT:
        return Advice(cards[0], "Picks that are not spent are lost.")
    if "burn" in plain and not fortress.trashed and (needs_weapons or bioborg.held + fortress.held > 2):
        return Advice(plain["burn"], "You can spare a Pod, and its 5 picks last longer than a die.")
    is_idle = bioborg.stunned or (not bioborg.weapons and not hand.weapons and bioborg.at == fortress.at)
    if "pass" in plain and is_idle and not (fortress.trashed and not bioborg.stunned):
        return Advice(plain["pass"], f"{bioborg.name} can do nothing this round, so passing costs little.")
    return None


def _refits(now: Moves) -> Iterator[tuple[float, Advice]]:
    for piece in now.actors:
        for move in now.refits(piece):
            if move.question == "rebuild":
                yield (
                    100,
                    Advice(move, "You cannot win, or bring in Popcorn, while your Fortress is trashed."),
                )
            elif "card" in move.ask:
                new, old = refit.exchanged(now.position, refit.RefitAsk.model_validate(move.ask), now.player)
                gain = _worth(new) - _worth(old)
                is_first = move.ask["task"] == "mount" and not piece.weapons
                yield gain * (2 if is_first else 1), Advice(move, "It is the biggest gain in weapons.")
            elif move.ask["task"] == "give-weapon":
                given = piece.weapons[move.ask["weapon"] - 1]
                gain = 1 / (1 + _worth(given)) if len(piece.weapons) > 2 else 0
                yield gain, Advice(move, f"Your Fortress has no weapon, and {piece.name} can spare one.")
            elif not piece.weapons:
                yield 0.5, Advice(move, f"{piece.name} cannot leave home without a weapon.")


def _refit(now: Moves) -> Advice | None:
    gain, advice = max(_refits(now), key=lambda entry: entry[0], default=(0, None))
    return advice if gain > 0 else None


def _options(now: Moves, piece: GammaPiece) -> Iterator[Option]:
    """Those of the `options` ranking that are good enough, and can be made in this step."""
    for option in now.ruling_on(Move("options", {"piece": piece.name})).workings.options:
        target = now.position.piece(option.target)
        least = nerve(now) if now.step != FREE_TURN and is_prize(now, target) else _GOOD_ODDS
        is_timely = now.step == FREE_TURN or bool(option.move.ask.get("ram")) == (now.step == MOVE)
        has_spoils = target.kind != "gammasaurus"
        if is_timely and has_spoils and float(option.figures["win_chance_against_pods"]) >= least:
            yield option


def _attack(now: Moves, pieces: list[GammaPiece]) -> Advice | None:
    """A coup comes first, and then the ranking decides. Pods and the weapon are chosen afterwards."""
    unlike = {(piece.kind, piece.at): piece for piece in pieces}.values()
    options = [option for piece in unlike for option in _options(now, piece)]
    if now.step == MOVE:  # A ram stuns the rammer, which only a coup is worth.
        options = [one for one in options if is_prize(now, now.position.piece(one.target))]
    if not options:
        return None
    best = max(options, key=lambda one: (is_prize(now, now.position.piece(one.target)), one.rank))
    ask = {key: value for key, value in best.move.ask.items() if key not in ("attacker_pods", "weapons")}
    chance = percent(Fraction(best.rank[0]))
    why = f"It wins up to {chance} of the time, against a middling weapon and no Pods."
    return Advice(Move("attack", ask, f"{best.move.label}: {ask['attacker']} on {best.target}"), why)


def _stalk(now: Moves) -> Advice | None:
    """The Gammasaurus goes for a rival's Fortress, and so away from the player's own."""
    forts = [one for one in of_kind(now.position, "fortress") if not belongs_to(one, now.player)]
    prey = {one.at: one for one in forts if not one.trashed}
    for beast in now.actors:
        for move in now.walks(beast, {}):
            if fortress := prey.get(move.ask["to"]):
                return Advice(move, f"It is better off at {fortress.name} than near your own Fortress.")
    return None


def advise(now: Moves, random: Random) -> Advice:
    if now.forced:
        return Advice(now.forced, "There is nothing else to do.")
    advice = None
    if now.step == REINFORCE:
        advice = _reinforce(now)
    elif now.step == MOVE:
        rammers = [piece for piece in now.actors if now.trials.may_ram(piece) and not piece.move_over]
        advice = _attack(now, rammers) or march(now, random)
    elif now.step == REBUILD:
        advice = _refit(now)
    elif now.step in (BATTLE, FREE_TURN):
        advice = _attack(now, now.actors) or (_stalk(now) if now.step == FREE_TURN else None)
    return advice or Advice(now.done, "Nothing else in this step is worth its risk or its price.")


def _worth(card: AnyCard) -> float:
    if isinstance(card, Weapon):
        return card.weapon or 0
    if isinstance(card, Card):
        return 7.5 if card.kind == "any" else 6.5
    return 0 if card is None else 11 if card.startswith("strong") else 5.5


def _chance(now: Moves, keys: Keys) -> float:
    trial = now.trials.attempt(keys)
    return float(trial.odds.wins) if trial else 0


def _declare(now: Moves, decision: Decision, keys: dict[str, Any]) -> Any:
    """It expects the other side to burn all that it may, until that has been declared."""
    position, key = now.position, decision.path.removeprefix("ask.")
    target, attacks = position.piece(keys["target"]), decision.player == now.player
    if key.startswith("weapons."):
        attacks = key == f"weapons.{keys['attacker']}"
    price = _POD_PRICE_IN_A_SIEGE if shelter(position, target) else _POD_PRICE

    def worth(option: Any) -> float:
        tried = keys | {key: option}
        if key.startswith("weapons."):
            name = key.removeprefix("weapons.")
            tried = keys | {"weapons": {**keys.get("weapons", {}), name: option}}
        for role in ("attacker", "defender"):
            if f"{role}_pods" not in tried:
                leader = {"target": tried.get("defend_with", target.name)}
                dearest = now.trials.dearest(tried | leader, role)
                tried[f"{role}_pods"] = dearest.keys[f"{role}_pods"] if dearest else 0
        wins = _chance(now, tried) if attacks else 1 - _chance(now, tried)
        if key.startswith(
            "weapons."
        ):  # A sure win should not spend a one-shot weapon, nor a sure loss the best.
            weapon = position.piece(name).weapons[option - 1]
            return wins - price * _worth(weapon) / 5 * (1 if weapon.one_shot else 1 - wins)
        return wins - price * option if key.endswith("_pods") else wins

    return max(decision.options, key=worth)


def decide(now: Moves, decision: Decision) -> Any:
    """The book's option in a move that is under way."""
    position = now.position
    question = GAME.questions[position.scenario.get("question")]
    if decision.path.startswith("ask.discards"):
        hand: Hand = question.solve(position, read_ask(question, position)).workings
        return min(decision.options, key=lambda place: _worth(hand.places()[place]))
    if decision.path == "ask.retreat":
        home = piece_of(position, decision.player, "fortress")
        away = within(position, home.space, len(position.grid.spaces)) if home else {}
        return min(decision.options, key=lambda space: away.get(space, len(away)))
    if decision.path in ("ask.losses", "ask.to"):
        return decision.options[0]
    return _declare(now, decision, position.scenario.get("ask"))
