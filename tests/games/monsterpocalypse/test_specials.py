"""Special rules as checked data, and the one path that damage takes."""

import ast
import tomllib
from itertools import pairwise
from random import Random

import pytest

from rules_kit.games.monsterpocalypse import specials as data
from rules_kit.games.monsterpocalypse.cards import agenda_of
from rules_kit.games.monsterpocalypse.conditions import CONDITIONS, of_harm
from rules_kit.games.monsterpocalypse.specials import SpecialRuleError, read_special, specials
from tests.games.monsterpocalypse.attack.scenes import (
    attack,
    building,
    fire,
    foe,
    resolved,
    scenario,
    titan,
    unit,
)
from tests.games.monsterpocalypse.scenes import ask, monster, piece, scene
from tests.games.monsterpocalypse.vocabulary import check_specials
from tests.playing import overlay
from tests.support import ROOT, cited, rule_on

RULE = 'rule = "monpoc.assume.practice-rules"'


@pytest.fixture
def add_rule(monkeypatch):
    """Loads one more special rule, for this test alone."""

    def add(name, text):
        special = read_special(name, tomllib.loads(f"{RULE}\n{text}"))
        check_specials({**specials(), name: special})
        monkeypatch.setitem(specials(), name, special)
        forget_spellings()

    def forget_spellings():
        data._spellings.cache_clear()
        data.standard_name.cache_clear()

    yield add
    monkeypatch.undo()
    forget_spellings()


def test_the_engine_honours_every_word_of_the_special_rules():
    check_specials(specials())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('on = ["is-hitt"]', 'no event "is-hitt". Did you mean "is-hit"'),
        ('on = ["hits"]\ndo = [{effect = "heall"}]', '"heall". Did you mean "heal"'),
        ('do = [{effect = "boots"}]', '"boots". Did you mean "boost"'),
        ('do = [{effect = "heal"}]', 'no effect, for a rule of this kind, "heal"'),
        ('on = ["is-destroyed"]\ndo = [{effect = "push"}]', 'no effect, for a rule of this kind, "push"'),
        ('when = ["enemmy"]', 'no condition "enemmy"'),
        ('do = [{effect = "boost", when = ["flyng"]}]', 'no condition "flyng"'),
        ('when = ["attacker-has: Mechanicle"]', 'no special rule "Mechanicle"'),
        ('do = [{effect = "boost", spaces = 2}]', 'no key of boost "spaces"'),
        ('do = [{effect = "boost", amonut = 2}]', 'no key "amonut"'),
        ('do = [{effect = "grant", named = "Hit and Rum"}]', 'no special rule "Hit and Rum"'),
        ('on = ["hits"]\ndo = [{effect = "return", select = "ajacent"}]', 'no select "ajacent"'),
        ('on = ["hits"]\ndo = [{effect = "return", among = ["units"]}]', 'no relation "units"'),
        ('affects = ["allied"]', 'no relation "allied"'),
        ('attacks = ["slam"]', 'no attack "slam"'),
        ('when = ["attacker-has"]', "needs a rule's name"),
        ('when = ["unit"]\ndo = [{effect = "grant", named = "Flight"}]', "cannot be granted on a condition"),
        ('do = [{effect = "grant", named = "Action: Tow"}]', "grant gives no Action"),
        ('do = [{effect = "range"}]', "needs the key of"),
        ('do = [{effect = "extra-attack", of = "throw"}]', 'word for the key of in extra-attack "throw"'),
        ('attacks = ["blast"]\ndo = [{effect = "cover"}]', "cannot be limited to some attacks"),
        ('on = ["hits"]\ndo = [{effect = "flip", to = "hazard"}]', 'no event for flip "hits"'),
        ('on = ["hits"]\ndo = [{effect = "action-die", to = "rubble"}]', 'in action-die "rubble"'),
        ('on = ["powers-up"]\ndo = [{effect = "heal"}]', 'no effect, for a rule of this kind, "heal"'),
        ('when = ["def-at-most: low"]', "needs a number"),
        ('target = ["unit"]', "the key target does nothing"),
        ("within = 2", "the key within does nothing"),
        ('per = "turn"\ndo = [{effect = "boost"}]', "the key per does nothing"),
        ('bears_on = ["move"]\ndo = [{effect = "fly"}]', "the key do does nothing"),
        ('do = [{effect = "cannot", named = "Annihilate"}]', "bars only a rule that cloaks"),
        ('on = ["hits"]\ndo = [{effect = "heal", select = "chosen"}]', 'no select of heal "chosen"'),
        ('on = ["hits"]\ndo = [{effect = "heal", says = "Yum."}]', 'no key of heal "says"'),
        ('on = ["hits"]\ndo = [{effect = "heal", amount = -1}]', "must be 1 or more"),
        ('on = ["is-hit"]\ndo = [{effect = "advance"}]', 'no event for advance "is-hit"'),
        ('on = ["after-being-hit"]\ndo = [{effect = "attack-again"}]', "no event for attack-again"),
        ('on = ["is-damaged"]\nwhen = ["from-a-building"]', "there is none to look at"),
        ('do = [{effect = "immune", says = "{holder} laughs."}]', 'no blank in says "holder"'),
        ('per = "round"', 'no per "round"'),
        ('before = {when = ["leeder"]}', 'no condition "leeder"'),
        ('cites = {Squix = "monpoc.nothing"}', 'no rule "monpoc.nothing"'),
    ],
)
def test_a_misspelt_word_fails_on_loading(add_rule, text, message):
    with pytest.raises(SpecialRuleError, match='special rule "Novelty"') as refusal:
        add_rule("Novelty", text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('do = [{effect = "return", select = "subject"}]', "the Action has none"),
        ('target = ["monster"]\ndo = [{effect = "place"}]', "moves only a unit"),
        ('do = [{effect = "bring-in", where = "across"}]', 'in bring-in "across"'),
        ('do = [{effect = "split"}]', 'no event for split "action"'),
        ("optional = true", "the key optional does nothing"),
    ],
)
def test_an_action_that_the_engine_would_not_honour_fails_on_loading(add_rule, text, message):
    with pytest.raises(SpecialRuleError, match=message):
        add_rule("Action: Novelty", text)


