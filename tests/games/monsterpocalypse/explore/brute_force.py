"""Options and danger found the slow way, by asking `solve` about every move, attack, spend and roll.

It shares nothing with the engine that it checks, not even the odds of the dice.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, count
from typing import NamedTuple

from rules_kit import solve

TARGETED = ("brawl", "blast", "body-slam", "ram", "swat", "throw")
SOLID = ("monster", "unit", "building", "asset", None)
"""The kinds that can be targets. A known model is given none."""
FACES = {"action": (0, 0, 0, 1, 1, 2), "boost": (0, 0, 1, 1, 1, 2), "power": (0, 1, 1, 1, 1, 2)}
RECORD = (
    "advanced",
    "extra_advance",
    "placed",
    "attacked",
    "attacks_made",
    "blasted",
    "combo_earned",
    "cannot",
)


@cache
def rolls(action, boost, power):
    """The chance of each total, with whether an Action Die shows two strikes."""
    ways = Counter({(0, False): 1})
    for kind in ["action"] * action + ["boost"] * boost + ["power"] * power:
        before, ways = ways, Counter()
        for (total, lucky), times in before.items():
            for face in FACES[kind]:
                ways[total + face, lucky or (kind, face) == ("action", 2)] += times
    return {roll: Fraction(times, ways.total()) for roll, times in ways.items()}


def asked(scenario, question, **ask):
    return solve(scenario.change({"question": question, "ask": ask}))


def pieces(scenario):
    return {piece["name"]: piece for piece in scenario.get("piece")}


class Found(NamedTuple):
    ask: dict
    damage: Fraction
    earned: Fraction
    chance: Fraction
    harm: Fraction

    @property
    def rank(self):
        return self.damage, self.earned, self.chance, -self.ask["action"] - self.ask["power"]


def weigh(scenario, ask, watched=None, *, every_roll=True, seen=None):
    """An attack's averages, or None if it is illegal.

    Without `every_roll` it takes the ruling's own chance times what a hit does, which is quicker. That is
    right unless some rule looks at the roll again. `seen` keeps what each roll did with other dice.
    """
    answer = asked(scenario, "attack", **ask).answer
    if not answer["legal"]:
        return None
    if every_roll or "on_hit" not in answer:
        results = _every_roll(scenario, ask, answer, {} if every_roll or seen is None else seen)
    else:
        results = [(answer["hit_chance"], answer["on_hit"] | {"hit": True})]
    sides = {name: piece.get("side") for name, piece in pieces(scenario).items()}
    damage = earned = chance = harm = Fraction(0)
    for share, result in results:
        own = sides[ask["attacker"][0]]
        damage += share * sum(points for name, points in result["damage"].items() if sides.get(name) != own)
        earned += share * result["power_dice"]
        chance += share * result["hit"]
        harm += share * result["damage"].get(watched, watched in (*result["destroyed"], *result["returned"]))
    return Found(ask, damage, earned, chance, harm)


def _every_roll(scenario, ask, answer, seen):
    shares, crunch = Counter(), "Crunch" in str(scenario.get("piece"))
    for (total, lucky), share in rolls(**answer["dice"]).items():
        is_miss = total < answer.get("def", 0)
        shares[(0, False) if is_miss else (total, lucky and crunch)] += share
    for (total, lucky), share in shares.items():
        if (total, lucky) not in seen:
            ruling = asked(scenario, "attack", **ask, strikes=[total], super_strike=lucky, every_step=False)
            hits = any(step.text.endswith(", and is hit.") for step in ruling.steps)
            seen[total, lucky] = {"hit": hits, **ruling.answer}
        yield share, seen[total, lucky]


def ways(scenario, team, pools, targets, *, sweeps=True):
    """Each legal attack by a team, with every landing place and direction, and its dearest legal dice."""
    aims = [{"type": kind, "target": target} for kind in TARGETED for target in targets]
    if sweeps:
        aims += [{"type": "stomp"}, *({"type": "rampage", "direction": way} for way in "NESW")]
    for aim in aims:
        ask = {"attacker": list(team), **aim, **pools, "action": len(team)}
        for power in (
            (pools["power_pool"], 0) if aim["type"] in ("brawl", "blast") else (pools["power_pool"],)
        ):
            ruling = asked(scenario, "attack", **ask, power=power)
            if ruling.answer["legal"]:
                landings = ruling.needs.options if ruling.needs.kind == "decision" else [None]
                yield from (ask | {"power": power} | ({"to": to} if to else {}) for to in landings)
                break


def spends(scenario, way, **how):
    """One way to attack, weighed with every legal number of each kind of die."""
    for power in range(way["power"] + 1):
        for action in count(way["action"]):
            if action > 10 or not (found := weigh(scenario, way | {"action": action, "power": power}, **how)):
                break
            yield found


def options(scenario, name, pools, *, every_roll=True):
    """The best attack for each type and target, and under "combined" the best that it can lead."""
    on_map = {other: piece for other, piece in pieces(scenario).items() if piece.get("at") and other != name}
    allies = [other for other, piece in on_map.items() if piece.get("side") == pieces(scenario)[name]["side"]]
    targets = [other for other, piece in on_map.items() if piece.get("kind") in SOLID]
    alone = list(ways(scenario, [name], pools, targets))
    tried = [((way["type"], way.get("target")), way) for way in alone]
    for way in (way for way in alone if way["type"] in ("brawl", "blast")):
        # Whoever cannot join in a pair cannot join in a crowd.
        pairs = (way | {"attacker": [name, ally], "action": 2} for ally in allies)
        able = [pair["attacker"][1] for pair in pairs if asked(scenario, "attack", **pair).answer["legal"]]
        teams = (team for size in range(len(able)) for team in combinations(able, size + 1))
        tried += [("combined", way | {"attacker": [name, *team], "action": 1 + len(team)}) for team in teams]
    best = {}
    for key, way in tried:
        for found in spends(scenario, way, every_roll=every_roll, seen={}):
            if key not in best or found.rank > best[key].rank:
                best[key] = found
    return best


def moves(scenario, name, among=None):
    """Each place that a model can advance to, and the position once it has."""
    for place in asked(scenario, "advance", piece=name).answer["reach"]:
        if among is None or place in among:
            stays = place == pieces(scenario)[name]["at"]
            yield place, scenario if stays else asked(scenario, "advance", piece=name, to=place).after


def rested(scenario):
    fresh = [{key: piece[key] for key in piece if key not in RECORD} for piece in scenario.get("piece")]
    return scenario.change({"piece": fresh})


def _dearest(scenario, way):
    """More dice never do less harm."""
    for action in range(way["action_pool"], 0, -1):
        if asked(scenario, "attack", **way | {"action": action}).answer["legal"]:
            return way | {"action": action}
    return way


def _harms(scenario, enemy, name, pools, *, direct):
    targets = [name] if direct else [other for other, piece in pieces(scenario).items() if piece.get("at")]
    for way in ways(scenario, [enemy], pools, targets, sweeps=not direct):
        yield weigh(scenario, _dearest(scenario, way), name, every_roll=not direct).harm


def danger(scenario, name, enemies, places=None, *, direct=False):
    """The most harm at each place. `enemies` gives each one's pools. `direct` aims only at the model."""
    worst = {}
    for place, moved in moves(scenario, name, places):
        there, harms = rested(moved), [Fraction(0)]
        for enemy, pools in enemies.items() if pieces(there)[name].get("at") else ():
            for _, now in moves(there, enemy) if pieces(there)[enemy].get("at") else ():
                harms += (
                    _harms(now, enemy, name, pools, direct=direct) if pieces(now)[enemy].get("at") else []
                )
        worst[place] = max(harms)
    return worst
