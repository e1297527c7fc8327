"""Saving, opening, downloading and printing an exhibit's scenario."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.errors import ScenarioError
from rules_kit.core.scenario import Scenario
from rules_kit.store import links
from rules_kit.store.named import file_stem

from .. import filing, sharing
from ..carrying import brought_over, carried
from ..print import buttons as printing
from ..solved import Solved, standard
from ..view import Context, Control, Download, UiEvent, button
from . import exploring, options_board, options_list, transitions
from .state import ExhibitSpec, ExhibitState

EVENTS = ("name", "download", "share", *filing.SAVING, *filing.TIDYING, *printing.EVENTS)


def _name(state: ExhibitState) -> str:
    return file_stem(state.name or state.solved.scenario.get("title", ""))


def controls(state: ExhibitState, context: Context) -> Iterator[Control]:
    """The drawer of file controls."""
    yield from filing.save_controls(state.filing, _name(state), context.folder.scenarios)
    yield button("download", "Download")
    yield Control("upload", "button", "Open a file…", style="file")
    yield from printing.print_buttons()
    yield printing.key_button(state.paper)
    link = state.link[1] if state.link and state.link[0] == state.solved.scenario else ""
    yield from sharing.controls(context, link)


def _titled(scenario: Scenario, name: str) -> Scenario:
    """A title that spells the name already keeps its own punctuation."""
    is_same = file_stem(scenario.get("title", "")) == name
    return scenario if is_same or not name else scenario.change({"title": name})


def _named(state: ExhibitState, name: str) -> ExhibitState:
    """The same board under another name, which is its title too, even after Undo or Reset."""
    scenario = _titled(state.solved.scenario, name)
    if scenario is state.solved.scenario:
        return replace(state, name=name)
    solved = replace(Solved.of(scenario, state.solved.house), earlier_cast=state.solved.earlier_cast)
    origin = _titled(state.origin, name)
    history = tuple(
        step._replace(scenario=_titled(step.scenario, name), origin=origin)
        if step.origin == state.origin
        else step
        for step in state.history
    )
    return replace(state, name=name, solved=solved, origin=origin, history=history)


def opened(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
    """A file or link opens if its position is sound, since the book also writes unfinished questions."""
    if event.id == "shared":
        try:
            scenario = brought_over(*links.read_link(event.value), state.solved.house)
        except ScenarioError as error:
            raise ScenarioError(f"Could not open the shared position: {error}") from None
        loaded = transitions.load(spec, state, standard(scenario))
        # The link's page opens on an empty board, which is nothing to go back to.
        history = loaded.history if state.history else ()
        return replace(loaded, history=history, notice="Opened the shared position.")
    name = filing.name_of(event)
    with filing.opening(event, context.folder.scenarios) as content:
        scenario = standard(Scenario.from_toml(content))
        loaded = transitions.load(spec, state, _titled(scenario, name) if event.id == "open" else scenario)
    return replace(loaded, name=name, notice=f"Opened {filing.title_of(event)}.")


def _printed(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
    is_key, paper = printing.wanted(event)
    from ..print.position import position_key, position_page

    if not is_key:
        page = position_page(state.solved, paper, context)
        return replace(state, paper=paper, download=Download(f"{_name(state)}.pdf", page))
    scene, sheet, notes = None, None, state.solved.scenario.get("notes", "")
    if exploring.question_of(state) in exploring.QUESTIONS:
        scene = options_board.still_scene(spec, state)
        sheet = options_list.sheet(exploring.outlook_of(spec, state))
        sheet = sheet or options_board.danger_sheet(exploring.forecast_of(spec, state))
    if any(notes == scenario.get("notes") for scenario in spec.scenarios):
        notes = ""  # A chapter's notes say what to try on the screen.
    key = position_key(
        state.solved, paper, context, show=spec.show or (), notes=notes, answer=scene, table=sheet
    )
    return replace(state, download=Download(f"{_name(state)} key.pdf", key))


def update(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
    name, files = _name(state), context.folder.scenarios
    if event.id == "name":
        return _named(state, event.value.strip())
    if event.id == "share":
        tail = links.write_link(carried(state.solved), state.solved.house)
        return replace(state, link=(state.solved.scenario, sharing.address(context, links.PAGE, tail)))
    if event.id == "download":
        return replace(state, download=filing.download(name, carried(state.solved).to_toml(), files))
    if event.id in printing.EVENTS:
        return _printed(spec, state, event, context)
    if event.id in filing.TIDYING:
        now, notice, renamed = filing.tidied(state.filing, event, name, files)
        return replace(state if renamed == name else _named(state, renamed), filing=now, notice=notice)
    state = _named(state, name)
    now, notice = filing.saved(state.filing, event, name, carried(state.solved).to_toml(), files, context)
    return replace(state, filing=now, notice=notice)
