import re
import subprocess
import sys

import pytest

from rules_kit import Scenario
from rules_kit.core.catalogue import data_tables
from rules_kit.core.errors import ScenarioError
from rules_kit.games import all_rules
from rules_kit.games.monsterpocalypse.cards import FIGURES, agenda_of, find_card, known_cards
from rules_kit.games.monsterpocalypse.specials import specials
from tests.games.monsterpocalypse.scenes import ask, known
from tests.playing import figure
from tests.support import ROOT, cited, rule_on


def card(**keys):
    return rule_on(game="monsterpocalypse", question="card", ask=keys)


def under(stage, **keys):
    return [step.text for step in card(**keys).steps if step.stage == stage]


@pytest.mark.parametrize("typed", ["G-Tank Elite", "elite g tank", " G-TANK (elite)"])
def test_a_model_is_found_however_it_is_typed(typed):
    assert find_card(typed).name == "G-Tank Elite"


def test_a_misspelt_model_gets_the_nearest_name():
    with pytest.raises(ScenarioError, match='Did you mean "Globbicus"'):
        card(model="Globicus")


def test_every_model_is_credited_and_can_stand_on_a_board():
    for name, model in known_cards().items():
        assert model.credits
        assert "monpoc.fan.figures" in cited(ask("place", [3, 3], [known(name, "A1")], piece=name, spaces=1))
        assert (
            name
            in figure(Scenario(game="monsterpocalypse", question="card", ask={"model": name}), "card").title
        )


def test_every_model_erratum_is_on_a_card():
    shown = {rule for name in known_cards() for rule in cited(card(model=name))}
    assert {key for key in all_rules() if key.startswith("monpoc.model.")} <= shown


@pytest.mark.parametrize(("damage", "hyper", "spd"), [(5, False, 6), (6, True, 8)])
def test_terra_khan_goes_hyper_at_five_health(damage, hyper, spd):
    answer = card(model="Terra Khan", damage=damage).answer
    assert (answer["hyper"], answer["figures"]["spd"]) == (hyper, spd)


def test_cards_are_found_by_rule_and_by_faction():
    assert card(rule="disruption").answer["matches"] == [
        "Bellower",
        "Defender X",
        "Squix",
        "Squix Elite",
        "Ulgoth",
    ]
    assert card(rule="Disruption", faction="Terrasaurs", model="Squix").answer["model"] == "Bellower"
    assert card(rule="Disruption", faction="Waste").answer == {"matches": []}


def test_a_stored_search_for_an_unknown_faction_finds_the_inferred_ones():
    found = card(faction="Faction not known").answer["matches"]
    assert "Shinobot Gunner" in found and "Chomper" not in found


def test_each_rule_and_erratum_is_shown_against_its_own_form():
    def names(stage):
        return [re.split("[:,]", text)[0] for text in under(stage, model="Terra Khan")]

    assert names("In both forms") == ["Feeding Frenzy"]
    assert names("Alpha form only") == ["Stampede", "Munch"]
    assert names("Hyper form only") == ["Blood Rage", "Lightning Attack", "Explosion"]
    assert [text.split(".")[0] for text in under("The errata", model="Terra Khan")] == [
        "It corrects Feeding Frenzy, in both forms",
        "It corrects Stampede, in alpha form only",
        "It corrects Blood Rage, in hyper form only",
    ]


def test_an_erratum_that_is_no_special_rule_has_its_form_too():
    assert card(model="Zor-Magna").answer["errata"] == {"alpha": [], "hyper": ["monpoc.model.zor-magna.name"]}


def test_a_rule_is_told_in_a_sentence_with_the_attacks_that_carry_it():
    penetrator = all_rules()["monpoc.model.yasheth.penetrator"].text
    assert f"Penetrator, on its blast: {penetrator}" in under("In both forms", model="Rogzor")
    strike = "Precision Strike, on its alpha brawl and its hyper brawl and power attacks:"
    assert any(text.startswith(strike) for text in under("In both forms", model="Sergeant Titanica"))


