"""Rebuilds a chapter's `.ipynb` from its `.md`: `python -m rules_kit.book.pairs [CHAPTER.md ...]`."""

import os
import tempfile
from pathlib import Path
from typing import Any

import click

from rules_kit.chapters import chapter_sources

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CODE_ON_SHOW = "03-your-own-scenario"
"""The one chapter whose code is not folded away."""


def _sources(_: click.Context, __: click.Parameter, names: tuple[Path, ...]) -> list[Path]:
    """The `.md` of each chapter, whichever half of its pair was named."""
    sources = [name.parent / f"{name.stem}.md" for name in names]
    for source in sources:
        if not source.is_file():
            raise click.UsageError(f"There is no chapter {source}.")
    return [source.resolve() for source in sources]


chapters_argument = click.argument(
    "sources", nargs=-1, type=click.Path(path_type=Path), callback=_sources, metavar="[CHAPTER.md]..."
)


def drop_widget_views(notebook: dict[str, Any]) -> None:
    """A stored widget would reopen as "model not found", in place of its picture and ruling."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def rebuild(source: Path) -> None:
    """Run a chapter and store it. Two runs give the same bytes."""
    import jupytext
    from nbclient import NotebookClient

    from . import first_picture

    notebook = jupytext.read(source)
    notebook.metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    quiet = ["--log-level=ERROR"]
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False, extra_arguments=quiet)
    client.execute(cwd=source.parent)
    drop_widget_views(notebook)
    del notebook.metadata["language_info"]
    for number, cell in enumerate(notebook.cells):
        hidden = cell.cell_type == "code" and source.stem != CODE_ON_SHOW
        cell.id = f"cell-{number}"
        cell.metadata = {"jupyter": {"source_hidden": True}} if hidden else {}
    if source.stem != CODE_ON_SHOW and (picture := first_picture.drawn(notebook.cells)):
        notebook.metadata[first_picture.KEY] = picture
    jupytext.write(notebook, source.with_suffix(".ipynb"))
    source.touch()  # Jupytext takes the newer half of a pair for the true one.


@click.command()
@chapters_argument
def main(sources: list[Path]) -> None:
    """Run each chapter's .md, and store the result as its .ipynb. With none named, rebuild the whole book."""
    with tempfile.TemporaryDirectory() as empty:
        os.environ["RULES_KIT_HOME"] = empty
        for source in sources or chapter_sources():
            click.echo(source.name)
            rebuild(source)


if __name__ == "__main__":
    main()
