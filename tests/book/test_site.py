"""The plain site."""

import json
import re
from urllib.parse import unquote, urlsplit

from PIL import Image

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
    (assets,) = site.glob("assets/*")
    held = {script.name for folder in (site, assets) for script in folder.glob("*.js")}
    assert {script.name for script in FOLDER.glob("*.js")} <= held
    styles = {f"../assets/{assets.name}/{style}" for style in STYLES}
    assert styles <= set(parsed(site / "toy-battle/01-movement.html")[1])


def test_the_plain_site_asks_for_no_tap_and_says_why_it_has_no_buttons(site):
    for chapter in CHAPTERS:
        page = (site / f"{chapter}.html").read_text("utf-8")
        boards = re.findall(r'(?s)<div class="rk">.*?</div></div>', page)
        has_controls = bool(boards) and not re.search("reference-sheets|before-and-after", chapter)
        notice = re.search(r'class="book-pictures-only">(.*)', page)
        assert bool(notice) == has_controls, chapter
        if "your-own-scenario" in chapter:
            assert "JupyterLab" in notice[1]
        elif has_controls:
            assert notice.start() < page.index('class="book-prose"'), chapter
            assert page.count("Not playable in this copy") == page.count('<div class="rk">'), chapter
        if "your-own-scenario" not in chapter:
            asks = re.findall(r"\b(?:[Tt]ap|Drag|[Pp]ress(?!&)|Slide|button)\b[^<>]*(?=<)", "".join(boards))
            assert asks == [], chapter
    assert "Krakka is hidden.</p>" in (site / "toy-battle/02-range.html").read_text("utf-8")


def test_the_plain_sites_bar_and_home_page_offer_no_game_and_no_sandbox(site):
    home = (site / "index.html").read_text("utf-8")
    assert re.findall(r"<summary>(Learn|Play|Teach|Sandbox)<", home) == ["Learn", "Teach"]
    assert set(re.findall(r"</svg>(Learn|Play|Teach|Sandbox)", home)) == {"Learn", "Teach"}


def test_the_manifest_has_icons_of_the_sizes_that_it_names(site):
    manifest = json.loads((site / "manifest.json").read_text("utf-8"))
    assert (site / manifest["start_url"]).is_file()
    sizes = {icon["sizes"]: Image.open(site / icon["src"]).size for icon in manifest["icons"]}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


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
