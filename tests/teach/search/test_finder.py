"""The search finds the rule that a player means, and nothing when there is none."""

import csv
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kit.cli import main
from rules_kit.core.catalogue import rules_of
from rules_kit.games import PACKAGES, all_rules
from rules_kit.teach.search.entries import library, talk_of
from rules_kit.teach.search.finder import NOTHING_FOUND, find_rules


def ids(words):
    return [rule.id for rule in find_rules(words)]


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("vets swamp", "gamma.move.veteran"),
        ("own mine", "gamma.faq.own-mine"),
        ("18 studs", "tbs.brick.modifier.range"),
        ("both monsters die", "monpoc.faq.draw"),
        ("energy drain", "monpoc.model.ulgoth.energy-sap"),
        ("globicus", "monpoc.model.globbicus.bifurcate"),
        ("can my tank go up a mountain?", "gamma.terrain.mountain"),
        ("swmap", "gamma.terrain.swamp"),
        ("rebuilding a fortres costs", "gamma.rebuild.cost"),
        ("body sl", "monpoc.errata.body-slam"),
        ("krakeno", "monpoc.model.krakenoctus.waterlogged"),
        ("+HOAG^9 🦖 (title:*)~2", "gamma.faq.hoag"),
    ],
)
def test_table_talk_slips_and_half_typed_words_find_the_rule(words, rule):
    assert rule in ids(words)[:3]


@pytest.mark.parametrize(
    "words",
    ["pizza recipe", "how do I castle in chess", "what is the weather", "", "  ", "???", "🦖", "*", "怪獣"],
)
def test_nothing_relevant_finds_nothing(words):
    assert find_rules(words) == []


@pytest.mark.parametrize(
    ("game", "start"), [("gammarauders", "gamma."), ("monpoc", "monpoc."), ("lego", "tbs.brick.")]
)
def test_naming_a_game_favours_it(game, start):
    assert ids(f"water in {game}")[0].startswith(start)


def test_a_published_rule_comes_before_an_assumption_on_the_same_point():
    found = ids("asset move")
    assert found.index("monpoc.errata.asset-movement") < found.index("monpoc.assume.end-on-asset")


def test_the_weak_tail_is_cut():
    assert len(ids("monster")) == 8
    assert len(ids("who owns gammarauders, hasbro?")) < 8


def test_each_rule_is_found_by_its_id_and_its_title():
    for rule in all_rules().values():
        assert ids(rule.id)[0] == rule.id
        assert find_rules(rule.title)[0].title == rule.title
        assert rule.id in ids(f"{rule.title}?")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text() | st.text("mine pod 18*:^~+-\\'\"\x00é"))
def test_any_text_gives_a_short_list_without_repeats(words):
    found = ids(words)
    assert len(set(found)) == len(found) <= 8


def test_very_long_text_is_safe():
    assert ids("own mine " * 12_000)[0] == "gamma.faq.own-mine"
    assert ids("z" * 100_000) == ids("\ud800" * 100_000) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_table_talk_names_only_catalogued_rules(package):
    talk, rules = talk_of(package), rules_of(package)
    assert set(talk["asked"]) <= set(rules)
    assert set(talk.get("names", ())) <= set(library().entries)
    for start in " ".join([*talk["games"], *talk["signs"], *talk["hints"]]).split():
        assert any(key.startswith(start) for key in rules)


def test_every_talk_file_of_a_game_is_read():
    assert ids("mirror match")[0] == "monpoc.base.force-monsters"


def test_ask_prints_a_card_and_names_what_it_does_not_know():
    assert CliRunner().invoke(main, ["ask", "armodax"]).stdout.startswith("Armodax [monpoc.card.armodax]")
    as_json = CliRunner().invoke(main, ["ask", "armodax or Leviathron", "--json"])
    assert "“Leviathron”" in as_json.stderr
    assert all(entry["id"] in all_rules() for entry in json.loads(as_json.stdout))


def test_ask_prints_the_answer_and_its_source():
    result = CliRunner().invoke(main, ["ask", "own", "mine"])
    rule = all_rules()["gamma.faq.own-mine"]
    assert result.exit_code == 0
    assert result.stdout.startswith(f"{rule.title} [{rule.id}]\n  {rule.text}\n  Source: {rule.source}")


def test_ask_json_gives_the_entries_of_the_rules_command():
    found = json.loads(CliRunner().invoke(main, ["ask", "own mine", "--json"]).stdout)
    entries = json.loads(CliRunner().invoke(main, ["rules", "--json"]).stdout)
    assert found[0]["id"] == "gamma.faq.own-mine"
    assert all(entry in entries for entry in found)


def test_ask_says_when_nothing_is_found():
    plain = CliRunner().invoke(main, ["ask", "pizza recipe"])
    assert (plain.exit_code, plain.stdout.strip()) == (0, NOTHING_FOUND)
    as_json = CliRunner().invoke(main, ["ask", "pizza recipe", "--json"])
    assert (as_json.exit_code, json.loads(as_json.stdout), as_json.stderr.strip()) == (0, [], NOTHING_FOUND)


def test_nine_in_ten_questions_written_after_tuning_find_their_rule_in_the_top_three():
    with Path(__file__).with_name("questions.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["rules"]]
    found = [
        row
        for row in rows
        if {rule.id for rule in find_rules(row["question"])[:3]} & set(row["rules"].split())
    ]
    assert len(rows) >= 40
    assert len(found) >= 0.9 * len(rows)
