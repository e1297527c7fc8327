"""Fixtures for the tests that use real Chromium. `.ci/run` sets RULES_KIT_SKIP_NOTHING."""

import os
import shutil

import pytest

from rules_kit.book.site import export
from tests.browser import CHROMIUM, chromium, running_book, serving
from tests.scenes import SITE_HOUSE_RULES


def need(found, what):
    if not found:
        assert not os.environ.get("RULES_KIT_SKIP_NOTHING"), f"{what} is not installed"
        pytest.skip(f"{what} is not installed, so the pages that need it are not tested")


@pytest.fixture(scope="package")
def browser():
    need(CHROMIUM, "Chromium (put it on PATH, or set CHROMIUM)")
    with chromium() as one:
        yield one


@pytest.fixture(scope="package")
def npm():
    need(shutil.which("npm"), "npm")


@pytest.fixture(scope="package")
def _book(browser, tmp_path_factory):
    with running_book(tmp_path_factory.mktemp("reader") / "my gämes") as one:
        yield one


@pytest.fixture
def book(_book):
    """The running book, with no kernels and none of an earlier test's files."""
    yield _book
    _book.end_kernels()
    for file in [*_book.home.glob("*.toml"), *_book.home.glob("scenarios/*")]:
        file.unlink()


@pytest.fixture(scope="package")
def live_site(browser, npm, tmp_path_factory):
    """Gives the address of any page of a live site, served from a subfolder with two house rules."""
    root = tmp_path_factory.mktemp("host")
    export(root / "club", SITE_HOUSE_RULES, live=True)
    with serving(root) as address:
        yield lambda page: f"{address}club/{page}"
