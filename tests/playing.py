"""Uses a question's buttons, clicks and figures as an exhibit does, but with no widgets."""

from random import Random

from rules_kit.core.pictures import Overlay
from rules_kit.core.words import fits_a_phone
from rules_kit.teach.exhibit import buttons as exhibit_buttons
from rules_kit.teach.moment import Moment, busy_stops
from rules_kit.teach.solved import Solved
from tests.support import rule_on


def solved(scenario):
    rule_on(scenario)
    return Solved.of(scenario, {})


def buttons(scenario):
    return {button.id: button for button in solved(scenario).buttons}


def press(scenario, *names, seed=0):
    """The scenario after each of these buttons in turn."""
    random = Random(seed)
    for name in names:
        button = buttons(scenario)[name]
        draft = button.draft(Random(0)) if callable(button.draft) else button.draft
        heads = {path.split(".")[0] if isinstance(path, str) else path[0] for path in draft}
        assert heads <= {"question", "ask"}, f"{name} changes the position without a ruling"
        scenario = exhibit_buttons.press(button, scenario, {}, random).scenario
    return scenario


def places(scenario, stage=""):
    """Where a tap can send a piece, by name."""
    return {place.name: place for place in Solved.of(scenario, {}).places(stage)}


def click(scenario, space, stage=""):
    """The scenario after a tap on an empty space, or None if that asks nothing."""
    now = Solved.of(scenario, {})
    place = next((one for one in now.places(stage) if one.spaces[0] == space), None)
    changes = place.changes if place else now.ui.click(now.position, space)
    return scenario.change(changes) if changes else None


def suggested(scenario):
    """The scenario with the gaps in its ask filled, as a sandbox fills them."""
    now = Solved.of(scenario, {})
    return scenario.change(now.ui.suggest(now.position) or {})


def form(scenario):
    now = Solved.of(scenario, {})
    return {one.path: one for one in now.ui.form(now.position)} if now.ui.form else {}


def overlay(scenario) -> Overlay:
    """What the board shows of the whole ruling."""
    return solved(scenario).overlay


def figure(scenario, name):
    return solved(scenario).figures([name]).get(name)


def frames(scenario):
    """What the board shows at each stage of a trace."""
    now = solved(scenario)
    return {stage: now.frame(stage) for stage in dict.fromkeys(step.stage for step in now.ruling.steps)}


def long_verdicts(now):
    """Those verdicts, of the whole ruling or of a stop, that outrun their line on a phone."""
    lines = (Moment(now, stop).headline for stop in (None, *busy_stops(now)))
    return [line for line in lines if not fits_a_phone(line)]
