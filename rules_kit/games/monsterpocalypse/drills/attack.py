"""Drills on attacks. Each wrong option is what a real misreading would give."""

from collections.abc import Iterable
from random import Random
from typing import Any

from rules_kit.core.drill import Drill, Problem, Solver, choice
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import listed

from ..attack.timing import STEPS
from ..geometry import distance
from ..pools import dice_text

Keys = dict[str, Any]
_STATS = {"action": 7, "boost": 4}


def _monster(name: str, at: str, side: str, **keys: Any) -> Keys:
    figures = {"def": 8, "health": 11, "hyper_at": 5, "brawl": _STATS, "power": _STATS}
    return {"name": name, "kind": "monster", "at": at, "side": side, **figures, **keys}


def _unit(name: str, at: str | None, side: str, **keys: Any) -> Keys:
    return {"name": name, "kind": "unit", "at": at, "side": side, "def": 2, **keys}


def _building(name: str, at: str, *rules: str) -> Keys:
    return {"name": name, "kind": "building", "at": at, "def": 6, "rules": rules}


def _attack(pieces: Iterable[Keys], **ask: Any) -> Scenario:
    return Scenario(
        game="monsterpocalypse",
        question="attack",
        board={"size": [9, 6]},
        piece=list(pieces),
        ask={**ask, "every_step": False},
    )


def _number(
    scenario: Scenario, prompt: str, right: int, slips: Iterable[tuple[int, str]], hint: str
) -> Problem:
    """A choice of numbers. Each slip is how far a misreading is out, and the reason."""
    wrong = [(str(right + error), why) for error, why in slips if right + error >= 0]
    return choice(scenario, prompt, str(right), wrong, hint)


def _underneath(what: str, end: str, corner: str, space: str) -> tuple[Keys, str]:
    """Something under one end of the landing place, and the words for it."""
    return {
        "building": (_building(f"{end} tower", corner), "an ordinary building"),
        "plant": (_building(f"{end} statue", corner, "Incombustible"), "an Incombustible building"),
        "hazard": ({"name": f"{end} fire", "kind": "hazard", "at": corner}, "a hazard"),
        "rubble": ({"name": f"{end} rubble", "kind": "rubble", "at": corner}, "a patch of rubble"),
        "unit": (_unit(f"{end} tank", space, "blue"), "a unit"),
    }[what]


def _collisions(random: Random, solve: Solver) -> Problem:
    kinds = random.choices(("building", "plant", "hazard", "rubble", "unit"), (4, 2, 2, 1, 2), k=2)
    column, power = random.choice((("F", 3), ("G", 4)))
    ends = (("North", f"{column}2", f"{column}3"), ("South", f"{column}4", f"{column}4"))
    things = [_underneath(what, *end) for what, end in zip(kinds, ends, strict=True)]
    mighty, flying = random.random() < 0.3, random.random() < 0.3
    titan = _monster("Titan", "A3", "red", rules=["Annihilate"] if mighty else [])
    foe = _monster("Foe", "C3", "blue", rules=["Flight"] if flying else [])
    ask = {"attacker": "Titan", "type": "throw", "target": "Foe", "action": 5, "power": power, "strikes": 9}
    scenario = _attack([titan, foe, *(piece for piece, _ in things)], **ask, to=f"{column}3")
    fires, buildings = (
        kinds.count("building") + kinds.count("hazard"),
        kinds.count("building") + kinds.count("plant"),
    )
    slips = [
        (-kinds.count("building"), "An ordinary building bursts into flames, and that hazard deals 1 more."),
        (-fires if flying else 0, "Flight is no help against a hazard that a monster collides with."),
        (kinds.count("plant"), "An Incombustible building leaves rubble, so there is no fire to add."),
        (kinds.count("unit"), "A crushed unit does the monster no harm."),
        (kinds.count("rubble"), "Rubble does no harm. Only the hazard side of a tile does."),
        (-1 if mighty else 0, "Annihilate adds 1 for super damage."),
        (-1, "Remember the 1 for the hit itself."),
        (fires + buildings, "Count each building or hazard once, not once for each space of it."),
        (power - 1, "Power Dice set how far the throw goes, not how much it hurts."),
    ]
    first, second = (words for _, words in things)
    under = f"{first} and {'another one' if first == second else second}"
    thrower = "Titan, who has Annihilate (super damage)," if mighty else "Titan"
    thrown = "Foe, who has Flight," if flying else "Foe"
    prompt = f"{thrower} throws {thrown} and hits. Foe lands at {column}3, on {under}. "
    prompt += "How much damage does it take?"
    hint = "Start with 1 for the hit. Then take each thing underneath in turn."
    return _number(scenario, prompt, solve(scenario).answer["damage"]["Foe"], slips, hint)


