"""`python start.py` opens the book, and `python start.py test` runs its tests.

`python start.py test --full` adds the slow tests, most of which need a browser.
Each first installs what it needs into `.venv`. Any other arguments go to `rules-kit`, or to pytest.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
OLDEST = (3, 11)


def fingerprint() -> str:
    """Changes when an environment made earlier would no longer do."""
    copied = sorted(file for file in (ROOT / "rules_kit/book/share").rglob("*") if file.is_file())
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *copied]
    contents = b"".join(file.read_bytes() for file in files)
    return hashlib.sha256(contents + os.fsencode(f"{ROOT} {sys.version} {sys.base_prefix}")).hexdigest()


def install(testing: bool) -> None:
    stamp = VENV / "installed.txt"
    done = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    current = fingerprint() in done
    if current and ("test" in done or not testing):
        return
    print("Setting up. This takes a minute or two, and only happens once.", flush=True)
    if not current:
        # Packages that the reader added are kept, unless Python itself has changed.
        same_python = (VENV / "pyvenv.cfg").exists() and sys.version.split()[0] in done
        try:
            venv.create(
                VENV,
                with_pip=True,
                clear=not same_python and sys.prefix != str(VENV),
                symlinks=os.name != "nt",
            )
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv first.")
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", "constraints.txt", "-e"]
    if subprocess.call([*pip, ".[test]" if testing else "."], cwd=ROOT):
        sys.exit("Setting up failed, for the reason above. Check that you are online, and run this again.")
    stamp.write_text(
        f"{fingerprint()} {sys.version.split()[0]} {'test' if testing else ''}", encoding="utf-8"
    )


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(f"The book needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    install(testing)
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if testing:
        os.chdir(ROOT)
        os.environ["PYTHONWARNDEFAULTENCODING"] = "1"  # Unlike an -X option, it reaches the workers.
        command = [PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *arguments[1:]]
    else:
        command = [PYTHON, "-m", "rules_kit", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
