"""Python starts from a host that is careless or unwell, or the page says why it cannot."""

from collections import Counter
from threading import Event

import pytest
from playwright.sync_api import expect

from rules_kit.store.links import write_link
from rules_kit.web import FOLDER
from tests.browser import QuietHandler, reader, serving
from tests.scenes import SHOT_AT_18

pytestmark = pytest.mark.full
PAGE = f"club/shared.html#{write_link(SHOT_AT_18, {})}"


def poor_host(faults, asked, over):
    """`faults` lists, for a file's name, what goes wrong with each request for it in turn."""

    class Host(QuietHandler):
        def guess_type(self, path):
            return "text/plain" if "/runtime/" in self.path else super().guess_type(path)

        def do_GET(self):
            name = self.path.rpartition("/")[2]
            asked[name] += 1
            fault = faults[name].pop(0) if faults.get(name) else None
            if fault is None:
                super().do_GET()
            elif fault == 503:
                self.send_error(503)
            else:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(b"<h1>Please sign in to the club's Wi-Fi</h1>")
                if fault == "stall":
                    over.wait()

    return Host


def test_a_wrong_type_a_503_a_wrong_page_and_a_stall_are_got_past_without_a_tap(live_root, browser):
    faults = {"pyodide.asm.wasm": [503, "stall"], "python_stdlib.zip": ["wrong page"], "pyodide.js": [503]}
    asked, over = Counter(), Event()
    with serving(live_root, poor_host(faults, asked, over)) as address, reader(browser, width=390) as page:
        try:
            page.goto(address + PAGE)
            expect(page.locator(".rk-verdict")).to_be_visible(timeout=120_000)
        finally:
            over.set()
        assert [asked[name] for name in faults] == [3, 2, 2]


def test_a_fault_that_lasts_is_explained_on_the_first_screen_and_can_be_tried_again(live_root, browser):
    faults = {"site.js": [503], "worker.js": [503], "pyodide.asm.wasm": [503] * 3}
    with (
        serving(live_root, poor_host(faults, Counter(), Event())) as address,
        reader(browser, width=390) as page,
    ):
        page.goto(address + PAGE)
        page.get_by_role("alert").get_by_role("button", name="Reload").click()
        for reason in ("one of its scripts could not be loaded", "error 503 for pyodide.asm.wasm"):
            expect(page.get_by_text(reason)).to_be_in_viewport(ratio=1)
            page.get_by_role("button", name="Try again").click()
        expect(page.locator(".rk-verdict")).to_be_visible(timeout=90_000)
        expect(page.locator(".book-failure")).to_have_count(0)


def test_a_worker_that_never_answers_or_cannot_run_python_is_given_up(live_site, browser):
    refusing = "WebAssembly.instantiateStreaming = async () => { throw new Error('out of memory'); };\n"
    with reader(browser) as page:
        page.clock.install()
        page.context.route(
            "**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body="")
        )
        with page.expect_worker():
            page.goto(live_site("shared.html"))
        page.clock.fast_forward("02:00")
        expect(page.locator(".book-failure")).to_contain_text("stopped answering")

        page.context.route(
            "**/worker.js",
            lambda route: route.fulfill(
                content_type="text/javascript", body=refusing + (FOLDER / "worker.js").read_text("utf-8")
            ),
        )
        page.get_by_role("button", name="Try again").click()
        expect(page.locator(".book-failure")).to_contain_text("short of memory")
