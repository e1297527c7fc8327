"""Every rule of the three documents is catalogued, explained, tested and can be tried."""

import csv
from collections import Counter

import pytest

from rules_kit.chapters import ANCHOR, chapter_sources, rule_homes
from rules_kit.core.catalogue import readings_of, rules_of
from rules_kit.games import PACKAGES, all_rules
from tests.support import CITED, ROOT, SHOWN

with (ROOT / "tests" / "checklist.tsv").open(encoding="utf-8") as file:
    CHECKLIST = {row["id"]: row["kind"] for row in csv.DictReader(file, delimiter="\t")}
every_game = pytest.mark.parametrize("package", PACKAGES)


def test_the_published_rules_are_those_of_the_checklist():
    assert {key: all_rules()[key].kind for key in CHECKLIST if key in all_rules()} == CHECKLIST


@every_game
def test_every_rule_has_one_home_in_a_chapter(package):
    anchors = Counter(name for path in chapter_sources() for name in ANCHOR.findall(path.read_text("utf-8")))
    assert {key: anchors[key] for key in rules_of(package) if anchors[key] != 1} == {}
    assert all(rule_homes()[key].heading for key in rules_of(package))


@every_game
def test_every_reading_belongs_to_a_rule_and_argues_each_side(package):
    for reading in readings_of(package).values():
        assert reading.rule in rules_of(package)
        assert len(reading.choices) > 1
        assert all(choice.case for choice in reading.choices)


@pytest.mark.whole_suite
@every_game
def test_every_computed_rule_is_cited_by_a_tested_ruling(package):
    assert [
        key for key, rule in rules_of(package).items() if rule.kind == "computed" and key not in CITED
    ] == []


@pytest.mark.whole_suite
@every_game
def test_every_computed_rule_of_the_documents_can_be_tried_in_a_widget(package):
    assert [key for key in rules_of(package) if CHECKLIST.get(key) == "computed" and key not in SHOWN] == []
