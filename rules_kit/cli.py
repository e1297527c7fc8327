"""The `rules-kit` command. Each subcommand imports what it needs, so that `solve` starts fast."""

import json
from pathlib import Path

import click

from . import Scenario, ScenarioError, solve
from .games import all_rules


@click.group()
def main() -> None:
    """An interactive rulebook for giant-monster tabletop games."""


@main.command("solve")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True)
def solve_files(files: tuple[Path, ...], as_json: bool) -> None:
    for file in files:
        try:
            ruling = solve(Scenario.from_toml(file.read_bytes()))
            click.echo(json.dumps(ruling.as_json()) if as_json else str(ruling))
        except ScenarioError as error:
            click.echo(json.dumps({"error": str(error)}))


@main.command()
@click.option("--json", "as_json", is_flag=True)
def rules(as_json: bool) -> None:
    click.echo(json.dumps([{"id": key} for key in all_rules()]))
