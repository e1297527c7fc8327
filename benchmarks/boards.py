"""The positions that are measured."""

from random import Random

from rules_kit import Scenario

ODDS = Scenario(
    game="monsterpocalypse", question="odds", ask={"action": 10, "boost": 6, "power": 10, "def": 20}
)


def city(side: int) -> list[list[str]]:
    """A map whose top left 30 by 30 is the same at any size, with open ground at O15."""
    rows = [Random(row).choices(".......FWRB", k=side) for row in range(side)]
    rows[14][14] = "."
    return rows


def run_through(rows: list[list[str]]) -> Scenario:
    return Scenario(
        game="tbs-board",
        question="move",
        board={"map": "\n".join(map(" ".join, rows))},
        piece=[{"name": "Gorgo", "at": "O15", "distance": 3}],
        ask={"piece": "Gorgo", "pace": "run"},
    )


def brickfield(side: int) -> Scenario:
    """Patches of bricks, forest, water and tiles round a clearing, where a figure on two legs runs 9 pips."""

    def pip(column: int, row: int) -> str:
        if 12 <= column < 18 and 12 <= row < 18:
            return "."
        return Random(f"{column // 3} {row // 3}").choice([*"........FWT", "B1", "B2", ".2"])

    rows = [" ".join(pip(column, row) for column in range(side)) for row in range(side)]
    return Scenario(
        game="tbs-brickfield",
        question="move",
        board={"map": "\n".join(rows)},
        piece=[{"name": "Comet", "legs": ["O15", "P15"], "distance": 3}],
        ask={"piece": "Comet", "pace": "run"},
    )
