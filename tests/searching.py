"""What both searches must do. One takes words and a page's game, and gives the ids found and its note."""

import csv
import re

from rules_kit.chapters import book_folder
from rules_kit.games import all_rules
from rules_kit.games.monsterpocalypse.cards import known_cards
from rules_kit.games.monsterpocalypse.specials import specials
from rules_kit.glossary import read_glossary
from tests.support import ROOT

FOLDERS = {"monpoc": "monsterpocalypse", "gamma": "gammarauders", "tbs": "toy-battle"}


def spellings(name):
    return name, name.lower(), re.sub(r"\W", "", name.lower())


def games(ids):
    return {key.split(".")[0] for key in ids}


def each_model_finds_its_card_first(search):
    for name in known_cards():
        for typed in (*spellings(name), f"what is the DEF of {name}?"):
            ids, note = search(typed)
            assert ids[0].startswith("monpoc.card."), typed
            assert ids[0].removeprefix("monpoc.card.").replace("-", "") == spellings(name)[2], typed
            assert not note, typed
    for name in ("Blip", "Spadzoot", "Frag", "Muskor", "Hoag", "Elvin"):
        assert name in all_rules()[search(name)[0][0]].text


def each_special_rule_finds_its_entry_first(search):
    for name, special in specials().items():
        for typed in (name, *spellings(name.removeprefix("Action: ")), *special.also):
            ids, note = search(typed, "monsterpocalypse")
            assert ids[0] in (special.rule, *special.cites.values()), typed
            assert not note, typed
            assert ids[0] in search(typed)[0][:3], typed  # Another game may have the same name.


def each_term_of_a_glossary_is_found(search):
    for start, folder in FOLDERS.items():
        for term in read_glossary(book_folder() / folder).terms:
            assert f"{start}.glossary.{term.anchor}" in search(term.words[0], folder)[0], term.words
    assert search("what is screening?")[0][0] == "monpoc.glossary.screening"
    assert "monpoc.glossary.screening" in search("he keeps screening his monster, so what can mine do")[0]


def pages_and_headings_find_what_stands_there(search):
    for typed in ("p. 22", "p22", "Page 22", "errata pg 22"):
        ids = search(typed)[0]
        assert ids[0] == "monpoc.errata.hazard-damage"
        assert all("22" in all_rules()[key].source for key in ids)
    assert search("errata page 28")[0][0] == "monpoc.errata.combined-blast"
    assert "monpoc.base.combined" in search("p. 29")[0]  # It is on pp. 28–29.
    assert search("page 99") == [[], "This book knows no model, rule or page called “p. 99”."]
    for heading in ("Bloopers", "Common Terminology", "Rule of Occupancy", "Asset Rules", "Dice In Play"):
        under = {key for key, rule in all_rules().items() if heading in rule.source and "assume" not in key}
        assert under and under <= set(search(heading)[0][: len(under) + 2]), heading


def a_named_rule_beats_common_words(search):
    assert search("when do I have to declare a rampage, before I move?")[0][0] == "monpoc.base.rampage"
    assert "monpoc.base.step" in search("can my monster step over models if it has High Mobility?")[0][:3]
    assert search("does Rampager give me dice for all the units in the way")[0][0] == "monpoc.faq.rampager"
    assert search("gtank aim")[0][0] == "monpoc.model.g-tank.aim"


def hits_stay_within_one_game(search):
    assert len(games(search("water")[0])) > 1
    for start, folder in FOLDERS.items():
        assert games(search("moving through water", folder)[0]) == {start}
    assert games(search("can a bioborg move through water")[0]) == {"gamma"}
    assert games(search("can terrakhan move through water", "toy-battle")[0]) == {"monpoc"}
    assert games(search("water in gammarauders", "monsterpocalypse")[0]) == {"gamma"}
    assert games(search("reach", "toy-battle")[0]) == {"tbs"}
    assert search("water", "no such game") == search("water")


def one_plain_word_in_a_long_question_does_not_leave_the_pages_game(search):
    for folder, start, typed in (
        (
            "toy-battle",
            "tbs",
            "My lizard went on a rampage through the forest, so does it get cover from a shot?",
        ),
        (
            "toy-battle",
            "tbs",
            "The kids built a fortress and hid behind its wall. Can a ranged attack hit them?",
        ),
        (
            "gammarauders",
            "gamma",
            "If I fling all my troops into one battle and lose, how far must they retreat?",
        ),
        (
            "monsterpocalypse",
            "monpoc",
            "I am a veteran of other games. Can a unit walk on water and then shoot?",
        ),
        (
            "toy-battle",
            "gamma",
            "My bioborg walked into a lake last night, and we argued over how far it moves",
        ),
        (
            "toy-battle",
            "gamma",
            "Can a veteran walk out of my fortress, wade a swamp and attack in one round?",
        ),
        (
            "gammarauders",
            "monpoc",
            "How many power dice may my side keep from one round until the next fight?",
        ),
    ):
        assert games(search(typed, folder)[0]) == {start}, typed


def an_unknown_name_is_said_to_be_unknown(search):
    for typed, name in (
        ("Cyber Khan", "Cyber Khan"),
        ("can leviathron throw a building", "leviathron"),
        (
            "Last night my friend said that his Energy Shield stops a blast from two spaces. Does it?",
            "Energy Shield",
        ),
    ):
        assert f"called “{name}”." in search(typed)[1]
    for typed in ("Can Terra Khan Throw Defender X?", "How many Pods can a Hover Tank carry?", "globicus"):
        assert not search(typed)[1], typed


def an_unknown_name_in_a_long_question_needs_no_capital(search):
    story = "so we were playing at the club last night and {} two spaces from a building, can i throw it in?"
    for words, name in (
        ("my mate parked his leviathron", "leviathron"),
        ("she left ulgothrax's last unit", "ulgothrax"),
        ("i had vorthunax and gallamaxus", "vorthunax” or “gallamaxus"),
        ("a monster with the energy shield ability stood", "energy shield"),
        ("a monster with something called heavy plating stood", "heavy plating"),
    ):
        assert f"called “{name}”." in search(story.format(words))[1], words
    for words in (
        "my nephew, munching biscuits, wobbled his armodax",
        "my neighbour's favourite monster stood",
        "iirc the podcast said terrakhan couldnt stand",
        "at the tournamnet a beginer's monster stood",
        "a monster with the high mobility ability stood",
    ):
        assert not search(story.format(words))[1], words


def long_posts_find_their_rule_in_the_top_three(search):
    with (ROOT / "tests/teach/search/posts.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for half, floor in (("tuning", 27), ("held-out", 26)):
        posts = [(row["question"], set(row["rules"].split())) for row in rows if row["half"] == half]
        assert len(posts) == 30
        assert sum(bool(rules & set(search(post)[0][:3])) for post, rules in posts) >= floor, half


CHECKS = [
    each_model_finds_its_card_first,
    each_special_rule_finds_its_entry_first,
    each_term_of_a_glossary_is_found,
    pages_and_headings_find_what_stands_there,
    a_named_rule_beats_common_words,
    hits_stay_within_one_game,
    one_plain_word_in_a_long_question_does_not_leave_the_pages_game,
    an_unknown_name_in_a_long_question_needs_no_capital,
    an_unknown_name_is_said_to_be_unknown,
    long_posts_find_their_rule_in_the_top_three,
]
