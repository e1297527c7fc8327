import pytest


@pytest.fixture(autouse=True)
def reader_folder(tmp_path, monkeypatch):
    """Each test has an empty reader's folder of its own."""
    monkeypatch.setenv("RULES_KIT_HOME", str(tmp_path / "my gämes"))
    return tmp_path / "my gämes"
