"""Movement, checked against the source's lists and against networkx."""

from random import Random

import networkx as nx
import pytest

from tests.games.gammarauders.scenes import (
    AREAS,
    ask,
    piece,
    scene,
)
from tests.playing import figure
from tests.support import cited, rule_on

# Speed, terrain that it cannot enter, and terrain that ends its move.
SOURCE = {
    "bioborg": (6, "", "CWS"),
    "gammasaurus": (8, "", "C"),
    "soldier": (3, "WSR", "C"),
    "veteran": (3, "WR", "C"),
    "hover-tank": (4, "MR", "C"),
    "transport": (4, "MR", "C"),
    "thunder-tube": (4, "MR", "C"),
    "gamma-jet": (99, "", ""),
}
LONG = "." * 12


def move(terrain, kind="bioborg", *others, name="Mover", mover=None, **keys):
    return ask("move", terrain, piece(name, kind, **(mover or {})), *others, piece=name, **keys)


def farthest(ruling):
    return max(ruling.answer["reach"].values())


@pytest.mark.parametrize("kind", SOURCE)
def test_each_kind_has_its_speed(kind):
    ruling = move(LONG, kind)
    assert farthest(ruling) == min(SOURCE[kind][0], 11)
    assert cited(ruling) == ["gamma.option.npc-move" if kind == "gammasaurus" else f"gamma.move.{kind}"]


@pytest.mark.parametrize("letter", ".CXMPRSW")
@pytest.mark.parametrize("kind", SOURCE)
def test_every_kind_on_every_terrain(kind, letter):
    _, barred, stops = SOURCE[kind]
    spaces = dict.fromkeys(stops, 1) | dict.fromkeys(barred, 0)
    assert farthest(move(f".{letter}.", kind)) == spaces.get(letter, 2)


@pytest.mark.parametrize(
    ("kind", "letter", "rule"),
    [
        ("bioborg", ".", "terrain.plains"),
        ("bioborg", "C", "terrain.city"),
        ("bioborg", "X", "terrain.trashed-city"),
        ("bioborg", "P", "terrain.pod-patch"),
        ("bioborg", "R", "terrain.rad-crater"),
        ("bioborg", "W", "move.bioborg-water"),
        ("bioborg", "S", "terrain.swamp"),
        ("soldier", "W", "terrain.water"),
        ("soldier", "R", "move.rad-crater"),
        ("transport", "M", "terrain.mountain"),
        ("gammasaurus", "W", "option.npc-terrain"),
    ],
)
def test_a_step_cites_its_terrain(kind, letter, rule):
    assert cited(move(f".{letter}", kind, to="B1"))[-1] == f"gamma.{rule}"


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(120))
def test_reach_matches_networkx(seed):
    rng = Random(seed)
    kind, crawl = rng.choice(list(SOURCE)), rng.random() < 0.3
    escort = rng.sample(list(SOURCE)[2:], rng.randint(0, 2)) if kind == "bioborg" else []
    rows = [rng.choices(".CXMPRSW", (8, 2, 1, 2, 1, 1, 2, 2), k=7) for _ in range(6)]
    speed = min(SOURCE[one][0] for one in [kind, *escort])
    barred, stops = "".join(SOURCE[one][1] for one in [kind, *escort]), SOURCE[kind][2]
    slow = stops.replace("S", "") if crawl else ""
    start = (3, 2)
    centres = {(x, y): complex(x + y % 2 / 2, y * 0.866) for y in range(6) for x in range(7)}
    graph = nx.DiGraph()
    graph.add_node(start)
    for here in centres:
        for there in centres:
            entered, left = rows[there[1]][there[0]], rows[here[1]][here[0]]
            free = here == start or (left not in stops and entered not in slow)
            if 0 < abs(centres[here] - centres[there]) < 1.1 and entered not in barred and free:
                graph.add_edge(here, there)
    costs = nx.single_source_shortest_path_length(graph, start, 1 if rows[2][3] in slow else speed)
    expected = {f"{'ABCDEFG'[x]}{y + 1}": cost for (x, y), cost in costs.items()}
    keys = {
        "mover": {"at": "D3", "escort": escort},
        "readings": {"gamma-slow-terrain": "crawl" if crawl else "stop"},
    }
    terrain = "\n".join(map("".join, rows))
    assert move(terrain, kind, **keys).answer["reach"] == expected
    goal = f"{rng.choice('ABCDEFG')}{rng.randint(1, 6)}"
    answer = move(terrain, kind, to=goal, **keys).answer
    assert (answer["legal"], answer.get("spaces")) == (goal in expected, expected.get(goal))


