"""What every start on the Play page owes a newcomer, who taps the wrong things and listens to the coach."""

from dataclasses import replace
from random import Random

import pytest

from rules_kit.core.moves import Move
from rules_kit.matches.state import State
from rules_kit.teach.play.flow import book_moves
from rules_kit.teach.view import Group
from tests.driving import Driver, lives_of

QUICK = ["tiny-town", "monster-tag", "brick-tag"]


def slow(*starts):
    return [pytest.param(start, marks=pytest.mark.full) for start in starts]


def opened(start, folder):
    return Driver(lives_of(f"play/{start}", folder)[0])


def go_on(page):
    """One more move, as the book would make it."""
    if "hint" in page.controls and page.session.state.is_open_to_taps:
        page.press("hint")
    return page.press("take-hint") if page.session.state.is_open_to_taps else page.board("tick", 1)


def on_offer(page):
    """All that the reader could do next. A refused tap may add what else it could have meant."""
    actions = next(one for one in page.session.blocks if isinstance(one, Group) and one.id == "actions")
    buttons = [one for one in actions.controls if not one.id.startswith("instead.")]
    overlay, state = page.scene.overlay, page.session.state
    marked = [place.name for place in page.picture.places], overlay.targets, page.scene.held
    return buttons, marked, page.text("status"), page.text("coach"), state.record, state.board.solved.scenario


def tap_at_random(page, random):
    tokens = [token for token in page.scene.tokens if token.spaces]
    figure = random.choice([token for token in tokens if not token.is_floor] or tokens)
    space = random.choice(list(page.scene.grid.spaces))
    if random.random() < 0.25:
        return page.drag(figure.name, space)
    return page.click(random.choice([space, figure.spaces[0]]))


@pytest.mark.parametrize("start", [*QUICK, *slow("pod-war", "starter-city")])
def test_a_refused_tap_gives_its_reason_and_rule_and_leaves_all_on_offer(start, tmp_path):
    page, random, refusals = opened(start, tmp_path), Random(start), 0
    for turn in range(10):
        while not page.session.state.is_open_to_taps and not page.session.state.record.state.winner:
            page.press("skip")
        if "set-up" in page.controls and turn:
            page.press("set-up")
        if turn % 3 == 2 and "hint" in page.controls and page.session.state.is_open_to_taps:
            page.press("hint")
        for _ in range(4):
            if not page.session.state.is_open_to_taps:
                break
            before = on_offer(page)
            board = tap_at_random(page, random).session.state.board
            assert board.solved.ruling and not board.solved.is_refused
            if page.notice:
                assert on_offer(page) == before
            elif board.last and board.last.is_refused:
                refusals += 1
                assert on_offer(page) == before
                assert "Not allowed" in page.html("verdict")
                assert "rk-cite" in page.html("steps")
        go_on(page)
    assert refusals >= 3


def test_a_tap_on_a_far_enemy_leaves_the_spawn_point_marked(tmp_path):
    page = opened("tiny-town", tmp_path).board("tick", 1).click("K8")
    assert "beyond its RNG 3" in page.html("verdict")
    assert [place.name for place in page.picture.places] == ["A2"]
    assert page.click("A2").text("moves") == "Spawns Cy on A2"


@pytest.mark.parametrize("start", [*QUICK, *slow("pod-war")])
def test_the_coach_is_silent_while_the_book_plays(start, tmp_path):
    page, heard = opened(start, tmp_path), {True: set(), False: set()}
    for _ in range(12):
        if not page.session.state.record.state.winner:
            heard[page.session.state.waits_for_the_book].add(page.text("coach"))
            go_on(page)
    assert heard[True] == {""}
    assert heard[False] - {""}


def test_tiny_towns_coach_explains_collisions_and_earning(tmp_path):
    page, heard = opened("tiny-town", tmp_path), ""
    while not page.session.state.record.state.winner:
        heard += go_on(page).text("coach")
    assert "1 for the crash" in heard
    assert "2 for a building" in heard
    assert heard.endswith("go on to the starter city.")


def test_tags_move_list_tells_of_a_car_that_survives(tmp_path):
    record = opened("monster-tag", tmp_path).session.state.record

    def told(roll):
        move = Move("move", {"piece": "Gorgo", "pace": "run", "to": "A2", "rolls": [roll]})
        return record.with_move(move).nodes[-1].told

    assert told(2) == "Gorgo to A2 and fails to crush A2: 0 points"  # A tie with its toughness.
    assert told(3) == "Gorgo to A2 and crushes A2: 1 point"


def test_a_forced_roll_is_ruled_on_once_before_its_dice_and_once_after(tmp_path, monkeypatch):
    page, ruled, rule_on = opened("starter-city", tmp_path), [], State.rule_on
    monkeypatch.setattr(State, "rule_on", lambda state, move: ruled.append(move) or rule_on(state, move))
    spec, record = page.session.app.spec, page.session.state.record
    state = book_moves(spec, page.session.app.opening(replace(record, nodes=(), current=0)))
    assert state.record.nodes[0].faces
    assert ruled.count(record.start.forced) == ruled.count(state.record.nodes[0].move) == 1
