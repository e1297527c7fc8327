"""A pytest plugin that fails a whole run if some computed rule is never tested, or never shown by a widget.

Each test collects the rule ids that it meets, and they leave with its report. The process that
gathers the reports counts them at the end, so it does not matter which worker ran a test, or when.
"""

import csv
from contextvars import ContextVar
from pathlib import Path

import pytest

from rules_kit.games import all_rules
from tests.selection import names_paths

TESTED, SHOWN = "rules tested", "rules shown"
_NARROWING_OPTIONS = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
_DRY_RUN_OPTIONS = ("collectonly", "setuponly")
_running_test = ContextVar("the citations of the test that is running", default=None)


def checklist():
    """The kind of each rule in the three documents, by its id."""
    with Path(__file__).with_name("checklist.tsv").open(encoding="utf-8") as file:
        return {row["id"]: row["kind"] for row in csv.DictReader(file, delimiter="\t")}


def required(how):
    """The ids of the rules that a whole run must have TESTED, or SHOWN."""
    if how == TESTED:
        return {key for key, rule in all_rules().items() if rule.kind == "computed"}
    return {key for key, kind in checklist().items() if kind == "computed"}


def note(how, rule_ids):
    """Credit the running test with these rules, as TESTED or as SHOWN."""
    citations = _running_test.get()
    if citations is not None:
        citations[how].update(rule_ids)


def _is_fuzzer(item):
    return any(mark.name in ("fuzz", "hypothesis") for mark in item.iter_markers())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    citations = {TESTED: set(), SHOWN: set()}
    token = _running_test.set(citations)
    try:
        return (yield)
    finally:
        _running_test.reset(token)
        if not _is_fuzzer(item):
            item.user_properties += [(how, sorted(ids)) for how, ids in citations.items() if ids]


class Tally:
    """Adds up the citations of the tests that passed, and reports on them as two more tests."""

    def __init__(self):
        self.counted = {TESTED: set(), SHOWN: set()}

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            for name, rule_ids in report.user_properties:
                if name in self.counted:
                    self.counted[name].update(rule_ids)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session):
        finished = yield  # This raises if the run is cut short.
        self._report(session, TESTED, "every computed rule is cited by a test that is not a fuzzer")
        self._report(session, SHOWN, "every computed rule of the documents is shown by a widget")
        return finished

    def _report(self, session, how, claim):
        missing = sorted(required(how) - self.counted[how])
        path = "tests/citations.py"
        report = pytest.TestReport(
            nodeid=f"{path}::{claim}",
            location=(path, None, claim),
            keywords={},
            outcome="failed" if missing else "passed",
            longrepr=f"Missing from the {how}: {', '.join(missing)}" if missing else None,
            when="call",
        )
        session.testscollected += 1
        session.config.hook.pytest_runtest_logreport(report=report)


def pytest_addoption(parser):
    parser.addoption(
        "--count-citations", action="store_true", help="Check the rules' coverage even in a narrowed run."
    )


def pytest_configure(config):
    def any_given(options):
        return any(config.getoption(name, None) for name in options)

    is_worker = hasattr(config, "workerinput")
    if is_worker or any_given(_DRY_RUN_OPTIONS):
        return
    narrowed = names_paths(config) or any_given(_NARROWING_OPTIONS)
    if config.getoption("count_citations") or not narrowed:
        config.pluginmanager.register(Tally())
