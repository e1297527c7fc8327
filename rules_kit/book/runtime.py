"""Gathers what the live site needs to run this package in a browser."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Sequence
from importlib.metadata import distribution, version
from pathlib import Path

from rules_kit.chapters import book_folder, chapter_sources

PYODIDE = "314.0.8"
_WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PURE_PYTHON = (
    "pydantic",
    "annotated-types",
    "typing-extensions",
    "typing-inspection",
    "tomli-w",
    "tomlkit",
    "lunr",
)
_FOR_PRINTING = ("fpdf2", "fonttools", "defusedxml")
# Plain hosts often serve .mjs with a type that browsers refuse to run.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
    "package.json": "pyodide-package.json",  # Names its licence and its source.
}


class ExportError(Exception):
    """The site cannot be written, for a reason that the reader can mend."""


def find_npm() -> str:
    npm = shutil.which("npm")
    if npm is None:
        raise ExportError("--live needs npm, to fetch Pyodide. Install Node.js, or export without --live.")
    return npm


def _fetch(what: str, command: list[str], folder: Path, pattern: str) -> Path:
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if run.returncode:
        raise ExportError(f"{what} could not be fetched. Are you online?\n{run.stderr.strip()[-600:]}")
    return next(folder.glob(pattern))


def _add_libraries(archive: zipfile.ZipFile, names: Sequence[str]) -> None:
    for name in names:
        for file in distribution(name).files or ():
            wanted = file.suffix == ".py" or file.name == "METADATA" or "LICEN" in file.name.upper()
            if wanted and ".." not in file.parts and file.parts[:2] != ("pydantic", "v1"):
                archive.writestr(file.as_posix(), file.read_binary())


def _pack_printing(target: Path) -> None:
    """What writes a PDF. It has an archive of its own, which a page fetches only at its first print."""
    from rules_kit.draw.paper import FONT_FILES, font_folder

    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        _add_libraries(archive, _FOR_PRINTING)
        for path in (
            *(font_folder() / name for name in FONT_FILES.values()),
            *font_folder().glob("LICENSE_DEJAVU"),
        ):
            archive.write(path, f"rules_kit/draw/fonts/{path.name}")


def _pack_python(target: Path) -> None:
    package = Path(__file__).resolve().parent.parent
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".toml", ".svg", ".css") and book_folder() not in path.parents:
                archive.write(path, path.relative_to(package.parent).as_posix())
        for path in chapter_sources():
            archive.write(path, f"rules_kit/notebooks/{path.relative_to(book_folder()).as_posix()}")
        _add_libraries(archive, _PURE_PYTHON)


def write_runtime(folder: Path) -> str:
    """Fill the site's `runtime` folder, and give the name of the one compiled wheel in it."""
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pyodide = _fetch("Pyodide", [find_npm(), "pack", f"pyodide@{PYODIDE}"], scratch, "*.tgz")
        with tarfile.open(pyodide) as tar:
            for packed, served in _PYODIDE_FILES.items():
                if file := tar.extractfile(f"package/{packed}"):
                    (folder / served).write_bytes(file.read())
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_WHEEL_TAGS]
        core = f"pydantic-core=={version('pydantic-core')}"
        wheel = _fetch(f"The browser build of {core}", [*pip, core], scratch, "*.whl")
        shutil.copyfile(wheel, folder / wheel.name)
    _pack_python(folder / "book.zip")
    _pack_printing(folder / "print.zip")
    return wheel.name
