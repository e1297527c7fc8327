"""Saving, opening, downloading and printing an exhibit's scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..core.errors import MissingInputError, ScenarioError, shown
from ..core.scenario import Scenario
from ..store import links
from ..store.desk import file_stem
from . import edits
from .exhibit_state import Offer, Table
from .solved import Solved
from .view import Control, Download, Event, Room, button

PAPERS = ("A4", "Letter")


def print_buttons(room: Room, what: str = "Print") -> list[Control]:
    return [] if room.site else [button(f"print.{paper}", f"{what} ({paper} PDF)") for paper in PAPERS]


def _name(state: Table) -> str:
    return file_stem(state.name or state.solved.scenario.get("title", ""))


def controls(state: Table, room: Room) -> Iterator[Control]:
    """The drawer of file controls."""
    yield Control("name", "text", "Name", _name(state))
    yield button("save", "Save")
    if state.clash == _name(state):
        yield button("replace", "Yes, replace it", main=True)
    if saved := room.desk.scenarios():
        yield Control(
            "open", "choice", "Open a saved scenario", "", (("", "Choose…"), *zip(saved, saved, strict=True))
        )
    yield button("download", "Download")
    yield Control("upload", "button", "Open a file…", style="file")
    yield from print_buttons(room)
    if room.site:
        yield button("share", "Share as a link")
    if state.link and state.link[0] == state.solved.scenario:
        yield Control("link", "text", "Copy this link", state.link[1])


def opened(event: Event, now: Solved, room: Room) -> tuple[Scenario, str, Mapping[str, str] | None]:
    """The scenario that an event opens, what to call it, and any house rules that came with it."""
    saved, house = event.id == "open", None
    title = (
        "the shared position"
        if event.id == "shared"
        else shown(event.value if saved else event.value["name"])
    )
    try:
        if event.id == "shared":
            scenario, house = links.read_link(event.value)
        else:
            scenario = (
                room.desk.open_scenario(event.value) if saved else Scenario.from_toml(event.value["content"])
            )
        scenario = edits.standard(scenario)
        fault = Solved.of(scenario, now.house).fault
        # Whatever the book itself saved opens again, finished or not.
        if fault and not saved and not isinstance(fault, MissingInputError):
            raise fault
    except ScenarioError as error:
        raise ScenarioError(f"Could not open {title}: {error}") from None
    return scenario, title, house


def update(offer: Offer, state: Table, event: Event, room: Room) -> Table:
    scenario, name = state.solved.scenario, _name(state)
    if event.id == "name":
        return replace(state, name=event.value, clash="")
    if event.id == "share":
        address = f"{room.site}{links.PAGE}#{links.write_link(scenario, state.solved.house)}"
        return replace(state, link=(scenario, address))
    if event.id == "download":
        return replace(state, download=Download(f"{name}.toml", scenario.to_toml().encode("utf-8")))
    if event.id.startswith("print."):
        from .handouts import scenario_handout

        pdf = scenario_handout(state.solved, offer.show, event.id.removeprefix("print."))
        return replace(state, download=Download(f"{name}.pdf", pdf))
    try:
        path = room.desk.save_scenario(name, scenario, replace=event.id == "replace" and state.clash == name)
    except FileExistsError:
        return replace(
            state, clash=name, notice=f"You already have {shown(name)}. Replace it, or type another name."
        )
    return replace(
        state, clash="", notice=f"Saved {shown(name)} in this browser." if room.site else f"Saved as {path}"
    )
