"""What a trial showed, as charts and in words."""

import math
from collections.abc import Iterator

from rules_kit.core.pictures import Chart, Series
from rules_kit.core.words import counted, sentence
from rules_kit.matches.simulate import summary, wins_by_kind, wins_by_side

from .trial import Trial

WAYS = ("By the book", "With the house rule")
_MOST_COLUMNS = 10


def length_chart(trial: Trial) -> Chart | None:
    """How many games lasted how long, unless all were alike. A wide spread is gathered into bands."""
    lengths = [[result.turns for result in results] for results in trial.series]
    least, most = min(map(min, lengths)), max(map(max, lengths))
    if least == most:
        return None
    width = math.ceil((most - least + 1) / _MOST_COLUMNS)
    bands = [range(first, first + width) for first in range(least, most + 1, width)]
    labels = tuple(f"{band[0]}–{band[-1]}" if width > 1 else str(band[0]) for band in bands)
    series = tuple(
        Series(
            WAYS[way], tuple(sum(one in band for one in turns) for band in bands), "line" if way else "bar"
        )
        for way, turns in enumerate(lengths)
    )
    return Chart("How long the games lasted", "Turns", "Games", labels, series)


def wins_chart(trial: Trial) -> Chart:
    """A bar for each winner, and with a house rule a second beside it. Players who differ count by kind."""
    is_mixed = len(set(trial.players)) > 1
    title, tally = ("Which player won", wins_by_kind) if is_mixed else ("Which side won", wins_by_side)
    tallies = [tally(results) for results in trial.series]
    winners = dict.fromkeys(winner for wins in tallies for winner in wins)
    columns = [(winner, way) for winner in winners for way in range(len(tallies))]
    series = tuple(
        Series(WAYS[way], tuple(wins.get(winner, 0) if at == way else None for winner, at in columns))
        for way, wins in enumerate(tallies)
    )
    return Chart(title, "Winner", "Games", tuple(sentence(winner) for winner, _ in columns), series)


def findings(trial: Trial) -> Iterator[str]:
    """A paragraph for each way of playing, and one on what the house rule changed."""
    plain, *others = trial.series
    games = counted(len(plain), "game")
    if not others:
        yield " ".join([f"{games} played.", *summary(plain)])
        return
    pairs = list(zip(plain, others[0], strict=True))
    winners = sum(before.winner != after.winner for before, after in pairs)
    lengths = sum(before.turns != after.turns for before, after in pairs)
    yield f"Of {games}, the house rule changed the winner in {winners} and the length in {lengths}."
    for way, results in zip(WAYS, trial.series, strict=True):
        yield " ".join([f"{way}.", *summary(results)])
