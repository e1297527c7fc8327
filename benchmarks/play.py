"""Options, danger and the book's own turn, on the starter city in mid-game."""

from collections.abc import Iterator
from statistics import median

from rules_kit import Scenario, solve
from rules_kit.games.monsterpocalypse.battlefield import battlefield
from rules_kit.games.monsterpocalypse.explore import plans, worth
from rules_kit.matches.record import Record
from rules_kit.matches.simulate import new_game, played_further
from rules_kit.matches.state import State
from rules_kit.starts import start_scenario
from tests.games.monsterpocalypse.explore import brute_force

from .measure import Row, faster, side_by_side, timed, within

POOLS = {"action_pool": 6, "power_pool": 4}
PLAIN_BRAWL = {"attacker": ["Gorghadra"], "type": "brawl", "target": "Defender X", "action": 3}


def middle_turns() -> list[Record]:
    """The start of each turn in the middle half of a game that the book plays against itself."""
    record = new_game(State.starting(start_scenario("starter-city"), {}), ["computer"], 0, 0)
    starts = []
    while later := played_further(record):
        if later.turns > record.turns:
            starts.append(record)
        record = later
    return starts[len(starts) // 4 : len(starts) * 3 // 4]


def whole_turn(start: Record) -> None:
    record: Record | None = start
    while record and record.state.turn == start.state.turn:
        record = played_further(record)


def cold(scenario: Scenario, question: str, piece: str) -> dict:
    """The answer, with no odds remembered from an earlier one."""
    for cached in (plans._best_dice, worth.worth, worth._odds):
        cached.cache_clear()
    return brute_force.asked(scenario, question, piece=piece, **POOLS).answer[question]


def options_row(scenario: Scenario, piece: str) -> Row:
    def slowly() -> dict:
        return brute_force.options(scenario, piece, POOLS, every_roll=False)

    found = [option["expected_damage"] for option in cold(scenario, "options", piece)]
    assert found == sorted((one.damage for one in slowly().values()), reverse=True)
    times = side_by_side(timed(lambda: cold(scenario, "options", piece)), timed(slowly), 1)
    return faster(f"Options of {piece}, starter city", "brute force over `solve`", times, 10)


def danger_row(scenario: Scenario, piece: str, enemies: list[str]) -> Row:
    """The brute force aims only at the piece, with the most dice, and is scaled up from a few spaces."""
    found = cold(scenario, "danger", piece)
    sample, expected = list(found)[::12], {}
    pools = dict.fromkeys(enemies, POOLS)
    slow = timed(lambda: expected.update(brute_force.danger(scenario, piece, pools, sample, direct=True)))()
    for place, harm in expected.items():
        is_direct = (found[place]["ask"] or {}).get("target", piece) == piece
        assert found[place]["harm"] == harm or (found[place]["harm"] > harm and not is_direct)
    ours = median(timed(lambda: cold(scenario, "danger", piece))() for _ in range(3))
    baseline = f"brute force, scaled from {len(sample)} of {len(found)} spaces"
    return faster(f"Danger to {piece}, starter city", baseline, (ours, slow * len(found) / len(sample)), 10)


def turn_row(starts: list[Record]) -> Row:
    """The slowest of these turns, against a brawl between the two monsters in the same city."""
    city = start_scenario("starter-city")
    monsters = {"Gorghadra.at": "I8", "Defender X.at": "K8", "question": "attack", "ask": PLAIN_BRAWL}
    brawl = city.change(monsters)
    assert solve(brawl).answer["legal"]
    slowest = max(timed(lambda start=start: whole_turn(start))() for start in starts)
    plain = median(timed(lambda: solve(brawl))() for _ in range(200))
    work = f"The book's whole turn, slowest of {len(starts)} in mid-game"
    return within(work, "one plain brawl's `solve`", (slowest, plain), 1000)


def rows() -> Iterator[Row]:
    starts = middle_turns()
    state = starts[len(starts) // 2].state
    field = battlefield(state.position)
    fighters = [one for one in field.in_play if one.is_fighter]
    own = [one for one in fighters if one.side == state.to_play]
    scenario = brute_force.rested(state.scenario)
    busiest = [
        max(
            (one.name for one in own if one.kind == kind),
            key=lambda name: len(cold(scenario, "options", name)),
        )
        for kind in ("monster", "unit")
    ]
    for piece in busiest:
        yield options_row(scenario, piece)
    for piece in busiest:
        yield danger_row(scenario, piece, [one.name for one in fighters if one not in own])
    yield turn_row(starts)
