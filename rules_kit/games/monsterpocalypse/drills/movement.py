"""Drills on moving and on holding ground. Each wrong option is what a real misreading would give."""

from collections.abc import Iterable
from random import Random
from typing import Any

from rules_kit.core.board.maps import write_map
from rules_kit.core.board.spaces import cell, space_name
from rules_kit.core.drill import Drill, Problem, Solver, choice
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import listed

from ..geometry import footprint
from ..pools import dice_text


def _scenario(question: str, board: dict[str, Any], pieces: Iterable[dict[str, Any]], **ask: Any) -> Scenario:
    return Scenario(game="monsterpocalypse", question=question, board=board, piece=list(pieces), ask=ask)


def _unit(name: str, at: str, side: str = "red", **keys: Any) -> dict[str, Any]:
    return {"name": name, "kind": "unit", "at": at, "side": side, **keys}


def _advance(random: Random, solve: Solver) -> Problem:
    spd, rules = random.choice((3, 4)), random.choice(([], [], ["All Terrain"], ["High Mobility"]))
    spaces = [space_name(column, row) for row in range(6) for column in range(7)]
    start = random.choice(("A1", "B2", "A3", "B5", "G6", "F2"))
    ally, foe, *others = random.sample([space for space in spaces if space != start], 15)
    letters = dict(zip(others, "F" * 9 + "W" * 4, strict=True))
    drawn = write_map(
        [[letters.get(space, ".") for space in spaces[row : row + 7]] for row in range(0, 42, 7)]
    )
    tank = _unit("Tank", start, spd=spd, rules=rules)
    scenario = _scenario(
        "advance", {"map": drawn}, [tank, _unit("Ally", ally), _unit("Foe", foe, "blue")], piece="Tank"
    )
    reach = solve(scenario).answer["reach"]
    right = tuple(space for space in reach if reach[space] == spd)
    if not right:
        return _advance(random, solve)
    wrong = {space: f"You can get there in just {cost}. Go further!" for space, cost in reach.items()}
    misreadings: list[tuple[dict[str, Any], str]] = [
        (
            {"board.map": drawn.replace("F", ".")},
            "Trees slow a unit down: each space of them counts as 2.",
        ),
        ({"Foe.side": "red"}, "Foe is in the way. A unit can drive through friends, but not enemies."),
        ({"board.map": drawn.replace("W", ".")}, "Tanks can't swim, and there's water in the way."),
        ({"Foe.at": None, "Ally.at": None}, "Somebody is in the way, and you can't park on top of them."),
        (
            {"board.map": drawn.replace("F", ".").replace("W", "."), "Foe.at": None},
            "Too much lies in the way. Count again.",
        ),
    ]
    for changes, why in misreadings:
        wrong = dict.fromkeys(solve(scenario.change(changes)).answer["reach"], why) | wrong
    for space in spaces:
        if max(abs(one - other) for one, other in zip(cell(space), cell(start), strict=True)) <= spd:
            wrong.setdefault(space, "That cuts too many corners. You only get one diagonal.")
    prompt = (
        f"Your Tank has SPD {spd}{''.join(f' and {rule}' for rule in rules)}. Floor it! "
        f"Find a space that takes all {spd} to reach from {start}, with no shorter way there."
    )
    hint = "You get one diagonal. Trees count as 2 and water is closed, unless a special rule helps."
    return Problem(scenario, prompt, "click", right, {at: wrong[at] for at in wrong if at not in right}, hint)


