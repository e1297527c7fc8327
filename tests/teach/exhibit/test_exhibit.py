"""The exhibit, worked through its real widgets."""

import re

import ipywidgets.widgets.widget
import pytest

from rules_kit import Scenario, ScenarioError, control, exhibit, sandbox
from rules_kit.games import GAMES, find_game, find_ui
from rules_kit.store.folder import ReaderFolder
from rules_kit.teach.exhibit.app import Exhibit
from rules_kit.teach.session import OUR_FAULT
from tests.driving import Driver
from tests.scenes import ODD_NAMES, ODDS, SHOT_AT_18, WALK, WALK_REACH, named, walk
from tests.support import ROOT


def reach(driver):
    return driver.live.ruling.answer["reach"]


def put(driver, space):
    """Put Gorgo on a space by hand."""
    return driver.press("edit").set("tools", "move").drag("Gorgo", space).press("edit")


@pytest.fixture
def board():
    controls = ("ask.pace", "Gorgo.distance", "Gorgo.powers.swim", "board.grid", "readings.tbs-diagonal")
    return Driver(exhibit(WALK, *controls, paint="FW")).press("more")


def test_each_kind_of_control_changes_the_ruling(board):
    assert reach(board) == WALK_REACH
    assert board.set("ask.pace", "run").live.ruling.answer["allowance"] == 5
    assert board.set("piece.0.distance", 4).live.ruling.answer["allowance"] == 6
    assert board.set("piece.0.powers.swim", True).live.ruling.answer["prone"] in ([], ())
    assert reach(board.set("readings.tbs-diagonal", "none"))["C2"] == 5
    assert board.set("board.grid", "hex").scene.grid.kind == "hex"
    assert board.press("reset").live.scenario == walk()


def test_a_stroke_of_paint_is_one_step_to_undo(board):
    board.press("edit").set("tool", "paint:F").board("brush", ["B1", "A2"])
    assert reach(board) == {"A1": 0, "B1": 2, "A2": 2}
    assert reach(board.press("undo")) == WALK_REACH


def test_one_pull_of_a_slider_is_one_step_to_undo(board):
    for distance in (4, 5, 6):
        board.set("piece.0.distance", distance)
    assert board.press("undo").live.scenario == walk()


def test_undo_takes_back_a_reset(board):
    assert board.set("ask.pace", "run").press("reset").press("undo").widget("ask.pace").value == "run"


def test_save_asks_before_replacing_and_open_sets_every_control(board):
    board.set("ask.pace", "run").press("files").set("name", "mine").press("save")
    assert "already have" in board.set("piece.0.distance", 5).press("save").notice
    assert ReaderFolder().open_scenario("mine").get("Gorgo.distance") == 3
    board.press("replace").press("reset").set("open", "mine")
    assert (board.widget("ask.pace").value, board.widget("piece.0.distance").value) == ("run", 5)


def test_a_download_opens_again_with_its_comments(board):
    file = put(board, "B1").press("files").press("download").session.state.download
    assert file.content.decode() == WALK.replace('"A1"', '"B1"') + '\n[readings]\ntbs-diagonal = "one"\n'
    assert board.press("reset").upload(file.name, file.content).live.scenario.get("Gorgo.at") == "B1"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "not UTF-8"),
        (WALK.replace('"square"', '"round"').encode(), '"round"'),
        (b"#" * 300_000, "256 kB"),
    ],
    ids=["picture", "wrong word", "too large"],
)
def test_a_bad_file_gets_one_message_and_the_board_keeps_what_it_had(board, content, cause):
    before = board.set("ask.pace", "run").live.scenario
    assert board.upload("mine.toml", content).notice.startswith('Could not open "mine.toml"')
    assert cause in board.notice
    assert board.live.scenario == before


def test_a_file_of_another_game_opens_in_any_exhibit(board):
    board.upload("odds.toml", ODDS.to_toml().encode())
    assert (board.scene, str(board.live.ruling.answer["hit_chance"])) == (None, "5/12")
    assert board.press("undo").live.scenario == walk()


