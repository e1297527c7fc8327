"""The loose forms in which players type and save a file."""

import re


def remap(row):
    """Retype each row of a file's map."""

    def retype(found):
        return 'map = """\n' + "".join(row(line.split()) + "\n" for line in found[1].splitlines()) + '"""'

    return lambda text: re.sub(r'map = """\n(.*?)"""', retype, text, flags=re.S).encode()


def reword(change):
    """Retype each key and quoted word, but not the names of pieces, which the answer repeats."""

    def retype(text):
        text = re.sub(
            r"(?m)^(\[*)(\w+)", lambda found: found[1] + found[2].upper(), text.split("[expect]")[0]
        )
        return re.sub(
            r'(?m)^(?!NAME|MAP|").*',
            lambda line: re.sub(r'"([^"]+)"', lambda found: f'"{change(found[1])}"', line[0]),
            text,
        ).encode()

    return retype


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be, no bom": lambda text: text.encode("utf-16-be"),
    "pasted from a chat": lambda text: ("```toml\n" + text.replace(" = ", "\xa0=\xa0") + "```").encode(),
    "lower case": reword(str.lower),
    "upper case": reword(str.upper),
    "stray spaces": reword(lambda word: f" {word.replace('-', ' ').title()}  "),
    "map without spaces": remap("".join),
    "map indented, with blank lines": remap(lambda row: "\t  " + "  ".join(row).lower() + "  \n"),
    "map with tabs": remap("\t".join),
    "map with commas": remap(lambda row: ",".join(row) + ",,"),
    "map with semicolons": remap("; ".join),
    "map with no-break spaces": remap("\xa0".join),
}
