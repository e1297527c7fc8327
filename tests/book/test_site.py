"""The plain site."""

from urllib.parse import unquote, urlsplit

from rules_kit.games import all_rules
from rules_kit.web import FOLDER, STYLES
from tests.book.reading import export, parsed
from tests.driving import CHAPTERS


def test_no_link_is_dead_or_leaves_the_site_and_every_page_is_linked(site):
    pages, linked = set(site.rglob("*.html")), set()
    for page in pages:
        for address in map(urlsplit, parsed(page)[1]):
            assert not address.scheme and not address.path.startswith("/"), address
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            assert target.is_file(), (page, address)
            assert not address.fragment or unquote(address.fragment) in parsed(target)[0], (page, address)
            linked.add(target)
    assert pages <= linked


def test_every_chapter_and_rule_has_a_page_and_the_contents_lists_each_chapter(site):
    assert {page.stem for page in (site / "rule").iterdir()} == set(all_rules())
    assert {f"{chapter}.html" for chapter in CHAPTERS} <= set(parsed(site / "index.html")[1])
    assert len(list(site.glob("*.pdf"))) == 8


def test_the_site_holds_every_script_and_its_pages_load_the_exhibits_styles(site):
    assert [script.name for script in FOLDER.glob("*.js") if not (site / script.name).is_file()] == []
    assert {f"../{style}" for style in STYLES} <= set(parsed(site / "toy-battle/01-movement.html")[1])


def test_the_site_carries_the_groups_house_rules(site):
    assert "Your house rule changed this answer" in (site / "toy-battle/01-movement.html").read_text("utf-8")


def test_export_leaves_a_folder_of_other_files_alone(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    result = export(tmp_path)
    assert (result.exit_code, "already holds other files" in result.stderr) == (2, True)
    assert (tmp_path / "index.html").read_bytes() == b"mine"


def test_live_says_that_it_needs_npm(tmp_path):
    result = export(tmp_path / "site", "--live", PATH=str(tmp_path))
    assert (result.exit_code, "--live needs npm" in result.stderr) == (2, True)
