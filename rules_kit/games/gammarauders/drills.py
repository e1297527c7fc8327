"""Practice problems. Every figure in them is made up for the exercise."""

from functools import partial
from random import Random
from typing import Any

from rules_kit.core.board.maps import write_map
from rules_kit.core.drill import Drill, Problem, Solver, choice
from rules_kit.core.scenario import Scenario
from rules_kit.core.words import counted, listed

from .battle.ask import UNARMED_MOVES
from .battle.odds import PUSH_MARGIN, RAM_MARGIN
from .battle.totals import formula
from .round.reinforce import SET_UNITS
from .supply import BASE_KINDS
from .units import POPCORN, STEADY, UNITS, listed_units

_MOVERS: dict[str, dict[str, Any]] = {
    "Soldier": {"kind": "soldier"},
    "Hover Tank": {"kind": "hover-tank"},
    "Gamma Jet": {"kind": "gamma-jet"},
    "Bioborg, travelling alone,": {"kind": "bioborg"},
    "Bioborg, with an escort of Soldiers,": {"kind": "bioborg", "escort": ["soldier", "soldier"]},
    "flying Bioborg": {"kind": "bioborg", "flying": True},
}
_BLOCKERS = {
    "a Soldier": "soldier",
    "a Gamma Jet": "gamma-jet",
    "a Bioborg": "bioborg",
    "a standing Fortress": "fortress",
    "a trashed Fortress": "fortress",
}


def _scenario(question: str, **keys: Any) -> Scenario:
    return Scenario(game="gammarauders", question=question, **keys)


def _reach(rng: Random, solve: Solver) -> Problem:
    kind = rng.choice([kind for kind, unit in UNITS.items() if unit.speed and kind != "gammasaurus"])
    name = UNITS[kind].label
    mover = {"name": name, "kind": kind, "at": "A3"}
    while True:
        rows = [rng.choices(".CMRSW", (5, 2, 2, 1, 2, 3), k=7) for _ in range(5)]
        rows[2][0] = "."
        board = {"grid": "hex", "map": write_map(rows)}
        scenario = _scenario("move", board=board, piece=[mover], ask={"piece": name})
        reach = solve(scenario).answer["reach"]
        on_plains = solve(scenario.change({"board": {"grid": "hex", "size": [7, 5]}})).answer["reach"]
        tempting = [space for space in on_plains if space not in reach]
        far = [space for space, cost in reach.items() if cost > 1]
        if far and len(tempting) >= 3:
            break
    right, decoys = rng.choice(far), rng.sample(tempting, 3)
    wrong = {
        space: " ".join(step.text for step in solve(scenario.change({"ask.to": space})).steps[1:])
        for space in decoys
    }
    prompt = f"The {name} can get to just one of {listed(sorted([right, *decoys]))} this turn. Which?"
    hint = "How fast is it? What ground keeps it out, and what ground would stop it?"
    return Problem(scenario, prompt, "click", (right,), wrong, hint)


def _escort(rng: Random, solve: Solver) -> Problem:
    name = rng.choice(("Hoag", "Elvin", "Elvin"))
    escort = {kind: rng.randint(1, 3) for kind in rng.sample(list(POPCORN), 2)}
    units = [kind for kind, number in escort.items() for _ in range(number)]
    piece = {"name": name, "kind": "bioborg", "at": "A1", "escort": units}
    scenario = _scenario("move", board={"grid": "hex", "size": [8, 1]}, piece=[piece], ask={"piece": name})
    right = max(solve(scenario).answer["reach"].values())
    carried = "Hoag carries up to 6 units, so they do not slow him."
    walking = "The slowest unit sets the pace. Soldiers and Veterans go 3, and vehicles 4."
    slips = [("6", "Only Hoag carries Popcorn at full speed.")]
    slips += [(far, carried if name == "Hoag" else walking) for far in ("3", "4")]
    prompt = f"{name} sets off over plains with {listed_units(escort)}. How many spaces can they go together?"
    return choice(
        scenario, prompt, str(right), slips, "They go as fast as the slowest walker. Does anybody get a ride?"
    )


