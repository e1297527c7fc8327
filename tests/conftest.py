import pytest
from hypothesis import HealthCheck, settings

from rules_kit.store.folder import ReaderFolder
from tests.book.reading import export

# Tests share the machine, so the time that an example takes says nothing about the code.
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")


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
