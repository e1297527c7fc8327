"""Gathers what the live site needs to run this package in a browser."""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from importlib.metadata import distribution
from pathlib import Path, PurePosixPath

from rules_kit.chapters import book_folder, chapter_sources

from .offline import Download, write_download

PYODIDE = "314.0.8"
_WHEEL_TAGS = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PYDANTIC_CORE = "pydantic-core==2.50.5"
_PYDANTIC = (
    "pydantic==2.14.4",
    "annotated-types==0.8.0",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
"""Fetched, whatever is installed: each pydantic needs its own core, and few cores have a browser build."""
_PURE_PYTHON = ("tomli-w", "tomlkit", "lunr", "pyspellchecker")
_FOR_PRINTING = ("fpdf2", "fonttools", "defusedxml")
# Some hosts refuse to serve .mjs.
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


def _is_needed(name: str) -> bool:
    """Whether the site needs this file of a library."""
    path = PurePosixPath(name)
    wanted = path.suffix == ".py" or path.name in ("METADATA", "en.json.gz") or "LICEN" in path.name.upper()
    return wanted and ".." not in path.parts and path.parts[:2] != ("pydantic", "v1")


def _libraries(names: Sequence[str]) -> dict[str, bytes]:
    """The files of these installed libraries."""
    files = (file for name in names for file in distribution(name).files or ())
    return {file.as_posix(): file.read_binary() for file in files if _is_needed(file.as_posix())}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that a reader fetches it again only if a file has changed."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _printing() -> dict[str, bytes]:
    """What writes a PDF. It has an archive of its own, which Python opens only at its first print."""
    from rules_kit.draw.paper import FONT_FILES, font_folder

    fonts = (*(font_folder() / name for name in FONT_FILES.values()), *font_folder().glob("LICENSE_DEJAVU"))
    return _libraries(_FOR_PRINTING) | {
        f"rules_kit/draw/fonts/{path.name}": path.read_bytes() for path in fonts
    }


def _book() -> dict[str, bytes]:
    """This package, its chapters and the installed libraries that it needs."""
    package = Path(__file__).resolve().parent.parent
    files = _libraries(_PURE_PYTHON)
    for path in package.rglob("*"):
        if path.suffix in (".py", ".toml", ".svg", ".css") and package / "notebooks" not in path.parents:
            files[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    for path in chapter_sources():
        files[f"rules_kit/notebooks/{path.relative_to(book_folder()).as_posix()}"] = path.read_bytes()
    return files


def _pyodide(scratch: Path) -> dict[str, bytes]:
    packed = _fetch("Pyodide", [find_npm(), "pack", f"pyodide@{PYODIDE}"], scratch, "*.tgz")
    with tarfile.open(packed) as tar:
        files = {served: tar.extractfile(f"package/{name}") for name, served in _PYODIDE_FILES.items()}
        return {name: file.read() for name, file in files.items() if file}


def write_runtime(site: Path) -> dict[str, Download]:
    """Write what Python needs into the site, and describe each file under its name."""
    book = _book()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        files = _pyodide(scratch)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *_WHEEL_TAGS]
        core = _fetch(
            "The browser build of pydantic", [*pip, _PYDANTIC_CORE, *_PYDANTIC], scratch, "*wasm32.whl"
        )
        files[core.name] = core.read_bytes()
        for path in scratch.glob("*-none-any.whl"):
            with zipfile.ZipFile(path) as wheel:
                book |= {name: wheel.read(name) for name in filter(_is_needed, wheel.namelist())}
    files |= {"book.zip": _zipped(book), "print.zip": _zipped(_printing())}
    return {name: write_download(site, name, content) for name, content in files.items()}
