"""How a session keeps up with the house rules. test_one_ruling.py tries each kind of page."""

from rules_kit import exhibit, house_rules
from rules_kit.store.folder import ReaderFolder
from tests.driving import Driver
from tests.scenes import walk


def counting_reads(monkeypatch):
    reads, read = [], ReaderFolder.house_rules
    monkeypatch.setattr(ReaderFolder, "house_rules", lambda folder: reads.append(1) or read(folder))
    return reads


def test_a_tap_reads_the_house_rules_once(monkeypatch):
    page = Driver(exhibit(walk()))
    reads = counting_reads(monkeypatch)
    page.click("B1")
    assert len(reads) == 1


def test_a_page_that_changes_a_house_rule_is_not_left_behind_by_it():
    page = Driver(house_rules("tbs-board")).set("tbs-diagonal", "none")
    redraws = []
    page.session.watchers.append(lambda: redraws.append(1))
    page.board("refresh", None)
    assert redraws == []


def test_a_tap_that_finds_the_house_rules_damaged_says_where_they_are_kept():
    folder = ReaderFolder()
    folder.change_house_rules({"tbs-diagonal": "none"})
    page = Driver(exhibit(walk()))
    folder.house_file.write_bytes(b"\xff\xfe\0")
    assert "house-rules.damaged-1.toml" in page.click("B1").notice