def test_a_rule_for_one_faction_names_one_that_exists():
    """Loading cannot check this, as it must not read the cards."""
    assert all(agenda_of(special.faction) for special in specials().values() if special.faction)


def test_no_rules_code_picks_out_a_special_rule_by_name():
    folder = ROOT / "rules_kit" / "games" / "monsterpocalypse"
    for path in folder.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        words = {node.value for node in nodes if isinstance(node, ast.Constant)}
        assert path.parent.name == "drills" or not words & set(specials()), path.name


def test_effects_compose_in_the_order_written(add_rule):
    effects = """
        {effect = "heal", amount = 2},
        {effect = "power-dice", when = ["monster"]},
        {effect = "advance", spaces = 1},
    """
    add_rule("Feast", f'on = ["after-hitting"]\ndo = [{effects}]')
    hungry = titan("Feast", health=6, full_health=11)
    ruling = attack([hungry, foe()], "brawl", "Foe", strikes=8, choices={"Feast": "A4"}, power_pool=0)
    kinds = [event.kind for step in ruling.steps if step.stage.startswith("Step 11") for event in step.events]
    assert kinds == ["changed", "paid", "changed", "moved"]
    assert [ruling.after.get(path) for path in ("Titan.health", "ask.power_pool", "Titan.at")] == [8, 1, "A4"]
    on_a_building = attack([hungry, building("B", "C3")], "brawl", "B", strikes=8)
    assert on_a_building.answer["power_dice"] == 2


@pytest.mark.parametrize(("held", "left"), [(2, 1), (0, 0)])
def test_an_effect_can_cost_the_defender_a_power_die(add_rule, held, left):
    drain = '{effect = "power-dice", select = "subject", amount = -1, rule = "monpoc.base.earning"}'
    add_rule("Leech", f'on = ["hits"]\ndo = [{drain}]')
    hit = scenario([titan("Leech"), foe()], "brawl", "Foe", strikes=8)
    ruling = rule_on(hit.change({"state.players.blue.power_pool": held}))
    assert ruling.after.get("state.players.blue.power_pool") == left
    assert "monpoc.base.earning" in cited(ruling)


def test_an_effect_that_waits_still_happens_when_its_trigger_comes_last(add_rule):
    add_rule("Regrow", 'on = ["after-being-hit"]\ndo = [{effect = "heal", later = true}]')
    assert attack([titan(), foe("Regrow")], "brawl", "Foe", strikes=8).after.get("Foe.health") == 11


