"""No page shows a ruling that the reader's house rules overturn, unless it says whose rules it keeps."""

import io
import json

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from rules_kit import (
    Scenario,
    before_and_after,
    drill,
    exhibit,
    lesson,
    play,
    quiz,
    reference_sheet,
    sandbox,
    search,
    solve,
)
from rules_kit.book.leanings import leanings
from rules_kit.cli import main
from rules_kit.games import all_readings, all_rules
from rules_kit.starts import start_scenario
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.links import write_link
from rules_kit.teach.carrying import for_the_reader
from rules_kit.teach.problems import SET_AGAIN
from rules_kit.teach.still import still_html
from rules_kit.teach.view import Context, UiEvent
from tests.driving import READING_CHAPTERS, Driver, answer, lives_of

BARRED = {"gamma-veteran-swamp": "barred"}
EVERY_OTHER = {key: reading.choices[-1].value for key, reading in all_readings().items()}
BOG = Scenario(
    game="gammarauders",
    question="move",
    title="Bog",
    board={"grid": "hex", "map": ". S . ."},
    piece=[{"name": "Vet", "kind": "veteran", "side": "Red", "at": "A1"}],
    ask={"piece": "Vet", "to": "D1"},
)
"""The only way to D1 is through the swamp."""


def play_by(house):
    ReaderFolder().change_house_rules(dict.fromkeys(all_readings()) | house)


def back_at(page):
    return page.board("refresh", None)


def reaches(board):
    return board.live.ruling.answer["legal"]


def downloaded(board):
    board.session.send(UiEvent("download"))
    return board.session.state.download.content


def follow_link(house):
    board = Driver(sandbox(BOG.change({"title": "Mine", "ask.to": "A1"})))
    return board.board("shared", write_link(BOG, house))


def test_an_open_exhibit_follows_without_a_tap():
    board = Driver(exhibit(BOG))
    assert reaches(board)
    play_by(BARRED)
    assert not reaches(back_at(board))
    assert board.controls["readings"].label.startswith("Your house rule")


def test_coming_back_keeps_a_notice_and_sends_no_file_twice():
    board = Driver(exhibit(BOG)).press("files").press("save")
    assert "Saved" in back_at(board).notice
    assert back_at(board.press("download")).session.state.download is None


@pytest.mark.parametrize(("theirs", "ours"), [(BARRED, {}), ({}, BARRED)])
def test_a_file_keeps_its_answer_at_another_table_and_offers_that_tables(theirs, ours, tmp_path):
    play_by(theirs)
    file = tmp_path / "bog.toml"
    file.write_bytes(downloaded(Driver(exhibit(BOG))))
    play_by(ours)
    board = Driver(sandbox(BOG)).upload("bog.toml", file.read_bytes())
    assert reaches(board) == (not theirs)
    assert "keeps its own rules, not yours. May Veterans enter swamp?" in board.text("whose")
    assert "This position’s own reading" in board.press("readings").text("read")
    solved = CliRunner().invoke(
        main, ["solve", str(file), "--json", "--house-rules", str(ReaderFolder().house_file)]
    )
    assert json.loads(solved.output)["answer"]["legal"] == (not theirs)
    assert (reaches(board.press("own-rules")), board.text("whose")) == (not ours, "")
    assert reaches(board.press("undo")) == (not theirs)


@pytest.mark.parametrize(("theirs", "ours"), [(BARRED, {}), ({}, BARRED)])
def test_a_links_rules_outlast_undo_and_saving_and_stay_with_its_position(theirs, ours):
    play_by(ours)
    board = follow_link(theirs)
    assert reaches(board) == (not theirs)
    assert solve(Scenario.from_toml(downloaded(board)), ours).answer["legal"] == (not theirs)
    assert reaches(board.upload("plain.toml", BOG.to_toml().encode())) == (not ours)
    assert reaches(board.press("undo")) == (not theirs)
    board.press("files").press("save")
    assert solve(ReaderFolder().open_scenario(*ReaderFolder().scenarios.names()), ours).answer["legal"] == (
        not theirs
    )


