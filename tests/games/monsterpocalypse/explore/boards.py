"""Small crowded boards with few dice, on which a brute force is bearable."""

from random import Random

from rules_kit import Scenario, ScenarioError
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse.specials import specials

# The brute force counts one roll of the dice, so Precision Strike has a test of its own.
RULES = [
    name
    for name, special in specials().items()
    if special.do and not special.is_action and name not in ("Precision Strike", "Lead from the Front")
]
TELLING = [
    "Aim", "Blast Radius", "Chain Reaction", "Cloak", "Commander", "Crunch", "Devastation", "Disruption",
    "Explosion", "Improvised Weapon", "Power Hitter", "Reach", "Spotter", "Tantrum", "Terrify", "Unstable",
]  # fmt: skip
KINDS = ("unit", "unit", "unit", "unit", "building", "building", "hazard", "rubble", "asset", "monster")


def _scene(pieces, **ask):
    return Scenario(
        game="monsterpocalypse", question="options", board={"size": [8, 6]}, piece=pieces, ask=ask
    )


def _stats(random, **more):
    return {"action": random.randint(1, 2), "boost": random.randint(0, 1), **more}


def _piece(random, kind, name, at, side):
    if kind in ("hazard", "rubble"):
        return {"name": name, "kind": kind, "at": at}
    keys = {"def": random.randint(1, 4), "rules": [*random.sample(RULES, 5), *random.sample(TELLING, 2)]}
    if kind in ("unit", "monster"):
        keys |= {"side": side, "type": "Trooper", "spd": random.randint(1, 2), "brawl": _stats(random)}
        keys["blast"] = _stats(random, rng=random.randint(1, 4))
    if kind == "monster":
        hyper = {"brawl": {"boost": 2}, "blast": {"rng": 5}}
        keys |= {"power": _stats(random), "health": random.randint(1, 5), "hyper_at": 2, "hyper": hyper}
    return {"name": name, "kind": kind, "at": at, **keys}


def crowd(seed, kind, extras=9):
    """Us, of this kind, next to the monster Them, among a few other pieces with random rules."""
    random = Random(seed)
    pieces = [
        _piece(random, kind, "Us", "B3" if kind == "monster" else "C3", "red"),
        _piece(random, "monster", "Them", "D3", "blue"),
    ]
    for number in range(extras):
        at = f"{random.choice('ABCDEFG')}{random.randint(1, 6)}"
        new = _piece(random, random.choice(KINDS), f"P{number}", at, random.choice(("red", "blue")))
        try:
            position_of(_scene([*pieces, new]), {})
        except ScenarioError:
            continue
        pieces.append(new)
    pools = {"action_pool": random.randint(1, 4), "power_pool": random.randint(0, 2)}
    readings = {"monpoc-throw-area": random.choice(("lane", "lane", "any"))}
    return _scene(pieces, piece="Us", **pools).change({"readings": readings}), pools