_TRIGGERS = {
    "Energy Sap": ("Titan", "the attacker’s, on hitting"),
    "Bifurcate": ("Foe", "on going hyper"),
    "Riled": ("Foe", "the defender’s, on being damaged"),
    "Demolisher": ("Titan", "the attacker’s, on destroying a building"),
    "Blast Radius": ("Plant", "the building’s, on being destroyed"),
    "Incubator": ("Grunt", "the defender’s, on being destroyed"),
    "Energy Cycle": ("Titan", "the attacker’s, after the attack"),
    "Reposition": ("Foe", "the defender’s, after the attack"),
}


def _trigger_order(random: Random, solve: Solver) -> Problem:
    chosen = random.sample(list(_TRIGGERS), 4)

    def rules(name: str) -> list[str]:
        return [rule for rule in chosen if _TRIGGERS[rule][0] == name]

    pieces = [
        _monster("Titan", "A3", "red", rules=rules("Titan")),
        _monster("Foe", "C3", "blue", health=7, rules=rules("Foe")),
        _building("Plant", "F2", *rules("Plant")),
        _unit("Grunt", "F4", "blue", rules=rules("Grunt")),
    ]
    scenario = _attack(
        pieces, attacker="Titan", type="throw", target="Foe", action=5, power=3, to="F3", strikes=9
    )
    steps = {
        f"{one['rule']} ({_TRIGGERS[one['rule']][1]})": one["step"]
        for one in solve(scenario).answer["resolved"]
    }
    wrong = {
        item: f"Not yet. That waits for step {step}, “{STEPS[step].title}”, and another comes sooner."
        for item, step in list(steps.items())[1:]
    }
    prompt = "Titan throws Foe onto Plant and Grunt, and Foe goes hyper. Put the triggers in order."
    hint = "It goes hit, damage, destroy, afterwards. Each time, the attacker goes before the defender."
    return Problem(scenario, prompt, "order", tuple(steps), wrong, hint)


