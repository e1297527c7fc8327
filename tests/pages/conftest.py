"""Fixtures for the tests that use real Chromium. `.ci/run` sets RULES_KIT_SKIP_NOTHING."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass

import pytest

from rules_kit.book.site import export
from tests.browser import CHROMIUM, chromium, open_chapter, running_book, serving, stock_jupyter
from tests.scenes import SITE_HOUSE_RULES
from tests.selection import STARTS_KERNELS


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
    for pattern in ("*.toml", "scenarios/*", "drafts/*/*", "lessons/*"):
        for file in _book.home.glob(pattern):
            file.unlink()


@pytest.fixture(scope="package")
def live_root(browser, npm, tmp_path_factory):
    """A host's folder. Its subfolder `club` is a live site with two house rules."""
    root = tmp_path_factory.mktemp("host")
    export(root / "club", SITE_HOUSE_RULES, live=True)
    return root


@pytest.fixture(scope="package")
def _hub(browser, tmp_path_factory):
    with stock_jupyter(tmp_path_factory.mktemp("ada")) as one:
        yield one


@pytest.fixture
def hub(_hub):
    """The book under plain JupyterLab, with no kernels and no reader's files."""
    yield _hub
    _hub.end_kernels()
    shutil.rmtree(_hub.home, ignore_errors=True)


@pytest.fixture(scope="package")
def live_site(live_root):
    """Gives the address of any page of the live site."""
    with serving(live_root) as address:
        yield lambda page: f"{address}club/{page}"


@dataclass
class Host:
    """The reader's view, or the plain site opened from disk."""

    url: Callable[[str], str]
    suffix: str

    def open(self, page, chapter):
        """Go to a chapter, given without its suffix, and wait for its exhibits."""
        if self.suffix == ".ipynb":
            open_chapter(page, self.url(f"{chapter}.ipynb"))
        else:
            page.goto(self.url(f"{chapter}.html"))


@pytest.fixture(params=[pytest.param("reader's view", marks=STARTS_KERNELS), "site"])
def host(request):
    if request.param == "site":
        folder = request.getfixturevalue("site")
        return Host(lambda page: f"{folder.as_uri()}/{page}", ".html")
    return Host(request.getfixturevalue("book").url, ".ipynb")
