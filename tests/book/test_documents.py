"""The pages that follow the three published documents, and the Before and After of each erratum."""

import re
from collections import Counter
from functools import cache
from posixpath import normpath

import pytest

from rules_kit import solve
from rules_kit.chapters import ANCHOR, rule_homes
from rules_kit.games import all_rules
from rules_kit.notebook import LiveBoard
from rules_kit.teach.before_and_after import BeforeAndAfter
from tests.driving import CHAPTERS, Driver, lives_of
from tests.test_chapters import other_values

DOCUMENTS = {
    "toy-battle": ("tbs.", "TBS ", ""),
    "gammarauders": ("gamma.", "Gammarauders v1.5", "Gammarauders v1.5, "),
    "monsterpocalypse": ("monpoc.", "Monsterpocalypse Errata", "Monsterpocalypse Errata and FAQ, "),
}
"""By folder: how its rules' ids begin, how their sources begin, and what of that is not a heading."""
LINE = re.compile(r"- \[(?P<title>.+?)\]\((?P<page>[^#)]+)#(?P<rule>[^)]+)\)\.? (?P<rest>.*)")
REPEATED = re.compile(r" \((bricks|FAQ)\)$")
"""What tells a heading from an earlier one in the same words."""
every_document = pytest.mark.parametrize("folder", DOCUMENTS)


def text_of(chapter):
    return CHAPTERS[chapter].read_text("utf-8")


def chapters_with(pattern):
    return [name for name in CHAPTERS if re.search(pattern, text_of(name))]


@cache
def entries(folder):
    """Each line of a document's page, with the headings above it."""
    found, headings = [], []
    for line in text_of(f"{folder}/document").splitlines():
        if heading := re.match(r"(##+) (.+)", ANCHOR.sub("", line)):
            headings = [*headings[: len(heading[1]) - 2], REPEATED.sub("", heading[2])]
        elif line.startswith("- "):
            found.append((LINE.fullmatch(line), ", ".join(headings)))
    return found


def pages_in(text):
    return set(re.findall(r"\bp\. (\d+)", text))


@every_document
def test_every_published_rule_is_listed_once(folder):
    start, document, _ = DOCUMENTS[folder]
    rules = [rule for key, rule in all_rules().items() if key.startswith(start)]
    published = [rule for rule in rules if rule.status == "published"]
    assert Counter(line["rule"] for line, _ in entries(folder)) == Counter(rule.id for rule in published)
    assert all(rule.source.startswith(document) for rule in published)


@every_document
def test_each_line_has_the_words_section_and_page_of_its_rule(folder):
    for line, section in entries(folder):
        rule = all_rules()[line["rule"]]
        assert (line["title"], line["rest"][: len(rule.text)]) == (rule.title, rule.text)
        source = re.sub(r";.*| \([^)]*\d\)$", "", rule.source.removeprefix(DOCUMENTS[folder][2]))
        assert section.casefold() == source.casefold(), rule.id
        assert pages_in(section + line["rest"][len(rule.text) :]) == pages_in(rule.source), rule.id


@every_document
def test_each_line_leads_to_the_home_of_its_rule(folder):
    for line, _ in entries(folder):
        assert normpath(f"{folder}/{line['page']}") == rule_homes()[line["rule"]].chapter, line["rule"]


def test_the_errata_runs_by_page_then_by_faction_then_by_question():
    sections = [section for _, section in entries("monsterpocalypse")]
    pages = [int(page) for section in sections for page in pages_in(section)]
    assert pages == sorted(pages)
    assert sorted(set(pages)) == [7, 11, 15, 16, 22, 28, 30, 31, 32, 33, 36]
    parts = [section[:3] for section in sections]
    assert parts == sorted(parts, key=["p. ", "Mod", "FAQ"].index)


def test_every_erratum_is_shown_both_ways_or_says_why_not():
    for line, section in entries("monsterpocalypse"):
        if section.startswith(("p. ", "Model Errata, ")):
            chapter, anchor = re.search(r"\]\((\S+)\.ipynb#(\S+)\)$", line["rest"]).groups()
            passage = text_of(f"monsterpocalypse/{chapter}").split(f'<a id="{anchor}"></a>')[1]
            passage = re.split(r"<a id=|\n## ", passage)[0]
            reasons = ("**No old wording", "**The same answer", "**The old wording is unknown")
            assert passage.startswith(reasons) != ("\nbefore_and_after(" in passage), line["rule"]


@pytest.mark.parametrize("chapter", chapters_with(r"\nbefore_and_after\("))
def test_the_two_sides_of_each_pair_differ(chapter, tmp_path):
    pairs = [live for live in lives_of(chapter, tmp_path) if isinstance(live._session.app, BeforeAndAfter)]
    assert pairs
    for live in pairs:
        app = live._session.app
        before, after = solve(app.before), solve(app.after)
        assert before.answer != after.answer, app.after.get("title")
        assert before.steps != after.steps
        assert f"{app.headings[0]}: {before}\n{app.headings[1]}: {after}" in repr(live)


def switch_matters(driver):
    if "ask.errata" not in driver.controls or driver.live.ruling is None:
        return False
    scenario = driver.live.scenario
    with_it, without = (solve(scenario.change({"ask.errata": on})) for on in (True, False))
    return with_it.answer != without.answer


def matters_after_one_change(driver):
    for control in list(driver.controls.values()):
        if control.kind != "button" and control.id not in ("ready", "ask.errata"):
            for value in other_values(control):
                if switch_matters(driver.set(control.id, value)):
                    return True
                driver.press("reset")
                unfold(driver)
    return False


def unfold(driver):
    if "more" in driver.controls and "more" not in driver.session.state.unfolded:
        driver.press("more")


@pytest.mark.parametrize("chapter", chapters_with(r'"ask.errata"[,)]'))
def test_every_errata_switch_can_change_its_answer(chapter, tmp_path):
    idle = []
    for live in lives_of(chapter, tmp_path):
        if not isinstance(live, LiveBoard):
            continue
        driver = Driver(live)
        for number, scenario in enumerate(driver.session.app.spec.scenarios):
            if number:
                driver.set("ready", str(number))
            unfold(driver)
            if "ask.errata" in driver.controls and not (
                switch_matters(driver) or matters_after_one_change(driver)
            ):
                idle.append(scenario.get("title"))
    assert idle == []
