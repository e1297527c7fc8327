import pytest

from rules_kit import Scenario
from rules_kit.core.errors import ScenarioError
from rules_kit.games import all_rules
from rules_kit.games.monsterpocalypse.cards import find_card, known_cards
from tests.games.monsterpocalypse.scenes import ask, known
from tests.playing import figure
from tests.support import cited, rule_on


def card(**keys):
    return rule_on(game="monsterpocalypse", question="card", ask=keys)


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
