"""Notebooks and tests alike run on an empty reader's folder, never on the real one."""

import os
import tempfile

import pytest

_HOME = tempfile.TemporaryDirectory(prefix="rules-kit-")
os.environ["RULES_KIT_HOME"] = _HOME.name


def pytest_unconfigure():
    _HOME.cleanup()


def pytest_addoption(parser):
    parser.addoption(
        "--count-citations", action="store_true", help="Run the whole_suite tests after a part run."
    )


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Tests that count what the others cited go last, and need all of the others to have run."""
    items.sort(key=lambda item: item.get_closest_marker("whole_suite") is not None)
    option = config.option
    narrowed = (
        config.args_source == config.ArgsSource.ARGS
        or option.keyword
        or option.markexpr
        or config.getoption("lf", False)
    )
    for item in items:
        if narrowed and item.get_closest_marker("whole_suite") and not option.count_citations:
            item.add_marker(pytest.mark.skip(reason="counts the citations of the whole suite"))
