"""A key names the rules that decide its answer, and not all that its ruling passes through."""

import pytest

from rules_kit.core.catalogue import data_tables
from rules_kit.games import GAMES, all_rules, package_of
from rules_kit.teach.print.deciding import deciding_rules
from tests.driving import lives_of


def deciding(chapter, folder):
    course = lives_of(chapter, folder)[0]._session.state.course
    return [[rule.partition(".")[2] for rule in deciding_rules(one)] for one in course.attempts()]


def test_one_battle_has_other_rules_for_its_winner_its_losses_and_its_retreat(tmp_path):
    assert deciding("gammarauders/12-lesson", tmp_path)[3:] == [
        ["assume.total", "battle.tie"],
        ["battle.loser-popcorn"],
        ["battle.loser-retreat"],
    ]


def test_a_throw_and_the_best_of_the_options_are_decided_by_the_hit_the_crash_and_the_fire(tmp_path):
    brawl, throw, best = deciding("monsterpocalypse/11-lesson", tmp_path)[2:5]
    assert brawl == ["base.damage"]
    assert throw == best == ["base.damage", "base.collision", "errata.hazard-damage"]


@pytest.mark.parametrize("game", GAMES)
def test_every_routine_rule_is_in_the_catalogue(game):
    assert dict(data_tables(package_of(game), "answers.toml"))["routine"].keys() <= all_rules().keys()