def _hazard(random: Random, solve: Solver) -> Problem:
    rules = random.choice(([], ["High Mobility"], ["High Mobility"], ["Flight"]))
    question, columns = (
        random.choice(("advance", "advance", "step")),
        random.choice(((2, 4), (2, 5), (3, 6), (0, 4))),
    )
    end = random.randint(4, 8)
    titan = {"name": "Titan", "kind": "monster", "at": "A1", "side": "red", "spd": 8, "rules": rules}
    fires = [
        {"name": f"Fire {n}", "kind": "hazard", "at": space_name(at, 0)} for n, at in enumerate(columns, 1)
    ]
    to = space_name(end, 0)
    scenario = _scenario(question, {"size": [10, 2]}, [titan, *fires], piece="Titan", to=to)
    scenario = scenario.change({"ask.dice": 8}) if question == "step" else scenario

    def damage(changes: dict[str, Any]) -> str:
        return f"{solve(scenario.change(changes)).answer['damage']} damage"

    met = [column for column in columns if column <= end + 1]
    each = sum(abs(at - column) <= 1 for at in range(1, end + 1) for column in columns)
    shield = f"{listed(rules)} keeps it safe from at least one of those fires."
    wrong = [
        (damage({"Titan.rules": []}), shield),
        (
            damage({"question": "advance", "ask.dice": None}),
            "High Mobility protects an advance, and never a step.",
        ),
        (
            "0 damage",
            "High Mobility protects only while it advances across a fire."
            if rules
            else "Each fire that it enters hurts.",
        ),
        (
            f"{len(met)} damage",
            shield if "Flight" in rules else "The fire that it starts on has already hurt it.",
        ),
        (f"{each} damage", "A fire hurts once, however many spaces it moves while on it."),
    ]
    prompt = (
        f"Titan is a monster with {listed(rules) or 'no special rules'}. It {question}s east until "
        f"its top left is on {to}. How much damage does it take?"
    )
    hint = "Count each fire that its base moves onto. Does its special rule help against any of them?"
    return choice(scenario, prompt, damage({}), wrong, hint)


_TOUCH = {
    "Not adjacent": "Their bases do touch, and even a corner counts as adjacent.",
    "Adjacent only": "That is for bases that touch at a corner and nowhere else.",
    "Base-to-base, but not aligned": "That is for bases that share some edge, but not one whole edge.",
    "Aligned": "Aligned needs one whole edge against one whole edge of a monster or building.",
}


def _relation(random: Random, solve: Solver) -> Problem:
    kind = random.choice(("building", "building", "monster", "unit"))
    near, far = (-1, 2) if kind == "unit" else (-2, 2)
    offset = [random.choice((near, near, far, far, far, 3)), random.choice((near, -1, 0, 0, 1, far))]
    random.shuffle(offset)
    other = {
        "name": kind.title(),
        "kind": kind,
        "side": "blue",
        "at": space_name(2 + offset[0], 2 + offset[1]),
    }
    pieces = [{"name": "Titan", "kind": "monster", "at": "C3", "side": "red"}, other]
    scenario = _scenario("relation", {"size": [7, 7]}, pieces, piece="Titan", other=other["name"])
    answer = solve(scenario).answer
    closest_first = {
        "aligned": "Aligned",
        "base_to_base": "Base-to-base, but not aligned",
        "adjacent": "Adjacent only",
    }
    right = next((words for key, words in closest_first.items() if answer[key]), "Not adjacent")
    prompt = f"How snugly is Titan touching the {kind}, if at all?"
    return choice(
        scenario,
        prompt,
        right,
        _TOUCH.items(),
        "A corner is adjacent, some edge is base-to-base, and a whole edge is aligned.",
    )


