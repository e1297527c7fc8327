"""Every rule of the three documents is catalogued and explained.

`tests/citations.py` checks that each computed rule is also tested, and can be tried in a widget.
"""

from collections import Counter

import pytest

from rules_kit.chapters import ANCHOR, chapter_sources, rule_homes
from rules_kit.core.catalogue import readings_of, rules_of
from rules_kit.games import PACKAGES, all_rules
from tests.citations import checklist

every_game = pytest.mark.parametrize("package", PACKAGES)


def test_the_published_rules_are_those_of_the_checklist():
    listed = checklist()
    assert {key: rule.kind for key, rule in all_rules().items() if key in listed} == listed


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
