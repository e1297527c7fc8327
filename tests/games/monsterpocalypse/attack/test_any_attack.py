"""What must hold for any attack on any position."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.core.input.validate import read_ask
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse.specials import specials
from rules_kit.games.monsterpocalypse.ui.attack import ATTACK
from tests.games.monsterpocalypse.attack.scenes import asset, building, fire, monster, scenario, unit
from tests.support import rule_on

TYPES = ["brawl", "blast", "body-slam", "ram", "rampage", "stomp", "swat", "throw"]
TRIGGERS = [name for name, special in specials().items() if special.on]
SPACES = [f"{column}{row}" for column in "ABCDEFGHI" for row in range(1, 8)]


def rules(random):
    return [*random.sample(TRIGGERS, random.randrange(7)), *random.sample(list(specials()), 2)]


def crowd(random, type):
    """A sound position whose first two pieces can make this attack."""

    def piece(kind, name, at, side):
        return {
            "monster": monster(name, at, side, *rules(random), health=random.choice((1, 2, 6, 7, 11))),
            "unit": unit(name, at, side, *rules(random)),
            "building": building(name, at, *rules(random)),
            "asset": asset(at) | {"name": name},
            "hazard": fire(at) | {"name": name},
        }[kind]

    needed = {"ram": "building", "swat": "unit", "throw": "monster", "body-slam": "monster"}
    target = needed.get(type) or random.choice(("monster", "unit", "building", "asset"))
    small = type in ("brawl", "blast") and random.random() < 0.3
    pieces = [
        piece("unit" if small else "monster", "Us", "D3" if small else "C3", "red"),
        piece(target, "Them", "E3", "blue"),
        unit("Spare", None, "blue"),
    ]
    for number in range(12):
        kind = random.choice(("monster", "unit", "unit", "unit", "building", "asset", "hazard"))
        new = piece(kind, f"P{number}", random.choice(SPACES), random.choice(("red", "blue", "blue")))
        try:
            position_of(scenario([*pieces, new], type), {})
        except ScenarioError:
            continue
        pieces.append(new)
    return pieces


def play(random):
    """Roll an attack, and make each choice that comes up from the options that the controls offer."""
    type = random.choice(TYPES)
    ask = {
        "action": 1 + random.randrange(2),
        "action_pool": random.randint(2, 10),
        "power_pool": random.randint(5, 10),
    }
    pieces = crowd(random, type)
    ask |= {"power": 5 * (pieces[0]["kind"] == "monster"), "direction": random.choice("NESW")}
    now = scenario(
        pieces, type, "Them", **ask, order=random.sample(TRIGGERS, 5), errata=random.random() < 0.9
    )
    if type in ("throw", "body-slam") and (marks := rule_on(now).overlay.marks):
        now = now.change({"ask.to": random.choice(list(marks))})
    for _ in range(4):
        position, ruling = position_of(now, {}), rule_on(now)
        if not ruling.answer["legal"]:
            break
        if ruling.answer.get("rolls_needed", True):
            roll = ATTACK.actions(position, read_ask(ATTACK, position), ruling)[0]
            now = now.change(roll.draft(random))
        asked = [one for one in ATTACK.form(position_of(now, {})) if one.path.startswith("ask.choices.")]
        if fresh := [one for one in asked if now.get(one.path) is None]:
            now = now.change({fresh[0].path: random.choice(list(fresh[0].options))})
    return now, rule_on(now)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.integers(0, 2**32))
def test_any_attack_ends_in_a_sound_position(seed):
    before, ruling = play(Random(seed))
    answer = ruling.answer
    if "resolved" not in answer:
        assert not answer["legal"]
        return
    stages = [stage for stage in dict.fromkeys(step.stage for step in ruling.steps) if "tep " in stage]
    numbers = [[int(word.strip(",:")) for word in stage.split() if word[0].isdigit()] for stage in stages]
    numbers = [[1, *one][-2:] for one in numbers]
    assert numbers == sorted(numbers)
    for overlay in (step.overlay for step in ruling.steps if step.overlay):
        meters = {meter.label: meter.value for meter in overlay.meters}
        assert meters["Monster Pool"] + meters["Action Dice in play"] + meters["Unit Pool"] == 10
        assert min(meters.values()) >= 0
    spare = before.get("ask.power_pool") - before.get("ask.power")
    assert answer["pools"]["power"] == min(10, spare + answer["power_dice"])
    after = ruling.steps[-1].position
    position_of(after, {})  # Refuses overlapping models.
    for piece in before.get("piece"):
        name = piece["name"]
        if piece["kind"] == "monster":
            assert (after.get(f"{name}.at") is None) == (name in answer["destroyed"])
            if not any(one["rule"] in ("High Occupancy", "Electrical Node") for one in answer["resolved"]):
                assert after.get(f"{name}.health", 0) == max(
                    0, piece["health"] - answer["damage"].get(name, 0)
                )


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 2**32))
def test_any_scenario_gets_a_ruling_or_a_plain_message(seed):
    random = Random(seed)
    pieces = crowd(random, random.choice(TYPES))
    pieces = [
        {key: value for key, value in one.items() if key in ("name", "kind") or random.random() < 0.96}
        for one in pieces
    ]
    names = [one["name"] for one in pieces]
    ask = {
        "attacker": random.choice(("Us", "Us", random.sample(names, 2), random.choice(names))),
        "to": random.choice((None, *SPACES)),
        "direction": random.choice((None, "E", "S", "NW")),
        "strikes": random.choice((None, 2, 8, [8, 8])),
        "choices": {
            name: random.choice(("no", "E", *names, *SPACES[:9])) for name in random.sample(TRIGGERS, 4)
        },
    }
    built = scenario(
        pieces, random.choice(TYPES), random.choice(("Them", "Them", None, random.choice(names))), **ask
    )
    position = position_of(built, {})
    assert ATTACK.form(position)
    ATTACK.click(position, random.choice(SPACES))
    try:
        assert "legal" in rule_on(built.change(ATTACK.suggest(position))).answer
    except ScenarioError as error:
        assert str(error).startswith(("ask", "piece"))
