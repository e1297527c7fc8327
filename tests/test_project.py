"""The project's own promises: its layers, its dependency lists, its public names and its manual."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import rules_kit
from rules_kit.store.lessons import read_lesson
from rules_kit.teach.lessons.state import Course
from tests.support import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PIP_NAMES = {"jupyter_server": "jupyter-server", "matplotlib-base": "matplotlib"}
"""What pip calls the libraries that conda calls something else."""


def check_with(tool, *arguments):
    program = shutil.which(tool, path=Path(sys.executable).parent)
    assert program, f"{tool} is not installed"
    result = subprocess.run(
        [program, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_layers_hold():
    check_with("lint-imports", "--no-cache")


def test_the_book_declares_each_library_that_it_imports_and_no_other():
    check_with("deptry", "--no-ansi", "rules_kit")


def test_the_tests_and_benchmarks_import_only_declared_libraries():
    # They need not use every library of the book (DEP002), and may use those of the extras (DEP004).
    check_with("deptry", "--no-ansi", "tests", "benchmarks", "--exclude", "^$", "--ignore", "DEP002,DEP004")


def test_the_constraints_pin_each_declared_library_and_hold_nothing_but_pins():
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [line.partition(" ; ")[0] for line in lines if not line.startswith("#")]
    assert [pin for pin in pins if not re.fullmatch(r"[\w-]+==[\w.]+", pin)] == []
    extras = PROJECT["optional-dependencies"]
    declared = {one.partition(">=")[0] for one in PROJECT["dependencies"] + extras["test"] + extras["dev"]}
    assert declared <= {pin.partition("==")[0] for pin in pins}


def test_conda_gets_what_pip_gets():
    conda = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    *packages, by_pip = conda["dependencies"]
    listed = set()
    for requirement in (*packages, *by_pip["pip"]):
        name, sign, version = requirement.partition(">=")
        listed.add(PIP_NAMES.get(name, name) + sign + version)
    assert listed == {
        *PROJECT["dependencies"],
        "python=3.13",
        "pip",
        "-e .",
        "pytest",
        "pytest-xdist",
        "nbval",
    }
    assert conda["channels"] == ["conda-forge", "nodefaults"]


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    for name in rules_kit.__all__:
        assert getattr(rules_kit, name).__doc__
        assert f"`{name}" in manual


def test_the_manuals_examples_print_what_they_say(capsys):
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    examples, names = re.findall(r"```python\n(.*?)```\s*```text\n(.*?)```", manual, re.S), {}
    assert len(examples) == manual.count("```python")
    for code, printed in examples:
        exec(code, names)
        assert capsys.readouterr().out == printed


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_manuals_links_and_scenarios_work(page):
    text = page.read_text("utf-8")
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", text)
    assert [
        link for link in re.findall(r"\]\((?!http)([^)#]+)", prose) if not (page.parent / link).exists()
    ] == []
    for sample in re.findall(r"(?s)```toml\n(.*?)```", text):
        if "[[position]]" in sample:
            assert Course(read_lesson(sample.encode()), {}).attempts()
        elif "game = " in sample and "[start]" not in sample:  # A saved game's sample is only an excerpt.
            assert rules_kit.solve(rules_kit.Scenario.from_toml(sample)).steps
