"""Scenario files that are slow if anything in the book is quadratic. A `share` of 1 is at the limits."""

import json
from random import Random

from rules_kit.core.board.spaces import space_name


def _side(share):
    return round(100 * share**0.5)


def aura_units(share):
    """A crowd of units that each carry five rules, and ten of them in one blast."""
    side = _side(share)
    units = "".join(
        f'[[piece]]\nname = "U{number}"\nkind = "unit"\nside = "red"\ndef = 1\n'
        f'at = "{space_name(4 + number % 15, 2 + number // 15)}"\n'
        "blast = {action = 1, boost = 1, rng = 1000}\n"
        'rules = ["Commander", "Spotter", "Aim", "Intel", "Flank"]\n'
        for number in range(round(199 * share))
    )
    return (
        f'game = "monsterpocalypse"\nquestion = "attack"\nboard = {{size = [{side}, {side}]}}\n'
        f"[ask]\nattacker = {json.dumps([f'U{number}' for number in range(10)])}\n"
        'type = "blast"\ntarget = "T"\naction = 10\nstrikes = 9\n'
        '[[piece]]\nname = "T"\nkind = "monster"\nside = "blue"\nat = "C1"\ndef = 1\nhealth = 1000\n' + units
    )


def loose_areas(share):
    """Areas that each list thirty neighbours, all in the wrong case."""
    count = round(300 * share)
    lists = ([f"A{(number + step) % count}" for step in range(30)] for number in range(count))
    areas = ",".join(f'{{name="a{number}",neighbours={json.dumps(one)}}}' for number, one in enumerate(lists))
    return (
        f'game = "gammarauders"\nquestion = "range"\nask = {{piece = "G"}}\n'
        f'[board]\ngrid = "areas"\narea = [{areas}]\n'
        '[[piece]]\nname = "G"\nkind = "bioborg"\nat = "a0"\nweapon = 3\nweapon_range = 1000\n'
    )


def long_run(share):
    """A run from corner to corner of a board of mixed terrain, among many pieces."""
    side, random = _side(share), Random(1)
    rows = [random.choices([*"......FWR", "B2", "O3"], k=side) for _ in range(side)]
    rows[0][0] = rows[-1][-1] = "."
    free = [(x, y) for y in range(2, side - 2) for x in range(side) if rows[y][x] == "."]
    others = "".join(
        f'[[piece]]\nname = "P{number}"\nat = "{space_name(*place)}"\n'
        for number, place in enumerate(random.sample(free, round(199 * share)))
    )
    lines = "\n".join(map(" ".join, rows))
    return (
        f'game = "tbs-board"\nquestion = "move"\n[board]\nmap = """\n{lines}\n"""\n'
        f'[ask]\npiece = "G"\npace = "run"\nto = "{space_name(side - 1, side - 1)}"\n'
        '[[piece]]\nname = "G"\nat = "A1"\ndistance = 1000\n' + others
    )


def misspelt_names(share):
    """An attack that holds back a thousand pieces, each misspelt in its own way."""
    soldiers = "".join(
        f'[[piece]]\nname = "Soldier {number}"\nkind = "soldier"\nat = "A1"\n'
        for number in range(round(200 * share))
    )
    names = json.dumps([f"Soldir {number}" for number in range(1, round(1000 * share) + 1)])
    return (
        'game = "gammarauders"\nquestion = "attack"\nboard = {grid = "hex", size = [5, 5]}\n'
        f'[ask]\nattacker = "Soldier 1"\ntarget = "Soldier 2"\nhold_back = {names}\n' + soldiers
    )
