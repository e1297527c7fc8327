"""The folder that the site is exported into."""

import shutil
from pathlib import Path

from .offline import SERVICE_WORKER, files_under
from .runtime import ExportError

MARKER = ".rules-kit-site"
_HEADING = "Written by rules-kit export, which may write here again, and then removes these files of its own:"


def check_target(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / MARKER).exists():
        raise ExportError(f"{target} already holds other files. Name a new or empty folder.")


def replace_site(target: Path, site: Path) -> None:
    """Put a site in place of any earlier export. What somebody else has put in the folder stays."""
    marker, files = target / MARKER, files_under(site)
    earlier = set(marker.read_text(encoding="utf-8").splitlines()[1:]) if marker.exists() else set()
    target.mkdir(parents=True, exist_ok=True)
    # If the copying is cut short, the next export can still finish the work.
    marker.write_text("\n".join([_HEADING, *sorted(earlier.union(files))]), encoding="utf-8")
    # The service worker comes last, since it sends readers to fetch the rest.
    shutil.copytree(site, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns(SERVICE_WORKER))
    shutil.copyfile(site / SERVICE_WORKER, target / SERVICE_WORKER)
    for name in earlier.intersection(files_under(target)).difference(files):
        (target / name).unlink()
        for folder in Path(name).parents[:-1]:
            if not any((target / folder).iterdir()):
                (target / folder).rmdir()
    marker.write_text("\n".join([_HEADING, *files]), encoding="utf-8")
