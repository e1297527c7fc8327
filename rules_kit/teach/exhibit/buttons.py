"""What any game's button does when it is pressed."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from rules_kit.core import limits
from rules_kit.core.errors import ScenarioError
from rules_kit.core.play import Chance
from rules_kit.core.scenario import Scenario
from rules_kit.core.ui import Button
from rules_kit.games import position_of, solve

from ..rolls import Fallen
from .edits import redrafted

_TOO_MANY = f"It would leave more than {limits.PIECES} pieces."


class Pressed(NamedTuple):
    """Where a button leads, the dice that it rolled, and the scenario whose deed it carried out."""

    scenario: Scenario
    fallen: Fallen
    done: Scenario | None


def press(button: Button, scenario: Scenario, house: Mapping[str, str], random: Random) -> Pressed:
    scenario = redrafted(scenario, button.draft(random) if callable(button.draft) else button.draft)
    fallen: Fallen = ()
    done = None
    for _ in range(button.rolls):
        waiting_for = solve(scenario, house).needs
        if not isinstance(waiting_for, Chance):
            break
        faces = [random.choice(die.faces) for die in waiting_for.dice]
        fallen += tuple(zip(waiting_for.dice, faces, strict=True))
        scenario = scenario.change(waiting_for.enter(faces))
    if button.carries_out:
        ruling = solve(scenario, house)
        if ruling.after is None:
            why = ruling.verdict if ruling.needs or not ruling.answer.get("legal", True) else _TOO_MANY
            raise ScenarioError(f"that cannot be carried out. {why}")
        done, scenario = scenario, ruling.after
    if button.then:
        scenario = redrafted(scenario, button.then(position_of(scenario, house)))
    return Pressed(scenario, fallen, done)
