"""Which readings a stored exhibit leans on, so that the live site can tell when it is overturned."""

from typing import Any

from rules_kit.games import readings_for
from rules_kit.teach.before_and_after import BeforeAndAfter
from rules_kit.teach.drills.practice import Practice
from rules_kit.teach.exhibit import exploring
from rules_kit.teach.exhibit.app import Exhibit
from rules_kit.teach.house_rules import HouseRules
from rules_kit.teach.lessons.quiz import Quiz
from rules_kit.teach.print.reference import Reference
from rules_kit.teach.view import App

_IN_PICTURES = {"tbs-diagonal", "brick-18-pips", "brick-past-24", "brick-climb"}
"""Bands of range, tables and charts show these even where the ruling has no need of them."""


def leanings(app: App[Any], state: Any) -> list[str]:
    """The keys of the readings that could change what an app shows before it wakes."""
    match app:
        case Exhibit() if exploring.question_of(state) in exploring.QUESTIONS:  # It shows many rulings.
            return sorted(readings_for(state.solved.game.id))
        case Exhibit():
            solved = state.solved
            return sorted({*solved.leaned_on, *(_IN_PICTURES & solved.position.readings.known.keys())})
        case Quiz() | Practice():
            return sorted(state.attempt.solved.leaned_on)
        case BeforeAndAfter():
            return sorted(app.sides[1].leaned_on)
        case Reference():
            return sorted(readings_for(app.game))
        case HouseRules():
            return sorted(reading.key for reading in app.readings)
    return []
