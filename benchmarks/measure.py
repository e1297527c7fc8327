"""Timing and reporting."""

import subprocess
from collections.abc import Callable
from statistics import median
from time import perf_counter

Row = tuple[str, str, str, str, str]


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def milliseconds() -> float:
        start = perf_counter()
        work()
        return (perf_counter() - start) * 1000

    return milliseconds


def process(*command: object, status: int = 0) -> Callable[[], float]:
    """Times a whole process, which must end with this status."""

    def run() -> None:
        done = subprocess.run(list(map(str, command)), capture_output=True, check=False)
        assert done.returncode == status, done.stderr

    return timed(run)


def side_by_side(ours: Callable[[], float], theirs: Callable[[], float], runs: int) -> tuple[float, float]:
    """Median milliseconds of each. They take turns, so a busy moment slows both. The first is dropped."""
    ours()
    theirs()
    pairs = [(ours(), theirs()) for _ in range(runs)]
    return median(one for one, _ in pairs), median(other for _, other in pairs)


def _ms(value: float) -> str:
    return f"{value:.2f} ms" if value < 10 else f"{value:,.0f} ms"


def faster(work: str, baseline: str, times: tuple[float, float], target: float | None) -> Row:
    gain = times[1] / times[0]
    return (
        work,
        _ms(times[0]),
        f"{_ms(times[1])}: {baseline}",
        f"{gain:.1f}× faster",
        f"{target:g}×, {'met' if gain >= target else 'MISSED'}" if target else "none",
    )


def within(work: str, baseline: str, times: tuple[float, float], target: float | None) -> Row:
    share = times[0] / times[1]
    return (
        work,
        _ms(times[0]),
        f"{_ms(times[1])}: {baseline}",
        f"{share:.2f}× the time",
        f"{target:g}×, {'met' if share <= target else 'MISSED'}" if target else "none",
    )
