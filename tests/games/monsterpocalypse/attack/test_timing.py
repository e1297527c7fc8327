"""The twelve steps, triggers, and the FAQ's answers about them."""

import pytest

from tests.games.monsterpocalypse.attack.scenes import (
    after,
    attack,
    building,
    cites,
    fire,
    foe,
    known,
    monster,
    refused,
    resolved,
    scenario,
    titan,
    unit,
)
from tests.playing import frames
from tests.support import cited, rule_on


def test_a_plain_hit_walks_all_twelve_steps_in_order():
    steps = [
        rule for rule in cited(attack([titan(), foe()], "brawl", "Foe", strikes=8)) if ".timing." in rule
    ]
    assert list(dict.fromkeys(steps)) == [f"monpoc.timing.{number:02}" for number in range(1, 13)]


def test_each_trigger_resolves_at_its_own_step():
    pieces = [
        titan("Energy Cycle", "Demolisher", "Energy Sap"),
        foe("Reposition", "Riled", "Bifurcate", health=7),
        unit("Slave", "G4", "blue", "Incubator"),
        building("Plant", "G2", "Blast Radius"),
    ]
    ruling = attack(pieces, "throw", "Foe", power=4, to="G3", strikes=8)
    assert resolved(ruling) == [
        (1, "Energy Sap"), (4, "Bifurcate"), (6, "Riled"), (7, "Demolisher"),
        (8, "Blast Radius"), (9, "Incubator"), (11, "Energy Cycle"), (12, "Reposition"),
    ]  # fmt: skip
    answer = ruling.answer
    assert (answer["power_dice"], answer["enemy_power_dice"], answer["dice_sapped"], answer["dice_back"]) == (
        4,
        1,
        1,
        1,
    )
    assert cites(
        ruling, "special.riled", "special.demolisher", "model.pteradax.energy-sap", "assume.still-destroyed"
    )


def test_steps_two_and_five():
    pieces = [titan("Practice Grit"), building("Bank", "H3", "Practice Jackpot")]
    ruling = attack(pieces, "rampage", direction="E", strikes=6)
    assert resolved(ruling) == [(2, "Practice Jackpot (made up)"), (5, "Practice Grit (made up)")]
    assert sum("no real card" in step.text for step in ruling.steps) == 2
    assert cites(ruling, "assume.practice-rules")


def test_the_board_changes_at_steps_four_and_ten():
    thrown = scenario([titan(), foe(), building("B", "G3")], "throw", "Foe", power=4, to="G3", strikes=8)
    boards = {stage.split(":")[0]: overlay for stage, overlay in frames(thrown).items()}

    def seen(stage):
        tokens = {token.name: token for token in boards[stage].tokens}
        meters = {meter.label: meter.value for meter in boards[stage].meters}
        return (
            tokens["Foe"].spaces[0],
            meters["Foe"],
            bool(tokens["B"].spaces),
            meters["Power Dice earned"],
        )

    assert [seen(f"Step {number}") for number in (3, 4, 9, 10)] == [
        ("C3", 11, True, 0), ("G3", 8, True, 0), ("G3", 8, True, 0), ("G3", 8, False, 2),
    ]  # fmt: skip


def test_a_miss_sets_off_side_step_alone():
    ruling = attack(
        [titan("Hit & Run"), foe("Side Step", "Reposition")],
        "brawl",
        "Foe",
        strikes=7,
        choices={"Side Step": "F3"},
    )
    assert (resolved(ruling), after(ruling, "Foe.at")) == ([(12, "Side Step")], "F3")
    assert cites(ruling, "special.side-step")


@pytest.mark.parametrize(("to", "legal"), [("A6", True), ("A7", False), ("B3", False)])
def test_hit_and_run_is_an_advance_of_three(to, legal):
    ruling = attack([titan("Hit & Run"), foe()], "brawl", "Foe", strikes=8, choices={"hit and run": to})
    assert ruling.answer["legal"] is legal
    assert cites(ruling, "special.hit-and-run")


def test_a_unit_that_side_steps_into_a_fire_earns_the_attacker_nothing():
    pieces = [titan(), unit("U", "C3", "blue", "Side Step"), fire("D3")]
    ruling = attack(pieces, "brawl", "U", strikes=1, choices={"Side Step": "D3"})
    assert (ruling.answer["destroyed"], ruling.answer["power_dice"]) == (["U"], 0)