def test_a_failing_handler_gives_a_plain_message_fails_the_suite_and_the_next_click_works(board, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr(Exhibit, "update", lambda *_: 1 / 0)
        board.set("ask.pace", "run")
    assert (board.notice, board.widget("ask.pace").value) == (OUR_FAULT, "walk")
    assert board.set("ask.pace", "run").live.ruling.answer["allowance"] == 5


def test_a_misspelt_control_is_refused_without_a_traceback():
    with pytest.raises(ScenarioError, match='Did you mean "distance"') as refusal:
        exhibit(WALK, control("Gorgo.distanse"))
    assert len(refusal.value._render_traceback_()) == 1


def test_the_widget_count_is_flat(board):
    def live_widgets():
        for _ in range(20):
            put(board, "E1").click("D2").press("files").press("files").press("reset")
        return len(ipywidgets.widgets.widget._instances)

    assert live_widgets() == live_widgets()


def test_redrawing_a_chart_leaves_no_figures_and_prints_nothing(capfd):
    from matplotlib._pylab_helpers import Gcf

    odds = Driver(exhibit(ODDS, control("ask.action", span=(1, 30)), show="odds"))
    for dice in range(1, 31):
        odds.set("ask.action", dice)
    assert (Gcf.get_all_fig_managers(), capfd.readouterr().err) == ([], "")


def test_house_rules_reach_an_open_exhibit_and_its_own_reading_wins():
    shot = Driver(
        exhibit(
            SHOT_AT_18.change({"ask.pips": 17}), control("ask.pips", span=(0, 30)), "readings.brick-18-pips"
        )
    )
    ReaderFolder().change_house_rules({"brick-18-pips": "+1"})
    shot.set("ask.pips", 18)
    assert (shot.live.ruling.answer["modifier"], shot.live.ruling.house_rules) == (1, ("brick-18-pips",))
    assert shot.controls["readings"].label.startswith("Your house rule")
    assert "Your house rule changed this answer" in shot.press("readings").text("read")
    shot.set("readings.brick-18-pips", "0")
    assert (shot.live.ruling.answer["modifier"], shot.live.ruling.house_rules) == (0, ())


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_stays_text(name):
    bundle = exhibit(named(name))._repr_mimebundle_()
    assert name in bundle["text/plain"]
    assert not re.search(r"<b>A|</script|\$[^<]*\$", re.sub(r'alt="[^"]*"', "", bundle["text/html"]))


def test_code_can_read_set_and_watch_the_position(board):
    seen = []
    board.live.on_change(lambda scenario: seen.append(scenario.get("Gorgo.at")))
    put(board, "E1").press("files")
    board.live.scenario = walk().change({"Gorgo.at": "d1"})
    assert (seen, board.scene.tokens[0].spaces) == (["E1", "D1"], ("D1",))


def test_a_sandbox_adds_renames_resizes_and_removes():
    box = Driver(sandbox(WALK)).press("edit")
    box.set("tools", "add").click("E2").set("piece.1.name", "Zed")
    assert box.live.scenario.get("ask.piece") == "Gorgo"
    box.set("selected", "Gorgo").set("piece.0.name", "Mr. G").set("piece.0.distance", 1)
    assert (box.live.scenario.get("ask.piece"), reach(box)) == ("Mr. G", {"A1": 0, "B1": 1, "A2": 1})
    assert "Two pieces" in box.set("piece.0.name", "Zed").notice
    assert "Zed" in box.press("board-settings").set("board.columns", "3").notice
    assert "100" in box.set("board.rows", "101").notice
    box.set("tools", "remove").click("E2").set("board.columns", "3").set("board.rows", "3")
    assert box.scene.grid.rows == ((".", ".", "F"), (".", "B", "W"), (".", ".", "."))
    assert box.click("A1").text("fault").startswith("Put a piece on the board")


def work_every_input(box):
    """Each input is taken, or refused with a message, and one Undo takes it back."""
    start = box.live.scenario
    if "more" in box.controls and "more" not in box.session.state.unfolded:
        box.press("more")
    for one in [one for one in box.controls.values() if one.id.startswith(("ask.", "piece.", "action."))]:
        if one.kind == "button":
            box.press(one.id)
        elif one.kind == "choice":
            box.set(one.id, one.options[-1][0])
        else:
            box.set(one.id, {"switch": not one.value, "number": one.span[1], "text": "3"}[one.kind])
        if box.live.scenario != start:
            assert box.press("undo").live.scenario == start


@pytest.mark.parametrize("game", GAMES)
def test_a_sandbox_can_ask_every_question_and_work_every_input(game):
    rules = find_game(game)
    empty = Scenario(
        game=game, question=next(iter(rules.questions)), board={"grid": rules.grids[0], "size": [12, 8]}
    )
    box = Driver(sandbox(empty))
    spaces = [f"{column}{row}" for row in "147" for column in "ACEGIK"]
    for stock, space in zip(find_ui(game).stock, spaces, strict=False):
        assert not box.set("tool", f"add:{stock}").click(space).notice
        work_every_input(box)
    box.press("edit")
    for question in rules.questions:
        work_every_input(box.set("question", question))
        assert box.click("B2").live.ruling or box.text("fault")


def test_a_sandbox_counts_the_words_of_a_list_that_may_repeat():
    box = Driver(sandbox((ROOT / "tests/cases/gammarauders/escort.toml").read_text("utf-8"))).press("edit")
    box.press("more")
    box.set("piece.0.escort.soldier", 3).set("piece.0.escort.gamma-jet", 0)
    assert box.live.scenario.get("Mover.escort") == ["hover-tank", "soldier", "soldier", "soldier"]