def _power_up(random: Random, solve: Solver) -> Problem:
    pieces: list[dict[str, Any]] = [{"name": "Titan", "kind": "monster", "side": "red", "at": "E3"}]
    units, enemies = random.choice(((3, 2), (2, 3), (3, 3), (4, 2))), []
    for name, left, count in zip(("West", "East"), (0, 6), units, strict=True):
        pieces.append(
            {"name": f"{name} tower", "kind": "building", "at": space_name(2 if left == 0 else 6, 1)}
        )
        edge = 1 if left == 0 else 8
        ring = [space_name(edge, row) for row in range(4)] + [space_name(2 if left == 0 else 7, 0)]
        foe, *own = random.sample(ring, count + 1)
        pieces += (_unit(f"{name} {n}", at) for n, at in enumerate(own, 1))
        enemies.append(random.random() < 0.35)
        if enemies[-1]:
            pieces.append(_unit(f"{name} foe", foe, "blue"))
    holder = random.choice(("unit", "monster"))
    zone = random.choice(footprint("E3", 2)) if holder == "monster" else "E6"
    pieces.append({"name": "Zone", "kind": "power-zone", "at": zone})
    if holder == "unit":
        pieces.append(_unit("Scout", zone))
    scenario = _scenario("power-up", {"size": [10, 6]}, pieces, side="red")
    gained = solve(scenario).answer["gained"]
    peaceful = scenario.change({"piece": [piece for piece in pieces if piece.get("side") != "blue"]})
    helped = sum(count == 2 and not enemy for count, enemy in zip(units, enemies, strict=True))
    secured = gained - 1 if holder == "unit" else gained
    wrong = [
        (
            solve(peaceful).answer["gained"],
            "One enemy adjacent, even at a corner, stops you securing a building.",
        ),
        (gained + helped, "Securing takes three units. Your monster does not count as one of them."),
        (secured + 1, "Only a unit can hold a power zone, and Titan is a monster."),
        (secured, "A power zone that your unit stands on pays a die too."),
        (gained + secured, "A secured building pays 1. It is destroying one that pays 2."),
        (gained + 1, "Powering up gives no die by itself. Each one comes from a building or a zone."),
    ]
    prompt = f"Red's {holder} stands on the power zone at {zone}. Red powers up. How many dice is that?"
    options = ((dice_text(number, "Power"), why) for number, why in wrong)
    return choice(
        scenario,
        prompt,
        dice_text(gained, "Power"),
        options,
        "A tower pays if three red units touch it and no enemy does. Then look at who is on the zone.",
    )


def _building_action(random: Random, solve: Solver) -> Problem:
    fault = random.choice(("", "", "", "few", "enemy", "used"))
    activation, advanced = random.choice(("unit", "monster")), random.random() < 0.6
    foe, *own = random.sample(
        ("A1", "B1", "C1", "D1", "A2", "A3", "A4", "B4", "C4", "D4"), 3 if fault == "few" else 4
    )
    pieces: list[dict[str, Any]] = [
        {"name": "Mount Terra", "kind": "building", "at": "B2", "rules": ["Action: Tectonic Shift"]},
        {"name": "Titan", "kind": "monster", "side": "red", "at": "D2", "advanced": advanced},
        _unit("Spy", foe if fault == "enemy" else random.choice(("E1", "E4", "B5")), "blue"),
        *(_unit(f"Unit {number}", at) for number, at in enumerate(own, 1)),
    ]
    keys = {"piece": "Mount Terra", "action": "Tectonic Shift", "target": "Titan", "side": "red"}
    scenario = _scenario(
        "action", {"size": [7, 5]}, pieces, activation=activation, used=1 if fault == "used" else 0, **keys
    )
    ruling = solve(scenario)
    unsecured = any(step.rule == "monpoc.base.securing" for step in ruling.steps)
    options = [
        (
            "Yes",
            "It takes three units adjacent and no enemy."
            if unsecured
            else "You can't use the same Action twice.",
        ),
        ("No: it is not secured", "Three red units are adjacent to it, and no enemy is."),
        ("No: it has been used", "Nobody has used Tectonic Shift in this activation."),
        ("No: this is the wrong activation", "Tectonic Shift works in either activation."),
    ]
    if advanced:
        options.append(("No: Titan has advanced", "Since the errata it works even after an advance."))
    prompt = (
        f"It is Red's {activation.title()} Activation. Titan has {'' if advanced else 'not '}advanced, and "
        f"Tectonic Shift has {'already' if fault == 'used' else 'not'} been used. May Red use it on Titan?"
    )
    right = "No: it is not secured" if unsecured else "No: it has been used"
    if ruling.answer["legal"]:
        right = "Yes"
    return choice(
        scenario, prompt, right, options, "It's Mount Terra's Action. Does Red secure the building?"
    )


DRILLS = (
    Drill("monpoc-advance", "How far can the tank go?", "monpoc.base.advance", _advance),
    Drill("monpoc-hazards", "Count the fire damage", "monpoc.errata.high-mobility", _hazard),
    Drill("monpoc-relation", "Adjacent, base-to-base or aligned?", "monpoc.base.aligned", _relation),
    Drill("monpoc-power-up", "Count the Power Dice for powering up", "monpoc.base.power-up", _power_up),
    Drill(
        "monpoc-actions",
        "May you use the building's Action?",
        "monpoc.errata.building-actions",
        _building_action,
    ),
)
