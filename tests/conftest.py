import pytest

from rules_kit.store.folder import ReaderFolder
from tests.book.reading import export


@pytest.fixture(autouse=True)
def reader_folder(tmp_path, monkeypatch):
    """Each test has an empty reader's folder of its own."""
    monkeypatch.setenv("RULES_KIT_HOME", str(tmp_path / "my gämes"))
    return tmp_path / "my gämes"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The plain site, exported with one house rule."""
    folder = tmp_path_factory.mktemp("export")
    ReaderFolder(folder / "reader").change_house_rules({"tbs-diagonal": "none"})
    assert export(folder / "site", RULES_KIT_HOME=str(folder / "reader")).exit_code == 0
    return folder / "site"