def test_unstable_sends_the_attacker_home_before_it_can_run():
    pieces = [
        unit("A", "B3", "red", "Hit & Run"),
        unit("Crawler", "C3", "blue", "Unstable"),
        unit("Pal", "D3", "blue"),
    ]
    ruling = attack(pieces, "brawl", "Crawler", action=1, strikes=2)
    assert resolved(ruling) == [(3, "Unstable")]
    assert (ruling.answer["returned"], ruling.answer["destroyed"]) == (["A"], ["Crawler"])
    assert cites(ruling, "special.unstable")


def fling(at, *others, **ask):
    pieces = [
        titan("Fling", health=9, full_health=11),
        known("Meat Slave", "C3", "blue"),
        known("Squix", None, "blue"),
    ]
    return attack(
        [*pieces, *others], "brawl", "Meat Slave", **({"choices": {"Fling": at}, "strikes": [2, 6]} | ask)
    )


def test_fling_cannot_choose_the_unit_that_incubator_brings():
    assert refused(fling("Squix"), "faq.fling-incubator")
    ruling = fling("Other", unit("Other", "E3", "blue"))
    assert (ruling.answer["destroyed"], after(ruling, "Squix.at")) == (["Meat Slave", "Other"], "C3")
    assert cites(
        ruling, "faq.triggers-part-of-attack", "special.fling", "special.incubator", "assume.trigger-damage"
    )


@pytest.mark.parametrize(("at", "legal"), [("H3", True), ("I3", False)])
def test_fling_reaches_five_spaces_from_the_unit(at, legal):
    assert fling("Tower", building("Tower", at)).answer["legal"] is legal


def test_fling_chooses_so_cloak_and_cover_do_not_count():
    ruling = fling("Ninja", unit("Ninja", "H3", "blue", "Cloak"), building("Tower", "I3"), strikes=[2, 2])
    assert "Ninja" in ruling.answer["destroyed"]
    assert cites(ruling, "errata.trigger-targeting")


def test_a_flung_unit_does_not_set_off_high_occupancy():
    ruling = fling("Flats", building("Flats", "F3", "High Occupancy"))
    assert ("Flats" in ruling.answer["destroyed"], after(ruling, "Titan.health")) == (True, 9)
    assert cites(ruling, "errata.example-fling")


@pytest.mark.parametrize(
    ("rule", "mine", "type", "health", "healed"),
    [
        ("High Occupancy", (), "brawl", 5, 6),
        ("High Occupancy", (), "brawl", 11, 11),
        ("High Occupancy", (), "blast", 5, 5),
        ("High Occupancy", ("Mechanical",), "brawl", 5, 5),
        ("Electrical Node", ("Mechanical",), "brawl", 5, 6),
        ("Electrical Node", (), "brawl", 5, 5),
    ],
)
def test_a_brawl_can_heal(rule, mine, type, health, healed):
    ruling = attack(
        [titan(*mine, health=health, full_health=11), building("B", "C3", rule)], type, "B", strikes=6
    )
    assert after(ruling, "Titan.health") == healed
    assert cites(ruling, "special.high-occupancy")


def test_incubator_needs_a_free_space_and_a_unit_of_its_faction():
    slave = known("Meat Slave", "G3", "blue")
    crushed = attack(
        [titan(), foe(), slave, known("Squix", None, "blue")], "throw", "Foe", power=4, to="G3", strikes=8
    )
    stranger = attack([titan(), slave, known("G-Tank", None, "blue")], "blast", "Meat Slave", strikes=2)
    assert after(crushed, "Squix.at") is after(stranger, "G-Tank.at") is None


@pytest.mark.parametrize(("rule", "type"), [("Explosion", "blast"), ("Chain Reaction", "brawl")])
def test_splash_ignores_bonuses_against_blasts_but_not_hunker(rule, type):
    around = [
        unit("Shield", "D3", "blue", "Force Field"),
        unit("Exo", "D2", "blue", "Hunker"),
        unit("Hard", "D4", "blue", defense=3),
    ]
    pieces = [titan(rule), unit("U", "C3", "blue"), *around, building("Tower", "E3")]
    ruling = attack(pieces, type, "U", strikes=2)
    assert ruling.answer["destroyed"] == ["U", "Shield"]
    assert cites(ruling, "errata.trigger-damage-source", "special.chain-reaction")


