"""What lets the site work offline and sit on a home screen, and keeps the files of two exports apart.

A script, a style or a part of Python is in a folder that is named after its content. A page can therefore
load only the files of its own export, whatever a host or a browser has kept of another.
"""

import gzip
import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import quote

from rules_kit.web import FOLDER

SERVICE_WORKER = "service-worker.js"
ICON_SIZES = (192, 512)
_BAR_COLOUR = "#1d2433"
_STAMP_LETTERS = 12
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".pdf": "application/pdf",
}
"""Not `mimetypes`, whose answers on Windows come from the registry. A browser knows other pictures."""


@dataclass(frozen=True)
class Download:
    """A large file of the site, as `web/download.js` checks it."""

    path: str
    size: int
    sha256: str


def files_under(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def write_download(site: Path, name: str, content: bytes) -> Download:
    digest = hashlib.sha256(content).hexdigest()
    path = f"runtime/{digest[:_STAMP_LETTERS]}/{name}"
    (site / path).parent.mkdir(parents=True, exist_ok=True)
    (site / path).write_bytes(content)
    return Download(path, len(content), digest)


def move_in_assets(site: Path, assets: Path) -> str:
    """Move a folder of scripts and styles into the site, and give its address there."""
    digest = hashlib.sha256()
    for path in files_under(assets):
        digest.update(path.encode() + (assets / path).read_bytes())
    address = f"assets/{digest.hexdigest()[:_STAMP_LETTERS]}/"
    (site / "assets").mkdir()
    assets.rename(site / address)
    return address


def write_manifest(site: Path, title: str, assets: str) -> None:
    """What a phone needs to put the site on its home screen."""
    icons = [
        {"src": f"{assets}page/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in ICON_SIZES
    ]
    manifest = {
        "name": title,
        "start_url": "index.html",
        "display": "standalone",
        "theme_color": _BAR_COLOUR,
        "background_color": _BAR_COLOUR,
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def write_service_worker(site: Path, runtime: Iterable[Download]) -> None:
    """Write it last. It fetches all else that is in the site as one archive, which no host will alter."""
    contents = {
        path: (site / path).read_bytes() for path in files_under(site) if not path.startswith("runtime/")
    }
    archive = write_download(site, "pages.bin", gzip.compress(b"".join(contents.values()), 6, mtime=0))
    packed = [
        (quote(path, safe="/!$&'()*+,;=@"), len(content), _TYPES.get(Path(path).suffix, ""))
        for path, content in contents.items()
    ]
    described = {"archive": asdict(archive), "packed": packed, "runtime": list(map(asdict, runtime))}
    # Not every browser lets a service worker import a module.
    download = (FOLDER / "download.js").read_text(encoding="utf-8").replace("\nexport ", "\n")
    worker = (FOLDER / SERVICE_WORKER).read_text(encoding="utf-8")
    script = f"const SITE = {json.dumps(described)};\n\n{download}\n{worker}"
    (site / SERVICE_WORKER).write_text(script, encoding="utf-8")
