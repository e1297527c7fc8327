import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rules_kit.book import editions, minutes, pairs
from rules_kit.chapters import book_folder
from tests.scenes import WALK
from tests.selection import STARTS_KERNELS
from tests.support import ROOT


def test_each_edition_gets_a_folder_and_none_is_written_into(tmp_path, monkeypatch):
    source = shutil.copytree(book_folder(), tmp_path / "source")
    monkeypatch.setattr(editions, "book_folder", lambda: source)
    home = tmp_path / "home"
    first = editions.copy_edition(home)
    (first / "index.md").write_bytes(b"my own notes")
    (first / "index.ipynb").unlink()
    assert editions.copy_edition(home) == first
    (source / "index.md").write_bytes(b"# Corrected")
    second = editions.copy_edition(home)
    assert sorted(home.iterdir()) == sorted([first, second])
    assert [(one / "index.md").read_bytes() for one in (first, second)] == [b"my own notes", b"# Corrected"]
    assert not (first / "index.ipynb").exists()


@pytest.mark.parametrize("command", [pairs.main, minutes.main])
def test_an_authors_command_explains_itself_and_names_a_missing_chapter(command, tmp_path):
    helped = CliRunner().invoke(command, ["--help"])
    assert (helped.exit_code, "[CHAPTER.md]..." in helped.output) == (0, True)
    (tmp_path / "here.md").write_text("# Here", "utf-8")
    refused = CliRunner().invoke(command, [str(tmp_path / "here.md"), str(tmp_path / "gone.md")])
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert f"There is no chapter {tmp_path / 'gone.md'}." in refused.stderr


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    source = tmp_path_factory.mktemp("book") / "chapter.md"
    source.write_text(
        f"# One\n\n```python\nfrom rules_kit import exhibit\nexhibit('''{WALK}''')\n```\n", "utf-8"
    )
    pairs.rebuild(source)
    return source.with_suffix(".ipynb").read_text("utf-8")


@STARTS_KERNELS
@pytest.mark.parametrize(
    ("right", "wrong", "status"),
    [("", "", 0), ("has 3 spaces", "has 4 spaces", 1), ("rk-forest", "rk-water", 1)],
    ids=["as stored", "wrong ruling", "wrong picture"],
)
def test_nbval_fails_on_a_wrong_ruling_or_picture(stored, tmp_path, right, wrong, status):
    assert right in stored
    (tmp_path / "chapter.ipynb").write_text(stored.replace(right, wrong), "utf-8")
    nbval = ["--nbval", "--nbval-current-env", f"--nbval-sanitize-with={ROOT / 'tests' / 'nbval.cfg'}"]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", *nbval, "chapter.ipynb"], cwd=tmp_path, capture_output=True
    )
    assert result.returncode == status