def _total(rng: Random, solve: Solver, *, fallen: bool = False) -> Problem:
    weapon, soldiers, pods = rng.randint(3, 8), rng.randint(1, 4), rng.randint(1, 4)
    prone = rng.choice(("attacker", "defender")) if fallen else ""
    attacker = {
        "weapon": weapon,
        "popcorn": {"soldier": soldiers},
        "pods": pods,
        "prone": prone == "attacker",
    }
    ask = {"attacker": attacker, "defender": {"weapon": 4, "prone": prone == "defender"}}
    scenario = _scenario("battle", ask=ask)
    total = solve(scenario).answer["attacker"]
    dice, bonus = total["dice"], total["bonus"]
    free_dice = 2 if prone == "defender" else 1
    slips = [
        (formula(pods + 1, bonus), f"The {prone} is prone, and that changes the number of dice."),
        (formula(free_dice, bonus + pods), "Pods buy whole dice, not +1 each."),
        (formula(dice, weapon), "Each unit of Popcorn adds 1 as well."),
    ]
    if dice > 1:
        slips.append((formula(dice - 1, bonus), "Every side rolls 1d6 for free, before any extra dice."))
    yours = "prone Bioborg" if prone == "attacker" else "Bioborg"
    theirs = "prone Bioborg" if prone == "defender" else "Bioborg"
    prompt = (
        f"Your {yours} has a weapon worth {weapon}, and "
        f"{counted(soldiers, 'Soldier')} beside it. It attacks a {theirs}, "
        f"burning {counted(pods, 'Pod')}. What is your total?"
    )
    hint = "Add your weapon and your Popcorn. You get one die free, and more for Pods."
    if fallen:
        hint += " A prone target gives you another. If you are the prone one, each costs 2 Pods."
    return choice(scenario, prompt, formula(dice, bonus), slips, hint)


def _losses(rng: Random, solve: Solver) -> Problem:
    sides = [{"soldier": rng.randint(1, 4), "veteran": rng.randint(0, 2)} for _ in range(2)]
    rolls = [rng.randint(1, 6), rng.randint(1, 6)]
    worth = [side["soldier"] + 2 * side["veteran"] for side in sides]
    tying_roll = worth[0] + rolls[0] - worth[1]
    if rng.random() < 0.25 and 1 <= tying_roll <= 6:
        rolls[1] = tying_roll
    ask = {
        role: {"kind": "popcorn", "popcorn": side, "rolled": rolled}
        for role, side, rolled in zip(("attacker", "defender"), sides, rolls, strict=True)
    }
    scenario = _scenario("battle", ask=ask)
    answer = solve(scenario).answer
    margin = answer["totals"]["attacker"] - answer["totals"]["defender"]
    your_units, their_units = (sum(side.values()) for side in sides)
    margin_by_heads = your_units + rolls[0] - their_units - rolls[1]

    def committed_by_loser(margin: int) -> int:
        return their_units if margin > 0 else your_units

    def outcome(margin: int, lost: int | None = None) -> str:
        if lost is None:
            lost = min(abs(margin), committed_by_loser(margin))
        return f"You win, and they lose {lost}" if margin > 0 else f"They win, and you lose {lost}"

    slips = [
        (
            outcome(margin or 1, abs(margin)),
            "You cannot lose more units than you brought." if margin else "A tie goes to the defender.",
        ),
        (outcome(margin_by_heads), "Each Veteran counts 2 in a Popcorn battle."),
        (
            outcome(margin, committed_by_loser(margin)),
            "The loser removes only as many as the gap between the totals.",
        ),
        (outcome(margin, 1), "It is not one unit a battle. Look at the gap between the totals."),
        (outcome(margin, 0), "The loser removes as many units as the gap between the totals."),
    ]
    prompt = (
        f"You attack with {listed_units(sides[0])}, and roll {rolls[0]}. "
        f"They defend with {listed_units(sides[1])}, and roll {rolls[1]}. "
        "Who wins, and how much Popcorn is lost?"
    )
    right = outcome(margin, answer["popcorn_lost"])
    return choice(scenario, prompt, right, slips, "Add up both totals, then look at the gap.")