def test_a_model_with_no_errata_says_so():
    assert under("The errata", model="Gorghadra") == ["The errata changes nothing on the card of Gorghadra."]
    assert "monpoc.card.errata" in cited(card(model="Gorghadra"))
    assert "monpoc.card.errata" not in cited(card(model="Squix"))


def test_a_card_says_what_is_unknown_and_what_is_not_applied():
    ruling = card(model="Explodohawk")
    assert "Self-Destruct" in ruling.answer["not_applied"]
    assert not ruling.answer["whole"]
    assert "does not apply it" in under("Special rules", model="Explodohawk")[-2]
    assert "could not find what Self-Destruct does" in ruling.steps[-1].text


def test_a_card_says_which_of_its_rules_rest_on_one_source_or_are_left_to_the_reader():
    assert "Uncrushable is known from one source only." in under("How sure this is", model="Exo-Armor")
    network = under("Special rules", model="Sun Industries Building")[-1]
    assert network.startswith("Underground Network: While") and network.endswith("does not apply it.")


def test_the_table_shows_both_forms_and_marks_gaps_and_guesses():
    def rows(model):
        sheet = figure(Scenario(game="monsterpocalypse", question="card", ask={"model": model}), "card")
        return {label: cells for label, *cells in sheet.rows}

    assert rows("Ulgoth")["Health"] == ["12 to 8", "7 to 1"]
    assert rows("Ulgoth")["Power"] == ["7 Action + 4 Boost", "7 Action + 5 Boost, Energy Sap"]
    assert (rows("Crawler")["DEF"], rows("Crawler")["Blast"], rows("Bellower")["Blast"]) == (
        ["2 (a guess)"], ["none"], ["?"],
    )  # fmt: skip


def test_every_monster_and_unit_has_an_agenda_and_only_incomplete_cards_lack_figures():
    for model in known_cards().values():
        assert bool(agenda_of(model.faction)) == (model.kind in ("monster", "unit")), model.name
        assert not model.complete or not (model.missing() or model.missing(hyper=True)), model.name


def test_the_data_names_only_models_and_rules_that_exist():
    assert {model for special in specials().values() for model in special.cites} <= set(known_cards())
    assert set(dict(data_tables("monsterpocalypse", "card-sentences.toml"))) <= set(specials())
    for name, table in dict(data_tables("monsterpocalypse", "models.toml"))["model"].items():
        model = known_cards()[name]
        parts = {"rules", *model.printed, *FIGURES, *model.rules(), *model.rules(hyper=True)}
        for form in (table, table.get("alpha", {}), table.get("hyper", {})):
            assert set(form.get("one_source", {})) <= set(table["sources"]), name
            assert set(form.get("confirmed", ())).union(*form.get("one_source", {}).values()) <= parts, name


def test_the_docs_say_how_many_cards_are_whole_and_name_the_rest():
    partial = [name for name in known_cards() if not card(model=name).answer["whole"]]
    docs = " ".join((ROOT / "docs" / "monsterpocalypse.md").read_text("utf-8").split())
    assert f"{len(known_cards()) - len(partial)} of the {len(known_cards())} cards are whole" in docs
    table = docs.split("| Not whole |")[1].split("##")[0]
    assert [name for name in partial if name not in table] == []


def test_a_scenario_with_no_known_model_does_not_read_the_cards():
    program = """
from rules_kit import Scenario, solve
from rules_kit.games.monsterpocalypse import cards
tank = {"name": "Tank", "kind": "unit", "at": "A1", "spd": 2, "faction": "Terrasaurs"}
scene = {"board": {"size": [3, 3]}, "piece": [tank], "ask": {"piece": "Tank"}}
solve(Scenario(game="monsterpocalypse", question="advance", **scene))
assert not cards._data.cache_info().misses
"""
    subprocess.run([sys.executable, "-c", program], check=True)
