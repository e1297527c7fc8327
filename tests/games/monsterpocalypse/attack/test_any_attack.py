"""What must hold for any attack on any position."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit import ScenarioError
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse.attack.ask import is_trigger
from rules_kit.games.monsterpocalypse.specials import specials
from tests.games.monsterpocalypse.attack.scenes import asset, building, fire, monster, scenario, unit
from tests.playing import click, form, frames, suggested
from tests.support import rule_on

TYPES = ["brawl", "blast", "body-slam", "ram", "rampage", "stomp", "swat", "throw"]
TRIGGERS = list(filter(is_trigger, specials()))
HEALING = [name for name, special in specials().items() if special.effects("heal")]
SPACES = [f"{column}{row}" for column in "ABCDEFGHI" for row in range(1, 8)]


def rules(random):
    return [*random.sample(TRIGGERS, random.randrange(7)), *random.sample(list(specials()), 6)]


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


def rolled(now, random):
    while needs := rule_on(now).needs:
        now = now.change(needs.roll(random))
    return now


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
    if (needs := rule_on(now).needs) and needs.kind == "decision":
        now = now.change(needs.choose(random.choice(needs.options)))
    for _ in range(4):
        ruling = rule_on(now)
        if not ruling.answer["legal"]:
            break
        now = rolled(now, random)
        asked = [one for one in form(now).values() if one.path.startswith("ask.choices.")]
        if fresh := [one for one in asked if now.get(one.path) is None]:
            now = now.change({fresh[0].path: random.choice(list(fresh[0].options))})
    now = rolled(now, random)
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
    for overlay in frames(before).values():
        meters = {meter.label: meter.value for meter in overlay.meters}
        assert meters["Monster Pool"] + meters["Action Dice in play"] + meters["Unit Pool"] == 10
        assert min(meters.values()) >= 0
    spare = before.get("ask.power_pool") - before.get("ask.power")
    if not any(one["rule"] == "Return Fire" for one in answer["resolved"]):  # That attack may drain the pool.
        assert answer["pools"]["power"] == min(10, spare + answer["power_dice"])
    after = ruling.after
    position_of(after, {})  # Refuses overlapping models.
    active = "monster" if before.get("Us.kind") == "monster" else "unit"
    assert after.get("ask.action_pool") == answer["pools"][active]
    assert after.get("ask.power_pool") == answer["pools"]["power"]
    for piece in before.get("piece"):
        name = piece["name"]
        if piece["kind"] == "monster":
            assert (after.get(f"{name}.at") is None) == (name in answer["destroyed"])
            if not any(one["rule"] in HEALING for one in answer["resolved"]):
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
    assert form(built)
    click(built, random.choice(SPACES))
    try:
        assert "legal" in rule_on(suggested(built)).answer
    except ScenarioError as error:
        assert str(error).startswith(("ask", "piece"))
