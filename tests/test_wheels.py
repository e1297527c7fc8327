"""The pinned libraries install with no compiler, on each kind of computer. These tests need a connection."""

import re
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.full
PINS = ROOT / "constraints.txt"
INTEL_MAC = "x86_64-apple-darwin"
COMPUTERS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", INTEL_MAC, "aarch64-apple-darwin"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]


def resolve(computer, python, pins):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras", "--quiet"]
    command += ["--no-header", "--no-annotate", "--only-binary", ":all:", "--constraints", pins]
    command += ["--python", sys.executable, "--python-platform", computer, "--python-version", python]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("computer", COMPUTERS)
def test_all_that_is_installed_is_pinned_and_has_a_wheel(computer, python):
    result = resolve(computer, python, PINS.name)
    assert result.returncode == 0, result.stderr
    installed = set(result.stdout.split())
    assert installed
    assert installed - set(PINS.read_text("utf-8").split()) == set()


def test_a_pin_with_no_wheel_for_one_computer_is_found(tmp_path):
    pins = tmp_path / "pins.txt"
    pins.write_text(re.sub(r"(?<=argon2-cffi-bindings==)\S+", "26.2.0", PINS.read_text("utf-8")), "utf-8")
    assert "no usable wheels" in resolve(INTEL_MAC, "3.13", pins).stderr