def _knock_down(rng: Random, solve: Solver) -> Problem:
    name = rng.choice((rng.choice(STEADY), "Elvin", "Elvin", "Hoag"))
    gap, ram = rng.choice((1, 3, 4, 5, 6, 7)), rng.choice((0, 3))
    what, least = ("a ram", RAM_MARGIN) if ram else ("an ordinary attack", PUSH_MARGIN)
    ask = {
        "attacker": {"weapon": 3 + gap, "ram": ram, "rolled": 4 - ram},
        "defender": {"name": name, "weapon": 3, "rolled": 4},
        "push_over": True,
    }
    scenario = _scenario("battle", ask=ask)
    at_risk = solve(scenario).answer["at_risk"]
    safe, rolls_2d6 = "It stays up, with no roll", "It rolls 2d6, and falls on doubles"
    why = (
        f"{name} can never be knocked down."
        if name in STEADY
        else f"Against {what}, you roll to stay up if you lose by {least} or more."
    )
    slips = [(safe, why), (rolls_2d6, why), ("It falls at once", "No Bioborg falls without rolling doubles.")]
    prompt = f"Such A Push-Over is in play. {name} loses to {what} by {gap}. What happens?"
    hint = "Is it one of those that never fall? If not, how bad was the loss, and was it a ram?"
    return choice(scenario, prompt, rolls_2d6 if at_risk else safe, slips, hint)


def _unarmed(rng: Random, solve: Solver) -> Problem:
    mounts, soldiers, pods = rng.randint(2, 6), rng.randint(1, 4), rng.randint(0, 1)
    option = rng.choice(list(UNARMED_MOVES))
    move = UNARMED_MOVES[option]
    attacker = {"mounts": mounts, "popcorn": {"soldier": soldiers}, "pods": pods, "option": option}
    against_popcorn = option == "feeding-frenzy"
    defender = {"kind": "popcorn", "popcorn": {"soldier": 6}} if against_popcorn else {"weapon": 4}
    scenario = _scenario("battle", ask={"attacker": attacker, "defender": defender})
    total = solve(scenario).answer["attacker"]
    dice, bonus = total["dice"], total["bonus"]
    slips = [
        (formula(dice + 1, bonus), "The Pod that pays for the move does not buy a die as well."),
        (formula(dice, bonus - move.bonus), f"{move.label} adds {move.bonus}."),
        (formula(dice, bonus - mounts), "Empty mounts still count: their number is the ATT."),
        (formula(dice, bonus - soldiers), "Each unit of Popcorn adds 1, even to an unarmed attack."),
    ]
    prompt = (
        f"Your Bioborg has {mounts} empty mounts, and {counted(soldiers, 'Soldier')} beside it. "
        f"It tries {move.label} on {'some Popcorn' if against_popcorn else 'a Bioborg'}, "
        f"burning {counted(pods + 1, 'Pod')} in all. What is your total?"
    )
    hint = "One Pod pays for the move: Roundhouse +1, Clock Cleaned +2, Throw +3, Frenzy +5."
    return choice(scenario, prompt, formula(dice, bonus), slips, hint)


def _picks(rng: Random, solve: Solver) -> Problem:
    order, passes = rng.choice((3, 4, 6)), rng.random() < 0.5
    heavy = rng.choice([kind for kind, unit in POPCORN.items() if unit.price == 2])
    light = rng.choice(["card", *(kind for kind, unit in POPCORN.items() if unit.price == 1)])
    heavies = 1 if passes and order < 5 else rng.randint(1, 2)
    taken = [heavy] * heavies + [light]
    choices = [{"do": "pass" if passes else "burn"}, *({"do": "take", "kind": kind} for kind in taken)]
    ask = {
        "players": [{"name": "Ana", "order": order, "pods": 1}],
        "choices": [{"player": "Ana", **keys} for keys in choices],
    }
    scenario = _scenario("round", ask=ask)
    left = solve(scenario).answer["players"]["Ana"]["picks"]
    muddled = (5 if passes else order) - 2 * heavies - 1
    slips = [(left + heavies, f"A {POPCORN[heavy].label} costs 2 picks, not 1.")]
    if muddled >= 0:
        slips.append((muddled, "A Pod buys 5 picks. Passing buys the number on your turn order card."))
    slips.append((left + 1, "Cards and Popcorn come out of the same picks."))
    prompt = (
        f"Ana holds turn order card {order}. She {'passes the round' if passes else 'burns a Pod'}, "
        f"then takes {listed_units({heavy: heavies})} "
        f"and 1 {POPCORN[light].label if light in POPCORN else 'card'}. "
        "How many picks does she have left?"
    )
    hint = "Veterans, Thunder Tubes and Transports cost double."
    return choice(scenario, prompt, str(left), ((str(picks), why) for picks, why in slips), hint)


