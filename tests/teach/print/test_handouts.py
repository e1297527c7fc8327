import io

import pytest
from pypdf import PdfReader

from rules_kit import drill, exhibit
from rules_kit.games import GAMES, all_readings
from rules_kit.store.folder import ReaderFolder
from tests.driving import Driver, lives_of
from tests.scenes import ODD_NAMES, named

POINTS = {"A4": (595, 842), "Letter": (612, 792)}


def printed(driver, paper="A4"):
    """The text of each page that a print button gives."""
    pdf = PdfReader(io.BytesIO(driver.press(f"print.{paper}").session.state.download.content))
    assert {(round(page.mediabox.width), round(page.mediabox.height)) for page in pdf.pages} == {
        POINTS[paper]
    }
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


@pytest.mark.parametrize("paper", POINTS)
def test_a_reference_sheet_is_one_page_even_with_every_house_rule(paper, reader_folder):
    ReaderFolder().change_house_rules(
        {key: reading.choices[-1].value for key, reading in all_readings().items()}
    )
    sheets = [
        printed(Driver(live), paper) for live in lives_of("at-the-table/02-reference-sheets", reader_folder)
    ]
    assert [len(pages) for pages in sheets] == [1, 1, 1, 1]
    assert "May Veterans enter swamp? No" in sheets[2][0]
    assert "Veterans" not in sheets[3][0]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_scenario_prints_with_its_answer_on_a_page_of_its_own(name):
    board = Driver(exhibit(named(name))).click("C2").press("files")
    problem, key = printed(board)
    assert name in problem
    assert "C2" in problem
    assert board.live.ruling.verdict in key
    assert board.live.ruling.verdict not in problem


def test_a_letter_that_the_font_lacks_is_not_dropped():
    assert "[U+30B4]" in printed(Driver(exhibit(named("ゴジラ"))).press("files"))[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_drill_set_prints_with_a_separate_key(game):
    pages = printed(Driver(drill(game)), "Letter")
    first_key = next(number for number, page in enumerate(pages) if page.startswith("Answer key"))
    assert " 6. " in " ".join(["", *pages[:first_key]])
    assert "Problem 1:" not in "".join(pages[:first_key])
    assert "Problem 6:" in "".join(pages[first_key:])
