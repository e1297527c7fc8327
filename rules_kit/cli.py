"""The `rules-kit` command. Each subcommand imports what it needs, so that `solve` starts fast."""

import io
import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import Scenario, ScenarioError, solve
from .core import limits
from .core.catalogue import Rule
from .core.input.toml import encoding_notice
from .core.words import sentence
from .games import all_rules
from .store.files import exists, read_bytes, write_text

if TYPE_CHECKING:
    from .matches.state import State

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
house_option = click.option(
    "--house-rules", type=click.Path(path_type=Path), metavar="FILE", help="Apply this house-rules file."
)


class Refusal(click.ClickException):
    """A file or request that makes no sense."""

    exit_code = 2


def _read(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    content = read_bytes(path, most)
    if len(content) <= most and (notice := encoding_notice(content)):
        click.echo(f"{path}: {notice}", err=True)
    return content


def _house_rules(path: Path) -> Mapping[str, str]:
    """A slip refuses the command, since nobody may be there to see that a rule was left out."""
    from .store.house_rules import read_house_rules

    try:
        readings, faults = read_house_rules(_read(path))
    except ScenarioError as error:
        raise Refusal(f"{path}: {error}") from None
    if faults:
        slips = [f"{path}: {fault}" for fault in faults]
        raise Refusal("\n".join([*slips, "Nothing was done, since a house rule would have been left out."]))
    return readings


@click.group(invoke_without_command=True)
@click.option("--lab", is_flag=True, help="Open in JupyterLab, to see and change the code.")
@click.option("--port", type=click.IntRange(0, 65535), default=8888, help="The first port to try.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--chapters",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Open this folder of chapters in place, not your copy of the book.",
)
@click.version_option(package_name="rules-kit")
@click.pass_context
def main(context: click.Context, lab: bool, port: int, no_browser: bool, chapters: Path | None) -> None:
    """An interactive rulebook for giant-monster tabletop games. With no command, opens the book."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # An old console may lack a letter of a piece's name.
            stream.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand:
        return
    from .book.editions import copy_edition
    from .book.server import serve
    from .store.folder import home

    try:
        folder = chapters or copy_edition(home())
    except OSError as error:
        raise Refusal(
            f"The book cannot be copied to {home()}: {error.strerror}. Set RULES_KIT_HOME to another folder."
        ) from None
    if not exists(folder / "index.ipynb"):
        raise Refusal(f"{folder} has no index.ipynb. Rename that folder to get a fresh copy of the book.")
    os.environ["RULES_KIT_HOME"] = str(home())  # A chapter's kernel starts in the chapter's own folder.
    serve(chapters or home(), folder / "index.ipynb", lab=lab, port=port, browser=not no_browser)


@main.command("solve")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@json_option
@house_option
def solve_files(files: tuple[Path, ...], as_json: bool, house_rules: Path | None) -> None:
    """Rule on each scenario file. The exit status is 2 if any could not be solved."""
    house = _house_rules(house_rules) if house_rules else {}
    failed = False
    for file in files:
        try:
            ruling = solve(Scenario.from_toml(_read(file)), house)
        except Exception as error:  # Even a fault of ours must not cost the other files their rulings.
            ours = f"the book tripped over this scenario, which is our fault and not yours ({error!r})."
            failed, message = True, f"{file}: {error if isinstance(error, ScenarioError) else ours}"
            click.echo(json.dumps({"error": message}) if as_json else message, err=not as_json)
        else:
            heading = f"== {file}\n" if len(files) > 1 else ""
            click.echo(json.dumps(ruling.as_json()) if as_json else f"{heading}{ruling}")
    sys.exit(2 if failed else 0)


def _start(name: str, house: Mapping[str, str]) -> "State":
    """The game that a start's id or a scenario file begins."""
    from .matches.state import State
    from .starts import start_scenario

    path = Path(name)
    try:
        is_file = bool(path.suffix) or path.name != name or path.is_file()
        return State.starting(Scenario.from_toml(_read(path)) if is_file else start_scenario(name), house)
    except (ScenarioError, OSError) as error:
        raise Refusal(f"{name}: {error}") from None


def _files_to_save(folder: Path, stem: str, games: int) -> list[Path]:
    """Refuses before any game is played, so that no wait is wasted."""
    files = [folder / f"{stem}-game-{number:03}.toml" for number in range(1, games + 1)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = next((file for file in files if file.exists()), None)
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {error.strerror}.") from None
    if taken:
        raise Refusal(f"{taken} already exists. Name another folder or another seed.")
    return files


@main.command()
@click.argument("start")
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=10, metavar="N", help="How many to play (10)."
)
@click.option("--seed", type=int, default=1, metavar="N", help="The same seed gives the same games (1).")
@click.option(
    "--players",
    default="computer",
    metavar="computer,random",
    help="Who plays, repeated to fill the seats. The computer plays every side unless you say.",
)
@house_option
@click.option(
    "--save", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Save each game here."
)
@json_option
def simulate(
    start: str,
    games: int,
    seed: int,
    players: str,
    house_rules: Path | None,
    save: Path | None,
    as_json: bool,
) -> None:
    """Play whole games from START, which is a start such as tiny-town, or a scenario file.

    Seats swap from game to game.
    """
    from .matches.simulate import Result, new_game, played_out, summary
    from .store.games import write_record

    state = _start(start, _house_rules(house_rules) if house_rules else {})
    kinds = players.replace(",", " ").split()
    try:
        records = [new_game(state, kinds, seed, number) for number in range(games)]
    except ScenarioError as error:
        raise Refusal(f"--players: {error}") from None
    files = _files_to_save(save, f"{Path(start).stem}-seed-{seed}", games) if save else []
    results = []
    with click.progressbar(records, label="Playing", show_pos=True, file=sys.stderr) as bar:
        for number, record in enumerate(bar):
            try:
                record = played_out(record)
                if save:
                    write_text(files[number], write_record(record), replace=False, most=limits.RECORD_BYTES)
            except ScenarioError as error:
                raise Refusal(f"game {number + 1}: {error}") from None
            except FileExistsError:
                raise Refusal(f"{files[number]} already exists, and is left as it was.") from None
            results.append(Result.of(record))
            if as_json:
                if sys.stderr.isatty():
                    click.echo("\r\x1b[K", nl=False, err=True)  # The bar makes way for the line.
                click.echo(json.dumps(asdict(results[-1])))
    if not as_json:
        click.echo("\n".join(summary(results)))
        if save:
            click.echo(f"The games are saved in {save}.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Check every move of a saved game, and say how it stands. The exit status is 2 if it is damaged."""
    from .matches.simulate import Result
    from .store.games import read_record

    try:
        record = read_record(_read(file, limits.RECORD_BYTES))
    except ScenarioError as error:
        if as_json:
            click.echo(json.dumps({"error": f"{file}: {error}"}))
        raise Refusal(f"{file}: {error}") from None
    if as_json:
        click.echo(json.dumps(asdict(Result.of(record))))
        return
    for number in record.line(record.current):
        node = record.nodes[number - 1]
        if node.told:
            click.echo(f"{number:>4}  {sentence(record.state_after(node.parent).to_play)}: {node.told}")
    click.echo(f"Every move is legal. {Result.of(record)}")


def _print_rules(found: Iterable[Rule], as_json: bool) -> None:
    from .chapters import rule_homes

    entries = [
        {
            "id": rule.id,
            "title": rule.title,
            "text": rule.text,
            "source": rule.source,
            "chapter": f"notebooks/{home.chapter}" if (home := rule_homes().get(rule.id)) else None,
        }
        for rule in found
    ]
    if as_json:
        click.echo(json.dumps(entries))
        return
    for entry in entries:
        chapter = f"  Chapter: {entry['chapter']}\n" if entry["chapter"] else ""
        click.echo("{title} [{id}]\n  {text}\n  Source: {source}\n".format(**entry) + chapter)


@main.command()
@json_option
def rules(as_json: bool) -> None:
    """List every rule, with its source and its chapter."""
    _print_rules(all_rules().values(), as_json)


@main.command()
@click.argument("words", nargs=-1, required=True)
@json_option
def ask(words: tuple[str, ...], as_json: bool) -> None:
    """Find the rules that answer a question, best first."""
    from .teach.search.finder import find

    found = find(" ".join(words))
    if found.note:
        click.echo(found.note, err=as_json)
    _print_rules([one.rule for one in found.entries if one.kind == "rule" or not as_json], as_json)


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--live", is_flag=True, help="Let exhibits, drills and search run in the browser. Needs npm.")
@click.option(
    "--chapters",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Export this folder of chapters, such as your own edited copy of the book.",
)
@house_option
def export(folder: Path, live: bool, chapters: Path | None, house_rules: Path | None) -> None:
    """Write the book as a static site, with your saved house rules unless a file is named."""
    from .book import site
    from .book.editions import edited_editions, unpaired_notebooks
    from .book.runtime import ExportError
    from .store.folder import ReaderFolder

    saved = ReaderFolder().house_file
    try:
        file = house_rules or (saved if saved.exists() else None)
    except OSError as error:
        raise Refusal(f"{saved}: it cannot be opened: {error.strerror}.") from None
    house = _house_rules(file) if file else {}
    click.echo("Fetching Pyodide with npm, and writing the pages..." if live else "Writing the pages...")
    try:
        site.export(folder, house, live=live, chapters=chapters)
    except ExportError as error:
        raise Refusal(str(error)) from None
    click.echo(f"The site is in {folder}" + (f", with the house rules of {file}." if house else "."))
    click.echo("Put it on any web host." if live else "Put it on any web host, or open its index.html.")
    click.echo("To work offline and go on a phone's home screen, it needs a host with HTTPS.")
    for notebook in unpaired_notebooks(chapters) if chapters else ():
        click.echo(f"{notebook} was left out, since it has no .md beside it.")
    for copy in () if chapters else edited_editions(ReaderFolder().folder):
        click.echo(f'Your changes to the chapters were left out. To export them, add --chapters "{copy}"')