def test_a_link_from_a_table_with_the_same_rules_opens_as_it_is():
    play_by(BARRED)
    board = follow_link(BARRED | {"brick-18-pips": "+1"})
    assert (board.live.scenario, board.text("whose")) == (BOG, "")


def test_a_reading_that_is_tried_with_the_chapters_switch_gets_no_notice():
    board = Driver(exhibit(BOG, "readings.gamma-veteran-swamp")).set("readings.gamma-veteran-swamp", "barred")
    assert (reaches(board), board.text("whose")) == (False, "")


def test_a_house_rule_is_not_said_to_change_an_answer_that_reads_the_same():
    walk = Scenario(
        game="gammarauders",
        question="move",
        board={"grid": "hex", "map": ". . S ."},
        piece=[{"name": "Vet", "kind": "veteran", "side": "Red", "at": "A1"}],
        ask={"piece": "Vet", "to": "B1"},
    )
    usual, ours = solve(walk), solve(walk, BARRED)
    assert usual.answer["reach"] != ours.answer["reach"]
    assert (usual.verdict, usual.steps, ours.house_rules) == (ours.verdict, ours.steps, ())
    assert solve(BOG, BARRED).house_rules == ("gamma-veteran-swamp",)


def can_it():
    return quiz(BOG, "Can it?", "legal", (True, "Yes", "It can."), (False, "No", "It cannot."))


def test_an_answered_quiz_is_set_afresh_only_if_its_answer_changes():
    page = Driver(can_it()).press("option.0")
    play_by({"gamma-trade": "map"})
    assert back_at(page).text("correct")
    play_by(BARRED)
    assert (back_at(page).text("correct"), page.notice) == ("", SET_AGAIN)
    assert page.press("option.1").text("correct")


def test_a_lesson_follows_while_it_is_worked_through():
    page = Driver(lesson("Bogs", can_it(), can_it())).press("alone").press("option.0")
    assert page.text("correct")
    play_by(BARRED)
    assert back_at(page).text("correct") == ""
    assert page.press("following").press("option.1").text("correct")


def printed(page, button):
    pdf = PdfReader(io.BytesIO(page.press(button).session.state.download.content))
    return " ".join(word for sheet in pdf.pages for word in sheet.extract_text().split())


@pytest.mark.parametrize(
    ("theirs", "ours", "words"),
    [
        (BARRED, {}, "No, like Soldiers. (You play: Yes, they may)"),
        ({}, BARRED, "Yes, they may. (You play: No, like Soldiers)"),
    ],
)
def test_another_tables_lesson_or_position_says_so_on_paper_and_in_the_editor(theirs, ours, words):
    play_by(theirs)
    their_lesson = Driver(lesson("Bogs", can_it()))
    assert "You play" not in printed(their_lesson, "print.A4") + printed(their_lesson, "print-key.A4")
    files = downloaded(their_lesson), downloaded(Driver(sandbox(BOG)))
    play_by(ours)
    page = Driver(lesson()).upload("bogs.toml", files[0])
    board = Driver(sandbox(BOG)).upload("bog.toml", files[1]).press("files")
    for text in (printed(one, button) for one in (page, board) for button in ("print.A4", "print-key.A4")):
        assert (words in text, "Your house rule" in text) == (True, False)
    assert words in page.press("edit").text("whose")
    assert words in page.press("rework").text("whose")


def test_a_quiz_with_a_reading_of_its_own_says_so():
    pinned = quiz(BOG.change({"readings": BARRED}), "Can it?", "legal")
    assert "No, like Soldiers. (You play: Yes, they may)" in Driver(pinned).text("whose")


def test_an_open_drill_marks_by_the_new_rule():
    def problem(page):
        return page.session.state.attempt.problem

    pages = [Driver(drill("tbs-board", "tbs-board-reach", seed=seed)) for seed in range(6)]
    before = list(map(problem, pages))
    play_by({"tbs-diagonal": "none"})
    changed = 0
    for seed, (page, old) in enumerate(zip(pages, before, strict=True)):
        assert problem(back_at(page)) == problem(Driver(drill("tbs-board", "tbs-board-reach", seed=seed)))
        changed += problem(page).right != old.right
    assert changed
    answer(pages[0], right=True)


