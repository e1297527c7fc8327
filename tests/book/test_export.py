"""What `export` takes, what it replaces, and what it says."""

import subprocess
import zipfile

import pytest

from rules_kit.book import runtime, site
from rules_kit.book.editions import copy_edition
from rules_kit.book.offline import SERVICE_WORKER, files_under
from rules_kit.book.target import MARKER, replace_site
from tests.book.reading import export
from tests.browser import RULES_KIT


def folder_of(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(folder.name, "utf-8")
    return folder


def test_an_export_removes_the_last_ones_files_and_nobody_elses(tmp_path):
    target = tmp_path / "host"
    replace_site(target, folder_of(tmp_path / "first", SERVICE_WORKER, "gone.html", "assets/1/a.js"))
    folder_of(target, "CNAME", "photos/us.png")
    replace_site(target, folder_of(tmp_path / "second", SERVICE_WORKER, "assets/2/a.js"))
    assert set(files_under(target)) == {MARKER, "CNAME", "photos/us.png", SERVICE_WORKER, "assets/2/a.js"}
    assert (target / SERVICE_WORKER).read_text("utf-8") == "second"
    assert not (target / "assets/1").exists()


def test_export_says_that_it_needs_https_and_that_it_left_edited_chapters_out(reader_folder, monkeypatch):
    monkeypatch.setattr(site, "export", lambda *_, **__: None)
    copy = copy_edition(reader_folder)
    said = export("site").output
    assert "HTTPS" in said and "left out" not in said
    (copy / "index.md").write_text("# Mine", "utf-8")
    assert f'left out. To export them, add --chapters "{copy}"' in export("site").output


def test_a_folder_that_is_no_book_is_refused(tmp_path):
    result = export(tmp_path / "site", "--chapters", folder_of(tmp_path / "photos", "us.png"))
    assert (result.exit_code, "it has no index.md" in result.stderr) == (2, True)


@pytest.mark.full
def test_export_takes_the_readers_chapters_or_names_the_one_at_fault(reader_folder, tmp_path):
    copy = copy_edition(reader_folder)
    for path in copy.glob("*/*.*"):
        if path.suffix in (".md", ".ipynb") and path.stem not in ("glossary", "01-movement"):
            path.unlink()
    (copy / "index.md").write_text("# Our club\n", "utf-8")
    chapter = copy / "toy-battle/01-movement.md"
    chapter.write_text(chapter.read_text("utf-8").replace("Gorgo", "Fluffy"), "utf-8")
    (copy / "notes.ipynb").write_text("{}", "utf-8")
    command = [RULES_KIT, "export", tmp_path / "site", "--chapters", copy]
    assert "notes.ipynb was left out" in subprocess.check_output(command, encoding="utf-8")
    page = (tmp_path / "site/toy-battle/01-movement.html").read_text("utf-8")
    assert "Fluffy" in page and "Gorgo" not in page

    (copy / "broken.md").write_text("# Broken\n\n```python\nexhibt()\n```\n", "utf-8")
    run = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert run.returncode == 2
    assert "broken.md could not be exported: name 'exhibt' is not defined" in run.stderr


@pytest.mark.full
def test_the_live_site_has_a_matching_pydantic_whatever_is_installed(tmp_path, monkeypatch):
    def installed(name, find=runtime.distribution):
        assert "pydantic" not in name and "typing" not in name
        return find(name)

    monkeypatch.setattr(runtime, "distribution", installed)
    monkeypatch.setattr(runtime, "_pyodide", lambda _: {})
    files = runtime.write_runtime(tmp_path)
    (core,) = (name.split("-")[1] for name in files if name.endswith("wasm32.whl"))
    with zipfile.ZipFile(tmp_path / files["book.zip"].path) as book:
        (about,) = (name for name in book.namelist() if name.startswith("pydantic-") and "METADATA" in name)
        assert f"Requires-Dist: pydantic-core=={core}" in book.read(about).decode()
