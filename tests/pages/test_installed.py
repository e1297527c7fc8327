"""The wheel, in an empty environment outside the checkout."""

import json
import os
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.browser import click_space, open_chapter, reader, running_book, stock_jupyter
from tests.driving import CHAPTERS
from tests.selection import STARTS_KERNELS
from tests.support import ROOT


@pytest.mark.full
@STARTS_KERNELS
def test_the_wheel_opens_the_whole_book(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], check=True)
    venv.create("empty", with_pip=True)
    programs = tmp_path / "empty" / ("Scripts" if os.name == "nt" else "bin")
    install = [programs / "python", "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    simulate = [programs / "rules-kit", "simulate", "tiny-town", "--games", "1", "--json"]
    assert json.loads(subprocess.run(simulate, check=True, capture_output=True).stdout)["turns"] > 0
    with running_book(tmp_path / "reader", command=programs / "rules-kit") as book, reader(browser) as page:
        (edition,) = book.home.iterdir()
        assert [name for name in CHAPTERS if not (edition / f"{name}.ipynb").is_file()] == []
        open_chapter(page, book.address)
        board = page.locator(".rk").last
        click_space(board, "B2")
        expect(board.locator(".rk-verdict")).to_contain_text("B2 in 1")
        assert page.faults == []
    with stock_jupyter(tmp_path / "hub", python=programs / "python") as book, reader(browser) as page:
        for chapter in (
            "toy-battle/06-brickfield",
            "gammarauders/05-battles",
            "monsterpocalypse/05-attack-timing",
        ):
            open_chapter(page, book.url(f"{chapter}.ipynb"))
            expect(page.locator(".rk-verdict").first).to_be_visible()
        assert page.faults == []