def test_a_tap_does_not_answer_a_question_that_has_just_changed():
    page = Driver(quiz(BOG, "Can it?", "legal", (True, "Yes", "It can.")))
    play_by(BARRED)
    assert (page.press("option.0").session.state.attempt.picks, page.notice) == ((), SET_AGAIN)


def test_before_and_after_gives_the_readers_own_ruling():
    page = Driver(before_and_after(BOG, {"Vet.kind": "soldier"}))
    assert page.text("whose") == ""
    play_by(BARRED)
    assert back_at(page).text("whose").endswith(f"At your table: {solve(BOG, BARRED).verdict}")


def test_a_game_follows_until_it_has_begun_and_then_says_that_it_does_not():
    page = Driver(play(start_scenario("monster-tag")))
    play_by({"tbs-diagonal": "none"})
    assert back_at(page).session.state.record.state.house == {"tbs-diagonal": "none"}
    assert page.text("whose") == ""
    while not page.session.state.begun:
        page.press("hint").press("take-hint")
    play_by({})
    assert "This game keeps its own rules" in back_at(page).text("whose")
    assert page.press("sandbox").live._session.state.solved.scenario.get("readings") == {
        "tbs-diagonal": "none"
    }


def test_a_search_hit_gives_the_house_rule_on_each_rule_that_it_overturns():
    page = Driver(search()).set("words", "swamp")
    assert "house rule" not in page.html("hits")
    play_by(BARRED)
    hits = back_at(page).html("hits").split('class="rk-hit"')
    swamp = next(hit for hit in hits if all_rules()["gamma.terrain.swamp"].text[:30] in hit)
    assert "May Veterans enter swamp? No, like Soldiers." in swamp
    assert all(rule in all_rules() for reading in all_readings().values() for rule in reading.also)


def test_a_sheet_lists_its_own_conversions_house_rules_and_marks_what_they_overrule(reader_folder):
    board, bricks, *_ = map(Driver, lives_of("at-the-table/02-reference-sheets", reader_folder))
    play_by({"tbs-diagonal": "none", "brick-past-24": "out"})
    for sheet, listed, other, line in (
        (board, "1. Does a diagonal step", "past 24", "Diagonals† (overruled by house rule 1): a diagonal"),
        (
            bricks,
            "1. What happens to a shot",
            "Does a diagonal",
            "25 or more† (overruled by house rule 1): +2",
        ),
    ):
        (page,) = PdfReader(io.BytesIO(back_at(sheet).press("print.A4").session.state.download.content)).pages
        for text in (sheet.text("sheet"), " ".join(page.extract_text().split())):
            assert (listed in text, other in text, line in text, text.count("overruled")) == (
                True,
                False,
                True,
                1,
            )


def test_a_sheet_that_names_no_readings_is_marked_by_its_rules():
    play_by(BARRED)
    lines = [("gamma.move.veteran", "Veteran: swamp too."), ("gamma.move.soldier", "Soldier: 3.")]
    text = Driver(reference_sheet("gammarauders", "Ours", "", {"Moving": lines})).text("sheet")
    assert "Veteran (overruled by house rule 1): swamp too." in text
    assert "Soldier: 3." in text


@pytest.mark.full
@pytest.mark.parametrize("chapter", [name for name in READING_CHAPTERS if "simulated" not in name])
def test_no_reading_changes_a_stored_exhibit_but_those_that_it_lists(chapter, reader_folder):
    for live in lives_of(chapter, reader_folder):
        app, context = live._app, live._session.context
        play_by({})
        stored = still_html(live._session.still())
        listed = leanings(app, live._session.state)
        play_by({key: value for key, value in EVERY_OTHER.items() if key not in listed})
        assert still_html(app.still(app.start(context), context)) == stored, repr(live)[:200]


def test_a_rule_that_only_a_lesson_plays_by_is_not_called_yours():
    play_by(BARRED)
    ruling = solve(BOG, BARRED)
    assert for_the_reader(ruling, Context()).house_rules == ("gamma-veteran-swamp",)
    play_by({})
    assert for_the_reader(ruling, Context()).house_rules == ()
