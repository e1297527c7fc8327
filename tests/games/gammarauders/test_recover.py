"""The end of a stun."""

import pytest

from tests.games.gammarauders.scenes import ask, piece, told
from tests.support import rule_on


@pytest.mark.parametrize(
    ("stuns", "rules"),
    [
        (["stunned"], ["unarmed-stun"]),
        (["ram_stunned"], ["ram-stun"]),
        (["stunned", "ram_stunned"], ["unarmed-stun", "ram-stun"]),
    ],
)
def test_recovering_ends_each_stun_and_leaves_the_bioborg_prone(stuns, rules):
    fallen = piece("Elvin", "bioborg", prone=True)
    ruling = ask("recover", "..", fallen | dict.fromkeys(stuns, True), piece="Elvin")
    assert told(ruling) == [(f"option.{rule}", ["changed"]) for rule in rules]
    assert ruling.after.get("piece") == [fallen]
    assert rule_on(ruling.after).answer["reach"] == {"A1": 0, "B1": 1}


def test_only_a_stunned_piece_recovers():
    assert ask("recover", "..", piece("Elvin", "bioborg"), piece="Elvin").answer == {"legal": False}
