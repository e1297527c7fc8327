"""After one visit the site needs no host, and a new export takes the place of the one that was kept."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from rules_kit.store.links import write_link
from tests.browser import RULES_KIT, QuietHandler, download, press, reader, serving
from tests.scenes import SHOT_AT_18

pytestmark = pytest.mark.full
CACHES = "caches.keys().then(names => names.length)"


def wait_until_kept(page):
    expect(page.locator(".book-offline")).to_contain_text("works offline", timeout=90_000)
    page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")


def test_after_one_visit_pages_python_and_printing_work_with_the_host_stopped(live_root, browser):
    with reader(browser, width=390, offline_copy=True) as page:
        with serving(live_root) as address:
            page.goto(f"{address}club/rules.html")
            wait_until_kept(page)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.clearBrowserCache")
        page.goto(f"{address}club/")
        expect(page.locator(".book-game").first).to_be_visible()
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert devtools.send("Page.getAppManifest")["errors"] == []
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        page.goto(f"{address}club/shared.html?from=chat#{write_link(SHOT_AT_18, {})}")
        board = page.locator(".rk")
        expect(board.locator(".rk-verdict")).to_be_visible(timeout=90_000)
        press(board, re.compile("Save, open"))
        assert download(board, "Print (A4 PDF)").startswith(b"%PDF")
        assert page.faults == []


def test_a_new_export_takes_over_only_when_whole_and_an_open_page_keeps_its_own_files(browser, tmp_path):
    chapters, site, refused = tmp_path / "chapters", tmp_path / "host/our clüb", []

    def export(title):
        chapters.mkdir(exist_ok=True)
        (chapters / "index.md").write_text(f"# {title}\n", "utf-8")
        subprocess.run([RULES_KIT, "export", site, "--chapters", chapters], check=True, capture_output=True)

    class Host(QuietHandler):
        def do_GET(self):
            return self.send_error(503) if self.path.endswith(tuple(refused)) else super().do_GET()

    export("Monday")
    with reader(browser, offline_copy=True) as page, serving(site.parent, Host) as address:
        page.goto(f"{address}our clüb/index.html")
        wait_until_kept(page)
        export("Friday")
        refused.append("pages.bin")
        page.reload()
        expect(page.locator(".book-offline")).to_contain_text("error 503")
        expect(page.locator("h1")).to_have_text("Monday")

        refused.clear()
        page.reload()
        expect(page.get_by_role("alert")).to_contain_text("renewed")
        anchors = page.evaluate("fetch(book.settings.anchors).then(reply => reply.text())")
        assert "Monday" in anchors and "Friday" not in anchors
        assert page.evaluate(CACHES) == 2
        page.get_by_role("button", name="Reload").click()
        expect(page.locator("h1")).to_have_text("Friday")
        page.evaluate(
            f"async () => {{ while (await {CACHES} > 1) await new Promise(requestAnimationFrame); }}"
        )
        assert page.faults == []
