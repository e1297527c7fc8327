"""The controls that save, open, rename and delete, which are the same for scenarios, games and lessons."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rules_kit.core.errors import ScenarioError, quoted
from rules_kit.core.input import toml
from rules_kit.core.words import whole
from rules_kit.store.named import NamedFiles, file_stem

from .view import Context, Control, Download, Group, UiEvent, button, fold

SAVING = ("save", "replace")
TIDYING = ("tidy", "tidied", "new-name", "rename-file", "delete", "yes-delete", "no-delete")


@dataclass(frozen=True)
class Filing:
    """What a reader has begun to do with their saved files."""

    clash: str = ""
    """A name in use, which the reader has been asked whether to replace."""
    chosen: str | None = None
    """The file to rename or delete, or None while those controls are folded away."""
    new_name: str = ""
    deleting: bool = False
    """Whether the reader has been asked if they are sure."""


def _file_choice(name: str, label: str, chosen: str, files: Sequence[str]) -> Control:
    return Control(name, "choice", label, chosen, (("", "Choose…"), *zip(files, files, strict=True)))


def save_controls(filing: Filing, name: str, files: NamedFiles) -> Iterator[Control]:
    yield Control("name", "text", "Name", name)
    yield button("save", "Save")
    if filing.clash == name:
        yield button("replace", "Yes, replace it", main=True)
    if names := files.names():
        yield _file_choice("open", f"Open a saved {files.kind}", "", names)


def saved(
    filing: Filing, event: UiEvent, name: str, text: str, files: NamedFiles, context: Context
) -> tuple[Filing, str]:
    """Save a text after one of `SAVING`, and give the notice. A name in use is first asked about."""
    try:
        path = files.write(name, text, replace=event.id == "replace" and filing.clash == name)
    except FileExistsError:
        return Filing(clash=name), f"You already have {quoted(name)}. Replace it, or type another name."
    return Filing(), f"Saved {quoted(name)} in this browser." if context.site else f"Saved as {path}"


def download(name: str, text: str, files: NamedFiles) -> Download:
    """A file that would be too large to open again is refused."""
    return Download(
        f"{file_stem(name)}.toml", toml.encode(text, files.most, f"{quoted(name)} was not downloaded")
    )


def title_of(event: UiEvent) -> str:
    """What a notice calls the file of an `open` or an `upload`."""
    return quoted(event.value if event.id == "open" else whole(event.value["name"]))


def name_of(event: UiEvent) -> str:
    return file_stem(event.value if event.id == "open" else event.value["name"].rsplit(".", 1)[0])


@contextmanager
def opening(event: UiEvent, files: NamedFiles) -> Iterator[bytes]:
    """The contents of the file of an `open` or an `upload`. Any fault that is found in it names it."""
    try:
        content = files.read(event.value) if event.id == "open" else event.value["content"]
        yield content
    except ScenarioError as error:
        raise ScenarioError(f"Could not open {title_of(event)}: {error}") from None
    if event.id == "upload" and (notice := toml.encoding_notice(content)):
        files.tell(notice)


def tidy_controls(filing: Filing, files: NamedFiles) -> Iterator[Group]:
    """They need not open a file, so a damaged one can be deleted too."""
    names = files.names()
    if not names:
        return
    is_open = filing.chosen is not None
    controls = [fold("tidy", f"Rename or delete a saved {files.kind}", is_open=is_open, style="link")]
    chosen = filing.chosen if filing.chosen in names else ""
    if is_open:
        controls.append(_file_choice("tidied", "Which", chosen, names))
    if chosen:
        controls.append(Control("new-name", "text", "New name", filing.new_name))
        controls += [button("rename-file", "Rename"), button("delete", "Delete")]
    yield Group("tidying", "foot", tuple(controls))
    if chosen and filing.deleting:  # It has a row of its own, so that a double tap deletes nothing.
        answers = (button("yes-delete", "Yes, delete it", main=True), button("no-delete", "Keep it"))
        yield Group("deleting", "foot", answers)


def tidied(filing: Filing, event: UiEvent, name: str, files: NamedFiles) -> tuple[Filing, str, str]:
    """The filing after one of `TIDYING`, the notice, and what the file on show, `name`, is now called."""
    chosen = filing.chosen
    match event.id:
        case "tidy" if chosen is None:
            return Filing(chosen=name, new_name=name), "", name
        case "tidy":
            return Filing(), "", name
        case "tidied":
            return Filing(chosen=event.value, new_name=event.value), "", name
        case "new-name":
            return Filing(chosen=chosen, new_name=event.value), "", name
        case "rename-file" if chosen:
            if filing.new_name.strip() in ("", chosen):
                raise ScenarioError("type the new name first.")
            new = files.rename(chosen, filing.new_name)
            notice = f"{quoted(chosen)} is now {quoted(new)}."
            return Filing(chosen=new, new_name=new), notice, new if name == chosen else name
        case "delete" if chosen:
            return replace(filing, deleting=True), f"Delete {quoted(chosen)}? This cannot be undone.", name
        case "no-delete":
            return replace(filing, deleting=False), "", name
        case "yes-delete" if chosen and filing.deleting:
            files.delete(chosen)
            return Filing(chosen=""), f"Deleted {quoted(chosen)}.", name
    return filing, "", name