@pytest.mark.parametrize(("strikes", "destroyed"), [(3, ["Shed"]), (4, ["Shed", "U"])])
def test_penetrator_does_not_help_devastation(strikes, destroyed):
    pieces = [
        known("Rogzor", "A3", "red"),
        building("Shed", "E3", defense=4),
        unit("U", "G3", "blue", defense=4),
    ]
    ruling = attack(pieces, "blast", "Shed", strikes=strikes)
    assert ruling.answer["destroyed"] == destroyed
    assert cites(ruling, "faq.devastation")


@pytest.mark.parametrize(("at", "returned"), [("G5", ["Exo"]), ("H3", [])])
def test_blast_radius_returns_adjacent_units_despite_hunker(at, returned):
    pieces = [titan(), known("Power Plant", "E3"), unit("Exo", at, "blue", "Hunker")]
    ruling = attack(pieces, "blast", "Power Plant", strikes=6)
    assert (ruling.answer["returned"], ruling.answer["power_dice"]) == (returned, 2)
    assert cites(ruling, "errata.example-blast-radius")


@pytest.mark.parametrize(
    ("side", "reading", "earned"), [("blue", "attack", 5), ("blue", "model", 6), ("red", "model", 2)]
)
def test_power_gorge_pays_for_enemies_that_were_not_the_target(side, reading, earned):
    pieces = [titan("Power Gorge"), building("Tower", "C3"), unit("A", "E3", side), unit("B", "E4", side)]
    ruling = attack(pieces, "ram", "Tower", strikes=6, readings={"monpoc-power-gorge": reading})
    assert ruling.answer["power_dice"] == earned
    assert cites(ruling, "faq.power-gorge") is (side == "blue")


def globbicus(health, **ask):
    pieces = [
        titan(),
        known("Globbicus", "C3", "blue", health=health),
        building("N", "G2"),
        building("S", "G4"),
    ]
    return attack(pieces, "throw", "Globbicus", power=4, to="G3", strikes=8, **ask)


def test_an_overkilled_globbicus_still_splits():
    ruling = globbicus(5)
    assert (ruling.answer["hyper"], ruling.answer["winner"]) == (["Globbicus"], "none")
    assert (after(ruling, "Globbicus.at"), after(ruling, "Second Globbicus.health")) == (None, 4)
    assert cites(ruling, "faq.bifurcate-lethal", "model.globbicus.bifurcate", "assume.second-model")
    assert globbicus(5, readings={"monpoc-bifurcate": "falls"}).answer["winner"] == "red"


def test_a_globbicus_that_is_already_hyper_does_not_split():
    ruling = globbicus(4)
    assert (resolved(ruling), ruling.answer["winner"]) == ([], "red")
    assert cites(ruling, "base.victory")


@pytest.mark.parametrize(
    ("at", "errata", "legal"),
    [
        ("C3", True, True),
        ("A6", True, False),
        ("K7", True, False),
        ("K6", True, True),
        ("K3", False, False),
        ("J3", False, True),
    ],
)
def test_the_second_globbicus_arrives_within_four_spaces(at, errata, legal):
    ruling = globbicus(8, choices={"Bifurcate": at}, errata=errata)
    assert ruling.answer["legal"] is legal


@pytest.mark.parametrize(("health", "riled"), [(7, 0), (6, 1)])
def test_damage_counts_as_dealt_to_the_form_that_was_attacked(health, riled):
    ruling = attack([titan(), known("Armodax", "C3", "blue", health=health)], "brawl", "Armodax", strikes=8)
    assert ruling.answer["enemy_power_dice"] == riled


def beat_back(way, *others, mine=11, theirs=11, **ask):
    pieces = [titan("Beat Back", "Hit & Run", health=mine), foe(health=theirs), *others]
    return attack(pieces, "brawl", "Foe", strikes=8, choices={"Beat Back": way} | ask.pop("more", {}), **ask)


@pytest.mark.parametrize(
    ("way", "ends", "damage"), [("E", "E3", 3), ("E 1", "D3", 3), ("S", "C5", 1), ("no", "C3", 1)]
)
def test_beat_back_collides_once_with_each_thing(way, ends, damage):
    ruling = beat_back(way, building("Tower", "E3"))
    assert (after(ruling, "Foe.at"), ruling.answer["damage"]) == (ends, {"Foe": damage})
    assert cites(ruling, "special.beat-back")