def test_a_rule_can_lower_its_own_holders_def_and_granted_flight_is_flight(add_rule):
    add_rule("Lumbering", 'do = [{effect = "def", amount = -2}, {effect = "grant", named = "Flight"}]')
    answer = attack([titan("Anti-Air"), foe("Lumbering")], "brawl", "Foe").answer
    assert (answer["def"], answer["dice"]["boost"]) == (6, 5)


def test_an_action_keeps_to_its_conditions(add_rule):
    add_rule("Action: Dash", 'when = ["not-advanced"]\ndo = [{effect = "advance", spaces = 1}]')
    for advanced in (False, True):
        pieces = [monster("Titan", "A1", advanced=advanced, rules=["Action: Dash"])]
        assert ask("action", [4, 2], pieces, piece="Titan", action="Dash").answer["legal"] is not advanced


def test_an_action_can_use_a_triggers_effects(add_rule):
    add_rule("Action: Mend", 'do = [{effect = "heal"}, {effect = "advance", spaces = 1}]')
    pieces = [monster("Titan", "A1", health=3, rules=["Action: Mend"])]
    waiting = ask("action", [4, 2], pieces, piece="Titan", action="Mend")
    assert (waiting.needs.options, waiting.events) == (("A1", "B1"), ())
    after = ask("action", [4, 2], pieces, piece="Titan", action="Mend", to="B1").after
    assert (after.get("Titan.health"), after.get("Titan.at")) == (4, "B1")


@pytest.mark.parametrize("event", ["is-hit", "is-damaged", "after-being-hit"])
@pytest.mark.parametrize(("type", "fires"), [("blast", True), ("brawl", False)])
def test_a_defenders_trigger_can_be_limited_to_one_kind_of_attack(add_rule, event, type, fires):
    add_rule("Lightning Rod", f'on = ["{event}"]\nattacks = ["blast"]\ndo = [{{effect = "power-dice"}}]')
    ruling = attack([titan(), foe("Lightning Rod")], type, "Foe", strikes=8)
    assert ruling.answer["enemy_power_dice"] == (1 if fires else 0)


def test_a_rule_printed_on_the_defenders_own_attack_does_not_defend_it():
    target = foe(blast={"rng": 5, "action": 6, "boost": 3, "rules": ["Force Field", "Riled"]})
    ruling = attack([titan(), target], "blast", "Foe", strikes=8)
    assert (ruling.answer["def"], resolved(ruling)) == (8, [])


@pytest.fixture
def thick_hide(add_rule, monkeypatch):
    """Ignores the first point of each attack or move: one function, and two lines of data."""
    monkeypatch.setitem(CONDITIONS, "first-point", of_harm(lambda harm: harm.earlier == 0))
    add_rule("Thick Hide", 'do = [{effect = "lessen", amount = 1, when = ["first-point"]}]')
    return "Thick Hide"


def test_thick_hide_agrees_in_the_preview_the_ruling_and_every_landing_mark(thick_hide):
    pieces = [titan(), foe(thick_hide), building("B", "G2"), building("C", "G4"), fire("E4")]
    throw = scenario(pieces, "throw", "Foe", power=5)
    marks = {to: int(mark.label) for to, mark in overlay(throw).marks.items()}
    # The hit is ignored. Each building deals 2, with its fire, and the hazard 1.
    assert [marks[to] for to in ("D2", "E3", "G2", "G3", "F3")] == [0, 1, 2, 4, 5]
    for to, damage in marks.items():
        aimed = throw.change({"ask.to": to})
        assert rule_on(aimed).answer["on_hit"]["damage"].get("Foe", 0) == damage
        assert rule_on(aimed.change({"ask.strikes": 8})).after.get("Foe.health") == 11 - damage


def test_thick_hide_is_fresh_for_each_attack_and_for_a_move_that_follows(thick_hide):
    pieces = [titan("Berserker's rule", "Annihilate"), foe(thick_hide, "Reposition"), fire("E3")]
    choices = {"Berserker's rule": "Foe", "Reposition": "D3"}
    ruling = attack(pieces, "blast", "Foe", strikes=[8, 8], choices=choices)
    assert [point["cause"] for point in ruling.answer["points"]] == ["super damage", "super damage"]
    assert ruling.after.get("Foe.at") == "D3"


