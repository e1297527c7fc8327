"""Exports the plain site and reads its pages."""

from functools import cache
from html.parser import HTMLParser

from click.testing import CliRunner

from rules_kit.cli import main


@cache
def parsed(path):
    """The ids of a page, and every address that it refers to."""
    ids, addresses = set(), []

    def tag(_, attributes):
        ids.update(value for name, value in attributes if name == "id")
        addresses.extend(value for name, value in attributes if name in ("href", "src"))

    parser = HTMLParser()
    parser.handle_starttag = tag
    parser.feed(path.read_text("utf-8"))
    return ids, [address for address in addresses if not address.startswith("data:")]


def export(*arguments, **environment):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], env=environment, catch_exceptions=False)
