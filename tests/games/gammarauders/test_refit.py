"""What a Bioborg may do with its weapons and its Fortress."""

import pytest

from tests.games.gammarauders.scenes import ask, piece
from tests.support import cited


@pytest.mark.parametrize(
    ("task", "fortress", "legal", "rule"),
    [
        ("transfer", {}, True, "faq.fortress-transfer"),
        ("transfer", {"at": "B1"}, False, "faq.fortress-transfer"),
        ("transfer", {"trashed": True}, False, "faq.fortress-transfer"),
        ("transfer", {"side": "Blue"}, False, "faq.fortress-transfer"),
        ("rearrange", {}, True, "faq.rearrange-weapons"),
        ("mount", {"at": "B1"}, False, "faq.rearrange-weapons"),
        ("rearrange", {"trashed": True}, False, "rebuild.trashed-limits"),
        ("arm-fortress", {}, True, "faq.fortress-weapon"),
        ("arm-fortress", {"weapon": 2}, False, "faq.fortress-weapon"),
    ],
)
def test_refitting(task, fortress, legal, rule):
    parts = "refit", "C.", piece("Elvin", "bioborg"), piece("Fort", "fortress") | fortress
    ruling = ask(*parts, piece="Elvin", task=task)
    assert (ruling.answer["legal"], cited(ruling)) == (legal, [f"gamma.{rule}"])
    assert ask(*parts, piece="Elvin", task=task, card_allows=True).answer["legal"]


def test_the_gammasaurus_needs_no_fortress_to_mount_a_weapon():
    ruling = ask("refit", ".", piece("It", "gammasaurus"), piece="It", task="mount")
    assert (ruling.answer["legal"], cited(ruling)) == (True, ["gamma.option.npc-mount"])
    assert not ask("refit", ".", piece("It", "gammasaurus"), piece="It", task="transfer").answer["legal"]
