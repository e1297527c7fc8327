"""Saving, opening, downloading and printing an exhibit's scenario."""

from collections.abc import Iterator
from dataclasses import replace

from rules_kit.core.errors import MissingInputError, ScenarioError, quoted
from rules_kit.core.scenario import Scenario
from rules_kit.store import links
from rules_kit.store.folder import file_stem

from ..carrying import carried, under
from ..print import buttons as printing
from ..solved import Solved, standard
from ..view import Context, Control, Download, UiEvent, button
from . import exploring, options_board, options_list
from .state import ExhibitSpec, ExhibitState


def _name(state: ExhibitState) -> str:
    return file_stem(state.name or state.solved.scenario.get("title", ""))


def controls(state: ExhibitState, context: Context) -> Iterator[Control]:
    """The drawer of file controls."""
    yield Control("name", "text", "Name", _name(state))
    yield button("save", "Save")
    if state.clash == _name(state):
        yield button("replace", "Yes, replace it", main=True)
    if saved := context.folder.scenarios():
        yield Control(
            "open", "choice", "Open a saved scenario", "", (("", "Choose…"), *zip(saved, saved, strict=True))
        )
    yield button("download", "Download")
    yield Control("upload", "button", "Open a file…", style="file")
    yield from printing.print_buttons()
    yield printing.key_button(state.paper)
    if context.site:
        yield button("share", "Share as a link")
    if state.link and state.link[0] == state.solved.scenario:
        yield Control("link", "text", "Copy this link", state.link[1])


def opened(event: UiEvent, now: Solved, context: Context) -> tuple[Scenario, str]:
    """The scenario that an event opens, and what to call it."""
    saved = event.id == "open"
    if event.id == "shared":
        title = "the shared position"
    else:
        title = quoted(event.value if saved else event.value["name"])
    try:
        if event.id == "shared":
            scenario = under(*links.read_link(event.value))
        else:
            scenario = (
                context.folder.open_scenario(event.value)
                if saved
                else Scenario.from_toml(event.value["content"])
            )
        scenario = standard(scenario)
        fault = Solved.of(scenario, now.house).fault
        # Whatever the book itself saved opens again, finished or not.
        if fault and not saved and not isinstance(fault, MissingInputError):
            raise fault
    except ScenarioError as error:
        raise ScenarioError(f"Could not open {title}: {error}") from None
    return scenario, title


def _printed(spec: ExhibitSpec, state: ExhibitState, event: UiEvent) -> ExhibitState:
    is_key, paper = printing.wanted(event)
    from ..print.position import position_key, position_page

    if not is_key:
        return replace(
            state, paper=paper, download=Download(f"{_name(state)}.pdf", position_page(state.solved, paper))
        )
    scene, sheet, notes = None, None, state.solved.scenario.get("notes", "")
    if exploring.question_of(state) in exploring.QUESTIONS:
        scene = options_board.still_scene(spec, state)
        sheet = options_list.sheet(exploring.outlook_of(spec, state))
        sheet = sheet or options_board.danger_sheet(exploring.forecast_of(spec, state))
    if any(notes == scenario.get("notes") for scenario in spec.scenarios):
        notes = ""  # A chapter's notes say what to try on the screen.
    key = position_key(state.solved, paper, show=spec.show or (), notes=notes, answer=scene, table=sheet)
    return replace(state, download=Download(f"{_name(state)} key.pdf", key))


def update(spec: ExhibitSpec, state: ExhibitState, event: UiEvent, context: Context) -> ExhibitState:
    scenario, name = carried(state.solved), _name(state)
    if event.id == "name":
        return replace(state, name=event.value, clash="")
    if event.id == "share":
        address = f"{context.site}{links.PAGE}#{links.write_link(scenario, state.solved.house)}"
        return replace(state, link=(state.solved.scenario, address))
    if event.id == "download":
        return replace(state, download=Download(f"{name}.toml", scenario.to_toml().encode("utf-8")))
    if event.id in printing.EVENTS:
        return _printed(spec, state, event)
    try:
        path = context.folder.save_scenario(
            name, scenario, replace=event.id == "replace" and state.clash == name
        )
    except FileExistsError:
        return replace(
            state, clash=name, notice=f"You already have {quoted(name)}. Replace it, or type another name."
        )
    return replace(
        state,
        clash="",
        notice=f"Saved {quoted(name)} in this browser." if context.site else f"Saved as {path}",
    )
