"""What goes wrong for readers of widget notebooks, tried in real Chromium."""

import os
import re
import socket
from urllib.error import HTTPError
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from rules_kit.book.pairs import WIDGET_VIEW
from rules_kit.chapters import rule_homes
from tests.browser import (
    Book,
    click_space,
    download,
    drag,
    field,
    in_lab,
    open_chapter,
    press,
    reader,
    run_all,
    running_book,
    swipe,
    upload,
    wait_for_kernel,
)
from tests.scenes import ODD_NAMES, named
from tests.selection import STARTS_KERNELS

pytestmark = [pytest.mark.full, STARTS_KERNELS]
MOVEMENT = "toy-battle/01-movement.ipynb"
OWN = "at-the-table/03-your-own-scenario.ipynb"


def gorgo_is_on(exhibit, space):
    expect(exhibit.locator('[data-piece="Gorgo"]')).to_have_attribute("data-spaces", f'["{space}"]')


def first_board(page, book):
    open_chapter(page, book.url(MOVEMENT))
    return page.locator(".rk").first


def test_a_busy_port_gets_a_working_address_that_needs_its_token(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with running_book(tmp_path, "--port", str(port), "--lab") as book:
            address = urlsplit(book.address)
            assert (address.hostname, address.path[:9]) == ("127.0.0.1", "/lab/tree")
            assert address.port != port
            assert book.api("kernels") == []
            with pytest.raises(HTTPError, match="403"):
                Book(book.address.split("?")[0], tmp_path, book.process).api("kernels")


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_the_board_takes_clicks_drags_and_paint(book, browser, touch):
    with reader(browser, width=390 if touch else 1280, touch=touch) as page:
        board = first_board(page, book)
        click_space(board, "D3", touch=touch)
        expect(board.locator(".rk-verdict")).to_contain_text("reaches D3 in 2")
        gorgo_is_on(board, "D3")
        press(board, "Undo", touch=touch)
        gorgo_is_on(board, "B3")
        drag(board, "B3", "G2", touch=touch)
        expect(board.locator(".rk-verdict")).to_contain_text("Too far")
        gorgo_is_on(board, "B3")
        drag(board, "B3", "E2", touch=touch)
        gorgo_is_on(board, "E2")

        wait_for_kernel(page)
        handle = board.locator(".noUi-handle")
        handle.scroll_into_view_if_needed()
        x, y = handle.bounding_box()["x"] + 12, handle.bounding_box()["y"] + 12
        if touch:
            swipe(page, (x, y), (385, y))
        else:
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(1270, y, steps=40)
            page.mouse.up()
        expect(board.locator(".rk-verdict")).to_contain_text("of 6")

        park = page.locator(".rk").nth(1)
        press(park, "✎ Edit and paint", touch=touch)
        press(park, "Water", touch=touch)
        expect(park.locator(".mod-active", has_text="Water")).to_be_visible()
        drag(park, "E1", "H1", touch=touch)
        for space in ("E1", "F1", "G1", "H1"):
            expect(park.locator(f'[data-space="{space}"]')).to_have_attribute("data-says", f"{space}, water")


def test_over_twenty_redraws_one_picture_shows_and_no_control_moves(book, browser):
    with reader(browser) as page:
        board = first_board(page, book)
        board.scroll_into_view_if_needed()
        layouts = set()
        for space in [f"{column}{row}" for column in "ABCDE" for row in "1245"]:
            click_space(board, space)
            expect(board.locator(".rk-verdict")).to_contain_text(space)
            expect(board.locator(".rk-upper > svg")).to_have_count(1)
            parts = board.locator(".rk-board, select, .noUi-target, .rk-is-chips")
            place = "one => [one.getBoundingClientRect().x, one.getBoundingClientRect().y + scrollY]"
            layouts.add(str(parts.evaluate_all(f"all => all.map({place})")))
        assert len(layouts) == 1


def test_a_dead_kernel_says_how_to_resume_and_saved_work_survives(book, browser):
    with reader(browser) as page:
        board = first_board(page, book)
        drag(board, "B3", "E2")
        press(board, re.compile("Save, open"))
        press(board, "Save")
        expect(board).to_contain_text("Saved as")
        wait_for_kernel(page)
        book.end_kernels()
        click_space(board, "A1")
        expect(board.get_by_role("alert")).to_contain_text("Reload this page")
        board = first_board(page, book)
        press(board, re.compile("Save, open"))
        field(board, "Open a saved scenario").select_option(index=1)
        gorgo_is_on(board, "E2")


def files_go_out_and_come_back(board):
    drag(board, "B3", "E2")
    gorgo_is_on(board, "E2")
    press(board, re.compile("Save, open"))
    saved = download(board, "Download")
    press(board, "Reset")
    upload(board, "huge.toml", b"#" * 20_000_000)
    expect(board).to_contain_text("The most allowed is 256 kB")
    gorgo_is_on(board, "B3")
    upload(board, "mine.toml", saved)
    gorgo_is_on(board, "E2")
    for name in ODD_NAMES[:2]:
        upload(board, "odd.toml", named(name).to_toml().encode())
        for part in (".rk-title", ".rk-verdict", ".rk-upper"):
            expect(board.locator(part)).to_contain_text(name)
    assert download(board, "Print (A4 PDF)").startswith(b"%PDF")


def test_files_go_out_and_come_back_in_the_readers_view(book, browser):
    with reader(browser) as page:
        files_go_out_and_come_back(first_board(page, book))


@pytest.mark.parametrize(
    "rule", ["tbs.board.building.no-stopping", "gamma.faq.own-mine", "monpoc.faq.fling-incubator"]
)
def test_a_link_to_a_rule_lands_on_it(book, browser, rule):
    with reader(browser) as page:
        open_chapter(page, book.url(f"{rule_homes()[rule].chapter}#{rule}"))
        top = f"document.getElementById('{rule}').getBoundingClientRect().top"
        page.wait_for_function(f"scrollY > 0 && {top} >= 0 && {top} < innerHeight")


def test_in_jupyterlab_a_chapter_shows_untrusted_runs_keeps_its_keys_and_saves_clean(book, browser):
    stored = next(book.home.glob(f"*/{MOVEMENT}"))
    os.utime(stored, (stored.stat().st_atime, stored.with_suffix(".md").stat().st_mtime + 60))
    sources = [cell.source for cell in nbformat.read(stored, 4).cells]
    with reader(browser) as page:
        in_lab(page, book, MOVEMENT)
        assert page.locator("img.rk-still").first.evaluate("picture => picture.naturalWidth") > 0
        board = run_all(page)
        board.locator(".rk-board").focus()
        for key in ("a", "x", "d", "d", "1", "m", "Enter"):
            page.keyboard.press(key)
        for key in ("ArrowRight", "ArrowDown", "Enter"):
            page.keyboard.press(key)
        gorgo_is_on(board, "C4")
        press(board, "Reset")
        gorgo_is_on(board, "B3")
        files_go_out_and_come_back(board)
        with page.expect_response(lambda reply: reply.request.method == "PUT" and "contents" in reply.url):
            page.keyboard.press("Control+s")
        assert [fault for fault in page.faults if "outside" in fault] == []
    assert [cell.source for cell in nbformat.read(stored, 4).cells] == sources
    assert WIDGET_VIEW not in stored.read_text("utf-8")


def test_a_readers_own_notebook_shows_every_output_of_a_cell_in_order(book, browser):
    code = "import ipywidgets as w\ndisplay(w.Button(description='One'), 2, w.Button(description='Three'))"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    own = next(book.home.glob("*/index.ipynb")).with_name("mine.ipynb")
    nbformat.write(notebook, own)
    with reader(browser) as page:
        page.goto(book.url(own.name))
        expect(page.locator(".jp-OutputArea-output")).to_have_text(["One", "2", "Three"])
    own.unlink()


def test_your_own_scenario_opens_with_its_code_and_its_slider_moves_the_board(book, browser):
    with reader(browser) as page:
        open_chapter(page, book.address)
        assert (
            page.get_by_role("link", name="Your own scenario").get_attribute("href").startswith("/lab/tree/")
        )
        in_lab(page, book, OWN)
        expect(page.locator(".jp-CodeCell .cm-content").first).to_contain_text("solve(swamp)")
        board = run_all(page)
        page.locator(".widget-slider .noUi-handle").press("ArrowRight")
        press(board, re.compile("Why"))
        expect(board.locator(".rk-steps")).to_contain_text("With Distance 4")