def _sets(rng: Random, solve: Solver) -> Problem:
    kind, size = rng.choice(BASE_KINDS), rng.randint(2, 4)
    wild, had = rng.random() < 0.5, rng.choice((2, 4, 4, 8, 11))
    kinds = [kind] * size
    if wild:
        kinds[-1] = "any"
    cards = [{"kind": one} for one in kinds]
    ask = {
        "players": [{"name": "Ana", "order": 1, "reinforcements": cards, "popcorn": {kind: had}}],
        "choices": [{"player": "Ana", "do": "play", "cards": list(range(1, size + 1))}],
    }
    scenario = _scenario("round", ask=ask)
    gained = solve(scenario).answer["players"]["Ana"]["popcorn"][kind] - had
    sets = "Sets of 1, 2 and 3 cards bring 2, 5 and 8, and a set of 4 brings all that are left."
    slips = [
        (SET_UNITS[min(size, 3)], f"{sets} She can never have more than 14 of a kind."),
        (2 * size, f"Cards do not simply add up. {sets}"),
        (SET_UNITS[size - 1], f"Every card counts towards the set, an Any card too. {sets}"),
        (size, f"A card is worth more than one unit. {sets}"),
    ]
    label = POPCORN[kind].label
    played = counted(kinds.count(kind), f"{label} card")
    if wild:
        played += " and an Any card"
    prompt = f"Ana's only Popcorn is {listed_units({kind: had})}. She plays {played}. How many does she gain?"
    hint = "Bigger sets bring 2, 5, 8, then all. But does she have enough counters?"
    return choice(scenario, prompt, str(gained), ((str(units), why) for units, why in slips), hint)


def _in_the_way(rng: Random, solve: Solver) -> Problem:
    mover, keys = rng.choice(list(_MOVERS.items()))
    blocker, kind = rng.choice(list(_BLOCKERS.items()))
    foe = {"name": "Blue", "kind": kind, "at": "B1", "side": "Blue", "trashed": "trashed" in blocker or None}
    pieces = [{"name": "Red", "at": "A1", "side": "Red", **keys}, foe]
    scenario = _scenario("move", board={"grid": "hex", "size": [3, 1]}, piece=pieces, ask={"piece": "Red"})
    ruling = solve(scenario)
    passes, stops = "It can go on to C1", "It must stop in B1"
    obstacles = ("gamma.assume.enemy-space", "gamma.assume.in-the-way")
    why = " ".join(step.text for step in ruling.steps if step.rule in obstacles)
    slips = [
        (passes, why),
        (stops, "Nothing in B1 stops this kind of piece."),
        ("It cannot enter B1", "You can always walk in on an enemy. At worst you have to stop there."),
    ]
    prompt = f"Red's {mover} wants to get through B1. Blue has {blocker} there, and says no. What happens?"
    hint = "A Bioborg or a standing Fortress stops anyone, and Popcorn stops Popcorn. Flyers never stop."
    return choice(scenario, prompt, passes if "C1" in ruling.answer["reach"] else stops, slips, hint)


