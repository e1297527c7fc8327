import io
import re

import pytest
from pypdf import PdfReader

from rules_kit import Scenario, drill, exhibit, lesson, quiz
from rules_kit.core.pictures import Sheet
from rules_kit.draw.paper import Line, Paper
from rules_kit.games import GAMES, all_readings, all_rules, drills_of
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.print.pack import on_paper
from tests.driving import Driver, lives_of
from tests.scenes import ODD_NAMES, named
from tests.teach.lessons.evening import LOSES, REACHES, SECRET, WALK, WHERE, three_positions

POINTS = {"A4": (595, 842), "Letter": (612, 792)}
SCREEN_WORDS = re.compile(r"(?i)\b(tap|click)")


def texts(content, paper):
    pdf = PdfReader(io.BytesIO(content))
    sizes = {(round(page.mediabox.width), round(page.mediabox.height)) for page in pdf.pages}
    assert sizes == {POINTS[paper]}
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def printed(driver, paper="A4", what="print"):
    """The text of each page that a print button gives."""
    return texts(driver.press(f"{what}.{paper}").session.state.download.content, paper)


def key_of(driver, paper="A4"):
    return " ".join(printed(driver, paper, "print-key"))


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
def test_a_position_is_one_page_and_its_key_another_file(name):
    board = Driver(exhibit(named(name))).click("C2").press("files")
    (problem,) = printed(board)
    assert name in problem
    assert "C2" in problem
    assert board.live.ruling.verdict not in problem
    assert board.live.ruling.verdict in key_of(board)


def test_a_letter_that_the_font_lacks_is_not_dropped():
    assert "[U+30B4]" in printed(Driver(exhibit(named("ゴジラ"))).press("files"))[0]


@pytest.mark.parametrize("paper", POINTS)
def test_a_pack_has_two_positions_a_page_and_the_key_follows_its_paper(paper):
    page = three_positions()
    first, second = printed(page, paper)
    assert WHERE in first and REACHES in first and LOSES in second
    assert "Distance 3" in first
    assert "Defender Hoag · Bioborg · weapon value 3 · Soldiers 3" in second
    assert SECRET not in first + second
    key = key_of(page, paper)
    assert SECRET in key
    assert "B1 or C1" in key
    assert all_rules()["gamma.battle.loser-popcorn"].title in key


def test_the_key_names_every_right_space_however_many():
    field = WALK.change(
        {"board": {"map": ". . . .\n. . . .\n. . B .\n. . . ."}}
    )  # The building puts D4 four steps off.
    page = Driver(lesson("Open ground", quiz(field, "Tap where it can go.", "reach", answered_by="space")))
    assert "Mark where it can go." in printed(page)[0]
    assert "Any of A1–A4, B1–B4, C1–C2, C4 or D1–D3" in key_of(page)


def test_a_question_too_long_for_its_page_loses_nothing():
    pieces = [
        {"name": f"Monster {number}", "distance": 1 + number, "at": f"A{number}"} for number in range(1, 25)
    ]
    tall = Scenario(
        game="tbs-board",
        question="move",
        board={"size": [3, 24]},
        piece=pieces,
        ask={"piece": "Monster 1", "pace": "walk"},
    )
    long = quiz(tall, "Think hard. " * 40 + "Well?", "reach", answered_by="space")
    pages = printed(Driver(lesson("Long", long, long)))
    assert [page.count("Well?") for page in pages] == [1, 1]
    assert all("Ring a space" in page for page in pages)


@pytest.mark.parametrize("game", GAMES)
def test_a_drill_prints_from_all_its_drills_and_its_key_answers_that_set(game):
    page = Driver(drill(game))
    assert not page.controls["print-key.A4"].enabled
    pages = printed(page, "Letter")
    title, attempts = page.session.state.printed
    assert len(attempts) == 2 * len(pages) >= len(drills_of(game))
    key = key_of(page.set("code", "owls"), "Letter")
    assert title in pages[0] and title in key
    assert all(
        attempt.solved.ruling.steps and on_paper(attempt.problem.prompt) in key for attempt in attempts
    )
    assert not SCREEN_WORDS.search(" ".join([*pages, key]))


def test_each_print_of_a_drill_is_new():
    page = Driver(drill("tbs-board", "tbs-board-reach"))
    sets = [page.press("print.A4").session.state.printed[1] for _ in range(2)]
    assert len({attempt.problem.scenario.to_toml() for one in sets for attempt in one}) == 12


def test_a_key_with_choices_on_its_board_does_not_say_tap():
    titan = {
        "name": "Titan",
        "kind": "monster",
        "side": "red",
        "at": "A1",
        "practice": True,
        "rules": ["Hit & Run"],
    }
    foe = {"name": "Foe", "kind": "monster", "side": "blue", "at": "C1", "practice": True}
    ask = {"attacker": "Titan", "type": "brawl", "target": "Foe", "action": 6, "strikes": [12]}
    brawl = Scenario(
        game="monsterpocalypse",
        question="attack",
        board={"size": [6, 5]},
        piece=[titan, foe],
        ask=ask,
        notes="Tap a space.",
    )
    key = key_of(Driver(exhibit(brawl)).press("files"))
    assert "a choice for Hit & Run" in key
    assert not SCREEN_WORDS.search(key)


@pytest.mark.parametrize(
    ("screen", "paper"),
    [
        ("Tap where it ends.", "Mark where it ends."),
        ("Ben clicked on C2, and taps D2.", "Ben marked C2, and marks D2."),
        ("The Tapir is taped to the tape.", "The Tapir is taped to the tape."),
    ],
)
def test_words_for_a_screen_become_words_for_a_pencil(screen, paper):
    assert on_paper(screen) == paper


def test_a_row_taller_than_a_page_runs_on():
    page, many = Paper("A4", "Tall"), [f"w{number}" for number in range(3000)]
    page.add_page()
    page.sheet(Sheet("Tall", ("Who", "What"), (("Ana", " ".join(many)),)))
    assert re.findall(r"\bw\d+", " ".join(texts(page.finished(), "A4"))) == many


def test_a_card_taller_than_a_page_runs_on():
    ask = {"players": [{"name": "Ben", "order": 6}], "choices": [{"player": "Ben", "do": "mine"}] * 300}
    pages = printed(Driver(exhibit(Scenario(game="gammarauders", question="round", ask=ask))).press("files"))
    assert " ".join(pages).count("Mine") == 300
    assert "Your ruling" in pages[-1]


def test_a_drill_on_grey_paper_says_who_is_on_which_side():
    assert "Red Tank, Ally Blue Foe" in printed(Driver(drill("monsterpocalypse", "monpoc-advance")))[0]


def test_a_word_after_a_long_lead_is_never_split():
    paper = Paper("A4", "Leads")
    paper.add_page()
    paper.lines([Line("Monsterpocalypse", 10, "i " * count) for count in range(55, 80)])
    assert " ".join(texts(bytes(paper.output()), "A4")).count("Monsterpocalypse") == 25