def test_beat_back_is_never_diagonal():
    assert refused(beat_back("NE"), "assume.straight-line")


@pytest.mark.parametrize(
    ("mine", "theirs", "winner"), [(1, 2, "draw"), (2, 2, "red"), (1, 3, "blue"), (2, 3, "none")]
)
def test_both_last_monsters_falling_is_a_draw(mine, theirs, winner):
    ruling = beat_back("W", mine=mine, theirs=theirs)
    assert ruling.answer["winner"] == winner
    assert cites(ruling, "faq.draw") is (winner == "draw")
    assert cites(ruling, "assume.late-damage")


def test_it_is_no_draw_while_another_monster_stands():
    assert beat_back("W", monster("Spare", "J6", "blue"), mine=1, theirs=2).answer["winner"] == "blue"


def test_the_order_within_a_step_changes_the_outcome():
    def play(first):
        return beat_back("W", mine=1, theirs=2, more={"Hit & Run": "A6"}, order=[first])

    pushed, ran = play("Beat Back"), play("Hit & Run")
    assert (pushed.answer["winner"], ran.answer["winner"]) == ("draw", "none")
    assert resolved(ran) == [(11, "Hit & Run"), (11, "Beat Back")]
    assert cites(pushed, "errata.trigger-order", "base.removed")


@pytest.mark.parametrize(("action", "second", "back"), [(2, "Foe", 2), (2, "Tower", 1), (1, "Foe", 0)])
def test_energy_cycle_works_on_both_rolls_of_a_swat(action, second, back):
    pieces = [titan("Energy Cycle"), unit("U", "C3", "blue"), foe(at="F3"), building("Tower", "F1")]
    ruling = attack(
        pieces, "swat", "U", action=action, strikes=[2, 8], choices={"Swat": second}, action_pool=5
    )
    assert ruling.answer["dice_back"] == back
    assert cites(ruling, "special.energy-cycle")
    assert cites(ruling, "faq.energy-cycle-swat") is bool(back)
    assert not cites(ruling, "faq.dice-owed")


def test_titanicas_dice_come_back_only_after_both_attacks():
    pieces = [titan("Energy Cycle"), unit("U", "C3", "blue"), foe(at="F3")]
    swat = scenario(pieces, "swat", "U", strikes=[2, 8], choices={"Swat": "Foe"}, action_pool=10)
    ruling, pools = rule_on(swat), [overlay.meters[2].value for overlay in frames(swat).values()]
    assert (pools[0], set(pools[1:-1]), pools[-1]) == (10, {8}, 10)
    assert ruling.answer["pools"] == {"monster": 10, "unit": 0}
    assert cites(ruling, "faq.dice-owed")


@pytest.mark.parametrize(
    ("pool", "power", "left", "owed"), [(10, 3, 9, True), (10, 1, 10, True), (5, 3, 4, False)]
)
def test_power_dice_wait_for_the_well_and_stop_at_ten(pool, power, left, owed):
    ruling = attack([titan(), building("B", "C3")], "brawl", "B", power=power, power_pool=pool, strikes=6)
    assert (ruling.answer["pools"]["power"], ruling.answer["power_dice"]) == (left, 2)
    assert cites(ruling, "faq.dice-owed") is owed


def apes(first_move):
    ape = unit("Ape", "C3", "red", "Multi-Fire")
    others = [
        unit("Boss", "B3", "red", "Command Ape's rule"),
        unit("X", "G3", "blue"),
        unit("Y", "G4", "blue", "Force Field"),
    ]
    choices = {"Multi-Fire": "Y", "Hit & Run": first_move, "Hit & Run 2": "D5"}
    return attack([ape, *others], "blast", "X", strikes=[2, 3], choices=choices)


def test_a_rocket_ape_runs_after_each_attack_while_it_stays_near():
    near, far = apes("D3"), apes("E3")
    assert (after(near, "Ape.at"), after(far, "Ape.at")) == ("D5", "E3")
    assert near.answer["destroyed"] == far.answer["destroyed"] == ["X", "Y"]
    assert cites(
        near,
        "faq.multi-fire",
        "errata.trigger-extra-attacks",
        "errata.trigger-damage-source",
        "assume.partly-known",
    )


