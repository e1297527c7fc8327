"""Which of a ruling's rules decide one problem's answer, for its key."""

from functools import cache

from rules_kit.core.catalogue import data_tables
from rules_kit.core.options import Ranking
from rules_kit.games import package_of

from ..problems import Attempt
from ..solved import Solved


@cache
def _routine(package: str) -> dict[str, list[str]]:
    """The rules that many rulings cite in passing, each with the answers and drills that do turn on it."""
    routine: dict[str, list[str]] = dict(data_tables(package, "answers.toml"))["routine"]
    return routine


def _explaining(solved: Solved, about: tuple[str, ...]) -> tuple[Solved, tuple[str, ...]]:
    """One entry of a list of options is explained by the ruling on that attack, and what it would do."""
    ranking = solved.ruling.workings if solved.ruling else None
    if (
        isinstance(ranking, Ranking)
        and ranking.first is None
        and about[:2] == ("options", "0")
        and ranking.options
    ):
        return Solved.of(ranking.options[0].move.asked_of(solved.scenario), solved.house), ("damage", *about)
    return solved, about


def deciding_rules(attempt: Attempt) -> list[str]:
    """The ruling's rules, less those that are routine. A refusal, or the whole verdict, needs them all."""
    solved, about = _explaining(attempt.solved, attempt.about)
    cited = list(dict.fromkeys(step.rule for step in solved.ruling.steps)) if solved.ruling else []
    routine = {} if solved.is_refused or about == ("verdict",) else _routine(package_of(solved.game.id))
    return [rule for rule in cited if rule not in routine or {rule, *routine[rule]} & set(about)] or cited
