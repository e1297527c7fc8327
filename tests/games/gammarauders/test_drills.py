"""Each drill's answer is worked out again from the words of its prompt."""

import re
from random import Random

import pytest

from rules_kit import solve
from rules_kit.core.catalogue import readings_of
from rules_kit.games.gammarauders.drills import DRILLS
from tests.support import rule_on

pytestmark = pytest.mark.fuzz

OTHER_READINGS = {key: reading.choices[-1].value for key, reading in readings_of("gammarauders").items()}


def problems(name, house=None, seeds=40):
    drill = next(drill for drill in DRILLS if drill.id == name)
    return [drill.make(Random(seed), lambda scenario: solve(scenario, house)) for seed in range(seeds)]


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize("house", [None, OTHER_READINGS])
@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.id)
def test_wrong_options_are_explained_and_never_right(drill, house):
    for problem in problems(drill.id, house, 25):
        assert rule_on(problem.scenario, house=house).answer.get("legal", True)
        assert problem.wrong
        assert all(problem.wrong.values())
        assert problem.mode == "order" or not set(problem.wrong) & set(problem.right)


def test_just_one_of_the_named_spaces_is_in_reach():
    for problem in problems("reach", seeds=20):
        named = re.findall(r"[A-G]\d", problem.prompt)
        legal = [
            space for space in named if rule_on(problem.scenario.change({"ask.to": space})).answer["legal"]
        ]
        assert (len(named), legal) == (4, list(problem.right))


def test_escort():
    for problem in problems("escort"):
        text = problem.prompt
        slowest = "3" if re.search("Soldier|Veteran", text) else "4"
        assert problem.right == ("6" if "Hoag" in text else slowest,)


@pytest.mark.parametrize("drill", ["total", "prone"])
def test_total(drill):
    for problem in problems(drill):
        assert ("prone" in problem.prompt) == (drill == "prone")
        weapon, soldiers, pods = numbers(problem.prompt)
        dice = 1 + pods // (2 if "Your prone" in problem.prompt else 1)
        if "a prone" in problem.prompt:
            dice += 1
        assert problem.right == (f"{dice}d6 + {weapon + soldiers}",)


def test_losses():
    for problem in problems("losses"):
        ours, theirs = (numbers(part) for part in problem.prompt.split("They defend"))
        margin = sum(ours + ours[1:-1]) - sum(theirs + theirs[1:-1])
        lost = min(abs(margin), sum((theirs if margin > 0 else ours)[:-1]))
        assert (problem.right[0].startswith("You win"), numbers(problem.right[0])) == (margin > 0, [lost])


def test_knock_down():
    for problem in problems("knock-down", seeds=80):
        text, totals = problem.prompt, rule_on(problem.scenario).answer["totals"]
        least = 4 if " ram " in text else 6
        assert [totals["attacker"] - totals["defender"]] == numbers(text)
        assert ("2d6" in problem.right[0]) == (
            numbers(text)[0] >= least and bool(re.search("Elvin|Hoag", text))
        )


def test_unarmed():
    for problem in problems("unarmed"):
        mounts, soldiers, pods = numbers(problem.prompt)
        move = {"Roundhouse": 1, "Clock": 2, "Throw": 3, "Popcorn": 5}[
            problem.prompt.split("tries ")[1].split()[0]
        ]
        assert problem.right == (f"{pods}d6 + {mounts + soldiers + move}",)


def test_picks():
    for problem in problems("picks"):
        order, heavy, light = numbers(problem.prompt)
        assert problem.right == (str((order if "passes" in problem.prompt else 5) - 2 * heavy - light),)


def test_sequence():
    order = ["Burn", "Buy", "Roll", "Move", "Fetch", "Refit", "Start"]
    for problem in problems("sequence"):
        assert list(problem.right) == sorted(problem.right, key=lambda label: order.index(label.split()[0]))
        assert rule_on(problem.scenario).answer["refused"] == []


def test_sets():
    for problem in problems("sets"):
        had, cards = numbers(problem.prompt)
        if "Any" in problem.prompt:
            cards += 1
        assert problem.right == (str(min({2: 5, 3: 8, 4: 14}[cards], 14 - had)),)


def test_in_the_way():
    for problem in problems("in-the-way", seeds=60):
        mover, blocker = problem.prompt.split("Blue has")
        lone_bioborg_meets_popcorn = "alone" in mover and re.search("Soldier|Jet", blocker)
        passes = re.search("Jet|flying", mover) or "trashed" in blocker or lone_bioborg_meets_popcorn
        assert ("C1" in problem.right[0]) == bool(passes)


def test_siege():
    for problem in problems("siege", seeds=15):
        weapon, _, escort, _, pods = numbers(problem.prompt)
        assert problem.right == (f"{2 + pods}d6 + {weapon + escort}",)
