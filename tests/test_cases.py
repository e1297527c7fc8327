"""Every worked case gives the answer that its [expect] table states."""

from functools import reduce
from operator import getitem

import pytest

from rules_kit import Scenario
from tests.support import ROOT, rule_on

CASES = sorted((ROOT / "tests" / "cases").rglob("*.toml"))
UNORDERED = {"prone", "destroyed", "returned", "hyper", "rubble"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.stem}")
def test_case(case):
    scenario = Scenario.from_toml(case.read_bytes())
    answer = rule_on(scenario).as_json()["answer"]
    assert scenario.get("expect")
    for key, wanted in scenario.get("expect").items():
        if key == "resolved":
            left = iter(answer[key])
            assert all(any(entry.items() <= got.items() for got in left) for entry in wanted), answer[key]
        elif key in UNORDERED:
            assert sorted(answer[key]) == sorted(wanted), key
        else:
            assert reduce(getitem, key.split("."), answer) == wanted, key
