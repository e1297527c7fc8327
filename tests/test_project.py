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
from tests.support import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_layers_hold():
    linter = shutil.which("lint-imports", path=Path(sys.executable).parent)
    result = subprocess.run(
        [linter, "--no-cache"], cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )
    assert result.returncode == 0, result.stdout


def test_conda_gets_what_pip_gets():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
    *packages, by_pip = conda["dependencies"]
    listed = {name.replace("matplotlib-base", "matplotlib") for name in (*packages, *by_pip["pip"])}
    assert listed == {
        *wanted["dependencies"],
        f"python{wanted['requires-python']}",
        "pip",
        "-e .",
        "pytest",
        "nbval",
    }
    assert conda["channels"] == ["conda-forge", "nodefaults"]


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    for name in rules_kit.__all__:
        assert getattr(rules_kit, name).__doc__
        assert f"`{name}" in manual


def test_the_manuals_example_prints_what_it_says(capsys):
    manual = (ROOT / "docs" / "python-api.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", manual, re.S).groups()
    exec(code, {})
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_the_manuals_links_and_scenarios_work(page):
    text = page.read_text("utf-8")
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", text)
    assert [
        link for link in re.findall(r"\]\((?!http)([^)#]+)", prose) if not (page.parent / link).exists()
    ] == []
    for sample in re.findall(r"(?s)```toml\n(.*?)```", text):
        if "game = " in sample:
            assert rules_kit.solve(rules_kit.Scenario.from_toml(sample)).steps
