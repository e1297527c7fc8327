"""Small positions for the attack tests."""

from rules_kit import Scenario
from tests.support import cited, rule_on

STATS = {"action": 7, "boost": 4}


def monster(name, at, side, /, *rules, **keys):
    figures = {"spd": 6, "def": 8, "health": 11, "hyper_at": 5, "brawl": STATS, "power": STATS}
    blast = {"rng": 5, "action": 6, "boost": 3}
    return (
        {"name": name, "kind": "monster", "at": at, "side": side, "rules": rules, "blast": blast}
        | figures
        | keys
    )


def titan(*rules, at="A3", **keys):
    return monster("Titan", at, "red", *rules, **keys)


def foe(*rules, at="C3", **keys):
    return monster("Foe", at, "blue", *rules, **keys)


def unit(name, at, side, *rules, defense=2, **keys):
    figures = {
        "def": defense,
        "brawl": {"action": 1, "boost": 1},
        "blast": {"rng": 5, "action": 2, "boost": 1},
    }
    return {"name": name, "kind": "unit", "at": at, "side": side, "rules": rules} | figures | keys


def building(name, at, *rules, defense=6):
    return {"name": name, "kind": "building", "at": at, "def": defense, "rules": rules}


def asset(at):
    return {"name": "Crate", "kind": "asset", "at": at, "def": 3}


def fire(at, kind="hazard"):
    return {"name": "Blaze", "kind": kind, "at": at}


def known(model, at, side=None, **keys):
    return {"name": model, "model": model, "at": at, "side": side} | keys


def scenario(pieces, type, target=None, *, readings=None, **ask):
    """The first piece attacks with 2 Action Dice, and 1 Power Die if it needs one."""
    usual = {"attacker": pieces[0]["name"], "action": 2, "power": int(type not in ("brawl", "blast"))}
    return Scenario(
        game="monsterpocalypse",
        question="attack",
        board={"size": [12, 8]},
        piece=pieces,
        ask={"type": type, "target": target} | usual | ask,
        readings=readings or {},
    )


def attack(*args, **keys):
    return rule_on(scenario(*args, **keys))


def cites(ruling, *rules):
    return {f"monpoc.{rule}" for rule in rules} <= set(cited(ruling))


def refused(ruling, *rules):
    return ruling.answer["legal"] is False and cites(ruling, *rules)


def resolved(ruling):
    return [(entry["step"], entry["rule"]) for entry in ruling.answer["resolved"]]


def after(ruling, path):
    """A value of the scenario that follows the attack."""
    return ruling.steps[-1].position.get(path)