def _siege(rng: Random, solve: Solver) -> Problem:
    fortress, bioborg = rng.sample(range(3, 9), 2)
    escort, tanks, pods = rng.randint(1, 3), rng.randint(1, 2), rng.randint(0, 2)
    blue = {"at": "A1", "side": "Blue"}
    pieces = [
        {"name": "Elvin", "kind": "bioborg", "at": "A1", "side": "Red", "weapon": 6},
        {"name": "Fortress", "kind": "fortress", "weapon": fortress, "pods": 2, **blue},
        {"name": "Hoag", "kind": "bioborg", "weapon": bioborg, "escort": ["soldier"] * escort, **blue},
        *({"name": f"Tank {n + 1}", "kind": "hover-tank", "at": "B1", "side": "Blue"} for n in range(tanks)),
    ]
    ask = {"attacker": "Elvin", "target": "Fortress", "defender_pods": pods}
    scenario = _scenario("attack", board={"grid": "hex", "map": "C ."}, piece=pieces, ask=ask)
    total = solve(scenario).answer["defender"]
    dice, bonus = total["dice"], total["bonus"]
    slips = [
        (formula(dice - 1, bonus), "A defending Fortress adds a die of its own."),
        (formula(dice, bonus - escort), "Everything of Blue's in the space defends, the escort too."),
        (formula(dice, bonus + bioborg), "A player uses only one weapon in a battle."),
        (
            formula(dice, bonus + tanks),
            "Range helps only in an attack. Nothing defends from outside the space.",
        ),
    ]
    prompt = (
        f"Elvin attacks Blue's Fortress, whose weapon is worth {fortress}. Hoag is at home, with a weapon "
        f"worth {bioborg} and an escort of {counted(escort, 'Soldier')}. Next door Blue has "
        f"{counted(tanks, 'Hover Tank')}. Blue uses the Fortress's weapon, and burns {counted(pods, 'Pod')}. "
        "What is Blue's total?"
    )
    hint = "Only one weapon counts, and only Popcorn in the space. What does the Fortress add?"
    return choice(scenario, prompt, formula(dice, bonus), slips, hint)


_CHOICES: tuple[tuple[tuple[str, dict[str, Any]], ...], ...] = (
    (("Burn a Pod for 5 picks", {"do": "burn"}), ("Buy a Mine", {"do": "mine"})),
    (("Roll 2d6 to place a Pod", {"do": "harvest", "roll": 7}),),
    (("Move her Bioborg", {"do": "move"}), ("Fetch a Pod", {"do": "collect"})),
    (("Refit her weapons", {"do": "refit"}),),
    (("Start a battle", {"do": "attack", "target": "Ben", "margin": 2}),),
)
"""Things to do in each of steps 2 to 6."""


def _sequence(rng: Random, solve: Solver) -> Problem:
    chosen = {step: rng.choice(_CHOICES[step - 2]) for step in sorted(rng.sample(range(2, 7), 4))}
    choices: list[dict[str, Any]] = []
    for step in range(2, 7):
        finish = {"do": "harvest", "roll": 7} if step == 3 else {"do": "done"}
        if step in chosen and step != 3:
            _, keys = chosen[step]
            choices.append({"player": "Ana", **keys})
        choices += [{"player": "Ana", **finish}, {"player": "Ben", **finish}]
    players = [{"name": "Ana", "order": 2, "pods": 1}, {"name": "Ben", "order": 5}]
    scenario = _scenario("round", ask={"players": players, "choices": choices})
    right = tuple(label for label, _ in chosen.values())
    wrong = {label: f"That has to wait for step {step}." for step, (label, _) in list(chosen.items())[1:]}
    prompt = "Ana does all of these in one round. In what order?"
    return Problem(
        scenario, prompt, "order", right, wrong, "Order, reinforce, harvest, move, rebuild, battle."
    )


DRILLS = (
    Drill("reach", "Where can it get to?", "gamma.terrain.water", _reach),
    Drill("escort", "How far with an escort?", "gamma.faq.escort-move", _escort),
    Drill("total", "Build a battle total", "gamma.assume.total", _total),
    Drill("losses", "Count the Popcorn lost", "gamma.battle.loser-popcorn", _losses),
    Drill("knock-down", "Does it topple?", "gamma.option.push-threshold", _knock_down),
    Drill("prone", "Fight from the floor", "gamma.option.prone-fights", partial(_total, fallen=True)),
    Drill("unarmed", "Build an unarmed total", "gamma.option.unarmed-total", _unarmed),
    Drill("picks", "Spend your picks", "gamma.reinforce.upgrade", _picks),
    Drill("sequence", "Put a round in order", "gamma.turn.sequence", _sequence),
    Drill("sets", "Cash in a set of cards", "gamma.base.sets", _sets),
    Drill("in-the-way", "Can it get past?", "gamma.assume.enemy-space", _in_the_way),
    Drill("siege", "Defend a Fortress", "gamma.base.fortress", _siege),
)
