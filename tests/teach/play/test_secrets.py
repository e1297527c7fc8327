"""What leaves the Play page while hands are hidden."""

from tests.games.gammarauders.ui.test_whole_game import duel, page


def test_the_sandbox_shows_no_weapon_until_a_player_has_taken_the_screen(tmp_path):
    def weapons(driver):
        scenario = driver.press("sandbox").session.state.solved.scenario
        return [scenario.get(f"{name}.weapon_name") for name in ("Elvin", "Rex")]

    driver = page(duel(), tmp_path, people=2)
    assert weapons(driver) == ["face-down weapon"] * 2
    assert weapons(driver.press("way-back").press("sit")) == ["Buzz Saw", "face-down weapon"]
