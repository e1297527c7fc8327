"""Saving, opening, renaming and deleting from the page, and two pages on one lesson."""

import pytest

from rules_kit import lesson, play, sandbox
from rules_kit.store import shelf
from rules_kit.store.folder import ReaderFolder
from rules_kit.store.links import write_link
from rules_kit.store.shelf import Shelf
from tests.driving import Driver
from tests.duel import DUEL, SAMPLE
from tests.scenes import WALK, walk
from tests.teach.lessons.evening import LOSES, REACHES, WHERE, three_positions


def downtown():
    return Driver(sandbox(walk(title="Downtown"))).press("files")


def test_a_scenario_that_is_opened_is_saved_under_its_own_name_and_title():
    ReaderFolder().scenarios.write("Friday night", walk(title="Downtown").to_toml(), replace=False)
    board = downtown().set("open", "Friday night")
    assert (board.controls["name"].value, board.text("title")) == ("Friday night", "Friday night")
    board.set("ask.pace", "run").press("save").press("replace")
    saved = ReaderFolder().open_scenario("Friday night")
    assert (saved.get("title"), saved.get("ask.pace")) == ("Friday night", "run")
    assert ReaderFolder().scenarios.names() == ["Friday night"]


def test_a_typed_name_is_the_title_even_where_no_file_could_have_it():
    board = downtown().set("name", "Who wins?").press("save")
    assert board.text("title") == downtown().set("open", "Who wins").text("title") == "Who wins?"


def test_the_name_of_a_file_outlasts_reset_but_not_undoing_its_opening():
    board = downtown().upload("Friday night.toml", WALK.encode())
    assert board.set("ask.pace", "run").press("reset").controls["name"].value == "Friday night"
    assert board.press("undo").press("undo").press("undo").controls["name"].value == "Downtown"


@pytest.mark.parametrize("way_back", ["undo", "reset"])
def test_a_typed_name_is_still_the_title_of_an_earlier_position(way_back):
    board = downtown().set("ask.pace", "run").set("name", "Friday night").press(way_back)
    assert (board.controls["name"].value, board.text("title")) == ("Friday night", "Friday night")
    assert board.live.scenario == walk(title="Friday night")


def test_a_typed_name_leaves_the_board_that_was_open_before_as_it_was():
    board = downtown().upload("mine.toml", walk(title="Uptown").to_toml().encode())
    assert board.set("name", "Friday night").press("undo").text("title") == "Downtown"


def test_a_game_that_is_gone_back_to_has_its_name_even_after_a_reload():
    page = Driver(play(DUEL)).attach().press("files").upload("Friday night.toml", SAMPLE.encode())
    page.upload("Sunday.toml", SAMPLE.encode())
    page = Driver(play(DUEL)).attach().press("files").press("table")
    assert page.press("earlier").controls["name"].value == "Friday night"
    assert page.press("earlier").controls["name"].value == "Sunday"


def test_a_link_opens_with_nothing_to_undo():
    board = downtown().board("shared", write_link(walk(), {}))
    assert not board.controls["undo"].enabled
    assert board.set("ask.pace", "run").press("undo").live.scenario.get("Gorgo.at") == "A1"


def test_a_link_that_has_lost_all_of_its_tail_says_so():
    assert "cut short" in downtown().board("shared", "").notice


def test_a_game_is_saved_and_opened_by_name():
    page = Driver(play(DUEL)).press("files").upload("The final.toml", SAMPLE.encode()).press("save")
    assert "already have" in page.press("save").notice
    other = Driver(play(DUEL)).press("files").set("open", "The final")
    assert other.session.state.record == page.session.state.record
    assert other.press("download").session.state.download.name == "The final.toml"


@pytest.fixture(params=["scenarios", "games", "lessons"])
def saved(request):
    """A page that has saved "Friday" beside a damaged file, and its folder."""
    if request.param == "lessons":
        page, files = (
            three_positions().press("edit").set("title", "Friday").press("cover"),
            Shelf(ReaderFolder()),
        )
    else:
        page = downtown() if request.param == "scenarios" else Driver(play(DUEL)).press("files")
        page, files = page.set("name", "Friday").press("save"), getattr(ReaderFolder(), request.param)
    files.write("Torn", "[oops", replace=False)
    return page.press("tidy"), files


def test_a_saved_thing_is_renamed_and_the_page_follows(saved):
    page, files = saved
    assert [name for name, _ in page.controls["tidied"].options] == ["", "Friday", "Torn"]
    assert "already have" in page.set("new-name", "torn").press("rename-file").notice
    assert page.set("new-name", "Sunday").press("rename-file").notice == '"Friday" is now "Sunday".'
    assert (files.names(), files.read("Torn")) == (["Sunday", "Torn"], b"[oops")
    assert files.kind == "lesson" or page.controls["name"].value == "Sunday"
    assert (
        files.kind == "game" or page.text("title") == page.board("open", "Sunday").text("title") == "Sunday"
    )


@pytest.mark.parametrize(("name", "left"), [("Friday", "Torn"), ("Torn", "Friday")])
def test_deleting_asks_first(saved, name, left):
    page, files = saved
    assert "cannot be undone" in page.set("tidied", name).press("delete").notice
    page.press("delete").press("no-delete").board("yes-delete", None)
    assert files.names() == ["Friday", "Torn"]
    assert page.press("delete").press("yes-delete").notice.startswith(f'Deleted "{name}"')
    assert files.names() == [left]


def two_editors():
    return three_positions().press("edit"), Driver(lesson()).press("edit")


def on_the_shelf(part="prompt"):
    return [getattr(puzzle, part) for puzzle in Shelf(ReaderFolder()).open("My lesson").puzzles]


def test_two_pages_may_change_different_parts_of_a_position_that_one_has_moved():
    one, other = two_editors()
    one.set("prompt", "Where now?").press("later")
    other.set("private", "Count aloud.")
    assert (on_the_shelf(), on_the_shelf("notes")) == (
        [REACHES, "Where now?", LOSES],
        ["", "Count aloud.", ""],
    )


def test_when_two_pages_change_the_same_words_both_are_kept():
    one, other = two_editors()
    one.set("prompt", "Mine?")
    assert "Another page" in other.set("prompt", "Yours?").notice
    assert on_the_shelf() == ["Mine?", "Yours?", REACHES, LOSES]
    assert "cannot be undone" in one.press("undo").notice


def test_when_two_pages_change_the_same_board_both_are_kept():
    one, other = (page.press("rework") for page in two_editors())
    one.set("ask.pace", "run").press("keep")
    other.board("scenario", walk()).press("keep")
    assert [scenario.get("ask.pace") for scenario in on_the_shelf("scenario")] == ["run", "walk", None, None]


@pytest.mark.parametrize(
    ("event", "prompts"),
    [(("remove", None), [REACHES, LOSES]), (("private", "Hm."), [WHERE, REACHES, LOSES])],
)
def test_a_position_that_another_page_removed_is_not_taken_for_the_next(event, prompts):
    one, other = two_editors()
    one.press("remove")
    assert "Another page" in other.board(*event).notice
    assert on_the_shelf() == prompts


def test_the_editor_does_not_parse_a_file_that_it_wrote(monkeypatch):
    page = three_positions().press("edit")
    monkeypatch.setattr(shelf, "read_lesson", None)
    page.set("prompt", "Where now?").board("choose", "1").set("private", "Slowly.")
    assert on_the_shelf("notes")[1] == "Slowly."
