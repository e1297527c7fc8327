"""What a run selects and when its coverage check fails, tried on small suites with our own plugins."""

import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.support import ROOT

MOVE, MINE, FLING = "tbs.board.move", "gamma.faq.own-mine", "monpoc.faq.fling-incubator"
# Loading nbval, and rewriting the asserts of every plugin, would take most of each run's time.
WITHOUT_NBVAL = ["-o", "addopts=", "-p", "no:nbval", "--assert=plain"]
HEADER = f"""
import pytest
from hypothesis import given, strategies
from tests.citations import SHOWN, TESTED, note, required
from tests.scenes import walk
from tests.support import rule_on

def test_all_but_three():
    note(TESTED, required(TESTED) - {{{MOVE!r}, {MINE!r}, {FLING!r}}})
    note(SHOWN, required(SHOWN) - {{{MINE!r}}})
"""
COMPLETE = f"""
def test_a_walk():
    rule_on(walk())

def test_the_rest():
    note(TESTED, [{MINE!r}, {FLING!r}])
    note(SHOWN, [{MINE!r}])
"""
ONE_SLOW = """
@pytest.mark.full
def test_slow():
    pass
"""


@pytest.fixture
def run(tmp_path):
    """Runs pytest on a suite that holds HEADER and the given tests."""
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "suite").mkdir()

    def run_pytest(tests, *arguments):
        (tmp_path / "suite" / "test_it.py").write_text(HEADER + dedent(tests), encoding="utf-8")
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-v", "-o", "testpaths=suite", *WITHOUT_NBVAL, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_ADDOPTS": ""},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )

    return run_pytest


def missing(result):
    return dict(re.findall(r"(?m)^Missing from the rules (\w+): (.*)$", result.stdout))


@pytest.mark.parametrize("arguments", [[], ["--full", "-n", "2"]], ids=["quick", "full and in parallel"])
def test_a_rule_that_only_a_fuzzer_or_a_failing_test_cites_fails_the_run(run, arguments):
    tests = f"""
        @pytest.mark.fuzz
        def test_marked():
            assert {MOVE!r} in [step.rule for step in rule_on(walk()).steps]

        @given(strategies.booleans())
        def test_by_hypothesis(_):
            note(TESTED, [{MINE!r}])
            note(SHOWN, [{MINE!r}])

        @pytest.mark.xfail
        def test_failing():
            note(TESTED, [{FLING!r}])
            assert False
    """
    result = run(tests, *arguments)
    assert missing(result) == {"tested": f"{MINE}, {FLING}, {MOVE}", "shown": MINE}
    assert "2 failed, 3 passed, 1 xfailed" in result.stdout
    assert result.returncode == 1


def test_the_citations_of_all_workers_add_up(run):
    result = run(COMPLETE + ONE_SLOW, "--full", "-n", "2")
    assert set(re.findall(r"\[(gw\d)\].* PASSED suite", result.stdout)) == {"gw0", "gw1"}
    assert " 6 passed in " in result.stdout
    assert result.returncode == 0


def test_the_quick_run_leaves_out_the_slow_tests(run):
    result = run(COMPLETE + ONE_SLOW)
    assert "5 passed, 1 deselected" in result.stdout
    assert result.returncode == 0


@pytest.mark.parametrize(("arguments", "passed"), [(["suite"], 2), (["-k", "three"], 1)], ids=["path", "-k"])
def test_a_narrowed_run_runs_what_it_names_and_skips_the_coverage_check(run, arguments, passed):
    result = run(ONE_SLOW, *arguments)
    assert f" {passed} passed" in result.stdout
    assert result.returncode == 0
