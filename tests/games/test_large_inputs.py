"""The work on an input grows with its size, and no faster. It is counted in calls, not timed."""

import cProfile
import pstats
from contextlib import suppress
from random import Random

import pytest

from rules_kit import Scenario, ScenarioError, solve
from rules_kit.core import errors, limits
from rules_kit.core.board.spaces import space_name
from rules_kit.core.input import schema
from rules_kit.games import position_of
from rules_kit.games.monsterpocalypse import battlefield
from rules_kit.games.monsterpocalypse.specials import specials
from tests.large import aura_units, long_run, loose_areas, misspelt_names


def calls(text):
    profile = cProfile.Profile()
    with profile, suppress(ScenarioError):
        solve(Scenario.from_toml(text))
    return pstats.Stats(profile).total_calls


def all_attack(share):
    attackers = [f"U{number}" for number in range(round(199 * share))]
    return Scenario.from_toml(aura_units(share)).change({"ask.attacker": attackers}).to_toml()


@pytest.mark.parametrize("make", [aura_units, all_attack, loose_areas, long_run, misspelt_names])
def test_the_work_does_not_grow_with_the_square_of_the_input(make, monkeypatch):
    """That would give 16 times the calls. A little over 4 is right, since a small crowd is mostly edge."""
    monkeypatch.setattr(schema, "fold", schema.fold.__wrapped__)  # A profile does not see a cache's calls.
    calls(make(0.1))  # This loads the game.
    assert calls(make(0.8)) < 7 * calls(make(0.2))


def test_only_the_first_of_many_misspelt_names_is_looked_up(monkeypatch):
    looked_up, nearest = [], errors.get_close_matches

    def counting(word, *others, **keys):
        looked_up.append(word)
        return nearest(word, *others, **keys)

    monkeypatch.setattr(errors, "get_close_matches", counting)
    with pytest.raises(
        ScenarioError, match=r'number 1: there is no piece "Soldir 1". Did you mean "Soldier 1"'
    ):
        solve(Scenario.from_toml(misspelt_names(0.2)))
    assert looked_up == ["soldir 1"]


def crowded_city(random):
    """Models of two sides and two Factions in clumps, with any rules that reach out."""
    auras = random.sample([name for name, special in specials().items() if special.affects], 8)
    pieces = []
    for column, row in random.sample([(x, y) for x in range(0, 16, 2) for y in range(0, 12, 2)], 40):
        kind = random.choice(["unit", "unit", "unit", "monster", "building"])
        spots = [(0, 0), (1, 0), (0, 1)][: random.randint(1, 3)] if kind == "unit" else [(0, 0)]
        side = random.choice(["red", "red", "red", "blue"])
        pieces += [
            {
                "name": f"Piece {len(pieces) + number}",
                "kind": kind,
                "at": space_name(column + across, row + down),
                "side": side,
                "type": random.choice(["Tank", "Jet"]),
                "faction": random.choice(["G.U.A.R.D.", "Terrasaurs"]),
                "rules": [
                    *random.sample(auras, random.randint(0, 2)),
                    random.choice(["Flight", "Multi-Fire"]),
                ],
            }
            for number, (across, down) in enumerate(spots)
        ]
    return Scenario(game="monsterpocalypse", question="power-up", board={"size": [16, 12]}, piece=pieces)


@pytest.mark.parametrize("seed", range(25))
def test_indexed_auras_give_each_model_the_same_rules_as_testing_them_all(seed, monkeypatch):
    position, found = position_of(crowded_city(Random(seed)), {}), []
    for few in (0, 10_000):
        monkeypatch.setattr(battlefield, "_FEW_AURAS", few)
        field = battlefield.battlefield(position)
        models = [*field.models, *(one.moved(to) for one in field.models[:9] for to in ("H6", None))]
        found.append(
            [[(held.special.name, held.carrier.name) for held in field.rules_on(one)] for one in models]
        )
    assert found[0] == found[1]


def test_gammarauders_danger_is_refused_past_its_limit(monkeypatch):
    pieces = [
        {"name": name, "kind": "bioborg", "side": name, "at": at, "weapon": 2}
        for name, at in (("Red", "A1"), ("Blue", "C3"))
    ]
    board = {"grid": "hex", "size": [4, 4]}
    scenario = Scenario(
        game="gammarauders", question="danger", board=board, piece=pieces, ask={"piece": "Red"}
    )
    assert solve(scenario).answer["legal"]
    monkeypatch.setattr(limits, "DANGER_STEPS", 200)
    with pytest.raises(ScenarioError, match=r"too many enemy steps\. The most allowed is 200"):
        solve(scenario)
