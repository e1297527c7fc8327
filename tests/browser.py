"""Starts the book and Chromium, for the tests and benchmarks that need a real page."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import expect, sync_playwright

from rules_kit.chapters import book_folder

RULES_KIT = shutil.which("rules-kit", path=Path(sys.executable).parent) or "rules-kit"
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None
)
_DIRECT = build_opener(ProxyHandler({}))
_WATCH_KERNEL = Path(__file__).with_name("watch_kernel.js")
_BAR = 60
"""How many pixels at the top of the window the book's bar may cover."""
expect.set_options(timeout=30_000)


@dataclass
class Book:
    """A running book."""

    address: str
    home: Path
    process: subprocess.Popen

    def url(self, chapter, view="voila/render"):
        """The address of a chapter, given from the book's folder."""
        page, _, anchor = chapter.partition("#")
        address = self.address.replace("index.ipynb", page).replace("voila/render", view)
        return f"{address}#{anchor}" if anchor else address

    def api(self, path, method="GET"):
        base = re.split("/voila/render/|/lab/tree/", self.address)[0]
        address = f"{base}/api/{path}?{urlsplit(self.address).query}"
        with _DIRECT.open(Request(address, method=method)) as reply:
            return json.loads(reply.read() or "null")

    def end_kernels(self):
        for kernel in self.api("kernels"):
            try:
                self.api(f"kernels/{kernel['id']}", "DELETE")
            except HTTPError as error:
                if error.code != 404:  # A page that has just closed ends its own kernel.
                    raise


@contextmanager
def _server(arguments, home, **streams):
    settings = TemporaryDirectory(ignore_cleanup_errors=True)  # No saved workspace, and nothing trusted.
    env = os.environ | dict.fromkeys(("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"), settings.name)
    env["RULES_KIT_HOME"] = str(home)
    with settings, subprocess.Popen(arguments, encoding="utf-8", env=env, **streams) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(timeout=30)
            except subprocess.TimeoutExpired:
                # Plain Jupyter may never exit, if it is stopped in mid-request.
                process.kill()


@contextmanager
def running_book(home, *flags, command=RULES_KIT):
    """The book as `rules-kit` serves it for a reader whose folder is `home`."""
    arguments = [command, "--no-browser", "--port", "0", *flags]  # Any free port, unless a flag names one.
    with _server(arguments, home, stdout=subprocess.PIPE) as process:
        found = next(filter(None, (re.search(r"http://\S+", line) for line in process.stdout)), None)
        assert found, "the book printed no address"
        yield Book(found[0], Path(home), process)


