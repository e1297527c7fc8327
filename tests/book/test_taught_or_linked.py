"""No term is used before it is taught or linked, and no jargon is missing from the glossaries."""

import re
from pathlib import PurePosixPath
from posixpath import normpath

import pytest

from rules_kit import exhibit
from rules_kit.book.contents import read_contents
from rules_kit.chapters import book_folder, rule_homes
from rules_kit.games import PACKAGES, names_of, package_of
from rules_kit.glossary import Glossary, folder_of, glossary_of
from rules_kit.teach.search.app import Search
from rules_kit.teach.terms import vocabulary
from tests.book.wording import prose_of, runs, tried
from tests.driving import CHAPTERS, READING_CHAPTERS, lives_of

CONTENTS = read_contents(book_folder())
ORDER = ["index", *(chapter.path for chapter in CONTENTS.chapters)]
SOURCES = {name: path.read_text("utf-8") for name, path in CHAPTERS.items()}
HEADINGS = ["h1", "h2", "h3", "h4"]
NEVER_DOTTED = ["summary", "code", "th", "h1", "h2", "h3"]
CAPITALS = re.compile(r"(?<=[a-z0-9,;] )[A-Z][a-z]+\b|\b[A-Z]{2,}\b")
"""A capital inside a sentence, or a word that is all capitals."""

NOT_JARGON = {
    "titles": "Toy Battle System, Toy Battle, TBS Boardgame Conversion, TBS Brickfield Conversion, "
    "Giant Monster Rampage, Atomic Super Humans, Deluxe, Gammarauders, Gammarauder, Moving step, "
    "Revenge of the Factoids, Greetings From The Big Nada, Campaign Pack, Soul Survivor, "
    "Monsterpocalypse, Rulebook, FAQ, Monster Tag, Tag, Pod War, Tiny Town, Brick Town",
    "their makers": "Barrow, Brian, Stephen Avery, TSR, Wizards, Coast, Hasbro, Privateer Press",
    "buttons and keys": "Edit, Reset, Next, More, Enter, Esc, PDF, Python",
    "players": "Guest, Red, Blue, Green, Purple, Ana, Ben, Cy",
    "pieces and cards": "Blip, Spadzoot, Frag, Assault Ape, Planet Eater, Second Globbicus, "
    "Buzz Saw, Pea Shooter, Sun Gun, Wrecking Ball, Missile, Laser, Terrasaur",
    "rules that we made up": "Practice Grit, Practice Jackpot",
}
PROPER_NAME = re.compile(rf"\b({'|'.join(NOT_JARGON.values()).replace(', ', '|')})s?\b")


def packages_of(chapter):
    """The game of a chapter. One that serves the whole book has them all."""
    part = CONTENTS.part_of(chapter)
    folder = part.folder if part and part.is_game else chapter.partition("/")[0]
    return [package for package in PACKAGES if folder_of(package) == folder] or list(PACKAGES)


def teacher_of(package, term):
    """The chapter that teaches a term or a special rule."""
    if term.taught:
        notebook = normpath(f"{folder_of(package)}/{term.taught.partition('#')[0]}")
    else:
        notebook = rule_homes()[term.anchor].chapter
    return str(PurePosixPath(notebook).with_suffix(""))


def unlinked(chapter, source):
    """The terms in a chapter's prose that are not taught by then, and that no tap on the prose explains."""
    page, packages = prose_of(source), packages_of(chapter)
    found = []
    for package in packages:
        used = vocabulary(package).used_in
        linked = used(" | ".join(link.get_text() for link in page("a")))
        dotted = glossary_of(package).used_in(" | ".join(runs(page, NEVER_DOTTED)))
        to_glossary = f"{folder_of(package)}/glossary.ipynb"
        for term in used(" | ".join(runs(page))):
            is_taught = ORDER.index(teacher_of(package, term)) <= ORDER.index(chapter)
            if len(packages) == 1:
                is_linked = term.words in [one.words for one in (*linked, *dotted)]
            else:  # Such a page has no dotted terms.
                is_linked = term in linked or to_glossary in source
            if not is_taught and not is_linked:
                found.append(term.words[0])
    return found


