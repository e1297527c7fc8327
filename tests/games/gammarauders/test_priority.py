"""Which of several clashing effects wins."""

from tests.games.gammarauders.scenes import ask


def test_ability_beats_card_beats_rule():
    assert ask("priority", rule="no").answer == {"allowed": False, "decided_by": "rule"}
    assert ask("priority", rule="no", card="yes").answer == {"allowed": True, "decided_by": "card"}
    assert ask("priority", rule="yes", card="yes", ability="no").answer["allowed"] is False