def test_thick_hide_spans_an_attack_and_its_beat_back(thick_hide):
    pieces = [titan("Beat Back"), foe(thick_hide), fire("E3")]
    ruling = attack(pieces, "brawl", "Foe", strikes=8, choices={"Beat Back": "E"})
    assert ruling.answer["points"] == [{"piece": "Foe", "points": 1, "cause": "Blaze"}]


def test_thick_hide_changes_the_route_and_what_a_unit_survives(thick_hide):
    def walker(*rules):
        pieces = [monster("Titan", "A1", spd=8, health=9, rules=rules), piece("hazard", "Fire", "C1")]
        return ask("advance", [6, 4], pieces, piece="Titan", to="E1").answer

    assert (walker()["cost"], walker(thick_hide)["cost"], walker(thick_hide)["hurt"]) == (7, 4, {})
    fires = [piece("hazard", "One", "B1"), piece("hazard", "Two", "E1")]
    scout = unit("Scout", "A1", "red", thick_hide, "All Terrain", spd=7)
    answer = ask("advance", [8, 2], [scout, *fires], piece="Scout").answer
    assert ("D1" in answer["reach"], "G1" in answer["reach"]) == (True, False)
    assert answer["hurt"] == {"E1": 1, "E2": 1}


def test_thick_hide_holds_against_ignite_and_on_arrival(thick_hide):
    lighter = unit("Torch", "C1", "red", "Action: Ignite")
    pieces = [lighter, unit("Scout", "A1", "blue", thick_hide), piece("rubble", "Heap", "A1")]
    assert ask("action", [4, 2], pieces, piece="Torch", action="Ignite", target="Heap").answer["damage"] == {}
    gate = [piece("spawn-point", "Gate", "A1", side="red"), piece("hazard", "Fire", "A1")]
    spawned = ask(
        "spawn", [4, 2], [unit("New", None, "red", thick_hide, cost=1), *gate], piece="New", to="A1"
    )
    assert spawned.after.get("New.at") == "A1"


def test_a_hazard_that_the_model_is_immune_to_does_not_use_up_thick_hide(thick_hide):
    fires = [piece("hazard", "One", "C1"), piece("hazard", "Two", "F1")]
    pieces = [monster("Titan", "A1", spd=8, health=9, rules=[thick_hide, "High Mobility"]), *fires]
    ruling = ask("advance", [8, 2], pieces, piece="Titan", to="F1")
    assert (ruling.answer["damage"], ruling.after.get("Titan.health")) == (0, 9)
    assert {"monpoc.errata.high-mobility", "monpoc.assume.practice-rules"} <= set(cited(ruling))


def _fires_entered(path, fires):
    """Counts each time that a 2×2 base comes onto a fire that it was not already on."""
    under = [{fire for fire in fires if abs(fire[0] - x) < 2 and abs(fire[1] - y) < 2} for x, y in path]
    return sum(len(now - before) for before, now in pairwise(under))


@pytest.mark.fuzz
@pytest.mark.parametrize("seed", range(8))
def test_thick_hide_routes_match_a_brute_force(thick_hide, seed):
    fires = Random(seed).sample([(2, 0), (2, 2), (4, 0), (4, 2), (0, 2)], 3)
    paths = least = [[(0, 0)]]
    for _ in range(4):
        steps = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
        paths = [[*path, (path[-1][0] + x, path[-1][1] + y)] for path in paths for x, y in steps]
        paths = [path for path in paths if 0 <= path[-1][0] <= 4 and 0 <= path[-1][1] <= 2]
        least = least + paths
    wanted = {}
    for path in least:
        space, damage = f"{'ABCDE'[path[-1][0]]}{path[-1][1] + 1}", max(0, _fires_entered(path, fires) - 1)
        wanted[space] = min(damage, wanted.get(space, damage))
    tiles = [piece("hazard", f"Fire {x}{y}", f"{'ABCDE'[x]}{y + 1}") for x, y in fires]
    steps = scene("step", [6, 4], [monster("Titan", "A1", health=9, rules=[thick_hide]), *tiles])
    steps = steps.change({"ask": {"piece": "Titan", "dice": 4}})
    assert rule_on(steps).answer["hurt"] == {space: damage for space, damage in wanted.items() if damage}
    for space, damage in wanted.items():
        assert rule_on(steps.change({"ask.to": space})).after.get("Titan.health") == 9 - damage
