"""Whatever a reader leaves on a sandbox, a game or a lesson is there when they come back."""

import json
import shutil
from random import Random

import pytest

from rules_kit import exhibit, lesson, play, quiz, sandbox
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.links import pack, unpack
from tests.driving import Driver, lives_of
from tests.support import ROOT
from tests.teach.lessons.evening import SECRET, SHOT, WALK, WHERE, add, three_positions
from tests.teach.play.test_play_page import DUEL, advance, let_the_book_play, record, space_of


def board(*visits, scenario=WALK, **page):
    return Driver(sandbox(scenario)).attach(*visits, **page)


def put(page, space):
    if not page.session.state.tool:
        page.press("edit")
    return page.drag("Gorgo", space)


def gorgo(page):
    return page.session.state.solved.scenario.get("Gorgo.at")


def memo_files():
    return sorted((ReaderFolder().folder / "drafts").glob("*/*"))


def test_a_sandbox_comes_back_with_its_undo_and_what_reset_goes_to():
    put(put(board(), "C1"), "E1")
    page = board()
    assert (gorgo(page), page.notice, page.picture.editing) == ("E1", "Back as you left it.", True)
    assert [gorgo(page.press("undo")) for _ in range(2)] == ["C1", "A1"]
    assert not page.controls["undo"].enabled
    assert gorgo(put(page, "D1").press("reset")) == "A1"
    assert gorgo(board().press("undo")) == "D1"


def test_a_files_comments_and_any_text_come_back():
    text = f"# Ask Ben about the forest.\n{WALK.change({'title': 'Gämes </script>'}).to_toml()}"
    board().press("files").upload("mine.toml", text.encode())
    assert "# Ask Ben" in board().session.state.solved.scenario.to_toml()


def test_only_the_same_cell_of_the_same_chapter_in_a_browser_takes_it_up():
    fresh = repr(sandbox(WALK))
    put(board(), "E1")
    assert gorgo(board(chapter="another")) == "A1"
    assert gorgo(board(scenario=WALK.change({"Gorgo.distance": 4}))) == "A1"
    assert repr(sandbox(WALK)) == fresh
    assert gorgo(put(Driver(sandbox(WALK)), "D1")) == "D1"  # No browser, so it keeps nothing either.
    assert gorgo(board(chapter="a later edition/a chapter")) == "E1"


def test_a_board_that_the_readers_code_has_set_is_left_alone():
    put(board(), "E1")
    live = sandbox(WALK)
    live.scenario = WALK.change({"Gorgo.at": "C1"})
    assert gorgo(Driver(live).attach()) == "C1"


def test_looking_writes_nothing_and_an_example_starts_afresh():
    board().press("why").press("files")
    put(Driver(exhibit(WALK)).attach(), "E1")
    assert memo_files() == []


def test_two_tabs_each_get_their_own_back_and_a_new_tab_gets_the_latest():
    left, right = board("left"), board("right")
    put(left, "C1"), put(right, "D1"), put(left, "E1")
    assert [gorgo(board("again", tab)) for tab in ("left", "right")] == ["E1", "D1"]
    assert gorgo(board("new")) == "E1"


def test_a_copy_of_a_tab_does_not_write_over_the_first():
    put(board("first"), "C1")
    put(board("copy", "first"), "D1")
    assert gorgo(board("reloaded", "first")) == "C1"


def test_reloading_often_neither_fills_the_folder_nor_pushes_another_tab_out():
    put(board("idle"), "F1")
    visits = []
    for number in range(20):
        visits.insert(0, f"visit {number}")
        put(board(*visits), "CD"[number % 2] + "1")
    assert len(memo_files()) == 3
    assert gorgo(board("back", "idle")) == "F1"
    for number in range(20):
        put(board(), "CD"[number % 2] + "1")
    assert len(memo_files()) == 8


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "written": 1, "memo": "1.AAAA"}'])
def test_a_damaged_memo_is_kept_aside_and_the_page_still_opens(text):
    put(board("one"), "E1")
    memo_files()[0].write_text(text, encoding="utf-8")
    page = board()
    assert (gorgo(page), "one.damaged-1.json" in page.notice) == ("A1", True)
    assert (board().notice, [path.read_text("utf-8") for path in memo_files()]) == ("", [text])


def test_a_later_editions_memo_is_left_as_it_is():
    put(board("one"), "E1")
    later = json.dumps({"format": 99})
    memo_files()[0].write_text(later, encoding="utf-8")
    assert gorgo(put(board("two"), "C1")) == "C1"
    assert memo_files()[0].read_text("utf-8") == later


def test_a_memo_that_cannot_be_written_says_so_and_loses_nothing(reader_folder):
    reader_folder.mkdir()
    (reader_folder / "drafts").write_text("in the way", encoding="utf-8")
    page = put(board(), "E1")
    assert (gorgo(page), "A reload would lose this" in page.notice) == ("E1", True)


