"""The fold that explains an app's words."""

import re

from rules_kit import Scenario, control, exhibit
from tests.driving import Driver

STREET = Scenario(
    game="monsterpocalypse",
    question="advance",
    board={"map": ". . . . ."},
    piece=[{"name": "Tank", "kind": "unit", "at": "A1", "side": "Red", "spd": 2}],
    ask={"piece": "Tank"},
)


def listed(driver):
    return re.findall("<b>(.*?)</b>", driver.html("terms"))


def test_it_is_empty_until_it_is_opened_and_is_in_no_stored_page():
    driver = Driver(exhibit(STREET))
    assert listed(driver) == []
    assert "advance" in listed(driver.board("terms", ""))
    assert "Words used here" not in str(driver.live._repr_mimebundle_())
    assert listed(driver.board("terms", "")) == []


def test_it_explains_labels_and_choices_and_special_rules_that_the_glossary_lacks():
    plain = listed(Driver(exhibit(STREET)).board("terms", ""))
    choice = control("Tank.spd", "Its Power Dice", options={2: "With Waterlogged", 3: "Hyper"})
    more = listed(Driver(exhibit(STREET, choice)).board("terms", ""))
    assert set(more) - set(plain) == {"Power Die", "Waterlogged", "hyper"}


def test_it_keeps_a_refusal_on_show_and_explains_its_words_until_the_next_tap():
    driver = Driver(exhibit(STREET)).upload("RNG.toml", b"[")
    notice = driver.notice
    assert "RNG" in listed(driver.board("terms", ""))
    assert driver.notice == notice
    assert "RNG" not in listed(driver.click("B1"))


def test_opening_it_does_not_download_a_file_again():
    driver = Driver(exhibit(STREET))
    assert driver.board("download", "").session.state.download
    assert not driver.board("terms", "").session.state.download