def test_areas_work_like_hexes():
    def go(kind, **keys):
        return move(AREAS, kind, mover={"at": "camp"}, **keys)

    assert go("soldier").answer["reach"] == {"Camp": 0, "Ridge": 1, "Pass": 2, "Town": 3}
    assert go("hover-tank", to="Town").answer["path"] == ["Camp", "Lake", "Town"]
    assert "No chain" in go("gamma-jet", to="Island").steps[-1].text


def test_out_of_reach_gives_every_reason():
    assert cited(move("....W", "soldier", to="E1"))[1:] == ["gamma.terrain.water", "gamma.move.soldier"]
    assert "gamma.terrain.city" in cited(move(".C.", "soldier", to="C1"))


def test_swamp_and_enemy_readings():
    assert farthest(move(".S.", readings={"gamma-swamp-bioborg": "free"})) == 2
    foe, stop = piece("Foe", "soldier", "B1", side="Blue"), {"gamma-enemy-space": "stop"}
    assert farthest(move("...", "bioborg", foe)) == 2
    assert farthest(move("...", "gamma-jet", foe, readings=stop)) == 2
    stopped = move("...", "bioborg", foe, readings=stop)
    assert farthest(stopped) == 1
    assert "gamma.assume.enemy-space" in cited(stopped)
    assert move("...").readings == {}


@pytest.mark.parametrize(
    ("kind", "spaces"), [("soldier", 1), ("veteran", 1), ("transport", 4), ("bioborg", 6)]
)
def test_a_pod_slows_only_those_who_carry_it_on_foot(kind, spaces):
    ruling = move(LONG, kind, mover={"carrying_pod": True})
    assert farthest(ruling) == spaces
    assert cited(ruling)[1] == ("gamma.assume.carrying" if kind == "bioborg" else "gamma.move.carry-pod")


def test_picking_up_a_pod():
    pod = piece("Pod", "pod", "B1")
    soldier = move(LONG, "soldier", pod, pick_up="Pod")
    assert soldier.answer["reach"] == {"B1": 1}
    assert "gamma.move.pick-up-pod" in cited(soldier)
    assert farthest(move(LONG, "soldier", pod)) == 3
    assert farthest(move(LONG, "bioborg", pod, pick_up="Pod")) == 6
    giant = move(LONG, "gammasaurus", pod, pick_up="Pod")
    assert farthest(giant) == 7
    assert "gamma.option.npc-pods" in cited(giant)
    assert not move(LONG, "hover-tank", pod, pick_up="Pod").answer["legal"]
    assert not move(LONG, "soldier", piece("Pod", "pod", "E1"), pick_up="Pod").answer["legal"]
    assert not move(LONG, "soldier", pod, pick_up="Pod", mover={"carrying_pod": True}).answer["legal"]


def test_the_faqs_own_escort():
    escort = ["soldier"] * 2 + ["hover-tank"] * 3 + ["gamma-jet"]
    scenario = scene("move", LONG, piece("Elvin", "bioborg", escort=escort), piece="Elvin")
    assert "gamma.faq.escort-move" in cited(rule_on(scenario))
    assert figure(scenario, "limits").rows[-1] == (
        "Together",
        "3",
        "mountain, radioactive crater, swamp, water",
    )


