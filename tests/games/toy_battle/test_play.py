"""Random play: every question answers or refuses in plain words, and every deed can be played out."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from rules_kit.core.catalogue import readings_of
from rules_kit.core.errors import MissingInputError
from rules_kit.games import find_game, position_of
from rules_kit.teach.solved import Solved
from tests.games.toy_battle import oracles
from tests.games.toy_battle.scenes import scene
from tests.playing import click, long_verdicts, overlay, press, solved, suggested
from tests.support import rule_on

TERRAIN = {
    "tbs-board": [".", ".", "B", "B2", "F", "O", "O4", "R", "W"],
    "tbs-brickfield": [".", ".", ".", ".", "F", "W", "T", "B", "B4", ".5"],
}
QUESTIONS = [(game, name) for game in TERRAIN for name in find_game(game).questions]
LEAST_SEEN = {
    ("tbs-board", "move"): {"moved": 100, "rolled": 15, "terrain-changed": 5, "changed": 15},
    ("tbs-board", "knock-back"): {"moved": 100, "rolled": 10, "terrain-changed": 30},
    ("tbs-board", "knock-down"): {"changed": 150},
    ("tbs-board", "destroy"): {"terrain-changed": 150},
    ("tbs-brickfield", "move"): {"moved": 100},
    ("tbs-brickfield", "knock-back"): {"moved": 40},
    ("tbs-brickfield", "knock-down"): {},
}
"""For each deed, how many of its 150 random rulings must have each kind of event."""


def random_position(random, game, question):
    """A valid position, with an empty ask."""
    rows = [random.choices(TERRAIN[game], k=6) for _ in range(5)]
    rows[1][1] = rows[1][2] = rows[3][3] = "."
    powers = random.sample(["swim", "flight", "ignore-terrain"], random.randint(0, 1))
    who = {"at": "B2", "distance": 3, "powers": powers}
    if game == "tbs-board":
        rows[4][5] = "B3"
        who |= {
            "kind": random.choice(["monster", "monster", "character"]),
            "knocked_down": random.random() < 0.2,
        }
    elif random.random() < 0.75:
        who |= {"at": None, "legs": ["B2", "C2"]}
    grid, rex = random.choice(find_game(game).grids), {"name": "Rex", "at": "D4", "distance": 2}
    return scene(game, question, oracles.as_map(rows), grid=grid, who=who, others=[rex]).change({"ask": {}})


def random_deed(random, game, question):
    """A legal deed, which may still wait for a destination or for dice."""
    scenario = random_position(random, game, question)
    grid, ask = position_of(scenario, {}).grid, {"piece": "Gorgo"}
    buildings = [space for space in grid.spaces if grid.terrain(space) == "B"]
    if question == "move":
        ask["inches"] = random.randint(1, 12)
    elif question == "destroy":
        ask = {"at": random.choice(buildings), "sections": random.randint(1, 3)}
    elif question == "knock-back" and game == "tbs-board":
        ask["direction"] = random.choice(grid.directions)
        ask[random.choice(["spaces", "inches"])] = random.randint(1, 6)
        ask["sections"] = random.randint(0, 2)
        ask["destroys"] = random.sample(buildings, len(buildings) // 2)
    elif question == "knock-back":
        ask |= {"direction": random.choice(grid.directions), "pips": random.randint(1, 6)}
    readings = {
        key: random.choice(reading.choices).value for key, reading in readings_of("toy_battle").items()
    }
    return scenario.change({"ask": ask, "readings": readings})


@pytest.mark.fuzz
@pytest.mark.parametrize(("game", "question"), QUESTIONS)
def test_random_play(game, question):
    for seed in range(8):
        random = Random(seed)
        scenario = suggested(random_position(random, game, question))
        for _ in range(8):
            now = solved(scenario)
            assert not now.ui.suggest(now.position)
            shown = overlay(scenario)
            assert {mark.tone for mark in shown.marks.values()} <= shown.legend.keys()
            now.figures(None)
            assert long_verdicts(now) == []
            if now.buttons and random.random() < 0.5:
                scenario = press(scenario, random.choice(now.buttons).id, seed=random.random())
            else:
                scenario = click(scenario, random.choice(now.position.grid.spaces)) or scenario
        for key in scenario.get("ask"):
            with suppress(MissingInputError):
                rule_on(scenario.change({("ask", key): None}))


@pytest.mark.fuzz
@pytest.mark.parametrize(("game", "question"), LEAST_SEEN)
def test_following_what_a_deed_needs_reaches_the_position_afterwards(game, question):
    seen = Counter()
    for seed in range(150):
        random = Random(seed)
        scenario = random_deed(random, game, question)
        ruling = rule_on(scenario)
        if ruling.needs and ruling.needs.kind == "decision":
            scenario = scenario.change(ruling.needs.choose(random.choice(ruling.needs.options)))
            ruling = rule_on(scenario)
        if ruling.needs:
            ruling = rule_on(scenario.change(ruling.needs.roll(random)))
        assert ruling.after is not None, scenario
        next_ruling = rule_on(ruling.after)
        assert (next_ruling.events, next_ruling.after) == ((), None), scenario
        seen.update({event.kind for event in ruling.events})
    assert seen >= Counter(LEAST_SEEN[game, question])


@pytest.mark.fuzz
@pytest.mark.parametrize("game", TERRAIN)
def test_each_preview_of_a_move_tells_what_the_move_then_does(game):
    for seed in range(12):
        scenario = random_deed(Random(seed), game, "move")
        reach, offered = rule_on(scenario).answer["reach"], Solved.of(scenario, {}).places("")
        start = {space for name, cost in reach.items() if not cost for space in name.split("+")}
        tapped = {place.spaces[0] for place in offered}
        assert tapped == {space for name in reach for space in name.split("+")} - start
        for place in offered:
            answer = rule_on(scenario.change(place.changes)).answer
            assert answer["legal"]
            assert place.label.startswith(f"{answer['cost']} of {answer['allowance']}")
            assert ("prone" in place.label) == (answer["path"][-1] in answer["prone"])
            assert set(place.spaces) == set(answer["path"][-1].split("+")) == set(place.path[-1].split("+"))
            if game == "tbs-board":
                assert list(place.path) == answer["path"]
            else:
                costs = [reach[name] for name in place.path]
                assert costs[0] == 0 and all(later - cost in (1, 2) for cost, later in pairwise(costs))
