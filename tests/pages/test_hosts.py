"""The book under plain JupyterLab, as JupyterHub and Binder run it, beside a user's other notebooks."""

import re
import time

import nbformat
import pytest
from playwright.sync_api import expect

from rules_kit.book.pairs import WIDGET_VIEW
from rules_kit.chapters import rule_homes
from rules_kit.store.folder import ReaderFolder
from tests.browser import in_lab, open_chapter, press, reader, run_all
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]
MOVEMENT = "toy-battle/01-movement.ipynb"
FAR_RULE = "monpoc.faq.fling-incubator"
"""It is near the end of another game's chapter."""
BUTTON = "import ipywidgets\nipywidgets.Button(description='Mine')"


def notebook_of(*cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return notebook


def write(hub, name, *cells):
    """Store a notebook, named from the book's folder, and give its address."""
    nbformat.write(notebook_of(*cells), hub.home.parent / "notebooks" / name)
    return hub.url(name)


def anchor_in_lab(page, anchor):
    return page.locator(f'.jp-NotebookPanel:visible :is([data-jupyter-id="{anchor}"], [id="{anchor}"])')


def wait_until(page, is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def test_the_frame_searches_lands_on_a_rule_and_keeps_a_tick_below_the_servers_address(hub, browser):
    with reader(browser) as page:
        refused = []
        page.on("response", lambda reply: reply.status >= 400 and refused.append(reply.url))
        page.goto(hub.address.replace("voila/render", "rulebook").replace("index.ipynb", "search"))
        page.locator(".book-question input").first.fill("vets swamp")
        page.locator(".rk-hit", has_text="Veteran").first.get_by_role("link").click()
        page.wait_for_url(re.compile("/user/ada/voila/render/notebooks/gammarauders/.*#gamma"))
        page.locator(".rk-verdict").last.wait_for()
        expect(page.locator(f'[id="{page.url.partition("#")[2]}"]')).to_be_in_viewport()
        page.evaluate("book.bookmarks.change({ tick: book.settings.path })")
        wait_until(page, lambda: ReaderFolder(hub.home).bookmarks().done)
        page.goto(hub.url(f"{MOVEMENT}#{FAR_RULE}"), wait_until="commit")
        page.wait_for_url(re.compile(rule_homes()[FAR_RULE].chapter))
        assert (refused, page.faults) == ([], [])


@pytest.mark.parametrize("name", ["../dashboard.ipynb", "dashboard.ipynb"], ids=["outside", "among chapters"])
def test_a_users_other_notebook_keeps_voilas_own_page_and_is_saved_as_it_is(hub, browser, name):
    with reader(browser) as page:
        page.goto(write(hub, name, BUTTON))
        expect(page.locator("#rendered_cells").get_by_role("button", name="Mine")).to_be_visible()
        expect(page.locator("#book-main")).to_have_count(0)
        notebook = notebook_of(BUTTON)
        notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", {WIDGET_VIEW: {"model_id": "a"}})]
        address = hub.url(name, "api/contents")
        assert page.request.put(address, data={"type": "notebook", "content": notebook}).ok
    assert WIDGET_VIEW in (hub.home.parent / "notebooks" / name).read_text("utf-8")


def test_in_jupyterlab_a_rule_link_opens_its_rule_in_place_and_a_chapter_saves_clean(hub, browser):
    with reader(browser) as page:
        in_lab(page, hub, MOVEMENT)
        board = run_all(page)
        with page.expect_response(lambda reply: reply.request.method == "PUT" and "contents" in reply.url):
            page.keyboard.press("Control+s")
        saved = (hub.home.parent / "notebooks" / MOVEMENT).read_text("utf-8")
        assert '"language_info"' in saved, "JupyterLab adds this when it saves"
        assert WIDGET_VIEW not in saved

        page.set_viewport_size({"width": 1500, "height": 800})
        page.evaluate("window.sameWindow = true")
        press(board, re.compile("Why"))
        link = board.locator(".rk-cite a").first
        rule = link.get_attribute("href").partition("#")[2]
        link.click()
        expect(anchor_in_lab(page, rule)).to_be_in_viewport()
        far = f"../{rule_homes()[FAR_RULE].chapter}#{FAR_RULE}"
        link.evaluate("(link, address) => link.setAttribute('href', address)", far)
        link.click()
        expect(anchor_in_lab(page, FAR_RULE)).to_be_in_viewport()
        page.get_by_role("link", name="the same before the errata").click()  # This one is in the prose.
        expect(anchor_in_lab(page, "attack-timing")).to_be_in_viewport()
        assert page.evaluate("window.sameWindow")
        assert len(page.context.pages) == 1


def test_a_mistake_in_a_readers_cell_shows_its_message_and_the_later_cells_run(hub, browser):
    cells = ["from rules_kit import *\ndrill('<b>chess</b>')", "1 +* 2", "gorgo", "raise KeyError", "6 * 7"]
    with reader(browser, width=390) as page:
        page.goto(write(hub, "mistakes.ipynb", *cells))
        expect(page.locator(".jp-OutputArea-output")).to_have_text(
            [
                re.compile(r'^That scenario does not work: there is no game "<b>chess</b>"'),
                re.compile(r"^There is a mistake in this cell.*\sSyntaxError: invalid syntax \(line 1\)$"),
                re.compile(r"^There is a mistake in this cell.*\sNameError: name 'gorgo' is not defined$"),
                re.compile(r"^There is a mistake in this cell.*\sKeyError$"),
                "42",
            ]
        )
        assert page.locator("#book-main pre").evaluate_all("all => all.every(one => one.scrollWidth <= 390)")


@pytest.mark.parametrize(
    ("says", "loaded"),
    [("rules_kit, gammarauders", "(True, True, False)"), ("gammarauders", "(False, False, False)")],
)
def test_the_book_and_its_game_load_ahead_of_a_first_cell_that_names_them(hub, browser, says, loaded):
    first = f"import sys  # {says}\nearly = {{name.partition('.')[2] for name in sys.modules}}"
    second = (
        "'widgets.panel' in early, 'games.gammarauders.ui.game' in early, "
        "'games.monsterpocalypse' in early  # rules_kit"
    )
    with reader(browser) as page:
        page.goto(write(hub, "early.ipynb", first, second))
        expect(page.locator("#book-main .jp-OutputArea-output")).to_have_text(loaded)


def test_leaving_a_page_at_any_moment_ends_its_kernel_and_logs_no_fault(hub, browser):
    log = hub.home.parent / "jupyter.log"
    earlier = log.stat().st_size
    endless = write(hub, "endless.ipynb", "import rules_kit\n'Begun'", "while True: pass")
    with reader(browser) as page:
        for address, shown in (
            (hub.url(MOVEMENT), "h1"),
            (hub.url(MOVEMENT), "#jupyter-config-data"),
            (endless, ".jp-OutputArea-output"),
        ):
            page.goto(address, wait_until="commit")
            page.locator(shown).first.wait_for(state="attached")
            page.goto("about:blank")
            wait_until(page, lambda: hub.api("kernels") == [])
        open_chapter(page, hub.url(MOVEMENT))
        open_chapter(page, hub.address)
        wait_until(page, lambda: len(hub.api("kernels")) == 1)
    assert re.findall(r"Traceback.*|\[E .*|\] 40\d .*", log.read_bytes()[earlier:].decode()) == []
