"""Notebooks and tests alike run on an empty reader's folder, never on the real one."""

import os
import tempfile

pytest_plugins = ["tests.selection", "tests.citations"]

_HOME = tempfile.TemporaryDirectory(prefix="rules-kit-")
os.environ["RULES_KIT_HOME"] = _HOME.name


def pytest_unconfigure():
    _HOME.cleanup()


def pytest_collection_finish():
    """`start.py` sets this for pytest and its workers. In a kernel, other libraries' warnings would show."""
    os.environ.pop("PYTHONWARNDEFAULTENCODING", None)
