"""Starts the book and Chromium, for the tests and benchmarks that need a real page."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

RULES_KIT = shutil.which("rules-kit", path=Path(sys.executable).parent) or "rules-kit"
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None
)


@dataclass
class Book:
    """A running book."""

    address: str
    process: subprocess.Popen

    def url(self, chapter, view="voila/render"):
        """The address of a chapter, given from the book's folder."""
        page, _, anchor = chapter.partition("#")
        address = self.address.replace("index.ipynb", page).replace("voila/render", view)
        return f"{address}#{anchor}" if anchor else address

    def api(self, path):
        parts = urlsplit(self.address)
        return f"http://{parts.netloc}/api/{path}?{parts.query}"


@contextmanager
def running_book(home, *flags, command=RULES_KIT):
    """The book as `rules-kit` serves it for a reader whose folder is `home`."""
    env = os.environ | {"RULES_KIT_HOME": str(home)}
    arguments = [command, "--no-browser", *flags]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8", env=env) as process:
        try:
            found = next(filter(None, (re.search(r"http://\S+", line) for line in process.stdout)), None)
            assert found, "the book printed no address"
            yield Book(found[0], process)
        finally:
            process.terminate()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def reader(browser, *, width=1280, dark=False, touch=False):
    """A page that can reach loopback alone. `page.faults` lists outside requests and script errors."""
    context = browser.new_context(
        viewport={"width": width, "height": 900}, color_scheme="dark" if dark else "light", has_touch=touch
    )
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.faults = []

    def block(route):
        page.faults.append(f"outside request: {route.request.url}")
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), block)
    page.on("pageerror", lambda error: page.faults.append(f"script error: {error}"))
    try:
        yield page
    finally:
        context.close()


def open_chapter(page, url):
    """Go to a chapter, and wait until each of its cells has run and its widgets are drawn."""
    page.goto(url)
    page.locator(".rk").first.wait_for()
    page.wait_for_function(
        "() => !document.querySelector('.voila-skeleton-container') && "
        "[...document.querySelectorAll('.rk')].every(one => one.querySelector('.rk-scroller'))"
    )


def click_space(exhibit, space, *, touch=False):
    target = exhibit.locator(f'[data-space="{space}"]')
    target.tap() if touch else target.click()