@pytest.mark.parametrize(
    ("escort", "spaces"),
    [(["soldier"] * 6, 6), (["soldier"] * 7, 3), (["gamma-jet"] * 3 + ["soldier"] * 6, 6)],
)
def test_hoag_carries_six(escort, spaces):
    ruling = move(LONG, name="Red Hoag", mover={"escort": escort})
    assert farthest(ruling) == spaces
    assert "gamma.faq.hoag" in cited(ruling)
    assert ("gamma.assume.escort" in cited(ruling)) == (spaces == 3)


def test_the_gammasaurus_keeps_to_an_escorts_limits_whatever_its_name():
    ruling = ask("move", ".WSM.", piece("Hoag", "gammasaurus", escort=["hover-tank"]), piece="Hoag")
    assert ruling.answer["reach"] == {"A1": 0, "B1": 1, "C1": 2}


def test_popcorn_marked_prone_counts_as_standing():
    ruling = ask("move", ".....", piece("It", "soldier", prone=True), piece="It")
    assert max(ruling.answer["reach"].values()) == 3
    assert "gamma.option.push-immune" in cited(ruling)


def test_three_ways_up():
    by_points = move(LONG, mover={"prone": True, "escort": ["soldier"]})
    assert (farthest(by_points), cited(by_points)[1]) == (3, "gamma.option.stand-move")
    by_pod = move(LONG, mover={"prone": True, "pods": 1}, stand="pod")
    assert (farthest(by_pod), cited(by_pod)[1]) == (6, "gamma.option.stand-pod")
    helped = move(
        LONG, "bioborg", piece("Elvin", "bioborg", "C1", prone=True), help_up="Elvin", leave_from="Elvin"
    )
    assert (farthest(helped), cited(helped)[1]) == (4, "gamma.option.stand-help")
    assert not move(LONG, "bioborg", piece("Elvin", "bioborg", "F1", prone=True), help_up="Elvin").answer[
        "legal"
    ]


@pytest.mark.parametrize(
    ("keys", "rule"),
    [({}, "gamma.term.pod-burning"), ({"pods": 2, "ram_stunned": True}, "gamma.option.ram-stun")],
)
def test_standing_with_a_pod_needs_a_usable_pod(keys, rule):
    ruling = move(LONG, mover={"prone": True, **keys}, stand="pod")
    assert (ruling.answer["legal"], cited(ruling)[-1]) == (False, rule)


def test_those_who_cannot_move():
    assert farthest(move(LONG, mover={"stunned": True})) == 0
    assert "gamma.assume.standing" in cited(move(LONG, mover={"stunned": True, "prone": True}, stand="pod"))
    assert cited(move(LONG, "soldier", piece("Boss", "bioborg", passed=True))) == ["gamma.pass.forbidden"]
    assert cited(move(LONG, "fortress")) == ["gamma.assume.fixed"]
    assert farthest(move(LONG, name="Blip", mover={"prone": True})) == 6


def test_after_passing_only_an_uncontested_pod_is_claimed():
    keys = {"mover": {"passed": True}, "pick_up": "Pod"}
    assert move("..", "soldier", piece("Pod", "pod"), **keys).answer["legal"]
    assert not move("..", "soldier", piece("Pod", "pod"), piece("Foe", "soldier", side="B"), **keys).answer[
        "legal"
    ]


def test_only_enemy_mines_strike_and_are_avoided_if_possible():
    mine = piece("Mine", "mine", "B1", side="Blue")
    own = move("...", "soldier", mine, to="C1", mover={"side": "blue"})
    assert own.answer["mines"] == []
    assert "gamma.faq.own-mine" in cited(own)
    assert move("...", "soldier", mine, to="C1").answer["mines"] == ["Mine"]
    assert move("...\n...", "soldier", mine, to="C1").answer["path"] == ["A1", "A2", "B2", "C1"]