def test_a_memo_that_is_too_large_says_why(monkeypatch):
    page = board()
    monkeypatch.setattr("rules_kit.core.limits.RECORD_BYTES", 1000)
    page.press("files").set("name", Random(1).randbytes(1000).hex())
    assert page.notice.endswith("could not be kept: it would be over 1 kB. You can download it.")


def test_a_sandbox_and_the_game_played_on_from_it_both_come_back():
    page = advance(let_the_book_play(board(scenario=DUEL).press("play-on")), "D2")
    played = record(page)
    page = board(scenario=DUEL)
    assert record(page) == played
    assert page.press("way-back").session.state.solved.scenario.get("Titan.at") == "A2"
    page = board(scenario=DUEL)
    assert record(page.press("way-back")) == played
    page.press("way-back").press("play-on")
    assert record(board(scenario=DUEL).press("table").press("earlier")) == played


def test_a_games_position_in_the_sandbox_comes_back_with_the_way_to_the_game():
    page = advance(let_the_book_play(Driver(play(DUEL)).attach()), "D2")
    page.press("sandbox").press("edit").drag("Titan", "F2")
    page = Driver(play(DUEL)).attach()
    assert page.live._session.state.solved.scenario.get("Titan.at") == "F2"
    assert space_of(page.press("way-back"), "Titan") == "D2"


def spoil(part, key, change):
    """Alter the only memo, as a change to the rules might, and give its file's new text."""
    (path,) = memo_files()
    file = json.loads(path.read_text("utf-8"))
    memo = json.loads(unpack(file["memo"], "1", 10**7))
    memo[part][key] = change(memo[part][key])
    path.write_text(json.dumps(file | {"memo": pack(json.dumps(memo), "1")}), encoding="utf-8")
    return path.read_text("utf-8")


def too_far(text):
    assert 'to = "D2"' in text
    return text.replace('to = "D2"', 'to = "H1"')


def played_on():
    page = board("one", scenario=DUEL).press("edit").drag("Gloom", "H2")
    return advance(let_the_book_play(page.press("play-on")), "D2")


def test_a_sandbox_comes_back_without_a_game_that_no_longer_replays():
    played_on()
    spoilt = spoil("game", "record", too_far)
    page = board("two", "one", scenario=DUEL)
    assert page.live.scenario.get("Gloom.at") == "H2"
    assert page.notice.startswith("The game that you left here could not be opened. Move ")
    assert page.notice.endswith("It is kept as one.damaged-1.json. The rest is back as you left it.")
    assert "way-back" not in page.controls
    page = board("three", "two", "one", scenario=DUEL)
    assert (page.notice, page.live.scenario.get("Gloom.at")) == ("Back as you left it.", "H2")
    assert page.press("undo").live.scenario.get("Gloom.at") == "I2"
    assert memo_files()[0].read_text("utf-8") == spoilt


def test_a_game_comes_back_without_a_sandbox_that_is_damaged():
    played = record(played_on())
    spoil("board", "now", lambda _: None)
    page = board(scenario=DUEL)
    assert (record(page), page.notice.startswith("The board that you left here")) == (played, True)


def test_a_game_comes_back_without_the_one_before_it():
    played = record(advance(let_the_book_play(played_on().press("way-back").press("play-on")), "C2"))
    spoil("game", "earlier", too_far)
    page = board(scenario=DUEL)
    assert (record(page), page.notice.startswith("The earlier game that")) == (played, True)


def test_a_position_that_was_taken_from_a_game_outlasts_that_game():
    page = advance(let_the_book_play(Driver(play(DUEL)).attach()), "D2")
    page.press("sandbox").press("edit").drag("Titan", "F2")
    spoil("game", "record", too_far)
    page = Driver(play(DUEL)).attach()
    assert page.session.state.solved.scenario.get("Titan.at") == "F2"
    assert space_of(page.press("way-back"), "Titan") == "A2"


def test_a_game_that_was_all_there_was_starts_afresh():
    advance(let_the_book_play(Driver(play(DUEL)).attach("one")), "D2")
    spoil("game", "record", too_far)
    page = Driver(play(DUEL)).attach()
    assert (space_of(page, "Titan"), page.notice.endswith("as one.damaged-1.json.")) == ("A2", True)


def test_the_seats_are_kept_before_a_game_has_begun():
    Driver(play(DUEL)).attach().set("seat.1", "person")
    assert Driver(play(DUEL)).attach().controls["seat.1"].value == "person"


def test_a_game_of_another_kind_opens_on_any_play_page(reader_folder):
    saved = advance(let_the_book_play(Driver(play(DUEL))), "D2").press("files").press("download")
    page = Driver(lives_of("play/pod-war", reader_folder)[0]).press("files")
    assert space_of(page.upload("duel.toml", saved.session.state.download.content), "Titan") == "D2"