def test_an_extra_attack_waits_for_step_twelve():
    stages = list(dict.fromkeys(step.stage for step in apes("D3").steps))
    assert stages[stages.index("Attack 2: the roll") - 1].startswith("Step 12")


@pytest.mark.parametrize(
    ("start", "first", "to", "second", "now"),
    [("C3", "X", "F3", "Y", "2 Boost Dice, not 1"), ("F3", "Y", "C3", "X", "1 Boost Die, not 2")],
)
def test_a_berserker_counts_disruption_afresh(start, first, to, second, now):
    mole = unit("Mole", start, "red", "Berserker's rule", brawl={"action": 1, "boost": 2})
    others = [unit("X", "B2", "blue"), unit("Y", "G2", "blue"), unit("Squix", "A3", "blue", "Disruption")]
    choices = {"Berserker's move": to, "Berserker's rule": second}
    ruling = attack([mole, *others], "brawl", first, action=1, strikes=[2, 2], choices=choices)
    assert ruling.answer["destroyed"] == [first, second]
    assert any(
        now in step.text for step in ruling.steps if step.rule == "monpoc.faq.disruption-between-attacks"
    )


@pytest.mark.parametrize(
    ("rule", "type", "gives", "cite"),
    [
        ("Wrecking Crew", "blast", "Demolisher", "white-dajan.wrecking-crew"),
        ("Tactical Command", "blast", "Hit & Run", "ares-mothership.tactical-command"),
        ("Combat Coordination", "brawl", "Hit & Run", "zor-raiden.combat-coordination"),
    ],
)
@pytest.mark.parametrize("side", ["red", "blue"])
def test_a_monster_grants_a_rule_to_allied_units(rule, type, gives, cite, side):
    pieces = [unit("A", "B3", "red"), building("Shed", "C3", defense=2), monster("M", "J6", side, rule)]
    ruling = attack(pieces, type, "Shed", action=1, strikes=2)
    assert [name for _, name in resolved(ruling)] == [gives] * (side == "red")
    assert cites(ruling, f"model.{cite}") is (side == "red")


@pytest.mark.parametrize(
    ("power", "guards", "choices", "earned"),
    [(2, 3, {}, 1), (1, 3, {}, 0), (2, 2, {}, 0), (2, 3, {"Resource Domination": "no"}, 0)],
)
def test_resource_domination(power, guards, choices, earned):
    held = [unit(f"G{row}", f"I{row}", "red") for row in range(5, 5 + guards)]
    pieces = [titan(), foe(), building("Post", "J6", "Resource Domination"), *held]
    ruling = attack(pieces, "brawl", "Foe", power=power, strikes=8, choices=choices)
    assert ruling.answer["power_dice"] == earned
    assert cites(ruling, "model.martian-command-post.resource-domination") is (guards == 3)


def test_energy_drain_is_energy_sap():
    assert attack([titan("Energy Drain"), foe()], "brawl", "Foe", strikes=8).answer["dice_sapped"] == 1


def test_inputs_that_play_no_part_are_named():
    ruling = attack([titan(), foe()], "brawl", "Foe", to="E3", strikes=[8, 8], choices={"Fling": "Foe"})
    assert cited(ruling).count("monpoc.assume.not-applied") == 3


@pytest.mark.parametrize(("side", "earned"), [("blue", 1), ("red", 0)])
def test_unearthly_rage_riles_its_allies_alone(side, earned):
    pieces = [titan(), unit("U", "C3", "blue"), foe("Unearthly Rage", at="J1", side=side)]
    assert attack(pieces, "brawl", "U", strikes=2).answer["enemy_power_dice"] == earned


def test_the_verdict_names_the_trigger_behind_each_move():
    pieces = [titan("Hit & Run"), foe("Reposition")]
    verdict = attack(pieces, "brawl", "Foe", strikes=8, choices={"Hit & Run": "A1"}).verdict
    assert verdict == "A hit! Foe takes 1 damage. Hit & Run takes Titan to A1."


def test_a_trigger_reaches_out_from_where_its_model_has_landed():
    left_behind, beside = unit("Old", "C5", "blue"), unit("New", "I3", "blue")
    pieces = [titan(), foe("Blast Radius", health=1), left_behind, beside]
    assert attack(pieces, "throw", "Foe", power=4, to="G3", strikes=8).answer["returned"] == ["New"]
