"""How the ledger refuses a choice that breaks the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from rules_kit.core.ruling import Step
from rules_kit.core.words import counted

from ..accounts import Account


class RefusedError(Exception):
    """A choice that breaks the rules. It changes nothing."""

    def __init__(self, reasons: list[Step]) -> None:
        self.reasons = reasons


class Fault(NamedTuple):
    """One way in which a choice could break a rule, and whether it does."""

    applies: bool
    rule: str
    why: str


def refuse_if(*faults: Fault) -> None:
    """Refuse a choice for every one of these faults that applies."""
    if reasons := [Step(fault.rule, fault.why) for fault in faults if fault.applies]:
        raise RefusedError(reasons)


def faults_from(steps: Iterable[Step]) -> list[Fault]:
    """Reasons that were found elsewhere, as faults that apply."""
    return [Fault(True, step.rule, step.text) for step in steps]


def lacks_pods(account: Account, number: int = 1) -> Fault:
    """A player cannot burn more Pods than they have."""
    why = f"{account.name} has {counted(account.pods, 'Pod')} to burn."
    return Fault(account.pods < number, "gamma.term.pod-burning", why)


def passed(account: Account, action: str) -> Fault:
    """A player who passed cannot move, attack or fetch Pods."""
    return Fault(account.passed, "gamma.pass.forbidden", f"{account.name} passed, and cannot {action}.")