@pytest.mark.parametrize("start", ["tiny-town", "monster-tag", "pod-war"])
def test_a_reload_at_any_moment_of_a_game_keeps_its_moves_its_dice_and_its_coach(start, reader_folder):
    def kept(page):
        state = page.session.state
        return state.record, state.fallen, state.binding, state.coached

    page, dice = Driver(lives_of(f"play/{start}", reader_folder)[0]).attach(), Random(1)
    for _ in range(12):
        for _ in range(dice.randint(2, 5)):
            offered = [name for name in page.controls if name.startswith("action.") and dice.random() < 0.5]
            ways = [
                name for name in ("go-on", "skip", *offered, "take-hint", "hint") if name in page.controls
            ]
            if page.controls[ways[0]].enabled:
                page.press(ways[0])
        if page.session.state.begun:
            left, page = kept(page), Driver(lives_of(f"play/{start}", reader_folder)[0]).attach()
            assert kept(page) == left
    assert len(record(page).nodes) > 3


def test_a_question_that_is_half_typed_comes_back_and_is_gone_once_added():
    Driver(exhibit(SHOT)).attach().press("add-to-lesson").set("prompt", "How far?").set("private", SECRET)
    form = Driver(exhibit(SHOT)).attach()
    assert (form.controls["prompt"].value, form.controls["private"].value) == ("How far?", SECRET)
    assert "now has 1 position" in form.press("add").notice
    assert "prompt" not in Driver(exhibit(SHOT)).attach().controls


def test_a_form_that_is_put_away_in_the_visit_that_opened_it_leaves_no_file():
    form = Driver(exhibit(SHOT)).attach().press("add-to-lesson")
    assert len(memo_files()) == 1
    form.press("cancel")
    assert memo_files() == []


@pytest.mark.parametrize("other", [["second"], ["copy", "first"]])
def test_a_tab_that_puts_a_form_away_leaves_it_to_the_tab_that_began_it(other):
    Driver(exhibit(SHOT)).attach("first").press("add-to-lesson").set("prompt", "How far?")
    Driver(exhibit(SHOT)).attach(*other).press("cancel")
    assert "prompt" not in Driver(exhibit(SHOT)).attach("reloaded", *other).controls
    assert Driver(exhibit(SHOT)).attach("again", "first").controls["prompt"].value == "How far?"


def test_removing_a_lessons_last_position_can_be_undone_after_a_reload():
    add(WALK, WHERE, "space", "reach")
    Driver(lesson()).attach().press("edit").press("remove")
    assert Driver(lesson()).attach().press("undo").text("positions") == WHERE


def test_an_unfinished_position_comes_back_though_another_page_has_renamed_its_lesson():
    three_positions().attach().press("edit").press("rework").press("edit").drag("Gorgo", "C1")
    Driver(lesson()).press("tidy").set("new-name", "Friday").press("rename-file")
    kept = Driver(lesson()).attach().press("keep").session.state.course.lesson
    assert kept.puzzles[0].scenario.get("Gorgo.at") == "C1"


def test_a_lesson_in_the_editor_comes_back_with_its_undo_and_its_unfinished_position():
    page = three_positions().attach().press("edit").set("prompt", "Where to?")
    page.press("rework").press("edit").drag("Gorgo", "C1")
    page = Driver(lesson()).attach()
    assert page.session.state.board.solved.scenario.get("Gorgo.at") == "C1"
    assert page.press("cancel").controls["prompt"].value == "Where to?"
    assert page.press("undo").controls["prompt"].value == WHERE


def test_a_class_keeps_the_answers_that_it_has_given():
    three_positions().attach().set("new-learners", "Ada, Ben").press("present").click("D1")
    page = Driver(lesson()).attach()
    assert page.text("point") == "Ben, your answer?"
    assert page.click("C1").press("reveal").text("given").splitlines() == ["✗ D1: Ada", "✓ C1: Ben"]


def test_a_lesson_comes_back_with_what_another_page_has_added_since():
    three_positions().attach().press("edit")
    add(WALK, "A fourth?", "space", "reach")
    assert Driver(lesson()).attach().text("positions").splitlines()[-1] == "A fourth?"


def test_the_memos_of_format_1_open(reader_folder):
    shutil.copytree(ROOT / "tests/formats/drafts-1", reader_folder / "drafts")
    page = board(scenario=DUEL, chapter="sample")
    assert page.controls["prompt"].value == "Who wins?"
    assert space_of(page.press("cancel"), "Titan") == "D2"
    assert page.press("way-back").session.state.solved.scenario.get("Gloom.at") == "H2"
    assert page.press("undo").session.state.solved.scenario.get("Gloom.at") == "I2"
    page = Driver(lesson("Sample", quiz(WALK, WHERE, "reach", answered_by="space"))).attach(chapter="sample")
    assert page.press("reveal").text("given") == "✗ D1: Guest"
