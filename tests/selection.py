"""A pytest plugin that chooses between the quick run and the full one, and shares a run among workers."""

import pytest

STARTS_KERNELS = pytest.mark.xdist_group("kernels")
"""Tests with this mark all go to one worker, which runs them in order.

A notebook's cells depend on one another. Also, Jupyter chooses a kernel's ports some time before
the kernel takes them, so two kernels that start at once can be given the same port.
"""


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Also run the slow tests that are marked `full`.")


def names_paths(config):
    """Whether the run is of named paths, or of the subfolder that it was started in."""
    return config.args_source != config.ArgsSource.TESTPATHS


def pytest_itemcollected(item):
    if item.path.suffix == ".ipynb":
        item.add_marker(STARTS_KERNELS)


def pytest_collection_modifyitems(config, items):
    if config.getoption("full") or names_paths(config):
        return
    config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
    items[:] = [item for item in items if not item.get_closest_marker("full")]