@contextmanager
def stock_jupyter(root, *, python=sys.executable):
    """Plain JupyterLab as a hub runs it, with the book in `root/notebooks` and its log in `jupyter.log`."""
    shutil.copytree(book_folder(), root / "notebooks")
    home, log = root / "monster-rulebook", root / "jupyter.log"
    arguments = [python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    arguments += [f"--ServerApp.root_dir={root}", "--ServerApp.base_url=/user/ada/"]
    arguments += ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    arguments += ["--LabApp.extension_manager=readonly"]  # These three would ask the internet.
    with log.open("wb") as stream, _server(arguments, home, stderr=stream) as process:
        while not (found := re.search(r"(http://\S+/)lab(\?token=\w+)\s", log.read_text("utf-8", "replace"))):
            assert process.poll() is None, log.read_text("utf-8", "replace")
            time.sleep(0.1)
        yield Book(f"{found[1]}voila/render/notebooks/index.ipynb{found[2]}", home, process)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def reader(browser, *, width=1280, dark=False, touch=False, motion=False, offline_copy=False):
    """A page that can reach loopback alone. `page.faults` lists outside requests and script errors.

    It asks for reduced motion unless told otherwise, since a tap during an animation only skips ahead.
    Without `offline_copy` the site's service worker is blocked, since it fetches the whole site.
    """
    context = browser.new_context(
        viewport={"width": width, "height": 844 if width < 600 else 900},
        color_scheme="dark" if dark else "light",
        has_touch=touch,
        reduced_motion="no-preference" if motion else "reduce",
        service_workers="allow" if offline_copy else "block",
    )
    context.set_default_timeout(60_000)
    context.add_init_script(path=_WATCH_KERNEL)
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
    page.locator(".rk, .book-docked .book-question").first.wait_for()  # A glossary has only a search box.
    page.wait_for_function(
        "() => !document.querySelector('.book-exhibit > div:first-child:empty, .book-waiting') && "
        "[...window.cellsWithWidgets].every(cell => "
        "!document.querySelector(`[cell-index='${cell}']:not(:has(.jupyter-widgets))`)) && "
        "[...document.querySelectorAll('.book-exhibit')]"
        ".every(one => !/Loading widget|Drawing the chart/.test(one.textContent)) && "
        "[...document.querySelectorAll('.rk')].every(one => one.querySelector('.rk-scroller'))"
    )


def in_lab(page, book, chapter):
    """Open a chapter in JupyterLab, tall enough that it draws every cell."""
    page.set_viewport_size({"width": 1500, "height": 2400})
    page.goto(book.url(chapter, "lab/tree") + "&reset")
    expect(page.locator(".jp-Notebook img.rk-still").first).to_be_visible()
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
    board = page.locator(".rk:has(.rk-board)").first
    board.locator("[data-piece]").first.wait_for()
    return board


def wait_for_kernel(page):
    """Wait until all that was done to the widgets is answered, for an answer can move things on the page."""
    page.wait_for_function(
        "() => window.unanswered.size === 0 && !document.querySelector('.rk[aria-busy=true]')"
    )


def _click(target, touch):
    wait_for_kernel(target.page)
    if touch:
        target.tap()
    else:
        target.click()


def click_space(exhibit, space, *, touch=False):
    _click(exhibit.locator(f'[data-space="{space}"]'), touch)


def press(exhibit, label, *, touch=False):
    _click(exhibit.get_by_role("button", name=label, exact=isinstance(label, str)).first, touch)


def field(exhibit, label):
    """The box or list under a label."""
    return (
        exhibit.locator(".rk-control", has=exhibit.page.get_by_text(label, exact=True))
        .locator("input, select")
        .first
    )


def answer_any(drill):
    """Tap an answer, right or wrong."""
    if drill.locator(".rk-at-options button").count():
        _click(drill.locator(".rk-at-options button").first, True)
    else:
        click_space(drill, "C2", touch=True)


def problems_tried(drill):
    return sum(map(int, re.findall(r"\d+ of (\d+)", drill.locator(".rk-at-scores").inner_text())))


def upload(exhibit, name, content):
    with exhibit.page.expect_file_chooser() as chooser:
        press(exhibit, "Open a file…")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def download(exhibit, label):
    with exhibit.page.expect_download() as file:
        press(exhibit, label)
    return Path(file.value.path()).read_bytes()


def middle(exhibit, space):
    target = exhibit.locator(f'[data-space="{space}"]')
    target.scroll_into_view_if_needed()
    if target.bounding_box()["y"] < _BAR:
        target.evaluate("space => space.scrollIntoView({ block: 'center' })")
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(exhibit, start, end, *, touch=False):
    page = exhibit.page
    wait_for_kernel(page)
    middle(exhibit, end)
    (x1, y1), (x2, y2) = middle(exhibit, start), middle(exhibit, end)
    if touch:
        return swipe(page, (x1, y1), (x2, y2))
    page.mouse.move(x1, y1)
    page.mouse.down()
    page.mouse.move(x2, y2, steps=12)
    return page.mouse.up()


def swipe(page, start, end, *, steps=8, held=None):
    """Drag a finger. Its events carry their own times, so a busy machine makes the same gesture.

    With `held`, it first rests until that part of the page shows.
    """
    finger, began = page.context.new_cdp_session(page), time.time() - 0.4

    def touch(kind, seconds, points):
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "timestamp": began + seconds, "touchPoints": points}
        )

    (x1, y1), (x2, y2) = start, end
    touch("touchStart", 0, [{"x": x1, "y": y1}])
    if held:
        expect(held).to_be_visible()
    for step in range(1, steps + 1):
        part = step / steps
        touch("touchMove", step * 0.02, [{"x": x1 + (x2 - x1) * part, "y": y1 + (y2 - y1) * part}])
    touch("touchEnd", 0.4, [])  # It rests first: leaving at speed is a fling, which swallows the next tap.


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder, handler=QuietHandler):
    """The address of a plain web host on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()