def jargon(lines, packages, names=()):
    """The words with capitals that are no term, and no name of a piece, card or place."""
    cards = [named.name for package in packages for named in names_of(package) if named.card]
    sources = (source for chapter, source in SOURCES.items() if set(packages_of(chapter)) <= set(packages))
    pieces = [name for source in sources for name in re.findall(r'"name": "([^"]+)"', source)]
    known = set(re.findall(r"[A-Za-z]+", " ".join([*cards, *pieces, *names])))
    terms = Glossary(tuple(term for package in packages for term in vocabulary(package).terms))
    any_term, found = re.compile(terms.pattern), {}
    for line in filter(CAPITALS.search, lines):
        for word in CAPITALS.findall(any_term.sub("term", PROPER_NAME.sub("Name_", line))):
            if known.isdisjoint({word, re.sub("e?s$", "", word), word.removesuffix("s")}):
                found[word] = line
    return found


def prose_jargon(chapter, source, names=()):
    """Headings and italics quote the sources, and a link leads to its own explanation."""
    return jargon(runs(prose_of(source), ["a", "em", "code", *HEADINGS]), packages_of(chapter), names)


def unexplained(shown, package):
    """The terms that an app showed, and that its fold never listed."""
    used = vocabulary(package).used_in(" | ".join(shown.lines))
    return [term.words[0] for term in used if term.words[0] not in shown.explained]


@pytest.mark.parametrize("chapter", READING_CHAPTERS)
def test_each_term_in_the_prose_is_taught_by_then_or_linked(chapter):
    assert unlinked(chapter, SOURCES[chapter]) == []
    package, *others = packages_of(chapter)
    if not others and not chapter.endswith("glossary"):
        assert re.search(rf"\]\((\.\./{folder_of(package)}/)?glossary\.ipynb", SOURCES[chapter]), (
            "for JupyterLab"
        )


@pytest.mark.full
@pytest.mark.parametrize("chapter", READING_CHAPTERS)
def test_each_app_explains_its_terms_and_no_jargon_is_left_out_of_the_glossary(chapter, tmp_path):
    packages, names, found = packages_of(chapter), set(), {}
    for live in lives_of(chapter, tmp_path):
        session = live._session
        shown = tried(session)
        names |= shown.names
        game = session.app.game_of(session.state)
        own = [package_of(game)] if game and len(packages) > 1 else packages
        if len(own) == 1 and not isinstance(session.app, Search):
            assert unexplained(shown, own[0]) == []
        found |= jargon(shown.lines, own, names)
    assert found | prose_jargon(chapter, SOURCES[chapter], names) == {}


PRIMER, LATER = "monsterpocalypse/01-primer", "monsterpocalypse/10-sandbox"


@pytest.mark.parametrize(
    ("prose", "early"),
    [
        ("## Your RNG", ["RNG"]),
        ("## Your RNG\n\nCheck your RNG.", []),
        ("Mind its Waterlogged.", ["Waterlogged"]),
        ("Mind its [Waterlogged](08-faction-errata.ipynb).", []),
    ],
)
def test_a_term_that_nothing_links_is_caught_until_it_has_been_taught(prose, early):
    assert unlinked(PRIMER, prose) == early
    assert unlinked(LATER, prose) == []


def test_jargon_is_caught_in_prose_and_in_a_control_and_so_is_another_games_term(tmp_path):
    assert set(prose_jargon(PRIMER, "Add its DEF to its ARM, and hit a Bioborg.")) == {"ARM", "Bioborg"}
    scenario = next(one for one in lives_of(PRIMER, tmp_path) if hasattr(one, "scenario")).scenario
    shown = tried(exhibit(scenario.change({"notes": "Spend a Fury Token."}))._session)
    assert set(jargon(shown.lines, ["monsterpocalypse"], shown.names)) == {"Fury", "Token"}