def _boost_dice(random: Random, solve: Solver) -> Problem:
    boost, moved = random.choice((1, 2)), [random.random() < 0.4 for _ in range(2)]
    spots = random.choice(("C2", "D2", "E2")), random.choice(("C4", "D4", "E4"))
    rank, twice = random.choice(("Tank", "Tank", "Tank Hunter")), random.random() < 0.4
    blast = {"rng": 5, "action": 2, "boost": boost}
    tanks = [
        _unit(name, at, "red", type="Tank", blast=blast, rules=["Aim"], advanced=went)
        for name, at, went in zip(("Ada", "Bo"), spots, moved, strict=True)
    ]
    boss = _unit("Boss", random.choice(("B2", "C3", "D3")), "red", type=rank, elite=True, rules=["Commander"])
    foes = [_unit("Foe", "F3", "blue", rules=["Disruption"])]
    if twice:
        foes.append(_unit("Pest", "F2", "blue", rules=["Disruption"]))
    scenario = _attack([*tanks, boss, *foes], attacker=["Ada", "Bo"], type="blast", target="Foe", action=2)

    def near(piece: Keys) -> list[bool]:
        return [distance([piece["at"]], [at]) <= 2 for at in spots]

    jams = [sum(pair) for pair in zip(*map(near, foes), strict=True)]
    jammed, led = sum(map(bool, jams)), sum(near(boss))
    slips = [
        (sum(moved), "A tank that has advanced loses its Aim die."),
        (
            0 if rank == "Tank" else led,
            "A Tank Hunter is not a Tank. Commander needs the whole name to match.",
        ),
        (jammed - sum(jams), "Disruption from two models still costs each tank only 1 die."),
        (jammed, "Each attacker within 2 spaces of Disruption loses a die."),
        (jammed - 2, "Disruption only touches attackers within 2 spaces, counting one diagonal."),
        (
            -led if rank == "Tank" else 0,
            "Commander helps grunts within 2 spaces even if it does not join in.",
        ),
        (-boost, "Every unit in a combined attack brings its own Boost Dice."),
        (2, "The 2 Action Dice are not Boost Dice."),
    ]
    movers = [tank["name"] for tank in tanks if tank["advanced"]]
    prompt = (
        f"Ada and Bo are grunt Tanks with Aim and {dice_text(boost, 'Boost')} each. "
        "Together they blast Foe with 2 Action Dice. "
        f"{listed(movers) or 'Neither'} advanced. Boss is an elite {rank} with Commander. "
        f"{'Foe and Pest have' if twice else 'Foe has'} Disruption. How many Boost Dice do they roll?"
    )
    hint = "Take one tank at a time: its own dice, then Aim, Commander and Disruption. Add them up."
    return _number(scenario, prompt, solve(scenario).answer["dice"]["boost"], slips, hint)


def _defense(random: Random, solve: Solver) -> Problem:
    printed, kind = random.choice((1, 2, 3, 4)), random.choice(("blast", "blast", "brawl"))
    shielded, piercing = random.random() < 0.5, random.random() < 0.5
    spots = random.choice(((), ("F2",), ("F4",), ("F1", "F4"), ("G2",)))
    blast = {**_STATS, "rng": 5}
    titan = _monster("Titan", "C3", "red", blast=blast, rules=["Penetrator"] if piercing else [])
    tank = _unit("Tank", "E3", "blue", rules=["Force Field"] if shielded else []) | {"def": printed}
    towers = [_building(f"Tower {number}", at) for number, at in enumerate(spots, 1)]
    scenario = _attack([titan, tank, *towers], attacker="Titan", type=kind, target="Tank", action=3)
    right, beside = solve(scenario).answer["def"], sum(at[0] == "F" for at in spots)
    shot = kind == "blast"
    cover, field = 1 if beside else 0, 1 if shielded else 0
    unpierced = printed + cover + field if shot else printed
    slips = [
        (0 if shot else cover + field, "Cover and Force Field only help against blasts."),
        (1 if shot and beside > 1 else 0, "Cover is +1 however many buildings give it."),
        (-cover if shot else 0, "A unit next to a building has Cover, wherever the shot comes from."),
        (-field if shot else 0, "Force Field adds 1 against a blast, even on top of Cover."),
        (
            1 if shot and spots and not beside else 0,
            "Cover needs an adjacent building. This one is too far away.",
        ),
        (-1 if piercing and printed == right == 1 else 0, "Penetrator never takes DEF below 1."),
        (unpierced - right, "Penetrator takes 1 off the DEF."),
        (1, "You need not beat the DEF. Rolling exactly that many strikes is a hit."),
    ]
    prompt = (
        f"Titan{', who has Penetrator,' if piercing else ''} {kind}s Tank. Tank has DEF {printed}"
        f"{' and Force Field' if shielded else ''}. How many strikes do you need?"
    )
    return _number(scenario, prompt, right, slips, "Next to a building, Tank has Cover. But is it a blast?")


DRILLS = (
    Drill("monpoc-boost-dice", "Count the Boost Dice", "monpoc.base.combined", _boost_dice),
    Drill("monpoc-defense", "Find the DEF", "monpoc.base.hit", _defense),
    Drill("monpoc-collision-damage", "Count the collision damage", "monpoc.base.collision", _collisions),
    Drill("monpoc-trigger-order", "Put the triggers in order", "monpoc.errata.attack-timing", _trigger_order),
)
